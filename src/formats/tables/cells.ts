/** Rows of cells, from a table or from the properties of features, read as text or numbers. */

import { type ErrorCode, WayfoldError } from "../../core/errors.ts";
import { type Phrase, phrase } from "../../core/reasons.ts";
import { isNumber, isRecord } from "../../core/validate/values.ts";
import { show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { shortNumber } from "../text/scanner.ts";
import { type DecimalMark, provenMark, spelling, tidy } from "./numbers.ts";
import { type Unit, unitNamed } from "./units.ts";

const MONEY = "money";
const ENDS = /^(start|from|open|earliest)_?(time)?,(end|to|close|latest)_?(time)?$/i;
const SAMPLE_CELLS = 10_000;

export class Cells {
  readonly rows: readonly (readonly unknown[])[];
  protected readonly request: Request;
  /** Names a cell in an error, such as `line 7, column "lat"`. */
  private readonly pathOf: (row: number, column: number) => string;
  protected readonly separator: string;
  /** By column; under -1, for the whole table. */
  private readonly marks = new Map<number, ReturnType<typeof provenMark>>();
  /** The unit of each quantity's first value. */
  private readonly units = new Map<string, string>();
  /** The quantity that was last found to have no unit. */
  private unitless: string | undefined;

  constructor(rows: Cells["rows"], pathOf: Cells["pathOf"], separator: string, request: Request) {
    this.rows = rows;
    this.pathOf = pathOf;
    this.separator = separator;
    this.request = request;
    request.take("decimal");
  }

  /** A cell without its padding; "" if it is empty or missing. */
  text(row: number, column: number): string {
    const cell = this.rows[row][column];
    return typeof cell === "string" ? cell.trim() : textOf(cell);
  }

  texts(column: number): string[] {
    return this.rows.map((_, row) => this.text(row, column));
  }

  /** Whether a cell is empty, or holds one of the usual ways of saying so. */
  isBlank(row: number, column: number): boolean {
    return /^(|-+|n\/?a|#n\/a|null|none|\\n)$/i.test(tidy(this.text(row, column)));
  }

  /** `quantity` names what the number is, such as "a load". All values of a quantity must be in one unit. */
  number(row: number, column: number, quantity: string): number {
    const cell = this.rows[row][column];
    if (isNumber(cell)) return cell;
    const text = this.text(row, column);
    // Most cells are plain, and like the one before them in having no unit.
    const short = quantity === this.unitless ? shortNumber(text, 0, text.length) : NaN;
    if (!Number.isNaN(short) && (text.length < 5 || text[text.length - 4] !== ".")) return short;
    const { value, unit } = this.spelt(row, column, quantity);
    // A currency sign is often typed on some amounts only, and zero is the same in any unit.
    if (value !== 0) this.checkUnit(row, column, unit !== "" && /\p{Sc}/u.test(unit) ? MONEY : quantity, unit);
    return value;
  }

  /** A cell's number, and its unit or "". */
  protected spelt(row: number, column: number, quantity: string): { value: number; unit: string } {
    const spelt = spelling(this.text(row, column));
    if (spelt === undefined || !isNumber(spelt.value)) throw this.expected(row, column, quantity);
    const { value, open, unit = "" } = spelt;
    const isGrouped = open !== undefined && this.decimalMark(row, column, open) !== open;
    return { value: isGrouped ? Math.round(value * 1000) : value, unit };
  }

  /** The unit in which the cells that have been read gave a quantity. */
  unitOfCells(quantity: string): Unit | undefined {
    return unitNamed(this.units.get(quantity));
  }

  /** A number that is 0 or more. */
  amount(row: number, column: number, quantity: string): number {
    const value = this.number(row, column, quantity);
    if (value < 0) throw this.expected(row, column, `${quantity}, 0 or more`);
    return value;
  }

  expected(row: number, column: number, wanted: string): WayfoldError {
    const text = this.text(row, column);
    if (text === "") return this.error(row, column, "missing-field", `expected ${wanted}, but the cell is empty`);
    return this.error(row, column, "invalid-value", `expected ${wanted}, found ${show(text)}`);
  }

  error(row: number, column: number, code: ErrorCode, detail: string | Phrase): WayfoldError {
    return new WayfoldError(code, this.pathOf(row, column), detail);
  }

  /** The mark with which to write numbers back. */
  writtenMark(): DecimalMark {
    const proven = provenMark(everyCell(this.rows.slice(0, Math.ceil(SAMPLE_CELLS / (this.rows[0]?.length || 1)))));
    const usual = this.separator === ";" ? "," : ".";
    return this.request.take("decimal") ?? (this.separator === "," || proven === "both" ? "." : (proven ?? usual));
  }

  private checkUnit(row: number, column: number, quantity: string, unit: string): void {
    const first = this.units.get(quantity);
    const found = () => show(this.text(row, column));
    if (unit === "" && !first) this.unitless = quantity;
    if (first === undefined) {
      this.units.set(quantity, unit);
      if (unit !== "" && quantity !== MONEY && unitNamed(unit) === undefined)
        this.request.note(`${found()} is read as ${quantity} in ${show(unit)}, with no conversion.`);
    } else if (first !== unit && (unitNamed(first)?.symbol ?? first) !== unitNamed(unit)?.symbol) {
      const others = first === "" ? "have no unit" : `are in ${show(first)}`;
      throw this.error(row, column, "ambiguous", `found ${found()}, but earlier values ${others}`);
    }
  }

  /** Settles a value such as 1.234 by the option, then its column, the rest of the table and the separator. */
  private decimalMark(row: number, column: number, open: DecimalMark): DecimalMark {
    const { separator } = this;
    const usual = open === (separator === ";" ? "," : ".") ? open : undefined;
    // Between commas, a point is decimal whatever another column holds: "1,2" there may be a list.
    const elsewhere = () => (separator === "," && open === "." ? undefined : this.provenIn(-1));
    const mark = this.request.take("decimal") ?? this.provenIn(column) ?? elsewhere() ?? usual;
    if (mark === "." || mark === ",") return mark;
    const detail = phrase`${show(this.text(row, column))} may be a fraction or thousands; set ${{ option: "decimal" }} to "." or ","`;
    throw this.error(row, column, "ambiguous", detail);
  }

  private provenIn(column: number): ReturnType<typeof provenMark> {
    if (!this.marks.has(column)) {
      this.marks.set(column, provenMark(column < 0 ? everyCell(this.rows) : this.rows.map((cells) => cells[column])));
    }
    return this.marks.get(column);
  }
}

function* everyCell(rows: readonly (readonly unknown[])[]): Iterable<unknown> {
  for (const row of rows) yield* row;
}

/** A value from JSON as a cell would hold it. `[9, 17]` and `{ start: 9, end: 17 }` are ranges, and a list of ranges is several. */
function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (isRecord(value) && ENDS.test(Object.keys(value).join())) return textOf(Object.values(value));
  if (!Array.isArray(value)) return typeof value === "object" ? JSON.stringify(value) : String(value);
  const items = value.map(textOf);
  return items.join(items.length === 2 && !/^[^-–]+[-–][^-–]+$/.test(items[0]) ? " - " : "; ");
}
