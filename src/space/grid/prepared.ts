/** A grid that is checked and indexed once, and whose cells can be changed between calls. */
import { badNumber, isNumber } from "../../core/validate/values.ts";
import { LOCATE, type PathOf } from "../places.ts";
import { PLAIN, type PreparedSpace } from "../prepared.ts";
import type { Sites } from "../sites.ts";
import { Grid } from "./grid.ts";
import { searchOf } from "./search.ts";
import { locateOnGrid, type OnWall } from "./sites.ts";
import { ENTRY_COST } from "./terrain.ts";
import type { GridSettings } from "./types.ts";

/** A copy that is further behind than this many edits may have to start from a snapshot. */
const EDITS_KEPT = 4096;

export class PreparedGrid implements PreparedSpace {
  readonly #grid: Grid;
  readonly #rules: Omit<GridSettings, "grid">;
  /** The cell and the cost of each of the latest edits. */
  readonly #edits: number[] = [];
  #revision = 0;
  #plain: PreparedSpace | undefined;

  /** @internal */
  constructor(settings: GridSettings) {
    const { grid: _, links, ...rules } = settings;
    this.#grid = new Grid(settings);
    const bare = ({ x, y }: { x: number; y: number }) => ({ x, y });
    this.#rules = { ...rules, links: links?.map((link) => ({ ...link, from: bare(link.from), to: bare(link.to) })) };
    searchOf(this.#grid).index();
  }

  /**
   * Makes a cell cost this much to enter; 0 is a wall. Later calls see the change.
   * @throws WayfoldError for a cell off the grid, or a cost below 0
   */
  setCell(x: number, y: number, cost: number): void {
    const cell = this.#grid.cellAt(x, y, (axis) => axis);
    if (!isNumber(cost) || cost < 0) throw badNumber(cost, "cost", ENTRY_COST);
    this.#edit(cell, cost);
  }

  [LOCATE](places: ArrayLike<unknown> | undefined, pathOf: PathOf, onWall?: OnWall): Sites {
    return locateOnGrid(this.#grid, places, pathOf, onWall);
  }

  /** @internal */
  get [PLAIN](): PreparedSpace {
    this.#plain ??= plainGrid(() => this.snapshot());
    return this.#plain;
  }

  /** @internal Rises with each edit. This and what follows keep a worker's copy of the grid up to date. */
  get revision(): number {
    return this.#revision;
  }

  /** @internal */
  snapshot(): GridSettings {
    const { width, height } = this.#grid;
    const entry = this.#grid.entry.slice();
    const grid = Array.from({ length: height }, (_, y) => entry.subarray(y * width, (y + 1) * width));
    return { ...this.#rules, grid };
  }

  /** @internal Null if they are too many to have been kept. */
  editsSince(revision: number): Float64Array | null {
    const first = this.#edits.length - 2 * (this.#revision - revision);
    return first < 0 ? null : Float64Array.from(this.#edits.slice(first));
  }

  /** @internal */
  applyEdits(edits: Float64Array): void {
    for (let at = 0; at < edits.length; at += 2) this.#edit(edits[at], edits[at + 1]);
  }

  #edit(cell: number, cost: number): void {
    searchOf(this.#grid).setEntry(cell, cost);
    if (this.#edits.length === 4 * EDITS_KEPT) this.#edits.splice(0, 2 * EDITS_KEPT);
    this.#edits.push(cell, cost);
    this.#revision++;
    this.#plain = undefined;
  }
}

/** A grid for `verify`. Its settings are read when it is first used, so that faults in a problem are found in order. */
export function plainGrid(readSettings: () => GridSettings): PreparedSpace {
  let grid: Grid | undefined;
  return {
    [LOCATE](places, pathOf, onWall) {
      grid ??= new Grid(readSettings(), { plain: true });
      return locateOnGrid(grid, places, pathOf, onWall);
    },
  };
}
