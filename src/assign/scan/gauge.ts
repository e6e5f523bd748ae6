/** Describes a space to kernels/assign/gauge.ts, where its cost is a function of the offset between two points. */
import { EARTH_RADIUS } from "../../space/globe.ts";
import { ROUNDING_SLACK } from "../../space/plane.ts";
import type { Sites } from "../../space/sites.ts";

const SHAPES = { euclidean: 0, "squared-euclidean": 1, manhattan: 2, chebyshev: 3, "tsplib-att": 4, arc: 5 };
const [UNROUNDED, UP, DOWN] = [0, 1, 2];
const NUDGES = { up: -ROUNDING_SLACK, nearest: 0.5 + ROUNDING_SLACK, down: ROUNDING_SLACK };

export interface Gauge {
  /** The sites' coordinates: two axes, or three on the globe. */
  readonly axes: readonly Float64Array[];
  readonly settings: [shape: number, unit: number, diagonal: number, rounding: number, scale: number, nudge: number];
}

/** Null where costs follow no such function. */
export function gaugeOf(sites: Sites): Gauge | null {
  if (sites.kind === "globe") return unrounded([sites.xs, sites.ys, sites.zs], SHAPES.arc, EARTH_RADIUS);
  if (sites.kind === "grid" && sites.grid.open) {
    const { width, moves, diagonalCost, cheapestEntry } = sites.grid;
    const xs = Float64Array.from(sites.cells, (cell) => cell % width);
    const ys = Float64Array.from(sites.cells, (cell) => Math.floor(cell / width));
    const shape = moves === 4 || diagonalCost >= 2 ? SHAPES.manhattan : SHAPES.chebyshev;
    return unrounded([xs, ys], shape, cheapestEntry, diagonalCost);
  }
  if (sites.kind !== "plane" || sites.metric === "tsplib-geo") return null;
  const { xs, ys, metric, round, scale } = sites;
  if (metric === "tsplib-att") return unrounded([xs, ys], SHAPES[metric], Math.sqrt(0.1));
  if (round === undefined) return unrounded([xs, ys], SHAPES[metric], 1);
  return { axes: [xs, ys], settings: [SHAPES[metric], 1, 1, round === "up" ? UP : DOWN, scale, NUDGES[round]] };
}

function unrounded(axes: Float64Array[], shape: number, unit: number, diagonal = 1): Gauge {
  return { axes, settings: [shape, unit, diagonal, UNROUNDED, 1, 0] };
}
