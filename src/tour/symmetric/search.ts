/** Short tours of any size under symmetric costs, with a true bound. docs/tour.md describes the method as a whole. */
import type { Budget } from "../../core/budget.ts";
import { MAX_MATRIX_CELLS } from "../../core/limits.ts";
import type { Steps } from "../../core/solver.ts";
import type { TourModel } from "../../model/tour/model.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import { denseCosts, type Sites } from "../../space/sites.ts";
import { gather } from "../../structures/indices.ts";
import { heldKarpBound, SPECIAL_NODE } from "../bounds/held-karp-bound.ts";
import { Incumbent } from "../incumbent.ts";
import { unknownTour } from "../plan.ts";
import { chain } from "./chained-lin-kernighan.ts";
import { evolve, POPULATIONS, slotsToEvolve } from "./edge-assembly.ts";
import { Engine } from "./engine.ts";
import { type Expired, type Geometry, NEIGHBOURS } from "./geometry.ts";
import { GridGeometry } from "./grid-geometry.ts";
import { MatrixGeometry, tableOf } from "./matrix-geometry.ts";
import { Messenger } from "./messenger.ts";
import { Nodes } from "./nodes.ts";
import { PointGeometry } from "./point-geometry.ts";
import { BEST, FIRST_MEMBER, Run } from "./run.ts";
import { findNeighbours } from "./team-neighbours.ts";
import { TiedNodes } from "./tied-nodes.ts";

const WORK_FOR_A_THOUSAND = 4e8;
const STOPS_AT_MOST_WORK = 300_000;
/** Strokes get this part of it: their tours keep less to one place, so a unit of work takes longer. */
const STROKES_WORK = 0.75;
const BOUND_SHARE = 0.12;
/** The true bound takes about as long as this many descents, and is not begun with less time left than twice that. */
const DESCENTS_PER_BOUND = 1;
/** A team's last member raises the bound while the first descends, if there is time to find the neighbours this often. */
const NEIGHBOUR_SEARCHES_PER_BOUND = 2.5;
/** A hopeful rate of measuring a tour's legs. Set-up is given up once not even that would be in time. */
const MOST_MEASURED_PER_MS = 12_000;
/** A greedy tour cannot be cut short, and takes up to this share of the time that finding the neighbours did. */
const GREEDY_SHARE = 0.6;
/** Every member of a team holds the whole problem, so only as many take part as hold this many stops in all. */
const MOST_TEAM_STOPS = 4_000_000;

/** The work, in units of about a nanosecond, that a search without a time limit may do. */
export function defaultWork(count: number): number {
  return WORK_FOR_A_THOUSAND * (Math.min(count, STOPS_AT_MOST_WORK) / 1000) ** (count < 1000 ? 1 : 0.5);
}

/**
 * Needs: symmetric costs, at least 8 stops, all connected, and no rules but the start and the end.
 * `initial` is an order of all the stops that honours those, and the plan is never worse.
 * If the model has strokes, orders and plans are those of `reduced`, its reduction.
 */
export function* searchTour(
  model: TourModel,
  budget: Budget<TourPlan>,
  options: { initial?: Int32Array; bound: boolean },
  reduced = model,
): Steps<TourPlan> {
  const { sites, strokes } = model;
  const { member, size } = budget.team;
  const team = { member, size: Math.min(size, Math.ceil(MOST_TEAM_STOPS / sites.count)) };
  if (member >= team.size) return unknownTour(0);
  yield null;

  const incumbent = new Incumbent(reduced, budget);
  const expired = () => budget.expired();
  const tooLate = () => incumbent.overdue(sites.count / MOST_MEASURED_PER_MS);
  const nodes = strokes ? new TiedNodes(model, strokes, tooLate) : new Nodes(model, tooLate);
  const { mates, roles } = nodes;
  const geometry = tooLate() ? null : geometryOf(sites, nodes, budget, tooLate);
  let firstTour = geometry && nodes.stopsOf(geometry.roughTour(expired));
  if (firstTour) incumbent.offerFirst({ order: firstTour });
  if (options.initial && incumbent.offer({ order: options.initial }, true)) firstTour = options.initial;
  if (geometry === null || firstTour === null) return incumbent.plan();
  // Only the geometry of points knows of ties, which cost nothing.
  const hasFloor = !mates || geometry instanceof PointGeometry;
  const raiseFloor = () => incumbent.raiseBound(hasFloor ? nodes.boundOnStops(geometry.floor) : 0);
  raiseFloor();
  incumbent.report();
  if (expired() || incumbent.proves(incumbent.cost)) return incumbent.plan();

  const messenger = new Messenger(team, incumbent);
  const neighboursFromMs = budget.elapsedMs();
  const { neighbours, share } = yield* findNeighbours(geometry, nodes.count, messenger, expired);
  raiseFloor();
  if (neighbours === null) return incumbent.plan();
  if (mates) dropMates(neighbours, mates);
  const engine = new Engine();
  const { embedding } = nodes;
  const populationSlots = roles ? 0 : slotsToEvolve(nodes.count, team.size);
  engine.open({
    ends: nodes,
    placeCount: nodes.count,
    geometry,
    embedding,
    ties: mates && { mates },
    roles,
    slotCount: FIRST_MEMBER,
    populationSlots,
  });
  if (!engine.setNeighbours(neighbours, expired)) return incumbent.plan();
  const neighboursMs = (budget.elapsedMs() - neighboursFromMs) / share;
  const greedyMs = GREEDY_SHARE * neighboursMs;
  if (nodes.embedding && !sites.searched && incumbent.overdue(greedyMs + budget.reserveMs)) return incumbent.plan();

  const work = strokes ? STROKES_WORK * defaultWork(model.stopCount) : defaultWork(nodes.count);
  const run = new Run(engine, nodes, incumbent, budget, messenger, budget.allow(1, work));
  const raiseBound = (share = BOUND_SHARE) => {
    const onValue = (value: number) => {
      incumbent.raiseBound(value);
      run.report();
    };
    const ascent = { nodes, costs: geometry, neighbours, specialCosts: specialCosts(sites, nodes), onValue };
    heldKarpBound({ ...ascent, tour: engine.read(BEST) }, budget.allow(share, BOUND_SHARE * work), expired);
  };
  const hasBound = options.bound && member === team.size - 1;
  const boundsFirst = hasBound && member > 0 && budget.remainingMs() > NEIGHBOUR_SEARCHES_PER_BOUND * neighboursMs;
  let descentCost: number | undefined;
  if (boundsFirst) {
    engine.kernel.constructIn(BEST);
    engine.kernel.indexSlot(BEST);
    // To end before the first descent does would gain nothing, and that outlasts the search for neighbours.
    raiseBound(Math.max(BOUND_SHARE, Math.min(2 * BOUND_SHARE, neighboursMs / budget.remainingMs())));
    descentCost = yield* run.adoptDescent();
  }
  descentCost ??= run.descendFirst(nodes.nodesOf(firstTour), budget.seed);
  if (options.bound && member === 0 && team.size > 1) yield* run.shareDescent(descentCost);
  const boundFits = descentCost < 1 && (!budget.timed || descentCost * (1 + 2 * DESCENTS_PER_BOUND) < 1);
  if (hasBound && !boundsFirst && boundFits) raiseBound();
  if (engine.mayCross) yield* evolve(run, descentCost, POPULATIONS[strokes ? "strokes" : "plain"]);
  yield* chain(run);
  return run.plan();
}

/** Null if `giveUp` turns true while the costs of a space that must be searched are put in a table. */
export function geometryOf(sites: Sites, nodes: Nodes, budget: Budget<TourPlan>, giveUp: Expired): Geometry | null {
  if (sites.onAnyGrid && sites.searched) return new GridGeometry(sites.onAnyGrid, nodes, budget);
  if (nodes.embedding) return new PointGeometry(sites, nodes, nodes.embedding);
  if (!sites.searched || sites.count ** 2 > MAX_MATRIX_CELLS) return new MatrixGeometry(sites, nodes.closed);
  const costs = denseCosts(sites, giveUp);
  return costs && new MatrixGeometry(tableOf(costs, sites.count), nodes.closed);
}

/** A tie is in every tour, so it is no candidate. The last of a row tells what a long edge is, and so is kept last. */
function dropMates(neighbours: Int32Array, mates: Int32Array): void {
  for (let slot = 0; slot < neighbours.length; slot++) {
    const node = Math.floor(slot / NEIGHBOURS);
    const limit = (node + 1) * NEIGHBOURS;
    if (neighbours[slot] !== mates[node]) continue;
    neighbours.copyWithin(slot, slot + 1, limit);
    if (slot === limit - 1) neighbours[slot] = neighbours[slot - 1];
  }
}

function specialCosts(sites: Sites, { stops }: Nodes): Float64Array {
  const costs = new Float64Array(sites.count);
  sites.row(stops[SPECIAL_NODE], costs);
  return gather(costs, stops);
}
