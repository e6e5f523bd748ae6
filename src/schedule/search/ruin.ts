/**
 * Removes strings of visits from routes near a seed stop and, now and then, reconnects two of the cuts the other way,
 * which exchanges the tails of two routes or reverses a stretch of one. Time: O(size of the routes touched).
 * Sources: Christiaens and Vanden Berghe, "Slack induction by string removals for vehicle routing problems", 2020;
 * Potvin and Rousseau, "An exchange heuristic for routeing problems with time windows", 1995.
 */
import type { Random } from "../../core/random.ts";
import { K } from "./knobs.ts";
import type { Neighbours } from "./neighbours.ts";
import { NO_ROUTE, type Routes } from "./routes.ts";

export class Ruin {
  /** The stops taken out by the last ruin. */
  readonly removed: Int32Array;
  removedCount = 0;
  meanRemoved = 10;
  longestString = 10;
  private readonly routes: Routes;
  private readonly neighbours: Neighbours;
  private readonly random: Random;
  /** The nodes after which the first two strings were cut out. */
  private readonly cuts = new Int32Array(2);

  constructor(routes: Routes, neighbours: Neighbours, random: Random) {
    this.routes = routes;
    this.neighbours = neighbours;
    this.random = random;
    this.removed = new Int32Array(routes.stopCount);
  }

  /** False if the routes are left invalid, as removals can leave them without the triangle inequality. */
  around(seed: number): boolean {
    const { routes, neighbours, random, cuts } = this;
    const { routeOf, size, touched } = routes;
    this.removedCount = 0;
    if (routes.activeCount === 0) return true;
    const longest = Math.min(this.longestString, routes.servedCount / routes.activeCount);
    const strings = 1 + random.below(Math.max(2, (4 * this.meanRemoved) / (1 + longest) - 1));
    const first = neighbours.of(seed);
    let cutCount = 0;
    for (let slot = -1; slot < neighbours.width && cutCount < strings; slot++) {
      const stop = slot < 0 ? seed : neighbours.lists[first + slot];
      const route = routeOf[stop];
      if (route === NO_ROUTE) continue;
      if (routes.isTouched(route) && routes.activeCount >= strings && size[route] < 4 * longest) continue;
      routes.touch(route);
      const cut = this.removeString(stop, 1 + random.below(Math.min(longest, size[route])));
      if (cutCount < cuts.length) cuts[cutCount] = cut;
      cutCount++;
    }
    if (cutCount > 0 && random.fraction() < K.swap) {
      if (cutCount > 1) this.reconnect(cuts[0], cuts[1]);
      else this.handOver(cuts[0]);
    }
    for (let index = 0; index < routes.touchedCount; index++) if (!routes.refresh(touched[index])) return false;
    return true;
  }

  /** Removes `length` stops around `stop`, perhaps sparing a few in the middle; returns the node before them. */
  private removeString(stop: number, length: number): number {
    const { routes, random } = this;
    const { next, previous, stopCount } = routes;
    let spared = 0;
    if (length > 1 && random.fraction() < K.split) for (spared = 1; random.fraction() < K.keep; ) spared++;
    let first = stop;
    let span = 1;
    for (let back = random.below(length + spared); back > 0 && previous[first] < stopCount; back--, span++) {
      first = previous[first];
    }
    for (let last = stop; span < length + spared && next[last] < stopCount; span++) last = next[last];
    for (; span < length + spared && previous[first] < stopCount; span++) first = previous[first];

    const cut = previous[first];
    if (span <= length) this.removeAfter(cut, span);
    else {
      const firstPart = 1 + random.below(length - 1);
      this.removeAfter(cut, firstPart);
      let lastSpared = cut;
      for (let count = length; count < span; count++) lastSpared = next[lastSpared];
      this.removeAfter(lastSpared, length - firstPart);
    }
    return cut;
  }

  private removeAfter(node: number, count: number): void {
    const { routes } = this;
    let stop = routes.next[node];
    for (let left = count; left > 0; left--, stop = routes.next[stop]) {
      routes.routeOf[stop] = NO_ROUTE;
      this.removed[this.removedCount++] = stop;
    }
    routes.link(node, stop);
  }

  private reconnect(cut: number, otherCut: number): void {
    const { routes } = this;
    const { next, routeOf, stopCount } = routes;
    if (cut === otherCut || routeOf[cut] === NO_ROUTE || routeOf[otherCut] === NO_ROUTE) return;
    if (routeOf[cut] === routeOf[otherCut]) {
      let node = next[cut];
      while (node !== otherCut && node < stopCount) node = next[node];
      if (node === otherCut) this.reverse(cut, next[otherCut]);
      else this.reverse(otherCut, next[cut]);
    } else if (!routes.timed && this.random.fraction() < 0.5) {
      // Turning one route round first joins head to head and tail to tail.
      const head = routes.head(routeOf[otherCut]);
      const turnedCut = next[otherCut] < stopCount ? next[otherCut] : head;
      this.reverse(head, head + 1);
      this.swapTails(cut, turnedCut);
    } else this.swapTails(cut, otherCut);
  }

  /** Gives the rest of the route to an idle agent. */
  private handOver(cut: number): void {
    const { routes } = this;
    const fleet = this.random.below(routes.idle.length);
    if (routes.idle[fleet] > 0) this.swapTails(cut, routes.head(routes.open(fleet)));
  }

  /** Reverses the stops between two nodes of a route. */
  private reverse(before: number, after: number): void {
    const { routes } = this;
    let following = after;
    for (let stop = routes.next[before]; stop !== after; ) {
      const onward = routes.next[stop];
      routes.link(stop, following);
      following = stop;
      stop = onward;
    }
    routes.link(before, following);
  }

  private swapTails(cut: number, otherCut: number): void {
    const { routes } = this;
    const { next, previous, routeOf } = routes;
    const tail = routes.head(routeOf[cut]) + 1;
    const otherTail = routes.head(routeOf[otherCut]) + 1;
    const first = next[cut];
    const last = previous[tail];
    this.attach(cut, next[otherCut], previous[otherTail], tail);
    this.attach(otherCut, first, last, otherTail);
  }

  /** Puts the stops from `first` to `last` between `cut` and `tail`; there are none if `first` is itself a tail. */
  private attach(cut: number, first: number, last: number, tail: number): void {
    const { routes } = this;
    if (first < routes.stopCount) routes.link(cut, first);
    routes.link(first < routes.stopCount ? last : cut, tail);
  }
}
