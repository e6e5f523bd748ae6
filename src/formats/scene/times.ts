/** Times, ranges and durations as people write them. What a plain number counts is settled in timetable.ts. */
import { LONGEST_VALUE, tidy } from "../tables/numbers.ts";
import { secondsInUnit } from "../tables/units.ts";
import { plainNumber } from "../text/scanner.ts";

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;
/** Timetables go on counting past midnight, as in 25:30. */
const MOST_HOURS = 48;

export interface Time {
  /** Seconds since midnight on a clock; otherwise the plain number. */
  value: number;
  clock: boolean;
  /** Without its date. */
  text: string;
  half?: "am" | "pm";
  date?: string;
  /** Seconds ahead of UTC, where the time says. */
  offset?: number;
}

const DATE = /^((?:\d{4}[-/]\d\d[-/]|\d\d-(?=\d\d \d\d?:))\d\d|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d))(?:t|,? +)/;
const ZONE = / ?(?:z|utc|([+-])(\d\d)(?::?(\d\d)|(?<=:\d\d:\d\d...)))$/;
const CLOCK = /^(\d\d?)(?:[:.h] ?(\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?)? ?(?:([ap])\.? ?(?:m\.?)?|h|hrs|uhr)?$/;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const NAMED_DATE = new RegExp(
  `^(?:[a-z]{3,9},? )??(?:(\\d\\d?)[ -])?(${MONTHS.join("|")})[a-z]{0,6}\\.?(?: (\\d\\d?),?)?[ -](\\d{4}|(?<=-)\\d\\d)\\b`,
);

/** "31-Mar-25" or "Monday, March 31, 2025", at the start of a text in lower case, as 2025-03-31. */
export function withNumericDate(text: string): string {
  return text.replace(NAMED_DATE, (whole, before, month, after, year) => {
    const twoDigits = [MONTHS.indexOf(month) + 1, before ?? after].map((part) => String(part).padStart(2, "0"));
    return (before ?? after) === undefined ? whole : [year.padStart(4, "20"), ...twoDigits].join("-");
  });
}

export function parseTime(cell: string): Time | undefined {
  const whole = withNumericDate(tidy(cell).toLowerCase());
  const date = DATE.exec(whole);
  if (date === null) return parseTimeOfDay(whole);
  const rest = whole.slice(date[0].length);
  const zone = ZONE.exec(rest);
  const time = parseTimeOfDay(rest.slice(0, zone?.index));
  if (time?.clock !== true) return undefined;
  const offset = zone && (zone[1] === "-" ? -1 : 1) * (Number(zone[2] ?? 0) * HOUR + Number(zone[3] ?? 0) * MINUTE);
  return { ...time, date: date[1], ...(offset !== null && { offset }) };
}

function parseTimeOfDay(text: string): Time | undefined {
  if (/^(12 ?)?(noon|midday)$/.test(text)) return { value: 12 * HOUR, clock: true, text, half: "pm" };
  if (/^(12 ?)?midnight$/.test(text)) return { value: 0, clock: true, text, half: "am" };
  const plain = plainNumber(text.replace(/,(?!\d{3}$)/, "."));
  // A leading zero, as in 0900 or 09.30, is how no one writes a count.
  if (!Number.isNaN(plain) && !/^0\d\.?[0-5]\d$/.test(text))
    return Number.isFinite(plain) ? { value: plain, clock: false, text } : undefined;
  const match = CLOCK.exec(text.replace(/^(\d\d?)(\d\d)(?= ?[a-z]|$)/, "$1:$2"));
  if (match === null) return undefined;
  const [hours, minutes, seconds] = match.slice(1, 4).map((part = "0") => Number(part.replace(",", ".")));
  const half = match[4] === undefined ? undefined : match[4] === "a" ? "am" : "pm";
  if (minutes >= 60 || seconds >= 60 || hours > (half === undefined ? MOST_HOURS : 12)) return undefined;
  const hour = half === undefined ? hours : (hours % 12) + (half === "pm" ? 12 : 0);
  return { value: hour * HOUR + minutes * MINUTE + seconds, clock: true, text, ...(half && { half }) };
}

/** An end that is not given is open. */
export type Range = [from: Time | undefined, to: Time | undefined];

/** "9:00-12:00", "9am to noon", "before 10:00", or several of them: "9-12; 14-17". */
export function parseRanges(cell: string): Range[] | undefined {
  if (cell.length > LONGEST_VALUE) return undefined;
  const text = tidy(cell)
    .toLowerCase()
    .replace(/^(?:between|entre|zwischen|tussen) (.*) (?:and|et|y|und|en) /, "$1 - ")
    .replace(/^[a-z ]+(?:\((.*-.*)\)|: (.*))$/, "$1$2")
    .replace(/^[[(] ?([^,\])]+), ?([^,\])]+)[\])]$/, "$1 - $2");
  if (/^(any ?time|any|flexible|eod|end of day|all day|24\/7|24 ?h)$/.test(text)) return [];
  const single = parseRange(text);
  if (single !== undefined) return [single];
  const ranges = text.split(/[;,|&+/\n]| and | or /).map((part) => parseRange(part.trim()));
  return ranges.every((range) => range !== undefined) ? ranges : undefined;
}

function parseRange(text: string): Range | undefined {
  // A dash also stands inside a date, so each is tried in turn.
  for (const { 0: dash, index } of text.matchAll(/-|~|\.\.|tot?|until|till|bis|à| a |\/(?=\d{4}-)/g)) {
    const [from, to] = [text.slice(0, index).replace(/^(from|von|van|de) /, ""), text.slice(index + dash.length)].map(
      parseTime,
    );
    if (from && to && (from.date === undefined || from.offset !== undefined || !/^\d{4}$/.test(to.text)))
      return [from, { date: from.date, ...to }];
  }
  const open = /^(?:(before|by|until|till|bis|vor|avant|<=?)|after|from|ab|nach|après|>=?) ?(.*)$/.exec(text);
  const time = open === null ? undefined : parseTime(open[2]);
  return time && (open?.[1] === undefined ? [time, undefined] : [undefined, time]);
}

/** The seconds in the unit that a word names, where it can only be one of time. */
export const secondsIn = (word: string) => (word === "m" ? MINUTE : secondsInUnit(word));

/** The seconds of a duration that names its units: "15 min", "1h30", "1 h 30 min", "0:15", "00:15:00" or "PT15M". */
export function parseDuration(cell: string): number | undefined {
  if (cell.length > LONGEST_VALUE) return undefined;
  const text = tidy(cell)
    .toLowerCase()
    .replace(/^pt|\.$/g, "")
    .replace(/(h ?\d\d)$/, "$1m");
  const clock = /^(\d+):([0-5]\d)(?::([0-5]\d))?$/.exec(text);
  if (clock !== null) return Number(clock[1]) * HOUR + Number(clock[2]) * MINUTE + Number(clock[3] ?? 0);
  let seconds = 0;
  const rest = text.replace(/(\d+(?:[.,]\d{1,2})?) ?([a-z]+) ?/g, (_, count: string, word: string) => {
    seconds += Number(count.replace(",", ".")) * (secondsIn(word) ?? NaN);
    return "";
  });
  return rest === "" && text !== "" && Number.isFinite(seconds) ? seconds : undefined;
}
