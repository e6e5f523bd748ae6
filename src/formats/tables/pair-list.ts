/** Costs listed a pair to a row: `from, to, cost`. A pair that is not listed is barred. */
import { checkLimit } from "../../core/limits.ts";
import { show } from "../../core/words.ts";
import { MAX_FIELDS, MAX_TITLE_ROWS } from "../limits.ts";
import type { Request } from "../request.ts";
import { lineError } from "../text/lines.ts";
import { Heading, labelKey } from "./headings.ts";
import { type Entry, entryAt, type Matrix } from "./matrix.ts";
import { isFilled, type Sheet } from "./sheet.ts";
import { Table } from "./table.ts";

/** The headings of the two ends and of the cost. */
const PARTS = [
  /^(from|origin|source|start|worker|agent|person|employee|driver)(id|name|node)?$/,
  /^(to|destination|dest|target|sink|end|job|task)(id|name|node)?$/,
  /^(cost|distance|dist|duration|time|traveltime|weight|length|price|km|miles|minutes|hours|seconds)$/,
];

export function readPairList(sheet: Sheet, request: Request): Matrix | undefined {
  for (const [header, cells] of sheet.rows.slice(0, MAX_TITLE_ROWS).entries()) {
    const keys = cells.slice(0, 100).map((cell) => new Heading(cell).key);
    const [from, to, cost] = PARTS.map((part) => [...keys.keys()].filter((column) => part.test(keys[column])));
    // "worker, job 1, job 2" heads a matrix.
    if (from.length !== 1 || to.length !== 1 || cost.length === 0) continue;
    const records = { columns: cells, rows: sheet.rows.slice(header + 1) };
    const lines = sheet.lines.slice(header + 1);
    if (lines.length === 0) throw lineError("missing-field", sheet.lines[header], "there are no rows under the header");
    const long = records.rows.findIndex((row) => row.slice(cells.length).some(isFilled));
    if (long >= 0) throw lineError("syntax", lines[long], "has more cells than the header");
    const table = new Table(records, (row) => `line ${lines[row]}`, sheet.separator, request);
    if (cells.filter(isFilled).length > 3)
      request.note(`The cost of a pair is read from column ${table.list([cost[0]])}.`);
    return matrixOf(table, from[0], to[0], cost[0], request);
  }
  return undefined;
}

function matrixOf(table: Table, from: number, to: number, cost: number, request: Request): Matrix {
  // Each name goes by its first spelling.
  const spellings = new Map<string, string>();
  const ends = [from, to].map((column) =>
    table.rows.map((_, row) => {
      const name = table.text(row, column);
      if (name === "") throw table.expected(row, column, "a name");
      const key = labelKey(name);
      const first = spellings.get(key) ?? name;
      if (first !== name) request.note("Names that differ only in letter case or spacing are read as one.");
      spellings.set(key, first);
      return first;
    }),
  );
  const starts = new Set(ends[0]);
  const travel =
    request.kind === undefined
      ? ends[1].some((name) => starts.has(name))
      : request.kind === "tour" || request.kind === "schedule";
  const [rowNames, columnNames] = ends.map((names) => [...new Set(travel ? ends[0].concat(ends[1]) : names)]);
  checkLimit(rowNames.length * columnNames.length, MAX_FIELDS, "cell", "file");
  const [rowOf, columnOf] = [rowNames, columnNames].map((names) => new Map(names.map((name, index) => [name, index])));

  const given = rowNames.map(() => new Array<Entry>(columnNames.length).fill(undefined));
  for (const row of table.rows.keys()) {
    const [start, end] = [rowOf.get(ends[0][row]) as number, columnOf.get(ends[1][row]) as number];
    const entry = entryAt(table, row, cost);
    if (entry === undefined || (travel && entry !== null && entry < 0))
      throw table.expected(row, cost, travel ? "a cost, 0 or more" : "a cost");
    if (given[start][end] !== undefined && given[start][end] !== entry) {
      throw table.error(
        row,
        cost,
        "conflict",
        `${show(ends[0][row])} to ${show(ends[1][row])} already has another cost`,
      );
    }
    given[start][end] = entry;
  }

  const oneWay = given.every((row, start) =>
    row.every((entry, end) => start === end || entry === undefined || given[end]?.[start] === undefined),
  );
  const mirror = travel && oneWay;
  if (mirror) request.note("No pair is listed both ways, so each cost holds in both directions.");
  const entries = given.map((row, start) =>
    row.map((entry, end) => (travel && start === end ? 0 : (entry ?? (mirror ? given[end][start] : null) ?? null))),
  );
  if (entries.some((row) => row.includes(null))) request.note("A pair that is not listed cannot be used.");
  return {
    entries,
    rowNames,
    columnNames,
    decimal: table.writtenMark(),
    isWall: () => false,
    expected: (_, __, wanted) => table.expected(0, cost, wanted),
  };
}
