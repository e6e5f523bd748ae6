/**
 * Edge assembly crossover (EAX). The edges in which two tours differ fall into cycles that alternate between the two.
 * Each cycle gives one child of the first tour, and the child that gains most for the diversity it costs the
 * population, measured as the entropy of its edges, takes that tour's place.
 * Source: Nagata and Kobayashi, "A powerful genetic algorithm using edge assembly crossover for the traveling salesman
 * problem", 2013 (the "single" strategy). Time: O(n) at worst, and mostly that of the children's changes.
 */
import { allocate, randomBelow, randomStride, Slab, spend, zeroed } from "./base";
import {
  addEdge,
  adoptChild,
  beginChild,
  childGain,
  discardChild,
  edits,
  editsLength,
  joinLoops,
  mostEdits,
  removeEdge,
} from "./child";
import { nodeCount } from "./costs";
import { StoredTour, stored } from "./stored";

const COUNTS_PER_NODE = 32;
/** The loss of diversity charged to a child that loses none. */
const LEAST_LOSS = 1e-9;
/** Joining loops seldom gains, so a child is given up once it is this many mean edges longer than its parent. */
const HOPELESS_LOSS = 0.5;

/** How many tours hold each edge. Edges that share a counter blur the entropy a little, and nothing else. */
let edgeCounts = changetype<Slab<u16>>(0);
/** (f + 1) ln (f + 1) - f ln f: the entropy lost when one more tour holds an edge that f hold. */
let entropySteps = changetype<Slab<f64>>(0);

/** For each node, `crossing` times 16 plus a bit for each edge not yet walked: the parent's two, then the donor's. */
let unwalked = changetype<Slab<i32>>(0);
let crossing = 0;
let path = changetype<Slab<i32>>(0);
/** Where each node last stood in `path`, at an even index and at an odd one. */
let pathIndices = changetype<Slab<i32>>(0);
/** Each cycle is its length and then its nodes, starting with an edge of the parent. */
let cycles = changetype<Slab<i32>>(0);
let cyclesLength = 0;
let cycleCount = 0;
let bestEdits = changetype<Slab<i32>>(0);

export function openCrossover(mostTours: i32): void {
  edgeCounts = allocate<u16>(COUNTS_PER_NODE * nodeCount);
  entropySteps = allocate<f64>(2 * mostTours + 2);
  entropySteps[0] = 0;
  for (let count = 1; count < 2 * mostTours + 2; count++) {
    entropySteps[count] = (count + 1) * Math.log(count + 1) - count * Math.log(count);
  }
  unwalked = zeroed<i32>(nodeCount);
  crossing = 0;
  path = allocate<i32>(2 * nodeCount + 1);
  pathIndices = zeroed<i32>(2 * nodeCount);
  cycles = allocate<i32>(3 * nodeCount);
  bestEdits = allocate<i32>(mostEdits());
}

export function clearCounts(): void {
  memory.fill(changetype<usize>(edgeCounts), 0, 2 * COUNTS_PER_NODE * nodeCount);
}

function counterOf(a: i32, b: i32): i32 {
  return min(a, b) * COUNTS_PER_NODE + (max(a, b) & (COUNTS_PER_NODE - 1));
}

/** Counts a stored tour's edges into the population (`change` 1) or out of it (-1). */
export function countEdges(slot: i32, change: i32): void {
  const order = stored(slot).order;
  for (let place = 0, previous = order[nodeCount - 1]; place < nodeCount; previous = order[place++]) {
    const counter = counterOf(previous, order[place]);
    edgeCounts[counter] = <u16>(edgeCounts[counter] + change);
  }
  spend(3 * nodeCount);
}

/** Counts the child's edits in (`change` 1) or out again (-1). Counting in returns the entropy lost. */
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

/** Replaces a stored tour by the best of up to `children` children with a donor, if one is shorter. */
export function cross(slot: i32, donorSlot: i32, children: i32): bool {
  const parent = stored(slot);
  findCycles(parent, stored(donorSlot), children);
  let bestScore: f64 = 0;
  let bestLength = 0;
  for (let at = 0; at < cyclesLength; at += cycles[at] + 1) {
    beginChild(parent);
    applyCycle(at + 1, cycles[at]);
    if (joinLoops((-HOPELESS_LOSS * parent.length) / nodeCount) && childGain > 0) {
      const score = childGain / max(countEdits(1), LEAST_LOSS);
      countEdits(-1);
      if (score > bestScore) {
        bestScore = score;
        bestLength = editsLength;
        memory.copy(changetype<usize>(bestEdits), changetype<usize>(edits), 4 * editsLength);
      }
    }
    discardChild();
  }
  if (bestLength === 0) return false;
  beginChild(parent);
  for (let at = 0; at < bestLength; at += 2) {
    if (bestEdits[at] < 0) removeEdge(~bestEdits[at], bestEdits[at + 1]);
    else addEdge(bestEdits[at], bestEdits[at + 1]);
  }
  countEdits(1);
  adoptChild();
  return true;
}

function applyCycle(first: i32, length: i32): void {
  const last = first + length - 1;
  for (let at = first; at < last; at += 2) removeEdge(cycles[at], cycles[at + 1]);
  for (let at = first + 1; at < last; at += 2) addEdge(cycles[at], cycles[at + 1]);
  addEdge(cycles[last], cycles[first]);
}

function findCycles(parent: StoredTour, donor: StoredTour, wanted: i32): void {
  crossing = (crossing + 1) & 0x7ffffff;
  cyclesLength = 0;
  cycleCount = 0;
  const stride = randomStride(nodeCount);
  const links = parent.links;
  let visited = 0;
  for (let node = randomBelow(nodeCount); visited < nodeCount && cycleCount < wanted; visited++) {
    // Equal sums of neighbours nearly always mean equal neighbours, and a cycle has other nodes to be found by.
    if (links[2 * node] + links[2 * node + 1] !== donor.links[2 * node] + donor.links[2 * node + 1]) {
      walkFrom(node, parent, donor, wanted);
    }
    node += node + stride < nodeCount ? stride : stride - nodeCount;
  }
  spend(200 + 2 * visited + 25 * cyclesLength);
}

function unwalkedAt(node: i32, parent: StoredTour, donor: StoredTour): i32 {
  if (unwalked[node] >> 4 !== crossing) {
    const shared =
      i32(donor.hasEdge(node, parent.links[2 * node])) |
      (i32(donor.hasEdge(node, parent.links[2 * node + 1])) << 1) |
      (i32(parent.hasEdge(node, donor.links[2 * node])) << 2) |
      (i32(parent.hasEdge(node, donor.links[2 * node + 1])) << 3);
    unwalked[node] = (crossing << 4) | (shared ^ 15);
  }
  return unwalked[node];
}

/** Walks at random along edges of the parent and the donor in turn, and cuts off each cycle that closes. */
function walkFrom(origin: i32, parent: StoredTour, donor: StoredTour, wanted: i32): void {
  let last = 0;
  path[0] = origin;
  pathIndices[2 * origin] = 0;
  while (cycleCount < wanted) {
    const node = path[last];
    const shift = 2 * (last & 1);
    const choices = (inline.always(unwalkedAt(node, parent, donor)) >> shift) & 3;
    // A node has as many unwalked edges of one tour as of the other, so only the origin can run out.
    if (choices === 0) return;
    const side = choices === 3 ? randomBelow(2) : choices >> 1;
    const links = shift === 0 ? parent.links : donor.links;
    const next = links[2 * node + side];
    unwalked[node] ^= 1 << (shift + side);
    unwalked[next] = inline.always(unwalkedAt(next, parent, donor)) ^ (1 << (shift + i32(links[2 * next] !== node)));
    path[++last] = next;
    const earlier = pathIndices[2 * next + (last & 1)];
    if (earlier < last && path[earlier] === next && ((earlier ^ last) & 1) === 0) {
      keepCycle(earlier + (earlier & 1), last - earlier);
      last = earlier;
    } else {
      pathIndices[2 * next + (last & 1)] = last;
    }
  }
}

function keepCycle(first: i32, length: i32): void {
  cycles[cyclesLength++] = length;
  for (let index = 0; index < length; index++) cycles[cyclesLength++] = path[first + index];
  cycleCount++;
}
