/**
 * The matrix that a program writes: plain numbers alone, in even rows. Such files are the large ones, so they are read
 * without a string for each cell. Anything else, a mistake included, is left to the general reader. Time: O(text).
 */
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { isNumber } from "../../core/validate/values.ts";
import { MAX_FIELDS, MAX_ROW_CELLS } from "../limits.ts";
import type { Request } from "../request.ts";
import { occurrences } from "../text/lines.ts";
import { plainNumber, shortNumber } from "../text/scanner.ts";
import type { Matrix } from "./matrix.ts";

/** Narrower tables are more often places than costs, and are long rather than large. */
const LEAST_WIDTH = 4;
const NEWLINE = 10;

export function readPlainMatrix(content: string, request: Request): { matrix: Matrix; separator: string } | undefined {
  const separator = /^[-\d.e+]{1,40}([,\t ])/i.exec(content)?.[1];
  if (separator === undefined || request.has("decimal") || request.has("columns")) return undefined;
  const text = content.trimEnd();
  const height = occurrences(text, "\n") + 1;
  const width = occurrences(text, separator, text.indexOf("\n") >>> 0) + 1;
  if (width < LEAST_WIDTH || width > MAX_ROW_CELLS || 2 * width * height - 1 > text.length) return undefined;
  checkLimit(width * height, MAX_FIELDS, "field", "file");
  const entries = readRows(text, separator.charCodeAt(0), width);
  // A first row that counts may be a header, which the user is told.
  if (entries === undefined || entries[0].every((entry, column) => entry === entries[0][0] + column)) return undefined;

  const expected = (row: number, column: number, wanted: string) =>
    new WayfoldError(
      "invalid-value",
      `line ${row + 1}, column ${column + 1}`,
      `expected ${wanted}, found "${entries[row][column]}"`,
    );
  return { matrix: { entries, decimal: ".", isWall: () => false, expected }, separator };
}

function readRows(text: string, separator: number, width: number): number[][] | undefined {
  const rows: number[][] = [];
  for (let at = 0; at < text.length; ) {
    const row = new Array<number>(width);
    for (let column = 0; column < width; column++) {
      const closer = column + 1 < width ? separator : NEWLINE;
      const start = at;
      while (at < text.length && text.charCodeAt(at) !== closer) at++;
      const short = shortNumber(text, start, at);
      row[column] = Number.isNaN(short) ? plainNumber(text.slice(start, at)) : short;
      if (!isNumber(row[column])) return undefined;
      at++;
    }
    rows.push(row);
  }
  return rows;
}
