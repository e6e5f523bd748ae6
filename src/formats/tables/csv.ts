/** Delimited text. It holds places under a header, costs by pairs, or a matrix of costs or of piles. */
import { phrase } from "../../core/reasons.ts";
import { counted, listed, show } from "../../core/words.ts";
import { MAX_TITLE_ROWS } from "../limits.ts";
import { Request } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import { parseDuration } from "../scene/times.ts";
import { lineError } from "../text/lines.ts";
import type { Source } from "../text/source.ts";
import type { Dialect, Reading } from "../types.ts";
import { badHeader, columnNamed, parseChoices } from "./choices.ts";
import { readPlane } from "./coordinates.ts";
import { fromMatrix } from "./costs.ts";
import { Heading, plannedColumns } from "./headings.ts";
import { isWord, marginOf } from "./layout.ts";
import { endsWithTotals, isSummary, withHeadingsJoined } from "./margins.ts";
import { readMatrix } from "./matrix.ts";
import { LOCATING, type Meaning, rank, suggests } from "./meanings.ts";
import { refuseAddresses, refuseUnlessCosts } from "./not-costs.ts";
import { type DecimalMark, spelling } from "./numbers.ts";
import { readPairList } from "./pair-list.ts";
import { located, sceneOf } from "./places.ts";
import { readPlainMatrix } from "./plain-matrix.ts";
import { isFilled, isSpaced, isUnits, readSheet, type Sheet } from "./sheet.ts";
import { Table } from "./table.ts";

const MOST_HEADINGS = 1000;
/** A wider table of numbers is a matrix. */
const MOST_DOUBTED = 100;

const isLocating = (name: string) => suggests(new Heading(name), ...LOCATING);

export async function read(source: Source, request: Request): Promise<Reading | Scene> {
  const plain = request.has("matrix") ? undefined : readPlainMatrix(source.text, request);
  if (plain === undefined) return fromSheet(readSheet(source.text), source.marked, request);
  return { ...(await fromMatrix(plain.matrix, request)), dialect: dialectOf(plain.separator, ".", source.marked) };
}

/** `marked` is for the dialect. */
export async function fromSheet(given: Sheet, marked: boolean, request: Request): Promise<Reading | Scene> {
  const sheet = request.role === "matrix" ? withSeconds(given, request) : given;
  const headed = withHeadingsJoined(sheet);
  const header = findHeader(headed, request) ?? (request.has("matrix") ? plainHeader(headed) : undefined);
  if (header !== undefined) {
    const table = tableOf(headed, header, request);
    return { ...sceneOf(table, request), dialect: dialectOf(sheet.separator, table.writtenMark(), marked) };
  }
  const doubted = doubtedTable(sheet, request);
  if (doubted) refuseAddresses(doubted);
  const pairs = await readPairList(sheet, request, false);
  if (pairs) return { ...pairs.found, dialect: dialectOf(sheet.separator, pairs.decimal, marked) };
  if (doubted) refuseUnlessCosts(doubted, request);
  const matrix = readMatrix(sheet, request);
  return { ...(await fromMatrix(matrix, request)), dialect: dialectOf(sheet.separator, matrix.decimal, marked) };
}

/** A list of pairs as the edges of a graph. */
export async function readEdges({ text, marked }: Source, request: Request): Promise<Reading | Scene> {
  const sheet = readSheet(text);
  const pairs = await readPairList(sheet, request, true);
  if (pairs === undefined) throw badHeader(phrase`expected columns such as from, to and cost`, "missing-field");
  return { ...pairs.found, dialect: dialectOf(sheet.separator, pairs.decimal, marked) };
}

export function readMapStops({ text, marked }: Source, request: Request): Scene {
  const sheet = readSheet(text);
  const table = tableOf(sheet, findHeader(sheet, request) ?? 0, request);
  return {
    ...located(table, readPlane(table, request, true)),
    dialect: dialectOf(sheet.separator, table.writtenMark(), marked),
  };
}

function dialectOf(separator: string, decimal: DecimalMark, marked: boolean): Dialect {
  return { separator: isSpaced(separator) ? "\t" : separator, decimal, marked };
}

/** The first row of words alone that is most of the table's width, and so no title. */
export function plainHeader({ rows }: Sheet): number {
  const top = rows.slice(0, MAX_TITLE_ROWS).map((row) => row.filter(isFilled));
  const width = Math.max(...top.map((row) => row.length));
  return Math.max(
    0,
    top.findIndex((row) => row.length * 3 >= width * 2 && row.every(isWord)),
  );
}

/** A table with no coordinates but a heading of words on each column, which may hold something other than costs. */
function doubtedTable(sheet: Sheet, request: Request): Table | undefined {
  const header = plainHeader(sheet);
  const columns = sheet.rows[header];
  const isHeaded =
    columns.length <= MOST_DOUBTED &&
    columns.slice(1).every((cell) => isWord(cell) || !isFilled(cell)) &&
    columns.some(isWord);
  if (!isHeaded || header + 1 === sheet.rows.length || request.role === "matrix") return undefined;
  return new Table({ columns, rows: sheet.rows.slice(header + 1) }, String, sheet.separator, request);
}

export function hasCoordinates(sheet: Sheet): boolean {
  return findHeader(sheet, new Request({ kind: "tour" })) !== undefined;
}

/** The row that names the coordinates; -1 if the user gives their positions in a table with no header. */
function findHeader({ rows }: Sheet, request: Request): number | undefined {
  const top = rows.slice(0, MAX_TITLE_ROWS).map((row) => row.slice(0, MOST_HEADINGS));
  const name = parseChoices(request.take("columns")).find(
    ({ meaning, name }) => LOCATING.includes(meaning as Meaning) && name !== "",
  )?.name;
  if (name !== undefined) {
    const isPosition = /^\d+$/.test(name);
    const row = top.findIndex((cells) =>
      isPosition ? /^\W*[NSEW]? ?\d/.test(cells[Number(name) - 1] ?? "") : columnNamed(cells, name) !== undefined,
    );
    return Math.max(0, row) - Number(isPosition);
  }

  let found: number | undefined;
  let widest = 0;
  for (const [index, row] of top.entries()) {
    const filled = row.filter(isFilled).length;
    const numbers = row.filter((cell) => spelling(cell.trim()) !== undefined).length;
    if (filled > widest && namesPlaces(row, rows[index + 1] ?? [], numbers > 0)) [found, widest] = [index, filled];
    if (filled > 2 && numbers * 2 > filled) break;
  }
  return found === undefined || labelsMatrix(rows, found, request) ? undefined : found;
}

function namesPlaces(row: string[], next: string[], hasNumbers: boolean): boolean {
  const headings = row.map((cell) => new Heading(cell));
  const has = (meaning: Meaning) => headings.some((heading) => suggests(heading, meaning));
  // A lone latitude is a table of places with a column missing, never a matrix.
  if (headings.some((heading) => rank("lat", heading) === 0 || rank("lon", heading) === 0)) return true;
  if ((has("lat") && has("lon")) || has("latlon") || has("lonlat")) return true;
  // In a matrix, row "Y" may have an "x" for a forbidden pair.
  if (hasNumbers && row[0].trim().toLowerCase() === "y") return false;
  // "Location" heads a column of names as often as one of coordinates.
  const holdsPair = (column: number) =>
    /\d[^\d.]+\d|^POINT/i.test(next[column] ?? "") && !/\p{L}{6}/u.test(next[column]);
  return (has("x") && has("y")) || headings.some((heading, column) => suggests(heading, "point") && holdsPair(column));
}

/** The columns of a matrix may be called X and Y too. */
function labelsMatrix(rows: string[][], header: number, request: Request): boolean {
  const labels = rows[header].slice(1).map((cell) => cell.trim());
  if (labels.every((label, index) => label === rows[header + 1 + index]?.[0].trim())) return labels.length > 1;
  if (request.has("target") || request.kind === "tour" || request.kind === "schedule") return false;
  const tableau = header + 1 < rows.length && marginOf(rows[rows.length - 1][0]) === "demand";
  return tableau || (request.kind === "assign" && labels.length > 2 && labels.every((label) => /^[a-z]$/i.test(label)));
}

export function tableOf(sheet: Sheet, header: number, request: Request): Table {
  const columns = header < 0 ? sheet.rows[0].map((_, column) => `column ${column + 1}`) : sheet.rows[header];
  const rows: string[][] = [];
  const lines: number[] = [];
  const locating = columns.slice(0, MOST_HEADINGS).flatMap((name, column) => (isLocating(name) ? column : []));
  const located = (locating.at(-1) ?? -1) + 1;
  // With a matrix, a stop needs no coordinates.
  const needed = request.has("matrix") || request.role === "fleet" ? [] : locating;
  const summaries: number[] = [];
  const uneven = (row: string[]) => `has ${counted(row.length, "cell")}, but the header has ${columns.length}`;
  let units: string[] | undefined;
  for (let index = header + 1; index < sheet.rows.length; index++) {
    const row = sheet.rows[index];
    const line = sheet.lines[index];
    if (index === header + 1 && header >= 0 && isUnits(row)) {
      request.note(`Line ${line} is read as the units of the columns.`);
      units = row;
      continue;
    }
    if (row[0] === columns[0] && columns.every((heading, column) => heading === row[column])) continue;
    if (isSummary(row, needed)) {
      summaries.push(line);
      continue;
    }
    if (row.length > columns.length && row.slice(columns.length).some(isFilled))
      throw lineError("syntax", line, `${uneven(row)}; a cell that holds ${show(sheet.separator)} needs quotes`);
    // Between spaces an empty cell leaves no trace, and the next would take its place.
    if (isSpaced(sheet.separator) && row.length < columns.length && row.length > located)
      throw lineError("ambiguous", line, `${uneven(row)}; write "-" for an empty cell`);
    rows.push(row);
    lines.push(line);
  }
  if (endsWithTotals(rows, locating)) {
    rows.pop();
    summaries.push(lines.pop() as number);
  }
  if (summaries.length === 1) request.note(`Line ${summaries[0]} is left out as a row of totals or a footer.`);
  else if (summaries.length > 1) request.note(`Lines ${listed(summaries)} are left out as totals or footers.`);
  if (rows.length === 0)
    throw lineError("missing-field", sheet.lines[Math.max(0, header)], "there are no rows under the header");
  const table = new Table({ columns, rows }, (row) => request.path(`line ${lines[row]}`), sheet.separator, request, {
    units,
  });
  // What an earlier plan wrote is no rule for the next.
  for (const column of plannedColumns(columns)) table.use(column);
  return table;
}

/** Travel times written as 0:12 or "1 h 5 min" become seconds. */
function withSeconds(sheet: Sheet, request: Request): Sheet {
  const isDuration = (cell: string) => /^\d+(:\d\d| ?h\w* ?\d)/i.test(cell.trim());
  if (!sheet.rows.slice(0, MAX_TITLE_ROWS).some((row) => row.slice(1).some(isDuration))) return sheet;
  const inSeconds = (cell: string, column: number) => {
    const seconds = column === 0 || /\d ?m$/.test(cell) ? undefined : parseDuration(cell);
    if (seconds && /^\d+:\d\d$/.test(cell.trim())) request.note("Times such as 1:30 are read as hours and minutes.");
    return seconds === undefined ? cell : `${seconds} s`;
  };
  return { ...sheet, rows: sheet.rows.map((row) => row.map(inSeconds)) };
}
