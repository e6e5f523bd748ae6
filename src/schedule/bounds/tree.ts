/**
 * A lower bound on the travel of routes that serve exactly the given stops. With all bases merged into one, k routes
 * are a spanning tree that holds their k first legs, plus k last legs. A Lagrangian relaxation of the degrees, its
 * multipliers found by subgradient ascent, pushes the cheapest such structure toward routes.
 * Part of what a route pays to go out and come back is taken off its legs and charged to its loads, as in
 * routes/assignment.ts.
 * Time: O(n²) an ascent step.
 * Sources: Held and Karp, "The traveling-salesman problem and minimum spanning trees", 1970; Christofides, Mingozzi and
 * Toth, "Exact algorithms for the vehicle routing problem, based on spanning tree and shortest path relaxations", 1981.
 */
import type { Allowance } from "../../core/budget.ts";
import { sumError } from "../../core/rounding.ts";
import type { Instance } from "../instance.ts";
import { baseLegs, usableLegs } from "./reductions.ts";
import type { Survey } from "./survey.ts";

const MOST_STOPS = 2000;
const MOST_STEPS = 300;
const STEPS_BEFORE_HALVING = 8;
const SMALLEST_STEP = 1e-3;
/** After so many steps it goes on only if it would be of use to close this share of what still parts it from the plan. */
const TRIAL_STEPS = 2;
const HOPE = 0.3;
const BASE = -1;

export interface TreeTask {
  readonly stops: readonly number[];
  /** At least 1. */
  readonly fewestRoutes: number;
  /** The part of each round trip that is charged to loads. */
  readonly radial: number;
  /** Of some valid plan. It only steers the ascent. */
  readonly travel: number;
  /** Whether such a bound would add to what is known. */
  isOfUse(bound: number): boolean;
}

/** Needs: LEG_RULES. */
export function treeBound(instance: Instance, survey: Survey, task: TreeTask, allowance: Allowance): number {
  const { stops, fewestRoutes, radial, travel, isOfUse } = task;
  if (stops.length > MOST_STOPS || !isOfUse(travel)) return 0;
  const tree = LagrangianTree.over(instance, survey, stops, radial, allowance);
  if (tree === null) return 0;
  // Each trip between two reloads counts as a route.
  const mostRoutes = survey.reloadSites.length > 0 ? stops.length : Math.min(instance.agentCount, stops.length);
  let best = 0;
  let stepSize = 1;
  let stalled = 0;
  for (let step = 0; step < MOST_STEPS && stepSize > SMALLEST_STEP && best < travel; step++) {
    if (!allowance.spend(stops.length ** 2)) break;
    const value = tree.shares + tree.grow() + tree.close(fewestRoutes, mostRoutes);
    const bound = value - sumError(instance.model.rounding.terms, tree.magnitude() + 2 * tree.shares);
    if (!Number.isFinite(bound)) break;
    if (bound > best) {
      best = bound;
      stalled = 0;
    } else if (++stalled === STEPS_BEFORE_HALVING) {
      stepSize /= 2;
      stalled = 0;
    }
    if (step === TRIAL_STEPS && !isOfUse(best + HOPE * (travel - best))) break;
    if (!tree.ascend(stepSize * (travel - value))) break;
  }
  return best;
}

class LagrangianTree {
  /** What is charged to the loads. */
  shares = 0;
  private readonly count: number;
  private readonly edges: Float64Array;
  private readonly firstLegs: Float64Array;
  private readonly lastLegs: Float64Array;
  /** A multiplier for each stop's degree and, last, for first legs beyond last legs. */
  private readonly multipliers: Float64Array;
  /** By how much the last structure misses each relaxed rule. */
  private readonly subgradient: Float64Array;

  private constructor(count: number) {
    this.count = count;
    this.edges = new Float64Array(count * count);
    this.firstLegs = new Float64Array(count);
    this.lastLegs = new Float64Array(count);
    this.multipliers = new Float64Array(count + 1);
    this.subgradient = new Float64Array(count + 1);
  }

  static over(
    instance: Instance,
    survey: Survey,
    stops: readonly number[],
    radial: number,
    allowance: Allowance,
  ): LagrangianTree | null {
    const tree = new LagrangianTree(stops.length);
    const { count, edges } = tree;
    const leg = usableLegs(instance, survey);
    const radii = new Float64Array(count);
    for (let row = 0; row < count; row++) {
      if (!allowance.spend(2 * row + instance.fleets.length)) return null;
      const [first, last] = baseLegs(instance, survey, stops[row]);
      radii[row] = first + last < Infinity ? (radial * (first + last)) / 2 : 0;
      tree.firstLegs[row] = first - radii[row];
      tree.lastLegs[row] = last - radii[row];
      tree.shares += (2 * radii[row] * instance.load[stops[row]]) / instance.largestCapacity || 0;
      for (let column = 0; column < row; column++) {
        const edge =
          Math.min(leg(stops[row], stops[column]), leg(stops[column], stops[row])) -
          Math.abs(radii[row] - radii[column]);
        edges[row * count + column] = edge;
        edges[column * count + row] = edge;
      }
    }
    return tree;
  }

  /** Prim's algorithm from the base: the Lagrangian cost of the tree, less two multipliers for each stop. */
  grow(): number {
    const { count, edges, multipliers, subgradient } = this;
    const waiting = new Int32Array(count).map((_, stop) => stop);
    const keys = this.firstLegs.map((leg, stop) => leg + multipliers[stop] + multipliers[count]);
    const parents = new Int32Array(count).fill(BASE);
    subgradient.fill(-1);
    subgradient[count] = 0;
    let total = 0;
    let nearest = keys.reduce((best, key, slot) => (key < keys[best] ? slot : best), 0);
    for (let left = count - 1; left >= 0; left--) {
      const added = waiting[nearest];
      total += keys[nearest] - 2 * multipliers[added];
      subgradient[parents[added] === BASE ? count : parents[added]]++;
      waiting[nearest] = waiting[left];
      keys[nearest] = keys[left];
      nearest = 0;
      for (let slot = 0; slot < left; slot++) {
        const stop = waiting[slot];
        const key = edges[added * count + stop] + multipliers[added] + multipliers[stop];
        if (key < keys[slot]) {
          keys[slot] = key;
          parents[stop] = added;
        }
        if (keys[slot] < keys[nearest]) nearest = slot;
      }
    }
    return total;
  }

  /** The Lagrangian cost of the cheapest last legs, from `fewest` to `most` of them. */
  close(fewest: number, most: number): number {
    const { count, multipliers, subgradient } = this;
    const keys = this.lastLegs.map((leg, stop) => leg + multipliers[stop] - multipliers[count]);
    const order = Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || 0);
    let total = 0;
    for (let rank = 0; rank < most && (rank < fewest || keys[order[rank]] < 0); rank++) {
      total += keys[order[rank]];
      subgradient[order[rank]]++;
      subgradient[count]--;
    }
    return total;
  }

  /** The size of the terms that cancel in a Lagrangian cost, which limits its rounding error. */
  magnitude(): number {
    const { multipliers, subgradient } = this;
    return multipliers.reduce(
      (sum, multiplier, index) => sum + Math.abs(multiplier) * (4 + Math.abs(subgradient[index])),
      0,
    );
  }

  /** Polyak's step, sized to gain `gain`; false if no rule is missed, so that no multiplier can help. */
  ascend(gain: number): boolean {
    const { multipliers, subgradient } = this;
    const norm = subgradient.reduce((sum, value) => sum + value * value, 0);
    if (norm === 0) return false;
    for (let index = 0; index < multipliers.length; index++) multipliers[index] += (gain / norm) * subgradient[index];
    return true;
  }
}
