/**
 * The network of a problem on a grid. A table takes a search for each node. Where that is too much, each node gets
 * true costs to its nearest only and estimates, from above, to the rest; and where `reach` gives too many cells, each
 * stop keeps a few that lie far apart. Such a thinned network still yields true tours, but no bound: that comes from a
 * network of all the cells, or of whole regions.
 */

import type { Budget } from "../../core/budget.ts";
import { ANY } from "../../model/tour/model.ts";
import type { Grid } from "../../space/grid/grid.ts";
import { SitesOnGrid } from "../../space/grid/sites.ts";
import { searchUntil } from "../../space/grid/tree.ts";
import { denseCosts, type GridSites } from "../../space/sites.ts";
import { Adjacency, Edges } from "../../structures/sparse-graph.ts";
import { MOST_FREE_VISITS } from "../exact/ordered/completion.ts";
import type { MeasuredTour } from "../plan.ts";
import type { Regions } from "../rules/reach.ts";
import { NONE, type Visits } from "../rules/visits.ts";
import { hubEstimator } from "../symmetric/hub-labels.ts";
import { expiredAfter, floodCells } from "./effort.ts";
import { nearbyCells, nearbySites, nearbyWidth } from "./nearby.ts";
import { fillMissing, type Measure, MOST_TABLE_NODES, missingCost, type Nearby, Network } from "./network.ts";
import { listNodes, type Nodes } from "./nodes.ts";

/** The pace of a breadth-first search. */
const CELLS_PER_MS = 60_000;
/** What may go into measuring costs: a share of the time or, without a limit, cells, more if it leads to a proof. */
const MEASURING_SHARE = 0.4;
const MEASURING_CELLS = 4e7;
const PROVING_CELLS = 1e9;
const MOST_NODES = 100_000;
/** With fewer cells a stop than this, a table is not worth the thinning; without a table, more are not worth the time. */
const FEWEST_IN_TABLE = 4;
const MOST_WITHOUT_TABLE = 12;
/** The nearest of each node take about this many floods for each cell that a stop keeps. */
const NEARBY_FLOODS = 16;
const FEWEST_NEARBY = 6;
/** With more, whole regions give the better bound in the same effort. */
const MOST_BOUND_CELLS = { aVisit: 35, inAll: 20_000 };
const CACHE_BITS = 18;

type Cells = Int32Array | number[];

export class GridNetworks {
  private readonly visits: Visits;
  private readonly sites: GridSites;
  private readonly budget: Budget;
  /** With `reach`, cells enough for a best tour, by stop; null if there were too many to list. */
  private readonly useful: Cells[] | null;
  /** Whether `forSearch` left out cells that a best tour may need. */
  isThinned = false;

  constructor(visits: Visits, sites: GridSites, regions: Regions | null, budget: Budget) {
    this.visits = visits;
    this.sites = sites;
    this.budget = budget;
    const expired = expiredAfter(budget, MEASURING_SHARE / 2, floodCells(sites) * visits.count);
    this.useful = regions === null ? [] : searchUntil(expired, () => regions.usefulCells());
  }

  /** The legs of `first` tie far parts of the grid together. Null if time runs out, or no network fits. */
  forSearch(first: MeasuredTour | null): Network | null {
    const { visits, sites, useful, budget } = this;
    const stops = visits.stops.flat();
    const affordable = this.affordableFloods(visits.count <= MOST_FREE_VISITS + 1 ? PROVING_CELLS : MEASURING_CELLS);
    const floods = sites.grid.open || !this.mayEstimate ? Infinity : Math.max(NEARBY_FLOODS, affordable);
    const tableNodes = Math.min(MOST_TABLE_NODES - 1, floods);
    if (useful !== null && stops.reduce((sum, stop) => sum + this.cellsOf(stop).length, 0) <= tableNodes) {
      return this.withTable(listNodes(visits, (stop) => this.cellsOf(stop)));
    }

    const hasTable = tableNodes >= (this.mayEstimate ? FEWEST_IN_TABLE : 1) * stops.length;
    if (!hasTable && !this.mayEstimate) return null;
    const most = hasTable
      ? tableNodes / stops.length
      : Math.min(MOST_WITHOUT_TABLE, floods / NEARBY_FLOODS, MOST_NODES / stops.length);
    const walked = new Map(Array.from(first?.order ?? [], (stop, index) => [stop, first?.cells?.[index]]));
    const nodes = listNodes(visits, (stop) => {
      const needed = this.cellsOf(stop);
      const room = needed.length > most && budget.expired() ? 1 : Math.floor(most);
      const kept = farthestFirst(sites.grid, needed, walked.get(stop) ?? needed[0], room);
      this.isThinned ||= useful === null || needed.length > kept.length || !needed.every((cell) => kept.includes(cell));
      return kept;
    });
    return hasTable
      ? this.withTable(nodes)
      : this.withNearby(nodes, first, Math.max(FEWEST_NEARBY, Math.floor(affordable)));
  }

  /**
   * A node for each useful cell, or for each stop, with the least costs between whole regions. Only `nearby` and the
   * depot have costs.
   */
  forBound(by: "cells" | "regions", expired: () => boolean): Network | null {
    const { visits, sites } = this;
    if (this.useful === null) return null;
    const cellCount = visits.stops.flat().reduce((sum, stop) => sum + this.cellsOf(stop).length, 0);
    if (by === "cells" && cellCount > Math.min(MOST_BOUND_CELLS.inAll, MOST_BOUND_CELLS.aVisit * visits.count))
      return null;
    const nodes = listNodes(visits, (stop) => (by === "cells" ? this.cellsOf(stop) : [NONE]));
    const cellsOf = (node: number) => (by === "cells" ? [nodes.cellOf[node]] : this.cellsOf(nodes.stopOf[node]));
    const width = Math.min(nearbyWidth(nodes), Math.ceil(this.affordableFloods(MEASURING_CELLS) / 2));
    const nearby = nearbyCells(nodes, sites, cellsOf, Math.max(1, width), expired);
    if (nearby === null) return null;
    const source = this.withDepot(nodes, cellsOf, () => Number.NaN);
    return new Network(visits, nodes, { source, missing: Infinity, mirrored: false, nearby });
  }

  /** Estimates take each known way to serve in both directions, which links on their own terms may not. */
  private get mayEstimate(): boolean {
    return this.sites.grid.links === undefined || this.sites.symmetric;
  }

  private affordableFloods(untimedCells: number): number {
    const { budget, sites } = this;
    return (budget.timed ? MEASURING_SHARE * budget.remainingMs() * CELLS_PER_MS : untimedCells) / floodCells(sites);
  }

  private cellsOf(stop: number): Cells {
    return this.useful?.[stop] ?? this.visits.closestCells(stop);
  }

  private withTable(nodes: Nodes): Network | null {
    const { visits, sites } = this;
    const { count, cellOf } = nodes;
    const table = denseCosts(this.sitesOf(nodes), expiredAfter(this.budget, 1, count * floodCells(sites)));
    if (table === null) return null;
    const cellsOf = (node: number) => [cellOf[node]];
    const measure = this.withDepot(nodes, cellsOf, () => 0);
    for (let node = 0; visits.hasDepot && node < count; node++) {
      table[node] = measure(0, node);
      table[node * count] = measure(node, 0);
    }
    const mirrored = sites.symmetric || (sites.grid.diagonalCost === 1 && sites.grid.links === undefined);
    const missing = fillMissing(visits, table);
    return new Network(visits, nodes, { source: table, missing, tilt: this.tiltOf(nodes), mirrored });
  }

  private withNearby(nodes: Nodes, first: MeasuredTour | null, mostNearby: number): Network | null {
    const { visits, sites } = this;
    const { grid } = sites;
    const expired = expiredAfter(this.budget, 1);
    const cellsOf = (node: number) => [nodes.cellOf[node]];
    if (grid.open) {
      const siteOf = nodes.cellOf.map((cell, node) => (cell === NONE ? NONE : node));
      const source = this.withDepot(nodes, cellsOf, (from, to) => grid.openCost(nodes.cellOf[from], nodes.cellOf[to]));
      const nearby = nearbySites(nodes, this.sitesOf(nodes), siteOf, nearbyWidth(nodes), expired);
      return nearby && new Network(visits, nodes, { source, missing: Infinity, mirrored: true, nearby });
    }

    const nearby = nearbyCells(nodes, sites, cellsOf, Math.min(mostNearby, nearbyWidth(nodes)), expired);
    const tilt = this.tiltOf(nodes);
    const estimate = nearby && estimator(nodes, knownWays(visits, nodes, nearby, tilt, first), tilt, expired);
    if (nearby === null || estimate === null) return null;
    const allSteps = (grid.entry as Float64Array).reduce((sum, cost) => sum + cost, 0) * Math.max(1, grid.diagonalCost);
    const longestWalk = (grid.links?.arcs ?? []).reduce((sum, { cost }) => sum + cost, allSteps);
    const missing = missingCost(visits, longestWalk);
    const measure = this.withDepot(nodes, cellsOf, estimate);
    const source: Measure = (from, to) => Math.min(missing, measure(from, to));
    return new Network(visits, nodes, { source, missing, tilt, mirrored: true, nearby, estimated: true });
  }

  /** The depot borrows a cell. */
  private sitesOf({ cellOf }: Nodes): GridSites {
    const cells = cellOf.map((cell) => (cell === NONE ? cellOf[1] : cell));
    return new SitesOnGrid(this.sites.grid, cells);
  }

  /** A walk and its reverse pay for the same cells but for their two ends, if all steps count alike. */
  private tiltOf({ cellOf }: Nodes): Float64Array {
    const { entry, cheapestEntry } = this.sites.grid;
    return Float64Array.from(cellOf, (cell) => (cell === NONE ? 0 : entry[cell] - cheapestEntry));
  }

  /** `measure`, and the costs from the start and to the end, each from its best cell, for the depot. */
  private withDepot(nodes: Nodes, cellsOf: (node: number) => Cells, measure: Measure): Measure {
    const { hasDepot, model } = this.visits;
    if (!hasDepot) return measure;
    const { grid } = this.sites;
    const costsOf = (stop: number, backward: boolean) => {
      const costs = new Float64Array(nodes.count);
      if (stop === ANY) return costs;
      const ends = this.cellsOf(stop);
      const byFormula = grid.open && ends.length === 1;
      if (!byFormula) this.sites.search.spread(ends, { backward });
      const costAt = (cell: number) => (byFormula ? grid.openCost(ends[0], cell) : this.sites.search.costs[cell]);
      for (let node = 1; node < nodes.count; node++) {
        costs[node] = Infinity;
        for (const cell of cellsOf(node)) costs[node] = Math.min(costs[node], costAt(cell));
      }
      return costs;
    };
    const fromStart = costsOf(model.start, false);
    const toEnd = costsOf(model.end, true);
    return (from, to) => (from === 0 ? fromStart[to] : to === 0 ? toEnd[from] : measure(from, to));
  }
}

/** `first` and others of `cells`, at most `most` in all, each as far as can be from those before it. */
function farthestFirst(grid: Grid, cells: Cells, first: number, most: number): number[] {
  const picked = [first];
  const gaps = new Float64Array(cells.length).fill(Infinity);
  while (picked.length < most) {
    let farthest = 0;
    for (let index = 0; index < cells.length; index++) {
      gaps[index] = Math.min(gaps[index], grid.openCost(picked[picked.length - 1], cells[index]));
      if (gaps[index] > gaps[farthest]) farthest = index;
    }
    if (!(gaps[farthest] > 0)) break;
    picked.push(cells[farthest]);
  }
  return picked;
}

/** The measured legs, with the tilt taken out so that each serves both ways. */
function knownWays(
  visits: Visits,
  nodes: Nodes,
  { width, heads, costs }: Nearby,
  tilt: Float64Array,
  first: MeasuredTour | null,
) {
  const ways = new Edges(heads.length + visits.count);
  const add = (from: number, to: number, cost: number) =>
    ways.add(from, to, Math.max(0, cost + (tilt[from] - tilt[to]) / 2));
  for (let slot = 0; slot < heads.length; slot++) {
    if (heads[slot] !== NONE) add(Math.floor(slot / width), heads[slot], costs[slot]);
  }
  const walked = Array.from(first?.order ?? [], (stop) => {
    const visit = visits.visitOf[stop];
    return visit === NONE ? NONE : nodes.stopOf.indexOf(stop, nodes.firstOf[visit]);
  });
  for (const [index, to] of walked.entries()) {
    const from = walked[index - 1] ?? NONE;
    if (first && from !== NONE && to !== NONE) add(from, to, first.walk.legs[index - 1]);
  }
  return new Adjacency(nodes.count, ways);
}

/** Costs along the known ways; the latest answers are remembered. Null if `expired` turns true. */
function estimator({ count }: Nodes, ways: Adjacency, tilt: Float64Array, expired: () => boolean): Measure | null {
  const estimate = hubEstimator(ways, 2 ** 15, expired);
  if (estimate === null) return null;
  const cache = new Float64Array(2 << CACHE_BITS).fill(NONE);
  return (from, to) => {
    if (from === to) return 0;
    const low = Math.min(from, to);
    const high = Math.max(from, to);
    const slot = 2 * ((Math.imul(low, 0x9e3779b9) + Math.imul(high, 0x85ebca6b)) >>> (32 - CACHE_BITS));
    if (cache[slot] !== low * count + high) {
      cache[slot] = low * count + high;
      cache[slot + 1] = estimate(low, high);
    }
    return cache[slot + 1] + (tilt[to] - tilt[from]) / 2;
  };
}
