/**
 * For each stop, the others that could best be served right before or after it: near in space, and in time.
 * Source of the measure: Vidal, Crainic, Gendreau and Prins, "A hybrid genetic algorithm with adaptive diversity
 * management for a large class of vehicle routing problems with time-windows", 2013. Time: O(n) a stop, on first use.
 */
import { fastestPace } from "../bounds/tolls.ts";
import type { Instance } from "../instance.ts";
import { K } from "./knobs.ts";

export class Neighbours {
  /** The length of each list. */
  readonly width: number;
  readonly lists: Int32Array;
  private readonly instance: Instance;
  private readonly stops: Int32Array;
  private readonly known: Uint8Array;
  private readonly keys: Float64Array;
  private readonly pace: number;

  constructor(instance: Instance, stops: readonly number[]) {
    this.instance = instance;
    this.stops = Int32Array.from(stops);
    this.width = Math.max(0, Math.min(K.near, stops.length - 1));
    this.lists = new Int32Array(instance.stopCount * this.width);
    this.known = new Uint8Array(instance.stopCount);
    this.keys = new Float64Array(this.width);
    this.pace = fastestPace(instance);
  }

  /** Where the stop's list starts in `lists`. */
  of(stop: number): number {
    if (this.known[stop] === 0) this.find(stop);
    return stop * this.width;
  }

  private find(stop: number): void {
    const { instance, stops, lists, keys, width } = this;
    const first = stop * width;
    let count = 0;
    const offset = stop % stops.length;
    for (let step = 0; step < stops.length; step++) {
      const other = stops[(offset + step) % stops.length];
      if (other === stop) continue;
      const key = Math.min(
        this.remoteness(stop, other, instance.cost(stop, other)),
        this.remoteness(other, stop, instance.cost(other, stop)),
      );
      if (count === width && key >= keys[width - 1]) continue;
      let slot = count < width ? count++ : width - 1;
      for (; slot > 0 && keys[slot - 1] > key; slot--) {
        keys[slot] = keys[slot - 1];
        lists[first + slot] = lists[first + slot - 1];
      }
      keys[slot] = key;
      lists[first + slot] = other;
    }
    this.known[stop] = 1;
  }

  private remoteness(from: number, to: number, cost: number): number {
    if (cost === Infinity) return cost;
    const { open, close, service } = this.instance;
    const travel = cost * this.pace;
    const wait = Math.max(0, open[to] - (close[from] + service[from] + travel));
    const lateness = Math.max(0, open[from] + service[from] + travel - close[to]);
    return travel + K.wait * (wait + 5 * lateness);
  }
}
