/** Costs and walks between cells of a grid: by formula where it is open, otherwise by search. */
import { WayfoldError } from "../core/errors.ts";
import { badNumber, isIndex } from "../core/validate/values.ts";
import { type Distances, rowByPairs } from "./distances.ts";
import type { Grid } from "./grid.ts";
import { GridSearch, type SpreadOptions } from "./grid-search.ts";
import type { PathOf } from "./places.ts";

export class GridSites implements Distances {
  readonly kind = "grid";
  readonly count: number;
  readonly symmetric: boolean;
  readonly integral: boolean;
  readonly grid: Grid;
  /** The cell of each site. */
  readonly cells: Int32Array;
  private knownSearch: GridSearch | undefined;
  private goals: SpreadOptions["goals"];

  constructor(grid: Grid, cells: Int32Array) {
    this.count = cells.length;
    this.symmetric = grid.level;
    this.integral = grid.integral;
    this.grid = grid;
    this.cells = cells;
  }

  get search(): GridSearch {
    this.knownSearch ??= new GridSearch(this.grid);
    return this.knownSearch;
  }

  cost(from: number, to: number): number {
    const { grid, cells } = this;
    return grid.open ? grid.openCost(cells[from], cells[to]) : this.search.route(cells[from], cells[to]);
  }

  row(from: number, costs: Float64Array): void {
    if (this.grid.open) {
      rowByPairs(this, from, costs);
      return;
    }
    const { search, cells } = this;
    this.goals ??= this.markCells();
    search.spread([cells[from]], { goals: this.goals });
    for (let to = 0; to < cells.length; to++) costs[to] = search.costs[cells[to]];
  }

  /** Adds to `path` the cells of a cheapest walk between two cells, all but the first, and returns its cost. */
  walk(fromCell: number, toCell: number, path: number[]): number {
    const { grid } = this;
    if (!grid.open) {
      const cost = this.search.tidyRoute(fromCell, toCell);
      if (cost < Infinity) for (const cell of this.search.pathTo(toCell).slice(1)) path.push(cell);
      return cost;
    }
    const diagonals = grid.moves === 8 && grid.diagonalCost < 2;
    const to = grid.pointOf(toCell);
    for (let { x, y } = grid.pointOf(fromCell); x !== to.x || y !== to.y; path.push(y * grid.width + x)) {
      if (diagonals || x === to.x) y += Math.sign(to.y - y);
      x += Math.sign(to.x - x);
    }
    return grid.openCost(fromCell, toCell);
  }

  private markCells(): SpreadOptions["goals"] {
    const marks = new Uint8Array(this.grid.entry.length);
    let count = 0;
    for (const cell of this.cells) {
      count += 1 - marks[cell];
      marks[cell] = 1;
    }
    return { marks, count };
  }
}

/** The cell of each point, checked to be on the grid and, unless `allowWalls`, open. */
export function cellsOf(grid: Grid, xs: Float64Array, ys: Float64Array, pathOf: PathOf, allowWalls: boolean) {
  const cells = new Int32Array(xs.length);
  const offGrid = (value: number, path: string, noun: string, size: number) =>
    badNumber(
      value,
      path,
      size === 0 ? "a cell, but the grid is empty" : `a ${noun} of the grid, from 0 to ${size - 1}`,
    );
  for (let site = 0; site < xs.length; site++) {
    const x = xs[site];
    const y = ys[site];
    if (!isIndex(x, grid.width)) throw offGrid(x, `${pathOf(site)}.x`, "column", grid.width);
    if (!isIndex(y, grid.height)) throw offGrid(y, `${pathOf(site)}.y`, "row", grid.height);
    cells[site] = y * grid.width + x;
    if (!allowWalls && grid.entry[cells[site]] === 0) {
      throw new WayfoldError("invalid-value", pathOf(site), `(${x}, ${y}) is on a wall`);
    }
  }
  return cells;
}
