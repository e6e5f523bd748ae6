/** The one interface through which a space is used: costs between a list of places, called sites and numbered from 0. */
import { AS_GIVEN, type LegError } from "../core/rounding.ts";
import type { Snapped } from "../core/types.ts";
import type { Embedding } from "./embedding.ts";
import type { Network } from "./graph/network.ts";
import type { Grid } from "./grid/grid.ts";
import type { GridSearch } from "./grid/search.ts";
import { type NearIndex, nearByRows, nearInTree } from "./near.ts";
import type { Place } from "./types.ts";

/**
 * A space must give `count` and `cost`. All else has a default that promises nothing and is true of any space, so a
 * space says more only to be solved faster.
 */
export abstract class Sites {
  abstract readonly count: number;
  /** Every finite cost is a whole number of these parts of 1, such as 100 for two decimals; 0 if there are none. */
  readonly parts: number = 0;
  /** There is a way from every site to every other. */
  readonly connected: boolean = false;
  /** The most that a leg can cost above a detour through a third site, but for `legError`. */
  readonly triangleSlack: number = Infinity;
  /** Costs are the squares of lengths that obey the triangle inequality, rounded to `parts`. */
  readonly squared: boolean = false;
  /** A single cost takes a search, and a whole row takes no more. */
  readonly searched: boolean = false;
  /** Although it is `searched`, single legs and `near` are quick enough to do without a table. */
  readonly quickLegs: boolean = false;
  readonly legError: LegError = AS_GIVEN;
  /** What costs are measured in, if the space says. */
  readonly unit?: "m" | "km" | "s";
  /** Where places are indices, as they are in a matrix: that of each site. */
  readonly indices?: Int32Array;
  /** Where places are on a graph: that graph, and those that were moved far to reach it. */
  readonly network?: Network;
  readonly snapped?: Snapped[];

  /** `cost(a, b)` equals `cost(b, a)`: to the last bit, unless the space is `searched`. */
  get symmetric(): boolean {
    return false;
  }

  /** Every finite cost is an integer. */
  get integral(): boolean {
    return this.parts === 1;
  }

  get obeysTriangleInequality(): boolean {
    return this.triangleSlack === 0;
  }

  /** The time and the distance of each leg, over the same places, where the space gives them. */
  get times(): Sites | undefined {
    return undefined;
  }

  get distances(): Sites | undefined {
    return undefined;
  }

  /** The sites as points, with a lower bound on their costs. Unless the space is `searched`, the bound is close. */
  get embedding(): Embedding | undefined {
    return undefined;
  }

  /** On a graph with coordinates: where each site stands, with x as the longitude on the globe. */
  get positions(): { xs: Float64Array; ys: Float64Array } | undefined {
    return undefined;
  }

  /** The sites as unit vectors, if a leg is the arc between them on a sphere of this radius. */
  get sphere(): { radius: number; axes: readonly Float64Array[] } | undefined {
    return undefined;
  }

  /** Each site's position, if they all lie on a line and a leg costs its length or, if `squared`, the square of that. */
  get line(): Float64Array | undefined {
    return undefined;
  }

  /**
   * Only where costs change smoothly with the place. Other sites of the same space, at these coordinates, which are means
   * of the embedding's. Their costs need only be close to the space's own.
   */
  atMeans?(axes: Float64Array[]): Sites;

  /** The cells and steps between the sites, for the methods that work on those and not on legs. */
  get onGrid(): GridSites | undefined {
    return undefined;
  }

  /** The same, but also where the grid has links: for the methods that know of those, or only call its search. */
  get onAnyGrid(): GridSites | undefined {
    return undefined;
  }

  /** 0 or more; Infinity where there is no way; 0 from a site to itself. */
  abstract cost(from: number, to: number): number;

  /** Writes the cost from one site to every site into `costs`. Those before `first` may be left out. */
  row(from: number, costs: Float64Array, first = 0): void {
    for (let to = first; to < this.count; to++) costs[to] = this.cost(from, to);
  }

  /** Writes the costs to `count` sites, from the site `first` on, into `costs` from `offset` on. Not if `searched`. */
  partOfRow(from: number, first: number, count: number, costs: Float64Array, offset: number): void {
    for (let at = 0; at < count; at++) costs[offset + at] = this.cost(from, first + at);
  }

  /** Writes the cost from every site to one site into `costs`. */
  column(to: number, costs: Float64Array): void {
    for (let from = 0; from < this.count; from++) costs[from] = this.cost(from, to);
  }

  /** What `denseCosts` gives. */
  table(expired?: () => boolean): Float64Array | null {
    const { count } = this;
    const costs = new Float64Array(count * count);
    const row = new Float64Array(count);
    const mirror = this.symmetric && !this.integral;
    for (let from = 0; from < count; from++) {
      if (expired?.()) return null;
      this.row(from, row);
      if (mirror) for (let to = 0; to < from; to++) row[to] = costs[to * count + from];
      costs.set(row, from * count);
    }
    return costs;
  }

  /** Finds the near neighbours of each of these sites among the others. */
  near(among: Int32Array): NearIndex {
    const embedding = this.searched ? undefined : this.embedding;
    return embedding === undefined ? nearByRows(among) : nearInTree(embedding, among);
  }

  /**
   * Only where a leg passes through other places. Adds those of a cheapest way to `path`, and returns its cost. The
   * first is added only to an empty path, so that legs join up.
   */
  walk?(from: number, to: number, path: Place[]): number;
}

/** Sites that are cells of a grid. */
export interface GridSites extends Sites {
  readonly grid: Grid;
  /** The cell of each site. */
  readonly cells: Int32Array;
  readonly search: GridSearch;
  readonly embedding: Embedding;
  walk(from: number, to: number, path: Place[]): number;
  /** The cost of a cheapest walk between two cells. Adds its cells, all but the first, to `path` if given. */
  walkCells(fromCell: number, toCell: number, path?: number[]): number;
}

/** All costs, row-major, exactly symmetric where the space is; null if `expired` turns true between two rows. */
export function denseCosts(sites: Sites): Float64Array;
export function denseCosts(sites: Sites, expired: () => boolean): Float64Array | null;
export function denseCosts(sites: Sites, expired?: () => boolean): Float64Array | null {
  return sites.table(expired);
}
