/**
 * The routes that the search edits: doubly linked lists that know the earliest and latest start of every visit, so that
 * an insertion is checked in O(1), and that can be rolled back. Nodes are the stops, then a head and a tail a route.
 * Source: Savelsbergh, "The vehicle routing problem with time windows: minimizing route duration", 1992.
 */
import type { DraftRoute } from "../draft.ts";
import type { Instance } from "../instance.ts";

export const NO_ROUTE = -1;

export class Routes {
  readonly instance: Instance;
  readonly stopCount: number;
  /** Times matter: there is a deadline somewhere, or the finish is minimised. */
  readonly timed: boolean;
  /** The instance's table, with `noWay` for each missing way; empty when costs are computed on demand. */
  readonly table: Float64Array;
  readonly stride: number;
  /** Dearer than any plan. Routes may pass through a missing way at this cost, on their way to being valid. */
  readonly noWay: number;

  readonly next: Int32Array;
  readonly previous: Int32Array;
  readonly site: Int32Array;
  readonly routeOf: Int32Array;
  /** The cost to the next node. */
  readonly leg: Float64Array;
  readonly service: Float64Array;
  /** When service starts at the earliest: for a head the departure, for a tail the finish. */
  readonly start: Float64Array;
  /** The latest start that keeps the rest of the route in time. */
  readonly latest: Float64Array;
  /** The time from the start to the finish if the agent never waited. Kept only when the finish is minimised. */
  readonly rest: Float64Array;

  readonly fleetOf: Int32Array;
  readonly size: Int32Array;
  readonly load: Float64Array;
  readonly travel: Float64Array;
  /** All routes, those with stops first. */
  readonly order: Int32Array;
  activeCount = 0;
  servedCount = 0;
  /** For each fleet, its agents with no route. */
  readonly idle: Int32Array;

  /** What each unit of load over capacity costs. */
  loadPrice = Infinity;
  /** A finish after `target` costs `latePrice` times the square of the excess. */
  target = Infinity;
  latePrice = 0;
  /** What the price of all routes has gained since the last commit. */
  change = 0;
  /** Nodes visited, for an effort that does not depend on the clock. */
  work = 0;

  /** The routes changed since the last commit. */
  readonly touched: Int32Array;
  touchedCount = 0;
  private readonly committedFleet: Int32Array;
  private readonly rank: Int32Array;
  /** Each link made since the last commit: its node, and the next node and leg that it replaced. */
  private readonly undoNodes: Int32Array;
  private readonly undoLegs: Float64Array;
  private undoCount = 0;

  constructor(instance: Instance) {
    const { stopCount, fleets } = instance;
    // One spare, since a route may be opened before another is found to be empty.
    const routeCount = Math.min(instance.agentCount, stopCount) + 1;
    const nodes = stopCount + 2 * routeCount;
    this.instance = instance;
    this.stopCount = stopCount;
    this.timed =
      instance.minimizeFinish || instance.close.some(Number.isFinite) || fleets.some(({ until }) => until < Infinity);
    [this.table, this.noWay] = withoutInfinity(instance);
    this.stride = instance.nowhere + 1;
    this.next = new Int32Array(nodes);
    this.previous = new Int32Array(nodes);
    this.site = new Int32Array(nodes).map((_, node) => node);
    this.routeOf = new Int32Array(nodes).map((_, node) => (node < stopCount ? NO_ROUTE : (node - stopCount) >> 1));
    this.leg = new Float64Array(nodes);
    this.service = new Float64Array(nodes);
    this.service.set(instance.service);
    this.start = new Float64Array(nodes);
    this.latest = new Float64Array(nodes).fill(Infinity);
    this.rest = new Float64Array(nodes);
    this.fleetOf = new Int32Array(routeCount);
    this.size = new Int32Array(routeCount);
    this.load = new Float64Array(routeCount);
    this.travel = new Float64Array(routeCount);
    this.order = new Int32Array(routeCount).map((_, route) => route);
    this.rank = this.order.slice();
    this.idle = Int32Array.from(fleets, ({ count }) => count);
    this.touched = new Int32Array(routeCount);
    this.committedFleet = new Int32Array(routeCount).fill(-1);
    this.undoNodes = new Int32Array(2 * 8 * nodes);
    this.undoLegs = new Float64Array(8 * nodes);
    for (let route = 0; route < routeCount; route++) this.next[this.head(route)] = this.head(route) + 1;
  }

  /** The route's tail is the node after this in number. */
  head(route: number): number {
    return this.stopCount + 2 * route;
  }

  cost(from: number, to: number): number {
    return this.table.length > 0 ? this.table[from * this.stride + to] : this.instance.cost(from, to);
  }

  /** The route's travel and its penalties. */
  price(route: number): number {
    if (this.size[route] === 0) return 0;
    const excess = this.load[route] - this.instance.fleets[this.fleetOf[route]].capacity;
    return (
      this.travel[route] + (excess > 0 ? excess * this.loadPrice : 0) + this.lateCost(this.start[this.head(route) + 1])
    );
  }

  lateCost(finish: number): number {
    const excess = finish - this.target;
    return excess > 0 ? this.latePrice * excess * excess : 0;
  }

  /** An empty route for an idle agent of the fleet. Give it stops and refresh it before opening another. */
  open(fleet: number): number {
    const route = this.order[this.activeCount];
    this.touch(route);
    this.employ(route, fleet);
    this.link(this.head(route), this.head(route) + 1);
    return route;
  }

  isTouched(route: number): boolean {
    return this.committedFleet[route] >= 0;
  }

  /** Call before changing a route's links. */
  touch(route: number): void {
    if (this.isTouched(route)) return;
    this.committedFleet[route] = this.fleetOf[route];
    this.touched[this.touchedCount++] = route;
  }

  /** Refresh the routes concerned afterwards. */
  link(from: number, to: number): void {
    const entry = this.undoCount++;
    this.undoNodes[2 * entry] = from;
    this.undoNodes[2 * entry + 1] = this.next[from];
    this.undoLegs[entry] = this.leg[from];
    this.next[from] = to;
    this.previous[to] = from;
    this.leg[from] = this.cost(this.site[from], this.site[to]);
  }

  /** Recomputes all that follows from a route's links; false if it breaks a rule that has no price. Time: O(size). */
  refresh(route: number): boolean {
    const { next, previous, leg, routeOf, instance } = this;
    const loads = instance.load;
    const head = this.head(route);
    const tail = head + 1;
    this.change -= this.price(route);
    let size = 0;
    let load = 0;
    let travel = leg[head];
    let last = head;
    for (let stop = next[head]; stop !== tail; stop = next[stop]) {
      previous[stop] = last;
      routeOf[stop] = route;
      size++;
      load += loads[stop];
      travel += leg[stop];
      last = stop;
    }
    previous[tail] = last;
    this.resize(route, size);
    this.load[route] = load;
    this.travel[route] = travel;
    this.work += size;
    if (size === 0) return true;
    if (this.timed && !this.retime(route, head, tail, true)) return false;
    const price = this.price(route);
    this.change += price;
    return price < Infinity;
  }

  /** False if rounding has made the route late after all. Needs: the insertion was checked. */
  insert(stop: number, before: number): boolean {
    const { leg } = this;
    const route = this.routeOf[before];
    const after = this.next[before];
    this.touch(route);
    if (this.size[route] === 0) {
      this.link(before, stop);
      this.link(stop, after);
      return this.refresh(route);
    }
    const priceBefore = this.price(route);
    const replaced = leg[before];
    this.link(before, stop);
    this.link(stop, after);
    this.routeOf[stop] = route;
    this.travel[route] += leg[before] + leg[stop] - replaced;
    this.load[route] += this.instance.load[stop];
    this.size[route]++;
    this.servedCount++;
    this.start[stop] = Number.NaN;
    this.latest[stop] = Number.NaN;
    const inTime = !this.timed || this.retime(route, before, after, false);
    this.change += this.price(route) - priceBefore;
    return inTime;
  }

  commit(): void {
    for (let index = 0; index < this.touchedCount; index++) this.committedFleet[this.touched[index]] = -1;
    this.touchedCount = 0;
    this.undoCount = 0;
    this.change = 0;
  }

  rollback(): void {
    const { undoNodes, undoLegs, next, leg, routeOf, touched, stopCount } = this;
    for (let entry = this.undoCount - 1; entry >= 0; entry--) {
      const node = undoNodes[2 * entry];
      next[node] = undoNodes[2 * entry + 1];
      leg[node] = undoLegs[entry];
      if (node < stopCount) routeOf[node] = NO_ROUTE;
    }
    for (let index = 0; index < this.touchedCount; index++) {
      const route = touched[index];
      if (this.fleetOf[route] !== this.committedFleet[route]) this.resize(route, 0);
      this.employ(route, this.committedFleet[route]);
      this.refresh(route);
    }
    this.commit();
  }

  /** Replaces all routes. */
  reset(routes: readonly DraftRoute[]): void {
    while (this.activeCount > 0) {
      const route = this.order[0];
      this.next[this.head(route)] = this.head(route) + 1;
      this.resize(route, 0);
    }
    this.routeOf.fill(NO_ROUTE, 0, this.stopCount);
    for (const { fleet, stops } of routes) {
      const route = this.open(fleet);
      let last = this.head(route);
      for (const stop of stops) {
        this.link(last, stop);
        last = stop;
      }
      this.link(last, this.head(route) + 1);
      this.refresh(route);
    }
    this.commit();
  }

  /** The routes that `next` and `fleetOf` describe, now or as they were once copied. */
  list(next = this.next, fleetOf = this.fleetOf): DraftRoute[] {
    const routes: DraftRoute[] = [];
    for (let route = 0; route < fleetOf.length; route++) {
      const stops: number[] = [];
      for (let node = next[this.head(route)]; node < this.stopCount; node = next[node]) stops.push(node);
      if (stops.length > 0) routes.push({ fleet: fleetOf[route], stops });
    }
    return routes;
  }

  private employ(route: number, fleet: number): void {
    const { start, end, from, until } = this.instance.fleets[fleet];
    const head = this.head(route);
    this.fleetOf[route] = fleet;
    this.site[head] = start;
    this.site[head + 1] = end;
    this.start[head] = from;
    this.latest[head + 1] = until;
  }

  private resize(route: number, size: number): void {
    const { order, rank } = this;
    const wasActive = this.size[route] > 0;
    this.servedCount += size - this.size[route];
    this.size[route] = size;
    if (wasActive === size > 0) return;
    this.idle[this.fleetOf[route]] += wasActive ? 1 : -1;
    const border = wasActive ? --this.activeCount : this.activeCount++;
    const other = order[border];
    order[rank[route]] = other;
    rank[other] = rank[route];
    order[border] = route;
    rank[route] = border;
  }

  /** Carries times forward from one node and back from another: to the ends if `whole`, else while they change. */
  private retime(route: number, forwardFrom: number, backFrom: number, whole: boolean): boolean {
    const { instance, next, previous, leg, service, start, latest, rest, stopCount } = this;
    const { pace, cooldown, until } = instance.fleets[this.fleetOf[route]];
    let work = 0;
    for (let node = forwardFrom, time = start[node]; ; work++) {
      const following = next[node];
      const arrival = time + service[node] + leg[node] * pace;
      if (following >= stopCount) {
        start[following] = arrival;
        if (arrival > until || arrival === Infinity) return false;
        break;
      }
      const recharged = node < stopCount ? time + cooldown : time;
      time = instance.startAt(following, Math.max(arrival, recharged));
      if (time === Infinity) return false;
      if (time === start[following] && !whole) break;
      start[following] = time;
      node = following;
    }
    const toTheHead = whole || instance.minimizeFinish;
    for (let following = backFrom, node = previous[backFrom]; node < stopCount; node = previous[node], work++) {
      const busy = service[node] + leg[node] * pace;
      const gap = following < stopCount && cooldown > busy ? cooldown : busy;
      const time = instance.startBy(node, latest[following] - gap);
      if (time === latest[node] && !toTheHead) break;
      latest[node] = time;
      rest[node] = rest[following] + gap;
      following = node;
    }
    this.work += work;
    return true;
  }
}

function withoutInfinity({ table, model, stopCount }: Instance): [table: Float64Array, noWay: number] {
  if (table === null) return [new Float64Array(0), Infinity];
  if (model.sites.kind !== "matrix" || !table.includes(Infinity)) return [table, Infinity];
  const dearest = table.reduce((most, cost) => (cost < Infinity && cost > most ? cost : most), 0);
  const noWay = 8 * stopCount * dearest || 1;
  return [table.map((cost) => Math.min(cost, noWay)), noWay];
}
