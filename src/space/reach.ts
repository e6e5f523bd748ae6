/**
 * The `reach` rule: the cells from which a stop is visited, and the cheapest walk through a list of such regions.
 * Moves are the grid's own, over open cells; only the last may enter a wall, the stop itself.
 */
import { FIRST_DIAGONAL, type Grid, STEP_X, STEP_Y } from "./grid.ts";
import type { GridSites } from "./grid-sites.ts";

/** The open cells from which one move would enter the wall at `cell`, were it open. The corner rule holds. */
export function cellsBesideWall(grid: Grid, cell: number): number[] {
  const { width, height, entry } = grid;
  const { x, y } = grid.pointOf(cell);
  const isOpen = (atX: number, atY: number) =>
    atX >= 0 && atX < width && atY >= 0 && atY < height && entry[atY * width + atX] > 0;
  const cells: number[] = [];
  for (let direction = 0; direction < grid.moves; direction++) {
    const fromX = x + STEP_X[direction];
    const fromY = y + STEP_Y[direction];
    if (!isOpen(fromX, fromY)) continue;
    const openSides = +isOpen(fromX, y) + +isOpen(x, fromY);
    if (direction < FIRST_DIAGONAL || openSides >= (grid.cutCorners ? 1 : 2)) cells.push(fromY * width + fromX);
  }
  return cells;
}

export class Regions {
  private readonly sites: GridSites;
  private readonly reach: number;
  private readonly start: number;
  private readonly offsets: Int32Array;
  /** All zero between calls. */
  private readonly marks: Uint8Array;

  /** `start` is the stop at which the walker is put down, if there is one. */
  constructor(sites: GridSites, reach: number, start: number) {
    this.sites = sites;
    this.reach = reach;
    this.start = start;
    this.offsets = sites.grid.offsets();
    this.marks = new Uint8Array(sites.grid.entry.length);
  }

  /** The cells from which `stop` is visited, fewest moves first. A start on an open cell is stood on. Time: O(cells). */
  of(stop: number): number[] {
    const { marks, offsets, reach } = this;
    const { grid } = this.sites;
    const own = this.sites.cells[stop];
    const onWall = grid.entry[own] === 0;
    if (!onWall && (reach === 0 || stop === this.start)) return [own];
    const cells = onWall ? cellsBesideWall(grid, own) : [own];
    const { exits } = grid;
    for (const cell of cells) marks[cell] = 1;
    for (let moves = +onWall, head = 0; moves < reach && head < cells.length; moves++) {
      for (const end = cells.length; head < end; head++) {
        for (let ways = exits[cells[head]]; ways !== 0; ways &= ways - 1) {
          const next = cells[head] + offsets[31 - Math.clz32(ways & -ways)];
          if (marks[next] === 0) cells.push(next);
          marks[next] = 1;
        }
      }
    }
    for (const cell of cells) marks[cell] = 0;
    return cells;
  }

  /**
   * One cell for each stop of `order` such that the walk through them is the cheapest; null if there is no walk.
   * Once `expired` turns true it settles for the best walk so far, which may be none.
   * Time: a search a leg; for a loop, that for each cell of the smallest region at worst.
   */
  bestCells(order: ArrayLike<number>, closed: boolean, expired = () => false): number[] | null {
    const regions = Array.from(order, (stop) => (expired() ? [] : this.of(stop)));
    if (regions.length === 0) return [];
    if (!closed) return this.sweep(regions, expired).cheapest()?.cells ?? null;

    const pivot = regions.reduce((least, { length }, index) => (length < regions[least].length ? index : least), 0);
    const home = regions[pivot];
    const between = [...regions.slice(pivot + 1), ...regions.slice(0, pivot)];
    // A walk that may start anywhere in the region costs no more than the loop that ends at the same cell.
    const floors = home.length > 1 ? this.sweep([home, ...between, home], expired).costs : home.map(() => 0);
    let best: Walk | null = null;
    for (const index of Array.from(home.keys()).sort((a, b) => floors[a] - floors[b] || 0)) {
      if (floors[index] >= (best?.cost ?? Infinity)) break;
      const loop = this.sweep([[home[index]], ...between, [home[index]]], expired).cheapest();
      if (loop !== null && loop.cost < (best?.cost ?? Infinity)) best = loop;
    }
    if (best === null) return null;
    const { cells } = best;
    return regions.map((_, index) => cells[(index - pivot + regions.length) % regions.length]);
  }

  /** The cell for `stop` from which `cell` is cheapest to get to or, if `backward`, that is cheapest to get to from it. */
  nearestTo(stop: number, cell: number, backward: boolean): number {
    const region = this.of(stop);
    if (region.length === 1) return region[0];
    const { marks, sites } = this;
    marks[cell] = 1;
    sites.search.spread(region, { backward, goals: { marks, count: 1 } });
    marks[cell] = 0;
    return sites.search.pathTo(cell)[0];
  }

  /** Shortest ways from region to region: the cost at each cell of the last, and the cheapest walk of all. */
  private sweep(regions: number[][], expired: () => boolean): { costs: number[]; cheapest(): Walk | null } {
    const { marks } = this;
    const { search } = this.sites;
    const origins: number[][] = [[]];
    let costs = regions[0].map(() => 0);
    for (let index = 1; index < regions.length; index++) {
      const region = regions[index];
      if (region.length === 0 || expired())
        return { costs: regions[regions.length - 1].map(() => Infinity), cheapest: () => null };
      for (const cell of region) marks[cell] = 1;
      search.spread(regions[index - 1], { startCosts: costs, goals: { marks, count: region.length } });
      for (const cell of region) marks[cell] = 0;
      costs = region.map((cell) => search.costs[cell]);
      origins.push(region.map((cell) => (search.costs[cell] < Infinity ? search.pathTo(cell)[0] : -1)));
    }
    const cheapest = () => {
      const cost = costs.reduce((least, each) => Math.min(least, each), Infinity);
      if (cost === Infinity) return null;
      const cells: number[] = [];
      for (let index = regions.length - 1, choice = costs.indexOf(cost); index >= 0; index--) {
        cells.push(regions[index][choice]);
        if (index > 0) choice = regions[index - 1].indexOf(origins[index][choice]);
      }
      return { cost, cells: cells.reverse() };
    };
    return { costs, cheapest };
  }
}

interface Walk {
  cost: number;
  cells: number[];
}
