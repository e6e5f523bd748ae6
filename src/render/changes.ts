/** How a schedule differs from an earlier one. */
import type { Route, SchedulePlan, ScheduleProblem, Visit } from "../model/schedule/types.ts";
import { type Labels, timeText } from "./figures.ts";
import { routeNames } from "./route-names.ts";

type Visits = { readonly agent: number; readonly visits: readonly Visit[] };

interface Earlier {
  readonly routes: readonly Visits[];
  /** The stops that it served or skipped. */
  readonly known: ReadonlySet<number>;
  /** The names of its stops that the problem no longer has. */
  readonly removed: readonly string[];
  /** The stops that were to be cancelled this time. */
  readonly cancelling: readonly number[];
  readonly now?: number;
}

interface Change {
  change:
    | "new"
    | "new, not served"
    | "now served"
    | "moved"
    | "dropped"
    | "stranded"
    | "cancelled"
    | "too late to cancel";
  /** Absent for a stop that has left the file. */
  stop?: number;
  name: string;
  /** The name of the route that served it, or serves it, and when. */
  was?: { route: string; start: number };
  is?: { route: string; start: number };
}

export interface Changes {
  now?: number;
  stops: Change[];
  /** How many other visits are at another time: by the clock, in another minute. */
  retimed: number;
}

/** For each earlier route, the one that carries it on: of its agent's, that with the same beginning or the most stops in common. */
export function successorsOf(earlier: readonly Visits[], routes: readonly Route[]): (Route | undefined)[] {
  const routeOf = new Map(routes.flatMap((route) => route.visits.map(({ stop }) => [stop, route])));
  const links = earlier.flatMap(({ agent, visits }, index) => {
    const shared = new Map<Route, number>();
    for (const { stop, start } of visits) {
      const route = routeOf.get(stop);
      if (route?.agent !== agent) continue;
      const beginsAlike = stop === visits[0].stop && stop === route.visits[0].stop && start === route.visits[0].start;
      shared.set(route, (shared.get(route) ?? 0) + (beginsAlike ? routeOf.size : 1));
    }
    return [...shared].map(([route, weight]) => ({ index, route, weight }));
  });
  const successors = new Array<Route | undefined>(earlier.length).fill(undefined);
  const taken = new Set<Route>();
  for (const { index, route } of links.sort((a, b) => b.weight - a.weight)) {
    if (successors[index] !== undefined || taken.has(route)) continue;
    successors[index] = route;
    taken.add(route);
  }
  return successors;
}

export function changesOf(problem: ScheduleProblem, plan: SchedulePlan, earlier: Earlier, labels: Labels): Changes {
  const { now, known, removed, cancelling } = earlier;
  const successors = successorsOf(earlier.routes, plan.routes);
  const visitsOf = (routes: readonly Visits[]) => {
    const titles = routeNames(problem, routes, labels).map((title, index) =>
      problem.agents.length > 1 ? title : `route ${index + 1}`,
    );
    return new Map(
      routes.flatMap(({ visits }, index) =>
        visits.map(({ stop, start }) => [stop, { index, visit: { route: titles[index], start } }]),
      ),
    );
  };
  const [before, after] = [visitsOf(earlier.routes), visitsOf(plan.routes)];
  const codes = new Map(plan.skipped.map(({ stop, code }) => [stop, code]));
  const changeOf = (stop: number): Change["change"] | undefined => {
    const [was, is] = [before.get(stop), after.get(stop)];
    const code = codes.get(stop);
    if (is === undefined && code === "cancelled") return was || cancelling.includes(stop) ? "cancelled" : undefined;
    if (is === undefined)
      return was ? (code === "stranded" ? code : "dropped") : known.has(stop) ? undefined : "new, not served";
    if (cancelling.includes(stop)) return "too late to cancel";
    if (was === undefined) return known.has(stop) ? "now served" : "new";
    return successors[was.index] === plan.routes[is.index] ? undefined : "moved";
  };

  const all = [...after.keys(), ...codes.keys()].sort((a, b) => a - b);
  const stops = all.flatMap((stop): Change | [] => {
    const [change, name] = [changeOf(stop), labels.names?.[stop] ?? ""];
    return change ? { change, stop, name, was: before.get(stop)?.visit, is: after.get(stop)?.visit } : [];
  });
  for (const [rank, name] of removed.entries())
    stops.push({ change: "cancelled", name, was: before.get(all.length + rank)?.visit });
  stops.sort((a, b) => Number(a.change === "moved") - Number(b.change === "moved"));
  const shown = (start = 0) => timeText(start, labels);
  const isRetimed = (stop: number) =>
    !changeOf(stop) && shown(before.get(stop)?.visit.start) !== shown(after.get(stop)?.visit.start);
  return { now, stops, retimed: all.filter(isRetimed).length };
}
