/**
 * A problem in which lines may stay unmatched at a price, as one in which every row is matched: after the columns comes
 * a dummy for each row, which only that row may take. Such a row leaves a column unmatched too, and pays for both.
 */
import { SparseCosts } from "../../space/sparse-costs.ts";
import type { Scanner } from "../pricing/scanner.ts";
import type { MatchCosts } from "./match-rows.ts";
import { NONE, type Pairing } from "./matching.ts";
import { Selection } from "./selection.ts";

export class WithDummyColumns implements MatchCosts {
  readonly rows: number;
  readonly cols: number;
  readonly searched: boolean;
  readonly integral: boolean | undefined;
  readonly nonNegative: boolean;
  private readonly inner: Selection;
  private readonly dummyCost: number;
  private entries: SparseCosts | undefined;

  constructor({ pairs, swapped }: Selection, unmatchedCost: number) {
    const dummyCost = 2 * pairs.sign * unmatchedCost;
    // No dearer pair is worth making, and among places that saves looking for them.
    const maxCost = pairs.source.sites ? Math.min(pairs.maxCost, dummyCost) : pairs.maxCost;
    const inner = new Selection({ ...pairs, maxCost }, swapped);
    this.rows = inner.rows;
    this.cols = inner.cols + inner.rows;
    this.searched = inner.searched;
    this.integral = Number.isInteger(dummyCost) && inner.integral;
    this.nonNegative = inner.nonNegative && dummyCost >= 0;
    this.inner = inner;
    this.dummyCost = dummyCost;
  }

  get sparse(): SparseCosts | undefined {
    const { sparse } = this.inner;
    this.entries ??= sparse && withDummyColumns(sparse, this.dummyCost);
    return this.entries;
  }

  cost(row: number, col: number): number {
    const { inner } = this;
    if (col < inner.cols) return inner.cost(row, col);
    return col === inner.cols + row ? this.dummyCost : Infinity;
  }

  readRow(row: number, costs: Float64Array, offset = 0): void {
    this.inner.readRow(row, costs, offset);
    this.writeDummies(row, costs, offset);
  }

  readAll(costs: Float64Array, offset: number, stride: number): boolean {
    if (!this.inner.readAll(costs, offset, stride)) return false;
    for (let row = 0; row < this.rows; row++) this.writeDummies(row, costs, offset + row * stride);
    return true;
  }

  private writeDummies(row: number, costs: Float64Array, offset: number): void {
    const firstDummy = offset + this.inner.cols;
    costs.fill(Infinity, firstDummy, firstDummy + this.rows)[firstDummy + row] = this.dummyCost;
  }

  scanner(expired: () => boolean): Scanner | undefined {
    return this.nonNegative ? this.inner.scanner(expired, this.dummyCost) : undefined;
  }

  /** The same, with NONE for a row that takes its dummy. */
  withoutDummies<Found extends Pairing>(found: Found): Found {
    const { cols } = this.inner;
    const colOf: number[] = [];
    for (let row = 0; row < this.rows; row++) colOf.push(found.colOf[row] < cols ? found.colOf[row] : NONE);
    return { ...found, colOf };
  }
}

/** Leaves out the pairs that cost more than a dummy column. */
function withDummyColumns({ rows, cols, starts, entryCols, entryCosts }: SparseCosts, dummyCost: number): SparseCosts {
  const newStarts = new Int32Array(rows + 1);
  const newCols = new Int32Array(entryCols.length + rows);
  const costs = new Float64Array(newCols.length);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      if (entryCosts[at] > dummyCost) continue;
      newCols[count] = entryCols[at];
      costs[count++] = entryCosts[at];
    }
    newCols[count] = cols + row;
    costs[count++] = dummyCost;
    newStarts[row + 1] = count;
  }
  return new SparseCosts(cols + rows, newStarts, newCols.subarray(0, count), costs.subarray(0, count));
}
