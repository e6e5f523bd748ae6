/** Reads a problem's `costs`, rows or `{ rows, cols, data }`, straight from the caller's arrays. */
import { WayfoldError } from "../core/errors.ts";
import { checkLimit, MAX_MAGNITUDE, MAX_MATRIX_CELLS } from "../core/limits.ts";
import { flatCostsSchema } from "../core/validate/assign.ts";
import { parse } from "../core/validate/schema.ts";
import { badNumber, badType, isList, isRecord, rowOf } from "../core/validate/values.ts";
import { counted } from "../core/words.ts";

const PATH = "costs";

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
    return typeof cell === "number" && Math.abs(cell) <= MAX_MAGNITUDE ? cell : this.forbidden(cell, row, col);
  }

  /** Writes a row's costs into `costs`, from `offset` on. */
  readRow(row: number, costs: Float64Array, offset = 0): void {
    const { cols } = this;
    const cells = this.flat ? this.source : (this.source[row] as ArrayLike<unknown>);
    const start = this.flat ? row * cols : 0;
    // A loop for each kind of array keeps both loops' loads cheap in a program that passes both.
    if (Array.isArray(cells)) {
      for (let col = 0; col < cols; col++) {
        const cell: unknown = cells[start + col];
        if (typeof cell === "number" && Math.abs(cell) <= MAX_MAGNITUDE) costs[offset + col] = cell;
        else costs[offset + col] = this.forbidden(cell, row, col);
      }
    } else {
      for (let col = 0; col < cols; col++) {
        const cell = cells[start + col];
        if (typeof cell === "number" && Math.abs(cell) <= MAX_MAGNITUDE) costs[offset + col] = cell;
        else costs[offset + col] = this.forbidden(cell, row, col);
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
