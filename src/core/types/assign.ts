import type { Outcome } from "./common.ts";
import type { Places, Space } from "./space.ts";

/** Rows of costs, or the same cells in one row-major array. `null` forbids a pair. */
export type Costs =
  readonly ArrayLike<number | null>[] | { rows: number; cols: number; data: ArrayLike<number | null> };

export type AssignProblem = {
  kind?: "assign";
  version?: 1;
  /** Forbids every pair that costs more. */
  maxCost?: number;
} & ({ costs: Costs; maximize?: boolean } | { from: Places; to: Places; space?: Space });

export interface AssignPlan extends Outcome {
  /** As many as possible, and among those the cheapest. */
  pairs: [row: number, col: number][];
  unmatchedRows: number[];
  unmatchedCols: number[];
  /** The certificate from which `verify` proves an optimal plan. */
  duals: { rows: number[]; cols: number[] } | null;
}
