/**
 * The minimum spanning tree over all pairs of points, when an edge weighs its cost and the penalties of its ends.
 * Each round finds every part's cheapest way out in a tree of boxes that know their least penalty and, if all their
 * points lie in one part, which. Source: Bentley and Friedman, "Fast algorithms for constructing minimal spanning trees
 * in coordinate spaces", 1978, with Borůvka's rounds. Time: about O(n log² n).
 */
import { type BoxTree, LEAF_SIZE } from "../../structures/box-tree.ts";
import { DisjointSets } from "../../structures/disjoint-sets.ts";
import { Edges, NO_NODE } from "../../structures/sparse-graph.ts";

const MIXED = -1;

interface Costs {
  cost(a: number, b: number): number;
  leastCost(distance: number): number;
  /** False where no tour has an edge from the point to the other, or to any in the box. */
  mayJoin(point: number, other: number): boolean;
  mayJoinBox(point: number, box: number): boolean;
}

/** Null if `expired` cuts it short. */
export function pointSpanningTree(tree: BoxTree, costs: Costs, penalties: Float64Array, expired: () => boolean) {
  const { pointCount, firstLeaf, stack } = tree;
  const boxPenalties = leastInBoxes(tree, penalties);
  const sets = new DisjointSets(pointCount);
  const parts = new Int32Array(pointCount);
  const boxParts = new Int32Array(2 * firstLeaf).fill(MIXED);
  /** For each point, a weight below which it has no edge out of its part, and the edge's other end if one has it. */
  const reaches = new Float64Array(pointCount).fill(-Infinity);
  const targets = new Int32Array(pointCount).fill(NO_NODE);
  /** For each part, the point with the cheapest edge out so far. */
  const exits = new Int32Array(pointCount);
  const exitWeight = (part: number) => (exits[part] === NO_NODE ? Infinity : reaches[exits[part]]);

  const edges = new Edges(pointCount);
  while (edges.count < pointCount - 1) {
    label();
    if (!findExits()) return null;
    for (const point of exits) {
      if (point === NO_NODE || !sets.unite(point, targets[point])) continue;
      edges.add(point, targets[point], costs.cost(point, targets[point]));
    }
  }
  return edges;

  function label(): void {
    for (let point = 0; point < pointCount; point++) {
      const leaf = firstLeaf + Math.floor(point / LEAF_SIZE);
      parts[point] = sets.find(point);
      boxParts[leaf] = point % LEAF_SIZE === 0 || boxParts[leaf] === parts[point] ? parts[point] : MIXED;
    }
    for (let box = firstLeaf - 1; box > 0; box--) {
      boxParts[box] = boxParts[2 * box] === boxParts[2 * box + 1] ? boxParts[2 * box] : MIXED;
    }
  }

  function findExits(): boolean {
    exits.fill(NO_NODE);
    // Edges from earlier rounds that still lead out are free, and keep the searches short.
    for (let point = 0; point < pointCount; point++) {
      if (targets[point] === NO_NODE) continue;
      if (parts[targets[point]] === parts[point]) targets[point] = NO_NODE;
      else if (reaches[point] < exitWeight(parts[point])) exits[parts[point]] = point;
    }
    for (let point = 0; point < pointCount; point++) {
      if ((point & 1023) === 0 && expired()) return false;
      const limit = exitWeight(parts[point]);
      if (reaches[point] >= limit) continue;
      search(point, limit);
      if (targets[point] !== NO_NODE) exits[parts[point]] = point;
    }
    return true;
  }

  /** Looks for the point's cheapest edge out of its part, if that weighs less than `limit`. */
  function search(point: number, limit: number): void {
    const part = parts[point];
    const own = penalties[point];
    let best = limit;
    let leastPassed = Infinity;
    for (let size = tree.stackAround(point); size > 0; ) {
      const box = stack[--size];
      if (boxParts[box] === part || !costs.mayJoinBox(point, box)) continue;
      const atLeast = costs.leastCost(tree.distanceToBox(point, box)) + (own + boxPenalties[box]);
      if (atLeast >= best) {
        if (atLeast < leastPassed) leastPassed = atLeast;
      } else if (box < firstLeaf) {
        size = tree.stackChildren(box, point, size);
      } else {
        const first = (box - firstLeaf) * LEAF_SIZE;
        for (let other = first; other < first + LEAF_SIZE && other < pointCount; other++) {
          if (parts[other] === part || !costs.mayJoin(point, other)) continue;
          const penalty = own + penalties[other];
          let weight = costs.leastCost(tree.distanceBetween(point, other)) + penalty;
          if (weight < best) weight = costs.cost(point, other) + penalty;
          if (weight < leastPassed) leastPassed = weight;
          if (weight >= best) continue;
          best = weight;
          targets[point] = other;
        }
      }
    }
    reaches[point] = best < limit ? best : leastPassed;
  }
}

function leastInBoxes({ pointCount, firstLeaf }: BoxTree, values: Float64Array): Float64Array {
  const least = new Float64Array(2 * firstLeaf).fill(Infinity);
  for (let point = 0; point < pointCount; point++) {
    const leaf = firstLeaf + Math.floor(point / LEAF_SIZE);
    least[leaf] = Math.min(least[leaf], values[point]);
  }
  for (let box = firstLeaf - 1; box > 0; box--) least[box] = Math.min(least[2 * box], least[2 * box + 1]);
  return least;
}
