/**
 * The Held-Karp bound for directed tours with choices: a Lagrangian relaxation of the rule that a node is left as often
 * as it is entered. Each node has a multiplier, its price, paid on arrival and refunded on leaving. Every tour then costs
 * the same as before, while subgradient steps drive up the lightest 1-arborescence, which no tour undercuts.
 * Sources: Held and Karp, "The traveling-salesman problem and minimum spanning trees", 1970;
 * Camerini, Fratta and Maffioli, "On improving relaxation methods by modified gradient techniques", 1975.
 */
import type { Allowance } from "../../../core/budget.ts";
import { FORGIVEN, meetsBound, safeBound, sumError } from "../../../core/rounding.ts";
import { type Loop, type LoopKeeper, loopOf, type Network } from "../../directed/network.ts";
import type { Stepper } from "../cluster-steps.ts";
import { Arborescence } from "./arborescence.ts";
import type { Arcs } from "./arcs.ts";
import { SubtourMultipliers } from "./subtour-multipliers.ts";

const MOMENTUM = 0.8;
/** No step aims further above the bound than this share of the ceiling. */
const FARTHEST_AIM = 0.3;
/** Each visit adds to a value the cost of a leg, up to five multipliers and two duals. */
const TERMS_A_VISIT = 8;
const MOST_SUBTOUR_NODES = 20_000;
const WORK_PER_ARC = 3;
const WORK_PER_SET = 25;

export interface Steps {
  count: number;
  /** Their sizes fall from `first` to `last`, as shares of the step that would close the gap; or a stepper takes them. */
  sizes: { first: number; last: number } | Stepper;
  /** The part of the whole ascent, from 0 to 1, that this climb is. If another follows, it starts from the last prices. */
  span?: readonly [from: number, to: number];
}

export class Relaxation {
  readonly network: Network;
  readonly tree: Arborescence;
  /** One more than there are nodes: the last is that of "any other node", and stays 0. */
  readonly prices: Float64Array;
  readonly subtours: SubtourMultipliers | null;
  /** Of the arcs last weighed: their weights, the arborescence's, and in how many steps of the last climb each was used. */
  weights = new Float64Array(0);
  value = 0;
  uses = new Int32Array(0);
  private readonly search: LoopKeeper;
  private readonly surplus: Int32Array;
  private readonly direction: Float64Array;
  private readonly bestPrices: Float64Array;

  constructor(network: Network, search: LoopKeeper) {
    this.network = network;
    this.search = search;
    this.tree = new Arborescence(network.visits.count);
    this.prices = new Float64Array(network.size + 1);
    const needsSubtours = network.hasChoices && network.visits.count >= 3 && network.size <= MOST_SUBTOUR_NODES;
    this.subtours = needsSubtours ? new SubtourMultipliers(network.nodes) : null;
    this.bestPrices = new Float64Array(network.size + 1);
    this.surplus = new Int32Array(network.size + 1);
    this.direction = new Float64Array(network.size);
  }

  /** Only a tour that costs less than this is of interest. With no tour known, it is above every tour's cost. */
  get ceiling(): number {
    return Math.min(this.search.bestCost, this.network.missing / 2);
  }

  /** How far rounding can have raised a value: each dual is a sum of at most one term a visit. */
  roundingError(): number {
    let size = this.ceiling;
    for (let node = 0; node < this.network.size; node++) {
      size += 2 * (Math.abs(this.prices[node]) + (this.subtours?.earnings[node] ?? 0));
    }
    return sumError(this.network.visits.count, size);
  }

  /** The true bound that a computed value gives. */
  trusted(value: number): number {
    const { count, model } = this.network.visits;
    return Math.max(0, safeBound(value - this.roundingError(), count, model.sites));
  }

  /** Whether a trusted value shows that no tour costs less than `cost`. */
  proves(bound: number, cost: number): boolean {
    const { count, model } = this.network.visits;
    return meetsBound(cost, bound, TERMS_A_VISIT * count, model.sites);
  }

  /** A computed value above this proves that there is no tour below the ceiling. */
  cutoff(): number {
    const { ceiling } = this;
    const { count, model } = this.network.visits;
    const isExact = model.sites.integral && ceiling < Number.MAX_SAFE_INTEGER;
    const tie = FORGIVEN.proof * sumError(TERMS_A_VISIT * count, ceiling, { ...model.sites.legError, absolute: 0 });
    return (isExact ? Math.ceil(ceiling) - 1 : ceiling - tie) + this.roundingError();
  }

  private weigh(arcs: Arcs): number {
    const { prices, subtours } = this;
    const { count, costs, heads, tails } = arcs;
    if (this.weights.length < count) this.weights = new Float64Array(2 * count);
    const { weights } = this;
    for (let arc = 0; arc < count; arc++) weights[arc] = costs[arc] + (prices[heads[arc]] - prices[tails[arc]]);
    for (let arc = 0; subtours !== null && arc < count; arc++) {
      weights[arc] +=
        subtours.prices[subtours.ofTails[arc]] + subtours.prices[subtours.ofHeads[arc]] - subtours.earnings[tails[arc]];
    }
    this.value = this.tree.solve(arcs, weights);
    return this.value;
  }

  /** Raises the value over `arcs`, and ends weighed at the best prices found. */
  climb(arcs: Arcs, { count, sizes, span: [from, to] = [0, 1] }: Steps, allowance: Allowance): number {
    const { prices, bestPrices, network, subtours } = this;
    subtours?.bind(arcs);
    const usedBefore = allowance.used();
    const work = WORK_PER_ARC * (arcs.count + (subtours?.prices.length ?? 0)) + WORK_PER_SET * network.visits.count;
    this.uses = new Int32Array(arcs.count);
    this.direction.fill(0);
    let best = -Infinity;
    for (let step = 1; ; step++) {
      const value = this.weigh(arcs);
      if (value === Infinity) return value;
      const isBest = value > best;
      if (isBest) {
        best = value;
        bestPrices.set(prices);
        subtours?.save();
      }
      allowance.spend(work);
      const isLoop = this.countSurplus(arcs);
      if (isLoop) this.offerLoop(arcs);
      if ((isLoop && subtours === null) || (isBest && value > this.cutoff())) return value;

      const used = allowance.used();
      const done = used >= 1 ? 1 : Math.max(step / (count * (to - from)), (used - usedBefore) / (1 - usedBefore));
      // A slow drift shows in the last prices long before it beats the best.
      if (done >= 1 && to < 1) return value;
      if (done >= 1) break;
      const progress = from + done * (to - from);
      const aim = Math.min(this.ceiling - best, FARTHEST_AIM * this.ceiling);
      if (typeof sizes === "function") sizes(prices, this.surplus.subarray(0, network.size), progress);
      else this.movePrices(arcs, aim * sizes.first * (sizes.last / sizes.first) ** progress);
    }
    prices.set(bestPrices);
    subtours?.restore();
    return this.weigh(arcs);
  }

  /** Counts arrivals less departures at each node. True if there is no difference, so that the arcs form a loop. */
  private countSurplus({ heads, tails }: Arcs): boolean {
    const { surplus, uses } = this;
    const { exits } = this.tree;
    surplus.fill(0);
    for (let visit = 0; visit < exits.length; visit++) {
      const arc = exits[visit];
      surplus[heads[arc]]++;
      surplus[tails[arc]]--;
      uses[arc]++;
    }
    for (let node = 0; node < surplus.length; node++) if (surplus[node] !== 0) return false;
    return true;
  }

  private offerLoop({ heads, tails }: Arcs): void {
    const { exits } = this.tree;
    const next = new Int32Array(this.network.size);
    for (const arc of exits) next[tails[arc]] = heads[arc];
    const loop: Loop = loopOf(next, exits.length, tails[exits[0]]);
    if (this.network.honoursBefore(loop)) this.search.offer(loop);
  }

  private movePrices(arcs: Arcs, rise: number): void {
    const { prices, surplus, direction } = this;
    // An arc to "any other node" is priced as if that node were free, which is a bound only while no price is negative.
    const floor = this.network.nearby === null ? -Infinity : 0;
    let norm = this.subtours?.aim(this.tree.exits, arcs, MOMENTUM) ?? 0;
    for (let node = 0; node < direction.length; node++) {
      direction[node] = surplus[node] + MOMENTUM * direction[node];
      if (direction[node] < 0 && prices[node] <= floor) direction[node] = 0;
      norm += direction[node] * direction[node];
    }
    // Dividing by the length, not its square, keeps a direction that has almost vanished from giving a wild step.
    const step = rise / Math.sqrt(Math.max(1, norm) * this.network.visits.count);
    this.subtours?.move(step);
    for (let node = 0; node < direction.length; node++) {
      prices[node] = Math.max(floor, prices[node] + step * direction[node]);
    }
  }
}
