#!/usr/bin/env node
/** The command's entry. Start-up is half of a small run, so each subcommand is loaded only when it is asked for. */
import { WayfoldError } from "../core/errors.ts";
import { printable } from "../render/text/printable.ts";
import { EXIT } from "./io.ts";

async function run(words: string[]): Promise<void> {
  // A judge's run is so short that loading the argument parser would be a fifth of it.
  if (words[0] === "contest" && words.length <= 3 && !words.some((word) => word.startsWith("-"))) {
    return (await import("./contest.ts")).contestCommand(words[1], words[2], {});
  }
  return (await import("./program.ts")).runProgram(words);
}

run(process.argv.slice(2)).catch((error: unknown) => {
  const expected = error instanceof WayfoldError;
  const message = expected ? printable(error.message) : `internal error: ${(error as Error)?.stack ?? error}`;
  process.stderr.write(`wayfold: ${message}\n`);
  process.exitCode = expected && error.code !== "worker-failed" ? EXIT.badInput : EXIT.noPlan;
});
