/**
 * Chained Lin-Kernighan: a double bridge among four nearby edges, a descent, and the old tour back if it was better.
 * Sources: Martin, Otto and Felten, "Large-step Markov chains for the traveling salesman problem", 1991; the random
 * walks that pick the edges are from Applegate, Cook and Rohe, "Chained Lin-Kernighan for large traveling salesman
 * problems", 2003.
 */
import { NONE, randomBelow, Slab, spend } from "./base";
import { moveCosts, moveWidth, near, nearWidth } from "./candidates";
import { cost, nodeCount } from "./costs";
import { descendOnTrial, keepChanges, tryExchange, undoChanges, wakeChanged } from "./lin-kernighan";
import { FORWARD, neighbour, placeOf } from "./list";

const corners = changetype<Slab<i32>>(memory.data(16));

/** Kicks the tour near `node`, by walks of `steps` steps, and returns what that gained. */
export function kick(node: i32, steps: i32): f64 {
  spend(50 + 15 * steps);
  if (!chooseCorners(node, steps)) return 0;
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  const d = corners[3];
  const afterA = neighbour(a, FORWARD);
  const afterB = neighbour(b, FORWARD);
  const afterC = neighbour(c, FORWARD);
  const afterD = neighbour(d, FORWARD);
  const removed = cost(a, afterA) + cost(b, afterB) + cost(c, afterC) + cost(d, afterD);
  const added = cost(a, afterC) + cost(d, afterB) + cost(c, afterA) + cost(b, afterD);
  tryExchange(a, afterA, d, afterD);
  tryExchange(a, d, afterC, c);
  tryExchange(d, c, afterB, b);
  tryExchange(c, b, afterA, afterD);
  wakeChanged(0);
  const gain = removed - added + descendOnTrial();
  if (gain < 0) undoChanges(0);
  keepChanges();
  return max(gain, 0);
}

/** Of `count` nodes from `first` on, the one whose next edge most exceeds its cheapest: where a kick promises most. */
export function mostStrained(first: i32, count: i32): i32 {
  let chosen = first;
  let most: f64 = 0;
  for (let node = first; node < first + count; node++) {
    const strain = cost(node, neighbour(node, FORWARD)) - moveCosts[node * moveWidth];
    if (strain <= most) continue;
    most = strain;
    chosen = node;
  }
  spend(5 * count);
  return chosen;
}

/** Tries to fill `corners` with four different nodes in tour order, none of them followed by a fixed edge. */
function chooseCorners(node: i32, steps: i32): bool {
  const origin = placeOf(node);
  let count = 0;
  for (let attempt = 0; attempt < 12 && count < 4; attempt++) {
    const corner = attempt === 0 ? node : wander(node, steps);
    let usable = cost(corner, neighbour(corner, FORWARD)) >= 0;
    for (let index = 0; index < count; index++) if (corners[index] === corner) usable = false;
    if (!usable) continue;
    let slot = count++;
    for (; slot > 0 && <u64>(placeOf(corners[slot - 1]) - origin) > <u64>(placeOf(corner) - origin); slot--) {
      corners[slot] = corners[slot - 1];
    }
    corners[slot] = corner;
  }
  return count === 4;
}

function wander(from: i32, steps: i32): i32 {
  let node = near[from * nearWidth] === NONE ? randomBelow(nodeCount) : from;
  for (let step = 0; step < steps; step++) {
    const next = near[node * nearWidth + randomBelow(nearWidth)];
    if (next !== NONE) node = next;
  }
  return node;
}
