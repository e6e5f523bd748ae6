/**
 * A lower bound on tours with choices, from the duals of their subtour relaxation: each visit chooses nodes that add up
 * to 1, a node has twice as many legs as it is chosen, and cuts are added as they are found. It ignores `before`.
 * Any duals give a true bound: each visit takes the node whose own column and two legs have the least reduced cost.
 */
import { sumError } from "../../../core/rounding.ts";
import type { Loop, Nearby, Network } from "../../directed/network.ts";
import { NONE } from "../../rules/visits.ts";
import type { Ascent } from "../directed/bound.ts";
import { Bregman } from "./bregman.ts";
import { Columns, KIND } from "./columns.ts";
import { addPairCuts, addSubtourCuts } from "./cuts.ts";

const ROUNDS = 40;
const SWEEPS = 8;
const ENTRIES_PER_WORK = 6;
/** In typical changes. */
const TEMPERATURES = { first: 0.25, last: 0.005 };

/**
 * Returns the reduced cost of choosing each node. `scale` is a typical change in cost. Needs: 3 visits or more, and that
 * no leg between two nodes weighs less, in either direction, than `nearby` says.
 */
export function boundChoices(
  network: Network,
  nearby: Nearby,
  scale: number,
  { allowance, onValue }: Pick<Ascent, "allowance" | "onValue">,
): Float64Array {
  const columns = new Columns(network, nearby);
  const program = degreeProgram(columns);
  const { first, last } = TEMPERATURES;
  const rest = allowance.part(1);
  for (let round = 0; ; round++) {
    const { constant, terms, size } = program.price();
    const value = constant + leastReducedCost(columns, program.reducedCosts);
    onValue(value < Infinity ? value - sumError(terms, size + Math.abs(value)) : value);
    const progress = Math.max(round / ROUNDS, rest.used());
    if (progress >= 1) return program.reducedCosts.slice(0, network.size);
    if (round > 0) addPairCuts(columns, program);
    if (round > 1) addSubtourCuts(columns, program);
    program.ascend(scale * first * (last / first) ** progress, SWEEPS);
    rest.spend(program.work / ENTRIES_PER_WORK);
    program.work = 0;
  }
}

/** The equations, with duals at which each node pays for half of its cheapest edge, twice. */
function degreeProgram(columns: Columns): Bregman {
  const { network, graph, costs, firstEdge } = columns;
  const { size, nodes, visits } = network;
  const program = new Bregman(costs);
  const { sides } = program;
  const halves = new Float64Array(size);
  for (let node = +visits.hasDepot; node < size; node++) {
    let least = costs[KIND.far * size + node];
    for (let column = node + size; column < firstEdge; column += size) sides.add(column);
    for (let slot = graph.firsts[node]; slot < graph.firsts[node + 1]; slot++) {
      sides.add(columns.edgeAt(slot));
      least = Math.min(least, costs[columns.edgeAt(slot)] / 2);
    }
    sides.endSide();
    sides.add(node);
    halves[node] = least < Infinity ? least : 0;
    program.endEquation(2, halves[node]);
  }
  const chooseOne = (kind: number, first: number, end: number) => {
    let least = Infinity;
    for (let node = first; node < end; node++) {
      sides.add(kind * size + node);
      least = Math.min(least, costs[kind * size + node] + (kind === KIND.chosen ? 2 : -1) * halves[node]);
    }
    sides.endSide();
    program.endEquation(0, least < Infinity ? least : 0);
  };
  for (let visit = +visits.hasDepot; visit < visits.count; visit++) {
    chooseOne(KIND.chosen, nodes.firstOf[visit], nodes.firstOf[visit + 1]);
  }
  for (const kind of visits.hasDepot ? [KIND.first, KIND.last] : []) chooseOne(kind, 1, size);
  return program;
}

/** Of any tour. An edge's reduced cost is split between its ends, and the depot pays the least of each of its legs. */
function leastReducedCost(columns: Columns, reducedCosts: Float64Array): number {
  const { size, nodes, visits } = columns.network;
  const { firsts } = columns.graph;
  const leastOfKind = (kind: number) =>
    reducedCosts.subarray(kind * size + 1, (kind + 1) * size).reduce((least, cost) => Math.min(least, cost));
  const [leastFirst, leastLast] = visits.hasDepot ? [leastOfKind(KIND.first), leastOfKind(KIND.last)] : [0, 0];
  let sum = leastFirst + leastLast;
  for (let visit = +visits.hasDepot; visit < visits.count && sum < Infinity; visit++) {
    let least = Infinity;
    for (let node = nodes.firstOf[visit]; node < nodes.firstOf[visit + 1]; node++) {
      let best = reducedCosts[KIND.far * size + node];
      let second = best;
      const end = firsts[node + 1];
      for (let slot = firsts[node]; slot < end + 2 * +visits.hasDepot; slot++) {
        const half =
          slot < end
            ? reducedCosts[columns.edgeAt(slot)] / 2
            : reducedCosts[(KIND.first + slot - end) * size + node] - (slot === end ? leastFirst : leastLast);
        if (half >= second) continue;
        second = Math.max(best, half);
        best = Math.min(best, half);
      }
      least = Math.min(least, reducedCosts[node] + best + second);
    }
    sum += least;
  }
  return sum;
}

/** `loop` through the nodes of least reduced cost. A stop that some pair binds neither comes nor goes. */
export function withLikeliestNodes({ nodes, visits }: Network, loop: Loop, reducedCosts: Float64Array): Loop {
  const { firstOf, visitOf, stopOf } = nodes;
  const isFree = (node: number) => stopOf[node] !== NONE && visits.precedence.isFree(stopOf[node]);
  return loop.map((present) => {
    let likeliest = present;
    for (let node = firstOf[visitOf[present]]; node < firstOf[visitOf[present] + 1]; node++) {
      if (reducedCosts[node] < reducedCosts[likeliest] && isFree(node) && isFree(present)) likeliest = node;
    }
    return likeliest;
  });
}
