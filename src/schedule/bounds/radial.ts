/**
 * The radial bound: a route costs at least its farthest round trip, and so at least its stops' round trips, each weighted
 * by the share of the capacity that the stop takes.
 * Source: Haimovich and Rinnooy Kan, "Bounds and heuristics for capacitated routing problems", 1985.
 */
import type { Allowance } from "../../core/budget.ts";
import { sumError } from "../../core/rounding.ts";
import { understands } from "../../model/schedule/rules.ts";
import { type Draft, stopsOf } from "../draft.ts";
import type { Instance } from "../instance.ts";
import { baseLegs } from "./reductions.ts";
import { LEG_RULES, LOAD_RULES } from "./relaxed.ts";
import type { Survey } from "./survey.ts";

const STOPS_BETWEEN_CHECKS = 64;

/** How much of each round trip the tree and the assignment should charge to loads: the fuller the trips, the more. */
export function radialPart({ load, fleets }: Instance, { routes }: Draft): number {
  let [carried, room] = [0, 0];
  for (const route of routes) {
    const stops = stopsOf(route);
    for (const stop of stops) carried += load[stop];
    room += fleets[route.fleet].capacity * (1 + route.order.length - stops.length);
  }
  return Math.min(1, (carried / room) ** 2 || 0);
}

/**
 * The least travel of routes that serve the `needed` stops where legs are rounded, with no search for detours: by way of
 * each further stop, a round trip gains at most the space's `triangleSlack`. Time: O(n) a fleet.
 */
export function roundedRadialBound(
  instance: Instance,
  survey: Survey,
  needed: readonly number[],
  allowance: Allowance,
): number {
  const { model, fleets, load, largestCapacity } = instance;
  const { triangleSlack, legError } = instance.costs.sites;
  const holds = triangleSlack < Infinity && understands(LEG_RULES, model) && understands(LOAD_RULES, model);
  if (!holds || instance.metric) return 0;
  let shares = 0;
  for (const [at, stop] of needed.entries()) {
    if (at % STOPS_BETWEEN_CHECKS === 0 && !allowance.spend(STOPS_BETWEEN_CHECKS * fleets.length)) break;
    const [first, last] = baseLegs(instance, survey, stop);
    shares += ((first + last) * load[stop]) / largestCapacity || 0;
  }
  return shares - sumError(model.rounding.terms, shares, legError) - triangleSlack * survey.servable.length;
}
