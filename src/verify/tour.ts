/** Rechecks a tour from its problem alone. Time: O(stops + rules + path), and on a grid with walls a search a leg. */
import type { Verdict } from "../core/types.ts";
import { parse } from "../core/validate/schema.ts";
import { isIndex } from "../core/validate/values.ts";
import { counted, show, stopsNamed } from "../core/words.ts";
import { ANY, readTour, type TourModel } from "../model/tour/model.ts";
import { tourPlanSchema } from "../model/tour/schema.ts";
import { stopOfSite } from "../model/tour/stops.ts";
import { GraphSites } from "../space/graph/sites.ts";
import { SitesOnGrid } from "../space/grid/sites.ts";
import type { GridSites } from "../space/sites.ts";
import { Findings } from "./findings.ts";
import { checkGraphPath } from "./graph-path.ts";
import { cheapestWalk } from "./tour-reach.ts";
import { directedEnds } from "./tour-strokes.ts";
import { checkPath, standingCells } from "./tour-walk.ts";

const UNVISITED = -1;

/** The sites at which each stop of the order is entered and left. */
interface Ends {
  entries: ArrayLike<number>;
  exits: ArrayLike<number>;
}

/** Checks every rule and every figure that the plan states. Given only `{ order }`, it scores that order. */
export function verifyTour(problem: unknown, plan: unknown): Verdict {
  const model = readTour(problem);
  const stated = parse(tourPlanSchema, plan, "plan");
  const findings = new Findings();
  if (!findings.checkStatus(stated.status, "holds no tour to check")) return findings.verdict(null);
  const count = model.stopCount;
  const listed = stated.order as ArrayLike<number>;
  const order = stated.cyclic && model.closed ? turnedTo(model.start, Array.from(listed)) : listed;
  for (let index = 0; index < order.length; index++) {
    if (isIndex(order[index], count)) continue;
    findings.add(`order[${index}]`, `${show(order[index])} is not one of the ${counted(count, "stop")}`);
  }
  if (!findings.ok) return findings.verdict(null);
  checkRules(model, order, findings);

  const grid = model.sites.onAnyGrid;
  if (grid === undefined && stated.visitedFrom) findings.add("visitedFrom", "is given, but the space is not a grid");
  if (!model.sites.walk && stated.path) findings.add("path", "is given, but the space is not a grid or a graph");
  if (!model.strokes && stated.reversed?.length) findings.add("reversed", "lists stops, but none is a stroke");
  const ends = model.strokes
    ? directedEnds(model.strokes, count, order, stated.reversed ?? [], findings)
    : { entries: order, exits: order };
  const cost =
    grid !== undefined && model.reach > 0 && stated.visitedFrom === undefined
      ? checkWalk(model, grid, order, stated.legs, findings)
      : checkLegs(model, order, ends, stated, findings);
  if (cost === Infinity) return findings.verdict(null);
  if (stated.path !== undefined) checkWay(model, ends, { ...stated, path: stated.path }, cost, findings);
  findings.checkClaims(stated, cost);
  return findings.verdict(cost, cost === 0);
}

/** The same loop, begun at `start` if it has that stop. */
function turnedTo(start: number, order: number[]): number[] {
  const first = Math.max(0, order.indexOf(start));
  return [...order.slice(first), ...order.slice(0, first)];
}

function checkRules(
  { stopCount, start, end, groups, before }: TourModel,
  order: ArrayLike<number>,
  findings: Findings,
) {
  const positions = new Int32Array(stopCount).fill(UNVISITED);
  for (let index = 0; index < order.length; index++) {
    const stop = order[index];
    if (positions[stop] === UNVISITED) positions[stop] = index;
    else findings.add(`order[${index}]`, `stop ${stop} was already visited at order[${positions[stop]}]`);
  }

  const grouped = new Uint8Array(stopCount);
  for (const [index, group] of groups.entries()) {
    for (const stop of group) grouped[stop] = 1;
    const visited = group.filter((stop) => positions[stop] !== UNVISITED);
    if (visited.length === 0) findings.add("order", `visits no stop of groups[${index}]`);
    if (visited.length > 1) findings.add("order", `visits ${stopsNamed(visited)}, but groups[${index}] allows one`);
  }
  const missing: number[] = [];
  for (let stop = 0; stop < stopCount; stop++) if (positions[stop] === UNVISITED && !grouped[stop]) missing.push(stop);
  if (missing.length > 0) findings.add("order", `leaves out ${stopsNamed(missing)}`);

  const last = order.length - 1;
  if (last >= 0 && start !== ANY && order[0] !== start) {
    findings.add("order[0]", `is stop ${order[0]}, but the start is stop ${start}`);
  }
  if (last >= 0 && end !== ANY && order[last] !== end) {
    findings.add(`order[${last}]`, `is stop ${order[last]}, but the end is stop ${end}`);
  }
  for (const [index, [earlier, later]] of before.entries()) {
    if (positions[later] === UNVISITED || positions[earlier] < positions[later]) continue;
    findings.add(`order[${positions[later]}]`, `stop ${later} must come after stop ${earlier}, by before[${index}]`);
  }
}

/** Returns the tour's cost; Infinity if it has none. */
function checkLegs(
  model: TourModel,
  order: ArrayLike<number>,
  { entries, exits }: Ends,
  { legs, visitedFrom }: { legs?: ArrayLike<unknown>; visitedFrom?: ArrayLike<unknown> },
  findings: Findings,
): number {
  const { onAnyGrid: onGrid } = model.sites;
  if (model.strokes && visitedFrom) findings.add("visitedFrom", "is given, but the tour has strokes");
  const cells =
    onGrid && visitedFrom && !model.strokes ? standingCells(model, onGrid, order, visitedFrom, findings) : undefined;
  if (cells === null) return Infinity;
  const stoodOn = onGrid && cells && new SitesOnGrid(onGrid.grid, Int32Array.from(cells));
  const costs = new Float64Array(legCount(model, order));
  for (let leg = 0; leg < costs.length; leg++) {
    const next = (leg + 1) % order.length;
    costs[leg] = stoodOn ? stoodOn.cost(leg, next) : model.sites.cost(exits[leg], entries[next]);
    if (costs[leg] < Infinity) continue;
    findings.add(`order[${leg}]`, `there is no way from stop ${order[leg]} to stop ${order[next]}`);
  }
  const cost = costs.reduce((sum, leg) => sum + leg, 0);
  if (cost === Infinity || legs === undefined || !listsEvery(legs, costs.length, findings)) return cost;
  for (let leg = 0; leg < costs.length; leg++) {
    if (legs[leg] !== costs[leg]) findings.checkFigure(`legs[${leg}]`, legs[leg] ?? null, costs[leg]);
  }
  return cost;
}

/** A path also runs along each stroke, by a cheapest way, which the tour's `cost` leaves out. */
function checkWay(
  model: TourModel,
  { entries, exits }: Ends,
  stated: { path: ArrayLike<unknown>; visitedFrom?: ArrayLike<unknown> },
  cost: number,
  findings: Findings,
): void {
  const { sites, closed, strokes } = model;
  const passed: number[] = [];
  let walked = cost;
  for (let position = 0; position < entries.length; position++) {
    passed.push(entries[position]);
    if (exits[position] === entries[position]) continue;
    passed.push(exits[position]);
    walked += sites.cost(entries[position], exits[position]);
  }
  if (sites.onAnyGrid)
    checkPath(model, sites.onAnyGrid, passed, strokes ? { path: stated.path } : stated, walked, findings);
  if (sites instanceof GraphSites) {
    const name = (site: number) => `stop ${strokes ? stopOfSite(strokes, site) : site}`;
    checkGraphPath(sites, closed && passed.length > 1 ? [...passed, passed[0]] : passed, stated.path, findings, name);
  }
}

/** Where the plan does not say where it stands, equally good cells split the cost differently: only the sum is held. */
function checkWalk(
  model: TourModel,
  sites: GridSites,
  order: ArrayLike<number>,
  legs: ArrayLike<unknown> | undefined,
  findings: Findings,
): number {
  const cost = cheapestWalk(model, sites, order);
  if (cost === Infinity) findings.add("order", "no walk comes within reach of all its stops");
  else if (legs !== undefined && listsEvery(legs, legCount(model, order), findings)) {
    const total = Array.from(legs, (leg) => (typeof leg === "number" && leg >= 0 ? leg : NaN)).reduce(
      (a, b) => a + b,
      0,
    );
    findings.checkFigure("the sum of legs", total, cost);
  }
  return cost;
}

function legCount({ closed, strokes }: TourModel, { length }: ArrayLike<number>): number {
  return closed && (length > 1 || strokes) ? length : Math.max(0, length - 1);
}

function listsEvery(legs: ArrayLike<unknown>, count: number, findings: Findings): boolean {
  if (legs.length !== count) findings.add("legs", `lists ${counted(legs.length, "leg")}, but the order has ${count}`);
  return legs.length === count;
}
