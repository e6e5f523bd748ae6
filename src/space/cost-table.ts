/** Reads a problem's `costs`, rows or `{ rows, cols, data }`, straight from the caller's arrays. */
import { WayfoldError } from "../core/errors.ts";
import { checkLimit, MAX_MAGNITUDE, MAX_MATRIX_CELLS } from "../core/limits.ts";
import { flatCostsSchema } from "../core/validate/assign.ts";
import { parse } from "../core/validate/schema.ts";
import { badNumber, badType, isList, isNumber, isRecord, rowOf } from "../core/validate/values.ts";
import { counted } from "../core/words.ts";

const PATH = "costs";
/** From this length on, a typed row is copied whole and then checked. */
const LONG_ROW = 64;
/** The cells read one by one after something other than a cost. */
const STRETCH = 16;

/**
 * The shape is checked at once and each cell as it is read, so read every row before trusting the table.
 * A forbidden pair reads as Infinity. It is written as null or as the worst value there is: Infinity or, with
 * `maximize`, -Infinity. Other cells read as given.
 */
export class CostTable {
  readonly kind = "table";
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
      if (!isRecord(costs)) throw badType(costs, PATH, "rows of numbers, or { rows, cols, data }");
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
    return isNumber(cell) ? cell : this.forbidden(cell, row, col);
  }

  /** Writes a row's costs into `costs`, from `offset` on. */
  readRow(row: number, costs: Float64Array, offset = 0): void {
    const { cols } = this;
    const cells = this.flat ? this.source : (this.source[row] as ArrayLike<unknown>);
    const start = this.flat ? row * cols : 0;
    const copied = cols >= LONG_ROW && !Array.isArray(cells) && typeof cells[0] === "number";
    if (copied) costs.set((cells as Float64Array).subarray(start, start + cols), offset);
    let col = 0;
    while (col < cols) {
      if (Array.isArray(cells)) col += copyPlainCosts(cells, start + col, costs, offset + col, cols - col);
      else if (copied) col += countPlainCosts(costs, offset + col, cols - col);
      for (const end = Math.min(cols, col + STRETCH); col < end; col++) {
        const cell = cells[start + col];
        costs[offset + col] = isNumber(cell) ? cell : this.forbidden(cell, row, col);
      }
    }
  }

  /** Writes every cost into `costs`, row-major, and returns it. */
  readAll(costs: Float64Array = new Float64Array(this.rows * this.cols)): Float64Array {
    for (let row = 0; row < this.rows; row++) this.readRow(row, costs, row * this.cols);
    return costs;
  }

  /** Infinity, if this cell, which is no cost, forbids its pair. */
  private forbidden(cell: unknown, row: number, col: number): number {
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

/** Copies up to `count` cells, four at a time, until one might not be a cost. Returns how many it copied. */
function copyPlainCosts(cells: unknown[], start: number, costs: Float64Array, offset: number, count: number): number {
  const limit = MAX_MAGNITUDE;
  let done = 0;
  for (; done + 4 <= count; done += 4) {
    const from = (start + done) | 0;
    const a = cells[from];
    const b = cells[from + 1];
    const c = cells[from + 2];
    const d = cells[from + 3];
    if (typeof a !== "number" || typeof b !== "number" || typeof c !== "number" || typeof d !== "number") break;
    if (!(Math.abs(a) + Math.abs(b) + (Math.abs(c) + Math.abs(d)) <= limit)) break;
    const to = (offset + done) | 0;
    costs[to] = a;
    costs[to + 1] = b;
    costs[to + 2] = c;
    costs[to + 3] = d;
  }
  return done;
}

/** The same for numbers that are already in place. */
function countPlainCosts(costs: Float64Array, offset: number, count: number): number {
  const limit = MAX_MAGNITUDE;
  let done = 0;
  for (; done + 4 <= count; done += 4) {
    const at = (offset + done) | 0;
    const size = Math.abs(costs[at]) + Math.abs(costs[at + 1]) + (Math.abs(costs[at + 2]) + Math.abs(costs[at + 3]));
    if (!(size <= limit)) break;
  }
  return done;
}
