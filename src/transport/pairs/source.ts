/** How a problem's costs are searched: by their geometry where they have one, and otherwise row by row. */
import type { Random } from "../../core/random.ts";
import { CostTable } from "../../space/cost-table.ts";
import { embed, SitePairs } from "../../space/pair-costs.ts";
import type { TransportModel } from "../../space/transport-model.ts";
import { sortByNearness } from "./nearness.ts";
import { PointPricer } from "./point-pricer.ts";
import { CostRows, RowPricer } from "./row-pricer.ts";
import type { PricerOf } from "./shortlists.ts";

export interface Source {
  cost(row: number, col: number): number;
  pricerOf: PricerOf;
  /** Sorts places of the supply (side 0) or the demand (side 1) so that neighbours are alike, and returns them. */
  sort(places: Int32Array, side: number): Int32Array;
  /** No pair costs less. */
  lowest: number;
  /** The costs, if some pair is forbidden. */
  forbidding?: CostRows;
}

/** Places of the other side by whose costs a place with no coordinates is known. */
const LANDMARKS = 8;

export function openSource({ costs }: TransportModel, random: Random, pause: () => void): Source {
  const embedding = costs instanceof SitePairs ? embed(costs.sites) : undefined;
  if (costs instanceof SitePairs && embedding !== undefined) {
    return {
      cost: (row, col) => costs.cost(row, col),
      pricerOf: (market) => new PointPricer(costs, embedding, market, pause),
      sort(places, side) {
        const axes = embedding.axes.map((axis) => axis.subarray(side * costs.firstCol));
        return sortByNearness(places, axes, pause);
      },
      lowest: 0,
    };
  }
  // Reading a table is what checks it, and bad input is an error however little time there is.
  const rows = new CostRows(costs, costs instanceof CostTable ? () => {} : pause);
  return {
    cost: (row, col) => rows.cost(row, col),
    pricerOf: (market) => new RowPricer(rows, market, pause),
    sort(places, side) {
      const axes =
        side === 0
          ? landmarkAxes(costs.rows, costs.cols, (row, col) => rows.cost(row, col), random)
          : landmarkAxes(costs.cols, costs.rows, (col, row) => rows.cost(row, col), random);
      return sortByNearness(places, axes, pause);
    },
    lowest: rows.lowest,
    forbidding: rows.forbids ? rows : undefined,
  };
}

/** Coordinates for places that have none: on each axis, how much more one random landmark costs than another. */
function landmarkAxes(count: number, others: number, cost: (place: number, other: number) => number, random: Random) {
  const landmarks = Array.from({ length: others === 0 ? 0 : LANDMARKS }, () => random.below(others));
  return landmarks.map((landmark, index) => {
    const next = landmarks[(index + 1) % LANDMARKS];
    const axis = new Float64Array(count);
    for (let place = 0; place < count; place++) {
      const difference = cost(place, landmark) - cost(place, next);
      if (Number.isFinite(difference)) axis[place] = difference;
    }
    return axis;
  });
}
