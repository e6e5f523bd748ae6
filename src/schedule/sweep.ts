/**
 * Goes through the stops near a given one: they are sorted along one axis, and a sweep spreads both ways until that axis
 * alone puts the rest too far. Time: O(√n) a sweep for scattered places; O(n) on a matrix or a grid with walls.
 * Source: Friedman, Baskett and Shustek, "An algorithm for finding nearest neighbors", 1975.
 */
import { EARTH_RADIUS } from "../space/globe.ts";
import type { Sites } from "../space/sites.ts";

/** Keeps a chord, which is compared with an arc, on the safe side of its rounding. */
const CHORD_MARGIN = 1 - 1e-9;

export class Sweep {
  private readonly axis: Axis;
  /** The stops along the axis, and each stop's place among them. */
  private readonly order: Int32Array;
  private readonly ranks: Int32Array;

  constructor(sites: Sites, stops: readonly number[]) {
    this.axis = axisOf(sites);
    const { positions } = this.axis;
    this.order = Int32Array.from(stops.toSorted((a, b) => positions[a] - positions[b]));
    this.ranks = new Int32Array(sites.count);
    for (let rank = 0; rank < stops.length; rank++) this.ranks[this.order[rank]] = rank;
  }

  /**
   * Calls `visit` on other stops, and returns on how many. `visit` returns a radius, which never grows; no stop that
   * costs less than the last radius to reach or to come from is left out.
   */
  around(stop: number, visit: (other: number) => number): number {
    const { order } = this;
    const { positions, leastCost } = this.axis;
    let below = this.ranks[stop] - 1;
    let above = this.ranks[stop] + 1;
    while (below >= 0 || above < order.length) {
      const gapBelow = below >= 0 ? positions[stop] - positions[order[below]] : Infinity;
      const gapAbove = above < order.length ? positions[order[above]] - positions[stop] : Infinity;
      const radius = visit(gapBelow < gapAbove ? order[below--] : order[above++]);
      if ((above - below) % 8 === 0 && leastCost(Math.min(gapBelow, gapAbove)) >= radius) break;
    }
    return above - below - 2;
  }
}

interface Axis {
  readonly positions: Float64Array;
  /** The least cost between two sites this far apart on the axis. */
  readonly leastCost: (gap: number) => number;
}

function axisOf(sites: Sites): Axis {
  if (sites.kind === "globe") {
    return { positions: widest([sites.xs, sites.ys, sites.zs]), leastCost: (gap) => gap * EARTH_RADIUS * CHORD_MARGIN };
  }
  if (sites.kind === "plane" && sites.metric !== "tsplib-geo") {
    return { positions: widest([sites.xs, sites.ys]), leastCost: (gap) => sites.costOfOffset(gap, 0) };
  }
  if (sites.kind === "grid" && sites.grid.open) {
    const positions = Float64Array.from(sites.cells, (cell) => cell % sites.grid.width);
    return { positions, leastCost: (gap) => gap * sites.grid.cheapestEntry };
  }
  return { positions: new Float64Array(sites.count), leastCost: () => 0 };
}

function widest(axes: Float64Array[]): Float64Array {
  const spreads = axes.map((axis) => axis.reduce((sum, position) => sum + Math.abs(position - axis[0]), 0));
  return axes[spreads.indexOf(Math.max(...spreads))];
}
