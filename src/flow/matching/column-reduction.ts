/**
 * Starting prices for a square table in which some columns are cheap for every row: each column's price makes up for how
 * near it comes to being some row's best. It takes a sample of the rows, so it suits costs with few distinct values.
 * Others would need every row, and are solved as quickly as a flow.
 * Source: Kuhn, "The Hungarian method for the assignment problem", 1955. Time: O(cols) for each row sampled.
 */
import type { PairCosts } from "../../space/pair-costs.ts";
import { startOfScan } from "../pricing/scanner.ts";

/** This many rows in a run that lower no column's least cost end the reading. */
const IDLE_ROWS = 16;
/** Of the rows. A sample that is still unsettled by then is given up. */
const GREATEST_SHARE = 1 / 8;

/** The lowest is 0. Undefined if the sample did not settle every column. */
export function reducedColumnPrices(costs: PairCosts): Float64Array | undefined {
  const { rows, cols } = costs;
  const cells = new Float64Array(cols);
  const least = new Float64Array(cols).fill(Infinity);
  for (let read = 0, idle = 0; idle < IDLE_ROWS; read++) {
    if (read > GREATEST_SHARE * rows + IDLE_ROWS) return undefined;
    costs.readRow(Math.floor(rows * startOfScan(0, rows, read)), cells);
    idle = lower(least, cells) ? 0 : idle + 1;
  }
  const highest = least.reduce((most, cost) => Math.max(most, cost));
  return highest < Infinity ? least.map((cost) => highest - cost) : undefined;
}

/** Whether a cell, less the row's least one, was under its column's `least`. */
function lower(least: Float64Array, cells: Float64Array): boolean {
  let floor = Infinity;
  for (let col = 0; col < cells.length; col++) if (cells[col] < floor) floor = cells[col];
  let lowered = false;
  for (let col = 0; col < cells.length; col++) {
    if (!(cells[col] - floor < least[col])) continue;
    least[col] = cells[col] - floor;
    lowered = true;
  }
  return lowered;
}
