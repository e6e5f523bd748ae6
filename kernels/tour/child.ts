/**
 * A child in the making: a stored tour, the parent, with some edges swapped for another tour's. That may leave several
 * loops, which are joined, smallest first, by the cheapest exchange of two edges. The work follows the changes, not
 * the size of the tour, since the parent's order is only ever cut into segments.
 * Source: Nagata and Kobayashi, "A powerful genetic algorithm using edge assembly crossover for the traveling salesman
 * problem", 2013. Time: O(k log k) for k changed edges, and O(k) more for each loop.
 */
import { allocate, NONE, Slab, spend, zeroed } from "./base";
import { near, nearWidth } from "./candidates";
import { cost, FIXED_EDGE, nodeCount } from "./costs";
import { StoredTour } from "./stored";

/** A joint is looked for among this many nodes at each end of a segment, and this many neighbours of each. */
const JOINT_REACH = 50;
const JOINT_BREADTH = 7;

/** The changes so far, two numbers each: the ends of an edge, the first complemented if the edge was removed. */
export let edits = changetype<Slab<i32>>(0);
export let editsLength = 0;
/** The parent's length less the child's. */
export let childGain: f64 = 0;
let parent = changetype<StoredTour>(0);

/** The places after which the parent is cut, ascending. Segment i ends at cut i, and segment 0 wraps around. */
let cuts = changetype<Slab<i32>>(0);
let cutCount = 0;
// Loops are disjoint sets of segments, each with a ring through its members.
let leaders = changetype<Slab<i32>>(0);
let ring = changetype<Slab<i32>>(0);
let loopSizes = changetype<Slab<i32>>(0);
let loops = changetype<Slab<i32>>(0);

/** By place in the parent: 1 for the loop that is being joined. */
let inLoop = changetype<Slab<u8>>(0);
/** The neighbours of one of its nodes that are not in it. */
let outside = changetype<Slab<i32>>(0);

// The cheapest joint so far: it swaps the edges a-b and c-d for a-c and b-d.
let jointCost: f64 = 0;
let jointA = NONE;
let jointB = NONE;
let jointC = NONE;
let jointD = NONE;

/** Each node may lose and gain an edge, and a joint of four edits may follow for each loop of three nodes. */
export function mostEdits(): i32 {
  return 7 * nodeCount;
}

export function openChildren(): void {
  edits = allocate<i32>(mostEdits());
  cuts = allocate<i32>(2 * nodeCount);
  leaders = allocate<i32>(nodeCount);
  ring = allocate<i32>(nodeCount);
  loopSizes = allocate<i32>(nodeCount);
  loops = allocate<i32>(nodeCount);
  inLoop = zeroed<u8>(nodeCount);
  outside = allocate<i32>(JOINT_BREADTH);
}

export function beginChild(tour: StoredTour): void {
  parent = tour;
  editsLength = 0;
  childGain = 0;
}

function relink(a: i32, before: i32, after: i32): void {
  const links = parent.links;
  links[2 * a + i32(links[2 * a] !== before)] = after;
}

export function removeEdge(a: i32, b: i32): void {
  relink(a, b, NONE);
  relink(b, a, NONE);
  edits[editsLength++] = ~a;
  edits[editsLength++] = b;
  childGain += cost(a, b);
}

/** Needs: both nodes have lost an edge. */
export function addEdge(a: i32, b: i32): void {
  relink(a, NONE, b);
  relink(b, NONE, a);
  edits[editsLength++] = a;
  edits[editsLength++] = b;
  childGain -= cost(a, b);
}

export function discardChild(): void {
  for (let at = editsLength - 2; at >= 0; at -= 2) {
    const a = edits[at];
    const b = edits[at + 1];
    if (a < 0) {
      relink(~a, NONE, b);
      relink(b, NONE, ~a);
    } else {
      relink(a, b, NONE);
      relink(b, a, NONE);
    }
  }
  spend(10 * editsLength);
}

/** Makes the child, which is one loop, the stored tour. The longest segment stays where it is in the order. */
export function adoptChild(): void {
  findCuts();
  let longest = 0;
  for (let segment = 1; segment < cutCount; segment++) if (sizeOf(segment) > sizeOf(longest)) longest = segment;
  const links = parent.links;
  const order = parent.order;
  const places = parent.places;
  const kept = sizeOf(longest);
  let place = cuts[longest];
  let node = order[place];
  let previous = kept > 1 ? order[wrapped(place - 1)] : links[2 * node];
  for (let left = nodeCount - kept; left > 0; left--) {
    const next = links[2 * node] ^ links[2 * node + 1] ^ previous;
    previous = node;
    node = next;
    place = place + 1 === nodeCount ? 0 : place + 1;
    order[place] = node;
    places[node] = place;
  }
  parent.length -= childGain;
  spend(2 * (nodeCount - kept));
}

/** Joins the child's loops into one. Gives up, returning false, once its gain falls to `hopeless`. */
export function joinLoops(hopeless: f64): bool {
  for (let loopCount = findLoops(); loopCount > 1; loopCount--) {
    if (childGain <= hopeless) return false;
    let smallest = 0;
    for (let index = 1; index < loopCount; index++) {
      if (loopSizes[loops[index]] < loopSizes[loops[smallest]]) smallest = index;
    }
    const loop = loops[smallest];
    loops[smallest] = loops[loopCount - 1];
    if (!findJoint(loop)) return false;
    removeEdge(jointA, jointB);
    removeEdge(jointC, jointD);
    addEdge(jointA, jointC);
    addEdge(jointB, jointD);
    unite(loop, loopOf(jointC));
  }
  return true;
}

function wrapped(place: i32): i32 {
  return place < 0 ? place + nodeCount : place;
}

function sizeOf(segment: i32): i32 {
  return cuts[segment] - (segment > 0 ? cuts[segment - 1] : cuts[cutCount - 1] - nodeCount);
}

function findCuts(): void {
  cutCount = 0;
  for (let at = 0; at < editsLength; at += 2) {
    if (edits[at] >= 0) continue;
    const first = parent.places[~edits[at]];
    const second = parent.places[edits[at + 1]];
    if (first === wrapped(second - 1)) cuts[cutCount++] = first;
    else if (second === wrapped(first - 1)) cuts[cutCount++] = second;
  }
  // Shell sort: there are mostly a handful, but a merger has thousands.
  for (let gap = cutCount; gap > 1; ) {
    gap = gap < 12 ? 1 : (gap / 3) | 1;
    for (let index = gap; index < cutCount; index++) {
      const cut = cuts[index];
      let slot = index;
      for (; slot >= gap && cuts[slot - gap] > cut; slot -= gap) cuts[slot] = cuts[slot - gap];
      cuts[slot] = cut;
    }
  }
}

function findLoops(): i32 {
  findCuts();
  for (let segment = 0; segment < cutCount; segment++) {
    leaders[segment] = segment;
    ring[segment] = segment;
    loopSizes[segment] = sizeOf(segment);
  }
  for (let at = 0; at < editsLength; at += 2) if (edits[at] >= 0) unite(loopOf(edits[at]), loopOf(edits[at + 1]));
  let loopCount = 0;
  for (let segment = 0; segment < cutCount; segment++) if (leaders[segment] === segment) loops[loopCount++] = segment;
  spend(60 * cutCount);
  return loopCount;
}

function loopOf(node: i32): i32 {
  const place = parent.places[node];
  let segment = 0;
  for (let span = cutCount; span > 1; ) {
    const half = span >> 1;
    segment += half & -i32(cuts[segment + half - 1] < place);
    span -= half;
  }
  if (cuts[segment] < place) segment = 0;
  while (leaders[segment] !== segment) {
    leaders[segment] = leaders[leaders[segment]];
    segment = leaders[segment];
  }
  return segment;
}

function unite(loop: i32, into: i32): void {
  if (loop === into) return;
  leaders[loop] = into;
  loopSizes[into] += loopSizes[loop];
  const next = ring[loop];
  ring[loop] = ring[into];
  ring[into] = next;
}

function findJoint(loop: i32): bool {
  jointCost = -FIXED_EDGE / 2;
  jointA = NONE;
  markLoop(loop, 1);
  let segment = loop;
  do {
    const size = sizeOf(segment);
    for (let back = 0; back < size; back++) {
      if (back === JOINT_REACH) back = max(back, size - JOINT_REACH);
      tryNeighbours(parent.order[wrapped(cuts[segment] - back)]);
    }
    segment = ring[segment];
  } while (segment !== loop);
  // A loop with no neighbour outside it is joined where the parent left it.
  while (jointA === NONE) {
    const after = (cuts[segment] + 1) % nodeCount;
    outside[0] = parent.order[after];
    if (!inLoop[after]) tryJoints(parent.order[cuts[segment]], 1);
    segment = ring[segment];
    if (segment === loop) break;
  }
  markLoop(loop, 0);
  return jointA !== NONE;
}

function markLoop(loop: i32, mark: u8): void {
  let segment = loop;
  do {
    const limit = cuts[segment] + 1;
    const first = limit - sizeOf(segment);
    markPlaces(max(first, 0), limit, mark);
    if (first < 0) markPlaces(first + nodeCount, nodeCount, mark);
    segment = ring[segment];
  } while (segment !== loop);
}

function markPlaces(first: i32, limit: i32, mark: u8): void {
  let place = first;
  for (; place + 16 <= limit; place += 16) v128.store(changetype<usize>(inLoop) + place, i8x16.splat(mark));
  for (; place < limit; place++) inLoop[place] = mark;
  spend(10 + ((limit - first) >> 6));
}

function tryNeighbours(a: i32): void {
  const places = parent.places;
  const row = a * nearWidth;
  let count = 0;
  for (let rank = 0; rank < JOINT_BREADTH; rank++) {
    const c = near[row + rank];
    if (c === NONE) break;
    outside[count] = c;
    count += 1 - inLoop[places[c]];
  }
  spend(15 + 20 * count);
  if (count > 0) tryJoints(a, count);
}

/** Tries the joints that lead from a node to the first `count` of `outside`. */
function tryJoints(a: i32, count: i32): void {
  const links = parent.links;
  const firstB = links[2 * a];
  const secondB = links[2 * a + 1];
  const firstSaved = inline.always(cost(a, firstB));
  const secondSaved = inline.always(cost(a, secondB));
  for (let index = 0; index < count; index++) {
    const c = outside[index];
    const bridge = inline.always(cost(a, c));
    for (let side = 0; side < 2; side++) {
      const d = links[2 * c + side];
      const price = bridge - inline.always(cost(c, d));
      offerJoint(price - firstSaved + inline.always(cost(firstB, d)), a, firstB, c, d);
      offerJoint(price - secondSaved + inline.always(cost(secondB, d)), a, secondB, c, d);
    }
  }
}

function offerJoint(price: f64, a: i32, b: i32, c: i32, d: i32): void {
  if (price >= jointCost) return;
  jointCost = price;
  jointA = a;
  jointB = b;
  jointC = c;
  jointD = d;
}
