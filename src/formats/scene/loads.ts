/** Pairs each limit on what an agent carries with the stops' column of that kind of load. */
import { WayfoldError } from "../../core/errors.ts";
import { phrase } from "../../core/reasons.ts";
import { show } from "../../core/words.ts";
import type { Amount } from "../../model/schedule/types.ts";
import type { Request } from "../request.ts";
import { badHeader, choice, columnNamed } from "../tables/choices.ts";
import { Heading } from "../tables/headings.ts";
import { spelling } from "../tables/numbers.ts";
import type { Table } from "../tables/table.ts";
import { converted, type Unit, unitAmong } from "../tables/units.ts";
import { topicsOf } from "../tables/vocabulary.ts";

/** Of a heading that says only "load", "demand" or "capacity". */
const ANY = "load";
/** Which column a bare capacity limits. Named pieces, such as pallets, come between weight and volume. */
const PREFERRED = [ANY, "quantity", "weight"];

/** A capacity, from the option or from a column of the fleet. */
interface Limit {
  name: string;
  heading: Heading;
  column?: number;
  value?: number;
}

/** A kind of load, with the stops' columns for it. */
interface Kind {
  limit?: Limit;
  load?: number;
  collect?: number;
}

export interface Loads {
  names: string[];
  /** For each row and kind; nothing where a row's cells are empty. */
  load: (number[] | undefined)[];
  collect: (number[] | undefined)[];
  /** For each vehicle of the fleet. */
  capacity: (number[] | undefined)[];
}

export const amountOf = (amounts: number[]): Amount => (amounts.length === 1 ? amounts[0] : amounts);

/** `signed` rows may write what they unload as a negative amount. */
export function readLoads(stops: Table, fleet: Table, signed: ReadonlySet<number>, request: Request): Loads {
  const kinds = kindsOf(stops, limitsOf(fleet, request), request);
  const names = kinds.map(({ load, collect }) => stops.records.columns[(load ?? collect) as number].trim());
  const quantity = (kind: number) => (kinds.length === 1 ? "a load" : `a load of ${show(names[kind])}`);
  const [load, collect] = (["load", "collect"] as const).map((meaning) =>
    stops.rows.map((_, row) => {
      const isEmpty = (column?: number) => column === undefined || stops.isBlank(row, column);
      if (kinds.every((kind) => isEmpty(kind[meaning]))) return undefined;
      return kinds.map(({ [meaning]: column }, kind) =>
        isEmpty(column)
          ? 0
          : Math.abs(stops[signed.has(row) ? "number" : "amount"](row, column as number, quantity(kind))),
      );
    }),
  );
  const totals = kinds.map((_, kind) =>
    [...load, ...collect].reduce((sum, amounts) => sum + (amounts?.[kind] ?? 0), 0),
  );
  const capacity = fleet.rows.map((_, vehicle) => {
    const limits = kinds.map(({ limit, load, collect }, kind) => {
      if (limit === undefined || (limit.column !== undefined && fleet.isBlank(vehicle, limit.column))) return undefined;
      const unit = stops.unitOfCells(quantity(kind)) ?? unitOf(stops.headings[(load ?? collect) as number]);
      if (limit.column === undefined) return converted(limit.value as number, unitOf(limit.heading), unit);
      fleet.use(limit.column, "capacity");
      const capacity = fleet.amountIn(vehicle, limit.column, quantity(kind), unit);
      const own = fleet.unitOfCells(quantity(kind)) ?? unitOf(limit.heading);
      if (unit === undefined && own !== undefined)
        request.note(`${show(names[kind])} names no unit, so it is read in ${own.symbol}, like its limit.`);
      return capacity;
    });
    // Room for everything is no limit.
    return limits.some((limit) => limit !== undefined)
      ? limits.map((limit, kind) => limit ?? Math.ceil(totals[kind]))
      : undefined;
  });
  return { names, load, collect, capacity };
}

function limitsOf(fleet: Table, request: Request): Limit[] {
  const option = request.take("capacity");
  const named = (name: string, value: number): Limit => ({ name, heading: new Heading(name), value });
  // A payload is a surer limit than a weight, which may be the vehicle's own.
  const doubt = (column: number) => Number(!fleet.headings[column].has("capacity", "most"));
  if (option === undefined)
    return fleet
      .matches("capacity")
      .filter(
        (column, _, all) =>
          !all.some(
            (other) =>
              doubt(other) < doubt(column) && measureOf(fleet.headings[other]) === measureOf(fleet.headings[column]),
          ),
      )
      .map((column) => ({ name: fleet.records.columns[column].trim(), heading: fleet.headings[column], column }));
  if (typeof option === "number") return [named("", option)];
  if (typeof option === "object") return Object.entries(option).map(([name, value]) => named(name, value));
  return option.split(/,(?=[^,]*=)/).map((text) => {
    const at = text.lastIndexOf("=");
    const { value = NaN, unit = "", open } = spelling(text.slice(at + 1).trim()) ?? {};
    const name = text.slice(0, Math.max(0, at)).trim();
    if (value >= 0 && Number.isFinite(value) && open !== ",")
      return { name, heading: new Heading(`${name} ${unit}`), value };
    throw new WayfoldError(
      "invalid-value",
      "options.capacity",
      `expected a number, or limits such as weight=900,volume=4, found ${show(text)}`,
    );
  });
}

/** What a heading counts: "weight", "volume", a kind of piece, or no more than a load. "Load 2" goes with "capacity 2". */
function measureOf(heading: Heading): string {
  const piece = heading.words.find((word) => topicsOf(word).includes("piece"))?.replace(/e?s?$/, "");
  if (heading.has("weight", "volume")) return heading.has("weight") ? "weight" : "volume";
  if (piece !== undefined) return /^(unit|piec|pc|item|articl)$/.test(piece) ? "piece" : piece;
  return heading.number.replace(/^1$/, "") || (heading.has("quantity") ? "quantity" : ANY);
}

const isAlike = (a: string, b: string) =>
  a === b || [a, b].every((measure) => measure === "piece" || measure === "quantity");

const unitOf = ({ words }: Heading): Unit | undefined => unitAmong(words, "weight", "volume");

function kindsOf(stops: Table, limits: Limit[], request: Request): Kind[] {
  const measure = (column: number) => measureOf(stops.headings[column]);
  const collects = stops.matches("collect");
  const loads = stops.matches("load");
  const preference = (column: number) => {
    const heading = stops.headings[column];
    const tier = PREFERRED.includes(measure(column))
      ? PREFERRED.indexOf(measure(column))
      : measure(column) === "volume"
        ? 4
        : 3;
    if (stops.isSettled("load")) return column;
    // A bare "delivery" may as well be its number.
    const doubts = heading.unknown + Number(/\bnet/.test(heading.words.join(" "))) + (heading.is("deliver") ? 500 : 0);
    return 100 * tier + 2 * doubts - Number(heading.words.includes("total"));
  };
  const free = new Set((loads.length > 0 ? loads : collects).toSorted((a, b) => preference(a) - preference(b)));
  const found = new Map<Limit | undefined, number>();
  const pair = (limit: Limit | undefined, columns: number[]) => {
    if (found.has(limit) || columns.length === 0) return;
    const best = columns.filter((column) => limit !== undefined && preference(column) === preference(columns[0]));
    found.set(
      limit,
      stops.find(collects.includes(columns[0]) ? "collect" : "load", best.length > 0 ? best : [columns[0]]) as number,
    );
    free.delete(columns[0]);
  };

  for (const limit of limits) {
    const named = limit.column === undefined && limit.name ? columnNamed(stops.records.columns, limit.name) : undefined;
    pair(
      limit,
      named === undefined ? [...free].filter((column) => isAlike(measure(column), measureOf(limit.heading))) : [named],
    );
  }
  for (const limit of limits) {
    const takesAny = stops.isSettled("load") || (measureOf(limit.heading) === ANY && limit.heading.unknown === 0);
    pair(
      limit,
      [...free].filter((column) => takesAny || (limits.length === 1 && measure(column) === ANY)),
    );
  }
  checkLimits(
    stops,
    limits.filter((limit) => !found.has(limit)),
    found.size,
    [...free],
    request,
  );
  if (found.size === 0) pair(undefined, [...free]);

  return [...found].map(([limit, column]) => {
    if (collects.includes(column)) return { limit, collect: column };
    const alike = collects.filter((other) => isAlike(measure(other), measure(column)));
    const vague = found.size === 1 ? collects.filter((other) => [measure(other), measure(column)].includes(ANY)) : [];
    return { limit, load: column, collect: stops.find("collect", alike.length > 0 ? alike : vague) };
  });
}

function checkLimits(stops: Table, idle: Limit[], pairs: number, free: number[], request: Request): void {
  const advice = phrase`name one with ${choice("load=NAME")}`;
  if (idle.length > 0 && request.has("capacity")) {
    const lack = idle[0].name
      ? `no column holds ${show(idle[0].name)}; there are ${stops.list()}`
      : 'no stop has a load; add a column "load"';
    throw new WayfoldError("conflict", "options.capacity", phrase`${lack}, or ${advice}`);
  }
  if (free.length === 0) return;
  if (idle.length > 0 && (pairs === 0 || idle[0].heading.number !== ""))
    throw badHeader(
      phrase`is ${show(idle[0].name)} the limit on ${stops.list(free)}? If so, give the loads in the order of their limits, like ${choice("load=NAME,load=NAME")}; if not, set ${choice("load=")}`,
    );
  const example = phrase`${{ option: "capacity", value: "weight=900,volume=4" }} limits several loads`;
  if (pairs === 0) request.note(phrase`Loads have no effect without ${{ option: "capacity" }}.`);
  else request.note(phrase`Nothing limits ${stops.list(free)}; ${example}.`);
  for (const column of pairs === 0 ? [] : free) stops.use(column);
}
