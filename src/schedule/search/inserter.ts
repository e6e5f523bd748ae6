/**
 * Finds where a stop adds least to the routes, overlooking a position now and then ("blinks") so that the same ruin is
 * not always rebuilt in the same way. Time: O(1) a position; past a size, only routes near the stop are tried.
 */
import type { Random } from "../../core/random.ts";
import type { Instance } from "../instance.ts";
import { K } from "./knobs.ts";
import type { Neighbours } from "./neighbours.ts";
import { NO_ROUTE, type Routes } from "./routes.ts";

const NOWHERE = -1;
/** In a longer route, only the positions beside the stop's neighbours are tried. */
const LONGEST_SCANNED = 100;

export class Inserter {
  /** What the position last found adds to the price of the routes. */
  added = 0;
  /** The node to follow, or NOWHERE. */
  private before = NOWHERE;
  /** The fleet of the idle agent to take, or NOWHERE. */
  private fleet = NOWHERE;
  private readonly routes: Routes;
  private readonly instance: Instance;
  private readonly neighbours: Neighbours;
  private readonly random: Random;
  private readonly symmetric: boolean;
  private readonly scannedAt: Int32Array;
  private stamp = 0;
  private untilBlink = 0;

  constructor(routes: Routes, neighbours: Neighbours, random: Random) {
    this.routes = routes;
    this.instance = routes.instance;
    this.neighbours = neighbours;
    this.random = random;
    this.symmetric = routes.table.length > 0 && routes.instance.model.sites.symmetric;
    this.scannedAt = new Int32Array(routes.size.length);
    this.untilBlink = 100;
  }

  /** Looks for a position that adds less than `limit`; with `thorough`, in every route if the near ones have none. */
  find(stop: number, limit: number, thorough: boolean): boolean {
    const { routes } = this;
    this.begin(limit);
    const few = routes.servedCount <= K.all;
    if (few) this.scanAll(stop);
    else this.scanNear(stop);
    this.tryIdle(stop);
    if (thorough && !few && !this.found()) this.scanAll(stop);
    return this.found();
  }

  /** As `find`, but only on a route of its own. */
  findAlone(stop: number, limit: number): boolean {
    this.begin(limit);
    this.tryIdle(stop);
    return this.found();
  }

  /** Puts the stop at the position last found; false if the routes are then invalid and must be rolled back. */
  place(stop: number): boolean {
    const { routes } = this;
    return routes.insert(stop, this.fleet === NOWHERE ? this.before : routes.head(routes.open(this.fleet)));
  }

  private begin(limit: number): void {
    this.added = limit;
    this.before = NOWHERE;
    this.fleet = NOWHERE;
  }

  private found(): boolean {
    return this.before !== NOWHERE || this.fleet !== NOWHERE;
  }

  private scanAll(stop: number): void {
    const { routes } = this;
    for (let rank = 0; rank < routes.activeCount; rank++) this.scanRoute(stop, routes.order[rank]);
  }

  private scanNear(stop: number): void {
    const { routes, neighbours, scannedAt } = this;
    const { routeOf, size, touched } = routes;
    const stamp = ++this.stamp & 0x3fffffff;
    for (let index = 0; index < routes.touchedCount; index++) {
      const route = touched[index];
      if (size[route] === 0 || size[route] > LONGEST_SCANNED) continue;
      scannedAt[route] = stamp;
      this.scanRoute(stop, route);
    }
    const first = neighbours.of(stop);
    let wanted = K.nearScan;
    for (let slot = first; slot < first + neighbours.width && wanted > 0; slot++) {
      const neighbour = neighbours.lists[slot];
      const route = routeOf[neighbour];
      if (route === NO_ROUTE) continue;
      wanted--;
      const again = scannedAt[route] === stamp;
      scannedAt[route] = stamp;
      if (size[route] > LONGEST_SCANNED) {
        this.scan(stop, route, routes.previous[neighbour], routes.next[neighbour]);
        if (again) continue;
        const head = routes.head(route);
        this.scan(stop, route, head, routes.next[head]);
        this.scan(stop, route, routes.previous[head + 1], head + 1);
      } else if (!again) this.scanRoute(stop, route);
    }
    routes.work += K.nearScan;
  }

  private scanRoute(stop: number, route: number): void {
    const head = this.routes.head(route);
    this.scan(stop, route, head, head + 1);
  }

  /** Tries each position from the node `from` up to the node `until`. */
  private scan(stop: number, route: number, from: number, until: number): void {
    const { routes, instance } = this;
    const { capacity, pace, cooldown } = instance.fleets[routes.fleetOf[route]];
    const load = instance.load[stop];
    const excess = routes.load[route] + load - capacity;
    const overload = excess > 0 && load > 0 ? Math.min(excess, load) * routes.loadPrice : 0;
    routes.work++;
    if (overload >= this.added && overload > 0) return;

    const { next, site, leg, start, latest, service, table, stride, stopCount, timed } = routes;
    const close = instance.close[stop];
    const duration = service[stop];
    const soonestLeave = instance.open[stop] + duration;
    const row = stop * stride;
    const inward = this.symmetric ? row : stop;
    const inwardStride = this.symmetric ? 1 : stride;
    let limit = this.added - overload;
    let work = 0;
    for (let before = from, after = 0; before !== until && start[before] <= close; before = after) {
      after = next[before];
      work++;
      if (latest[after] < soonestLeave) continue;
      const legIn = table.length > 0 ? table[inward + site[before] * inwardStride] : instance.cost(site[before], stop);
      const legOut = table.length > 0 ? table[row + site[after]] : instance.cost(stop, site[after]);
      let added = legIn + legOut - leg[before];
      if (!(added < limit)) continue;
      if (timed) {
        const arrival = start[before] + service[before] + legIn * pace;
        if (arrival + duration + legOut * pace > latest[after]) continue;
        const recharged = before < stopCount ? start[before] + cooldown : arrival;
        const begins = instance.startAt(stop, Math.max(arrival, recharged));
        let onward = begins + duration + legOut * pace;
        if (after < stopCount && begins + cooldown > onward) onward = begins + cooldown;
        if (onward > latest[after] || onward === Infinity) continue;
        if (routes.latePrice > 0) {
          const finish = start[routes.head(route) + 1];
          added += routes.lateCost(Math.max(finish, onward + routes.rest[after])) - routes.lateCost(finish);
          if (added >= limit) continue;
        }
      }
      if (--this.untilBlink < 0) {
        this.untilBlink = this.random.below(2 / K.blink);
        continue;
      }
      limit = added;
      this.added = added + overload;
      this.before = before;
      this.fleet = NOWHERE;
    }
    routes.work += work;
  }

  private tryIdle(stop: number): void {
    const { routes, instance } = this;
    const { idle } = routes;
    for (let index = 0; index < idle.length; index++) {
      if (idle[index] === 0) continue;
      const fleet = instance.fleets[index];
      const legIn = routes.cost(fleet.start, stop);
      const legOut = routes.cost(stop, fleet.end);
      if (legIn + legOut >= this.added || instance.load[stop] > fleet.capacity) continue;
      const finish =
        instance.startAt(stop, fleet.from + legIn * fleet.pace) + instance.service[stop] + legOut * fleet.pace;
      const added = legIn + legOut + routes.lateCost(finish);
      if (finish > fleet.until || finish === Infinity || added >= this.added) continue;
      this.added = added;
      this.fleet = index;
    }
    routes.work += idle.length;
  }
}
