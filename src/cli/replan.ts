/** `wayfold schedule FILE --from PLAN --now TIME`. */
import { WayfoldError } from "../core/errors.ts";
import { readPlan } from "../formats/read-plan.ts";
import { replan } from "../formats/replan/replan.ts";
import type { Replanning, ReplanOptions } from "../formats/replan/types.ts";
import type { ProblemFile } from "../formats/types.ts";
import { readInput } from "./io.ts";
import { stopNamed } from "./problem-file.ts";
import { note } from "./terminal.ts";

export interface ReplanFlags extends Omit<ReplanOptions, "from" | "cancel"> {
  from?: string;
  cancel?: string[];
}

export async function replanning(file: ProblemFile, flags: ReplanFlags): Promise<Replanning> {
  if (flags.from === undefined)
    throw new WayfoldError("missing-field", "--from", "is needed: the plan of the day so far");
  if (flags.now === undefined && (flags.cancel ?? flags.halt ?? flags.changeCost) !== undefined)
    throw new WayfoldError("missing-field", "--now", "is needed with --cancel, --halt and --change-cost");
  const content = await readInput(flags.from);
  const from = (await readPlan(content).catch((error) => {
    const advice = "expected a plan in JSON, as --out plan.json writes it";
    throw error.path === "plan" || error.path === "file" ? new WayfoldError("syntax", "--from", advice) : error;
  })) as object;
  const cancel = flags.cancel?.map((name) => Number(stopNamed(name, "--cancel", file, [])));
  const day = await replan(file, { ...flags, from, cancel });
  for (const text of day.notes) note(text);
  return day;
}
