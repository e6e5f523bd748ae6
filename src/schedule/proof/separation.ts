/** Finds the cuts that a fractional plan breaks, and the quantities in it that are not whole. */
import type { Allowance } from "../../core/budget.ts";
import type { Path } from "../bounds/routes/labelling.ts";
import { type Cut, type Master, routeCount } from "../bounds/routes/master.ts";
import { legsAmong, SubsetRow, visitsTo } from "./cuts.ts";

export interface Used {
  readonly path: Path;
  readonly weight: number;
}

/** A quantity that is whole in every plan, and its row for any range. */
export interface Fraction {
  readonly value: number;
  readonly most: number;
  within(lower: number, upper: number): Cut;
}

const LEAST_VIOLATION = 0.05;
const MOST_CUTS_A_ROUND = 24;
const MOST_TRIPLES_A_STOP = 3;
const WHOLE = 1e-4;

/**
 * Rounded capacity cuts: stops that need k trips have at most their number less k legs among them. A set is grown from
 * each stop by the neighbour with the most flow into it. Time: O(n³) at worst, and about O(n² log n) on sparse flows.
 * Source: Lysgaard, Letchford and Eglese, "A new branch-and-cut algorithm for the capacitated vehicle routing problem", 2004.
 */
export function capacityCuts({ networks }: Master, used: readonly Used[], allowance: Allowance): Cut[] {
  const [{ loads }] = networks;
  const capacity = Math.max(...networks.map(({ capacity }) => capacity));
  const flows = legFlows(loads.length, used);
  const found = new Map<string, { cut: Cut; violation: number }>();
  for (let seed = 0; seed < loads.length && allowance.spend(0); seed++) {
    const members = new Set<number>();
    const joining = new Map([[seed, 0]]);
    let [load, inside] = [0, 0];
    let best = { violation: LEAST_VIOLATION, size: 0, most: 0 };
    while (joining.size > 0 && members.size <= loads.length / 2) {
      let [next, flow] = [0, -1];
      for (const [stop, joined] of joining) if (joined > flow) [next, flow] = [stop, joined];
      joining.delete(next);
      members.add(next);
      load += Math.min(capacity, loads[next]);
      inside += flow;
      for (const [other, more] of flows[next])
        if (!members.has(other)) joining.set(other, (joining.get(other) ?? 0) + more);
      // The margin is far above the rounding of the sum, and can only weaken the cut.
      const most = members.size - Math.max(1, Math.ceil(load / capacity - 1e-6) || 0);
      if (inside - most > best.violation) best = { violation: inside - most, size: members.size, most };
    }
    const stops = [...members].slice(0, best.size).sort((a, b) => a - b);
    if (best.size > 0) found.set(stops.join(), { cut: legsAmong(stops, 0, best.most), violation: best.violation });
  }
  return mostViolated([...found.values()])
    .slice(0, MOST_CUTS_A_ROUND)
    .map(({ cut }) => cut);
}

/** Tries every three stops of which each two share a route. */
export function subsetRows(stopCount: number, used: readonly Used[], room: number): Cut[] {
  const fractional = used.filter(({ weight }) => weight < 1 - WHOLE);
  const sets = fractional.map(({ path }) => new Set(path.stops));
  const shared = Array.from({ length: stopCount }, () => new Map<number, number>());
  const routesAt = shared.map((): number[] => []);
  for (const [route, stops] of sets.entries()) {
    for (const first of stops) {
      routesAt[first].push(route);
      for (const second of stops) if (first < second) add(shared[first], second, fractional[route].weight);
    }
  }
  const found: { members: number[]; violation: number }[] = [];
  for (const [first, partners] of shared.entries()) {
    for (const [second, firstPair] of partners) {
      const both = routesAt[first].filter((route) => sets[route].has(second));
      for (const [third, secondPair] of shared[second]) {
        let violation = firstPair + secondPair + (partners.get(third) ?? -Infinity) - 1;
        if (violation < LEAST_VIOLATION) continue;
        for (const route of both) if (sets[route].has(third)) violation -= 2 * fractional[route].weight;
        if (violation > LEAST_VIOLATION) found.push({ members: [first, second, third], violation });
      }
    }
  }
  const paths = fractional.map(({ path }) => path.stops);
  const uses = new Uint8Array(stopCount);
  const cuts: Cut[] = [];
  for (const { members } of mostViolated(found)) {
    if (cuts.length >= Math.min(room, MOST_CUTS_A_ROUND)) break;
    if (members.some((stop) => uses[stop] === MOST_TRIPLES_A_STOP)) continue;
    for (const stop of members) uses[stop]++;
    cuts.push(new SubsetRow(members, paths));
  }
  return cuts;
}

/** Routes in each network, visits to each stop in each, and legs between each two stops: the least whole first. */
export function fractionsOf({ networks, goal }: Master, used: readonly Used[]): Fraction[][] {
  const stopCount = goal.stops.length;
  const counts = networks.map(() => 0);
  const visits = networks.map(() => new Map<number, number>());
  for (const { path, weight } of used) {
    counts[path.network] += weight;
    for (const stop of path.stops) add(visits[path.network], stop, weight);
  }
  const kinds: Fraction[][] = [
    counts.map((value, network) => ({
      value,
      most: networks[network].count,
      within: (lower, upper) =>
        routeCount(
          networks.map((_, other) => other === network),
          lower,
          upper,
        ),
    })),
    visits.flatMap((values, network) =>
      Array.from(values, ([stop, value]) => ({ value, most: 1, within: visitsTo.bind(null, stop, network) })),
    ),
    legFlows(stopCount, used).flatMap((flows, from) =>
      [...flows]
        .filter(([to]) => from < to)
        .map(([to, value]) => ({ value, most: 1, within: legsAmong.bind(null, [from, to]) })),
    ),
  ];
  const distance = ({ value }: Fraction) => Math.abs(value - Math.round(value));
  return kinds.map((fractions) =>
    fractions
      .filter((fraction) => distance(fraction) > WHOLE && fraction.value < fraction.most)
      .sort((a, b) => distance(b) - distance(a)),
  );
}

/** For each stop, the flow between it and each other, both ways together. */
function legFlows(stopCount: number, used: readonly Used[]): Map<number, number>[] {
  const flows = Array.from({ length: stopCount }, () => new Map<number, number>());
  for (const { path, weight } of used) {
    for (let at = 1; at < path.stops.length; at++) {
      add(flows[path.stops[at - 1]], path.stops[at], weight);
      add(flows[path.stops[at]], path.stops[at - 1], weight);
    }
  }
  return flows;
}

function add(sums: Map<number, number>, key: number, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

function mostViolated<Found extends { violation: number }>(found: Found[]): Found[] {
  return found.sort((a, b) => b.violation - a.violation);
}
