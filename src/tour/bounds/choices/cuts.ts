/**
 * Finds generalised subtour elimination constraints that the columns' values break: a set of nodes without the root is
 * entered and left at least as often as any one visit is made inside it. The sets that are tried are the components of
 * Kruskal's method, heaviest edges first. Time: O(edges).
 * Source: Fischetti, Salazar and Toth, "A branch-and-cut algorithm for the symmetric generalized traveling salesman
 * problem", 1997.
 */
import { countingSort, countingUp } from "../../../structures/indices.ts";
import { NONE } from "../../rules/visits.ts";
import type { Bregman } from "./bregman.ts";
import type { Columns } from "./columns.ts";

/** The second is beside the node's own value, which may be small. */
const LEAST_VIOLATION = { ofSet: 0.08, ofPair: { share: 0.02, amount: 0.001 } };
const LIGHTEST_EDGE = 0.01;
const VALUE_RANKS = 256;
/** Larger sets make long rows, and add next to nothing. */
const MOST_MEMBERS = 40;

/** Where the set is a node and another visit: the two are joined no more often than the node is chosen. */
export function addPairCuts(columns: Columns, program: Bregman): void {
  const { firsts, targets } = columns.graph;
  const { visitOf } = columns.network.nodes;
  const { values, sides } = program;
  const { share, amount } = LEAST_VIOLATION.ofPair;
  const joined = new Float64Array(columns.network.visits.count);
  for (let node = 0; node < visitOf.length; node++) {
    if (values[node] === 0) continue;
    const [first, end] = [firsts[node], firsts[node + 1]];
    let most = 0;
    for (let slot = first; slot < end; slot++) {
      const visit = visitOf[targets[slot]];
      joined[visit] += values[columns.edgeAt(slot)];
      if (joined[visit] > joined[most]) most = visit;
    }
    if (joined[most] > (1 + share) * values[node] + amount) {
      sides.add(node);
      sides.endSide();
      for (let slot = first; slot < end; slot++) if (visitOf[targets[slot]] === most) sides.add(columns.edgeAt(slot));
      program.endRow(1);
    }
    for (let slot = first; slot < end; slot++) joined[visitOf[targets[slot]]] = 0;
  }
  program.work += 3 * targets.length;
}

export function addSubtourCuts(columns: Columns, program: Bregman): void {
  const { network, graph, firstEdge } = columns;
  const { firsts, targets } = graph;
  const { firstOf } = network.nodes;
  const { sides } = program;
  const { cuts, next } = violatedComponents(columns, program.values);
  const lastCutOf = new Int32Array(network.size).fill(NONE);
  for (const [cut, { head, size, visit }] of cuts.entries()) {
    for (let node = head, left = size; left > 0; node = next[node], left--) lastCutOf[node] = cut;
    for (let node = head, left = size; left > 0; node = next[node], left--) {
      for (let column = node + network.size; column < firstEdge; column += network.size) sides.add(column);
      for (let slot = firsts[node]; slot < firsts[node + 1]; slot++) {
        if (lastCutOf[targets[slot]] !== cut) sides.add(columns.edgeAt(slot));
      }
    }
    sides.endSide();
    for (let node = firstOf[visit]; node < firstOf[visit + 1]; node++) if (lastCutOf[node] === cut) sides.add(node);
    program.endRow(2);
  }
  program.work += 5 * targets.length;
}

/** Its members are the first `size` on the list from `head`, and `visit` is the one that is made inside it most. */
interface Cut {
  head: number;
  size: number;
  visit: number;
}

/** Of components that grow one from another, only those that are violated more than the ones before and after. */
function violatedComponents(columns: Columns, values: Float64Array): { cuts: Cut[]; next: Int32Array } {
  const { size, nodes } = columns.network;
  const { ends } = columns.graph;
  const components = new Components(columns, values);
  const { headOf, sizes, visits } = components;
  const cuts: Cut[] = [];
  const violations = new Float64Array(size);
  const growing = new Array<Cut | undefined>(size);
  for (const edge of heaviestFirst(columns, values)) {
    const one = headOf[ends[2 * edge]];
    const other = headOf[ends[2 * edge + 1]];
    if (one === other || Math.min(one, other) < nodes.firstOf[1] || sizes[one] + sizes[other] > MOST_MEMBERS) continue;
    const head = sizes[one] >= sizes[other] ? one : other;
    const part = one + other - head;
    const violation = components.absorb(head, part);
    const grows = violation > Math.max(LEAST_VIOLATION.ofSet, violations[head], violations[part]);
    if (!grows && growing[head]) cuts.push(growing[head]);
    if (!grows && growing[part]) cuts.push(growing[part]);
    growing[part] = undefined;
    growing[head] = grows ? { head, size: sizes[head], visit: visits[head] } : undefined;
    violations[head] = violation;
  }
  for (const cut of growing) if (cut) cuts.push(cut);
  return { cuts, next: components.next };
}

function heaviestFirst({ graph, firstEdge }: Columns, values: Float64Array): Int32Array {
  const edges: number[] = [];
  for (let edge = 0; edge < graph.edgeCount; edge++) if (values[firstEdge + edge] > LIGHTEST_EDGE) edges.push(edge);
  const ranks = new Int32Array(edges.map((edge) => Math.max(0, VALUE_RANKS * (1 - values[firstEdge + edge]))));
  return countingSort(countingUp(edges.length), ranks, VALUE_RANKS).map((at) => edges[at]);
}

/** A component is a list of nodes, and is named by its head. */
class Components {
  readonly headOf: Int32Array;
  readonly next: Int32Array;
  readonly sizes: Int32Array;
  /** The visit that is made inside each most, and how much. */
  readonly visits: Int32Array;
  private readonly shares: Float64Array;
  /** The value of the legs into and out of each. */
  private readonly crossing: Float64Array;
  private readonly lasts: Int32Array;
  private readonly columns: Columns;
  private readonly values: Float64Array;

  constructor(columns: Columns, values: Float64Array) {
    const { size, nodes } = columns.network;
    this.columns = columns;
    this.values = values;
    this.headOf = countingUp(size);
    this.next = new Int32Array(size).fill(NONE);
    this.sizes = new Int32Array(size).fill(1);
    this.visits = nodes.visitOf.slice();
    this.shares = values.slice(0, size);
    this.crossing = this.shares.map((chosen) => 2 * chosen);
    this.lasts = countingUp(size);
  }

  /** Returns by how much the union breaks its constraint. */
  absorb(head: number, part: number): number {
    const { columns, values, headOf, next, shares, crossing, lasts } = this;
    const { firsts, targets } = columns.graph;
    const { visitOf, firstOf } = columns.network.nodes;
    crossing[head] += crossing[part];
    for (let node = part; node !== NONE; node = next[node]) {
      for (let slot = firsts[node]; slot < firsts[node + 1]; slot++) {
        if (headOf[targets[slot]] === head) crossing[head] -= 2 * values[columns.edgeAt(slot)];
      }
    }
    for (let node = part; node !== NONE; node = next[node]) headOf[node] = head;
    next[lasts[head]] = part;
    lasts[head] = lasts[part];
    this.sizes[head] += this.sizes[part];
    for (let node = part; node !== NONE; node = next[node]) {
      const visit = visitOf[node];
      let share = 0;
      for (let member = firstOf[visit]; member < firstOf[visit + 1]; member++) {
        if (headOf[member] === head) share += values[member];
      }
      if (share <= shares[head]) continue;
      shares[head] = share;
      this.visits[head] = visit;
    }
    return 2 * shares[head] - crossing[head];
  }
}
