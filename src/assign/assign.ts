import { runAlone } from "../core/solver.ts";
import type { AssignOptions, AssignPlan, AssignProblem } from "../model/assign/types.ts";
import { assignSolver, planAtOnce } from "./solver.ts";

/**
 * Pairs rows with columns, or the places `from` with the places `to`, each at most once: as many pairs as possible, and
 * among those the cheapest. `null` forbids a pair, and so does a cost above `maxCost`. With `unmatchedCost`, it makes
 * only the pairs that lower the total.
 *
 * The plan is optimal, with duals from which `verify` proves it, unless `timeLimitMs` runs out first.
 *
 * @example
 * assign({ costs: [[null, 6, 2], [3, null, 1]] }).pairs; // [[0, 2], [1, 0]]
 * @throws WayfoldError on bad input, naming the cell or place.
 */
export function assign(problem: AssignProblem, options?: AssignOptions): AssignPlan {
  return (options === undefined && planAtOnce(problem)) || runAlone(assignSolver, problem, options);
}
