/**
 * Proves an assignment optimal from its duals, without solving. A cover with one line for each pair shows that no plan
 * has more pairs (König). Each pair of such a plan has one end in the cover, so the plan costs at least the sum of the
 * duals, less whatever they are at fault by. Time: at most linear in the costs.
 * The faults are worked out without cancellation and the tolerance depends on the plan's costs alone, so huge duals
 * cannot hide anything.
 */
import { ExactSum, exactSum, roundingError } from "../core/exact-sum.ts";
import { largestSize } from "../core/masses.ts";
import { isIndex, isNumber } from "../core/validate/values.ts";
import type { AssignModel } from "../model/assign/model.ts";
import { entryReader, matchingTolerance, SitePairs } from "../space/pair-costs.ts";
import type { GridSites } from "../space/sites.ts";
import { forEachNearPair, hasNearPairs } from "./near-pairs.ts";
import { forEachTightestPair, keepsOrder, PRICE_ERROR } from "./on-line.ts";

export const UNMATCHED = -1;

/** Pairs in which no row or column is repeated. */
export interface Matching {
  readonly list: readonly (readonly [row: number, col: number])[];
  readonly colOf: Int32Array;
  readonly rowOf: Int32Array;
}

export interface Pairs extends Matching {
  /** In the order of the list, and to be minimised: see `pairCost`. */
  readonly costs: readonly number[];
}

interface Sides<Values = ArrayLike<unknown>> {
  rows: Values;
  cols: Values;
}

export interface StatedDuals extends Sides {
  ways?: ArrayLike<unknown>;
  cover?: Sides;
  corrections?: Sides[];
}

export function provesOptimal(model: AssignModel, pairs: Pairs, duals: StatedDuals | null | undefined): boolean {
  if (!duals) return model.rows === 0 || model.cols === 0;
  const layers = [duals, ...(duals.corrections ?? [])].map((layer) => readLayer(model, layer));
  if (!layers.every((layer) => layer !== null)) return false;
  if (model.unmatchedCost !== undefined)
    return provesWithUnmatched(model, pairs, layers, model.sign * model.unmatchedCost);
  const cover = readCover(model, duals.cover, pairs.costs.length);
  if (cover === null) return false;
  // Where every line is matched, none can be left out for a better one, and the duals may have any sign.
  const perfect = pairs.costs.length === Math.max(model.rows, model.cols);
  const signs = perfect ? 0 : ceilingFaults(layers, pairs, 0, cover);
  let allowed = matchingTolerance(pairs.costs, model.source.sites?.legError) - signs;
  if (perfect && pairsInOrder(model, pairs)) {
    // Their order settles all that is finer than the rounding of the duals.
    allowed += PRICE_ERROR * model.rows * (largestSize(layers[0].rows) + largestSize(layers[0].cols));
  }
  return faultsAreWithin(allowed, model, pairs, cover, layers);
}

/** Every line costs at least its dual, whether it is matched or not, so no cover is needed and no pair is exempt. */
function provesWithUnmatched(model: AssignModel, pairs: Pairs, layers: Sides<Float64Array>[], price: number): boolean {
  const { rows, cols } = model;
  const missing = new Array<number>(Math.min(rows, cols) - pairs.costs.length).fill(2 * price);
  const tolerance = matchingTolerance(pairs.costs.concat(missing), model.source.sites?.legError);
  const allowed = tolerance - ceilingFaults(layers, pairs, price);
  const allRows = { rows: new Uint8Array(rows).fill(1), cols: new Uint8Array(cols) };
  return faultsAreWithin(allowed, model, pairs, allRows, layers);
}

function faultsAreWithin(
  allowed: number,
  model: AssignModel,
  pairs: Pairs,
  cover: Sides<Uint8Array>,
  layers: Sides<Float64Array>[],
): boolean {
  const grid = layers.length === 1 ? searchedGrid(model) : undefined;
  if (grid && gridFaults(grid, model, pairs, cover, layers[0]) <= allowed) return true;
  return pairFaults(model, pairs, cover, layers, allowed) <= allowed;
}

function pairsInOrder({ source }: AssignModel, { list }: Pairs): boolean {
  const line = source.sites?.line;
  return (
    source instanceof SitePairs &&
    !!line &&
    keepsOrder(
      source,
      line,
      list.map(([from, to]) => ({ from, to })),
    )
  );
}

/** The problem's grid, if a cost on it takes a search. */
export function searchedGrid({ source }: AssignModel): GridSites | undefined {
  return source.searched ? source.sites?.onGrid : undefined;
}

/** Marks of the lines in the cover, or null if it does not have `count` of them. */
function readCover({ rows, cols }: AssignModel, stated: Sides | undefined, count: number): Sides<Uint8Array> | null {
  const cover = { rows: new Uint8Array(rows), cols: new Uint8Array(cols) };
  if (stated === undefined) (rows <= cols ? cover.rows : cover.cols).fill(1);
  let size = 0;
  for (const side of ["rows", "cols"] as const) {
    for (const line of Array.from(stated?.[side] ?? [])) {
      if (!isIndex(line, cover[side].length)) return null;
      cover[side][line] = 1;
    }
    for (const mark of cover[side]) size += mark;
  }
  return size === count ? cover : null;
}

function readLayer({ rows, cols, sign }: AssignModel, stated: Sides): Sides<Float64Array> | null {
  const read = (values: ArrayLike<unknown>) => Float64Array.from(values, (dual) => (isDual(dual) ? sign * dual : NaN));
  const layer = { rows: read(stated.rows), cols: read(stated.cols) };
  const fits = layer.rows.length === rows && layer.cols.length === cols;
  return fits && !layer.rows.includes(NaN) && !layer.cols.includes(NaN) ? layer : null;
}

/** A dual may be the sum of many costs, but must stay far from overflow. */
function isDual(value: unknown): value is number {
  return typeof value === "number" && isNumber(value / 1e100);
}

/** Outside the cover, a matched line's dual should be at most `ceiling` and an unmatched one's just that. */
function ceilingFaults(
  layers: Sides<Float64Array>[],
  matching: Matching,
  ceiling: number,
  cover?: Sides<Uint8Array>,
): number {
  const sum = new ExactSum();
  let faults = 0;
  for (const side of ["rows", "cols"] as const) {
    const partners = side === "rows" ? matching.colOf : matching.rowOf;
    for (let line = 0; line < partners.length; line++) {
      if (cover?.[side][line] === 1) continue;
      sum.clear().add(-ceiling);
      for (const layer of layers) sum.add(layer[side][line]);
      faults += partners[line] === UNMATCHED ? Math.abs(sum.value()) : Math.max(0, sum.value());
    }
  }
  return faults;
}

/**
 * Adds up, for each row, how far its own pair is from its duals and how far any pair is below them; Infinity if the
 * cover misses a pair. Stops once past `allowed`.
 */
function pairFaults(
  model: AssignModel,
  pairs: Pairs,
  cover: Sides<Uint8Array>,
  layers: Sides<Float64Array>[],
  allowed: number,
): number {
  const { source, sign, maxCost } = model;
  const sum = new ExactSum();
  const [first] = layers;
  const slack = (cost: number, row: number, col: number) => {
    if (layers.length === 1) {
      const net = cost - first.cols[col];
      return net - first.rows[row] + roundingError(cost, -first.cols[col], net);
    }
    sum.clear().add(cost);
    for (const layer of layers) sum.add(-layer.rows[row]).add(-layer.cols[col]);
    return sum.value();
  };

  let faults = pairs.list.reduce((total, [row, col], at) => total + Math.abs(slack(pairs.costs[at], row, col)), 0);
  const oneSided = !cover.rows.includes(0) || !cover.cols.includes(0);
  if (
    source instanceof SitePairs &&
    hasNearPairs(source.sites) &&
    oneSided &&
    layers.length === 1 &&
    maxCost === Infinity
  ) {
    const leastSlacks = new Float64Array(model.rows);
    const visit = (row: number, col: number, cost: number) => {
      leastSlacks[row] = Math.min(leastSlacks[row], slack(cost, row, col));
    };
    const { line } = source.sites;
    if (line === undefined) forEachNearPair(source, first.rows, first.cols, pairs.rowOf, visit);
    else forEachTightestPair(source, line, first.rows, first.cols, visit);
    return faults - exactSum(leastSlacks);
  }
  const entriesOf = entryReader(source);
  for (let row = 0; row < model.rows && faults <= allowed; row++) {
    const { cols, costs, start, end } = entriesOf(row);
    let least = 0;
    for (let at = start; at < end; at++) {
      if (costs[at] === Infinity || costs[at] > maxCost) continue;
      const ends = cover.rows[row] + cover.cols[cols[at]];
      if (ends === 0) return Infinity;
      if (ends === 1) least = Math.min(least, slack(sign * costs[at], row, cols[at]));
    }
    faults -= least;
  }
  return faults;
}

/**
 * The same for a grid in two searches from all rows at once, the second starting from minus their duals. It holds even
 * the exempt and the too dear pairs to the duals, so a failure here settles nothing.
 */
function gridFaults(
  sites: GridSites,
  model: AssignModel,
  pairs: Pairs,
  cover: Sides<Uint8Array>,
  duals: Sides<Float64Array>,
) {
  const { grid, search, cells } = sites;
  const rowCells = cells.subarray(0, model.rows);
  const colCells = cells.subarray(model.rows);
  search.spread(
    rowCells.filter((_, row) => cover.rows[row] === 0),
    { limit: model.maxCost },
  );
  if (colCells.some((cell, col) => cover.cols[col] === 0 && search.costs[cell] < Infinity)) return Infinity;

  search.spread(rowCells, { startCosts: duals.rows.map((dual) => -dual) });
  let faults = colCells.reduce((total, cell, col) => total + Math.max(0, duals.cols[col] - search.costs[cell]), 0);
  const all = [...duals.rows, ...duals.cols];
  const largest = largestSize(all);
  // Each step of the search may round up by this fraction of its cost.
  const exact = grid.integral && largest < 2 ** 52 && all.every(Number.isInteger);
  const overshoot = exact ? 0 : (Number.EPSILON * largest) / grid.cheapestStep;
  for (const [index, [row, col]] of pairs.list.entries()) {
    const cost = pairs.costs[index];
    faults += Math.abs(exactSum([cost, -duals.rows[row], -duals.cols[col]])) + overshoot * cost;
  }
  return faults;
}
