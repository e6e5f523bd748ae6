/**
 * Route enumeration. Once the gap is small, few routes have a reduced cost within it, and no better plan has any other.
 * They are listed, and pricing reads the list. A path is dropped for one over the same stops that is as cheap and as soon.
 * Time: O(n) a path, of which there may be exponentially many.
 * Source: Baldacci, Christofides and Mingozzi, "An exact algorithm for the vehicle routing problem based on the set
 * partitioning formulation with additional cuts", 2008.
 */
import type { Allowance } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { type Bar, BUCKETS, type Labelling, priceOfPath } from "../bounds/routes/labelling.ts";
import type { Network } from "../bounds/routes/network.ts";

interface Label {
  /** The path is these and then `last`. */
  readonly before: readonly number[];
  readonly last: number;
  /** Of the set of its stops. */
  readonly hash: number;
  /** Of the legs so far; all else is the same for labels that are compared. */
  readonly cost: number;
  readonly time: number;
  readonly load: number;
}

/**
 * The routes that visit no stop twice and cost no more than `most` at the labelling's prices; null if the paths on the
 * way have more than `mostVisits` in all. `rest` is from `waysOn`, at those prices.
 */
export function enumerateRoutes(
  { prices, keepsTime }: Labelling,
  network: Network,
  { rest, most }: Bar,
  mostVisits: number,
  allowance: Allowance,
): (readonly number[])[] | null {
  const { legs, rate, firstCosts, firstArrivals, lastStarts, opens, closes, loads, capacity } = network;
  const count = loads.length;
  const mayEnd = (stop: number, price: number, time: number, loadBefore: number) => {
    const room = keepsTime ? -time : capacity - loadBefore;
    for (let at = (stop + 1) * BUCKETS - 1; at >= stop * BUCKETS && price + rest.costs[at] <= most; at--)
      if (rest.times[at] <= room) return true;
    return false;
  };

  const random = new Random(0);
  const hashes = Int32Array.from(loads, () => random.bits() >> 2);
  let fronts = new Map<number, Label[]>();
  const offer = (from: Label | undefined, before: Label["before"], last: number, price: number, arrival: number) => {
    const time = Math.max(opens[last], arrival);
    const aboard = from?.load ?? 0;
    const fits = price < Infinity && time <= closes[last] && aboard + loads[last] <= capacity;
    if (!fits || !mayEnd(last, price, time, aboard) || before.includes(last)) return;
    const cost = from ? from.cost + rate * legs.costs[from.last * count + last] : firstCosts[last];
    admit(fronts, { before, last, hash: (from?.hash ?? 0) ^ hashes[last], cost, time, load: aboard + loads[last] });
  };

  const routes: (readonly number[])[] = [];
  for (let stop = 0; stop < count; stop++) offer(undefined, [], stop, prices.firstCosts[stop], firstArrivals[stop]);
  for (let length = 1, visits = 0; fronts.size > 0; length++) {
    const labels = [...fronts.values()].flat();
    visits += length * labels.length;
    fronts = new Map();
    for (const label of labels) {
      if (visits + length * fronts.size > mostVisits || !allowance.spend(count)) return null;
      const { last, time } = label;
      const stops = [...label.before, last];
      const price = priceOfPath(prices, stops);
      if (time <= lastStarts[last] && price + prices.lastCosts[last] <= most) routes.push(stops);
      for (let stop = 0, leg = last * count; stop < count; stop++, leg++)
        offer(label, stops, stop, price + prices.legCosts[leg], time + legs.durations[leg]);
    }
  }
  return routes;
}

function admit(fronts: Map<number, Label[]>, label: Label): void {
  const key = label.hash + label.last;
  const front = fronts.get(key);
  if (front === undefined) fronts.set(key, [label]);
  else if (!front.some((other) => dominates(other, label)))
    fronts.set(key, [...front.filter((other) => !dominates(label, other)), label]);
}

/** Needs: they have as many stops. */
function dominates({ before, last, cost, time }: Label, other: Label): boolean {
  return (
    cost <= other.cost &&
    time <= other.time &&
    last === other.last &&
    before.every((stop) => other.before.includes(stop))
  );
}
