/**
 * The columns of the linear program for a tour with choices, whose legs are taken without their direction. Each node has
 * one for being chosen, one for its legs to nodes that are not near, and on a path one for each of the depot's legs.
 * The edges between near nodes follow. Time: O(edges).
 */
import { Incidence } from "../../../structures/incidence.ts";
import { Edges } from "../../../structures/sparse-graph.ts";
import type { Nearby, Network } from "../../directed/network.ts";
import { NONE } from "../../rules/visits.ts";

/** Column `kind * nodes + node`. */
export const KIND = { chosen: 0, far: 1, first: 2, last: 3 };

export class Columns {
  readonly network: Network;
  readonly graph: Incidence;
  readonly costs: Float64Array;
  /** The column of edge 0. */
  readonly firstEdge: number;

  constructor(network: Network, nearby: Nearby) {
    const { size, visits, missing } = network;
    this.network = network;
    this.graph = new Incidence(size, edgesOf(nearby));
    this.firstEdge = size * (1 + (visits.hasDepot ? KIND.last : KIND.far));
    this.costs = new Float64Array(this.firstEdge + this.graph.edgeCount);
    this.costs.set(this.graph.weights, this.firstEdge);
    // A leg that neither end lists costs at least both their radii.
    for (let node = 0; node < size; node++) this.costs[KIND.far * size + node] = nearby.radius[node] / 2;
    const weightOf = (from: number, to: number) =>
      network.cost(from, to) < missing ? network.weight(from, to) : Infinity;
    for (let node = 1; visits.hasDepot && node < size; node++) {
      this.costs[KIND.first * size + node] = weightOf(0, node);
      this.costs[KIND.last * size + node] = weightOf(node, 0);
    }
  }

  edgeAt(slot: number): number {
    return this.firstEdge + (this.graph.darts[slot] >> 1);
  }
}

function edgesOf({ width, heads, costs, radius }: Nearby): Edges {
  const edges = new Edges(heads.length);
  const lists = (node: number, other: number, cost: number) => {
    if (cost > radius[node]) return false;
    for (let slot = node * width; slot < (node + 1) * width; slot++) if (heads[slot] === other) return true;
    return false;
  };
  for (let node = 0; node < radius.length; node++) {
    for (let slot = node * width; slot < (node + 1) * width && heads[slot] !== NONE; slot++) {
      if (heads[slot] > node || !lists(heads[slot], node, costs[slot])) edges.add(node, heads[slot], costs[slot]);
    }
  }
  return edges;
}
