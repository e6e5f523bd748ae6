/** Finds and proves the cheapest way to match every row, or finds that there is none. */
import { exactSum } from "../../core/exact-sum.ts";
import type { PairCosts } from "../../space/pair-costs.ts";
import { type RowCosts, RowScanner, rowKernels } from "../pricing/row-scanner.ts";
import type { Scanner } from "../pricing/scanner.ts";
import { matchLarge } from "./large.ts";
import type { Checkpoint, Draft, Duals, Help, Matching, Proof, Shortage, Tolerance } from "./matching.ts";
import { NONE } from "./matching.ts";
import { PrimalDual } from "./primal-dual.ts";
import { loosened, Residual } from "./refine.ts";
import { isSmall, matchSmall } from "./small.ts";

/** Each layer adds some 30 bits or more, and floats span about 2,100. */
const MOST_LAYERS = 80;

/** What the caller knows of its costs beyond reading them. */
export interface MatchCosts extends RowCosts {
  /** They are checked already and none is below 0, so that the search may stop before it has read every row. */
  readonly nonNegative?: boolean;
  /** A way to scan that beats reading whole rows, if there is one. Needs: `nonNegative`. */
  scanner?(expired: () => boolean): Scanner | undefined;
}

/**
 * Needs: rows ≤ cols. The gap is at most half of the tolerance, which leaves the rest for the rounding in `verify`.
 * Null: it stopped early, and the last draft that `checkpoint` was offered stands.
 */
export function matchRows(
  costs: MatchCosts,
  checkpoint: Checkpoint,
  tolerance: Tolerance,
  help?: Help,
): Proof | Shortage | null {
  const first = match(costs, checkpoint, tolerance, help);
  if (first === null || first.kind === "shortage") return first;
  if (2 * first.gap > tolerance(first.paid)) return refine(costs, first, checkpoint, tolerance);
  return { kind: "proof", colOf: first.colOf, paid: first.paid, layers: [first], gap: first.gap };
}

function match(
  costs: MatchCosts,
  checkpoint: Checkpoint,
  tolerance: Tolerance,
  help?: Help,
): Matching | Shortage | null {
  if (isSmall(costs)) return matchSmall(costs);
  const search = (scanner: Scanner | undefined) => {
    const state = new PrimalDual(costs, scanner, checkpoint);
    // A residual problem has negative costs, but its drafts are never used.
    const mayStop = costs.nonNegative === true || costs instanceof Residual;
    return state.open(mayStop) ? matchLarge(state, tolerance, help) : null;
  };
  if (costs.sparse !== undefined) return search(undefined);
  const scanner = costs.scanner?.(() => checkpoint(() => blankDraft(costs)));
  return scanner ? search(scanner) : rowKernels.lend((kernel) => search(new RowScanner(costs, kernel)));
}

function refine(costs: PairCosts, first: Matching, checkpoint: Checkpoint, tolerance: Tolerance): Proof | null {
  const settled: Duals[] = [];
  let latest = first;
  const total = exactSum(first.paid);
  const bound = total - 2 * first.gap - 2 * Number.EPSILON * Math.abs(total);
  let { colOf, paid } = first;
  const interrupted = () => checkpoint(() => ({ colOf, paid, bound }));
  while (settled.length < MOST_LAYERS) {
    const layers = [...settled, latest];
    const gap = new Residual(costs, layers).gapOf(latest, interrupted);
    if (gap === null) return null;
    if (2 * gap <= tolerance(paid)) return { kind: "proof", colOf, paid, layers, gap };
    settled.push(loosened(latest, gap));
    const finer = match(new Residual(costs, settled), interrupted, () => tolerance(paid));
    if (finer?.kind !== "matching") return null;
    latest = finer;
    paid = Array.from(finer.colOf, (col, row) => (col === colOf[row] ? paid[row] : costs.cost(row, col)));
    colOf = finer.colOf;
  }
  interrupted();
  return null;
}

function blankDraft({ rows }: PairCosts): Draft {
  const zeros = new Float64Array(rows);
  return { colOf: new Int32Array(rows).fill(NONE), paid: zeros, bound: 0, floors: zeros };
}
