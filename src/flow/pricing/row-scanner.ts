/** Scans whole rows of costs in the kernel. It suits any problem. Time: O(cols) a scan. */

import { binary, type Exports } from "../../core/generated/assign.ts";
import type { Kernel } from "../../core/kernel.ts";
import { KernelCache } from "../../core/kernel-cache.ts";
import type { PairCosts } from "../../space/pair-costs.ts";
import { type Scanner, Shortlist, startOfScan } from "./scanner.ts";

/** 256 MB. Rows past this are read again for each scan, and so are all rows of a problem twice as large. */
const MOST_KEPT_CELLS = 2 ** 25;
/** Enough for a look at the clock to follow each search. */
const SEARCH_WORK = 200_000;

export const rowKernels = /* @__PURE__ */ new KernelCache<Exports>(binary);

export interface RowCosts extends PairCosts {
  /** Writes every row, each `stride` after the last, if that is much quicker than reading them one by one. */
  readAll?(costs: Float64Array, offset: number, stride: number): boolean;
}

export class RowScanner implements Scanner {
  readonly prices: Float64Array;
  readonly list: Shortlist;
  private readonly costs: PairCosts;
  private readonly kernel: Kernel<Exports>;
  /** The columns, padded to a multiple of 8 with ones that are priced out. */
  private readonly width: number;
  /** Room for a row that is passing through, and then the rows that are kept. */
  private readonly cells: Float64Array;
  /** Where each row is kept in `cells`, or 0. */
  private readonly offsets: Int32Array;
  private usedCells: number;
  private readonly scans: Int32Array;
  private readonly work: Float64Array;

  constructor(costs: RowCosts, kernel: Kernel<Exports>) {
    const { rows, cols } = costs;
    const width = 8 * Math.ceil(cols / 8);
    const keptCells =
      costs.searched || rows * width <= 2 * MOST_KEPT_CELLS ? Math.min(rows * width, MOST_KEPT_CELLS) : 0;
    this.kernel = kernel;
    const arrays = kernel.allocate({
      ...Shortlist.layout(cols),
      prices: [Float64Array, width],
      work: [Float64Array, 64 + width / 2],
      cells: [Float64Array, width + keptCells],
    });
    this.kernel.exports.layOutList(arrays.cols.byteOffset, arrays.values.byteOffset);
    this.prices = arrays.prices.fill(0).fill(Infinity, cols).subarray(0, cols);
    this.list = new Shortlist(arrays);
    this.costs = costs;
    this.width = width;
    this.cells = arrays.cells;
    this.offsets = new Int32Array(rows);
    this.usedCells = width;
    this.scans = new Int32Array(rows);
    this.work = arrays.work;
    if (keptCells === rows * width && costs.readAll?.(this.cells, width, width)) {
      for (let row = 0; row < rows; row++) this.offsets[row] = this.padded((row + 1) * width);
    }
  }

  scan(row: number, count: number): number {
    const { costs, list, width } = this;
    const kept = this.offsets[row] > 0;
    const cells = this.cells.byteOffset + 8 * (kept ? this.offsets[row] : this.load(row));
    const first = (startOfScan(row, costs.rows, this.scans[row]++) * width) & ~7;
    const { scanRow } = this.kernel.exports;
    list.close(
      scanRow(cells, this.prices.byteOffset, width, count, first, this.work.byteOffset, list.costs.byteOffset),
      count,
    );
    return (kept ? width / 2 : 2 * width) + 30 * count + (kept || !costs.searched ? 0 : SEARCH_WORK);
  }

  refit(): void {}

  rewind(): void {
    this.scans.fill(0);
  }

  /** An easy problem scans most rows once, and fresh memory is slow to touch, so only a second scan keeps it. */
  private load(row: number): number {
    const worthKeeping = this.scans[row] > 0 || this.costs.searched;
    if (worthKeeping && this.usedCells + this.width <= this.cells.length) {
      this.offsets[row] = this.usedCells;
      this.usedCells += this.width;
    }
    const offset = this.offsets[row];
    this.costs.readRow(row, this.cells, offset);
    return this.padded(offset);
  }

  private padded(offset: number): number {
    for (let col = this.costs.cols; col < this.width; col++) this.cells[offset + col] = 0;
    return offset;
  }
}
