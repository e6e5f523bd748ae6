/** Costs from each of one list of places to each of another, for a solver that cannot afford to store them all. */
import { EARTH_RADIUS } from "./globe.ts";
import { TSPLIB_EARTH_RADIUS } from "./plane.ts";
import type { Sites } from "./sites.ts";

/** Infinity forbids a pair. A `CostTable` is one of these. */
export interface PairCosts {
  readonly rows: number;
  readonly cols: number;
  cost(row: number, col: number): number;
  /** Writes a row's costs into `costs`, from `offset` on. */
  readRow(row: number, costs: Float64Array, offset?: number): void;
}

/** The sites as points of a box, from which whole groups of them can be ruled out at once. */
export interface Embedding {
  /** The x, y and z of each site. */
  axes: readonly [Float64Array, Float64Array, Float64Array];
  /** No two sites cost less that are at least this far apart along each axis. */
  leastCost(dx: number, dy: number, dz: number): number;
}

/** Rows are the first sites, and columns the last: the same ones, if there are no more than that. */
export class SitePairs implements PairCosts {
  readonly sites: Sites;
  readonly rows: number;
  readonly cols: number;
  /** The site of column 0. */
  readonly firstCol: number;
  private siteCosts: Float64Array | undefined;

  constructor(sites: Sites, rows: number, cols: number) {
    this.sites = sites;
    this.rows = rows;
    this.cols = cols;
    this.firstCol = sites.count - cols;
  }

  cost(row: number, col: number): number {
    return this.sites.cost(row, this.firstCol + col);
  }

  readRow(row: number, costs: Float64Array, offset = 0): void {
    if (this.sites.kind === "grid" && !this.sites.grid.open) {
      this.siteCosts ??= new Float64Array(this.sites.count);
      this.sites.row(row, this.siteCosts);
      costs.set(this.siteCosts.subarray(this.firstCol), offset);
    } else {
      for (let col = 0; col < this.cols; col++) costs[offset + col] = this.cost(row, col);
    }
  }
}

/** Covers the rounding by which two formulas for one angle differ. */
const SHY = 1 - 1e-12;
/** TSPLIB takes an arc cosine, which is off by up to this many radians near 0 and π. */
const ARC_COSINE_ERROR = 1e-7;

/** Undefined where costs do not follow from coordinates. */
export function embed(sites: Sites): Embedding | undefined {
  if (sites.kind === "globe") {
    return { axes: [sites.xs, sites.ys, sites.zs], leastCost: (dx, dy, dz) => EARTH_RADIUS * leastAngle(dx, dy, dz) };
  }
  if (sites.kind !== "plane") return undefined;
  const { xs, ys } = sites;
  if (sites.metric !== "tsplib-geo") {
    return { axes: [xs, ys, new Float64Array(xs.length)], leastCost: (dx, dy) => sites.costOfOffset(dx, dy) };
  }
  return {
    axes: [
      xs.map((lat, site) => Math.cos(lat) * Math.cos(ys[site])),
      xs.map((lat, site) => Math.cos(lat) * Math.sin(ys[site])),
      xs.map(Math.sin),
    ],
    leastCost: (dx, dy, dz) => TSPLIB_EARTH_RADIUS * (leastAngle(dx, dy, dz) - ARC_COSINE_ERROR),
  };
}

/** The first terms of the series for the angle under a chord, all of which are positive. */
function leastAngle(dx: number, dy: number, dz: number): number {
  const square = dx * dx + dy * dy + dz * dz;
  return SHY * Math.sqrt(square) * (1 + square * (1 / 24 + square * (3 / 640 + square * (5 / 7168))));
}
