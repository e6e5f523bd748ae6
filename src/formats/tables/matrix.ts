/** A matrix from a sheet, with its labels and any margins of supply and demand. */
import type { WayfoldError } from "../../core/errors.ts";
import { show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { Cells } from "./cells.ts";
import { findLayout, isBarred, marginOf } from "./layout.ts";
import type { DecimalMark } from "./numbers.ts";
import type { Sheet } from "./sheet.ts";

export const TOTAL = /^((grand )?totals?|sum|summe|gesamt):?$/i;
const ENTRY = "a number";
const SUMMARY = /^(average|avg|mean)$/i;

/** A cost; `null` where it is barred, and `undefined` where the cell is empty. */
export type Entry = number | null | undefined;

export interface Matrix {
  entries: Entry[][];
  rowNames?: string[];
  columnNames?: string[];
  supply?: number[];
  demand?: number[];
  decimal: DecimalMark;
  /** What its corner, and the lines above it, call its numbers, which may give their unit. */
  titles?: string[];
  /** Of time or distance, where the cells name one. */
  unit?: string;
  /** Whether a barred entry is written as a wall is, and not as a missing or an infinite value. */
  isWall(row: number, column: number): boolean;
  /** The error for an entry that is not what was `wanted`. */
  expected(row: number, column: number, wanted: string): WayfoldError;
}

/** The rows, or the columns, of a sheet that hold numbers. */
interface Axis {
  indices: number[];
  /** Of every row or column of the sheet. */
  labels?: string[];
}

export function readMatrix(sheet: Sheet, request: Request): Matrix {
  const { title, rows, lines, labelledRows, labelledColumns } = findLayout(sheet, request);
  const side = labelledRows ? rows.map((row) => row[0].trim()) : undefined;
  const header = labelledColumns ? rows[0].map((cell) => cell.trim()) : undefined;
  const pathOf = (row: number, column: number) =>
    `line ${lines[row]}, column ${header?.[column] ? show(header[column]) : column + 1}`;
  const cells = new Cells(rows, pathOf, sheet.separator, request);
  const down = withoutTotals({ indices: [...rows.keys()].slice(Number(labelledColumns)), labels: side }, request);
  const across = withoutTotals({ indices: [...rows[0].keys()].slice(Number(labelledRows)), labels: header }, request);

  const [marginRow, marginColumn] = [down, across].map(({ indices, labels }) =>
    [indices.at(-1), indices.at(0)].find(
      (index) => index !== undefined && labels !== undefined && marginOf(labels[index]),
    ),
  );
  if (marginRow === undefined || marginColumn === undefined)
    return {
      ...matrixOf(cells, down, across, false),
      titles: [(side && header?.[0]) ?? "", title],
      unit: travelUnitOf(cells),
    };
  const [rowMargin, columnMargin] = [marginOf(side?.[marginRow] ?? ""), marginOf(header?.[marginColumn] ?? "")];
  if (rowMargin === columnMargin)
    throw cells.error(marginRow, marginColumn, "conflict", `both margins give the ${rowMargin}`);
  down.indices = down.indices.filter((row) => row !== marginRow);
  across.indices = across.indices.filter((column) => column !== marginColumn);
  const ofRows = down.indices.map((row) => cells.amount(row, marginColumn, "an amount"));
  const ofColumns = across.indices.map((column) => cells.amount(marginRow, column, "an amount"));
  // A table with the sinks down its side is turned, so that moves run from supply to demand.
  return columnMargin === "supply"
    ? { ...matrixOf(cells, down, across, false), supply: ofRows, demand: ofColumns }
    : { ...matrixOf(cells, across, down, true), supply: ofColumns, demand: ofRows };
}

function matrixOf(cells: Cells, from: Axis, to: Axis, turned: boolean): Matrix {
  const namesOf = ({ indices, labels }: Axis) => labels && indices.map((index) => labels[index]);
  const cellOf = (row: number, column: number): [number, number] =>
    turned ? [to.indices[column], from.indices[row]] : [from.indices[row], to.indices[column]];
  return {
    entries: from.indices.map((a) => to.indices.map((b) => (turned ? entryAt(cells, b, a) : entryAt(cells, a, b)))),
    rowNames: namesOf(from),
    columnNames: namesOf(to),
    decimal: cells.writtenMark(),
    isWall: (row, column) => /^[#x]$/i.test(cells.text(...cellOf(row, column))),
    expected: (row, column, wanted) => cells.expected(...cellOf(row, column), wanted),
  };
}

export function entryAt(cells: Cells, row: number, column: number): Entry {
  const text = cells.text(row, column);
  if (text === "") return undefined;
  const startsWithDigit = text[0] >= "0" && text[0] <= "9";
  return !startsWithDigit && isBarred(text) ? null : cells.number(row, column, ENTRY);
}

/** The unit of time or distance in which the entries that have been read were given. */
export function travelUnitOf(cells: Cells): string | undefined {
  const unit = cells.unitOfCells(ENTRY);
  return unit?.measure === "time" || unit?.measure === "distance" ? unit.symbol : undefined;
}

function withoutTotals({ indices, labels }: Axis, request: Request): Axis {
  const last = labels?.[indices[indices.length - 1]] ?? "";
  if (indices.length < 2 || !(TOTAL.test(last) || SUMMARY.test(last))) return { indices, labels };
  request.note(`${show(last)} is left out as a ${TOTAL.test(last) ? "sum" : "summary"} of the others.`);
  return withoutTotals({ indices: indices.slice(0, -1), labels }, request);
}
