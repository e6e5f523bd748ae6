/**
 * Ruin and recreate under simulated annealing, toward one aim at a time and never at the expense of an earlier aim.
 * Source: Christiaens and Vanden Berghe, "Slack induction by string removals for vehicle routing problems", 2020.
 */
import type { Random } from "../../core/random.ts";
import type { Survey } from "../bounds/survey.ts";
import { fastestPace } from "../bounds/tolls.ts";
import { beats, type Draft, type DraftRoute, draftOf, type Score } from "../draft.ts";
import type { Instance } from "../instance.ts";
import { Inserter } from "./inserter.ts";
import { K } from "./knobs.ts";
import { Neighbours } from "./neighbours.ts";
import { NO_ROUTE, Routes } from "./routes.ts";
import { Ruin } from "./ruin.ts";

/**
 * - repair: serve every required stop, weighing each by how long it has been left out.
 * - cover: serve as many required stops as can be.
 * - collect: the most prize.
 * - shorten: the least cost.
 */
export type Aim = "repair" | "cover" | "collect" | "shorten";

const BATCH = 50;
const STEP_WORK = 150;

export class Annealer {
  readonly routes: Routes;
  bestScore: Score;
  private readonly instance: Instance;
  private readonly survey: Survey;
  private readonly random: Random;
  private readonly neighbours: Neighbours;
  private readonly inserter: Inserter;
  private readonly ruin: Ruin;
  private aim: Aim = "shorten";
  /** What serving each stop is worth to the aim, against `travelWeight` for a unit of price. */
  private readonly worth: Float64Array;
  private travelWeight = 1;
  private temperatureUnit = 1;
  private readonly pool: Int32Array;
  private readonly keys: Float64Array;
  private poolCount = 0;
  private readonly pooledAt: Int32Array;
  private stamp = 0;
  private readonly current = { missing: 0, prize: 0, travel: 0, finish: 0 };
  private valid = true;
  private bestDraft: Draft | null;
  private readonly bestNext: Int32Array;
  private readonly bestFleets: Int32Array;
  private readonly pace: number;
  steps = 0;

  constructor(instance: Instance, survey: Survey, random: Random) {
    this.instance = instance;
    this.survey = survey;
    this.random = random;
    this.routes = new Routes(instance);
    this.neighbours = new Neighbours(instance, survey.servable);
    this.inserter = new Inserter(this.routes, this.neighbours, random);
    this.ruin = new Ruin(this.routes, this.neighbours, random);
    this.worth = new Float64Array(instance.stopCount);
    this.pool = new Int32Array(instance.stopCount);
    this.keys = new Float64Array(instance.stopCount);
    this.pooledAt = new Int32Array(instance.stopCount);
    this.bestDraft = draftOf(instance, []);
    this.bestScore = this.bestDraft;
    this.bestNext = this.routes.next.slice();
    this.bestFleets = this.routes.fleetOf.slice();
    this.pace = fastestPace(instance);
    this.load([]);
  }

  best(): Draft {
    this.bestDraft ??= draftOf(this.instance, this.routes.list(this.bestNext, this.bestFleets));
    return this.bestDraft;
  }

  offer(draft: Draft): void {
    if (!beats(this.instance, draft, this.bestScore)) return;
    this.bestDraft = draft;
    this.bestScore = draft;
  }

  load(routes: readonly DraftRoute[]): void {
    this.routes.reset(routes);
    this.recount();
  }

  energy(): number {
    const { routes } = this;
    let total = 0;
    for (let rank = 0; rank < routes.activeCount; rank++) total += routes.price(routes.order[rank]) * this.travelWeight;
    for (const stop of this.survey.servable) if (routes.routeOf[stop] !== NO_ROUTE) total -= this.worth[stop];
    return total;
  }

  /** Inserts every stop that fits. */
  fill(expired: () => boolean): boolean {
    const { instance, survey, routes, inserter } = this;
    const { required, prize } = instance;
    const rank = (stop: number) => (required[stop] === 1 ? survey.leastRoundTrip[stop] : prize[stop]);
    const stops = survey.servable.filter(
      (stop) => routes.routeOf[stop] === NO_ROUTE && (required[stop] === 1 || prize[stop] > 0),
    );
    stops.sort((a, b) => required[b] - required[a] || rank(b) - rank(a));
    routes.loadPrice = Infinity;
    let done = 0;
    for (const stop of stops) {
      if (++done % 64 === 0 && expired()) break;
      if (!inserter.find(stop, routes.noWay / 2, true)) continue;
      if (inserter.place(stop)) routes.commit();
      else routes.rollback();
    }
    this.recount();
    return done === stops.length;
  }

  pursue(aim: Aim): void {
    const { instance, routes, worth } = this;
    this.aim = aim;
    routes.loadPrice = Infinity;
    routes.latePrice = 0;
    routes.target = Infinity;
    const best = this.best();
    this.load(best.routes);
    const meanLeg = best.travel / (routes.servedCount + routes.activeCount) || 0;
    const meanOf = (values: Float64Array) =>
      best.routes.reduce((sum, { stops }) => stops.reduce((sum, stop) => sum + values[stop], sum), 0) /
        routes.servedCount || 0;
    this.ruin.meanRemoved = aim === "collect" || aim === "cover" ? K.premoved : K.removed;
    this.ruin.longestString = aim === "collect" || aim === "cover" ? K.pstring : K.string;
    if (aim === "shorten") {
      worth.fill(0);
      this.travelWeight = 1;
      this.temperatureUnit = meanLeg;
      if (K.soft && meanLeg > 0 && meanOf(instance.load) > 0) routes.loadPrice = (3 * meanLeg) / meanOf(instance.load);
      return;
    }
    worth.set(aim === "collect" ? instance.prize : instance.required);
    this.temperatureUnit = aim === "collect" ? meanOf(instance.prize) : 1;
    this.travelWeight =
      meanLeg > 0 ? (K.lambda * this.temperatureUnit) / (meanLeg + meanOf(instance.service) / this.pace) : 0;
  }

  /** A batch of steps; returns the work done. `progress` runs from 0 to 1 as the search cools. */
  advance(progress: number): number {
    const { routes, aim, instance } = this;
    const [hot, cold] = aim === "shorten" ? [K.t0, K.t1] : [K.p0, K.p1];
    const temperature = this.temperatureUnit * hot * (cold / hot) ** progress;
    if (aim === "shorten" && instance.minimizeFinish) {
      const margin = (this.current.finish - instance.model.dawn) * 0.3 * 0.05 ** progress;
      routes.target = this.current.finish - margin;
      routes.latePrice = margin > 0 ? 4 / this.pace / margin : 0;
    }
    routes.work = 0;
    let validSteps = 0;
    let step = 0;
    for (; step < BATCH && routes.work < 200_000; step++) {
      if (this.step(-temperature * Math.log(1 - this.random.fraction()))) this.accept();
      else routes.rollback();
      validSteps += +this.valid;
    }
    this.steps += step;
    if (routes.loadPrice < 1e100) routes.loadPrice *= 1 + 0.05 * (K.feas - validSteps / step);
    return routes.work + step * STEP_WORK;
  }

  private missingChange = 0;
  private prizeChange = 0;

  /** Ruins and recreates; true if the result is to be kept, which it is if it loses at most `allowed`. */
  private step(allowed: number): boolean {
    const { instance, routes, inserter, ruin, pool, worth, random, aim } = this;
    const { required, prize } = instance;
    const allServed = routes.servedCount === this.survey.servable.length;
    const seed = this.pickSeed(allServed);
    if (!ruin.around(seed)) return false;
    let missingChange = 0;
    let prizeChange = 0;
    let worthLost = 0;
    this.poolCount = 0;
    this.stamp = (this.stamp + 1) & 0x3fffffff;
    for (let index = 0; index < ruin.removedCount; index++) {
      const stop = ruin.removed[index];
      missingChange += required[stop];
      prizeChange -= prize[stop];
      worthLost += worth[stop];
      this.addToPool(stop);
    }
    if (!allServed) this.poolUnserved(seed);
    this.orderPool(seed, allServed);

    const mustPlaceAll = aim === "shorten" && allServed;
    const mustPlaceRequired = aim !== "repair" && aim !== "cover" && this.current.missing === 0;
    const alone = random.fraction() < K.open;
    for (let index = 0; index < this.poolCount; index++) {
      const stop = pool[index];
      const wanted = required[stop] === 1 || prize[stop] > 0;
      let limit = !wanted ? 0 : aim === "repair" ? Infinity : routes.noWay / 2;
      if (wanted && mustPlaceAll && routes.change < routes.noWay / 2) limit = Math.min(limit, allowed - routes.change);
      if ((alone && index === 0 && inserter.findAlone(stop, limit)) || inserter.find(stop, limit, aim === "repair")) {
        if (!inserter.place(stop)) return false;
        missingChange -= required[stop];
        prizeChange += prize[stop];
        worthLost -= worth[stop];
      } else if ((wanted && mustPlaceAll) || (required[stop] === 1 && mustPlaceRequired)) return false;
    }
    this.missingChange = missingChange;
    this.prizeChange = prizeChange;
    if (aim !== "repair" && routes.change >= routes.noWay / 2) return false;
    if (aim === "collect" || aim === "shorten") {
      if (missingChange !== 0) return missingChange < 0;
      if (aim === "shorten" && Math.abs(prizeChange) > instance.noise(this.current.prize)) return prizeChange > 0;
    }
    return routes.change * this.travelWeight + worthLost <= allowed;
  }

  private pickSeed(allServed: boolean): number {
    const { routes, random, instance } = this;
    const { servable } = this.survey;
    const start = random.below(servable.length);
    if (allServed) return servable[start];
    if (this.aim === "repair" && random.fraction() < 0.5) {
      for (let step = 0; step < servable.length; step++) {
        const stop = servable[(start + step) % servable.length];
        if (routes.routeOf[stop] !== NO_ROUTE || instance.required[stop] === 0) continue;
        this.worth[stop] += 0.05;
        return stop;
      }
    }
    if (routes.activeCount === 0 || random.fraction() < K.useed) return servable[start];
    const route = routes.order[random.below(routes.activeCount)];
    let stop = routes.next[routes.head(route)];
    for (let left = random.below(routes.size[route]); left > 0; left--) stop = routes.next[stop];
    return stop;
  }

  private addToPool(stop: number): void {
    if (this.pooledAt[stop] === this.stamp || this.routes.routeOf[stop] !== NO_ROUTE) return;
    this.pooledAt[stop] = this.stamp;
    this.pool[this.poolCount++] = stop;
  }

  /** Adds stops that were not served and lie near the ruin. */
  private poolUnserved(seed: number): void {
    const { neighbours, ruin, random } = this;
    const { lists, width } = neighbours;
    this.addToPool(seed);
    for (let count = 0; count < K.cands && width > 0; count++) {
      const pick = random.below(ruin.removedCount + 1);
      const rank = (random.fraction() * random.fraction() * width) | 0;
      this.addToPool(lists[neighbours.of(pick < ruin.removedCount ? ruin.removed[pick] : seed) + rank]);
    }
    this.routes.work += 4 * K.cands;
  }

  private orderPool(seed: number, allServed: boolean): void {
    const { instance, survey, random, pool, keys, inserter } = this;
    const byValue = !allServed && this.aim !== "repair" && random.fraction() > K.shuffle;
    const rule = random.below(this.routes.timed ? 16 : 11);
    let count = 0;
    for (let index = 0; index < this.poolCount; index++) {
      const stop = pool[index];
      let key = random.fraction();
      if (byValue && (instance.required[stop] === 0 || this.aim === "cover")) {
        if (!inserter.find(stop, Infinity, false)) continue;
        const time = Math.max(0, inserter.added) * this.pace + instance.service[stop];
        const value = instance.required[stop] + instance.prize[stop];
        key = (time * (1 + K.noise * key) ** 2) / value ** K.alpha;
      } else if (rule < 4) key += 0;
      else if (rule < 8) key = instance.load[stop] > 0 ? -instance.load[stop] : key;
      else if (rule < 10) key = -survey.leastRoundTrip[stop];
      else if (rule < 11) key = survey.leastRoundTrip[stop];
      else if (rule < 13) key = instance.close[stop] - instance.open[stop];
      else if (rule < 15) key = instance.open[stop];
      else key = -instance.close[stop];
      if (stop === seed && index >= this.ruin.removedCount) key = -Infinity;
      let slot = count++;
      for (; slot > 0; slot--) {
        const other = pool[slot - 1];
        const lead = instance.required[stop] - instance.required[other];
        if (lead < 0 || (lead === 0 && keys[slot - 1] <= key)) break;
        pool[slot] = other;
        keys[slot] = keys[slot - 1];
      }
      pool[slot] = stop;
      keys[slot] = key;
    }
    this.poolCount = count;
  }

  private accept(): void {
    this.routes.commit();
    this.current.missing += this.missingChange;
    this.current.prize += this.prizeChange;
    this.review();
  }

  private recount(): void {
    const { instance, routes, current } = this;
    current.missing = instance.requiredCount;
    current.prize = 0;
    for (let stop = 0; stop < instance.stopCount; stop++) {
      if (routes.routeOf[stop] === NO_ROUTE) continue;
      current.missing -= instance.required[stop];
      current.prize += instance.prize[stop];
    }
    this.review();
  }

  /** Totals the routes, and keeps them if they are the best so far. */
  private review(): void {
    const { instance, routes, current } = this;
    let travel = 0;
    let finish = -Infinity;
    let overloaded = false;
    for (let rank = 0; rank < routes.activeCount; rank++) {
      const route = routes.order[rank];
      travel += routes.travel[route];
      finish = Math.max(finish, routes.start[routes.head(route) + 1]);
      overloaded ||= routes.load[route] > instance.fleets[routes.fleetOf[route]].capacity;
    }
    current.travel = travel;
    current.finish = finish;
    this.valid = !overloaded;
    if (overloaded || travel >= routes.noWay / 2 || !beats(instance, current, this.bestScore)) return;
    this.bestScore = { ...current };
    this.bestDraft = null;
    this.bestNext.set(routes.next);
    this.bestFleets.set(routes.fleetOf);
  }
}
