/**
 * Removes the legs, and the listed routes, that no better plan can have. A labelling from each end gives the least
 * reduced cost of the ways to a stop and on from it, by time, and so of any route through a leg.
 * Time: three labellings, O(n²) joins and perhaps an enumeration, for each network.
 * Source: Irnich, Desaulniers, Desrosiers and Hadjar, "Path-reduced costs for eliminating arcs in routing and
 * scheduling", 2010.
 */
import type { Allowance } from "../../core/budget.ts";
import { waysOn } from "../bounds/routes/completion.ts";
import { BUCKETS, type Profile, priceOfPath } from "../bounds/routes/labelling.ts";
import type { Master } from "../bounds/routes/master.ts";
import { enumerateRoutes } from "./enumeration.ts";

/** Far above the rounding of a route's reduced cost, as a share of the plan in hand. */
const MARGIN = 1e-7;

/** Routes are enumerated only if the gap is less than this share of a stop's part of the sum. */
const SMALL_GAP = 0.55;
/** In the paths of one enumeration: some tenths of a second. */
const MOST_VISITS = 400_000;

/** Returns a bound on the plans that have anything that is removed, which is `sum`, or Infinity if it gives up. */
export function eliminate(master: Master, given: Float64Array, sum: number, allowance: Allowance): number {
  const { labelling, networks, goal } = master;
  const count = goal.stops.length;
  const pricing = master.price(given, true, 0, allowance);
  if (pricing === null) return Infinity;
  const mostIn = (network: number) => {
    master.setPrices(pricing.duals, network);
    return sum * (1 + MARGIN) - pricing.bound + pricing.displaced[network];
  };
  if (master.listed !== undefined) {
    const { prices } = labelling;
    master.listed = master.listed.map((routes, index) => {
      const most = mostIn(index);
      return routes.filter((stops) => priceOfPath(prices, stops) + prices.lastCosts[stops[stops.length - 1]] <= most);
    });
    return sum;
  }

  let listed: Master["listed"] = sum - pricing.bound < (SMALL_GAP * sum) / count ? [] : undefined;
  const needed = new Map(networks.map(({ legs }) => [legs, new Uint8Array(count * count)]));
  for (const [index, network] of networks.entries()) {
    const most = mostIn(index);
    const rough = waysOn(labelling, network, "plain", allowance);
    if (rough === null || !labelling.search(network, "exact", allowance, { rest: rough, most })) return Infinity;
    const forward = labelling.profile();
    const backward = waysOn(labelling, network, "exact", allowance, { rest: forward, most });
    if (backward === null) return Infinity;
    const routes =
      listed && enumerateRoutes(labelling, network, { rest: backward, most }, MOST_VISITS / networks.length, allowance);
    listed = listed && routes ? [...listed, routes] : undefined;

    const flags = needed.get(network.legs) as Uint8Array;
    for (let from = 0, at = 0; from < count; from++) {
      if (!allowance.spend(0)) return Infinity;
      for (let to = 0; to < count; to++, at++) {
        const room = labelling.keepsTime ? -network.legs.durations[at] : network.capacity;
        flags[at] ||= +hasWayUnder(most - labelling.prices.legCosts[at], room, forward, from, backward, to);
      }
    }
  }
  for (const [{ costs }, flags] of needed)
    for (let at = 0; at < costs.length; at++) if (flags[at] === 0) costs[at] = Infinity;
  master.listed = listed;
  return sum;
}

/** Whether a way to one stop and a way on from the other may cost no more than `most`, with times that add up to `room`. */
function hasWayUnder(
  most: number,
  room: number,
  forward: Profile,
  from: number,
  backward: Profile,
  to: number,
): boolean {
  const [heads, tails] = [from * BUCKETS, to * BUCKETS];
  const leastTail = backward.costs[tails + BUCKETS - 1];
  if (forward.costs[heads + BUCKETS - 1] + leastTail > most || most === -Infinity) return false;
  for (let head = heads, tail = tails + BUCKETS - 1; head < heads + BUCKETS; head++) {
    while (tail >= tails && forward.times[head] + backward.times[tail] > room) tail--;
    if (tail < tails) return false;
    if (forward.costs[head] + backward.costs[tail] <= most) return true;
  }
  return false;
}
