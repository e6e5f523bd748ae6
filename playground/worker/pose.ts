/** The problem that the desk's brief asks for: its files, with the fleet's break and the day's edits. */
import type { Agent, Plan, Problem, SchedulePlan, SolveOptions, Stop } from "wayfold";
import { type Changes, type ProblemFile, replan } from "wayfold/formats";
import { formatCost } from "wayfold/render";
import type { Brief, Edits } from "../state/schemas.ts";
import { type Unused, withNotes } from "./notes.ts";
import { amountOf, type Day, rangeOf, withOrders } from "./orders.ts";
import { stopNames, stopsOf } from "./places.ts";
import { readBrief } from "./read-files.ts";
import { badField, uniqueNames } from "./words.ts";

/** A larger fleet stays a count. */
const MOST_NAMED_VANS = 200;

export interface Posed {
  file: ProblemFile;
  /** What to solve. It differs from the file's on a day that is planned again. */
  problem: Problem;
  initial?: SolveOptions["initial"];
  unused: Unused;
  conclude(plan: Plan): { plan: Plan; changes?: Changes };
}

export function posedAsIs(file: ProblemFile, unused: Unused = {}): Posed {
  return { file, problem: file.problem, initial: file.initial, unused, conclude: (plan) => ({ plan }) };
}

export const isDay = (file: ProblemFile): file is Day => file.problem.kind === "schedule";

export async function pose(brief: Brief): Promise<Posed> {
  const { settings, edits, from } = brief;
  const unused: Unused = {};
  const read = await readBrief(brief, unused);
  if (!isDay(read) || !Array.isArray(read.problem.agents)) {
    if (settings.breakMinutes) unused.breakMinutes = "it applies only to the task “schedule”";
    return posedAsIs(read, unused);
  }
  const day = withPins(withOrders(withBreak(withNamedVans(read), settings), edits.added), edits);
  if (edits.halted.length > 0 && !edits.now) unused.halt = "it needs the time of day at which the van halted";
  const naming = { names: day.names, agentNames: day.agentNames };
  if (from === undefined && !edits.now && edits.cancelled.length === 0)
    return { ...posedAsIs(day, unused), conclude: (plan) => ({ plan: { ...plan, ...naming } }) };

  const { earlier, cancel } = cancellations(day, brief);
  const halt = edits.now ? edits.halted.filter((van) => vanNames(day).includes(van)) : undefined;
  const { changeCost, notes } = priceOfMoving(day, brief);
  const again = await replan(day, { from: earlier, now: edits.now || undefined, cancel, halt, changeCost });
  return {
    ...again,
    file: withNotes(again.file, ...(from ? again.notes : []), ...notes),
    unused,
    conclude(solved) {
      const { plan, changes } = again.conclude(solved as SchedulePlan);
      return { plan: { ...plan, ...naming }, changes: from && changes };
    },
  };
}

/**
 * A stop changes vans only if that saves about half of an average leg. A stored plan is rechecked at this price, so the
 * rule must never change.
 */
function priceOfMoving({ problem, unit, clock }: Day, { from, settings }: Brief) {
  const routes = (from?.routes ?? []) as Partial<SchedulePlan["routes"][number]>[];
  const isFinish = problem.minimize === "finish";
  const travel = routes.reduce((sum, route) => sum + ((isFinish ? route.travelTime : route.cost) ?? 0), 0);
  const legs = routes.reduce((sum, { visits = [] }) => sum + visits.length + 1, 0);
  if (settings.changeCost === "0" || !(travel > 0) || problem.agents.length + routes.length <= 2) return { notes: [] };
  const changeCost = Number((travel / legs / 2).toPrecision(1));
  const price = formatCost(changeCost, isFinish ? (clock ? "s" : undefined) : unit);
  return { changeCost, notes: [`Each stop that moves to another van adds ${price} to the cost.`] };
}

/** The earlier plan without the cancellations that were taken back, and the stops that are cancelled anew. */
function cancellations(day: Day, { from = { routes: [], skipped: [] }, edits }: Brief) {
  const { skipped, names } = from as unknown as SchedulePlan & { names?: string[] };
  const now = stopNames(day);
  const before = names ? uniqueNames(names.length, names, "Stop") : now;
  const stands = ({ stop, code }: (typeof skipped)[number]) =>
    code === "cancelled" && edits.cancelled.includes(before[stop]);
  const standing = skipped.filter(stands).map(({ stop }) => before[stop]);
  return {
    earlier: {
      ...from,
      ...(!edits.now && { halted: [] }),
      skipped: skipped.map((entry) => (stands(entry) ? entry : { stop: entry.stop })),
    },
    cancel: edits.cancelled
      .filter((name) => !standing.includes(name) && now.includes(name))
      .map((name) => now.indexOf(name)),
  };
}

/** Makes each van of a table an agent of its own, so that it has a name, and stops can be pinned to it. */
function withNamedVans(day: Day): Day {
  const { problem, agentNames, depotRecords } = day;
  const total = problem.agents.reduce((sum, { count = 1 }) => sum + count, 0);
  if (day.records === undefined || total > MOST_NAMED_VANS) return day;
  const kinds = problem.agents.flatMap(({ count = 1 }, agent) => new Array<number>(count).fill(agent));
  const each = <Item>(list: readonly Item[]) => kinds.map((kind) => list[kind]);
  const names = kinds.map((kind, van) => {
    const name = agentNames?.[kind];
    if (!name) return `Van ${van + 1}`;
    return (problem.agents[kind].count ?? 1) > 1 ? `${name} ${van - kinds.indexOf(kind) + 1}` : name;
  });
  const vansOf = (allowed: ArrayLike<number>) =>
    [...kinds.keys()].filter((van) => Array.from(allowed).includes(kinds[van]));
  const stops = (stopsOf(problem) as Stop[]).map((stop) =>
    typeof stop === "object" && stop.agents ? { ...stop, agents: vansOf(stop.agents) } : stop,
  );
  return {
    ...day,
    // In version 2 a van waits at its depot, and not at its first stop.
    problem: {
      ...problem,
      version: 2,
      stops,
      agents: each(problem.agents).map(({ count: _, ...agent }) => agent as Agent),
    },
    agentNames: uniqueNames(total, names, "Van"),
    depotNames: day.depotNames && each(day.depotNames),
    endNames: day.endNames && each(day.endNames),
    depotRecords: depotRecords && {
      ...depotRecords,
      rows: each(depotRecords.rows),
      features: depotRecords.features && each(depotRecords.features),
    },
  };
}

export const vanNames = ({ problem, agentNames }: Day) => uniqueNames(problem.agents.length, agentNames, "Agent");

function withBreak(day: Day, { breakMinutes, breakWindow }: Brief["settings"]): Day {
  const duration = amountOf(breakMinutes, "breakMinutes") * (day.clock ? 60 : 1);
  if (duration === 0 && !breakWindow) return day;
  if (!breakWindow) throw badField("breakWindow", "say between which times the break lies");
  const [from, to] = rangeOf(breakWindow, "breakWindow", day);
  if (duration > to - from) throw badField("breakWindow", "the break is longer than this");
  // As in a fleet's table, a break with no length fills its range.
  const breaks = [
    duration > 0 ? { window: [from, to - duration], duration } : { window: [from, from], duration: to - from },
  ];
  const agents = day.problem.agents.map((agent) => ({ ...agent, breaks }));
  const replaces = day.problem.agents.some((agent) => agent.breaks?.length);
  const notes = replaces ? ["The form's break replaces those of the file."] : [];
  return withNotes({ ...day, problem: { ...day.problem, version: 2, agents } }, ...notes);
}

function withPins(day: Day, { pins }: Edits): Day {
  if (pins.length === 0) return day;
  const [stops, names, vans] = [stopsOf(day.problem) as Stop[], stopNames(day), vanNames(day)];
  const notes: string[] = [];
  for (const pin of pins) {
    const [index, van] = [names.indexOf(pin.stop), vans.indexOf(pin.van)];
    const stop = stops[index];
    if (index < 0 || van < 0) notes.push(`"${pin.stop}" is not pinned to "${pin.van}", since one of them is gone.`);
    else stops[index] = { ...(typeof stop === "number" ? { at: stop } : stop), agents: [van] };
  }
  return withNotes({ ...day, problem: { ...day.problem, version: 2, stops } }, ...notes);
}
