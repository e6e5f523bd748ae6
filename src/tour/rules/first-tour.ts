/** Tours that need no table of costs, to have a plan however short the time. Each takes an order that honours `before`. */
import { MinHeap } from "../../core/heap.ts";
import type { GridSites } from "../../space/grid-sites.ts";
import { ANY } from "../../space/tour-model.ts";
import { orderOfPoints, pointsOf } from "../search/points.ts";
import { Frontier, safeStops } from "./frontier.ts";
import { doorsTo } from "./nodes.ts";
import { NONE, type Visits } from "./visits.ts";

export interface Walk {
  /** As in a plan. */
  order: number[];
  cells: number[];
  /** The cost of getting to each cell from the one before. */
  arrivals: number[];
}

/** A plan's order that sweeps along a space-filling curve, again and again if `before` demands it. Time: O(n log n). */
export function orderAlongCurve(visits: Visits, anyOrder: number[]): number[] {
  const { sites, start } = visits.model;
  const ranks = Int32Array.from(visits.visitOf.keys());
  if (sites.kind !== "matrix") for (const [rank, stop] of orderOfPoints(pointsOf(sites)).entries()) ranks[stop] = rank;
  const heap = new MinHeap();
  let swept = start === ANY ? 0 : ranks[start];
  const frontier = new Frontier(visits, safeStops(visits, anyOrder), (stop, isReady) => {
    if (isReady) heap.push(ranks[stop] + Math.ceil((swept - ranks[stop]) / sites.count) * sites.count, stop);
  });
  const order: number[] = [];
  while (heap.size > 0) {
    swept = heap.topKey();
    const stop = heap.pop();
    if (!frontier.isReady(stop)) continue;
    order.push(stop);
    frontier.take(stop);
  }
  return visits.withEnds(order);
}

/**
 * Walks a grid, each time to the first stop met that may come next; null if the walker gets stuck.
 * Time: a few floods of the grid, unless `before` forces long legs.
 */
export function nearestWalk(visits: Visits, sites: GridSites, anyOrder: number[]): Walk | null {
  const { search } = sites;
  const { start, end } = visits.model;
  const marks = new Uint8Array(search.costs.length);
  const readyAt = new Map<number, Set<number>>();
  const mark = (stop: number, isReady: boolean) => {
    for (const cell of doorsTo(visits, sites, stop)) {
      const stops = readyAt.get(cell) ?? new Set();
      if (isReady) readyAt.set(cell, stops.add(stop));
      else stops.delete(stop);
      marks[cell] = +(stops.size > 0);
    }
  };
  const frontier = new Frontier(visits, safeStops(visits, anyOrder), mark);
  const first = start === ANY ? anyOrder[0] : start;
  const walk: Walk = { order: [first], cells: [doorsTo(visits, sites, first)[0]], arrivals: [0] };
  if (visits.visitOf[first] !== NONE) frontier.take(first);

  const walkOn = (): boolean => {
    const found: number[] = [];
    search.spread(walk.cells.slice(-1), { goals: { marks, count: 1, found } });
    const [stop] = readyAt.get(found[0]) ?? [];
    if (stop === undefined) return false;
    walk.order.push(stop);
    walk.cells.push(found[0]);
    walk.arrivals.push(search.costs[found[0]]);
    if (stop !== end) frontier.take(stop);
    return true;
  };
  while (frontier.ready.length > 0) if (!walkOn()) return null;
  if (end !== ANY) mark(end, true);
  return end === ANY || walkOn() ? walk : null;
}
