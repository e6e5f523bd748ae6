/** The columns of a table that hold times: windows, shifts and breaks, and how long things take. */

import { phrase } from "../../core/reasons.ts";
import { show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { choice } from "../tables/choices.ts";
import type { Meaning } from "../tables/meanings.ts";
import { LONGEST_VALUE } from "../tables/numbers.ts";
import type { Table } from "../tables/table.ts";
import { HOUR, MINUTE, parseDuration, parseRanges, parseTime, type Range, secondsIn } from "./times.ts";
import type { Span, Timetable } from "./timetable.ts";

/** The meanings of a column of whole ranges, and of the columns of their two ends. */
type RangeMeanings = readonly [whole: Meaning, from: Meaning, to: Meaning];

export const WINDOWS: RangeMeanings = ["window", "open", "close"];
export const SHIFTS: RangeMeanings = ["shift", "shiftStart", "shiftEnd"];
export const BREAKS: RangeMeanings = ["break", "breakStart", "breakEnd"];

/** For each row, its ranges as they were written. `sided` keeps a pickup's columns apart from a delivery's. */
export function readSpans(table: Table, meanings: RangeMeanings, sided = false): Span[][] {
  const [ranges, opens, closes] = meanings.map((meaning) => numbered(table, meaning, sided));
  const pairs = [...new Set([...opens.keys(), ...closes.keys()])].map((key) => [opens.get(key), closes.get(key)]);
  const units = table.headings.map((_, column) => unitOf(table, column));
  // Most rows repeat a few windows.
  const known = new Map<string, Range[]>();

  return table.rows.map((_, row) => {
    const spans: Span[] = [];
    for (const column of ranges.values()) {
      const text = table.text(row, column);
      const found = known.get(text) ?? (table.isBlank(row, column) ? [] : parseRanges(text));
      if (found === undefined) throw unreadable(table, row, column, `a ${meanings[0]} such as 09:00-12:00`);
      known.set(text, found);
      spans.push(...found.map((range) => spanAt(table, row, column, range, units[column])));
    }
    const listed = spans.length;
    for (const [open, close] of pairs) {
      const range: Range = [timeAt(table, row, open), timeAt(table, row, close)];
      const column = (range[1] ? close : open) as number;
      const repeats = ({ range: other }: Span) => range.every((time, end) => time?.value === other[end]?.value);
      if ((range[0] ?? range[1]) === undefined || spans.slice(0, listed).some(repeats)) continue;
      // Whether both must hold, or either, the table does not say.
      if (listed > 0) {
        const advice = phrase`keep one, or turn one off with ${choice(`${meanings[0]}=`)} or ${choice(`${meanings[1]}=,${meanings[2]}=`)}`;
        throw table.error(
          row,
          column,
          "ambiguous",
          phrase`${table.list(ranges.values())} gives a ${meanings[0]} too; ${advice}`,
        );
      }
      spans.push(spanAt(table, row, column, range, units[column]));
    }
    return spans;
  });
}

/** For each row, the moment in a column, as a range with no end. */
export function readMoments(table: Table, meaning: Meaning): Span[][] {
  const column = table.find(meaning);
  if (column === undefined) return [];
  const unit = unitOf(table, column);
  return table.rows.map((_, row) => {
    const time = timeAt(table, row, column);
    return time ? [spanAt(table, row, column, [time, undefined], unit)] : [];
  });
}

function spanAt(table: Table, row: number, column: number, range: Range, unit: number | undefined): Span {
  return { range, unit, error: (code, detail) => table.error(row, column, code, detail) };
}

/** A meaning's columns by the number in their headings, as in "open 1" and "open 2", or by the order in which they were chosen. */
function numbered(table: Table, meaning: Meaning, sided: boolean): Map<string, number> {
  const groups = new Map<string, number[]>();
  for (const column of table.candidates(meaning)) {
    const side = (sided && table.sideOf(column)) || "";
    let number = Number(table.headings[column].number || 1);
    while (table.isSettled(meaning) && groups.has(side + number)) number++;
    groups.set(side + number, [...(groups.get(side + number) ?? []), column]);
  }
  return new Map([...groups].map(([key, columns]) => [key, table.find(meaning, columns) as number]));
}

function timeAt(table: Table, row: number, column: number | undefined) {
  if (column === undefined || table.isBlank(row, column)) return undefined;
  const text = table.text(row, column);
  const time = text.length > LONGEST_VALUE ? undefined : parseTime(text);
  if (time === undefined && parseRanges(text)?.length !== 0)
    throw unreadable(table, row, column, "a time such as 09:30");
  return time;
}

function unreadable(table: Table, row: number, column: number, wanted: string) {
  const { code, detail } = table.expected(row, column, wanted);
  return table.error(row, column, code, phrase`${detail}; ${choice(`ignore=${column + 1}`)} leaves the column out`);
}

/** The seconds in the unit that a heading names, as in "service (min)". "Opening hours" names none. */
export function unitOf(table: Table, column: number): number | undefined {
  const { words } = table.headings[column];
  if (words.includes("mm") || (words.includes("hours") && table.content(column) === "span")) return undefined;
  return words.map((word, index) => (index > 0 || word.length > 3 ? secondsIn(word) : undefined)).findLast(Boolean);
}

/** For each row, a length of time on the timetable's axis. A pickup's column and a delivery's fill each other's gaps. */
export function readLengths(
  table: Table,
  meaning: Meaning,
  timetable: Timetable,
  request: Request,
  sided = false,
): (number | undefined)[] {
  const columns = [...numbered(table, meaning, sided).values()];
  if (!sided) table.find(meaning, columns);
  const lengths = columns.map((column) => lengthsIn(table, column, meaning, timetable, request));
  return lengths[0]?.map((_, row) => lengths.find((column) => column[row] !== undefined)?.[row]) ?? [];
}

function lengthsIn(
  table: Table,
  column: number,
  meaning: Meaning,
  timetable: Timetable,
  request: Request,
): (number | undefined)[] {
  const quantity = meaning === "service" ? "a time of service" : "a length of time";
  const headed = unitOf(table, column);
  const stated = headed ?? (timetable.clock && request.has("timeUnit") ? timetable.unit : undefined);
  // No one limits a route to a few minutes.
  const inHours = meaning.startsWith("max") && !table.holds(column, /^(2[5-9]|[3-9]\d|\d{3})|^\d+\D\d{3}$/);
  const assumed = `Column ${table.list([column])} is read as ${inHours ? "hours" : "minutes"}.`;
  const axis = timetable.clock ? 1 : (timetable.unit ?? headed ?? MINUTE);
  return table.texts(column).map((text, row) => {
    if (table.isBlank(row, column)) return undefined;
    if (!/[:a-z]/i.test(text.replace(/\de[+-]?\d/i, ""))) {
      const count = table.amount(row, column, quantity);
      if (stated === undefined && !timetable.clock) return count;
      if (stated === undefined) request.note(assumed);
      return (count * (stated ?? (inHours ? HOUR : MINUTE))) / axis;
    }
    const seconds = parseDuration(text);
    if (seconds === undefined) throw unreadable(table, row, column, `${quantity} such as 15 or "15 min"`);
    const isOpen = /^[1-9]\d*:\d\d$|^0[1-9]:\d\d$/.test(text) && !table.headings[column].words.includes("hh");
    if (isOpen && !meaning.startsWith("max")) {
      if (seconds >= 300 * MINUTE || headed === MINUTE)
        throw table.error(
          row,
          column,
          "ambiguous",
          `${show(text)} may be hours or minutes; write it like 1h30 or 90 min`,
        );
      request.note(`Times of service such as 1:30 are read as hours and minutes.`);
    }
    return seconds / axis;
  });
}
