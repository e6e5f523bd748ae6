/**
 * Lists a row's cheapest columns among points, with no table of costs: on each level it enters boxes from the
 * lowest bound up, until none can get on the list. Time: about O(√cols) a row, O(cols) at worst.
 */
import { float, int, setFloat, setInt } from "../shared/lanes";
import { clearList, heapify, limit, listedCol, siftDown, size } from "../shared/shortlist";
import {
  blockCount,
  boundBoxes,
  boxCount,
  childrenEndOf,
  costTo,
  endOf,
  firstChildOf,
  firstRoot,
  scanBox,
  startOf,
  turnToRow,
} from "./boxes";

/** A group's bounds take a scan of all its points to renew, which pays once it has been entered in vain for every so many. */
const POINTS_PER_MISS = 12;

// An item for each box.
let bounds: usize;
let misses: usize;
/** For the boxes of each search, a max-heap of those still to enter, under minus their bounds. */
let queueKeys: usize;
let queued: usize;

/** Follows `layOutPoints`. `work` has 3 f64 for each box. */
export function layOutSearch(work: usize): void {
  const bytes = (<usize>boxCount) << 3;
  bounds = work;
  queueKeys = bounds + bytes;
  queued = queueKeys + bytes;
  misses = queued + bytes / 2;
  memory.fill(misses, 0, bytes / 2);
}

/** Fills the shortlist and its `listedCosts`, and returns its size. Ties go to the boxes after the share `first`. */
export function scanPoints(
  x: f64,
  y: f64,
  z: f64,
  rowPrice: f64,
  ceiling: f64,
  count: i32,
  first: f64,
  listedCosts: usize,
): i32 {
  turnToRow(x, y, z, rowPrice);
  clearList(count, ceiling);
  search(firstRoot, boxCount, first);
  for (let index = 0; index < size; index++) setFloat(listedCosts, index, costTo(listedCol(index)));
  return size;
}

/** False if none of these boxes was worth entering. */
function search(start: i32, end: i32, first: f64): bool {
  const least = boundBoxes(start, end, bounds + ((<usize>start) << 3));
  if (least >= limit) return false;
  const position = first * (end - start);
  const firstWithin = position - floor(position);
  let best = start + <i32>position;
  while (float(bounds, best) !== least) best = best + 1 === end ? start : best + 1;
  enter(best, firstWithin);

  const keys = queueKeys + ((<usize>start) << 3);
  const boxes = queued + ((<usize>start) << 2);
  let waiting = queueBoxes(queueBoxes(start, best + 1, end), start, best) - start;
  heapify(keys, boxes, waiting);
  while (waiting > 0 && -float(keys, 0) < limit) {
    enter(int(boxes, 0), firstWithin);
    waiting--;
    siftDown(keys, boxes, waiting, 0, float(keys, waiting), int(boxes, waiting));
  }
  return true;
}

function enter(box: i32, first: f64): void {
  if (box >= blockCount) {
    if (search(firstChildOf(box), childrenEndOf(box), first)) return;
    setInt(misses, box, (int(misses, box) + 1) % (1 + (endOf(box) - startOf(box)) / POINTS_PER_MISS));
    if (int(misses, box) > 0) return;
  }
  scanBox(box);
}

/** Queues the boxes that are under the limit, from the slot `next` on, and returns the slot after them. */
function queueBoxes(next: i32, start: i32, end: i32): i32 {
  const cutOff = limit;
  let slot = next;
  for (let box = start; box < end; box++) {
    if (float(bounds, box) >= cutOff) continue;
    setFloat(queueKeys, slot, -float(bounds, box));
    setInt(queued, slot++, box);
  }
  return slot;
}
