/**
 * A lower bound that holds over all legs. The prices climb on a few arcs a node. Where all pairs can be looked at, they
 * then are: a leg that weighs less than the duals allow lowers the bound by the difference and joins the arcs. Elsewhere
 * one more arc a node stands for all the legs that were never measured, at the least that they can cost.
 */
import type { Allowance } from "../../../core/budget.ts";
import { KBest } from "../../../structures/k-best.ts";
import type { Loop, Nearby, Network } from "../../directed/network.ts";
import { NONE } from "../../rules/visits.ts";
import type { Stepper } from "../cluster-steps.ts";
import { ArcList, Arcs } from "./arcs.ts";
import { neighbourArcs } from "./neighbour-arcs.ts";
import type { Relaxation } from "./relaxation.ts";
import { forEachRow } from "./slacks.ts";

const ARCS_PER_NODE = 6;
const STEPS = { count: 400, sizes: { first: 1.5, last: 0.01 } };
/** Choices bring many more prices to settle. */
const STEPS_WITH_CHOICES = { ...STEPS, count: 600 };
/** The last few tenths of a percent matter only where a proof may follow. */
const STEPS_BY_CLUSTERS = { small: 250, large: 125, mostSmall: 600 };
/** An assignment that comes to this share of a tour has prices that need only be refined. */
const CLOSE_ASSIGNMENT = 0.9;
/** All pairs are priced about as often as that takes a quarter of the time, but within these limits. */
const FEWEST_STAGES = 3;
const FEWEST_STAGES_BY_CLUSTERS = 5;
/** Pricing takes about as long as finding the first arcs did. Past this share of the effort, the fewest stages do. */
const DEAR_PRICING = 0.06;
const MOST_STAGES = 16;
const NODES_A_STEP = 10;
const WORK_PER_PAIR = 0.5;
/** Many legs may undercut the same dual, and each lowers the bound; weighing again with them settles that. */
const SETTLING_STAGES = 3;
const SETTLED = 1e-4;
/** Prices that keep less than this share of their value over all legs have run away, and are taken back. */
const RUNAWAY = 0.8;

export interface Ascent {
  relaxation: Relaxation;
  allowance: Allowance;
  expired: () => boolean;
  /** Hears of each computed value that holds over all legs. */
  onValue: (value: number) => void;
}

/** For a network with `nearby`. */
export function boundFromNearby(nearby: Nearby, { relaxation, allowance, onValue }: Ascent): void {
  const { network, prices } = relaxation;
  const arcs = nearbyArcs(network, nearby);
  const highest = network.halfTilt.reduce((most, height) => Math.max(most, height), 0);
  for (let node = 0; node < network.size; node++) prices[node] = highest - network.halfTilt[node];
  // A free end costs nothing from anywhere, so at first every visit would go there.
  if (network.visits.hasDepot) prices[0] += nearby.radius.toSorted()[network.size >> 1] % Infinity || 0;
  onValue(relaxation.climb(arcs, network.hasChoices ? STEPS_WITH_CHOICES : STEPS, allowance));
}

function nearbyArcs(network: Network, { width, heads, costs, radius }: Nearby): Arcs {
  const { precedence, hasDepot } = network.visits;
  const { visitOf } = network.nodes;
  const arcs = new ArcList();
  const add = (tail: number, head: number, cost: number) => {
    if (cost < network.missing && !precedence.forbids(visitOf[tail], visitOf[head])) arcs.add(tail, head, cost);
  };
  if (hasDepot) for (let head = 1; head < network.size; head++) add(0, head, network.cost(0, head));
  for (let tail = +hasDepot; tail < network.size; tail++) {
    if (hasDepot) add(tail, 0, network.cost(tail, 0));
    for (let slot = tail * width; slot < (tail + 1) * width && heads[slot] !== NONE; slot++) {
      add(tail, heads[slot], costs[slot]);
    }
    if (radius[tail] < Infinity) arcs.add(tail, network.size, radius[tail]);
  }
  return new Arcs(network.nodes, arcs);
}

/**
 * For a network without `nearby`, where the relaxation has the prices of an assignment that costs `floor`, if any.
 * The legs of `loop` keep the arcs connected. True if it ran to its end.
 */
export function boundFromAllPairs(loop: Loop, ascent: Ascent, floor = 0): boolean {
  const { relaxation, allowance, expired, onValue } = ascent;
  const { network, prices } = relaxation;
  const byClusters = !network.hasChoices && floor < CLOSE_ASSIGNMENT * relaxation.ceiling;
  if (byClusters) setFirstPrices(relaxation, loop);
  // At this price the root is entered once only, as in a tour.
  const rootPrice = relaxation.ceiling;
  for (let node = 0; node < network.nodes.firstOf[1]; node++) prices[node] += rootPrice;
  const next = new Int32Array(network.size).fill(NONE);
  for (const [position, node] of loop.entries()) next[node] = loop[(position + 1) % loop.length];

  const start: { arcs: Arcs; stepper?: Stepper } | null = byClusters
    ? neighbourArcs(relaxation, next, expired)
    : priceAllPairs(relaxation, next, null, expired);
  if (start === null) return false;
  const { small, large, mostSmall } = STEPS_BY_CLUSTERS;
  const plainSteps = network.hasChoices ? STEPS_WITH_CHOICES : STEPS;
  const steps = start.stepper ? { count: network.size <= mostSmall ? small : large, sizes: start.stepper } : plainSteps;
  const wanted = Math.min(MOST_STAGES, Math.round((steps.count * NODES_A_STEP) / network.size));
  const fewest = byClusters ? FEWEST_STAGES_BY_CLUSTERS : FEWEST_STAGES;
  const stages = allowance.used() > DEAR_PRICING ? FEWEST_STAGES : Math.max(fewest, wanted);
  // Arcs that are lacking do their harm early, so the early stages are short.
  const progressAt = (stage: number) => Math.min(1, stage / stages) ** (byClusters ? 2 : 1);
  let best = { value: -Infinity, prices: prices.slice() };
  for (let stage = 1, { arcs } = start; ; stage++) {
    const span = [progressAt(stage - 1), progressAt(stage)] as const;
    const share = stage < stages ? (span[1] - span[0]) / (1 - span[0]) : 1;
    const value = relaxation.climb(arcs, { ...steps, span }, allowance.part(share));
    if (!allowance.spend(WORK_PER_PAIR * network.size ** 2)) stage = Math.max(stage, stages);
    const pricing = priceAllPairs(relaxation, next, arcs, expired);
    if (pricing === null) return false;
    arcs = pricing.arcs;
    onValue(pricing.value);
    const isSettled = value - pricing.value <= SETTLED * Math.abs(value) || stage === stages + SETTLING_STAGES;
    if ((stage >= stages && isSettled) || pricing.value > relaxation.cutoff()) return true;
    if (byClusters && pricing.value < RUNAWAY * value) prices.set(best.prices);
    else if (pricing.value > best.value) best = { value: pricing.value, prices: prices.slice() };
  }
}

/**
 * They take out the tilt. Where `before` puts some visits ahead of all the rest, one leg crosses that barrier, and the
 * prices rise there by enough that the arborescence takes no more. Needs: no choices.
 */
function setFirstPrices({ network, prices, ceiling }: Relaxation, loop: Loop): void {
  for (const [node, height] of network.halfTilt.entries()) prices[node] = -height;
  if (network.visits.floating || network.visits.precedence.isEmpty) return;
  const passed = network.visits.precedence.barriersPassed(loop.subarray(1));
  const rise = ceiling / (1 + passed[passed.length - 1]);
  for (const [position, barriers] of passed.entries()) prices[loop[position + 1]] += barriers * rise;
}

/** The value over all legs, and the `weighed` arcs with those that undercut their duals most; at first, the lightest. */
function priceAllPairs(
  relaxation: Relaxation,
  next: Int32Array,
  weighed: Arcs | null,
  expired: () => boolean,
): { value: number; arcs: Arcs } | null {
  const { network } = relaxation;
  const { visitOf } = network.nodes;
  const arcs = new ArcList();
  const shortlist = new KBest(ARCS_PER_NODE);
  const lastTail = new Int32Array(network.size).fill(NONE);
  const shortfalls = new Float64Array(network.visits.count);
  let old = 0;
  const finished = forEachRow(relaxation, weighed !== null, expired, (tail, costs, slacks, least) => {
    const add = (head: number, cost: number) => {
      if (lastTail[head] !== tail) arcs.add(tail, head, cost);
      lastTail[head] = tail;
    };
    shortlist.clear();
    if (weighed !== null) shortlist.bar = 0;
    for (let head = tail + 1; head < slacks.length && least < shortlist.bar; head++)
      if (slacks[head] < shortlist.bar) shortlist.offer(head, slacks[head]);
    for (let head = 0; head < tail && least < shortlist.bar; head++)
      if (slacks[head] < shortlist.bar) shortlist.offer(head, slacks[head]);
    if (shortlist.count > 0) shortfalls[visitOf[tail]] = Math.min(shortfalls[visitOf[tail]], shortlist.keys[0]);
    for (let index = 0; index < shortlist.count; index++) add(shortlist.items[index], costs[shortlist.items[index]]);
    if (costs[0] < Infinity) add(0, costs[0]);
    if (next[tail] !== NONE) add(next[tail], network.cost(tail, next[tail]));
    for (; weighed !== null && old < weighed.count && weighed.tails[old] === tail; old++) {
      add(weighed.heads[old], weighed.costs[old]);
    }
  });
  if (!finished) return null;
  return {
    value: shortfalls.reduce((sum, shortfall) => sum + shortfall, relaxation.value),
    arcs: new Arcs(network.nodes, arcs),
  };
}
