import { type ErrorCode, WayfoldError } from "../../core/errors.ts";

/** An error at a line, counted from 1. */
export function lineError(code: ErrorCode, line: number, detail: string): WayfoldError {
  return new WayfoldError(code, `line ${line}`, detail);
}

/** How often `character` occurs before the offset `end`. */
export function occurrences(text: string, character: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && at < end; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** The line that holds an offset. Time: O(offset), so it is for errors only. */
export function lineAt(text: string, offset: number): number {
  return occurrences(text, "\n", offset) + 1;
}
