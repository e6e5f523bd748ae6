/** Drives LKH-3 on an ATSP or SOP file. */
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Heat } from "./tsp.ts";

const PARAMETERS = ".cache/lkh-rules.par";

/** The cost of its best tour that keeps the rules, or null if it had none in time. It is ended at the optimum. */
export function lkhWithRules(program: string, { file, optimum, seconds, seed }: Heat): number | null {
  const lines = [`PROBLEM_FILE = ${resolve(file)}`, `SEED = ${seed + 1}`, "RUNS = 1000000", "INITIAL_PERIOD = 100"];
  // Its set of moves for constrained problems, without which it is far slower on these.
  if (file.endsWith(".sop")) lines.push("SPECIAL");
  mkdirSync(".cache", { recursive: true });
  writeFileSync(PARAMETERS, `${lines.join("\n")}\nOPTIMUM = ${optimum}\nTRACE_LEVEL = 1\n`);
  // A cost with rules reads "penalty_cost".
  const script = `"$0" ${PARAMETERS} | sed -Eu '/Cost = (0_)?${optimum},/q'`;
  const { stdout } = spawnSync("timeout", [String(seconds), "sh", "-c", script, program], { encoding: "utf8" });
  const costs = Array.from(stdout.matchAll(/Cost = (?:0_)?(\d+),/g), (match) => Number(match[1]));
  return costs.length > 0 ? Math.min(...costs) : null;
}
