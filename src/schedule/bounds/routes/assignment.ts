/**
 * The assignment relaxation: each stop has one successor, by a leg or by way of a base, or is skipped. Part of what a
 * route pays to go out and come back is taken off its legs and charged to its loads, by their share of the capacity,
 * which is the Lagrangian relaxation of the flow of load. Its duals leave no route with a negative reduced cost.
 * Time: O(n²) a network, and one matching.
 * Sources: Laporte, Mercure and Nobert, "An exact algorithm for the asymmetrical capacitated vehicle routing problem",
 * 1986; Gavish and Graves, "The travelling salesman problem and related problems", 1978.
 */
import type { Allowance } from "../../../core/budget.ts";
import { sumError } from "../../../core/rounding.ts";
import { matchTable } from "../../../flow/matching/match-table.ts";
import type { Master } from "./master.ts";
import type { Network } from "./network.ts";

/** A smaller part is not worth a matching of its own. */
const LEAST_RADIAL = 0.4;

export interface Assignment {
  readonly bound: number;
  /** For each stop. */
  readonly duals: Float64Array;
}

/** `radial`, from 0 to 1, is the part of each round trip that is charged to loads. Null if the allowance ends first. */
export function assignmentBound(master: Master, radial: number, allowance: Allowance): Assignment | null {
  const { keepsLoad } = master.labelling;
  // Duals that charge loads are a poor start for a labelling that knows of none.
  const start = assign(master, keepsLoad ? radial : 0, allowance);
  const other = keepsLoad || radial < LEAST_RADIAL ? null : assign(master, radial, allowance);
  return start && { duals: start.duals, bound: Math.max(start.bound, other?.bound ?? 0) };
}

function assign({ goal, networks, instance }: Master, radial: number, allowance: Allowance): Assignment | null {
  const count = goal.stops.length;
  const cells = new Float64Array(count * count).fill(Infinity);
  for (const network of networks) {
    if (!allowance.spend(2 * cells.length)) return null;
    lowerCells(cells, network, radial);
  }
  for (const [stop, cost] of goal.skipCosts.entries())
    cells[stop * (count + 1)] = Math.min(cells[stop * (count + 1)], cost);

  const matching = matchTable(
    cells.map((cell) => Math.max(0, cell)),
    count,
    () => !allowance.spend(0),
  );
  allowance.spend(10 * cells.length);
  if (matching === null || !("colDuals" in matching)) return null;
  const { colDuals } = matching;
  const duals = Float64Array.from(colDuals, (dual, row) => {
    let least = Infinity;
    for (let column = 0; column < count; column++)
      least = Math.min(least, cells[row * count + column] - colDuals[column]);
    return dual + least;
  });
  const value = duals.reduce((sum, dual) => sum + dual, goal.constant);
  const size = duals.reduce((sum, dual, stop) => sum + Math.abs(dual) + Math.abs(colDuals[stop]), goal.incumbent);
  const farthest = Math.max(...networks.map((network) => Math.max(...radiiOf(network, radial))));
  const bound = value - sumError(instance.model.rounding.terms, size + goal.constant + 4 * farthest);
  return Number.isFinite(bound) ? { bound, duals } : null;
}

/** Along a route, any radii change by at least twice the largest, and that is at least the loads' shares of them. */
function lowerCells(cells: Float64Array, network: Network, radial: number): void {
  const { legs, rate, visitCosts, firstCosts, lastCosts, loads, capacity } = network;
  const count = loads.length;
  const radii = radiiOf(network, radial);
  const visits = visitCosts.map((cost, stop) => cost + ((2 * radii[stop] * loads[stop]) / capacity || 0));
  for (let from = 0, at = 0; from < count; from++) {
    if (visits[from] === Infinity) at += count;
    else {
      for (let to = 0; to < count; to++, at++) {
        const direct = rate * legs.costs[at] - Math.abs(radii[from] - radii[to]);
        const byBase = lastCosts[from] - radii[from] + (firstCosts[to] - radii[to]);
        cells[at] = Math.min(cells[at], Math.min(direct, byBase) + visits[to]);
      }
    }
  }
}

function radiiOf({ firstCosts, lastCosts }: Network, radial: number): Float64Array {
  return firstCosts.map((first, stop) => {
    const [shorter, longer] = [Math.min(first, lastCosts[stop]), Math.max(first, lastCosts[stop])];
    return shorter === Infinity ? 0 : radial * Math.max(0, longer === Infinity ? shorter : (shorter + longer) / 2);
  });
}
