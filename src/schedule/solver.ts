/** Chooses among the methods for a schedule, and shares the effort out between them. */
import type { Budget } from "../core/budget.ts";
import { Random } from "../core/random.ts";
import type { Solver, Steps } from "../core/solver.ts";
import type { SchedulePlan, ScheduleProblem } from "../core/types/schedule.ts";
import { readOptions } from "../core/validate/options.ts";
import { readSchedule } from "../space/schedule-model.ts";
import { Bounds } from "./bounds/bounds.ts";
import { cannotAllBeServed, findClash } from "./bounds/impossible.ts";
import { Survey } from "./bounds/survey.ts";
import { draftOf, servedBy } from "./draft.ts";
import { MOST_LABELLED_STOPS, OneAgent } from "./exact/one-agent.ts";
import { MOST_SUBSET_STOPS, solveBySubsets } from "./exact/subsets.ts";
import { Instance } from "./instance.ts";
import { schedulePlan } from "./plan.ts";
import { type Aim, Annealer } from "./search/annealer.ts";

export { bestSchedule } from "./plan.ts";

export const scheduleSolver: Solver<ScheduleProblem, SchedulePlan> = { readOptions, steps };

function* steps(problem: ScheduleProblem, budget: Budget<SchedulePlan>): Steps<SchedulePlan> {
  const instance = new Instance(readSchedule(problem));
  if (!instance.tabulate(() => budget.expired())) return schedulePlan(instance, draftOf(instance, []), null, null);
  const survey = new Survey(instance, budget.allow(0.1, 1e8));
  const bounds = new Bounds(instance, survey, budget.allow(0.05, 2e7));
  if (survey.servable.length <= MOST_SUBSET_STOPS) {
    const solved = solveBySubsets(instance, survey.servable, budget.allow(0.5, 2e8));
    if (solved !== null) {
      if (solved.clash.length > 0) bounds.impossible ??= cannotAllBeServed(solved.clash);
      bounds.settle(solved.draft);
      return schedulePlan(instance, solved.draft, survey, bounds);
    }
  }
  const search = new Annealer(instance, survey, new Random(budget.seed, budget.team.member));
  const plan = () => schedulePlan(instance, search.best(), survey, bounds);
  const anneal = (aim: Aim, share: number, done: () => boolean) => {
    if (done()) return;
    const allowance = budget.allow(share, share * 2e8);
    search.pursue(aim);
    while (!done() && allowance.spend(search.advance(allowance.used()))) budget.report(plan);
  };
  search.fill(() => budget.expired());
  yield null;
  const covered = () => search.bestScore.missing === bounds.unservable;
  anneal("repair", 0.4, covered);
  if (search.bestScore.missing > 0) {
    const served = servedBy(instance, search.best());
    const suspects = survey.servable.filter((stop) => instance.required[stop] > served[stop]);
    bounds.impossible ??= findClash(instance, survey, bounds.tolls, suspects, budget.allow(0.05, 1e7));
  }
  if (instance.agentCount === 1 && bounds.impossible === undefined && survey.servable.length <= MOST_LABELLED_STOPS) {
    const labelling = new OneAgent(instance, survey.servable, bounds.tolls, search.best());
    if (labelling.run(budget.allow(0.2, 5e7))) {
      search.offer(labelling.best);
      if (labelling.best.missing === 0) bounds.settle(labelling.best);
      else bounds.impossible = "the required stops cannot all be served";
    }
  }
  anneal("cover", 0.5, covered);
  anneal("collect", 0.9, () => bounds.beside(search.bestScore).prize === search.bestScore.prize);
  if (search.bestScore.missing === 0) bounds.tighten(search.best(), budget.allow(0.05, 2e7));
  anneal("shorten", 0.99, () => bounds.metBy(search.bestScore));
  return plan();
}
