/**
 * For each stop, the others that could best be served right before or after it: near in space, and in time.
 * Time: one sweep a stop. Source of the measure: Vidal, Crainic, Gendreau and Prins, "A hybrid genetic algorithm with
 * adaptive diversity management for a large class of vehicle routing problems with time-windows", 2013.
 */
import type { Survey } from "../bounds/survey.ts";
import type { Instance } from "../instance.ts";
import type { Sweep } from "../sweep.ts";

const MOST_NEIGHBOURS = 48;
/** How much the least wait between two stops counts against them, beside travel time and lateness. */
const WAIT_WEIGHT = 0.2;

export class Neighbours {
  /** The length of each list. */
  readonly count: number;
  private readonly instance: Instance;
  private readonly sweep: Sweep;
  private readonly keys: Float64Array;

  constructor(instance: Instance, { servable, sweep }: Survey) {
    this.count = Math.max(0, Math.min(MOST_NEIGHBOURS, servable.length - 1));
    this.instance = instance;
    this.sweep = sweep;
    this.keys = new Float64Array(this.count);
  }

  /** Fills `list`, nearest first. */
  find(stop: number, list: Int32Array): void {
    const { instance, keys, count } = this;
    let known = 0;
    let radius = Infinity;
    this.sweep.around(stop, (other) => {
      const out = instance.cost(stop, other);
      const back = instance.symmetric ? out : instance.cost(other, stop);
      if (known === count && out >= radius && back >= radius) return radius;
      const key = Math.min(this.remoteness(stop, other, out), this.remoteness(other, stop, back));
      if (known === count && key >= radius) return radius;
      let slot = known === count ? count - 1 : known++;
      for (; slot > 0 && keys[slot - 1] > key; slot--) {
        keys[slot] = keys[slot - 1];
        list[slot] = list[slot - 1];
      }
      keys[slot] = key;
      list[slot] = other;
      if (known === count) radius = keys[count - 1];
      return radius;
    });
  }

  private remoteness(from: number, to: number, cost: number): number {
    if (cost === Infinity) return cost;
    const { open, close, service, fastestPace } = this.instance;
    const gap = service[from] + cost * fastestPace;
    const wait = open[to] - (close[from] + gap);
    const lateness = open[from] + gap - close[to];
    return cost + (WAIT_WEIGHT * Math.max(wait, 0) + Math.max(lateness, 0)) / fastestPace;
  }
}
