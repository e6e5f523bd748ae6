/**
 * A random greedy tour. The nodes take their cheapest possible edges in a scattered order (Quick-Borůvka), and the
 * paths that result are strung together, each to the nearest free end that a search of the neighbour graph meets.
 * Source: Applegate, Cook and Rohe, "Chained Lin-Kernighan for large traveling salesman problems", 2003.
 * Time: about O(n log n).
 */
import { allocate, Slab } from "../shared/memory";
import { Random } from "../shared/random";
import { spend } from "../shared/work";
import { candidateCosts, candidates, candidateWidth, near, nearWidth } from "./candidates";
import { cost, depot, ENTRY, EXIT, end, hasOneWayStrokes, mateOf, NONE, nodeCount, roles, start } from "./costs";
import { randomStride } from "./stride";

const ENDS_COMPARED = 3;
/** Nodes are scattered within runs of this many, which keeps a large instance in the cache. */
const RUN = 4096;
const FARTHEST_SEARCH = 1 << 16;

/** Two for each node, filled from the first. */
let links = changetype<Slab<i32>>(0);
/** For an end of a path that is not yet in the tour, its other end; otherwise NONE. */
let otherEnd = changetype<Slab<i32>>(0);
/** The ends of a path that holds a one-way tie have its roles. */
let endRoles = changetype<Slab<u8>>(0);
let seenFrom = changetype<Slab<i32>>(0);
let frontier = changetype<Slab<i32>>(0);

export function openConstruction(): void {
  links = allocate<i32>(2 * nodeCount);
  otherEnd = allocate<i32>(nodeCount);
  endRoles = allocate<u8>(nodeCount);
  seenFrom = allocate<i32>(nodeCount);
  frontier = allocate<i32>(min(nodeCount, FARTHEST_SEARCH) + nearWidth);
}

export function construct(order: Slab<i32>): void {
  for (let node = 0; node < nodeCount; node++) {
    links[2 * node] = NONE;
    links[2 * node + 1] = NONE;
    otherEnd[node] = node;
    seenFrom[node] = NONE;
  }
  for (let node = 0; node < nodeCount; node++) if (mateOf(node) > node) join(node, mateOf(node));
  if (start !== NONE) join(depot, eitherEnd(start));
  if (end !== NONE) join(depot, eitherEnd(mateOf(end)));
  memory.copy(changetype<usize>(endRoles), changetype<usize>(roles), nodeCount);
  if (hasOneWayStrokes && (start !== NONE || end !== NONE)) {
    const entry = end === NONE ? depot : otherEnd[end] === NONE ? mateOf(end) : end;
    endRoles[entry] = ENTRY;
    endRoles[otherEnd[entry]] = EXIT;
  }
  growPaths();
  growPaths();
  stringPaths(order);
  spend(60 * nodeCount);
}

/** The node or, at random, the other end of a stroke that may be reversed. */
function eitherEnd(node: i32): i32 {
  return mateOf(node) !== node && roles[node] === 0 && Random.below(2) === 1 ? mateOf(node) : node;
}

function join(a: i32, b: i32): void {
  const farA = otherEnd[a];
  const farB = otherEnd[b];
  links[2 * a + i32(links[2 * a] !== NONE)] = b;
  links[2 * b + i32(links[2 * b] !== NONE)] = a;
  otherEnd[a] = NONE;
  otherEnd[b] = NONE;
  otherEnd[farA] = farB;
  otherEnd[farB] = farA;
  const roleOfA = endRoles[a];
  endRoles[farA] |= endRoles[b];
  endRoles[farB] |= roleOfA;
}

function growPaths(): void {
  for (let first = 0; first < nodeCount; first += RUN) {
    const count = min(RUN, nodeCount - first);
    const stride = randomStride(count);
    for (let visited = 0, offset = Random.below(count); visited < count; visited++) {
      takeCheapestEdge(first + offset);
      offset += offset + stride < count ? stride : stride - count;
    }
  }
}

function takeCheapestEdge(node: i32): void {
  if (otherEnd[node] === NONE) return;
  for (let at = node * candidateWidth; candidateCosts[at] < Infinity; at++) {
    const target = candidates[at];
    if (target === depot || otherEnd[target] === NONE || target === otherEnd[node]) continue;
    if (endRoles[node] & endRoles[target]) continue;
    join(node, target);
    return;
  }
}

function stringPaths(order: Slab<i32>): void {
  let firstFree = 0;
  let node = depot === NONE ? Random.below(nodeCount) : depot;
  while (otherEnd[node] === NONE) node = (node + 1) % nodeCount;
  for (let placed = 0, role: u8 = 0; ; ) {
    const last = otherEnd[node];
    role |= endRoles[last];
    otherEnd[node] = NONE;
    otherEnd[last] = NONE;
    order[placed++] = node;
    for (let previous = NONE; node !== last; ) {
      const next = links[2 * node] ^ links[2 * node + 1] ^ previous;
      previous = node;
      node = next;
      order[placed++] = node;
    }
    if (placed === nodeCount) return;
    while (otherEnd[firstFree] === NONE) firstFree++;
    node = nearestEnd(last, role, role & endRoles[firstFree] ? otherEnd[firstFree] : firstFree);
  }
}

function nearestEnd(from: i32, role: u8, fallback: i32): i32 {
  let best = fallback;
  let bestCost = cost(from, fallback);
  let length = 1;
  frontier[0] = from;
  seenFrom[from] = from;
  for (let head = 0, found = 0; head < length && found < ENDS_COMPARED && length < FARTHEST_SEARCH; head++) {
    for (let rank = 0; rank < nearWidth; rank++) {
      const node = near[frontier[head] * nearWidth + rank];
      if (node === NONE) break;
      if (seenFrom[node] === from) continue;
      seenFrom[node] = from;
      frontier[length++] = node;
      if (otherEnd[node] === NONE || role & endRoles[node]) continue;
      found++;
      const price = cost(from, node);
      if (price >= bestCost) continue;
      best = node;
      bestCost = price;
    }
  }
  spend(20 * length);
  return best;
}
