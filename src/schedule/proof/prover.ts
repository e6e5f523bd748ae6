/** What `prove` adds to a schedule's search: branch, cut and price for each figure in turn, the prize first. */
import type { Allowance, Budget } from "../../core/budget.ts";
import { LISTEN, type Steps } from "../../core/solver.ts";
import type { LpEngine } from "../../lp/types.ts";
import type { ScheduleOptions, SchedulePlan, ScheduleProblem } from "../../model/schedule/types.ts";
import type { Ascent } from "../bounds/routes/ascent.ts";
import type { Figure } from "../bounds/routes/goal.ts";
import type { Path } from "../bounds/routes/labelling.ts";
import type { Master } from "../bounds/routes/master.ts";
import { type Draft, draftOf } from "../draft.ts";
import type { DraftRoute } from "../evaluate/evaluator.ts";
import type { Instance } from "../instance.ts";
import type { Share } from "../search/teammates.ts";
import { type Standing, scheduleSteps } from "../solver.ts";
import { BranchAndPrice, type Incumbent } from "./branch-and-price.ts";

/** Of the time that is left. */
const SHARES = { prize: 1, agents: 0.4, cost: 1 } as const;
/** Before any linear program, the default bound goes on for this share of that, or this work for each stop. */
const ASCENT_SHARE = 0.3;
const ASCENT_WORK_PER_STOP = 2e7;
/** After this share of it, the proof goes on only if its bound is near the plan. The search has more use for the rest. */
const TRIAL_SHARE = 0.55;
/** As a share of the plan. It shrinks as the stops grow, since the search then takes longer to settle. */
const NEAR_AT_100_STOPS = 0.03;
const MOST_MET_ROUTES = 3000;
/** About 170 MB. */
const MOST_LABELS = 2_000_000;

const NOT_TRIED = "no proof was tried: the finish is minimised, or there are too many stops and kinds of agent";
const GIVEN_UP =
  "the proof was given up: it relaxes a rule that matters here, or met the limits of its memory or precision";
const TOO_FAR = "the proof could not end within the time limit, so the rest of the time went to the plan";

export function proveSchedule(
  problem: ScheduleProblem,
  budget: Budget<SchedulePlan>,
  options: ScheduleOptions,
  engine: LpEngine,
): Steps<SchedulePlan> {
  const met: DraftRoute[] = [];
  const steps = scheduleSteps(problem, budget, options, (standing) => prove(standing, engine, met));
  return overheard(steps, met) as Steps<SchedulePlan>;
}

/** Keeps the latest routes of the drafts that the search shares, and hears of. */
function* overheard<Plan>(steps: Steps<Plan, Share>, met: DraftRoute[]): Steps<Plan, Share> {
  for (let heard: Share[] = []; ; ) {
    const { done, value } = steps.next(heard);
    if (done) return value;
    heard = yield value;
    for (const { draft } of value === null || value === LISTEN ? heard : [value, ...heard])
      for (const route of draft.routes) met.push(route);
    met.splice(0, met.length - MOST_MET_ROUTES);
  }
}

/** The `met` routes are among the first columns. Returns what to say if the plan stays unproved. Needs: a whole plan. */
export function* prove(
  standing: Standing,
  engine: LpEngine,
  met: readonly DraftRoute[] = [],
): Steps<string | undefined, Share> {
  const { instance, bounds, budget, search, report } = standing;
  const isProved = (figure: Figure) => bounds.isProved(figure, search.best());
  let note = NOT_TRIED;
  for (const figure of ["prize", "agents", "cost"] as const) {
    if (isProved(figure) || budget.expired()) continue;
    const [whole, trial] = [1, TRIAL_SHARE].map((share) => budget.allow(share * SHARES[figure], Infinity));
    const share = budget.allow(ASCENT_SHARE * SHARES[figure], ASCENT_WORK_PER_STOP * instance.stopCount);
    const ascent = bounds.tighten(figure, search.best(), share, { mostLabels: MOST_LABELS, onRise: report });
    if (ascent === undefined || isProved(figure)) continue;

    const isTooSlow = budget.timed && ascent.isTooSlow;
    if (!isTooSlow) {
      const known = ascent.master.pathsOf({ routes: [...search.best().routes, ...met] });
      const tree = new BranchAndPrice(ascent, engine, incumbentOf(standing, ascent, whole, trial), known);
      while (tree.advance() && !isProved(figure)) yield* standing.trade();
      tree.dispose();
    }
    if (isProved(figure)) continue;
    note = isTooSlow || !trial.spend(0) ? TOO_FAR : GIVEN_UP;
    if (figure === "prize" && note === TOO_FAR) break;
  }
  return budget.expired() ? undefined : note;
}

function incumbentOf(
  { instance, bounds, budget, search, report }: Standing,
  { master, bound: first }: Ascent,
  whole: Allowance,
  trial: Allowance,
): Incumbent {
  const { goal } = master;
  const sum = () => goal.sumOf(search.best());
  const isProvedBy = (bound: number) => bounds.proves(goal, bound, search.best());
  const near = NEAR_AT_100_STOPS * (100 / goal.stops.length) ** 1.5;
  let highest = first;
  return {
    get allowance() {
      return isProvedBy(highest + near * search.best()[goal.figure]) ? whole : trial;
    },
    remainingMs: () => budget.remainingMs(),
    sum,
    isProvedBy,
    raise(bound) {
      highest = Math.max(highest, bound);
      bounds.raise(goal, Math.min(bound, sum()));
      report();
    },
    offer: (paths) => search.offer(draftFrom(instance, master, paths)),
  };
}

/** Each path in turn, unless it repeats a stop, breaks a rule or finds no agent free. */
function draftFrom(instance: Instance, { goal, networks }: Master, paths: readonly Path[]): Draft {
  const idle = instance.fleets.map(({ count }) => count);
  const served = new Set<number>();
  const routes: DraftRoute[] = [];
  for (const { network, stops } of paths) {
    const fleet = networks[network].fleets.find((member) => idle[member] > 0);
    if (fleet === undefined || new Set(stops).size < stops.length || stops.some((stop) => served.has(stop))) continue;
    idle[fleet]--;
    for (const stop of stops) served.add(stop);
    routes.push({ fleet, order: stops.map((stop) => goal.stops[stop]) });
  }
  return draftOf(instance, routes);
}
