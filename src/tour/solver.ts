/** Chooses the method for a tour. */
import type { Solver } from "../core/solver.ts";
import type { TourOptions, TourPlan, TourProblem } from "../core/types/tour.ts";
import { parse } from "../core/validate/schema.ts";
import { tourOptionsSchema } from "../core/validate/tour.ts";
import { denseCosts } from "../space/distances.ts";
import { readTour } from "../space/tour-model.ts";
import { exactTour, freeStopCount } from "./exact/exact.ts";
import { MOST_PATH_STOPS } from "./exact/held-karp.ts";
import { unknownTour } from "./plan.ts";

export const tourSolver: Solver<TourProblem, TourPlan, TourOptions> = {
  readOptions: (options) =>
    options === undefined ? {} : (parse(tourOptionsSchema, options, "options") as TourOptions),

  // biome-ignore lint/correctness/useYield: only exact methods so far
  *steps(problem, budget) {
    const model = readTour(problem);
    if (freeStopCount(model) > MOST_PATH_STOPS) return unknownTour(0);
    return exactTour(model, denseCosts(model.sites), budget) ?? unknownTour(0);
  },
};
