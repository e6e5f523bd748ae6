/**
 * Spends an effort on one aim. Where it is enough for many short annealing runs, they evolve a population; otherwise it
 * all goes into one run. Threads trade their drafts or, to shorten a large one in one run, divide it into regions.
 */
import { Allowance, type Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import type { Steps } from "../../core/solver.ts";
import type { Survey } from "../bounds/survey.ts";
import { beats, type Draft, draftOf, type Score } from "../draft.ts";
import type { DraftRoute } from "../evaluate/evaluator.ts";
import type { Instance } from "../instance.ts";
import { type Aim, Annealer } from "./annealer.ts";
import { appendRest } from "./append.ts";
import { Population } from "./population.ts";
import { mostRegions } from "./regions.ts";
import { savingsRoutes } from "./savings.ts";
import { sequentialRoutes, stopsPerRoute } from "./sequential-insertion.ts";
import { bestOf, coolInRegions } from "./team-run.ts";
import { type Contribution, type Share, Teammates } from "./teammates.ts";

export interface Stage {
  readonly aim: Aim;
  readonly allowance: Allowance;
  /** The work that the allowance is expected to hold. */
  readonly effort: number;
  /** The aim cannot be met any better. */
  reached(score: Score): boolean;
  /** Called between batches of steps. */
  report(): void;
}

/** In one long run, threads compare their drafts this many times. */
const MEETINGS = 24;
/** A short run takes this much work, times the stops served to the power 1.5. */
const RUN_WORK = 2e4;
const RUN_WORK_WHEN_CHOOSING = 4e3;
const FEWEST_RUNS = 25;
/** The population's size, over the root of the number of runs. */
const POPULATION_FACTOR = 0.8;
/** A child's run starts this far into the cooling. */
const REHEAT = 0.35;
/** The share of their legs in which members must differ at first. */
const APART = 0.3;

/** Removing routes ends after this share of its effort without a gain, unless it has come within so many stops. */
const PATIENCE = 0.25;
const NEAR_MISS = 2;

/** Sequential insertion is too slow for routes of more stops. */
const LONG_ROUTE = 250;
const VERY_MANY_STOPS = 12_000;
const MOST_VEHICLE_KINDS = 10;
/** Routes that are given are heated in full only if there is this much work for each stop, to cool them again. */
const WORK_FOR_FULL_HEAT = 4e7;

export class Search {
  private readonly instance: Instance;
  private readonly survey: Survey;
  private readonly random: Random;
  private readonly annealer: Annealer;
  readonly teammates: Teammates;
  private readonly seed: number;
  private known: Draft;
  private isGiven = false;
  /** First routes that skip nothing that fits. They may cost more than no routes, but it is easier to shrink than grow. */
  private generous: Draft | undefined;

  constructor(instance: Instance, survey: Survey, { seed, team }: Pick<Budget, "seed" | "team">) {
    this.instance = instance;
    this.survey = survey;
    this.seed = seed;
    this.random = new Random(seed, team.member);
    this.annealer = new Annealer(instance, survey, this.random.bits());
    this.teammates = new Teammates(team, (draft) => this.offer(draft));
    this.known = draftOf(instance, []);
  }

  best(): Draft {
    if (beats(this.instance, this.annealer.bestScore(), this.known)) this.offer(this.annealer.best());
    return this.known;
  }

  offer(draft: Draft): void {
    if (beats(this.instance, draft, this.known)) this.known = draft;
  }

  /** Builds the first routes, on those of `initial`. */
  begin(initial: Draft, budget: Pick<Budget, "allow" | "expired">): void {
    const expired = () => budget.expired();
    const { instance, survey, annealer } = this;
    const isFresh = initial.routes.length === 0;
    const start = isFresh && annealer.isVast ? draftOf(instance, this.vastRoutes(budget)) : initial;
    this.isGiven = !isFresh && initial.missing <= instance.requiredCount / 2;
    this.offer(start);
    annealer.load(start.routes);
    if (!annealer.fill(expired, !isFresh)) this.offer(appendRest(instance, survey.servable, this.best()));
    if (isFresh && instance.model.rules.has("skipCost")) this.generous = annealer.best();
    // A first stop alone would always choose the smallest vehicle.
    for (const fleet of isFresh ? vehicleKinds(instance) : []) {
      this.best();
      if (expired()) return;
      annealer.load([]);
      annealer.fill(expired, false, fleet);
    }
  }

  private vastRoutes(budget: Pick<Budget, "allow" | "expired">): DraftRoute[] {
    const { instance } = this;
    const { servable } = this.survey;
    const { neighbours } = this.annealer;
    if (stopsPerRoute(instance) <= LONG_ROUTE)
      return sequentialRoutes(instance, servable, neighbours, budget.allow(0.5, Infinity));
    // Savings leave long routes part empty. Greedy insertion fills them, in worse shapes, which take time to mend.
    return servable.length > VERY_MANY_STOPS
      ? savingsRoutes(instance, servable, neighbours, () => budget.expired())
      : [];
  }

  *pursue(stage: Stage): Steps<void, Share> {
    const best = this.best();
    if (this.isOver(stage) || !stage.allowance.spend(0)) return;
    const { generous } = this;
    const start =
      generous && !beats(this.instance, best, { ...best, missing: generous.missing, prize: generous.prize })
        ? generous
        : best;
    const servedCount = start.routes.reduce((sum, { order }) => sum + order.length, 0);
    const runEffort = (stage.aim === "shorten" ? RUN_WORK : RUN_WORK_WHEN_CHOOSING) * Math.max(30, servedCount) ** 1.5;
    const runCount = stage.effort / runEffort;
    const isOneRun = stage.aim === "repair" || stage.aim === "reduce" || runCount < FEWEST_RUNS;
    const warmth = isOneRun && this.isGiven ? stage.effort / servedCount / WORK_FOR_FULL_HEAT : 1;
    const heat = stage.aim === "shorten" ? Math.min(1, Math.sqrt(warmth)) : 1;
    if (stage.aim === "shorten" && (yield* this.coolAsTeam(stage, { draft: start, goesOn: isOneRun }, heat))) return;
    this.annealer.pursue(stage.aim, start, heat);
    if (isOneRun) yield* this.coolOnce(stage.aim === "reduce" ? this.untilStalled(stage) : stage);
    else yield* this.evolve(stage, start, runEffort, Math.min(30, Math.round(POPULATION_FACTOR * Math.sqrt(runCount))));
  }

  private untilStalled(stage: Stage): Stage {
    let nearest = { agents: Infinity, missing: Infinity, used: 0 };
    const reached = (best: Score) => {
      const { missing } = this.annealer.currentScore();
      const used = stage.allowance.used();
      if (best.agents < nearest.agents) nearest = { agents: best.agents, missing: Infinity, used };
      else if (missing < nearest.missing) nearest = { ...nearest, missing, used };
      return stage.reached(best) || (nearest.missing > NEAR_MISS && used > nearest.used + PATIENCE);
    };
    return { ...stage, reached };
  }

  /** False if the team does not divide the work into regions. Every member comes to the same answer. */
  private *coolAsTeam(stage: Stage, own: Contribution, heat: number): Steps<boolean, Share> {
    const { instance, annealer, teammates, seed } = this;
    const { servable } = this.survey;
    if (teammates.team.size === 1 || mostRegions(instance, instance.agentCount, instance.stopCount) < 2) return false;
    const met = yield* teammates.meet(own);
    const start = bestOf(instance, met) ?? own.draft;
    const divisible = met.length > 1 && mostRegions(instance, start.routes.length, instance.stopCount) > 1;
    if (!divisible || !met.every(({ goesOn }) => goesOn)) return false;
    const conclude = (draft: Draft) => {
      this.offer(draft);
      stage.report();
      return this.isOver(stage);
    };
    annealer.pursue("shorten", start, heat);
    yield* coolInRegions({ instance, servable, annealer, teammates, seed }, { ...stage, conclude }, start, met);
    return true;
  }

  private *coolOnce(stage: Stage): Steps<void, Share> {
    const { annealer } = this;
    for (let meeting = 1; this.anneal(stage, () => stage.allowance.used(), meeting / MEETINGS); meeting++) {
      const own = this.best();
      annealer.rescale(annealer.best());
      yield* this.teammates.trade(own);
      if (this.isOver(stage)) return;
      // While the search is hot, the best draft says little of where a thread will end up.
      if (this.known !== own && meeting >= MEETINGS / 2) annealer.load(this.known.routes);
    }
  }

  private *evolve(stage: Stage, start: Draft, runEffort: number, size: number): Steps<void, Share> {
    const { annealer } = this;
    const population = new Population(this.instance, this.random, size);
    const { routes: startingRoutes, missing } = start;
    for (let run = 0; ; run++) {
      const founding = run < size;
      if (!founding) {
        annealer.load(population.breed());
        annealer.fill(() => false, true);
      } else annealer.load(stage.aim === "collect" && missing === this.instance.requiredCount ? [] : startingRoutes);
      const from = founding ? 0 : REHEAT;
      const allowance = new Allowance(runEffort * (1 - from), false);
      if (!this.anneal(stage, (work) => (allowance.spend(work) ? from + (1 - from) * allowance.used() : 1), 1)) return;

      const draft = annealer.best();
      this.offer(draft);
      annealer.rescale(draft);
      const others = yield* this.teammates.trade(draft);
      if (this.isOver(stage)) return;
      const apart = APART * Math.max(0, 1 - 1.2 * stage.allowance.used());
      for (const newcomer of [draft, ...others]) population.admit(newcomer, apart);
    }
  }

  /** Anneals until the progress, told of each batch's work, comes to `until`; false if the stage has ended first. */
  private anneal(stage: Stage, progressAfter: (work: number) => number, until: number): boolean {
    const { annealer } = this;
    for (let progress = progressAfter(0); progress < until; ) {
      const work = annealer.advance(progress);
      if (!stage.allowance.spend(work) || stage.reached(annealer.bestScore())) return false;
      stage.report();
      progress = progressAfter(work);
    }
    return stage.allowance.spend(0);
  }

  private isOver(stage: Stage): boolean {
    return this.teammates.calledOff || stage.reached(this.known);
  }
}

/** A fleet of each capacity, the largest first, if there are several. */
function vehicleKinds({ fleets }: Instance): number[] {
  const byCapacity = new Map(fleets.map(({ capacity }, fleet) => [capacity, fleet]));
  const kinds = [...byCapacity].sort(([a], [b]) => b - a).map(([, fleet]) => fleet);
  return kinds.length > 1 ? kinds.slice(0, MOST_VEHICLE_KINDS) : [];
}
