/**
 * The primal network simplex on uncapacitated arcs, with block search and strongly feasible trees.
 * Sources: Cunningham, "A network simplex method", 1976; Grigoriadis, "An efficient implementation of the network
 * simplex method", 1986. Time of a pivot: O(block + cycle + √nodes), amortised.
 * Needs: no cycle of arcs with a negative cost.
 */
import { cutAbove, hang, pieceVisits, shiftPieces, unhang } from "./pieces";
import { Arc, detailOf, nodeAt, potentialOf, RECORD, Slot } from "./records";
import { firstList, layOut, nodeCount, nodes, offsetLimit, quantum, rounded, secondList } from "./tree";

export { attach, readTree, writeTree } from "./tree";

const SIGN: u64 = (<u64>1) << 63;
/** A layout costs about as much as this many visits to pieces, for each node. */
const LAYOUT_VISITS = 4;
/** The arcs in a block: a share of the root of their number, and at least a few. */
const BLOCK_SHARE = 0.05;
const SMALLEST_BLOCK: f64 = 16;

let firstArc: usize = 0;
let arcsEnd: usize = 0;
let nearEnd: usize = 0;
let nearLimit: f64 = 0;
let nextArc: usize = 0;
let blockBytes: usize = 0;
let work: i32 = 0;

export function heapStart(): usize {
  return __heap_base;
}

export function currentQuantum(): f64 {
  return quantum;
}

/**
 * The search for entering arcs covers those whose reduced cost has been under `nearness`, and looks at the others only
 * when it runs dry. This reorders the arcs. Needs: a tree, and `nearness` is 0 or more.
 */
export function useArcs(arcs: usize, count: i32, nearness: f64): void {
  firstArc = arcs;
  arcsEnd = arcs + <usize>count * RECORD;
  nearEnd = arcs;
  nearLimit = nearness;
  admitArcs();
}

/** Moves the far arcs that have come near to the end of the near ones. False if there are none. */
function admitArcs(): bool {
  const base = nodes;
  const limit = nearLimit;
  let end = nearEnd;
  for (let at = end; at < arcsEnd; at += RECORD) {
    const arc = changetype<Arc>(at);
    const drop = potentialOf(nodeAt(base, arc.tail)) - potentialOf(nodeAt(base, arc.head));
    const near = rounded(arc.cost) + drop < limit;
    const record = v128.load(at);
    v128.store(at, v128.load(end));
    v128.store(end, record);
    end += select<usize>(RECORD, 0, near);
  }
  work += <i32>((arcsEnd - nearEnd) / RECORD);
  nextArc = nearEnd;
  nearEnd = end;
  blockBytes = <usize>max(SMALLEST_BLOCK, BLOCK_SHARE * sqrt(<f64>((end - firstArc) / RECORD))) * RECORD;
  return end > nextArc;
}

/** Pivots until the tree is optimal, and then returns true, or until about `allowed` steps of work are done. */
export function improve(allowed: i32): bool {
  for (work = 0; work < allowed; ) {
    const entering = findEntering();
    if (entering === 0) {
      if (admitArcs()) continue;
      return true;
    }
    const exact = pivot(changetype<Arc>(entering));
    if (!exact || pieceVisits() > LAYOUT_VISITS * nodeCount) {
      layOut();
      work += 4 * nodeCount;
    }
  }
  return false;
}

/** The address of the most violated arc in the next block that has one, or 0. */
function findEntering(): usize {
  const base = nodes;
  let best: usize = 0;
  let lowest: f64 = 0;
  let at = nextArc;
  let left = nearEnd - firstArc;
  while (left > 0 && best === 0) {
    if (at === nearEnd) at = firstArc;
    const length = min(min(blockBytes, left), nearEnd - at);
    for (const end = at + length; at < end; at += RECORD) {
      const arc = changetype<Arc>(at);
      const drop = potentialOf(nodeAt(base, arc.tail)) - potentialOf(nodeAt(base, arc.head));
      if (arc.cost + drop < lowest && rounded(arc.cost) + drop < 0) {
        lowest = arc.cost + drop;
        best = at;
      }
    }
    left -= length;
    work += <i32>(length / RECORD);
  }
  nextArc = at;
  return best;
}

/** Sends flow around the cycle that `arc` closes, and swaps it into the tree. False if the potentials are inexact. */
function pivot(arc: Arc): bool {
  const tail = nodeAt(nodes, arc.tail);
  const head = nodeAt(nodes, arc.head);
  const reducedCost = rounded(arc.cost) + (potentialOf(tail) - potentialOf(head));

  // Climbs from both ends until they meet. Flow will run down the tail's side and up the head's, so only flows of one
  // sign can block each side. Read as unsigned integers, those keep their order and all others are larger.
  let tailSlot = tail.slot;
  let headSlot = head.slot;
  let tailEnd = firstList;
  let headEnd = secondList;
  let tailRoom = reinterpret<u64>(Infinity);
  let headRoom = tailRoom;
  let tailBlock: usize = 0;
  let headBlock: usize = 0;
  while (tailSlot !== headSlot) {
    if (tailSlot.size < headSlot.size) {
      const room = reinterpret<u64>(tailSlot.flow);
      tailBlock = select<usize>(tailEnd, tailBlock, room < tailRoom);
      tailRoom = select<u64>(room, tailRoom, room < tailRoom);
      store<Slot>(tailEnd, tailSlot);
      tailEnd += 4;
      tailSlot = tailSlot.parent;
    } else {
      const room = reinterpret<u64>(headSlot.flow) ^ SIGN;
      headBlock = select<usize>(headEnd, headBlock, room <= headRoom);
      headRoom = select<u64>(room, headRoom, room <= headRoom);
      store<Slot>(headEnd, headSlot);
      headEnd += 4;
      headSlot = headSlot.parent;
    }
  }
  work += <i32>((tailEnd - firstList + headEnd - secondList) >> 1);

  // Of the arcs that block first, the last one after the meeting point leaves: the tree stays strongly feasible.
  if (headRoom <= tailRoom) {
    const amount = reinterpret<f64>(headRoom);
    const size = load<Slot>(headBlock).size;
    adjust(firstList, tailEnd, -amount, size);
    adjust(headBlock + 4, headEnd, amount, -size);
    turnOver(secondList, headBlock, tail.slot, amount, arc.cost);
    return shiftPieces(head.piece, reducedCost, offsetLimit(), firstList);
  }
  const amount = reinterpret<f64>(tailRoom);
  const size = load<Slot>(tailBlock).size;
  adjust(secondList, headEnd, amount, size);
  adjust(tailBlock + 4, tailEnd, -amount, -size);
  turnOver(firstList, tailBlock, head.slot, -amount, -arc.cost);
  return shiftPieces(tail.piece, -reducedCost, offsetLimit(), firstList);
}

/** Adds to the upward flow and the size of the listed slots. */
function adjust(start: usize, end: usize, flow: f64, size: i32): void {
  for (let at = start; at < end; at += 4) {
    const slot = load<Slot>(at);
    slot.flow += flow;
    slot.size += size;
  }
}

/**
 * Cuts off the subtree of the last listed slot and hangs it from `anchor` by the first, which reverses the path
 * between the two. `sent` is the flow that comes from the anchor and runs up that path.
 */
function turnOver(first: usize, last: usize, anchor: Slot, sent: f64, enteringRise: f64): void {
  const top = load<Slot>(last);
  const total = top.size;
  cutAbove(top);
  for (let at = last; at > first; at -= 4) {
    const slot = load<Slot>(at);
    const child = load<Slot>(at - 4);
    slot.parent = child;
    slot.size = total - child.size;
    slot.flow = 0 - (child.flow + sent);
    detailOf(slot).rise = -detailOf(child).rise;
    if (detailOf(slot).piece !== detailOf(child).piece) {
      unhang(detailOf(child).piece);
      hang(detailOf(slot).piece, child);
    }
  }
  const bottom = load<Slot>(first);
  bottom.parent = anchor;
  bottom.size = total;
  bottom.flow = 0 - sent;
  detailOf(bottom).rise = enteringRise;
  hang(detailOf(bottom).piece, anchor);
}
