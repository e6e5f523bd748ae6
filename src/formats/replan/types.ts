import type { ScheduleOptions, SchedulePlan, ScheduleProblem } from "../../model/schedule/types.ts";
import type { Changes } from "../../render/changes.ts";
import type { ProblemFile } from "../types.ts";

export interface ReplanOptions {
  /** The plan so far. If it carries its file's `names` and `agentNames`, rows may since have come and gone. */
  from: object;
  /** As the file writes times, such as `"11:00"`. Without it the day has not begun, and any stop may move. */
  now?: string;
  /** Indices of the stops that are no longer wanted. Given this or `now`, those that `from` cancelled stay so. */
  cancel?: number[];
  /** The names of the agents, or of the routes, that can go no further. */
  halt?: string[];
  /** The cost of moving a stop to another agent. */
  changeCost?: number;
}

export interface Replanning {
  /** The file, with any reloads that fetching new loads takes. */
  readonly file: ProblemFile;
  /** What to solve: also the day so far, and a cancelled stand-in for each stop that has left the file. */
  readonly problem: ScheduleProblem & { kind: "schedule" };
  /** For the option of that name. */
  readonly initial?: ScheduleOptions["initial"];
  readonly notes: string[];
  /** The plan in the file's own stops, with what the next re-planning must know. */
  conclude(plan: SchedulePlan): { plan: SchedulePlan; changes: Changes };
}
