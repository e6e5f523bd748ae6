/** A route as its driver meets it: the start, each stop, break and reload in turn, and the end or a halt. */
import { isRecord } from "../../core/validate/values.ts";
import type { Amount, Route, SchedulePlan, ScheduleProblem, StopRules } from "../../model/schedule/types.ts";
import { haltedRoutes } from "../../render/halts.ts";
import { METRES_IN, secondsInUnit } from "../tables/units.ts";
import type { ProblemFile } from "../types.ts";

export interface Step {
  kind: "start" | "stop" | "break" | "reload" | "end" | "halt";
  /** Of the stop, or into the agent's breaks or reloads. */
  index: number;
  arrive: number;
  start: number;
  leave: number;
  /** What comes aboard and what leaves, for each kind of load; no numbers for a shipment of no stated size. */
  loaded?: number[];
  unloaded?: number[];
}

export function rulesOf({ stops }: Pick<ScheduleProblem, "stops">, stop: number): StopRules {
  const given = stops?.[stop];
  return isRecord(given) ? given : {};
}

function sum(amounts: (Amount | undefined)[]): number[] | undefined {
  const lists = amounts.flatMap((amount) =>
    amount === undefined ? [] : [typeof amount === "number" ? [amount] : Array.from(amount)],
  );
  const totals = lists[0]?.map((_, kind) => lists.reduce((total, list) => total + (list[kind] ?? 0), 0));
  return totals?.some(Boolean) ? totals : undefined;
}

/** Of the routes that visit anything. */
export function itineraries(problem: ScheduleProblem, plan: SchedulePlan): Step[][] {
  const halted = haltedRoutes(problem, plan);
  const routes = plan.routes.filter(({ visits }) => visits.length > 0);
  const [picked, delivered] = (["pickup", "delivery"] as const).map(
    (end) => new Map(problem.shipments?.map((shipment) => [shipment[end], shipment.load as Amount | undefined])),
  );
  return routes.map((route) => {
    const { visits, depart, finish, breaks = [], reloads = [] } = route;
    const tripLoad = (first: number) => {
      const next = reloads.find(({ after }) => after > first)?.after;
      // What a halted agent set out with is more than its visits tell.
      if (next === undefined && halted.has(route)) return undefined;
      return sum(visits.slice(first, next).map(({ stop }) => rulesOf(problem, stop).load));
    };
    const at = (time: number) => ({ index: 0, arrive: time, start: time, leave: time });
    const steps: Step[] = [{ kind: "start", ...at(depart), loaded: tripLoad(0) }];
    for (let made = 0; made <= visits.length; made++) {
      const pauses: Step[] = [
        ...breaks
          .filter(({ after }) => after === made)
          .map((taken): Step => ({ kind: "break", ...taken, arrive: taken.start })),
        ...reloads
          .filter(({ after }) => after === made)
          .map((reload): Step => ({ kind: "reload", ...reload, start: reload.arrive, loaded: tripLoad(made) })),
      ];
      steps.push(...pauses.sort((a, b) => a.start - b.start));
      if (made === visits.length) break;
      const { stop, ...times } = visits[made];
      const { load, collect } = rulesOf(problem, stop);
      steps.push({
        kind: "stop",
        index: stop,
        ...times,
        loaded: sum([collect, picked.get(stop)]) ?? (picked.has(stop) ? [] : undefined),
        unloaded: sum([load, delivered.get(stop)]) ?? (delivered.has(stop) ? [] : undefined),
      });
    }
    return [...steps, { kind: halted.has(route) ? "halt" : "end", ...at(finish) }];
  });
}

/** The unit in which routes' lengths are written; "" in a plane, and nothing if travel is only timed. */
export function lengthUnit({ unit, distanceUnit = unit }: ProblemFile): string | undefined {
  if (secondsInUnit(distanceUnit) !== undefined) return undefined;
  return distanceUnit === "m" ? "km" : distanceUnit !== undefined && distanceUnit in METRES_IN ? distanceUnit : "";
}

/** In that unit. A plan saved in format 1 has only its cost, which may be the distance. */
export function lengthOf({ cost, distance }: Route, { unit, distanceUnit = unit }: ProblemFile): number | null {
  const length = distance ?? (unit === distanceUnit ? cost : null);
  return length !== null && distanceUnit === "m" ? Math.round(length) / METRES_IN.km : length;
}
