/**
 * A grid's cells and the steps allowed between them. Staggered hexagons are square cells that each have six of the
 * eight steps, all at one cost, so whatever goes by `exits` and `offsets` serves both shapes.
 */
import { WayfoldError } from "../../core/errors.ts";
import { listed, show } from "../../core/words.ts";
import { Links } from "./links.ts";
import { Terrain } from "./terrain.ts";
import { type GridSettings, STAGGERS, type Stagger } from "./types.ts";

/** Directions 0 to 3 are straight and 4 to 7 diagonal; `direction ^ 1` is the opposite one. */
export const STEP_X: readonly number[] = [1, -1, 0, 0, 1, -1, 1, -1];
export const STEP_Y: readonly number[] = [0, 0, 1, -1, 1, -1, -1, 1];
export const FIRST_DIAGONAL = 4;
export const DIRECTIONS = 8;

/** Sets of directions, a bit for each. */
const STRAIGHT = 0b0000_1111;
const EASTWARD = 0b0101_0000;
const WESTWARD = 0b1010_0000;
const SOUTHWARD = 0b1001_0000;
const NORTHWARD = 0b0110_0000;

/** The direction of a step, or -1 if there is no such step. */
export function directionOf(dx: number, dy: number): number {
  return STEP_X.findIndex((x, direction) => x === dx && STEP_Y[direction] === dy);
}

/** For each set of open straight directions, those and the diagonals that have `sides` of them beside them. */
function passable(sides: number): Uint8Array {
  return new Uint8Array(STRAIGHT + 1).map((_, open) => {
    const isOpen = (dx: number, dy: number) => (open >> directionOf(dx, dy)) & 1;
    let ways = open;
    for (let diagonal = FIRST_DIAGONAL; diagonal < DIRECTIONS; diagonal++) {
      if (isOpen(STEP_X[diagonal], 0) + isOpen(0, STEP_Y[diagonal]) >= sides) ways |= 1 << diagonal;
    }
    return ways;
  });
}
const PASSABLE = { oneSide: passable(1), bothSides: passable(2), none: passable(Infinity) };

export class Grid extends Terrain {
  readonly moves: 4 | 6 | 8;
  /** Only hexagons have one. */
  readonly stagger: Stagger | undefined;
  /** 1 unless there are 8 moves. */
  readonly diagonalCost: number;
  readonly cutCorners: boolean;
  readonly links: Links | undefined;
  /** For `verify`: searches try every step, with no jumps, sweeps or canonical ordering. */
  readonly plain: boolean;
  /** What a step in each direction adds to a cell's index. */
  private readonly steps: Int32Array;
  private readonly passable: Uint8Array;
  private readonly byRows: boolean;
  /** 1 if the odd rows or columns are the shifted ones. */
  private readonly shiftedParity: number;
  private knownExits: Uint8Array | undefined;

  constructor(settings: GridSettings, { plain = false } = {}) {
    super(settings.grid);
    const { stagger, moves = stagger ? 6 : 8, diagonalCost = 1, cutCorners = false, links = [] } = settings;
    checkShape(moves, stagger, diagonalCost, cutCorners);
    this.plain = plain;
    this.moves = moves;
    this.stagger = stagger;
    this.diagonalCost = moves === 8 ? diagonalCost : 1;
    this.cutCorners = cutCorners;
    this.links = links.length > 0 ? new Links(this, links) : undefined;
    this.steps = Int32Array.from(STEP_X, (dx, direction) => STEP_Y[direction] * this.width + dx);
    this.passable = PASSABLE[moves === 4 ? "none" : cutCorners ? "oneSide" : "bothSides"];
    this.byRows = stagger?.endsWith("rows") === true;
    this.shiftedParity = +(stagger?.startsWith("odd") === true);
  }

  /** Every open cell costs the same. */
  get level(): boolean {
    return this.dearestEntry === this.cheapestEntry;
  }

  /** Level squares, free of walls and links, so that `openCost` is exact. */
  get open(): boolean {
    // A diagonal cheaper than a straight step makes zigzags pay, which the formula does not know.
    return this.level && !this.hasWalls && this.diagonalCost >= 1 && this.moves !== 6 && this.links === undefined;
  }

  get integral(): boolean {
    return !this.hasFractions && Number.isInteger(this.diagonalCost) && this.links?.integral !== false;
  }

  /** All steps count alike, so a walk and its reverse pay for the same cells but for their two ends, and exactly. */
  get reversible(): boolean {
    const isExact = this.integral && this.dearestEntry * this.entry.length <= Number.MAX_SAFE_INTEGER;
    return isExact && this.diagonalCost === 1 && this.links === undefined;
  }

  get cheapestStep(): number {
    return this.cheapestEntry * Math.min(1, this.diagonalCost);
  }

  /** For each cell, a bit for each direction in which a step is allowed. Steps are allowed both ways or neither. */
  get exits(): Uint8Array {
    if (this.knownExits === undefined) {
      this.knownExits = new Uint8Array(this.entry.length);
      for (let y = 0; y < this.height; y++) this.findExits(this.knownExits, y, 0, this.width);
    }
    return this.knownExits;
  }

  offsets(): Int32Array {
    return this.steps;
  }

  override setEntry(cell: number, cost: number): void {
    super.setEntry(cell, cost);
    const { x, y } = this.pointOf(cell);
    for (let row = Math.max(0, y - 1); row < Math.min(this.height, y + 2); row++) {
      this.findExits(this.exits, row, Math.max(0, x - 1), Math.min(this.width, x + 2));
    }
  }

  /** The exits that a cell has if it is open. */
  stepsAt(x: number, y: number): number {
    const { width, height, entry } = this;
    const cell = y * width + x;
    let open = 0;
    if (x > 0 && y > 0 && x + 1 < width && y + 1 < height) {
      const below = cell + width;
      const above = cell - width;
      open = +(entry[cell + 1] > 0) | (+(entry[cell - 1] > 0) << 1);
      open |= (+(entry[below] > 0) << 2) | (+(entry[above] > 0) << 3);
      open |= (+(entry[below + 1] > 0) << 4) | (+(entry[above - 1] > 0) << 5);
      open |= (+(entry[above + 1] > 0) << 6) | (+(entry[below - 1] > 0) << 7);
    } else {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const column = x + STEP_X[direction];
        const row = y + STEP_Y[direction];
        if (column < 0 || column >= width || row < 0 || row >= height) continue;
        open |= +(entry[row * width + column] > 0) << direction;
      }
    }
    if (this.moves !== 6) return open & this.passable[open & STRAIGHT];
    const [shifted, unshifted] = this.byRows ? [EASTWARD, WESTWARD] : [SOUTHWARD, NORTHWARD];
    return open & (STRAIGHT | (this.isShifted(x, y) ? shifted : unshifted));
  }

  /** Whether a hexagon lies half a cell further along its row or column than those beside that line. */
  isShifted(x: number, y: number): boolean {
    return ((this.byRows ? y : x) & 1) === this.shiftedParity;
  }

  /** The cost between two cells of an open grid; on any other, a consistent lower bound on ways that take no link. */
  openCost(from: number, to: number): number {
    const { width } = this;
    const fromY = (from / width) | 0;
    const toY = (to / width) | 0;
    return this.openCostAcross(from - fromY * width, fromY, to - toY * width, toY, this.diagonalCost);
  }

  openCostAcross(fromX: number, fromY: number, toX: number, toY: number, diagonalCost: number): number {
    const dx = Math.abs(fromX - toX);
    const dy = Math.abs(fromY - toY);
    if (this.moves === 6) {
      // Each step to the next line also goes half a cell along it.
      const shift = (+this.isShifted(fromX, fromY) - +this.isShifted(toX, toY)) / 2;
      const across = this.byRows ? dy : dx;
      const along = Math.abs((this.byRows ? fromX - toX : fromY - toY) + shift);
      return this.cheapestEntry * Math.max(across, along + across / 2);
    }
    if (this.moves === 4 || diagonalCost >= 2) return this.cheapestEntry * (dx + dy);
    if (diagonalCost <= 1) return this.cheapestEntry * diagonalCost * Math.max(dx, dy);
    return this.cheapestEntry * (Math.abs(dx - dy) + diagonalCost * Math.min(dx, dy));
  }

  private findExits(exits: Uint8Array, y: number, left: number, right: number): void {
    const { entry, width } = this;
    for (let x = left; x < right; x++) exits[y * width + x] = this.stepsAt(x, y) * +(entry[y * width + x] > 0);
  }
}

function checkShape(moves: number, stagger: Stagger | undefined, diagonalCost: number, cutCorners: boolean): void {
  if (moves !== 6) {
    if (stagger) throw new WayfoldError("conflict", "space.stagger", `is for hexagons, with 6 moves, not ${moves}`);
  } else if (!stagger) {
    const detail = `6 moves need a stagger, to say how the hexagons lie: ${listed(STAGGERS.map(show), "or")}`;
    throw new WayfoldError("invalid-value", "space.moves", detail);
  } else if (diagonalCost !== 1 || cutCorners) {
    const path = cutCorners ? "space.cutCorners" : "space.diagonalCost";
    throw new WayfoldError("conflict", path, "does not apply to hexagons, which have no diagonal steps");
  }
}
