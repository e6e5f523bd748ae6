/** A vehicle's speed, breaks, reloads, limits and costs, from its row of the fleet. */
import { phrase } from "../../core/reasons.ts";
import type { Agent, AgentCosts, Break } from "../../model/schedule/types.ts";
import type { Request } from "../request.ts";
import { badHeader, choice } from "../tables/choices.ts";
import { YES } from "../tables/contents.ts";
import type { Heading } from "../tables/headings.ts";
import type { Meaning } from "../tables/meanings.ts";
import type { Table } from "../tables/table.ts";
import { converted, METRES_IN, secondsInUnit, type Unit, unitAmong, unitNamed } from "../tables/units.ts";
import type { Fleet } from "./fleet.ts";
import { readLengths, unitOf } from "./time-columns.ts";
import { HOUR, MINUTE } from "./times.ts";
import type { Interval, Span, Timetable } from "./timetable.ts";

/** What the plan's times, costs and distances count. */
export interface Units {
  timetable: Timetable;
  cost?: string;
  distance?: string;
}

/** An empty cell sets no rule. */
export function readAmounts(table: Table, meaning: Meaning, quantity: string, unit?: Unit): (number | undefined)[] {
  const column = table.find(meaning);
  if (column === undefined) return [];
  return table.rows.map((_, row) =>
    table.isBlank(row, column) ? undefined : table.amountIn(row, column, quantity, unit),
  );
}

const headingOf = (table: Table, meaning: Meaning): Heading | undefined => table.headings[table.candidates(meaning)[0]];

/** In km/h, as the `speed` option is. */
export function readSpeeds(table: Table): (number | undefined)[] {
  return readAmounts(table, "speed", "a speed", unitNamed("km/h")).map((speed, row) => {
    if (speed === 0) throw table.expected(row, table.candidates("speed")[0], "a speed above 0");
    return speed;
  });
}

/** For each vehicle. `isPriced` says that the stops bring costs of their own, which are money. */
export function readAgentRules(
  fleet: Fleet,
  breaks: Span[][],
  shifts: Interval[],
  units: Units,
  isPriced: boolean,
): Partial<Agent>[] {
  const { table, request } = fleet;
  const lengths = (meaning: Meaning) => readLengths(table, meaning, units.timetable, request);
  const [maxDuration, maxTravelTime, breakLengths] = (["maxDuration", "maxTravelTime", "breakDuration"] as const).map(
    lengths,
  );
  const maxStops = readAmounts(table, "maxStops", "a number of stops");
  const maxDistance = readAmounts(table, "maxDistance", "a distance", units.distance ? unitNamed("km") : undefined);
  const distance = maxDistance.length > 0 ? kilometre(table, "maxDistance", units) : 1;
  const costs = readCosts(table, units, isPriced, request);
  const [reload] = table.candidates("reload");
  const isFlag = reload !== undefined && table.content(reload) === "flag" && table.find("reload") !== undefined;
  const reloads = isFlag ? table.texts(reload).map((text) => (YES.test(text) ? 0 : undefined)) : lengths("reload");
  const boundsStart = headingOf(table, "breakEnd")?.words.includes("start") ?? false;

  return table.rows.map((_, row) => {
    const taken = breaks[row].map((span) =>
      breakOf(span, breakLengths[row], boundsStart, units.timetable.windows(span, shifts[row])[0]),
    );
    if (taken.length === 0 && breakLengths[row])
      throw table.error(
        row,
        table.candidates("breakDuration")[0],
        "missing-field",
        'when is the break? Add a column "break" with a range such as 11:30-13:30',
      );
    const [farthest, service] = [maxDistance[row], reloads[row]];
    return {
      breaks: taken.length > 0 ? taken : undefined,
      reloads: service === undefined ? undefined : [{ at: fleet.starts[row].place, service }],
      maxStops: maxStops[row],
      maxDistance: farthest && farthest * distance,
      maxDuration: maxDuration[row],
      maxTravelTime: maxTravelTime[row],
      costs: costs?.[row],
    };
  });
}

/** With a length, the break lies anywhere within its range, or only starts there. Without one, it fills the range. */
function breakOf(span: Span, length: number | undefined, boundsStart: boolean, [from, to]: Interval): Break {
  const duration = length ?? to - from;
  if (!Number.isFinite(duration))
    throw span.error("missing-field", 'how long is the break? Give its end, or a column "break duration"');
  const earliest = Math.max(0, from);
  return {
    window: [earliest, to === Infinity ? earliest : Math.max(earliest, boundsStart && length ? to : to - duration)],
    duration,
  };
}

/** A kilometre in the plan's unit of distance, for a column that needs distances; 1 where they have no unit. */
function kilometre(table: Table, meaning: Meaning, { cost, distance }: Units): number {
  if (distance !== undefined) return METRES_IN.km / METRES_IN[distance];
  if (secondsInUnit(cost) === undefined) return 1;
  const column = table.list(table.candidates(meaning));
  throw badHeader(
    phrase`${column} needs distances, and the travel has only times; give both, or set ${choice(`${meaning}=`)}`,
    "conflict",
  );
}

/** The kilometres that a price of distance is for, as in "cost per mile" and "cost per 100 km". */
function pricedLength(table: Table, { distance }: Units): number {
  const { words } = headingOf(table, "distanceCost") as Heading;
  const unit = distance === undefined ? undefined : unitAmong(words, "distance");
  return converted(Number(words.find((word) => /^10+$/.test(word)) ?? 1), unit, unitNamed("km"));
}

/** Once anything has a price, cost is money, and travel that has no price of its own costs 1 a kilometre or a minute. */
function readCosts(table: Table, units: Units, isPriced: boolean, request: Request): AgentCosts[] | undefined {
  const [fixed, byDistance, byHour] = (["fixedCost", "distanceCost", "hourCost"] as const).map((meaning) =>
    readAmounts(table, meaning, "a cost"),
  );
  if (!isPriced && ![...fixed, ...byDistance, ...byHour].some(Boolean)) return undefined;
  const distance = byDistance.length > 0 ? kilometre(table, "distanceCost", units) * pricedLength(table, units) : 1;
  const { clock, unit = MINUTE } = units.timetable;
  const period = byHour.length > 0 ? (unitOf(table, table.candidates("hourCost")[0]) ?? HOUR) / (clock ? 1 : unit) : 1;
  const [metres, seconds] = [METRES_IN[units.cost ?? ""], secondsInUnit(units.cost)];
  return table.rows.map((_, row): AgentCosts => {
    const [distanceCost = 0, hourCost = 0] = [byDistance[row], byHour[row]];
    const hasRate = distanceCost > 0 || hourCost > 0;
    if (!hasRate && (metres || seconds))
      request.note(`Travel with no price of its own costs 1 a ${metres ? "kilometre" : "minute"}.`);
    return {
      ...(fixed[row] && { fixed: fixed[row] }),
      travel: hasRate ? 0 : metres ? metres / METRES_IN.km : seconds ? seconds / MINUTE : 1,
      ...(distanceCost && { distance: distanceCost / distance }),
      ...(hourCost && { duration: hourCost / period }),
    };
  });
}
