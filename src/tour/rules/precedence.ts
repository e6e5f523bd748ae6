/**
 * The `before` pairs that can bind, and what follows from those that surely do, whose stops have no alternative.
 * Time: O(pairs · visits / 32) for the closure, which is left out past MOST_CLOSED visits.
 * Source: Aho, Garey and Ullman, "The transitive reduction of a directed graph", 1972.
 */
import type { TourModel } from "../../model/tour/model.ts";
import { pairLists, topologicalOrder } from "./choices.ts";

const MOST_CLOSED = 4096;

type Pairs = TourModel["before"];
/** As in `Visits`. */
type Numbering = { count: number; stops: number[][]; visitOf: Int32Array; floating: boolean };

export class Precedence {
  readonly isEmpty: boolean;
  /** For each stop, the stops that come before or after it if both are visited. Implied pairs may be left out. */
  readonly earlier: (readonly number[])[];
  readonly later: (readonly number[])[];
  private readonly floating: boolean;
  private readonly waits: Uint8Array;
  private readonly isAwaited: Uint8Array;
  /** Words in a row of the two bit tables; 0 without them. */
  private readonly words: number;
  /** Row a holds the visits that surely come after a; and those of them that surely have another in between. */
  private readonly after: Int32Array;
  private readonly wellAfter: Int32Array;

  /** Needs: the pairs that surely bind have no cycle. */
  constructor({ count, stops, visitOf, floating }: Numbering, pairs: Pairs) {
    const isSure = ([a, b]: Pairs[number]) => stops[visitOf[a]].length === 1 && stops[visitOf[b]].length === 1;
    const sure = pairs.filter(isSure).map(([a, b]) => [visitOf[a], visitOf[b]] as const);
    this.isEmpty = pairs.length === 0;
    this.floating = floating;
    this.waits = new Uint8Array(count);
    this.isAwaited = new Uint8Array(count);
    for (const [a, b] of sure) this.isAwaited[a] = this.waits[b] = 1;
    this.words = sure.length > 0 && count <= MOST_CLOSED ? (count + 31) >> 5 : 0;
    this.after = new Int32Array(count * this.words);
    this.wellAfter = new Int32Array(count * this.words);
    if (this.words > 0) this.close(count, sure);

    const needed = pairs.filter(([a, b]) => !this.holds(this.wellAfter, visitOf[a], visitOf[b]));
    this.later = pairLists(visitOf.length, needed, 0);
    this.earlier = pairLists(visitOf.length, needed, 1);
  }

  isFree(stop: number): boolean {
    return this.earlier[stop].length === 0 && this.later[stop].length === 0;
  }

  /** Visit a is known to come before visit b in every tour. */
  precedes(a: number, b: number): boolean {
    return this.holds(this.after, a, b);
  }

  /** For each visit of an order that honours the pairs, how often all the visits so far have preceded all the rest. */
  barriersPassed(order: Int32Array): Int32Array {
    const passed = new Int32Array(order.length);
    for (let position = 0, lastUnbound = 0; position < order.length - 1; position++) {
      let other = order.length - 1;
      while (other > Math.max(position, lastUnbound) && this.precedes(order[position], order[other])) other--;
      lastUnbound = other;
      passed[position + 1] = passed[position] + +(lastUnbound === position);
    }
    return passed;
  }

  /** No loop goes straight from the one visit to the other. */
  forbids(from: number, to: number): boolean {
    if (this.isEmpty) return false;
    if (this.holds(this.wellAfter, from, to)) return true;
    // A leg that closes the loop runs against the order, from a visit that may be last to one that may be first.
    const cannotClose = this.isAwaited[from] !== 0 || this.waits[to] !== 0;
    if (this.floating) return cannotClose && this.precedes(to, from);
    return from === 0 || to === 0 ? cannotClose : this.precedes(to, from);
  }

  private holds(table: Int32Array, a: number, b: number): boolean {
    return this.words > 0 && ((table[a * this.words + (b >> 5)] >> (b & 31)) & 1) !== 0;
  }

  /** Fills each visit's rows from those of the visits right after it, last visits first. */
  private close(count: number, sure: Pairs): void {
    const { words, after, wellAfter } = this;
    const earlier = pairLists(count, sure, 1);
    for (const b of topologicalOrder(earlier)) {
      for (let word = b * words; word < (b + 1) * words; word++) after[word] |= wellAfter[word];
      for (const a of earlier[b]) {
        for (let word = 0; word < words; word++) wellAfter[a * words + word] |= after[b * words + word];
        after[a * words + (b >> 5)] |= 1 << (b & 31);
      }
    }
  }
}
