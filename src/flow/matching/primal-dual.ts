/**
 * The state that the methods for large problems share: prices, pairs, and for each row a short list of its cheapest
 * columns with a value that the rest are not below. Prices only rise, so that value stays true, and a row is scanned
 * again only when its list has become too dear. Memory: O(rows + cols).
 * Source: Bertsekas, "Linear network optimization", 1991, whose auction codes keep a row's third-best value likewise.
 */

import { ExactSum } from "../../core/exact-sum.ts";
import { largestSize } from "../../core/masses.ts";
import type { PairCosts } from "../../space/pair-costs.ts";
import { countingUp } from "../../structures/indices.ts";
import { type Scanner, SHORT, type Shortlist } from "../pricing/scanner.ts";
import { reducedColumnPrices } from "./column-reduction.ts";
import { type Checkpoint, type Draft, NONE, type Pairing } from "./matching.ts";

const WORK_BETWEEN_CHECKPOINTS = 200_000;
/** Where a row is scanned in vain for a free column, a draft gives up on it after this many. */
const MOST_TRIES = 16;
/** This many rows more than chance would leave without their cheapest column show that they want the same ones. */
const CROWD = 32;

export class PrimalDual {
  readonly rows: number;
  readonly cols: number;
  readonly costs: PairCosts;
  readonly prices: Float64Array;
  readonly colOf: Int32Array;
  readonly rowOf: Int32Array;
  readonly paid: Float64Array;
  /** A row's list is from `starts[row]` to before `starts[row + 1]`. An unused entry costs Infinity. */
  readonly starts: Int32Array;
  readonly listedCols: Int32Array;
  readonly listedCosts: Float64Array;
  /** For each row, a value that no unlisted column is below. */
  readonly rest: Float64Array;
  /** In rough nanoseconds, but counted, not timed. */
  work = 0;
  /** Absent for sparse costs, whose lists are whole. */
  private readonly scanner: Scanner | undefined;
  private readonly floors: Float64Array;
  private readonly checkpoint: Checkpoint;
  private nextCheckpointAt: number;
  private best: (Pairing & { total: number }) | undefined;
  private bound = -Infinity;
  /** The highest price before any was raised. */
  private startingPrice = 0;

  constructor(costs: PairCosts, scanner: Scanner | undefined, checkpoint: Checkpoint) {
    const { rows, cols, sparse } = costs;
    this.rows = rows;
    this.cols = cols;
    this.costs = costs;
    this.scanner = scanner;
    this.checkpoint = checkpoint;
    this.prices = scanner?.prices ?? new Float64Array(cols);
    this.colOf = new Int32Array(rows).fill(NONE);
    this.rowOf = new Int32Array(cols).fill(NONE);
    this.paid = new Float64Array(rows);
    this.starts = sparse?.starts ?? countingUp(rows + 1).map((row) => row * SHORT);
    this.listedCols = sparse?.entryCols ?? new Int32Array(rows * SHORT);
    this.listedCosts = sparse?.entryCosts ?? new Float64Array(rows * SHORT).fill(Infinity);
    this.rest = new Float64Array(rows).fill(sparse ? Infinity : 0);
    this.floors = new Float64Array(rows);
    this.nextCheckpointAt = costs.searched ? 0 : WORK_BETWEEN_CHECKPOINTS;
  }

  /**
   * Makes every row's first list, and gives the row its cheapest column if that is free. False: time ran out, which
   * only a `mayStop` problem notices. The rows not reached are then taken to have no cost below 0. Any other problem
   * may start again, from reduced columns, if its rows crowd on a few.
   */
  open(mayStop: boolean): boolean {
    // Prices that start unequal are sound only where every column must be matched.
    let mayReduce = !mayStop && this.scanner !== undefined && this.rows === this.cols;
    for (let row = 0, left = 0; row < this.rows; row++) {
      if (mayStop && this.interrupted()) return false;
      if (!this.openRow(row)) left++;
      // Of rows that choose at random, about row² / 2 cols would have found their column taken.
      if (!mayReduce || left < CROWD + row ** 2 / this.cols) continue;
      mayReduce = false;
      if (this.reduceColumns()) row = -1;
    }
    return true;
  }

  private openRow(row: number): boolean {
    const { starts, listedCols, listedCosts, prices, rowOf, startingPrice } = this;
    if (this.rest[row] < Infinity) this.refresh(row);
    const least = this.leastValue(row);
    if (least === Infinity || startingPrice === 0) this.floors[row] = least;
    else this.floors[row] = least - startingPrice - 2 * Number.EPSILON * (Math.abs(least) + startingPrice);
    for (let at = starts[row + 1] - 1; at >= starts[row] && least < Infinity; at--) {
      if (listedCosts[at] + prices[listedCols[at]] !== least || rowOf[listedCols[at]] !== NONE) continue;
      this.pair(row, listedCols[at], listedCosts[at]);
      return true;
    }
    return false;
  }

  /** Gives up the pairs for prices that spread the rows over the columns, if it finds any. */
  private reduceColumns(): boolean {
    const prices = reducedColumnPrices(this.costs);
    if (prices === undefined) return false;
    this.prices.set(prices);
    this.scanner?.rewind?.();
    this.startingPrice = largestSize(prices);
    this.colOf.fill(NONE);
    this.rowOf.fill(NONE);
    return true;
  }

  /** Starts again from these prices, for an auction. Columns past their end get the price 0. */
  setPrices(prices: Float64Array): void {
    this.prices.fill(0).set(prices);
    this.refit();
    for (let row = 0; row < this.rows; row++) if (this.rest[row] < Infinity) this.refresh(row);
  }

  pair(row: number, col: number, cost: number): void {
    this.colOf[row] = col;
    this.rowOf[col] = row;
    this.paid[row] = cost;
  }

  /** Needs: the row has unlisted columns. */
  scan(row: number, capacity: number): Shortlist {
    const scanner = this.scanner as Scanner;
    this.work += scanner.scan(row, capacity);
    return scanner.list;
  }

  /** Must follow any fall in a price. */
  refit(): void {
    this.scanner?.refit();
  }

  refresh(row: number): Shortlist {
    const list = this.scan(row, SHORT);
    const { size, cols, costs, limit } = list;
    for (let index = 0; index < SHORT; index++) {
      this.listedCols[row * SHORT + index] = index < size ? cols[index] : 0;
      this.listedCosts[row * SHORT + index] = index < size ? costs[index] : Infinity;
    }
    this.rest[row] = limit;
    return list;
  }

  /** Needs: the column is on the row's list, and allowed. */
  listedCost(row: number, col: number): number {
    let at = this.starts[row];
    while (this.listedCols[at] !== col) at++;
    return this.listedCosts[at];
  }

  /** A value that no column is below for this row. */
  leastValue(row: number): number {
    const { starts, listedCols, listedCosts, prices } = this;
    let least = this.rest[row];
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const value = listedCosts[at] + prices[listedCols[at]];
      if (value < least) least = value;
    }
    return least;
  }

  /** Cheap to call often, but only while the prices are the real ones. */
  interrupted(draft = this.draft): boolean {
    if (this.work < this.nextCheckpointAt) return false;
    if (this.checkpoint(draft)) return true;
    this.nextCheckpointAt = this.work + WORK_BETWEEN_CHECKPOINTS;
    return false;
  }

  /** Remembers a way to match every row, if it is the cheapest so far. */
  keep({ colOf, paid }: Pairing): void {
    let total = 0;
    for (let row = 0; row < this.rows; row++) total += paid[row];
    if (this.best !== undefined && this.best.total <= total) return;
    this.best = { colOf: Int32Array.from(colOf), paid: Float64Array.from(paid), total };
  }

  readonly draft = (): Draft => {
    this.bound = Math.max(this.bound, this.priceBound());
    const filled = this.filled();
    if (!filled.colOf.includes(NONE)) this.keep(filled);
    const { colOf, paid } = this.best ?? filled;
    return { colOf, paid, bound: this.bound, floors: this.floors };
  };

  /** The pairs so far, and for each other row a free column if one is quickly found. */
  filled(): { colOf: Int32Array; paid: Float64Array } {
    const { costs, starts, listedCols, listedCosts } = this;
    const colOf = this.colOf.slice();
    const paid = this.paid.slice();
    const taken = this.rowOf.map((row) => +(row !== NONE));
    for (let row = 0; row < this.rows; row++) {
      if (colOf[row] !== NONE) continue;
      paid[row] = Infinity;
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        if (listedCosts[at] >= paid[row] || taken[listedCols[at]] === 1) continue;
        colOf[row] = listedCols[at];
        paid[row] = listedCosts[at];
      }
      if (colOf[row] !== NONE) taken[colOf[row]] = 1;
    }
    if (costs.searched) return { colOf, paid };

    const free: number[] = [];
    for (let col = this.cols - 1; col >= 0; col--) if (taken[col] === 0) free.push(col);
    for (let row = 0; row < this.rows; row++) {
      const last = free.length - 1;
      for (let index = last; colOf[row] === NONE && index >= 0 && index > last - MOST_TRIES; index--) {
        paid[row] = costs.cost(row, free[index]);
        if (paid[row] === Infinity) continue;
        colOf[row] = free[index];
        free[index] = free[last];
        free.pop();
      }
    }
    return { colOf, paid };
  }

  /** Each row pays at least its least value, less the price of a column, and at worst they take the dearest ones. */
  private priceBound(): number {
    const prices = this.rows === this.cols ? this.prices : this.prices.toSorted();
    const bound = new ExactSum();
    for (let row = 0; row < this.rows; row++) {
      const least = this.leastValue(row);
      if (least === Infinity) return -Infinity;
      bound.add(least - 2 * Number.EPSILON * Math.abs(least)).add(-prices[this.cols - 1 - row]);
    }
    return bound.value();
  }
}
