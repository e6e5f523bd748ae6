/**
 * Partition crossover: the edges in which two tours differ fall into connected parts, and the first tour takes over
 * every part in which the second is shorter. Where that leaves several loops they are joined, as in EAX.
 * Source: Whitley, Hains and Howe, "Tunneling between optima: partition crossover for the traveling salesman
 * problem", 2009. Time: O(n) and the joining.
 */
import { allocate, Slab, spend } from "./base";
import {
  addEdge,
  adoptChild,
  beginChild,
  childGain,
  discardChild,
  edits,
  editsLength,
  joinLoops,
  removeEdge,
} from "./child";
import { cost, nodeCount } from "./costs";
import { wake } from "./lin-kernighan";
import { StoredTour, stored } from "./stored";

let seen = changetype<Slab<u8>>(0);
let part = changetype<Slab<i32>>(0);
let partLength = 0;

export function openMerger(): void {
  seen = allocate<u8>(nodeCount);
  part = allocate<i32>(nodeCount);
}

/** Improves a stored tour with the better parts of another, if it can, and wakes the nodes at the joints. */
export function merge(slot: i32, donorSlot: i32): void {
  const tour = stored(slot);
  const donor = stored(donorSlot);
  memory.fill(changetype<usize>(seen), 0, nodeCount);
  beginChild(tour);
  for (let node = 0; node < nodeCount; node++) {
    if (seen[node]) continue;
    seen[node] = 1;
    part[0] = node;
    partLength = 1;
    let gain: f64 = 0;
    for (let head = 0; head < partLength; head++)
      gain += explore(part[head], tour, donor) - explore(part[head], donor, tour);
    if (gain > 0) takePart(tour, donor);
  }
  spend(10 * nodeCount);
  const firstJoint = editsLength;
  if (!joinLoops(0) || childGain <= 0) {
    discardChild();
    return;
  }
  for (let at = firstJoint; at < editsLength; at++) if (edits[at] >= 0) wake(edits[at]);
  adoptChild();
}

/** Extends the part along the edges at a node that only `owner` has, and returns their cost. */
function explore(node: i32, owner: StoredTour, other: StoredTour): f64 {
  let sum: f64 = 0;
  for (let side = 0; side < 2; side++) {
    const next = owner.links[2 * node + side];
    if (other.hasEdge(node, next)) continue;
    sum += cost(node, next);
    if (!seen[next]) part[partLength++] = next;
    seen[next] = 1;
  }
  return sum;
}

function takePart(tour: StoredTour, donor: StoredTour): void {
  for (let link = 0; link < 2 * partLength; link++) {
    const node = part[link >> 1];
    const next = tour.links[2 * node + (link & 1)];
    if (next > node && !donor.hasEdge(node, next)) removeEdge(node, next);
  }
  for (let link = 0; link < 2 * partLength; link++) {
    const node = part[link >> 1];
    const next = donor.links[2 * node + (link & 1)];
    if (!tour.hasEdge(node, next)) addEdge(node, next);
  }
}
