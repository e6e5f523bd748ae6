/**
 * Lin-Kernighan search whose basic step is any sequential 3-opt move, Or-opt's segment insertion included.
 * Sources: Lin and Kernighan, "An effective heuristic algorithm for the traveling-salesman problem", 1973; Helsgaun,
 * "An effective implementation of the Lin-Kernighan traveling salesman heuristic", 2000. As there, a step removes the
 * edges t1-t2, t3-t4 and t5-t6, and adds t2-t3, t4-t5 and t6-t1.
 * Time: O(k²) to choose a step among k candidates a node, and O(√n) to make it.
 */
import { allocate, NONE, Slab, spend, work, zeroed } from "./base";
import { moveCosts, movesFrom, moveTargets, moveWidth } from "./candidates";
import { cost, nodeCount } from "./costs";
import { findGates, forgetGates, isLong, reviewGate } from "./gates";
import { BACKWARD, exchange, FORWARD, neighbour, placeOf } from "./list";

const DEEPEST = 50;
/** A long edge leaves so much to spend that a chain from it would wander through a cluster to its full depth. */
const DEEPEST_FROM_GATE = 2;
const JOURNAL_LENGTH = 1 << 14;
/** A step is at most three exchanges of four nodes. */
const LONGEST_CHAIN = 12 * DEEPEST;

let depthLimit = DEEPEST;

/** The exchanges that can still be undone. */
let journal = changetype<Slab<i32>>(0);
let journalLength = 0;

/** A ring of the nodes from which a chain is still to be tried. */
let queue = changetype<Slab<i32>>(0);
let queued = changetype<Slab<u8>>(0);
let queueHead = 0;
let queueLength = 0;

/** For each node, the latest chain that added an edge at it, and that edge's other end. */
let addedInChain = changetype<Slab<i32>>(0);
let addedEdgeTo = changetype<Slab<i32>>(0);
let chain = 0;

// The step that `chooseStep` chose, and what the chain has gained after it, without the closing edge.
let stepT3 = NONE;
let stepT4 = NONE;
let stepT5 = NONE;
let stepT6 = NONE;
let stepGain: f64 = 0;

export function openSearch(): void {
  journal = allocate<i32>(JOURNAL_LENGTH);
  queue = allocate<i32>(nodeCount);
  queued = zeroed<u8>(nodeCount);
  addedInChain = zeroed<i32>(nodeCount);
  addedEdgeTo = allocate<i32>(nodeCount);
  journalLength = 0;
  queueHead = 0;
  queueLength = 0;
  chain = 0;
}

export function limitDepth(steps: i32): void {
  depthLimit = min(steps, DEEPEST);
}

export function wake(node: i32): void {
  if (queued[node]) return;
  queued[node] = 1;
  const tail = queueHead + queueLength++;
  queue[tail < nodeCount ? tail : tail - nodeCount] = node;
}

export function wakeRange(first: i32, limit: i32): void {
  for (let node = first; node < limit; node++) wake(node);
}

function takeWoken(): i32 {
  const node = queue[queueHead];
  queueHead = queueHead + 1 === nodeCount ? 0 : queueHead + 1;
  queueLength--;
  queued[node] = 0;
  return node;
}

/** Improves the tour from the woken nodes, for about `effort` units of work. Returns whether none is left. */
export function descend(effort: i32): bool {
  const limit = work + effort;
  while (queueLength > 0 && work < limit) {
    improveAt(takeWoken());
    keepChanges();
  }
  return queueLength === 0;
}

/** Improves the tour from all the woken nodes, in a way that can be undone, and returns the gain. */
export function descendOnTrial(): f64 {
  let gain: f64 = 0;
  while (queueLength > 0) {
    const node = takeWoken();
    if (journalLength + LONGEST_CHAIN <= JOURNAL_LENGTH) gain += improveAt(node);
  }
  return gain;
}

/** `exchange`, noted in the journal. */
export function tryExchange(a: i32, b: i32, c: i32, d: i32): void {
  exchange(a, b, c, d);
  journal[journalLength] = a;
  journal[journalLength + 1] = b;
  journal[journalLength + 2] = c;
  journal[journalLength + 3] = d;
  journalLength += 4;
}

export function keepChanges(): void {
  for (let at = 0; at < journalLength; at++) reviewGate(journal[at]);
  journalLength = 0;
}

export function undoChanges(mark: i32): void {
  while (journalLength > mark) {
    journalLength -= 4;
    const at = journalLength;
    exchange(journal[at], journal[at + 2], journal[at + 1], journal[at + 3]);
  }
}

/** Wakes the ends of every edge changed since `mark`. */
export function wakeChanged(mark: i32): void {
  for (let at = mark; at < journalLength; at++) wake(journal[at]);
}

function improveAt(t1: i32): f64 {
  const before = neighbour(t1, BACKWARD);
  const gain = improveEdge(t1, neighbour(t1, FORWARD));
  return gain > 0 ? gain : improveEdge(t1, before);
}

/** Follows one chain of steps from the edge t1-t2, and keeps it as soon as it closes with a gain. */
function improveEdge(t1: i32, t2: i32): f64 {
  const mark = journalLength;
  let openGain = cost(t1, t2);
  const atGate = isLong(t2, openGain);
  const deepest = atGate ? DEEPEST_FROM_GATE : depthLimit;
  chain++;
  for (let depth = 1; ; depth++) {
    if (atGate && isLong(t2, openGain)) findGates(t2);
    else forgetGates();
    const gain = chooseStep(t1, t2, openGain);
    if (gain > 0) {
      makeStep(t1, t2);
      wakeChanged(mark);
      return gain;
    }
    if (stepT3 === NONE || depth === deepest) break;
    makeStep(t1, t2);
    noteAdded(t2, stepT3);
    noteAdded(stepT4, stepT5);
    t2 = stepT6;
    openGain = stepGain;
  }
  undoChanges(mark);
  return 0;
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

function noteStep(t3: i32, t4: i32, t5: i32, t6: i32): void {
  stepT3 = t3;
  stepT4 = t4;
  stepT5 = t5;
  stepT6 = t6;
}

/**
 * Chooses the first step that closes the tour with a gain, and returns that gain. Failing that it returns 0 and
 * chooses the step that leaves the most to go on with, if any does.
 */
function chooseStep(t1: i32, t2: i32, openGain: f64): f64 {
  const ahead = i32(neighbour(t1, FORWARD) === t2);
  const afterT2 = neighbour(t2, ahead);
  const origin = placeOf(t2);
  // Turns a difference of places into a distance from t2, walking away from t1.
  const sign = <i64>(2 * ahead - 1);
  let bestGain: f64 = 0;
  let tried = 0;
  stepT3 = NONE;
  for (let first = inline.always(movesFrom(t2, 0)); moveCosts[first] < openGain; first++) {
    const t3 = moveTargets[first];
    if (t3 === t1 || t3 === afterT2) continue;
    const reachOfT3 = <u64>((placeOf(t3) - origin) * sign);
    for (let detached = 0; detached < 2; detached++) {
      // With t4 after t3, the path from t2 to t3 closes into a detached loop, which t5 must lie on.
      const t4 = neighbour(t3, ahead ^ detached ^ 1);
      if (wasAdded(t3, t4)) continue;
      const gainAtT4 = openGain - moveCosts[first] + inline.always(cost(t3, t4));
      if (!detached) {
        const gain = gainAtT4 - inline.always(cost(t4, t1));
        if (gain > 0) {
          noteStep(t3, t4, NONE, NONE);
          return gain;
        }
      }
      const beyondT4 = neighbour(t4, ahead ^ detached ^ 1);
      for (let second = inline.always(movesFrom(t4, 1)); moveCosts[second] < gainAtT4; second++) {
        const t5 = moveTargets[second];
        if (t5 === t3 || t5 === beyondT4 || t5 === t1) continue;
        const inside = i32(<u64>((placeOf(t5) - origin) * sign) < reachOfT3);
        tried++;
        if (detached > inside) continue;
        for (let turn = 0; turn <= detached; turn++) {
          const t6 = neighbour(t5, ahead ^ inside ^ turn ^ 1);
          if (t6 === t1) continue;
          const gainAtT6 = gainAtT4 - moveCosts[second] + inline.always(cost(t5, t6));
          const gain = gainAtT6 - inline.always(cost(t6, t1));
          if (gain > 0) {
            noteStep(t3, t4, t5, t6);
            spend(30 + 16 * tried);
            return gain;
          }
          if (gainAtT6 > bestGain && gainAtT6 > moveCosts[t6 * moveWidth] && !wasAdded(t5, t6)) {
            bestGain = gainAtT6;
            noteStep(t3, t4, t5, t6);
          }
        }
      }
    }
  }
  spend(30 + 16 * tried);
  stepGain = bestGain;
  return 0;
}

function makeStep(t1: i32, t2: i32): void {
  const t3 = stepT3;
  const t4 = stepT4;
  const t5 = stepT5;
  const t6 = stepT6;
  const ahead = i32(neighbour(t1, FORWARD) === t2);
  if (neighbour(t4, ahead) === t3) {
    tryExchange(t1, t2, t4, t3);
    if (t5 !== NONE) tryExchange(t1, t4, t6, t5);
  } else if (neighbour(t6, ahead) === t5) {
    tryExchange(t1, t2, t6, t5);
    tryExchange(t2, t5, t3, t4);
  } else {
    tryExchange(t1, t2, t3, t4);
    tryExchange(t1, t3, t6, t5);
    tryExchange(t3, t5, t2, t4);
  }
}
