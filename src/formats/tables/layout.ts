/** Where a matrix lies in a sheet: under which titles, and whether its first row and first column are labels. */
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { listed, show } from "../../core/words.ts";
import { MAX_FIELDS, MAX_TITLE_ROWS } from "../limits.ts";
import type { Request } from "../request.ts";
import { lineError } from "../text/lines.ts";
import { Heading } from "./headings.ts";
import { spelling, tidy } from "./numbers.ts";
import { isFilled, type Sheet } from "./sheet.ts";

/** No way, a forbidden pair, or a wall. */
const BARRED = /^(-+|x|#|\+?inf(inity)?|∞|null|none|n\/?a)$/i;
/** What people write in the corner between two sets of labels: nothing, one of these words, or "from/to". */
const CORNER = /^(|id|name|label|index|no|nr|from|to|origin|source|row|worker|agent|costs?|distance|time)$|[\\/↓→]/i;
/** Heads a column of numbers that are no costs. */
const IDENTIFIER = /^(\w+[ _])?(id|index|no\.?|nr\.?|number|#)$/i;

export const TRAVEL_TABLES = "a square matrix of travel, or a list such as from,to,minutes";

export interface Layout {
  /** What stands above the matrix. */
  title: string;
  /** All of one length. */
  rows: string[][];
  lines: number[];
  labelledRows: boolean;
  labelledColumns: boolean;
}

export function isBarred(cell: string): boolean {
  return BARRED.test(tidy(cell));
}

export function marginOf(label: string): "supply" | "demand" | undefined {
  const { key, number } = new Heading(label);
  if (number !== "") return undefined;
  if (/^(total)?(supply|available|availability|stock|capacity|angebot|kapazitat|offre|oferta)$/.test(key))
    return "supply";
  return /^(total)?(demand|need|needed|required|requirement|nachfrage|bedarf|demande|demanda)$/.test(key)
    ? "demand"
    : undefined;
}

/** "1st" and "2B" are labels, not amounts with a unit. */
function isNumeric(cell: string): boolean {
  return spelling(cell.trim()) !== undefined && !/\d(?!(km|m|mi|min|h|s|kg)$)\p{L}+$/u.test(cell.trim());
}

export const isWord = (cell: string) => isFilled(cell) && !isNumeric(cell) && !isBarred(cell);
/** One mistyped number does not make a row of labels. */
const areLabels = (cells: string[]) => cells.some(isWord) && cells.filter(isNumeric).length * 2 < cells.length;
/** 1, 2, 3… or 0, 1, 2… */
const areCounting = (cells: string[]) =>
  [0, 1].some((base) => cells.every((cell, index) => cell.trim() === String(base + index)));
const filledIn = (row: string[]) => row.reduce((count, cell) => count + Number(isFilled(cell)), 0);

export function findLayout(sheet: Sheet, request: Request): Layout {
  const first = countTitles(sheet.rows);
  const lines = sheet.lines.slice(first);
  if (first > 0) request.note(`The table is read from line ${lines[0]}; what is above it is taken as a title.`);
  const rows = labelsFirst(withoutIdentifiers(evened(sheet.rows.slice(first), request), request), request);
  if (
    rows[0].some(isWord) &&
    !rows.some((row) => row.slice(Math.min(1, row.length - 1)).some((cell) => isNumeric(cell) || isBarred(cell)))
  ) {
    const found = listed(rows[0].filter(isFilled).map((cell) => show(cell.trim())));
    const wanted =
      request.role === "matrix" ? TRAVEL_TABLES : "columns named lat and lon, or x and y, or a matrix of numbers";
    throw new WayfoldError("missing-field", "header", `expected ${wanted}; found ${found}`);
  }

  const [corner, ...head] = rows[0].map((cell) => cell.trim());
  const side = rows.slice(1).map((row) => row[0].trim());
  const title = sheet.rows.slice(0, first).flat().join(" ").trim();
  const layout = (labelledRows: boolean, labelledColumns: boolean) => ({
    title,
    rows,
    lines,
    labelledRows,
    labelledColumns,
  });
  if (head.length === 0) return layout(false, isWord(corner));
  if (side.length > 0 && !isNumeric(corner) && (!isBarred(corner) || areLabels(head))) {
    if (areLabels(head)) return layout(sideHoldsLabels(corner, side, rows, lines[0], request), true);
    if (numbersAreLabels(corner, head, side, rows)) {
      request.note(`Line ${lines[0]} and the first column are read as labels.`);
      return layout(true, true);
    }
  }
  const labelledRows = areLabels([corner, ...side]);
  const numbers = labelledRows ? head : rows[0];
  if (side.length > 0 && numbers.length > 2 && areCounting(numbers))
    request.note(`Line ${lines[0]} is read as numbers, not as a header.`);
  return layout(labelledRows, false);
}

/** A title is a row with words that is too short for a header, or that has a header below it. */
function countTitles(rows: string[][]): number {
  const width = rows.reduce((most, row) => Math.max(most, filledIn(row)), 0);
  const isHeader = (row: string[]) => filledIn(row) + 1 >= width && row.slice(1).some(isWord) && !row.some(isNumeric);
  const top = rows.slice(0, MAX_TITLE_ROWS);
  const firstFull = top.findIndex((row) => filledIn(row) === width || !row.some(isWord));
  const header = top.slice(0, firstFull + 1).findLastIndex(isHeader);
  if (header >= 0) return header;
  const isShort = (row: string[]) => filledIn(row) < width && (filledIn(row) === 1 || filledIn(row) + 1 < width);
  return Math.max(
    0,
    top.findIndex((row) => !(isShort(row) && row.some(isWord) && !row.some(isNumeric))),
  );
}

/** The rows made one length, without the columns that are empty throughout. */
function evened(rows: string[][], request: Request): string[][] {
  const [head, next = []] = rows;
  // With spaces between cells, and in files from R, the header has no cell for the corner.
  const cornerless =
    head.length === next.length - 1 &&
    isFilled(next[head.length]) &&
    isFilled(head[0]) &&
    areLabels(head) &&
    !CORNER.test(head[0].trim());
  const whole = cornerless ? [["", ...head], ...rows.slice(1)] : rows;
  const width = whole.reduce((most, row) => Math.max(most, row.length), 0);
  checkLimit(width * whole.length, MAX_FIELDS, "field", "file");
  const columns = Array.from({ length: width }, (_, column) => column);
  const kept = columns.filter((column) => whole.some((row) => isFilled(row[column] ?? "")));
  const gap = kept.findIndex((column, index) => index > 0 && column !== kept[index - 1] + 1);
  if (gap >= 0) request.note(`Column ${kept[gap]} is empty, and is left out.`);
  if (kept.length === width && whole.every((row) => row.length === width)) return whole;
  return whole.map((row) => kept.map((column) => row[column] ?? ""));
}

/** Beside a column of names, one of numbers headed "ID" is a second label. */
function withoutIdentifiers(rows: string[][], request: Request): string[][] {
  const [head, next] = rows;
  const column = head.findIndex((cell) => IDENTIFIER.test(cell.trim()));
  // A matrix of travel may have a place called "No" or "Index", which then names a row as well.
  if (
    column < 0 ||
    !next?.some(isWord) ||
    !isNumeric(next[column]) ||
    rows.some((row) => row !== head && row[0] === head[column])
  )
    return rows;
  request.note(`Column ${show(head[column].trim())} is left out, as it holds no costs.`);
  return rows.map((row) => row.filter((_, other) => other !== column));
}

/** Columns of words beyond the first: one moves there if the rows have no labels, and the rest are remarks. */
function labelsFirst(rows: string[][], request: Request): string[][] {
  const isWordy = (column: number) =>
    rows.every((row, index) => index === 0 || !isFilled(row[column]) || isWord(row[column])) &&
    rows.filter((row) => isWord(row[column])).length > 1;
  const columns = [...rows[0].keys()];
  const wordy = columns.filter(isWordy);
  if (rows.length < 3 || wordy.length === columns.length || wordy.every((column) => column === 0)) return rows;
  const cornered = CORNER.test(rows[0][0].trim());
  const labels = wordy[0] === 0 || !cornered ? wordy.slice(0, 1) : [];
  const remarks = wordy.slice(labels.length).map((column) => show(rows[0][column].trim()));
  if (remarks.length > 0) request.note(`Left out for holding no numbers: ${listed(remarks)}.`);
  const numeric = columns.filter((column) => !wordy.includes(column));
  return rows.map((row) => [...labels, ...numeric].map((column) => row[column]));
}

/** Under a header of words, whether the first column holds labels too. */
function sideHoldsLabels(corner: string, side: string[], rows: string[][], line: number, request: Request): boolean {
  if (CORNER.test(corner) || isBarred(corner) || areLabels(side) || side.some(marginOf)) return true;
  // Travel needs a square.
  if (request.kind === "tour" || request.kind === "schedule") return rows[0].length === side.length + 1;
  if (side.length < 3 || !areCounting(side)) return false;
  const advice = "if labels, empty its heading; if costs, add a column of labels";
  throw lineError("ambiguous", line, `column ${show(corner)} may hold labels or costs; ${advice}`);
}

/** Whether a first row of numbers is a header, as in `,1,2,3`, and not costs after an empty cell or a name. */
function numbersAreLabels(corner: string, head: string[], side: string[], rows: string[][]): boolean {
  const labels = head.filter((cell) => marginOf(cell) === undefined);
  if (!labels.every(isFilled) || new Set(labels).size < labels.length) return false;
  if (rows.every((row, index) => !isNumeric(row[index] ?? ""))) return false;
  const mirrored = labels.join() === side.join();
  if (corner !== "") return CORNER.test(corner) || (mirrored && isWord(corner));
  return mirrored || areLabels(side) || areCounting(labels) || labels.length < head.length;
}
