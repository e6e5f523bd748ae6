/**
 * A bound for tours in which `before` forces long chains of stops. Where no detour is a shortcut, a tour costs at least
 * as much as the best one through some of its stops: here the dearest chain, and the dearest that is left beside it,
 * interleaved at the least cost by a dynamic programme. Time: O(pairs + the product of the chains' lengths).
 * Source: Kubo and Kasugai, "The precedence constrained traveling salesman problem", 1991, for one chain.
 */
import { safeBound } from "../../core/rounding.ts";
import type { Loop, Network } from "../directed/network.ts";
import { NONE } from "../rules/visits.ts";

const MOST_STATES = 250_000;

/** `loop` must honour `before`. 0 where the space promises too little. */
export function chainBound(network: Network, loop: Loop): number {
  const { model, count, floating } = network.visits;
  const { triangleSlack } = model.sites;
  if (network.estimated || triangleSlack === Infinity) return 0;
  const isOnlyNode = (node: number) => {
    const { firstOf, visitOf } = network.nodes;
    return firstOf[visitOf[node] + 1] - firstOf[visitOf[node]] === 1;
  };
  const root = !floating && isOnlyNode(0) ? 0 : NONE;
  const nodes = Array.from(loop).filter(
    (node) => node !== root && isOnlyNode(node) && network.nodes.stopOf[node] !== NONE,
  );
  const first = dearestChain(network, nodes);
  const taken = new Set(first);
  const second = dearestChain(
    network,
    nodes.filter((node) => !taken.has(node)),
  );
  const least = cheapestInterleaving(network, root, first, second.slice(0, MOST_STATES / (first.length + 1)));
  return least < network.missing ? safeBound(least - count * triangleSlack, count, model.sites, least) : 0;
}

interface Chain {
  node: number;
  cost: number;
  rest?: Chain;
}

/** Among `nodes`, which are in an order that honours `before`. */
function dearestChain(network: Network, nodes: number[]): number[] {
  const { stopOf } = network.nodes;
  const chains = new Map<number, Chain>();
  let dearest: Chain | undefined;
  for (const node of nodes.toReversed()) {
    const chain: Chain = { node, cost: 0 };
    for (const stop of network.visits.precedence.later[stopOf[node]]) {
      const rest = chains.get(stop);
      const cost = rest ? network.cost(node, rest.node) + rest.cost : -1;
      if (cost >= chain.cost) [chain.cost, chain.rest] = [cost, rest];
    }
    chains.set(stopOf[node], chain);
    if (chain.cost > (dearest?.cost ?? -1)) dearest = chain;
  }
  const members: number[] = [];
  for (let chain = dearest; chain; chain = chain.rest) members.push(chain.node);
  return members;
}

/** From the root and back to it, or between free ends if it is NONE. */
function cheapestInterleaving(network: Network, root: number, first: number[], second: number[]): number {
  const { visitOf } = network.nodes;
  const cost = (from: number, to: number) => (from === NONE || to === NONE || from === to ? 0 : network.cost(from, to));
  const waits = (node: number, rival = NONE) =>
    rival !== NONE && network.visits.precedence.precedes(visitOf[rival], visitOf[node]);
  const [ones, others] = [first, second].map((chain) => [root, ...chain]);
  // With i of the first chain made and j of the second, entry j is the least cost that ends in the one or in the other.
  const inOne = new Float64Array(others.length).fill(Infinity);
  const inOther = new Float64Array(others.length).fill(Infinity);
  const onTo = (node: number, i: number, j: number) =>
    Math.min(inOne[j] + cost(ones[i], node), inOther[j] + cost(others[j], node));
  inOne[0] = 0;
  for (let i = 0; i < ones.length; i++) {
    for (let j = 0; j < others.length; j++) {
      if (i > 0) inOne[j] = waits(ones[i], others[j + 1]) ? Infinity : onTo(ones[i], i - 1, j);
      if (j > 0) inOther[j] = waits(others[j], ones[i + 1]) ? Infinity : onTo(others[j], i, j - 1);
    }
  }
  return onTo(root, first.length, second.length);
}
