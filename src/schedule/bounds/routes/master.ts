/**
 * The set-partitioning program over all ng-routes, and its Lagrangian bound. Any duals at all give a true bound, since
 * the labelling prices every route, and a plan's routes end at different stops. Time: one labelling a network.
 * Source: Lübbecke and Desrosiers, "Selected topics in column generation", 2005, section 2.1.
 */
import type { Allowance } from "../../../core/budget.ts";
import { exactSum } from "../../../core/exact-sum.ts";
import { sumError } from "../../../core/rounding.ts";
import type { Draft } from "../../draft.ts";
import type { Instance } from "../../instance.ts";
import type { Survey } from "../survey.ts";
import { waysOn } from "./completion.ts";
import type { Goal } from "./goal.ts";
import { Labelling, type Path, type Prices, priceOfPath } from "./labelling.ts";
import { costOfPath, mergeNetworks, mostVisitsIn, type Network, networksOf } from "./network.ts";

/** Both are finite, and no coefficient is negative. */
export interface Range {
  lower: number;
  upper: number;
}

/** A further row, which every plan that the bound speaks of keeps. */
export interface Cut extends Range {
  coefficient(path: Path): number;
  /** Takes the dual, times the coefficient, off the price of every path in the network. */
  charge(dual: number, prices: Prices, network: number): void;
}

/** A path or, with none, the skipping of a stop. */
export interface Column {
  readonly path?: Path;
  readonly cost: number;
  readonly indices: readonly number[];
  readonly values: readonly number[];
}

export interface Pricing {
  /** True only of an exact pricing. */
  readonly bound: number;
  /** The cheapest paths whose reduced cost is negative, the cheapest first. */
  readonly paths: Path[];
  /** For each network, the least reduced cost, leaving out the dual of its own row. */
  readonly cheapest: number[];
  /** For each network: a plan with a path of reduced cost c, likewise, has a sum of at least `bound + c - displaced`. */
  readonly displaced: number[];
  /** As they were used. */
  readonly duals: Float64Array;
}

/** For each stop, the cheapest path that ends there. */
interface Ends {
  readonly endCosts: Float64Array;
  stopsTo(last: number): readonly number[];
}

const MOST_STOPS = 2000;
/** If networks with so many legs take more than this share of the allowance to set up, they are merged. */
const MANY_LEGS = 200_000;
const MOST_SET_UP = 0.01;
/** So that no sum of them overflows. */
const LARGEST_DUAL = 1e290;

/** Its rows are: one for each stop, one for each network, one for the prize that is missed, and the cuts. */
export class Master {
  readonly goal: Goal;
  readonly networks: readonly Network[];
  readonly labelling: Labelling;
  readonly rows: Range[];
  readonly firstCut: number;
  readonly skips: Column[];
  readonly instance: Instance;
  /** For each network: once they are few enough to list, the only routes that a better plan can have. */
  listed: (readonly number[])[][] | undefined;
  private readonly mostVisits: number;

  private constructor(instance: Instance, goal: Goal, networks: Network[], best: Draft, mostLabels: number) {
    const { stops, skipCosts, prizeToSpare, fewestRoutes, mostRoutes } = goal;
    this.instance = instance;
    this.goal = goal;
    this.networks = networks;
    this.mostVisits = Math.max(...networks.map(mostVisitsIn));
    this.labelling = new Labelling(networks, this.pathsOf(best), mostLabels);

    const isFresh = networks.map(({ fleets }) => instance.fleets[fleets[0]].progress === undefined);
    const most = instance.model.rules.has("reloads") ? stops.length : mostRoutes;
    const fewest = isFresh.length === 1 && isFresh[0] ? fewestRoutes : 0;
    const largestPrize = stops.reduce((largest, stop) => Math.max(largest, instance.prize[stop]), 0);
    const minds = prizeToSpare < Infinity;
    this.rows = [
      ...stops.map(() => ({ lower: 1, upper: 1 })),
      ...networks.map(({ count }, index) => ({ lower: fewest, upper: isFresh[index] ? Math.min(count, most) : count })),
      { lower: 0, upper: minds ? prizeToSpare / largestPrize : 1 },
    ];
    this.firstCut = this.rows.length;
    if (networks.length > 1) this.rows.push(routeCount(isFresh, fewestRoutes, most));
    this.skips = stops.flatMap((stop, index) => {
      if (skipCosts[index] === Infinity) return [];
      const share = minds ? instance.prize[stop] / largestPrize : 0;
      const length = share > 0 ? 2 : 1;
      return {
        cost: skipCosts[index],
        indices: [index, this.firstCut - 1].slice(0, length),
        values: [1, share].slice(0, length),
      };
    });
  }

  /** Null if the problem is too large for the allowance. Needs: ROUTE_RULES, and that `best` is a whole plan. */
  static of(instance: Instance, survey: Survey, goal: Goal, best: Draft, mostLabels: number, allowance: Allowance) {
    if (goal.stops.length === 0 || goal.stops.length > MOST_STOPS) return null;
    const networks = networksOf(instance, survey, goal, allowance);
    if (!networks?.length) return null;
    const isTooMuch = networks.length * goal.stops.length ** 2 > MANY_LEGS && allowance.used() > MOST_SET_UP;
    return new Master(instance, goal, isTooMuch ? mergeNetworks(instance, networks) : networks, best, mostLabels);
  }

  /** A path for each trip. */
  pathsOf({ routes }: Pick<Draft, "routes">): Path[] {
    const placeOf = new Map(this.goal.stops.map((stop, index) => [stop, index]));
    return routes.flatMap(({ fleet, order }) => {
      const trips: number[][] = [[]];
      for (const code of order) {
        if (code < 0) trips.push([]);
        else trips[trips.length - 1].push(placeOf.get(code) as number);
      }
      const network = this.networks.findIndex(({ fleets }) => fleets.includes(fleet));
      return trips.filter((stops) => stops.length > 0).map((stops) => ({ network, stops }));
    });
  }

  /** False for a path that has been ruled out since it was priced. */
  admits(path: Path): boolean {
    const { labelling, networks, listed } = this;
    if (listed && (new Set(path.stops).size < path.stops.length || labelling.exceeds(path))) return false;
    return labelling.admits(path) && costOfPath(networks[path.network], path.stops) < Infinity;
  }

  columnOf(path: Path): Column {
    const { rows, goal } = this;
    const indices = [goal.stops.length + path.network];
    const values = [1];
    for (const stop of path.stops) {
      const at = indices.indexOf(stop);
      if (at >= 0) values[at]++;
      else values[indices.push(stop) - 1] = 1;
    }
    for (let row = this.firstCut; row < rows.length; row++) {
      const value = (rows[row] as Cut).coefficient(path);
      if (value > 0) values[indices.push(row) - 1] = value;
    }
    return { path, cost: costOfPath(this.networks[path.network], path.stops), indices, values };
  }

  /** Null if the allowance or the memory ends first. */
  price(given: Float64Array, exact: boolean, mostPaths: number, allowance: Allowance): Pricing | null {
    const { rows, goal } = this;
    const stopCount = goal.stops.length;
    const duals = Float64Array.from(rows, ({ lower }, row) =>
      Math.abs(given[row]) < LARGEST_DUAL && (lower > 0 || given[row] < 0) ? given[row] : 0,
    );
    const terms = [goal.constant, ...this.skips.map((skip) => Math.min(0, reducedCost(skip, duals)))];
    // The most that a plan's reduced costs can add up, and take off.
    let [added, taken] = [goal.incumbent + goal.constant, 0];
    for (const [row, { lower, upper }] of rows.entries()) {
      if (row >= stopCount && row < this.firstCut - 1) continue;
      terms.push(duals[row] * (duals[row] > 0 ? lower : upper));
      if (duals[row] > 0) taken += duals[row] * upper;
      else added -= duals[row] * upper;
    }

    const found: { path: Path; cost: number }[] = [];
    const cheapest: number[] = [];
    const displaced = this.networks.map(() => 0);
    for (const network of this.networks.keys()) {
      this.setPrices(duals, network);
      allowance.spend(stopCount * (stopCount + 100));
      const ends = this.listed
        ? this.inspect(this.listed[network], allowance)
        : this.search(this.networks[network], exact, duals[stopCount + network], allowance);
      if (ends === null) return null;
      const { endCosts } = ends;
      const { lower, upper } = rows[stopCount + network];
      const order = Array.from(endCosts.keys()).sort((a, b) => endCosts[a] - endCosts[b] || 0);
      cheapest.push(endCosts[order[0]]);
      for (const [rank, last] of order.entries()) {
        if (rank < upper && (rank < lower || endCosts[last] < 0)) {
          terms.push(endCosts[last]);
          if (rank + 1 === upper || endCosts[last] > 0) displaced[network] = endCosts[last];
        }
        const cost = endCosts[last] - duals[stopCount + network];
        if (cost < 0 && rank < mostPaths) found.push({ path: { network, stops: ends.stopsTo(last) }, cost });
      }
    }
    allowance.spend(found.reduce((work, { path }) => work + 100 + 30 * path.stops.length, 1000));
    const value = exactSum(terms);
    // A route's reduced cost takes a rounding for each of its stops, and two for each cut that is charged.
    const charged = duals.subarray(this.firstCut).filter((dual) => dual !== 0).length;
    const error = sumError(this.mostVisits + 2 * charged, Math.max(added, taken));
    const paths = found.sort((a, b) => a.cost - b.cost).map(({ path }) => path);
    return {
      bound: terms.includes(Infinity) ? Infinity : Number.isFinite(value - error) ? value - error : -Infinity,
      paths: paths.slice(0, mostPaths),
      cheapest,
      displaced,
      duals,
    };
  }

  /** A path that costs `most` or more may be left out, and its cost understated. */
  private search(network: Network, exact: boolean, most: number, allowance: Allowance): Ends | null {
    const { labelling } = this;
    if (!labelling.isRich || !exact)
      return labelling.search(network, exact ? "exact" : "quick", allowance) ? labelling : null;
    const rest = waysOn(labelling, network, "plain", allowance);
    if (rest === null || !labelling.search(network, "exact", allowance, { rest, most })) return null;
    return {
      endCosts: labelling.endCosts.map((cost) => Math.min(cost, most)),
      stopsTo: (last) => labelling.stopsTo(last),
    };
  }

  private inspect(routes: readonly (readonly number[])[], allowance: Allowance): Ends | null {
    if (!allowance.spend(30 * routes.length)) return null;
    const { prices } = this.labelling;
    const endCosts = prices.lastCosts.map(() => Infinity);
    const cheapest: (readonly number[])[] = [];
    for (const stops of routes) {
      const last = stops[stops.length - 1];
      const cost = priceOfPath(prices, stops) + prices.lastCosts[last];
      if (cost < endCosts[last]) [endCosts[last], cheapest[last]] = [cost, stops];
    }
    return { endCosts, stopsTo: (last) => cheapest[last] };
  }

  setPrices(duals: Float64Array, network: number): void {
    const { legs, rate, visitCosts, firstCosts, lastCosts } = this.networks[network];
    const { prices } = this.labelling;
    const { legCosts } = prices;
    const { costs } = legs;
    const count = visitCosts.length;
    const visits = visitCosts.map((cost, stop) => cost - duals[stop]);
    for (let from = 0, at = 0; from < count; from++) {
      prices.firstCosts[from] = firstCosts[from] + visits[from];
      for (let to = 0; to < count; to++, at++) legCosts[at] = rate * costs[at] + visits[to];
    }
    prices.lastCosts.set(lastCosts);
    for (const array of [prices.penalties, prices.cutMembers, prices.cutMemories]) array.fill(0);
    for (let row = this.firstCut; row < duals.length; row++)
      if (duals[row] !== 0) (this.rows[row] as Cut).charge(duals[row], prices, network);
  }
}

export function reducedCost({ cost, indices, values }: Column, duals: Float64Array): number {
  let reduced = cost;
  for (let at = 0; at < indices.length; at++) reduced -= values[at] * duals[indices[at]];
  return reduced;
}

/** Over the networks that are `counted`. */
export function routeCount(counted: readonly boolean[], lower: number, upper: number): Cut {
  return {
    lower,
    upper,
    coefficient: ({ network }) => +counted[network],
    charge(dual, { firstCosts }, network) {
      if (counted[network]) for (let stop = 0; stop < firstCosts.length; stop++) firstCosts[stop] -= dual;
    },
  };
}
