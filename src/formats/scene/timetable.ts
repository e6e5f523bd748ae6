/** Puts all the times of a file on one axis: settles what plain numbers count, and carries times past midnight. */

import type { ErrorCode, WayfoldError } from "../../core/errors.ts";
import { type Phrase, phrase } from "../../core/reasons.ts";
import { show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { secondsInUnit, unitAmong } from "../tables/units.ts";
import { DAY, HOUR, MINUTE, type Range, type Time } from "./times.ts";

/** A range that runs past midnight for longer than this is more likely written backwards. */
const LONGEST_NIGHT = 16 * HOUR;
/** Plain numbers up to this, a week, may be minutes. */
const MOST_MINUTES = 7 * 24 * 60;
const AS_CLOCK = phrase`like 09:30, or set ${{ option: "timeUnit" }}`;

/** A window or a shift as it was written. */
export interface Span {
  range: Range;
  /** The seconds in the unit that its heading names. */
  unit?: number;
  error(code: ErrorCode, detail: string | Phrase): WayfoldError;
}

/** An open end is infinite. */
export type Interval = [from: number, to: number];

export class Timetable {
  /** Times are seconds since the first midnight. Otherwise they stay the plain numbers that were written. */
  readonly clock: boolean;
  /** The seconds that a plain number counts, where that is stated or settled. */
  readonly unit: number | undefined;
  private readonly request: Request;
  private readonly times: Time[];
  private readonly days = new Map<string, number>();
  private readonly offset: number | undefined;
  private readonly military: boolean;

  /** Where travel is in a physical `costUnit`, times must be too. `typed` ones are a person's, and seldom in seconds. */
  constructor(spans: readonly Span[], costUnit: string | undefined, typed: boolean, request: Request) {
    this.request = request;
    this.times = spans.flatMap(({ range }) => range.filter((time) => time !== undefined));
    const onClock = this.times.some((time) => time.clock);
    this.clock = onClock || unitAmong([costUnit ?? ""], "time", "distance") !== undefined;
    this.offset = this.times.find((time) => time.offset !== undefined)?.offset;
    if (this.offset !== undefined && this.times.some(({ offset }) => offset !== this.offset)) {
      const zone = this.offset === 0 ? "" : `${this.offset < 0 ? "" : "+"}${this.offset / HOUR}`;
      request.note(`The plan's times are in UTC${zone}, and so is any time that names no zone.`);
    }
    this.military = this.times.some((time) => /^0\d{3}$/.test(time.text));
    const option = this.clock ? request.take("timeUnit") : undefined;
    this.unit = option === undefined ? spans.find((span) => span.unit)?.unit : secondsInUnit(option);
    if (this.clock && !onClock && this.times.length > 0)
      this.unit ??= costUnit === "s" && !typed ? 1 : this.guessUnit(spans[0]);
    this.numberDays(spans);
  }

  /** The span as written, with an end before its start moved to the next day. */
  interval(span: Span): Interval {
    const [start, end] = span.range;
    let from = start === undefined ? -Infinity : this.valueOf(start, span);
    let to = end === undefined ? Infinity : this.valueOf(end, span);
    if (start === undefined || end === undefined) return [from, to];

    const daily = this.isDaily(span);
    // In "1-3pm" and in "9am-5", one end lends its half of the day to the other.
    if (daily && end.half === "pm" && !start.half && !/^0/.test(start.text) && from + DAY / 2 <= to) from += DAY / 2;
    if (daily && start.half && !end.half && to < from && to + DAY / 2 > from && !/^0/.test(end.text)) to += DAY / 2;
    if (daily && from < to && to <= 7 * HOUR && [start, end].every(({ half, text }) => !half && /^[1-9]/.test(text)))
      this.request.note("A window such as 1:00-3:00 is read as the night; for the afternoon, write 13:00 or 1pm.");
    if (from < to || (from === to && !(daily && to === 0))) return [from, to];

    const backwards = `${show(start.text)} to ${show(end.text)} ends before it starts`;
    if (!daily) throw span.error("invalid-value", backwards);
    if (!end.half && from < 13 * HOUR && /^[1-9]/.test(end.text))
      throw span.error("ambiguous", `${backwards}; write am and pm, or use the 24-hour clock`);
    if (to > 0 && (to + DAY - from > LONGEST_NIGHT || to + DAY < from))
      throw span.error("invalid-value", `${backwards}; if it runs into the next day, count on past 24:00`);
    return [from, to + DAY];
  }

  /** A window's turns within a shift. One with no date comes round each day: 01:00 follows a start at 21:00. */
  windows(span: Span, [leave, back]: Interval): Interval[] {
    const [from, to] = this.interval(span);
    if (!this.isDaily(span) || leave === -Infinity) return [[from, to]];
    // A shift with no end is taken to see the next twelve hours.
    const end = back === Infinity ? leave + DAY / 2 : back;
    if (to === Infinity) return [[from < leave && from + DAY <= end ? from + DAY : from, to]];
    if (from === -Infinity) return [[from, to < leave && end > DAY ? to + DAY : to]];
    const turns = [-DAY, 0, DAY]
      .map((days): Interval => [from + days, to + days])
      .filter(([opens, closes]) => closes >= leave && (opens <= end || (back === Infinity && opens === from)));
    return turns.length === 0 ? [[from, to]] : turns;
  }

  private isDaily({ range }: Span): boolean {
    const ofDay = (time: Time) => time.clock || (this.clock && (this.unit === undefined || this.unit === HOUR));
    return range.every((time) => time === undefined || (ofDay(time) && time.date === undefined));
  }

  private valueOf(time: Time, span: Span): number {
    if (time.clock) {
      const zone = time.offset === undefined ? 0 : (this.offset ?? 0) - time.offset;
      return time.value + (this.days.get(time.date ?? "") ?? 0) * DAY + zone;
    }
    if (!this.clock) return time.value;
    const unit = span.unit ?? this.unit;
    if (unit !== undefined) return time.value * unit;
    // A plain number among clock times: 9, 9.30, or 1700 beside 0900.
    const parts =
      (this.military ? /^(\d\d?)([0-5]\d)$/.exec(time.text) : null) ?? /^(\d\d?)(?:\.([0-5]\d))?$/.exec(time.text);
    if (parts !== null && Number(parts[1]) <= 24) return Number(parts[1]) * HOUR + Number(parts[2] ?? 0) * MINUTE;
    throw span.error("ambiguous", phrase`${show(time.text)} stands among clock times; write it ${AS_CLOCK}`);
  }

  /** Hours of the day if none passes 24, otherwise minutes, unless the numbers look like something else. */
  private guessUnit(span: Span): number {
    const most = this.times.reduce((largest, { value }) => Math.max(largest, value), 0);
    const doubt =
      most > MOST_MINUTES
        ? "seconds or minutes"
        : most <= 1 && most > 0
          ? "hours or fractions of a day"
          : most <= 24 && this.times.some(({ text }) => /[.,](15|30|45)$/.test(text))
            ? "hours, or hours and minutes"
            : this.times.every(({ text }) => /^([5-9]|1\d|2[0-4])(00|15|30|45)$/.test(text))
              ? "minutes or clock times"
              : undefined;
    if (doubt !== undefined) throw span.error("ambiguous", phrase`the times may be ${doubt}; write them ${AS_CLOCK}`);
    const reading = most <= 24 ? "hours of the day" : "minutes since midnight";
    this.request.note(phrase`Times are read as ${reading}; ${{ option: "timeUnit" }} changes that.`);
    return most <= 24 ? HOUR : MINUTE;
  }

  /** Counts days from the earliest date. A number above 12 is what tells the day from the month. */
  private numberDays(spans: readonly Span[]): void {
    const written = [...new Set(this.times.flatMap(({ date }) => date ?? []))];
    if (written.length < 2) return;
    const partsOf = (date: string) => date.split(/\D/).map(Number);
    const dayAt = [0, 1].find((place) => written.some((date) => partsOf(date)[0] < 32 && partsOf(date)[place] > 12));
    const midnight = (date: string) => {
      const parts = partsOf(date);
      if (parts.length === 2) return Date.UTC(2001, parts[0] - 1, parts[1]);
      if (parts[0] > 31) return Date.UTC(parts[0], parts[1] - 1, parts[2]);
      return dayAt === undefined ? NaN : Date.UTC(2000 + (parts[2] % 100), parts[1 - dayAt] - 1, parts[dayAt]);
    };
    const dates = written.sort((a, b) => midnight(a) - midnight(b));
    for (const date of dates) {
      const day = (midnight(date) - midnight(dates[0])) / (DAY * 1000);
      if (Number.isNaN(day)) {
        const span = spans.find(({ range }) => range.some((time) => time?.date === date)) as Span;
        throw span.error("ambiguous", `write dates with the year first, like 2025-03-31, in place of ${show(date)}`);
      }
      this.days.set(date, day);
    }
    this.request.note(`The windows fall on several days; times count from the start of ${dates[0]}.`);
  }
}
