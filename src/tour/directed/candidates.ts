/** For each node, the few visits worth going to next. The search tries no other new leg first. */

import { KBest } from "../../structures/k-best.ts";
import { NONE } from "../rules/visits.ts";
import type { Loop, Nearby, Network } from "./network.ts";

export class Candidates {
  readonly width: number;
  /** `width` a node, the most promising first, and NONE after the last. */
  readonly visits: Int32Array;
  private readonly network: Network;
  private readonly shortlist: KBest;
  /** The cheapest leg from each visit to any but the root. */
  private readonly exits: Float64Array;

  constructor(network: Network) {
    // Where `before` turns most moves down, more have to be tried.
    this.width = network.visits.precedence.isEmpty ? 7 : 10;
    this.visits = new Int32Array(network.size * this.width).fill(NONE);
    this.network = network;
    this.exits = new Float64Array(network.visits.count).fill(Infinity);
    this.shortlist = new KBest(this.width);
  }

  /** Ranks by weight, less the price of arriving at each node if given. False if `expired` turned true first. */
  rankByWeight(expired: () => boolean, prices: ArrayLike<number> = this.network.halfTilt): boolean {
    const { network } = this;
    const row = new Float64Array(network.size);
    for (let node = 0; node < network.size; node++) {
      if ((node & 15) === 15 && expired()) return false;
      if (network.nearby !== null && network.nodes.stopOf[node] !== NONE) {
        this.rankNearby(node);
        continue;
      }
      network.usableRow(node, row);
      let least = Infinity;
      for (let to = network.nodes.firstOf[1]; to < row.length; to++) if (row[to] < least) least = row[to];
      this.noteExit(node, least);
      for (let to = 0; to < row.length; to++) row[to] -= prices[to];
      this.rankRow(node, row);
    }
    return true;
  }

  /** Puts first the visits whose near node is in `loop`: the rest of a scattered group is no guide to where it is made. */
  favour(loop: Loop, { width, heads }: Nearby): void {
    const { visits, network } = this;
    const { visitOf } = network.nodes;
    const isInLoop = new Uint8Array(network.size);
    for (const node of loop) isInLoop[node] = 1;
    for (let node = +network.visits.hasDepot; node < network.size; node++) {
      const first = node * this.width;
      const end = first + this.width;
      for (let slot = node * width, rank = first; slot < (node + 1) * width && rank < end; slot++) {
        if (heads[slot] === NONE || isInLoop[heads[slot]] === 0) continue;
        let from = rank;
        while (from < end - 1 && visits[from] !== visitOf[heads[slot]]) from++;
        for (; from > rank; from--) visits[from] = visits[from - 1];
        visits[rank++] = visitOf[heads[slot]];
      }
    }
  }

  /** A weak bound for free, after `rankByWeight`: every visit but the last is left for one other than the root. */
  leastExits(): number {
    const sum = this.exits
      .toSorted()
      .reduce((total, exit, rank) => (rank < this.exits.length - 1 ? total + exit : total), 0);
    return sum < Infinity ? sum : 0;
  }

  /** Ranks the visits by the least key among their nodes. Ties go to those numbered next, which spreads them out. */
  private rankRow(node: number, keys: Float64Array): void {
    const { shortlist } = this;
    const { firstOf, visitOf } = this.network.nodes;
    const { count } = this.network.visits;
    shortlist.clear();
    for (let step = 1, visit = visitOf[node]; step < count; step++) {
      visit = visit + 1 === count ? 0 : visit + 1;
      let key = Infinity;
      for (let to = firstOf[visit]; to < firstOf[visit + 1]; to++) if (keys[to] < key) key = keys[to];
      if (key < shortlist.bar) shortlist.offer(visit, key);
    }
    this.store(node);
  }

  private rankNearby(node: number): void {
    const { shortlist, network } = this;
    const { width, heads, costs, radius } = network.nearby as Nearby;
    const { visitOf } = network.nodes;
    const { precedence, hasDepot } = network.visits;
    shortlist.clear();
    this.noteExit(node, radius[node]);
    if (hasDepot) shortlist.offer(0, network.cost(node, 0));
    for (let slot = node * width; slot < (node + 1) * width && heads[slot] !== NONE; slot++) {
      const visit = visitOf[heads[slot]];
      this.noteExit(node, costs[slot]);
      let isNew = !precedence.forbids(visitOf[node], visit);
      for (let index = 0; index < shortlist.count; index++) isNew &&= shortlist.items[index] !== visit;
      if (isNew) shortlist.offer(visit, costs[slot] - network.halfTilt[heads[slot]]);
    }
    this.store(node);
  }

  private noteExit(node: number, cost: number): void {
    const visit = this.network.nodes.visitOf[node];
    this.exits[visit] = Math.min(this.exits[visit], cost);
  }

  private store(node: number): void {
    const { width, shortlist } = this;
    for (let rank = 0; rank < width; rank++) this.visits[node * width + rank] = shortlist.itemAt(rank);
  }
}
