/** What a bound over routes is to bound, put as a sum to be minimised: routes' costs, and a cost for each stop left out. */
import type { Draft, Score } from "../../draft.ts";
import type { Instance } from "../../instance.ts";

/** For `prize`, the sum is the prize that is missed. */
export type Figure = "prize" | "agents" | "cost";

export interface Goal {
  readonly figure: Figure;
  /** Everything in this folder numbers a stop by its place in this list. */
  readonly stops: readonly number[];
  /** Infinity for a stop that must be served. */
  readonly skipCosts: Float64Array;
  /** What every plan pays beside. */
  readonly constant: number;
  /** The most prize that a plan may miss; Infinity if that is no concern. */
  readonly prizeToSpare: number;
  /** Of the agents that are not under way. */
  readonly fewestRoutes: number;
  readonly mostRoutes: number;
  /** The sum for the plan in hand. */
  readonly incumbent: number;
  sumOf(score: Score): number;
}

/** But for the prize, it speaks of the plans that collect as much as `best`, and have a number of routes in the range. */
export function goalOf(
  instance: Instance,
  stops: readonly number[],
  figure: Figure,
  best: Draft,
  [fewestRoutes, mostRoutes]: readonly [number, number],
): Goal {
  const { required, prize, skipCost, settled } = instance;
  const allPrizes = stops.reduce((sum, stop) => sum + prize[stop], 0);
  const sumOf = (score: Score) => (figure === "prize" ? allPrizes - score.prize : score[figure]);
  const prizeToSpare = figure === "prize" ? Infinity : allPrizes - best.prize + 4 * instance.noise(allPrizes);
  const costs = { prize, cost: skipCost, agents: undefined }[figure];
  const servable = new Set(stops);
  const lost = skipCost.reduce((sum, cost, stop) => (servable.has(stop) ? sum : sum + cost), 0);
  return {
    figure,
    stops,
    skipCosts: Float64Array.from(stops, (stop) =>
      required[stop] === 1 || prize[stop] > prizeToSpare ? Infinity : (costs?.[stop] ?? 0),
    ),
    constant: figure === "cost" ? settled.cost + lost : 0,
    prizeToSpare: stops.some((stop) => prize[stop] > 0 && prize[stop] <= prizeToSpare) ? prizeToSpare : Infinity,
    fewestRoutes,
    mostRoutes,
    incumbent: sumOf(best),
    sumOf,
  };
}
