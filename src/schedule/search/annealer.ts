/** Steers the kernel's ruin and recreate (SISR): what it aims for, how hot it runs and what a broken limit costs. */
import type { Survey } from "../bounds/survey.ts";
import { type Draft, draftOf, type Score, stopsOf } from "../draft.ts";
import { type DraftRoute, type Evaluator, evaluatorOf } from "../evaluate/evaluator.ts";
import { costOfLeg, timeOfLeg } from "../fleets.ts";
import type { Instance } from "../instance.ts";
import { Neighbours } from "./neighbours.ts";
import type { Region } from "./regions.ts";
import { hasOnlyCapacities } from "./savings.ts";

/**
 * - repair: serve every required stop, weighing each by how long it has been left out.
 * - reduce: the same for every stop that is wanted, with one route fewer each time that it succeeds.
 * - cover: serve as many required stops as can be.
 * - collect: the most prize.
 * - shorten: the least cost.
 */
const AIMS = ["repair", "reduce", "cover", "collect", "shorten"] as const;
export type Aim = (typeof AIMS)[number];

/** Work between two returns from the kernel: about a tenth of a millisecond. */
const BATCH = 50_000;
/** The first and the last, in mean legs or, when choosing which stops to serve, in the mean worth of a stop. */
const TEMPERATURES: Record<Aim, [hot: number, cold: number]> = {
  repair: [0.5, 0.04],
  reduce: [0.1, 0.1],
  cover: [0.5, 0.04],
  collect: [0.5, 0.04],
  shorten: [1.5, 0.015],
};
/** A problem with more stops than this has dense parts and sparse ones, and few steps for each stop. */
const MANY_STOPS = 1500;
/** Its temperatures are in the spacing of the stops where each step is taken. */
const LOCAL_TEMPERATURES = [1.5, 0.04];
/** When choosing, what the time of a mean visit costs against its worth. */
const TRAVEL_WEIGHT = 0.2;
const TRAVEL_WEIGHT_WHEN_REDUCING = 1;
/** On hot routes few stops are worth their detour, so skip costs begin this much higher, for this share of the cooling. */
const FIRST_INFLATION = 4;
const INFLATED_SHARE = 0.7;
/** The price of overload is steered so that this share of the steps end without any. */
const SHARE_WITHIN_CAPACITY = 0.3;
/** It rises to at most this many times what it began at. */
const LOAD_PRICE_RISE = 1e6;
/** To minimise the finish, routes pay for ending within a margin of the last: this share of the day, as the search cools. */
const FIRST_MARGIN = 0.3;
const LAST_MARGIN = 0.015;
const LATE_WEIGHT = 4;
const ANY_NUMBER = 2 ** 31 - 1;

export class Annealer {
  readonly neighbours: Neighbours;
  /** There are many stops, and no rule on time. */
  readonly isVast: boolean;
  private readonly evaluator: Evaluator;
  private readonly instance: Instance;
  private readonly roundTrips: Float64Array;
  private aim: Aim = "shorten";
  private heat = 1;
  private temperatureUnit = 1;
  private loadPrice = Infinity;
  private highestLoadPrice = Infinity;
  /** What travel costs for each unit of its time. */
  private timePrice = 1;
  private penaltyWeight = 1;
  private mostRoutes = ANY_NUMBER;

  constructor(instance: Instance, survey: Survey, seed: number) {
    const { required, prize } = instance;
    const neighbours = new Neighbours(instance, survey);
    this.instance = instance;
    this.neighbours = neighbours;
    this.isVast = survey.servable.length > MANY_STOPS && hasOnlyCapacities(instance);
    this.evaluator = evaluatorOf(instance);
    this.evaluator.neighboursOf = (stop) => neighbours.of(stop);
    const { exports } = this.evaluator;
    exports.seed(seed);
    exports.setNeighbourCount(neighbours.count);
    // The survey leaves at 0 what it had no time for.
    const [{ start, end }] = instance.fleets;
    const roundTrips = survey.leastRoundTrip.map(
      (least, stop) => least || instance.cost(start, stop) + instance.cost(stop, end),
    );
    this.roundTrips = roundTrips;
    const rank = (stop: number) => (required[stop] === 1 ? roundTrips[stop] : prize[stop]);
    for (const stop of survey.servable.toSorted((a, b) => required[b] - required[a] || rank(b) - rank(a) || 0)) {
      exports.admitStop(stop, roundTrips[stop]);
    }
    this.load([]);
  }

  /** Of the best routes since the last `load`. Its finish and penalty count only if the finish is minimised. */
  bestScore(): Score {
    return this.scoreAt(this.evaluator.exports.best);
  }

  currentScore(): Score {
    return this.scoreAt(this.evaluator.exports.current);
  }

  best(): Draft {
    return draftOf(this.instance, this.bestRoutes());
  }

  /** Makes these the current routes, and the best. */
  load(routes: readonly DraftRoute[]): void {
    const { parcel, exports } = this.evaluator;
    let length = 0;
    for (const { fleet, order } of routes) {
      parcel[length++] = fleet;
      parcel[length++] = order.length;
      for (const code of order) parcel[length++] = code;
    }
    exports.unpack(length);
    exports.limitRoutes(this.mostRoutes);
  }

  /** Loads a region's routes, and keeps the search to its stops and agents. Scores are then those of the region alone. */
  confine({ routes, stops, idle }: Region): void {
    const { exports } = this.evaluator;
    exports.dismissStops();
    for (const stop of stops) exports.admitStop(stop, this.roundTrips[stop]);
    this.load(routes);
    for (const [fleet, count] of idle.entries()) exports.setIdle(fleet, count);
  }

  /** From here on, the best routes are the best of those that the search has yet to see. */
  forgetBest(): void {
    this.evaluator.exports.forgetBest();
  }

  /**
   * Inserts every stop that fits, or with `thrift` only if it is worth its skip cost; false if `expired` cut that short.
   * New routes go to the `favourite` fleet, if there is one.
   */
  fill(expired: () => boolean, thrift = false, favourite = -1): boolean {
    const { exports } = this.evaluator;
    let done = false;
    exports.setPrices(Infinity, 0, Infinity, this.penaltyWeight);
    exports.beginBuild(thrift ? 1 : Infinity, favourite);
    do done = exports.build(BATCH) !== 0;
    while (!done && !expired());
    exports.recount();
    return done;
  }

  /**
   * Takes up an aim, from these routes. Temperatures and prices are scaled to their legs, loads and prizes. A `heat` below
   * 1 begins cooler, and so keeps more of them.
   */
  pursue(aim: Aim, typical: Draft, heat = 1): void {
    const { instance, evaluator } = this;
    const served = typical.routes.flatMap(stopsOf);
    const meanOf = (figureOf: (stop: number) => number) =>
      served.reduce((sum, stop) => sum + figureOf(stop), 0) / served.length || 0;
    const meanLeg =
      meanOverLegs(instance, typical, costOfLeg) || (served.length > 0 ? typical.cost / served.length : 0);
    const meanLoad = meanOf((stop) => instance.heaviest(stop, 0));
    this.aim = aim;
    this.heat = heat;
    this.timePrice = meanLeg / meanOverLegs(instance, typical, timeOfLeg);
    if (!(this.timePrice > 0 && this.timePrice < Infinity)) this.timePrice = 1;
    this.penaltyWeight = instance.minimizeFinish ? 2 * LATE_WEIGHT * this.timePrice : 1;
    const opensNoMore = instance.minimizeAgents && aim === "shorten" && typical.missing === 0;
    this.mostRoutes = opensNoMore ? typical.agents : ANY_NUMBER;
    this.loadPrice = Infinity;
    let priceWeight = 1;
    if (aim === "shorten") {
      this.temperatureUnit = instance.minimizeFinish ? LATE_WEIGHT * meanLeg : meanLeg;
      // Among hundreds of routes, one price cannot keep them all within capacity and still let any go over it.
      const mayOverload = !evaluator.strictCapacity && !this.isVast;
      if (meanLeg > 0 && meanLoad > 0 && mayOverload) this.loadPrice = (3 * meanLeg) / meanLoad;
    } else {
      const meanVisit = meanLeg + meanOf((stop) => instance.service[stop]) * this.timePrice;
      this.temperatureUnit = aim === "collect" ? meanOf((stop) => instance.prize[stop]) : 1;
      priceWeight =
        meanLeg > 0
          ? ((aim === "reduce" ? TRAVEL_WEIGHT_WHEN_REDUCING : TRAVEL_WEIGHT) * this.temperatureUnit) / meanVisit
          : 0;
    }
    this.highestLoadPrice = LOAD_PRICE_RISE * this.loadPrice;
    this.load(typical.routes);
    evaluator.exports.setPrices(this.loadPrice, 0, Infinity, this.penaltyWeight);
    evaluator.exports.pursue(AIMS.indexOf(aim), priceWeight);
  }

  /** First routes have longer legs than good ones, so temperatures follow the best so far. */
  rescale(best: Draft): void {
    if (this.aim !== "shorten") return;
    const meanLeg = meanOverLegs(this.instance, best, costOfLeg);
    if (meanLeg > 0) this.temperatureUnit = this.instance.minimizeFinish ? LATE_WEIGHT * meanLeg : meanLeg;
  }

  /** A batch of steps; returns the work done. `progress` runs from 0 to 1 as the search cools. */
  advance(progress: number): number {
    const { aim, instance } = this;
    const { exports } = this.evaluator;
    const isLocal = this.isVast && aim === "shorten";
    const [hottest, cold] = isLocal ? LOCAL_TEMPERATURES : TEMPERATURES[aim];
    const hot = Math.max(cold, this.heat * hottest);
    let overtimePrice = 0;
    let target = Infinity;
    if (aim === "shorten" && instance.minimizeFinish) {
      const { finish } = this.currentScore();
      const margin = (finish - instance.model.dawn) * FIRST_MARGIN * (LAST_MARGIN / FIRST_MARGIN) ** progress;
      target = finish - margin;
      overtimePrice = margin > 0 ? (LATE_WEIGHT * this.timePrice) / margin : 0;
    }
    if (aim === "reduce") this.dropRoute();
    exports.setPrices(this.loadPrice, overtimePrice, target, this.penaltyWeight);
    const inflation =
      aim === "shorten" ? FIRST_INFLATION ** (this.heat * Math.max(0, 1 - progress / INFLATED_SHARE)) : 1;
    const temperature = (isLocal ? 1 : this.temperatureUnit) * hot * (cold / hot) ** progress;
    const work = exports.anneal(temperature, inflation, isLocal, BATCH);
    const steered = this.loadPrice * (1 + 0.05 * (SHARE_WITHIN_CAPACITY - exports.shareWithinCapacity.value));
    this.loadPrice = Math.min(steered, this.highestLoadPrice);
    return work;
  }

  /** Once the best routes are as few as were asked for, asks for one fewer. */
  private dropRoute(): void {
    const { agents } = this.bestScore();
    if (agents > this.mostRoutes || agents === 0) return;
    this.mostRoutes = agents - 1;
    this.load(this.bestRoutes());
    this.evaluator.exports.dropRoute();
  }

  private scoreAt(pointer: WebAssembly.Global): Score {
    const [missing, prize, agents, cost, penalty, finish] = this.evaluator.figuresAt(pointer, 6);
    return { missing, prize, agents, cost, penalty, finish };
  }

  private bestRoutes(): DraftRoute[] {
    const length = this.evaluator.exports.pack();
    const { parcel } = this.evaluator;
    const routes: DraftRoute[] = [];
    for (let index = 0; index < length; index += 2 + parcel[index + 1]) {
      routes.push({
        fleet: parcel[index],
        order: Array.from(parcel.subarray(index + 2, index + 2 + parcel[index + 1])),
      });
    }
    return routes;
  }
}

/** 0 with no routes. Reloads are passed over. */
function meanOverLegs({ fleets }: Instance, { routes }: Draft, measure: typeof costOfLeg): number {
  let sum = 0;
  let count = 0;
  for (const route of routes) {
    const fleet = fleets[route.fleet];
    const sites = [fleet.start, ...stopsOf(route), fleet.end];
    for (let at = 1; at < sites.length; at++, count++) {
      const leg = measure(fleet, sites[at - 1], sites[at]);
      if (leg < Infinity) sum += leg;
    }
  }
  return sum / count || 0;
}
