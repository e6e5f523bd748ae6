/** Tours with one-way costs, `before`, `groups` or `reach`: from the problem to a network, and from a loop to a plan. */
import type { Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import type { Steps } from "../../core/solver.ts";
import type { TourPlan } from "../../core/types/tour.ts";
import type { TourModel } from "../../space/tour-model.ts";
import { infeasibleTour, PROVED, tourPlan } from "../plan.ts";
import { BestPlan } from "./best-plan.ts";
import { readChoices } from "./choices.ts";
import { Effort, INSTANT_WORK } from "./effort.ts";
import { nearestWalk, orderAlongCurve, type Walk } from "./first-tour.ts";
import { anyOrder } from "./frontier.ts";
import { floodCells, GridNetworks } from "./grid-network.ts";
import { checkInitial, initialRefused } from "./initial-rules.ts";
import type { Network } from "./network.ts";
import { doorsTo } from "./nodes.ts";
import { placeNetwork } from "./place-network.ts";
import { noTourReason, Run } from "./run.ts";
import { Visits } from "./visits.ts";

/** From this many visits on, a proof is unlikely and the set-up long, so other threads are called in at once. */
const TEAM_VISITS = 500;
/** The last plan is walked once, and with `reach` swept and walked again; the first plan shows what a walk takes. */
const WALKS_RESERVED = 1.5;
const WALKS_RESERVED_WITH_REACH = 4;

/** `initial` must hold distinct stops that honour the start and end; it is refused if it breaks any other rule. */
export function* ruledTour(
  model: TourModel,
  budget: Budget<TourPlan>,
  options: { initial?: Int32Array; bound: boolean },
): Steps<TourPlan> {
  const { sites } = model;
  if (sites.count === 0) return tourPlan(model, [], PROVED, model.reach > 0 ? [] : undefined);
  const initial = options.initial && checkInitial(model, options.initial);
  const choices = readChoices(model);
  if (typeof choices === "string") return infeasibleTour(choices);
  const visits = new Visits(model, choices);
  const best = new BestPlan(model);
  if (initial !== undefined) best.offerOrder(initial);
  if (initial !== undefined && best.cost === Infinity) throw initialRefused("needs a way that does not exist");
  if (visits.count === 1) {
    best.offerOrder(visits.withEnds(visits.stops[0].slice(0, 1)));
    best.raiseBound(PROVED);
    return best.cost < Infinity ? best.current() : infeasibleTour(noTourReason(visits));
  }

  const effort = new Effort(budget);
  const random = new Random(budget.seed, budget.team.member);
  const walk = offerFirstTour(visits, best, effort, random);
  if (best.cost < Infinity) budget.report(() => best.current());
  if (visits.count >= TEAM_VISITS) yield null;

  let network: Network | null;
  let grid: GridNetworks | null = null;
  if (sites.kind === "grid") {
    grid = new GridNetworks(visits, sites, effort);
    network = grid.forSearch(walk);
  } else network = placeNetwork(visits, sites, effort.expired);
  if (network !== null) {
    const run = new Run(network, { budget, effort, random, best, thinned: grid?.isThinned ? grid : null });
    const reason = yield* run.solve(initial, options.bound);
    if (reason !== null) return infeasibleTour(reason);
  }
  best.polish(() => budget.remainingMs() <= effort.reserveMs / WALKS_RESERVED_WITH_REACH);
  return best.current();
}

/** Where setting up takes time, makes sure of a plan first. Returns the walk, if that is how it was found. */
function offerFirstTour(visits: Visits, best: BestPlan, effort: Effort, random: Random): Walk | null {
  const { sites, reach } = visits.model;
  const order = anyOrder(visits, random);
  if (order === null) return null;
  const hasWalls = sites.kind === "grid" && !sites.grid.open;
  const walk = hasWalls && floodCells(sites) * sites.count > INSTANT_WORK ? nearestWalk(visits, sites, order) : null;
  const stops = walk?.order ?? orderAlongCurve(visits, order);
  const cells = walk?.cells ?? (sites.kind === "grid" ? stops.map((stop) => doorsTo(visits, sites, stop)[0]) : []);
  const startedAt = performance.now();
  best.offer(stops, cells);
  effort.reserveMs = (performance.now() - startedAt) * (reach > 0 ? WALKS_RESERVED_WITH_REACH : WALKS_RESERVED);
  return walk;
}
