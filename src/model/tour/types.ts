import type { Numbers, Options, Outcome } from "../../core/types.ts";
import type { GraphSpace, LatLon, Place, Point, Prepared, Space, WithExtras } from "../../space/types.ts";

/** A stop that is entered at one end and left at the other. Going along it costs nothing. */
export interface Stroke {
  from: Place;
  to: Place;
  /** It must be entered at `from`. */
  oneWay?: boolean;
}

export interface TourProblem {
  kind?: "tour";
  version?: 1 | 2;
  /** With a matrix or a graph it may be left out, and is then every index. */
  stops?: ArrayLike<Place | WithExtras<{ at: Place }> | WithExtras<Stroke>>;
  space?: Space;
  /** 0 by default. */
  start?: number | "any";
  /** `"start"`, a closed loop, by default. */
  end?: number | "start" | "any";
  /** Pairs `[a, b]`: stop a is visited before stop b. */
  before?: readonly Numbers[];
  /** Exactly one stop of each group is visited. */
  groups?: readonly Numbers[];
  /** On a grid: a stop is visited from any open cell within this many moves of it, even if it is a wall. */
  reach?: number;
}

/** A problem whose type shows that its space is a graph, or may be one: it is prepared, and no grid. */
export interface GraphTourProblem extends TourProblem {
  space: GraphSpace | (Prepared & { setCell?: undefined });
}

/** Keeps a problem or a space of type `any` from passing for one on a graph. */
export type KnownSpace<Given extends GraphTourProblem> = 0 extends 1 & Given["space"] ? never : unknown;

/** On a graph, a path lists places of the kind that the stops are. */
export type WaypointOf<Given extends GraphTourProblem> =
  NonNullable<Given["stops"]> extends ArrayLike<infer Stop> ? KindOf<Stop> : number;

type KindOf<Stop> = Stop extends number
  ? number
  : Stop extends LatLon
    ? LatLon
    : Stop extends Point
      ? Point
      : Stop extends { at: infer At extends Place }
        ? KindOf<At>
        : Point | LatLon | number;

/** `Waypoint` is what `path` lists. On a graph that may also be `LatLon`, or `number` for the index of a node. */
export interface TourPlan<Waypoint = Point> extends Outcome {
  /** Each visited stop once, the start first. */
  order: number[];
  /** The cost from each stop of `order` to the next, the way home included. */
  legs: number[];
  /** Only in a plan that was read from a file: `order` is a loop, and may begin at any stop. */
  cyclic?: boolean;
  /** With strokes: the stops that are entered at `to`, in rising order. */
  reversed?: number[];
  /** On a grid: every cell walked. On a graph: the places passed, as points of its own kind or as indices of nodes. */
  path?: Waypoint[];
  /** With `reach`: the cell from which each stop of `order` is visited. */
  visitedFrom?: Point[];
}

export interface TourOptions<Waypoint = Point> extends Options<TourPlan<Waypoint>> {
  /** An order to improve on. The plan is never worse. */
  initial?: Numbers;
  /** `false` spends all the effort on the tour, and leaves only a weak bound. */
  bound?: boolean;
}
