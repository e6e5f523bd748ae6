/**
 * Ruin and recreate (SISR): takes a few strings of neighbouring visits out of a route and puts each visit back at its
 * cheapest node and place, within what `before` allows. It serves as a kick within a window of the route, and as a search
 * of its own over all of it, where a visit can move to a far node, or to another pass of the tour through the same area.
 * Source: Christiaens and Vanden Berghe, "Slack induction by string removals for vehicle routing problems", 2020.
 */
import type { Allowance } from "../../core/budget.ts";
import type { Random } from "../../core/random.ts";
import { NONE } from "../rules/visits.ts";
import type { Candidates } from "./candidates.ts";
import { Insertion, LinkedStretch } from "./linked-stretch.ts";
import type { Nearby, Network } from "./network.ts";
import type { Route } from "./route.ts";

const WINDOW = 400;
/** Up to `tried` pairs of a node and a place are all tried; beyond, only the places beside neighbours. */
const AS_KICK = { removed: 14, string: 6, tried: 250, blink: 0.08 };
const AS_SEARCH = { removed: 20, string: 8, tried: 30, blink: 0.02 };
const NEIGHBOURS_TRIED = 4;
const REBUILDS_BETWEEN_LOOKS = 16;

export class RuinRecreate {
  private readonly route: Route;
  private readonly network: Network;
  private readonly candidates: Candidates;
  private readonly random: Random;
  private readonly stretch: LinkedStretch;
  /** `blink` is the chance of overlooking a best place, so that the same ruin is not always mended the same way. */
  private limits = AS_KICK;
  /** If given, a node's neighbours are those of its nearest that the route holds; otherwise its candidates. */
  private nearby: Nearby | null = null;
  private readonly neighbours = new Int32Array(AS_SEARCH.removed + 1);
  private readonly removed = new Int32Array(AS_SEARCH.removed);
  private readonly shuffled = new Int32Array(AS_SEARCH.removed);
  private readonly formers = Array.from(this.removed, () => new Insertion());
  private removedCount = 0;
  private readonly seenIn: Float64Array;
  private searches = 0;
  private readonly best = new Insertion();
  private bestCost = Infinity;

  constructor(route: Route, candidates: Candidates, random: Random) {
    this.route = route;
    this.network = route.network;
    this.candidates = candidates;
    this.random = random;
    this.stretch = new LinkedStretch(route);
    this.seenIn = new Float64Array(route.length + 1);
  }

  /** Rebuilds around a position above 0, and calls `wake` for each node with a new leg. False if nothing changed. */
  kick(position: number, wake: (node: number) => void): boolean {
    this.limits = AS_KICK;
    this.nearby = null;
    this.stretch.copy(position, WINDOW);
    return this.rebuild(position - this.stretch.offset, Infinity) && this.stretch.writeBack(wake);
  }

  /**
   * Rebuilds all over the route, about once for each visit, and keeps each result by the rule of simulated annealing.
   * `temperature` is told what share of that is done.
   */
  sweep(nearby: Nearby, temperature: (done: number) => number, allowance: Allowance): void {
    const { route, random, stretch } = this;
    this.limits = AS_SEARCH;
    this.nearby = nearby;
    stretch.copy(0, route.length);
    for (let done = 0; done < route.length && allowance.spend(route.takeWork()); done += REBUILDS_BETWEEN_LOOKS) {
      for (let left = REBUILDS_BETWEEN_LOOKS, heat = temperature(done / route.length); left > 0; left--) {
        this.rebuild(1 + random.below(route.length - 1), -heat * Math.log(1 - random.fraction()));
      }
    }
    stretch.writeBack(() => {});
  }

  /** False, with the stretch as it was, if some visit has no place, or the cost would rise by `mostRise`. */
  private rebuild(seed: number, mostRise: number): boolean {
    const { stretch, removed, shuffled } = this;
    const { change } = stretch;
    this.ruin(seed);
    const count = this.removedCount;
    for (let index = 0; index < count; index++) shuffled[index] = removed[index];
    this.random.shuffle(shuffled, count);
    let placed = 0;
    while (placed < count && this.putBack(shuffled[placed], change + mostRise - stretch.change)) placed++;
    if (placed === count) return true;
    while (placed > 0) stretch.takeOut(shuffled[--placed], this.best);
    for (let index = count - 1; index >= 0; index--) stretch.insert(removed[index], this.formers[index]);
    stretch.change = change;
    return false;
  }

  private ruin(seed: number): void {
    const { random, stretch, limits } = this;
    const wanted = 2 + random.below(limits.removed - 1);
    const neighbourCount = this.findNeighbours(stretch.nodeIn[seed], 0, Infinity, this.nearby ? wanted : Infinity);
    // A short loop is kicked in the same place again and again, so the ruin has to vary.
    if (this.nearby === null) random.shuffle(this.neighbours, neighbourCount);
    this.removedCount = 0;
    for (let index = -1; index < neighbourCount && this.removedCount < wanted; index++) {
      let slot = index < 0 ? seed : this.neighbours[index];
      if (!stretch.isIn(slot)) continue;
      const length = 1 + random.below(Math.min(limits.string, wanted - this.removedCount));
      for (let back = random.below(length); back > 0 && slot > 0; back--) slot = stretch.previous[slot];
      if (slot === 0) slot = stretch.next[slot];
      for (let left = length; left > 0 && slot !== stretch.lastSlot; left--, slot = stretch.next[slot]) {
        stretch.takeOut(slot, this.formers[this.removedCount]);
        this.removed[this.removedCount++] = slot;
      }
    }
    this.route.work += 3 * this.removedCount;
  }

  /** Lists the slots, both of the root's, of up to `most` neighbours ranked from `low` to `high`. Returns their number. */
  private findNeighbours(node: number, low: number, high: number, most: number): number {
    const { stretch, nearby, neighbours } = this;
    const { visitOf } = this.network.nodes;
    const { length } = this.route;
    const { width } = nearby ?? this.candidates;
    const listed = nearby === null ? this.candidates.visits : nearby.heads;
    let count = 0;
    let index = node * width;
    for (const end = index + width; index < end && count < most && listed[index] !== NONE; index++) {
      if (nearby !== null && stretch.holds[listed[index]] === 0) continue;
      const slot = stretch.slotOf(nearby === null ? listed[index] : visitOf[listed[index]]);
      if (stretch.isBetween(slot, low, high)) neighbours[count++] = slot;
      const isRoot = slot + stretch.offset === 0;
      if (isRoot && stretch.isBetween(slot + length, low, high)) neighbours[count++] = slot + length;
    }
    this.route.work += (index - node * width) >> 2;
    return count;
  }

  private putBack(slot: number, mostRise: number): boolean {
    const { network, stretch, best } = this;
    const { next, previous, ranks } = stretch;
    const { firstOf, visitOf, stopOf } = network.nodes;
    const { earlier, later } = network.visits.precedence;
    const formerNode = stretch.nodeIn[slot];
    const visit = visitOf[formerNode];
    const nodeCount = firstOf[visit + 1] - firstOf[visit];
    let formerGap = previous[slot];
    while (!stretch.isIn(formerGap)) formerGap = previous[formerGap];
    this.bestCost = mostRise;
    best.node = NONE;
    for (let node = firstOf[visit]; node < firstOf[visit + 1]; node++) {
      this.searches++;
      const after = this.nearestPartner(stopOf[node], earlier, 1, 0);
      const before = this.nearestPartner(stopOf[node], later, -1, stretch.lastSlot);
      const low = stretch.rankOf(after);
      const high = stretch.rankOf(before);
      if (low >= high) continue;
      if ((high - low) * nodeCount <= this.limits.tried) {
        for (let gap = after; gap !== before; gap = next[gap]) this.consider(node, gap);
        continue;
      }
      const neighbourCount = this.findNeighbours(node, low, high, this.nearby ? NEIGHBOURS_TRIED : Infinity);
      for (let index = 0; index < neighbourCount; index++) {
        const near = this.neighbours[index];
        if (near !== after) this.consider(node, previous[near]);
        if (near !== before) this.consider(node, near);
      }
      if (node !== formerNode && this.nearby !== null) continue;
      this.consider(node, ranks[formerGap] >= low && ranks[formerGap] < high ? formerGap : after);
    }
    if (best.node === NONE) return false;
    best.rank = (ranks[best.gap] + ranks[next[best.gap]]) / 2;
    if (best.rank === ranks[best.gap] || best.rank === ranks[next[best.gap]]) return false;
    stretch.insert(slot, best);
    return true;
  }

  private consider(node: number, gap: number): void {
    const { network, stretch, best } = this;
    const into = network.cost(stretch.nodeIn[gap], node);
    const outOf = network.cost(node, stretch.nodeIn[stretch.next[gap]]);
    const cost = into + outOf - stretch.leg(gap);
    this.route.work += 3;
    if (cost >= this.bestCost || (best.node !== NONE && this.random.fraction() < this.limits.blink)) return;
    this.bestCost = cost;
    best.node = node;
    best.gap = gap;
    best.into = into;
    best.outOf = outOf;
  }

  /**
   * The slot of the last stop that must come earlier (`sign` 1) or of the first that must come later (-1), unless
   * `nearest` is nearer. It looks through the stops that are out, since they will need room too.
   */
  private nearestPartner(stop: number, partners: (readonly number[])[], sign: number, nearest: number): number {
    const { route, network, stretch } = this;
    const others = partners[stop];
    let found = nearest;
    route.work += others.length;
    for (let index = 0; index < others.length; index++) {
      const other = others[index];
      const slot = stretch.slotOf(network.visits.visitOf[other]);
      const isInside = stretch.has(slot);
      if (network.nodes.stopOf[isInside ? stretch.nodeIn[slot] : route.at[slot + stretch.offset]] !== other) continue;
      if (!isInside || stretch.isIn(slot)) {
        if (sign * stretch.rankOf(slot) > sign * stretch.rankOf(found)) found = slot;
      } else if (this.seenIn[slot] !== sign * this.searches) {
        this.seenIn[slot] = sign * this.searches;
        found = this.nearestPartner(other, partners, sign, found);
      }
    }
    return found;
  }
}
