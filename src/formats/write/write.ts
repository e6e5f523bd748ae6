import { WayfoldError } from "../../core/errors.ts";
import type { Plan } from "../../core/types/problem.ts";
import type { PlanFormat, ProblemFile } from "../types.ts";

export async function writePlan(_file: ProblemFile, plan: Plan, format: PlanFormat): Promise<string> {
  if (format === "json") return `${JSON.stringify(plan)}\n`;
  throw new WayfoldError("unsupported", "format", `${format} cannot be written`);
}
