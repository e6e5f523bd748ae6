/**
 * A minimum-cost flow between two lists of places, by column generation from coarse to fine: the network simplex sees
 * only the pairs that pricing finds worth a look. Memory: O(places), and one copy of the costs if they are a table.
 */
import type { Masses } from "../../core/masses.ts";
import { Random } from "../../core/random.ts";
import { AS_GIVEN, safeBound } from "../../core/rounding.ts";
import { isIndex } from "../../core/validate/values.ts";
import type { PairCosts } from "../../space/pair-costs.ts";
import { countingUp } from "../../structures/indices.ts";
import { type Potentials, withKernel } from "../network.ts";
import { Precision } from "../precision.ts";
import { type Duals, type Flow, type Guess, type Move, merged, priced, pricesAt, type Solution } from "../result.ts";
import type { Draft, FlowRun } from "../run.ts";
import { completed } from "./completion.ts";
import { Multiscale } from "./multiscale.ts";
import { GROUP, type Nodes, nodesOf, nodesOfPlaces } from "./nodes.ts";
import { lieApart, orderAlongRays } from "./rays.ts";
import type { RestrictedProblem, Start, Tools } from "./restricted.ts";
import { findShortage } from "./shortage.ts";
import { Shortlists } from "./shortlists.ts";
import { type Source, splitsPlaces, withSource } from "./source.ts";

const FINISHING_MS_PER_PLACE = 0.004;
/** With no more places than this, even a run that is already late completes a flow. */
const QUICK_PLACES = 2000;
/** With this many places a side, a problem so many steps coarser is solved first, only to find the rays. */
const FEWEST_FOR_RAYS = 1500;
const RAY_DEPTH = 2;

/** Undefined if the run ends without a proof. */
export function flowByPairs(
  masses: Masses,
  costs: PairCosts,
  run: FlowRun,
  { seed, guess }: { seed: number; guess?: Guess },
): Solution | undefined {
  const random = new Random(seed);
  const { pause } = run;
  // Until a table has been read, any cost may be negative.
  if (costs.sites === undefined) run.draft = { bound: () => -Infinity };
  return run.solve(() =>
    withSource(costs, masses, random, pause, (source) =>
      withKernel((kernel) =>
        new PairFlow(masses, { kernel, source, whole: masses.whole, pause }).solve(random, run, guess),
      ),
    ),
  );
}

class PairFlow implements Draft {
  private readonly masses: Masses;
  private readonly tools: Tools;
  /** The places of each side that have mass. */
  private readonly active: [Int32Array, Int32Array];
  private nodes: Nodes | undefined;
  private multiscale: Multiscale | undefined;
  private restricted: RestrictedProblem | undefined;

  constructor(masses: Masses, tools: Tools) {
    this.masses = masses;
    this.tools = tools;
    this.active = [placesWith(masses.supply.most, true), placesWith(masses.demand.most, true)];
  }

  solve(random: Random, run: FlowRun, guess: Guess | undefined): Solution | undefined {
    const { masses, tools, active } = this;
    const { source } = tools;
    const { costs } = source;
    run.draft = this;
    run.reserve(FINISHING_MS_PER_PLACE * (active[0].length + active[1].length));
    if (active[0].length + active[1].length > QUICK_PLACES) tools.pause();
    this.nodes = nodesOf(masses, [tools.source.sort(active[0], 0), tools.source.sort(active[1], 1)]);
    // Merged places would have next to no pairs of a sparse problem.
    const flat = costs.sparse && { moves: [] };
    const start = (guess && startFrom(guess, this.nodes, costs)) ?? flat;
    this.multiscale = new Multiscale(this.nodes, source, random, start);
    const large = Math.min(active[0].length, active[1].length) >= FEWEST_FOR_RAYS;
    if (large && !start && source.plane && !splitsPlaces(masses) && lieApart(this.nodes, source.plane)) {
      this.multiscale.solveDownTo(RAY_DEPTH, tools);
      const { nodes } = this;
      const rays = { moves: this.multiscale.sketch(), groupSize: GROUP ** RAY_DEPTH, ends: source.plane };
      const inStrips = (side: number) =>
        orderAlongRays(nodes, side, rays, GROUP, tools.pause).map((node) => nodes.places[side * nodes.rows + node]);
      this.nodes = nodesOf(masses, [inStrips(0), inStrips(1)]);
      this.multiscale = new Multiscale(this.nodes, source, random);
    }
    const restricted = this.multiscale.descend(tools);
    this.restricted = restricted;
    for (;;) {
      if (restricted.round()) continue;
      if (restricted.hasStranded()) {
        const finding = findShortage(restricted, tools);
        if (typeof finding === "object") return { shortage: finding };
        if (finding === "way") restricted.raisePenalty();
        else restricted.sharpen();
      } else {
        const solution = this.prove(restricted);
        if (solution !== undefined || !restricted.sharpen()) return solution;
      }
    }
  }

  bound(): number {
    const { lowest } = this.tools.source;
    const atLowest = safeBound(lowest < Infinity ? this.masses.total * lowest : 0, 1, { legError: AS_GIVEN, parts: 0 });
    return Math.max(this.restricted?.bound ?? -Infinity, atLowest) + 0;
  }

  /** Completes the restricted problem's flow and, while that strands mass, the last coarse one too: the cheaper. */
  feasibleFlow(checkClock: () => void): Flow | undefined {
    const { restricted, masses, active } = this;
    const { costs } = this.tools.source;
    const pause = active[0].length + active[1].length > QUICK_PLACES ? checkClock : () => {};
    pause();
    const nodes = this.nodes ?? nodesOf(masses, active);
    const allowed = (row: number, col: number) => costs.cost(nodes.places[row], nodes.places[col]) < Infinity;
    restricted?.network.readBack();
    const starts = restricted === undefined || restricted.hasStranded() ? [this.multiscale?.sketch() ?? []] : [];
    if (restricted !== undefined) starts.push(restricted.moves());
    let best: Flow | undefined;
    for (const start of starts) {
      pause();
      const moves = completed(nodes, masses.whole, start, allowed);
      const flow = moves && this.betweenPlaces(nodes, moves, pause);
      if (flow !== undefined && flow.cost < (best?.cost ?? Infinity)) best = flow;
    }
    return best;
  }

  /** Undefined if rounding leaves room for doubt. */
  private prove(restricted: RestrictedProblem): Solution | undefined {
    const { nodes, network, violation } = restricted;
    const moves = restricted.moves();
    const precision = new Precision(network);
    for (const { from, to, amount } of moves) precision.add(from, to, restricted.cost(from, to), amount);
    const potentials = network.totalPotentials(restricted.zeroNode);
    if (!precision.suffices(this.masses, potentials.values.subarray(0, nodes.count), violation)) return undefined;
    return {
      flow: this.betweenPlaces(nodes, moves),
      duals: dualsOf(this.masses, nodes, potentials, this.tools.source),
      violation,
    };
  }

  private betweenPlaces({ places }: Nodes, moves: Move[], pause?: () => void): Flow {
    const { costs } = this.tools.source;
    const origins = new Int32Array(moves.map(({ from }) => places[from]));
    const destinations = new Int32Array(moves.map(({ to }) => places[to]));
    const amounts = new Float64Array(moves.map(({ amount }) => amount));
    return priced(merged({ origins, destinations, amounts }, Math.max(costs.rows, costs.cols), pause), costs, pause);
  }
}

/** Undefined if the guess has no price for any row. */
function startFrom({ supply, moves }: Guess, nodes: Nodes, costs: PairCosts): Start | undefined {
  const potentialOf = (place: number) => (Number.isNaN(supply[place]) ? Infinity : -supply[place]);
  const rowPotentials = Float64Array.from(nodes.places.subarray(0, nodes.rows), potentialOf);
  if (!rowPotentials.some(Number.isFinite)) return undefined;
  const [rowAt, colAt] = nodesOfPlaces(nodes, costs);
  const nodeAt = (side: Int32Array, place: unknown) => (isIndex(place, side.length) ? side[place] : -1);
  const between = Array.from(moves, (move) => ({
    from: nodeAt(rowAt, move?.from),
    to: nodeAt(colAt, move?.to),
    amount: 0,
  }));
  return { rowPotentials, moves: between.filter(({ from, to }) => from >= 0 && to >= 0) };
}

function placesWith(masses: Float64Array, someMass: boolean): Int32Array {
  return countingUp(masses.length).filter((place) => masses[place] > 0 === someMass);
}

function dualsOf(masses: Masses, nodes: Nodes, { values, remainders }: Potentials, source: Source): Duals {
  // Where a place has two nodes, the required one comes first, and its price is the place's.
  const nodeAt = nodesOfPlaces(nodes, source.costs);
  const pricesOf = (potentials: Float64Array) => ({
    supply: pricesAt(nodeAt[0], potentials, -1),
    demand: pricesAt(nodeAt[1], potentials),
  });
  const prices = pricesOf(values);
  const [idleRows, idleCols] = [masses.supply, masses.demand].map(({ most }) => placesWith(most, false));
  if (idleRows.length > 0) priceIdle(prices, source, idleRows, source.sort(placesWith(masses.demand.most, true), 1), 0);
  if (idleCols.length > 0) priceIdle(prices, source, source.sort(countingUp(prices.supply.length), 0), idleCols, 1);
  return { ...prices, ...(remainders && { remainders: pricesOf(remainders) }) };
}

/** Gives the senders (side 0) or the receivers, which have no mass, the best prices that the other side's allow. */
function priceIdle(
  { supply, demand }: Duals,
  source: Source,
  senders: Int32Array,
  receivers: Int32Array,
  side: number,
) {
  const rows = senders.length;
  const places = Int32Array.from([...senders, ...receivers]);
  const count = places.length;
  const potentials = Float64Array.from(places, (place, node) => (node < rows ? -supply[place] : demand[place]));
  const nodes = { rows, count, places, masses: new Float64Array(0), optional: { start: 0, end: 0 } };
  const lists = new Shortlists(nodes, side === 0, 1, Infinity);
  source.pricerOf(nodes).scan(potentials, lists);
  const prices = side === 0 ? supply : demand;
  for (let node = lists.first; node < lists.end; node++) prices[places[node]] = lists.lowest(node) + 0;
}
