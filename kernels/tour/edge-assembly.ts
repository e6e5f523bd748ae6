/**
 * Edge assembly crossover (EAX). The edges in which parents A and B differ fall into AB-cycles, whose edges come from
 * A and B in turn. An E-set is a choice of AB-cycles, here a single one, and gives an offspring: A, less the E-set's
 * edges of A, plus its edges of B, with the subtours joined. The offspring that gains most for the diversity it costs
 * the population, measured as the entropy of its edges, takes A's place.
 * Source: Nagata and Kobayashi, "A powerful genetic algorithm using edge assembly crossover for the traveling salesman
 * problem", 2013 (the "single" strategy). Time: O(n) at worst, and mostly that of the offspring's changes.
 */
import { allocate, Slab, zeroed } from "../shared/memory";
import { Random } from "../shared/random";
import { spend } from "../shared/work";
import { directed, mateOf, nodeCount } from "./costs";
import {
  addEdge,
  adoptOffspring,
  beginOffspring,
  discardOffspring,
  edits,
  editsLength,
  joinSubtours,
  mostEdits,
  offspringGain,
  removeEdge,
} from "./offspring";
import { StoredTour, stored } from "./stored";
import { randomStride } from "./stride";

const COUNTS_PER_NODE = 32;
/** The loss of diversity charged to an offspring that loses none. */
const LEAST_LOSS = 1e-9;
/** Joining subtours seldom gains, so an offspring is given up once it is this many mean edges longer than A. */
const HOPELESS_LOSS = 0.5;

/** How many tours hold each edge. Edges that share a counter blur the entropy a little, and nothing else. */
let edgeCounts = changetype<Slab<u16>>(0);
/** (f + 1) ln (f + 1) - f ln f: the entropy lost when one more tour holds an edge that f hold. */
let entropySteps = changetype<Slab<f64>>(0);

/** For each node, `crossing` times 16 plus a bit for each edge not yet traced: A's two, then B's. */
let untraced = changetype<Slab<i32>>(0);
let crossing = 0;
let path = changetype<Slab<i32>>(0);
/** Where each node last stood in `path`, at an even index and at an odd one. */
let pathIndices = changetype<Slab<i32>>(0);
/** Each AB-cycle is its length and then its nodes, starting with an edge of A. */
let abCycles = changetype<Slab<i32>>(0);
let abCyclesLength = 0;
let abCycleCount = 0;
/** The edits of the best offspring of the last crossover. */
export let bestEdits = changetype<Slab<i32>>(0);
export let bestLength = 0;

export function openCrossover(mostTours: i32): void {
  edgeCounts = allocate<u16>(COUNTS_PER_NODE * nodeCount);
  entropySteps = allocate<f64>(2 * mostTours + 2);
  entropySteps[0] = 0;
  for (let count = 1; count < 2 * mostTours + 2; count++) {
    entropySteps[count] = (count + 1) * Math.log(count + 1) - count * Math.log(count);
  }
  untraced = zeroed<i32>(nodeCount);
  crossing = 0;
  path = allocate<i32>(2 * nodeCount + 1);
  pathIndices = zeroed<i32>(2 * nodeCount);
  abCycles = allocate<i32>(3 * nodeCount);
  bestEdits = allocate<i32>(mostEdits());
}

export function clearCounts(): void {
  memory.fill(changetype<usize>(edgeCounts), 0, 2 * COUNTS_PER_NODE * nodeCount);
}

function counterOf(a: i32, b: i32): i32 {
  return min(a, b) * COUNTS_PER_NODE + ((max(a, b) >> directed) & (COUNTS_PER_NODE - 1));
}

/** Counts a stored tour's edges into the population. */
export function countEdges(slot: i32): void {
  const order = stored(slot).order;
  for (let position = 0, previous = order[nodeCount - 1]; position < nodeCount; previous = order[position++]) {
    if (mateOf(previous) === order[position]) continue;
    const counter = counterOf(previous, order[position]);
    edgeCounts[counter] = <u16>(edgeCounts[counter] + 1);
  }
  spend(3 * nodeCount);
}

/** Counts the offspring's edits in (`change` 1) or out again (-1). Counting in returns the entropy lost. */
function countEdits(change: i32): f64 {
  let loss: f64 = 0;
  for (let at = 0; at < editsLength; at += 2) {
    const added = edits[at] >= 0;
    const counter = counterOf(added ? edits[at] : ~edits[at], edits[at + 1]);
    const count = <i32>edgeCounts[counter];
    edgeCounts[counter] = <u16>(added ? count + change : count - change);
    if (change > 0) loss += added ? entropySteps[count] : -entropySteps[count - 1];
  }
  return loss;
}

/** Replaces parent A by the best of up to `offspringCount` offspring with B. Returns whether one was shorter. */
export function cross(slotA: i32, slotB: i32, offspringCount: i32): bool {
  const parentA = stored(slotA);
  findAbCycles(parentA, stored(slotB), offspringCount);
  let bestScore: f64 = 0;
  bestLength = 0;
  for (let at = 0; at < abCyclesLength; at += abCycles[at] + 1) {
    beginOffspring(parentA);
    applyESet(at + 1, abCycles[at]);
    if (joinSubtours((-HOPELESS_LOSS * parentA.length) / nodeCount) && offspringGain > 0) {
      const score = offspringGain / max(countEdits(1), LEAST_LOSS);
      countEdits(-1);
      if (score > bestScore) {
        bestScore = score;
        bestLength = editsLength;
        memory.copy(changetype<usize>(bestEdits), changetype<usize>(edits), 4 * editsLength);
      }
    }
    discardOffspring();
  }
  if (bestLength === 0) return false;
  applyBestEdits(slotA, bestLength);
  adoptOffspring();
  return true;
}

/** Changes and counts a stored tour's edges, but leaves its order behind. It can then still be parent B. */
export function applyBestEdits(slot: i32, length: i32): void {
  beginOffspring(stored(slot));
  for (let at = 0; at < length; at += 2) {
    if (bestEdits[at] < 0) removeEdge(~bestEdits[at], bestEdits[at + 1]);
    else addEdge(bestEdits[at], bestEdits[at + 1]);
  }
  countEdits(1);
}

function applyESet(first: i32, length: i32): void {
  const last = first + length - 1;
  for (let at = first; at < last; at += 2) removeEdge(abCycles[at], abCycles[at + 1]);
  for (let at = first + 1; at < last; at += 2) addEdge(abCycles[at], abCycles[at + 1]);
  addEdge(abCycles[last], abCycles[first]);
}

function findAbCycles(parentA: StoredTour, parentB: StoredTour, wanted: i32): void {
  crossing = (crossing + 1) & 0x7ffffff;
  abCyclesLength = 0;
  abCycleCount = 0;
  const stride = randomStride(nodeCount);
  const links = parentA.links;
  let visited = 0;
  for (let node = Random.below(nodeCount); visited < nodeCount && abCycleCount < wanted; visited++) {
    // Equal sums of neighbours nearly always mean equal neighbours, and a cycle has other nodes to be found by.
    if (links[2 * node] + links[2 * node + 1] !== parentB.links[2 * node] + parentB.links[2 * node + 1]) {
      traceFrom(node, parentA, parentB, wanted);
    }
    node += node + stride < nodeCount ? stride : stride - nodeCount;
  }
  spend(200 + 2 * visited + 25 * abCyclesLength);
}

function untracedAt(node: i32, parentA: StoredTour, parentB: StoredTour): i32 {
  if (untraced[node] >> 4 !== crossing) {
    const shared =
      i32(parentB.hasEdge(node, parentA.links[2 * node])) |
      (i32(parentB.hasEdge(node, parentA.links[2 * node + 1])) << 1) |
      (i32(parentA.hasEdge(node, parentB.links[2 * node])) << 2) |
      (i32(parentA.hasEdge(node, parentB.links[2 * node + 1])) << 3);
    untraced[node] = (crossing << 4) | (shared ^ 15);
  }
  return untraced[node];
}

/** Traces edges of A and B in turn, at random, and cuts off each AB-cycle that closes. */
function traceFrom(origin: i32, parentA: StoredTour, parentB: StoredTour, wanted: i32): void {
  let last = 0;
  path[0] = origin;
  pathIndices[2 * origin] = 0;
  while (abCycleCount < wanted) {
    const node = path[last];
    const shift = 2 * (last & 1);
    const choices = (inline.always(untracedAt(node, parentA, parentB)) >> shift) & 3;
    // A node has as many untraced edges of one tour as of the other, so only the origin can run out.
    if (choices === 0) return;
    const side = choices === 3 ? Random.below(2) : choices >> 1;
    const links = shift === 0 ? parentA.links : parentB.links;
    const next = links[2 * node + side];
    untraced[node] ^= 1 << (shift + side);
    untraced[next] = inline.always(untracedAt(next, parentA, parentB)) ^ (1 << (shift + i32(links[2 * next] !== node)));
    path[++last] = next;
    const earlier = pathIndices[2 * next + (last & 1)];
    if (earlier < last && path[earlier] === next && ((earlier ^ last) & 1) === 0) {
      keepAbCycle(earlier + (earlier & 1), last - earlier);
      last = earlier;
    } else {
      pathIndices[2 * next + (last & 1)] = last;
    }
  }
}

function keepAbCycle(first: i32, length: i32): void {
  abCycles[abCyclesLength++] = length;
  for (let index = 0; index < length; index++) abCycles[abCyclesLength++] = path[first + index];
  abCycleCount++;
}
