/**
 * Under the plain distance, mass travels along straight rays that do not cross, and places on one ray are nearly
 * interchangeable. So a coarse problem says most of a fine one if its groups are thin strips along the rays, and
 * pricing can pass over all but the few strips that lie beside a place's own ray.
 * Source of the rays: Evans and Gangbo, "Differential equations methods for the Monge-Kantorovich mass transfer
 * problem", 1999. Time: O(n log n).
 */
import { countingUp, gather } from "../../structures/indices.ts";
import { orderBySplits } from "../../structures/kd-order.ts";
import type { Move } from "../result.ts";
import type { Nodes } from "./nodes.ts";

/** A strip's width over its length is at least this, plus the spread of its rays' directions, plus a share for short rays. */
const THINNEST = 0.005;
const SHORT_RAY_SHARE = 0.03;

export type Vectors = readonly [xs: Float64Array, ys: Float64Array];

export interface Rays {
  /** Those of a coarse solution, shared out among groups of `groupSize` nodes. */
  moves: Move[];
  groupSize: number;
  /** The coordinates of each side's places. */
  ends: Vectors[];
}

/** The sides' centres are farther apart than their radii, so that all rays run alike. Elsewhere strips do not pay. */
export function lieApart({ rows, places }: Nodes, ends: Vectors[]): boolean {
  const [from, to] = [places.subarray(0, rows), places.subarray(rows)].map((side, index) => {
    const mean = (measure: (place: number) => number) =>
      side.reduce((sum, place) => sum + measure(place), 0) / side.length;
    const [xs, ys] = ends[index];
    const [x, y] = [mean((place) => xs[place]), mean((place) => ys[place])];
    return { x, y, radius: Math.sqrt(mean((place) => (xs[place] - x) ** 2 + (ys[place] - y) ** 2)) };
  });
  return Math.hypot(to.x - from.x, to.y - from.y) > from.radius + to.radius;
}

/** The nodes of the rows (side 0) or the columns, counted from the side's first, sorted into strips of `leafSize`. */
export function orderAlongRays(
  { rows, count, places }: Nodes,
  side: number,
  { moves, groupSize, ends }: Rays,
  leafSize: number,
  pause: () => void,
): Int32Array {
  const own = side === 0 ? places.subarray(0, rows) : places.subarray(rows, count);
  const groupOf = (node: number) => Math.floor(node / groupSize);
  const meanShifts = (axis: number) => {
    const sums = new Float64Array(groupOf(own.length) + 1);
    const counts = new Int32Array(sums.length);
    for (const { from, to } of moves) {
      const group = groupOf(side === 0 ? from : to - rows);
      sums[group] += ends[1][axis][places[to]] - ends[0][axis][places[from]];
      counts[group]++;
    }
    return new Float64Array(own.length).map((_, node) => sums[groupOf(node)] / counts[groupOf(node)] || 0);
  };
  const [xs, ys] = ends[side];
  return intoStrips([gather(xs, own), gather(ys, own)], [meanShifts(0), meanShifts(1)], leafSize, pause);
}

/** A k-d order whose splits run along or across the mean of the places' shifts. */
function intoStrips([xs, ys]: Vectors, [dxs, dys]: Vectors, leafSize: number, pause: () => void): Int32Array {
  const places = countingUp(xs.length);
  const along = new Float64Array(xs.length);
  const across = new Float64Array(xs.length);
  const lengths = dxs.map((dx, place) => Math.sqrt(dx * dx + dys[place] * dys[place]));
  const keysFor = (start: number, end: number) => {
    let sumX = 0;
    let sumY = 0;
    let sumOfLengths = 0;
    for (let at = start; at < end; at++) {
      sumX += dxs[places[at]];
      sumY += dys[places[at]];
      sumOfLengths += lengths[places[at]];
    }
    const net = Math.sqrt(sumX * sumX + sumY * sumY);
    const cosine = net > 0 ? sumX / net : 1;
    const sine = net > 0 ? sumY / net : 0;
    for (let at = start; at < end; at++) {
      const place = places[at];
      along[place] = cosine * xs[place] + sine * ys[place];
      across[place] = cosine * ys[place] - sine * xs[place];
    }
    const length = extentOf(along, places, start, end);
    const spread = Math.sqrt(Math.max(0, 1 - (net / sumOfLengths) ** 2));
    const shortness = ((length * (end - start)) / sumOfLengths) ** 2;
    const aspect = net > 0 ? Math.min(1, THINNEST + spread + SHORT_RAY_SHARE * shortness) : 1;
    return extentOf(across, places, start, end) > aspect * length ? across : along;
  };
  return orderBySplits(places, keysFor, leafSize, pause);
}

function extentOf(keys: Float64Array, places: Int32Array, start: number, end: number): number {
  let low = Infinity;
  let high = -Infinity;
  for (let at = start; at < end; at++) {
    low = Math.min(low, keys[places[at]]);
    high = Math.max(high, keys[places[at]]);
  }
  return high - low;
}
