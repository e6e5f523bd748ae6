/** A problem as the map's scenery, and a plan as its drawing. */
import type { AssignPlan, Place, Plan, Route, SchedulePlan, ScheduleProblem, TourPlan, TransportPlan } from "wayfold";
import type { ProblemFile } from "wayfold/formats";
import { type Layout, layOut } from "wayfold/render";
import { type Drawing, type Ground, LOOKS, packed, type Scenery, type Track } from "../map/types.ts";
import { farEndOf, type Places, spaceOf, stopsOf } from "./places.ts";

const WEIGHTS = 6;
const DEAREST_SHADE = 160;

/** Nothing where there are no coordinates. */
export function layoutOf({ problem, positions, columnPositions }: ProblemFile, places: Places): Layout | undefined {
  if ("piles" in problem || places.all.length === 0) return undefined;
  if (!("costs" in problem)) return layOut(places.all, { space: spaceOf(problem), positions });
  const layout = positions && columnPositions && layOut([...positions, ...columnPositions]);
  return layout?.xs.length === places.all.length ? layout : undefined;
}

export function sceneryOf({ xs, ys, metres, credit, streets, grid }: Layout, { names }: Places): Scenery {
  return { xs, ys, names, metres, credit, streets: streets?.().map(packed), ground: grid && groundOf(grid) };
}

function groundOf({ costs, ...grid }: NonNullable<Layout["grid"]>): Ground {
  const [across, down] = grid.pitch;
  const cells = Float64Array.from(costs);
  const least = cells.reduce((low, cost) => (cost > 0 ? Math.min(low, cost) : low), Infinity);
  const range = Math.log(cells.reduce((high, cost) => Math.max(high, cost), 0) / least);
  const shades = Uint8Array.from(cells, (cost) =>
    cost === 0 ? 255 : (DEAREST_SHADE * Math.log(cost / least)) / range || 0,
  );
  const box = {
    left: -across / 2,
    top: -down / 2,
    right: (grid.width - 0.5) * across,
    bottom: (grid.height - 0.5) * down,
  };
  return { ...grid, shades, box };
}

export function movesOf(plan: AssignPlan | TransportPlan): TransportPlan["moves"] {
  return "pairs" in plan ? plan.pairs.map(([from, to]) => ({ from, to, amount: 1 })) : plan.moves;
}

/** Each agent is one van, with a name and a colour of its own. */
export const areSingle = ({ agents }: ScheduleProblem) => agents.every(({ count = 1 }) => count === 1);

export const drivenRoutes = ({ routes }: SchedulePlan) => routes.filter(({ visits }) => visits.length > 0);

/** The route ends where its agent halted. A plan that was made again lists its halts itself. */
export function isHalted(route: Route, { underWay }: ScheduleProblem, plan: SchedulePlan): boolean {
  const { agent, visits, breaks = [], reloads = [], finish } = route;
  const { halted = [] } = plan as { halted?: { agent: number }[] };
  const agents = [
    ...halted.map((halt) => halt.agent),
    ...Array.from(underWay?.halted ?? []),
    ...Array.from(underWay?.haltedRoutes ?? [], (index) => underWay?.routes[index].agent),
  ];
  return agents.includes(agent) && [...visits, ...breaks, ...reloads].some(({ leave }) => leave >= finish);
}

/** Where a route starts and ends, if that is not just its first or last stop. */
export function basesOf(
  route: Route,
  day: ScheduleProblem,
  plan: SchedulePlan,
  places: Places,
): (number | undefined)[] {
  const { start, end = "start" } = day.agents[route.agent];
  const last = isHalted(route, day, plan) ? "any" : end === "start" ? start : end;
  return [start, last].map((place) => (place === "any" ? undefined : places.indexOf(place)));
}

export function drawingOf({ problem }: ProblemFile, plan: Plan, places: Places, layout: Layout): Drawing {
  const looks = new Int32Array(places.all.length).fill(LOOKS.plain);
  const ranks = new Int32Array(looks.length);
  const trackOf = (routes: number[][], look: number, weight?: number): Track => ({
    lines: packed(layout.trace(routes).flat()),
    look,
    weight,
  });

  function schedule(day: ScheduleProblem, found: SchedulePlan): Track[] {
    looks.fill(LOOKS.base, places.count);
    for (const { stop, code } of found.skipped) looks[stop] = code === "cancelled" ? LOOKS.cancelled : LOOKS.missed;
    const keepsColor = areSingle(day);
    return drivenRoutes(found).map((route, index) => {
      const look = keepsColor ? route.agent : index;
      const passed = route.visits.flatMap(({ stop }, rank) => {
        [looks[stop], ranks[stop]] = [look, rank + 1];
        const reload = route.reloads?.find(({ after }) => after === rank);
        const dock = reload && day.agents[route.agent].reloads?.[reload.index];
        return dock ? [places.indexOf(dock.at), stop] : stop;
      });
      const [start, end] = basesOf(route, day, found, places);
      return trackOf([[start ?? [], passed, end ?? []].flat()], look);
    });
  }

  function tour({ order, legs, reversed = [], path, visitedFrom }: TourPlan): Track[] {
    if (order.length === 0) return [];
    looks.fill(LOOKS.missed, 0, places.count).fill(0, places.count);
    for (const [rank, stop] of order.entries()) [looks[stop], ranks[stop]] = [0, rank + 1];
    looks[order[0]] = LOOKS.base;
    const walk = visitedFrom && path && layOut(path, { space: spaceOf(problem) });
    if (walk) return [{ lines: packed([[...walk.xs].flatMap((x, step) => [x, walk.ys[step]])]), look: 0 }];
    const visits = legs.length === order.length ? [...order, order[0]] : order;
    if (places.all.length === places.count) return [trackOf([visits], 0)];

    const [stops, backwards] = [stopsOf(problem), new Set(reversed)];
    const ends = visits.map((stop) => {
      const far = farEndOf(stops[stop]);
      const mate = far === undefined ? stop : places.indexOf(far as Place);
      return backwards.has(stop) ? [mate, stop] : [stop, mate];
    });
    const strokes = ends.map((pair) => pair.flatMap((place) => [layout.xs[place], layout.ys[place]]));
    const travel = ends.slice(1).map(([entry], leg) => [ends[leg][1], entry]);
    return [trackOf(travel, LOOKS.plain, 0.5), { lines: packed(strokes), look: 0 }];
  }

  function flows(moves: TransportPlan["moves"]): Track[] {
    if (moves.length > 0) looks.fill(LOOKS.cancelled);
    for (const { from, to } of moves) [looks[from], looks[places.count + to]] = [0, 1];
    const heaviest = moves.reduce((most, { amount }) => Math.max(most, amount), 0);
    const isEven = moves.every(({ amount }) => amount === heaviest);
    return Array.from({ length: WEIGHTS }, (_, grade) => {
      const alike = moves.filter(({ amount }) => Math.ceil(WEIGHTS * (amount / heaviest)) === grade + 1);
      const routes = alike.map(({ from, to }) => [from, places.count + to]);
      return trackOf(routes, LOOKS.plain, isEven ? 0.8 : 0.5 + 0.5 * grade);
    });
  }

  if (problem.kind === "schedule") return { tracks: schedule(problem, plan as SchedulePlan), looks, ranks };
  if (problem.kind === "tour") return { tracks: tour(plan as TourPlan), looks, ranks };
  return { tracks: flows(movesOf(plan as AssignPlan | TransportPlan)), looks };
}
