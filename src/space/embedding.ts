/** Sites as points in three dimensions, with lower bounds on their costs that rule out a whole box of them at once. */
import { EARTH_RADIUS } from "./globe.ts";
import { type PlaneSites, TSPLIB_EARTH_RADIUS } from "./plane.ts";
import type { Sites } from "./sites.ts";

export interface Embedding {
  /** The x, y and z of each site. */
  axes: readonly [Float64Array, Float64Array, Float64Array];
  /** No two sites cost less that are at least this far apart along each axis. */
  leastCost(dx: number, dy: number, dz: number): number;
  /** A plane that lies under the cost of every offset, but for rounding: its height at this offset, and its `slope`. */
  tangent(dx: number, dy: number, dz: number, slope: Float64Array): number;
}

/** Covers the rounding by which two formulas for one angle differ. */
const SHY = 1 - 1e-12;
/** TSPLIB takes an arc cosine, which is off by up to this many radians near 0 and π. */
const ARC_COSINE_ERROR = 1e-7;

/** Undefined where costs do not follow from coordinates. */
export function embed(sites: Sites): Embedding | undefined {
  if (sites.kind === "globe") return onSphere([sites.xs, sites.ys, sites.zs], EARTH_RADIUS, 0);
  if (sites.kind !== "plane") return undefined;
  if (sites.metric !== "tsplib-geo") return onPlane(sites);
  const { xs: lats, ys: lons } = sites;
  const xs = lats.map((lat, site) => Math.cos(lat) * Math.cos(lons[site]));
  const ys = lats.map((lat, site) => Math.cos(lat) * Math.sin(lons[site]));
  return onSphere([xs, ys, lats.map(Math.sin)], TSPLIB_EARTH_RADIUS, ARC_COSINE_ERROR);
}

/** Before rounding, every metric is convex, and so lies above its tangents. */
function onPlane(sites: PlaneSites): Embedding {
  const { metric } = sites;
  const roundedOff = sites.round === undefined ? 0 : 1 / sites.scale;
  const unit = metric === "tsplib-att" ? Math.sqrt(0.1) : 1;
  return {
    axes: [sites.xs, sites.ys, new Float64Array(sites.count)],
    leastCost: (dx, dy) => sites.costOfOffset(dx, dy),
    tangent(dx, dy, _dz, slope) {
      slope[2] = 0;
      if (metric === "squared-euclidean") {
        slope[0] = 2 * dx;
        slope[1] = 2 * dy;
        return dx * dx + dy * dy - roundedOff;
      }
      if (metric === "manhattan" || metric === "chebyshev") {
        const across = Math.abs(dx) >= Math.abs(dy);
        slope[0] = metric === "manhattan" || across ? Math.sign(dx) : 0;
        slope[1] = metric === "manhattan" || !across ? Math.sign(dy) : 0;
      } else {
        const perLength = unit / (Math.sqrt(dx * dx + dy * dy) || Infinity);
        slope[0] = dx * perLength;
        slope[1] = dy * perLength;
      }
      return slope[0] * dx + slope[1] * dy - roundedOff;
    },
  };
}

/** The angle under a chord is a series in its length whose terms are all positive and convex. These are the first. */
function onSphere(axes: Embedding["axes"], radius: number, angleError: number): Embedding {
  const leastCost = (dx: number, dy: number, dz: number) => {
    const square = dx * dx + dy * dy + dz * dz;
    const angle = Math.sqrt(square) * (1 + square * (1 / 24 + square * (3 / 640 + square * (5 / 7168))));
    return radius * (SHY * angle - angleError);
  };
  return {
    axes,
    leastCost,
    tangent(dx, dy, dz, slope) {
      const square = dx * dx + dy * dy + dz * dz;
      const growth = 1 + square * (3 / 24 + square * (15 / 640 + square * (35 / 7168)));
      const perLength = (radius * SHY * growth) / (Math.sqrt(square) || Infinity);
      slope[0] = dx * perLength;
      slope[1] = dy * perLength;
      slope[2] = dz * perLength;
      return leastCost(dx, dy, dz);
    },
  };
}
