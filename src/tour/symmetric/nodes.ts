/**
 * The stops as the search sees them: numbered so that close stops have close numbers, and with the stops that share a
 * place taken as one node, since they would fill each other's lists of neighbours. Time: O(n).
 */

import { safeBound } from "../../core/rounding.ts";
import { ANY, type TourModel } from "../../model/tour/model.ts";
import type { Embedding } from "../../space/embedding.ts";
import type { Sites } from "../../space/sites.ts";
import { curveOrder } from "../../structures/curve.ts";
import { countingUp, gather } from "../../structures/indices.ts";
import type { Tour } from "../plan.ts";

/** The kernel's moves need this many nodes. */
const FEWEST_NODES = 8;
const NO_STOP = -1;

/** The roles of a one-way stroke's ends, as the kernel has them. No edge joins two nodes of one role. */
export const ENTRY = 1;
export const EXIT = 2;

/** How a tour begins and ends. `start` and `end` are nodes or ANY. */
export type Ends = Pick<TourModel, "closed" | "start" | "end">;

export class Nodes implements Ends {
  readonly count: number;
  readonly closed: boolean;
  readonly start: number;
  readonly end: number;
  /** The stop that stands for each node. */
  readonly stops: Int32Array;
  /** Of the nodes. Missing unless the search can go by it, and node i is then stop i. */
  readonly embedding: Embedding | undefined;
  /** With strokes: the other end of each node's, or the node itself. */
  readonly mates?: Int32Array;
  /** With one-way strokes: each node's role, or 0. */
  readonly roles?: Uint8Array;
  /** The stop after each stop at the same node, or NO_STOP. */
  private readonly duplicates: Int32Array;
  private readonly sites: Sites;

  /** If `giveUp` turns true, the nodes are left in any order and with no embedding. */
  constructor(model: TourModel, giveUp?: () => boolean) {
    const { sites, start, end } = model;
    const embedding = sites.onAnyGrid || (sites.connected && !sites.searched) ? sites.embedding : undefined;
    const order = embedding ? curveOrder(embedding.axes, giveUp) : countingUp(sites.count);
    this.sites = sites;
    this.duplicates = new Int32Array(sites.count).fill(NO_STOP);
    let axes = giveUp?.() ? undefined : embedding?.axes.map((axis) => gather(axis, order));
    this.stops =
      axes && sites.triangleSlack < Infinity && !model.strokes ? this.joinDuplicates(order, axes, model) : order;
    if (this.stops.length < sites.count) axes = embedding?.axes.map((axis) => gather(axis, this.stops));
    this.embedding = embedding && axes && { ...embedding, axes };
    this.count = this.stops.length;
    this.closed = model.closed;
    this.start = start === ANY ? ANY : this.stops.indexOf(start);
    this.end = end === ANY ? ANY : this.stops.indexOf(end);
  }

  /** A safe bound on the tours of all the stops, from one on the tours of the nodes. `size` is as for `safeBound`. */
  boundOnStops(value: number, size = value): number {
    const { sites } = this;
    const hidden = sites.count - this.count;
    return safeBound(hidden === 0 ? value : value - hidden * sites.triangleSlack, sites.count, sites, size);
  }

  tourOf(order: Int32Array): Tour {
    return { order: this.stopsOf(order) };
  }

  /** The stops of an order of the nodes, which is turned or changed as little as the start and the end demand. */
  stopsOf(order: Int32Array): Int32Array {
    const { count, start, end, stops, duplicates } = this;
    const visits = new Int32Array(duplicates.length);
    const origin = start === ANY ? 0 : order.indexOf(start);
    let length = 0;
    for (let step = 0; step < count; step++) {
      const node = order[origin + step < count ? origin + step : origin + step - count];
      if (node !== end) for (let stop = stops[node]; stop !== NO_STOP; stop = duplicates[stop]) visits[length++] = stop;
    }
    if (end === ANY) return visits;
    for (let stop = stops[end], place = visits.length; stop !== NO_STOP; stop = duplicates[stop])
      visits[--place] = stop;
    return visits;
  }

  /** The nodes in the order in which their stops are visited. */
  nodesOf(visits: Int32Array): Int32Array {
    const nodeOf = new Int32Array(visits.length).fill(NO_STOP);
    for (let node = 0; node < this.count; node++) nodeOf[this.stops[node]] = node;
    return visits.map((stop) => nodeOf[stop]).filter((node) => node !== NO_STOP);
  }

  /**
   * Keeps one stop of each run at one place, a fixed start or end for choice, and chains the others behind it.
   * `axes` are in the same order as the stops.
   */
  private joinDuplicates(order: Int32Array, axes: Float64Array[], { start, end }: TourModel): Int32Array {
    const { duplicates } = this;
    const [xs, ys, zs = xs] = axes;
    let count = 0;
    let spare = order.length - FEWEST_NODES;
    for (let index = 0; index < order.length; index++) {
      const stop = order[index];
      const kept = count > 0 ? order[count - 1] : NO_STOP;
      const fixed = stop === start || stop === end;
      const bothFixed = fixed && (kept === start || kept === end);
      const samePlace =
        index > 0 && xs[index] === xs[index - 1] && ys[index] === ys[index - 1] && zs[index] === zs[index - 1];
      if (!samePlace || bothFixed || spare-- <= 0) {
        order[count++] = stop;
      } else if (fixed) {
        duplicates[stop] = kept;
        order[count - 1] = stop;
      } else {
        duplicates[stop] = duplicates[kept];
        duplicates[kept] = stop;
      }
    }
    return order.subarray(0, count);
  }
}
