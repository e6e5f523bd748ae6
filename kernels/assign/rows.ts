/**
 * Lists the least columns of a row by cost plus price, at a speed that does not depend on the order of the values.
 * One pass deals the columns into 64 groups and takes each group's least value. About the 16th least of those is a
 * cut-off with few values under it, and only the runs of eight columns that hold one are read again. Time: O(cols).
 */
import { float, int, lesserLane, setFloat, setInt } from "../shared/lanes";
import { clearList, limit, listedCol, offer, size } from "../shared/shortlist";

const GROUP_BYTES: usize = 512;
/** The cut-off has at least this many values at or under it. */
const SHORT = 16;
const RUNS_AT_ONCE = 48;

/** Of the row in hand. */
let least: f64;

/**
 * Fills the shortlist and its `listedCosts`, and returns its size. Of tied columns it takes those from `first` on.
 * Needs: `cols` and `first` are multiples of 8, and `work` holds 64 + cols / 2 f64.
 */
export function scanRow(
  costs: usize,
  prices: usize,
  cols: i32,
  count: i32,
  first: i32,
  work: usize,
  listedCosts: usize,
): i32 {
  const runCount = cols >> 3;
  const runMinima = work + GROUP_BYTES;
  const runs = runMinima + ((<usize>runCount) << 4);
  takeMinima(costs, prices, cols, work, runMinima);
  const cutOff = cutOffOf(work);
  const most = f64x2.splat(count > SHORT ? f64.MAX_VALUE : min<f64>(cutOff, f64.MAX_VALUE));
  clearList(count);
  // Among many ties, the first few runs fill the list with values that none is under.
  for (let start = first >> 3, left = runCount; left > 0 && limit > least; ) {
    const end = min(runCount, start + min(left, RUNS_AT_ONCE));
    for (let index = 0, found = findRuns(runMinima, start, end, most, runs); index < found; index++) {
      const run = int(runs, index);
      if (v128.any_true(f64x2.lt(v128.load(runMinima + ((<usize>run) << 4)), f64x2.splat(limit))))
        offerRun(costs, prices, run, most);
    }
    left -= end - start;
    start = end === runCount ? 0 : end;
  }
  for (let index = 0; index < size; index++) setFloat(listedCosts, index, float(costs, listedCol(index)));
  return size;
}

function offerRun(costs: usize, prices: usize, run: i32, most: v128): void {
  const cell = costs + ((<usize>run) << 6);
  const price = prices + ((<usize>run) << 6);
  let hits = within(cell, price, most) | (within(cell + 16, price + 16, most) << 2);
  hits |= (within(cell + 32, price + 32, most) << 4) | (within(cell + 48, price + 48, most) << 6);
  for (; hits !== 0; hits &= hits - 1) {
    const value = float(cell, ctz(hits)) + float(price, ctz(hits));
    if (value < limit) offer(8 * run + ctz(hits), value);
  }
}

function within(cell: usize, price: usize, most: v128): i32 {
  return i64x2.bitmask(f64x2.le(f64x2.add(v128.load(cell), v128.load(price)), most));
}

/** The least value of each group, and of each lane of each run. */
function takeMinima(costs: usize, prices: usize, cols: i32, groups: usize, runMinima: usize): void {
  for (let at: usize = 0; at < GROUP_BYTES; at += 16) v128.store(groups + at, f64x2.splat(Infinity));
  const bytes = (<usize>cols) << 3;
  for (let at: usize = 0; at < bytes; at += 64) {
    const cell = costs + at;
    const price = prices + at;
    const group = groups + (at & (GROUP_BYTES - 1));
    const a = f64x2.add(v128.load(cell), v128.load(price));
    const b = f64x2.add(v128.load(cell, 16), v128.load(price, 16));
    const c = f64x2.add(v128.load(cell, 32), v128.load(price, 32));
    const d = f64x2.add(v128.load(cell, 48), v128.load(price, 48));
    v128.store(group, f64x2.pmin(v128.load(group), a));
    v128.store(group, f64x2.pmin(v128.load(group, 16), b), 16);
    v128.store(group, f64x2.pmin(v128.load(group, 32), c), 32);
    v128.store(group, f64x2.pmin(v128.load(group, 48), d), 48);
    v128.store(runMinima + (at >> 2), f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)));
  }
}

/** The greater of the two lanes' eighth least values, by an insertion sort with no branches. Sets `least`. */
function cutOffOf(groups: usize): f64 {
  let first = f64x2.splat(Infinity);
  let second = first;
  let third = first;
  let fourth = first;
  let fifth = first;
  let sixth = first;
  let seventh = first;
  let eighth = first;
  for (let at: usize = 0; at < GROUP_BYTES; at += 16) {
    const value = v128.load(groups + at);
    eighth = f64x2.pmin(eighth, f64x2.pmax(seventh, value));
    seventh = f64x2.pmin(seventh, f64x2.pmax(sixth, value));
    sixth = f64x2.pmin(sixth, f64x2.pmax(fifth, value));
    fifth = f64x2.pmin(fifth, f64x2.pmax(fourth, value));
    fourth = f64x2.pmin(fourth, f64x2.pmax(third, value));
    third = f64x2.pmin(third, f64x2.pmax(second, value));
    second = f64x2.pmin(second, f64x2.pmax(first, value));
    first = f64x2.pmin(first, value);
  }
  least = f64x2.extract_lane(lesserLane(first), 0);
  return max(f64x2.extract_lane(eighth, 0), f64x2.extract_lane(eighth, 1));
}

/** Lists the runs that have a value at or under `most`, and returns their number. */
function findRuns(runMinima: usize, start: i32, end: i32, most: v128, runs: usize): i32 {
  let count = 0;
  for (let run = start; run < end; run++) {
    setInt(runs, count, run);
    count += <i32>v128.any_true(f64x2.le(v128.load(runMinima + ((<usize>run) << 4)), most));
  }
  return count;
}
