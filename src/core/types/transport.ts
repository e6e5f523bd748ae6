import type { Costs } from "./assign.ts";
import type { Numbers, Outcome } from "./common.ts";
import type { Places, Space } from "./space.ts";

export type TransportProblem = {
  kind?: "transport";
  version?: 1;
  /** Lets the totals differ, and moves as much as the smaller side holds. */
  partial?: boolean;
} & (
  | { supply: Numbers; demand: Numbers; costs: Costs }
  | { supply: Numbers; demand: Numbers; from: Places; to: Places; space?: Space }
  | { piles: readonly Numbers[]; target?: readonly Numbers[]; space?: Space }
);

export interface TransportPlan extends Outcome {
  /** With piles, a cell's index is `y * width + x`. */
  moves: { from: number; to: number; amount: number }[];
  /** The certificate from which `verify` proves an optimal plan. */
  duals: { supply: number[]; demand: number[] } | null;
}
