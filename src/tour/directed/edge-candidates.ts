/**
 * The candidate edges of a symmetric form: for each exit its best legs out, and for each entry its best legs in.
 * Where all pairs can be looked at, the best are those of least reduced cost, by the duals of the bound if it has been
 * worked out. Those also price the way out of each cluster, which nearest neighbours would never offer.
 * Source: Helsgaun, "An effective implementation of the Lin-Kernighan traveling salesman heuristic", 2000 (α-nearness).
 * Time: O(n²), or O(n) from `nearby`.
 */
import { NO_NODE } from "../../structures/sparse-graph.ts";
import type { Relaxation } from "../bounds/directed/relaxation.ts";
import { forEachRow } from "../bounds/directed/slacks.ts";
import { NONE } from "../rules/visits.ts";
import { NEIGHBOURS } from "../symmetric/geometry.ts";
import type { Nearby, Network } from "./network.ts";
import type { SymmetricForm } from "./symmetric-form.ts";

/** Rows of NEIGHBOURS, as the engine takes them. Null if `expired` turns true. */
export function candidateEdges(
  form: SymmetricForm,
  relaxation: Relaxation,
  hasDuals: boolean,
  expired: () => boolean,
): Int32Array | null {
  const { network } = relaxation;
  const { entryOf, exitOf } = form;
  const lists = new NeighbourRows(form.count);
  if (network.nearby !== null) return offerNearby(form, network, network.nearby, lists, expired) ? lists.nodes : null;

  const { bars } = lists;
  const finished = forEachRow(relaxation, hasDuals, expired, (tail, _, slacks, least) => {
    const exit = exitOf[tail];
    // Starting after the node spreads ties over all the nodes.
    for (let step = 1; step < slacks.length; step++) {
      const head = tail + step < slacks.length ? tail + step : tail + step - slacks.length;
      const slack = slacks[head] - least;
      if (slack < bars[exit] || slack < bars[entryOf[head]]) lists.offer(exit, entryOf[head], slack);
    }
  });
  return finished ? lists.nodes : null;
}

function offerNearby(
  form: SymmetricForm,
  { size, visits }: Network,
  { width, heads }: Nearby,
  lists: NeighbourRows,
  expired: () => boolean,
): boolean {
  const offer = (tail: number, head: number) => {
    const [exit, entry] = [form.exitOf[tail], form.entryOf[head]];
    lists.offer(exit, entry, form.cost(Math.min(exit, entry), Math.max(exit, entry)));
  };
  for (let node = +visits.hasDepot; node < size; node++) {
    if ((node & 255) === 0 && expired()) return false;
    for (let slot = node * width; slot < (node + 1) * width && heads[slot] !== NONE; slot++) {
      offer(node, heads[slot]);
      if (form.directed) offer(heads[slot], node);
    }
    if (!visits.hasDepot) continue;
    offer(0, node);
    offer(node, 0);
  }
  return true;
}

/** For each node, the other ends of its edges with the least keys. */
class NeighbourRows {
  readonly nodes: Int32Array;
  /** The key that an edge must beat to join each row. */
  readonly bars: Float64Array;
  private readonly keys: Float64Array;

  constructor(count: number) {
    this.nodes = new Int32Array(count * NEIGHBOURS).fill(NO_NODE);
    this.keys = new Float64Array(count * NEIGHBOURS).fill(Infinity);
    this.bars = new Float64Array(count).fill(Infinity);
  }

  offer(a: number, b: number, key: number): void {
    if (key < this.bars[a]) this.insert(a, b, key);
    if (key < this.bars[b]) this.insert(b, a, key);
  }

  private insert(node: number, other: number, key: number): void {
    const { nodes, keys } = this;
    const first = node * NEIGHBOURS;
    const last = first + NEIGHBOURS - 1;
    let slot = first;
    while (slot < last && nodes[slot] !== other) slot++;
    if (keys[slot] <= key) return;
    for (; slot > first && keys[slot - 1] > key; slot--) {
      nodes[slot] = nodes[slot - 1];
      keys[slot] = keys[slot - 1];
    }
    nodes[slot] = other;
    keys[slot] = key;
    this.bars[node] = keys[last];
  }
}
