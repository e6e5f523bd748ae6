/**
 * Scans a table of costs for the lowest reduced costs of each row or each column, and keeps them in short sorted lists.
 * Rows are padded with Infinity to a multiple of 16 cells. A column whose potential is -Infinity is hidden.
 * Time: O(columns) a row.
 */
const CHUNK: usize = 128;

let costs: usize = 0;
let rowBytes: usize = 0;
let colPotentials: usize = 0;
/** For each list: the reduced cost that a pair must be under to join it, its i32 count, and its entries. */
let limits: usize = 0;
let counts: usize = 0;
let keys: usize = 0;
let partners: usize = 0;
let length: i32 = 0;

const minima = memory.data(128, 16);

export function heapStart(): usize {
  return __heap_base;
}

export function useTable(cells: usize, paddedCols: i32, potentials: usize): void {
  costs = cells;
  rowBytes = <usize>paddedCols * 8;
  colPotentials = potentials;
}

/** Needs: `listLength` is at most 16. */
export function useLists(limitsAt: usize, countsAt: usize, keysAt: usize, partnersAt: usize, listLength: i32): void {
  limits = limitsAt;
  counts = countsAt;
  keys = keysAt;
  partners = partnersAt;
  length = listLength;
}

/** Two reduced costs. The potentials are subtracted first, which is exact, so each result has the right sign. */
function reduced(cells: usize, potentials: usize, rowPotential: v128, at: usize): v128 {
  return f64x2.add(v128.load(cells + at), f64x2.sub(rowPotential, v128.load(potentials + at)));
}

/** The least reduced cost in each lane of four vectors. */
function leastOfEight(cells: usize, potentials: usize, rowPotential: v128, at: usize): v128 {
  return f64x2.pmin(
    f64x2.pmin(reduced(cells, potentials, rowPotential, at), reduced(cells, potentials, rowPotential, at + 16)),
    f64x2.pmin(reduced(cells, potentials, rowPotential, at + 32), reduced(cells, potentials, rowPotential, at + 48)),
  );
}

/** Fills the row's list. Ties go to the first column from `firstCol` on, around the end. */
export function scanRow(row: i32, potential: f64, firstCol: i32): void {
  const cells = costs + <usize>row * rowBytes;
  const potentials = colPotentials;
  const rowPotential = f64x2.splat(potential);
  const limit = limits + <usize>row * 8;
  const cutoff = cutoffOf(cells, rowPotential, load<f64>(limit));
  if (cutoff === Infinity) return;

  let at = (<usize>firstCol * 8) & ~(CHUNK - 1);
  for (let left = rowBytes; left > 0; left -= 64, at = at + 64 === rowBytes ? 0 : at + 64) {
    const least = leastOfEight(cells, potentials, rowPotential, at);
    const wanted = v128.and(f64x2.le(least, f64x2.splat(cutoff)), f64x2.lt(least, v128.load64_splat(limit)));
    if (!v128.any_true(wanted)) continue;
    for (let cell = at; cell < at + 64; cell += 8) {
      const key = load<f64>(cells + cell) + (potential - load<f64>(potentials + cell));
      if (key <= cutoff && key < load<f64>(limit)) insert(row, <i32>(cell >> 3), key);
    }
  }
}

/**
 * A reduced cost that the row's list need not exceed, from the minima of its columns in 16 classes, found without a
 * branch. Infinity if no reduced cost is under `limit`.
 */
function cutoffOf(cells: usize, rowPotential: v128, limit: f64): f64 {
  const potentials = colPotentials;
  const end = rowBytes;
  for (let half: usize = 0; half < CHUNK; half += 64) {
    let a = f64x2.splat(Infinity);
    let b = a;
    let c = a;
    let d = a;
    for (let at = half; at < end; at += CHUNK) {
      a = f64x2.pmin(a, reduced(cells, potentials, rowPotential, at));
      b = f64x2.pmin(b, reduced(cells, potentials, rowPotential, at + 16));
      c = f64x2.pmin(c, reduced(cells, potentials, rowPotential, at + 32));
      d = f64x2.pmin(d, reduced(cells, potentials, rowPotential, at + 48));
    }
    v128.store(minima + half, a);
    v128.store(minima + half + 16, b);
    v128.store(minima + half + 32, c);
    v128.store(minima + half + 48, d);
  }
  let cutoff = Infinity;
  let anyUnder = false;
  for (let at = minima; at < minima + CHUNK; at += 8) {
    const candidate = load<f64>(at);
    if (candidate >= limit) continue;
    anyUnder = true;
    let reached = 0;
    for (let other = minima; other < minima + CHUNK; other += 8) reached += <i32>(load<f64>(other) <= candidate);
    cutoff = select<f64>(min(cutoff, candidate), cutoff, reached >= length);
  }
  return anyUnder ? min(cutoff, f64.MAX_VALUE) : Infinity;
}

/** Offers the row to the list of every column. */
export function scanRowForCols(row: i32, potential: f64): void {
  const cells = costs + <usize>row * rowBytes;
  const potentials = colPotentials;
  const colLimits = limits;
  const rowPotential = f64x2.splat(potential);
  const end = rowBytes;
  for (let at: usize = 0; at < end; at += 64) {
    let under = 0;
    under |= lanesUnder(reduced(cells, potentials, rowPotential, at), colLimits + at);
    under |= lanesUnder(reduced(cells, potentials, rowPotential, at + 16), colLimits + at + 16) << 2;
    under |= lanesUnder(reduced(cells, potentials, rowPotential, at + 32), colLimits + at + 32) << 4;
    under |= lanesUnder(reduced(cells, potentials, rowPotential, at + 48), colLimits + at + 48) << 6;
    for (; under !== 0; under &= under - 1) {
      const cell = at + <usize>ctz(under) * 8;
      insert(<i32>(cell >> 3), row, load<f64>(cells + cell) + (potential - load<f64>(potentials + cell)));
    }
  }
}

function lanesUnder(values: v128, limitsAt: usize): i32 {
  return i64x2.bitmask(f64x2.lt(values, v128.load(limitsAt)));
}

/** Needs: `key` is under the list's limit. */
function insert(list: i32, partner: i32, key: f64): void {
  const first = <usize>(list * length);
  const count = min(load<i32>(counts + <usize>list * 4) + 1, length);
  let slot = first + <usize>count - 1;
  for (; slot > first && load<f64>(keys + (slot - 1) * 8) > key; slot--) {
    store<f64>(keys + slot * 8, load<f64>(keys + (slot - 1) * 8));
    store<i32>(partners + slot * 4, load<i32>(partners + (slot - 1) * 4));
  }
  store<f64>(keys + slot * 8, key);
  store<i32>(partners + slot * 4, partner);
  store<i32>(counts + <usize>list * 4, count);
  if (count === length) store<f64>(limits + <usize>list * 8, load<f64>(keys + (first + <usize>length - 1) * 8));
}

/** The lowest cost in a row. */
export function lowestIn(row: i32): f64 {
  const cells = costs + <usize>row * rowBytes;
  const end = cells + rowBytes;
  let lowest = f64x2.splat(Infinity);
  for (let at = cells; at < end; at += 32) lowest = f64x2.pmin(lowest, f64x2.pmin(v128.load(at), v128.load(at + 16)));
  return min(f64x2.extract_lane(lowest, 0), f64x2.extract_lane(lowest, 1));
}
