/** Lengths of edges from their coordinates. */
import { EARTH_RADIUS, RADIANS } from "../globe.ts";
import { type Geometry, type Network, pointAlong } from "./network.ts";

export const METRES_PER_DEGREE = EARTH_RADIUS * RADIANS;

/** On the globe, a longitude or a difference of two, brought between -180 and 180. */
export function wrapped({ onGlobe }: Geometry, x: number): number {
  return !onGlobe || Math.abs(x) <= 180 ? x : x - 360 * Math.sign(x);
}

/**
 * The length of the first `segments` straight pieces of an edge. On the globe each is measured where its degrees of
 * longitude are widest, so that no two of its points are farther apart than their shares of the length say.
 */
export function lengthAlong(network: Network, geometry: Geometry, edge: number, segments: number): number {
  const { xs, ys, onGlobe } = geometry;
  let length = 0;
  for (let segment = 0; segment < segments; segment++) {
    const a = pointAlong(network, edge, segment);
    const b = pointAlong(network, edge, segment + 1);
    const latitude = ys[a] * ys[b] > 0 ? Math.min(Math.abs(ys[a]), Math.abs(ys[b])) : 0;
    const dx = wrapped(geometry, xs[b] - xs[a]) * (onGlobe ? Math.cos(latitude * RADIANS) : 1);
    length += Math.min(1, segments - segment) * Math.sqrt(dx * dx + (ys[b] - ys[a]) ** 2);
  }
  return onGlobe ? length * METRES_PER_DEGREE : length;
}
