/**
 * Strokes that may not be reversed, among others that may. The working tour runs through all of them in the same sense,
 * and stays so as long as each move reverses only a path that holds none. Time: at most LONGEST_REVERSAL steps a test.
 */
import { spend } from "../shared/work";
import { depot, roles } from "./costs";
import { neighbour } from "./two-level-list";

/** A longer path is taken to hold a one-way stroke. */
const LONGEST_REVERSAL = 200;

/** To reverse the path from `first` to `last` gives the same tour as to reverse all the rest. */
export function mayReverse(first: i32, last: i32, ahead: i32): bool {
  return isTwoWay(first, last, ahead) || isTwoWay(neighbour(last, ahead), neighbour(first, ahead ^ 1), ahead);
}

/** The depot is one-way too: it leads from the end to the start. */
function isTwoWay(first: i32, last: i32, ahead: i32): bool {
  for (let node = first, steps = 0; steps < LONGEST_REVERSAL; node = neighbour(node, ahead), steps++) {
    spend(3);
    if (roles[node] !== 0 || node === depot) return false;
    if (node === last) return true;
  }
  return false;
}
