/**
 * Lin-Kernighan search. From an edge t1-t2 it follows a chain of 3-opt moves, each of which removes the edge that
 * closed the one before, and keeps the chain as soon as it closes with a gain. Chains start only from active nodes
 * (those whose don't-look bit is off), and a node becomes active when one of its edges changes.
 * Sources: Lin and Kernighan, "An effective heuristic algorithm for the traveling-salesman problem", 1973; Helsgaun,
 * "An effective implementation of the Lin-Kernighan traveling salesman heuristic", 2000.
 */
import { checkEqual } from "../shared/check";
import { allocate, Slab, zeroed } from "../shared/memory";
import { work } from "../shared/work";
import { cost, nodeCount } from "./costs";
import { flipped, flippedLength, hasRoomFor, keepFlips, undoFlips } from "./flips";
import { findGates, forgetGates, isLong } from "./gates";
import { beginChain, findMove, makeMove, move, NO_MOVE, protectAddedEdges } from "./three-opt";
import { BACKWARD, FORWARD, neighbour, recomputeCost } from "./two-level-list";

const DEEPEST = 50;
/** A long edge leaves so much to spend that a chain from it would wander through a cluster to its full depth. */
const DEEPEST_FROM_GATE = 2;
const MOST_FLIPS_IN_CHAIN = 3 * DEEPEST;

let depthLimit = DEEPEST;

/** A ring of the active nodes. */
let queue = changetype<Slab<i32>>(0);
let active = changetype<Slab<u8>>(0);
let queueHead = 0;
let queueLength = 0;

export function openSearch(): void {
  queue = allocate<i32>(nodeCount);
  active = zeroed<u8>(nodeCount);
  queueHead = 0;
  queueLength = 0;
}

export function limitDepth(moves: i32): void {
  depthLimit = min(moves, DEEPEST);
}

export function activate(node: i32): void {
  if (active[node]) return;
  active[node] = 1;
  const tail = queueHead + queueLength++;
  queue[tail < nodeCount ? tail : tail - nodeCount] = node;
}

export function activateAll(): void {
  for (let node = 0; node < nodeCount; node++) activate(node);
}

/** Activates the ends of every edge changed since `flippedLength` was `mark`. */
export function activateFlipped(mark: i32): void {
  for (let at = mark; at < flippedLength; at++) activate(flipped[at]);
}

function takeActive(): i32 {
  const node = queue[queueHead];
  queueHead = queueHead + 1 === nodeCount ? 0 : queueHead + 1;
  queueLength--;
  active[node] = 0;
  return node;
}

/** Improves the tour from the active nodes, for about `effort` units of work. Returns whether none is left. */
export function descend(effort: i32): bool {
  const limit = work + effort;
  while (queueLength > 0 && work < limit) {
    improveAt(takeActive());
    keepFlips();
  }
  return queueLength === 0;
}

/** Improves the tour from all the active nodes, in a way that can be undone, and returns the gain. */
export function descendOnTrial(): f64 {
  let gain: f64 = 0;
  while (queueLength > 0) {
    const node = takeActive();
    if (hasRoomFor(MOST_FLIPS_IN_CHAIN)) gain += improveAt(node);
  }
  return gain;
}

function improveAt(t1: i32): f64 {
  const before = neighbour(t1, BACKWARD);
  const gain = followChain(t1, neighbour(t1, FORWARD));
  return gain > 0 ? gain : followChain(t1, before);
}

/** Returns the gain of the chain from the edge t1-t2, or 0 with the tour as it was. */
function followChain(t1: i32, t2: i32): f64 {
  const costBefore = CHECKED ? recomputeCost() : 0;
  const mark = flippedLength;
  let g0 = cost(t1, t2);
  const atGate = isLong(t2, g0);
  const deepest = atGate ? DEEPEST_FROM_GATE : depthLimit;
  beginChain();
  for (let depth = 1; ; depth++) {
    if (atGate && isLong(t2, g0)) findGates(t2);
    else forgetGates();
    if (findMove(t1, t2, g0)) {
      makeMove(t1, t2);
      if (CHECKED) checkEqual("a Lin-Kernighan chain's gain", move.gain, costBefore - recomputeCost());
      activateFlipped(mark);
      return move.gain;
    }
    if (move.kind === NO_MOVE || depth === deepest) break;
    makeMove(t1, t2);
    protectAddedEdges(t2);
    t2 = move.t6;
    g0 = move.gain;
    if (CHECKED) checkEqual("a 3-opt move's gain", g0 - cost(t1, t2), costBefore - recomputeCost());
  }
  undoFlips(mark);
  if (CHECKED) checkEqual("an undone chain's gain", 0, costBefore - recomputeCost());
  return 0;
}
