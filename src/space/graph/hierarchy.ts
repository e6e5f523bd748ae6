/** A contraction hierarchy as it is stored, and the searches that climb it. */
import type { Anchor, Graph } from "./graph.ts";
import { NONE, Ways } from "./ways.ts";

/**
 * States go by their rank. Rank r has the slots from `firsts[r]` up to `firsts[r + 1]`, one for each higher neighbour,
 * and slot s has two arcs: 2s + UP leads to `heads[s]`, and 2s + DOWN comes from there.
 */
export type Hierarchy = {
  /** Of each state. Empty if the graph has no hierarchy. */
  readonly ranks: Int32Array;
  readonly firsts: Int32Array;
  readonly heads: Int32Array;
  /** Of each arc; Infinity if it does not exist. */
  readonly costs: Float64Array;
  /** The lower rank that a shortcut passes or, for an arc of the network, its number with all bits flipped. */
  readonly vias: Int32Array;
};

export const UP = 0;
export const DOWN = 1;
/** By more than rounding, which must never hide a cheapest way. */
const CLEARLY_LESS = 1 - 1e-8;
const NOTHING = new Int32Array(0);
export const NO_HIERARCHY: Hierarchy = {
  ranks: NOTHING,
  firsts: NOTHING,
  heads: NOTHING,
  costs: new Float64Array(0),
  vias: NOTHING,
};

/** The hierarchy with the time and the distance of each arc. */
export class MeasuredHierarchy {
  readonly hierarchy: Hierarchy;
  readonly times: Float64Array;
  readonly distances: Float64Array;

  constructor(graph: Graph, hierarchy: Hierarchy) {
    const { costs, times = costs, distances } = graph.network;
    this.hierarchy = hierarchy;
    this.times = times === costs ? hierarchy.costs : this.sums((arc) => times[arc]);
    this.distances = distances === undefined ? hierarchy.costs : this.sums((arc) => distances[arc >> 1]);
  }

  /** Adds the network's arcs that make up an arc of the hierarchy, which runs from the rank `tail` to `head`. */
  unpack(arc: number, tail: number, head: number, arcs: number[]): void {
    const via = this.hierarchy.vias[arc];
    if (via < 0) {
      arcs.push(~via);
      return;
    }
    this.unpack(2 * this.slotOf(via, tail) + DOWN, tail, via, arcs);
    this.unpack(2 * this.slotOf(via, head) + UP, via, head, arcs);
  }

  private sums(measureOf: (networkArc: number) => number): Float64Array {
    const { firsts, heads, costs, vias } = this.hierarchy;
    const sums = new Float64Array(costs.length);
    for (let rank = 0; rank < firsts.length - 1; rank++) {
      for (let arc = 2 * firsts[rank]; arc < 2 * firsts[rank + 1]; arc++) {
        if (costs[arc] === Infinity) continue;
        const via = vias[arc];
        const side = arc & 1;
        if (via < 0) sums[arc] = measureOf(~via);
        else
          sums[arc] = sums[2 * this.slotOf(via, rank) + 1 - side] + sums[2 * this.slotOf(via, heads[arc >> 1]) + side];
      }
    }
    return sums;
  }

  /** Needs: they are neighbours. */
  private slotOf(lower: number, higher: number): number {
    const { firsts, heads } = this.hierarchy;
    let slot = firsts[lower];
    while (slot < firsts[lower + 1] && heads[slot] !== higher) slot++;
    return slot;
  }
}

/**
 * The search from a site through ever higher ranks: along the arcs that lead UP, or back along those that come DOWN.
 * Ranks are taken in order, so each way is final when its turn comes. It reaches some hundreds of ranks at most.
 */
export class UpwardSearch {
  /** To each rank. A step is an arc of the hierarchy or, where there is no parent, that of a ramp. */
  readonly ways: Ways;
  readonly side: number;
  private readonly graph: Graph;
  private readonly measured: MeasuredHierarchy;

  constructor(graph: Graph, measured: MeasuredHierarchy, side: typeof UP | typeof DOWN) {
    this.graph = graph;
    this.measured = measured;
    this.side = side;
    this.ways = new Ways(graph.states.count, graph.rule);
  }

  /**
   * Leaves `ways.reached` in rising order: the ranks that wait there are so few that they are sorted by insertion.
   * Given the search from the `opposite` end, it goes no further than a way between the two could.
   */
  from(anchor: Anchor, opposite?: Ways): void {
    const { ways, side, measured } = this;
    const { ranks, firsts, heads, costs: arcCosts } = measured.hierarchy;
    const { times: arcTimes, distances: arcDistances } = measured;
    const { costs, times, distances, steps, parents, reached } = ways;
    const { slack } = ways.rule;
    ways.clear();
    for (const { state, arc, cost, time, distance } of this.graph.rampsOf(anchor, side === DOWN)) {
      if (costs[ranks[state]] === Infinity) insert(reached, ways.reachedCount++, ranks[state]);
      ways.improve(ranks[state], cost, time, distance, arc, NONE);
    }
    let count = ways.reachedCount;
    let limit = Number.MAX_VALUE;
    for (let index = 0; index < count; index++) {
      const rank = reached[index];
      const costHere = costs[rank];
      if (costHere > limit || this.isStalled(rank)) continue;
      if (opposite !== undefined) limit = Math.min(limit, (costHere + opposite.costs[rank]) * slack);
      for (let arc = 2 * firsts[rank] + side, end = 2 * firsts[rank + 1]; arc < end; arc += 2) {
        const cost = costHere + arcCosts[arc];
        if (cost > limit) continue;
        const head = heads[arc >> 1];
        const known = costs[head];
        if (cost * slack < known) {
          // As in `improve`, for the usual case: a call here would double the time.
          if (known === Infinity) insert(reached, count++, head);
          if (times !== costs) times[head] = times[rank] + arcTimes[arc];
          if (distances !== costs) distances[head] = distances[rank] + arcDistances[arc];
          costs[head] = cost;
          steps[head] = arc;
          parents[head] = rank;
        } else if (cost <= known * slack) {
          ways.improve(head, cost, times[rank] + arcTimes[arc], distances[rank] + arcDistances[arc], arc, rank);
        }
      }
    }
    ways.reachedCount = count;
  }

  /** Stall-on-demand: a rank that is reached for less by way of a higher one lies on no cheapest way. */
  isStalled(rank: number): boolean {
    const { firsts, heads, costs: arcCosts } = this.measured.hierarchy;
    const { costs } = this.ways;
    const bar = costs[rank] * CLEARLY_LESS;
    for (let arc = 2 * firsts[rank] + 1 - this.side, end = 2 * firsts[rank + 1]; arc < end; arc += 2) {
      if (costs[heads[arc >> 1]] + arcCosts[arc] < bar) return true;
    }
    return false;
  }
}

function insert(sorted: Int32Array, count: number, value: number): void {
  let index = count;
  for (; index > 0 && sorted[index - 1] > value; index--) sorted[index] = sorted[index - 1];
  sorted[index] = value;
}
