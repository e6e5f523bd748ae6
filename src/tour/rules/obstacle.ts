/** Quick proofs that a problem has no tour. Finding none does not prove that there is one. */
import type { Budget } from "../../core/budget.ts";
import type { TourPlan } from "../../core/types/tour.ts";
import type { TourModel } from "../../space/tour-model.ts";
import { readChoices } from "./choices.ts";
import { missingWaysObstacle } from "./missing-ways.ts";

/** Why there is no tour, or null. Time: O(stops + pairs), one flood of a grid with walls, O(stops²) on a matrix. */
export function findObstacle(model: TourModel, budget: Budget<TourPlan>): string | null {
  const { sites, before, groups } = model;
  const allLinked = sites.kind === "grid" ? sites.grid.open : sites.kind !== "matrix";
  if (sites.count === 0 || (allLinked && before.length === 0 && groups.length === 0)) return null;
  const choices = readChoices(model);
  if (typeof choices === "string") return choices;
  return sites.kind === "matrix" ? missingWaysObstacle(model, choices.stops, budget) : null;
}
