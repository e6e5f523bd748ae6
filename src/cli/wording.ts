/** The library speaks of options, fields and indices. A person at the command has flags, files and names. */

import { WayfoldError } from "../core/errors.ts";
import { type OptionValue, type Phrase, worded } from "../core/reasons.ts";
import { counted, show } from "../core/words.ts";
import type { ProblemFile } from "../formats/types.ts";
import { optionFields } from "../model/options.ts";
import type { Plan } from "../model/problem.ts";
import { formatCost } from "../render/figures.ts";
import { flagOf } from "./flags.ts";
import { nameOf } from "./io.ts";

const MOST_SNAPPED = 10;

/** For an error about a file as a whole, puts the file's name in place of the word. */
export function namingFile(error: unknown, path: string): unknown {
  if (!(error instanceof WayfoldError)) return error;
  const whole = error.path === "file" || (error.path === "kind" && error.code === "conflict");
  return whole ? new WayfoldError(error.code, nameOf(path), error.detailParts) : error;
}

/** Rewords an error of a solver. A problem in JSON has the fields that it names, so those stay unless a flag set them. */
export function inUsersWords(error: unknown, file: ProblemFile, flags: object): unknown {
  if (!(error instanceof WayfoldError)) return error;
  const { code, path, detailParts } = error;
  if (Object.entries(flags).some(([name, value]) => name === path && value !== undefined)) {
    return new WayfoldError(
      code,
      flagOf(path),
      code === "unknown-field" ? "does not apply to this problem" : detailParts,
    );
  }
  if (file.format === "json") return new WayfoldError(code, path, besideJson(detailParts));
  return new WayfoldError(code, placeNamed(path, file), detailParts);
}

/** A place of the problem, such as `stops[3]`, with its name in the file. */
function placeNamed(path: string, file: ProblemFile): string {
  const [, list, index] = /^(stops|from|to|agents(?=\[\d+\]\.start))\[(\d+)\]/.exec(path) ?? [];
  if (list === undefined) return path;
  const name = { stops: file.names, from: file.names, to: file.columnNames, agents: file.depotNames }[list]?.[+index];
  const noun = { stops: "stop", from: "source", to: "destination", agents: "the start of agent" }[list];
  return `${noun} ${index}${name ? `, ${show(name)}` : ""}`;
}

/** The places that were moved far to reach a road, the farthest first. */
export function snappedNotes({ snapped = [] }: Plan, file: ProblemFile): string[] {
  const unit = file.unit === "s" || file.unit === "m" ? "m" : undefined;
  const notes = snapped
    .toSorted((a, b) => b.distance - a.distance)
    .slice(0, MOST_SNAPPED)
    .map(({ place, distance }) => `${placeNamed(place, file)} was moved ${formatCost(distance, unit)} to reach a road`);
  const more = snapped.length - notes.length;
  return more === 0 ? notes : [...notes, `so were ${counted(more, "more place")}; --json lists all under "snapped"`];
}

/** Beside a problem in JSON, a remedy is one of its fields, unless it is an option of the call. */
export function besideJson(parts: Phrase): string {
  const option = (name: string, value?: OptionValue) =>
    name in optionFields ? flagOf(name, value) : worded([{ option: name, value }]);
  return worded(parts, { option });
}
