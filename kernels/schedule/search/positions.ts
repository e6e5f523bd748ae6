/**
 * Prices the positions along a route for a stop, a shipment, or a stop with a reload, and keeps the cheapest. As in SISR,
 * it blinks: a position is overlooked now and then, so that the same ruin is not always rebuilt in the same way.
 * Time: O(1) a position, and for a shipment O(1) a pair of them; O(size) for each that the evaluator must confirm.
 */
import { Random } from "../../shared/random";
import { spend } from "../../shared/work";
import { chosen } from "../evaluate/extend";
import { lookUp, siteCount } from "../legs";
import { Fleet, later, NO_NODE, Node, Problem, Route, sooner } from "../problem";
import { addedOverload, hasRoomFor } from "./loads";
import { evaluateWith } from "./measure";
import { loadPrice, priceOf } from "./routes";
import {
  awaitRelease,
  follow,
  join,
  overtimeCost,
  overtimePrice,
  penaltyWeight,
  probe,
  secondProbe,
  Times,
} from "./stretches";

/** One position in this many is overlooked. */
const BLINK_INTERVAL = 100;

/** The best position so far: one or two nodes, each to follow a node of one route. After the same node, `first` leads. */
// biome-ignore lint/complexity/noStaticOnlyClass: these become globals that any file may set
export class Best {
  /** What it adds to the price of the routes; until one is found, what it must add less than. */
  static added: f64 = 0;
  static first: Node = changetype<Node>(0);
  static firstAfter: Node = changetype<Node>(0);
  static second: Node = changetype<Node>(0);
  static secondAfter: Node = changetype<Node>(0);
}

let untilBlink = BLINK_INTERVAL;

/** Tries each position from the node `from` up to the node `until`. A pickup brings its delivery along. */
export function tryStretch(stop: Node, route: Route, from: Node, until: Node): void {
  const fleet = route.fleet;
  let base: f64 = route.size === 0 ? fleet.fixedCost : 0;
  let overload: f64 = 0;
  spend(2);
  if (stop.load > route.room && stop.load > 0) {
    overload = stop.load - route.room - route.overload;
    overload = overload > 0 ? overload * loadPrice : 0;
    if (base + overload >= Best.added) return;
  }
  if (route.size + <i32>stop.isPickup >= fleet.maxStops || (Problem.restricted && !stop.allows(fleet))) return;
  if (Problem.detailed) {
    if (Problem.changeCost > 0) base += penaltyWeight * stop.changeCostWith(fleet);
    Scan.run(stop, route, from, until, base + overload, fleet.costs.tabled, Problem.timed, true, base);
  } else if (!fleet.costs.tabled) Scan.run(stop, route, from, until, base + overload, false, Problem.timed, false, 0);
  else if (Problem.timed) Scan.run(stop, route, from, until, base + overload, true, true, false, 0);
  else Scan.run(stop, route, from, until, base + overload, true, false, false, 0);
}

// biome-ignore lint/complexity/noStaticOnlyClass: biome parses `@inline` only on methods
class Scan {
  /**
   * Inlined, so that each call with constant flags becomes a loop of its own. Any position adds `least` beside its detour;
   * `base` is the part of that which is not for overload.
   */
  @inline
  static run(
    stop: Node,
    route: Route,
    from: Node,
    until: Node,
    least: f64,
    tabled: bool,
    timed: bool,
    detailed: bool,
    base: f64,
  ): void {
    const fleet = route.fleet;
    const costs = fleet.costs;
    const row = (<usize>(stop.site * siteCount)) << 3;
    const legsIn = changetype<usize>(costs.inward) + row;
    const legsOut = changetype<usize>(costs.outward) + row;
    const travelCost = fleet.travelCost;
    const soonestLeave = stop.open + stop.duration;
    let limit = Best.added - least;
    let visited = 8;
    let hasDetours = false;
    let reached = NO_NODE;
    let legOut: f64 = 0;
    for (let before = from; before !== until; before = before.next, visited++) {
      const after = before.next;
      if (timed && after.latest < soonestLeave) continue;
      if (timed && before.start > stop.close) break;
      if (detailed && stop.isPickup && !hasRoomFor(route, stop, before)) continue;
      let legIn = legOut;
      if (tabled) legIn = load<f64>(legsIn + ((<usize>before.site) << 3));
      else if (before !== reached || !costs.symmetric) legIn = lookUp(costs, before.site, stop.site);
      legOut = tabled ? load<f64>(legsOut + ((<usize>after.site) << 3)) : lookUp(costs, stop.site, after.site);
      reached = after;
      let extra = (legIn + legOut - before.leg) * travelCost;
      if (!(extra < limit)) continue;
      if (detailed) {
        if (timed && !Scan.mayBeInTime(fleet, before, stop, legIn, legOut)) continue;
        if (stop.isPickup && !hasDetours) findDetours(stop, route, before);
        hasDetours = true;
        if (stop.isPickup) tryShipment(stop, route, before, legIn, legOut, base);
        else tryStop(stop, route, before, legIn, legOut, base);
        limit = Best.added - least;
        continue;
      }
      if (timed) {
        const start = Times.next(fleet, before, before.start, stop, legIn * fleet.pace);
        const onward = start + Times.gap(fleet, stop, after, legOut * fleet.pace);
        if (onward > after.latest || start === Infinity) continue;
        if (overtimePrice > 0) {
          extra += overtimeCost(later(route.tail.start, onward + after.rest)) - overtimeCost(route.tail.start);
          if (extra >= limit) continue;
        }
      }
      if (Scan.blinks()) continue;
      limit = extra;
      Best.added = extra + least;
      Best.first = stop;
      Best.firstAfter = before;
    }
    spend(visited);
  }

  /** A quick test that lets through all that are, since it leaves out whatever else may hold the stop up. */
  @inline
  static mayBeInTime(fleet: Fleet, before: Node, stop: Node, legIn: f64, legOut: f64): bool {
    const after = before.next;
    const leave = Problem.releases && !before.isStop ? fleet.from : before.start + before.service;
    const start = later(leave + fleet.timeBetween(before.site, stop.site, legIn), stop.open);
    const latest = Problem.setups ? after.latest + after.setup : after.latest;
    return start <= stop.close && start + stop.duration + fleet.timeBetween(stop.site, after.site, legOut) <= latest;
  }

  @inline
  static blinks(): bool {
    if (--untilBlink >= 0) return false;
    untilBlink = Random.below(2 * BLINK_INTERVAL);
    return true;
  }
}

function tryStop(stop: Node, route: Route, before: Node, legIn: f64, legOut: f64, base: f64): void {
  const fleet = route.fleet;
  if (!keepsOrder(stop, before)) return;
  const overload = Problem.loadsVary ? addedOverload(route, stop, before) : stop.load - later(0, route.room);
  let added = overload > 0 ? base + overload * loadPrice : base;
  if (added + (legIn + legOut - before.leg) * fleet.travelCost < Best.added) {
    const at = Problem.releases ? awaitRelease(route, before, stop.release) : before;
    added +=
      at !== NO_NODE && follow(fleet, at, stop, legIn, probe) ? join(route, probe, before.next, legOut) : Infinity;
    if (consider(route, added, fleet.intricate, stop, before, NO_NODE, NO_NODE) && overload <= 0) return;
  }
  for (let index = 0; index < fleet.reloadCount; index++) {
    tryWithReload(stop, route, before, fleet.reloads[index], legIn, legOut, base);
  }
}

/** A reload right before the stop or right after it. Stretches tell of the time, and the evaluator of the loads. */
function tryWithReload(stop: Node, route: Route, before: Node, reload: Node, legIn: f64, legOut: f64, base: f64): void {
  const fleet = route.fleet;
  const after = before.next;
  spend(6);
  if (before.isStop || (fleet.carrying && before === route.head)) {
    const legTo = fleet.costs.between(before.site, reload.site);
    const legFrom = fleet.costs.between(reload.site, stop.site);
    reload.open = stop.release - reload.duration;
    if (
      base + (legTo + legFrom + legOut - before.leg) * fleet.travelCost < Best.added &&
      follow(fleet, before, reload, legTo, probe) &&
      follow(fleet, probe, stop, legFrom, probe)
    ) {
      consider(route, base + join(route, probe, after, legOut), true, reload, before, stop, before);
    }
  }
  if (!after.isStop) return;
  const legTo = fleet.costs.between(stop.site, reload.site);
  const legFrom = fleet.costs.between(reload.site, after.site);
  // A new first trip need not wait for the releases of the old one.
  const at = before === route.head ? fleet.vacant.head : before;
  reload.open = after.release - reload.duration;
  if (
    base + (legIn + legTo + legFrom - before.leg) * fleet.travelCost < Best.added &&
    follow(fleet, at, stop, legIn, probe) &&
    follow(fleet, probe, reload, legTo, probe)
  ) {
    consider(route, base + join(route, probe, after, legFrom), true, stop, before, reload, before);
  }
}

/** Gives each node from `first` on its `leastDetour` to the pickup's delivery, as far as there is room for its load. */
function findDetours(pickup: Node, route: Route, first: Node): void {
  const delivery = pickup.partner;
  const costs = route.fleet.costs;
  const soonestLeave = delivery.open + delivery.duration;
  let least = Infinity;
  let visited = 0;
  route.tail.leastDetour = least;
  for (let after = route.tail; after !== first; after = after.previous, visited++) {
    const node = after.previous;
    if (!hasRoomFor(route, pickup, node)) least = Infinity;
    else if (after.latest >= soonestLeave && node.start <= delivery.close) {
      const legTo = costs.into(node.site, delivery.site);
      const legFrom = costs.between(delivery.site, after.site);
      const detour = legTo + legFrom - node.leg;
      if (detour < least && Scan.mayBeInTime(route.fleet, node, delivery, legTo, legFrom)) least = detour;
    }
    node.leastDetour = least;
  }
  spend(visited);
}

/** The pickup after `before`, and its delivery at each later position while the load fits and the route is in time. */
function tryShipment(pickup: Node, route: Route, before: Node, legIn: f64, legOut: f64, base: f64): void {
  const fleet = route.fleet;
  const costs = fleet.costs;
  const delivery = pickup.partner;
  const least = Problem.changeCost > 0 ? base + penaltyWeight * delivery.changeCostWith(fleet) : base;
  const detour = legIn + legOut - before.leg;
  const soonestLeave = delivery.open + delivery.duration;
  // A delivery that fits nowhere by itself will not fit behind its pickup.
  if (before.leastDetour === Infinity) return;
  const direct = costs.between(pickup.site, delivery.site) + costs.between(delivery.site, before.next.site) - legOut;
  spend(3);
  if (!(least + (detour + sooner(direct, before.next.leastDetour)) * fleet.travelCost < Best.added)) return;
  if (!keepsOrder(pickup, before)) return;
  if (!follow(fleet, before, pickup, legIn, probe)) return;
  for (let node = before, leg = legOut; probe.start <= delivery.close; leg = node.leg) {
    const after = node.next;
    if (after.latest >= soonestLeave) {
      const legTo = costs.into(probe.site, delivery.site);
      const legFrom = costs.between(delivery.site, after.site);
      spend(3);
      if (
        least + (detour + legTo + legFrom - leg) * fleet.travelCost < Best.added &&
        keepsOrder(delivery, node) &&
        follow(fleet, probe, delivery, legTo, secondProbe)
      ) {
        const added = least + join(route, secondProbe, after, legFrom);
        consider(route, added, fleet.intricate, pickup, before, delivery, node);
      }
    }
    node = after;
    if (!(least + (detour + node.leastDetour) * fleet.travelCost < Best.added)) return;
    if (!follow(fleet, probe, node, leg, probe)) return;
    if (probe.start > node.latest && probe.service === node.service) return;
  }
}

/** Whether the stop, after `before`, is in order with those of its bundle that are on the route. */
function keepsOrder(stop: Node, before: Node): bool {
  for (let rule = stop.precedences; changetype<usize>(rule) !== 0; rule = rule.next) {
    if (rule.other.served && rule.other.position <= before.position !== rule.otherFirst) return false;
  }
  return true;
}

/** True if the position becomes the best. One whose price is only `estimated` is first confirmed by the evaluator. */
function consider(
  route: Route,
  price: f64,
  estimated: bool,
  first: Node,
  firstAfter: Node,
  second: Node,
  secondAfter: Node,
): bool {
  if (!(price < Best.added) || Scan.blinks()) return false;
  let added = price;
  if (estimated) {
    if (!evaluateWith(route, first, firstAfter, second, secondAfter)) return false;
    added = priceOf(chosen.cost, chosen.penalty, chosen.finish) - route.price;
    if (added >= Best.added) return false;
  }
  Best.added = added;
  Best.first = first;
  Best.firstAfter = firstAfter;
  Best.second = second;
  Best.secondAfter = secondAfter;
  return true;
}
