/** A leg's length is convex in where it ends, so it lies above each of its tangent planes. These are their slopes. */
import { MetricSites } from "../space/metric.ts";
import type { Sites } from "../space/sites.ts";

/** Nearer to the antipode, the slope of an arc cannot be worked out well. */
const LONGEST_CHORD = 1.9;

export interface Slopes {
  readonly axes: readonly Float64Array[];
  /** How far the rounding of two legs can take one below the other's tangent plane. */
  readonly roundedOff: number;
  /** Writes how fast the leg's cost rises along each axis as its end moves; NaN where that is not known. */
  measure(from: number, to: number, slope: Float64Array): void;
}

/** Undefined unless the sites are points whose legs are convex. */
export function slopesOf(sites: Sites): Slopes | undefined {
  const { sphere } = sites;
  if (sphere) return slopesAlong(sphere.axes, 0, (offset) => ofArc(offset, sphere.radius));
  if (!(sites instanceof MetricSites)) return undefined;
  const toSlope = OF_METRIC[sites.metric];
  return toSlope && slopesAlong(sites.axes, sites.round === undefined ? 0 : 3 / sites.scale, toSlope);
}

/** Turns a leg's offset into its slope, in place. */
type ToSlope = (offset: Float64Array) => void;

function slopesAlong(axes: readonly Float64Array[], roundedOff: number, toSlope: ToSlope): Slopes {
  const measure = (from: number, to: number, slope: Float64Array) => {
    for (let axis = 0; axis < axes.length; axis++) slope[axis] = axes[axis][to] - axes[axis][from];
    toSlope(slope);
  };
  return { axes, roundedOff, measure };
}

const OF_METRIC: Partial<Record<MetricSites["metric"], ToSlope>> = {
  euclidean: (offset) => scale(offset, 1 / lengthOf(offset)),
  "squared-euclidean": (offset) => scale(offset, 2),
  manhattan(offset) {
    for (let axis = 0; axis < offset.length; axis++) offset[axis] = Math.sign(offset[axis]);
  },
  chebyshev(offset) {
    let longest = 0;
    for (let axis = 1; axis < offset.length; axis++)
      if (Math.abs(offset[axis]) > Math.abs(offset[longest])) longest = axis;
    for (let axis = 0; axis < offset.length; axis++) offset[axis] = axis === longest ? Math.sign(offset[axis]) : 0;
  },
};

function ofArc(offset: Float64Array, radius: number): void {
  const chord = lengthOf(offset);
  scale(offset, chord > LONGEST_CHORD ? NaN : radius / (chord * Math.sqrt(1 - (chord * chord) / 4)));
}

/** Never too short, even where the squares underflow. */
export function lengthOf(vector: Float64Array): number {
  let square = 0;
  for (let axis = 0; axis < vector.length; axis++) square += vector[axis] * vector[axis];
  return Math.sqrt(square + 2 ** -1000);
}

function scale(vector: Float64Array, factor: number): void {
  for (let axis = 0; axis < vector.length; axis++) vector[axis] *= factor;
}
