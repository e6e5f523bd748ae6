/** Chooses between Held and Karp's table of subsets and branch and bound on 1-trees, for a tour without rules. */
import type { Budget } from "../../core/budget.ts";
import type { TourModel } from "../../model/tour/model.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import { denseCosts } from "../../space/sites.ts";
import { Incumbent } from "../incumbent.ts";
import { freeStopCount, heldKarpTour, MOST_PATH_STOPS } from "./held-karp.ts";
import { attemptProof, MOST_PROOF_STOPS } from "./symmetric/proof.ts";

/** With more free stops than this, branch and bound is usually done before the subset table would be. */
const TABLE_FIRST_STOPS = 16;
/** The searches need this many stops. */
const FEWEST_SEARCH_STOPS = 8;
const FULL_PROOF = { share: 1, work: 1.5e8 };
const QUICK_PROOF = { share: 0.5, work: 4e6 };

export interface Wishes {
  initial?: Int32Array;
  bound: boolean;
}

/** The plan from a method that needs every cost; null if the problem is too large for one, or time too short. */
export function smallTour(model: TourModel, budget: Budget<TourPlan>, { initial, bound }: Wishes): TourPlan | null {
  const { sites } = model;
  const free = freeStopCount(model);
  const fitsTable = free <= MOST_PATH_STOPS;
  if (!fitsTable && !(bound && sites.symmetric && sites.count <= MOST_PROOF_STOPS)) return null;

  // Where each row is a search and they take half of the time, the rest goes to a method that needs fewer, if one fits.
  const rows = sites.searched && sites.count >= FEWEST_SEARCH_STOPS && budget.allow(0.5, 1);
  const lastResort = sites.searched && !rows ? new Incumbent(model, budget) : undefined;
  const costs = denseCosts(sites, () => (rows ? !rows.spend(0) : lastResort?.overdue() === true));
  if (costs === null) {
    if (initial) lastResort?.offer({ order: initial }, true);
    return lastResort?.plan() ?? null;
  }
  if (!fitsTable) return attemptProof(model, costs, budget, FULL_PROOF, initial);
  if (free <= TABLE_FIRST_STOPS || !sites.symmetric) return heldKarpTour(model, costs, budget);

  const attempt = attemptProof(model, costs, budget, QUICK_PROOF, initial);
  return attempt.status === "optimal" ? attempt : (heldKarpTour(model, costs, budget) ?? attempt);
}
