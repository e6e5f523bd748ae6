/** The library's errors speak of fields and indices. A person at the command has files, flags and names. */
import { WayfoldError } from "../core/errors.ts";
import { show } from "../core/words.ts";
import type { ProblemFile } from "../formats/types.ts";

/** For an error about a file as a whole, puts the file's name in place of the word. */
export function namingFile(error: unknown, path: string): unknown {
  if (!(error instanceof WayfoldError)) return error;
  const whole = error.path === "file" || (error.path === "kind" && error.code === "conflict");
  return whole ? new WayfoldError(error.code, path === "-" ? "standard input" : path, error.detail) : error;
}

/** Rewords an error of a solver. A problem in JSON has the fields that it names, so those stay unless a flag set them. */
export function inUsersWords(error: unknown, file: ProblemFile, flags: object): unknown {
  if (!(error instanceof WayfoldError)) return error;
  const { code, path, detail } = error;
  const field = path.replace(/^options\./, "");
  if (Object.entries(flags).some(([name, value]) => name === field && value !== undefined)) {
    const flag = `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return new WayfoldError(code, flag, code === "unknown-field" ? "does not apply to this problem" : detail);
  }
  if (file.format === "json") return error;

  const [, list, index] = /^(stops|from|to)\[(\d+)\]/.exec(path) ?? [];
  const name = (list === "to" ? file.columnNames : file.names)?.[Number(index)];
  const noun = list === "stops" ? "stop" : list === "from" ? "source" : "destination";
  const place = list === undefined ? path : `${noun} ${index}${name ? `, ${show(name)}` : ""}`;
  const reach = file.problem.kind === "tour" && /is on a wall$/.test(detail) ? "; --reach 1 visits it from beside" : "";
  return new WayfoldError(code, place, detail.replace("set partial: true", "set --partial") + reach);
}
