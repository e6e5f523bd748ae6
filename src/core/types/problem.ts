import type { AssignPlan, AssignProblem } from "./assign.ts";
import type { SchedulePlan, ScheduleProblem } from "./schedule.ts";
import type { TourPlan, TourProblem } from "./tour.ts";
import type { TransportPlan, TransportProblem } from "./transport.ts";

interface Plans {
  tour: TourPlan;
  assign: AssignPlan;
  transport: TransportPlan;
  schedule: SchedulePlan;
}

export type Kind = keyof Plans;

/** A problem that says which verb solves it. */
export type Problem =
  | (TourProblem & { kind: "tour" })
  | (AssignProblem & { kind: "assign" })
  | (TransportProblem & { kind: "transport" })
  | (ScheduleProblem & { kind: "schedule" });

/** The plan for a problem of kind `K`; by default, any plan. */
export type Plan<K extends Kind = Kind> = Plans[K];
