/**
 * First routes for one fleet that only its capacity limits, built one at a time. Each begins at the farthest stop that is
 * left, and then takes the stop with the best detour for the room that it uses, where far stops and lonely ones count as
 * better. Routes come out full and drawn out toward their base, a shape that local changes are very slow to reach.
 * Time: O(n · size of a route), beside one pass for each route over the stops that are about as far out.
 * Sources: Mole and Jameson, "A sequential route-building algorithm employing a generalised savings criterion", 1976;
 * Daganzo, "The distance traveled to visit N points with a maximum of C stops per vehicle", 1984.
 */
import type { Allowance } from "../../core/budget.ts";
import { KBest } from "../../structures/k-best.ts";
import type { DraftRoute } from "../evaluate/evaluator.ts";
import type { Instance } from "../instance.ts";
import type { Neighbours } from "./neighbours.ts";

/** What a stop's share of its own round trip counts for, against its detour. */
const FARNESS_WEIGHT = 4;
/** A stop is worth a detour of this share of the way to its neighbour of this rank. */
const LONELINESS = { weight: 0.5, rank: 8 };
/** A route chooses among so many stops for each that it will hold, and these more. */
const CANDIDATES = { each: 3, more: 20 };
/** A lighter stop counts as this share of the mean. */
const LEAST_BULK = 0.1;

/** A stop that a route may take: where it would go in, and what that would add. */
interface Candidate {
  readonly stop: number;
  after: number;
  detour: number;
}

/** How many stops a full route holds, on average. */
export function stopsPerRoute({ load, stopCount, fleets: [{ capacity, agent }] }: Instance): number {
  const meanLoad = load.reduce((sum, amount) => sum + amount, 0) / stopCount;
  return Math.min(meanLoad > 0 ? capacity / meanLoad : Infinity, agent.maxStops, stopCount);
}

/** Stops are left out once the agents or the allowance run out. Needs: `hasOnlyCapacities`, and many stops. */
export function sequentialRoutes(
  instance: Instance,
  stops: readonly number[],
  neighbours: Neighbours,
  allowance: Allowance,
): DraftRoute[] {
  const builder = new RouteBuilder(instance, stops, neighbours);
  const routes: DraftRoute[] = [];
  while (!builder.isDone && routes.length < instance.agentCount && allowance.spend(0)) {
    routes.push({ fleet: 0, order: builder.build() });
  }
  return routes;
}

class RouteBuilder {
  private readonly instance: Instance;
  private readonly neighbours: Neighbours;
  private readonly base: number;
  private readonly size: number;
  /** For each stop: the way to it from the base, the room that it uses against the mean, and NaN or its `worthOf`. */
  private readonly home: Float64Array;
  private readonly bulk: Float64Array;
  private readonly worth: Float64Array;
  /** The stops that are left, the farthest last. */
  private readonly waiting: number[];
  private readonly likeliest: KBest;
  /** For each site on a route, the next and the cost to it. */
  private readonly next: Int32Array;
  private readonly legs: Float64Array;

  constructor(instance: Instance, stops: readonly number[], neighbours: Neighbours) {
    const [{ start, capacity, agent }] = instance.fleets;
    this.instance = instance;
    this.neighbours = neighbours;
    this.base = start;
    this.size = stopsPerRoute(instance);
    this.home = instance.load.map((_, stop) => instance.cost(start, stop));
    this.bulk = instance.load.map((load) =>
      Math.max(LEAST_BULK, this.size * Math.max(load / capacity || 0, 1 / agent.maxStops)),
    );
    this.worth = new Float64Array(instance.stopCount).fill(Number.NaN);
    this.waiting = stops.toSorted((a, b) => this.home[a] - this.home[b]);
    this.likeliest = new KBest(Math.ceil(CANDIDATES.each * this.size) + CANDIDATES.more);
    this.next = new Int32Array(instance.nowhere + 1).fill(-1);
    this.legs = new Float64Array(instance.nowhere + 1);
  }

  get isDone(): boolean {
    return this.waiting.length === 0;
  }

  build(): number[] {
    const { base, next, waiting } = this;
    const { load, fleets } = this.instance;
    const seed = waiting.pop() as number;
    const scanned = waiting.splice(this.shortlist(seed));
    let candidates = Array.from(this.likeliest.items.subarray(0, this.likeliest.count), (stop) => ({
      stop,
      after: base,
      detour: this.detourOnWayTo(seed, stop),
    }));
    this.link(base, seed);
    this.link(seed, base);
    for (let room = fleets[0].capacity - load[seed], size = 1; size < fleets[0].agent.maxStops; size++) {
      candidates = candidates.filter(({ stop }) => next[stop] < 0 && load[stop] <= room);
      const chosen = this.bestOf(candidates);
      if (chosen === undefined) break;
      const { stop, after } = chosen;
      this.link(stop, next[after]);
      this.link(after, stop);
      room -= load[stop];
      for (const candidate of candidates) if (candidate !== chosen) this.update(candidate, after, stop);
    }
    for (const stop of scanned) if (next[stop] < 0) waiting.push(stop);
    const order: number[] = [];
    for (let stop = next[base]; stop !== base; stop = next[stop]) order.push(stop);
    return order;
  }

  /** Fills `likeliest`. Returns how far down `waiting` it looked, before the stops were too near the base to compete. */
  private shortlist(seed: number): number {
    const { waiting, likeliest } = this;
    let mostWorth = 0;
    let at = waiting.length;
    likeliest.clear();
    while (at > 0 && -mostWorth - this.farness(waiting[at - 1]) < likeliest.bar) {
      const stop = waiting[--at];
      mostWorth = Math.max(mostWorth, this.worthOf(stop));
      likeliest.offer(stop, this.keyOf(stop, this.detourOnWayTo(seed, stop)));
    }
    return at;
  }

  private bestOf(candidates: readonly Candidate[]): Candidate | undefined {
    let best: Candidate | undefined;
    let least = Infinity;
    for (const candidate of candidates) {
      const key = this.keyOf(candidate.stop, candidate.detour);
      if (!(key < least)) continue;
      best = candidate;
      least = key;
    }
    return best;
  }

  /** After `added` has gone in behind `before`. */
  private update(candidate: Candidate, before: number, added: number): void {
    const { base, next, legs } = this;
    if (candidate.after === before) {
      candidate.detour = Infinity;
      this.tryAfter(candidate, base);
      for (let site = next[base]; site !== base; site = next[site]) this.tryAfter(candidate, site);
      return;
    }
    // By the triangle inequality, most are too far from the two new legs.
    const way = this.instance.cost(candidate.stop, added);
    if (2 * (way - legs[before]) < candidate.detour) this.tryAfter(candidate, before);
    if (2 * (way - legs[added]) < candidate.detour) this.tryAfter(candidate, added);
  }

  private tryAfter(candidate: Candidate, site: number): void {
    const { instance } = this;
    const way = instance.cost(site, candidate.stop);
    if (2 * (way - this.legs[site]) >= candidate.detour) return;
    const detour = way + instance.cost(candidate.stop, this.next[site]) - this.legs[site];
    if (!(detour < candidate.detour)) return;
    candidate.detour = detour;
    candidate.after = site;
  }

  private link(from: number, to: number): void {
    this.next[from] = to;
    this.legs[from] = this.instance.cost(from, to);
  }

  private detourOnWayTo(seed: number, stop: number): number {
    return this.home[stop] + this.instance.cost(stop, seed) - this.home[seed];
  }

  /** The lower the better. */
  private keyOf(stop: number, detour: number): number {
    return (detour - this.worthOf(stop)) / this.bulk[stop] - this.farness(stop);
  }

  private farness(stop: number): number {
    return (FARNESS_WEIGHT * 2 * this.home[stop]) / this.size;
  }

  private worthOf(stop: number): number {
    if (Number.isNaN(this.worth[stop]))
      this.worth[stop] = LONELINESS.weight * this.instance.cost(stop, this.neighbours.of(stop)[LONELINESS.rank - 1]);
    return this.worth[stop];
  }
}
