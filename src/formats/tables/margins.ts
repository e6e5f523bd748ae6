/** What spreadsheets put around a table's rows: headings in two rows, totals and footers. */
import { MAX_TITLE_ROWS } from "../limits.ts";
import { Heading } from "./headings.ts";
import { isWord } from "./layout.ts";
import { TOTAL } from "./matrix.ts";
import { spelling } from "./numbers.ts";
import { isFilled, type Sheet } from "./sheet.ts";

const SUBTOTAL = /(^|\s)((sub-?)?totals?|totaal|(zwischen)?summe|gesamt)(\s*[:(]|$)/i;
const FOOTER = /^((generated|printed|exported|created) |page \d|source:)/i;

const isHeading = (cell: string) => /^\p{L}[^:]*$/u.test(cell.trim()) && new Heading(cell).unknown === 0;

/** Cells that were merged leave gaps in two rows of headings, as "Window" does above "From" and "To". These become one row. */
export function withHeadingsJoined(sheet: Sheet): Sheet {
  const { rows, lines } = sheet;
  const areWords = (row: string[], least: number) =>
    row.every((cell) => !isFilled(cell) || isWord(cell)) && row.filter(isFilled).length >= least;
  // A title, or a first row of data, may fill a gap too, but seldom with the words of headings.
  const fillsGap = (row: string[], other: string[]) =>
    row.some((cell, column) => !isFilled(other[column] ?? "") && isHeading(cell));
  const at = rows.slice(0, MAX_TITLE_ROWS).findIndex((upper, index) => {
    const lower = rows[index + 1] ?? [];
    return areWords(upper, 3) && areWords(lower, 2) && fillsGap(upper, lower) && fillsGap(lower, upper);
  });
  if (at < 0 || rows[at + 1].some((cell) => /\d[:.,]\d/.test(cell))) return sheet;
  const [upper, lower] = rows.slice(at, at + 2);
  let group = "";
  const joined = Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const [above, below] = [upper, lower].map((row) => row[column]?.trim() ?? "");
    const heading = `${above || (below && group)} ${below}`.trim();
    group = below && (above || group);
    return heading;
  });
  return { ...sheet, rows: rows.toSpliced(at, 2, joined), lines: lines.toSpliced(at + 1, 1) };
}

/** Whether a row with no coordinates sums others up, or signs the table off. */
export function isSummary(row: string[], locating: number[]): boolean {
  if (locating.length === 0 || locating.some((column) => /\d/.test(row[column] ?? ""))) return false;
  const [label = "", other] = row.filter(isWord).map((cell) => cell.trim());
  return FOOTER.test(label) || (other === undefined && SUBTOTAL.test(label));
}

/** A last row called "Total" whose coordinates are missing or are sums. With a place, it may be a filling station. */
export function endsWithTotals(rows: string[][], locating: number[]): boolean {
  const last = rows.at(-1) ?? [];
  if (!last.some((cell) => TOTAL.test(cell.trim()))) return false;
  const valueIn = (row: string[], column: number) => spelling(row[column]?.trim() ?? "")?.value;
  return locating.every((column) => {
    if (!/\d/.test(last[column] ?? "")) return true;
    const sum = rows.slice(0, -1).reduce((total, row) => total + (valueIn(row, column) ?? 0), 0);
    return rows.length > 2 && Math.abs((valueIn(last, column) ?? NaN) - sum) <= 0.01;
  });
}
