/** Turns an earlier plan, the time and what has happened since into a day under way. */
import * as v from "valibot";
import { WayfoldError } from "../../core/errors.ts";
import { fields, integer, number, parse } from "../../core/validate/schema.ts";
import { badIndex, badType, isRecord } from "../../core/validate/values.ts";
import { listed, show } from "../../core/words.ts";
import { type EarlierRoute, settledCount, waypointsOf } from "../../model/schedule/progress.ts";
import type { Route, SchedulePlan } from "../../model/schedule/types.ts";
import { changesOf, successorsOf } from "../../render/changes.ts";
import { formatTime } from "../../render/figures.ts";
import { routeNames } from "../../render/route-names.ts";
import { DAY, parseTime } from "../scene/times.ts";
import type { ProblemFile } from "../types.ts";
import { type EarlierPlan, type Halt, readEarlierPlan } from "./earlier-plan.ts";
import type { Replanning, ReplanOptions } from "./types.ts";

type Schedule = Replanning["problem"];

const optionsSchema = fields({
  from: v.looseObject({}),
  now: v.optional(v.string()),
  cancel: v.optional(v.array(integer()), []),
  halt: v.optional(v.array(v.string())),
  changeCost: v.optional(number(0)),
});

export function replanning(given: ProblemFile, options: ReplanOptions): Replanning {
  if (typeof given?.problem?.kind !== "string") throw badType(given, "file", "what readProblem returns");
  const { from, now: time, cancel, halt, changeCost } = parse(optionsSchema, options, "options");
  if (time === undefined && halt !== undefined)
    throw new WayfoldError("missing-field", "options.now", "is needed to halt an agent");
  const { kind, stops, agents, underWay, space } = given.problem as Schedule;
  if (kind !== "schedule" || !Array.isArray(agents))
    throw new WayfoldError("conflict", "options.from", "needs a schedule with agents");
  if (underWay !== undefined)
    throw new WayfoldError("conflict", "options.from", "the problem has an underWay of its own");
  const listedStops = Array.from(stops ?? (space !== undefined && "matrix" in space ? space.matrix.keys() : []));
  const stopCount = listedStops.length;
  for (const stop of cancel) if (stop >= stopCount) throw badIndex(stop, "options.cancel", stopCount, "stop");
  const earlier = readEarlierPlan(from, { ...given, stopCount, agentCount: agents.length });

  const now = time === undefined ? undefined : timeOf(time, given, earlier);
  const file = withWayToFetch(given, earlier, now !== undefined);
  const problem = file.problem as Schedule;
  const notes = [
    ...(given.names && !earlier.byName
      ? ["The earlier plan has no names, so its stops are matched by their order."]
      : []),
    ...(file === given
      ? []
      : ["Agents may go back to their start to fetch loads, and that is taken to need no time there."]),
  ];
  const halts = [...earlier.halted, ...(halt ?? []).flatMap((name) => haltsNamed(name, file, earlier))];
  const cancelled = [...earlier.cancelled, ...cancel];
  const conclude = (plan: SchedulePlan) => {
    const successors = successorsOf(earlier.routes, plan.routes);
    // Agents that are alike are told apart by their order, so that is kept.
    const rankOf = (route: Route) => (successors.includes(route) ? successors.indexOf(route) : successors.length);
    const routes = plan.routes.toSorted((a, b) => a.agent - b.agent || rankOf(a) - rankOf(b));
    const skipped = plan.skipped.filter(({ stop }) => stop < stopCount);
    const stranded = new Set(skipped.flatMap(({ stop, code }) => (code === "stranded" ? stop : [])));
    const halted = halts.map(({ agent, route, stranded: held }): Halt => {
      const successor = route === undefined ? undefined : successors[route];
      const aboard = route === undefined ? [] : earlier.routes[route].visits.map(({ stop }) => stop);
      return {
        agent,
        route: successor && routes.indexOf(successor),
        stranded: [...held, ...aboard].filter((stop) => stranded.has(stop)),
      };
    });
    const concluded = {
      ...plan,
      routes,
      skipped,
      ...(now !== undefined && { now }),
      ...(halted.length > 0 && { halted }),
    };
    return { plan: concluded, changes: changesOf(problem, concluded, { ...earlier, now, cancelling: cancel }, file) };
  };
  if (now === undefined) {
    // Before anyone may leave, a day under way differs from a fresh one only in what is cancelled and what a change costs.
    const dawn = agents.reduce((first, { shift }) => Math.min(first, shift?.[0] ?? 0), 0);
    const routes = (changeCost ? earlier.routes : []).map(({ agent, depart, finish, visits }) => ({
      agent,
      depart,
      finish,
      visits: visits.filter(({ stop }) => stop < stopCount),
    }));
    const eve = routes.reduce((first, { depart }) => Math.min(first, depart - 1), dawn);
    const cancels = options.cancel === undefined ? [] : cancelled;
    const underWay = { now: eve, routes, cancelled: cancels, changeCost };
    const rest = cancels.length + routes.length > 0 ? { ...problem, underWay } : problem;
    return { file, problem: rest, initial: earlier, notes, conclude };
  }

  const routes = withStranded(earlier.routes, halts, now);
  const haltedRoutes = routes.flatMap(({ halted }, index) => (halted ? index : []));
  checkRemoved(routes, earlier.removed, stopCount, now, file);
  const standIn = { at: isRecord(listedStops[0]) && "at" in listedStops[0] ? listedStops[0].at : listedStops[0] };
  return {
    file,
    problem: {
      ...problem,
      stops: [...listedStops, ...earlier.removed.map(() => standIn)] as Schedule["stops"],
      underWay: {
        now,
        routes,
        cancelled: [...cancelled, ...earlier.removed.map((_, rank) => stopCount + rank)],
        haltedRoutes,
        changeCost,
      },
    },
    notes,
    conclude,
  };
}

function timeOf(text: string, { clock }: ProblemFile, earlier: EarlierPlan): number {
  const time = parseTime(text);
  if (time === undefined || time.clock !== Boolean(clock) || time.date !== undefined) {
    const wanted = clock
      ? "a time of day, such as 11:00, or 25:30 on the next day"
      : "a plain number, like the file's times";
    throw new WayfoldError("invalid-value", "options.now", `expected ${wanted}, found ${show(text)}`);
  }
  // On a night shift, 01:00 follows a start at 21:00.
  const isDuring = (moment: number) =>
    earlier.routes.some(({ depart, finish }) => depart <= moment && moment <= finish);
  const now = clock && !isDuring(time.value) && isDuring(time.value + DAY) ? time.value + DAY : time.value;
  if (earlier.now === undefined || now >= earlier.now) return now;
  throw new WayfoldError(
    "conflict",
    "options.now",
    `is before ${formatTime(earlier.now, clock)}, when the plan was last changed`,
  );
}

/** Problem JSON says for itself where agents may reload. Elsewhere, new loads are fetched from the start. */
function withWayToFetch(file: ProblemFile, { known, routes }: EarlierPlan, isUnderWay: boolean): ProblemFile {
  const problem = file.problem as Schedule;
  if (file.format === "json" || problem.agents.some(({ reloads }) => reloads !== undefined)) return file;
  const isNewLoad = (stop: unknown, index: number) => !known.has(index) && isRecord(stop) && Boolean(stop.load);
  const mustFetch = isUnderWay && Array.from(problem.stops ?? []).some(isNewLoad);
  if (!mustFetch && routes.every(({ reloads }) => reloads.length === 0)) return file;
  const agents = problem.agents.map((agent) =>
    agent.start === "any" ? agent : { ...agent, reloads: [{ at: agent.start }] },
  );
  return { ...file, problem: { ...problem, version: 2, agents } };
}

/** The text is the title of a route, such as "route 2" or "Van #2", or an agent's name or index. */
function haltsNamed(text: string, file: ProblemFile, { routes, halted }: EarlierPlan): Halt[] {
  const problem = file.problem as Schedule;
  const titles = routeNames(problem, routes, file);
  const isText = (name = "") => name.toLowerCase() === text.trim().toLowerCase();
  const agentsWhere = (names: (agent: number) => (string | undefined)[]) =>
    [...problem.agents.keys()].filter((agent) => names(agent).some(isText));
  const named = agentsWhere((agent) => [file.agentNames?.[agent] || undefined]);
  const [agent, ...namesakes] = named.length > 0 ? named : agentsWhere((agent) => [`${agent}`, `agent ${agent}`]);
  const titled = titles.findIndex((title, index) => isText(title) || isText(`route ${index + 1}`));
  let halt: Halt;
  if (agent !== undefined && namesakes.length === 0 && (problem.agents[agent].count ?? 1) === 1) {
    const route = routes.findIndex((route) => route.agent === agent);
    halt = { agent, route: route < 0 ? undefined : route, stranded: [] };
  } else if (titled >= 0 && namesakes.length === 0) halt = { agent: routes[titled].agent, route: titled, stranded: [] };
  else {
    const choices = listed(
      titles.map((title, index) => `"route ${index + 1}"${problem.agents.length > 1 ? ` (${title})` : ""}`),
      "or",
    );
    const fault = agent === undefined ? `nothing is named ${show(text)}` : `${show(text)} stands for several agents`;
    throw new WayfoldError(
      agent === undefined ? "invalid-value" : "ambiguous",
      "options.halt",
      `${fault}; give ${choices}`,
    );
  }
  return halted.some(({ agent, route }) => agent === halt.agent && route === halt.route) ? [] : [halt];
}

/** What an agent that halted before still holds goes back on its route, beyond `now`, and so stays stranded. */
function withStranded(earlier: EarlierRoute[], halts: Halt[], now: number) {
  const routes = earlier.map((route) => ({ ...route, halted: false }));
  for (const { agent, route = routes.length, stranded } of halts) {
    const base = routes[route] ?? { agent, depart: now, finish: now, visits: [], breaks: [], reloads: [] };
    const later = Math.max(now, base.finish) + 1;
    const visits = [...base.visits, ...stranded.map((stop) => ({ stop, arrive: later, start: later, leave: later }))];
    routes[Math.min(route, routes.length)] = {
      ...base,
      visits,
      finish: stranded.length > 0 ? later : base.finish,
      halted: true,
    };
  }
  return routes;
}

/** A stop that has left the file is cancelled, unless it is too late for that. */
function checkRemoved(
  routes: ReturnType<typeof withStranded>,
  removed: string[],
  stopCount: number,
  now: number,
  { clock }: ProblemFile,
) {
  for (const route of routes.filter(({ visits }) => visits.length > 0)) {
    const waypoints = waypointsOf(route);
    for (const waypoint of waypoints.slice(0, settledCount(route, waypoints, now, route.halted))) {
      if (!("stop" in waypoint) || waypoint.stop < stopCount) continue;
      const detail = `${show(removed[waypoint.stop - stopCount])} was served or set out for by ${formatTime(now, clock)}, but is not in the file; keep its row`;
      throw new WayfoldError("conflict", "options.from", detail);
    }
  }
}
