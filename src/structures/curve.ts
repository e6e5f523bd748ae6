/**
 * Sorts points along a Hilbert curve, so that points close in the order are close in the plane and equal points are
 * adjacent. A crowded cell gets a curve of its own, so one far outlier does not flatten the rest.
 * Source: Platzman and Bartholdi, "Spacefilling curves and the planar travelling salesman problem", 1989. Time: O(n).
 */
import { countingUp } from "./indices.ts";
import { kdOrder } from "./kd-order.ts";

const SIDE = 0xffff;
const DIGIT_BITS = 11;
const CROWD = 32;

/**
 * The points' indices along a curve through the plane or through the six sides of the unit sphere laid
 * out apart. Other points of three dimensions come in the order of a k-d tree. If `giveUp` turns true, they come in any order.
 */
export function curveOrder(axes: readonly Float64Array[], giveUp?: () => boolean): Int32Array {
  const [xs, ys, zs] = axes;
  if (zs === undefined) return sortAlongCurve(countingUp(xs.length), xs, ys, giveUp);
  if (xs.some((x, point) => Math.abs(x * x + ys[point] ** 2 + zs[point] ** 2 - 1) > 1e-9)) {
    return kdOrder(countingUp(xs.length), axes, 1, () => giveUp?.());
  }
  const across = new Float64Array(xs.length);
  const up = new Float64Array(xs.length);
  for (let point = 0; point < xs.length; point++) {
    const axis = steepestAxis(xs[point], ys[point], zs[point]);
    across[point] = axes[(axis + 1) % 3][point] + 2 * axis;
    up[point] = axes[(axis + 2) % 3][point] + Math.sign(axes[axis][point]);
  }
  return sortAlongCurve(countingUp(xs.length), across, up, giveUp);
}

/** The axis, from 0 to 2, along which a vector is longest. */
export function steepestAxis(x: number, y: number, z: number): number {
  if (Math.abs(z) > Math.max(Math.abs(x), Math.abs(y))) return 2;
  return +(Math.abs(y) > Math.abs(x));
}

function sortAlongCurve(points: Int32Array, xs: Float64Array, ys: Float64Array, giveUp?: () => boolean): Int32Array {
  const unsorted = giveUp?.() ? null : curveKeys(points, xs, ys);
  if (unsorted === null || giveUp?.()) return points;
  const keys = sortByKey(points, unsorted);
  if (giveUp?.()) return points;
  const byPosition = (a: number, b: number) => xs[a] - xs[b] || ys[a] - ys[b];
  for (let first = 0, limit = 1; first < points.length; first = limit++) {
    while (limit < points.length && keys[limit] === keys[first]) limit++;
    if (limit - first > CROWD) sortAlongCurve(points.subarray(first, limit), xs, ys);
    else if (limit - first > 2) points.subarray(first, limit).sort(byPosition);
  }
  return points;
}

/** Null if all the points are equal. */
function curveKeys(points: Int32Array, xs: Float64Array, ys: Float64Array): Int32Array | null {
  let left = Infinity;
  let right = -Infinity;
  let bottom = Infinity;
  let top = -Infinity;
  for (let index = 0; index < points.length; index++) {
    const x = xs[points[index]];
    const y = ys[points[index]];
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < bottom) bottom = y;
    if (y > top) top = y;
  }
  const extent = Math.max(right - left, top - bottom);
  if (extent === 0) return null;
  const keys = new Int32Array(points.length);
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    keys[index] = hilbertIndex(
      (((xs[point] - left) / extent) * SIDE) | 0,
      (((ys[point] - bottom) / extent) * SIDE) | 0,
    );
  }
  return keys;
}

/** The place of a cell along the curve, as 32 unsigned bits. */
function hilbertIndex(column: number, row: number): number {
  let x = column;
  let y = row;
  let index = 0;
  for (let bit = 15; bit >= 0; bit--) {
    const east = (x >> bit) & 1;
    const north = (y >> bit) & 1;
    index = (index << 2) | ((3 * east) ^ north);
    // The two southern quarters are transposed, and the eastern one of them is turned half round as well.
    const south = north - 1;
    const change = ((x ^ y) & south) ^ (-east & south);
    x ^= change;
    y ^= change;
  }
  return index;
}

/** Radix sort of `points` in place; returns the keys in their new order. */
function sortByKey(points: Int32Array, unsorted: Int32Array): Int32Array {
  const { length } = points;
  const mask = (1 << DIGIT_BITS) - 1;
  let [keys, spareKeys]: Int32Array[] = [unsorted, new Int32Array(length)];
  let [items, spareItems]: Int32Array[] = [points, new Int32Array(length)];
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Int32Array(mask + 2);
    for (let index = 0; index < length; index++) starts[((keys[index] >>> shift) & mask) + 1]++;
    for (let digit = 0; digit < mask; digit++) starts[digit + 1] += starts[digit];
    for (let index = 0; index < length; index++) {
      const slot = starts[(keys[index] >>> shift) & mask]++;
      spareKeys[slot] = keys[index];
      spareItems[slot] = items[index];
    }
    [keys, spareKeys, items, spareItems] = [spareKeys, keys, spareItems, items];
  }
  points.set(items);
  return keys;
}
