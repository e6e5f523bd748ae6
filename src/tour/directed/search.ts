/**
 * Iterated local search under every rule: kick the route, let it descend, and keep the result by the rule of simulated
 * annealing. The temperature is steered so that a falling share of the worse results is kept, which needs no knowledge
 * of the scale of the costs. Source: Martin, Otto and Felten, "Large-step Markov chains for the traveling salesman
 * problem", 1991.
 */
import type { Allowance } from "../../core/budget.ts";
import type { Random } from "../../core/random.ts";
import { rotated } from "../../structures/indices.ts";
import { NONE } from "../rules/visits.ts";
import type { Candidates } from "./candidates.ts";
import { Descent } from "./descent.ts";
import { nearestLoop } from "./nearest-neighbour.ts";
import type { Loop, Nearby, Network } from "./network.ts";
import { Route } from "./route.ts";
import { RuinRecreate } from "./ruin-recreate.ts";

/** The first round has this many kicks a visit, and each later one this many times more. */
const FIRST_ROUND_KICKS = 20;
const ROUND_GROWTH = 1.5;
/** The share of worse results kept as a round begins, if it is long enough to cool, and as it ends. */
const HOT_SHARE = 0.3;
const COLD_SHARE = 0.02;
const KICKS_TO_COOL = 200;
const FRESH_SHARE = 0.25;
const STEERING = 0.1;
const LONGEST_BRIDGE = 30;
const REBUILD_SHARE = 0.5;
/** Of annealing by ruin and recreate alone, in typical changes. */
const TEMPERATURES = { first: 1, last: 0.1 };
/** With fewer sweeps than this, it starts colder. */
const SWEEPS_TO_COOL = 25;
const DESCENTS_IN_COOLING = 10;

export class Search {
  /** The cheapest loop so far. It may need missing ways, and then costs at least `network.missing`. */
  best: Loop | null = null;
  bestCost = Infinity;
  private readonly network: Network;
  private readonly candidates: Candidates;
  private readonly random: Random;
  private readonly route: Route;
  private readonly descent: Descent;
  private readonly sisr: RuinRecreate;
  private readonly onBest: () => void;
  private readonly cuts = new Int32Array(4);
  private roundKicks: number;

  constructor(network: Network, candidates: Candidates, random: Random, onBest: () => void) {
    this.network = network;
    this.candidates = candidates;
    this.random = random;
    this.onBest = onBest;
    this.route = new Route(network);
    this.descent = new Descent(this.route, candidates);
    this.sisr = new RuinRecreate(this.route, candidates, random);
    this.roundKicks = FIRST_ROUND_KICKS * network.visits.count;
  }

  /** Takes note of a loop that honours `before`. */
  offer(loop: Loop): void {
    const cost = this.network.loopCost(loop);
    if (cost >= this.bestCost) return;
    this.best = loop;
    this.bestCost = cost;
    this.onBest();
  }

  /** Takes note of a loop, and of where it descends to. */
  descendFrom(loop: Loop, allowance: Allowance): void {
    this.offer(loop);
    this.settle(loop, allowance);
  }

  /** Anneals in rounds of growing length until the allowance or the `rounds` run out, or `isEnough` accepts a cost. */
  run(allowance: Allowance, isEnough: (cost: number) => boolean, rounds = Infinity): void {
    for (let round = 0, lastShare = 1; round < rounds && allowance.used() < 1 && !isEnough(this.bestCost); round++) {
      const usedBefore = allowance.used();
      // A fresh start needs a whole round to catch up, so it is worth making only while rounds are short.
      const isFresh = this.best === null || (round % 2 === 1 && lastShare < FRESH_SHARE * (1 - usedBefore));
      const expired = () => allowance.used() === 1;
      const loop = (isFresh ? nearestLoop(this.network, this.candidates, this.random, expired) : null) ?? this.best;
      if (loop === null) return;
      if (!this.settle(this.turned(loop), allowance)) return;
      this.anneal(allowance, isEnough);
      this.roundKicks *= ROUND_GROWTH;
      lastShare = allowance.used() - usedBefore;
    }
  }

  /**
   * Anneals from `loop` by ruin and recreate, with a descent only now and then. On a long loop that is far quicker to
   * reconsider the choices, and the order that `before` forces, than kicks are.
   */
  cool(loop: Loop, nearby: Nearby, allowance: Allowance): void {
    const { route, network, candidates } = this;
    const { first, last } = TEMPERATURES;
    const scale = network.typicalChange(this.best ?? loop);
    const temperature = (sweeps: number) => {
      const progress = allowance.used();
      const heat = Math.min(1, sweeps / (progress * SWEEPS_TO_COOL)) || 0;
      return heat * scale * first * (last / first) ** progress;
    };
    route.load(loop);
    for (let sweeps = 0, descents = 0; allowance.used() < 1; sweeps++) {
      if (allowance.used() * DESCENTS_IN_COOLING >= descents) {
        descents++;
        if (network.hasChoices) candidates.favour(route.keptLoop(), nearby);
        this.settle(route.keptLoop(), allowance);
      }
      this.sisr.sweep(nearby, (done) => temperature(sweeps + done), allowance);
      route.keep();
      this.offer(route.keptLoop());
    }
  }

  private settle(loop: Loop, allowance: Allowance): boolean {
    const { route, descent } = this;
    route.load(loop);
    descent.wakeAll();
    const finished = descent.run(allowance);
    route.keep();
    this.offer(route.keptLoop());
    return finished;
  }

  private anneal(allowance: Allowance, isEnough: (cost: number) => boolean): void {
    const { route, random, network } = this;
    const usedBefore = allowance.used();
    let cost = network.loopCost(route.keptLoop());
    let temperature = 0;
    let keptShare = 0;
    // Copying the route at every new best would dominate on a large one, so that waits for a step back.
    let isUnsaved = false;
    const save = () => {
      const loop = route.keptLoop();
      cost = network.loopCost(loop);
      this.offer(loop);
      route.work += route.length;
      isUnsaved = false;
    };
    for (let kicks = 0, savedAt = 0; kicks < this.roundKicks; kicks++) {
      if (kicks % 16 === 0) {
        if (isUnsaved && kicks > savedAt + route.length / 8) {
          save();
          savedAt = kicks;
        }
        if (!allowance.spend(route.takeWork()) || isEnough(this.bestCost)) break;
        const progress = Math.max(kicks / this.roundKicks, (allowance.used() - usedBefore) / (1 - usedBefore));
        const heat = Math.min(1, kicks / (progress * route.length * KICKS_TO_COOL)) || 0;
        keptShare = heat * HOT_SHARE * (COLD_SHARE / HOT_SHARE) ** progress;
      }
      const finished = !this.kick() || this.descent.run(allowance);
      const { change } = route;
      let isKept = !route.gains(cost + change, cost);
      if (!isKept && change < network.missing / 2) {
        temperature ||= change * keptShare;
        isKept = change < -temperature * Math.log(1 - random.fraction());
        temperature *= 1 + STEERING * (keptShare - +isKept);
        if (isKept && isUnsaved) save();
      }
      if (isKept) {
        route.keep();
        cost += change;
        isUnsaved ||= change < 0 && cost < this.bestCost;
      } else route.undo();
      if (!finished) break;
    }
    save();
  }

  /** The root changes neither place nor, readily, node; so where the loop may be cut anywhere, another takes over. */
  private turned(loop: Loop): Loop {
    const { visits, hasChoices } = this.network;
    if (!visits.floating && (visits.hasDepot || !visits.precedence.isEmpty || !hasChoices)) return loop;
    const turned = rotated(loop, this.random.below(loop.length));
    return this.network.honoursBefore(turned) ? turned : loop;
  }

  /** False if the route is as it was. */
  private kick(): boolean {
    const { route, random } = this;
    const position = 1 + random.below(route.length - 1);
    route.work += 30;
    if (random.fraction() >= REBUILD_SHARE && this.doubleBridge(position)) return true;
    return this.sisr.kick(position, this.wake);
  }

  private readonly wake = (node: number): void => this.descent.wake(node);

  /** Puts three neighbouring stretches in the opposite order, none reversed, as far as `before` allows. */
  private doubleBridge(position: number): boolean {
    const { route, random, cuts } = this;
    const { width, visits } = this.candidates;
    const span = 1 + random.below(LONGEST_BRIDGE);
    const followsCandidates = random.bits() < 0;
    cuts[0] = position - 1;
    for (let index = 1; index < cuts.length; index++) {
      const near = followsCandidates ? visits[route.at[cuts[index - 1]] * width + random.below(width)] : NONE;
      cuts[index] = near === NONE ? (cuts[index - 1] + 1 + random.below(span)) % route.length : route.positionOf[near];
    }
    cuts.sort();
    const [first, second, third, last] = cuts;
    const shift = second - first;
    return this.exchange(first, second, last)
      ? this.exchange(first, third - shift, last - shift) || true
      : this.exchange(second, third, last) || this.exchange(first, second, third);
  }

  private exchange(first: number, middle: number, last: number): boolean {
    const { route, descent } = this;
    if (first === middle || middle === last || !route.mayExchange(first, middle, last)) return false;
    const removed = route.leg(first) + route.leg(middle) + route.leg(last);
    descent.wakeCut(first);
    descent.wakeCut(middle);
    descent.wakeCut(last);
    route.exchange(first, middle, last);
    route.change += route.leg(first) + route.leg(first + last - middle) + route.leg(last) - removed;
    return true;
  }
}
