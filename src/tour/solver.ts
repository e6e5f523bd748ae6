/** Chooses the method for a tour. */

import type { Budget } from "../core/budget.ts";
import type { Solver, Steps } from "../core/solver.ts";
import { parse } from "../core/validate/schema.ts";
import { notesOnHeights } from "../model/notes.ts";
import { readTour, type TourModel } from "../model/tour/model.ts";
import { tourOptionsSchema } from "../model/tour/schema.ts";
import type { Strokes } from "../model/tour/stops.ts";
import type { TourOptions, TourPlan, TourProblem } from "../model/tour/types.ts";
import { directedTour } from "./directed/solve.ts";
import { lazyTour } from "./exact/lazy-legs.ts";
import { MOST_FREE_VISITS } from "./exact/ordered/completion.ts";
import { smallTour, type Wishes } from "./exact/small.ts";
import { Incumbent } from "./incumbent.ts";
import { listedOrder, readInitial } from "./initial.ts";
import { findObstacle } from "./obstacle.ts";
import { infeasibleTour } from "./plan.ts";
import { MOST_INSTANT_STROKES, mayProve, proveStrokes } from "./strokes/proof.ts";
import { StrokeReduction } from "./strokes/reduction.ts";
import { searchTour } from "./symmetric/search.ts";

/** A matrix of this many stops is gone through in a few milliseconds. */
const QUICK_STOPS = 1000;
const MOST_TABLED_STOPS = 5000;
/** Up to here the directed search has the better tours and bounds, where all strokes are one-way and where some are. */
const MOST_DIRECTED_STROKES = { oneWay: 3000, mixed: 50 };

export const tourSolver: Solver<TourProblem, TourPlan, TourOptions> = {
  notesOn: notesOnHeights,
  readOptions: (options) =>
    options === undefined ? {} : (parse(tourOptionsSchema, options, "options") as TourOptions),

  *steps(problem, budget, { initial, bound = true, path }) {
    const model = readTour(problem, path);
    budget.snapped = model.sites.snapped;
    const wishes = { initial: initial && readInitial(model, initial), bound };
    return yield* model.strokes ? planStrokes(model, model.strokes, budget, wishes) : planTour(model, budget, wishes);
  },
};

function* planStrokes(model: TourModel, strokes: Strokes, budget: Budget<TourPlan>, wishes: Wishes): Steps<TourPlan> {
  const reduction = new StrokeReduction(model, strokes);
  if (model.stopCount === 1 && model.closed) return reduction.loneLoop();
  const { bound } = wishes;
  const attempt = mayProve(reduction, bound) ? proveStrokes(reduction, budget, wishes.initial) : null;
  if (attempt?.status === "optimal") return attempt;
  const order = attempt ? Int32Array.from(attempt.order) : wishes.initial;
  const reduced = { initial: order && reduction.entriesOf(order), bound };
  const steps = searchesEnds(reduction, bound)
    ? searchTour(model, budget, reduced, reduction.model)
    : planTour(reduction.model, budget, reduced);
  return reduction.withoutTour(yield* steps);
}

/** Whether the symmetric search takes the strokes' ends, and not the directed one the ways to enter them. */
function searchesEnds({ original, strokes, reversible }: StrokeReduction, bound: boolean): boolean {
  const { sites, stopCount } = original;
  if (!sites.connected || !sites.symmetric || outgrowsTable(original)) return false;
  if (reversible) return stopCount > MOST_FREE_VISITS + 1;
  // Only among points are the nearest ends found that may follow each other.
  if (sites.searched || !sites.embedding) return false;
  if (!bound) return stopCount > MOST_INSTANT_STROKES;
  return stopCount > (strokes.entryCount === stopCount ? MOST_DIRECTED_STROKES.oneWay : MOST_DIRECTED_STROKES.mixed);
}

function* planTour(model: TourModel, budget: Budget<TourPlan>, wishes: Wishes): Steps<TourPlan> {
  const hasRules = model.before.length > 0 || model.groups.length > 0 || model.reach > 0;
  const proved = hasRules ? null : lazyTour(model, budget);
  if (proved !== null) return proved;
  const obstacle = findObstacle(model, budget);
  if (obstacle !== null) return infeasibleTour(obstacle);
  if (hasRules) return yield* directedTour(model, budget, wishes);
  // To learn whether a large matrix is symmetric takes longer than to read it.
  if (model.strictTime && model.sites.count > QUICK_STOPS && budget.expired() && !model.sites.embedding) {
    const incumbent = new Incumbent(model, budget);
    incumbent.offer({ order: wishes.initial ?? listedOrder(model) }, wishes.initial !== undefined);
    return incumbent.plan();
  }
  const search = model.sites.symmetric && !outgrowsTable(model) ? searchTour : directedTour;
  return smallTour(model, budget, wishes) ?? (yield* search(model, budget, wishes));
}

/** On a graph the symmetric search needs a table, and the directed one only near neighbours. */
function outgrowsTable({ sites }: TourModel): boolean {
  return sites.quickLegs && sites.count > MOST_TABLED_STOPS;
}
