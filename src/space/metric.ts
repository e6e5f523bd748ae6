/** What points under a metric have in common, in any number of dimensions: how legs are rounded, and what they promise. */
import { WayfoldError } from "../core/errors.ts";
import { AS_GIVEN, type LegError } from "../core/rounding.ts";
import { isConstant } from "../structures/indices.ts";
import { type Embedding, JUST_UNDER } from "./embedding.ts";
import type { PlaneSettings } from "./schema.ts";
import { Sites } from "./sites.ts";
import type { Metric } from "./types.ts";

/**
 * A leg of exactly 10.48 may compute as 10.479999…, so before it is rounded it is forgiven what its ends' coordinates
 * can have lost when they were stored: at least the first of these shares of a last digit, and at most the second.
 * Under "nint" it is forgiven nothing.
 */
const LEAST_SLACK = 1e-9;
const MOST_SLACK = 0.25;
/** What an offset can be off by, as a share of the sum of the sizes of its ends' coordinates. */
const STORAGE_ERROR = 2 * Number.EPSILON;

export abstract class MetricSites extends Sites {
  readonly count: number;
  override readonly connected = true;
  override readonly parts: number;
  override readonly triangleSlack: number;
  override readonly squared: boolean;
  override readonly legError: LegError;
  readonly metric: Metric;
  readonly round: PlaneSettings["round"];
  /** 10 to the power of the decimals kept. */
  readonly scale: number;
  /** Each coordinate of every site. */
  readonly axes: readonly Float64Array[];
  /** The least and the most that any leg is forgiven before it is rounded. */
  private readonly leastSlack: number;
  private readonly widestSlack: number;

  constructor({ metric, round, decimals }: PlaneSettings, axes: readonly Float64Array[]) {
    super();
    if (decimals !== undefined && round === undefined) {
      throw new WayfoldError("missing-field", "space.round", 'decimals needs round: "nearest", "up" or "down"');
    }
    const tsplib = metric.startsWith("tsplib");
    this.count = axes[0].length;
    this.metric = metric;
    this.round = tsplib ? undefined : round;
    this.scale = 10 ** (decimals ?? 0);
    this.axes = axes;

    const { whole, size, extent } = measure(axes);
    const lost = whole ? 0 : this.lengthError(2 * size, extent);
    const wholeLegs = tsplib || (whole && metric !== "euclidean");
    this.parts = wholeLegs ? 1 : this.round === undefined ? 0 : this.scale;
    this.leastSlack = round === "nint" ? 0 : LEAST_SLACK;
    this.widestSlack = this.round === undefined || round === "nint" ? this.leastSlack : this.slackFor(lost);
    this.legError = this.parts > 0 ? AS_GIVEN : { relative: (2 + axes.length) * Number.EPSILON, absolute: lost };
    // Rounding up keeps the triangle inequality, as long as no leg is forgiven anything.
    const neverForgiven = whole && extent * this.scale < 0.25 / LEAST_SLACK;
    const keepsTriangles = this.round === undefined ? !tsplib : wholeLegs || (round === "up" && neverForgiven);
    this.squared = metric === "squared-euclidean";
    this.triangleSlack = this.squared ? Infinity : keepsTriangles ? 0 : 1 / this.parts;
  }

  override get symmetric(): boolean {
    return true;
  }

  override get line(): Float64Array | undefined {
    if (this.round !== undefined || this.metric.startsWith("tsplib")) return undefined;
    const varying = this.axes.filter((axis) => !isConstant(axis));
    return varying.length === 1 ? varying[0] : undefined;
  }

  /** The cost of a leg of this length between these sites. */
  protected costOf(length: number, from: number, to: number): number {
    if (this.round === undefined) return length;
    return this.rounded(length, this.widestSlack === this.leastSlack ? this.leastSlack : this.slackBetween(from, to));
  }

  /** `lengthOf` gives the length of a leg along one axis. Needs: two or three axes. */
  protected embedded(shape: number, unit: number, lengthOf: (side: number) => number): Embedding {
    const { axes, metric, round, scale } = this;
    const slack = round === "up" ? this.widestSlack : this.leastSlack;
    const formula = {
      shape,
      unit,
      diagonal: 1,
      scale: round === undefined ? 0 : round === "up" ? -scale : scale,
      bias: round === "up" || round === "down" ? slack : 0.5 + slack,
      exact: this.widestSlack === this.leastSlack,
    };
    const shortSideWeight = metric === "manhattan" ? 1 : metric === "chebyshev" ? 0 : undefined;
    const leastCost = (side: number) => this.rounded(lengthOf(side), slack);
    let leastCostAt = (distance: number) => leastCost(Math.sqrt(distance) * JUST_UNDER);
    if (shortSideWeight !== undefined) leastCostAt = leastCost;
    else if (metric === "euclidean" && round === undefined) leastCostAt = Math.sqrt;
    return { axes, shortSideWeight, formula, leastCostAt };
  }

  private rounded(length: number, slack: number): number {
    const { round, scale } = this;
    if (round === undefined) return length;
    if (round === "up") return Math.max(0, Math.ceil(length * scale - slack)) / scale;
    return Math.floor(length * scale + (round === "down" ? slack : 0.5 + slack)) / scale;
  }

  /** It depends on the leg's own ends alone, so no other place can change what a leg costs. */
  private slackBetween(from: number, to: number): number {
    let whole = true;
    let fromSize = 0;
    let toSize = 0;
    let sides = 0;
    for (const axis of this.axes) {
      whole &&= Number.isInteger(axis[from]) && Number.isInteger(axis[to]);
      fromSize += Math.abs(axis[from]);
      toSize += Math.abs(axis[to]);
      sides += Math.abs(axis[from] - axis[to]);
    }
    return whole ? LEAST_SLACK : this.slackFor(this.lengthError(fromSize + toSize, sides));
  }

  private slackFor(lengthError: number): number {
    return Math.max(LEAST_SLACK, Math.min(MOST_SLACK, lengthError * this.scale));
  }

  /** For a leg whose ends' coordinates add up to `sizes`, and whose sides add up to `sides`. */
  private lengthError(sizes: number, sides: number): number {
    return STORAGE_ERROR * sizes * (this.metric === "squared-euclidean" ? 2 * sides : 1);
  }
}

/** The largest sum of the sizes of a site's coordinates, and the sum of the sides of the box around them all. */
function measure(axes: readonly Float64Array[]): { whole: boolean; size: number; extent: number } {
  let whole = true;
  let extent = 0;
  for (const axis of axes) {
    let low = Infinity;
    let high = -Infinity;
    for (let site = 0; site < axis.length; site++) {
      const coordinate = axis[site];
      whole &&= Math.floor(coordinate) === coordinate;
      if (coordinate < low) low = coordinate;
      if (coordinate > high) high = coordinate;
    }
    extent += Math.max(0, high - low);
  }
  let size = 0;
  for (let site = 0; site < axes[0].length; site++) {
    let sum = 0;
    for (let axis = 0; axis < axes.length; axis++) sum += Math.abs(axes[axis][site]);
    size = Math.max(size, sum);
  }
  return { whole, size, extent };
}
