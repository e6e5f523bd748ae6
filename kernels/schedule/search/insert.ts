/** SISR's greedy insertion: which routes are tried for a stop, and putting it in. Past a size, only near routes are tried. */
import { spend } from "../../shared/work";
import { NO_NODE, Node, Problem, Route } from "../problem";
import { checkChange, recomputedPrice } from "./check";
import { neighbourCount, neighboursOf } from "./neighbours";
import { Best, tryStretch } from "./positions";
import {
  activeCount,
  freshCount,
  insert,
  linkAfter,
  loadPrice,
  openRoute,
  refresh,
  routes,
  servedCount,
  takeReload,
  touch,
  touched,
  touchedCount,
} from "./routes";
import { overtimePrice } from "./stretches";

/** In a longer route, only the positions beside the stop's neighbours are tried. */
const LONG_ROUTE = 100;
const LONG_ROUTE_WITHOUT_TABLE = 25;
/** With up to this many stops served, every route is tried. */
const FEW_STOPS = 130;
/** The routes of so many neighbours are tried, and of the second number while no position is found. */
const NEIGHBOURS_TRIED = 11;
const MOST_NEIGHBOURS_TRIED = 20;

/** No more agents set out than this. */
export let mostRoutes = i32.MAX_VALUE;
let stamp = 0;
/** Routes whose `barred` is this are passed over. */
let turn = 1;

export function limitRoutes(count: i32): void {
  mostRoutes = count;
}

/** Starts a search for a position that adds less than `limit`. The `try` functions then carry it on. */
export function seek(limit: f64): void {
  Best.added = limit;
  Best.first = NO_NODE;
  Best.second = NO_NODE;
  stamp++;
}

export function found(): bool {
  return Best.first !== NO_NODE;
}

export function bar(route: Route): void {
  route.barred = turn;
}

export function liftBars(): void {
  turn++;
}

/** Takes the position found; false if the routes are then invalid and must be rolled back. */
export function place(): bool {
  spend(20);
  const priceBefore = CHECKED ? recomputedPrice() : 0;
  const tried = Best.firstAfter.route;
  const route = tried.size === 0 ? openRoute(tried.fleet) : tried;
  const firstAfter = route === tried ? Best.firstAfter : route.head;
  if (Best.second === NO_NODE) {
    if (!insert(Best.first, firstAfter)) return false;
  } else {
    const first = Best.first.isReload ? takeReload(Best.first) : Best.first;
    const second = Best.second.isReload ? takeReload(Best.second) : Best.second;
    if (first === NO_NODE || second === NO_NODE) return false;
    touch(route);
    linkAfter(firstAfter, first);
    linkAfter(Best.secondAfter === Best.firstAfter ? first : Best.secondAfter, second);
    if (!refresh(route)) return false;
  }
  // What a later finish costs is only estimated, until the stop is in place.
  if (CHECKED) if (overtimePrice === 0) checkChange("what an insertion adds", Best.added, priceBefore);
  return true;
}

export function tryAll(stop: Node): void {
  for (let rank = 0; rank < activeCount; rank++) tryRoute(stop, routes[rank]);
}

/** The routes changed since the last commit, which are where there is new room. */
export function tryTouched(stop: Node): void {
  let anyLong = false;
  for (let index = 0; index < touchedCount; index++) {
    const route = touched[index];
    if (isLong(route, stop)) anyLong = true;
    else if (route.size > 0) tryRoute(stop, route);
  }
  if (anyLong) tryBesideNeighbours(stop);
}

export function tryNear(stop: Node): void {
  for (let index = 0; index < touchedCount; index++) {
    const route = touched[index];
    if (route.size > 0 && !isLong(route, stop)) tryRoute(stop, route);
  }
  if (servedCount <= FEW_STOPS) tryAll(stop);
  else tryBesideNeighbours(stop);
}

/** A shipment is tried along all of a route, since its delivery may be anywhere. */
function isLong(route: Route, stop: Node): bool {
  return route.size > (route.fleet.costs.tabled ? LONG_ROUTE : LONG_ROUTE_WITHOUT_TABLE) && !stop.isPickup;
}

function tryBesideNeighbours(stop: Node): void {
  const neighbours = neighboursOf(stop);
  let rank = 0;
  for (let tried = 0; tried < (found() ? NEIGHBOURS_TRIED : MOST_NEIGHBOURS_TRIED) && rank < neighbourCount; rank++) {
    const neighbour = neighbours[rank];
    if (!neighbour.served || (Problem.restricted && !stop.allows(neighbour.route.fleet))) continue;
    tried++;
    const route = neighbour.route;
    if (isLong(route, stop)) tryLongRoute(stop, route, neighbour);
    else if (route.stamp !== stamp) tryRoute(stop, route);
  }
  spend(rank);
}

function tryLongRoute(stop: Node, route: Route, neighbour: Node): void {
  if (route.barred === turn) return;
  const fleet = route.fleet;
  if (stop.load > route.room && stop.load > 0 && loadPrice === Infinity) return;
  // Where neighbours come in order of cost, a leg is first tried from its nearer end. The detour is then at least twice
  // the way to that end, less the leg.
  const tooShort =
    Problem.timed || !fleet.costs.symmetric
      ? -Infinity
      : 2 * fleet.costs.between(stop.site, neighbour.site) - Best.added / fleet.travelCost;
  const from = neighbour.previous.leg <= tooShort ? neighbour : neighbour.previous;
  const until = neighbour.leg <= tooShort ? neighbour : neighbour.next;
  if (from !== until) tryStretch(stop, route, from, until);
  if (route.stamp === -stamp) return;
  route.stamp = -stamp;
  tryStretch(stop, route, route.head, route.head.next);
  tryStretch(stop, route, route.tail.previous, route.tail);
}

export function tryRoute(stop: Node, route: Route): void {
  if (route.stamp === stamp || route.barred === turn) return;
  route.stamp = stamp;
  tryStretch(stop, route, route.head, route.tail);
}

/** A route of its own for the stop. */
export function tryIdle(stop: Node): void {
  for (let index = 0; index < Problem.fleetCount; index++) {
    const fleet = Problem.fleets[index];
    if (fleet.idle === 0 || stop.load > fleet.capacity || (freshCount >= mostRoutes && !fleet.started)) continue;
    // No stop costs less than its way from the start.
    if (fleet.fixedCost + fleet.travelCost * fleet.costs.between(fleet.start, stop.site) < Best.added)
      tryRoute(stop, fleet.vacant);
  }
  spend(Problem.fleetCount);
}
