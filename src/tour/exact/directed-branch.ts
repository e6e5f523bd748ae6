/**
 * Branch and bound on 1-arborescences, for networks with one node a visit. A subproblem is the set of arcs still
 * allowed; each climb strikes out the arcs whose slack exceeds the gap. `before` is enforced on the paths that are forced.
 * Source: Smith, Srinivasan and Thompson, "Computational performance of three subtour elimination algorithms for
 * solving asymmetric traveling salesman problems", 1977. Time: exponential at worst, so it runs on an allowance.
 */
import type { Allowance } from "../../core/budget.ts";
import { ArcList, Arcs } from "../bounds/directed/arcs.ts";
import type { Relaxation } from "../bounds/directed/relaxation.ts";
import { forEachRow } from "../bounds/directed/slacks.ts";
import { NONE } from "../rules/visits.ts";

const MOST_ARCS = 40_000;
const STEPS = { count: 25, sizes: { first: 1.5, last: 0.3 } };

/** Subproblems that are still open, the deepest last, so that the search can be taken up again. */
export class Brancher {
  private readonly relaxation: Relaxation;
  private readonly open: { arcs: Arcs; prices: Float64Array }[];

  private constructor(relaxation: Relaxation, arcs: Arcs) {
    this.relaxation = relaxation;
    this.open = [{ arcs, prices: relaxation.prices.slice() }];
  }

  /** Null if too many legs could be in a better tour. `value` is the one over all legs at the present prices. */
  static over(relaxation: Relaxation, value: number, expired: () => boolean): Brancher | null {
    const arcs = new ArcList();
    const gap = relaxation.cutoff() - value;
    const finished = forEachRow(
      relaxation,
      true,
      () => arcs.tails.length > MOST_ARCS || expired(),
      (tail, costs, slacks) => {
        for (let head = 0; head < costs.length; head++) if (slacks[head] <= gap) arcs.add(tail, head, costs[head]);
      },
    );
    return finished ? new Brancher(relaxation, new Arcs(relaxation.network.nodes, arcs)) : null;
  }

  /** True once it is proved that no tour costs less than the ceiling. Better tours go to the search as they turn up. */
  run(allowance: Allowance): boolean {
    const { relaxation, open } = this;
    while (allowance.used() < 1) {
      const problem = open.pop();
      if (problem === undefined) break;
      const arcs = this.narrowed(problem.arcs);
      allowance.spend(10 * problem.arcs.count);
      if (arcs === null) continue;
      relaxation.prices.set(problem.prices);
      const value = relaxation.climb(arcs, STEPS, allowance);
      const gap = relaxation.cutoff() - value;
      // With one arc a visit, the climb has seen the only tour there is.
      if (gap < 0 || arcs.count === relaxation.network.size) continue;

      const { tails, heads } = arcs;
      const { weights, tree } = relaxation;
      const pivot = this.pivot(arcs);
      const isUseful = tails.map((tail, arc) => +(weights[arc] - tree.dualBetween(tail, heads[arc]) <= gap));
      const isRival = (arc: number) => (tails[arc] === tails[pivot]) !== (heads[arc] === heads[pivot]);
      const prices = relaxation.prices.slice();
      open.push({ arcs: arcs.filter((arc) => isUseful[arc] !== 0 && arc !== pivot), prices });
      open.push({ arcs: arcs.filter((arc) => isUseful[arc] !== 0 && !isRival(arc)), prices });
    }
    return open.length === 0;
  }

  /** The arc that the climb was least sure of; if it was sure of all, the first from the root that has a rival. */
  private pivot({ count, firstOf, heads, tails }: Arcs): number {
    const { uses, tree } = this.relaxation;
    let steps = 0;
    for (let arc = 0; arc < firstOf[1]; arc++) steps += uses[arc];
    let pivot = NONE;
    let mostDoubt = 0;
    for (let arc = 0; arc < count; arc++) {
      const doubt = uses[arc] * (steps - uses[arc]);
      if (doubt <= mostDoubt) continue;
      pivot = arc;
      mostDoubt = doubt;
    }
    const hasRival = (visit: number) => firstOf[visit + 1] - firstOf[visit] > 1;
    for (let visit = 0, left = tree.exits.length; pivot === NONE && left > 0; left--) {
      if (hasRival(visit)) pivot = tree.exits[visit];
      visit = heads[tree.exits[visit]];
    }
    return pivot === NONE ? tails.findIndex(hasRival) : pivot;
  }

  /** Without the rivals of each arc that is the only way out of or into a visit; null if no tour is left. */
  private narrowed(given: Arcs): Arcs | null {
    const { size } = this.relaxation.network;
    for (let arcs = given; ; ) {
      const { tails, heads, firstOf } = arcs;
      const waysIn = new Int32Array(size);
      for (let arc = 0; arc < arcs.count; arc++) waysIn[heads[arc]]++;
      const next = new Int32Array(size).fill(NONE);
      const previous = new Int32Array(size).fill(NONE);
      for (let tail = 0; tail < size; tail++) {
        if (waysIn[tail] === 0 || firstOf[tail] === firstOf[tail + 1]) return null;
        for (let arc = firstOf[tail]; arc < firstOf[tail + 1]; arc++) {
          if (waysIn[heads[arc]] > 1 && firstOf[tail + 1] - firstOf[tail] > 1) continue;
          if (next[tail] !== NONE || previous[heads[arc]] !== NONE) return null;
          next[tail] = heads[arc];
          previous[heads[arc]] = tail;
        }
      }
      const isOpen = (tail: number, head: number) =>
        next[tail] === head || (next[tail] === NONE && previous[head] === NONE);
      const fewer = arcs.filter((arc) => isOpen(tails[arc], heads[arc]));
      if (fewer === arcs) return this.breaksBefore(next, previous) ? null : arcs;
      arcs = fewer;
    }
  }

  /** Whether some stop and one that must come after it lie the wrong way round, whatever joins the forced paths. */
  private breaksBefore(next: Int32Array, previous: Int32Array): boolean {
    const { visits, nodes } = this.relaxation.network;
    if (visits.precedence.isEmpty) return false;
    const pathOf = new Int32Array(visits.count).fill(NONE);
    const places = new Int32Array(visits.count);
    // The path from the root lies before all others, and the path into it after them.
    for (let visit = next[0], place = -2 * visits.count; visit > 0; visit = next[visit]) {
      pathOf[visit] = 0;
      places[visit] = place++;
    }
    for (
      let visit = previous[0], place = 2 * visits.count;
      visit > 0 && pathOf[visit] === NONE;
      visit = previous[visit]
    ) {
      pathOf[visit] = 0;
      places[visit] = place--;
    }
    for (let first = 1; first < visits.count; first++) {
      if (previous[first] !== NONE || pathOf[first] !== NONE) continue;
      for (let visit = first, place = 0; visit > 0; visit = next[visit]) {
        pathOf[visit] = first;
        places[visit] = place++;
      }
    }
    const isBackward = (a: number, b: number) =>
      (pathOf[a] === pathOf[b] || pathOf[a] === 0 || pathOf[b] === 0) && places[a] > places[b];
    for (let visit = 1; visit < visits.count; visit++) {
      if (visits.precedence.later[nodes.stopOf[visit]].some((stop) => isBackward(visit, visits.visitOf[stop])))
        return true;
    }
    return false;
  }
}
