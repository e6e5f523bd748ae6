/** What the matrices of all routing services come to: seconds, or distances, from each source to each destination. */
import { WayfoldError } from "../../core/errors.ts";
import { phrase } from "../../core/reasons.ts";
import { badNumber, badType, isNumber, rowOf } from "../../core/validate/values.ts";
import { counted, show } from "../../core/words.ts";
import type { LatLon } from "../../space/types.ts";
import type { Request } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import { METRES_IN, unitAmong } from "../tables/units.ts";
import type { Reading } from "../types.ts";

/** `null` is no route. */
export type Travel = (number | null)[][];

export interface Waypoints {
  names?: string[];
  positions?: LatLon[];
}

export interface Answer {
  /** Each is read only if it is needed. */
  duration?: () => Travel;
  distance?: () => Travel;
  distanceUnit: string;
  sources?: Waypoints;
  destinations?: Waypoints;
}

export function travelReading(answer: Answer, request: Request): Reading | Scene {
  const { duration, distance, distanceUnit, sources = {}, destinations = {} } = answer;
  const chosen = request.take("cost") ?? (duration === undefined && distance !== undefined ? "distance" : "duration");
  if (duration && distance && !request.has("cost"))
    request.note(phrase`Costs are the durations; ${{ option: "cost", value: "distance" }} takes the distances.`);
  const path = `${chosen}s`;
  const costs = answer[chosen]?.();
  if (costs === undefined) throw badType(costs, path, "a table of travel");
  const width = costs[0]?.length ?? 0;
  checkCount(sources, "sources", costs.length);
  checkCount(destinations, "destinations", width);

  const unit = chosen === "duration" ? "s" : distanceUnit;
  const [from, to] = [sources, destinations].map(({ positions, names }) => JSON.stringify(positions ?? names));
  const same = costs.length === width && (from === undefined || to === undefined || from === to);
  if (request.kind === "assign" || (request.kind === undefined && !same)) {
    const { names: columnNames, positions: columnPositions } = destinations;
    return { problem: { kind: "assign", costs }, unit, ...sources, columnNames, columnPositions };
  }
  if (!same) {
    const cause = `the sources are not the destinations (${costs.length} by ${width}), so the table suits only "assign"`;
    throw new WayfoldError("conflict", path, cause);
  }
  const wanted = chosen === "duration" && (request.kind === "schedule" || request.role === "matrix");
  const distances = wanted ? metresBeside(costs, answer, request) : undefined;
  return {
    space: { matrix: costs, ...(distances && { distances }) },
    unit,
    distanceUnit: distances && "m",
    ...sources,
  };
}

/** A schedule can do without distances, so a fault in them only costs it those. */
function metresBeside(durations: Travel, { distance, distanceUnit }: Answer, request: Request): Travel | undefined {
  if (distance === undefined) return undefined;
  try {
    const lengths = distance();
    return durations.map((row, from) =>
      row.map((time, to) => {
        const length = lengths[from]?.[to];
        if (time === null) return null;
        if (isNumber(length)) return length * METRES_IN[distanceUnit];
        throw badNumber(length, `distances[${from}][${to}]`);
      }),
    );
  } catch (error) {
    if (!(error instanceof WayfoldError)) throw error;
    request.note(`The distances are not used; ${error.message}.`);
    return undefined;
  }
}

function checkCount({ names, positions }: Waypoints, path: string, count: number): void {
  const given = (positions ?? names)?.length ?? count;
  if (given !== count)
    throw new WayfoldError("conflict", path, `has ${counted(given, "place")}, but the table has ${count}`);
}

/** Checks a table of travel. */
export function readTravel(table: unknown, path: string): Travel {
  if (!Array.isArray(table)) throw badType(table, path, "a table of travel");
  for (const from of table.keys()) {
    const row = rowOf(table, from, Array.isArray(table[0]) ? table[0].length : 0, path);
    for (let to = 0; to < row.length; to++) {
      const cost = row[to];
      if (cost !== null && !(isNumber(cost) && cost >= 0))
        throw badNumber(cost, `${path}[${from}][${to}]`, "a number, 0 or more, or null");
    }
  }
  return table;
}

/** One figure from each cell of a table of objects; nothing if no cell has it. */
export function figuresOf<Cell>(cells: Cell[][], path: string, figure: (cell: Cell) => unknown) {
  if (!cells.some((row) => row.some((cell) => figure(cell) !== undefined))) return undefined;
  const figures = () => cells.map((row) => row.map((cell) => figure(cell) ?? null));
  return () => readTravel(figures(), path);
}

/** "m", "km" or "mi". */
export function readUnit(stated: unknown, path: string): string {
  const unit = typeof stated === "string" && unitAmong([stated], "distance");
  if (unit) return unit.symbol;
  throw new WayfoldError("invalid-value", path, `expected metres, kilometres or miles, found ${show(stated)}`);
}

/** The file holds the service's refusal. */
export function serverError(path: string, answer: string, message: unknown): WayfoldError {
  const reason = typeof message === "string" ? `: ${JSON.stringify(message.slice(0, 200))}` : "";
  return new WayfoldError("invalid-value", path, `the server answered ${answer}${reason}`);
}
