/** Scans whole rows of costs in the kernel. It suits any problem. Time: O(cols) a scan. */
import { type AssignKernel, newKernel } from "../kernel.ts";
import type { PairCosts } from "../matching.ts";
import { longestList, type Scanner, type Shortlist } from "./shortlist.ts";

/** 256 MB. Rows past this are read again for each scan. */
const MOST_KEPT_CELLS = 2 ** 25;
const GOLDEN_RATIO = 0.618_033_988_749_895;

export class RowScanner implements Scanner {
  readonly prices: Float64Array;
  private readonly costs: PairCosts;
  private readonly kernel: AssignKernel = newKernel();
  /** The columns, padded to a multiple of 8 with ones that are priced out. */
  private readonly width: number;
  /** A row's room for passing through, and then the rows that are kept. */
  private readonly cells: Float64Array;
  /** Where each row is kept in `cells`, or 0. */
  private readonly offsets: Int32Array;
  private usedCells: number;
  private readonly scans: Int32Array;
  private readonly groups: Float64Array;
  private readonly found: Int32Array;

  constructor(costs: PairCosts) {
    const { rows, cols } = costs;
    const width = 8 * Math.ceil(cols / 8);
    const { prices, groups, found, cells } = this.kernel.allocate({
      prices: [Float64Array, width],
      groups: [Float64Array, 4 * longestList(cols)],
      found: [Int32Array, width],
      cells: [Float64Array, width + Math.min(rows * width, MOST_KEPT_CELLS)],
    });
    this.prices = prices.fill(Infinity, cols).subarray(0, cols);
    this.costs = costs;
    this.width = width;
    this.cells = cells;
    this.offsets = new Int32Array(rows);
    this.usedCells = width;
    this.scans = new Int32Array(rows);
    this.groups = groups;
    this.found = found;
  }

  scan(row: number, list: Shortlist): number {
    const { costs, cells, prices, found, width } = this;
    const kept = this.offsets[row] > 0;
    const offset = kept ? this.offsets[row] : this.load(row);
    // Each row, and each scan of it, starts elsewhere, so that rows with many ties do not all want the same columns.
    const turn = (row / costs.rows + GOLDEN_RATIO * this.scans[row]++) % 1;
    const count = this.kernel.exports.listCheapest(
      cells.byteOffset + 8 * offset,
      prices.byteOffset,
      width,
      list.capacity,
      (turn * width) & ~7,
      this.groups.byteOffset,
      found.byteOffset,
    );
    for (let index = 0; index < count; index++) {
      const col = found[index];
      const value = cells[offset + col] + prices[col];
      if (value < list.limit) list.offer(col, cells[offset + col], value);
    }
    return (kept ? width / 2 : 2 * width) + 30 * count + (kept || !costs.searched ? 0 : 1e5);
  }

  forget(): void {}

  /** Most rows of an easy problem are scanned once, and fresh memory is slow to touch, so only a second scan keeps one. */
  private load(row: number): number {
    const worthKeeping = this.scans[row] > 0 || this.costs.searched;
    if (worthKeeping && this.usedCells + this.width <= this.cells.length) {
      this.offsets[row] = this.usedCells;
      this.usedCells += this.width;
    }
    this.costs.readRow(row, this.cells, this.offsets[row]);
    return this.offsets[row];
  }
}
