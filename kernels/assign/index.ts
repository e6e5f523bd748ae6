export { layOut, matchDense } from "./dense";
export { listCheapest } from "./shortlist";

export function heapStart(): usize {
  return __heap_base;
}
