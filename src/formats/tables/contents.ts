/** What the cells of a column look like, as evidence of what it means. */
import { parseDuration, parseRanges, parseTime, withNumericDate } from "../scene/times.ts";
import { LONGEST_VALUE, spelling, tidy } from "./numbers.ts";

/**
 * - `time`: of day, perhaps on a date. `stamp`: one with odd seconds, as a machine logs it.
 * - `range`: of clock times. `span`: of plain numbers.
 * - `hours`: other text with a clock time in it, such as "Mon-Fri 9am-5pm".
 * - `code`: any other text with a digit.
 */
export type Content =
  "empty" | "number" | "time" | "stamp" | "date" | "range" | "span" | "duration" | "flag" | "hours" | "code" | "text";

export const YES = /^(1|true|yes|y|x|ja|oui|si|wahr)$/i;
export const NO = /^(|0|false|no|n|nein|non|falsch)$/i;
const DATE = /^(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./-]\d\d?[./-](\d{4}|\d\d))$/;
/** A plain 0900 or 09.30 may be a time, but is as likely a code or a price. */
const CLOCK_MARK = /:|\d ?([ap]\.?m|uhr)|noon/i;

/** What most of these cells hold. A few times among `remarks` make them no column of times. */
export function contentOf(cells: readonly string[], remarks: boolean): Content {
  const counts = new Map<Content, number>();
  for (const content of cells.map(contentOfCell)) counts.set(content, (counts.get(content) ?? 0) + 1);
  if (remarks && counts.has("text")) return "text";
  // Words such as "anytime" stand in for a value, and may outnumber the values.
  if ([...counts.keys()].some((content) => content === "range" || content === "time")) counts.delete("text");
  // A few words among numbers are mistakes, to be refused by their lines.
  if ((counts.get("number") ?? 0) * 4 >= cells.length) counts.delete("text");
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "empty";
}

function contentOfCell(cell: string): Content {
  const text = tidy(cell);
  if (!/\d/.test(text) || text.length > LONGEST_VALUE) return YES.test(text) || NO.test(text) ? "flag" : "text";
  if (DATE.test(withNumericDate(text.toLowerCase()))) return "date";
  const time = CLOCK_MARK.test(text) || /^\d\d?h\d\d$/.test(text) ? parseTime(text) : undefined;
  if (time?.clock) return time.date !== undefined && time.value % 60 !== 0 && time.value % 60 < 59 ? "stamp" : "time";
  if (spelling(text) !== undefined) return "number";
  const ranges = parseRanges(text);
  if (ranges?.length) return /[:h]|\d ?[ap]\.?m|noon/i.test(text) ? "range" : "span";
  if (parseDuration(text) !== undefined) return "duration";
  return /\d:\d\d|\d ?[ap]m\b/i.test(text) ? "hours" : "code";
}
