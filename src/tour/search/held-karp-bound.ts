/**
 * A lower bound from spanning trees with a penalty at each node. The penalties are raised by subgradient steps on a
 * sparse graph, whose trees prove nothing; now and then the tree over all pairs is found, which gives a true bound and
 * the edges that the sparse graph lacks.
 * Source: Held and Karp, "The traveling-salesman problem and minimum spanning trees: part II", 1971.
 *
 * An open tour is a spanning tree. A closed one is a spanning tree and the dearer of its two edges at any chosen node,
 * the hub, and that edge weighs at least as much as the hub's second cheapest.
 */
import type { Allowance } from "../../core/budget.ts";
import { ANY } from "../../space/tour-model.ts";
import { Adjacency, Edges } from "./edges.ts";
import { type Expired, type Geometry, NEIGHBOURS, NO_NODE } from "./geometry.ts";
import { FLOAT_MARGIN } from "./incumbent.ts";
import type { Nodes } from "./nodes.ts";
import { SpanningForest } from "./spanning-forest.ts";
import { T } from "./tune.ts";

export const HUB = 0;
const WORK_PER_EDGE = 25;

export class HeldKarpBound {
  /** The best true bound so far. */
  value = 0;
  readonly penalties: Float64Array;
  private readonly nodes: Nodes;
  private readonly geometry: Geometry;
  private readonly hubCosts: Float64Array;
  private readonly forest: SpanningForest;
  private readonly sparse: Edges;
  private readonly firstEdges: Adjacency;
  /** The edges at each node in the latest tree, less two. */
  private readonly excess: Int32Array;

  /** `hubCosts`, for a closed tour, holds the true cost from node HUB to each node. */
  constructor(nodes: Nodes, geometry: Geometry, neighbours: Int32Array, hubCosts: Float64Array) {
    this.nodes = nodes;
    this.geometry = geometry;
    this.hubCosts = hubCosts;
    this.penalties = new Float64Array(nodes.count);
    this.excess = new Int32Array(nodes.count);
    this.forest = new SpanningForest(nodes.count);
    this.sparse = sparseGraph(nodes.count, geometry, neighbours);
    this.firstEdges = new Adjacency(nodes.count, this.sparse);
  }

  /** Climbs while the allowance lasts, taking the true bound `checks` times, the last at the end. */
  ascend(allowance: Allowance, checks: number, expired: Expired): void {
    const { penalties, excess, sparse } = this;
    const drift = new Float64Array(penalties.length);
    const rates = new Float64Array(penalties.length).fill(1);
    const meanEdge = this.measure(sparse) / penalties.length;
    let checked = 0;
    const T0 = T("minrate", 1);
    const MAX = T("iters", 600);
    const m = T("mom", 0.7),
      s0 = T("s0", 0.05),
      s1 = T("s1", 0.001),
      up = T("up", 1),
      down = T("down", 1);
    for (let step = 0; step < MAX && allowance.spend(WORK_PER_EDGE * sparse.count) && !expired(); step++) {
      const progress = Math.max(step / MAX, allowance.used());
      const stride = meanEdge * s0 * (s1 / s0) ** progress;
      for (let node = 0; node < penalties.length; node++) {
        const agree = excess[node] * drift[node];
        if (agree > 0) rates[node] = Math.min(rates[node] * up, 1000);
        else if (agree < 0) rates[node] = Math.max(rates[node] * down, T0);
        drift[node] = m * drift[node] + (1 - m) * excess[node];
        penalties[node] += stride * drift[node] * rates[node];
      }
      if (progress * checks > checked + 1) {
        checked++;
        this.check(expired);
      } else {
        this.measure(sparse);
      }
    }
    this.check(expired);
  }

  /** Takes the true bound at the present penalties. */
  private check(expired: Expired): void {
    const { penalties, sparse } = this;
    const edges = this.geometry.spanningEdges(penalties, expired);
    if (edges === null) return;
    const tree = edges.select(this.forest.of(edges, penalties));
    const value = this.measure(tree);
    const largest = penalties.reduce((most, penalty) => Math.max(most, Math.abs(penalty)), 0);
    this.value = Math.max(this.value, value - FLOAT_MARGIN * (Math.abs(value) + 4 * largest * penalties.length));
    for (let edge = 0; edge < tree.count; edge++) {
      const a = tree.ends[2 * edge];
      const b = tree.ends[2 * edge + 1];
      if (tree.costs[edge] < this.firstEdges.costOf(a, b)) sparse.add(a, b, tree.costs[edge]);
    }
  }

  /** The bound that would hold if these were the only edges. Leaves the subgradient in `excess`. */
  private measure(edges: Edges): number {
    const { penalties, excess } = this;
    const { ends, costs } = edges;
    const tree = this.forest.of(edges, penalties);
    let value = 0;
    excess.fill(-2);
    for (let index = 0; index < tree.length; index++) {
      const edge = tree[index];
      value += costs[edge];
      excess[ends[2 * edge]]++;
      excess[ends[2 * edge + 1]]++;
    }
    if (this.nodes.closed) value += this.closeAtHub();
    else this.countEnds();
    for (let node = 0; node < excess.length; node++) value += excess[node] * penalties[node];
    return value;
  }

  private closeAtHub(): number {
    const { hubCosts, penalties, excess } = this;
    const [cheapest, second] = twoLeast(penalties.length, HUB, (node) => hubCosts[node] + penalties[node]);
    const other = second === NO_NODE ? cheapest : second;
    if (other === NO_NODE) return 0;
    excess[HUB]++;
    excess[other]++;
    return hubCosts[other];
  }

  /** An end lacks one edge. A free end is taken where that costs the bound most. */
  private countEnds(): void {
    const { penalties, excess } = this;
    const { start, end } = this.nodes;
    const [least, second] = twoLeast(penalties.length, Math.max(start, end), (node) => penalties[node]);
    excess[start === ANY ? least : start]++;
    excess[end !== ANY ? end : start === ANY ? second : least]++;
  }
}

/** The two nodes with the least finite weights, but for `skipped`. */
function twoLeast(count: number, skipped: number, weightOf: (node: number) => number): [number, number] {
  let [least, second] = [NO_NODE, NO_NODE];
  let [leastWeight, secondWeight] = [Infinity, Infinity];
  for (let node = 0; node < count; node++) {
    const weight = weightOf(node);
    if (weight >= secondWeight || node === skipped) continue;
    if (weight < leastWeight) [least, leastWeight, second, secondWeight] = [node, weight, least, leastWeight];
    else [second, secondWeight] = [node, weight];
  }
  return [least, second];
}

function sparseGraph(count: number, geometry: Geometry, neighbours: Int32Array): Edges {
  const SPARSE_BREADTH = T("sparse", 6);
  const edges = new Edges(Math.ceil(0.7 * SPARSE_BREADTH * count));
  for (let node = 0; node < count; node++) {
    for (let rank = 0; rank < SPARSE_BREADTH; rank++) {
      const other = neighbours[node * NEIGHBOURS + rank];
      if (other === NO_NODE) break;
      let listed = false;
      if (other < node) {
        for (let back = 0; back < SPARSE_BREADTH; back++) listed ||= neighbours[other * NEIGHBOURS + back] === node;
      }
      if (!listed) edges.add(node, other, geometry.cost(node, other));
    }
  }
  return edges;
}
