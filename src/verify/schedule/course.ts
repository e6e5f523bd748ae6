/** A stated route, or what follows the part of it that is done, laid out leg by leg for the checks. */
import type * as v from "valibot";
import {
  type AgentModel,
  legOf,
  type Progress,
  type ScheduleModel,
  type StopModel,
  setupOf,
} from "../../model/schedule/checked.ts";
import type { schedulePlanSchema } from "../../model/schedule/schema.ts";
import type { Findings } from "../findings.ts";

export type StatedPlan = v.InferOutput<typeof schedulePlanSchema>;
export type StatedRoute = StatedPlan["routes"][number];

export interface StatedTimes {
  arrive?: number;
  start?: number;
  leave?: number;
}

/** A leg, and what is done where it ends. */
export interface Stage {
  readonly kind: "visit" | "reload" | "end";
  /** Its place in the plan. */
  readonly path: string;
  /** For a visit, the index of the stop. */
  readonly site: number;
  /** The visits of the whole route that come before it. */
  readonly after: number;
  readonly leg: ReturnType<typeof legOf>;
  /** Setup and service. */
  readonly busy: number;
  readonly stated: StatedTimes;
  /** Only for a visit. */
  readonly stop?: StopModel;
  /** For a reload, the last release of the trip that follows. */
  release: number;
}

export interface Course {
  readonly model: ScheduleModel;
  readonly route: StatedRoute;
  readonly path: string;
  /** Under way, what is left of the agent. */
  readonly agent: AgentModel;
  readonly progress: Progress | undefined;
  /** The last is the end. */
  readonly stages: readonly Stage[];
  /** When the agent may set out, for its shift and the releases of its first trip. */
  readonly ready: number;
}

/** Needs: the route's indices all name something. */
export function courseOf(
  model: ScheduleModel,
  route: StatedRoute,
  path: string,
  progress: Progress | undefined,
  findings: Findings,
): Course {
  const agent = progress?.rest ?? model.agents[route.agent];
  const first = progress?.done.visits.length ?? 0;
  const reloadBefore = new Map<number, [index: number, stated: StatedTimes, path: string]>();
  for (const [at, reload] of (route.reloads ?? []).entries()) {
    if (at < (progress?.done.reloads.length ?? 0)) continue;
    const field = `${path}.reloads[${at}]`;
    if (reload.after < first || reload.after >= route.visits.length)
      findings.add(field, "is not on the way to a visit that is to come");
    else if (reloadBefore.has(reload.after) || (reload.after === first && progress?.loading))
      findings.add(field, "follows another reload");
    else reloadBefore.set(reload.after, [reload.index, reload, field]);
  }

  const stages: Stage[] = [];
  let site = agent.start;
  const goTo = (kind: Stage["kind"], to: number, after: number, busy: number, stated: StatedTimes, at: string) => {
    const leg = legOf(agent, site, to);
    if (leg.cost === Infinity)
      findings.add(at, `there is no way to ${kind === "visit" ? `stop ${to}` : `the agent's ${kind}`}`);
    const stop = kind === "visit" ? model.stops[to] : undefined;
    const stage = { kind, path: at, site: to, after, leg, busy, stated, stop, release: -Infinity };
    stages.push(stage);
    site = to;
    return stage;
  };
  const firstTrip = { release: -Infinity };
  let trip = firstTrip;
  for (let after = first; after < route.visits.length; after++) {
    const reload = reloadBefore.get(after);
    if (reload !== undefined) {
      const [index, stated, field] = reload;
      trip = goTo("reload", agent.reloads[index].site, after, agent.reloads[index].service, stated, field);
    }
    const visit = route.visits[after];
    const { service, release } = model.stops[visit.stop];
    goTo("visit", visit.stop, after, setupOf(model, site, visit.stop) + service, visit, `${path}.visits[${after}]`);
    trip.release = Math.max(trip.release, release);
  }
  goTo("end", agent.end, route.visits.length, 0, { arrive: route.finish }, path);
  const ready = progress?.loading === false ? agent.shift[0] : Math.max(agent.shift[0], firstTrip.release);
  return { model, route, path, agent, progress, stages, ready };
}

/** Whether a time is past a limit by more than rounding. */
export function isPast({ rounding }: ScheduleModel, time: number, limit: number): boolean {
  return time > limit && time - limit > rounding.deadline("verify", limit);
}

/** When the cooldown of the last visit that is done has run out. */
export function firstRecharged({ progress, agent }: Course): number {
  return (progress?.done.visits.at(-1)?.start ?? -Infinity) + agent.cooldown;
}
