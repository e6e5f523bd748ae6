/**
 * A stretch of a route as a linked list, in which a visit moves any distance in O(1). A visit's slot is its position in
 * the route less the stretch's first. The first and last slots stay in. A gap is named by the slot before it.
 */
import type { Route } from "./route.ts";

/** A place for a node, with the costs of the two legs that it takes there. */
export class Insertion {
  node = 0;
  gap = 0;
  rank = Number.NaN;
  into = Number.NaN;
  outOf = Number.NaN;
}

export class LinkedStretch {
  readonly nodeIn: Int32Array;
  /** A slot that is out keeps the links that it had. */
  readonly next: Int32Array;
  readonly previous: Int32Array;
  /** Rises along the list. */
  readonly ranks: Float64Array;
  /** The cost across each gap. */
  readonly legs: Float64Array;
  /** 1 for each node that is in the list. */
  readonly holds: Uint8Array;
  offset = 0;
  lastSlot = 0;
  /** What has been added to the cost since `copy`. */
  change = 0;
  private readonly route: Route;

  constructor(route: Route) {
    const slots = route.length + 1;
    this.route = route;
    this.nodeIn = new Int32Array(slots);
    this.next = new Int32Array(slots);
    this.previous = new Int32Array(slots);
    this.ranks = new Float64Array(slots);
    this.legs = new Float64Array(slots);
    this.holds = new Uint8Array(route.network.size);
  }

  /** Takes at most this many legs around a position. */
  copy(position: number, legCount: number): void {
    const { route, nodeIn, next, previous, ranks, holds } = this;
    for (let slot = 0; slot <= this.lastSlot; slot++) holds[nodeIn[slot]] = 0;
    this.lastSlot = Math.min(legCount, route.length);
    this.offset = Math.max(0, Math.min(position - (legCount >> 1), route.length - this.lastSlot));
    for (let slot = 0; slot <= this.lastSlot; slot++) {
      nodeIn[slot] = route.at[this.offset + slot];
      holds[nodeIn[slot]] = 1;
      next[slot] = slot + 1;
      previous[slot] = slot - 1;
      ranks[slot] = slot;
    }
    this.legs.fill(Number.NaN, 0, this.lastSlot);
    this.change = 0;
    route.work += this.lastSlot;
  }

  /** Edits the route to match, and calls `wake` for each node with a new leg. False if it matched already. */
  writeBack(wake: (node: number) => void): boolean {
    const { route, nodeIn, next, offset } = this;
    const { at } = route;
    let first = route.length;
    let last = 0;
    let wasChanged = false;
    for (let slot = 0, target = offset; slot !== this.lastSlot; slot = next[slot], target++) {
      const isChanged = nodeIn[slot] !== at[offset + slot];
      if (isChanged || wasChanged || next[slot] !== slot + 1) wake(nodeIn[slot]);
      if (isChanged || next[slot] !== slot + 1) wake(nodeIn[next[slot]]);
      wasChanged = isChanged;
      if (nodeIn[slot] === at[target]) continue;
      first = Math.min(first, target);
      last = target;
    }
    for (let slot = 0, target = offset; target <= last; slot = next[slot], target++) at[target] = nodeIn[slot];
    route.edited(first, last);
    route.change += this.change;
    return last > 0;
  }

  /** It may lie outside the stretch. */
  slotOf(visit: number): number {
    return this.route.positionOf[visit] - this.offset;
  }

  has(slot: number): boolean {
    return slot >= 0 && slot <= this.lastSlot;
  }

  isIn(slot: number): boolean {
    return this.holds[this.nodeIn[slot]] !== 0;
  }

  /** Whether the slot is in the list, with a rank from `low` to `high`. */
  isBetween(slot: number, low: number, high: number): boolean {
    return this.has(slot) && this.isIn(slot) && this.ranks[slot] >= low && this.ranks[slot] <= high;
  }

  rankOf(slot: number): number {
    return this.has(slot) ? this.ranks[slot] : slot;
  }

  /** Measured when it is first asked for. */
  leg(gap: number): number {
    const { legs, nodeIn } = this;
    if (Number.isNaN(legs[gap])) legs[gap] = this.route.network.cost(nodeIn[gap], nodeIn[this.next[gap]]);
    return legs[gap];
  }

  /** Writes into `former` what would put it back. */
  takeOut(slot: number, former: Insertion): void {
    const { next, previous } = this;
    const gap = previous[slot];
    former.node = this.nodeIn[slot];
    former.gap = gap;
    former.rank = this.ranks[slot];
    former.into = this.leg(gap);
    former.outOf = this.leg(slot);
    next[gap] = next[slot];
    previous[next[slot]] = gap;
    this.holds[former.node] = 0;
    this.legs[gap] = Number.NaN;
    this.change += this.leg(gap) - former.into - former.outOf;
  }

  insert(slot: number, { node, gap, rank, into, outOf }: Insertion): void {
    const { next, previous, legs } = this;
    this.change += into + outOf - this.leg(gap);
    this.nodeIn[slot] = node;
    this.holds[node] = 1;
    this.ranks[slot] = rank;
    legs[gap] = into;
    legs[slot] = outOf;
    next[slot] = next[gap];
    previous[slot] = gap;
    previous[next[gap]] = slot;
    next[gap] = slot;
  }
}
