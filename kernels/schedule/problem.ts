/** The stops, fleets and costs of src/schedule/instance.ts, as the search sees them. */
import { allocate, create, Slab, spend } from "./base";
import { compute, hasFormula } from "./formula";
import { Route } from "./routes";

/** The host's cost between two sites. */
declare function measure(from: i32, to: i32): f64;
/** Has the host write the stops nearest to `stop`, nearest first, as `neighbourCount` indices. */
declare function findNeighbours(stop: i32, list: usize): void;

const CACHED_ROW = 256;
const MOST_CACHED = 1 << 20;

/** A stop, or the head or tail of a route. What an insertion scan reads comes first, to share a cache line. */
@unmanaged
export class Node {
  next: Node;
  site: i32;
  /** The cost to the next node. */
  leg: f64;
  /** When service starts at the earliest: for a head the departure, for a tail the finish. */
  start: f64;
  /** The latest start that keeps the rest of the route in time. */
  latest: f64;
  service: f64;
  previous: Node;
  /** UNSERVED for a stop on no route. */
  route: Route;
  load: f64;
  open: f64;
  close: f64;
  /** The time from the start to the finish if the agent never waited. Kept only when the finish is minimised. */
  rest: f64;
  /** The times between windows, as close and opening in turn. */
  breaks: Slab<f64>;
  breakCount: i32;
  prize: f64;
  /** What serving the stop is worth to the present aim. */
  worth: f64;
  /** The weight of its worth against the time that it takes, when stops compete for a place. */
  appeal: f64;
  roundTrip: f64;
  neighbours: Slab<Node>;
  /** `next` in the best routes so far. */
  bestNext: Node;
  stamp: i32;
  required: bool;
  servable: bool;

  @inline
  get isStop(): bool {
    return this.site < stopCount;
  }

  @inline
  get served(): bool {
    return changetype<usize>(this.route) !== 0;
  }

  /** Serving it could make a plan better even at some cost. */
  @inline
  get wanted(): bool {
    return this.required || this.prize > 0;
  }

  /** The first moment from `time` on at which service may start; Infinity if there is none. */
  @inline
  startAt(time: f64): f64 {
    if (time > this.close) return Infinity;
    return this.breakCount === 0 ? later(time, this.open) : skipBreak(this, later(time, this.open), 1);
  }

  /** The last moment up to `time` at which service may start. Needs: the stop opens by then. */
  @inline
  startBy(time: f64): f64 {
    return this.breakCount === 0 ? sooner(time, this.close) : skipBreak(this, sooner(time, this.close), 0);
  }
}

/** `max` and `min` in one instruction, without their care for NaN and -0. */
export function later(time: f64, other: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(time), f64x2.splat(other)), 0);
}

export function sooner(time: f64, other: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(time), f64x2.splat(other)), 0);
}

/** Moves a time that falls in a break to the break's beginning (side 0) or its end (side 1). */
function skipBreak(stop: Node, time: f64, side: i32): f64 {
  for (let index = 0; index < stop.breakCount && time > stop.breaks[index]; index += 2) {
    if (time < stop.breaks[index + 1]) return stop.breaks[index + side];
  }
  return time;
}

@unmanaged
export class Fleet {
  index: i32;
  /** Agents with no route. */
  idle: i32;
  start: i32;
  end: i32;
  from: f64;
  until: f64;
  capacity: f64;
  pace: f64;
  cooldown: f64;
}

export let stopCount = 0;
export let stops = changetype<Slab<Node>>(0);
export let servable = changetype<Slab<Node>>(0);
export let servableCount = 0;
export let fleets = changetype<Slab<Fleet>>(0);
export let fleetCount = 0;
export let neighbourCount = 0;
export let minimizeFinish = false;
/** Times matter: there is a deadline somewhere, or the finish is minimised. */
export let timed = false;
export let siteCount = 0;
/** All costs, by the site left and by the site reached; null when they come from a formula or from the host. */
export let outward = changetype<Slab<f64>>(0);
export let inward = changetype<Slab<f64>>(0);
/** What the tables hold for a missing way: dearer than any plan, but routes may take it on their way to being valid. */
export let noWay: f64 = Infinity;
let neighbourLists: usize = 0;
/** Direct-mapped entries of two words: a pair of sites and its cost. */
let cache = changetype<Slab<i64>>(0);
let cacheMask = 0;
let symmetric = false;

/** Then add every stop in order and every fleet, and call `useTable` or `useMeasure`. */
export function openProblem(stopTotal: i32, fleetTotal: i32, sites: i32, neighbours: i32, finish: bool): void {
  stops = allocate<Node>(stopTotal);
  servable = allocate<Node>(stopTotal);
  fleets = allocate<Fleet>(fleetTotal);
  neighbourLists = heap.alloc(<usize>stopTotal * neighbours * sizeof<Node>());
  siteCount = sites;
  neighbourCount = neighbours;
  minimizeFinish = finish;
  timed = finish;
}

export function addStop(open: f64, close: f64, service: f64, load: f64, prize: f64, required: bool): void {
  const stop = create<Node>();
  stop.site = stopCount;
  stop.open = open;
  stop.close = close;
  stop.service = service;
  stop.load = load;
  stop.prize = prize;
  stop.required = required;
  stops[stopCount++] = stop;
  if (close < Infinity) timed = true;
}

/** Returns where to write the `count` times of the stop's breaks. */
export function addBreaks(index: i32, count: i32): Slab<f64> {
  const stop = stops[index];
  stop.breaks = allocate<f64>(count);
  stop.breakCount = count;
  return stop.breaks;
}

/** Lets the search serve a stop. Routes are first built in the order of these calls. */
export function admitStop(index: i32, roundTrip: f64): void {
  const stop = stops[index];
  stop.servable = true;
  stop.roundTrip = roundTrip;
  servable[servableCount++] = stop;
}

export function addFleet(
  count: i32,
  start: i32,
  end: i32,
  from: f64,
  until: f64,
  capacity: f64,
  pace: f64,
  cooldown: f64,
): void {
  const fleet = create<Fleet>();
  fleet.index = fleetCount;
  fleet.idle = count;
  fleet.start = start;
  fleet.end = end;
  fleet.from = from;
  fleet.until = until;
  fleet.capacity = capacity;
  fleet.pace = pace;
  fleet.cooldown = cooldown;
  fleets[fleetCount++] = fleet;
  if (until < Infinity) timed = true;
}

/** Returns where to write all costs, row-major; then call `closeTable`. */
export function useTable(): Slab<f64> {
  outward = allocate<f64>(siteCount * siteCount);
  return outward;
}

export function closeTable(): void {
  const cells = siteCount * siteCount;
  let dearest: f64 = 0;
  let missing = false;
  for (let cell = 0; cell < cells; cell++) {
    if (outward[cell] === Infinity) missing = true;
    else dearest = later(dearest, outward[cell]);
  }
  if (missing) {
    noWay = dearest > 0 ? 8 * dearest * <f64>siteCount : 1;
    for (let cell = 0; cell < cells; cell++) outward[cell] = sooner(outward[cell], noWay);
  }
  inward = outward;
  if (isSymmetric()) return;
  inward = allocate<f64>(cells);
  for (let from = 0; from < siteCount; from++) {
    for (let to = 0; to < siteCount; to++) inward[to * siteCount + from] = outward[from * siteCount + to];
  }
}

function isSymmetric(): bool {
  for (let from = 0; from < siteCount; from++) {
    for (let to = 0; to < from; to++)
      if (outward[from * siteCount + to] !== outward[to * siteCount + from]) return false;
  }
  return true;
}

export function useMeasure(sameBothWays: bool): void {
  cacheMask = min(CACHED_ROW << (32 - clz(siteCount)), MOST_CACHED) - 1;
  cache = allocate<i64>(2 * (cacheMask + 1));
  symmetric = sameBothWays;
}

// biome-ignore lint/complexity/noStaticOnlyClass: biome parses `@inline` only on methods
export class Costs {
  @inline
  static get tabled(): bool {
    return changetype<usize>(outward) !== 0;
  }

  @inline
  static between(from: i32, to: i32): f64 {
    return Costs.tabled ? outward[from * siteCount + to] : lookUp(from, to);
  }
}

export function lookUp(from: i32, to: i32): f64 {
  spend(1);
  return hasFormula() ? inline.always(compute(from, to)) : recall(from, to);
}

function recall(from: i32, to: i32): f64 {
  const row = symmetric ? min(from, to) : from;
  const column = from + to - row;
  const entry = 2 * ((row * (CACHED_ROW + 1) + (column & (CACHED_ROW - 1))) & cacheMask);
  const pair = ~(((<i64>row) << 32) | <i64>column);
  spend(1);
  if (cache[entry] !== pair) {
    spend(10);
    cache[entry] = pair;
    cache[entry + 1] = reinterpret<i64>(measure(row, column));
  }
  return reinterpret<f64>(cache[entry + 1]);
}

export function neighboursOf(stop: Node): Slab<Node> {
  if (changetype<usize>(stop.neighbours) === 0) loadNeighbours(stop);
  return stop.neighbours;
}

function loadNeighbours(stop: Node): void {
  const list = neighbourLists + <usize>stop.site * neighbourCount * sizeof<Node>();
  findNeighbours(stop.site, list);
  stop.neighbours = changetype<Slab<Node>>(list);
  for (let rank = 0; rank < neighbourCount; rank++) stop.neighbours[rank] = stops[changetype<Slab<i32>>(list)[rank]];
  spend(1000);
}
