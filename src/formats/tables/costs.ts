/** What a matrix means to each verb: travel between stops, costs of pairs, a table of transport, or piles. */

import { WayfoldError } from "../../core/errors.ts";
import { phrase } from "../../core/reasons.ts";
import { badNumber, badType, isNumber, isRecord, rowOf } from "../../core/validate/values.ts";
import { counted, listed, show } from "../../core/words.ts";
import type { Kind } from "../../model/problem.ts";
import { type Request, within } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import { decode } from "../text/decode.ts";
import type { Content, Reading } from "../types.ts";
import { badHeader, choice } from "./choices.ts";
import { Heading, labelKey } from "./headings.ts";
import { marginOf, TRAVEL_TABLES } from "./layout.ts";
import { type Entry, type Matrix, readMatrix } from "./matrix.ts";
import { readPlainMatrix } from "./plain-matrix.ts";
import { readSheet } from "./sheet.ts";
import { SOME_DISTANCE, unitAmong } from "./units.ts";
import type { Topic } from "./vocabulary.ts";

/** `first` is the position, from 1, of the first of the two columns. */
function barePairs(first: number): WayfoldError {
  const advice = phrase`add a header such as lat,lon or x,y, or set ${choice(`lat=${first},lon=${first + 1}`)}`;
  return badHeader(phrase`two bare columns do not say which is which; ${advice}`);
}

export async function fromMatrix(matrix: Matrix, request: Request): Promise<Reading | Scene> {
  if (request.has("columns"))
    throw new WayfoldError("conflict", "options.columns", "names no coordinates, and the header has none");
  const { rowNames: names, columnNames, supply, demand } = matrix;
  if (supply !== undefined && demand !== undefined) {
    request.expectKind("transport", "a table with supply and demand");
    return { problem: { kind: "transport", supply, demand, costs: costsOf(matrix) }, names, columnNames };
  }
  const kind = request.kind ?? kindOf(matrix, request);
  if (kind === "transport") return bareTableau(matrix, request) ?? fromPiles(matrix, request);
  if (kind === "assign") {
    const margin = [columnNames?.at(-1), names?.at(-1)].find((name) => name !== undefined && marginOf(name));
    if (margin !== undefined) {
      const advice = 'remove it, or give "transport" both a column "supply" and a row "demand"';
      throw badHeader(phrase`${show(margin)} holds amounts, but an assignment is one to one; ${advice}`, "conflict");
    }
    return { problem: { kind, costs: costsOf(matrix) }, names, columnNames };
  }
  return {
    space: { matrix: travelOf(matrix, request) },
    names: names ?? columnNames,
    unit: request.role === "matrix" ? (matrix.unit ?? unitIn(...(matrix.titles ?? []))) : undefined,
  };
}

/** The unit of time or distance that a heading or a title names; `SOME_DISTANCE` for distances that name none. */
export function unitIn(heading = "", title = ""): string | undefined {
  const [own, above] = [heading, title].map((text) => new Heading(text));
  // A title is a sentence, in which "rush hour" is no unit.
  const titled = Array.from(title.toLowerCase().matchAll(/(?:\bin |[([])([a-z]+)/g), ([, word]) => word);
  const unit =
    unitAmong(own.words, "time") ?? unitAmong(own.words, "distance") ?? unitAmong(titled, "time", "distance");
  const says = (...topics: Topic[]) => own.has(...topics) || above.has(...topics);
  return unit?.symbol ?? (says("distance") && !says("time", "duration") ? SOME_DISTANCE : undefined);
}

function kindOf({ entries }: Matrix, request: Request): Kind {
  if (request.has("target") || request.has("moves")) return "transport";
  if (entries.every((row, index) => row.length === entries.length && !row[index])) return "tour";
  if (entries[0].length === 2 && entries.length > 3) return "tour";
  request.note("The table is read as the costs of an assignment.");
  return "assign";
}

function costsOf({ entries, expected }: Matrix): (number | null)[][] {
  for (const [row, cells] of entries.entries()) {
    const hole = cells.indexOf(undefined);
    if (hole >= 0) throw expected(row, hole, 'a cost, or "-" where there is none');
  }
  return entries as (number | null)[][];
}

function travelOf(matrix: Matrix, request: Request): (number | null)[][] {
  const { entries, rowNames, columnNames } = matrix;
  const size = entries.length;
  const width = entries[0]?.length ?? 0;
  const evenDiagonal = (rows: Entry[][]) => new Set(rows.map((row, index) => row[index] ?? 0)).size <= 1;
  if (columnNames === undefined && !(size === width && evenDiagonal(entries))) {
    if (width === 2) throw barePairs(rowNames === undefined ? 1 : 2);
    const numbered = [0, 1].some((base) => entries.every((row, index) => row[0] === base + index));
    if (width === 3 && size >= 3 && numbered && rowNames === undefined) throw barePairs(2);
  }
  const notSquare = (found: string) => {
    if (request.role === "matrix")
      return new WayfoldError("invalid-type", "file", `expected ${TRAVEL_TABLES}; found ${found}`);
    const wanted = "columns named lat and lon, or x and y, or a square matrix";
    return new WayfoldError(
      "invalid-type",
      "file",
      phrase`expected ${wanted}; found ${found}; name coordinates with ${choice()}`,
    );
  };
  const headings = columnNames === undefined ? "" : ` under ${listed(columnNames.map(show))}`;
  if (size !== width) throw notSquare(`${counted(size, "row")} of ${counted(width, "number")}${headings}`);

  const matched = rowNames && columnNames && matchingOrder(rowNames, columnNames);
  const order = matched ?? [...entries.keys()];
  const given = matched ? entries.map((row) => order.map((column) => row[column])) : entries;
  if (!evenDiagonal(given)) {
    // A few places under unknown headings can make a square by chance.
    if (columnNames !== undefined && !matched) throw notSquare(`a diagonal that is not zero${headings}`);
    request.note("The table is read as a matrix of travel costs, though its diagonal is not zero.");
  }
  if (rowNames && columnNames && !matched)
    request.note("Rows and columns have different names; they are matched by position.");
  const isEmpty = (upper: boolean) =>
    given.every((row, from) => row.every((cost, to) => cost === undefined || to === from || to > from !== upper));
  const mirror = size > 1 && (isEmpty(true) || isEmpty(false));
  if (mirror) request.note("Half of the matrix is empty, so each cost holds in both directions.");
  return given.map((row, from) =>
    row.map((entry, to) => {
      if (from === to) return 0;
      const cost = entry === undefined && mirror ? given[to][from] : entry;
      if (cost === null || (cost !== undefined && cost >= 0)) return cost;
      const wanted = 'a cost, 0 or more, or "-" for no way';
      throw cost === entry ? matrix.expected(from, order[to], wanted) : matrix.expected(to, order[from], wanted);
    }),
  );
}

/** For each row, the column of the same name, if the two sets of names are one. */
function matchingOrder(rowNames: string[], columnNames: string[]): number[] | undefined {
  const [rows, columns] = [rowNames, columnNames].map((names) => names.map(labelKey));
  const columnOf = new Map(columns.map((name, column) => [name, column]));
  const order = rows.map((name, row) => (columns[row] === name ? row : (columnOf.get(name) ?? -1)));
  if (!order.includes(-1) && new Set(order).size === order.length) return order;
  const moved = order.findIndex((column, row) => column >= 0 && column !== row);
  if (moved >= 0) {
    const detail = `rows and columns must name the same places, but row ${show(rowNames[moved])} faces column ${show(columnNames[moved])}`;
    throw new WayfoldError("conflict", "header", detail);
  }
  return undefined;
}

/** Unlabelled margins show by the empty cell where they meet. */
function bareTableau(matrix: Matrix, request: Request): Reading | undefined {
  const { entries, rowNames, columnNames } = matrix;
  const last = entries.at(-1) ?? [];
  if (entries.length < 2 || last.length < 2 || last.at(-1) !== undefined || request.has("target")) return undefined;
  const amount = (row: number, column: number) => {
    const entry = entries[row][column];
    if (typeof entry !== "number" || entry < 0) throw matrix.expected(row, column, "an amount, 0 or more");
    return entry;
  };
  const costs = costsOf({ ...matrix, entries: entries.slice(0, -1).map((row) => row.slice(0, -1)) });
  const supply = costs.map((_, row) => amount(row, last.length - 1));
  const demand = costs[0].map((_, column) => amount(costs.length, column));
  // Piles with their last cell missing look the same; only equal totals tell the two apart.
  const [supplied, demanded] = [supply, demand].map((amounts) => amounts.reduce((sum, amount) => sum + amount, 0));
  if (Math.abs(supplied - demanded) > supplied * 1e-9 || supplied === 0) return undefined;
  request.note("The last column is read as the supply, and the last row as the demand.");
  return {
    problem: { kind: "transport", supply, demand, costs },
    names: rowNames?.slice(0, -1),
    columnNames: columnNames?.slice(0, -1),
  };
}

async function fromPiles(matrix: Matrix, request: Request): Promise<Reading> {
  const piles = pilesOf(matrix);
  const content = request.take("target");
  const target = content === undefined ? undefined : await readTargetPiles(content, piles, request);
  const grid = piles.map((row, y) =>
    row.map((pile, x) => (pile === null || target?.[y][x] === null ? "#" : ".")).join(""),
  );
  const moves = request.take("moves") ?? 4;
  const shaped = moves === 8 || grid.some((row) => row.includes("#"));
  const amounts = (rows: (number | null)[][]) => rows.map((row) => row.map((pile) => pile ?? 0));
  return {
    problem: {
      kind: "transport",
      piles: amounts(piles),
      ...(target && { target: amounts(target) }),
      ...(shaped && { space: { grid, moves } }),
    },
    unit: "moves",
  };
}

/** The piles of the `target` option, with `null` for a wall. They must be laid out like `piles`. */
export function readTargetPiles(
  content: Content,
  piles: ArrayLike<ArrayLike<unknown>>,
  request: Request,
): Promise<(number | null)[][]> {
  return within("options.target", async () => {
    const source = await decode(content);
    const json = /^\s*[[{]/.test(source.text) ? await source.json() : undefined;
    const rows = isRecord(json) ? (json.target ?? json.piles) : json;
    if (json !== undefined && !Array.isArray(rows)) throw badType(json, "file", "rows of piles");
    const matrix = Array.isArray(rows) ? matrixOf(rows) : readPlainMatrix(source.text, request)?.matrix;
    const target = pilesOf(matrix ?? readMatrix(readSheet(source.text), request));
    const [size, wanted] = [target, piles].map((rows) => `${rows[0]?.length ?? 0} by ${rows.length}`);
    if (size !== wanted) throw new WayfoldError("conflict", "file", `is ${size} cells, but the piles are ${wanted}`);
    return target;
  });
}

function pilesOf({ entries, rowNames, columnNames, isWall, expected }: Matrix): (number | null)[][] {
  if ([rowNames, columnNames].some((names) => names?.some((name) => !/^\d+$/.test(name)))) {
    const detail = 'a table of costs needs a column "supply" and a row "demand"; piles on a grid take no labels';
    throw new WayfoldError("missing-field", "file", detail);
  }
  for (const [y, row] of entries.entries()) {
    const x = row.findIndex((pile, x) => (pile === null ? !isWall(y, x) : pile === undefined || pile < 0));
    if (x >= 0) throw expected(y, x, 'a pile, 0 or more, or "#" for a wall');
  }
  return entries as (number | null)[][];
}

/** Rows from JSON. */
export function matrixOf(rows: unknown[]): Matrix {
  const width = Array.isArray(rows[0]) ? rows[0].length : 0;
  const entries = rows.map((_, row) => rowOf(rows, row, width, "") as (number | null)[]);
  const expected = (row: number, column: number, wanted: string) =>
    badNumber(entries[row][column], `[${row}][${column}]`, wanted);
  for (const [row, cells] of entries.entries()) {
    const stray = cells.findIndex((cell) => cell !== null && !isNumber(cell));
    if (stray >= 0) throw expected(row, stray, "a number or null");
  }
  return { entries, decimal: ".", isWall: () => true, expected };
}
