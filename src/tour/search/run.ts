/** What the stages of one search share: the engine, the best tour, the effort left, and the team. */
import type { Allowance, Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import type { TourPlan } from "../../core/types/tour.ts";
import type { Engine } from "./engine.ts";
import type { Incumbent } from "./incumbent.ts";
import type { Nodes } from "./nodes.ts";

/** The slot of the shortest tour so far, a slot for passing use, and the first of a population's. */
export const BEST = 0;
export const SPARE = 1;
export const FIRST_MEMBER = 2;

/** What one member of a team tells the others. */
export interface Share {
  /** Orders of the nodes, the member's best first. */
  tours: Int32Array[];
  bound: number;
}

/** A stage of the search. Its yields are those of `Steps`. */
export type Stage<Result = void> = Generator<Share | null, Result, unknown[]>;

export class Run {
  readonly engine: Engine;
  readonly budget: Budget<TourPlan>;
  readonly random: Random;
  readonly expired: () => boolean;
  private readonly nodes: Nodes;
  private readonly incumbent: Incumbent;
  /** The length that BEST had when the incumbent last saw it. */
  private offeredLength = Infinity;
  private effort: Allowance;

  constructor(engine: Engine, nodes: Nodes, incumbent: Incumbent, budget: Budget<TourPlan>, expired: () => boolean) {
    this.engine = engine;
    this.nodes = nodes;
    this.incumbent = incumbent;
    this.budget = budget;
    this.expired = expired;
    this.random = new Random(budget.seed, budget.team.member);
    this.effort = budget.allow(1, Infinity);
  }

  /** Sets the effort that the stages from now on may spend. */
  allow(effort: Allowance): void {
    this.effort = effort;
  }

  /** The fraction of the effort that is spent; 1 once the time is up or the best tour has met the bound. */
  progress(): number {
    const { engine, incumbent } = this;
    this.effort.spend(engine.kernel.takeWork());
    if (incumbent.meetsBound(engine.kernel.lengthOf(BEST) / engine.scale)) this.offerBest();
    return this.expired() || incumbent.meetsBound(incumbent.cost) ? 1 : this.effort.used();
  }

  /** Makes a slot's tour the best if it is shorter, and reports. */
  consider(slot: number): void {
    const { engine } = this;
    if (engine.kernel.lengthOf(slot) < engine.kernel.lengthOf(BEST)) engine.copy(slot, BEST);
    this.report();
  }

  report(): void {
    this.budget.report(() => this.plan());
  }

  plan(): TourPlan {
    this.offerBest();
    return this.incumbent.plan();
  }

  /** Shares the best tour and those of `slots` with the team; returns the tours that each message from it holds. */
  *exchange(slots: readonly number[] = []): Stage<Int32Array[][]> {
    const { engine, incumbent } = this;
    const tours = [BEST, ...slots].map((slot) => engine.read(slot));
    const shares = (yield { tours, bound: incumbent.bound }) as Share[];
    for (const { bound } of shares) incumbent.bound = Math.max(incumbent.bound, bound);
    return shares.map((share) => share.tours);
  }

  private offerBest(): void {
    const { engine } = this;
    if (engine.kernel.lengthOf(BEST) >= this.offeredLength) return;
    this.offeredLength = engine.kernel.lengthOf(BEST);
    this.incumbent.offer(this.nodes.stopsOf(engine.read(BEST)));
  }
}
