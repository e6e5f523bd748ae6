/** A table with no coordinates is read as costs only if it looks like costs. Otherwise the user is told what it lacks. */
import { type Phrase, phrase } from "../../core/reasons.ts";
import type { Request } from "../request.ts";
import { badHeader, choice } from "./choices.ts";
import { marginOf } from "./layout.ts";
import { spelling } from "./numbers.ts";
import type { Table } from "./table.ts";

const SAMPLE_ROWS = 200;
/** Costs of one kind differ less than this between the middles of two columns. */
const UNLIKE = 10;
/** Degrees across the places of one plan, at most. */
const REGION = 3;

const BY_MATRIX = phrase`or give travel times with ${{ option: "matrix" }}`;
const refuse = (detail: Phrase) => badHeader(detail, "missing-field");

/** Two columns that look like a latitude and a longitude, under headings that do not say so. */
function refuseAngles(table: Table, otherwise: Phrase | ""): void {
  const numbers = numeric(table);
  const isLong = table.rows.length > numbers.length;
  const first = numbers.findIndex(({ cells }, index) => areAngles(cells, numbers[index + 1]?.cells, isLong));
  if (first < 0) return;
  const pair = [numbers[first].column, numbers[first + 1].column];
  const remedy = choice(`lat=${pair[0] + 1},lon=${pair[1] + 1}`);
  throw badHeader(
    phrase`which columns are the coordinates? For ${table.list(pair)}, latitude first, set ${remedy}${otherwise}`,
  );
}

export function refuseAddresses(table: Table): void {
  const addresses = [...table.headings.keys()].filter((column) => {
    const heading = table.headings[column];
    if (heading.has("postcode")) return heading.unknown === 0 && column > 0;
    // "Baker Street" may head a column of distances, and "address" the labels of a matrix.
    return (
      heading.has("address") &&
      /text|code|hours/.test(table.content(column)) &&
      (column > 0 || numeric(table).length < 2)
    );
  });
  const isListOfPairs =
    new Set(addresses.map((column) => table.sideOf(column))).size > 1 && table.headings.length === 3;
  if (addresses.length === 0 || isListOfPairs) return;
  refuseAngles(table, "");
  const advice = phrase`add columns lat and lon with a geocoder, such as Nominatim or a spreadsheet's add-on, ${BY_MATRIX}`;
  throw refuse(phrase`there are addresses (${table.list(addresses)}) but no coordinates; ${advice}`);
}

export function refuseUnlessCosts(table: Table, request: Request): void {
  const hasMargin = [table.rows[0], ...table.rows.slice(-2)].some((row) =>
    [row[0], row.at(-1)].some((label) => marginOf(String(label))),
  );
  if (request.kind === "assign" || request.kind === "transport" || hasMargin) return;

  const numbers = numeric(table);
  const isSquare = Math.abs(numbers.length - table.rows.length) <= 1;
  const ifCosts =
    request.kind === undefined ? phrase`; if they are costs, set ${{ option: "kind", value: "assign" }}` : "";
  if (request.kind === undefined || !isSquare) refuseAngles(table, ifCosts);
  const hasZeroDiagonal = numbers
    .slice(-table.rows.length)
    .every(({ column }, row) => isSquare && !Number(table.text(row, column)));
  if (hasZeroDiagonal) return;
  const rules = (["window", "open", "close", "service", "load"] as const).flatMap((meaning) =>
    table.matches(meaning).filter((column) => column > 0 && table.headings[column].unknown === 0),
  );
  // "Loading" and "Service" may be jobs.
  if (rules.some((column) => !table.headings[column].is("service")) && rules.length * 2 >= numbers.length - 1)
    throw refuse(
      phrase`there are stops, with ${table.list(rules)}, but no coordinates; add columns lat and lon, name them with ${choice()}, ${BY_MATRIX}${ifCosts}`,
    );
  const middles = numbers
    .map(({ cells }) => cells.map((cell) => Math.abs(numberIn(cell))).sort((a, b) => a - b)[cells.length >> 1])
    .filter(Boolean);
  if (
    request.kind === undefined &&
    table.rows.length > 2 &&
    (numbers.length === 1 || Math.max(...middles) > UNLIKE * Math.min(...middles))
  )
    throw badHeader(
      phrase`the numbers under ${table.list(numbers.map(({ column }) => column))} do not look like costs; name the coordinates with ${choice()}${ifCosts}`,
    );
}

const numberIn = (cell: string) => spelling(cell)?.value ?? NaN;

/** The columns of numbers other than identifiers and totals, each with its first cells. */
function numeric(table: Table): { column: number; cells: string[] }[] {
  return table.headings.flatMap((heading, column) => {
    if (
      table.content(column) !== "number" ||
      heading.words.length === 0 ||
      heading.has("id") ||
      /^(total|sum)/.test(heading.key)
    )
      return [];
    const cells = table.rows.slice(0, SAMPLE_ROWS).map((_, row) => table.text(row, column));
    return { column, cells: cells.filter((cell) => !Number.isNaN(numberIn(cell))) };
  });
}

/** Two columns of fine decimals, each huddled about a value of its own. In a table that `isLong`, one decimal will do. */
function areAngles(first: string[], second: string[] | undefined, isLong: boolean): boolean {
  if (second === undefined || first.length < 2) return false;
  const ranges = [first, second].map((cells) => [Math.min(...cells.map(numberIn)), Math.max(...cells.map(numberIn))]);
  const decimals = (least: number) =>
    [first, second].every((cells) => cells.some((cell) => new RegExp(`^[-+\\d]+[.,]\\d{${least}}`).test(cell)));
  const gap = Math.max(ranges[1][0] - ranges[0][1], ranges[0][0] - ranges[1][1]);
  const isHuddled = ranges.every(([least, most]) => most - least < REGION);
  return (
    ranges.flat().every((angle) => Math.abs(angle) <= 180) &&
    gap > 0 &&
    (decimals(4) || (isHuddled && decimals(isLong && gap > REGION ? 1 : 2)))
  );
}
