/** States a small tour without rules, whatever its start and end, as a path through the stops that are free to move. */
import type { Budget } from "../../core/budget.ts";
import type { TourPlan } from "../../core/types/tour.ts";
import { ANY, type TourModel } from "../../space/tour-model.ts";
import { noOrderWorks, PROVED, tourPlan } from "../plan.ts";
import { cheapestPath } from "./held-karp.ts";

/** Up to here the table is filled sooner than any search could start, so the clock is not asked. */
const INSTANT_STOPS = 15;
/** A cautious rate of filling the table. One that cannot be finished in time is not begun. */
const LANES_PER_MS = 100_000;

/** A loop may begin anywhere, so it begins at stop 0 unless told otherwise. */
function firstStop({ start, closed }: TourModel): number {
  return closed && start === ANY ? 0 : start;
}

/** How many stops are neither the fixed start nor the fixed end. */
export function freeStopCount(model: TourModel): number {
  return Math.max(0, model.sites.count - +(firstStop(model) !== ANY) - +(model.end !== ANY));
}

/** The proved plan, from the dense `costs`; null if there is too little time. Needs: at most MOST_PATH_STOPS free stops. */
export function exactTour(model: TourModel, costs: Float64Array, budget: Budget<TourPlan>): TourPlan | null {
  const { sites, closed, end } = model;
  if (sites.count === 0) return tourPlan(model, [], PROVED);
  const first = firstStop(model);
  const last = closed ? first : end;
  const free: number[] = [];
  for (let stop = 0; stop < sites.count; stop++) if (stop !== first && stop !== last) free.push(stop);

  const count = free.length;
  if (count > INSTANT_STOPS && (count * 2 ** count) / LANES_PER_MS > budget.remainingMs()) return null;
  const legs: number[] = [];
  for (const from of free) for (const to of free) legs.push(costs[from * sites.count + to]);
  const entries = free.map((stop) => (first === ANY ? 0 : costs[first * sites.count + stop]));
  const exits = free.map((stop) => (last === ANY ? 0 : costs[stop * sites.count + last]));
  const problem = {
    count,
    legs,
    entries,
    exits,
    integral: sites.integral,
    mirrored: sites.symmetric && first === last,
  };

  const path = count === 0 ? [] : cheapestPath(problem, () => count > INSTANT_STOPS && budget.expired());
  if (path === "expired") return null;
  if (path === "none" || (count === 0 && costs[first * sites.count + last] === Infinity)) return noOrderWorks(model);
  const order = path.map((index) => free[index]);
  if (first !== ANY) order.unshift(first);
  if (end !== ANY) order.push(end);
  return tourPlan(model, order, PROVED);
}
