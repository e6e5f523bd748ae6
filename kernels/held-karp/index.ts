/** The work of src/tour/exact/held-karp.ts, which calls `open`, `provePruned` and, if that gives up, the table's steps here. */
import { Slab } from "../shared/memory";
import { ceilingOf, loadCost, storeCost } from "./lanes";
import { cost, endSite, MOST_STOPS, pathAt, siteOf, startSite, stops } from "./problem";
import { fillBlocks, findJoin, Half, Join, LEG_ROW_BYTES, laneAt, lastBefore, locatePrevious } from "./table";

export { heapStart } from "../shared/memory";
export { costsAt, open, pathAt } from "./problem";
export { provePruned } from "./pruned";

const NO_MIDDLE = -1;

const onwardLegs = memory.data(LEG_ROW_BYTES * MOST_STOPS, 16);
const backwardLegs = memory.data(LEG_ROW_BYTES * MOST_STOPS, 16);
const first = changetype<Half>(memory.data(offsetof<Half>(), 16));
const second = changetype<Half>(memory.data(offsetof<Half>(), 16));
const best = changetype<Join>(memory.data(offsetof<Join>(), 16));

let laneBytes = 0;

function pack<Lane>(): void {
  locatePrevious<Lane>(first, stops);
  locatePrevious<Lane>(second, stops);
  for (let from = 0; from < stops; from++) {
    storeCost<Lane>(laneAt<Lane>(first, 0, from), cost(startSite, siteOf(from)));
    storeCost<Lane>(laneAt<Lane>(second, 0, from), cost(siteOf(from), endSite));
    for (let to = 0; to < stops; to++) {
      const leg = cost(siteOf(from), siteOf(to));
      storeCost<Lane>(onwardLegs + from * LEG_ROW_BYTES + to * sizeof<Lane>(), leg);
      storeCost<Lane>(backwardLegs + to * LEG_ROW_BYTES + from * sizeof<Lane>(), leg);
    }
  }
}

/**
 * `table` has 2^stops rows. The first half fills them from the bottom and the second from the top, and they never
 * meet, as their sizes add up to less than all the stops. A `mirrored` problem needs only the first.
 * Needs: 3 stops or more.
 */
export function begin(lane: i32, table: usize, rowBytes: i32, mirrored: bool): void {
  laneBytes = lane;
  first.origin = table;
  first.stride = rowBytes;
  first.legs = onwardLegs;
  first.toPrevious = changetype<Slab<i32>>(memory.data(4 * MOST_STOPS));
  first.size = (stops - 2) >> 1;
  second.origin = mirrored ? table : table + ((1 << stops) - 4) * rowBytes;
  second.stride = mirrored ? rowBytes : -rowBytes;
  second.legs = backwardLegs;
  second.toPrevious = changetype<Slab<i32>>(memory.data(4 * MOST_STOPS));
  second.size = stops - 3 - first.size;
  if (lane === 1) pack<u8>();
  else if (lane === 2) pack<u16>();
  else if (lane === 4) pack<u32>();
  else pack<f64>();
}

function fillHalf(half: Half, size: i32): void {
  if (size > half.size) return;
  if (laneBytes === 1) fillBlocks<u8>(half, stops, size);
  else if (laneBytes === 2) fillBlocks<u16>(half, stops, size);
  else if (laneBytes === 4) fillBlocks<u32>(half, stops, size);
  else fillBlocks<f64>(half, stops, size);
}

/** To be called for each size from 0 to less than half of the stops, in turn. */
export function fillLayer(size: i32): void {
  fillHalf(first, size);
  if (second.origin !== first.origin) fillHalf(second, size);
}

/** Writes a half's sites into the path, from beside the middle outward. */
function retrace<Lane>(half: Half, members: i32, middle: i32, direction: i32): void {
  let position = popcnt(best.before);
  let next = middle;
  for (let subset = members; subset !== 0; subset ^= 1 << next) {
    next = lastBefore<Lane>(half, subset, next);
    position += direction;
    store<i32>(pathAt + 4 * position, siteOf(next));
  }
}

function writePath<Lane, Sum>(): bool {
  best.middle = NO_MIDDLE;
  findJoin<Lane, Sum>(first, second, stops, <Sum>(2 * ceilingOf<Lane>()), best);
  if (best.middle === NO_MIDDLE) return false;

  const middle = best.middle;
  const after = ((1 << stops) - 1) ^ best.before ^ (1 << middle);
  const dearerHalf = max(
    loadCost<Lane>(laneAt<Lane>(first, best.before, middle)),
    loadCost<Lane>(laneAt<Lane>(second, after, middle)),
  );
  if (dearerHalf >= ceilingOf<Lane>()) return false;
  store<i32>(pathAt + 4 * popcnt(best.before), siteOf(middle));
  retrace<Lane>(first, best.before, middle, -1);
  retrace<Lane>(second, after, middle, 1);
  return true;
}

/** Writes the cheapest path; false if no path stays below the ceiling of the lanes. */
export function finish(): bool {
  if (laneBytes === 1) return writePath<u8, u32>();
  if (laneBytes === 2) return writePath<u16, u32>();
  if (laneBytes === 4) return writePath<u32, u32>();
  return writePath<f64, f64>();
}
