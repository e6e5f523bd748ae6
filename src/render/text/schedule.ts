/** A schedule in a terminal: each route's visits, breaks and reloads, the stops left out, and the agents left idle. */

import { type Phrase, phrase } from "../../core/reasons.ts";
import { counted } from "../../core/words.ts";
import type { Route, SchedulePlan, ScheduleProblem, Visit } from "../../model/schedule/types.ts";
import { formatCost, formatNumber, timeText } from "../figures.ts";
import { haltedRoutes } from "../halts.ts";
import { routeNames } from "../route-names.ts";
import { inked, MOST_ROWS, nameOf, phraseText, placeText, type TextOptions, table, WHOLE_PLAN } from "./layout.ts";

export function scheduleText(problem: ScheduleProblem, plan: SchedulePlan, options: TextOptions): string[][] {
  const { routes, skipped } = plan;
  const brief = routes.reduce((sum, { visits }) => sum + visits.length, 0) > MOST_ROWS;
  const label = (stop: number) => {
    const given = problem.stops?.[stop];
    const place = placeText(typeof given === "object" && "at" in given ? given.at : given);
    return [String(stop), nameOf(options.names, stop), options.names?.[stop] ? "" : place];
  };
  const halted = haltedRoutes(problem, plan);
  const drivers = routeNames(problem, routes, options);
  const blocks = routes.slice(0, MOST_ROWS).map((route, index) => {
    const rows = brief ? [] : stepRows(problem, route, label, options);
    const title = `Route ${index + 1}${problem.agents.length > 1 ? `, ${nameOf(drivers, index)}` : ""}`;
    return [
      `${inked(title, "bold", options)}: ${routeFacts(problem, route, options)}${halted.has(route) ? ", then halted" : ""}`,
      ...table(
        [">stop", "name", "at", ">arrive", ">start", ">leave", ">late"],
        rows.length,
        (row) => rows[row],
        options,
      ),
    ];
  });
  const skippedAt = (index: number) => [
    ...label(skipped[index].stop),
    phraseText(skipped[index].reasonParts ?? skipped[index].reason, options),
  ];
  return [
    ...(brief ? [[...blocks.flat(), `${phraseText(WHOLE_PLAN, options)} gives every visit`]] : blocks),
    table([">skipped", "name", "at", "why"], skipped.length, skippedAt, options),
    idleText(problem, plan).map((text) => phraseText(text, options)),
  ];
}

function durationText(value: number, { clock }: TextOptions): string {
  return clock ? formatCost(value < 60 ? Math.ceil(value) : 60 * Math.round(value / 60), "s") : formatNumber(value);
}

/** How long after its last window a visit starts, where the stop allows that. */
function latenessOf({ stops }: ScheduleProblem, { stop, start }: Visit): number {
  const given = stops?.[stop];
  if (typeof given !== "object" || given.lateCost === undefined) return 0;
  const closes = (given.windows ?? [given.window]).map((window) => window?.[1] ?? Infinity);
  return Math.max(0, start - closes.reduce((last, close) => Math.max(last, close)));
}

function stepRows(
  problem: ScheduleProblem,
  route: Route,
  label: (stop: number) => string[],
  options: TextOptions,
): string[][] {
  const { visits, breaks = [], reloads = [] } = route;
  const times = (...values: (number | undefined)[]) =>
    values.map((time) => (time === undefined ? "" : timeText(time, options)));
  const pauses = [
    ...breaks.map(({ after, start, leave }) => ({
      after,
      start,
      row: ["break", "", "", ...times(undefined, start, leave), ""],
    })),
    ...reloads.map(({ index, after, arrive, leave }) => {
      const { at } = problem.agents[route.agent].reloads?.[index] ?? {};
      const name = typeof at === "object" && "name" in at && typeof at.name === "string" ? nameOf([], 0, at.name) : "";
      return {
        after,
        start: arrive,
        row: ["reload", name, options.names ? "" : placeText(at), ...times(arrive, undefined, leave), ""],
      };
    }),
  ].sort((a, b) => a.start - b.start);
  const pausesAfter = (count: number) => pauses.filter(({ after }) => after === count).map(({ row }) => row);
  const rows = visits.flatMap((visit, position) => {
    const late = latenessOf(problem, visit);
    const row = [
      ...label(visit.stop),
      ...times(visit.arrive, visit.start, visit.leave),
      late > 0 ? durationText(late, options) : "",
    ];
    return [...pausesAfter(position), row];
  });
  return [...rows, ...pausesAfter(visits.length)];
}

function routeFacts(problem: ScheduleProblem, route: Route, options: TextOptions): string {
  const {
    visits,
    cost,
    distance = cost,
    depart,
    finish,
    load,
    loads = [load],
    prize,
    breaks = [],
    reloads = [],
  } = route;
  const { unit, distanceUnit, loadText } = options;
  const late = visits.filter((visit) => latenessOf(problem, visit) > 0).length;
  const amounts = (loads.length > 1 && loadText?.(loads)) || loads.map((amount) => formatNumber(amount)).join(" / ");
  // Where the space gives no distances, a route's is only its travel once more.
  const lengthText = distance === undefined ? "" : formatCost(distance, distanceUnit);
  const hasDistance =
    lengthText !== "" &&
    lengthText !== formatCost(cost, distanceUnit === undefined ? undefined : unit) &&
    (distanceUnit ?? unit) !== "s";
  return [
    counted(visits.length, "stop"),
    `${unit === undefined ? "cost " : ""}${formatCost(cost, unit)}${unit === "s" ? " of travel" : ""}`,
    hasDistance && `${distanceUnit === undefined ? "distance " : ""}${lengthText}`,
    `from ${timeText(depart, options)} to ${timeText(finish, options)}`,
    loads.some((amount) => amount > 0) && `load ${amounts}`,
    prize > 0 && `prize ${formatNumber(prize)}`,
    breaks.length > 0 && counted(breaks.length, "break"),
    reloads.length > 0 && counted(reloads.length, "reload"),
    late > 0 && `${late} late`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** The least travel often needs fewer agents than there are, which looks like a fault to one who asked for more. */
function idleText({ agents, minimize = "travel" }: ScheduleProblem, { routes, skipped }: SchedulePlan): Phrase[] {
  const fleet = agents.reduce((sum, { count = 1 }) => sum + count, 0);
  const busy = routes.filter(({ visits }) => visits.length > 0).length;
  if (minimize !== "travel" || skipped.length > 0 || busy === 0 || busy === fleet) return [];
  return [
    phrase`The plan uses ${busy} of ${counted(fleet, "agent")}; ${{ option: "minimize", value: "finish" }} shares the work out.`,
  ];
}
