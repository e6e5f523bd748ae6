/** Wording shared by error messages and reasons. */

const LONGEST_QUOTE = 40;
const LONGEST_LIST = 12;

/** A short, single-line picture of any value. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (value === undefined) return "nothing";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** "1, 2 and 3"; a long list is cut short with a count of the rest. */
export function listed(items: readonly (string | number)[], conjunction = "and"): string {
  const shown = items.slice(0, LONGEST_LIST);
  if (items.length > shown.length) shown.push(`${items.length - shown.length} more`);
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** "stop 3" or "stops 3 and 4". */
export function stopsNamed(stops: readonly number[]): string {
  return `${stops.length === 1 ? "stop" : "stops"} ${listed(stops)}`;
}

/** "1 row" or "1,000 rows". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}
