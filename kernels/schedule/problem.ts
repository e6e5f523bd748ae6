/** The stops and fleets of src/schedule/instance.ts, and the routes that join them. Limits come raised by their tolerance. */
import { Slab } from "../shared/memory";
import { spend } from "../shared/work";
import { Measure } from "./legs";

/** The problem as a whole. Each flag stands for rules that cost nothing while it is off. */
// biome-ignore lint/complexity/noStaticOnlyClass: these become globals that any file may set
export class Problem {
  static stopCount: i32 = 0;
  static stops: Slab<Node> = changetype<Slab<Node>>(0);
  /** The same, by their sites. */
  static stopAt: Slab<Node> = changetype<Slab<Node>>(0);
  static fleetCount: i32 = 0;
  static fleets: Slab<Fleet> = changetype<Slab<Fleet>>(0);
  static kinds: i32 = 1;
  /** What a unit too much of each kind of load weighs, against one of the first kind. */
  static kindWeights: Slab<f64> = changetype<Slab<f64>>(0);
  /** Sites at one place have the same number. Only with `setups`. */
  static placeOf: Slab<i32> = changetype<Slab<i32>>(0);
  static changeCost: f64 = 0;
  static minimizeFinish: bool = false;
  static minimizeAgents: bool = false;
  /** A tie, as src/core/rounding.ts has it: up to this share of a sum, and at most `widestTie`. */
  static tie: f64 = 0;
  static widestTie: f64 = 0;

  /** There is a deadline somewhere, or time costs something. */
  static timed: bool = false;
  /** A route's load is not just one sum. */
  static loadsVary: bool = false;
  /** Not every fleet may serve every stop. */
  static restricted: bool = false;
  static setups: bool = false;
  static releases: bool = false;
  static reloads: bool = false;
  static lateness: bool = false;
  static severalWindows: bool = false;
  static severalSpaces: bool = false;
  static bundles: bool = false;
  /** There is more to a route than its legs' cost, its windows and one sum of loads. */
  static detailed: bool = false;
}

/** One kind of load at a node. */
@unmanaged
export class Amounts {
  delivered: f64;
  collected: f64;
  /** Of a shipment: above 0 at its pickup, and below at its delivery. */
  shipped: f64;
  /** On the leg after the node, and the most on the legs of the trip up to that one and from that one on. */
  aboard: f64;
  peakBefore: f64;
  peakAfter: f64;
}

/** One kind of load in a fleet. */
@unmanaged
export class Hold {
  capacity: f64;
  /** What an agent that is under way has aboard, and how much of that is shipments. */
  aboard: f64;
  shipped: f64;
}

@unmanaged
export class Window {
  open: f64;
  close: f64;
  /** The close, with its tolerance. */
  deadline: f64;
}

/** That another stop of the same route must come first, or later. */
@unmanaged
export class Precedence {
  other: Node;
  otherFirst: bool;
  next: Precedence;
}

/**
 * A stop, a reload, a break, or the head or tail of a route. On a route it sums up the stretch from the head to itself,
 * and the stretch from itself to the tail. What a scan for insertions reads comes first, to share a cache line.
 */
@unmanaged
export class Node {
  next: Node;
  site: i32;
  /** The cost to the next node. */
  leg: f64;
  /** When it starts at the earliest: for a head the departure, for a tail the finish. */
  start: f64;
  /** The latest start that keeps the rest of the route in time. */
  latest: f64;
  /** How long it takes where it stands, with its setup. */
  service: f64;
  previous: Node;
  /** UNSERVED for a stop on no route. */
  route: Route;
  /** Of the first kind. */
  load: f64;
  windowCount: i32;
  isStop: bool;
  isReload: bool;
  /** Under way: its load is aboard no agent yet. */
  unfetched: bool;
  /** It leads a bundle that is more than one shipment. */
  tied: bool;

  /** The opening of the first window, and the deadline of the last. */
  open: f64;
  close: f64;
  /** Without its setup. */
  duration: f64;
  /** The time from its start to the finish if the agent never waited. */
  rest: f64;
  // The stretch from the head: its cost, travel time and distance up to this node.
  cost: f64;
  /** The time from the departure to its start if the agent never waited, and the last departure that is in time. */
  elapsed: f64;
  lastDeparture: f64;
  travelTime: f64;
  distance: f64;
  /** The soonest finish that the windows after it allow. */
  soonestFinish: f64;
  /** For the shipment being tried: the least detour to its delivery from here on, while its load fits. */
  leastDetour: f64;
  /** The head or the reload where its trip begins. */
  trip: Node;
  position: i32;
  /** A bit for each break that the load on the next leg rules out. */
  barredBreaks: u32;
  /** For each fleet, whether it may serve the stop; null for all. */
  allowed: Slab<bool>;
  amounts: usize;
  precedences: Precedence;
  /** The other stop of its shipment, or null. */
  partner: Node;
  isPickup: bool;
  servable: bool;
  /** In another thread's region. */
  elsewhere: bool;

  neighbours: Slab<Node>;
  stamp: i32;
  /** The first stop of its bundle, or itself. A leader holds `required`, `prize` and `skipCost` for the whole bundle. */
  leader: Node;
  nextInBundle: Node;
  /** How many required stops. */
  required: i32;
  /** `next` in the best routes so far. */
  bestNext: Node;
  prize: f64;
  skipCost: f64;
  /** What serving the stop is worth to the search's present aim. */
  worth: f64;
  /** The weight of its worth against the time that it takes, when stops compete for a place. */
  appeal: f64;
  roundTrip: f64;

  /** The last start that makes no later stop later than it is, and what each unit of time past that costs at least. */
  punctual: f64;
  lateRate: f64;
  setup: f64;
  release: f64;
  due: f64;
  lateCost: f64;
  /** `start` and `latest` for each number of breaks taken so far. */
  starts: Slab<f64>;
  latests: Slab<f64>;
  windows: usize;
  /** Among the problem's stops, or the fleet's breaks or reloads. */
  index: i32;
  bestIndex: i32;
  maxLoad: Slab<f64>;
  /** The fleet that serves it at no `changeCost`; null for any. */
  home: Fleet;

  @inline
  get served(): bool {
    return changetype<usize>(this.route) !== 0;
  }

  /** Serving it could make a plan better at any cost. */
  @inline
  get wanted(): bool {
    return this.required > 0 || this.prize > 0;
  }

  @inline
  amount(kind: i32): Amounts {
    return changetype<Amounts>(this.amounts + <usize>kind * offsetof<Amounts>());
  }

  @inline
  window(index: i32): Window {
    return changetype<Window>(this.windows + <usize>index * offsetof<Window>());
  }

  @inline
  allows(fleet: Fleet): bool {
    return changetype<usize>(this.allowed) === 0 || this.allowed[fleet.index];
  }

  @inline
  changeCostWith(fleet: Fleet): f64 {
    return changetype<usize>(this.home) === 0 || this.home === fleet ? 0 : Problem.changeCost;
  }

  /** How long it takes for an agent that comes from `site`. */
  @inline
  serviceFrom(site: i32): f64 {
    const setsUp = Problem.setups && Problem.placeOf[site] !== Problem.placeOf[this.site];
    return setsUp ? this.setup + this.duration : this.duration;
  }

  /** The first moment from `time` on at which it may start; Infinity if there is none. */
  @inline
  startAt(time: f64): f64 {
    if (time > this.close) return Infinity;
    return later(time, this.windowCount === 1 ? this.open : this.window(windowFor(this, time)).open);
  }

  /** The last moment up to `time` at which it may start. Needs: it opens by then. */
  @inline
  startBy(time: f64): f64 {
    return this.windowCount === 1 ? sooner(time, this.close) : lastStartBy(this, time);
  }
}

/** The first window that has not closed by `time`, or else the last. Time: O(log windows), with no branch to mispredict. */
export function windowFor(node: Node, time: f64): i32 {
  let first = 0;
  for (let left = node.windowCount; left > 1; left -= left >> 1) {
    const middle = first + (left >> 1);
    first = select<i32>(middle, first, time > node.window(middle - 1).deadline);
    spend(1);
  }
  return first;
}

function lastStartBy(node: Node, time: f64): f64 {
  const index = windowFor(node, time);
  return sooner(time, node.window(index - <i32>(index > 0 && time < node.window(index).open)).deadline);
}

@unmanaged
export class Fleet {
  index: i32;
  /** Agents with no route. */
  idle: i32;
  start: i32;
  end: i32;
  costs: Measure;
  times: Measure;
  /** Null unless distance has a limit, or a cost that is not part of `travelCost`. */
  distances: Measure;
  maxStops: i32;
  from: f64;
  until: f64;
  /** For the first kind of load. */
  capacity: f64;
  pace: f64;
  cooldown: f64;
  /** When its first visit may start. */
  recharged: f64;
  /** Under way, this is counted against what the route costs if it serves no more, and so may be negative. */
  fixedCost: f64;
  travelCost: f64;
  distanceCost: f64;
  durationCost: f64;
  serviceCost: f64;
  maxDistance: f64;
  maxTravelTime: f64;
  maxDuration: f64;
  /** The tolerance in `maxDuration`. */
  durationSlack: f64;
  /** When an agent that is under way finishes if it serves no more; otherwise -Infinity. */
  idleFinish: f64;
  holds: usize;
  breaks: Slab<Node>;
  breakCount: i32;
  reloads: Slab<Node>;
  reloadCount: i32;
  /** Time that its breaks are sure to add to its route. */
  breakTime: f64;
  /** An empty route, in which to try a stop. */
  vacant: Route;
  /** It is under way, so its duration counts from `from`. */
  started: bool;
  /** It is in the middle of a trip, with its loads aboard. */
  carrying: bool;
  hasMaxLoad: bool;
  /** Its rules meet in ways that two stretches do not sum up, so the search has whole routes evaluated. */
  intricate: bool;

  @inline
  hold(kind: i32): Hold {
    return changetype<Hold>(this.holds + <usize>kind * offsetof<Hold>());
  }

  @inline
  get countsDuration(): bool {
    return this.durationCost > 0 || this.maxDuration < Infinity;
  }

  @inline
  get countsDistance(): bool {
    return changetype<usize>(this.distances) !== 0;
  }

  /** `leg` is the cost between the same sites. */
  @inline
  timeBetween(from: i32, to: i32, leg: f64): f64 {
    return (this.times === this.costs ? leg : this.times.between(from, to)) * this.pace;
  }

  @inline
  distanceBetween(from: i32, to: i32, leg: f64): f64 {
    return this.distances === this.costs ? leg : this.distances.between(from, to);
  }
}

@unmanaged
export class Route {
  head: Node;
  tail: Node;
  fleet: Fleet;
  /** Its stops. */
  size: i32;
  /** Capacity left for the first kind of load as it leaves; below 0 when overloaded, and Infinity if it may reload. */
  room: f64;
  stamp: i32;
  /** The bundle's turn in which it proved to have no room. */
  barred: i32;
  /** The load over capacity, by the weights of its kinds. */
  overload: f64;
  travel: f64;
  duration: f64;
  finish: f64;
  cost: f64;
  /** The part of the cost that is for lateness and changes. */
  penalty: f64;
  /** What the search minimises: the cost, and prices that steer it. */
  price: f64;
  /** Its place in `routes`. */
  rank: i32;
  committedFleet: Fleet;
  bestFleet: Fleet;
  /** Changed since the last commit. */
  touched: bool;
  /** Changed since the best routes were kept. */
  strayed: bool;
}

export const NO_NODE = changetype<Node>(0);
export const UNSERVED = changetype<Route>(0);

/** `max` and `min` in one instruction, without their care for NaN and -0. */
export function later(time: f64, other: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(time), f64x2.splat(other)), 0);
}

export function sooner(time: f64, other: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(time), f64x2.splat(other)), 0);
}

/** Apart by more than rounding. */
export function differ(value: f64, other: f64): bool {
  return value !== other && abs(value - other) > min(Problem.widestTie, Problem.tie * abs(other));
}
