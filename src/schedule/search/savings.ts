/**
 * First routes for one fleet that only its capacity limits. Every stop begins on a route of its own, and routes are joined
 * end to end, the largest saving first. Only near neighbours are paired. Time: O(nk log n) for k neighbours.
 * Sources: Clarke and Wright, "Scheduling of vehicles from a central depot to a number of delivery points", 1964; Arnold,
 * Gendreau and Sörensen, "Efficiently solving very large-scale routing problems", 2019.
 */
import type { Rule } from "../../model/schedule/checked.ts";
import { understands } from "../../model/schedule/rules.ts";
import { MinHeap } from "../../structures/heap.ts";
import { countingUp } from "../../structures/indices.ts";
import type { DraftRoute } from "../evaluate/evaluator.ts";
import type { Instance } from "../instance.ts";
import type { Neighbours } from "./neighbours.ts";

const NO_STOP = -1;
/** The ends of so many of the lightest routes are then paired each with each. */
const MOST_ENDS = 1000;

const CAPACITY_RULES: readonly Rule[] = ["maxStops", "fixedCost", "travelCost", "distanceCost", "fewestAgents"];

export function hasOnlyCapacities({
  fleets,
  costs,
  close,
  requiredCount,
  stopCount,
  minimizeFinish,
  model,
}: Instance): boolean {
  const [{ start, end, until }] = fleets;
  const isTimed = until < Infinity || close.some(Number.isFinite);
  return (
    understands(CAPACITY_RULES, model) &&
    fleets.length === 1 &&
    start === end &&
    costs.symmetric &&
    !isTimed &&
    !minimizeFinish &&
    requiredCount === stopCount
  );
}

/** The longest routes, one for each agent at most. Needs: `hasOnlyCapacities`. */
export function savingsRoutes(
  instance: Instance,
  stops: readonly number[],
  neighbours: Neighbours,
  expired: () => boolean,
): DraftRoute[] {
  const paths = new Paths(instance);
  paths.joinAll(stops, (stop) => neighbours.of(stop), neighbours.count, expired);
  // Clusters that are no neighbours of each other may still share a route.
  const ends = stops
    .filter((stop) => paths.isEnd(stop))
    .sort((a, b) => paths.loads[a] - paths.loads[b])
    .slice(0, MOST_ENDS);
  paths.joinAll(ends, () => ends, ends.length, expired);
  const firsts = stops.filter((stop) => paths.isFirst(stop)).sort((a, b) => paths.sizes[b] - paths.sizes[a]);
  return firsts.slice(0, instance.agentCount).map((first) => ({ fleet: 0, order: paths.from(first) }));
}

/** Routes without their base. Each end of one knows the other end, and the route's load and size. */
class Paths {
  readonly loads: Float64Array;
  readonly sizes: Int32Array;
  private readonly instance: Instance;
  private readonly otherEnd: Int32Array;
  /** Two for each stop, the first filled first. */
  private readonly links: Int32Array;

  constructor(instance: Instance) {
    this.instance = instance;
    this.loads = instance.load.slice();
    this.sizes = new Int32Array(instance.stopCount).fill(1);
    this.otherEnd = countingUp(instance.stopCount);
    this.links = new Int32Array(2 * instance.stopCount).fill(NO_STOP);
  }

  isEnd(stop: number): boolean {
    return this.links[2 * stop + 1] === NO_STOP;
  }

  isFirst(stop: number): boolean {
    return this.isEnd(stop) && stop <= this.otherEnd[stop];
  }

  /** `partnersOf` gives `width` stops for each. */
  joinAll(
    stops: readonly number[],
    partnersOf: (stop: number) => ArrayLike<number>,
    width: number,
    expired: () => boolean,
  ): void {
    const { instance } = this;
    const home = this.loads.map((_, stop) => instance.cost(instance.fleets[0].start, stop));
    const pairs = new MinHeap();
    for (const [index, stop] of stops.entries()) {
      if (expired()) return;
      const partners = partnersOf(stop);
      for (let rank = 0; rank < width; rank++) {
        if (!this.mayJoin(stop, partners[rank])) continue;
        const saving = home[stop] + home[partners[rank]] - instance.cost(stop, partners[rank]);
        if (saving >= 0) pairs.push(-saving, index * width + rank);
      }
    }
    while (pairs.size > 0 && (pairs.size % 4096 > 0 || !expired())) {
      const pair = pairs.pop();
      const stop = stops[Math.floor(pair / width)];
      const other = this.isEnd(stop) ? partnersOf(stop)[pair % width] : stop;
      if (this.mayJoin(stop, other)) this.join(stop, other);
    }
  }

  from(first: number): number[] {
    const order: number[] = [];
    for (let [previous, stop] = [NO_STOP, first]; stop !== NO_STOP; ) {
      order.push(stop);
      [previous, stop] = [stop, this.links[2 * stop + +(this.links[2 * stop] === previous)]];
    }
    return order;
  }

  private mayJoin(stop: number, other: number): boolean {
    const { loads, sizes } = this;
    const { capacity, agent } = this.instance.fleets[0];
    if (stop === other || !this.isEnd(other) || this.otherEnd[stop] === other) return false;
    return loads[stop] + loads[other] <= capacity && sizes[stop] + sizes[other] <= agent.maxStops;
  }

  private join(stop: number, other: number): void {
    const { links, otherEnd, loads, sizes } = this;
    const [first, last] = [otherEnd[stop], otherEnd[other]];
    links[2 * stop + +(links[2 * stop] !== NO_STOP)] = other;
    links[2 * other + +(links[2 * other] !== NO_STOP)] = stop;
    [otherEnd[first], otherEnd[last]] = [last, first];
    loads[first] = loads[last] = loads[stop] + loads[other];
    sizes[first] = sizes[last] = sizes[stop] + sizes[other];
  }
}
