/**
 * The cheapest path through k stops, by dynamic programming over subsets from both ends to the middle.
 * Source: Held and Karp, "A dynamic programming approach to sequencing problems", 1962; Bellman, 1962.
 * Time: k·2^(k-1) row relaxations, half of that if the problem is its own mirror image. Space: 2^k rows of k lanes.
 * Exact: an integer lane holds min(true value, ceiling), so the best join is a lower bound, and it is attained when
 * neither of its halves is at the ceiling. If one is, the work is done again in wider lanes.
 */
import { binary } from "../../core/generated/held-karp.ts";
import { Kernel } from "../../core/kernel.ts";

/** The table then takes 160 MiB in float64 lanes. */
export const MOST_PATH_STOPS = 20;
/** A kernel with a larger memory is dropped after use. */
const KEPT_BYTES = 16 * 2 ** 20;

export interface PathProblem {
  /** From 1 to MOST_PATH_STOPS. */
  count: number;
  /** The cost between two stops is `legs[from * count + to]`; Infinity means no way. */
  legs: ArrayLike<number>;
  /** What it costs to have each stop first, and last. */
  entries: ArrayLike<number>;
  exits: ArrayLike<number>;
  integral: boolean;
  /** The legs are symmetric, and entries equal exits. */
  mirrored: boolean;
}

interface Exports {
  fillLayer(lane: number, table: number, legs: number, rowBytes: number, k: number, size: number, flip: number): void;
  bestJoin(lane: number, table: number, rowBytes: number, k: number, size: number, flip: number): number;
}

type Lanes = Uint8Array | Uint16Array | Uint32Array | Float64Array;
interface LaneType {
  array: { new (buffer: ArrayBuffer, byteOffset: number, length: number): Lanes; BYTES_PER_ELEMENT: number };
  ceiling: number;
}

const LANE_TYPES: LaneType[] = [
  { array: Uint8Array, ceiling: 255 },
  { array: Uint16Array, ceiling: 65_535 },
  { array: Uint32Array, ceiling: 2 ** 30 },
  { array: Float64Array, ceiling: Infinity },
];

let keptKernel: Kernel<Exports> | undefined;

/** The stops in their cheapest order; "none" if every order has a missing way; "expired" if time ran out first. */
export function cheapestPath(problem: PathProblem, expired: () => boolean): number[] | "none" | "expired" {
  const kernel = keptKernel ?? new Kernel<Exports>(binary);
  // Each half of the path must stay below the ceiling, and they are seldom equal.
  const halfCost = problem.integral ? 0.6 * nearestNeighbourCost(problem) : Infinity;
  let result: number[] | "none" | "expired" = "none";
  for (const laneType of LANE_TYPES) {
    if (halfCost > laneType.ceiling) continue;
    result = solveInLanes(kernel, laneType, problem, expired);
    if (result !== "none") break;
  }
  keptKernel = kernel.memory.buffer.byteLength <= KEPT_BYTES ? kernel : undefined;
  return result;
}

/** "none" means that no path stays below the ceiling. */
function solveInLanes(
  kernel: Kernel<Exports>,
  { array, ceiling }: LaneType,
  { count, legs, entries, exits, mirrored }: PathProblem,
  expired: () => boolean,
): number[] | "none" | "expired" {
  const laneBytes = array.BYTES_PER_ELEMENT;
  const rowBytes = count * laneBytes <= 16 ? 16 : 32 * Math.ceil((count * laneBytes) / 32);
  const width = rowBytes / laneBytes;
  const all = (1 << count) - 1;
  const { table, onward, backward } = kernel.allocate({
    onward: [array, count * width],
    backward: [array, count * width],
    table: [array, (all + 1) * width],
  });

  // The second half's rows are stored under the complements of their subsets, which the first half never reaches.
  const flip = mirrored ? 0 : all;
  for (let from = 0; from < count; from++) {
    table[from] = Math.min(entries[from], ceiling);
    table[flip * width + from] = Math.min(exits[from], ceiling);
    for (let to = 0; to < count; to++) {
      onward[from * width + to] = backward[to * width + from] = Math.min(legs[from * count + to], ceiling);
    }
  }

  const { fillLayer, bestJoin } = kernel.exports;
  const firstSize = count >> 1;
  const secondSize = count - 1 - firstSize;
  for (let size = 1; size <= firstSize; size++) {
    if (expired()) return "expired";
    fillLayer(laneBytes, table.byteOffset, onward.byteOffset, rowBytes, count, size, 0);
    if (mirrored || size > secondSize) continue;
    fillLayer(laneBytes, table.byteOffset, backward.byteOffset, rowBytes, count, size, flip);
  }

  const join = bestJoin(laneBytes, table.byteOffset, rowBytes, count, firstSize, flip);
  if (join < 0) return "none";
  const middle = join & 31;
  const firstHalf = join >> 5;
  const secondHalf = all ^ firstHalf ^ (1 << middle);
  if (Math.max(table[firstHalf * width + middle], table[(secondHalf ^ flip) * width + middle]) >= ceiling)
    return "none";
  const before = retrace(table, onward, width, firstHalf, middle, 0);
  return [...before.reverse(), middle, ...retrace(table, backward, width, secondHalf, middle, flip)];
}

/** The stops of one half, from the middle outward. */
function retrace(table: Lanes, legs: Lanes, width: number, half: number, middle: number, flip: number): number[] {
  const stops: number[] = [];
  for (let subset = half, next = middle; subset !== 0; subset ^= 1 << next) {
    const cost = table[(subset ^ flip) * width + next];
    let last = 0;
    while (
      (subset & (1 << last)) === 0 ||
      table[(subset ^ (1 << last) ^ flip) * width + last] + legs[last * width + next] !== cost
    ) {
      last++;
    }
    stops.push(last);
    next = last;
  }
  return stops;
}

/** An estimate that only chooses the first lanes to try; a missing way counts as nothing. */
function nearestNeighbourCost({ count, legs, entries, exits }: PathProblem): number {
  let total = 0;
  let at = -1;
  for (let left = (1 << count) - 1; left !== 0; left ^= 1 << at) {
    let nearest = -1;
    let least = Infinity;
    for (let stop = 0; stop < count; stop++) {
      const cost = at < 0 ? entries[stop] : legs[at * count + stop];
      if ((left & (1 << stop)) === 0 || (nearest >= 0 && cost >= least)) continue;
      nearest = stop;
      least = cost;
    }
    if (least < Infinity) total += least;
    at = nearest;
  }
  return exits[at] < Infinity ? total + exits[at] : total;
}
