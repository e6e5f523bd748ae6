/**
 * Slack induction by string removals (SISR): ruin and recreate under simulated annealing, here toward one aim at a time
 * and never at the expense of an earlier aim. Time: O(size of the routes touched) a step.
 * Source: Christiaens and Vanden Berghe, "Slack induction by string removals for vehicle routing problems", 2020.
 */
import { Random } from "../../shared/random";
import { spend, takeWork, work } from "../../shared/work";
import { noWay } from "../legs";
import { differ, NO_NODE, Node, Problem, sooner, UNSERVED } from "../problem";
import { Aim, aim, anySkipCost, pickSeed, priceWeight, singleShare, vehiclesDiffer } from "./aims";
import { current, overloaded, review } from "./best";
import { Outcome, placeBundle } from "./bundles";
import { checkChange, recomputedPrice } from "./check";
import { found, limitRoutes, place, seek, tryAll, tryIdle, tryNear, tryTouched } from "./insert";
import { servableCount, spacingAround } from "./neighbours";
import { clearPool, inviteNeighbours, isNewcomer, orderPool, pool, poolCount } from "./pool";
import { refitCheapest } from "./refit";
import { change, commit, freshCount, refresh, rollback, servedCount, touched, touchedCount, unlink } from "./routes";
import { ruin } from "./ruin";
import { tidyTrips } from "./trips";

const STEP_WORK = 100;
/** The mean number of stops that a ruin removes, and its longest string. */
const REMOVED: f64 = 10;
const STRING: f64 = 10;
const REMOVED_WHEN_CHOOSING: f64 = 6;
const STRING_WHEN_CHOOSING: f64 = 8;
/** Draws among the neighbours for stops that are not served. */
const INVITATIONS = 24;
const INVITATIONS_WHEN_REDUCING = 2;
/** That stops which compete for a place are not tried in order of value. */
const SHUFFLE_ODDS: f64 = 0.2;
/** That the first stop goes to an idle agent whatever it costs. */
const NEW_ROUTE_ODDS: f64 = 0.02;
/** That the routes of a step go to the fleets that suit them best. */
const REFIT_ODDS: f64 = 0.15;
/** A stop may be placed at up to this many times its skip cost, in the hope that others will share its detour. */
const MOST_DARING: f64 = 2;

/** Of the steps of the last run, the share after which no route was over capacity. */
export let shareWithinCapacity: f64 = 1;
let worthWeight: f64 = 1;
/** Of the routes as this step has them, and the worth that they have lost by it. */
let missing: f64 = 0;
let prize: f64 = 0;
let skipped: f64 = 0;
let worthLost: f64 = 0;

/**
 * Takes steps for about `effort`, with skip costs `inflation` times what they are, and returns the work done. A `local`
 * temperature is in the spacing of the stops around each seed.
 */
export function anneal(temperature: f64, inflation: f64, local: bool, effort: i32): f64 {
  takeWork();
  worthWeight = inflation;
  let stepCount = 0;
  let withinCount = 0;
  do {
    const seed = pickSeed();
    const unit = local ? spacingAround(seed) : 1;
    if (!step(seed, -temperature * unit * Math.log(1 - Random.fraction()))) rollback();
    spend(STEP_WORK);
    stepCount++;
    withinCount += <i32>(overloaded === UNSERVED);
  } while (work < effort);
  shareWithinCapacity = <f64>withinCount / stepCount;
  return takeWork();
}

/** Ruins and recreates, and commits if that loses at most `allowed`. False if the routes are to be rolled back. */
function step(seed: Node, allowed: f64): bool {
  const priceBefore = CHECKED ? recomputedPrice() : 0;
  const allServed = servedCount === servableCount;
  const refitting = vehiclesDiffer && aim === Aim.Shorten && Random.fraction() < REFIT_ODDS;
  if (Problem.minimizeAgents && aim === Aim.Shorten && current.missing === 0) limitRoutes(freshCount);
  clearPool();
  const choosing = aim !== Aim.Repair && aim !== Aim.Shorten;
  // A shipment goes with either of its stops.
  const removed = choosing ? REMOVED_WHEN_CHOOSING : singleShare * REMOVED;
  if (!ruin(seed, removed, singleShare * (choosing ? STRING_WHEN_CHOOSING : STRING), refitting)) return false;
  missing = current.missing;
  prize = current.prize;
  skipped = current.skipped;
  worthLost = 0;
  for (let index = 0; index < poolCount; index++) count(pool[index], -1);

  if (!allServed) inviteNeighbours(seed, aim === Aim.Reduce ? INVITATIONS_WHEN_REDUCING : INVITATIONS);
  orderPool(seed, !allServed && aim >= Aim.Cover && Random.fraction() > SHUFFLE_ODDS);
  if (!recreate(seed, allowed, allServed, refitting || anySkipCost)) return false;
  if (anySkipCost && aim === Aim.Shorten && !dropTooCostly()) return false;
  for (let index = 0; refitting && index < touchedCount; index++) if (!refitCheapest(touched[index])) return false;

  if (CHECKED) checkChange("a step's change", change, priceBefore);
  if (!keeps(change * priceWeight + worthWeight * worthLost <= allowed)) return false;
  commit();
  current.missing = missing;
  if (differ(prize, current.prize)) current.prize = prize;
  if (differ(skipped, current.skipped)) current.skipped = skipped;
  review();
  return true;
}

/** `served` is 1 for a bundle that has been placed, and -1 for one that has been removed. */
function count(leader: Node, served: f64): void {
  missing -= served * leader.required;
  prize += served * leader.prize;
  skipped -= served * leader.skipCost;
  worthLost -= served * leader.worth;
}

/** Insertions seldom lower the price, so a step that is already too dear is given up, unless it `mayRecover` later. */
function recreate(seed: Node, allowed: f64, allServed: bool, mayRecover: bool): bool {
  const mustPlaceAll = aim === Aim.Shorten && allServed;
  const mustPlaceRequired = aim >= Aim.Collect && current.missing === 0;
  const weighsWorth = aim < Aim.Collect || (aim === Aim.Collect && mustPlaceRequired);
  const alone = Random.fraction() < NEW_ROUTE_ODDS;
  const daring = anySkipCost ? worthWeight * MOST_DARING ** Random.fraction() : 1;
  let worthLeft: f64 = 0;
  for (let index = 0; index < poolCount; index++) worthLeft += pool[index].worth;
  for (let index = 0; index < poolCount; index++) {
    const stop = pool[index];
    const bridges = change >= noWay / 2;
    const spare = weighsWorth && !bridges ? allowed - (change * priceWeight + worthLost - worthLeft) : Infinity;
    if (spare < 0) return false;
    worthLeft -= stop.worth;
    const needed = stop.required > 0 ? mustPlaceAll || mustPlaceRequired : mustPlaceAll && stop.prize > 0;
    let limit = !stop.wanted ? daring * stop.worth : aim === Aim.Repair ? Infinity : noWay / 2;
    if (needed && aim === Aim.Shorten && !mayRecover && !bridges) limit = sooner(limit, allowed - change);
    if (aim !== Aim.Repair && spare < limit * priceWeight) limit = spare / priceWeight;
    const outcome = reinsert(stop, limit, alone && index === 0, stop === seed.leader);
    if (outcome === Outcome.Placed) count(stop, 1);
    else if (needed || outcome === Outcome.Broken) return false;
  }
  return true;
}

function reinsert(stop: Node, limit: f64, alone: bool, isSeed: bool): Outcome {
  if (stop.tied) return placeBundle(stop, limit, alone);
  seek(limit);
  if (alone) tryIdle(stop);
  if (!found()) {
    if (isNewcomer(stop) && !isSeed) tryTouched(stop);
    else tryNear(stop);
    tryIdle(stop);
  }
  if (!found() && stop.worth > 0 && (aim === Aim.Repair || (aim === Aim.Reduce && isSeed))) tryAll(stop);
  return !found() ? Outcome.LeftOut : place() ? Outcome.Placed : Outcome.Broken;
}

/** Takes out again each single stop whose detour is more than its skip cost. False if that breaks a rule. */
function dropTooCostly(): bool {
  for (let index = 0; index < poolCount; index++) {
    const stop = pool[index];
    if (!stop.served || stop.wanted || stop.nextInBundle !== NO_NODE) continue;
    const route = stop.route;
    const detour = stop.previous.leg + stop.leg - route.fleet.costs.between(stop.previous.site, stop.next.site);
    if (!(detour * route.fleet.travelCost > worthWeight * stop.worth)) continue;
    unlink(stop);
    if (Problem.reloads) tidyTrips(route);
    if (!refresh(route)) return false;
    count(stop, -1);
  }
  return true;
}

/** Earlier aims decide first. */
function keeps(cheapEnough: bool): bool {
  if (aim !== Aim.Repair && change >= noWay / 2) return false;
  if (aim >= Aim.Collect && missing !== current.missing) return missing < current.missing;
  if (aim !== Aim.Shorten) return cheapEnough;
  if (differ(prize, current.prize)) return prize > current.prize;
  return cheapEnough || (Problem.minimizeAgents && freshCount < current.agents);
}
