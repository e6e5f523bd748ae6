/**
 * Subgradient steps at every scale at once. A cluster that the tree leaves by one edge needs all its penalties moved
 * by about its distance from the rest, which steps sized for single nodes would take thousands of rounds to do. So each
 * cluster of the single-linkage hierarchy takes a step of its own, in proportion to the width of the moat around it.
 * Source of the moats: Jünger and Pulleyblank, "Geometric duality and combinatorial optimization", 1993.
 * Time: O(n) a step.
 */

import { DisjointSets } from "../../structures/disjoint-sets.ts";
import { countingUp } from "../../structures/indices.ts";
import type { Edges } from "../../structures/sparse-graph.ts";

/** The share of the last step's direction that the next one keeps. */
const MOMENTUM = 0.7;
const MOAT_WEIGHT = 0.8;
/** The share of a cluster's largest excess that is remembered a step later. */
const PEAK_MEMORY = 0.8;

export type Stepper = (penalties: Float64Array, excess: Int32Array, progress: number) => void;

/**
 * `tree` is a minimum spanning forest. Returns the step, which moves the penalties along the subgradient `excess`,
 * by the less the further the ascent's `progress` has come from 0 to 1.
 */
export function clusterStepper(nodeCount: number, tree: Edges): Stepper {
  const { parents, widths } = singleLinkage(nodeCount, tree);
  const whole = parents.length - 1;
  const directions = new Float64Array(parents.length);
  /** Each cluster's largest recent excess, by which its step is divided: one with a long border may have thousands. */
  const peaks = new Float64Array(parents.length).fill(1);
  const sums = new Float64Array(parents.length);
  let taken = 0;
  return (penalties, excess, progress) => {
    const stepSize = stepSizeAt(progress, ++taken / progress);
    sums.fill(0, nodeCount).set(excess);
    for (let cluster = 0; cluster < whole; cluster++) sums[parents[cluster]] += sums[cluster];
    // On the way back down, a cluster's sum gives way to the step that it and the clusters around it take.
    sums[whole] = 0;
    for (let cluster = whole - 1; cluster >= 0; cluster--) {
      directions[cluster] = MOMENTUM * directions[cluster] + (1 - MOMENTUM) * sums[cluster];
      if (cluster >= nodeCount) peaks[cluster] = Math.max(1, PEAK_MEMORY * peaks[cluster], Math.abs(sums[cluster]));
      sums[cluster] = sums[parents[cluster]] + (stepSize * widths[cluster] * directions[cluster]) / peaks[cluster];
    }
    for (let node = 0; node < nodeCount; node++) penalties[node] += sums[node];
  };
}

/** In mean edges for a single node. Falls geometrically, over a range that is the wider the more steps there will be. */
function stepSizeAt(progress: number, steps: number): number {
  const first = Math.min(0.5, steps / 30);
  const last = Math.min(first, 0.8 / steps);
  return first * (last / first) ** progress;
}

/** The nodes come first, then each cluster after its two parts, and last the whole. */
function singleLinkage(nodeCount: number, tree: Edges) {
  const { ends, costs } = tree;
  const size = nodeCount + tree.count + 1;
  const parents = new Int32Array(size).fill(size - 1);
  const widths = new Float64Array(size).fill(tree.totalCost() / nodeCount, 0, nodeCount);
  const heights = new Float64Array(size);
  const sets = new DisjointSets(nodeCount);
  const clusterOfSet = countingUp(nodeCount);
  let cluster = nodeCount;
  for (const edge of countingUp(tree.count).sort((a, b) => costs[a] - costs[b])) {
    for (let end = 2 * edge; end < 2 * edge + 2; end++) {
      const part = clusterOfSet[sets.find(ends[end])];
      parents[part] = cluster;
      widths[part] += MOAT_WEIGHT * (costs[edge] - heights[part]);
    }
    sets.unite(ends[2 * edge], ends[2 * edge + 1]);
    heights[cluster] = costs[edge];
    clusterOfSet[sets.find(ends[2 * edge])] = cluster++;
  }
  return { parents, widths };
}
