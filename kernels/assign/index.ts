export { layOutDense, matchDense } from "./dense";
export { setGauge } from "./gauge";
export { forgetPrices, layOutPoints, scanPoints } from "./points";
export { scanRow } from "./rows";
export { layOutList } from "./shortlist";

export function heapStart(): usize {
  return __heap_base;
}
