/**
 * Sorts numbers by dealing them into buckets of equal width, and each crowded bucket again. Few enough buckets are open
 * at once for the cache to hold them. Source: Dobosiewicz, "Sorting by distributive partitioning", 1978.
 * Time: O(n) for each factor of about a thousand between the range of the values and the gaps between them.
 */
import { countingUp } from "./indices.ts";

const MOST_BUCKETS = 1024;
/** No more values than this are left to the insertion sort. */
const CROWD = 24;

export interface SortedValues {
  values: Float64Array;
  /** Where each came from. Equal values keep their order. */
  indices: Int32Array;
}

/** Needs: the values are finite, and so is their range. */
export function sortedValues(given: Float64Array): SortedValues {
  const { length } = given;
  const sorted = { values: new Float64Array(length), indices: new Int32Array(length) };
  sortRoughly(sorted, 0, { values: given, indices: countingUp(length) }, length);
  insertionSort(sorted);
  return sorted;
}

/** Writes the first `count` of `from` into `to`, from `start` on, each less than a crowd away from its place. */
function sortRoughly(to: SortedValues, start: number, from: SortedValues, count: number): void {
  const ends = deal(to, start, from, count);
  // The copy of a crowded bucket is done with once it is dealt, so one will do for all.
  let copy: SortedValues | undefined;
  for (let bucket = 0, first = start; bucket < ends.length; first = ends[bucket++]) {
    const size = ends[bucket] - first;
    if (size <= CROWD) continue;
    if (copy === undefined || copy.values.length < size)
      copy = { values: new Float64Array(size), indices: new Int32Array(size) };
    copy.values.set(to.values.subarray(first, ends[bucket]));
    copy.indices.set(to.indices.subarray(first, ends[bucket]));
    sortRoughly(to, first, copy, size);
  }
}

/** Returns where each bucket ends. There are none if all the values are equal. */
function deal(to: SortedValues, start: number, { values, indices }: SortedValues, count: number): Int32Array {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < count; at++) {
    if (values[at] < low) low = values[at];
    if (values[at] > high) high = values[at];
  }
  const range = high - low || 1;
  const last = Math.min(count, MOST_BUCKETS);
  const next = new Int32Array(last + 2);
  next[0] = start;
  for (let at = 0; at < count; at++) next[((((values[at] - low) / range) * last) | 0) + 1]++;
  for (let bucket = 0; bucket <= last; bucket++) next[bucket + 1] += next[bucket];
  const { values: dealtValues, indices: dealtIndices } = to;
  for (let at = 0; at < count; at++) {
    const slot = next[(((values[at] - low) / range) * last) | 0]++;
    dealtValues[slot] = values[at];
    dealtIndices[slot] = indices[at];
  }
  return next.subarray(0, low < high ? last + 1 : 0);
}

function insertionSort({ values, indices }: SortedValues): void {
  for (let next = 1; next < values.length; next++) {
    const value = values[next];
    const index = indices[next];
    let at = next;
    for (; at > 0 && values[at - 1] > value; at--) {
      values[at] = values[at - 1];
      indices[at] = indices[at - 1];
    }
    values[at] = value;
    indices[at] = index;
  }
}
