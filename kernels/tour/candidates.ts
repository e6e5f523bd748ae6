/** The few edges of each node that the search tries to add. */
import { allocate, NONE, Slab, spend } from "./base";
import { cost, depot, hasFreeEnd, nodeCount, setFreeEndCost } from "./costs";
import { MOST_NEAR_GATES, measureLongCosts, nearGateCount, nearGates } from "./gates";

/** `nearWidth` neighbours of each node, the most promising first, padded with NONE. The depot has none. */
export let near = changetype<Slab<i32>>(0);
export let nearWidth = 0;

/** The first few of those, cheapest first, in rows of `moveWidth` that end with an infinite cost. */
export let moveTargets = changetype<Slab<i32>>(0);
export let moveCosts = changetype<Slab<f64>>(0);
export let moveWidth = 0;
let breadth = 0;

/** One for each of the two edges that a step adds. */
const SPARE_ROWS = 2;
const FREE_END_SAMPLES = 256;

/** Returns the array in which to write the neighbours of the places. Moves will try `tried` of each row. */
export function openCandidates(width: i32, tried: i32): Slab<i32> {
  nearWidth = width;
  near = allocate<i32>(nodeCount * width);
  breadth = min(tried, width);
  moveWidth = breadth + (hasFreeEnd() ? 2 : 1);
  const moveCount = nodeCount * moveWidth + SPARE_ROWS * (moveWidth + MOST_NEAR_GATES);
  moveTargets = allocate<i32>(moveCount);
  moveCosts = allocate<f64>(moveCount);
  if (depot !== NONE) {
    for (let rank = 0; rank < width; rank++) near[depot * width + rank] = NONE;
    moveCosts[depot * moveWidth] = Infinity;
  }
  return near;
}

/** Prices a free end at about twice a candidate edge. Call it once, when the neighbours are written. */
export function priceFreeEnds(): void {
  if (!hasFreeEnd()) return;
  let sum: f64 = 0;
  for (let sample = 0; sample < FREE_END_SAMPLES; sample++) {
    const node = <i32>((<i64>sample * depot) / FREE_END_SAMPLES);
    const other = near[node * nearWidth + (sample % breadth)];
    if (other !== NONE) sum += cost(node, other);
  }
  setFreeEndCost(ceil((2 * sum) / FREE_END_SAMPLES));
}

/** Fills the rows of moves for the places from `first` up to `limit`. */
export function chooseMoves(first: i32, limit: i32): void {
  for (let node = first; node < limit; node++) {
    moveCosts[node * moveWidth] = Infinity;
    let count = 0;
    while (count < breadth && near[node * nearWidth + count] !== NONE) {
      insertMove(node * moveWidth, count, node, near[node * nearWidth + count]);
      count++;
    }
    if (hasFreeEnd()) insertMove(node * moveWidth, count, node, depot);
  }
  measureLongCosts(first, limit);
}

/** Where a node's moves begin: its own row, or a spare row that also holds the near gates. */
export function movesFrom(node: i32, spareRow: i32): i32 {
  return nearGateCount === 0 ? node * moveWidth : movesWithGates(node, spareRow);
}

function movesWithGates(node: i32, spareRow: i32): i32 {
  const row = nodeCount * moveWidth + spareRow * (moveWidth + MOST_NEAR_GATES);
  let count = 0;
  for (let move = node * moveWidth; moveCosts[move] < Infinity; move++) {
    moveTargets[row + count] = moveTargets[move];
    moveCosts[row + count++] = moveCosts[move];
  }
  moveCosts[row + count] = Infinity;
  for (let rank = 0; rank < nearGateCount; rank++) {
    if (nearGates[rank] !== node) insertMove(row, count++, node, nearGates[rank]);
  }
  spend(20 + 15 * nearGateCount);
  return row;
}

function insertMove(row: i32, count: i32, node: i32, target: i32): void {
  const price = cost(node, target);
  let slot = row + count;
  moveCosts[slot + 1] = Infinity;
  for (; slot > row && moveCosts[slot - 1] > price; slot--) {
    moveCosts[slot] = moveCosts[slot - 1];
    moveTargets[slot] = moveTargets[slot - 1];
  }
  moveCosts[slot] = price;
  moveTargets[slot] = target;
}
