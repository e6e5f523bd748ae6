/** Finds each node's nearest, where there are too many nodes to look at all pairs. All give null once `expired`. */
import type { GridSites, Sites } from "../../space/sites.ts";
import { KBest } from "../../structures/k-best.ts";
import { NONE } from "../rules/visits.ts";
import type { Nearby, Network } from "./network.ts";
import type { Nodes } from "./nodes.ts";

function emptyNearby({ count }: Nodes, width: number): Nearby {
  return {
    width,
    heads: new Int32Array(count * width).fill(NONE),
    costs: new Float64Array(count * width),
    radius: new Float64Array(count).fill(Infinity),
  };
}

function storeNearest({ width, heads, costs, radius }: Nearby, node: number, nearest: KBest): void {
  heads.set(nearest.items.subarray(0, nearest.count), node * width);
  costs.set(nearest.keys, node * width);
  radius[node] = nearest.bar;
}

/** The nearest of each node by the lighter weight of the two directions. Time: O(nodes²). */
export function nearbyEitherWay(network: Network, expired: () => boolean): Nearby | null {
  const { size, nodes, visits, missing, halfTilt } = network;
  const { symmetric } = visits.model.sites;
  const width = nearbyWidth(nodes);
  const nearby = emptyNearby(nodes, width);
  const nearest = new KBest(width);
  const weightOf = (from: number, to: number) => {
    const cost = network.cost(from, to);
    return cost < missing ? cost + (halfTilt[from] - halfTilt[to]) : Infinity;
  };
  for (let node = +visits.hasDepot; node < size; node++) {
    if ((node & 15) === 15 && expired()) return null;
    nearest.clear();
    for (let other = +visits.hasDepot; other < size; other++) {
      if (nodes.visitOf[other] === nodes.visitOf[node]) continue;
      const weight = symmetric ? weightOf(node, other) : Math.min(weightOf(node, other), weightOf(other, node));
      if (weight < nearest.bar) nearest.offer(other, weight);
    }
    storeNearest(nearby, node, nearest);
  }
  return nearby;
}

/** `siteOf` has a site of its own for each node, and NONE for the depot. Time: that of `sites.near`. */
export function nearbySites(
  nodes: Nodes,
  sites: Sites,
  siteOf: Int32Array,
  width: number,
  expired: () => boolean,
): Nearby | null {
  const { visitOf } = nodes;
  const among = siteOf.filter((site) => site !== NONE);
  const nodeOf = new Int32Array(sites.count);
  for (const [node, site] of siteOf.entries()) if (site !== NONE) nodeOf[site] = node;
  const index = sites.near(among);
  const nearby = emptyNearby(nodes, width);
  const nearest = new KBest(width);
  for (const site of among) {
    const node = nodeOf[site];
    if ((node & 63) === 63 && expired()) return null;
    nearest.clear();
    index.around(site, (other) => {
      if (visitOf[nodeOf[other]] !== visitOf[node]) nearest.offer(nodeOf[other], sites.cost(site, other));
      return nearest.bar;
    });
    storeNearest(nearby, node, nearest);
  }
  return nearby;
}

/**
 * A node here is a set of cells, and a cost the least between two sets. Each search ends once it has met the cells of
 * about `width` other nodes. Time: that of about `width` floods of the grid.
 */
export function nearbyCells(
  nodes: Nodes,
  { search }: GridSites,
  cellsOf: (node: number) => Int32Array | number[],
  width: number,
  expired: () => boolean,
): Nearby | null {
  const { visitOf, stopOf, firstOf } = nodes;
  const nodesAt = new Map<number, number[]>();
  const sited = [...stopOf.keys()].filter((node) => stopOf[node] !== NONE);
  let cellCount = 0;
  for (const node of sited) {
    for (const cell of cellsOf(node)) {
      if (nodesAt.get(cell)?.push(node) === undefined) nodesAt.set(cell, [node]);
      cellCount++;
    }
  }

  const { marks } = search.goalsAt([...nodesAt.keys()]);
  const nearby = emptyNearby(nodes, width);
  const listedFor = new Int32Array(nodes.count).fill(NONE);
  for (const node of sited) {
    if (expired()) return null;
    const found: number[] = [];
    const siblings = firstOf[visitOf[node] + 1] - firstOf[visitOf[node]];
    const count = Math.min(nodesAt.size, Math.ceil(((width + Math.min(width, siblings)) * cellCount) / sited.length));
    search.spread(cellsOf(node), { goals: { marks, count, found } });
    if (found.length === count && count < nodesAt.size) nearby.radius[node] = search.costs[found[count - 1]];
    let slot = node * width;
    listing: for (const cell of found) {
      for (const head of nodesAt.get(cell) ?? []) {
        if (visitOf[head] === visitOf[node] || listedFor[head] === node) continue;
        if (slot === (node + 1) * width) {
          nearby.radius[node] = search.costs[cell];
          break listing;
        }
        listedFor[head] = node;
        nearby.heads[slot] = head;
        nearby.costs[slot++] = search.costs[cell];
      }
    }
  }
  return nearby;
}

/** Room for about a dozen other visits, each with its share of the nodes. */
export function nearbyWidth({ count, firstOf }: Nodes): number {
  return Math.min(32, Math.round(12 * Math.sqrt(count / firstOf.length)));
}
