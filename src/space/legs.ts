/** The two questions that need no solver: the way between two places, and the table of ways between many. */
import * as v from "valibot";
import { checkLimit, checkPathLength, MAX_TABLE_CELLS } from "../core/limits.ts";
import { fields, parse } from "../core/validate/schema.ts";
import { isRecord } from "../core/validate/values.ts";
import { locate, locateBoth } from "./locate.ts";
import { placesField } from "./schema.ts";
import type { Sites } from "./sites.ts";
import type { MatrixProblem, MatrixResult, PathProblem, PathResult, Place } from "./types.ts";

const versionField = v.optional(v.picklist([1, 2]));
const pathSchema = fields({
  version: versionField,
  from: v.unknown(),
  to: v.unknown(),
  space: v.optional(v.unknown()),
});
const pathOptionsSchema = fields({ path: v.optional(v.boolean()) });
const matrixSchema = fields({
  version: versionField,
  from: placesField,
  to: v.optional(placesField),
  space: v.optional(v.unknown()),
});

/** Unless these problems state a version, their places are read as in this one. */
const LATEST_VERSION = 2;
const MOST_EAGER_PAIRS = 10_000;

type Rows = MatrixResult["costs"];
type Shape = Record<"rowCount" | "columnCount", number>;

const endOf = (site: number) => (site === 0 ? "from" : "to");

/**
 * The cheapest way from one place to another. With `{ path: false }`, only what it comes to.
 *
 * @example
 * path({ from: { x: 0, y: 0 }, to: { x: 2, y: 0 }, space: { grid: [".#.", "..."] } }).path;
 * @throws WayfoldError for bad input
 */
export function path(problem: PathProblem, options?: { path?: boolean }): PathResult {
  // The schemas take longer than a short way does, so they are asked only about what looks wrong.
  const given = hasOnly(problem, "from", "to", "space") ? problem : parse(pathSchema, problem);
  const { from, to, space, version = LATEST_VERSION } = given;
  const isUsual = options === undefined || (hasOnly(options, "path") && typeof options.path === "boolean");
  const wantsPath = (isUsual ? options : parse(pathOptionsSchema, options, "options"))?.path ?? true;
  const sites = locate(space, [from, to], endOf, [], version);
  const places: Place[] = [];
  const cost = wantsPath && sites.walk ? sites.walk(0, 1, places) : sites.cost(0, 1);
  checkPathLength(places.length);
  const result: PathResult =
    cost === Infinity
      ? { status: "infeasible", cost: null, time: null, distance: null, reason: "there is no way between the two" }
      : {
          status: "optimal",
          cost,
          time: sites.times?.cost(0, 1) ?? cost,
          distance: sites.distances?.cost(0, 1) ?? cost,
        };
  if (wantsPath) result.path = cost === Infinity ? [] : sites.walk ? places : ([from, to] as Place[]);
  if (sites.snapped) result.snapped = sites.snapped;
  return result;
}

/**
 * The cost, time and distance of the cheapest way from each place to each other: a row for each of `from`, and a column
 * for each of `to`, or of `from` again.
 *
 * @example
 * matrix({ from: [{ x: 0, y: 0 }, { x: 3, y: 4 }] }).costs;
 * @throws WayfoldError for bad input
 */
export function matrix(problem: MatrixProblem): MatrixResult {
  const { from, to, space, version = LATEST_VERSION } = parse(matrixSchema, problem);
  const columnCount = (to ?? from).length;
  checkLimit(from.length * columnCount, MAX_TABLE_CELLS, "pair", to === undefined ? "from" : "to");
  const sites = locateBoth(space, from, to ?? [], version);
  const shape = { rowCount: from.length, columnCount };
  const costs = rowsOf(sites, shape);
  const result: MatrixResult = { costs, times: [], distances: [] };
  // A graph never changes, so its other tables can wait until they are read.
  const isLazy = sites.network !== undefined && from.length * columnCount > MOST_EAGER_PAIRS;
  for (const name of ["times", "distances"] as const) {
    const measure = sites[name];
    if (isLazy) setRowsLazily(result, name, measure ?? sites, shape);
    else if (measure === undefined) result[name] = costs.map((row) => row.slice());
    else
      result[name] = rowsOf(measure, shape).map((row, at) =>
        row.map((value, to) => (costs[at][to] === null ? null : value)),
      );
  }
  if (sites.snapped) result.snapped = sites.snapped;
  return result;
}

function hasOnly(value: unknown, ...names: string[]): boolean {
  if (!isRecord(value)) return false;
  for (const name in value) if (!names.includes(name)) return false;
  return true;
}

/** The rows are the first sites, and the columns the last. */
function rowsOf(sites: Sites, { rowCount, columnCount }: Shape): Rows {
  const values = new Float64Array(sites.count);
  const firstColumn = sites.count - columnCount;
  // A copy of an array of fractions is the quickest way to make another.
  const blank = Array.from({ length: columnCount }, () => 0.5);
  return Array.from({ length: rowCount }, (_, site) => {
    sites.row(site, values, firstColumn);
    const row = blank.slice();
    let total = 0;
    for (let column = 0; column < row.length; column++) {
      row[column] = values[firstColumn + column];
      total += row[column];
    }
    return total < Infinity ? row : row.map((value) => (value < Infinity ? value : null));
  });
}

/**
 * The field is like any other, but that its rows are made when it is first read. V8 keeps an accessor, and all that is
 * in its scope, until a full collection, so the table of costs must not be in this one.
 */
function setRowsLazily(result: MatrixResult, name: string, sites: Sites, shape: Shape): void {
  let rows: Rows | undefined;
  const set = (given: Rows) => (rows = given);
  Object.defineProperty(result, name, { get: () => rows ?? set(rowsOf(sites, shape)), set });
}
