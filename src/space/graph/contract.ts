/**
 * Builds a contraction hierarchy. States are taken out one by one, the least important first, and a shortcut replaces
 * each way through one that a local search finds no witness for. Priorities are brought up to date lazily.
 * Sources: Geisberger, Sanders, Schultes and Delling, "Contraction hierarchies", 2008; the priority from Abraham,
 * Delling, Goldberg and Werneck, "Hierarchical hub labelings for shortest paths", 2012. Time: near linear on roads.
 */
import { MinHeap } from "../../structures/heap.ts";
import { doubled } from "../../structures/indices.ts";
import type { Graph } from "./graph.ts";
import { DOWN, type Hierarchy, NO_HIERARCHY, UP } from "./hierarchy.ts";
import { Remaining } from "./remaining.ts";

/** A search for witnesses gives up after this many states. For the first guess at a priority, it takes about two steps. */
const SETTLED_PER_NEIGHBOUR = 50;
/** How much the growth of the graph counts in a priority, beside the levels of shortcuts under the state. */
const GROWTH_WEIGHT = 2;
/** A state with more neighbours than this is guessed to be among the most important, without a look at its pairs. */
const MOST_GUESSED_DEGREE = 100;
/** Arcs scanned for witnesses. Roads need a tenth of this; a large lattice with no faster roads needs ever more. */
const MOST_WORK = { base: 2e9, perLink: 1000 };

/** NO_HIERARCHY if the graph is too dense for one, or building it takes too much work. */
export function contract(graph: Graph): Hierarchy {
  const { count, links } = graph.states;
  const remaining = new Remaining(graph);
  if (remaining.isTooDense) return NO_HIERARCHY;
  const shortcuts = new Shortcuts(remaining, graph);
  const levels = new Int32Array(count);
  const queue = new MinHeap();
  for (let state = 0; state < count; state++) {
    const degree = remaining.degrees[state];
    queue.push(degree > MOST_GUESSED_DEGREE ? degree : shortcuts.around(state, 1 + degree), state);
  }

  const ranks = new Int32Array(count);
  const firsts = new Int32Array(count + 1);
  // Roads seldom fill this, and room that is never written takes no memory.
  let heads = new Int32Array(Math.ceil(1.5 * remaining.size));
  let costs = new Float64Array(2 * heads.length);
  let vias = new Int32Array(2 * heads.length);
  const mostWork = MOST_WORK.base + MOST_WORK.perLink * links.heads.length;
  for (let rank = 0, size = 0; rank < count; ) {
    const state = queue.pop();
    const degree = remaining.degrees[state];
    if (remaining.isTooDense || shortcuts.work > mostWork) return NO_HIERARCHY;
    const priority = levels[state] + shortcuts.around(state, SETTLED_PER_NEIGHBOUR * degree);
    if (queue.size > 0 && priority > queue.topKey()) {
      queue.push(priority, state);
      continue;
    }
    while (size + degree > heads.length) [heads, costs, vias] = [doubled(heads), doubled(costs), doubled(vias)];
    for (let slot = remaining.firsts[state], end = slot + degree; slot < end; slot++, size++) {
      const neighbour = remaining.heads[slot];
      const back = remaining.slotOf(neighbour, state);
      heads[size] = neighbour;
      costs[2 * size + UP] = remaining.costs[slot];
      vias[2 * size + UP] = remaining.vias[slot];
      costs[2 * size + DOWN] = remaining.costs[back];
      vias[2 * size + DOWN] = remaining.vias[back];
      levels[neighbour] = Math.max(levels[neighbour], levels[state] + 1);
      remaining.remove(neighbour, back);
    }
    remaining.takeOut(state);
    shortcuts.addAll(rank);
    ranks[state] = rank;
    firsts[++rank] = size;
  }
  const size = firsts[count];
  for (let slot = 0; slot < size; slot++) heads[slot] = ranks[heads[slot]];
  return {
    ranks,
    firsts,
    heads: heads.subarray(0, size),
    costs: costs.subarray(0, 2 * size),
    vias: vias.subarray(0, 2 * size),
  };
}

/** The shortcuts that taking one state out would need. */
class Shortcuts {
  work = 0;
  /** Five numbers for each, as `Remaining.add` takes them. */
  private list = new Float64Array(64);
  private length = 0;
  private readonly graph: Remaining;
  private readonly rule: Graph["rule"];
  /** Then one search settles both ways between two neighbours. */
  private readonly symmetric: boolean;
  private readonly heap = new MinHeap();
  /** Of the latest search for witnesses: the cost and weight of the way to each state, and the states reached. */
  private readonly costs: Float64Array;
  private readonly weights: Float64Array;
  private readonly reached: Int32Array;
  /** For each state that still lacks a witness: the slot that leads there from the state taken out, plus 1. */
  private readonly wanted: Int32Array;

  constructor(remaining: Remaining, { states, rule, symmetric }: Graph) {
    this.graph = remaining;
    this.rule = rule;
    this.symmetric = symmetric;
    this.costs = new Float64Array(states.count).fill(Infinity);
    this.weights = new Float64Array(states.count);
    this.reached = new Int32Array(states.count);
    this.wanted = new Int32Array(states.count);
  }

  /** Finds them, and returns how they compare with the arcs that would go, in number and in links spanned. */
  around(state: number, mostSettled: number): number {
    const { graph, wanted, symmetric } = this;
    const { heads, costs, weights, spans } = graph;
    const first = graph.firsts[state];
    const end = first + graph.degrees[state];
    let [removed, removedSpan, addedSpan] = [1, 1, 0];
    this.length = 0;
    for (let slot = first; slot < end; slot++) {
      const tail = heads[slot];
      const into = graph.slotOf(tail, state);
      if (costs[slot] < Infinity) {
        removed++;
        removedSpan += spans[slot];
      }
      if (costs[into] === Infinity) continue;
      removed++;
      removedSpan += spans[into];
      for (let out = symmetric ? slot : first; out < end; out++) {
        if (out !== slot && costs[out] < Infinity) wanted[heads[out]] = out + 1;
      }
      this.findWitnesses(tail, into, state, mostSettled);
      for (let out = first; out < end; out++) {
        const head = heads[out];
        if (wanted[head] === 0) continue;
        wanted[head] = 0;
        const cost = costs[into] + costs[out];
        const weight = weights[into] + weights[out];
        const span = spans[into] + spans[out];
        addedSpan += symmetric ? 2 * span : span;
        this.note(tail, head, cost, weight, span);
        if (symmetric) this.note(head, tail, cost, weight, span);
      }
    }
    return GROWTH_WEIGHT * (this.length / 5 / removed + addedSpan / removedSpan);
  }

  addAll(via: number): void {
    const { list } = this;
    for (let at = 0; at < this.length; at += 5) {
      this.graph.add(list[at], list[at + 1], list[at + 2], list[at + 3], list[at + 4], via);
    }
  }

  private note(tail: number, head: number, cost: number, weight: number, span: number): void {
    if (this.length + 5 > this.list.length) this.list = doubled(this.list);
    const { list } = this;
    list[this.length++] = tail;
    list[this.length++] = head;
    list[this.length++] = cost;
    list[this.length++] = weight;
    list[this.length++] = span;
  }

  /** Clears `wanted` at each neighbour of `avoided` to which `source` has another way as good as the one through it. */
  private findWitnesses(source: number, into: number, avoided: number, mostSettled: number): void {
    const { graph, rule, heap, costs, weights, reached, wanted } = this;
    const { firsts, degrees, heads, costs: arcCosts, weights: arcWeights } = graph;
    const first = firsts[avoided];
    const end = first + degrees[avoided];
    let limit = this.dearestWanted(into, first, end);
    if (limit < 0) return;

    let reachedCount = 1;
    reached[0] = source;
    costs[source] = weights[source] = 0;
    heap.clear();
    heap.push(0, source);
    for (let settled = 0; settled < mostSettled && heap.size > 0 && heap.topKey() <= limit; ) {
      const key = heap.topKey();
      const state = heap.pop();
      if (key > costs[state]) continue;
      settled++;
      this.work += degrees[state];
      for (let slot = firsts[state], last = slot + degrees[state]; slot < last; slot++) {
        const cost = key + arcCosts[slot];
        const head = heads[slot];
        if (cost > limit || cost >= costs[head] || head === avoided) continue;
        if (costs[head] === Infinity) reached[reachedCount++] = head;
        costs[head] = cost;
        weights[head] = weights[state] + arcWeights[slot];
        heap.push(cost, head);
        const out = wanted[head] - 1;
        if (out < 0) continue;
        const through = arcCosts[into] + arcCosts[out];
        if (cost > through || rule.beats(through, arcWeights[into] + arcWeights[out], cost, weights[head])) continue;
        wanted[head] = 0;
        if (through >= limit) limit = this.dearestWanted(into, first, end);
      }
    }
    for (let index = 0; index < reachedCount; index++) costs[reached[index]] = Infinity;
  }

  /** -1 if none is wanted. */
  private dearestWanted(into: number, first: number, end: number): number {
    const { heads, costs } = this.graph;
    let dearest = -1;
    for (let out = first; out < end; out++) {
      if (this.wanted[heads[out]] > 0) dearest = Math.max(dearest, costs[into] + costs[out]);
    }
    return dearest;
  }
}
