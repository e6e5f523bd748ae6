/** Replays a schedule against its problem, and prices it. Each family of rules has a file beside this one. */
import type { Verdict } from "../../core/types.ts";
import { parse } from "../../core/validate/schema.ts";
import { type Load, NONE, type ScheduleModel, type Totals } from "../../model/schedule/checked.ts";
import { readSchedule } from "../../model/schedule/model.ts";
import { schedulePlanSchema } from "../../model/schedule/schema.ts";
import { agrees, Findings } from "../findings.ts";
import { statedBreaks } from "./breaks.ts";
import { type Course, courseOf, type StatedPlan, type StatedRoute, type StatedTimes } from "./course.ts";
import { checkCoverage } from "./coverage.ts";
import { checkLimits, checkSkills } from "./limits.ts";
import { checkLoads, type Loads, shipmentChanges } from "./loads.ts";
import { replayTimes, type Timing } from "./times.ts";
import { changeCosts, checkCustody, checkPast, continuedBy } from "./under-way.ts";
import { bestTiming, durationCounts } from "./untimed.ts";
import { checkWay } from "./way.ts";

/** What the replay of a whole route comes to. */
type Replay = Totals & Timing & { readonly peak: Load };

export function verifySchedule(problem: unknown, plan: unknown): Verdict {
  const model = readSchedule(problem);
  const stated = parse(schedulePlanSchema, plan, "", "plan");
  const findings = new Findings();
  const routeOf = checkCoverage(model, stated, findings);
  if (routeOf === null) return findings.verdict(null);

  const changes = shipmentChanges(model);
  const changeCostOf = changeCosts(model);
  const skipCost = sum(model.stops, ({ skipCost }, stop) => (routeOf[stop] === NONE ? skipCost : 0));
  const total = { cost: skipCost, penalties: skipCost, error: 0 };
  let lastFinish: number | undefined;
  for (const [index, route] of stated.routes.entries()) {
    if (route.visits.length === 0) continue;
    const path = `routes[${index}]`;
    const started = continuedBy(model, route);
    const replayed = replay(model, route, path, started, changes, findings);
    if (replayed.travel < Infinity)
      checkWay(model, route, path, replayed.travel, model.underWay?.started[started], findings);
    const penalties = replayed.lateCost + sum(route.visits, ({ stop }) => changeCostOf(stop, route.agent, started));
    const { cost, error } = checkFigures(model, route, path, replayed, penalties, findings);
    total.cost += cost;
    total.penalties += penalties;
    total.error += error;
    lastFinish = Math.max(lastFinish ?? replayed.finish, replayed.finish);
  }
  const byFinish = model.minimize === "finish";
  const cost = byFinish ? (lastFinish ?? 0) + total.penalties : total.cost;

  if (!findings.checkStatus(stated.status, "is not a whole one")) return findings.verdict(null);
  const error = total.error + model.rounding[byFinish ? "time" : "travel"]("verify", cost);
  const prize = sum(model.stops, ({ prize }, stop) => (routeOf[stop] === NONE ? 0 : prize));
  if (Number.isFinite(cost)) checkClaims(model, stated, { cost, error, prize }, findings);
  const nothingLeft = model.stops.every((stop, index) => routeOf[index] !== NONE || stop.prize === 0);
  return findings.verdict(cost, nothingLeft && cost === 0 && model.minimize === "travel");
}

function replay(
  model: ScheduleModel,
  route: StatedRoute,
  path: string,
  started: number,
  changes: Map<number, Load>,
  findings: Findings,
): Replay {
  const progress = model.underWay?.started[started];
  if (progress !== undefined) {
    checkPast(model, route, path, progress, findings);
    if (route.visits.length <= progress.done.visits.length) return { ...progress.ended, peak: progress.peak };
  }
  const course = courseOf(model, route, path, progress, findings);
  checkCustody(course, started, findings);
  checkSkills(course, findings);
  const loads = checkLoads(course, changes, findings);
  const timing = checkTimes(course, loads, findings);
  const { stages } = course;
  const spent = progress?.spent;
  const replayed = {
    depart: timing.depart,
    finish: timing.finish,
    peak: loads.peak,
    travel: sum(stages, ({ leg }) => leg.cost, spent?.travel),
    distance: sum(stages, ({ leg }) => leg.distance, spent?.distance),
    travelTime: sum(stages, ({ leg }) => leg.time, spent?.travelTime),
    service: sum(stages, ({ stop, busy }) => (stop ? busy : 0), spent?.service),
    lateCost: timing.lateCost + (spent?.lateCost ?? 0),
  };
  checkLimits(course, replayed, findings);
  return replayed;
}

/** What a route with no times leaves open is chosen in its favour. One with times must list its breaks. */
function checkTimes(course: Course, loads: Loads, findings: Findings): Timing {
  const { route, agent, stages, ready } = course;
  const hasTime = ({ arrive, start, leave }: StatedTimes) => (arrive ?? start ?? leave) !== undefined;
  const isTimed =
    route.depart !== undefined || stages.some(({ stated }) => hasTime(stated)) || route.breaks?.some(hasTime);
  const breaks = isTimed || route.breaks ? statedBreaks(course, loads, findings) : undefined;
  if (!isTimed && (agent.breaks.length > 0 || durationCounts(course))) {
    const best = bestTiming(course, loads, breaks);
    if (best !== undefined) return replayTimes(course, breaks ?? best.breaks, best.departure, findings);
    if (breaks === undefined && agent.breaks.length > 0)
      findings.add(course.path, "cannot keep its times and take its breaks");
  }
  // With no stated departure, the agent leaves just in time for the first step that has one.
  const { stated, leg } = stages[0];
  const justInTime = (stated.arrive ?? stated.start ?? -Infinity) - leg.time;
  const leavesLate = durationCounts(course) && breaks?.[0]?.stage !== 0;
  return replayTimes(course, breaks ?? [], leavesLate ? Math.max(ready, justInTime) : ready, findings);
}

/** Returns the route's cost, and how far the rounding of its times may move that. */
function checkFigures(
  model: ScheduleModel,
  route: StatedRoute,
  path: string,
  replayed: Replay,
  penalties: number,
  findings: Findings,
) {
  const { rounding, stops } = model;
  const { costs } = model.agents[route.agent];
  const { travel, distance, travelTime, service, depart, finish, peak } = replayed;
  findings.checkFigure(`${path}.load`, route.load, peak[0]);
  for (const [kind, load] of (route.loads ? peak : []).entries()) {
    findings.checkFigure(`${path}.loads[${kind}]`, route.loads?.[kind] ?? null, load);
  }
  const prize = sum(route.visits, ({ stop }) => stops[stop].prize);
  findings.checkFigure(`${path}.prize`, route.prize, prize);
  if (travel === Infinity) return { cost: Infinity, error: 0 };

  const running =
    costs.travel * travel + costs.distance * distance + costs.duration * (finish - depart) + costs.service * service;
  const cost = costs.fixed + running + penalties;
  const error =
    2 * sum(route.visits, ({ stop }) => stops[stop].lateCost, costs.duration) * rounding.deadline("verify", finish);
  for (const [name, figure, off] of [
    ["cost", cost, error],
    ["distance", distance, 0],
    ["travelTime", travelTime, 0],
  ] as const) {
    findings.checkFigure(`${path}.${name}`, snap(route[name], figure, off + rounding.travel("verify", figure)), figure);
  }
  return { cost, error };
}

function checkClaims(
  model: ScheduleModel,
  plan: StatedPlan,
  { cost, error, prize }: Record<string, number>,
  findings: Findings,
) {
  findings.checkFigure("prize", plan.prize, prize);
  // Where there are prizes, `optimal` speaks of the prize and not of the cost.
  const status = model.stops.some((stop) => stop.prize > 0) ? undefined : plan.status;
  findings.checkClaims({ status, cost: snap(plan.cost, cost, error), bound: snap(plan.bound, cost, error) }, cost);
  const { prizeBound } = plan;
  if (typeof prizeBound !== "number" || agrees(prizeBound, prize)) return;
  if (prizeBound < prize) findings.add("prizeBound", `${prizeBound} is below the prize of this very plan, ${prize}`);
  else if (plan.status === "optimal")
    findings.add("status", `is optimal, but the prize is below its bound ${prizeBound}`);
}

/** The computed figure in place of a stated one that only rounding parts from it, as it can part 0 from 1e-15. */
function snap<Stated>(stated: Stated, computed: number, error: number): Stated | number {
  return typeof stated === "number" && Math.abs(stated - computed) <= error ? computed : stated;
}

function sum<Item>(items: readonly Item[], termOf: (item: Item, index: number) => number, first = 0): number {
  return items.reduce((total, item, index) => total + termOf(item, index), first);
}
