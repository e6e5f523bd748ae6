/** Costs from each of one list of places to each of another, for a solver that cannot afford to store them all. */
import { AS_GIVEN, FORGIVEN, type LegError, sumError } from "../core/rounding.ts";
import { isRecord } from "../core/validate/values.ts";
import { countingUp } from "../structures/indices.ts";
import { CostTable } from "./cost-table.ts";
import { locateBoth } from "./locate.ts";
import type { Sites } from "./sites.ts";
import { readSparseCosts, type SparseCosts } from "./sparse-costs.ts";

/** Infinity forbids a pair. A `CostTable` is one of these. */
export interface PairCosts {
  readonly rows: number;
  readonly cols: number;
  /** The space, if the costs are legs in one. None is then below 0, and none needs checking. */
  readonly sites?: Sites;
  /** The same costs, if only a list of pairs is allowed. Whole rows are then too slow to read. */
  readonly sparse?: SparseCosts;
  /** A single cost takes a search, so ask for whole rows. */
  readonly searched?: boolean;
  /** Every finite cost is an integer. False promises nothing; if absent, `isIntegral` reads the costs. */
  readonly integral?: boolean;
  cost(row: number, col: number): number;
  /** Writes a row's costs into `costs`, from `offset` on. */
  readRow(row: number, costs: Float64Array, offset?: number): void;
}

/** Rows are the first sites, and columns the last: the same ones, if there are no more than that. */
export class SitePairs implements PairCosts {
  readonly sites: Sites;
  readonly rows: number;
  readonly cols: number;
  /** The site of column 0. */
  readonly firstCol: number;
  readonly searched: boolean;
  readonly integral: boolean;
  private siteCosts: Float64Array | undefined;

  constructor(sites: Sites, rows: number, cols: number) {
    this.sites = sites;
    this.rows = rows;
    this.cols = cols;
    this.firstCol = sites.count - cols;
    this.searched = sites.searched;
    this.integral = sites.integral;
  }

  cost(row: number, col: number): number {
    return this.sites.cost(row, this.firstCol + col);
  }

  readRow(row: number, costs: Float64Array, offset = 0): void {
    if (this.searched) {
      this.siteCosts ??= new Float64Array(this.sites.count);
      this.sites.row(row, this.siteCosts, this.firstCol);
      costs.set(this.siteCosts.subarray(this.firstCol), offset);
    } else this.sites.partOfRow(row, this.firstCol, this.cols, costs, offset);
  }
}

/** A problem's `costs`, in any form. */
export function readCosts(costs: unknown, maximize = false): PairCosts {
  return isRecord(costs) && "entries" in costs ? readSparseCosts(costs, maximize) : new CostTable(costs, maximize);
}

export function locatePairs(
  space: unknown,
  from: ArrayLike<unknown>,
  to: ArrayLike<unknown>,
  version?: number,
): SitePairs {
  return new SitePairs(locateBoth(space, from, to, version), from.length, to.length);
}

/** The pairs that a matching may use. */
export interface AllowedPairs {
  readonly rows: number;
  readonly cols: number;
  /** Among sites, row i is site i and column j is site `rows + j`. */
  readonly source: PairCosts;
  /** -1 to maximise a table: costs times this are to be minimised. */
  readonly sign: 1 | -1;
  /** A pair that costs more is forbidden. */
  readonly maxCost: number;
  /** What each row and each column without a partner adds to the total. If absent, the most pairs come first. */
  readonly unmatchedCost: number | undefined;
}

/** The cost of a pair times `sign`; Infinity if the pair is forbidden. */
export function pairCost({ source, sign, maxCost }: AllowedPairs, row: number, col: number): number {
  const cost = source.cost(row, col);
  return cost <= maxCost && cost < Infinity ? sign * cost : Infinity;
}

/** Some pairs of a row, among them all that are allowed: those from `start` to before `end`. */
export interface RowEntries {
  readonly cols: Int32Array;
  readonly costs: Float64Array;
  start: number;
  end: number;
}

/** Returns a function that reads a row in time linear in its entries, into an object that it reuses. */
export function entryReader(costs: PairCosts): (row: number) => RowEntries {
  const { sparse } = costs;
  const entries = {
    cols: sparse?.entryCols ?? countingUp(costs.cols),
    costs: sparse?.entryCosts ?? new Float64Array(costs.cols),
    start: 0,
    end: costs.cols,
  };
  return (row) => {
    if (sparse === undefined) costs.readRow(row, entries.costs);
    else {
      entries.start = sparse.starts[row];
      entries.end = sparse.starts[row + 1];
    }
    return entries;
  };
}

/** Infinity if every pair is forbidden. This reads every cell, which is what checks a table. */
export function lowestCost(pairs: PairCosts): number {
  const entriesOf = entryReader(pairs);
  let lowest = Infinity;
  for (let row = 0; row < pairs.rows; row++) {
    const { costs, start, end } = entriesOf(row);
    for (let at = start; at < end; at++) if (costs[at] < lowest) lowest = costs[at];
  }
  return lowest;
}

export function isIntegral(pairs: PairCosts): boolean {
  if (pairs.integral !== undefined) return pairs.integral;
  const entriesOf = entryReader(pairs);
  for (let row = 0; row < pairs.rows; row++) {
    const { costs, start, end } = entriesOf(row);
    for (let at = start; at < end; at++) if (Math.floor(costs[at]) !== costs[at]) return false;
  }
  return true;
}

/**
 * How far from a proved bound a matching with these costs may be and still be optimal: the error that `verify` forgives
 * in their sum. It stays well below the smallest of them, so that a huge cost hides no small one, and below 1 for whole
 * numbers, whose optimum is therefore exact.
 */
export function matchingTolerance(costs: ArrayLike<number>, { relative }: LegError = AS_GIVEN): number {
  let total = 0;
  let smallest = Infinity;
  let whole = true;
  for (let pair = 0; pair < costs.length; pair++) {
    const size = Math.abs(costs[pair]);
    total += size;
    if (size > 0 && size < smallest) smallest = size;
    whole &&= Math.floor(size) === size;
  }
  // Every party prices the same stored coordinates, so what those lost cannot part a bound from a cost.
  const error = FORGIVEN.verify * sumError(costs.length, total, { relative, absolute: 0 });
  return Math.min(error, smallest / 1024, whole ? 0.5 : Infinity);
}
