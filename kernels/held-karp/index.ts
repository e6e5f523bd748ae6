/**
 * The inner loops of src/tour/exact/held-karp.ts, for lanes of 1, 2 or 4 bytes (unsigned integers) or 8 (float64).
 *
 * A table has one row for each subset of the stops, at index `subset ^ flip`. Lane j of a row is the cheapest way
 * through exactly that subset and on to stop j. Integer lanes hold min(true value, ceiling), so they never wrap.
 */

export function heapStart(): usize {
  return __heap_base;
}

/** Two of these still fit 32 bits. */
const WORD_CEILING: u32 = 1 << 30;

function ceiling<Lane>(): v128 {
  if (isFloat<Lane>()) return f64x2.splat(Infinity);
  return i32x4.splat(sizeof<Lane>() === 4 ? WORD_CEILING : -1);
}

function relax<Lane>(best: v128, sofar: v128, legs: v128): v128 {
  if (isFloat<Lane>()) return f64x2.pmin(best, f64x2.add(sofar, legs));
  if (sizeof<Lane>() === 4) return i32x4.min_u(best, i32x4.add(sofar, legs));
  if (sizeof<Lane>() === 2) return i16x8.min_u(best, i16x8.add_sat_u(sofar, legs));
  return i8x16.min_u(best, i8x16.add_sat_u(sofar, legs));
}

/** The next larger number with as many set bits (Gosper, HAKMEM item 175). Needs: subset > 0. */
function nextSubset(subset: u32): u32 {
  const carried = subset + (subset & -subset);
  return carried | ((subset ^ carried) >> (2 + ctz(subset)));
}

/** Rows of a single vector, as up to 16 stops have in byte lanes. */
function fillNarrow<Lane>(table: usize, legs: usize, stops: u32, size: u32, flip: u32): void {
  const end: u32 = 1 << stops;
  for (let subset: u32 = (1 << size) - 1; subset < end; subset = nextSubset(subset)) {
    const index = subset ^ flip;
    let best = ceiling<Lane>();
    let members = subset;
    do {
      const last = ctz(members);
      const bit = members & -members;
      const sofar = v128.load_splat<Lane>(table + ((index ^ bit) << 4) + last * sizeof<Lane>());
      best = relax<Lane>(best, sofar, v128.load(legs + (last << 4)));
      members ^= bit;
    } while (members);
    v128.store(table + (index << 4), best);
  }
}

/** Rows of an even number of vectors, taken two at a time. */
function fillWide<Lane>(table: usize, legs: usize, rowBytes: u32, stops: u32, size: u32, flip: u32): void {
  const end: u32 = 1 << stops;
  for (let subset: u32 = (1 << size) - 1; subset < end; subset = nextSubset(subset)) {
    const index = subset ^ flip;
    for (let offset: u32 = 0; offset < rowBytes; offset += 32) {
      let low = ceiling<Lane>();
      let high = low;
      let members = subset;
      do {
        const last = ctz(members);
        const bit = members & -members;
        const sofar = v128.load_splat<Lane>(table + (index ^ bit) * rowBytes + last * sizeof<Lane>());
        const onward = legs + last * rowBytes + offset;
        low = relax<Lane>(low, sofar, v128.load(onward));
        high = relax<Lane>(high, sofar, v128.load(onward, 16));
        members ^= bit;
      } while (members);
      v128.store(table + index * rowBytes + offset, low);
      v128.store(table + index * rowBytes + offset, high, 16);
    }
  }
}

function fill<Lane>(table: usize, legs: usize, rowBytes: u32, stops: u32, size: u32, flip: u32): void {
  if (rowBytes === 16) fillNarrow<Lane>(table, legs, stops, size, flip);
  else fillWide<Lane>(table, legs, rowBytes, stops, size, flip);
}

/** Fills the rows of all subsets of `size` stops from those one smaller. `legs` has a row for each stop. */
export function fillLayer(lane: u32, table: usize, legs: usize, rowBytes: u32, stops: u32, size: u32, flip: u32): void {
  if (lane === 1) fill<u8>(table, legs, rowBytes, stops, size, flip);
  else if (lane === 2) fill<u16>(table, legs, rowBytes, stops, size, flip);
  else if (lane === 4) fill<u32>(table, legs, rowBytes, stops, size, flip);
  else fill<f64>(table, legs, rowBytes, stops, size, flip);
}

function meet<Lane, Sum>(table: usize, rowBytes: u32, stops: u32, size: u32, flip: u32, most: Sum): i32 {
  const all: u32 = (1 << stops) - 1;
  // Equal halves of a mirrored table can swap places, so the last stop need never be in the first.
  const end: u32 = flip === 0 && 2 * size + 1 === stops ? 1 << (stops - 1) : 1 << stops;
  let best = most;
  let found = -1;
  for (let subset: u32 = (1 << size) - 1; subset < end; subset = nextSubset(subset)) {
    const others = all ^ subset;
    let middles = others;
    do {
      const middle = ctz(middles);
      const bit = middles & -middles;
      const lane = table + middle * sizeof<Lane>();
      const cost = <Sum>load<Lane>(lane + subset * rowBytes) + <Sum>load<Lane>(lane + (others ^ bit ^ flip) * rowBytes);
      if (cost < best) {
        best = cost;
        found = (subset << 5) | middle;
      }
      middles ^= bit;
    } while (middles);
    if (subset === 0) break;
  }
  return found;
}

/**
 * The cheapest join of a first half through `size` stops, a middle stop, and a second half through the rest, whose
 * rows are at `subset ^ flip`. Returns `firstHalf << 5 | middle`, or -1 if every join is infinite.
 */
export function bestJoin(lane: u32, table: usize, rowBytes: u32, stops: u32, size: u32, flip: u32): i32 {
  if (lane === 1) return meet<u8, u32>(table, rowBytes, stops, size, flip, u32.MAX_VALUE);
  if (lane === 2) return meet<u16, u32>(table, rowBytes, stops, size, flip, u32.MAX_VALUE);
  if (lane === 4) return meet<u32, u32>(table, rowBytes, stops, size, flip, u32.MAX_VALUE);
  return meet<f64, f64>(table, rowBytes, stops, size, flip, Infinity);
}
