/**
 * The subset table, in two halves. Lane j of a subset's row is the cheapest way from the half's end of the path through
 * exactly that subset and on to stop j. The four rows that differ only in stops 0 and 1 form a block, and are filled
 * together. So the halves meet at the median of the other stops, with those two on either side of it.
 */
import { Slab } from "../shared/memory";
import { allAtCeiling, loadCost, relax } from "./lanes";

/** Room for a float64 leg to every stop. */
export const LEG_ROW_BYTES = 256;

@unmanaged
export class Half {
  /** The block of the empty set. The vectors of a block's rows are interleaved: a cache line holds a lane of all four. */
  origin: usize;
  /** The bytes of a row; negative for a half whose blocks are stored from the top of the table down. */
  stride: i32;
  /** A row for each stop: the cost of the step from it, away from this half's end, to each stop. */
  legs: usize;
  /** For each stop: the bytes from a block that holds it to its lane in the block without it. */
  toPrevious: Slab<i32>;
  /** How many stops other than 0 and 1 the half passes before the middle one. */
  size: i32;
}

/** The cheapest join so far: its middle stop, and the stops of the first half. */
@unmanaged
export class Join {
  middle: i32;
  before: i32;
}

function laneOffset<Lane>(stop: i32): i32 {
  const bytes = stop * sizeof<Lane>();
  return 4 * (bytes & ~15) + (bytes & 15);
}

export function laneAt<Lane>(half: Half, subset: i32, stop: i32): usize {
  return half.origin + (subset & ~3) * half.stride + 16 * (subset & 3) + laneOffset<Lane>(stop);
}

export function locatePrevious<Lane>(half: Half, stops: i32): void {
  for (let stop = 2; stop < stops; stop++) half.toPrevious[stop] = laneOffset<Lane>(stop) - (half.stride << stop);
}

/** The next larger number with as many set bits (Gosper, HAKMEM item 175); after 0, one past every subset. */
function nextSubset(subset: i32): i32 {
  if (subset === 0) return 1 << 28;
  const carried = subset + (subset & -subset);
  return carried | ((subset ^ carried) >> (2 + ctz(subset)));
}

/** Fills the block of each set of `size` stops. Its rows share the work of finding the members, which is the most. */
export function fillBlocks<Lane>(half: Half, stops: i32, size: i32): void {
  const origin = half.origin;
  const stride = half.stride;
  const toPrevious = half.toPrevious;
  const rowBytes = abs(stride);
  for (let others = (1 << size) - 1; others < 1 << (stops - 2); others = inline.always(nextSubset(others))) {
    const block = origin + (others << 2) * stride;
    for (let offset = 0; offset < rowBytes; offset += 16) {
      const legs = half.legs + offset;
      const vectors = block + 4 * offset;
      let neither = size === 0 ? v128.load(vectors) : allAtCeiling<Lane>();
      let withFirst = allAtCeiling<Lane>();
      let withSecond = withFirst;
      let both = withFirst;
      for (let members = others << 2; members !== 0; members &= members - 1) {
        const last = ctz(members);
        const sofarAt = block + toPrevious[last];
        const onward = v128.load(legs + last * LEG_ROW_BYTES);
        neither = inline.always(relax<Lane>(neither, v128.load_splat<Lane>(sofarAt), onward));
        withFirst = inline.always(relax<Lane>(withFirst, v128.load_splat<Lane>(sofarAt, 16), onward));
        withSecond = inline.always(relax<Lane>(withSecond, v128.load_splat<Lane>(sofarAt, 32), onward));
        both = inline.always(relax<Lane>(both, v128.load_splat<Lane>(sofarAt, 48), onward));
      }
      const fromFirst = v128.load(legs);
      const fromSecond = v128.load(legs, LEG_ROW_BYTES);
      const secondAt = block + sizeof<Lane>();
      v128.store(vectors, neither);
      v128.store(vectors, inline.always(relax<Lane>(withFirst, v128.load_splat<Lane>(block), fromFirst)), 16);
      v128.store(vectors, inline.always(relax<Lane>(withSecond, v128.load_splat<Lane>(secondAt), fromSecond)), 32);
      both = inline.always(relax<Lane>(both, v128.load_splat<Lane>(block, 32), fromFirst));
      v128.store(vectors, inline.always(relax<Lane>(both, v128.load_splat<Lane>(secondAt, 16), fromSecond)), 48);
    }
  }
}

/** The stop of `subset` from which its cheapest way steps on to `next`. */
export function lastBefore<Lane>(half: Half, subset: i32, next: i32): i32 {
  const cost = loadCost<Lane>(laneAt<Lane>(half, subset, next));
  let members = subset;
  for (; (members & (members - 1)) !== 0; members &= members - 1) {
    const last = ctz(members);
    const leg = loadCost<Lane>(half.legs + last * LEG_ROW_BYTES + next * sizeof<Lane>());
    if (loadCost<Lane>(laneAt<Lane>(half, subset ^ (1 << last), last)) + leg === cost) break;
  }
  return ctz(members);
}

/** Finds the cheapest join of the two halves, if any costs less than `least`. A `Sum` holds two lanes added up. */
export function findJoin<Lane, Sum>(first: Half, second: Half, stops: i32, least: Sum, best: Join): void {
  const all = (1 << stops) - 4;
  // Halves that can change places need only the joins in which the first lacks the last stop.
  const alike = first.origin === second.origin && first.size === second.size;
  const limit = 1 << (stops - 2 - i32(alike));
  const toPrevious = second.toPrevious;
  for (let others = (1 << first.size) - 1; others < limit; others = inline.always(nextSubset(others))) {
    const rest = all ^ (others << 2);
    const block = first.origin + (others << 2) * first.stride;
    const restBlock = second.origin + rest * second.stride;
    for (let middles = rest; middles !== 0; middles &= middles - 1) {
      const middle = ctz(middles);
      const beforeAt = block + inline.always(laneOffset<Lane>(middle));
      const afterAt = restBlock + toPrevious[middle];
      const neither = <Sum>load<Lane>(beforeAt) + <Sum>load<Lane>(afterAt, 48);
      const withFirst = <Sum>load<Lane>(beforeAt, 16) + <Sum>load<Lane>(afterAt, 32);
      const withSecond = <Sum>load<Lane>(beforeAt, 32) + <Sum>load<Lane>(afterAt, 16);
      const both = <Sum>load<Lane>(beforeAt, 48) + <Sum>load<Lane>(afterAt);
      if (neither >= least && withFirst >= least && withSecond >= least && both >= least) continue;
      least = min(min(neither, withFirst), min(withSecond, both));
      best.middle = middle;
      best.before = (others << 2) | (least === neither ? 0 : least === withFirst ? 1 : least === withSecond ? 2 : 3);
    }
  }
}
