/**
 * Replays the times of a route. An agent may wait anywhere, so a stated time may be later than the earliest possible
 * one, never earlier; a time that is left out is taken to be the earliest. Time: O(legs + windows).
 */
import type { Span } from "../../model/schedule/checked.ts";
import { agrees, type Findings } from "../findings.ts";
import type { PlacedBreak } from "./breaks.ts";
import { type Course, firstRecharged, isPast, type StatedTimes } from "./course.ts";

export interface Timing {
  readonly depart: number;
  readonly finish: number;
  readonly lateCost: number;
}

/** `departure` stands in for one that the route does not state. */
export function replayTimes(
  course: Course,
  breaks: readonly PlacedBreak[],
  departure: number,
  findings: Findings,
): Timing {
  const { model, agent, route, path, progress } = course;
  const moment = (stated: number | undefined, earliest: number, at: string, name: string) => {
    if (stated === undefined || earliest === Infinity) return earliest;
    if (isPast(model, earliest, stated) && !agrees(stated - agent.shift[0], earliest - agent.shift[0])) {
      findings.add(`${at}.${name}`, `is ${stated}, but it cannot be before ${earliest}`);
    }
    return isPast(model, stated, earliest) ? stated : earliest;
  };
  const startIn = (
    windows: readonly Span[],
    stated: StatedTimes,
    earliest: number,
    at: string,
    noun: string,
    index: number,
  ) => {
    const start = moment(stated.start, earliest, at, "start");
    const window = windows.find(([, close]) => !isPast(model, start, close));
    if (window === undefined) {
      const close = windows[windows.length - 1][1];
      if (start < Infinity) findings.add(`${at}.start`, `${start} is after ${noun} ${index} closes at ${close}`);
    } else if (start < window[0]) {
      if (stated.start === undefined || !isPast(model, window[0], start)) return window[0];
      findings.add(`${at}.start`, `${start} is before ${noun} ${index} opens at ${window[0]}`);
    }
    return start;
  };

  const lastReload = (progress?.done.reloads.length ?? 0) - 1;
  let time = departure;
  if (progress === undefined) time = moment(route.depart ?? departure, course.ready, path, "depart");
  else if (progress.loading)
    time = moment(route.reloads?.[lastReload]?.leave, course.ready, `${path}.reloads[${lastReload}]`, "leave");
  const depart = progress?.done.depart ?? time;
  let recharged = firstRecharged(course);
  let lateCost = 0;
  let taken = 0;
  for (const [index, { kind, path: at, site, leg, busy, stated, stop, release }] of course.stages.entries()) {
    let left = leg.time;
    for (; breaks[taken]?.stage === index; taken++) {
      const { rule, stated, path } = breaks[taken];
      const start = startIn(rule.windows, stated, time, path, "break", rule.index);
      left = Math.max(0, left - (start - time));
      time = moment(stated.leave, start + rule.duration, path, "leave");
    }
    time = moment(stated.arrive, time + left, at, kind === "end" ? "finish" : "arrive");
    if (stop !== undefined) {
      time = startIn(stop.windows, stated, Math.max(time, recharged), at, "stop", site);
      recharged = time + agent.cooldown;
      if (isPast(model, time, stop.due)) lateCost += stop.lateCost * (time - stop.due);
    }
    time = moment(stated.leave, Math.max(time + busy, release), at, "leave");
  }
  return { depart, finish: time, lateCost };
}
