/** Some rows and columns of a problem, perhaps with the two sides swapped, seen as a problem of their own. */
import type { Numbers } from "../../core/types.ts";
import { type AllowedPairs, pairCost } from "../../space/pair-costs.ts";
import type { Sites } from "../../space/sites.ts";
import type { SparseCosts } from "../../space/sparse-costs.ts";
import { countingUp } from "../../structures/indices.ts";
import { blockOrder, PointScanner, pointsOf } from "../pricing/point-scanner.ts";
import type { Scanner } from "../pricing/scanner.ts";
import type { MatchCosts } from "./match-rows.ts";
import type { Pairing, Proof } from "./matching.ts";

const BAND_ROWS = 32;

/** Indices in the problem, ascending; null for the whole side. */
type Ids = readonly number[] | null;

/** What was found for one part of a problem. */
export type Piece<Found> = readonly [part: Selection, found: Found];

export class Selection implements MatchCosts {
  readonly rows: number;
  readonly cols: number;
  readonly searched: boolean;
  readonly integral: boolean | undefined;
  readonly nonNegative: boolean;
  readonly pairs: AllowedPairs;
  /** The rows here are columns of the problem, and the columns are its rows. */
  readonly swapped: boolean;
  private readonly rowIds: Ids;
  private readonly colIds: Ids;
  private entries: SparseCosts | undefined;
  private siteCosts: Float64Array | undefined;

  constructor(pairs: AllowedPairs, swapped: boolean, rowIds: Ids = null, colIds: Ids = null) {
    const { sites } = pairs.source;
    this.pairs = pairs;
    this.swapped = swapped;
    this.rowIds = rowIds;
    this.colIds = colIds;
    this.rows = rowIds?.length ?? (swapped ? pairs.cols : pairs.rows);
    this.cols = colIds?.length ?? (swapped ? pairs.rows : pairs.cols);
    this.searched = sites?.searched === true;
    this.integral = sites?.integral;
    this.nonNegative = sites !== undefined;
  }

  get sparse(): SparseCosts | undefined {
    const { sparse } = this.pairs.source;
    this.entries ??= sparse && this.select(sparse);
    return this.entries;
  }

  rowId(row: number): number {
    return this.rowIds === null ? row : this.rowIds[row];
  }

  colId(col: number): number {
    return this.colIds === null ? col : this.colIds[col];
  }

  cost(row: number, col: number): number {
    const { pairs } = this;
    return this.swapped
      ? pairCost(pairs, this.colId(col), this.rowId(row))
      : pairCost(pairs, this.rowId(row), this.colId(col));
  }

  readRow(row: number, costs: Float64Array, offset = 0): void {
    const { cols } = this;
    const { source, sign, maxCost } = this.pairs;
    if (source.sites?.searched) this.searchRow(source.sites, row, costs.subarray(offset, offset + cols));
    else if (!this.swapped && this.colIds === null) source.readRow(this.rowId(row), costs, offset);
    else if (source.sites?.symmetric && this.colIds === null)
      source.sites.partOfRow(this.rowSite(row), 0, cols, costs, offset);
    else {
      for (let col = 0; col < cols; col++) costs[offset + col] = this.cost(row, col);
      return;
    }
    if (sign === 1 && maxCost === Infinity) return;
    for (let at = offset; at < offset + cols; at++) {
      const cost = costs[at];
      costs[at] = cost <= maxCost && cost < Infinity ? sign * cost : Infinity;
    }
  }

  /** A column of a table lies scattered in memory, so all of them are read at once, from a band of its rows at a time. */
  readAll(costs: Float64Array, offset: number, stride: number): boolean {
    const { pairs, rows, cols } = this;
    if (!this.swapped || pairs.source.sites !== undefined) return false;
    const upright = new Selection(pairs, false, this.colIds, this.rowIds);
    const band = new Float64Array(BAND_ROWS * rows);
    for (let first = 0; first < cols; first += BAND_ROWS) {
      const count = Math.min(BAND_ROWS, cols - first);
      for (let at = 0; at < count; at++) upright.readRow(first + at, band, at * rows);
      transpose(band, count, rows, costs.subarray(offset + first), stride);
    }
    return true;
  }

  scanner(expired: () => boolean, dummyCost?: number): Scanner | undefined {
    const { source, maxCost } = this.pairs;
    const points = source.sites && pointsOf(source.sites);
    if (points === undefined) return undefined;
    const rowSites = new Int32Array(this.rows).map((_, row) => this.rowSite(row));
    const colSites = new Int32Array(this.cols).map((_, col) => this.colSite(col));
    const order = blockOrder(points, colSites, expired);
    return new PointScanner(points).load({ rowSites, colSites, order, maxCost, dummyCost });
  }

  private select(all: SparseCosts): SparseCosts {
    const { rowIds, colIds } = this;
    const { sign, maxCost } = this.pairs;
    let sparse = this.swapped ? all.transposed() : all;
    if (rowIds !== null || colIds !== null)
      sparse = sparse.select(rowIds ?? countingUp(this.rows), colIds ?? countingUp(this.cols));
    if (sign === 1 && maxCost === Infinity) return sparse;
    return sparse.map((cost) => (cost <= maxCost && cost < Infinity ? sign * cost : Infinity));
  }

  private rowSite(row: number): number {
    return this.rowId(row) + (this.swapped ? this.pairs.rows : 0);
  }

  private colSite(col: number): number {
    return this.colId(col) + (this.swapped ? 0 : this.pairs.rows);
  }

  private searchRow(sites: Sites, row: number, costs: Float64Array): void {
    const { maxCost } = this.pairs;
    if (sites.onGrid !== undefined && maxCost < Infinity) {
      const { search, cells } = sites.onGrid;
      search.spread([cells[this.rowSite(row)]], { backward: this.swapped, limit: maxCost });
      for (let col = 0; col < costs.length; col++) costs[col] = search.costs[cells[this.colSite(col)]];
      return;
    }
    this.siteCosts ??= new Float64Array(sites.count);
    if (this.swapped) sites.column(this.rowSite(row), this.siteCosts);
    else sites.row(this.rowSite(row), this.siteCosts, this.pairs.rows);
    for (let col = 0; col < costs.length; col++) costs[col] = this.siteCosts[this.colSite(col)];
  }
}

function transpose(cells: Float64Array, rows: number, cols: number, into: Float64Array, stride: number): void {
  for (let col = 0; col < cols; col++) {
    for (let row = 0, from = col, to = col * stride; row < rows; row++, from += cols) into[to++] = cells[from];
  }
}

/** An optimal matching, in parts that each have all their rows matched. */
export interface Optimum {
  readonly proofs: readonly Piece<Proof>[];
  /** From a flow on a grid: each cell's parent in a forest of shortest ways. */
  readonly ways?: number[];
}

/** The best that an unfinished search has. */
export interface Progress {
  readonly pieces: readonly Piece<Pairing>[];
  /** No matching has more pairs. */
  readonly maximum: boolean;
  /** Holds for the matchings with as many pairs as this one. */
  readonly bound: number;
  /** For each line of the smaller side, a cost that none of its pairs is below. */
  readonly floors?: Numbers;
}

/** Called often during long work, with a way to get its progress. */
export type Report = (progress: () => Progress) => void;
