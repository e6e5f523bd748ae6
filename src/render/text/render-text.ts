/** A plan of any kind as text for a person. */
import type { AssignPlan } from "../../model/assign/types.ts";
import type { Plan, Problem } from "../../model/problem.ts";
import type { SchedulePlan } from "../../model/schedule/types.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import type { TransportPlan } from "../../model/transport/types.ts";
import { headlineOf } from "../headline.ts";
import { inked, phraseText, type TextOptions } from "./layout.ts";
import { assignText, transportText } from "./pairs.ts";
import { scheduleText } from "./schedule.ts";
import { tourText } from "./tour.ts";

const STATUS_INKS = { optimal: "green", feasible: "yellow", infeasible: "red", unknown: "red" } as const;

export function renderText(problem: Problem, plan: Plan, options: TextOptions): string {
  const blocks = [headline(problem, plan, options), ...body(problem, plan, options)];
  const texts = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}

function body(problem: Problem, plan: Plan, options: TextOptions): string[][] {
  if (problem.kind === "tour") return tourText(problem, plan as TourPlan, options);
  if (problem.kind === "assign") return assignText(problem, plan as AssignPlan, options);
  if (problem.kind === "transport") return [transportText(problem, plan as TransportPlan, options)];
  return scheduleText(problem, plan as SchedulePlan, options);
}

function headline(problem: Problem, plan: Plan, options: TextOptions): string[] {
  const { prize, cost, bound } = headlineOf(problem, plan, options);
  const parts = [
    inked(plan.status, STATUS_INKS[plan.status], options),
    prize,
    cost && inked(cost, "bold", options),
    bound,
  ];
  return [
    parts.filter(Boolean).join("  "),
    ...(plan.reason === undefined ? [] : [phraseText(plan.reasonParts ?? plan.reason, options)]),
  ];
}
