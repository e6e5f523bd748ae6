/** Builds the plans that `schedule` returns. */
import { because, phrase } from "../core/reasons.ts";
import type { Route, SchedulePlan } from "../model/schedule/types.ts";
import type { Bounds } from "./bounds/bounds.ts";
import type { Survey } from "./bounds/survey.ts";
import { costOf, type Draft, idleAgents, stopsOf } from "./draft.ts";
import type { DraftRoute } from "./evaluate/evaluator.ts";
import type { Instance } from "./instance.ts";
import { explainSkipped } from "./reasons.ts";
import { endedRoute, pathOf, tidy, timedRoute } from "./timetable.ts";

/** Without a survey and bounds, there was no time for them. */
export function schedulePlan(
  instance: Instance,
  draft: Draft,
  survey: Survey | null,
  bounds: Bounds | null,
  withPaths = false,
): SchedulePlan {
  const { model, settled } = instance;
  const limits = bounds?.beside(draft) ?? {
    cost: instance.minimizeFinish ? Math.min(0, model.dawn, draft.finish) : 0,
    prize: instance.totalPrize,
  };
  const objective = instance.minimizeFinish ? "time" : "travel";
  const bound = tidy(instance, objective, limits.cost);
  const prizeBound = tidy(instance, "amount", settled.prize + limits.prize);
  const ordered = { ...draft, routes: draft.routes.toSorted((a, b) => stopsOf(a)[0] - stopsOf(b)[0]) };
  const routes = statedRoutes(instance, ordered.routes, withPaths);
  const details = {
    skipped: explainSkipped(instance, survey, ordered, routes),
    ...((model.leavesLate || model.rules.size > 0) && { version: 2 as const }),
  };
  routes.sort((a, b) => a.agent - b.agent || a.visits[0].stop - b.visits[0].stop);
  if (draft.missing === 0) {
    const cost = tidy(instance, objective, costOf(instance, draft));
    const prize = tidy(instance, "amount", settled.prize + draft.prize);
    const isFewest = bounds?.fewestBy(draft) ?? !instance.minimizeAgents;
    const optimal = instance.totalPrize > 0 ? prize === prizeBound : isFewest && cost === bound;
    return { status: optimal ? "optimal" : "feasible", cost, bound, prize, prizeBound, routes, ...details };
  }
  const nothing = { cost: null, bound: null, prize: null, prizeBound: null };
  if (bounds?.impossible !== undefined) {
    const crawls = model.sites.unit === "m" && model.agents.every(({ speed, sites }) => speed === 1 && !sites.times);
    const isLate = details.skipped.some(({ code }) => code === "closed" || code === "outside-shift");
    const hint =
      crawls && isLate ? phrase`; with no ${{ option: "speed" }}, agents cover 1 metre in a unit of time` : [];
    return { status: "infeasible", ...nothing, ...because(phrase`${bounds.impossible}${hint}`), routes, ...details };
  }
  const missing = details.skipped.filter(({ required }) => required).map(({ stop }) => stop);
  const reason = phrase`${{ ended: "effort" }} before it found room for required ${{ stops: missing }} or proved that there is none`;
  return { status: "unknown", ...nothing, bound, prizeBound, ...because(reason), routes, ...details };
}

/** Hands each fleet's routes to its agents in turn. The routes under way that serve no more come last. */
function statedRoutes(instance: Instance, routes: DraftRoute[], withPaths: boolean): Route[] {
  const { fleets, model } = instance;
  const traced = (route: Route, reachesEnd: boolean) => {
    const path = withPaths ? pathOf(instance, route, reachesEnd) : undefined;
    return path === undefined ? route : { ...route, path };
  };
  const turns = fleets.map(() => ({ member: 0, taken: 0 }));
  const planned = routes.map((route) => {
    const turn = turns[route.fleet];
    const agent = fleets[route.fleet].members[turn.member];
    if (++turn.taken === model.agents[agent].count) turns[route.fleet] = { member: turn.member + 1, taken: 0 };
    return traced(timedRoute(instance, route, agent), true);
  });
  const idle = idleAgents(instance, routes);
  const ended = fleets.flatMap((fleet, index) => {
    const { progress, count } = fleet;
    if (progress === undefined || idle[index] < count) return [];
    return traced(endedRoute(instance, fleet, progress), progress.ended.travel > progress.spent.travel);
  });
  return [...planned, ...ended];
}
