/** Checks on single values, for the plain loops that read large arrays. Build the path only once a check has failed. */
import { WayfoldError } from "../errors.ts";
import { MAX_MAGNITUDE } from "../limits.ts";
import { counted, show } from "../words.ts";

/** A plain or typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isList(value);
}

/** A number within the magnitude limit, so neither NaN nor infinite. */
export function isNumber(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_MAGNITUDE;
}

export function isIndex(value: unknown, count: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < count;
}

/** The error for a value that is not the number `wanted`, such as "a number, 0 or more". */
export function badNumber(value: unknown, path: string, wanted = "a finite number"): WayfoldError {
  if (typeof value !== "number") return badType(value, path, wanted);
  if (Number.isFinite(value) && !isNumber(value)) {
    return new WayfoldError("too-large", path, `${value} is past the limit of ±${MAX_MAGNITUDE}`);
  }
  return new WayfoldError("invalid-value", path, `expected ${wanted}, found ${value}`);
}

/** The error for a value that is not an index into `count` things called `noun`. */
export function badIndex(value: unknown, path: string, count: number, noun: string): WayfoldError {
  const range = count === 0 ? "but there are none" : `from 0 to ${count - 1}`;
  return badNumber(value, path, `the index of a ${noun}, ${range}`);
}

export function badType(value: unknown, path: string, wanted: string): WayfoldError {
  const code = value === undefined ? "missing-field" : "invalid-type";
  return new WayfoldError(code, path, `expected ${wanted}, found ${show(value)}`);
}

/** Row `index` of a table, checked to be an array of `width` cells. */
export function rowOf(table: ArrayLike<unknown>, index: number, width: number, path: string): ArrayLike<unknown> {
  const row = table[index];
  if (!isList(row)) throw badType(row, `${path}[${index}]`, "a row of numbers");
  if (row.length === width) return row;
  const cell = `${path}[${index}][${Math.min(row.length, width)}]`;
  throw new WayfoldError("invalid-type", cell, `row ${index} has ${counted(row.length, "cell")}, expected ${width}`);
}
