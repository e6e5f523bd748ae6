/** Costs listed a pair to a row: `from, to, cost`. A pair that is not listed is barred, unless the rows are a graph's edges. */

import { phrase } from "../../core/reasons.ts";
import { MAX_TITLE_ROWS } from "../limits.ts";
import type { Request } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import { lineError } from "../text/lines.ts";
import type { Reading } from "../types.ts";
import { Heading } from "./headings.ts";
import { isWord } from "./layout.ts";
import { TOTAL } from "./matrix.ts";
import type { DecimalMark } from "./numbers.ts";
import { fromPairs } from "./pairs.ts";
import { isFilled, isUnits, type Sheet } from "./sheet.ts";
import { Table } from "./table.ts";

/** The headings of the two ends and of the cost. */
const PARTS = [
  /^(from|origin|source|start|input|worker|agent|person|employee|driver)(stop|location|customer)?(id|name|node|code)?$/,
  /^(to|destination|dest|target|sink|end|job|task)(stop|location|customer)?(id|name|node|code)?$/,
  /^(total)?(travel|drive|driving)?(cost|distance|dist|duration|time|weight|length|price|km|kilomet(re|er)s|miles|minutes|hours|seconds)(miles|met(re|er)s)?$/,
];

const GAIN = /^(score|profit|value|rating|preference|benefit|revenue|points)s?$/;

export async function readPairList(
  sheet: Sheet,
  request: Request,
  asEdges: boolean,
): Promise<{ found: Reading | Scene; decimal: DecimalMark } | undefined> {
  const bare =
    asEdges && sheet.rows[0].length === 3 ? { header: isWord(sheet.rows[0][2]) ? 0 : -1, parts: [0, 1, 2] } : undefined;
  const found = headedList(sheet) ?? listOfWords(sheet, request) ?? bare;
  if (found === undefined) return undefined;
  const { header, parts } = found;
  const columns = sheet.rows[header] ?? ["", "", ""];
  const body = [...sheet.rows.keys()].slice(header + 1);
  if (body.length > 0 && header >= 0 && isUnits(sheet.rows[body[0]])) body.shift();
  const last = sheet.rows[sheet.rows.length - 1];
  if (TOTAL.test(last[0].trim()) && !parts.slice(0, 3).every((column) => isFilled(last[column] ?? ""))) body.pop();
  if (body.length === 0)
    throw lineError("missing-field", sheet.lines[Math.max(0, header)], "there are no rows under the header");
  const long = body.find((row) => sheet.rows[row].slice(columns.length).some(isFilled));
  if (long !== undefined) throw lineError("syntax", sheet.lines[long], "has more cells than the header");

  const records = { columns, rows: body.map((row) => sheet.rows[row]) };
  const table = new Table(records, (row) => `line ${sheet.lines[body[row]]}`, sheet.separator, request);
  const [from, to, ...costs] = parts;
  const [time, distance] = [/time|duration|minutes|hours|seconds/, /dist|length|km|kilomet|miles/].map((measure) =>
    costs.find((column) => measure.test(table.headings[column].key)),
  );
  // Beside a table of stops, what matters first is when they are reached.
  const wanted =
    time === undefined || distance === undefined
      ? undefined
      : (request.take("cost") ?? (request.role === "matrix" ? "duration" : undefined));
  const cost = { duration: time, distance, first: costs[0] }[wanted ?? "first"] as number;
  if (columns.filter(isFilled).length > 3)
    request.note(`The cost of a pair is read from column ${table.list([cost])}.`);
  if (GAIN.test(table.headings[cost].key))
    request.note(phrase`The least ${table.list([cost])} is sought, unless ${{ option: "maximize" }} is set.`);
  const read = { from, to, cost, distance: request.role === "matrix" && cost === time ? distance : undefined };
  return { found: await fromPairs(table, read, asEdges, request), decimal: table.writtenMark() };
}

/** The row of the header, or -1, and the columns of the two ends and of what may be the cost. */
interface ListLayout {
  header: number;
  parts: number[];
}

function headedList({ rows }: Sheet): ListLayout | undefined {
  for (const [header, cells] of rows.slice(0, MAX_TITLE_ROWS).entries()) {
    const headings = cells.slice(0, 100).map((cell) => new Heading(cell));
    const columns = [...headings.keys()].filter((column) => isFilled(cells[column]));
    const [from, to, costs] = PARTS.map((part) => columns.filter((column) => part.test(headings[column].key)));
    // "worker, job 1, job 2" heads a matrix.
    if (from.length !== 1 || to.length !== 1 || headings[to[0]].number !== "") continue;
    const others = columns.filter((column) => column !== from[0] && column !== to[0]);
    const cost =
      costs[0] ??
      others.find((column) => GAIN.test(headings[column].key)) ??
      (others.length === 1 ? others[0] : undefined);
    if (cost !== undefined) return { header, parts: [from[0], to[0], cost, ...costs.slice(1)] };
  }
  return undefined;
}

/** Two columns of words and one of numbers are a list under any headings, or under none. */
function listOfWords({ rows }: Sheet, request: Request): ListLayout | undefined {
  const isPair = (row: string[]) =>
    row.length === 3 && isWord(row[0]) && isWord(row[1]) && isFilled(row[2]) && !isWord(row[2]);
  const first = rows.slice(0, MAX_TITLE_ROWS).findIndex(isPair);
  if (first < 0 || !rows.slice(first, first + 2).every(isPair) || first + 2 > rows.length) return undefined;
  // Under a header, rows that each have a name of their own are things with a description and an amount.
  const starts = new Set(rows.slice(first).map((row) => row[0]));
  const isRoster = first > 0 && starts.size === rows.length - first && !rows.some((row) => starts.has(row[1]));
  if (isRoster && request.kind !== "assign") return undefined;
  return first === 0 || rows[first - 1].length === 3 ? { header: first - 1, parts: [0, 1, 2] } : undefined;
}
