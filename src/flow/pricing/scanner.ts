/** The one question that a primal-dual method asks of a large problem: which columns are cheapest for this row at these prices? */

/** The usual length of a list. */
export const SHORT = 16;
const GOLDEN_RATIO = 0.618_033_988_749_895;

export interface Scanner {
  /** A price for each column, at first 0, which the caller writes. Infinity hides a column. */
  readonly prices: Float64Array;
  readonly list: Shortlist;
  /** Lists up to `count` columns, a power of 2, and returns the work done, in rough nanoseconds. */
  scan(row: number, count: number): number;
  /** Must follow any fall in a price: what a scanner has learnt holds only while prices rise. */
  refit(): void;
  /** Makes every row's next scan start where its first did. Among ties, those lists cover the columns evenly. */
  rewind?(): void;
}

/** The columns of least value, which is cost plus price. If they are as many as were asked for, the dearest is first. */
export class Shortlist {
  size = 0;
  /** No column left out has a lower value; Infinity if none that is allowed was left out. */
  limit = Infinity;
  readonly cols: Int32Array;
  readonly costs: Float64Array;
  readonly values: Float64Array;

  constructor(arrays: Pick<Shortlist, "cols" | "costs" | "values">) {
    this.cols = arrays.cols;
    this.costs = arrays.costs;
    this.values = arrays.values;
  }

  static layout(cols: number) {
    return { cols: [Int32Array, cols], costs: [Float64Array, cols], values: [Float64Array, cols] } as const;
  }

  close(size: number, askedFor: number): void {
    this.size = size;
    this.limit = size === askedFor ? this.values[0] : Infinity;
  }

  /** Offers one more column to a closed list. */
  offerLast(col: number, cost: number, value: number): void {
    if (value >= this.limit) return;
    const at = this.limit < Infinity ? 0 : this.size++;
    this.cols[at] = col;
    this.costs[at] = cost;
    this.values[at] = value;
  }
}

/** The longest list that is asked for: the first that all the columns cannot fill. */
export function longestList(cols: number): number {
  return Math.max(SHORT, 2 ** (32 - Math.clz32(cols)));
}

/**
 * How far through the columns a scan starts, from 0 to 1. Each row, and each scan of it, starts elsewhere, so that rows
 * with many ties do not all list the same columns.
 */
export function startOfScan(row: number, rows: number, earlierScans: number): number {
  const turns = row / rows + GOLDEN_RATIO * earlierScans;
  return turns - Math.floor(turns);
}
