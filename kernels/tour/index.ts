/** The search for short tours under symmetric costs. `src/tour/search/engine.ts` drives it and documents the calls. */
import { Slab } from "./base";
import { openChildren } from "./child";
import { construct, openConstruction } from "./construct";
import { nodeCount, openNodes } from "./costs";
import { openGates, reviewGate } from "./gates";
import { openSearch } from "./lin-kernighan";
import { openList, readList, writeList } from "./list";
import { openMerger } from "./merge";
import { openSlots, stored } from "./stored";

export { seed, takeWork } from "./base";
export { chooseMoves, openCandidates, priceFreeEnds } from "./candidates";
export { useMeasure, usePoints } from "./costs";
export { clearCounts, countEdges, cross, openCrossover } from "./crossover";
export { kick, mostStrained } from "./kick";
export { descend, limitDepth, wakeRange } from "./lin-kernighan";
export { merge } from "./merge";

export function heapStart(): usize {
  return __heap_base;
}

export function openProblem(placeCount: i32, closed: bool, start: i32, end: i32): void {
  heap.reset();
  openNodes(placeCount, closed, start, end);
}

export function openTours(slotCount: i32): void {
  openList();
  openSearch();
  openGates();
  openConstruction();
  openSlots(slotCount);
  openChildren();
  openMerger();
}

export function orderIn(slot: i32): Slab<i32> {
  return stored(slot).order;
}

export function lengthOf(slot: i32): f64 {
  return stored(slot).length;
}

export function indexSlot(slot: i32): void {
  stored(slot).index();
}

export function constructIn(slot: i32): void {
  construct(stored(slot).order);
}

export function checkOut(slot: i32): void {
  writeList(stored(slot).order);
  for (let node = 0; node < nodeCount; node++) reviewGate(node);
}

export function checkIn(slot: i32): void {
  readList(stored(slot).order);
  stored(slot).index();
}
