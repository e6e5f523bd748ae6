/**
 * The cheapest path through k stops, by dynamic programming over subsets from both ends to the middle.
 * Source: Held and Karp, "A dynamic programming approach to sequencing problems", 1962; Bellman, 1962.
 * Time: k·2^(k-1) row relaxations, half of that if the problem is its own mirror image. Space: 2^k rows of k lanes.
 * Exact: an integer lane holds min(true value, ceiling), so the best join is a lower bound, and it is attained when
 * neither of its halves is at the ceiling. If one is, the work is done again in wider lanes.
 */
import { binary } from "../../core/generated/held-karp.ts";
import { Kernel } from "../../core/kernel.ts";

/** The table then takes 160 MiB in float64 lanes. */
export const MOST_PATH_STOPS = 20;
/** A kernel with a larger memory is left to the garbage collector after use. */
const KEPT_BYTES = 16 * 2 ** 20;
/** The ceiling of each width of lane, by its bytes. */
const LANES = [
  { bytes: 1, ceiling: 255 },
  { bytes: 2, ceiling: 65_535 },
  { bytes: 4, ceiling: 2 ** 30 },
  { bytes: 8, ceiling: Infinity },
];

export interface PathProblem {
  /** Between `siteCount` sites, row-major; Infinity means no way. */
  costs: Float64Array;
  siteCount: number;
  /** A site, or -1 for a free choice. They may be the same site. */
  start: number;
  end: number;
  /** How many sites are neither: from 1 to MOST_PATH_STOPS. */
  stopCount: number;
  integral: boolean;
  symmetric: boolean;
}

interface Exports {
  costsAt: WebAssembly.Global;
  pathAt: WebAssembly.Global;
  open(siteCount: number, start: number, end: number): number;
  begin(laneBytes: number, table: number, rowBytes: number, mirrored: boolean): void;
  fillLayer(size: number): void;
  finish(): number;
}

let keptKernel: Kernel<Exports> | undefined;
/** Until it is collected, the last kernel serves again, so that calls in a row do not pile up large tables. */
let lastKernel: WeakRef<Kernel<Exports>> | undefined;

/** The sites between the start and the end, in their cheapest order; "none" if every order has a missing way. */
export function cheapestPath(problem: PathProblem, expired: () => boolean): Int32Array | "none" | "expired" {
  const kernel = keptKernel ?? lastKernel?.deref() ?? new Kernel<Exports>(binary);
  const path = solveWith(kernel, problem, expired);
  keptKernel = kernel.memory.buffer.byteLength <= KEPT_BYTES ? kernel : undefined;
  if (keptKernel === undefined) lastKernel = new WeakRef(kernel);
  return path;
}

function solveWith(kernel: Kernel<Exports>, problem: PathProblem, expired: () => boolean) {
  const { exports, memory } = kernel;
  const { costs, start, end, stopCount } = problem;
  new Float64Array(memory.buffer, exports.costsAt.value, costs.length).set(costs);
  // Each half of the path must stay below the ceiling, and they are seldom equal.
  const halfCost = 0.6 * exports.open(problem.siteCount, start, end);
  for (const { bytes, ceiling } of LANES) {
    if (ceiling < (problem.integral ? halfCost : Infinity)) continue;
    const rowBytes = 16 * Math.ceil((stopCount * bytes) / 16);
    const { table } = kernel.allocate({ table: [Uint8Array, rowBytes * 2 ** stopCount] });
    exports.begin(bytes, table.byteOffset, rowBytes, problem.symmetric && start === end);
    for (let size = 0; 2 * size <= stopCount; size++) {
      if (expired()) return "expired";
      exports.fillLayer(size);
    }
    if (exports.finish()) return new Int32Array(memory.buffer, exports.pathAt.value, stopCount).slice();
  }
  return "none";
}
