/**
 * Costs between points of a plane under a metric, each leg rounded if asked. Time: O(1) a cost.
 * Source of the two TSPLIB metrics: Reinelt, "TSPLIB 95", sections 2.4 and 2.5.
 */
import { WayfoldError } from "../core/errors.ts";
import type { Metric } from "../core/types/space.ts";
import type { PlaneSettings } from "../core/validate/space.ts";
import { type Distances, rowByPairs } from "./distances.ts";

/** A leg of exactly 10.48 may compute as 10.479999…; this much of a last digit is forgiven before rounding. */
export const ROUNDING_SLACK = 1e-9;
export const TSPLIB_EARTH_RADIUS = 6378.388;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: TSPLIB's published optima use this value
const TSPLIB_PI = 3.141592;

export class PlaneSites implements Distances {
  readonly kind = "plane";
  readonly symmetric = true;
  readonly count: number;
  readonly integral: boolean;
  readonly metric: Metric;
  readonly round: PlaneSettings["round"];
  /** 10 to the power of the decimals kept. */
  readonly scale: number;
  /** As given, except for `tsplib-geo`: latitudes and longitudes in radians. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;

  constructor({ metric, round, decimals }: PlaneSettings, xs: Float64Array, ys: Float64Array) {
    if (decimals !== undefined && round === undefined) {
      throw new WayfoldError("missing-field", "space.round", 'decimals needs round: "nearest", "up" or "down"');
    }
    this.count = xs.length;
    this.metric = metric;
    this.round = round;
    this.scale = 10 ** (decimals ?? 0);
    this.xs = metric === "tsplib-geo" ? xs.map(tsplibRadians) : xs;
    this.ys = metric === "tsplib-geo" ? ys.map(tsplibRadians) : ys;
    this.integral =
      metric.startsWith("tsplib") ||
      (round !== undefined && this.scale === 1) ||
      (metric !== "euclidean" && xs.every(Number.isInteger) && ys.every(Number.isInteger));
  }

  cost(from: number, to: number): number {
    const { xs, ys } = this;
    if (this.metric !== "tsplib-geo") return this.costOfOffset(xs[from] - xs[to], ys[from] - ys[to]);
    return from === to ? 0 : tsplibGeo(xs[from], ys[from], xs[to], ys[to]);
  }

  /** The cost of a leg with these sides; it never falls as either grows in size. Not for `tsplib-geo`. */
  costOfOffset(dx: number, dy: number): number {
    switch (this.metric) {
      case "euclidean":
        return this.rounded(Math.sqrt(dx * dx + dy * dy));
      case "manhattan":
        return this.rounded(Math.abs(dx) + Math.abs(dy));
      case "chebyshev":
        return this.rounded(Math.max(Math.abs(dx), Math.abs(dy)));
      case "squared-euclidean":
        return this.rounded(dx * dx + dy * dy);
      default:
        return Math.ceil(Math.sqrt((dx * dx + dy * dy) / 10));
    }
  }

  row(from: number, costs: Float64Array): void {
    rowByPairs(this, from, costs);
  }

  private rounded(length: number): number {
    const { round, scale } = this;
    if (round === undefined) return length;
    if (round === "nearest") return Math.floor(length * scale + (0.5 + ROUNDING_SLACK)) / scale;
    if (round === "down") return Math.floor(length * scale + ROUNDING_SLACK) / scale;
    return Math.max(0, Math.ceil(length * scale - ROUNDING_SLACK)) / scale;
  }
}

/** TSPLIB writes 38°24′ as 38.24. */
function tsplibRadians(degreesAndMinutes: number): number {
  const degrees = Math.trunc(degreesAndMinutes);
  return (TSPLIB_PI * (degrees + (5 * (degreesAndMinutes - degrees)) / 3)) / 180;
}

function tsplibGeo(fromLat: number, fromLon: number, toLat: number, toLon: number): number {
  const lonCosine = Math.cos(fromLon - toLon);
  const cosine = 0.5 * ((1 + lonCosine) * Math.cos(fromLat - toLat) - (1 - lonCosine) * Math.cos(fromLat + toLat));
  return Math.trunc(TSPLIB_EARTH_RADIUS * Math.acos(Math.max(-1, Math.min(1, cosine))) + 1);
}
