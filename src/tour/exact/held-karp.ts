/**
 * The cheapest path through k stops, by dynamic programming over subsets from both ends to the middle.
 * On symmetric costs, a search that bounds rule most subsets out of comes first, and seldom leaves the table any work.
 * Source: Held and Karp, "A dynamic programming approach to sequencing problems", 1962; Bellman, 1962.
 * Time: k·2^(k-1) row relaxations, half of that if the problem is its own mirror image. Space: 2^k rows of k lanes.
 * Exact: an integer lane holds min(true value, ceiling), so the best join is a lower bound, and it is attained when
 * neither of its halves is at the ceiling. If one is, the work is done again in wider lanes.
 */
import type { Budget } from "../../core/budget.ts";
import { binary, type Exports } from "../../core/generated/held-karp.ts";
import { Kernel } from "../../core/kernel.ts";
import { ANY, type TourModel } from "../../model/tour/model.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import { noOrderWorks, provedPlan, tourInTable } from "../plan.ts";

/** The table then takes 160 MiB in float64 lanes. */
export const MOST_PATH_STOPS = 20;
const FEWEST_TABLE_STOPS = 3;
/** Up to here the table is filled sooner than any search could start, so the clock is not asked. */
const INSTANT_STOPS = 15;
/** The pruned search may weigh one tree for this much of the table, and is not worth setting up for fewer trees. */
const TABLE_BYTES_PER_TREE = 4096;
const FEWEST_TREES = 96;
/** A cautious rate of filling the table. One that cannot be finished in time is not begun. */
const LANES_PER_MS = 100_000;
/** A kernel with a larger memory is left to the garbage collector after use. */
const KEPT_BYTES = 16 * 2 ** 20;
/** The ceiling of each width of lane, by its bytes. */
const LANES = [
  { bytes: 1, ceiling: 255 },
  { bytes: 2, ceiling: 65_535 },
  { bytes: 4, ceiling: 2 ** 30 },
  { bytes: 8, ceiling: Infinity },
];

let keptKernel: Kernel<Exports> | undefined;
/** Until it is collected, the last kernel serves again, so that calls in a row do not pile up large tables. */
let lastKernel: WeakRef<Kernel<Exports>> | undefined;

/** A loop may begin anywhere, so it begins at stop 0 unless told otherwise. */
function firstStop({ start, closed }: TourModel): number {
  return closed && start === ANY ? 0 : start;
}

function endsOf(model: TourModel): [start: number, end: number] {
  return [firstStop(model), model.closed ? firstStop(model) : model.end];
}

/** How many stops are neither the fixed start nor the fixed end. */
export function freeStopCount(model: TourModel): number {
  return Math.max(0, model.sites.count - +(firstStop(model) !== ANY) - +(model.end !== ANY));
}

/** The proved plan, from the dense `costs`; null if there is too little time. Needs: at most MOST_PATH_STOPS free stops. */
export function heldKarpTour(model: TourModel, costs: Float64Array, budget: Budget<TourPlan>): TourPlan | null {
  if (model.sites.count === 0) return provedPlan(model, { order: [] });
  const free = freeStopCount(model);
  const instant = free <= INSTANT_STOPS;
  if (!instant && (free * 2 ** free) / LANES_PER_MS > budget.remainingMs()) return null;
  const order = cheapestOrder(model, costs, () => !instant && budget.expired());
  if (order === "expired") return null;
  return order === "none" ? noOrderWorks(model) : provedPlan(model, tourInTable(model, costs, order, budget));
}

/** All the stops in their cheapest order; "none" if every order has a missing way. */
export function cheapestOrder(model: TourModel, costs: Float64Array, expired: () => boolean) {
  const isTiny = freeStopCount(model) < FEWEST_TABLE_STOPS;
  const path = isTiny ? cheaperWayRound(model, costs) : cheapestPath(model, costs, expired);
  return typeof path === "string" ? path : [firstStop(model), ...path, model.end].filter((stop) => stop !== ANY);
}

/** Up to two free stops have only two orders. */
function cheaperWayRound(model: TourModel, costs: Float64Array): number[] | "none" {
  const { count } = model.sites;
  const [start, end] = endsOf(model);
  const free = [...Array(count).keys()].filter((stop) => stop !== start && stop !== end);
  const costOf = (path: number[]) => {
    const stops = [start, ...path, end].filter((stop) => stop !== ANY);
    return stops.slice(1).reduce((sum, stop, leg) => sum + costs[stops[leg] * count + stop], 0);
  };
  const cheaper = costOf(free.toReversed()) < costOf(free) ? free.toReversed() : free;
  return costOf(cheaper) < Infinity ? cheaper : "none";
}

/** The free stops in their cheapest order. */
function cheapestPath(model: TourModel, costs: Float64Array, expired: () => boolean): Int32Array | "none" | "expired" {
  const kernel = keptKernel ?? lastKernel?.deref() ?? new Kernel<Exports>(binary);
  const path = solveWith(kernel, model, costs, expired);
  keptKernel = kernel.memory.buffer.byteLength <= KEPT_BYTES ? kernel : undefined;
  if (keptKernel === undefined) lastKernel = new WeakRef(kernel);
  return path;
}

function solveWith(kernel: Kernel<Exports>, model: TourModel, costs: Float64Array, expired: () => boolean) {
  const { exports, memory } = kernel;
  const { sites } = model;
  const [start, end] = endsOf(model);
  const stopCount = freeStopCount(model);
  new Float64Array(memory.buffer, exports.costsAt.value, costs.length).set(costs);
  // Each half of the path must stay below the ceiling, and they are seldom equal.
  const halfCost = 0.6 * exports.open(sites.count, start, end);
  const found = () => new Int32Array(memory.buffer, exports.pathAt.value, stopCount).slice();
  let mayPrune = sites.symmetric;
  for (const { bytes, ceiling } of LANES) {
    if (ceiling < (sites.integral ? halfCost : Infinity)) continue;
    const rowBytes = 16 * Math.ceil((stopCount * bytes) / 16);
    const trees = (rowBytes * 2 ** stopCount) / TABLE_BYTES_PER_TREE;
    if (mayPrune && trees >= FEWEST_TREES && exports.provePruned(sites.integral, trees)) return found();
    mayPrune = false;
    const { table } = kernel.allocate({ table: [Uint8Array, rowBytes * 2 ** stopCount] });
    exports.begin(bytes, table.byteOffset, rowBytes, sites.symmetric && start === end);
    for (let size = 0; 2 * size < stopCount; size++) {
      if (expired()) return "expired";
      exports.fillLayer(size);
    }
    if (exports.finish()) return found();
  }
  return "none";
}
