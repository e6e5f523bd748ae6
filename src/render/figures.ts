/** How costs, times and gaps are worded for people, the same in a picture, a terminal and a page. */
import { isPhrase, type Phrase, type Vocabulary, worded } from "../core/reasons.ts";
import { badNumber, badType, isRecord } from "../core/validate/values.ts";
import { show } from "../core/words.ts";
import type { Plan } from "../model/problem.ts";

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;
const SIGNIFICANT_DIGITS = 6;

/** "21,282", "1.41421" or "3.2e-9": every whole digit, and decimals up to `digits` significant ones. */
export function formatNumber(value: number, digits = SIGNIFICANT_DIGITS): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e15)) return Number(value.toPrecision(digits)).toExponential();
  const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  const [whole, decimals] = String(rounded).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (decimals === undefined ? "" : `.${decimals}`);
}

/** A cost with its unit. Many metres ("m") become kilometres, and many seconds ("s") hours and minutes. */
export function formatCost(value: number | null, unit?: string): string {
  if (value === null) return "none";
  if (typeof value !== "number") throw badNumber(value, "value", "a number or null");
  if (unit === "m" && Math.abs(value) >= 1000) return `${formatNumber(Math.round(value) / 1000)} km`;
  if (unit === "m") return `${formatNumber(value, 3)} m`;
  if (unit === "s" && value >= MINUTE) return formatDuration(Math.round(value));
  if (unit === "s" && value >= 1) return `${formatNumber(value, 3)} s`;
  return unit ? `${formatNumber(value)} ${unit}` : formatNumber(value);
}

function formatDuration(seconds: number): string {
  const parts = [
    [Math.floor(seconds / HOUR), "h"],
    [Math.floor((seconds % HOUR) / MINUTE), "min"],
    [seconds % MINUTE, "s"],
  ] as const;
  return parts.flatMap(([count, unit]) => (count === 0 ? [] : `${formatNumber(count)} ${unit}`)).join(" ");
}

/** Seconds since the first midnight as "09:30:00", or "01:00:00 +1d" on the next day. */
export function clockText(time: number): string {
  const days = Math.floor(Math.round(time) / DAY);
  const seconds = Math.round(time) - days * DAY;
  const parts = [seconds / HOUR, (seconds % HOUR) / MINUTE, seconds % MINUTE];
  const clock = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  return days === 0 ? clock : `${clock} ${days > 0 ? "+" : ""}${formatNumber(days)}d`;
}

/** With `clock`, seconds since midnight as "09:30", "09:30:15" or "01:00 +1d"; otherwise the plain number. */
export function formatTime(value: number, clock = false): string {
  if (typeof value !== "number") throw badNumber(value, "value", "a number");
  return clock ? clockText(value).replace(/^(\d\d:\d\d):00/, "$1") : formatNumber(value);
}

/** As a timetable has it: by the clock, to the minute. */
export function timeText(time: number, { clock }: Labels): string {
  return formatTime(clock ? MINUTE * Math.round(time / MINUTE) : time, clock);
}

/** A plan, or a report of progress. */
export type Figures = Pick<Plan, "cost" | "bound"> & { prize?: number | null; prizeBound?: number | null };

/**
 * How far the plan may be from the best, as a share of the larger of its figure and its bound, such as "0.42%";
 * "unknown" without both. It is rounded up, so that it stays true and is "0%" only when the bound is met. Where there
 * are prizes it speaks of the prize, as `status` does.
 */
export function formatGap(plan: Figures): string {
  if (!isRecord(plan)) throw badType(plan, "plan", "an object with a cost and a bound");
  const { cost = null, bound = null, prize, prizeBound } = plan;
  const [figure, limit] = prizeBound ? [prize ?? null, prizeBound] : [cost, bound];
  if (figure === null || limit === null) return "unknown";
  if (figure === limit) return "0%";
  const gap = Math.abs(figure - limit) / Math.max(Math.abs(figure), Math.abs(limit));
  return percentUp(gap, gap >= 0.1 ? 10 : 100);
}

/**
 * What its bound says of a plan, in words: "at most 12% above the best possible", as a share of the bound and rounded
 * up. Where a share would say little, the bound itself. "" if the plan meets its bound, or lacks either figure. Where
 * there are prizes it speaks of the prize.
 */
export function formatBound(plan: Figures, unit?: string): string {
  if (!isRecord(plan)) throw badType(plan, "plan", "an object with a cost and a bound");
  const { cost = null, bound = null, prize, prizeBound } = plan;
  const [figure, limit] = prizeBound ? [prize ?? null, prizeBound] : [cost, bound];
  if (figure === null || limit === null || figure === limit) return "";
  const share = Math.abs(figure - limit) / limit;
  if (!(share > 0 && share < 1)) {
    return `the best possible is at ${figure > limit ? "least" : "most"} ${formatCost(limit, prizeBound ? "" : unit)}`;
  }
  const steps = share >= 0.1 ? 1 : share >= 0.01 ? 10 : 100;
  return `at most ${percentUp(share, steps)} ${figure > limit ? "above" : "below"} the best possible`;
}

/** Rounded up to one of so many `steps` in 1%. */
function percentUp(share: number, steps: number): string {
  // Without the slack, exactly 7% computes as 7.000000000000001 and would read 7.01%.
  return `${Math.max(1, Math.ceil(share * 100 * steps - 1e-9)) / steps}%`;
}

/** What a user calls things. A `ProblemFile` is one. */
export interface Labels extends Pick<Vocabulary, "option"> {
  /** Of stops or sources; "" for one with no name. */
  names?: readonly string[];
  columnNames?: readonly string[];
  agentNames?: readonly string[];
  unit?: string;
  /** Of a route's `distance`. */
  distanceUnit?: string;
  /** Of each kind of load. */
  loadNames?: readonly string[];
  /** Times are seconds since midnight. */
  clock?: boolean;
}

/**
 * A reason, a note or the detail of an error, with the user's names, units and clock times. A string stays as it is.
 * @example formatPhrase(skipped.reasonParts ?? skipped.reason, file)
 */
export function formatPhrase(parts: Phrase | string, labels: Labels = {}): string {
  const isText = (part: unknown) => typeof part === "string";
  const isPart = (part: unknown): boolean => isText(part) || isRecord(part);
  if (!isText(parts) && !(isPhrase(parts) && parts.every(isPart)))
    throw badType(parts, "parts", "a phrase or a string");
  if (!isRecord(labels)) throw badType(labels, "labels", "an object");
  return worded(parts, vocabularyOf(labels));
}

export function vocabularyOf({ loadNames, names, columnNames, agentNames, unit, clock, option }: Labels): Vocabulary {
  const lists = { stops: names, agents: agentNames, supply: names, demand: columnNames };
  return {
    name: (list, index) => lists[list]?.[index],
    time: clock ? (time) => formatTime(time, true) : undefined,
    duration: clock ? (seconds) => formatCost(seconds, "s") : undefined,
    cost: (cost) => formatCost(cost, unit),
    loadName: (kind) => loadNames?.[kind] && show(loadNames[kind]),
    option,
  };
}
