/**
 * On a line, with a cost that is convex in the distance, it is cheapest to keep the order: the north-west corner rule on
 * the sorted places. Source: Hoffman, "On simple linear programming problems", 1963. Time: O(places).
 */
import { roundingError } from "../core/exact-sum.ts";
import type { Masses } from "../core/masses.ts";
import { type PairCosts, SitePairs } from "../space/pair-costs.ts";
import { gather, isConstant } from "../structures/indices.ts";
import { sortedValues } from "../structures/sorted-values.ts";
import { DUST, type Move, type Optimal } from "./result.ts";
import type { FlowRun } from "./run.ts";

/** With no more places than this, even a run that is already late is finished. */
const QUICK_PLACES = 2000;
const ORIGINS_PER_PAUSE = 2 ** 13;

export interface Line {
  costs: SitePairs;
  /** Of every site. */
  positions: Float64Array;
}

/** Undefined unless sorting solves the problem. */
export function lineOf({ supply, demand, total }: Masses, costs: PairCosts): Line | undefined {
  if (!(costs instanceof SitePairs) || total === 0) return undefined;
  const positions = supply.least === supply.most && demand.least === demand.most ? costs.sites.line : undefined;
  return positions && { costs, positions };
}

/** Undefined if time runs out. */
export function flowOnLine(masses: Masses, { costs, positions }: Line, run: FlowRun): Optimal | undefined {
  const { rows, cols, firstCol } = costs;
  const pause = rows + cols > QUICK_PLACES ? run.pause : () => {};
  return run.solve(() => {
    pause();
    const from = sortedSide(positions.subarray(0, rows), masses.supply.most);
    pause();
    const to = sortedSide(positions.subarray(firstCol), masses.demand.most);
    pause();
    const stairs = northWestCorner(from, to, costs.sites.squared, masses.whole ? 0 : DUST);
    const duals = { supply: byPlace(stairs.supply, from.places), demand: byPlace(stairs.demand, to.places) };
    return { flow: { moves: movesOf(stairs, from.places, pause), cost: stairs.cost }, duals };
  });
}

interface SortedSide {
  places: Int32Array;
  positions: Float64Array;
  masses: Float64Array;
}

function sortedSide(positions: Float64Array, masses: Float64Array): SortedSide {
  const { values, indices } = sortedValues(positions);
  return { places: indices, positions: values, masses: isConstant(masses) ? masses : gather(masses, indices) };
}

/** All in sorted order. A row's steps are those from `starts[row]` to before `starts[row + 1]`. */
interface Staircase {
  starts: Int32Array;
  destinations: Int32Array;
  amounts: Float64Array;
  cost: number;
  supply: Float64Array;
  demand: Float64Array;
}

/** Walks the staircase of pairs, and prices each new place so that its pair breaks even. */
function northWestCorner(from: SortedSide, to: SortedSide, squared: boolean, dust: number): Staircase {
  const lastRow = from.places.length - 1;
  const lastCol = to.places.length - 1;
  const starts = new Int32Array(lastRow + 2);
  const destinations = new Int32Array(lastRow + lastCol + 1);
  const amounts = new Float64Array(destinations.length);
  const supply = new Float64Array(lastRow + 1);
  const demand = new Float64Array(lastCol + 1);
  let unsent = from.masses[0];
  let unmet = to.masses[0];
  // The row's price and the total cost, each as a sum of two floats, so that the errors of a million steps do not add up.
  let price = 0;
  let priceError = 0;
  let total = 0;
  let totalError = 0;
  let count = 0;
  for (let row = 0, col = 0, newCol = true; ; ) {
    const x = from.positions[row];
    const y = to.positions[col];
    const cost = squared ? (x - y) * (x - y) : Math.abs(x - y);
    if (newCol) demand[col] = cost - price - priceError;
    // The last place of a side makes up for what rounding has left over on the other.
    let amount = Math.min(unsent, unmet);
    if ((row === lastRow) !== (col === lastCol)) amount = row === lastRow ? unmet : unsent;
    if (amount > 0 && from.masses[row] > 0 && to.masses[col] > 0) {
      destinations[count] = to.places[col];
      amounts[count++] = amount;
      totalError += roundingError(total, amount * cost, total + amount * cost);
      total += amount * cost;
    }
    starts[row + 1] = count;
    unsent = unsent - amount > dust * from.masses[row] ? unsent - amount : 0;
    unmet = unmet - amount > dust * to.masses[col] ? unmet - amount : 0;
    if (row === lastRow && col === lastCol) break;
    newCol = row === lastRow || (unsent > 0 && col < lastCol);
    if (newCol) unmet = to.masses[++col];
    else {
      const rise = costRise(x, from.positions[++row], y, squared);
      priceError += roundingError(price, rise, price + rise);
      price += rise;
      supply[row] = price + priceError;
      unsent = from.masses[row];
    }
  }
  return { starts, destinations, amounts, cost: total + totalError, supply, demand };
}

/** The moves in the order of their origins, and then of their destinations. */
function movesOf({ starts, destinations, amounts }: Staircase, origins: Int32Array, pause: () => void): Move[] {
  const count = starts[origins.length];
  const firsts = new Int32Array(origins.length + 1);
  for (let row = 0; row < origins.length; row++) firsts[origins[row] + 1] = starts[row + 1] - starts[row];
  for (let origin = 0; origin < origins.length; origin++) firsts[origin + 1] += firsts[origin];
  // Scattered writes wait for memory far less than scattered reads between allocations do.
  const ends = new Float64Array(2 * count);
  for (let row = 0; row < origins.length; row++) {
    for (let step = starts[row], at = 2 * firsts[origins[row]]; step < starts[row + 1]; step++) {
      ends[at++] = destinations[step];
      ends[at++] = amounts[step];
    }
  }
  const moves = new Array<Move>(count);
  for (let from = 0; from < origins.length; from++) {
    if (from % ORIGINS_PER_PAUSE === 0) pause();
    const first = firsts[from];
    const end = firsts[from + 1];
    for (let at = first; at < end; at++) moves[at] = { from, to: ends[2 * at] | 0, amount: ends[2 * at + 1] };
    if (end - first < 2 || (end - first === 2 && moves[first].to < moves[first + 1].to)) continue;
    for (const [index, move] of moves
      .slice(first, end)
      .sort((a, b) => a.to - b.to)
      .entries())
      moves[first + index] = move;
  }
  return moves;
}

/** How much more the way to `y` costs from `next` than from `x`, free of cancellation. Needs: x ≤ next. */
function costRise(x: number, next: number, y: number, squared: boolean): number {
  if (squared) return (next - x) * (next - y + (x - y));
  const turn = Math.min(Math.max(y, x), next);
  return next - turn - (turn - x);
}

function byPlace(prices: Float64Array, places: Int32Array): number[] {
  const list = new Array<number>(prices.length);
  for (let at = 0; at < prices.length; at++) list[places[at]] = prices[at] + 0;
  return list;
}
