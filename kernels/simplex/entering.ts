/**
 * Finds the entering arc by block search. Pivots gather in one part of a large network at a time, and neighbouring arcs
 * join neighbouring nodes. So the arcs are swept in segments, and each time that one has nothing to offer it is left
 * out of twice as many sweeps. Source: Grigoriadis, "An efficient implementation of the network simplex method", 1986.
 */
import { spend } from "../shared/work";
import { Arc, nodeAt, potentialOf, RECORD } from "./records";
import { nodes, rounded } from "./tree";

/** The arcs in a block: a share of the root of their number, and at least a few. */
const BLOCK_SHARE = 0.05;
const SMALLEST_BLOCK: f64 = 16;
const SHORTEST_SEGMENT = 256;
const MOST_SEGMENTS = 4096;
/** No segment is searched less often than once in this many sweeps. A power of 2. */
const LONGEST_PERIOD = 16;

/** For each segment, a byte: its period less 1. */
const rests = memory.data(MOST_SEGMENTS);
let firstArc: usize = 0;
let arcsEnd: usize = 0;
/** The sweeps end here. */
let nearEnd: usize = 0;
let nearLimit: f64 = 0;
let blockBytes: usize = 0;
let segmentBytes: usize = 0;
let segment = 0;
let segmentEnd: usize = 0;
let nextArc: usize = 0;
let sweep = 0;
let foundInSweep = false;
/** This sweep leaves no segment out. */
let thorough = false;

/**
 * Sweeps cover the arcs whose reduced cost has been under `nearness`, and the others are looked at only when those run
 * dry. This reorders the arcs, unless `nearness` is Infinity. Needs: a tree, and `nearness` is 0 or more.
 */
export function useArcs(arcs: usize, count: i32, nearness: f64): void {
  firstArc = arcs;
  arcsEnd = arcs + <usize>count * RECORD;
  nearEnd = nearness === Infinity ? arcsEnd : arcs;
  nearLimit = nearness;
  admitArcs();
  startSegments();
}

/** Moves the far arcs that have come near to the end of the near ones. False if there are none. */
function admitArcs(): bool {
  const base = nodes;
  const limit = nearLimit;
  const formerEnd = nearEnd;
  let end = formerEnd;
  for (let at = end; at < arcsEnd; at += RECORD) {
    const arc = changetype<Arc>(at);
    const drop = potentialOf(nodeAt(base, arc.tail)) - potentialOf(nodeAt(base, arc.head));
    const near = rounded(arc.cost) + drop < limit;
    const record = v128.load(at);
    v128.store(at, v128.load(end));
    v128.store(end, record);
    end += select<usize>(RECORD, 0, near);
  }
  spend(<i32>((arcsEnd - formerEnd) / RECORD));
  nearEnd = end;
  return end > formerEnd;
}

function startSegments(): void {
  const count = <i32>((nearEnd - firstArc) / RECORD);
  blockBytes = <usize>max(SMALLEST_BLOCK, BLOCK_SHARE * sqrt(<f64>count)) * RECORD;
  segmentBytes = <usize>max(SHORTEST_SEGMENT, count / MOST_SEGMENTS + 1) * RECORD;
  memory.fill(rests, 0, MOST_SEGMENTS);
  nextArc = segmentEnd = firstArc;
  sweep = 0;
  startSweep(true);
}

/** The address of the most violated arc in the next block that has one; 0 if no arc is violated. */
export function findEnteringArc(): usize {
  const base = nodes;
  let best: usize = 0;
  let lowest: f64 = 0;
  while (best === 0) {
    if (nextArc === segmentEnd && !turnToNextSegment()) return 0;
    const end = min(nextArc + blockBytes, segmentEnd);
    for (let at = nextArc; at < end; at += RECORD) {
      const arc = changetype<Arc>(at);
      const drop = potentialOf(nodeAt(base, arc.tail)) - potentialOf(nodeAt(base, arc.head));
      if (arc.cost + drop < lowest && rounded(arc.cost) + drop < 0) {
        lowest = arc.cost + drop;
        best = at;
      }
    }
    spend(<i32>((end - nextArc) / RECORD));
    nextArc = end;
  }
  store<u8>(rests + segment, 0);
  foundInSweep = true;
  return best;
}

/** False once a thorough sweep has found nothing, and no far arc has come near. */
function turnToNextSegment(): bool {
  while (true) {
    const start = firstArc + <usize>++segment * segmentBytes;
    if (start >= nearEnd) {
      if (!thorough || foundInSweep) startSweep(!foundInSweep);
      else if (admitArcs()) startSegments();
      else return false;
      continue;
    }
    const rest = <i32>load<u8>(rests + segment);
    if (!thorough && ((sweep + segment) & rest) !== 0) continue;
    store<u8>(rests + segment, min(2 * rest + 1, LONGEST_PERIOD - 1));
    nextArc = start;
    segmentEnd = min(nearEnd, start + segmentBytes);
    return true;
  }
}

function startSweep(ofAll: bool): void {
  sweep++;
  segment = -1;
  foundInSweep = false;
  thorough = ofAll;
}
