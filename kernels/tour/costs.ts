/**
 * The costs between nodes: whole numbers held in float64, so that every gain is exact. Euclidean costs are computed
 * here; any others are asked of the host and kept in a direct-mapped cache.
 * An open tour is closed through one extra node, the depot, to which a fixed start or end is tied by a fixed edge.
 */
import { allocate, NONE, Slab, spend, zeroed } from "./base";

/** The host's cost between two places: a whole number from 0 to 2^42. */
declare function measure(from: i32, to: i32): f64;

/** More than any chain of moves can gain, so a fixed edge is never given up. Sums stay below 2^53. */
export const FIXED_EDGE: f64 = -1125899906842624; // -2^50
const MOST_CACHED = 1 << 19;
const WIDEST_ROW = 256;

/** The places and, after them, the depot if there is one. */
export let nodeCount = 0;
export let depot = NONE;
export let start = NONE;
export let end = NONE;
let freeEndCost: f64 = 0;

/** The number of places if costs are Euclidean, otherwise 0. */
let pointCount = 0;
let points = changetype<Slab<f64>>(0);
let scale: f64 = 1;
let roundingOffset: f64 = 0;

/** Entries of two words: a pair of nodes and its cost. */
let cache = changetype<Slab<i64>>(0);
let cacheMask = 0;
let rowWidth = 0;

export function openNodes(placeCount: i32, closed: bool, first: i32, last: i32): void {
  nodeCount = closed ? placeCount : placeCount + 1;
  depot = closed ? NONE : placeCount;
  start = closed ? NONE : first;
  end = closed ? NONE : last;
  pointCount = 0;
}

/** Costs become floor(distance · `factor` + `offset`). Returns the array in which to write x and y of each place. */
export function usePoints(factor: f64, offset: f64): Slab<f64> {
  pointCount = depot === NONE ? nodeCount : depot;
  points = allocate<f64>(2 * pointCount);
  scale = factor;
  roundingOffset = offset;
  return points;
}

export function useMeasure(): void {
  const rows = 1 << (32 - clz(nodeCount - 1));
  rowWidth = min(rows, WIDEST_ROW);
  cacheMask = min(rows * rowWidth, MOST_CACHED) - 1;
  cache = zeroed<i64>(2 * (cacheMask + 1));
}

/** Every tour pays this once for each free end, so it only steers the search: edges dearer than it may become ends. */
export function setFreeEndCost(value: f64): void {
  freeEndCost = value;
}

export function hasFreeEnd(): bool {
  return depot !== NONE && (start === NONE || end === NONE);
}

/** Needs: two different nodes. */
export function cost(a: i32, b: i32): f64 {
  if (max(a, b) >= pointCount) return lookUp(min(a, b), max(a, b));
  const dx = points[2 * a] - points[2 * b];
  const dy = points[2 * a + 1] - points[2 * b + 1];
  return floor(sqrt(dx * dx + dy * dy) * scale + roundingOffset);
}

function lookUp(low: i32, high: i32): f64 {
  if (high === depot) return low === start || low === end ? FIXED_EDGE : freeEndCost;
  const entry = 2 * ((low * rowWidth + (high & (rowWidth - 1))) & cacheMask);
  const pair = ((<i64>low) << 32) | <i64>high;
  if (cache[entry] !== pair) {
    spend(40);
    cache[entry] = pair;
    cache[entry + 1] = reinterpret<i64>(measure(low, high));
  }
  return reinterpret<f64>(cache[entry + 1]);
}
