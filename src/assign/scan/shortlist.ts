/** The one question that the solver asks of a large problem: which columns are cheapest for this row at these prices? */

export interface Scanner {
  /** A price for each column, which the solver writes. Infinity hides a column. */
  readonly prices: Float64Array;
  /** Offers `list` at least the columns that belong on it, and returns the work done, in rough nanoseconds. */
  scan(row: number, list: Shortlist): number;
  /** Must follow any fall in a price: what a scanner has learnt holds only while prices rise. */
  forget(): void;
}

/** The usual capacity of a list. */
export const SHORT = 16;

/** The greatest capacity that is asked for: the first that all the columns cannot fill. */
export function longestList(cols: number): number {
  return Math.max(SHORT, 2 ** (32 - Math.clz32(cols)));
}

/** Keeps the columns of least value, which is cost plus price, in a binary max-heap. */
export class Shortlist {
  size = 0;
  /** A power of 2. */
  capacity = 0;
  /** No column left out has a lower value. Infinity until the list is full. */
  limit = Infinity;
  readonly cols: Int32Array;
  readonly costs: Float64Array;
  readonly values: Float64Array;

  constructor(colCount: number) {
    this.cols = new Int32Array(colCount);
    this.costs = new Float64Array(colCount);
    this.values = new Float64Array(colCount);
  }

  reset(capacity: number): void {
    this.size = 0;
    this.capacity = capacity;
    this.limit = Infinity;
  }

  /** Needs: value < limit, and no column offered twice. */
  offer(col: number, cost: number, value: number): void {
    const { cols, costs, values, capacity } = this;
    let slot = 0;
    if (this.size < capacity) {
      for (slot = this.size++; slot > 0 && values[(slot - 1) >> 1] < value; slot = (slot - 1) >> 1) {
        this.move((slot - 1) >> 1, slot);
      }
    } else {
      for (let child = 1; child < capacity; child = 2 * slot + 1) {
        if (child + 1 < capacity) child += +(values[child + 1] > values[child]);
        if (values[child] <= value) break;
        this.move(child, slot);
        slot = child;
      }
    }
    cols[slot] = col;
    costs[slot] = cost;
    values[slot] = value;
    if (this.size === capacity) this.limit = values[0];
  }

  private move(from: number, to: number): void {
    this.cols[to] = this.cols[from];
    this.costs[to] = this.costs[from];
    this.values[to] = this.values[from];
  }
}
