/** `wayfold contest NAME [FILE]`. Start-up is half of a small run, so it loads only the problem that it runs. */
import { CONTESTS, checkContestName } from "../contests/catalog.ts";
import { type Judge, runJudge } from "../contests/judge.ts";
import type { ContestName } from "../contests/types.ts";
import { print, readInput } from "./io.ts";

const JUDGES: { [Name in ContestName]: () => Promise<Judge<Name>> } = {
  "collecting-gold": async () => (await import("../contests/collecting-gold.ts")).goldJudge,
  "spread-stones": async () => (await import("../contests/spread-stones.ts")).stonesJudge,
  "zombie-smash": async () => (await import("../contests/zombie-smash.ts")).zombieJudge,
  "upstairs-downstairs": async () => (await import("../contests/upstairs-downstairs.ts")).upstairsJudge,
  "xeno-archaeology": async () => (await import("../contests/xeno-archaeology.ts")).xenoJudge,
  "twirling-towards-freedom": async () => (await import("../contests/twirling-towards-freedom.ts")).twirlingJudge,
  "shifting-paths": async () => (await import("../contests/shifting-paths.ts")).shiftingJudge,
};

/** Prints the judge's output or, with `json`, an array of each case's result. With no name it lists the problems. */
export async function contestCommand(
  name: string | undefined,
  file: string | undefined,
  flags: { json?: boolean },
): Promise<void> {
  if (name === undefined) return print(flags.json ? jsonArray(CONTESTS) : listing());
  checkContestName(name);
  await print(await solveFile(name, file, flags.json === true));
}

async function solveFile<Name extends ContestName>(
  name: Name,
  file: string | undefined,
  json: boolean,
): Promise<string> {
  const judge = await JUDGES[name]();
  const bytes = await readInput(file);
  if (!json) return runJudge(judge, bytes);
  const results: unknown[] = [];
  runJudge(judge, bytes, (_, result) => results.push(result));
  return jsonArray(results);
}

/** One item a line. */
function jsonArray(items: readonly unknown[]): string {
  return `[${items.map((item) => `\n${JSON.stringify(item)}`).join(",")}\n]\n`;
}

function listing(): string {
  const width = Math.max(...CONTESTS.map(({ name }) => name.length));
  const lines = CONTESTS.map(({ name, summary }) => `  ${name.padEnd(width)}  ${summary}\n`);
  const usage = "Usage: wayfold contest NAME [FILE] [--json]\n\n";
  return `${usage}${lines.join("")}\nFILE is in the judge's format; standard input by default. --json adds the witnesses.\n`;
}
