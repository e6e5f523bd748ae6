/**
 * The Held-Karp bound: the Lagrangian relaxation of a tour's degree constraints, with a penalty (a multiplier) at each
 * node. Subgradient steps raise the penalties on a sparse graph, whose trees prove nothing; now and then the tree over
 * all pairs is found, which gives a true bound and the edges that the sparse graph lacks. Time: O(n log n) a step.
 * Source: Held and Karp, "The traveling-salesman problem and minimum spanning trees: part II", 1971.
 *
 * An open tour is a spanning tree. A closed one is a 1-tree: a spanning tree and the dearer of its two edges at the
 * special node, which weighs at least as much as that node's second cheapest. Ties are in every tree and cost nothing,
 * so a special node that has one closes the tree with its cheapest other edge.
 */
import type { Allowance } from "../../core/budget.ts";
import { ANY, type TourModel } from "../../model/tour/model.ts";
import { KBest } from "../../structures/k-best.ts";
import { Edges, NO_NODE } from "../../structures/sparse-graph.ts";
import { clusterStepper } from "./cluster-steps.ts";
import { SpanningForest } from "./spanning-forest.ts";

interface Nodes extends Pick<TourModel, "closed" | "start" | "end"> {
  readonly count: number;
  /** The node to which each is tied, or itself. */
  readonly mates?: Int32Array;
  /** Makes a sum safe from rounding, if no partial sum was larger than `size`. */
  boundOnStops(value: number, size: number): number;
}

export interface SpanningCosts {
  /** Quick, and never below the true cost. */
  cost(a: number, b: number): number;
  /** Edges that hold a minimum spanning tree over all pairs, with each node's penalty added to its edges' true costs. */
  spanningEdges(penalties: Float64Array, expired: () => boolean): Edges | null;
}

export const SPECIAL_NODE = 0;
/** The neighbours of each node that the sparse graph starts with. */
const SPARSE_BREADTH = 6;
const MOST_STEPS = 1000;
const WORK_PER_EDGE = 40;
/**
 * The true bound costs as much as dozens of steps. It is taken again after this much of the ascent if the sparse graph
 * gave nearly the same value, and sooner if it did not.
 */
const CHECK_INTERVAL = { agreed: 0.45, disagreed: 0.1, agreement: 0.997, fewestSteps: 25 };

interface Ascent {
  nodes: Nodes;
  costs: SpanningCosts;
  /** A row for each node. */
  neighbours: Int32Array;
  /** The true cost from SPECIAL_NODE to each node. */
  specialCosts: Float64Array;
  /** Its edges join the sparse graph, since penalties grow without end in a graph that holds no tour. */
  tour: Int32Array;
  /** Hears of each true bound. */
  onValue(value: number): void;
}

/** Climbs while the allowance lasts, and then takes the true bound, unless `expired` cuts that short. */
export function heldKarpBound(ascent: Ascent, allowance: Allowance, expired: () => boolean): void {
  const { nodes, costs, specialCosts, onValue } = ascent;
  const { sparse, learn } = sparseGraph(ascent);
  const forest = new SpanningForest(nodes.count);
  const penalties = new Float64Array(nodes.count);
  /** Each node's degree in the latest tree, less two: the subgradient. */
  const excess = new Int32Array(nodes.count);
  const mateOf = (node: number) => (node === ANY ? ANY : (nodes.mates?.[node] ?? node));
  const takeStep = clusterStepper(nodes.count, sparse.select(forest.of(sparse, penalties)));
  addTies(sparse, nodes);
  const { agreed, disagreed, agreement, fewestSteps } = CHECK_INTERVAL;
  const work = WORK_PER_EDGE * sparse.count;
  let nextCheck = { progress: 2 * disagreed, step: 2 * fewestSteps };
  for (let step = 1; step <= MOST_STEPS && allowance.spend(work) && !expired(); step++) {
    const progress = Math.max(step / MOST_STEPS, allowance.used());
    const estimate = measure(sparse);
    if (progress >= nextCheck.progress && step >= nextCheck.step && progress < 1 - disagreed) {
      const interval = estimate - check() <= (1 - agreement) * Math.abs(estimate) ? agreed : disagreed;
      nextCheck = { progress: progress + interval, step: step + fewestSteps };
    }
    takeStep(penalties, excess, progress);
  }
  check();

  /** Takes the true bound at the present penalties, and returns it. */
  function check(): number {
    const edges = costs.spanningEdges(penalties, expired);
    if (edges === null) return 0;
    for (let edge = 0; edge < edges.count; edge++) learn(edges.ends[2 * edge], edges.ends[2 * edge + 1]);
    // With ties forced in, a minimum spanning tree needs no edges but those of one without.
    addTies(edges, nodes);
    const value = measure(edges);
    const largest = penalties.reduce((most, penalty) => Math.max(most, Math.abs(penalty)), 0);
    // No partial sum is larger than this, nor is any weight that was compared in choosing the tree.
    const moved = penalties.reduce((sum, penalty, node) => sum + Math.abs(penalty * excess[node]), 0);
    onValue(nodes.boundOnStops(value, Math.abs(value) + 2 * moved + 4 * largest));
    return value;
  }

  /** The bound that would hold if these were the only edges. Leaves the subgradient in `excess`. */
  function measure(edges: Edges): number {
    const tree = forest.of(edges, penalties);
    let value = 0;
    excess.fill(-2);
    for (let index = 0; index < tree.length; index++) {
      const edge = tree[index];
      value += Math.max(0, edges.costs[edge]);
      excess[edges.ends[2 * edge]]++;
      excess[edges.ends[2 * edge + 1]]++;
    }
    if (nodes.closed) value += closeOneTree();
    else countEnds(nodes);
    for (let node = 0; node < excess.length; node++) value += excess[node] * penalties[node];
    return value;
  }

  function closeOneTree(): number {
    const least = twoLeast(SPECIAL_NODE, (node) => specialCosts[node] + penalties[node]);
    if (least.count === 0) return 0;
    const other = least.items[mateOf(SPECIAL_NODE) === SPECIAL_NODE ? least.count - 1 : 0];
    excess[SPECIAL_NODE]++;
    excess[other]++;
    return specialCosts[other];
  }

  /** An end lacks one edge. A free end is taken where that costs the bound most. */
  function countEnds({ start, end }: Nodes): void {
    const [least, second] = twoLeast(Math.max(start, end), (node) => penalties[node]).items;
    const outerEnd = (node: number) => (penalties[mateOf(node)] < penalties[node] ? mateOf(node) : node);
    excess[start === ANY ? least : outerEnd(start)]++;
    excess[end !== ANY ? outerEnd(end) : start === ANY ? second : least]++;
  }

  /** The two nodes with the least finite weights, but for `skipped` and its mate. */
  function twoLeast(skipped: number, weightOf: (node: number) => number): KBest {
    const least = new KBest(2);
    const mate = mateOf(skipped);
    for (let node = 0; node < nodes.count; node++)
      if (node !== skipped && node !== mate) least.offer(node, weightOf(node));
    return least;
  }
}

function addTies(edges: Edges, { mates }: Nodes): void {
  for (const [node, mate] of mates?.entries() ?? []) if (mate > node) edges.add(node, mate, -Infinity);
}

/** The edges between near neighbours and those of the tour. `learn` adds another, if it is new. */
function sparseGraph({ nodes: { count, mates }, costs, neighbours, tour }: Ascent) {
  const sparse = new Edges(Math.ceil(0.7 * SPARSE_BREADTH * count));
  const rowWidth = neighbours.length / count;
  const learned = new Set<number>();
  const lists = (node: number, other: number) => {
    for (let rank = 0; rank < SPARSE_BREADTH; rank++) if (neighbours[node * rowWidth + rank] === other) return true;
    return false;
  };
  const learn = (a: number, b: number) => {
    const key = Math.min(a, b) * count + Math.max(a, b);
    if (lists(a, b) || lists(b, a) || learned.has(key) || mates?.[a] === b) return;
    learned.add(key);
    const cost = costs.cost(a, b);
    if (cost < Infinity) sparse.add(a, b, cost);
  };
  for (let node = 0; node < count; node++) {
    for (let rank = 0; rank < SPARSE_BREADTH; rank++) {
      const other = neighbours[node * rowWidth + rank];
      if (other === NO_NODE) break;
      if (other > node || !lists(other, node)) sparse.add(node, other, costs.cost(node, other));
    }
  }
  for (let place = 0; place < tour.length; place++) learn(tour[place], tour[(place + 1) % tour.length]);
  return { sparse, learn };
}
