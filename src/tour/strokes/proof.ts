/**
 * Proves a small tour of reversible strokes as a plain symmetric tour of their ends. Each stroke gets a site in its
 * middle, with free ways to its two ends and no others, so that every tour runs through it from end to end.
 * Time: that of branch and bound on three sites a stroke.
 */
import type { Budget } from "../../core/budget.ts";
import type { LegError } from "../../core/rounding.ts";
import { ANY, type TourModel } from "../../model/tour/model.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import { denseCosts, Sites } from "../../space/sites.ts";
import { MOST_FREE_VISITS } from "../exact/ordered/completion.ts";
import { attemptProof } from "../exact/symmetric/proof.ts";
import { listedOrder } from "../initial.ts";
import { type MeasuredTour, measureTour, PROVED, planOf } from "../plan.ts";
import type { StrokeReduction } from "./reduction.ts";

/** Up to here a table of subsets is filled at once. */
export const MOST_INSTANT_STROKES = 9;
/** Past this, a proof within the effort is rare. */
const MOST_STROKES = 40;
const EFFORT = { share: 0.5, work: 2e7 };

/** With `bound: false`, only where the alternative is a table of subsets. */
export function mayProve({ original: { sites, stopCount }, reversible }: StrokeReduction, bound: boolean): boolean {
  const most = bound ? MOST_STROKES : MOST_FREE_VISITS + 1;
  return reversible && sites.connected && !sites.searched && stopCount > MOST_INSTANT_STROKES && stopCount <= most;
}

/** The plan is `feasible` if the effort runs out, and never worse than `initial`. Needs: `mayProve`. */
export function proveStrokes(reduction: StrokeReduction, budget: Budget<TourPlan>, initial?: Int32Array): TourPlan {
  const { original, strokes, model: reduced } = reduction;
  const { mates } = strokes;
  const sites = new EndsAndMiddles(original, mates);
  const restate = ({ status, bound, order }: TourPlan, withPath: boolean) => {
    const entries = order.flatMap((site, at) => {
      if (sites.isMiddle(site)) return order[(at || order.length) - 1];
      return mates[site] === site ? site : [];
    });
    const tour = measureTour(reduced, { order: entries }) as MeasuredTour;
    return planOf(reduced, tour, status === "optimal" ? PROVED : (bound ?? 0), withPath);
  };
  const { start, end } = sites;
  const model = { ...original, start, end, sites, stopCount: sites.count, strokes: undefined, restate };
  const entries = initial ? Array.from(reduction.entriesOf(initial)) : listedOrder(original);
  const order = entries.flatMap((site) =>
    mates[site] === site ? site : [site, sites.middleOf(Math.max(site, mates[site])), mates[site]],
  );
  if (start >= mates.length) order.unshift(start);
  if (end >= mates.length) order.push(end);
  return attemptProof(model, denseCosts(sites), budget, EFFORT, order);
}

/** The sites of the original, the middles, and a site for each free end of a path, which must not be a middle. */
class EndsAndMiddles extends Sites {
  readonly count: number;
  /** Of a path; ANY for a loop. */
  readonly start: number;
  readonly end: number;
  override readonly parts: number;
  override readonly legError: LegError;
  private readonly costs: Float64Array;
  private readonly strokeCount: number;
  private readonly firstMiddle: number;

  constructor({ sites, stopCount, start, end, closed }: TourModel, mates: Int32Array) {
    super();
    this.strokeCount = sites.count - stopCount;
    this.firstMiddle = sites.count;
    this.count = sites.count + this.strokeCount;
    this.start = closed ? ANY : start === ANY ? this.count++ : start;
    this.end = closed ? ANY : end === ANY ? this.count++ : mates[end];
    this.parts = sites.parts;
    this.legError = sites.legError;
    this.costs = new Float64Array(this.count ** 2).fill(Infinity);
    const legs = denseCosts(sites);
    // The start of a path is left, and its end is entered, by the nearer end of its stroke.
    const eitherEnd = (site: number) =>
      !closed && [start, end].includes(Math.min(site, mates[site])) ? [site, mates[site]] : [site];
    for (let a = 0; a < sites.count; a++) {
      for (let b = 0; b < a; b++) {
        if (b === mates[a]) continue;
        this.join(a, b, Math.min(...eitherEnd(a).flatMap((x) => eitherEnd(b).map((y) => legs[x * sites.count + y]))));
      }
      if (a >= stopCount) for (const site of [a, mates[a]]) this.join(site, this.middleOf(a), 0);
      for (const free of [this.start, this.end]) if (free >= sites.count) this.join(a, free, 0);
    }
  }

  override get symmetric(): boolean {
    return true;
  }

  cost(from: number, to: number): number {
    return from === to ? 0 : this.costs[from * this.count + to];
  }

  /** Of the stroke whose `to` is this site. */
  middleOf(site: number): number {
    return site + this.strokeCount;
  }

  isMiddle(site: number): boolean {
    return site >= this.firstMiddle && site < this.firstMiddle + this.strokeCount;
  }

  private join(a: number, b: number, cost: number): void {
    this.costs[a * this.count + b] = this.costs[b * this.count + a] = cost;
  }
}
