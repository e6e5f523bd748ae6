/** Cells under headings. It remembers what each column was taken for, so that the user can be told, and told of the rest. */

import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { phrase } from "../../core/reasons.ts";
import { isRecord } from "../../core/validate/values.ts";
import { listed, show } from "../../core/words.ts";
import { MAX_COLUMNS, MAX_FIELDS } from "../limits.ts";
import type { Request } from "../request.ts";
import type { Records, TablePreview } from "../types.ts";
import { Cells } from "./cells.ts";
import { badChoice, badHeader, type Choice, choice, columnNamed, parseChoices } from "./choices.ts";
import { type Content, contentOf } from "./contents.ts";
import { Heading, type Side } from "./headings.ts";
import { LOCATING, type Meaning, rank } from "./meanings.ts";
import { converted, type Unit, unitAmong, unitNamed } from "./units.ts";

/** Filled cells that are looked at to tell what a column holds. */
const SAMPLE_CELLS = 100;
const PREVIEW_ROWS = 5;

interface TableSettings {
  /** A row that adds to the headings. */
  units?: string[];
  /** The table that this one is derived from, with which it shares what is known of the columns. */
  parent?: Table;
  /** Columns that take no meaning here. */
  hidden?: readonly number[];
}

export class Table extends Cells {
  readonly records: Records;
  readonly headings: readonly Heading[];
  /** Names a row in a message, such as `line 7`. */
  readonly placeOf: (row: number) => string;
  private readonly settings: TableSettings;
  /** What each used column was taken for. One with no meaning is set aside. */
  private readonly uses: Map<number, Set<Meaning>>;
  private readonly contents: Map<number, Content>;
  /** The user's own; a column of -1 turns a meaning off. */
  private readonly choices: (Choice & { column: number })[];

  constructor(
    records: Records,
    placeOf: (row: number) => string,
    separator: string,
    request: Request,
    settings: TableSettings = {},
  ) {
    const { columns, rows } = records;
    const { units, parent } = settings;
    const pathOf = (row: number, column: number) => `${placeOf(row)}, column ${labelOf(columns, column)}`;
    super(rows, pathOf, separator, request);
    checkLimit(columns.length, MAX_COLUMNS, "column", "file");
    checkLimit(columns.length * rows.length, MAX_FIELDS, "field", "file");
    this.records = records;
    this.placeOf = placeOf;
    this.settings = settings;
    this.headings =
      parent?.headings ??
      columns.map((name, column) => new Heading(units?.[column] ? `${name} (${units[column]})` : name));
    this.uses = parent?.uses ?? new Map();
    this.contents = parent?.contents ?? new Map();
    this.choices =
      parent?.choices ??
      parseChoices(request.take("columns")).map((chosen) => {
        const column = chosen.name === "" ? -1 : columnNamed(columns, chosen.name);
        if (column === undefined) throw badChoice(`no column is named ${show(chosen.name)}; there are ${this.list()}`);
        if (chosen.meaning === "ignore") this.use(column);
        return { ...chosen, column };
      });
    request.table ??= this;
  }

  /** A table of other rows, each of which comes from the row of this one that `origins` gives. */
  derive(
    origins: readonly number[],
    hidden: readonly number[],
    rows = origins.map((row) => this.records.rows[row]),
  ): Table {
    const records = { columns: this.records.columns, rows };
    const settings = { parent: this, hidden };
    return new Table(records, (row) => this.placeOf(origins[row]), this.separator, this.request, settings);
  }

  /** Every column that fits a meaning, the best first. */
  matches(meaning: Meaning): number[] {
    return this.ranked(meaning).map(({ column }) => column);
  }

  /** The columns that fit a meaning best. */
  candidates(meaning: Meaning): number[] {
    return this.ranked(meaning).flatMap(({ column, fit }, _, [best]) => (fit === best.fit ? column : []));
  }

  private ranked(meaning: Meaning): { column: number; fit: number }[] {
    const fleet = this.request.role === "fleet";
    const own = this.choices.filter((chosen) => chosen.meaning === meaning);
    const fitOf = (heading: Heading, column: number) => {
      if (this.settings.hidden?.includes(column)) return Infinity;
      if (own.some((chosen) => chosen.column === column)) return 0;
      const isReplaced = own.some(({ side }) => side === undefined || side === heading.side);
      const isTaken = this.uses.get(column)?.size === 0 || this.choices.some((chosen) => chosen.column === column);
      return isReplaced || isTaken ? Infinity : rank(meaning, heading, () => this.content(column), fleet);
    };
    const fits = this.headings.map((heading, column) => ({ column, fit: fitOf(heading, column) }));
    return fits.filter(({ fit }) => fit < Infinity).sort((a, b) => a.fit - b.fit);
  }

  /** The one column with a meaning, now taken for it. Further copies of it do no harm. */
  find(meaning: Meaning, columns = this.candidates(meaning)): number | undefined {
    const [first] = columns;
    const copy = (column: number) => this.rows.every((_, row) => this.text(row, column) === this.text(row, first));
    if (meaning !== "name" && !columns.slice(1).every(copy)) {
      const advice = phrase`choose with ${choice(`${meaning}=NAME`)}`;
      const areEnds = LOCATING.includes(meaning) && columns.length === 2 && this.headings[first].number !== "";
      const orStrokes = areEnds ? phrase`, or tour the lines with ${{ option: "strokes", value: true }}` : "";
      throw badHeader(phrase`${this.list(columns)} could each be the ${meaning}; ${advice}${orStrokes}`);
    }
    for (const column of meaning === "name" ? columns.slice(0, 1) : columns) this.use(column, meaning);
    return first;
  }

  /** Without a meaning, the column is set aside, and never counts as a rule. */
  use(column: number, meaning?: Meaning): void {
    const meanings = this.uses.get(column) ?? new Set();
    this.uses.set(column, meaning === undefined ? meanings : meanings.add(meaning));
  }

  /** Whether the user has chosen a column for the meaning, or turned it off. */
  isSettled(meaning: Meaning): boolean {
    return this.choices.some((chosen) => chosen.meaning === meaning);
  }

  isOff(meaning: Meaning): boolean {
    return this.choices.some((chosen) => chosen.meaning === meaning && chosen.column < 0);
  }

  meaningsOf(column: number): Meaning[] {
    return [...(this.uses.get(column) ?? [])];
  }

  sideOf(column: number): Side | undefined {
    return (this.choices.find((chosen) => chosen.column === column && chosen.side) ?? this.headings[column]).side;
  }

  content(column: number): Content {
    if (!this.contents.has(column)) {
      const sample: string[] = [];
      for (let row = 0; row < this.rows.length && sample.length < SAMPLE_CELLS; row++)
        if (!this.isBlank(row, column)) sample.push(this.text(row, column));
      this.contents.set(column, contentOf(sample, this.headings[column].has("remark")));
    }
    return this.contents.get(column) as Content;
  }

  /** An amount in the unit `to`, from the one that its cell or else its heading names. */
  amountIn(row: number, column: number, quantity: string, to: Unit | undefined): number {
    if (to === undefined) return this.amount(row, column, quantity);
    const { value, unit } = this.spelt(row, column, quantity);
    const own = unitNamed(unit);
    if (value >= 0 && own?.measure === to.measure) return converted(value, own, to);
    if (value >= 0 && own !== undefined) throw this.expected(row, column, `${quantity} in a unit such as ${to.symbol}`);
    return converted(this.amount(row, column, quantity), unitAmong(this.headings[column].words, to.measure), to);
  }

  /** Whether some cell of a column matches. */
  holds(column: number, pattern: RegExp): boolean {
    return this.rows.some((_, row) => pattern.test(this.text(row, column)));
  }

  /** The columns that hold something and have not been used. */
  unused(): number[] {
    return [...this.headings.keys()].filter((column) => !this.uses.has(column) && this.holds(column, /./));
  }

  /** Refuses a choice in the `columns` option that the verb had no use for. */
  refuseUnusedChoices(verb: string): void {
    const idle = this.choices.find(({ column }) => column >= 0 && !this.uses.has(column));
    if (idle)
      throw new WayfoldError("conflict", "options.columns", `"${verb}" has no use for ${idle.meaning} in this file`);
  }

  /** From a column with a heading for names; failing that, from a first column of words. */
  names(): string[] | undefined {
    const isWordy = () => this.headings.length > 0 && !this.uses.has(0) && this.holds(0, /^\p{L}/u);
    const column = this.find("name") ?? (!this.isSettled("name") && isWordy() ? this.find("name", [0]) : undefined);
    return column === undefined ? undefined : this.texts(column);
  }

  list(columns: Iterable<number> = this.headings.keys()): string {
    return listed(Array.from(columns, (column) => labelOf(this.records.columns, column)));
  }

  preview(): TablePreview {
    const located = [...this.uses.keys()].filter((column) =>
      this.meaningsOf(column).some((meaning) => LOCATING.includes(meaning)),
    );
    const sides = new Set(located.map((column) => this.sideOf(column)));
    const columns = this.records.columns.map((heading, column) => {
      const side = sides.size > 1 ? this.sideOf(column) : undefined;
      const meanings = this.meaningsOf(column).map((meaning) => (side ? `${side}.${meaning}` : meaning));
      return { heading: heading.trim(), meanings };
    });
    const rows = this.rows.slice(0, PREVIEW_ROWS).map((_, row) => columns.map((_, column) => this.text(row, column)));
    return { columns, rows };
  }
}

/** A column in a message: by its heading, or else by its position. */
function labelOf(columns: readonly string[], column: number): string {
  return columns[column]?.trim() ? show(columns[column].trim()) : String(column + 1);
}

/** Objects as a table, with a column for each key that any of them has. */
export function recordsOf(objects: readonly Record<string, unknown>[]): Records {
  const keys = new Set<string>();
  for (const object of objects) {
    for (const key of Object.keys(object)) keys.add(key);
    checkLimit(keys.size * objects.length, MAX_FIELDS, "field", "file");
  }
  const columns = [...keys];
  const rows = objects.map((object) => columns.map((key) => (Object.hasOwn(object, key) ? object[key] : null)));
  return { columns, rows };
}

/** `{ location: { lat, lng } }` has the columns "location.lat" and "location.lng". */
export function flattened(object: Record<string, unknown>): Record<string, unknown> {
  if (!Object.values(object).some(isRecord)) return object;
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) =>
      isRecord(value)
        ? Object.entries(flattened(value)).map(([inner, cell]) => [`${key}.${inner}`, cell])
        : [[key, value]],
    ),
  );
}
