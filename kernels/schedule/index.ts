/** The search of src/schedule/search/annealer.ts. An instance serves one problem. */
import { seed } from "./base";
import { openScores } from "./best";
import { openPool } from "./pool";
import { openRoutes } from "./routes";

export { anneal, pursue, shareWithinCapacity, steps } from "./anneal";
export { best, current, pack, parcel, recount, unpack } from "./best";
export { beginBuild, build } from "./build";
export { useFormula } from "./formula";
export { addBreaks, addFleet, addStop, admitStop, closeTable, openProblem, useMeasure, useTable } from "./problem";
export { setPrices } from "./routes";

export function heapStart(): usize {
  return __heap_base;
}

/** Call once the problem is complete. The memory does not grow after this. */
export function openSearch(routeCount: i32, rounding: f64, seedBits: i32): void {
  seed(seedBits);
  openRoutes(routeCount);
  openPool();
  openScores(rounding);
}
