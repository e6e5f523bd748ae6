/**
 * Each fleet as a network in which every valid route is a path that costs no more: tightened windows, the legs that
 * can be driven within them, and one load. With reloads, each trip is a path of its own.
 * Time and memory: O(n²) for each fleet.
 * Source: Desrochers, Desrosiers and Solomon, "A new optimization algorithm for the vehicle routing problem with time
 * windows", 1992, section 6.1.
 */
import type { Allowance } from "../../../core/budget.ts";
import { costOfLeg, earlierFleets, type Fleet, timeOfLeg } from "../../fleets.ts";
import type { Instance } from "../../instance.ts";
import type { Survey } from "../survey.ts";
import type { Goal } from "./goal.ts";

/** Row-major, between stops. Fleets that drive alike share them. */
interface Legs {
  /** Infinity for a leg that no route has. */
  readonly costs: Float64Array;
  /** From the start of one visit to the start of the next. */
  readonly durations: Float64Array;
}

export interface Network {
  /** Indices into the instance's fleets: one, unless networks were merged. */
  readonly fleets: readonly number[];
  /** The most paths that a plan has in it. */
  readonly count: number;
  readonly legs: Legs;
  /** What a unit of the legs' costs costs; more than 0. */
  readonly rate: number;
  /** These three are Infinity where the fleet cannot make the visit, or begin or end with it. */
  readonly visitCosts: Float64Array;
  readonly firstCosts: Float64Array;
  readonly lastCosts: Float64Array;
  readonly firstArrivals: Float64Array;
  /** The latest start of a visit that is the last. */
  readonly lastStarts: Float64Array;
  readonly opens: Float64Array;
  readonly closes: Float64Array;
  /** The same for all networks. */
  readonly loads: Float64Array;
  readonly capacity: number;
}

/** Over all the fleets' legs: 130 MB. */
const MOST_LEGS = 8e6;

/** Null if they would take more than the allowance, or too much memory. */
export function networksOf(instance: Instance, survey: Survey, goal: Goal, allowance: Allowance): Network[] | null {
  const { stops, figure } = goal;
  const { fleets, model, allowed, service } = instance;
  const each = (value: (stop: number, index: number) => number) => Float64Array.from(stops, value);
  const opens = each((stop) => Math.min(instance.startAt(stop, survey.soonestArrival[stop]), instance.close[stop]));
  const { loads, capacityOf } = tightestLoad(instance, stops);
  const neverWaits = (fleet: Fleet) =>
    !model.rules.has("release") &&
    stops.every((stop, at) => opens[at] <= Math.max(fleet.from, survey.soonestArrival[stop]));
  const [leaders, followers] = [0, 1].map((side) => new Set(model.before.map((pair) => pair[side])));
  const homes = earlierFleets(model, fleets);
  const changeCost = model.underWay?.changeCost ?? 0;
  const spaces = [...instance.measures.values()];
  const known = new Map<string, Legs>();
  const networks: Network[] = [];

  for (const [index, fleet] of fleets.entries()) {
    if (fleet.count === 0) continue;
    const { costs: rates, reloads, maxDuration } = fleet.agent;
    const costOf = (from: number, to: number) =>
      fleet.costs.between(from, to) === Infinity ? Infinity : figure === "cost" ? costOfLeg(fleet, from, to) || 0 : 0;
    const isScaled = figure === "cost" && fleet.travelCost > 0 && fleet.distanceCost + rates.duration === 0;
    const key = JSON.stringify([spaces.indexOf(fleet.costs), fleet.pace, fleet.cooldown, isScaled || rates]);
    if (!known.has(key) && (known.size + 1) * stops.length ** 2 > MOST_LEGS) return null;
    const legCost = isScaled ? (from: number, to: number) => fleet.costs.between(from, to) : costOf;
    const legs = known.get(key) ?? legsOf(instance, fleet, stops, opens, legCost, allowance);
    if (legs === null || !allowance.spend(stops.length ** 2)) return null;
    known.set(key, legs);

    const isWhole = reloads.length === 0;
    const [starts, ends] = [fleet.start, fleet.end].map((base) => [base, ...reloads.map(({ site }) => site)]);
    const least = (bases: number[], value: (base: number) => number) => Math.min(...bases.map(value));
    const ofRoute = { prize: 0, agents: +!fleet.progress, cost: rates.fixed + fleet.spent - fleet.idleCost }[figure];
    const opening = isWhole ? ofRoute : Math.min(0, ofRoute);
    const longest = neverWaits(fleet) ? maxDuration + model.rounding.deadline("proof", Number.MAX_VALUE) : Infinity;
    const until = Math.min(fleet.until, fleet.from + longest);
    const capacity = capacityOf(fleet);
    const lastStarts = each((stop) => {
      const home = least(ends, (end) => timeOfLeg(fleet, stop, end));
      return home === Infinity ? -Infinity : until - home - service[stop];
    });
    const closes = latestStarts(
      each((stop) => instance.close[stop]),
      lastStarts,
      legs,
    );
    networks.push({
      fleets: [index],
      count: isWhole ? fleet.count : stops.length,
      legs,
      rate: isScaled ? fleet.travelCost : 1,
      visitCosts: each((stop, at) => {
        if (allowed[stop]?.[index] === 0 || loads[at] > capacity || closes[at] < opens[at]) return Infinity;
        const change = (homes.get(stop) ?? index) === index ? 0 : changeCost;
        return figure === "cost" ? (rates.service + rates.duration) * service[stop] + change : 0;
      }),
      firstCosts: each((stop) =>
        isWhole && followers.has(stop) ? Infinity : opening + least(starts, (start) => costOf(start, stop)),
      ),
      lastCosts: each((stop) => (isWhole && leaders.has(stop) ? Infinity : least(ends, (end) => costOf(stop, end)))),
      firstArrivals: each((stop) => fleet.from + least(starts, (start) => timeOfLeg(fleet, start, stop))),
      lastStarts,
      opens,
      closes,
      loads,
      capacity,
    });
  }
  return networks;
}

function legsOf(
  { service, close, model }: Instance,
  fleet: Fleet,
  stops: readonly number[],
  opens: Float64Array,
  costOf: (from: number, to: number) => number,
  allowance: Allowance,
): Legs | null {
  const count = stops.length;
  const costs = new Float64Array(count * count);
  const durations = new Float64Array(count * count);
  for (let row = 0; row < count; row++) {
    if (!allowance.spend(5 * count)) return null;
    const from = stops[row];
    for (let column = 0, at = row * count; column < count; column++, at++) {
      const to = stops[column];
      durations[at] = Math.max(service[from] + timeOfLeg(fleet, from, to), fleet.cooldown);
      costs[at] = from !== to && opens[row] + durations[at] <= close[to] ? costOf(from, to) : Infinity;
    }
  }
  const placeOf = new Map(stops.map((stop, index) => [stop, index]));
  for (const pair of model.before) {
    const [first, second] = pair.map((stop) => placeOf.get(stop));
    if (first !== undefined && second !== undefined) costs[second * count + first] = Infinity;
  }
  return { costs, durations };
}

/** The latest start at each stop from which an end can be reached in time, by Dijkstra's search from the ends. */
function latestStarts(closes: Float64Array, lastStarts: Float64Array, { durations }: Legs): Float64Array {
  const count = closes.length;
  const latest = closes.map((close, stop) => Math.min(close, lastStarts[stop]));
  const waiting = Array.from(closes.keys()).filter((stop) => latest[stop] < closes[stop]);
  const relax = (settled: number) => {
    for (const stop of waiting) {
      const start = latest[settled] - durations[stop * count + settled];
      if (start > latest[stop]) latest[stop] = Math.min(start, closes[stop]);
    }
  };
  for (let stop = 0; stop < count; stop++) if (lastStarts[stop] >= closes[stop]) relax(stop);
  while (waiting.length > 0) {
    const next = waiting.reduce((best, stop, slot) => (latest[stop] > latest[waiting[best]] ? slot : best), 0);
    relax(waiting.splice(next, 1)[0]);
  }
  return latest;
}

/** Of all that adds up over a trip (a kind of load, of collection, or the visits), what needs the most trips. */
function tightestLoad({ model, fleets, party }: Instance, stops: readonly number[]) {
  const amounts = Array.from({ length: model.kinds }, (_, kind) =>
    (["load", "collect"] as const).map((field) => ({
      loads: Float64Array.from(stops, (stop) => model.stops[stop][field][kind]),
      capacityOf: ({ agent: { capacity } }: Fleet) => capacity[kind] + model.rounding.amount(party, capacity[kind]),
    })),
  );
  const visits = {
    loads: new Float64Array(stops.length).fill(1),
    capacityOf: ({ agent }: Fleet) => Math.min(agent.maxStops, stops.length),
  };
  const trips = ({ loads, capacityOf }: typeof visits) =>
    loads.reduce((sum, load) => sum + load, 0) / fleets.reduce((sum, fleet) => sum + capacityOf(fleet), 0);
  return amounts.flat().reduce((tightest, amount) => (trips(amount) > trips(tightest) ? amount : tightest), visits);
}

/** Of a path with at least one stop. */
export function costOfPath(
  { legs, rate, visitCosts, firstCosts, lastCosts }: Network,
  path: readonly number[],
): number {
  let cost = firstCosts[path[0]] + visitCosts[path[0]] + lastCosts[path[path.length - 1]];
  for (let at = 1; at < path.length; at++)
    cost += rate * legs.costs[path[at - 1] * visitCosts.length + path[at]] + visitCosts[path[at]];
  return cost;
}

/** The share of its capacity that a path takes: more than 1 if it is too heavy. */
export function fullnessOf({ loads, capacity }: Network, path: readonly number[]): number {
  return path.reduce((sum, stop) => sum + loads[stop], 0) / capacity || 0;
}

/** From a path's first visit to its last, at their soonest, over the time in which any visit can start. */
export function shareOfDay({ legs, opens, closes }: Network, path: readonly number[]): number {
  let time = opens[path[0]];
  for (let at = 1; at < path.length; at++)
    time = Math.max(opens[path[at]], time + legs.durations[path[at - 1] * opens.length + path[at]]);
  return (time - opens[path[0]]) / (Math.max(...closes) - Math.min(...opens)) || 0;
}

/**
 * One network for each kind of vehicle, whatever its bases and stops: it has every path of those that it stands for, at
 * no more cost. The bound is weaker, and a pricing takes fewer labellings.
 */
export function mergeNetworks({ fleets }: Instance, networks: readonly Network[]): Network[] {
  const merged: Network[] = [];
  for (const network of networks) {
    const at = merged.findIndex(
      (other) =>
        (["legs", "rate", "capacity"] as const).every((field) => other[field] === network[field]) &&
        !fleets[other.fleets[0]].progress === !fleets[network.fleets[0]].progress,
    );
    if (at < 0) {
      merged.push(network);
      continue;
    }
    const known = merged[at];
    const both = (
      field: `${"visit" | "first" | "last"}Costs` | "firstArrivals" | "lastStarts" | "closes",
      pick = Math.min,
    ) => known[field].map((value, stop) => pick(value, network[field][stop]));
    merged[at] = {
      ...known,
      fleets: [...known.fleets, ...network.fleets],
      count: known.count + network.count,
      visitCosts: both("visitCosts"),
      firstCosts: both("firstCosts"),
      lastCosts: both("lastCosts"),
      firstArrivals: both("firstArrivals"),
      lastStarts: both("lastStarts", Math.max),
      closes: both("closes", Math.max),
    };
  }
  return merged;
}

export function isInTime(
  { legs, firstArrivals, lastStarts, opens, closes }: Network,
  path: readonly number[],
): boolean {
  let time = 0;
  for (const [at, stop] of path.entries()) {
    time = Math.max(
      opens[stop],
      at === 0 ? firstArrivals[stop] : time + legs.durations[path[at - 1] * opens.length + stop],
    );
    if (time > closes[stop]) return false;
  }
  return time <= lastStarts[path[path.length - 1]];
}

/** No valid route has more, by its loads. */
export function mostVisitsIn({ loads, capacity }: Network): number {
  let total = 0;
  return loads.toSorted().filter((load) => {
    total += load;
    return total <= capacity;
  }).length;
}
