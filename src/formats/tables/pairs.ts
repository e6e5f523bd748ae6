/** What a list of pairs becomes: a matrix, the sparse costs of an assignment, or a graph. */
import { checkLimit } from "../../core/limits.ts";
import { phrase } from "../../core/reasons.ts";
import { show } from "../../core/words.ts";
import { MAX_FIELDS } from "../limits.ts";
import type { Request } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import type { Reading } from "../types.ts";
import { NO, YES } from "./contents.ts";
import { fromMatrix, unitIn } from "./costs.ts";
import { labelKey } from "./headings.ts";
import { entryAt, travelUnitOf } from "./matrix.ts";
import type { Table } from "./table.ts";
import { unitAmong } from "./units.ts";

/** A smaller table of costs stays rows, which a person can read. */
const MOST_DENSE_CELLS = 10_000;

interface PairColumns {
  from: number;
  to: number;
  cost: number;
  distance?: number;
}

interface Pairs {
  rowNames: string[];
  columnNames: string[];
  /** The two ends of each row, as indices of those names. */
  from: number[];
  to: number[];
  /** The rows, with each pair once. */
  rows: number[];
  /** No pair is listed both ways. */
  isHalf: boolean;
}

export async function fromPairs(
  table: Table,
  columns: PairColumns,
  asEdges: boolean,
  request: Request,
): Promise<Reading | Scene> {
  const names = namesOf(table, columns, request);
  const starts = new Set(names[0]);
  const travel =
    asEdges ||
    (request.kind === undefined
      ? names[1].some((name) => starts.has(name))
      : request.kind === "tour" || request.kind === "schedule");
  const costsIn = (table: Table, column: number) =>
    table.rows.map((_, row) => {
      const entry = entryAt(table, row, column);
      if (entry === undefined || (travel && entry !== null && entry < 0))
        throw table.expected(row, column, travel ? "a cost, 0 or more" : "a cost");
      return entry;
    });
  const costs = costsIn(table, columns.cost);
  // A table of its own lets the distances have another unit than the times.
  const lengths = columns.distance === undefined ? undefined : table.derive([...table.rows.keys()], []);
  const distances = lengths && costsIn(lengths, columns.distance as number);
  const pairs = pairsOf(table, names, travel, asEdges ? undefined : { column: columns.cost, costs });
  const { rowNames, columnNames, from, to, rows } = pairs;
  const cells = rowNames.length * columnNames.length;
  const legs = rows.filter((row) => from[row] !== to[row]).length;
  const isWhole = travel ? legs * (pairs.isHalf ? 2 : 1) === cells - rowNames.length : rows.length === cells;
  const [title, distanceTitle] = [columns.cost, columns.distance ?? -1].map((column) => table.records.columns[column]);
  const unit = travelUnitOf(table) ?? unitIn(title);
  const distanceUnit = unitAmong([(lengths && travelUnitOf(lengths)) ?? unitIn(distanceTitle) ?? ""], "distance");
  const units = request.role === "matrix" ? { unit, distanceUnit: distanceUnit?.symbol } : {};

  if (asEdges || (travel && !isWhole && (request.role === "matrix" || cells > MAX_FIELDS)))
    return { ...graphOf(table, pairs, costs, distances, request), ...units };
  const mirror = travel && pairs.isHalf;
  if (mirror) request.note("No pair is listed both ways, so each cost holds in both directions.");
  if (!isWhole && travel)
    request.note(
      phrase`A pair that is not listed cannot be used, and no place is passed twice. For a network, set ${{ option: "format", value: "edges" }}.`,
    );
  else if (!isWhole) request.note("A pair that is not listed cannot be used.");
  if (!travel && request.kind !== "transport" && cells > MOST_DENSE_CELLS && rows.length * 4 < cells) {
    const allowed = rows.filter((row) => costs[row] !== null);
    const [row, col, cost] = [from, to, costs as number[]].map((values) => allowed.map((row) => values[row]));
    const sparse = { rows: rowNames.length, cols: columnNames.length, entries: { row, col, cost } };
    return { problem: { kind: "assign", costs: sparse }, names: rowNames, columnNames };
  }

  checkLimit(cells, MAX_FIELDS, "cell", "file");
  const matrixOf = (values: (number | null)[]) => {
    const matrix = rowNames.map(() => new Array<number | null>(columnNames.length).fill(null));
    for (const row of rows) {
      matrix[from[row]][to[row]] = values[row];
      if (mirror) matrix[to[row]][from[row]] = values[row];
    }
    if (travel) for (const [place, row] of matrix.entries()) row[place] = 0;
    return matrix;
  };
  if (distances)
    return { space: { matrix: matrixOf(costs), distances: matrixOf(distances) }, names: rowNames, ...units };
  const expected = (_: number, __: number, wanted: string) => table.expected(0, columns.cost, wanted);
  return fromMatrix(
    { entries: matrixOf(costs), rowNames, columnNames, unit, decimal: ".", isWall: () => false, expected },
    request,
  );
}

/** The names at each end of the rows. Each goes by its first spelling. */
function namesOf(table: Table, { from, to }: PairColumns, request: Request): string[][] {
  const spellings = new Map<string, string>();
  return [from, to].map((column) =>
    table.texts(column).map((name, row) => {
      if (name === "") throw table.expected(row, column, "a name");
      const key = labelKey(name);
      const first = spellings.get(key) ?? name;
      if (first !== name) request.note("Names that differ only in letter case or spacing are read as one.");
      spellings.set(key, first);
      return first;
    }),
  );
}

/** With `single`, a pair has one cost. A graph may join two nodes twice. */
function pairsOf(
  table: Table,
  names: string[][],
  travel: boolean,
  single?: { column: number; costs: unknown[] },
): Pairs {
  const lists = names.map((own) => [...new Set(travel ? names[0].concat(names[1]) : own)]);
  const [from, to] = lists.map((list, end) => {
    const indices = new Map(list.map((name, index) => [name, index]));
    return names[end].map((name) => indices.get(name) as number);
  });
  const firsts = lists[0].map(() => new Map<number, number>());
  const rows = [...from.keys()].filter((row) => {
    const first = firsts[from[row]].get(to[row]);
    if (first === undefined) firsts[from[row]].set(to[row], row);
    else if (single && single.costs[first] !== single.costs[row])
      throw table.error(
        row,
        single.column,
        "conflict",
        `${show(names[0][row])} to ${show(names[1][row])} already has another cost`,
      );
    return first === undefined || !single;
  });
  const isHalf = rows.every((row) => from[row] === to[row] || !firsts[to[row]]?.has(from[row]));
  return { rowNames: lists[0], columnNames: lists[1], from, to, rows, isHalf };
}

function graphOf(
  table: Table,
  pairs: Pairs,
  costs: (number | null)[],
  distances: (number | null)[] | undefined,
  request: Request,
): Scene {
  const column = table.headings.findIndex(({ key }) => /^(is)?(oneway|directed)$/.test(key));
  const rows = pairs.rows.filter((row) => costs[row] !== null);
  const oneWay = rows.map((row) => {
    if (column < 0) return !pairs.isHalf;
    if (!YES.test(table.text(row, column)) && !NO.test(table.text(row, column)))
      throw table.expected(row, column, "yes or no");
    return YES.test(table.text(row, column));
  });
  if (column < 0)
    request.note(
      pairs.isHalf ? "Each edge can be used both ways." : "Some pairs are listed both ways, so each edge is one-way.",
    );
  const pick = (values: (number | null)[]) => rows.map((row) => values[row] ?? 0);
  const edges = {
    from: pick(pairs.from),
    to: pick(pairs.to),
    cost: pick(costs),
    oneWay,
    ...(distances && { distance: pick(distances) }),
  };
  return {
    space: { graph: { nodes: pairs.rowNames.length, edges } },
    places: [...pairs.rowNames.keys()],
    names: pairs.rowNames,
  };
}
