/** How a problem's costs are searched: by their geometry where they have one, and otherwise row by row. */

import type { Masses } from "../../core/masses.ts";
import type { Random } from "../../core/random.ts";
import { CostTable } from "../../space/cost-table.ts";
import { SHAPES } from "../../space/embedding.ts";
import { lowestCost, type PairCosts, SitePairs } from "../../space/pair-costs.ts";
import type { Sites } from "../../space/sites.ts";
import type { SparseCosts } from "../../space/sparse-costs.ts";
import { kdOrder } from "../../structures/kd-order.ts";
import { PointScanner, type Points, pointsOf } from "../pricing/point-scanner.ts";
import type { Move } from "../result.ts";
import { GROUP, type Nodes } from "./nodes.ts";
import { PointPricer } from "./point-pricer.ts";
import type { Vectors } from "./rays.ts";
import { RowPricer } from "./row-pricer.ts";
import type { Pricer } from "./shortlists.ts";
import { sparsePricer } from "./sparse-pricer.ts";
import { COLS_PER_CHUNK, KernelCosts, pricingKernels, TablePricer } from "./table-pricer.ts";

export interface Source {
  costs: PairCosts;
  /** No pair costs less. */
  lowest: number;
  /** `moves` guess at the solution, and affect only the speed. */
  pricerOf(nodes: Nodes, moves?: Move[]): Pricer;
  /** Sorts places of the supply (side 0) or the demand (side 1) so that neighbours are alike, and returns them. */
  sort(places: Int32Array, side: number): Int32Array;
  /** Only under the plain distance in a plane: the x and y of the supply's places, and of the demand's. */
  plane?: Vectors[];
  /** Only for points. A source whose places are the centres of mass of these groups of nodes, the rows' groups first. */
  atCentres?(nodes: Nodes, starts: number[], rowGroups: number): Source;
}

/** A smaller table is scanned sooner than a kernel is started. */
const FEWEST_STORED_CELLS = 2 ** 12;
/** The same for points. */
const FEWEST_SCANNED_PAIRS = 2 ** 12;
/** Fewer places are scanned as soon in square blocks. */
const FEWEST_MOVES_FOR_STRIPS = 1000;
/** 256 MB. Places with more pairs have their costs looked up as they are needed. */
const MOST_STORED_PAIRS = 2 ** 25;
/** Places of the other side by whose costs a place with no coordinates is known. */
const LANDMARKS = 8;

/** Lends `work` the source of a problem's costs. */
export function withSource<Result>(
  costs: PairCosts,
  masses: Masses,
  random: Random,
  pause: () => void,
  work: (source: Source) => Result,
): Result {
  const points = costs instanceof SitePairs && !costs.sites.onGrid ? pointsOf(costs.sites) : undefined;
  if (costs instanceof SitePairs && points !== undefined) return work(pointSource(costs, points, pause));
  if (costs.sparse !== undefined) return work(sparseSource(costs.sparse, pause));
  if (!suitsKernel(costs, masses)) return work(tableSource(costs, masses, random, pause));
  const copy = costs.sites === undefined || costs.searched === true || costs.rows * costs.cols <= MOST_STORED_PAIRS;
  // Reading a table is what checks it, and bad input is an error however little time there is.
  const readingPause = costs instanceof CostTable ? () => {} : pause;
  return pricingKernels.lend((kernel) =>
    work(tableSource(new KernelCosts(kernel, costs, copy, readingPause), masses, random, pause)),
  );
}

function suitsKernel(costs: PairCosts, masses: Masses): boolean {
  if (costs.searched) return true;
  if (costs.sites !== undefined && splitsPlaces(masses)) return false;
  return costs.rows * costs.cols >= FEWEST_STORED_CELLS && costs.cols >= COLS_PER_CHUNK / 2;
}

/** Some place has both required and optional mass, and so two nodes, which the kernel's lists cannot hold. */
export function splitsPlaces({ supply, demand }: Masses): boolean {
  return [supply, demand].some(({ least, most }) => least !== most && least.some((mass) => mass > 0));
}

function pointSource(costs: SitePairs, points: Points, pause: () => void): Source {
  let scanner: PointScanner | undefined;
  const [xs, ys] = points.axes;
  const plane =
    points.formula.shape === SHAPES.euclidean
      ? [0, costs.firstCol].map((first): Vectors => [xs.subarray(first), ys.subarray(first)])
      : undefined;
  return {
    costs,
    lowest: 0,
    plane,
    pricerOf(nodes, moves = []) {
      if (nodes.rows * (nodes.count - nodes.rows) < FEWEST_SCANNED_PAIRS) return new RowPricer(costs, nodes, pause);
      scanner ??= new PointScanner(points);
      const rays =
        plane && moves.length >= FEWEST_MOVES_FOR_STRIPS ? { moves, groupSize: GROUP, ends: plane } : undefined;
      return new PointPricer(costs, scanner, nodes, rays, pause);
    },
    sort(places, side) {
      const axes = points.axes.map((axis) => axis.subarray(side * costs.firstCol));
      return kdOrder(places, axes, GROUP, pause);
    },
    // A bound that stands in for a formula has coordinates of its own.
    ...(points.sites.atMeans &&
      points.sites.embedding?.formula && {
        atCentres(nodes, starts, rowGroups) {
          const sites = points.sites.atMeans?.(
            points.axes.map((axis) => centresOf(axis, costs.firstCol, nodes, starts)),
          ) as Sites;
          return pointSource(
            new SitePairs(sites, rowGroups, sites.count - rowGroups),
            pointsOf(sites) as Points,
            pause,
          );
        },
      }),
  };
}

function centresOf(
  axis: Float64Array,
  firstCol: number,
  { rows, places, masses }: Nodes,
  starts: number[],
): Float64Array {
  return new Float64Array(starts.length - 1).map((_, group) => {
    let centre = 0;
    let mass = 0;
    for (let node = starts[group]; node < starts[group + 1]; node++) {
      mass += masses[node];
      centre += (masses[node] / mass) * (axis[places[node] + (node < rows ? 0 : firstCol)] - centre);
    }
    return centre;
  });
}

function sparseSource(costs: SparseCosts, pause: () => void): Source {
  return {
    costs,
    lowest: lowestCost(costs),
    pricerOf: (nodes) => sparsePricer(costs, nodes, pause),
    sort: (places) => places,
  };
}

function tableSource(costs: PairCosts, masses: Masses, random: Random, pause: () => void): Source {
  const stored = costs instanceof KernelCosts;
  return {
    costs,
    lowest: stored ? costs.lowest : costs.sites ? 0 : lowestCost(costs),
    pricerOf: (nodes) =>
      stored && !splitsPlaces(masses) ? new TablePricer(costs, nodes, pause) : new RowPricer(costs, nodes, pause),
    sort: (places, side) => kdOrder(places, landmarkAxes(costs, side, random), GROUP, pause),
  };
}

/** Coordinates for places that have none: on each axis, how much more one random landmark costs than another. */
function landmarkAxes(costs: PairCosts, side: number, random: Random): Float64Array[] {
  const [count, others] = side === 0 ? [costs.rows, costs.cols] : [costs.cols, costs.rows];
  const toLandmarks = Array.from({ length: Math.min(others, LANDMARKS) }, () => {
    const landmark = random.below(others);
    const found = new Float64Array(count);
    if (side === 1) costs.readRow(landmark, found);
    else for (let row = 0; row < count; row++) found[row] = costs.cost(row, landmark);
    return found;
  });
  return toLandmarks.map((found, index) => {
    const next = toLandmarks[(index + 1) % toLandmarks.length];
    const axis = new Float64Array(count);
    for (let place = 0; place < count; place++) {
      if (Number.isFinite(found[place] - next[place])) axis[place] = found[place] - next[place];
    }
    return axis;
  });
}
