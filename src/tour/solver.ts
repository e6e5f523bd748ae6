/** Chooses the method for a tour. */
import type { Solver } from "../core/solver.ts";
import type { TourOptions, TourPlan, TourProblem } from "../core/types/tour.ts";
import { parse } from "../core/validate/schema.ts";
import { tourOptionsSchema } from "../core/validate/tour.ts";
import { readTour } from "../space/tour-model.ts";
import { readInitial } from "./initial.ts";
import { infeasibleTour } from "./plan.ts";
import { findObstacle } from "./rules/obstacle.ts";
import { ruledTour } from "./rules/rules.ts";
import { searchTour } from "./search/search.ts";
import { smallTour } from "./small.ts";

export const tourSolver: Solver<TourProblem, TourPlan, TourOptions> = {
  readOptions: (options) =>
    options === undefined ? {} : (parse(tourOptionsSchema, options, "options") as TourOptions),

  *steps(problem, budget, { initial, bound = true }) {
    const model = readTour(problem);
    const wishes = { initial: initial && readInitial(model, initial), bound };
    const obstacle = findObstacle(model, budget);
    if (obstacle !== null) return infeasibleTour(obstacle);
    if (model.before.length > 0 || model.groups.length > 0 || model.reach > 0) {
      return yield* ruledTour(model, budget, wishes);
    }
    const search = model.sites.symmetric ? searchTour : ruledTour;
    return smallTour(model, budget, wishes) ?? (yield* search(model, budget, wishes));
  },
};
