/**
 * The travel that any route must pay for each stop it serves: the cheapest way in and then, of what the ways out cost
 * beyond their own stop's cheapest way in, the least. A route costs at least the tolls of its stops. Time: 2n sweeps.
 * Source: the row and column reductions of Little, Murty, Sweeney and Karel, "An algorithm for the traveling salesman
 * problem", 1963.
 */
import type { Allowance } from "../../core/budget.ts";
import type { Instance } from "../instance.ts";
import type { Survey } from "./survey.ts";

export interface Tolls {
  readonly entry: Float64Array;
  readonly exit: Float64Array;
}

/** The cost of going straight from one stop to another, or Infinity where no agent could do so in time. */
export function usableLegs(instance: Instance, { soonestArrival }: Survey): (from: number, to: number) => number {
  const pace = instance.fastestPace;
  const soonestLeave = soonestArrival.map((arrival, stop) => instance.startAt(stop, arrival) + instance.service[stop]);
  return (from, to) => {
    const cost = instance.cost(from, to);
    return soonestLeave[from] + cost * pace <= instance.close[to] ? cost : Infinity;
  };
}

/** The cheapest legs between a stop and the agents' starts and ends. */
export function baseLegs(instance: Instance, stop: number): [fromStart: number, toEnd: number] {
  let fromStart = Infinity;
  let toEnd = Infinity;
  for (const { start, end } of instance.fleets) {
    fromStart = Math.min(fromStart, instance.cost(start, stop));
    toEnd = Math.min(toEnd, instance.cost(stop, end));
  }
  return [fromStart, toEnd];
}

/** Tolls that the allowance does not reach stay 0, and so do those of a stop that turns out to have no way in or out. */
export function findTolls(instance: Instance, survey: Survey, allowance: Allowance): Tolls {
  const { servable, sweep } = survey;
  const leg = usableLegs(instance, survey);
  const entry = new Float64Array(instance.stopCount);
  const exit = new Float64Array(instance.stopCount);
  const fill = (tolls: Float64Array, side: 0 | 1, toll: (stop: number, other: number) => number, discount: number) => {
    for (const stop of servable) {
      let least = baseLegs(instance, stop)[side];
      const visited = sweep.around(stop, (other) => {
        least = Math.min(least, toll(stop, other));
        return least > 0 ? least + discount : 0;
      });
      if (least < Infinity) tolls[stop] = least;
      if (!allowance.spend(visited + instance.fleets.length)) return;
    }
  };
  fill(entry, 0, (stop, other) => leg(other, stop), 0);
  const dearestEntry = entry.reduce((most, toll) => Math.max(most, toll), 0);
  fill(exit, 1, (stop, other) => leg(stop, other) - entry[other], dearestEntry);
  return { entry, exit };
}
