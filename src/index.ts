export { assign } from "./assign/assign.ts";
export { type ErrorCode, WayfoldError } from "./core/errors.ts";
export type { Phrase } from "./core/reasons.ts";
export type { Options, Progress, Snapped, Status, Verdict } from "./core/types.ts";
export type { AssignDuals, AssignOptions, AssignPlan, AssignProblem, Costs } from "./model/assign/types.ts";
export type { Kind, Plan, Problem } from "./model/problem.ts";
export type {
  Agent,
  Amount,
  Break,
  Reload,
  Route,
  ScheduleOptions,
  SchedulePlan,
  ScheduleProblem,
  Shipment,
  Stop,
  UnderWay,
  Visit,
} from "./model/schedule/types.ts";
export type { Stroke, TourOptions, TourPlan, TourProblem } from "./model/tour/types.ts";
export type { TransportDuals, TransportOptions, TransportPlan, TransportProblem } from "./model/transport/types.ts";
export { solve } from "./pool/solve.ts";
export { solveMany } from "./pool/solve-many.ts";
export type { Failure, SolveOptions } from "./pool/types.ts";
export { schedule } from "./schedule/schedule.ts";
export type { PreparedGrid } from "./space/grid/prepared.ts";
export { matrix, path } from "./space/legs.ts";
export { prepare } from "./space/prepare.ts";
export type {
  Coordinates,
  Edge,
  Edges,
  LatLon,
  MatrixProblem,
  MatrixResult,
  PathProblem,
  PathResult,
  Place,
  Point,
  Prepared,
  Space,
} from "./space/types.ts";
export { tour } from "./tour/tour.ts";
export { transport } from "./transport/transport.ts";
export { verify } from "./verify/verify.ts";
