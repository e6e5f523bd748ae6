/**
 * The lightest choice of one arc out of each visit such that all ways lead to the root: a 1-arborescence, of which a
 * tour is one. It comes with duals, one for each visit and each cycle of visits that was shrunk to a point on the way.
 * Sources: Edmonds, "Optimum branchings", 1967; Tarjan, "Finding optimum branchings", 1977; Sleator and Tarjan,
 * "Self-adjusting heaps", 1986. Time: O(arcs · (arcs of a visit + log visits)) at worst.
 */

import { NONE } from "../../rules/visits.ts";
import type { Arcs } from "./arcs.ts";

const NEW = 0;
const ON_PATH = 1;
const ROOTED = 2;

/** A set is a visit or a shrunk cycle of sets. Each set has a skew heap of its visits, keyed by their lightest exits. */
export class Arborescence {
  /** The arc that leaves each visit. */
  readonly exits: Int32Array;
  private readonly visitCount: number;
  private setCount = 0;
  private readonly duals: Float64Array;
  private readonly parents: Int32Array;
  private readonly leaders: Int32Array;
  private readonly states: Uint8Array;
  private readonly heaps: Int32Array;
  private readonly chosen: Int32Array;
  private readonly path: Int32Array;
  private readonly lightest: Int32Array;
  private readonly keys: Float64Array;
  /** Still to be taken off the keys below a visit in its heap. */
  private readonly owed: Float64Array;
  private readonly lefts: Int32Array;
  private readonly rights: Int32Array;

  constructor(visitCount: number) {
    const sets = 2 * visitCount;
    this.visitCount = visitCount;
    this.exits = new Int32Array(visitCount);
    this.duals = new Float64Array(sets);
    this.parents = new Int32Array(sets);
    this.leaders = new Int32Array(sets);
    this.states = new Uint8Array(sets);
    this.heaps = new Int32Array(sets);
    this.chosen = new Int32Array(sets);
    this.path = new Int32Array(sets);
    this.lightest = new Int32Array(visitCount);
    this.keys = new Float64Array(visitCount);
    this.owed = new Float64Array(visitCount);
    this.lefts = new Int32Array(visitCount);
    this.rights = new Int32Array(visitCount);
  }

  /** The least total weight; Infinity if some visit has no way to the root. */
  solve(arcs: Arcs, weights: Float64Array): number {
    const { visitCount, states, path, duals, chosen, lightest, keys } = this;
    this.setCount = 0;
    for (let visit = 0; visit < visitCount; visit++) {
      this.addSet(visit);
      let best = arcs.firstOf[visit];
      const end = arcs.firstOf[visit + 1];
      if (best === end) return Infinity;
      for (let arc = best + 1; arc < end; arc++) if (weights[arc] < weights[best]) best = arc;
      lightest[visit] = best;
      keys[visit] = weights[best];
      this.owed[visit] = 0;
      this.lefts[visit] = this.rights[visit] = NONE;
    }
    states[0] = ROOTED;
    chosen[0] = lightest[0];
    duals[0] = keys[0];

    let total = duals[0];
    for (let visit = 1; visit < visitCount; visit++) {
      let length = 0;
      for (let set = this.find(visit); states[set] === NEW; ) {
        states[set] = ON_PATH;
        path[length++] = set;
        if (!this.chooseExit(set, arcs, weights)) return Infinity;
        total += duals[set];
        set = this.find(arcs.headVisits[chosen[set]]);
        if (states[set] !== ON_PATH) continue;
        const cycle = this.addSet(NONE);
        do this.absorb(cycle, path[--length]);
        while (path[length] !== set);
        set = cycle;
      }
      while (length > 0) states[path[--length]] = ROOTED;
    }
    this.expand(arcs);
    return total;
  }

  /** The sets of the last solution, each before the one that holds it, if any. */
  get sets(): { parents: Int32Array; duals: Float64Array } {
    return { parents: this.parents.subarray(0, this.setCount), duals: this.duals };
  }

  /**
   * The sum of the duals of the sets that an arc between two visits leaves. No arc of the last solution weighs less than
   * that, and taking one that weighs more adds at least the difference. Time: O(depth of the sets).
   */
  dualBetween(tail: number, head: number): number {
    const { parents, duals } = this;
    let sum = 0;
    for (let inner = tail, outer = head; inner !== outer && inner !== NONE; ) {
      if (outer !== NONE && outer < inner) outer = parents[outer];
      else {
        sum += duals[inner];
        inner = parents[inner];
      }
    }
    return sum;
  }

  private addSet(heap: number): number {
    const set = this.setCount++;
    this.parents[set] = NONE;
    this.leaders[set] = set;
    this.states[set] = NEW;
    this.heaps[set] = heap;
    return set;
  }

  private absorb(cycle: number, set: number): void {
    this.parents[set] = this.leaders[set] = cycle;
    this.heaps[cycle] = this.merge(this.heaps[cycle], this.heaps[set]);
  }

  /** Not `DisjointSets`: the leader here is the newest cycle, and each of thousands of solves starts afresh in place. */
  private find(member: number): number {
    const { leaders } = this;
    let set = member;
    while (leaders[set] !== set) set = leaders[set] = leaders[leaders[set]];
    return set;
  }

  private chooseExit(set: number, { firstOf, headVisits }: Arcs, weights: Float64Array): boolean {
    const { lightest, keys, lefts, rights } = this;
    let top = this.heaps[set];
    while (top !== NONE && this.find(headVisits[lightest[top]]) === set) {
      const visit = top;
      this.payDown(visit);
      top = this.merge(lefts[visit], rights[visit]);
      let best = NONE;
      let least = Infinity;
      for (let arc = firstOf[visit]; arc < firstOf[visit + 1]; arc++) {
        if (weights[arc] >= least || this.find(headVisits[arc]) === set) continue;
        best = arc;
        least = weights[arc];
      }
      if (best === NONE) continue;
      keys[visit] += least - weights[lightest[visit]];
      lightest[visit] = best;
      lefts[visit] = rights[visit] = NONE;
      top = this.merge(top, visit);
    }
    if (top === NONE) return false;
    this.heaps[set] = top;
    this.chosen[set] = lightest[top];
    this.duals[set] = keys[top];
    this.owed[top] += keys[top];
    keys[top] = 0;
    return true;
  }

  private payDown(visit: number): void {
    const { keys, owed } = this;
    const debt = owed[visit];
    if (debt === 0) return;
    owed[visit] = 0;
    const left = this.lefts[visit];
    const right = this.rights[visit];
    if (left !== NONE) {
      keys[left] -= debt;
      owed[left] += debt;
    }
    if (right !== NONE) {
      keys[right] -= debt;
      owed[right] += debt;
    }
  }

  private merge(one: number, other: number): number {
    if (one === NONE || other === NONE) return one === NONE ? other : one;
    const { keys, lefts, rights } = this;
    const top = keys[one] <= keys[other] ? one : other;
    for (let last = top, waiting = one + other - top; ; ) {
      this.payDown(last);
      const right = rights[last];
      rights[last] = lefts[last];
      if (right === NONE) {
        lefts[last] = waiting;
        return top;
      }
      const next = keys[right] <= keys[waiting] ? right : waiting;
      waiting += right - next;
      lefts[last] = next;
      last = next;
    }
  }

  /** A cycle's exit replaces those of the sets inside it that hold the exit's tail. */
  private expand({ tails, nodes }: Arcs): void {
    const { chosen, parents, exits } = this;
    for (let set = this.setCount - 1; set >= 0; set--) {
      const arc = chosen[set];
      if (arc === NONE) continue;
      const visit = nodes.visitOf[tails[arc]];
      exits[visit] = arc;
      for (let inner = visit; inner !== set; inner = parents[inner]) chosen[inner] = NONE;
    }
  }
}
