export { type ErrorCode, WayfoldError } from "./core/errors.ts";
export type { AssignPlan, AssignProblem, Costs } from "./core/types/assign.ts";
export type { Options, Progress, Status, Verdict } from "./core/types/common.ts";
export type { Kind, Plan, Problem } from "./core/types/problem.ts";
export type { Agent, Route, SchedulePlan, ScheduleProblem, Stop, Visit } from "./core/types/schedule.ts";
export type { LatLon, Place, Point, Space } from "./core/types/space.ts";
export type { TourOptions, TourPlan, TourProblem } from "./core/types/tour.ts";
export type { TransportPlan, TransportProblem } from "./core/types/transport.ts";
export { tour } from "./tour/tour.ts";
