/** For each node, the few visits worth going to next. The search tries no other new leg first. */
import type { Network } from "./network.ts";
import { Shortlist } from "./shortlist.ts";
import { NONE } from "./visits.ts";

export class Candidates {
  readonly width: number;
  /** `width` a node, the most promising first, and NONE after the last. */
  readonly visits: Int32Array;
  private readonly network: Network;
  private readonly shortlist: Shortlist;

  constructor(network: Network) {
    // Where `before` turns most moves down, more have to be tried.
    this.width = network.visits.precedence.isEmpty ? 7 : 10;
    this.visits = new Int32Array(network.size * this.width).fill(NONE);
    this.network = network;
    this.shortlist = new Shortlist(this.width);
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
      for (let to = 0; to < row.length; to++) row[to] -= prices[to];
      this.rankRow(node, row);
    }
    return true;
  }

  /** Ranks the visits by the least key among their nodes. Ties go to those numbered next, which spreads them out. */
  rankRow(node: number, keys: Float64Array): void {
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
    const { width, heads, costs } = network.nearby as NonNullable<Network["nearby"]>;
    const { visitOf } = network.nodes;
    const { precedence, hasDepot } = network.visits;
    shortlist.clear();
    if (hasDepot) shortlist.offer(0, network.cost(node, 0));
    for (let slot = node * width; slot < (node + 1) * width && heads[slot] !== NONE; slot++) {
      const visit = visitOf[heads[slot]];
      let isNew = !precedence.forbids(visitOf[node], visit);
      for (let index = 0; index < shortlist.count; index++) isNew &&= shortlist.items[index] !== visit;
      if (isNew) shortlist.offer(visit, costs[slot] - network.halfTilt[heads[slot]]);
    }
    this.store(node);
  }

  private store(node: number): void {
    const { width, shortlist } = this;
    for (let index = 0; index < width; index++) {
      this.visits[node * width + index] = index < shortlist.count ? shortlist.items[index] : NONE;
    }
  }
}
