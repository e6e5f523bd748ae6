import type { Phrase } from "./reasons.ts";

/** An array of numbers, plain or typed. */
export type Numbers = ArrayLike<number>;

/**
 * - `optimal`: proved best.
 * - `feasible`: valid, and `bound` says how far from the best it can be.
 * - `infeasible`: proved to have no solution; `reason` says why.
 * - `unknown`: nothing found in time.
 */
export type Status = "optimal" | "feasible" | "infeasible" | "unknown";

/** A place that was moved far to reach an edge of a graph. */
export interface Snapped {
  /** Its place in the problem, such as `stops[3]`. */
  place: string;
  /** In metres on the globe. */
  distance: number;
}

/** What every plan says. A value that does not exist is `null`. */
export interface Outcome {
  /** The format of a saved plan; absent means 1. */
  version?: 1 | 2;
  status: Status;
  cost: number | null;
  /** No plan costs less (or, when maximising, more). */
  bound: number | null;
  /** Why there is no whole plan. */
  reason?: string;
  /** The same sentence with its stops, times and amounts as data. */
  reasonParts?: Phrase;
  /** What the caller should know, such as a field that was not read. Absent if there is nothing. */
  notes?: string[];
  /** Where points are placed on a graph, such as roads: those that were moved far. */
  snapped?: Snapped[];
}

export interface Progress {
  cost: number | null;
  bound: number | null;
  elapsedMs: number;
}

export interface Options<Plan = Outcome> {
  /** Covers the whole call, set-up too. Without it, effort is counted in work and the plan is repeatable. */
  timeLimitMs?: number;
  /** An integer; 0 by default. */
  seed?: number;
  /** `false` leaves the `path` on a grid or a graph out of plans, which saves the time and memory of tracing it. */
  path?: boolean;
  /** Called now and then during a search, and once at the end. */
  onProgress?: (progress: Progress) => void;
  /** Called at the same moments as `onProgress`, with the best plan so far. */
  onPlan?: (plan: Plan) => void;
}

/** What `verify` found. */
export interface Verdict {
  /** The plan breaks no rule, and the figures that it states are right. */
  ok: boolean;
  /** The plan's cost, recomputed from the problem. */
  cost: number | null;
  /** `verify` itself has proved that no plan is better. It never takes the plan's word for it. */
  provenOptimal: boolean;
  /** One sentence for each fault, starting with its place in the plan. */
  violations: string[];
  /** As in a plan. */
  notes?: string[];
}
