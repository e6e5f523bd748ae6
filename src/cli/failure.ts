import { WayfoldError } from "../core/errors.ts";
import { printable } from "../render/text/printable.ts";
import { EXIT } from "./io.ts";

/** Prints what ended the command, and sets its exit code. Only a bug gets a stack trace. */
export function reportFailure(error: unknown): void {
  const expected = error instanceof WayfoldError;
  const message = expected ? printable(error.message) : `internal error: ${(error as Error)?.stack ?? error}`;
  process.stderr.write(`wayfold: ${message}\n`);
  process.exitCode = expected && error.code !== "worker-failed" ? EXIT.badInput : EXIT.noPlan;
}
