/** A plan's figures in words, as a picture and a terminal head it: the plan first, and then what its bound allows. */
import type { Problem } from "../model/problem.ts";
import { type Figures, formatBound, formatCost, formatNumber, formatTime, type Labels } from "./figures.ts";

export function headlineOf(problem: Problem, plan: Figures, { unit, clock }: Labels) {
  const { cost, bound, prize = null, prizeBound } = plan;
  const isFinish = problem.kind === "schedule" && problem.minimize === "finish";
  const words: { prize?: string; cost?: string; bound?: string } = {};
  if (prizeBound && prize !== null)
    words.prize = `prize ${formatNumber(prize)}${prize < prizeBound ? ` of at most ${formatNumber(prizeBound)}` : ""}`;
  if (cost === null) return words;
  words.cost = isFinish ? `finish ${formatTime(cost, clock)}` : `cost ${formatCost(cost, unit)}`;
  // A share of a time of day would mean nothing.
  if (bound !== null && bound !== cost && !prizeBound)
    words.bound = isFinish ? `none can finish before ${formatTime(bound, clock)}` : formatBound(plan, unit);
  return words;
}
