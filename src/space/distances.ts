/** What every space offers a solver: costs between a fixed list of places, called sites and numbered from 0. */
export interface Distances {
  readonly count: number;
  /** `cost(a, b)` equals `cost(b, a)` for all sites, but for float rounding along a grid path. */
  readonly symmetric: boolean;
  /** Every finite cost is an integer. False promises nothing. */
  readonly integral: boolean;
  /** 0 or more; Infinity where there is no way; 0 from a site to itself. On a grid with walls this is a search. */
  cost(from: number, to: number): number;
  /** Writes the cost from one site to every site into `costs`. On a grid this is one search. */
  row(from: number, costs: Float64Array): void;
}

/** `row` for spaces in which a single cost is cheap. */
export function rowByPairs(sites: Distances, from: number, costs: Float64Array): void {
  for (let to = 0; to < sites.count; to++) costs[to] = sites.cost(from, to);
}

/** All costs, row-major, exactly symmetric where the space is; null if `expired` turns true between two rows. */
export function denseCosts(sites: Distances): Float64Array;
export function denseCosts(sites: Distances, expired: () => boolean): Float64Array | null;
export function denseCosts(sites: Distances, expired?: () => boolean): Float64Array | null {
  const { count } = sites;
  const costs = new Float64Array(count * count);
  const row = new Float64Array(count);
  const mirror = sites.symmetric && !sites.integral;
  for (let from = 0; from < count; from++) {
    if (expired?.()) return null;
    sites.row(from, row);
    if (mirror) for (let to = 0; to < from; to++) row[to] = costs[to * count + from];
    costs.set(row, from * count);
  }
  return costs;
}
