/**
 * Potentials in two tiers. A pivot shifts the potentials of a whole subtree, which is what the network simplex spends
 * its time on in large networks. Here the tree is cut into connected pieces that share an offset, and the pieces form
 * a small tree of their own: a pivot splits one piece, and shifts the offsets of the pieces below it.
 */
import { detailOf, markOf, PIECE, Piece, Slot, slotAfter } from "./records";

let none = changetype<Piece>(0);
let nextFree: usize = 0;
let visits: i32 = 0;

/** Forgets all pieces and returns the root's, which holds the root alone. */
export function clearPieces(memory: usize): Piece {
  none = changetype<Piece>(memory);
  nextFree = memory;
  visits = 0;
  return newPiece(0);
}

/** Pieces visited since they were cleared: what their growing number has cost. */
export function pieceVisits(): i32 {
  return visits;
}

export function newPiece(offset: f64): Piece {
  const piece = changetype<Piece>(nextFree);
  nextFree += PIECE;
  piece.offset = offset;
  piece.firstChild = none;
  return piece;
}

export function hang(piece: Piece, anchor: Slot): void {
  const parent = detailOf(anchor).piece;
  const sibling = parent.firstChild;
  piece.parent = parent;
  piece.anchor = anchor;
  piece.previous = none;
  piece.next = sibling;
  sibling.previous = piece;
  parent.firstChild = piece;
  markOf(anchor).anchors = true;
}

export function unhang(piece: Piece): void {
  if (piece.previous === none) piece.parent.firstChild = piece.next;
  else piece.previous.next = piece.next;
  piece.next.previous = piece.previous;
}

/** Cuts the arc from `slot` to its parent, so that the slot's piece hangs from nothing. */
export function cutAbove(slot: Slot): void {
  const piece = detailOf(slot).piece;
  const parent = slot.parent;
  if (piece !== detailOf(parent).piece) {
    unhang(piece);
  } else if (changetype<usize>(slot) > changetype<usize>(parent)) {
    splitOff(slot, piece);
  } else {
    // The arc has turned over since the layout, so the part that is split off is the upper one.
    const upper = splitOff(parent, piece);
    unhang(piece);
    hang(upper, piece.anchor);
  }
}

/** Makes a new piece of the part of `piece` that lay at or below `top` at the last layout. */
function splitOff(top: Slot, piece: Piece): Piece {
  const part = newPiece(piece.offset);
  const end = slotAfter(top, markOf(top).span);
  let anchors = false;
  for (let slot = top; slot !== end; ) {
    const detail = detailOf(slot);
    if (detail.piece === piece) {
      detail.piece = part;
      detail.node.piece = part;
      if (markOf(slot).anchors) anchors = true;
      slot = slotAfter(slot, 1);
    } else {
      slot = slotAfter(slot, markOf(slot).span);
    }
  }
  if (!anchors) return part;
  for (let child = piece.firstChild; child !== none; visits++) {
    const next = child.next;
    if (detailOf(child.anchor).piece === part) {
      unhang(child);
      hang(child, child.anchor);
    }
    child = next;
  }
  return part;
}

/** Adds `shift` to the potentials of `top` and the pieces below it. False if an offset has passed `limit`. */
export function shiftPieces(top: Piece, shift: f64, limit: f64, queue: usize): bool {
  const last = none;
  let within = true;
  let end = queue + 4;
  store<Piece>(queue, top);
  for (let at = queue; at < end; at += 4) {
    const piece = load<Piece>(at);
    const offset = piece.offset + shift;
    piece.offset = offset;
    if (abs(offset) > limit) within = false;
    for (let child = piece.firstChild; child !== last; child = child.next) {
      store<Piece>(end, child);
      end += 4;
    }
  }
  visits += <i32>((end - queue) >> 2);
  return within;
}
