/**
 * The convex hull of points in the plane, by Andrew's monotone chain (1979), after Akl and Toussaint's filter (1978) has
 * dropped the points inside the polygon of eight extremes. Time: O(N + S log S) for S points left.
 * Exact for whole coordinates up to 2^25; past that, only a point within rounding of an edge can be misjudged.
 */
import type { Point } from "../core/types/space.ts";

/** The indices of the hull's corners, counter-clockwise: one if the points coincide, and two if they are in line. */
export function convexHull(points: readonly Point[]): number[] {
  const sorted = outerPoints(points).sort((a, b) => points[a].x - points[b].x || points[a].y - points[b].y);
  const distinct = sorted.filter((index, rank) => rank === 0 || !coincide(points[index], points[sorted[rank - 1]]));
  if (distinct.length < 2) return distinct;
  return halfHull(points, distinct).concat(halfHull(points, distinct.reverse()));
}

/** The corners from the first point of `order` up to its last, which is left out. */
function halfHull(points: readonly Point[], order: number[]): number[] {
  const chain: number[] = [];
  for (const index of order) {
    while (chain.length > 1) {
      if (turnsLeft(points[chain[chain.length - 2]], points[chain[chain.length - 1]], points[index])) break;
      chain.pop();
    }
    chain.push(index);
  }
  chain.pop();
  return chain;
}

/** The indices of the points that are not strictly inside the polygon of extremes. */
function outerPoints(points: readonly Point[]): number[] {
  const extremes = [
    farthestAlong(points, 1, 0),
    farthestAlong(points, 1, 1),
    farthestAlong(points, 0, 1),
    farthestAlong(points, -1, 1),
    farthestAlong(points, -1, 0),
    farthestAlong(points, -1, -1),
    farthestAlong(points, 0, -1),
    farthestAlong(points, 1, -1),
  ];
  const corners = extremes.filter((corner, rank) => !coincide(corner, extremes[(rank + 1) % extremes.length]));
  const outer: number[] = [];
  for (let index = 0; index < points.length; index++) {
    let inside = corners.length > 2;
    for (let edge = 0, from = corners.length - 1; inside && edge < corners.length; from = edge++) {
      inside = turnsLeft(corners[from], corners[edge], points[index]);
    }
    if (!inside) outer.push(index);
  }
  return outer;
}

function farthestAlong(points: readonly Point[], dx: number, dy: number): Point {
  let farthest = points[0];
  let reach = -Infinity;
  for (let index = 0; index < points.length; index++) {
    const along = dx * points[index].x + dy * points[index].y;
    if (along <= reach) continue;
    reach = along;
    farthest = points[index];
  }
  return farthest;
}

function turnsLeft(a: Point, b: Point, c: Point): boolean {
  return (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x);
}

function coincide(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}
