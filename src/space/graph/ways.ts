/**
 * The best way found so far to each of some targets, and the one rule for which of two ways is better. Equally cheap
 * ways may differ in time and distance, so every search must choose alike, in whatever order it adds up the costs.
 */

export type Measure = "costs" | "times" | "distances";

export const NONE = -1;
/** Sums of the same fractions in another order differ by less than this share. */
const ROUNDING = 2 ** -44;

export class TieRule {
  /** A cost up to this many times another ties with it. */
  readonly slack: number;
  /** 0 only for a measure that is the cost itself. */
  readonly perTime: number;
  readonly perDistance: number;

  /** Costs that differ by more than `widestTie`, as a share, never tie. */
  constructor(perTime: number, perDistance: number, widestTie: number) {
    this.perTime = perTime;
    this.perDistance = perDistance;
    this.slack = perTime + perDistance > 0 ? 1 + Math.min(ROUNDING, widestTie) : 1;
  }

  /** Of two ways that tie, the lighter wins. Weights add up along a way. */
  weigh(time: number, distance: number): number {
    return this.perTime * time + this.perDistance * distance;
  }

  beats(cost: number, weight: number, otherCost: number, otherWeight: number): boolean {
    return cost * this.slack < otherCost || (cost <= otherCost * this.slack && weight * (1 + ROUNDING) < otherWeight);
  }
}

export class Ways {
  /** Infinity where there is none. */
  readonly costs: Float64Array;
  /** Each is the same array as `costs` unless the graph gives it. */
  readonly times: Float64Array;
  readonly distances: Float64Array;
  /** The way's last step, and where that came from, both as its search numbers them. */
  readonly steps: Int32Array;
  readonly parents: Int32Array;
  /** The targets with a way are the first `reachedCount`. */
  readonly reached: Int32Array;
  reachedCount = 0;
  readonly rule: TieRule;

  constructor(count: number, rule: TieRule) {
    this.costs = new Float64Array(count).fill(Infinity);
    this.times = rule.perTime > 0 ? new Float64Array(count) : this.costs;
    this.distances = rule.perDistance > 0 ? new Float64Array(count) : this.costs;
    this.steps = new Int32Array(count);
    this.parents = new Int32Array(count);
    this.reached = new Int32Array(count);
    this.rule = rule;
  }

  measureAt(target: number, measure: Measure): number {
    return this.costs[target] < Infinity ? this[measure][target] : Infinity;
  }

  clear(): void {
    const { costs, reached } = this;
    for (let index = 0; index < this.reachedCount; index++) costs[reached[index]] = Infinity;
    this.reachedCount = 0;
  }

  /** As `improve`, and lists a target that is new as reached. */
  offer(target: number, cost: number, time: number, distance: number, step: number, parent: number): boolean {
    if (this.costs[target] === Infinity && cost < Infinity) this.reached[this.reachedCount++] = target;
    return this.improve(target, cost, time, distance, step, parent);
  }

  /** True if anything changed. The cost kept is the least offered, even where a tie goes to another way. */
  improve(target: number, cost: number, time: number, distance: number, step: number, parent: number): boolean {
    const { rule, costs, times, distances } = this;
    const known = costs[target];
    const wins = cost * rule.slack < known || this.winsTie(target, cost, known, time, distance);
    if (wins) {
      times[target] = time;
      distances[target] = distance;
      this.steps[target] = step;
      this.parents[target] = parent;
    }
    costs[target] = Math.min(cost, known);
    return wins || cost < known;
  }

  private winsTie(target: number, cost: number, known: number, time: number, distance: number): boolean {
    const { rule, times, distances } = this;
    const knownWeight = rule.weigh(times[target], distances[target]);
    return cost < Infinity && rule.beats(cost, rule.weigh(time, distance), known, knownWeight);
  }
}
