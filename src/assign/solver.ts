/** Solves an assignment: from the problem to a matching in flow/, and back to a plan. */
import type { Budget } from "../core/budget.ts";
import type { Solver } from "../core/solver.ts";
import { parse } from "../core/validate/schema.ts";
import { isRecord } from "../core/validate/values.ts";
import { matchPairs } from "../flow/matching/match-pairs.ts";
import type { Guess } from "../flow/result.ts";
import { type AssignModel, readAssign } from "../model/assign/model.ts";
import { assignOptionsSchema } from "../model/assign/schema.ts";
import type { AssignOptions, AssignPlan, AssignProblem } from "../model/assign/types.ts";
import { readInitialDuals } from "../model/initial-duals.ts";
import { notesOnHeights } from "../model/notes.ts";
import { draftPlan, provedPlan, smallTablePlan } from "./plan.ts";

export const assignSolver: Solver<AssignProblem, AssignPlan, AssignOptions> = {
  notesOn: notesOnHeights,
  readOptions: (options) =>
    options === undefined ? {} : (parse(assignOptionsSchema, options, "options") as AssignOptions),
  // biome-ignore lint/correctness/useYield: an assignment is one thread's work, so there is no team to call in
  *steps(problem, budget, { initial }) {
    const model = readAssign(problem);
    const guess = initial && guessFrom(initial, model);
    return smallTablePlan(model) ?? solveAssign(model, budget, guess);
  },
};

/** For a few rows of costs, setting up a solver's run would take a good part of the time. */
export function planAtOnce(problem: unknown): AssignPlan | undefined {
  return isRecord(problem) && Array.isArray(problem.costs) ? smallTablePlan(readAssign(problem)) : undefined;
}

function solveAssign(model: AssignModel, budget: Budget<AssignPlan>, guess: Guess | undefined): AssignPlan {
  budget.snapped = model.source.sites?.snapped;
  const found = matchPairs(model, budget, (progress) => budget.report(() => draftPlan(model, progress())), guess);
  return "proofs" in found ? provedPlan(model, found) : draftPlan(model, found);
}

function guessFrom({ duals, pairs = [] }: Partial<AssignPlan>, { rows, cols, sign }: AssignModel): Guess | undefined {
  if (!duals) return undefined;
  const read = (name: "rows" | "cols", count: number) =>
    readInitialDuals(duals[name], count, name).map((dual) => sign * dual);
  const moves = Array.from(pairs, (pair) => ({ from: pair?.[0], to: pair?.[1], amount: 1 }));
  return { supply: read("rows", rows), demand: read("cols", cols), moves };
}
