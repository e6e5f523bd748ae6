/** A plan in words: its routes and their stops, what was left out and why, and what has changed. */
import type { AssignPlan, Plan, Route, SchedulePlan, Stop, TourPlan, TransportPlan, Visit } from "wayfold";
import type { Changes, ProblemFile } from "wayfold/formats";
import { formatCost, type Labels } from "wayfold/render";
import { counted } from "../counted.ts";
import { LOOKS } from "../map/types.ts";
import { areSingle, basesOf, drivenRoutes, isHalted, movesOf } from "./drawing.ts";
import type { Day } from "./orders.ts";
import { type Places, stopsOf } from "./places.ts";
import { isDay, vanNames } from "./pose.ts";
import { capitalised, distanceText, durationText, inPagesWords, timeText } from "./words.ts";

export interface Row {
  /** Indices of its place and, for a pair, of the other. */
  place?: number;
  other?: number;
  rank?: number;
  name: string;
  /** A time, a leg or an amount. */
  figure?: string;
  detail?: string;
}

export interface Group {
  title: string;
  /** As on the map. */
  look: number;
  facts: string[];
  rows: Row[];
}

export function listingOf(file: ProblemFile, plan: Plan, places: Places): Group[] {
  const groups = isDay(file)
    ? scheduleGroups(file, plan as SchedulePlan, places)
    : file.problem.kind === "tour"
      ? tourGroups(file, plan as TourPlan, places)
      : pairGroups(file, plan as AssignPlan | TransportPlan, places);
  return groups.filter(({ rows }) => rows.length > 0);
}

function leftOut(title: string, look: number, rows: Row[]): Group {
  return { title, look, facts: [counted(rows.length, "place")], rows };
}

function unusedRows(used: Iterable<number>, names: string[]): Row[] {
  const taken = new Set(used);
  return names.flatMap((name, place) => (taken.has(place) ? [] : { place, name }));
}

function tourGroups(
  { unit }: ProblemFile,
  { order, legs, cost, reversed }: TourPlan,
  { names, count }: Places,
): Group[] {
  const backwards = new Set(reversed);
  const rows = order.map((place, rank) => ({
    place,
    rank: rank + 1,
    name: names[place],
    figure: rank === 0 ? "" : formatCost(legs[rank - 1], unit),
    detail: backwards.has(place) ? "Taken backwards" : undefined,
  }));
  const home = order.length > 1 && legs.length === order.length;
  const back = home ? [{ name: `Back at ${names[order[0]]}`, figure: formatCost(legs[legs.length - 1], unit) }] : [];
  return [
    {
      title: "Tour",
      look: 0,
      facts: [counted(order.length, "stop"), formatCost(cost, unit)],
      rows: [...rows, ...back],
    },
    leftOut("Not visited", LOOKS.missed, unusedRows(order, names.slice(0, count))),
  ];
}

function pairGroups({ problem }: ProblemFile, plan: AssignPlan | TransportPlan, { names, count }: Places): Group[] {
  if ("piles" in problem) return [];
  const isAssignment = "pairs" in plan;
  const rows = movesOf(plan).map(({ from, to, amount }) => ({
    place: from,
    other: count + to,
    name: `${names[from]} → ${names[count + to]}`,
    figure: isAssignment ? "" : formatCost(amount),
  }));
  const used = rows.flatMap(({ place, other }) => [place, other]);
  return [
    {
      title: isAssignment ? "Pairs" : "Moves",
      look: 0,
      facts: [counted(rows.length, isAssignment ? "pair" : "move")],
      rows,
    },
    leftOut(isAssignment ? "Unmatched" : "Unused", LOOKS.cancelled, unusedRows(used, names)),
  ];
}

function scheduleGroups(day: Day, plan: SchedulePlan, places: Places): Group[] {
  const { agents } = day.problem;
  const vans = vanNames(day);
  const labels = { ...day, names: places.names, agentNames: vans };
  const skipped = (isCancelled: boolean) =>
    plan.skipped
      .filter(({ code }) => (code === "cancelled") === isCancelled)
      .map(({ stop, reason, reasonParts }) => ({
        place: stop,
        name: places.names[stop],
        detail: isCancelled ? undefined : capitalised(inPagesWords(reasonParts ?? reason, labels)),
      }));
  const byVan = areSingle(day.problem);
  const stops = stopsOf(day.problem) as Stop[];
  const routes = drivenRoutes(plan).map((route, index) => ({
    title: byVan ? vans[route.agent] : `Route ${index + 1}${agents.length > 1 ? `, ${vans[route.agent]}` : ""}`,
    look: byVan ? route.agent : index,
    facts: routeFacts(day, route),
    rows: routeRows(day, stops, plan, route, places),
  }));
  return [
    leftOut("Not served", LOOKS.missed, skipped(false)),
    ...routes,
    leftOut("Cancelled", LOOKS.cancelled, skipped(true)),
  ];
}

function routeFacts(day: Day, { agent, visits, depart, finish, distance, load, loads = [load] }: Route): string[] {
  const { loadNames } = day;
  const { capacity = [] } = day.problem.agents[agent];
  const amounts = loads.flatMap((amount, kind) => {
    const limit = typeof capacity === "number" ? capacity : capacity[kind];
    const share = formatCost(amount) + (limit === undefined ? "" : ` of ${formatCost(limit)}`);
    return amount > 0 ? `${loadNames?.[kind] ?? "load"} ${share}` : [];
  });
  return [
    counted(visits.length, "stop"),
    ...distanceText(distance, day),
    `${timeText(depart, day)}–${timeText(finish, day)}${day.clock ? ` (${durationText(depart, finish, day)})` : ""}`,
    ...amounts,
  ];
}

/** Its windows, and how long it is waited for or how late it is. */
function visitText(stop: Stop, { arrive, start }: Visit, labels: Labels): string {
  const windows = typeof stop === "object" ? (stop.windows ?? (stop.window ? [stop.window] : [])) : [];
  const ranges = windows.map((window) => {
    const text = (end: number) => timeText(window[end], labels);
    return !Number.isFinite(window[1])
      ? `from ${text(0)}`
      : window[0] > 0
        ? `${text(0)}–${text(1)}`
        : `until ${text(1)}`;
  });
  const closing = windows.reduce((last, window) => Math.max(last, window[1] ?? Infinity), -Infinity);
  const isAfter = (time: number) => time < start && timeText(time, labels) !== timeText(start, labels);
  return [
    ranges.length > 0 && `Open ${ranges.slice(0, 3).join(", ")}${ranges.length > 3 ? ", …" : ""}`,
    isAfter(arrive) && `waits ${durationText(arrive, start, labels)}`,
    ranges.length > 0 && isAfter(closing) && `${durationText(closing, start, labels)} late`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function routeRows(day: Day, stops: Stop[], plan: SchedulePlan, route: Route, places: Places): Row[] {
  const { visits, breaks = [], reloads = [], depart, finish } = route;
  const [first, last] = basesOf(route, day.problem, plan, places);
  const base = (place: number | undefined, time: number, verb: string) =>
    place === undefined ? [] : [{ time, name: `${verb} ${places.names[place]}` }];
  const steps = [
    ...base(first, depart, "Leave"),
    ...visits.map((visit, rank) => ({
      time: visit.start,
      place: visit.stop,
      rank: rank + 1,
      name: places.names[visit.stop],
      detail: visitText(stops[visit.stop], visit, day) || undefined,
    })),
    ...breaks.map(({ start, leave }) => ({ time: start, name: `Break, ${durationText(start, leave, day)}` })),
    ...reloads.map(({ arrive }) => ({ time: arrive, name: "Reload" })),
    ...base(last, finish, first === last ? "Back at" : "End at"),
    ...(isHalted(route, day.problem, plan) ? [{ time: finish, name: "Halted" }] : []),
  ];
  return steps.sort((a, b) => a.time - b.time).map(({ time, ...row }) => ({ ...row, figure: timeText(time, day) }));
}

export function changesGroup({ now, stops, retimed }: Changes, labels: Labels, { names }: Places): Group {
  const rows = stops.map(({ change, stop, name, was, is }) => ({
    place: stop,
    name: stop === undefined ? name : names[stop],
    figure: change,
    detail: [was, is]
      .flatMap((visit) =>
        visit ? `${visit === was ? "was" : "is"} ${visit.route} at ${timeText(visit.start, labels)}` : [],
      )
      .join(", "),
  }));
  const facts = [
    ...(rows.length > 0 ? [counted(rows.length, "change")] : []),
    ...(retimed > 0 ? [`${counted(retimed, "visit")} at another time`] : []),
  ];
  const title = now === undefined ? "What changed" : `What changed at ${timeText(now, labels)}`;
  return { title, look: LOOKS.plain, facts: facts.length > 0 ? facts : ["Nothing"], rows };
}
