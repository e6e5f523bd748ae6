/**
 * The primal network simplex on uncapacitated arcs, with strongly feasible trees.
 * Source: Cunningham, "A network simplex method", 1976.
 * Needs: no cycle of arcs with a negative cost.
 */
import { spend, takeWork, work } from "../shared/work";
import { clusterVisits } from "./clusters";
import { findEnteringArc } from "./entering";
import { pivot } from "./pivot";
import { Arc } from "./records";
import { layOut, nodeCount, quantum } from "./tree";

export { heapStart } from "../shared/memory";
export { useArcs } from "./entering";
export { attach, readTree, writeTree } from "./tree";

/** A layout costs about as much as this many visits to clusters, for each node. */
const LAYOUT_VISITS = 4;

export function currentQuantum(): f64 {
  return quantum;
}

/** Pivots until the tree is optimal, and then returns true, or until about `allowed` steps of work are done. */
export function improve(allowed: i32): bool {
  for (takeWork(); work < allowed; ) {
    const entering = findEnteringArc();
    if (entering === 0) return true;
    const exact = pivot(changetype<Arc>(entering));
    if (!exact || clusterVisits() > LAYOUT_VISITS * nodeCount) {
      layOut();
      spend(4 * nodeCount);
    }
  }
  return false;
}
