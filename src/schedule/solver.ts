/** Chooses among the methods for a schedule, and shares the effort out between them. */

import type { Allowance, Budget } from "../core/budget.ts";
import { phrase } from "../core/reasons.ts";
import type { Solver, Steps } from "../core/solver.ts";
import { readInitial, readScheduleOptions } from "../model/schedule/initial.ts";
import { readSchedule, snappedIn } from "../model/schedule/model.ts";
import { notesOnSchedule } from "../model/schedule/notes.ts";
import { understands } from "../model/schedule/rules.ts";
import type { ScheduleOptions, SchedulePlan, ScheduleProblem } from "../model/schedule/types.ts";
import { Bounds } from "./bounds/bounds.ts";
import { cannotAllBeServed, findClash } from "./bounds/impossible.ts";
import type { Figure } from "./bounds/routes/goal.ts";
import { Survey } from "./bounds/survey.ts";
import { beats, type Draft, draftOf, type Score, servedBy } from "./draft.ts";
import { releaseEvaluator } from "./evaluate/evaluator.ts";
import { MOST_LABELLED_STOPS, ONE_AGENT_RULES, OneAgent } from "./exact/one-agent.ts";
import { MOST_SUBSET_STOPS, SUBSET_RULES, solveBySubsets } from "./exact/subsets.ts";
import { initialDraft } from "./initial.ts";
import { Instance } from "./instance.ts";
import { MOST_TABLED_SITES, measuresOf, needsTable, tabulate } from "./measures.ts";
import { schedulePlan } from "./plan.ts";
import type { Aim } from "./search/annealer.ts";
import { appendRest } from "./search/append.ts";
import { Search } from "./search/search.ts";
import type { Share } from "./search/teammates.ts";

export const scheduleSolver: Solver<ScheduleProblem, SchedulePlan, ScheduleOptions> = {
  notesOn: notesOnSchedule,
  readOptions: readScheduleOptions,
  steps: (problem, budget, options) => scheduleSteps(problem, budget, options) as Steps<SchedulePlan>,
};

/** Without a time limit: the search's work on 100 stops, about a second. */
const EFFORT_AT_100_STOPS = 3e8;
/** Only to choose how a time limit is divided; the limit itself is kept by the clock. */
const WORK_PER_MS = 400_000;
const WORK_PER_MS_WITH_RULES = 200_000;
/** A unit of the bounds' work takes longer than one of the search's. */
const BOUND_WORK_COST = 1.4;
/** Until a plan has been timed, what is kept back for each stop: to place it in haste, and to write the plan. */
const RESERVE_MS_PER_STOP = 0.006;
/** With less time than this for each of many stops, bounds and search could not even be set up. */
const SET_UP_MS_PER_STOP = 0.006;
/** Of the stops that earn nothing but can be served before time 0, this many are tried. */
const EARLY_STOPS_TRIED = 10;

/** Up to this many stops, a proof gets the second amount of work, and not the first. */
const FEW_STOPS = 11;
const SUBSET_WORK = 5e8;
const SUBSET_WORK_FOR_FEW = 1e10;
/** Without a time limit, the share of the work that is spent on a plan that is given nearly whole. */
const LEAST_SHARE_FROM_A_PLAN = 0.07;

/** Under a time limit, the search before a proof takes at most this share of it. */
const SHARE_BEFORE_PROOF = 0.25;
/** Up to 100 stops, it takes so many times its usual effort. Beyond, that grows only once the usual effort passes it. */
const EFFORTS_BEFORE_PROOF = 4;

/** What the methods have in common. */
interface Setting {
  /** For what is given out, and for what is proved. */
  readonly instance: Instance;
  readonly relaxed: Instance;
  readonly survey: Survey;
  readonly bounds: Bounds;
  readonly budget: Budget<SchedulePlan>;
  /** What is valid of the plan to start from. */
  readonly initial: Draft;
  readonly withPaths: boolean;
}

/** Where the search stands, for a proof to go on from. */
export interface Standing extends Pick<Setting, "instance" | "bounds" | "budget"> {
  readonly search: Pick<Search, "best" | "offer">;
  report(): void;
  /** Shares the best draft with the team, and takes in theirs. */
  trade(): Steps<unknown, Share>;
}

/** Returns the note for a plan that stays unproved. */
type Proof = (standing: Standing) => Steps<string | undefined, Share>;

export function* scheduleSteps(
  problem: ScheduleProblem,
  budget: Budget<SchedulePlan>,
  options: ScheduleOptions,
  proof?: Proof,
): Steps<SchedulePlan, Share> {
  const model = readSchedule(problem);
  const stopCount = model.stops.length;
  const withPaths = options.path !== false;
  budget.snapped = snappedIn(model);
  budget.reserveMs = RESERVE_MS_PER_STOP * stopCount;
  const outlines = readInitial(model, options.initial);
  const measures = measuresOf(model, (sites) => tabulate(sites, budget));
  const instance = new Instance(model, measures, "search", outlines);
  if ([...measures.values()].some(({ sites, table }) => table === null && needsTable(sites))) {
    return schedulePlan(instance, initialDraft(instance, outlines), null, null, withPaths);
  }
  if (stopCount > MOST_TABLED_SITES && budget.remainingMs() < SET_UP_MS_PER_STOP * stopCount) {
    const draft = appendRest(instance, [...model.stops.keys()], initialDraft(instance, outlines));
    return schedulePlan(instance, draft, null, null, withPaths);
  }
  const relaxed = new Instance(model, measures, "proof", outlines);
  const survey = new Survey(relaxed, budget.allow(0.1, 1e8));
  const bounds = new Bounds(relaxed, survey, budget.allow(0.03, 2e7));
  const initial = initialDraft(instance, outlines, survey.servable);
  const setting = { instance, relaxed, survey, bounds, budget, initial, withPaths };

  const draft = solveSmall(setting);
  if (draft === undefined) return yield* new Campaign(setting).run(proof);
  const keepsInitial = initial.routes.length > 0 && !beats(instance, draft, initial);
  const plan = schedulePlan(instance, keepsInitial ? initial : draft, survey, bounds, withPaths);
  releaseEvaluator(instance);
  releaseEvaluator(relaxed);
  return plan;
}

/** The plan, by subsets, if few stops matter. */
function solveSmall({ instance, relaxed, survey, bounds, budget }: Setting): Draft | undefined {
  const { servable, soonestFinish } = survey;
  if (!understands(SUBSET_RULES, instance.model)) return undefined;
  const wanted =
    instance.model.rules.size > 0 || servable.some((stop) => instance.required[stop] + instance.prize[stop] > 0);
  if (wanted && (servable.length > MOST_SUBSET_STOPS || budget.team.member > 0)) return undefined;
  // With nothing to gain, only a route that ends before time 0 costs less than none.
  const useful = wanted ? servable : servable.filter((stop) => instance.minimizeFinish && soonestFinish[stop] < 0);
  const stops = wanted
    ? useful
    : useful.sort((a, b) => soonestFinish[a] - soonestFinish[b]).slice(0, EARLY_STOPS_TRIED);
  const allowance = budget.allow(0.6, stops.length <= FEW_STOPS ? SUBSET_WORK_FOR_FEW : SUBSET_WORK);
  const solved = solveBySubsets(relaxed, stops, allowance);
  if (solved === null) return undefined;
  if (solved.clash.length > 0) bounds.impossible ??= cannotAllBeServed(solved.clash);
  if (stops.length === useful.length) bounds.settle(solved.draft);
  const draft = draftOf(instance, solved.draft.routes);
  const holds = draft.routes.length === solved.draft.routes.length && !beats(instance, solved.draft, draft);
  return holds ? draft : solveBySubsets(instance, stops, allowance)?.draft;
}

/** The search's aims in turn, with attempts at a proof between them. In a team, only member 0 makes those. */
class Campaign {
  private readonly setting: Setting;
  private readonly search: Search;
  private labelling: OneAgent | undefined;
  /** Without a time limit, the work that is left. */
  private effort: number;
  /** Then the default bounds have nothing to add. */
  private hasTriedProof = false;

  constructor(setting: Setting) {
    const { instance, survey, budget, initial } = setting;
    this.setting = setting;
    this.search = new Search(instance, survey, budget);
    const size = survey.servable.length / 100;
    const unplanned = initial.routes.length === 0 ? 1 : initial.missing / Math.max(1, instance.requiredCount);
    this.effort =
      Math.max(LEAST_SHARE_FROM_A_PLAN, unplanned ** 2) * EFFORT_AT_100_STOPS * size ** (size < 1 ? 1.5 : 0.5);
  }

  *run(proof?: Proof): Steps<SchedulePlan, Share> {
    const { search } = this;
    const { bounds, budget, initial, withPaths } = this.setting;
    search.begin(initial, budget);
    const before = budget.elapsedMs();
    const first = this.plan(withPaths);
    budget.reserveMs = budget.elapsedMs() - before;
    if (budget.expired()) return first;
    budget.report(() => first);
    this.label(0.02);
    if (bounds.metBy(search.best())) return this.plan(withPaths);
    yield null;

    yield* proof === undefined ? this.improve() : this.prove(proof);
    yield { draft: search.best(), final: bounds.metBy(search.best()) };
    return this.plan(withPaths);
  }

  /** A short search and then the proof. Any time that it cannot use goes back to the search. */
  private *prove(proof: Proof): Steps<void, Share> {
    const { search, setting } = this;
    const { budget, withPaths } = setting;
    const effort = Math.max(this.effort, EFFORTS_BEFORE_PROOF * Math.min(this.effort, EFFORT_AT_100_STOPS));
    const searchMs = Math.min(SHARE_BEFORE_PROOF * budget.remainingMs(), effort / WORK_PER_MS);
    const proofMs = budget.timed ? budget.remainingMs() - searchMs : 0;
    budget.reserveMs += proofMs;
    yield* this.improve();
    budget.reserveMs -= proofMs;
    this.label(0.15);
    const report = () => budget.report(() => this.plan(withPaths && budget.wantsPlans));
    const trade = () => search.teammates.trade(search.best());
    this.hasTriedProof = search.best().missing === 0 && budget.team.member === 0;
    const note = this.hasTriedProof ? yield* proof({ ...setting, search, report, trade }) : undefined;
    if (budget.timed) yield* this.improve();
    if (note !== undefined && this.plan(false).status !== "optimal") budget.notes = [...budget.notes, note];
  }

  private *improve(): Steps<void, Share> {
    const { search } = this;
    const { instance, bounds } = this.setting;
    yield* this.pursue("repair", 0.05);
    this.lookForClash();
    if (this.canLabel()) {
      // The better the route in hand, the fewer labels can beat it.
      yield* this.pursue(instance.totalPrize > 0 ? "collect" : "shorten", 0.03);
      this.label(0.12);
    }
    if (bounds.impossible === undefined) yield* this.pursue("repair", 0.4);
    yield* this.pursue("cover", 0.7);
    // A fleet with further rules is run for its cost too, and an orienteering problem for its prize alone.
    const isOrienteering = instance.model.rules.size === 0;
    yield* this.pursue("collect", isOrienteering ? 0.83 : 0.6);
    this.tighten("prize", isOrienteering ? 0.8 : 0.2);
    this.tighten("agents", 0.05);
    if (instance.minimizeAgents && search.best().missing === 0) yield* this.pursue("reduce", 0.7);
    this.tighten("cost", 0.15);
    yield* this.pursue("shorten", 1);
  }

  private plan(withPaths: boolean): SchedulePlan {
    const { instance, survey, bounds } = this.setting;
    return schedulePlan(instance, this.search.best(), survey, bounds, withPaths);
  }

  /** A share of the effort that is left. */
  private take(share: number): { allowance: Allowance; effort: number } {
    const { budget, instance } = this.setting;
    const workPerMs = instance.model.rules.size > 0 ? WORK_PER_MS_WITH_RULES : WORK_PER_MS;
    const effort = share * (budget.timed ? budget.remainingMs() * workPerMs : this.effort);
    return { allowance: budget.allow(share, effort), effort };
  }

  private *pursue(aim: Aim, share: number): Steps<void, Share> {
    const { bounds, budget, withPaths } = this.setting;
    const { allowance, effort } = this.take(share);
    const plan = () => this.plan(withPaths && budget.wantsPlans);
    const reached = (score: Score) => {
      if (bounds.metBy(score)) return true;
      if (aim === "collect") return bounds.collectedBy(score);
      if (aim === "reduce") return bounds.fewestBy(score);
      return aim !== "shorten" && score.missing === bounds.unservable;
    };
    yield* this.search.pursue({ aim, allowance, effort, reached, report: () => budget.report(plan) });
    this.effort -= effort * allowance.used();
  }

  private tighten(figure: Figure, share: number): void {
    const { bounds, budget } = this.setting;
    const best = this.search.best();
    if (best.missing > 0 || budget.team.member > 0 || this.hasTriedProof || bounds.isProved(figure, best)) return;
    const { effort } = this.take(share);
    const allowance = budget.allow(share, effort / BOUND_WORK_COST);
    bounds.tighten(figure, best, allowance);
    this.effort -= effort * allowance.used();
  }

  private missing(): number[] {
    const { instance, survey } = this.setting;
    const served = servedBy(instance, this.search.best());
    return survey.servable.filter((stop) => instance.required[stop] > served[stop]);
  }

  private lookForClash(): void {
    const { relaxed, survey, bounds } = this.setting;
    bounds.impossible ??= findClash(relaxed, survey, bounds.reductions, this.missing(), this.take(0.03).allowance);
  }

  private canLabel(): boolean {
    const { instance, survey, bounds, budget } = this.setting;
    const fits =
      instance.agentCount === 1 &&
      survey.servable.length <= MOST_LABELLED_STOPS &&
      understands(ONE_AGENT_RULES, instance.model);
    return fits && budget.team.member === 0 && bounds.impossible === undefined && !bounds.metBy(this.search.best());
  }

  private label(share: number): void {
    const { search } = this;
    const { instance, relaxed, survey, bounds } = this.setting;
    if (!this.canLabel()) return;
    this.labelling ??= new OneAgent(relaxed, survey.servable, bounds.reductions, search.best());
    if (beats(instance, search.best(), this.labelling.best)) this.labelling.best = search.best();
    const complete = this.labelling.run(this.take(share).allowance);
    const { best } = this.labelling;
    search.offer(draftOf(instance, best.routes));
    if (!complete) return;
    if (best.missing === 0) bounds.settle(best);
    else {
      this.lookForClash();
      const required = survey.servable.filter((stop) => instance.required[stop] === 1);
      bounds.impossible ??= phrase`${cannotAllBeServed(required)} in any order`;
    }
  }
}
