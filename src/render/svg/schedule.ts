/** Routes over their map, if there is one, above a timeline of windows and visits, and why each stop was skipped. */

import { phrase } from "../../core/reasons.ts";
import { isRecord } from "../../core/validate/values.ts";
import { counted } from "../../core/words.ts";
import { type AgentModel, legOf, NOWHERE, type ScheduleModel, type StopModel } from "../../model/schedule/checked.ts";
import { readSchedule } from "../../model/schedule/model.ts";
import type { ScheduleProblem } from "../../model/schedule/types.ts";
import { formatCost, formatPhrase, timeText } from "../figures.ts";
import { type Marks, mapPanel } from "./map.ts";
import { Part } from "./plan.ts";
import { type Colors, type Key, labelsOf, type NameOf, namer, type Picture, type Style } from "./style.ts";
import type { Surface } from "./surface.ts";
import { surfaceOf } from "./surface-of.ts";
import { type Lane, type Pause, timelinePanel } from "./timeline.ts";
import type { Line } from "./view.ts";

const MOST_REASONS = 6;
/** More stops left out than this would crowd the routes out of the timeline. */
const MOST_MISSED_ROWS = 16;
/** With more routes than this, the legs to and from their bases are faint. */
const MOST_BOLD_ROUTES = 6;

/** With any of these, a cost is no longer in the unit of the space. */
const PRICES = ["travelCost", "distanceCost", "durationCost", "serviceCost"] as const;

type Route = ReturnType<typeof readRoutes>[number];

export function drawSchedule(problem: unknown, given: unknown, style: Style): Picture {
  const model = readSchedule(problem);
  const { stops, agents } = problem as ScheduleProblem;
  const { colors } = style;
  const plan = new Part(given);
  const routes = readRoutes(plan, model, colors);
  const skipped = plan.at("skipped").map((entry) => ({
    stop: entry.at("stop").index(model.stops.length, "stop"),
    reason: entry.reason(),
  }));
  const served = new Set(routes.flatMap((route) => route.visits.map((visit) => visit.stop)));
  const missed = [...model.stops.keys()].filter((stop) => !served.has(stop));
  const stopName = namer(style.names, stops);
  const agentName = namer(style.agentNames, agents, (agent) => (agents.length > 1 ? `Agent ${agent}` : "Route"));

  // Where only the agents have streets or walls, the first of them lends the map its own.
  const shown = [model, ...model.agents].find(({ sites }) => sites.onAnyGrid ?? sites.network?.geometry) ?? model;
  const surface = surfaceOf(shown.sites, style.positions);
  const rowOf = (stop: number) => ({
    name: stopName(stop),
    windows: windowsOf(model.stops[stop]),
    due: model.stops[stop].due,
  });
  const copies = model.agents.map(() => 0);
  const lanes: Lane[] = routes.map((route) => ({
    name: `${agentName(route.agent)}${model.agents[route.agent].count > 1 ? ` #${++copies[route.agent]}` : ""}`.replace(
      /^Route #/,
      "Route ",
    ),
    color: route.color,
    span: route.span ?? spanOf(route, model),
    facts: factsOf(route, style, surface?.unit),
    rows: route.visits.map((visit) => ({ ...rowOf(visit.stop), visit })),
    pauses: route.pauses,
  }));
  if (missed.length > 0 && (missed.length <= MOST_MISSED_ROWS || routes.length === 0)) {
    const rows = missed.map(rowOf).sort((a, b) => (a.windows[0] ?? 0) - (b.windows[0] ?? 0));
    lanes.push({ name: "Not served", color: colors.muted, rows });
  }
  const timeline = timelinePanel(lanes, style);

  const siteName = (site: number) =>
    site < model.stops.length ? stopName(site) : baseName(site, model, agents, style);
  const map = surface ? [routeMap(surface, model, routes, missed, siteName, colors)] : [];
  const keys: Key[] = [];
  if (surface)
    keys.push({
      shape: "square",
      color: colors.ink,
      label: model.rules.has("reloads") ? "Start, end or reload" : "Start or end",
    });
  if (surface && missed.length > 0) keys.push({ shape: "ring", color: colors.muted, label: "Not served" });
  const labels = labelsOf(style, stops);
  const reasons = skipped
    .slice(0, MOST_REASONS)
    .map(({ stop, reason }) => formatPhrase(phrase`Skipped ${{ stops: [stop] }}: ${reason}`, labels));
  if (skipped.length > MOST_REASONS) reasons.push(`And ${counted(skipped.length - MOST_REASONS, "more stop")}.`);
  return {
    title: `Schedule of ${counted(served.size || missed.length, "stop")}${routes.length > 0 ? ` on ${counted(routes.length, "route")}` : ""}`,
    unit: PRICES.some((rule) => model.rules.has(rule)) ? undefined : surface?.unit,
    panels: [...map, timeline.panel],
    keys: [...keys, ...timeline.keys],
    notes: [...timeline.notes, ...reasons],
  };
}

/** The routes that visit anything. */
function readRoutes(plan: Part, { agents, stops, underWay }: ScheduleModel, { series }: Colors) {
  // The command lists the halted routes in the plans that it saves.
  const halts = plan.at("halted").present ? plan.at("halted").map((halt) => halt.at("route")) : [];
  const haltedRoutes = halts.flatMap((route) => (route.present ? route.number() : []));
  const routes = plan.at("routes").map((route, index) => {
    const agent = route.at("agent").index(agents.length, "listed agent");
    const { start, end, reloads: places } = agents[agent];
    const visits = route.at("visits").map((visit) => ({
      stop: visit.at("stop").index(stops.length, "stop"),
      arrive: visit.at("arrive").number(),
      start: visit.at("start").number(),
      leave: visit.at("leave").number(),
    }));
    const pausesIn = (list: string, kind: Pause["kind"], begin: string) =>
      (route.at(list).present ? route.at(list) : new Part([])).map((pause) => ({
        kind,
        after: pause.at("after").index(visits.length + 1, "leg"),
        from: pause.at(begin).number(),
        to: pause.at("leave").number(),
        site: kind === "reload" ? places[pause.at("index").index(places.length, "reload")].site : NOWHERE,
      }));
    const reloads = pausesIn("reloads", "reload", "arrive");
    const pauses = [...pausesIn("breaks", "break", "start"), ...reloads].sort((a, b) => a.from - b.from);
    const reloadSites = new Map(reloads.map(({ after, site }) => [after, site]));
    const sites = visits.flatMap(({ stop }, position) => [reloadSites.get(position) ?? [], stop].flat());
    const [depart, finish, distance] = ["depart", "finish", "distance"].map((name) =>
      route.at(name).present ? route.at(name).number() : undefined,
    );
    const span = depart === undefined || finish === undefined ? undefined : ([depart, finish] as const);
    const isHalted =
      haltedRoutes.includes(index) || underWay?.started[underWay.owner[visits[0]?.stop]]?.rest.count === 0;
    return { agent, visits, pauses, sites, start, end: isHalted ? NOWHERE : end, span, distance };
  });
  return routes
    .filter(({ visits }) => visits.length > 0)
    .map((route, index) => ({ ...route, color: series[index % series.length] }));
}

/** As open, close, open, close, … A window that may be missed is drawn as it was given. */
function windowsOf({ windows, due }: StopModel): number[] {
  const edges = windows.filter(([open]) => open > -Infinity).flat();
  return due < Infinity ? [...edges.slice(0, -1), due] : edges;
}

/** For a route that does not say when it departs and finishes. */
function spanOf({ agent, visits, start, end }: Route, { agents }: ScheduleModel): [number, number] {
  const [first, last] = [visits[0], visits[visits.length - 1]];
  const travel = (from: number, to: number) => {
    const { time } = legOf(agents[agent], from, to);
    return time < Infinity ? time : 0;
  };
  return [first.arrive - travel(start, first.stop), last.leave + travel(last.stop, end)];
}

function factsOf(
  { span, distance }: Route,
  { clock, unit, distanceUnit }: Style,
  spaceUnit: string | undefined,
): string {
  const lengthUnit = distanceUnit ?? unit ?? spaceUnit;
  const length =
    distance === undefined || lengthUnit === "s"
      ? []
      : [`${lengthUnit ? "" : "distance "}${formatCost(distance, lengthUnit)}`];
  return [...(span ? [span.map((time) => timeText(time, { clock })).join(" to ")] : []), ...length].join(" · ");
}

/** The name of a place where an agent starts, ends or reloads, if it has one. */
function baseName(
  site: number,
  model: ScheduleModel,
  agents: ScheduleProblem["agents"],
  { depotNames }: Style,
): string {
  const ownName = (place: unknown) => (isRecord(place) && typeof place.name === "string" ? place.name : undefined);
  const starter = model.agents.findIndex(({ start }) => start === site);
  if (starter >= 0) return ownName(agents[starter].start) ?? namer(depotNames, undefined, () => "Start")(starter);
  const ender = model.agents.findIndex(({ end }) => end === site);
  if (ender >= 0) return ownName(agents[ender].end) ?? "End";
  const reloads = model.agents.flatMap(({ reloads }, agent) =>
    reloads.flatMap((reload, index) => (reload.site === site ? [agents[agent].reloads?.[index].at] : [])),
  );
  return ownName(reloads[0]) ?? "Reload";
}

function routeMap(
  surface: Surface,
  { agents }: ScheduleModel,
  routes: Route[],
  missed: number[],
  nameOf: NameOf,
  colors: Colors,
) {
  const stopsOf = (route: Route) => route.visits.map((visit) => visit.stop);
  const legBetween = (from: number, to: number) => (from === NOWHERE || to === NOWHERE ? [] : [from, to]);
  const partsOf = ({ start, sites, end }: Route) => [
    legBetween(start, sites[0]),
    sites,
    legBetween(sites[sites.length - 1], end),
  ];
  const traced = new Map<Route, Line[][]>();
  for (const space of new Set(agents.map(({ sites }) => sites))) {
    const members = routes.filter(({ agent }) => agents[agent].sites === space);
    const lines = surface.trace(members.flatMap(partsOf), space);
    for (const [index, route] of members.entries()) traced.set(route, lines.slice(3 * index, 3 * index + 3));
  }
  const basesOf = ({ start, end, reloads }: AgentModel) => [start, end, ...reloads.map(({ site }) => site)];
  const bases = [...new Set(agents.flatMap(basesOf))].filter((site) => site !== NOWHERE);
  // Routes of one colour share a track, which keeps a large fleet to a few elements.
  const ofColor = (color: string) => [...routes.keys()].filter((index) => routes[index].color === color);
  const tracksOf = (wanted: number[], opacity?: number) =>
    colors.series.map((color) => ({
      lines: ofColor(color).flatMap((index) => wanted.flatMap((part) => traced.get(routes[index])?.[part] ?? [])),
      color,
      opacity,
    }));
  const tracks = [...tracksOf([0, 2], routes.length > MOST_BOLD_ROUTES ? 0.25 : undefined), ...tracksOf([1])];
  const visits = colors.series.map((color): Marks => {
    return { sites: ofColor(color).flatMap((index) => stopsOf(routes[index])), shape: "dot", color, onLines: true };
  });
  const marks: Marks[] = [
    { sites: missed, shape: "ring", color: colors.muted },
    ...visits,
    { sites: bases, shape: "square", color: colors.ink, standsOut: true },
  ];
  return mapPanel(surface, tracks, marks, nameOf, colors);
}
