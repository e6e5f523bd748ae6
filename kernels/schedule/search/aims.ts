/** What the search is after, what each stop is then worth, and where its steps begin. */
import { Random } from "../../shared/random";
import { spend } from "../../shared/work";
import { Node, Problem, Route, UNSERVED } from "../problem";
import { current, overloaded, recount } from "./best";
import { limitRoutes } from "./insert";
import { servable, servableCount } from "./neighbours";
import { activeCount, clearRoute, commit, freshCount, routes, servedCount } from "./routes";
import { penaltyWeight } from "./stretches";

/** As `AIMS` in src/schedule/search/annealer.ts. */
export enum Aim {
  Repair,
  Reduce,
  Cover,
  Collect,
  Shorten,
}

/** That the seed is on a route that is over its capacity, while one is. */
const RELIEF_ODDS: f64 = 0.2;
/** That the seed is any stop, served or not. */
const ANY_SEED_ODDS: f64 = 0.3;
/** Seeds are drawn from so many stops in a row, which move on by one with each step. */
const SWEEP_WIDTH = 32;
/** What a stop that must be placed gains in worth each time that it is found waiting. */
const WORTH_GAIN: f64 = 0.05;
/**
 * The same, times the stops that wait and the root of its worth. While worths are low, awkward stops stay out and the
 * routes grow short enough for them; later they are forced in.
 */
const WORTH_GAIN_WHEN_REDUCING: f64 = 0.003;

export let aim = Aim.Shorten;
/** What a unit of the routes' price is worth, against the stops' own worth. */
export let priceWeight: f64 = 1;
export let anySkipCost = false;
/** Some fleets cost more than others. */
export let vehiclesDiffer = false;
/** The stops that are not deliveries of shipments, as a share of all. */
export let singleShare: f64 = 1;
let sweep = 0;

export function pursue(newAim: Aim, weight: f64): void {
  aim = newAim;
  priceWeight = weight;
  let singles = servableCount;
  for (let index = 0; index < servableCount; index++) {
    const stop = servable[index];
    if (aim === Aim.Shorten) stop.worth = penaltyWeight * stop.skipCost;
    else stop.worth = aim === Aim.Collect ? stop.prize : aim === Aim.Reduce ? <f64>stop.wanted : stop.required;
    stop.appeal = aim === Aim.Cover ? stop.worth : stop.prize * sqrt(stop.prize);
    if (stop.skipCost > 0) anySkipCost = true;
    singles -= <i32>stop.isPickup;
  }
  singleShare = <f64>singles / servableCount;
  const first = Problem.fleets[0];
  for (let index = 1; index < Problem.fleetCount; index++) {
    const fleet = Problem.fleets[index];
    if (!fleet.started && (fleet.fixedCost !== first.fixedCost || fleet.travelCost !== first.travelCost))
      vehiclesDiffer = true;
  }
}

/** Empties the route whose stops have waited least, and lets no other take its place. Needs: `freshCount` above 0. */
export function dropRoute(): void {
  let easiest = routes[0];
  let least = Infinity;
  for (let rank = 0; rank < activeCount; rank++) {
    const route = routes[rank];
    let worth: f64 = route.fleet.started ? Infinity : 0;
    for (let node = route.head.next; node !== route.tail; node = node.next) worth += node.worth;
    if (worth >= least) continue;
    easiest = route;
    least = worth;
  }
  clearRoute(easiest);
  commit();
  limitRoutes(freshCount);
  recount();
}

export function pickSeed(): Node {
  if (overloaded !== UNSERVED && Random.fraction() < RELIEF_ODDS) return anyStopOf(overloaded);
  if (servedCount === servableCount) return nextInSweep();
  const start = Random.below(servableCount);
  if (aim <= Aim.Reduce && Random.below(2) === 0) {
    for (let offset = 0; offset < servableCount; offset++) {
      const stop = servable[(start + offset) % servableCount];
      if (stop.served || stop.leader.worth === 0) continue;
      const worth = stop.leader.worth;
      stop.leader.worth +=
        aim === Aim.Repair ? WORTH_GAIN : WORTH_GAIN_WHEN_REDUCING * max(1, current.missing) * sqrt(worth);
      spend(offset);
      return stop;
    }
    spend(servableCount);
  }
  if (aim === Aim.Reduce) return nextInSweep();
  if (activeCount === 0 || Random.fraction() < ANY_SEED_ODDS) return servable[start];
  return anyStopOf(routes[Random.below(activeCount)]);
}

/** Steps that follow each other are in one area, whose stops and legs are then in the cache. */
function nextInSweep(): Node {
  do sweep = (sweep + 1) % Problem.stopCount;
  while (Problem.stopAt[sweep].elsewhere);
  const stop = Problem.stopAt[(sweep + Random.below(SWEEP_WIDTH)) % Problem.stopCount];
  return stop.servable ? stop : servable[Random.below(servableCount)];
}

function anyStopOf(route: Route): Node {
  let stop = route.head.next;
  for (let left = Random.below(route.size); left > 0 || !stop.isStop; stop = stop.next) left -= <i32>stop.isStop;
  return stop;
}
