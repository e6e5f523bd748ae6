/**
 * The costs between nodes: whole numbers held in float64, so that every gain is exact. They come from a formula or
 * from the host. Those that are slow to get, the host's and a sphere's, are kept in a direct-mapped cache.
 * An open tour is closed through one extra node, the depot, to which a fixed start or end is tied by a fixed edge.
 * A node may also be tied to a mate: the other end of a stroke, or under one-way costs a stop's exit to its entry.
 */
import { allocate, Slab, zeroed } from "../shared/memory";
import { ARC, costBetween, shape, straightBetween } from "../shared/metric";
import { spend } from "../shared/work";

/** The host's cost between two places: a whole number from 0 to 2^42. */
declare function measure(from: i32, to: i32): f64;

export const NONE = -1;
/** More than any chain of moves can gain, so a fixed edge is never given up. Sums stay below 2^53. */
export const FIXED_EDGE: f64 = -1125899906842624; // -2^50
/** A path may begin at either end of a stroke. Ties are firmer, so that it never begins at both. */
export const TIE: f64 = 2 * FIXED_EDGE;
/** Between two entries or two exits: dearer than any chain of moves can pay for. */
const NO_EDGE: f64 = -FIXED_EDGE;
const MOST_CACHED = 1 << 19;
const WIDEST_ROW = 256;

/** The roles of the ends of a tie that may not be reversed. */
export const ENTRY: u8 = 1;
export const EXIT: u8 = 2;

/** The places and, after them, the depot if there is one. */
export let nodeCount = 0;
export let depot = NONE;
export let start = NONE;
export let end = NONE;
let freeEndCost: f64 = 0;

export let hasTies = false;
let mates = changetype<Slab<i32>>(0);
/** 1 if even nodes are entries and odd ones exits, and edges join only one of each; otherwise 0. */
export let directed = 0;
/** For each node, ENTRY, EXIT or 0. No edge joins two of one role. */
export let roles = changetype<Slab<u8>>(0);
/** Only some nodes may have roles, so that the costs alone do not keep a move from reversing those. */
export let hasOneWayStrokes = false;

/** The number of places if costs are Euclidean and there are no ties, otherwise 0. */
let euclideanCount = 0;
let isEuclidean = false;
let hasFormula = false;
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
  euclideanCount = 0;
  isEuclidean = false;
  hasFormula = false;
  hasTies = false;
  directed = 0;
  roles = zeroed<u8>(nodeCount);
  hasOneWayStrokes = false;
}

/** Before the costs are chosen. Returns the array in which to write each place's mate, or the place itself. */
export function openTies(isDirected: bool): Slab<i32> {
  hasTies = true;
  directed = i32(isDirected);
  if (isDirected) for (let node = 0; node < nodeCount; node++) roles[node] = node & 1 ? EXIT : ENTRY;
  mates = allocate<i32>(nodeCount);
  return mates;
}

/** Returns the array in which to write each place's role. */
export function openOneWayStrokes(): Slab<u8> {
  hasOneWayStrokes = true;
  return roles;
}

/** The node itself if it has none. */
export function mateOf(node: i32): i32 {
  return hasTies && node !== depot ? mates[node] : node;
}

export function mayJoin(a: i32, b: i32): bool {
  return (roles[a] & roles[b]) === 0;
}

/** After `useFormula`: costs become floor(Euclidean distance · `factor` + `offset`). The fastest way. */
export function useEuclidean(factor: f64, offset: f64): void {
  isEuclidean = true;
  if (!hasTies) euclideanCount = depot === NONE ? nodeCount : depot;
  scale = factor;
  roundingOffset = offset;
}

/** After `useFormula`: costs become the formula's times `factor`, to the nearest whole number. */
export function useScaledFormula(factor: f64): void {
  hasFormula = true;
  scale = factor;
  if (shape === ARC) openCache();
}

/** Costs are asked of the host. */
export function useMeasure(): void {
  openCache();
}

function openCache(): void {
  const rows = 1 << (32 - clz(nodeCount - 1));
  rowWidth = min(rows >> directed, WIDEST_ROW);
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
  if (max(a, b) >= euclideanCount) return lookUp(min(a, b), max(a, b));
  return inline.always(euclidean(a, b));
}

function euclidean(a: i32, b: i32): f64 {
  return floor(inline.always(straightBetween(a, b)) * scale + roundingOffset);
}

function isFixedEnd(node: i32): bool {
  return node === start || node === end;
}

function lookUp(low: i32, high: i32): f64 {
  if (high === depot) return isFixedEnd(low) || isFixedEnd(mateOf(low)) ? FIXED_EDGE : freeEndCost;
  if (hasTies) {
    if (mates[low] === high) return TIE;
    if (isEuclidean) return inline.always(euclidean(low, high));
    if (~(low ^ high) & directed) return NO_EDGE;
  }
  if (hasFormula && shape !== ARC) return nearest(costBetween(low, high) * scale);
  const entry = 2 * ((low * rowWidth + ((high >> directed) & (rowWidth - 1))) & cacheMask);
  const pair = ((<i64>low) << 32) | <i64>high;
  if (cache[entry] !== pair) {
    spend(40);
    cache[entry] = pair;
    cache[entry + 1] = reinterpret<i64>(hasFormula ? nearest(costBetween(low, high) * scale) : measure(low, high));
  }
  return reinterpret<f64>(cache[entry + 1]);
}
