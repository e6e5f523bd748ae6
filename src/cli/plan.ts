/** `wayfold tour|assign|transport|schedule FILE`: one problem in, its plan out. */

import { extname } from "node:path";
import { WayfoldError } from "../core/errors.ts";
import { worded } from "../core/reasons.ts";
import { listed } from "../core/words.ts";
import type { ProblemFile } from "../formats/types.ts";
import { checkWritable } from "../formats/write/writable.ts";
import type { Kind, Plan } from "../model/problem.ts";
import type { TourProblem } from "../model/tour/types.ts";
import { coreCount } from "../pool/platform.ts";
import { solve } from "../pool/solve.ts";
import type { SolveOptions } from "../pool/types.ts";
import { planDrawing } from "./drawing.ts";
import { flagOf } from "./flags.ts";
import { exitCodeOf, print, readInput } from "./io.ts";
import { OutputFile } from "./output-file.ts";
import { inputsOf, loadProblem, type ProblemFlags } from "./problem-file.ts";
import type { ReplanFlags } from "./replan.ts";
import { interruption, note, showProgress } from "./terminal.ts";
import { inUsersWords, snappedNotes } from "./wording.ts";

export interface PlanFlags extends ProblemFlags, ReplanFlags {
  json?: boolean;
  time?: number;
  seed?: number;
  threads?: number;
  out?: string;
  bound?: boolean;
  prove?: boolean;
  path?: boolean;
}

const OUT_FORMATS = ["json", "csv", "xlsx", "html", "svg", "geojson", "gpx", "tour"] as const;
type OutFormat = (typeof OUT_FORMATS)[number];

/** With no `kind`, the content decides. `given` is the file's content, if that has been read already. */
export async function planCommand(kind: Kind | undefined, path: string, flags: PlanFlags, given?: Uint8Array) {
  const content = given ?? (await readInput(path));
  const { json, time, seed, threads, out, bound, prove, path: withPath, ...others } = flags;
  const { problemFlags, replan } = splitFlags(others);
  const outFormat = out === undefined ? undefined : outFormatOf(out);
  const readingBegan = performance.now();
  const loaded = await loadProblem(path, content, kind, problemFlags);
  const day = await replan(loaded);
  const file = day?.file ?? loaded;
  if (outFormat !== undefined && outFormat !== "svg") checkWritable(file, outFormat, "--out");
  for (const text of file.noteParts ?? file.notes) note(worded(text, { option: flagOf }));

  const signal = interruption();
  const output = out === undefined ? undefined : new OutputFile(out, [flags.from, ...inputsOf(path, flags)]);
  const progress = showProgress(file.unit);
  const options: SolveOptions = {
    timeLimitMs: time === undefined ? undefined : Math.max(0, 1000 * time - (performance.now() - readingBegan)),
    seed,
    initial: day ? day.initial : file.initial,
    bound,
    prove,
    path: withPath,
    threads: threads ?? (await coreCount()),
    signal,
    onProgress: progress?.update,
  };
  const solving = file.drawing
    ? planDrawing(file.problem as TourProblem, file.drawing, options)
    : solve(day?.problem ?? file.problem, options);
  // This thread has nothing else to do meanwhile.
  if (!json) void import("./summary.ts");
  const solved = await solving
    .catch((error) => Promise.reject(inUsersWords(error, file, problemFlags)))
    .finally(progress?.end);
  const concluded = day?.conclude(solved as Plan<"schedule">);
  const plan = withNames(concluded?.plan ?? solved, file);
  process.exitCode = exitCodeOf(plan);
  for (const text of [...(plan.notes ?? []), ...snappedNotes(plan, file)]) note(text);
  if (file.drawing && out === undefined && !json) note("--out sorted.svg writes the sorted drawing");
  if (signal.aborted && !json && plan.status === "feasible")
    note("the search was stopped, and this is its best plan so far");

  // The file comes first, since a closed pipe ends the command; but if it fails, the plan is still shown.
  try {
    if (output && outFormat && (outFormat === "json" || outFormat === "svg" || hasMoves(plan))) {
      output.append(await encode(file, plan, outFormat));
      output.commit();
    } else if (output) note(`there is no plan, so ${out} was not written`);
  } finally {
    await print(json ? `${JSON.stringify(plan)}\n` : await (await import("./summary.ts")).summary(file, plan));
    if (concluded) await (await import("./summary.ts")).printChanges(file, concluded.changes, json);
  }
}

/** Parts the flags that state the problem from those that say how far its day has come. */
export function splitFlags({ from, now, cancel, halt, changeCost, ...problemFlags }: ProblemFlags & ReplanFlags) {
  const flags = { from, now, cancel, halt, changeCost };
  const isReplan = Object.values(flags).some((value) => value !== undefined);
  const replan = async (file: ProblemFile) =>
    isReplan ? (await import("./replan.ts")).replanning(file, flags) : undefined;
  return { problemFlags, replan };
}

/** A saved schedule carries the file's names, by which `--from` finds its stops after rows have come and gone. */
function withNames(plan: Plan, { names, agentNames }: ProblemFile): Plan {
  return "routes" in plan ? Object.assign(plan, names && { names }, agentNames && { agentNames }) : plan;
}

export function outFormatOf(path: string): OutFormat {
  const format = OUT_FORMATS.find((name) => `.${name}` === extname(path).toLowerCase());
  if (format !== undefined) return format;
  const endings = OUT_FORMATS.map((name) => `.${name}`);
  throw new WayfoldError("invalid-value", "--out", `the file's name must end in ${listed(endings, "or")}`);
}

/** A schedule that leaves required stops out still has routes worth keeping. */
function hasMoves(plan: Plan): boolean {
  return plan.cost !== null || ("routes" in plan && plan.routes.length > 0);
}

/** `title` is for a picture. */
export async function encode(
  file: ProblemFile,
  plan: Plan,
  format: OutFormat,
  title?: string,
): Promise<string | Uint8Array> {
  if (format !== "svg" || file.drawing)
    return (await import("../formats/write/write.ts")).writePlan(file, plan, format);
  return (await import("../render/svg/render-svg.ts")).renderSvg(file.problem, plan, { ...file, title });
}
