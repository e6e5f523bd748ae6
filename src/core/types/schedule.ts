import type { Numbers, Outcome } from "./common.ts";
import type { LatLon, Place, Point, Space, WithExtras } from "./space.ts";

export interface StopRules {
  /** `[open, close]`: service starts inside it, both ends included. */
  window?: Numbers;
  /** Several windows; service starts inside one of them. */
  windows?: readonly Numbers[];
  service?: number;
  /** Makes the stop optional. */
  prize?: number;
  load?: number;
}

export type Stop = number | WithExtras<(Point | LatLon | { at: Place }) & StopRules>;

export interface Agent {
  start: Place;
  /** `"start"` by default. */
  end?: Place | "start" | "any";
  /** `[from, to]` */
  shift?: Numbers;
  capacity?: number;
  /** Cost covered in a unit of time; 1 by default. */
  speed?: number;
  /** The least time between the starts of two services. It runs while travelling. */
  cooldown?: number;
  /** How many agents like this there are; 1 by default. */
  count?: number;
}

export interface ScheduleProblem {
  kind?: "schedule";
  version?: 1;
  stops?: ArrayLike<Stop>;
  agents: readonly WithExtras<Agent>[];
  space?: Space;
  /** After required stops and prizes: the least travel (the default), or the soonest end of the last agent. */
  minimize?: "travel" | "finish";
}

export interface Visit {
  stop: number;
  arrive: number;
  start: number;
  leave: number;
}

export interface Route {
  /** An index into `agents`. An agent with a `count` may have that many routes. */
  agent: number;
  visits: Visit[];
}

export interface SchedulePlan extends Outcome {
  prize: number | null;
  /** No plan collects more. */
  prizeBound: number | null;
  routes: Route[];
  skipped: { stop: number; reason: string }[];
}
