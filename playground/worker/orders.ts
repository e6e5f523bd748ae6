/** An order that was typed in, as a stop and as a row of the user's table. */
import type { Place, ScheduleProblem, Stop } from "wayfold";
import type { ProblemFile } from "wayfold/formats";
import type { Field } from "../ui/form.ts";
import { placeOf, stopsOf } from "./places.ts";
import { badField, capitalised } from "./words.ts";

const DAY = 86_400;

export type Day = ProblemFile & { problem: ScheduleProblem & { kind: "schedule" } };
type Order = Record<string, string>;

const axesOf = ({ problem }: Day) => {
  const [first = problem.agents[0].start] = stopsOf(problem).map(placeOf);
  return typeof first !== "object"
    ? undefined
    : "lat" in first
      ? ["lat", "lon"]
      : "x" in first
        ? ["x", "y"]
        : undefined;
};

function loadNamesOf({ loadNames, problem }: Day): string[] {
  const capacity = problem.agents.find((agent) => agent.capacity !== undefined)?.capacity;
  if (loadNames !== undefined || capacity === undefined) return loadNames ?? [];
  return typeof capacity === "number" ? ["Load"] : Array.from(capacity, (_, kind) => `Load ${kind + 1}`);
}

/** Nothing where places have no coordinates. */
export function orderFields(day: Day): Record<string, Field> | undefined {
  const axes = axesOf(day);
  if (axes === undefined) return undefined;
  return {
    name: { label: "Name", wide: true },
    place: { label: axes[0] === "lat" ? "Latitude, longitude" : "x, y", example: "Or click on the map", wide: true },
    window: { label: "Time window", example: day.clock ? "09:00-12:00" : "Any time" },
    service: { label: day.clock ? "Minutes there" : "Time there", example: "0" },
    ...Object.fromEntries(
      loadNamesOf(day).map((label, kind) => [`load${kind}`, { label: capitalised(label), example: "0" }]),
    ),
  };
}

export function amountOf(text: string | undefined, field: string): number {
  const amount = Number(text?.replace(/^(\d+),(\d\d?)$/, "$1.$2") ?? 0);
  if (!(amount >= 0 && amount < Infinity)) throw badField(field, `expected a number of 0 or more, found "${text}"`);
  return amount;
}

/** On a night shift, a range that would be over before anyone sets out lies on the next day. */
export function rangeOf(text: string, field: string, { clock, problem }: Day): number[] {
  const ends = text.split(/-|–|to/).map((end) => {
    const [, hours, minutes = 0] = /^\s*([01]?\d|2[0-4])(?:[:.]([0-5]\d))?\s*$/.exec(end) ?? [];
    return clock ? 3600 * Number(hours) + 60 * Number(minutes) : Number(end.trim() || Number.NaN);
  });
  const shifts = problem.agents.map(({ shift }) => shift ?? [0, Infinity]);
  const isOvernight = clock && shifts.some((shift) => shift[1] > DAY);
  if (isOvernight && ends[1] < ends[0]) ends[1] += DAY;
  if (ends.length !== 2 || !(ends[0] <= ends[1]))
    throw badField(field, `expected a range such as ${clock ? "11:30-13:30" : "120-240"}, found "${text}"`);
  return isOvernight && shifts.every((shift) => ends[1] < shift[0]) ? ends.map((end) => end + DAY) : ends;
}

export function stopOf(order: Order, day: Day): Stop & Place {
  if (!order.name) throw badField("name", "the order needs a name");
  const axes = axesOf(day) ?? [];
  const numbers = order.place?.match(/[^\s,;]+/g)?.map(Number) ?? [];
  if (numbers.length !== axes.length || !numbers.every(Number.isFinite))
    throw badField("place", "expected two numbers, or a click on the map");
  const loads = loadNamesOf(day).map((_, kind) => amountOf(order[`load${kind}`], `load${kind}`));
  return {
    ...(Object.fromEntries(axes.map((axis, index) => [axis, numbers[index]])) as Place & object),
    ...(order.window && { window: rangeOf(order.window, "window", day) }),
    service: amountOf(order.service, "service") * (day.clock ? 60 : 1),
    ...(loads.some(Boolean) && { load: loads.length === 1 ? loads[0] : loads }),
  };
}

export function withOrders(day: Day, orders: Order[]): Day {
  if (orders.length === 0) return day;
  const { problem, names, records, table } = day;
  const earlier = stopsOf(problem) as Stop[];
  const rowOf = (order: Order) => {
    const [first, second] = order.place.match(/[^\s,;]+/g) ?? [];
    const [open, close] = order.window?.split(/-|–|to/) ?? [];
    const place = { lat: first, lon: second, x: first, y: second, latlon: order.place, lonlat: `${second}, ${first}` };
    const cells: Record<string, string | undefined> = { ...order, ...place, open, close };
    return records?.columns.map((heading, column) => {
      const kind = loadNamesOf(day).indexOf(heading.trim());
      return cells[kind >= 0 ? `load${kind}` : (table?.columns[column]?.meanings[0] ?? "")] ?? "";
    });
  };
  return {
    ...day,
    problem: { ...problem, stops: [...earlier, ...orders.map((order) => stopOf(order, day))] },
    names: [...(names ?? earlier.map(() => "")), ...orders.map(({ name }) => name)],
    records: records && {
      ...records,
      rows: [...records.rows, ...orders.map((order) => rowOf(order) ?? [])],
      features: records.features && [...records.features, ...orders.map(() => ({}))],
    },
  };
}
