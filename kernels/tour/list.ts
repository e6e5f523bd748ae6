/**
 * The working tour, as a two-level doubly linked list: a few times √n blocks, each with a bit that reverses it.
 * Source: Fredman, Johnson, McGeoch and Ostheimer, "Data structures for traveling salesmen", 1995.
 * Time: O(1) for a neighbour or a comparison of places, O(√n) for a reversal.
 */
import { allocate, Slab, spend } from "./base";
import { nodeCount } from "./costs";

export const FORWARD = 1;
export const BACKWARD = 0;

@unmanaged
class Node {
  /** The neighbours on the side of the lower serials and of the higher. They may lie in other blocks. */
  lower: i32;
  higher: i32;
  block: Block;
  /** Consecutive within a block. */
  serial: i32;
}

@unmanaged
class Block {
  /** The nodes with the lowest serial and the highest. */
  lowest: i32;
  highest: i32;
  /** 1 if the tour runs through it from the highest serial to the lowest. */
  reversed: i32;
  rank: i32;
}

let nodes: usize = 0;
let blocks: usize = 0;
let blockCount = 0;
let blockByRank = changetype<Slab<Block>>(0);

function nodeAt(node: i32): Node {
  return changetype<Node>(nodes + <usize>node * offsetof<Node>());
}

/** The first two fields of a node or a block, by side: 0 is the lower. */
function sides<Record>(record: Record): Slab<i32> {
  return changetype<Slab<i32>>(record);
}

export function openList(): void {
  blockCount = max(1, min(nodeCount >> 2, <i32>(sqrt(<f64>nodeCount) * 3)));
  nodes = heap.alloc(<usize>nodeCount * offsetof<Node>());
  blocks = heap.alloc(<usize>blockCount * offsetof<Block>());
  blockByRank = allocate<Block>(blockCount);
}

export function writeList(order: Slab<i32>): void {
  let place = 0;
  for (let rank = 0; rank < blockCount; rank++) {
    const block = changetype<Block>(blocks + <usize>rank * offsetof<Block>());
    const limit = <i32>((<i64>(rank + 1) * nodeCount) / blockCount);
    blockByRank[rank] = block;
    block.rank = rank;
    block.reversed = 0;
    block.lowest = order[place];
    block.highest = order[limit - 1];
    for (; place < limit; place++) {
      const node = nodeAt(order[place]);
      node.lower = order[(place === 0 ? nodeCount : place) - 1];
      node.higher = order[place + 1 === nodeCount ? 0 : place + 1];
      node.block = block;
      node.serial = place;
    }
  }
  spend(3 * nodeCount);
}

export function readList(order: Slab<i32>): void {
  for (let place = 0, node = 0; place < nodeCount; place++, node = neighbour(node, FORWARD)) order[place] = node;
  spend(4 * nodeCount);
}

export function neighbour(node: i32, direction: i32): i32 {
  const record = nodeAt(node);
  return sides(record)[direction ^ record.block.reversed];
}

function setNeighbour(node: i32, direction: i32, other: i32): void {
  const record = nodeAt(node);
  sides(record)[direction ^ record.block.reversed] = other;
}

/** Grows along the tour, but for one wrap. The difference of two, taken as unsigned, orders nodes from any origin. */
export function placeOf(node: i32): i64 {
  const record = nodeAt(node);
  const block = record.block;
  return ((<i64>block.rank) << 32) + <i64>(record.serial ^ -block.reversed);
}

/** Replaces the edges a-b and c-d by a-c and b-d. Needs: b follows a in the direction in which d follows c. */
export function exchange(a: i32, b: i32, c: i32, d: i32): void {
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

  let span = nodeAt(c).block.rank - nodeAt(b).block.rank + 1;
  if (span <= 0) span += blockCount;
  if (2 * span <= blockCount) reverseBlocks(a, b, c, d, span);
  else reverseBlocks(c, d, a, b, blockCount - span);
}

function reverseIfShort(a: i32, b: i32, c: i32, d: i32): bool {
  if (withinBlock(b, c)) reverseNodes(a, b, c, d);
  else if (withinBlock(d, a)) reverseNodes(c, d, a, b);
  else return false;
  return true;
}

function withinBlock(first: i32, last: i32): bool {
  const from = nodeAt(first);
  const to = nodeAt(last);
  return from.block === to.block && i32(from.serial > to.serial) === from.block.reversed;
}

function reverseNodes(a: i32, b: i32, c: i32, d: i32): void {
  const block = nodeAt(b).block;
  const lowest = block.reversed ? c : b;
  const highest = block.reversed ? b : c;
  const firstSerial = nodeAt(lowest).serial;
  const lastSerial = nodeAt(highest).serial;
  for (let node = lowest, serial = lastSerial; serial >= firstSerial; serial--) {
    const record = nodeAt(node);
    node = record.higher;
    record.higher = record.lower;
    record.lower = node;
    record.serial = serial;
  }
  if (block.lowest === lowest) block.lowest = highest;
  if (block.highest === highest) block.highest = lowest;
  reconnect(a, b, c, d);
  spend(20 + 2 * (lastSerial - firstSerial));
}

function reverseBlocks(a: i32, b: i32, c: i32, d: i32, span: i32): void {
  let left = nodeAt(b).block.rank;
  let right = nodeAt(c).block.rank;
  for (let remaining = span; remaining > 0; remaining -= 2) {
    const leftBlock = blockByRank[left];
    const rightBlock = blockByRank[right];
    leftBlock.reversed ^= 1;
    rightBlock.reversed ^= i32(left !== right);
    leftBlock.rank = right;
    rightBlock.rank = left;
    blockByRank[left] = rightBlock;
    blockByRank[right] = leftBlock;
    left = left + 1 === blockCount ? 0 : left + 1;
    right = (right === 0 ? blockCount : right) - 1;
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

/** Puts a node and the next in different blocks, by handing the smaller part of their block to the block beside it. */
function splitBetween(node: i32, next: i32): void {
  const block = nodeAt(node).block;
  if (block !== nodeAt(next).block) return;
  const lower = block.reversed ? next : node;
  const higher = block.reversed ? node : next;
  const lowerCount = nodeAt(lower).serial - nodeAt(block.lowest).serial + 1;
  const higherCount = nodeAt(block.highest).serial - nodeAt(higher).serial + 1;
  if (lowerCount < higherCount) handOver(block, 0, lowerCount);
  else handOver(block, 1, higherCount);
}

function handOver(block: Block, side: i32, count: i32): void {
  let node = sides(block)[side];
  let last = sides(nodeAt(node))[side];
  const taker = nodeAt(last).block;
  const takerSide = side ^ block.reversed ^ taker.reversed ^ 1;
  const step = 2 * takerSide - 1;
  let serial = nodeAt(last).serial;
  for (let moved = 0; moved < count; moved++) {
    const record = nodeAt(node);
    const inward = sides(record)[side ^ 1];
    sides(record)[takerSide] = inward;
    sides(record)[takerSide ^ 1] = last;
    serial += step;
    record.serial = serial;
    record.block = taker;
    last = node;
    node = inward;
  }
  sides(block)[side] = node;
  sides(taker)[takerSide] = last;
  spend(20 + 2 * count);
}
