/** The spaces whose costs the search kernel computes for itself, in the terms of kernels/schedule/formula.ts. */
import { EARTH_RADIUS } from "../../space/globe.ts";
import { ROUNDING_SLACK } from "../../space/plane.ts";
import type { Sites } from "../../space/sites.ts";

const FORMULAS = ["euclidean", "manhattan", "chebyshev", "globe"];

interface Formula {
  readonly index: number;
  readonly axes: Float64Array[];
  readonly scale: number;
  readonly bias: number;
}

export function formulaOf(sites: Sites): Formula | null {
  if (sites.kind === "globe") {
    return { index: FORMULAS.indexOf("globe"), axes: [sites.xs, sites.ys, sites.zs], scale: 2 * EARTH_RADIUS, bias: 0 };
  }
  if (sites.kind !== "plane" || !FORMULAS.includes(sites.metric)) return null;
  const { metric, round, scale, xs, ys } = sites;
  return {
    index: FORMULAS.indexOf(metric),
    axes: [xs, ys],
    scale: round === undefined ? 0 : round === "up" ? -scale : scale,
    bias: round === "nearest" ? 0.5 + ROUNDING_SLACK : ROUNDING_SLACK,
  };
}
