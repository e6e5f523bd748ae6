/**
 * The search for short tours under symmetric costs, driven by src/tour/symmetric/engine.ts. It holds one working tour,
 * and tours at rest in numbered slots. A unit of its work takes about a nanosecond.
 */
import { Slab } from "../shared/memory";
import { construct, openConstruction } from "./construct";
import { nodeCount, openNodes } from "./costs";
import { openFlips } from "./flips";
import { openGates, reviewGate } from "./gates";
import { openSearch } from "./lin-kernighan";
import { openOffspring } from "./offspring";
import { openPartition } from "./partition-crossover";
import { openSlots, stored } from "./stored";
import { openMoves } from "./three-opt";
import { openList, readList, writeList } from "./two-level-list";

export { heapStart } from "../shared/memory";
export { useFormula } from "../shared/metric";
export { seed } from "../shared/random";
export { takeWork } from "../shared/work";
export { chooseCandidates, openCandidates, priceFreeEnds } from "./candidates";
export { openOneWayStrokes, openTies, useEuclidean, useMeasure, useScaledFormula } from "./costs";
export { kick, mostStrained } from "./double-bridge";
export { applyBestEdits, bestEdits, bestLength, clearCounts, countEdges, cross, openCrossover } from "./edge-assembly";
export { activateAll, descend, limitDepth } from "./lin-kernighan";
export { merge } from "./partition-crossover";

export function openProblem(placeCount: i32, closed: bool, start: i32, end: i32): void {
  heap.reset();
  openNodes(placeCount, closed, start, end);
}

export function openTours(slotCount: i32): void {
  openList();
  openFlips();
  openMoves();
  openSearch();
  openGates();
  openConstruction();
  openSlots(slotCount);
  openOffspring();
  openPartition();
}

export function orderIn(slot: i32): Slab<i32> {
  return stored(slot).order;
}

export function lengthOf(slot: i32): f64 {
  return stored(slot).length;
}

/** Completes a slot whose order was written. */
export function indexSlot(slot: i32): void {
  stored(slot).index();
}

/** Writes the order of a random greedy tour. */
export function constructIn(slot: i32): void {
  construct(stored(slot).order);
}

/** Copies a slot's order to the working tour. */
export function checkOut(slot: i32): void {
  writeList(stored(slot).order);
  for (let node = 0; node < nodeCount; node++) reviewGate(node);
}

/** Copies the working tour to a slot. */
export function checkIn(slot: i32): void {
  readList(stored(slot).order);
  stored(slot).index();
}
