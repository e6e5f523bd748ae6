/** The route evaluator of src/schedule/evaluate, and the search of src/schedule/search. It holds one problem at a time. */
import { openEvaluator, setFloor } from "./evaluate/route";
import { openScores } from "./search/best";
import { openNeighbours } from "./search/neighbours";
import { openPool } from "./search/pool";
import { openLists } from "./search/routes";
import { openStretches } from "./search/stretches";

export { heapStart } from "../shared/memory";
export { useFormula } from "../shared/metric";
export { seed } from "../shared/random";
export { append, beginAppending } from "./evaluate/append";
export { chosen } from "./evaluate/extend";
export { broken, brokenKind } from "./evaluate/labels";
export { brokenAt, evaluate, floor, parcel, setFloor, timetable } from "./evaluate/route";
export { beginTable, chooseRoute, fillTable, packChosen } from "./evaluate/subsets";
export {
  addBreak,
  addFleet,
  addPrecedence,
  addReload,
  addShipment,
  addStop,
  addToBundle,
  addWindow,
  closeProblem,
  createAllowed,
  openPauses,
  openProblem,
  openWindows,
  setAllowed,
  setAmounts,
  setCosts,
  setHold,
  setKindWeight,
  setLimits,
  setMaxLoad,
  setMeasures,
  setObjective,
  setStarted,
  setTimes,
  setUnderWay,
  useSetups,
} from "./input";
export { addMeasure, closeTable, useHost, useTable } from "./legs";
export { shapeNodes } from "./nodes";
export { dropRoute, pursue } from "./search/aims";
export { anneal, shareWithinCapacity } from "./search/anneal";
export { best, current, forgetBest, pack, recount, setIdle, unpack } from "./search/best";
export { beginBuild, build } from "./search/build";
export { limitRoutes } from "./search/insert";
export { admitStop, dismissStops, setNeighbourCount } from "./search/neighbours";
export { setPrices } from "./search/routes";
export { startAfter } from "./search/stretches";

/** Leaves the kernel as it was new, for another problem. scripts/kernel-compiler.js adds the globals. */
export function restart(): void {
  memory.fill(__heap_base, 0, ((<usize>memory.size()) << 16) - __heap_base);
}

/** Call once the problem is closed. After this, only labels take memory. */
export function open(routeCount: i32, mostNeighbours: i32, settledCost: f64, settledPenalty: f64): void {
  openEvaluator(routeCount);
  openStretches();
  openLists(routeCount);
  openNeighbours(mostNeighbours);
  openPool();
  openScores(settledCost, settledPenalty);
  setFloor(heap.alloc(0));
}
