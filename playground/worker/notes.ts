/** What the desk says of how its files were read: beside a field of the fleet where one is meant, and otherwise in a list. */
import type { Phrase } from "wayfold";
import type { ProblemFile } from "wayfold/formats";
import { FLEET_FIELDS } from "../desk/fields.ts";
import { capitalised, inPagesWords, labelOf, optionsIn } from "./words.ts";

/** By the name of a setting or a file's role: why this problem has no use for it. */
export type Unused = Record<string, string>;

const partsOf = ({ notes, noteParts }: ProblemFile): Phrase[] => noteParts ?? notes.map((note) => [note]);

/** Users' text in a note of the page's own goes in double quotes, as the library's does. */
export function withNotes<File extends ProblemFile>(file: File, ...notes: string[]): File {
  return { ...file, notes: [...file.notes, ...notes], noteParts: [...partsOf(file), ...notes.map((note) => [note])] };
}

export function notesOf(file: ProblemFile, unused: Unused) {
  const notes = Object.entries(unused).map(
    ([name, why]) => `“${labelOf(name)}” is not used: ${why.replace(/^does /, "it does ")}.`,
  );
  const remarks = Object.fromEntries(
    Object.keys(unused).map((name) => [name, `“${labelOf(name)}” is not used for this file.`]),
  );
  for (const parts of partsOf(file)) {
    const [{ option = "" } = {}] = optionsIn(parts);
    // The table itself shows what its columns were taken for.
    if (file.table && option === "columns" && `${parts[0]}`.startsWith("Read ")) continue;
    const text = capitalised(inPagesWords(parts, file));
    if (option in FLEET_FIELDS && !(option in remarks)) remarks[option] = text;
    else notes.push(text);
  }
  return { notes, remarks };
}
