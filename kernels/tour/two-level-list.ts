/**
 * The working tour, as a two-level doubly linked list: a few times √n segments, each with a bit that reverses it.
 * Source: Fredman, Johnson, McGeoch and Ostheimer, "Data structures for traveling salesmen", 1995.
 * Time: O(1) for `neighbour` and `between`, O(√n) for `flip`.
 */
import { checkEqual } from "../shared/check";
import { allocate, Slab } from "../shared/memory";
import { spend } from "../shared/work";
import { cost, directed, hasTies, mateOf, nodeCount } from "./costs";

export const FORWARD = 1;
export const BACKWARD = 0;

@unmanaged
class Node {
  /** The neighbours on the side of the lower sequence numbers and of the higher. They may lie in other segments. */
  lower: i32;
  higher: i32;
  segment: Segment;
  /** Consecutive within a segment. */
  sequence: i32;
}

@unmanaged
class Segment {
  /** The nodes with the lowest sequence number and the highest. */
  lowest: i32;
  highest: i32;
  /** 1 if the tour runs through it from the highest sequence number to the lowest. */
  reversed: i32;
  rank: i32;
}

let nodes: usize = 0;
let segments: usize = 0;
let segmentCount = 0;
let segmentByRank = changetype<Slab<Segment>>(0);

function nodeAt(node: i32): Node {
  return changetype<Node>(nodes + <usize>node * offsetof<Node>());
}

/** The first two fields of a node or a segment, by side: 0 is the lower. */
function sides<Record>(record: Record): Slab<i32> {
  return changetype<Slab<i32>>(record);
}

export function openList(): void {
  // Strokes carry a tour far away and back, so its flips span more segments.
  const factor: f64 = hasTies && !directed ? 1.5 : 3;
  segmentCount = max(1, min(nodeCount >> 2, <i32>(sqrt(<f64>nodeCount) * factor)));
  nodes = heap.alloc(<usize>nodeCount * offsetof<Node>());
  segments = heap.alloc(<usize>segmentCount * offsetof<Segment>());
  segmentByRank = allocate<Segment>(segmentCount);
}

export function writeList(order: Slab<i32>): void {
  let position = 0;
  for (let rank = 0; rank < segmentCount; rank++) {
    const segment = changetype<Segment>(segments + <usize>rank * offsetof<Segment>());
    const limit = <i32>((<i64>(rank + 1) * nodeCount) / segmentCount);
    segmentByRank[rank] = segment;
    segment.rank = rank;
    segment.reversed = 0;
    segment.lowest = order[position];
    segment.highest = order[limit - 1];
    for (; position < limit; position++) {
      const node = nodeAt(order[position]);
      node.lower = order[(position === 0 ? nodeCount : position) - 1];
      node.higher = order[position + 1 === nodeCount ? 0 : position + 1];
      node.segment = segment;
      node.sequence = position;
    }
  }
  spend(3 * nodeCount);
}

export function readList(order: Slab<i32>): void {
  for (let position = 0, node = 0; position < nodeCount; position++, node = neighbour(node, FORWARD))
    order[position] = node;
  spend(4 * nodeCount);
}

export function neighbour(node: i32, direction: i32): i32 {
  const record = nodeAt(node);
  return sides(record)[direction ^ record.segment.reversed];
}

function setNeighbour(node: i32, direction: i32, other: i32): void {
  const record = nodeAt(node);
  sides(record)[direction ^ record.segment.reversed] = other;
}

/** Grows along the tour, but for one wrap. The difference of two, taken as unsigned, orders nodes from any origin. */
function positionOf(node: i32): i64 {
  const record = nodeAt(node);
  const segment = record.segment;
  return ((<i64>segment.rank) << 32) + <i64>(record.sequence ^ -segment.reversed);
}

/** Whether a walk in `direction` from `first` meets `node` before `limit`. */
export function between(first: i32, node: i32, limit: i32, direction: i32): bool {
  const origin = positionOf(first);
  const sign = <i64>(2 * direction - 1);
  return <u64>((positionOf(node) - origin) * sign) < <u64>((positionOf(limit) - origin) * sign);
}

/** For checks: the working tour's cost, from its edges alone and without its ties. */
export function recomputeCost(): f64 {
  let sum: f64 = 0;
  let count = 0;
  for (let node = 0; count === 0 || (node !== 0 && count <= nodeCount); count++) {
    if (neighbour(node, FORWARD) !== mateOf(node)) sum += cost(node, neighbour(node, FORWARD));
    node = neighbour(node, FORWARD);
  }
  checkEqual("the working tour's count of nodes", nodeCount, count);
  return sum;
}

/** The 2-opt move: the edges a-b and c-d become a-c and b-d. Needs: b follows a as d follows c. */
export function flip(a: i32, b: i32, c: i32, d: i32): void {
  if (b === c || a === d) return;
  if (neighbour(a, FORWARD) === b) reverse(a, b, c, d);
  else reverse(d, c, b, a);
}

/** Reverses the forward path from b to c, or the rest of the tour, from d to a. */
function reverse(a: i32, b: i32, c: i32, d: i32): void {
  if (reverseIfShort(a, b, c, d)) return;
  splitBetween(a, b);
  if (reverseIfShort(a, b, c, d)) return;
  splitBetween(c, d);

  let span = nodeAt(c).segment.rank - nodeAt(b).segment.rank + 1;
  if (span <= 0) span += segmentCount;
  if (2 * span <= segmentCount) reverseSegments(a, b, c, d, span);
  else reverseSegments(c, d, a, b, segmentCount - span);
}

function reverseIfShort(a: i32, b: i32, c: i32, d: i32): bool {
  if (withinSegment(b, c)) reverseNodes(a, b, c, d);
  else if (withinSegment(d, a)) reverseNodes(c, d, a, b);
  else return false;
  return true;
}

function withinSegment(first: i32, last: i32): bool {
  const from = nodeAt(first);
  const to = nodeAt(last);
  return from.segment === to.segment && i32(from.sequence > to.sequence) === from.segment.reversed;
}

function reverseNodes(a: i32, b: i32, c: i32, d: i32): void {
  const segment = nodeAt(b).segment;
  const lowest = segment.reversed ? c : b;
  const highest = segment.reversed ? b : c;
  const firstSequence = nodeAt(lowest).sequence;
  const lastSequence = nodeAt(highest).sequence;
  for (let node = lowest, sequence = lastSequence; sequence >= firstSequence; sequence--) {
    const record = nodeAt(node);
    node = record.higher;
    record.higher = record.lower;
    record.lower = node;
    record.sequence = sequence;
  }
  if (segment.lowest === lowest) segment.lowest = highest;
  if (segment.highest === highest) segment.highest = lowest;
  reconnect(a, b, c, d);
  spend(20 + 2 * (lastSequence - firstSequence));
}

function reverseSegments(a: i32, b: i32, c: i32, d: i32, span: i32): void {
  let left = nodeAt(b).segment.rank;
  let right = nodeAt(c).segment.rank;
  for (let remaining = span; remaining > 0; remaining -= 2) {
    const leftSegment = segmentByRank[left];
    const rightSegment = segmentByRank[right];
    leftSegment.reversed ^= 1;
    rightSegment.reversed ^= i32(left !== right);
    leftSegment.rank = right;
    rightSegment.rank = left;
    segmentByRank[left] = rightSegment;
    segmentByRank[right] = leftSegment;
    left = left + 1 === segmentCount ? 0 : left + 1;
    right = (right === 0 ? segmentCount : right) - 1;
  }
  reconnect(a, b, c, d);
  spend(40 + span);
}

function reconnect(a: i32, b: i32, c: i32, d: i32): void {
  setNeighbour(a, FORWARD, c);
  setNeighbour(c, BACKWARD, a);
  setNeighbour(b, FORWARD, d);
  setNeighbour(d, BACKWARD, b);
}

/** Puts a node and the next in different segments, by handing the smaller part of theirs to the one beside it. */
function splitBetween(node: i32, next: i32): void {
  const segment = nodeAt(node).segment;
  if (segment !== nodeAt(next).segment) return;
  const lower = segment.reversed ? next : node;
  const higher = segment.reversed ? node : next;
  const lowerCount = nodeAt(lower).sequence - nodeAt(segment.lowest).sequence + 1;
  const higherCount = nodeAt(segment.highest).sequence - nodeAt(higher).sequence + 1;
  if (lowerCount < higherCount) handOver(segment, 0, lowerCount);
  else handOver(segment, 1, higherCount);
}

function handOver(segment: Segment, side: i32, count: i32): void {
  let node = sides(segment)[side];
  let last = sides(nodeAt(node))[side];
  const taker = nodeAt(last).segment;
  const takerSide = side ^ segment.reversed ^ taker.reversed ^ 1;
  const step = 2 * takerSide - 1;
  let sequence = nodeAt(last).sequence;
  for (let moved = 0; moved < count; moved++) {
    const record = nodeAt(node);
    const inward = sides(record)[side ^ 1];
    sides(record)[takerSide] = inward;
    sides(record)[takerSide ^ 1] = last;
    sequence += step;
    record.sequence = sequence;
    record.segment = taker;
    last = node;
    node = inward;
  }
  sides(segment)[side] = node;
  sides(taker)[takerSide] = last;
  spend(20 + 2 * count);
}
