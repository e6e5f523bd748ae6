/**
 * A lower bound on the travel of routes that serve exactly the given stops. With all bases merged into one, k routes
 * are a spanning tree that holds their k first legs, plus k last legs. Prices on the degrees, found by subgradient
 * ascent, push the cheapest such structure toward routes. Time: O(n²) an ascent step.
 * Sources: Held and Karp, "The traveling-salesman problem and minimum spanning trees", 1970; Christofides, Mingozzi and
 * Toth, "Exact algorithms for the vehicle routing problem, based on spanning tree and shortest path relaxations", 1981.
 */
import type { Allowance } from "../../core/budget.ts";
import type { Instance } from "../instance.ts";
import type { Survey } from "./survey.ts";
import { baseLegs, usableLegs } from "./tolls.ts";

const MOST_STOPS = 2000;
const MOST_STEPS = 300;
const STEPS_BEFORE_HALVING = 8;
const SMALLEST_STEP = 1e-3;
const BASE = -1;

/** `fewestRoutes` is at least 1; `travel` is that of some valid plan, and only steers the ascent. */
export function treeBound(
  instance: Instance,
  survey: Survey,
  stops: readonly number[],
  fewestRoutes: number,
  travel: number,
  allowance: Allowance,
): number {
  const tree = stops.length > MOST_STOPS ? null : PricedTree.over(instance, survey, stops, allowance);
  if (tree === null) return 0;
  const mostRoutes = Math.min(instance.agentCount, stops.length);
  let best = 0;
  let stepSize = 1;
  let stalled = 0;
  for (let step = 0; step < MOST_STEPS && stepSize > SMALLEST_STEP && best < travel; step++) {
    if (!allowance.spend(stops.length ** 2 / 2)) break;
    const value = tree.grow() + tree.close(fewestRoutes, mostRoutes);
    const bound = value - instance.model.rounding * tree.priceMagnitude();
    if (!Number.isFinite(bound)) break;
    if (bound > best) {
      best = bound;
      stalled = 0;
    } else if (++stalled === STEPS_BEFORE_HALVING) {
      stepSize /= 2;
      stalled = 0;
    }
    if (!tree.reprice(stepSize * (travel - value))) break;
  }
  return best;
}

class PricedTree {
  private readonly count: number;
  private readonly edges: Float64Array;
  private readonly firstLegs: Float64Array;
  private readonly lastLegs: Float64Array;
  /** A price for each stop's degree and, last, for first legs beyond last legs. */
  private readonly prices: Float64Array;
  /** By how much the last structure misses each priced rule. */
  private readonly excess: Float64Array;

  private constructor(count: number) {
    this.count = count;
    this.edges = new Float64Array(count * count);
    this.firstLegs = new Float64Array(count);
    this.lastLegs = new Float64Array(count);
    this.prices = new Float64Array(count + 1);
    this.excess = new Float64Array(count + 1);
  }

  static over(instance: Instance, survey: Survey, stops: readonly number[], allowance: Allowance): PricedTree | null {
    const tree = new PricedTree(stops.length);
    const { count, edges } = tree;
    const leg = usableLegs(instance, survey);
    for (let row = 0; row < count; row++) {
      if (!allowance.spend(2 * row + instance.fleets.length)) return null;
      [tree.firstLegs[row], tree.lastLegs[row]] = baseLegs(instance, stops[row]);
      for (let column = 0; column < row; column++) {
        const edge = Math.min(leg(stops[row], stops[column]), leg(stops[column], stops[row]));
        edges[row * count + column] = edge;
        edges[column * count + row] = edge;
      }
    }
    return tree;
  }

  /** Prim's algorithm from the base: the priced cost of the tree, less two prices for each stop. */
  grow(): number {
    const { count, edges, prices, excess } = this;
    const waiting = new Int32Array(count).map((_, stop) => stop);
    const keys = this.firstLegs.map((leg, stop) => leg + prices[stop] + prices[count]);
    const parents = new Int32Array(count).fill(BASE);
    excess.fill(-1);
    excess[count] = 0;
    let total = 0;
    let nearest = keys.reduce((best, key, slot) => (key < keys[best] ? slot : best), 0);
    for (let left = count - 1; left >= 0; left--) {
      const added = waiting[nearest];
      total += keys[nearest] - 2 * prices[added];
      excess[parents[added] === BASE ? count : parents[added]]++;
      waiting[nearest] = waiting[left];
      keys[nearest] = keys[left];
      nearest = 0;
      for (let slot = 0; slot < left; slot++) {
        const stop = waiting[slot];
        const key = edges[added * count + stop] + prices[added] + prices[stop];
        if (key < keys[slot]) {
          keys[slot] = key;
          parents[stop] = added;
        }
        if (keys[slot] < keys[nearest]) nearest = slot;
      }
    }
    return total;
  }

  /** The priced cost of the cheapest last legs, from `fewest` to `most` of them. */
  close(fewest: number, most: number): number {
    const { count, prices, excess } = this;
    const keys = this.lastLegs.map((leg, stop) => leg + prices[stop] - prices[count]);
    const order = Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || 0);
    let total = 0;
    for (let rank = 0; rank < most && (rank < fewest || keys[order[rank]] < 0); rank++) {
      total += keys[order[rank]];
      excess[order[rank]]++;
      excess[count]--;
    }
    return total;
  }

  /** The size of the terms that cancel in a priced cost, which limits its rounding error. */
  priceMagnitude(): number {
    const { prices, excess } = this;
    return prices.reduce((sum, price, index) => sum + Math.abs(price) * (4 + Math.abs(excess[index])), 0);
  }

  /** Polyak's step, sized to gain `gain`; false if no rule is missed, so that no price can help. */
  reprice(gain: number): boolean {
    const { prices, excess } = this;
    const norm = excess.reduce((sum, value) => sum + value * value, 0);
    if (norm === 0) return false;
    for (let index = 0; index < prices.length; index++) prices[index] += (gain / norm) * excess[index];
    return true;
  }
}
