/** A network with what every search of it needs, and where places join it. */
import { checkLimit, MAX_GRAPH_EDGES, MAX_GRAPH_NODES } from "../../core/limits.ts";
import { strongComponents } from "./components.ts";
import type { Network } from "./network.ts";
import { StateGraph, type States } from "./turns.ts";
import { NONE, TieRule } from "./ways.ts";

/** In a tie, time counts this many times as much as distance. No round number, so that the two never balance. */
const TIME_OVER_DISTANCE = 4096 * Math.SQRT2;

/** Where a site stands: on a node, or part of the way along an edge. */
export interface Anchor {
  /** NONE if it lies between two. */
  readonly node: number;
  /** NONE on a node. */
  readonly edge: number;
  /** The open arcs that pass it: those of `edge`, and of any edges that lie on top of that one. */
  readonly arcs: readonly number[];
  /** How far it is from the start of `edge`: as a share of its length, and in straight pieces. */
  readonly share: number;
  readonly segments: number;
  /** Sites of one component can all reach each other. NONE promises nothing. */
  readonly component: number;
}

/** The stretch between a site and a state, along part of `arc` or, if that is NONE, of no length. */
export interface Ramp {
  readonly state: number;
  readonly arc: number;
  readonly cost: number;
  readonly time: number;
  readonly distance: number;
}

export class Graph {
  readonly network: Network;
  readonly states: StateGraph;
  readonly components: Int32Array;
  /** Every cost is an integer, and every sum of them exact. */
  readonly integral: boolean;
  readonly symmetric: boolean;
  readonly rule: TieRule;

  constructor(network: Network, known?: { states: States; components: Int32Array }) {
    const { nodeCount, from, costs, times = costs, distances } = network;
    checkLimit(nodeCount, MAX_GRAPH_NODES, "node", "space.graph.nodes");
    checkLimit(from.length, MAX_GRAPH_EDGES, "edge", "space.graph.edges");
    this.network = network;
    this.states = new StateGraph(network, known?.states);
    this.components = known?.components ?? strongComponents(this.states.links);

    const total = { cost: 0, time: 0, distance: 0 };
    let [whole, symmetric, ownTimes] = [true, !this.restricted, false];
    for (let arc = 0; arc < costs.length; arc++) {
      symmetric &&= costs[arc] === costs[arc ^ 1] && times[arc] === times[arc ^ 1];
      if (costs[arc] === Infinity) continue;
      whole &&= Number.isInteger(costs[arc]);
      ownTimes ||= times[arc] !== costs[arc];
      total.cost += costs[arc];
      total.time += times[arc];
      total.distance += distances?.[arc >> 1] ?? 0;
    }
    this.integral = whole && total.cost * (this.states.count - nodeCount + 1) <= Number.MAX_SAFE_INTEGER;
    this.symmetric = symmetric;
    const perTime = ownTimes ? TIME_OVER_DISTANCE / (total.time || 1) : 0;
    const perDistance = distances ? 1 / (total.distance || 1) : 0;
    this.rule = new TieRule(perTime, perDistance, this.integral ? 0.25 / total.cost : Infinity);
  }

  /** Some turn is forbidden. */
  get restricted(): boolean {
    return this.states.count > this.network.nodeCount;
  }

  timeOf(arc: number): number {
    return (this.network.times ?? this.network.costs)[arc];
  }

  distanceOf(arc: number): number {
    const { distances, costs } = this.network;
    return distances === undefined ? costs[arc] : distances[arc >> 1];
  }

  anchorAt(node: number, component = this.components[node]): Anchor {
    return { node, edge: NONE, arcs: [], share: 0, segments: 0, component };
  }

  /** The ramps by which a site is left or, if `arriving`, reached. A way forgets its turns at a site. */
  rampsOf(anchor: Anchor, arriving: boolean): Ramp[] {
    const { states } = this;
    const { node, arcs, share } = anchor;
    if (node !== NONE) {
      return (arriving && this.restricted ? states.at(node) : [node]).map((state) => ({
        state,
        arc: NONE,
        cost: 0,
        time: 0,
        distance: 0,
      }));
    }
    return arcs.flatMap((arc) => {
      const part = this.runsWith(anchor, arc) === arriving ? share : 1 - share;
      return (arriving ? states.before(arc) : [states.after(arc)]).map((state) => this.ramp(state, arc, part));
    });
  }

  /** The ways from one site straight to another on the same edge, which pass no state. */
  waysAlongEdge(from: Anchor, to: Anchor): Ramp[] {
    if (from.edge === NONE || from.edge !== to.edge) return [];
    const arcs = from.arcs.filter(
      (arc) => from.share === to.share || this.runsWith(from, arc) === from.share < to.share,
    );
    return arcs.map((arc) => this.ramp(NONE, arc, Math.abs(to.share - from.share)));
  }

  /** Whether one of an anchor's arcs runs from the start of its edge to the end. */
  private runsWith({ edge }: Anchor, arc: number): boolean {
    const { from } = this.network;
    return (from[arc >> 1] === from[edge]) === ((arc & 1) === 0);
  }

  private ramp(state: number, arc: number, share: number): Ramp {
    const cost = share * this.network.costs[arc];
    return { state, arc, cost, time: share * this.timeOf(arc), distance: share * this.distanceOf(arc) };
  }
}
