/** The order of work on a network: first loops, a bound, a proof if one is within reach, and the search. */

import { Allowance, type Budget, type Team } from "../../core/budget.ts";
import type { Random } from "../../core/random.ts";
import { isPhrase, type Phrase, phrase } from "../../core/reasons.ts";
import type { Steps } from "../../core/solver.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import { searchUntil } from "../../space/grid/tree.ts";
import { chainBound } from "../bounds/chains.ts";
import { boundChoices, withLikeliestNodes } from "../bounds/choices/bound.ts";
import { type Ascent, boundFromAllPairs, boundFromNearby } from "../bounds/directed/bound.ts";
import { Relaxation } from "../bounds/directed/relaxation.ts";
import { Brancher } from "../exact/directed-branch.ts";
import { MOST_FREE_VISITS } from "../exact/ordered/completion.ts";
import { solveExactly } from "../exact/ordered/exact.ts";
import type { Incumbent } from "../incumbent.ts";
import { infeasibleTour, noOrderWorks, type Tour } from "../plan.ts";
import type { Regions } from "../rules/reach.ts";
import type { Visits } from "../rules/visits.ts";
import { defaultWork } from "../symmetric/search.ts";
import { Candidates } from "./candidates.ts";
import { expiredAfter, INSTANT_WORK } from "./effort.ts";
import type { GridNetworks } from "./grid-network.ts";
import { solveAssignment } from "./karp-patching.ts";
import { nearbyEitherWay } from "./nearby.ts";
import { nearestLoop } from "./nearest-neighbour.ts";
import type { Loop, Nearby, Network } from "./network.ts";
import { PlainSearch } from "./plain-search.ts";
import { Search } from "./search.ts";

/** Without a time limit the search gets this much work a visit, within limits, and the other phases shares of that. */
const WORK_PER_VISIT = 600_000;
const MOST_WORK = 100_000_000;
const LEAST_WORK_PER_VISIT = 4_000;
/** A unit of this work takes as long as this many of the symmetric engine's. */
const ENGINE_WORK = 4;
const BOUND_SHARE = 0.2;
/** A bound that also guides the search gets more. */
const DUALS_SHARE = 0.35;
const DUALS_WORK_PER_VISIT = 28_000;
/** Enough for the first few dozen steps, which gain most. */
const LEAST_BOUND_WORK_PER_VISIT = 3_000;
/** Where a network with choices gets both bounds, the one that suits its costs less gets this much of the effort. */
const LESSER_SHARE = 0.3;
/** From this many visits on, `before` and groups are first annealed by ruin and recreate, for this share of the rest. */
const COOLING = { visits: 60, share: 0.75 };
/** In mean legs. A typical change in a loop costs more only where the costs are nothing like distances. */
const MOST_CHANGE = 2.5;
const EXACT_WORK = 2e9;
const MOST_ASSIGNED = 6_500;
const QUICK_BRANCHING_WORK = 1e6;
/** Branching is hopeless once the gap is worth more than this many average legs. */
const WIDEST_GAP = 3;
const MOST_BRANCHED = 600;
/** With more visits, only a gap that is narrow from the first loops on can be closed. */
const MOST_SEARCHED_FIRST = 300;
/** Branching and searching take this many turns each. */
const TURNS = 3;
const ALONE = { member: 0, size: 1 };

export interface RunContext {
  budget: Budget<TourPlan>;
  random: Random;
  best: Incumbent;
  /** Given with `reach`. */
  regions: Regions | null;
  /** Given if the network lacks some of the cells that a best tour may need, so that it proves nothing. */
  thinned: GridNetworks | null;
}

export class Run {
  private readonly network: Network;
  private readonly context: RunContext;
  private readonly candidates: Candidates;
  private readonly search: Search;
  private readonly relaxation: Relaxation;
  private readonly work: number;
  /** No loop of the network costs less. */
  private floor = 0;
  /** The relaxation has climbed on a network with choices. */
  private hasPrices = false;
  /** It is weighed at prices that were found over all pairs. */
  private hasDuals = false;
  private plainSearch: PlainSearch | null = null;
  private arrivalDuals: Float64Array | null = null;
  /** The network's own, or those from its table once they are asked for. */
  private nearby: Nearby | null;
  /** Of choosing each node, under the duals of the bound on choices. */
  private reducedCosts: Float64Array | null = null;
  /** It is too large for a table of subsets and has no choices or `before`, so the symmetric engine searches it. */
  private readonly isPlain: boolean;

  constructor(network: Network, context: RunContext) {
    const { count } = network.visits;
    this.network = network;
    this.context = context;
    this.candidates = new Candidates(network);
    this.search = new Search(network, this.candidates, context.random, this.report);
    this.relaxation = new Relaxation(network, this.search);
    this.nearby = network.nearby;
    this.isPlain = !network.hasChoices && network.visits.precedence.isEmpty && count > MOST_FREE_VISITS + 1;
    this.work = Math.max(Math.min(WORK_PER_VISIT * count, MOST_WORK), LEAST_WORK_PER_VISIT * count);
  }

  /** Searches from these orders among others; the bound goes to the incumbent. Returns a plan if there is no tour. */
  *solve(starts: ArrayLike<number>[], wantsBound: boolean): Steps<TourPlan | null> {
    const { network, search } = this;
    const { budget, thinned } = this.context;
    if (!this.candidates.rankByWeight(expiredAfter(budget, 1, network.size ** 2))) return null;
    const isSmall = network.visits.count <= MOST_FREE_VISITS + 1 && network.table !== null;
    const isTiny = isSmall && 2 ** network.visits.count * network.size ** 2 <= 8 * INSTANT_WORK;
    const reason = this.findFirstLoops(starts, isTiny);
    if (reason !== null) return infeasibleTour(reason);

    const cools = this.suitsCooling();
    if (isTiny) this.proveSmall(new Allowance(Infinity, false));
    if (!this.isDone() && !this.isPlain) search.run(this.allow(cools ? 0.03 : 0.15), this.isEnough, 1);
    else if (!this.isDone() && network.size > MOST_ASSIGNED) yield* this.improve(0.25, ALONE);
    if (thinned !== null && wantsBound) this.boundThinned(thinned);
    const brancher = this.isDone() ? null : yield* this.bound(wantsBound || isSmall || this.needsDuals);
    if (isSmall && brancher !== null) this.branch(brancher, new Allowance(QUICK_BRANCHING_WORK, false));
    if (isSmall && !this.isDone() && this.isLeader) this.proveSmall(budget.allow(0.9, EXACT_WORK));
    if (!this.isDone()) yield null;
    for (let turn = 0; turn < TURNS && brancher !== null && !this.isDone(); turn++) {
      yield* this.improve(0.1, ALONE);
      if (!this.isDone()) this.branch(brancher, this.allow(0.15));
    }
    if (!this.isDone() && cools) this.cool();
    if (!this.isDone()) yield* this.improve(cools && !budget.timed ? 1 - COOLING.share : 1, budget.team);

    if (!this.isEnough(search.bestCost) || thinned !== null) return null;
    if (search.bestCost >= network.missing) return noTourWorks(network.visits);
    this.raiseFloor(search.bestCost);
    return null;
  }

  readonly bestTour = (): Tour | null => this.network.tourOf(this.search.best, this.context.regions);

  /** Proofs are one thread's work; the others only search. */
  private get isLeader(): boolean {
    return this.context.budget.team.member === 0;
  }

  /** The search chooses its candidates by the duals of the bound. */
  private get needsDuals(): boolean {
    return this.isPlain && this.network.nearby === null;
  }

  /**
   * With `reach`, the cells of neighbouring visits must change together, which only the descent sees to. Where a
   * neighbour's neighbour is no nearer than any other stop, no visit can be taken out or put in cheaply.
   */
  private suitsCooling(): boolean {
    const { network, search } = this;
    const { count } = network.visits;
    if (this.isPlain || this.context.regions !== null || count < COOLING.visits || search.best === null) return false;
    return network.typicalChange(search.best) < (MOST_CHANGE * search.bestCost) / count;
  }

  private readonly expired = (): boolean => this.context.budget.expired();

  private readonly report = (): void => void searchUntil(this.expired, () => this.context.best.report(this.bestTour));

  private readonly isEnough = (cost: number): boolean =>
    this.floor >= this.network.missing / 2 || this.relaxation.proves(this.floor, cost);

  private isDone(): boolean {
    return this.isEnough(this.search.bestCost) || this.context.budget.expired();
  }

  /** `share` of the time left, or of the work for this size. */
  private allow(share: number): Allowance {
    return this.context.budget.allow(share, share * this.work);
  }

  private *improve(share: number, team: Team): Steps<void> {
    const { network, search, relaxation, hasDuals, arrivalDuals, context } = this;
    if (!this.isPlain || search.best === null) return search.run(this.allow(share), this.isEnough);
    this.plainSearch ??= PlainSearch.open(search.best, { relaxation, hasDuals, arrivalDuals }, context);
    if (this.plainSearch === null) return;
    const work = Math.max(ENGINE_WORK * this.work, defaultWork(2 * network.size));
    search.offer(yield* this.plainSearch.improve(search.best, context.budget.allow(share, share * work), team));
  }

  private cool(): void {
    const { network, search, reducedCosts } = this;
    this.nearby ??= nearbyEitherWay(network, expiredAfter(this.context.budget, 0.2));
    if (search.best === null || this.nearby === null) return;
    const loop = reducedCosts === null ? search.best : withLikeliestNodes(network, search.best, reducedCosts);
    search.cool(loop, this.nearby, this.allow(COOLING.share));
  }

  private raiseFloor(floor: number): void {
    this.floor = Math.max(this.floor, floor);
    if (this.context.thinned === null && floor < this.network.missing / 2) this.context.best.raiseBound(floor);
  }

  private findFirstLoops(starts: ArrayLike<number>[], isTiny: boolean): Phrase | null {
    const { network, search, candidates, relaxation } = this;
    const { budget, random } = this.context;
    for (const order of starts) search.offer(network.loopThrough(order));
    this.raiseFloor(relaxation.trusted(candidates.leastExits()));
    for (const [node, height] of network.halfTilt.entries()) relaxation.prices[node] = -height;
    // The engine's own greedy tour and descent look at far fewer legs.
    if (this.isPlain && network.size > MOST_ASSIGNED && search.best !== null) return null;
    // Estimates make a poor guide to a first loop, and a slow one.
    const nearest =
      network.estimated && starts.length > 0 ? null : nearestLoop(network, candidates, random, this.expired);
    if (nearest !== null) search.offer(nearest);
    if (search.best !== null) search.descendFrom(search.best, budget.allow(0.9, Infinity));
    if (isTiny || network.hasChoices || network.mirrored || network.size > MOST_ASSIGNED) return null;
    // Where each leg costs about what its reverse does, an assignment falls apart into pairs.
    if (this.isPlain && network.missing === Infinity && search.best && network.isNearlyMirrored(search.best, "cost"))
      return null;

    const assignment = solveAssignment(network, expiredAfter(budget, 0.5));
    if (assignment === null || isPhrase(assignment)) return this.context.thinned === null ? assignment : null;
    const { cost, loop, arrivalDuals } = assignment;
    for (const [node, dual] of arrivalDuals.entries()) relaxation.prices[node] = -dual;
    this.arrivalDuals = Float64Array.from(arrivalDuals);
    if (network.visits.precedence.isEmpty) {
      candidates.rankByWeight(this.expired, arrivalDuals);
      search.descendFrom(loop, budget.allow(0.9, Infinity));
    } else if (network.honoursBefore(loop)) search.offer(loop);
    this.raiseFloor(relaxation.trusted(cost));
    return null;
  }

  private proveSmall(allowance: Allowance): void {
    if (solveExactly(this.network, this.search, this.hasPrices ? this.relaxation : null, allowance)) {
      this.raiseFloor(this.search.bestCost);
    }
  }

  /** Raises the floor, and returns what is left to branch on if that is worth a try. */
  private *bound(wantsBound: boolean): Steps<Brancher | null> {
    const { network, relaxation, search } = this;
    const { budget, thinned } = this.context;
    const { floating, count, model, precedence } = network.visits;
    if (search.best === null || !wantsBound || thinned !== null) return null;
    if (!precedence.isEmpty) this.raiseFloor(chainBound(network, search.best));
    let lastValue = 0;
    const onValue = (value: number) => {
      lastValue = value;
      this.raiseFloor(relaxation.trusted(value));
      this.report();
    };
    const work = Math.max(
      BOUND_SHARE * this.work,
      count * (this.needsDuals ? DUALS_WORK_PER_VISIT : LEAST_BOUND_WORK_PER_VISIT),
    );
    const ascent = {
      relaxation,
      allowance: budget.allow(this.needsDuals ? DUALS_SHARE : BOUND_SHARE, work),
      expired: expiredAfter(budget, 0.6),
      onValue,
    };
    if (network.hasChoices && count > MOST_FREE_VISITS + 1 && (!network.nearby || model.sites.symmetric)) {
      this.boundChoices(search.best, ascent);
      if (network.nearby !== null) return null;
    }
    if (network.nearby !== null) {
      if (this.isLeader) boundFromNearby(network.nearby, ascent);
      return null;
    }
    const finished = boundFromAllPairs(search.best, ascent, this.floor);
    this.hasDuals = finished;
    this.hasPrices = network.hasChoices;
    if (!finished || network.hasChoices || floating || count > MOST_BRANCHED || !this.isLeader) return null;
    if (!this.isPlain) search.run(this.allow(0.1), this.isEnough, 1);
    else if (count <= MOST_SEARCHED_FIRST && !this.isDone()) yield* this.improve(0.1, ALONE);
    const isHopeless = search.bestCost < network.missing && (1 - this.floor / search.bestCost) * count > WIDEST_GAP;
    return this.isDone() || isHopeless ? null : Brancher.over(relaxation, lastValue, this.expired);
  }

  private boundChoices(loop: Loop, { allowance, expired, onValue }: Ascent): void {
    const { network } = this;
    const share = network.nearby ? 1 : network.isNearlyMirrored(loop) ? 1 - LESSER_SHARE : LESSER_SHARE;
    const part = { allowance: allowance.part(share), onValue };
    this.nearby ??= nearbyEitherWay(network, expired);
    const scale = Math.min(network.typicalChange(loop), (MOST_CHANGE * this.search.bestCost) / loop.length);
    this.reducedCosts = this.nearby && boundChoices(network, this.nearby, scale, part);
  }

  private boundThinned(grid: GridNetworks): void {
    const { budget, best } = this.context;
    const { best: loop, bestCost } = this.search;
    const { model, count } = this.network.visits;
    if (!this.isLeader || loop === null) return;
    const expired = expiredAfter(budget, 0.4);
    const raise = (by: "cells" | "regions", share: number) => {
      const network = searchUntil(expired, () => grid.forBound(by, expired));
      if (network?.nearby == null) return false;
      const relaxation = new Relaxation(network, { bestCost, offer() {} });
      const onValue = (value: number) => best.raiseBound(relaxation.trusted(value));
      const ascent = { relaxation, allowance: this.allow(share), expired: this.expired, onValue };
      if (by === "cells") boundChoices(network, network.nearby, this.network.typicalChange(loop), ascent);
      else boundFromNearby(network.nearby, ascent);
      return true;
    };
    const byCells = model.sites.symmetric && count > MOST_FREE_VISITS + 1 && raise("cells", BOUND_SHARE);
    raise("regions", byCells ? BOUND_SHARE / 10 : BOUND_SHARE);
  }

  private branch(brancher: Brancher, allowance: Allowance): void {
    if (brancher.run(allowance)) this.raiseFloor(this.relaxation.ceiling);
  }
}

/** For when every possibility has been ruled out, one by one. */
export function noTourWorks({ model, stops, precedence }: Visits): TourPlan {
  if (!model.sites.connected) return noOrderWorks(model);
  const bound = { stops: stops.flatMap((choice) => choice.filter((stop) => !precedence.isFree(stop))) };
  bound.stops.sort((a, b) => a - b);
  return infeasibleTour(phrase`every choice from the groups leaves a cycle in before, among ${bound}`);
}
