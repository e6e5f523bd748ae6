/**
 * What is proved about a problem: whether its required stops can all be served, the most prize and the least cost.
 * The first bounds are fractional knapsacks over the resources (Dantzig, "Discrete-variable extremum problems", 1957),
 * the reductions and the radial bound. Once there is a plan, an assignment, a tree and the ng-routes tighten them.
 */

import type { Allowance } from "../../core/budget.ts";
import type { Phrase } from "../../core/reasons.ts";
import { meetsBound, safeBound } from "../../core/rounding.ts";
import { understands } from "../../model/schedule/rules.ts";
import { costOf, type Draft, differ, type Score, stopsOf } from "../draft.ts";
import type { Fleet } from "../fleets.ts";
import type { Instance } from "../instance.ts";
import { findImpossibility } from "./impossible.ts";
import { radialPart, roundedRadialBound } from "./radial.ts";
import { findReductions, type Reductions } from "./reductions.ts";
import { LEG_RULES, LOAD_RULES, ROUTE_RULES } from "./relaxed.ts";
import { fewestAgents, resourcesOf } from "./resources.ts";
import { Ascent, guessedDuals } from "./routes/ascent.ts";
import { assignmentBound } from "./routes/assignment.ts";
import { type Figure, type Goal, goalOf } from "./routes/goal.ts";
import { Master } from "./routes/master.ts";
import { most, safeFloor, sum } from "./sums.ts";
import type { Survey } from "./survey.ts";
import { treeBound } from "./tree.ts";

/** Of the allowance that is left. */
const NETWORK_SHARE = 0.6;
const TREE_SHARE = 0.12;
const MOST_LABELS = 500_000;

interface Tightening {
  /** For the labelling, which takes about 100 bytes for each. */
  readonly mostLabels?: number;
  onRise?(): void;
}

export class Bounds {
  /** Why the required stops cannot all be served, once that is proved. */
  impossible: Phrase | undefined;
  /** Required stops that no plan serves. */
  readonly unservable: number;
  /** No whole plan collects more. */
  prize: number;
  /** No whole plan has fewer routes, beside those that are under way. */
  agents: number;
  readonly reductions: Reductions;
  /** No plan that collects as much as the best one known costs less. */
  private cost: number;
  /** From an exact method. It may keep its limits only by what a proof forgives, and so be better than any plan. */
  private optimum: Score | undefined;
  private readonly instance: Instance;
  private readonly survey: Survey;
  private readonly required: number[];
  /** Beside the required stops, which under way may have prizes too. */
  private readonly prized: number[];
  private readonly surePrize: number;
  private readonly allPrizes: number;

  /** Needs: the instance for a proof, and its survey. */
  constructor(instance: Instance, survey: Survey, allowance: Allowance) {
    this.instance = instance;
    this.survey = survey;
    this.required = survey.servable.filter((stop) => instance.required[stop] === 1);
    this.prized = survey.servable.filter((stop) => instance.prize[stop] > 0 && instance.required[stop] === 0);
    this.surePrize = sum(this.required, (stop) => instance.prize[stop]);
    this.allPrizes = sum(survey.servable, (stop) => instance.prize[stop]);
    this.unservable = instance.requiredCount - this.required.length;
    this.reductions = findReductions(instance, survey, allowance);

    const resources = resourcesOf(instance, survey, this.reductions);
    this.impossible = findImpossibility(instance, survey, resources);
    const prize = Math.min(...resources.map(({ use, needed, supply }) => this.mostPrize(use, supply - needed)));
    this.prize = instance.wholePrizes ? safeFloor(instance, prize) : prize;
    this.agents = Math.max(0, ...resources.map((resource) => fewestAgents(instance, resource)));
    this.cost = this.leastCost(this.required, 0, 0);
  }

  /**
   * Improves the bound on a figure, given a whole plan, by the cheap methods first. Each leaves the allowance alone once
   * it cannot pass the others. Returns the state of the bound over routes, if there is one.
   */
  tighten(figure: Figure, best: Draft, allowance: Allowance, options: Tightening = {}): Ascent | undefined {
    const { instance, survey } = this;
    const { mostLabels = MOST_LABELS, onRise } = options;
    const radial = radialPart(instance, best);
    const fits =
      understands(ROUTE_RULES, instance.model) &&
      (figure === "prize" || (figure === "cost" ? !instance.minimizeFinish : !instance.model.rules.has("reloads")));
    // A plan that collects more is better with any number of routes, so the bound must hold for it too.
    const mostRoutes = instance.minimizeAgents && this.collectedBy(best) ? best.agents : survey.servable.length;
    const goal = goalOf(instance, survey.servable, figure, best, [this.agents, mostRoutes]);
    const master = fits && Master.of(instance, survey, goal, best, mostLabels, allowance.part(NETWORK_SHARE));
    const assignment = master && figure !== "prize" ? assignmentBound(master, radial, allowance) : null;
    if (assignment) this.raise(goal, assignment.bound);
    if (figure === "cost") this.boundTravel(best, radial, allowance.part(master ? TREE_SHARE : 1));
    if (!master) return undefined;

    const paths = master.pathsOf(best);
    const ascent = new Ascent(master, assignment?.duals ?? guessedDuals(goal, paths), paths);
    if (this.isProved(figure, best)) return ascent;
    ascent.run(allowance, {
      rival: { prize: this.allPrizes - this.prize, agents: this.agents, cost: this.cost }[figure],
      isEnough: (bound) => this.proves(goal, bound, best),
      raise: (bound) => {
        this.raise(goal, bound);
        onRise?.();
      },
    });
    return ascent;
  }

  /** Records that no plan of which the goal speaks has a smaller sum. */
  raise({ figure }: Goal, sum: number): void {
    if (figure === "prize") this.prize = Math.min(this.prize, this.prizeLeftBy(sum));
    else if (figure === "agents") this.agents = Math.max(this.agents, Math.ceil(sum));
    else this.cost = Math.max(this.cost, this.safeCost(sum));
  }

  /** Whether to `raise` the goal to this sum would prove the score's figure. */
  proves({ figure }: Goal, sum: number, score: Score): boolean {
    if (figure === "agents") return Math.ceil(sum) >= score.agents;
    if (figure === "cost") return this.meets(score, this.safeCost(sum));
    const prize = this.prizeLeftBy(sum);
    return prize <= score.prize || !differ(this.instance, prize, score.prize);
  }

  /** Records that no plan beats `optimum`. */
  settle(optimum: Score): void {
    if (optimum.missing > 0) return;
    this.optimum = optimum;
    this.prize = optimum.prize;
    if (this.instance.minimizeAgents) this.agents = optimum.agents;
  }

  /** The bounds beside a score, each exactly the score's own figure where it is met. */
  beside(score: Score): { cost: number; prize: number } {
    const { instance, optimum } = this;
    if (score.missing > 0) return { cost: this.cost, prize: this.prize };
    const cost = costOf(instance, score);
    const prize = this.prize > score.prize && differ(instance, this.prize, score.prize) ? this.prize : score.prize;
    const isRival = optimum !== undefined && prize === score.prize && this.fewestBy(score);
    const bound = isRival ? this.safeFigure(optimum) : this.cost;
    return { cost: this.meets(score, bound) ? cost : bound, prize };
  }

  /** No plan that collects as much has fewer routes, or they are not minimised. */
  fewestBy({ agents }: Score): boolean {
    return !this.instance.minimizeAgents || agents <= this.agents;
  }

  /** No plan that serves as many required stops collects more. */
  collectedBy({ missing, prize }: Score): boolean {
    const limit = missing > this.unservable ? this.allPrizes : this.prize;
    return prize >= limit || !differ(this.instance, prize, limit);
  }

  /** Needs: a whole plan's score. */
  isProved(figure: Figure, score: Score): boolean {
    if (figure === "cost") return this.beside(score).cost === costOf(this.instance, score);
    return figure === "prize" ? this.collectedBy(score) : this.fewestBy(score);
  }

  /** No plan can beat the score. */
  metBy(score: Score): boolean {
    const { cost, prize } = this.beside(score);
    return (
      score.missing === 0 && prize === score.prize && this.fewestBy(score) && cost === costOf(this.instance, score)
    );
  }

  private boundTravel(best: Draft, radial: number, allowance: Allowance): void {
    const { instance, survey, required, prized } = this;
    const prizeLeft = this.allPrizes - best.prize;
    const collectsAll = prized.every((stop) => instance.prize[stop] > prizeLeft + 2 * instance.noise(best.prize));
    const needed = collectsAll ? [...required, ...prized] : required;
    const costWith = (travel: number) => this.leastCost(needed, collectsAll ? 0 : best.prize, travel);
    this.cost = Math.max(this.cost, costWith(roundedRadialBound(instance, survey, needed, allowance)));
    // Leaving a stop out of a route may lengthen it, unless the space is metric.
    const mayShorten = instance.metric || needed.length === survey.servable.length;
    if (needed.length === 0 || !mayShorten || !understands(LEG_RULES, instance.model)) return;
    const trips = sum(needed, (stop) => instance.load[stop]) / instance.largestCapacity;
    const task = {
      stops: needed,
      fewestRoutes: Math.max(1, -safeFloor(instance, -trips || 0)),
      radial,
      travel: travelOf(instance, best),
      isOfUse: (travel: number) => costWith(travel) > this.cost,
    };
    this.cost = Math.max(this.cost, costWith(treeBound(instance, survey, task, allowance)));
  }

  private prizeLeftBy(missed: number): number {
    return this.instance.wholePrizes ? safeFloor(this.instance, this.allPrizes - missed) : this.allPrizes - missed;
  }

  private safeCost(cost: number): number {
    const { costIsTravel, model } = this.instance;
    if (costIsTravel) return this.safeTravel(cost);
    const parts = partsOfCost(this.instance);
    const lowered = Math.max(0, cost - model.rounding.travel("proof", cost));
    return parts > 0 && lowered * parts < Number.MAX_SAFE_INTEGER ? Math.ceil(lowered * parts) / parts : lowered;
  }

  private mostPrize(use: (stop: number) => number, room: number): number {
    const { prize } = this.instance;
    if (room === Infinity) return this.allPrizes;
    let total = this.surePrize;
    let left = Math.max(0, room);
    for (const stop of this.byValue(use)) {
      if (use(stop) > left) return total + (prize[stop] * left) / use(stop);
      total += prize[stop];
      left -= use(stop);
    }
    return total;
  }

  /** The least that the `needed` stops use, together with others that bring in `prize`. */
  private leastUse(use: (stop: number) => number, needed: number[], prize: number): number {
    let total = sum(needed, use);
    let left = prize - this.surePrize - 2 * this.instance.noise(prize);
    for (const stop of left > 0 ? this.byValue(use) : []) {
      total += use(stop) * Math.min(1, left / this.instance.prize[stop]);
      left -= this.instance.prize[stop];
      if (left <= 0) break;
    }
    return total;
  }

  private byValue(use: (stop: number) => number): number[] {
    const ratios = this.instance.prize.map((prize, stop) => use(stop) / prize);
    return this.prized.toSorted((a, b) => ratios[a] - ratios[b]);
  }

  private leastCost(needed: number[], prize: number, leastTravel: number): number {
    const { instance, survey, reductions } = this;
    const { fleets, model, settled } = instance;
    const share = (stop: number) => (survey.leastRoundTrip[stop] * instance.load[stop]) / instance.largestCapacity || 0;
    const travel = Math.max(
      leastTravel,
      most(needed, (stop) => survey.leastRoundTrip[stop]),
      this.leastUse((stop) => reductions.entry[stop] + reductions.exit[stop], needed, prize),
      understands(LOAD_RULES, model) ? this.leastUse(share, needed, prize) : 0,
    );
    if (!instance.minimizeFinish) return instance.costIsTravel ? this.safeTravel(travel) : this.leastSpending(travel);
    if (needed.length === 0 && prize === 0) {
      const idle = settled.finish > -Infinity ? settled.finish : 0;
      return this.safeFinish(
        survey.servable.reduce((least, stop) => Math.min(least, survey.soonestFinish[stop]), idle),
      );
    }
    const work =
      this.safeTravel(travel) * instance.fastestPace + this.leastUse((stop) => instance.service[stop], needed, prize);
    const finish = Math.max(
      -most(fleets, ({ from }) => -from) + work / instance.agentCount,
      most(needed, (stop) => survey.soonestFinish[stop]),
    );
    return this.safeFinish(finish);
  }

  /** The least cost of plans with this much travel left, at the lowest rates. */
  private leastSpending(travel: number): number {
    const { fleets, skipCost, model } = this.instance;
    const fresh = fleets.filter(({ progress }) => progress === undefined);
    const lost = skipCost.reduce(
      (total, cost, stop) => (this.survey.obstacleOf(stop) === "none" ? total : total + cost),
      0,
    );
    const spent = sum(fleets, ({ spent, idleCost }) => Math.min(spent, idleCost));
    const fixed = this.agents * -most(fresh, ({ agent }) => -agent.costs.fixed);
    const cost = spent + lost + fixed + travel * -most(fleets, ({ travelCost }) => -travelCost);
    return Math.max(0, cost - model.rounding.travel("proof", cost));
  }

  /** No plan that passes `verify` is under this, if none is better than the optimum by the rules as a proof reads them. */
  private safeFigure(optimum: Score): number {
    const { instance } = this;
    if (instance.minimizeFinish)
      return this.safeFinish(optimum.finish) + optimum.penalty - this.errorOf(optimum, optimum.penalty);
    return instance.costIsTravel
      ? this.safeTravel(optimum.cost)
      : Math.max(0, optimum.cost - this.errorOf(optimum, optimum.cost));
  }

  private meets(score: Score, bound: number): boolean {
    const { instance } = this;
    const { rounding } = instance.model;
    const cost = costOf(instance, score);
    if (!instance.minimizeFinish && instance.costIsTravel)
      return meetsBound(cost, bound, rounding.terms, instance.costs.sites);
    const inTimes = instance.minimizeFinish
      ? rounding.time("proof", score.finish) + rounding.time("verify", score.finish)
      : 0;
    return cost - bound <= inTimes + 2 * this.errorOf(score, instance.minimizeFinish ? score.penalty : cost);
  }

  /** The rounding in a sum of costs, and what the rounding of times does to those of lateness and duration. */
  private errorOf({ finish }: Score, cost: number): number {
    const { model, fleets, settled } = this.instance;
    const rate =
      sum(model.stops, ({ lateCost }) => lateCost) + sum(fleets, ({ agent, count }) => agent.costs.duration * count);
    return (
      model.rounding.travel("proof", cost && cost + settled.cost) + 2 * rate * model.rounding.deadline("proof", finish)
    );
  }

  private safeFinish(finish: number): number {
    return Number.isInteger(finish) ? finish : finish - this.instance.model.rounding.time("proof", finish);
  }

  /** Where legs are rounded, this is a sum that they can make, written as its short decimal. */
  private safeTravel(travel: number): number {
    const { rounding } = this.instance.model;
    const { sites } = this.instance.costs;
    const bound = Math.max(0, safeBound(travel, rounding.terms, sites));
    return sites.parts > 1 ? Math.round(bound * sites.parts) / sites.parts : bound;
  }
}

/** Every plan's cost is a whole number of these parts of 1; 0 if there are no such parts. */
function partsOfCost({ fleets, skipCost, model, costs }: Instance): number {
  const { parts } = costs.sites;
  const isWhole = ({ costs, travelCost, distanceCost, agent }: Fleet) =>
    costs.sites.parts === parts &&
    distanceCost + agent.costs.duration + agent.costs.service === 0 &&
    [travelCost, agent.costs.fixed].every(Number.isInteger);
  const isTimed = model.rules.has("lateCost") || model.rules.has("underWay");
  return !isTimed && fleets.every(isWhole) && skipCost.every((cost) => Number.isInteger(cost * parts)) ? parts : 0;
}

/** In the instance's `costs`, as if there were no reloads. */
function travelOf(instance: Instance, { routes }: Draft): number {
  return sum(routes, (route) => {
    const { start, end } = instance.fleets[route.fleet];
    const sites = [start, ...stopsOf(route), end];
    return sites.reduce((total, site, at) => (at === 0 ? 0 : total + instance.cost(sites[at - 1], site)), 0);
  });
}
