/**
 * What every leg weighs above the duals of the sets that it leaves. The nodes are laid in a line on which each set is a
 * stretch, so one pass outward from a tail meets its sets in turn, innermost first. Time: O(nodes²).
 */
import type { Nodes } from "../../directed/nodes.ts";
import { NONE } from "../../rules/visits.ts";
import type { Arborescence } from "./arborescence.ts";
import type { Relaxation } from "./relaxation.ts";

/** No slack of the row is below `least`, and without choices one equals it. */
type RowUser = (tail: number, costs: Float64Array, slacks: Float64Array, least: number) => void;

/** For each node in turn, gives `use` the costs of its legs and their slacks. False if cut short. */
export function forEachRow(relaxation: Relaxation, hasDuals: boolean, expired: () => boolean, use: RowUser): boolean {
  const { network, prices, subtours, tree } = relaxation;
  const { size, nodes, visits } = network;
  const loneVisits = { parents: new Int32Array(visits.count).fill(NONE), duals: new Float64Array(visits.count) };
  const line = new Line(nodes, hasDuals ? tree.sets : loneVisits, prices);
  const costs = new Float64Array(size);
  const slacks = new Float64Array(size);
  for (let tail = 0; tail < size; tail++) {
    if ((tail & 15) === 15 && expired()) return false;
    network.usableRow(tail, costs);
    const refund = prices[tail] + (subtours?.earnings[tail] ?? 0);
    slacks[tail] = Infinity;
    const least = Math.min(line.pass(tail, -1, refund, costs, slacks), line.pass(tail, 1, refund, costs, slacks));
    subtours?.charge(tail, slacks);
    use(tail, costs, slacks, least);
  }
  return true;
}

/** A set's depth is the sum of its dual and those of the sets around it, but for the outermost, which may be huge. */
class Line {
  /** By place: the node, its price, and the depth of the least set that also holds the place before. */
  private readonly nodeAt: Int32Array;
  private readonly priceAt: Float64Array;
  private readonly depthBefore: Float64Array;
  /** By node. */
  private readonly places: Int32Array;
  private readonly depths: Float64Array;
  private readonly outermostDuals: Float64Array;

  constructor({ count, firstOf, visitOf }: Nodes, { parents, duals }: Arborescence["sets"], prices: Float64Array) {
    const sizes = new Int32Array(parents.length);
    for (const visit of visitOf) sizes[visit]++;
    for (const [set, parent] of parents.entries()) if (parent !== NONE) sizes[parent] += sizes[set];
    const depths = new Float64Array(parents.length);
    const outermostDuals = new Float64Array(parents.length);
    const starts = new Int32Array(parents.length);
    const filled = new Int32Array(parents.length);
    this.depthBefore = new Float64Array(count).fill(Infinity);
    for (let set = parents.length - 1, taken = 0; set >= 0; set--) {
      const parent = parents[set];
      const isOutermost = parent === NONE;
      depths[set] = isOutermost ? 0 : depths[parent] + duals[set];
      outermostDuals[set] = isOutermost ? duals[set] : outermostDuals[parent];
      starts[set] = isOutermost ? taken : starts[parent] + filled[parent];
      if (isOutermost || filled[parent] > 0) this.depthBefore[starts[set]] = isOutermost ? -Infinity : depths[parent];
      if (isOutermost) taken += sizes[set];
      else filled[parent] += sizes[set];
    }
    this.places = visitOf.map((visit, node) => starts[visit] + node - firstOf[visit]);
    this.depths = Float64Array.from(visitOf, (visit) => depths[visit]);
    this.outermostDuals = Float64Array.from(visitOf, (visit) => outermostDuals[visit]);
    this.nodeAt = new Int32Array(count);
    for (const [node, place] of this.places.entries()) this.nodeAt[place] = node;
    this.priceAt = Float64Array.from(this.nodeAt, (node) => prices[node]);
  }

  /** Writes the slacks of the legs to the nodes on one side of `tail`, and returns the least. */
  pass(tail: number, step: number, refund: number, costs: Float64Array, slacks: Float64Array): number {
    const { nodeAt, priceAt, depthBefore } = this;
    const behind = step < 0 ? 1 : 0;
    let least = Infinity;
    let shared = Infinity;
    let paid = 0;
    for (let place = this.places[tail] + step; place >= 0 && place < nodeAt.length; place += step) {
      if (depthBefore[place + behind] < shared) {
        shared = depthBefore[place + behind];
        paid = this.depths[tail] + (shared === -Infinity ? this.outermostDuals[tail] : -shared);
      }
      const head = nodeAt[place];
      const slack = costs[head] + (priceAt[place] - refund) - paid;
      slacks[head] = slack;
      if (slack < least) least = slack;
    }
    return least;
  }
}
