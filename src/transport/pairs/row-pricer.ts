/** Prices a market by reading every cost. Time: O(rows × columns) a scan. */
import type { PairCosts } from "../../space/pair-costs.ts";
import type { Market } from "./market.ts";
import type { Pricer, Shortlists } from "./shortlists.ts";

/** 256 MB. Larger tables are read afresh for each scan. */
const MOST_STORED_CELLS = 2 ** 25;
const CELLS_PER_PAUSE = 2 ** 16;

/** The costs a row at a time, from a copy if one fits. */
export class CostRows {
  /** The lowest cost of all, or Infinity. */
  readonly lowest: number;
  /** Some pair is forbidden. */
  readonly forbids: boolean;
  private readonly costs: PairCosts;
  private readonly cells: Float64Array;
  private readonly stored: boolean;

  /** Reads every row, and so checks it. */
  constructor(costs: PairCosts, pause: () => void) {
    const { rows, cols } = costs;
    this.costs = costs;
    this.stored = rows * cols <= MOST_STORED_CELLS;
    this.cells = new Float64Array(this.stored ? rows * cols : cols);
    let lowest = Infinity;
    let forbids = false;
    for (let row = 0; row < rows; row++) {
      const start = this.stored ? row * cols : 0;
      costs.readRow(row, this.cells, start);
      const cells = this.cells;
      for (let at = start; at < start + cols; at++) {
        if (cells[at] < lowest) lowest = cells[at];
        if (cells[at] === Infinity) forbids = true;
      }
      pause();
    }
    this.lowest = lowest;
    this.forbids = forbids;
  }

  /** Valid until the next call. */
  row(row: number): Float64Array {
    const { cols } = this.costs;
    if (this.stored) return this.cells.subarray(row * cols, (row + 1) * cols);
    this.costs.readRow(row, this.cells);
    return this.cells;
  }

  cost(row: number, col: number): number {
    return this.stored ? this.cells[row * this.costs.cols + col] : this.costs.cost(row, col);
  }
}

export class RowPricer implements Pricer {
  private readonly costs: CostRows;
  private readonly market: Market;
  private readonly pause: () => void;
  private readonly rowsPerPause: number;

  constructor(costs: CostRows, market: Market, pause: () => void) {
    this.costs = costs;
    this.market = market;
    this.pause = pause;
    this.rowsPerPause = Math.ceil(CELLS_PER_PAUSE / (market.lots - market.rows));
  }

  scanRows(potentials: Float64Array, lists: Shortlists): void {
    const { rows, lots, places } = this.market;
    for (let row = 0; row < rows; row++) {
      const costs = this.costs.row(places[row]);
      // Ties go to the first column seen, so each row starts at a column of its own.
      const start = rows + Math.floor((row * (lots - rows)) / rows);
      scanForRow(costs, places, potentials, lists, row, start, lots);
      scanForRow(costs, places, potentials, lists, row, rows, start);
      if ((row + 1) % this.rowsPerPause === 0) this.pause();
    }
  }

  scanCols(potentials: Float64Array, lists: Shortlists): void {
    const { rows, lots, places } = this.market;
    for (let row = 0; row < rows; row++) {
      scanForCols(this.costs.row(places[row]), places, potentials, lists, row, rows, lots);
      if ((row + 1) % this.rowsPerPause === 0) this.pause();
    }
  }
}

type Scan = (
  costs: Float64Array,
  places: Int32Array,
  potentials: Float64Array,
  lists: Shortlists,
  row: number,
  start: number,
  end: number,
) => void;

const scanForRow: Scan = (costs, places, potentials, lists, row, start, end) => {
  const potential = potentials[row];
  let limit = lists.limits[row];
  for (let col = start; col < end; col++) {
    const reducedCost = costs[places[col]] + (potential - potentials[col]);
    if (reducedCost < limit) {
      lists.offer(row, col, costs[places[col]], reducedCost);
      limit = lists.limits[row];
    }
  }
};

const scanForCols: Scan = (costs, places, potentials, lists, row, start, end) => {
  const potential = potentials[row];
  const { limits } = lists;
  for (let col = start; col < end; col++) {
    const reducedCost = costs[places[col]] + (potential - potentials[col]);
    if (reducedCost < limits[col]) lists.offer(col, row, costs[places[col]], reducedCost);
  }
};
