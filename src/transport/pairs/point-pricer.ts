/**
 * Prices a market of points without a table of costs. Each side's lots lie in a k-d tree whose boxes know their best
 * potential, so that a search skips every box that is too far away to make up for it.
 * Sources: Bentley, "Multidimensional binary search trees used for associative searching", 1975; Schmitzer and Schnörr,
 * "A hierarchical approach to optimal transport", 2013. Memory: O(lots).
 */
import type { Embedding, SitePairs } from "../../space/pair-costs.ts";
import type { Market } from "./market.ts";
import { middleOf } from "./nearness.ts";
import type { Pricer, Shortlists } from "./shortlists.ts";

const LEAF = 8;
const SEARCHES_PER_PAUSE = 64;

/** Needs: each side of the market is in the order of `sortByNearness`. */
export class PointPricer implements Pricer {
  private readonly pairs: SitePairs;
  private readonly embedding: Embedding;
  private readonly market: Market;
  private readonly pause: () => void;
  private readonly sites: Int32Array;
  /** For each box, the low and the high end of each axis. A box is named by the lot at which it is split. */
  private readonly boxes: Float64Array;
  /** For each box, the least that the potential of a lot in it adds to a reduced cost. */
  private readonly charges: Float64Array;
  private potentials: Float64Array = new Float64Array(0);
  /** 1 while the rows are searched, and -1 for the columns. */
  private sign = 1;

  constructor(pairs: SitePairs, embedding: Embedding, market: Market, pause: () => void) {
    this.pairs = pairs;
    this.embedding = embedding;
    this.market = market;
    this.pause = pause;
    this.sites = market.places.map((place, lot) => (lot < market.rows ? place : pairs.firstCol + place));
    this.boxes = new Float64Array(6 * market.lots);
    this.charges = new Float64Array(market.lots);
  }

  scanRows(potentials: Float64Array, lists: Shortlists): void {
    this.scan(potentials, lists, -1, this.market.rows, this.market.lots);
  }

  scanCols(potentials: Float64Array, lists: Shortlists): void {
    this.scan(potentials, lists, 1, 0, this.market.rows);
  }

  private scan(potentials: Float64Array, lists: Shortlists, sign: number, start: number, end: number): void {
    this.potentials = potentials;
    this.sign = sign;
    const split = this.market.optional.start;
    const ranges = split > start && split < end ? [start, split, end] : [start, end];
    for (let range = 1; range < ranges.length; range++) {
      this.measure(ranges[range - 1], ranges[range]);
      for (let lot = lists.first; lot < lists.end; lot++) {
        this.search(lot, ranges[range - 1], ranges[range], lists);
        if ((lot + 1) % SEARCHES_PER_PAUSE === 0) this.pause();
      }
    }
  }

  private measure(start: number, end: number): void {
    if (end - start < 2) return;
    const { boxes, sites, potentials, sign } = this;
    const box = middleOf(start, end);
    let charge = Infinity;
    for (let lot = start; lot < end; lot++) charge = Math.min(charge, sign * potentials[lot]);
    this.charges[box] = charge;
    for (let index = 0; index < 3; index++) {
      const axis = this.embedding.axes[index];
      let low = Infinity;
      let high = -Infinity;
      for (let lot = start; lot < end; lot++) {
        if (axis[sites[lot]] < low) low = axis[sites[lot]];
        if (axis[sites[lot]] > high) high = axis[sites[lot]];
      }
      boxes[6 * box + 2 * index] = low;
      boxes[6 * box + 2 * index + 1] = high;
    }
    if (end - start <= LEAF) return;
    this.measure(start, box);
    this.measure(box, end);
  }

  /** No pair of `lot` and a lot of the range has a lower reduced cost. */
  private bound(lot: number, start: number, end: number): number {
    if (end - start < 2) return -Infinity;
    const { boxes, embedding } = this;
    const site = this.sites[lot];
    const box = middleOf(start, end);
    const x = embedding.axes[0][site];
    const y = embedding.axes[1][site];
    const z = embedding.axes[2][site];
    const dx = Math.max(0, boxes[6 * box] - x, x - boxes[6 * box + 1]);
    const dy = Math.max(0, boxes[6 * box + 2] - y, y - boxes[6 * box + 3]);
    const dz = Math.max(0, boxes[6 * box + 4] - z, z - boxes[6 * box + 5]);
    return embedding.leastCost(dx, dy, dz) + (this.charges[box] - this.sign * this.potentials[lot]);
  }

  private search(lot: number, start: number, end: number, lists: Shortlists): void {
    const { limits } = lists;
    if (end - start <= LEAF) {
      const { sites, potentials, sign } = this;
      for (let partner = start; partner < end; partner++) {
        const cost = this.pairs.sites.cost(sites[lot], sites[partner]);
        const reducedCost = cost + sign * (potentials[partner] - potentials[lot]);
        if (reducedCost < limits[lot]) lists.offer(lot, partner, cost, reducedCost);
      }
      return;
    }
    const middle = middleOf(start, end);
    const lower = this.bound(lot, start, middle);
    const upper = this.bound(lot, middle, end);
    if (lower <= upper) {
      if (lower < limits[lot]) this.search(lot, start, middle, lists);
      if (upper < limits[lot]) this.search(lot, middle, end, lists);
    } else {
      if (upper < limits[lot]) this.search(lot, middle, end, lists);
      if (lower < limits[lot]) this.search(lot, start, middle, lists);
    }
  }
}
