/** The costs between nodes, in the one shape that every directed search and bound works on. */

import { sumError } from "../../core/rounding.ts";
import { ANY } from "../../model/tour/model.ts";
import { rotated } from "../../structures/indices.ts";
import type { Tour } from "../plan.ts";
import type { Regions } from "../rules/reach.ts";
import { NONE, type Visits } from "../rules/visits.ts";
import type { Nodes } from "./nodes.ts";

/** A table for this many nodes takes 32 MB. */
export const MOST_TABLE_NODES = 2048;
/** The share of their cost by which legs may differ from their reverses in a network that is nearly mirrored. */
const MOST_SKEW = 0.6;

/** A node for each visit, in the order of the loop. Only a closed tour that `before` does not bind may be rotated. */
export type Loop = Int32Array;

export type Measure = (from: number, to: number) => number;

/** Whoever keeps the best loop so far. */
export interface LoopKeeper {
  readonly bestCost: number;
  /** Takes note of a loop that honours `before`. */
  offer(loop: Loop): void;
}

/** The nodes nearest to each node, where there are too many pairs to look at all. */
export interface Nearby {
  readonly width: number;
  /** `width` a node, nearest first, and NONE after the last. Never the depot or a node of the same visit. */
  readonly heads: Int32Array;
  readonly costs: Float64Array;
  /** No node that is left out costs less. */
  readonly radius: Float64Array;
}

export interface Costs {
  /** All costs, row-major, or a way to work one out. The depot is node 0 of either. */
  source: Float64Array | Measure;
  /** What stands for a missing way: more than any tour costs. Infinity if no way is missing. */
  missing: number;
  /** A height for each node such that a leg costs about as much more than its reverse as it climbs. */
  tilt?: Float64Array;
  /** The tilt explains the whole difference, for every pair but those with the depot. */
  mirrored: boolean;
  nearby?: Nearby;
  /** Costs between far nodes are estimates. Those in `nearby` and those of the depot are true all the same. */
  estimated?: boolean;
}

export class Network {
  readonly visits: Visits;
  readonly nodes: Nodes;
  readonly size: number;
  readonly table: Float64Array | null;
  readonly missing: number;
  readonly mirrored: boolean;
  readonly nearby: Nearby | null;
  readonly estimated: boolean;
  /** Some visit has more than one node. */
  readonly hasChoices: boolean;
  readonly halfTilt: Float64Array;
  private readonly measure: Measure;

  constructor(visits: Visits, nodes: Nodes, { source, missing, tilt, mirrored, nearby, estimated }: Costs) {
    this.visits = visits;
    this.nodes = nodes;
    this.size = nodes.count;
    this.table = typeof source === "function" ? null : source;
    this.measure = typeof source === "function" ? source : (from, to) => source[from * nodes.count + to];
    this.missing = missing;
    this.mirrored = mirrored;
    this.nearby = nearby ?? null;
    this.estimated = estimated ?? false;
    this.hasChoices = nodes.count > visits.count;
    this.halfTilt = tilt?.map((height) => height / 2) ?? new Float64Array(nodes.count);
  }

  cost(from: number, to: number): number {
    return this.table !== null ? this.table[from * this.size + to] : this.measure(from, to);
  }

  /** The cost with the tilt taken out. Around a loop, weights add up to the same as costs. */
  weight(from: number, to: number): number {
    return this.cost(from, to) + (this.halfTilt[from] - this.halfTilt[to]);
  }

  /** Writes the costs from a node, with Infinity for each leg that no tour takes. */
  usableRow(from: number, row: Float64Array): void {
    const { size, table, missing } = this;
    const { visitOf, firstOf } = this.nodes;
    const { precedence } = this.visits;
    const visit = visitOf[from];
    if (table !== null) row.set(table.subarray(from * size, (from + 1) * size));
    else for (let to = 0; to < size; to++) row[to] = this.measure(from, to);
    row.fill(Infinity, firstOf[visit], firstOf[visit + 1]);
    if (missing === Infinity && precedence.isEmpty) return;
    for (let to = 0; to < size; to++)
      if (row[to] >= missing || precedence.forbids(visit, visitOf[to])) row[to] = Infinity;
  }

  /** At least `missing` if the loop needs a way that does not exist. */
  loopCost(loop: Loop): number {
    let cost = 0;
    for (let position = 0; position < loop.length; position++) {
      cost += this.cost(loop[position], loop[(position + 1) % loop.length]);
    }
    return cost;
  }

  /**
   * A scale for the costs: the median change when two legs of a loop that are one apart swap their heads. It is a little
   * more than a leg, but for what every leg into or out of a stop costs alike, such as the time spent there.
   */
  typicalChange(loop: Loop): number {
    const cost = (from: number, to: number) => this.cost(loop[from % loop.length], loop[to % loop.length]);
    const changes = Float64Array.from(loop, (_, at) =>
      Math.abs(cost(at, at + 3) + cost(at + 2, at + 1) - cost(at, at + 1) - cost(at + 2, at + 3)),
    );
    const noise = sumError(1, this.loopCost(loop) % this.missing);
    const real = changes.filter((change) => change > noise && change < this.missing / 2).sort();
    return real[real.length >> 1] ?? 1;
  }

  /** Whether the legs of a loop differ little from their reverses: by default, once the tilt is taken out. */
  isNearlyMirrored(loop: Loop, by: "weight" | "cost" = "weight"): boolean {
    if (this.mirrored) return true;
    // By cost, a free leg with a dear reverse counts too.
    const leastSize = by === "cost" ? this.loopCost(loop) / loop.length : 0;
    let skew = 0;
    let total = 0;
    for (const [position, from] of loop.entries()) {
      const to = loop[(position + 1) % loop.length];
      const cost = this.cost(from, to);
      if (cost >= this.missing) continue;
      total += cost;
      skew += Math.min(2 * Math.max(cost, leastSize), Math.abs(this[by](to, from) - this[by](from, to)));
    }
    return skew < MOST_SKEW * total;
  }

  /** The loop through these stops, at the first node of each. Stops that are no visit's are passed over. */
  loopThrough(order: ArrayLike<number>): Loop {
    const { visitOf, hasDepot } = this.visits;
    const stops = Array.from(order).filter((stop) => visitOf[stop] !== NONE);
    const nodes = stops.map((stop) => this.firstNodeOf(stop));
    return Int32Array.from(hasDepot ? [0, ...nodes] : nodes);
  }

  /** Null if the loop needs a missing way. `regions` is given with `reach`. */
  tourOf(loop: Loop | null, regions: Regions | null): Tour | null {
    if (loop === null || this.loopCost(loop) >= this.missing) return null;
    const { visits, nodes } = this;
    const { start, end } = visits.model;
    const turn = start === ANY ? 0 : loop.findIndex((node) => nodes.visitOf[node] === 0);
    const visited = Array.from(rotated(loop, turn).subarray(+visits.hasDepot));
    const cells = visited.map((node) => nodes.cellOf[node]);
    if (regions !== null && visits.hasDepot) {
      if (end !== ANY) cells.push(regions.nearestTo(end, cells[cells.length - 1], true));
      if (start !== ANY) cells.unshift(regions.nearestTo(start, cells[0], false));
    }
    return { order: visits.withEnds(visited.map((node) => nodes.stopOf[node])), cells };
  }

  firstNodeOf(stop: number): number {
    return this.nodes.stopOf.indexOf(stop, this.nodes.firstOf[this.visits.visitOf[stop]]);
  }

  /** Whether the loop, read from its first node, keeps every pair of `before`. */
  honoursBefore(loop: Loop): boolean {
    const { later } = this.visits.precedence;
    const visited = new Uint8Array(later.length);
    return loop.every((node) => {
      const stop = this.nodes.stopOf[node];
      if (stop === NONE) return true;
      visited[stop] = 1;
      return later[stop].every((other) => visited[other] === 0);
    });
  }
}

/** The loop that starts at node 0 and follows `next`. */
export function loopOf(next: ArrayLike<number>, length: number, first = 0): Loop {
  const loop = new Int32Array(length);
  for (let position = 0, node = first; position < length; position++, node = next[node]) loop[position] = node;
  return loop;
}

/** A cost above that of any tour whose legs cost at most `dearest`. */
export function missingCost(visits: Visits, dearest: number): number {
  return 2 * (visits.count + 1) * dearest || 1;
}

/** Replaces each Infinity in the table by a cost above that of any tour, and returns it; Infinity if there is none. */
export function fillMissing(visits: Visits, table: Float64Array): number {
  if (!table.includes(Infinity)) return Infinity;
  let dearest = 0;
  for (let cell = 0; cell < table.length; cell++)
    if (table[cell] > dearest && table[cell] < Infinity) dearest = table[cell];
  const missing = missingCost(visits, dearest);
  for (let cell = 0; cell < table.length; cell++) if (table[cell] === Infinity) table[cell] = missing;
  return missing;
}
