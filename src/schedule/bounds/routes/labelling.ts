/**
 * The host's side of kernels/ng-routes: which paths count as routes, and the search for the cheapest of them.
 * It begins with few neighbours and only the resources that seem to bind, and takes on what a bound turns out to need.
 * Source: Roberti and Mingozzi, "Dynamic ng-path relaxation for the delivery man problem", 2014.
 */
import type { Allowance } from "../../../core/budget.ts";
import { binary, type Exports } from "../../../core/generated/ng-routes.ts";
import { Kernel } from "../../../core/kernel.ts";
import { KBest } from "../../../structures/k-best.ts";
import { fullnessOf, isInTime, type Network, shareOfDay } from "./network.ts";

/** The stops that one agent visits in one network, perhaps some of them twice. */
export interface Path {
  readonly network: number;
  readonly stops: readonly number[];
}

/** What a search pays: reduced costs. */
export type Prices = Pick<Arrays, "legCosts" | "firstCosts" | "lastCosts" | "penalties" | "cutMembers" | "cutMemories">;
type Arrays = ReturnType<typeof allocate>;

/** For each stop and each span of its window: a time before the span, and the least cost of a way there by its end. */
export interface Profile {
  readonly times: Float64Array;
  readonly costs: Float64Array;
}

/** Paths are of no interest if they cost `most` or more, once the `rest` of the way, in the other direction, is added. */
export interface Bar {
  readonly rest: Profile;
  readonly most: number;
}

/** A `quick` search may miss the cheapest path. A `plain` one leaves out subset-row cuts, and the load beside the time. */
export type Mode = "quick" | "plain" | "exact";

/** These are the kernel's. */
export const MOST_SUBSET_ROWS = 128;
export const BUCKETS = 128;
const ENDLESS = -2;
const NEIGHBOUR_SLOTS = 32;
const BUCKET_BYTES = 24;
const LABEL_BYTES = 56;
const STATE_BYTES = 48;

const FIRST_NEIGHBOURS = 4;
const MOST_NEIGHBOURS = 24;
/** Paths that are this full on average are taken to be held back by their capacity. */
const FULL = 0.85;
/** And paths that take this share of the day, by their windows. */
const LONG = 0.65;
const WORK_BETWEEN_CHECKS = 100_000;

export class Labelling {
  readonly prices: Prices;
  /** After a search: for each stop, the least cost of a path that ends there. */
  readonly endCosts: Float64Array;
  /** Otherwise the load stands in for the time. */
  keepsTime: boolean;
  keepsLoad: boolean;
  /** Of the last search. */
  lastWork = 0;
  private readonly networks: readonly Network[];
  private readonly stopCount: number;
  private readonly mostLabels: number;
  private readonly mostInFront: number;
  private readonly kernel = new Kernel<Exports>(binary);
  private readonly arrays: Arrays;
  private readonly neighbourCounts: Uint8Array;
  private loadedDurations: Float64Array | undefined;

  /** `known` are the paths of a valid plan. A search takes about 100 bytes for each of `mostLabels`. */
  constructor(networks: readonly Network[], known: readonly Path[], mostLabels: number) {
    const [{ opens, legs }] = networks;
    this.networks = networks;
    this.stopCount = opens.length;
    this.mostLabels = Math.min(mostLabels, 10 * (this.stopCount + 2) ** 3);
    this.mostInFront = Math.ceil(this.mostLabels / this.stopCount / 4);
    this.arrays = allocate(this.kernel, this.stopCount, this.mostLabels, this.mostInFront);
    this.arrays.pointers.set(Object.values(this.arrays).map(({ byteOffset }) => byteOffset));
    this.prices = this.arrays;
    this.endCosts = this.arrays.endCosts;
    this.neighbourCounts = new Uint8Array(this.stopCount);

    const fullness = known.reduce((sum, { network, stops }) => sum + fullnessOf(networks[network], stops), 0);
    const loadMayBind = networks.some((network) => fullnessOf(network, [...opens.keys()]) > 1);
    const loadBinds = loadMayBind && fullness > FULL * known.length;
    const timeBinds = known.some(({ network, stops }) => !isInTime(networks[network], [...stops, ...stops]));
    const hasDeadlines = networks.every(({ closes }) => closes.every((close) => close < Infinity));
    // Both together take many times the labels, so at first only the tighter one is kept.
    const dayShare = known.reduce((sum, { network, stops }) => sum + shareOfDay(networks[network], stops), 0);
    const timeLeads = timeBinds && hasDeadlines && dayShare > LONG * known.length;
    this.keepsLoad = loadBinds ? !timeLeads : !hasDeadlines;
    this.keepsTime = loadBinds ? timeLeads : hasDeadlines || timeBinds;
    for (let stop = 0; stop < this.stopCount; stop++) this.befriendNearest(stop, legs.durations);
  }

  /** An exact search at the present prices is more than a plain one. */
  get isRich(): boolean {
    return (this.keepsTime && this.keepsLoad) || this.prices.penalties[0] > 0;
  }

  /** Finds `endCosts` at the `prices`; false if the allowance or the memory ends first. */
  search(network: Network, mode: Mode, allowance: Allowance, bar?: Bar): boolean {
    const { arrays, stopCount, keepsTime } = this;
    const { exports } = this.kernel;
    const { loads, capacity } = network;
    const durations = keepsTime ? network.legs.durations : loads;
    if (durations !== this.loadedDurations) arrays.durations.set(durations);
    this.loadedDurations = durations;
    for (const name of ["firstArrivals", "opens"] as const) arrays[name].set(keepsTime ? network[name] : loads);
    for (const name of ["lastStarts", "closes"] as const) {
      if (keepsTime) arrays[name].set(network[name]);
      else arrays[name].fill(capacity);
    }
    if (keepsTime && this.keepsLoad && mode !== "plain") arrays.loads.set(loads);
    else arrays.loads.fill(0);

    const stride = keepsTime ? stopCount : 0;
    this.lastWork = 0;
    for (;;) {
      const { mostLabels, mostInFront } = this;
      exports.begin(
        arrays.pointers.byteOffset,
        stopCount,
        mostLabels,
        mostInFront,
        stride,
        capacity,
        mode !== "quick",
        mode !== "plain",
      );
      if (bar !== undefined) this.setBar(bar, network);
      let queued: number;
      let work: number;
      do {
        queued = exports.advance(WORK_BETWEEN_CHECKS, arrays.route.length);
        work = exports.takeWork();
        this.lastWork += work;
      } while (allowance.spend(work) && queued > 0);
      if (queued !== ENDLESS || !allowance.spend(0)) return queued === 0;
      if (!this.forbidCycles(this.stopsTo(0), MOST_NEIGHBOURS)) return false;
    }
  }

  /** The stops of the path that has a finite one of the `endCosts`. */
  stopsTo(last: number): number[] {
    return Array.from(this.arrays.route.subarray(0, this.kernel.exports.trace(last))).reverse();
  }

  /** Of the last search. */
  profile(): Profile {
    const costs = this.arrays.leastCosts.slice();
    for (let at = 1; at < costs.length; at++)
      if (at % BUCKETS > 0 && costs[at - 1] < costs[at]) costs[at] = costs[at - 1];
    return { times: this.bucketTimes(), costs };
  }

  admits({ network, stops }: Path): boolean {
    if (this.keepsLoad && fullnessOf(this.networks[network], stops) > 1) return false;
    if (this.keepsTime && !isInTime(this.networks[network], stops)) return false;
    return cyclesOf(stops).every(([stop, ...between]) => between.some((other) => !this.remembers(other, stop)));
  }

  /** Rules out a path's cycles of up to `longest` stops, where there is room to. True if anything changed. */
  forbidCycles(stops: readonly number[], longest: number): boolean {
    let changed = false;
    for (const [stop, ...between] of cyclesOf(stops)) {
      const forgetful = new Set(between.filter((other) => !this.remembers(other, stop)));
      if (between.length >= longest || [...forgetful].some((other) => this.neighbourCounts[other] === MOST_NEIGHBOURS))
        continue;
      for (const other of forgetful) this.befriend(other, stop);
      changed ||= forgetful.size > 0;
    }
    return changed;
  }

  exceeds({ network, stops }: Path): boolean {
    return fullnessOf(this.networks[network], stops) > 1 || !isInTime(this.networks[network], stops);
  }

  /** From now on keeps the capacity or the windows, if the path breaks them. True if anything changed. */
  forbidExcess({ network, stops }: Path): boolean {
    const [keptLoad, keptTime] = [this.keepsLoad, this.keepsTime];
    this.keepsLoad ||= fullnessOf(this.networks[network], stops) > 1;
    this.keepsTime ||= !isInTime(this.networks[network], stops);
    return this.keepsLoad !== keptLoad || this.keepsTime !== keptTime;
  }

  private bucketTimes(): Float64Array {
    const { opens, bucketScales } = this.arrays;
    const times = new Float64Array(this.stopCount * BUCKETS);
    for (let stop = 0, at = 0; stop < this.stopCount; stop++) {
      const width = bucketScales[stop] > 0 ? 1 / bucketScales[stop] : 0;
      // A little early, so that no rounding can matter.
      for (let bucket = 0; bucket < BUCKETS; bucket++) times[at++] = opens[stop] + (bucket && bucket - 0.01) * width;
    }
    return times;
  }

  private setBar({ rest, most }: Bar, { loads, capacity }: Network): void {
    const { mostCosts } = this.arrays;
    const times = this.bucketTimes();
    for (let stop = 0; stop < this.stopCount; stop++) {
      const first = stop * BUCKETS;
      // Both ways carry the stop's own load.
      const room = this.keepsTime ? 0 : capacity + loads[stop];
      for (let head = first, tail = first + BUCKETS - 1; head < first + BUCKETS; head++) {
        while (tail >= first && times[head] + rest.times[tail] > room) tail--;
        mostCosts[head] = tail < first ? -Infinity : most - rest.costs[tail];
      }
    }
    this.kernel.exports.lowerCeilings();
  }

  private remembers(stop: number, neighbour: number): boolean {
    return this.arrays.ranks[neighbour * this.stopCount + stop] > 0;
  }

  private befriend(stop: number, neighbour: number): void {
    this.arrays.neighbours[stop * NEIGHBOUR_SLOTS + this.neighbourCounts[stop]] = neighbour;
    this.arrays.ranks[neighbour * this.stopCount + stop] = ++this.neighbourCounts[stop];
  }

  /** Those from which it is quickest to reach, of the stops to which a path could go back. */
  private befriendNearest(stop: number, durations: Float64Array): void {
    const { stopCount } = this;
    const { costs } = this.networks[0].legs;
    const nearest = new KBest(FIRST_NEIGHBOURS);
    for (let other = 0, at = stop * stopCount; other < stopCount; other++, at++)
      if (costs[at] < Infinity) nearest.offer(other, durations[at]);
    for (const other of nearest.items.subarray(0, nearest.count)) this.befriend(stop, other);
  }
}

/** What a search pays for these stops in turn, without the way to the end. */
export function priceOfPath(prices: Prices, stops: readonly number[]): number {
  const { firstCosts, legCosts, penalties, cutMembers, cutMemories } = prices;
  const words = MOST_SUBSET_ROWS / 32;
  let price = stops.length > 0 ? firstCosts[stops[0]] : 0;
  for (let at = 1; at < stops.length; at++) price += legCosts[stops[at - 1] * firstCosts.length + stops[at]];
  for (let word = 0; word < words && penalties[32 * word] > 0; word++) {
    let odd = 0;
    for (const stop of stops) {
      const members = cutMembers[stop * words + word];
      odd &= cutMemories[stop * words + word];
      for (let due = odd & members; due !== 0; due &= due - 1)
        price += penalties[32 * word + 31 - Math.clz32(due & -due)];
      odd ^= members;
    }
  }
  return price;
}

/** From each visit up to the next visit of the same stop. */
function cyclesOf(stops: readonly number[]): number[][] {
  return stops.flatMap((stop, at) => {
    const again = stops.indexOf(stop, at + 1);
    return again < 0 ? [] : [stops.slice(at, again)];
  });
}

/** In the kernel's order. Rows are read two at a time, so one more than the stops is read. */
function allocate(kernel: Kernel<Exports>, stops: number, mostLabels: number, mostInFront: number) {
  return kernel.allocate({
    legCosts: [Float64Array, stops * stops + 1],
    firstCosts: [Float64Array, stops],
    lastCosts: [Float64Array, stops],
    /** For each subset-row cut: what every second visit to its members costs. */
    penalties: [Float64Array, MOST_SUBSET_ROWS],
    /** For each stop, a bit for each cut of which it is a member, or at which a path keeps count. */
    cutMembers: [Uint32Array, (stops * MOST_SUBSET_ROWS) / 32],
    cutMemories: [Uint32Array, (stops * MOST_SUBSET_ROWS) / 32],
    durations: [Float64Array, stops * stops + 1],
    firstArrivals: [Float64Array, stops],
    lastStarts: [Float64Array, stops],
    opens: [Float64Array, stops],
    closes: [Float64Array, stops + 1],
    loads: [Float64Array, stops],
    neighbours: [Int32Array, stops * NEIGHBOUR_SLOTS],
    /** By neighbour and then by stop: its place among the stop's neighbours, from 1, or 0. */
    ranks: [Uint8Array, stops * stops],
    endCosts: [Float64Array, stops],
    /** For each stop, by bucket: the least cost of a label, and the cost from which one is dropped. */
    leastCosts: [Float64Array, stops * BUCKETS],
    mostCosts: [Float64Array, stops * BUCKETS],
    route: [Int32Array, 3 * stops + 20],
    endLabels: [Uint32Array, stops],
    ceilings: [Float64Array, stops + 1],
    remembered: [Int32Array, NEIGHBOUR_SLOTS],
    savedCeilings: [Float64Array, NEIGHBOUR_SLOTS],
    bucketScales: [Float64Array, stops],
    buckets: [Uint8Array, stops * BUCKETS * BUCKET_BYTES],
    frontSizes: [Int32Array, stops],
    fronts: [Uint8Array, stops * mostInFront * STATE_BYTES],
    labels: [Uint8Array, mostLabels * LABEL_BYTES],
    queue: [Float64Array, 2 * mostLabels + 2],
    /** Where each of these is. */
    pointers: [Uint32Array, 32],
  });
}
