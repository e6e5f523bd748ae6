/** Short tours of any size under symmetric costs, with a true bound. docs/tour.md describes the method as a whole. */
import type { Budget } from "../../core/budget.ts";
import type { Steps } from "../../core/solver.ts";
import type { TourPlan } from "../../core/types/tour.ts";
import type { Sites } from "../../space/sites.ts";
import type { TourModel } from "../../space/tour-model.ts";
import { chain } from "./chain.ts";
import { Engine } from "./engine.ts";
import { evolve } from "./evolve.ts";
import type { Geometry } from "./geometry.ts";
import { GridGeometry } from "./grid-geometry.ts";
import { HeldKarpBound, HUB } from "./held-karp-bound.ts";
import { Incumbent } from "./incumbent.ts";
import { MatrixGeometry } from "./matrix-geometry.ts";
import { Nodes } from "./nodes.ts";
import { PointGeometry } from "./point-geometry.ts";
import { BEST, FIRST_MEMBER, Run, SPARE } from "./run.ts";
import { T } from "./tune.ts";

const BOUND_SHARE = 0.15;

/** The work, in units of about a nanosecond, that a search without a time limit may do. */
function defaultWork(count: number): number {
  return T("work", 0) || 8e8 * (count / 1000) ** (count < 1000 ? 1.3 : 0.5);
}

/**
 * Needs: symmetric costs, at least 8 stops, all connected, and no rules but the start and the end.
 * `initial` is an order of all the stops that honours those, and the plan is never worse.
 */
export function* searchTour(
  model: TourModel,
  budget: Budget<TourPlan>,
  options: { initial?: Int32Array; bound: boolean },
): Steps<TourPlan> {
  yield null;
  const { sites } = model;
  const nodes = new Nodes(model);
  const incumbent = new Incumbent(model, nodes);
  let reserveMs = 0;
  const remainingMs = () => budget.remainingMs() - reserveMs;
  const expired = () => remainingMs() <= 0;
  const geometry = geometryOf(sites, nodes, remainingMs);

  const rough = nodes.stopsOf(geometry.roughTour(expired));
  const measuredAt = budget.elapsedMs();
  incumbent.offer(rough);
  // The last plan will take about as long to build as the first.
  reserveMs = budget.elapsedMs() - measuredAt;
  const fromInitial = options.initial !== undefined && incumbent.offer(options.initial);
  incumbent.raiseBound(geometry.floor);
  budget.report(() => incumbent.plan());
  const neighbours = expired() || incumbent.meetsBound(incumbent.cost) ? null : geometry.neighbours(expired);
  if (neighbours === null) return incumbent.plan();
  incumbent.raiseBound(geometry.floor);

  const engine = new Engine();
  const { kernel } = engine;
  const plane = sites.kind === "plane" && nodes.points ? { sites, points: nodes.points } : undefined;
  const breed = T("eax", +(nodes.count < 12000));
  engine.open({ ends: nodes, placeCount: nodes.count, geometry, plane, slotCount: FIRST_MEMBER + (breed ? 300 : 0) });
  if (!engine.setNeighbours(neighbours, expired)) return incumbent.plan();
  const run = new Run(engine, nodes, incumbent, budget, expired);
  kernel.seed(budget.seed);
  kernel.limitDepth(T("depth", 12));
  kernel.constructIn(BEST);
  kernel.indexSlot(BEST);
  engine.write(SPARE, nodes.nodesOf(fromInitial && options.initial ? options.initial : rough));
  run.consider(SPARE);
  kernel.checkOut(BEST);
  kernel.wakeRange(0, engine.nodeCount);
  engine.descend(expired);
  kernel.checkIn(BEST);
  kernel.seed(run.random.bits());
  run.report();

  const work = defaultWork(nodes.count);
  if (options.bound && budget.team.member === budget.team.size - 1 && run.progress() < 1) {
    const bound = new HeldKarpBound(nodes, geometry, neighbours, hubCosts(sites, nodes));
    bound.ascend(budget.allow(BOUND_SHARE, BOUND_SHARE * work), T("checks", 4), expired);
    incumbent.raiseBound(bound.value);
  }
  run.allow(budget.allow(Math.max(0, remainingMs() / budget.remainingMs()), work));
  if (breed) yield* evolve(run, nodes.count);
  else yield* chain(run, nodes.count);
  return run.plan();
}

function geometryOf(sites: Sites, nodes: Nodes, remainingMs: () => number): Geometry {
  if (sites.kind === "grid" && !sites.grid.open) return new GridGeometry(sites, nodes, remainingMs);
  return nodes.points ? new PointGeometry(sites, nodes, nodes.points) : new MatrixGeometry(sites, nodes.closed);
}

function hubCosts(sites: Sites, { stops }: Nodes): Float64Array {
  const costs = new Float64Array(sites.count);
  sites.row(stops[HUB], costs);
  return Float64Array.from(stops, (stop) => costs[stop]);
}
