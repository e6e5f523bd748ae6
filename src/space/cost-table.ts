/** Reads a problem's `costs`, rows or `{ rows, cols, data }`, straight from the caller's arrays. */
import { WayfoldError } from "../core/errors.ts";
import { checkLimit, MAX_MAGNITUDE, MAX_MATRIX_CELLS } from "../core/limits.ts";
import { parse } from "../core/validate/schema.ts";
import { badNumber, badType, isList, isNumber, isRecord, rowOf } from "../core/validate/values.ts";
import { counted } from "../core/words.ts";
import { flatCostsSchema } from "./schema.ts";

const PATH = "costs";
/** Shorter rows are not worth choosing a loop for. */
const LONG_ROW = 64;

/**
 * The shape is checked at once and each cell as it is read, so read every row before trusting the table.
 * A forbidden pair reads as Infinity. It is written as null or as the worst value there is: Infinity or, with
 * `maximize`, -Infinity. Other cells read as given.
 */
export class CostTable {
  readonly rows: number;
  readonly cols: number;
  /** The rows or, if `flat`, the cells. */
  private readonly source: ArrayLike<unknown>;
  private readonly flat: boolean;
  private readonly worst: number;

  constructor(costs: unknown, maximize = false) {
    this.worst = maximize ? -Infinity : Infinity;
    this.flat = !isList(costs);
    if (isList(costs)) {
      this.source = costs;
      this.rows = costs.length;
      this.cols = isList(costs[0]) ? costs[0].length : 0;
      for (let row = 0; row < costs.length; row++) rowOf(costs, row, this.cols, PATH);
    } else {
      if (!isRecord(costs))
        throw badType(costs, PATH, "rows of numbers, { rows, cols, data } or { rows, cols, entries }");
      ({ rows: this.rows, cols: this.cols, data: this.source } = parse(flatCostsSchema, costs, PATH));
      if (this.source.length !== this.rows * this.cols) {
        const shape = `${counted(this.rows, "row")} of ${counted(this.cols, "column")}`;
        const detail = `has ${counted(this.source.length, "cell")}, but ${shape} need ${this.rows * this.cols}`;
        throw new WayfoldError("conflict", `${PATH}.data`, detail);
      }
    }
    checkLimit(Math.max(this.rows, 1) * Math.max(this.cols, 1), MAX_MATRIX_CELLS, "cell", PATH);
  }

  cost(row: number, col: number): number {
    const cell = this.flat ? this.source[row * this.cols + col] : (this.source[row] as ArrayLike<unknown>)[col];
    return this.checked(cell, row, col);
  }

  /** Writes a row's costs into `costs`, from `offset` on. */
  readRow(row: number, costs: Float64Array, offset = 0): void {
    const cells = this.flat ? this.source : (this.source[row] as ArrayLike<unknown>);
    const start = this.flat ? row * this.cols : 0;
    if (!Array.isArray(cells)) this.readTyped(cells as Float64Array, start, row, costs, offset);
    else if (!this.copyLongRow(cells, start, costs, offset)) this.readPlain(cells, start, row, costs, offset);
  }

  /**
   * False if the row is short or has anything but costs. V8 stores arrays of small integers, of floats and of mixed values
   * differently, and a loop that meets two kinds rewrites the caller's arrays as the wider one, which takes many times
   * as long as reading them. So each kind has a loop of its own.
   */
  private copyLongRow(cells: unknown[], start: number, costs: Float64Array, offset: number): boolean {
    const { cols } = this;
    if (cols < LONG_ROW) return false;
    const own = this.flat ? cells.slice(start, start + cols) : cells;
    if (own.includes(null)) return false;
    const looksWhole = isInt32(own.at(1)) && isInt32(own.at(-2));
    if (!(looksWhole && allInt32(own)) && !allCosts(own)) return false;
    costs.set(own as number[], offset);
    return true;
  }

  private readPlain(cells: unknown[], start: number, row: number, costs: Float64Array, offset: number): void {
    const { cols } = this;
    let col = 0;
    for (; col + 4 <= cols; col += 4) {
      const from = (start + col) | 0;
      const a = cells[from];
      const b = cells[from + 1];
      const c = cells[from + 2];
      const d = cells[from + 3];
      const to = (offset + col) | 0;
      if (typeof a === "number" && typeof b === "number" && typeof c === "number" && typeof d === "number") {
        costs[to] = a;
        costs[to + 1] = b;
        costs[to + 2] = c;
        costs[to + 3] = d;
        if (areCosts(a, b, c, d)) continue;
      }
      for (let at = 0; at < 4; at++) costs[to + at] = this.checked(cells[from + at], row, col + at);
    }
    for (; col < cols; col++) costs[offset + col] = this.checked(cells[start + col], row, col);
  }

  private readTyped(cells: Float64Array, start: number, row: number, costs: Float64Array, offset: number): void {
    const { cols } = this;
    if (cols > 0 && typeof cells[start] !== "number") throw this.badCell(cells[start], row, 0);
    costs.set(this.flat ? cells.subarray(start, start + cols) : cells, offset);
    for (let col = countCosts(costs, offset, cols); col < cols; col++) {
      costs[offset + col] = this.checked(costs[offset + col], row, col);
    }
  }

  private checked(cell: unknown, row: number, col: number): number {
    if (isNumber(cell)) return cell;
    if (cell === null || cell === this.worst) return Infinity;
    throw this.badCell(cell, row, col);
  }

  private badCell(cell: unknown, row: number, col: number): WayfoldError {
    const wanted = "a finite number, or null to forbid the pair";
    if (!this.flat) return badNumber(cell, `${PATH}[${row}][${col}]`, wanted);
    const { code, path, detail } = badNumber(cell, `${PATH}.data[${row * this.cols + col}]`, wanted);
    return new WayfoldError(code, path, `${detail} (row ${row}, column ${col})`);
  }
}

function isInt32(cell: unknown): cell is number {
  return typeof cell === "number" && (cell | 0) === cell;
}

/** Needs: 4 or more cells. They are taken four at a time, the last four perhaps again. */
function allInt32(cells: unknown[]): boolean {
  const last = cells.length - 4;
  for (let at = 0; at < last; at += 4) {
    if (!isInt32(cells[at]) || !isInt32(cells[at + 1]) || !isInt32(cells[at + 2]) || !isInt32(cells[at + 3]))
      return false;
  }
  return isInt32(cells[last]) && isInt32(cells[last + 1]) && isInt32(cells[last + 2]) && isInt32(cells[last + 3]);
}

/** The same for any numbers. False at a cell that might not be a cost. */
function allCosts(cells: unknown[]): boolean {
  const last = cells.length - 4;
  for (let done = 0; done < cells.length; done += 4) {
    const at = Math.min(done, last);
    const a = cells[at];
    const b = cells[at + 1];
    const c = cells[at + 2];
    const d = cells[at + 3];
    if (typeof a !== "number" || typeof b !== "number" || typeof c !== "number" || typeof d !== "number") return false;
    if (!areCosts(a, b, c, d)) return false;
  }
  return true;
}

/** False promises nothing: four costs near the limit fail too. */
function areCosts(a: number, b: number, c: number, d: number): boolean {
  return sizeOf(a, b, c, d) <= MAX_MAGNITUDE;
}

/** How many numbers, taken eight at a time, are surely costs. */
function countCosts(costs: Float64Array, offset: number, count: number): number {
  const end = (offset + count) | 0;
  let at = offset | 0;
  for (; at < ((end - 7) | 0); at = (at + 8) | 0) {
    const low = sizeOf(costs[at], costs[(at + 1) | 0], costs[(at + 2) | 0], costs[(at + 3) | 0]);
    const high = sizeOf(costs[(at + 4) | 0], costs[(at + 5) | 0], costs[(at + 6) | 0], costs[(at + 7) | 0]);
    if (!(low + high <= MAX_MAGNITUDE)) break;
  }
  return at - offset;
}

function sizeOf(a: number, b: number, c: number, d: number): number {
  return Math.abs(a) + Math.abs(b) + (Math.abs(c) + Math.abs(d));
}
