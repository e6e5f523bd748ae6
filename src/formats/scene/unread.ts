/** What the user must hear about a table's columns: what they were taken for, and which were not read. */
import { phrase } from "../../core/reasons.ts";
import { nearestName } from "../../core/validate/spelling.ts";
import { listed, show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { badHeader, choice } from "../tables/choices.ts";
import { LOCATING, type Meaning } from "../tables/meanings.ts";
import type { Table } from "../tables/table.ts";

/** Names long enough that a heading one slip away is a mistake and not another word. */
const SPELT: readonly Meaning[] = ["window", "service", "capacity", "demand"];
const CALLED_OFF = /^(cancel|refunded|void|on[ -]hold|storn|annul)/i;
const CLOCK_TIME = /\d:\d\d|\d ?[ap]m\b/i;

/** Columns that only a schedule can honour. */
const RULES: readonly Meaning[] = [
  "window",
  "open",
  "close",
  "service",
  "load",
  "collect",
  "prize",
  "skills",
  "shift",
  "shiftStart",
  "agents",
];

/** The columns that look like a schedule's rules. */
export function ruleColumns(table: Table): number[] {
  return [...RULES.flatMap((meaning) => table.matches(meaning)), ...timeColumns(table)];
}

/** The unused columns of times, without those that log what has happened: "order time", or a tracker's "time" in UTC. */
function timeColumns(table: Table): number[] {
  return table.unused().filter((column) => {
    const heading = table.headings[column];
    const isOrdered = heading.has("order") && heading.is("order", "time", "date");
    if (heading.has("past") || isOrdered || (heading.is("time", "date") && table.holds(column, /\dZ$/))) return false;
    const content = table.content(column);
    if (content === "hours") return heading.has("time", "window") || heading.end !== undefined;
    if (content !== "number") return content === "time" || content === "range";
    const isLimit = heading.has("most") && heading.has("time") && heading.is("most", "time", "deliver", "collect");
    return isLimit || (heading.has("window") && !heading.has("id", "duration", "money", "role"));
  });
}

/**
 * The first of two columns of numbers that are ranges: under headings that name two ends, or all within the first row's,
 * as windows are within a depot's hours.
 */
function bareWindow(table: Table): number | undefined {
  const numeric = table
    .unused()
    .filter((column) => table.content(column) === "number" && !table.headings[column].has("id"));
  return numeric.find((column) => {
    if (!numeric.includes(column + 1)) return false;
    if (table.headings[column].end === "open" && table.headings[column + 1].end === "close") return true;
    const [opens, closes] = [column, column + 1].map((end) => table.texts(end).map(Number));
    const isWithin = (open: number, row: number) => open >= 0 && open < closes[row] && closes[row] <= closes[0];
    return opens.length > 2 && opens[0] === 0 && opens.some(Boolean) && opens.every(isWithin);
  });
}

/** Refuses a column that was surely meant as a rule: a misspelt heading, or times under an unknown one. */
export function refuseStrayRules(table: Table, [whole, from, to]: readonly Meaning[], hasRanges: boolean): void {
  for (const column of table.unused()) {
    const { key } = table.headings[column];
    const meant = SPELT.find(
      (meaning) => meaning === nearestName(key, SPELT) && meaning !== key && !table.isSettled(meaning),
    );
    if (meant === undefined || !table.holds(column, /\d/)) continue;
    const detail = phrase`unknown column ${table.list([column])}; did you mean "${meant}"? If not, set ${choice(`${meant}=`)}`;
    throw badHeader(detail, "unknown-field");
  }
  if ([whole, from, to].some((meaning) => table.isOff(meaning))) return;
  // Beside whole windows, a time that names no end of anything is a remark, such as another program's arrival.
  const isRule = (column: number) => !hasRanges || table.headings[column].end || table.content(column) === "range";
  const stray = timeColumns(table).find(isRule) ?? (hasRanges ? undefined : bareWindow(table));
  if (stray === undefined) return;
  const position = stray + 1;
  const advice = phrase`say what they are with ${choice(`${from}=${position}`)} or ${choice(`${to}=${position}`)}, or leave them out with ${choice(`ignore=${position}`)}`;
  throw badHeader(phrase`column ${table.list([stray])} holds times; ${advice}`);
}

/** A heading that is not the meaning's own name was guessed at. */
export function noteMeanings(table: Table, request: Request): void {
  const guesses = table.headings.flatMap(({ key }, column) =>
    table
      .meaningsOf(column)
      .filter((meaning) => !LOCATING.includes(meaning) && !["name", "role", "depot", "z"].includes(meaning))
      .filter((meaning) => !table.isSettled(meaning) && !key.endsWith(meaning.toLowerCase()))
      .map((meaning) => `${table.list([column])} as ${meaning}`),
  );
  if (guesses.length > 0) request.note(phrase`Read ${listed(guesses)}; ${choice()} changes that.`);
}

export function noteUnused(table: Table, columns: number[], work: string, request: Request): void {
  if (columns.length === 0) return;
  const [noun, play] = columns.length === 1 ? ["Column", "plays"] : ["Columns", "play"];
  request.note(`${noun} ${table.list(columns)} ${play} no part in this ${work}.`);
}

/** What unused columns say that a planner would act on: several days, cancelled orders, and times among remarks. */
export function noteUnheeded(table: Table, request: Request): void {
  for (const column of table.unused()) {
    const heading = table.headings[column];
    const title = `Column ${table.list([column])}`;
    const isDay = table.content(column) === "date" || (heading.has("day") && table.content(column) === "text");
    if (isDay && !heading.has("past", "order") && heading.unknown === 0) {
      const { size } = new Set(table.texts(column).filter(Boolean));
      if (size > 1) request.note(`${title} has ${size} dates, but all rows are planned for one day.`);
    }
    const firstWith = (pattern: RegExp) => table.texts(column).findIndex((text) => pattern.test(text));
    const row = heading.has("available") ? firstWith(CALLED_OFF) : heading.has("remark") ? firstWith(CLOCK_TIME) : -1;
    if (row >= 0)
      request.note(
        `${title} says ${show(table.text(row, column))} (${table.placeOf(row)}), which the plan does not heed.`,
      );
  }
}
