/** Finds a matrix in a sheet: its titles, its labels, and its margins of supply and demand. */
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { counted, listed, show } from "../../core/words.ts";
import { MAX_FIELDS } from "../limits.ts";
import type { Request } from "../request.ts";
import { lineError } from "../text/lines.ts";
import { Cells } from "./cells.ts";
import { Heading } from "./headings.ts";
import { type DecimalMark, spelling, tidy } from "./numbers.ts";
import { isFilled, type Sheet } from "./sheet.ts";

export const TOTAL = /^((grand )?totals?|sum|summe|gesamt):?$/i;
/** No way, a forbidden pair, or a wall. */
const BARRED = /^(-+|x|#|\+?inf(inity)?|∞|null|none|n\/?a)$/i;
/** What people write in the corner between two sets of labels. */
const CORNER =
  /^(|id|name|label|index|no|nr|#|from|to|origin|source|row|worker|agent|cost|costs|distance|time|.*[\\↓→].*|\p{L}+ ?\/ ?\p{L}+)$/iu;

/** A cost; `null` where it is barred, and `undefined` where the cell is empty. */
export type Entry = number | null | undefined;

export interface Matrix {
  entries: Entry[][];
  rowNames?: string[];
  columnNames?: string[];
  supply?: number[];
  demand?: number[];
  decimal: DecimalMark;
  /** The error for an entry that is not what was `wanted`. */
  expected(row: number, column: number, wanted: string): WayfoldError;
}

const isNumeric = (cell: string) => {
  const spelt = spelling(cell.trim());
  // "1st" and "2B" are labels, not amounts with a unit.
  return spelt !== undefined && !/\d\p{L}+$/u.test(cell.trim().replace(/\d(km|m|min|h|s|kg)$/, ""));
};
const isWord = (cell: string) => isFilled(cell) && !isNumeric(cell) && !BARRED.test(tidy(cell));
/** 1, 2, 3… or 0, 1, 2… */
const isCounting = (cells: string[]) =>
  [0, 1].some((base) => cells.every((cell, index) => cell.trim() === String(base + index)));

export function readMatrix(sheet: Sheet, request: Request): Matrix {
  const { rows, lines } = cropped(sheet, request);
  const { labelledRows, labelledColumns } = findLabels(rows, lines, request);
  const [top, left] = [Number(labelledColumns), Number(labelledRows)];
  const header = labelledColumns ? rows[0].map((cell) => cell.trim()) : undefined;
  const pathOf = (row: number, column: number) =>
    `line ${lines[row]}, column ${header?.[column] ? show(header[column]) : column + 1}`;
  const cells = new Cells(rows, pathOf, sheet.separator, request);

  const downward = divide([...rows.keys()].slice(top), labelledRows ? (row) => cells.text(row, 0) : undefined, request);
  const across = divide([...rows[0].keys()].slice(left), header && ((column) => header[column]), request);
  const matrix: Matrix = {
    entries: downward.body.map((row) => across.body.map((column) => entryAt(cells, row, column))),
    rowNames: downward.names,
    columnNames: across.names,
    decimal: cells.writtenMark(),
    expected: (row, column, wanted) => cells.expected(downward.body[row], across.body[column], wanted),
  };
  if (across.margin === undefined && downward.margin === undefined) return matrix;
  if (across.margin === undefined || downward.margin === undefined) {
    throw new WayfoldError(
      "missing-field",
      "file",
      'a table of transport needs both a column "supply" and a row "demand"',
    );
  }
  const [supplyColumn, demandRow] = [across.margin, downward.margin];
  matrix.supply = downward.body.map((row) => cells.amount(row, supplyColumn, "an amount"));
  matrix.demand = across.body.map((column) => cells.amount(demandRow, column, "an amount"));
  // A table with the sinks down its side is turned, so that moves run from supply to demand.
  if (new Heading(header?.[supplyColumn] ?? "").rank("supply") < Infinity) return matrix;
  return {
    ...matrix,
    entries: across.body.map((_, column) => matrix.entries.map((row) => row[column])),
    rowNames: matrix.columnNames,
    columnNames: matrix.rowNames,
    supply: matrix.demand,
    demand: matrix.supply,
    expected: (row, column, wanted) => matrix.expected(column, row, wanted),
  };
}

export function entryAt(cells: Cells, row: number, column: number): Entry {
  const text = cells.text(row, column);
  if (text === "") return undefined;
  return /\d/.test(text) || !BARRED.test(tidy(text)) ? cells.number(row, column, "a number") : null;
}

/** The rows without titles above them and without empty columns, all of one length. */
function cropped(sheet: Sheet, request: Request): Pick<Sheet, "rows" | "lines"> {
  const first = firstRow(sheet.rows);
  if (first > 0)
    request.note(`The table is read from line ${sheet.lines[first]}; what is above it is taken as a title.`);
  let rows = sheet.rows.slice(first);
  const lines = sheet.lines.slice(first);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  checkLimit(width * rows.length, MAX_FIELDS, "field", "file");
  // With spaces between cells, and in files from R, the header has no cell for the corner.
  if (
    rows.length > 1 &&
    rows[0].length === rows[1].length - 1 &&
    rows[0].some(isWord) &&
    !rows[0].some(isNumeric) &&
    isFilled(rows[1].at(-1) ?? "")
  ) {
    rows[0] = ["", ...rows[0]];
  }
  const kept = Array.from({ length: width }, (_, column) => column).filter((column) =>
    rows.some((row) => isFilled(row[column] ?? "")),
  );
  const gap = kept.findIndex((column, index) => index > 1 && column !== kept[index - 1] + 1);
  if (gap >= 0) request.note(`Column ${kept[gap]} is empty, and is left out.`);
  if (kept.length < width || rows.some((row) => row.length < width))
    rows = rows.map((row) => kept.map((column) => row[column] ?? ""));
  return { rows, lines };
}

/** The header, which is the fullest row of words above the numbers; or else the first row of numbers. */
function firstRow(rows: string[][]): number {
  const count = (row: string[]) => row.filter(isFilled).length;
  const fullest = rows.reduce((most, row) => Math.max(most, count(row)), 0);
  // A title such as "Week, 12" holds a number too, but it is short and starts with a word.
  const isTitle = (row: string[]) =>
    isWord(row.find(isFilled) as string) && count(row) <= 2 && count(row) + 1 < fullest;
  const hasNumbers = (row: string[], index: number) =>
    row.some(isNumeric) &&
    !(
      isTitle(row) &&
      rows
        .slice(index + 1, index + 6)
        .some((later) => count(later) > 1 && !later.some(isNumeric) && later.slice(1).some(isWord))
    );
  const numbers = rows.findIndex(hasNumbers);
  if (numbers < 0 && !rows.flat().some(isWord)) return 0;
  if (numbers < 0) {
    const found = listed(
      rows[0]
        .filter(isFilled)
        .slice(0, 13)
        .map((cell) => show(cell.trim())),
    );
    throw new WayfoldError(
      "missing-field",
      "header",
      `expected columns named lat and lon, or x and y, or a matrix of numbers; found ${found}`,
    );
  }
  let first = numbers;
  for (let index = numbers - 1, most = 0; index >= 0; index--) {
    const row = rows[index];
    const belongs =
      !row.some(isWord) ||
      (count(row) > most &&
        (count(row) + 1 >= fullest || count(row) > 2) &&
        (count(row) > 1 || fullest === 1 || !isFilled(row[0])));
    if (belongs) [first, most] = [index, row.some(isWord) ? count(row) : most];
  }
  return first;
}

function findLabels(
  rows: string[][],
  lines: number[],
  request: Request,
): { labelledRows: boolean; labelledColumns: boolean } {
  const [corner, ...head] = rows[0].map((cell) => cell.trim());
  const side = rows.slice(1).map((row) => row[0].trim());
  const isLabels = (cells: string[]) => cells.some(isWord) && cells.filter(isNumeric).length * 2 < cells.length;
  const both = { labelledRows: true, labelledColumns: true };
  if (head.length === 0) return { labelledRows: false, labelledColumns: isWord(corner) };
  if (side.length === 0 || isNumeric(corner)) {
    if (side.length > 0 && head.length > 1 && isCounting(rows[0]))
      request.note(`Line ${lines[0]} is read as numbers, not as a header.`);
    return { labelledRows: isWord(corner) || isLabels(side), labelledColumns: false };
  }

  if (isLabels(head) || head.every((cell) => /^x$/i.test(cell) && corner === "")) {
    if (!side.some(isNumeric) && side.some((cell) => /\p{L}/u.test(cell)) && (side.some(isWord) || CORNER.test(corner)))
      return both;
    if (isLabels(side) || CORNER.test(corner) || side.some((cell) => marginOf(cell))) return both;
    if (side.length > 2 && isCounting(side)) {
      if (request.kind !== "assign" && request.kind !== undefined)
        return { ...both, labelledRows: side.length !== rows[0].length };
      const detail = `column ${show(corner)} may hold labels or costs; if labels, empty its heading; if costs, add a column of labels`;
      throw lineError("ambiguous", lines[0], detail);
    }
    return { labelledRows: false, labelledColumns: true };
  }

  // The first row is numbers. They are labels if the corner says so.
  const numbered = head.filter((cell) => !marginOf(cell));
  const mirrored = numbered.join() === side.join() && !rows.every((row, index) => !isNumeric(row[index] ?? ""));
  const blankDiagonal = rows.every((row, index) => !isFilled(row[index] ?? ""));
  const distinct = new Set(numbered).size === numbered.length && numbered.every(isFilled);
  const wordCorner = isWord(corner) && !side.some(isWord);
  if (
    distinct &&
    !blankDiagonal &&
    (wordCorner
      ? mirrored || CORNER.test(corner)
      : CORNER.test(corner) &&
        corner !== "#" &&
        (isLabels(side) || mirrored || isCounting(numbered) || numbered.length < head.length))
  ) {
    request.note(`Line ${lines[0]} and the first column are read as labels.`);
    return both;
  }
  const labelledRows = isLabels([corner, ...side]);
  if (labelledRows && head.length > 2 && isCounting(head))
    request.note(`Line ${lines[0]} is read as numbers, not as a header.`);
  return { labelledRows, labelledColumns: false };
}

function marginOf(label: string): boolean {
  const heading = new Heading(label);
  return (
    (heading.rank("supply") === Infinity) !== (heading.rank("demand") === Infinity) &&
    /^(total)?[a-z]+$/.test(heading.key) &&
    heading.words.length <= 2 &&
    !/\d|\b\p{L}$/u.test(label)
  );
}

/** Parts the rows, or the columns, into the body, a margin of supply or demand, and totals, which are left out. */
function divide(indices: number[], labelOf: ((index: number) => string) | undefined, request: Request) {
  if (labelOf === undefined) return { body: indices, names: undefined, margin: undefined };
  const last = indices.at(-1) ?? -1;
  const totals = indices.length > 1 && TOTAL.test(labelOf(last));
  if (totals) request.note(`${show(labelOf(last))} is left out as a sum of the others.`);
  const rest = totals ? indices.slice(0, -1) : indices;
  const margins = rest.filter((index, place) => (place === 0 || place === rest.length - 1) && marginOf(labelOf(index)));
  if (margins.length > 1) {
    throw new WayfoldError(
      "ambiguous",
      "file",
      `${counted(margins.length, "margin")} lie the same way: ${listed(margins.map((index) => show(labelOf(index))))}; places with supply and demand need columns of coordinates`,
    );
  }
  const body = rest.filter((index) => index !== margins[0]);
  return { body, names: body.map(labelOf), margin: margins.at(0) };
}
