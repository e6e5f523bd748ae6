/**
 * The cheapest ng-route that ends at each stop, under time windows, a capacity and subset-row cuts. An ng-route may
 * come back to a stop only after it has passed one that does not have it for a neighbour, so every true route is one.
 * Labels are settled in order of time. A settled label is thus no later than any to come, and the front that a stop
 * keeps of them need not compare times. Time: O(n) a label, and exponential in the neighbours at worst.
 * Sources: Baldacci, Mingozzi and Roberti, "New route relaxation and pricing strategies for the vehicle routing
 * problem", 2011; Pecin, Pessoa, Poggi and Uchoa, "Improved branch-cut-and-price for capacitated vehicle routing", 2017.
 */
import { Slab } from "../shared/memory";
import { spend, work } from "../shared/work";
import {
  copyState,
  dequeue,
  enqueue,
  forgetLabels,
  free,
  hasRoomFor,
  Label,
  NO_LABEL,
  newLabel,
  penaltyOf,
  queued,
  STATE_BYTES,
} from "./labels";

export { heapStart } from "../shared/memory";
export { takeWork } from "../shared/work";

/** The host's arrays, in the order of src/schedule/bounds/routes/labelling.ts, which says what they hold. */
@unmanaged
class Arrays {
  legCosts: Slab<f64>;
  firstCosts: Slab<f64>;
  lastCosts: Slab<f64>;
  penalties: Slab<f64>;
  cutMembers: Slab<u64>;
  cutMemories: Slab<u64>;
  durations: Slab<f64>;
  firstArrivals: Slab<f64>;
  lastStarts: Slab<f64>;
  opens: Slab<f64>;
  closes: Slab<f64>;
  loads: Slab<f64>;
  neighbours: Slab<i32>;
  ranks: Slab<u8>;
  endCosts: Slab<f64>;
  leastCosts: Slab<f64>;
  mostCosts: Slab<f64>;
  route: Slab<i32>;
  endLabels: Slab<Label>;
  /** For each stop, a cost from which on any label to come is dominated. */
  ceilings: Slab<f64>;
  remembered: Slab<i32>;
  savedCeilings: Slab<f64>;
  bucketScales: Slab<f64>;
  buckets: usize;
  frontSizes: Slab<i32>;
  fronts: usize;
  labels: usize;
  queue: usize;
}

/** The cheapest label, queued or settled, that remembers nothing and is in this span of a stop's window or before it. */
@unmanaged
class Bucket {
  cost: f64;
  time: f64;
  load: f64;
}

const FULL = -1;
const ENDLESS = -2;
const BUCKETS = 128;
const NEIGHBOUR_SLOTS = 32;

let arrays = changetype<Arrays>(0);
let stopCount = 0;
let frontCapacity = 0;
let durationStride = 0;
let capacity: f64 = 0;
let isExact = false;
let cutsInForce: u64 = 0;
let rememberedCount = 0;

/**
 * With a `stride` of 0, all stops share the first row of durations. Unless it is `exact`, a label dominates by its cost
 * and time alone, which is quick and may miss the cheapest route.
 */
export function begin(
  pointers: usize,
  stops: i32,
  mostLabels: i32,
  mostInFront: i32,
  stride: i32,
  mostLoad: f64,
  exact: bool,
  withCuts: bool,
): void {
  arrays = changetype<Arrays>(pointers);
  stopCount = stops;
  frontCapacity = mostInFront;
  durationStride = stride;
  capacity = mostLoad;
  isExact = exact;
  cutsInForce = withCuts ? ~(<u64>0) : 0;
  rememberedCount = 0;
  forgetLabels(arrays.labels, arrays.queue, mostLabels);
  arrays.ceilings[stops] = -Infinity;
  for (let stop = 0; stop < stops; stop++) {
    const scale = <f64>(BUCKETS - 1) / (arrays.closes[stop] - arrays.opens[stop]);
    arrays.bucketScales[stop] = scale < Infinity ? scale : 0;
    arrays.ceilings[stop] = Infinity;
    arrays.endCosts[stop] = Infinity;
    arrays.frontSizes[stop] = 0;
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      bucketAt(stop, bucket).cost = Infinity;
      arrays.leastCosts[stop * BUCKETS + bucket] = Infinity;
      arrays.mostCosts[stop * BUCKETS + bucket] = Infinity;
    }
    const cost = arrays.firstCosts[stop];
    const arrival = arrays.firstArrivals[stop];
    if (cost < Infinity && arrival <= arrays.closes[stop]) offer(NO_LABEL, stop, cost, arrival, arrays.loads[stop]);
  }
  spend(stops * (BUCKETS >> 1));
}

/**
 * Goes on for about this much work. Returns the labels still queued, FULL, or ENDLESS for a path of `mostVisits`, which
 * may be circling at no expense of time or load, and is then the one to `trace` from stop 0.
 */
export function advance(amount: i32, mostVisits: i32): i32 {
  while (queued > 0 && work < amount) {
    if (!hasRoomFor(stopCount)) return FULL;
    const label = dequeue();
    if (label.visits === mostVisits) {
      arrays.endLabels[0] = label;
      return ENDLESS;
    }
    spend(25);
    if (isDominated(label)) free(label);
    else {
      settle(label);
      extend(label);
    }
  }
  return queued;
}

/** After `begin`: takes on `mostCosts`, which must not rise from one bucket of a stop to the next. */
export function lowerCeilings(): void {
  for (let stop = 0; stop < stopCount; stop++)
    arrays.ceilings[stop] = min(arrays.ceilings[stop], arrays.mostCosts[stop * BUCKETS]);
}

/** Writes the cheapest route that ends at the stop, backward, and returns its length. */
export function trace(stop: i32): i32 {
  let length = 0;
  for (let label = arrays.endLabels[stop]; label !== NO_LABEL; label = label.parent) {
    arrays.route[length++] = label.stop;
  }
  return length;
}

function bucketOf(stop: i32, time: f64): i32 {
  return <i32>((time - arrays.opens[stop]) * arrays.bucketScales[stop]);
}

function bucketAt(stop: i32, bucket: i32): Bucket {
  return changetype<Bucket>(arrays.buckets + <usize>(stop * BUCKETS + bucket) * offsetof<Bucket>());
}

/** A front is in order of falling cost. */
function frontAt(stop: i32, index: i32): Label {
  return changetype<Label>(arrays.fronts + <usize>(stop * frontCapacity + index) * STATE_BYTES);
}

/** Needs: it is no later and no dearer than the other. */
function dominates(label: Label, other: Label): bool {
  if (<i32>(label.load > other.load) | (label.memory & ~other.memory)) return false;
  const low = label.lowCuts & ~other.lowCuts;
  const high = label.highCuts & ~other.highCuts;
  return (low | high) === 0 || label.cost + penaltyOf(arrays.penalties, low, high) <= other.cost;
}

function isDominated(label: Label): bool {
  const stop = label.stop;
  const size = arrays.frontSizes[stop];
  if (!isExact) return size > 0 && frontAt(stop, 0).cost <= label.cost;
  let index = size - 1;
  let found = false;
  for (; index >= 0 && !found; index--) {
    const settled = frontAt(stop, index);
    if (settled.cost > label.cost) break;
    found = dominates(settled, label);
  }
  spend(size - index);
  return found;
}

/** The cost at which the label dominates any other that is no sooner and no lighter; Infinity if there is none. */
function ceilingOf(label: Label): f64 {
  if (!isExact) return label.cost;
  return label.memory === 0 ? label.cost + penaltyOf(arrays.penalties, label.lowCuts, label.highCuts) : Infinity;
}

function lowerCeiling(label: Label, ceiling: f64): void {
  const stop = label.stop;
  if (ceiling < arrays.ceilings[stop] && (!isExact || label.load <= arrays.loads[stop]))
    arrays.ceilings[stop] = ceiling;
}

function settle(label: Label): void {
  const stop = label.stop;
  const endCost = label.cost + arrays.lastCosts[stop];
  if (endCost < arrays.endCosts[stop] && label.time <= arrays.lastStarts[stop]) {
    arrays.endCosts[stop] = endCost;
    arrays.endLabels[stop] = label;
  }
  lowerCeiling(label, ceilingOf(label));
  const at = stop * BUCKETS + bucketOf(stop, label.time);
  if (label.cost < arrays.leastCosts[at]) arrays.leastCosts[at] = label.cost;

  const size = isExact ? arrays.frontSizes[stop] : 0;
  let kept = 0;
  for (let index = 0; index < size; index++) {
    const other = frontAt(stop, index);
    // A full front loses its dearest label, and so only dominates less.
    if ((index === 0 && size === frontCapacity) || (label.cost <= other.cost && dominates(label, other))) continue;
    if (kept < index) copyState(other, frontAt(stop, kept));
    kept++;
  }
  arrays.frontSizes[stop] = kept + 1;
  for (; kept > 0 && frontAt(stop, kept - 1).cost < label.cost; kept--)
    copyState(frontAt(stop, kept - 1), frontAt(stop, kept));
  copyState(label, frontAt(stop, kept));
  spend(2 * size);
}

function extend(label: Label): void {
  const ceilings = arrays.ceilings;
  const remembered = arrays.remembered;
  remembered[0] = label.stop;
  rememberedCount = 1;
  for (let memory = label.memory; memory !== 0; memory &= memory - 1)
    remembered[rememberedCount++] = arrays.neighbours[label.stop * NEIGHBOUR_SLOTS + ctz(memory)];
  for (let index = 0; index < rememberedCount; index++) {
    arrays.savedCeilings[index] = ceilings[remembered[index]];
    ceilings[remembered[index]] = -Infinity;
  }

  const legCosts = changetype<usize>(arrays.legCosts) + ((<usize>(label.stop * stopCount)) << 3);
  const durations = changetype<usize>(arrays.durations) + ((<usize>(label.stop * durationStride)) << 3);
  const closes = changetype<usize>(arrays.closes);
  const cost = f64x2.splat(label.cost);
  const time = f64x2.splat(label.time);
  for (let at: usize = 0, end = (<usize>stopCount) << 3; at < end; at += 16) {
    const costs = f64x2.add(cost, v128.load(legCosts + at));
    const arrivals = f64x2.add(time, v128.load(durations + at));
    const isCheap = f64x2.lt(costs, v128.load(changetype<usize>(ceilings) + at));
    for (
      let open = i64x2.bitmask(v128.and(isCheap, f64x2.le(arrivals, v128.load(closes + at))));
      open;
      open &= open - 1
    ) {
      const stop = <i32>(at >> 3) + ctz(open);
      const offset = (<usize>stop) << 3;
      const aboard = label.load + arrays.loads[stop];
      offer(label, stop, label.cost + load<f64>(legCosts + offset), label.time + load<f64>(durations + offset), aboard);
    }
  }
  for (let index = 0; index < rememberedCount; index++) ceilings[remembered[index]] = arrays.savedCeilings[index];
  spend(20 + (stopCount >> 2));
}

function offer(parent: Label, stop: i32, cost: f64, arrival: f64, aboard: f64): void {
  const open = arrays.opens[stop];
  const time = arrival > open ? arrival : open;
  const bucket = bucketOf(stop, time);
  spend(3);
  // Before this stop's penalties, which the rest of the way may count too.
  if (aboard > capacity || cost >= arrays.mostCosts[stop * BUCKETS + bucket]) return;
  if (isBeaten(bucketAt(stop, bucket), cost, time, aboard)) return;
  if (bucket > 0 && isBeaten(bucketAt(stop, bucket - 1), cost, time, aboard)) return;
  const label = newLabel();
  label.cost = cost;
  label.time = time;
  label.load = aboard;
  label.stop = stop;
  label.parent = parent;
  admit(label, bucket);
}

function isBeaten(best: Bucket, cost: f64, time: f64, aboard: f64): bool {
  return <bool>(<i32>(best.cost <= cost) & <i32>(best.time <= time) & <i32>(best.load <= aboard));
}

function admit(label: Label, bucket: i32): void {
  const stop = label.stop;
  const parent = label.parent;
  let memory: u32 = 0;
  for (let index = 0; index < rememberedCount; index++)
    memory |= ((<u32>1) << (<u32>arrays.ranks[arrays.remembered[index] * stopCount + stop])) >> 1;
  label.memory = memory;
  label.visits = parent === NO_LABEL ? 1 : parent.visits + 1;
  const low = parent === NO_LABEL ? 0 : parent.lowCuts & arrays.cutMemories[2 * stop];
  const high = parent === NO_LABEL ? 0 : parent.highCuts & arrays.cutMemories[2 * stop + 1];
  label.cost += penaltyOf(arrays.penalties, low & arrays.cutMembers[2 * stop], high & arrays.cutMembers[2 * stop + 1]);
  label.lowCuts = (low ^ arrays.cutMembers[2 * stop]) & cutsInForce;
  label.highCuts = (high ^ arrays.cutMembers[2 * stop + 1]) & cutsInForce;
  spend(8);
  if (isDominated(label)) {
    free(label);
    return;
  }
  enqueue(label);
  const ceiling = ceilingOf(label);
  if (label.time === arrays.opens[stop]) lowerCeiling(label, ceiling);
  for (; bucket < BUCKETS && ceiling < bucketAt(stop, bucket).cost; bucket++) {
    const best = bucketAt(stop, bucket);
    best.cost = ceiling;
    best.time = label.time;
    best.load = isExact ? label.load : 0;
  }
}
