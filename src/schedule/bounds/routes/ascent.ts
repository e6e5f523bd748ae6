/**
 * Raises the Lagrangian bound over ng-routes with no linear program: a proximal bundle method. The routes met so far
 * model the bound, and the best duals near the last by that model are found by coordinate descent on the routes'
 * weights. Each step takes one labelling, so far fewer are needed than by subgradients.
 * Sources: Briant, Lemaréchal, Meurdesoif, Michel, Perrot and Vanderbeck, "Comparison of bundle and classical column
 * generation", 2008; Hildreth, "A quadratic programming procedure", 1957.
 */
import type { Allowance } from "../../../core/budget.ts";
import type { Goal } from "./goal.ts";
import type { Path } from "./labelling.ts";
import type { Column, Master, Pricing } from "./master.ts";

interface Weighted extends Column {
  weight: number;
  /** Steps since it last had any weight. */
  idle: number;
}

export interface Listener {
  /** The bound by other means. */
  readonly rival: number;
  isEnough(bound: number): boolean;
  /** Hears of each better bound. */
  raise(bound: number): void;
}

const SWEEPS = 30;
/** A climb ends after so many steps that together gain less than this share of the duals. */
const PATIENCE = 12;
const LEAST_GAIN = { quick: 3e-3, exact: 5e-4 };
const MOST_IDLE_STEPS = 8;
/** Steps are shares of the mean dual. With the next two, they grow after a gain and shrink after none. */
const FIRST_STEP = 0.2;
const GROWTH = 1.1;
const SHRINKAGE = 0.75;
/** From an assignment, the first step is this share of what a stop's dual lacks on average. */
const FIRST_STEP_OF_GAP = 0.4;
/** With more stops there is time for few steps, so one that loses is taken back. */
const MANY_STOPS = 300;
const FIRST_EXACT_STEP = 0.02;
const LAST_QUICK_STEP = 0.008;
/** From this step down, a route that is too heavy or late brings that resource into the labelling, which slows it. */
const FINE_STEP = 0.005;
/** So does a climb that stalls and, while much of the effort is left, this share of such routes. */
const MUCH_EXCESS = 0.5;
const LAST_STEP = 0.001;
/** For this share of the effort, the labelling is the quick one. */
const QUICK_SHARE = 0.45;
/** If one such labelling takes more than this, few exact ones would end. Each takes about so many times as long. */
const QUICK_LABELLING_SHARE = 0.17;
const EXACT_OVER_QUICK = 8;
/** The grid to which duals may be rounded is a step wide or, once a quick labelling is this cheap, a part of one. */
const CHEAP = 0.05;
const FINE_GRID = 0.2;
const LONGEST_CYCLE = { quick: 3, exact: 6 };
/** As a share of the plan in hand. First duals that are nearly all 0 say nothing of the size of a good step. */
const LEAST_DUALS = 0.2;
/** A proof takes many times as many exact labellings. */
const FEW_STEPS = 20;
const WEIGHT_IN_USE = 0.1;
/** Of what it costs to skip a stop that the plan serves. */
const GUESSED_WORTH = 0.7;

export class Ascent {
  bound = -Infinity;
  readonly duals: Float64Array;
  columns: Weighted[];
  readonly master: Master;
  private readonly meanDual: number;
  private step = FIRST_STEP;
  private exactSteps = 0;
  /** Of the allowance: what the last quick labelling took. */
  private quickShare = 1;
  /** The allowance is what ended the last climb. */
  private isPressed = false;

  constructor(master: Master, stopDuals: Float64Array, paths: readonly Path[]) {
    this.master = master;
    this.duals = new Float64Array(master.rows.length);
    this.duals.set(stopDuals);
    const { incumbent, constant } = master.goal;
    const total = stopDuals.reduce((sum, dual) => sum + Math.abs(dual), 0);
    this.meanDual = Math.max(total, LEAST_DUALS * (incumbent - constant)) / stopDuals.length || 1;
    this.columns = master.skips.map((column) => ({ ...column, weight: 0, idle: 0 }));
    this.add(paths, 1);
  }

  /** The allowance held only a few exact labellings, or none. */
  get isTooSlow(): boolean {
    return this.isPressed && this.exactSteps < FEW_STEPS;
  }

  /** Until the bound is enough, hardly rises, or is seen not to pass its rival within the allowance. */
  run(allowance: Allowance, listener: Listener): void {
    const { rival, isEnough } = listener;
    const estimate = this.explore(allowance, isEnough);
    if (estimate <= rival && this.isPressed && this.master.goal.figure !== "prize") return;
    this.step = Math.max(this.step, FIRST_EXACT_STEP);
    const price = () => {
      const pricing = this.price(true, allowance);
      this.exactSteps++;
      if (pricing !== null && pricing.bound > this.bound) {
        this.bound = pricing.bound;
        listener.raise(this.bound);
      }
      return pricing;
    };
    const first = price();
    if (first !== null)
      this.climb(first.bound, true, allowance, price, (bound) => isEnough(bound) || this.step < LAST_STEP);
    this.isPressed = allowance.used() === 1;
  }

  /** Climbs by the quick labelling. Returns its best value, which no exact one at those duals could pass. */
  private explore(allowance: Allowance, isEnough: Listener["isEnough"]): number {
    const { figure, stops, incumbent } = this.master.goal;
    const price = () => {
      const before = allowance.used();
      const pricing = this.price(false, allowance.part(QUICK_LABELLING_SHARE));
      const used = allowance.used();
      this.quickShare = used - before;
      this.isPressed = pricing === null || used > QUICK_SHARE || used + EXACT_OVER_QUICK * this.quickShare > 1;
      return pricing;
    };
    const first = price();
    if (first === null) return -Infinity;
    // Guessed duals leave routes far too cheap, which is for their fleets' rows to make up.
    const fleetDuals = first.cheapest.map((cost) => Math.min(0, cost));
    const gap = Math.max(0, incumbent - first.bound) / (stops.length * this.meanDual);
    if (figure === "prize") this.duals.set(fleetDuals, stops.length);
    else this.step = Math.min(1, FIRST_STEP_OF_GAP * gap);
    const isDone = (estimate: number) => isEnough(estimate) || this.step < LAST_QUICK_STEP || this.isPressed;
    return this.climb(first.bound, false, allowance, price, isDone);
  }

  /** Returns the best value on the way. */
  private climb(
    from: number,
    exact: boolean,
    allowance: Allowance,
    price: () => Pricing | null,
    isDone: (value: number) => boolean,
  ): number {
    const isCautious = this.master.goal.stops.length > MANY_STOPS;
    let [value, best, mark] = [from, from, from];
    for (let stalled = 0; stalled < PATIENCE && !isDone(best); stalled++) {
      const before = this.duals.slice();
      this.move(allowance);
      const bound = price()?.bound;
      if (bound === undefined || (isCautious && bound <= value)) this.duals.set(before);
      if (bound === undefined) break;
      this.step = Math.min(1, this.step * (bound > value ? GROWTH : SHRINKAGE));
      value = isCautious ? Math.max(value, bound) : bound;
      best = Math.max(best, value);
      if (best > mark + LEAST_GAIN[exact ? "exact" : "quick"] * this.meanDual * before.length)
        [mark, stalled] = [best, -1];
      this.tidy(exact, allowance, stalled >= PATIENCE / 2);
    }
    return best;
  }

  private price(exact: boolean, allowance: Allowance): Pricing | null {
    const { master, duals } = this;
    // Where legs are free, a path costs a sum of duals. On a coarse grid many paths tie, and one label stands for them.
    const grid = 2 ** Math.round(Math.log2((this.quickShare < CHEAP ? FINE_GRID : 1) * this.step * this.meanDual));
    const rounded = master.goal.figure === "cost" ? duals : duals.map((dual) => Math.round(dual / grid) * grid);
    const pricing = master.price(rounded, exact, duals.length, allowance);
    this.add(pricing?.paths ?? [], 0);
    return pricing;
  }

  private add(paths: readonly Path[], weight: number): void {
    for (const path of paths) {
      const { cost, indices, values } = this.master.columnOf(path);
      this.columns.push({ path, cost, indices, values, weight, idle: 0 });
    }
  }

  /** Drops the routes that have long had no weight, and rules out the cycles of those that have much. */
  private tidy(exact: boolean, allowance: Allowance, isStalling: boolean): void {
    const { labelling } = this.master;
    const used = this.columns.flatMap(({ path, weight }) => (path !== undefined && weight > WEIGHT_IN_USE ? path : []));
    const excessive = exact ? used.filter((path) => labelling.exceeds(path)) : [];
    const mindsExcess =
      isStalling ||
      this.step < FINE_STEP ||
      (allowance.used() < QUICK_SHARE && excessive.length > MUCH_EXCESS * used.length);
    let changed = false;
    for (const { stops } of used)
      if (labelling.forbidCycles(stops, LONGEST_CYCLE[exact ? "exact" : "quick"])) changed = true;
    for (const path of mindsExcess ? excessive : []) if (labelling.forbidExcess(path)) changed = true;
    this.columns = this.columns.filter((column) => {
      column.idle = column.weight > 0 ? 0 : column.idle + 1;
      return (
        column.path === undefined || (column.idle <= MOST_IDLE_STEPS && (!changed || labelling.admits(column.path)))
      );
    });
  }

  /** Moves each dual by the step times the amount by which the weighted routes miss its row. */
  private move(allowance: Allowance): void {
    const { columns, duals } = this;
    const step = this.step * this.meanDual;
    const floors = Float64Array.from(this.master.rows, ({ lower }) => (lower > 0 ? step * lower : -Infinity));
    const ceilings = Float64Array.from(this.master.rows, ({ upper }) => step * upper);
    const shifted = duals.slice();
    for (const { indices, values, weight } of columns)
      for (let at = 0; at < indices.length; at++) shifted[indices[at]] -= step * weight * values[at];
    for (const row of duals.keys()) duals[row] = dualAt(shifted[row], floors[row], ceilings[row]);

    let work = 0;
    for (let sweep = 0, visited = columns; sweep < SWEEPS; sweep++) {
      // Most routes never gain weight, so most sweeps pass them over.
      if (sweep % 5 < 2) visited = sweep % 5 === 0 ? columns : columns.filter(({ weight }) => weight > 0);
      for (const column of visited) {
        const { indices, values } = column;
        let excess = -column.cost;
        let norm = 0;
        for (let at = 0; at < indices.length; at++) {
          excess += values[at] * duals[indices[at]];
          norm += values[at] * values[at];
        }
        const change = Math.max(-column.weight, excess / (step * norm));
        work += 4 + indices.length;
        if (change === 0) continue;
        column.weight += change;
        work += indices.length;
        for (let at = 0; at < indices.length; at++) {
          const row = indices[at];
          shifted[row] -= step * change * values[at];
          duals[row] = dualAt(shifted[row], floors[row], ceilings[row]);
        }
      }
    }
    allowance.spend(2 * work);
  }
}

/** A row whose range is met has no dual. */
function dualAt(shifted: number, floor: number, ceiling: number): number {
  return shifted + ceiling < 0 ? shifted + ceiling : Math.max(0, shifted + floor);
}

/** Where there is no assignment to start from: a stop that the plan serves is worth part of what it saves. */
export function guessedDuals({ skipCosts, incumbent }: Goal, paths: readonly Path[]): Float64Array {
  const served = new Set(paths.flatMap(({ stops }) => stops));
  return skipCosts.map((cost, stop) =>
    cost === Infinity ? incumbent / skipCosts.length : served.has(stop) ? GUESSED_WORTH * cost : cost,
  );
}
