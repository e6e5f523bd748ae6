/**
 * Raises the duals of a sparse linear program by Bregman's method. With an entropy term added to the objective, each
 * column's value is exp(-reduced cost / temperature), and a row is met by scaling its columns, as in Sinkhorn's method.
 * As the temperature falls, the duals tend to the program's own. Time: O(entries of the columns that count) a sweep.
 * Source: Bregman, "The relaxation method of finding the common point of convex sets", 1967.
 */
import { doubled } from "../../../structures/indices.ts";

/** A column whose reduced cost is more than this many temperatures counts for nothing. */
const FARTHEST = 7;
/** Added to both sides of a row, in the place of those columns. */
const NEGLIGIBLE = Math.exp(-FARTHEST);

/** The sum of a row's left columns is at least this many times that of its right ones. With none of those, it is 1. */
type Multiple = 0 | 1 | 2;

/** Lists of columns, two to a row: row r has its left side from `firsts[2r]`, and its right from `firsts[2r + 1]`. */
class Sides {
  columns = new Int32Array(1024);
  firsts = new Int32Array(1024);
  length = 0;
  count = 0;

  add(column: number): void {
    if (this.length === this.columns.length) this.columns = doubled(this.columns);
    this.columns[this.length++] = column;
  }

  endSide(): void {
    if (++this.count === this.firsts.length) this.firsts = doubled(this.firsts);
    this.firsts[this.count] = this.length;
  }
}

export class Bregman {
  readonly reducedCosts: Float64Array;
  readonly values: Float64Array;
  /** A row is written here, left side first, and then ended by `endRow`. */
  readonly sides = new Sides();
  /** Entries looked at since it was last cleared. */
  work = 0;
  private readonly costs: Float64Array;
  private readonly duals: number[] = [];
  private readonly multiples: Multiple[] = [];
  /** The first rows are equations, and stay. */
  private equationCount = 0;
  private readonly active = new Sides();

  constructor(costs: Float64Array) {
    this.costs = costs;
    this.reducedCosts = new Float64Array(costs.length);
    this.values = new Float64Array(costs.length);
  }

  /** Equations must come before all other rows. */
  endEquation(multiple: Multiple, dual: number): void {
    this.endRow(multiple);
    this.duals[this.equationCount++] = dual;
  }

  endRow(multiple: Multiple): void {
    this.sides.endSide();
    this.multiples.push(multiple);
    this.duals.push(0);
  }

  /** Works out the reduced costs. A solution costs at least `constant` more than its reduced cost. */
  price(): { constant: number; terms: number; size: number } {
    const { reducedCosts, duals, multiples } = this;
    const { columns, firsts, length } = this.sides;
    reducedCosts.set(this.costs);
    let constant = 0;
    let size = 0;
    for (let row = 0; row < duals.length; row++) {
      const dual = duals[row];
      if (dual === 0) continue;
      const middle = firsts[2 * row + 1];
      const end = firsts[2 * row + 2];
      const charge = multiples[row] * dual;
      for (let entry = firsts[2 * row]; entry < middle; entry++) reducedCosts[columns[entry]] -= dual;
      for (let entry = middle; entry < end; entry++) reducedCosts[columns[entry]] += charge;
      if (multiples[row] === 0) constant += dual;
      size += 2 * Math.abs(dual) * (end - firsts[2 * row]);
    }
    this.work += length;
    return { constant, terms: duals.length, size };
  }

  /** After `price`. Meets each row in turn, `sweeps` times over, and then drops the inequalities that do not bind. */
  ascend(temperature: number, sweeps: number): void {
    const { duals, equationCount } = this;
    const rows = this.activate(temperature);
    const scales = new Float64Array(rows.length).fill(1);
    const floors = scales.map((_, at) => (rows[at] < equationCount ? 0 : Math.exp(-duals[rows[at]] / temperature)));
    const multiples = new Uint8Array(rows.map((row) => this.multiples[row]));
    for (let sweep = 0; sweep < sweeps; sweep++) this.sweep(multiples, scales, floors);
    for (let at = 0; at < rows.length; at++) {
      duals[rows[at]] = scales[at] === floors[at] ? 0 : duals[rows[at]] + temperature * Math.log(scales[at]);
    }
    this.work += 2 * this.sides.length + sweeps * (2 * this.active.length + 8 * rows.length);
    this.dropSlackRows();
  }

  /** Sets the values, and copies into `active` the columns that count. Returns the rows that have any. */
  private activate(temperature: number): number[] {
    const { reducedCosts, values, active } = this;
    const { columns, firsts, count } = this.sides;
    for (let column = 0; column < values.length; column++) {
      const distance = reducedCosts[column] / temperature;
      values[column] = distance < FARTHEST ? Math.exp(Math.min(-distance, 4 * FARTHEST)) : 0;
    }
    const rows: number[] = [];
    active.length = active.count = 0;
    for (let side = 0; side < count; side++) {
      for (let entry = firsts[side], end = firsts[side + 1]; entry < end; entry++) {
        if (values[columns[entry]] > 0) active.add(columns[entry]);
      }
      active.endSide();
      if (side % 2 === 0) continue;
      if (active.length > active.firsts[active.count - 2]) rows.push(side >> 1);
      else active.count -= 2;
    }
    return rows;
  }

  /** A row's scale is what its left side has been multiplied by. At its floor, the row's dual is 0. */
  private sweep(multiples: Uint8Array, scales: Float64Array, floors: Float64Array): void {
    const { values } = this;
    const { columns, firsts } = this.active;
    for (let row = 0; row < scales.length; row++) {
      const first = firsts[2 * row];
      const middle = firsts[2 * row + 1];
      const end = firsts[2 * row + 2];
      const multiple = multiples[row];
      let left = NEGLIGIBLE;
      let right = 0;
      for (let entry = first; entry < middle; entry++) left += values[columns[entry]];
      for (let entry = middle; entry < end; entry++) right += values[columns[entry]];
      // For a multiple of 2 the cube root would meet the row; the square root overshoots, which converges sooner.
      const wanted = multiple === 0 ? (1 + NEGLIGIBLE) / left : Math.sqrt((multiple * right + NEGLIGIBLE) / left);
      const scale = Math.max(floors[row], scales[row] * wanted);
      if (scale === scales[row]) continue;
      const up = scale / scales[row];
      const down = 1 / (multiple === 2 ? up * up : up);
      scales[row] = scale;
      for (let entry = first; entry < middle; entry++) values[columns[entry]] *= up;
      for (let entry = middle; entry < end; entry++) values[columns[entry]] *= down;
    }
  }

  private dropSlackRows(): void {
    const { sides, duals, multiples } = this;
    const { columns, firsts } = sides;
    let kept = this.equationCount;
    for (let row = kept, first = firsts[2 * row]; row < duals.length; row++) {
      const middle = firsts[2 * row + 1];
      const end = firsts[2 * row + 2];
      if (duals[row] > 0) {
        const shift = first - firsts[2 * kept];
        for (let entry = first; entry < end; entry++) columns[entry - shift] = columns[entry];
        firsts[2 * kept + 1] = middle - shift;
        firsts[2 * kept + 2] = end - shift;
        duals[kept] = duals[row];
        multiples[kept++] = multiples[row];
      }
      first = end;
    }
    duals.length = multiples.length = kept;
    sides.count = 2 * kept;
    sides.length = firsts[2 * kept];
  }
}
