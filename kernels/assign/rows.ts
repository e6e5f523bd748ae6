/**
 * Lists the `count` least columns of a row by cost plus price, in two passes whose speed
 * does not depend on the order of the values. The first deals the columns into groups and takes each group's least;
 * the `count`-th least of those is a cut-off with few values under it, which the second collects. Time: O(cols).
 */
import { float, setFloat } from "./lanes";
import { clearList, limit, listedCol, offer, size } from "./shortlist";

/** Eight columns, the step of both passes. */
const STEP: usize = 64;

/**
 * Fills the shortlist and its `listedCosts`, and returns its size. Of tied columns it takes those from `first` on.
 * Needs: `cols` and `first` are multiples of 8, `count` is a power of 2 from 4 up, and `groups` holds 4 · count f64.
 */
export function scanRow(
  costs: usize,
  prices: usize,
  cols: i32,
  count: i32,
  first: i32,
  groups: usize,
  listedCosts: usize,
): i32 {
  const bytes = (<usize>cols) << 3;
  const groupCount = 4 * count;
  takeGroupMinima(costs, prices, bytes, groups, (<usize>groupCount) << 3);
  const cutOff = min<f64>(nthLeast(groups, groupCount, count - 1), f64.MAX_VALUE);
  clearList(count);
  let most = f64x2.splat(cutOff);
  let at = (<usize>first) << 3;
  for (let left = bytes; left > 0; left -= STEP) {
    const a = valuesAt(costs, prices, at);
    const b = valuesAt(costs, prices, at + 16);
    const c = valuesAt(costs, prices, at + 32);
    const d = valuesAt(costs, prices, at + 48);
    if (v128.any_true(f64x2.le(f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)), most))) {
      let hits = within(a, most) | (within(b, most) << 2) | (within(c, most) << 4) | (within(d, most) << 6);
      for (; hits !== 0; hits &= hits - 1) {
        const col = <i32>(at >> 3) + ctz(hits);
        const value = float(costs, col) + float(prices, col);
        if (value < limit) offer(col, value);
      }
      most = f64x2.splat(min<f64>(cutOff, justBelow(limit)));
    }
    at = at + STEP === bytes ? 0 : at + STEP;
  }
  for (let index = 0; index < size; index++) setFloat(listedCosts, index, float(costs, listedCol(index)));
  return size;
}

function valuesAt(costs: usize, prices: usize, at: usize): v128 {
  return f64x2.add(v128.load(costs + at), v128.load(prices + at));
}

function within(values: v128, most: v128): i32 {
  return i64x2.bitmask(f64x2.le(values, most));
}

function justBelow(value: f64): f64 {
  if (value === 0) return -f64.MIN_VALUE;
  return reinterpret<f64>(reinterpret<i64>(value) + (value > 0 ? -1 : 1));
}

function takeGroupMinima(costs: usize, prices: usize, bytes: usize, groups: usize, groupBytes: usize): void {
  for (let at: usize = 0; at < groupBytes; at += 16) v128.store(groups + at, f64x2.splat(Infinity));
  for (let at: usize = 0; at < bytes; at += STEP) {
    const group = groups + (at & (groupBytes - 1));
    const cell = costs + at;
    const price = prices + at;
    v128.store(group, f64x2.pmin(v128.load(group), f64x2.add(v128.load(cell), v128.load(price))));
    v128.store(group, f64x2.pmin(v128.load(group, 16), f64x2.add(v128.load(cell, 16), v128.load(price, 16))), 16);
    v128.store(group, f64x2.pmin(v128.load(group, 32), f64x2.add(v128.load(cell, 32), v128.load(price, 32))), 32);
    v128.store(group, f64x2.pmin(v128.load(group, 48), f64x2.add(v128.load(cell, 48), v128.load(price, 48))), 48);
  }
}

/** Hoare's selection, with partitions that do not branch on the values. Reorders them; `rank` is from 0. */
function nthLeast(values: usize, length: i32, rank: i32): f64 {
  let low = 0;
  let high = length;
  while (high - low > 1) {
    const pivot = float(values, (low + high) >> 1);
    const below = partition(values, low, high, pivot);
    if (rank < below) high = below;
    else if (below > low) low = below;
    else {
      // The pivot is the least that is left: set it aside with its equals.
      if (pivot === Infinity) return pivot;
      low = partition(values, low, high, -justBelow(-pivot));
      if (rank < low) return pivot;
    }
  }
  return float(values, low);
}

/** Moves the values under `pivot` to the front of the range, and returns where they end. */
function partition(values: usize, low: i32, high: i32, pivot: f64): i32 {
  let end = low;
  for (let index = low; index < high; index++) {
    const value = float(values, index);
    setFloat(values, index, float(values, end));
    setFloat(values, end, value);
    end += <i32>(value < pivot);
  }
  return end;
}
