/**
 * The basic move of the Lin-Kernighan search: any sequential 3-opt move, or a 2-opt move that gains at once.
 * It removes the edges t1-t2, t3-t4 and t5-t6, adds t2-t3 and t4-t5, and closes the tour with t6-t1. The direction
 * `ahead` leads from t1 to t2, and "before" and "after" go by it. g0 is the chain's gain with t1-t2 removed, g1 with
 * t2-t3 added too, and so on to g4; by the gain criterion, each must be positive.
 * Source: Helsgaun, "An effective implementation of the Lin-Kernighan traveling salesman heuristic", 2000.
 * Time: O(k²) to find a move among k candidates a node, and O(√n) to make it.
 */
import { allocate, Slab, zeroed } from "../shared/memory";
import { spend } from "../shared/work";
import { candidateCosts, candidates, candidateWidth, firstCandidate } from "./candidates";
import { cost, depot, FIXED_EDGE, hasOneWayStrokes, NONE, nodeCount } from "./costs";
import { tryFlip } from "./flips";
import { mayReverse } from "./one-way";
import { between, FORWARD, neighbour } from "./two-level-list";

export const NO_MOVE = 0;
/** t4 is before t3, and t4-t1 closes the tour. */
const TWO_OPT = 1;
/** t4 is before t3: that 2-opt move, and another that removes t4-t1 again. */
const TWO_OPT_TWICE = 2;
/** t4 is after t3, and t6 after t5: the paths t2…t5 and t6…t3 change places, as in Or-opt but at any length. */
const SEGMENT_INSERTION = 3;
/** t4 is after t3, and t6 before t5: the paths t2…t6 and t5…t3 are each reversed where they lie. */
const TWO_REVERSALS = 4;

@unmanaged
class Move {
  kind: i32;
  t3: i32;
  t4: i32;
  t5: i32;
  t6: i32;
  /** The chain's gain after the move: with the closing edge if the move improves the tour, otherwise without. */
  gain: f64;
}

/** What `findMove` found. */
export const move = changetype<Move>(memory.data(offsetof<Move>(), 8));
let t5Count = 0;

/** For each node, the latest chain that added an edge at it, and that edge's other end. */
let addedInChain = changetype<Slab<i32>>(0);
let addedEdgeTo = changetype<Slab<i32>>(0);
let chain = 0;

export function openMoves(): void {
  addedInChain = zeroed<i32>(nodeCount);
  addedEdgeTo = allocate<i32>(nodeCount);
  chain = 0;
}

/** Finds the first move that improves the tour, and returns true; or else the move with the greatest g4, if any. */
export function findMove(t1: i32, t2: i32, g0: f64): bool {
  const ahead = i32(neighbour(t1, FORWARD) === t2);
  const afterT2 = neighbour(t2, ahead);
  move.kind = NO_MOVE;
  move.gain = 0;
  t5Count = 0;
  let improves = false;
  for (let at = inline.always(firstCandidate(t2, 0)); !improves && candidateCosts[at] < g0; at++) {
    const t3 = candidates[at];
    if (t3 === t1 || t3 === afterT2) continue;
    const g1 = g0 - candidateCosts[at];
    improves = tryT4BeforeT3(t1, t2, t3, g1, ahead) || tryT4AfterT3(t1, t2, t3, g1, ahead);
  }
  spend(30 + 16 * t5Count);
  return improves;
}

/** What is left is one path from t4 to t1. So t5 may be any node, and t6 is its neighbour on the way to t4. */
function tryT4BeforeT3(t1: i32, t2: i32, t3: i32, g1: f64, ahead: i32): bool {
  const t4 = neighbour(t3, ahead ^ 1);
  if (wasAdded(t3, t4)) return false;
  const g2 = g1 + inline.always(cost(t3, t4));
  if (g2 < FIXED_EDGE) return false;
  const gain = g2 - inline.always(cost(t4, t1));
  if (gain > 0 && (!hasOneWayStrokes || mayReverse(t2, t4, ahead))) {
    choose(TWO_OPT, t3, t4, NONE, NONE, gain);
    return true;
  }
  const beforeT4 = neighbour(t4, ahead ^ 1);
  for (let at = inline.always(firstCandidate(t4, 1)); candidateCosts[at] < g2; at++) {
    const t5 = candidates[at];
    if (t5 === t3 || t5 === beforeT4 || t5 === t1) continue;
    t5Count++;
    const t6 = neighbour(t5, ahead ^ i32(!inline.always(between(t2, t5, t3, ahead))));
    if (inline.always(tryClosing(TWO_OPT_TWICE, t1, t2, t3, t4, t5, t6, g2 - candidateCosts[at]))) return true;
  }
  return false;
}

/** The path t2…t3 has closed into a subtour. So t5 must lie on it, and t6 may be either of its neighbours. */
function tryT4AfterT3(t1: i32, t2: i32, t3: i32, g1: f64, ahead: i32): bool {
  const t4 = neighbour(t3, ahead);
  if (wasAdded(t3, t4)) return false;
  const g2 = g1 + inline.always(cost(t3, t4));
  const afterT4 = neighbour(t4, ahead);
  for (let at = inline.always(firstCandidate(t4, 1)); candidateCosts[at] < g2; at++) {
    const t5 = candidates[at];
    if (t5 === t3 || t5 === afterT4 || t5 === t1) continue;
    t5Count++;
    if (!inline.always(between(t2, t5, t3, ahead))) continue;
    const g3 = g2 - candidateCosts[at];
    if (inline.always(tryClosing(SEGMENT_INSERTION, t1, t2, t3, t4, t5, neighbour(t5, ahead), g3))) return true;
    if (inline.always(tryClosing(TWO_REVERSALS, t1, t2, t3, t4, t5, neighbour(t5, ahead ^ 1), g3))) return true;
  }
  return false;
}

/** Returns whether t6-t1 closes the tour with a gain. If not, the move may still be the best to go on from. */
function tryClosing(kind: i32, t1: i32, t2: i32, t3: i32, t4: i32, t5: i32, t6: i32, g3: f64): bool {
  if (t6 === t1) return false;
  const g4 = g3 + inline.always(cost(t5, t6));
  if (g4 < FIXED_EDGE) return false;
  const gain = g4 - inline.always(cost(t6, t1));
  // The next move must be able to pay for t6's cheapest candidate.
  if (gain <= 0 && (g4 <= move.gain || g4 <= candidateCosts[t6 * candidateWidth] || wasAdded(t5, t6))) return false;
  if (hasOneWayStrokes && !keepsOneWay(kind, t1, t2, t3, t4, t5, t6)) return false;
  choose(kind, t3, t4, t5, t6, gain > 0 ? gain : g4);
  return gain > 0;
}

/** Each 3-opt move but a segment insertion reverses one path against the rest of the tour. */
function keepsOneWay(kind: i32, t1: i32, t2: i32, t3: i32, t4: i32, t5: i32, t6: i32): bool {
  // A depot that lost both its edges could come back with the start on the side of the end.
  if (i32(t1 === depot || t2 === depot) + i32(t3 === depot || t4 === depot) + i32(t5 === depot || t6 === depot) > 1)
    return false;
  if (kind === SEGMENT_INSERTION) return true;
  const ahead = i32(neighbour(t1, FORWARD) === t2);
  if (kind === TWO_REVERSALS) return mayReverse(t2, t3, ahead);
  return between(t2, t5, t3, ahead) ? mayReverse(t2, t5, ahead) : mayReverse(t3, t6, ahead);
}

function choose(kind: i32, t3: i32, t4: i32, t5: i32, t6: i32, gain: f64): void {
  move.kind = kind;
  move.t3 = t3;
  move.t4 = t4;
  move.t5 = t5;
  move.t6 = t6;
  move.gain = gain;
}

/** Makes the move that was found, as one to three flips. */
export function makeMove(t1: i32, t2: i32): void {
  if (move.kind === SEGMENT_INSERTION) {
    tryFlip(t1, t2, move.t3, move.t4);
    tryFlip(t1, move.t3, move.t6, move.t5);
    tryFlip(move.t3, move.t5, t2, move.t4);
  } else if (move.kind === TWO_REVERSALS) {
    tryFlip(t1, t2, move.t6, move.t5);
    tryFlip(t2, move.t5, move.t3, move.t4);
  } else {
    tryFlip(t1, t2, move.t4, move.t3);
    if (move.kind === TWO_OPT_TWICE) tryFlip(t1, move.t4, move.t6, move.t5);
  }
}

export function beginChain(): void {
  chain++;
}

/** The rest of the chain may not remove the edges that the move added. */
export function protectAddedEdges(t2: i32): void {
  noteAdded(t2, move.t3);
  noteAdded(move.t4, move.t5);
}

function noteAdded(a: i32, b: i32): void {
  addedInChain[a] = chain;
  addedInChain[b] = chain;
  addedEdgeTo[a] = b;
  addedEdgeTo[b] = a;
}

function wasAdded(a: i32, b: i32): bool {
  return addedInChain[a] === chain && addedEdgeTo[a] === b;
}
