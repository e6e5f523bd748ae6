/** The arcs on which the ascent starts where there are no choices, and the clusters that they form. Time: O(n²). */
import { KBest } from "../../../structures/k-best.ts";
import { Adjacency, Edges, NO_NODE } from "../../../structures/sparse-graph.ts";
import { NEIGHBOURS } from "../../symmetric/geometry.ts";
import { NeighbourList } from "../../symmetric/neighbour-list.ts";
import { clusterStepper, type Stepper } from "../cluster-steps.ts";
import { SpanningForest } from "../spanning-forest.ts";
import { ArcList, Arcs } from "./arcs.ts";
import type { Relaxation } from "./relaxation.ts";

const BREADTH = 5;
/** Relative neighbours are sought among the nearest and about this many others. */
const SAMPLE = 250;

/**
 * Each node is joined both ways to its successor in `next`, its nearest at the first prices, and its relative neighbours, which lead from
 * cluster to cluster: where those are lacking, prices run away. Null if `expired` turns true.
 */
export function neighbourArcs(
  relaxation: Relaxation,
  next: Int32Array,
  expired: () => boolean,
): { arcs: Arcs; stepper: Stepper } | null {
  const edges = neighbourEdges(relaxation, next, expired);
  if (edges === null) return null;
  const { network } = relaxation;
  const { size, missing, nodes, visits } = network;
  const { firsts, targets } = new Adjacency(size, edges);
  const arcs = new ArcList();
  const add = (tail: number, head: number) => {
    const cost = network.cost(tail, head);
    const isUsable = cost < missing && !visits.precedence.forbids(nodes.visitOf[tail], nodes.visitOf[head]);
    if (isUsable || next[tail] === head) arcs.add(tail, head, cost);
  };
  for (let head = 1; head < size; head++) add(0, head);
  for (let tail = 1; tail < size; tail++) {
    add(tail, 0);
    for (const head of targets.subarray(firsts[tail], firsts[tail + 1])) add(tail, head);
  }
  const forest = new SpanningForest(size).of(edges, new Float64Array(size));
  return { arcs: new Arcs(nodes, arcs), stepper: clusterStepper(size, edges.select(forest)) };
}

/** Between the nodes other than the root. An edge costs the mean of its two legs, or the one that exists. */
function neighbourEdges({ network, prices }: Relaxation, next: Int32Array, expired: () => boolean): Edges | null {
  const { size, missing } = network;
  const edges = new Edges(BREADTH * size);
  const row = new Float64Array(size);
  const others = new Int32Array(size);
  const chosen = new Int32Array(NEIGHBOURS);
  const list = new NeighbourList();
  const nearest = new KBest(NEIGHBOURS);
  const stride = Math.ceil(size / SAMPLE);
  const between = (a: number, b: number) => network.weight(a, b);
  for (let node = 1; node < size; node++) {
    if ((node & 15) === 15 && expired()) return null;
    network.usableRow(node, row);
    nearest.clear();
    let count = 0;
    for (let step = 1, sampled = 1; step < size; step++) {
      const other = node + step < size ? node + step : node + step - size;
      row[other] += prices[other] - prices[node];
      const isSampled = step === sampled;
      if (isSampled) sampled += stride;
      if (other === 0 || !(row[other] < (isSampled ? Infinity : nearest.bar))) continue;
      nearest.offer(other, row[other]);
      others[count++] = other;
    }
    list.choose(others, count, row, between);
    list.writeRow(chosen, 0);
    for (const other of [...chosen.subarray(0, BREADTH), next[node]]) {
      if (other === NO_NODE || other === 0) continue;
      const [there, back] = [network.cost(node, other), network.cost(other, node)];
      edges.add(node, other, Math.max(there, back) < missing ? (there + back) / 2 : Math.min(there, back));
    }
  }
  return edges;
}
