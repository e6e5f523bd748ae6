/** What the stages of one search share: the engine, the best tour, the effort left, and the team. */
import type { Allowance, Budget, Team } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import type { Incumbent } from "../incumbent.ts";
import type { Tour } from "../plan.ts";
import type { Engine } from "./engine.ts";
import type { Expired } from "./geometry.ts";
import type { Messenger, Stage } from "./messenger.ts";

/** The slot of the shortest tour so far, a slot for passing use, and the first of a population's. */
export const BEST = 0;
const SPARE = 1;
export const FIRST_MEMBER = 2;

/** The steps in a chain of Lin-Kernighan, on the way down from a greedy tour. */
const DESCENT_DEPTH = 10;

/** What the engine's places stand for. */
interface Places {
  readonly count: number;
  /** A tour costs this much more than its edges do. */
  readonly offset?: number;
  /** Null if it takes a missing way. */
  tourOf(order: Int32Array): Tour | null;
}

export class Run {
  readonly engine: Engine;
  readonly nodes: Places;
  /** The members that take part. */
  readonly team: Team;
  readonly messenger: Messenger;
  readonly random: Random;
  readonly expired: Expired;
  /** The kernel's work, up to the last look at the progress. */
  work = 0;
  private readonly incumbent: Incumbent;
  private readonly effort: Allowance;
  /** The lengths that BEST had when it was last offered, and last reported. */
  private offeredLength = Infinity;
  private reportedLength = Infinity;

  constructor(
    engine: Engine,
    nodes: Places,
    incumbent: Incumbent,
    budget: Budget<TourPlan>,
    messenger: Messenger,
    effort: Allowance,
  ) {
    this.engine = engine;
    this.nodes = nodes;
    this.incumbent = incumbent;
    this.team = messenger.team;
    this.effort = effort;
    this.messenger = messenger;
    this.expired = () => budget.expired();
    this.random = new Random(budget.seed, this.team.member);
  }

  /**
   * Optimizes the better of `order` and a greedy tour, and returns the progress that this took. A team all does the same,
   * so that its tours merge well.
   */
  descendFirst(order: Int32Array, seed: number): number {
    const { engine } = this;
    const { kernel } = engine;
    const began = this.effort.used();
    kernel.seed(seed);
    kernel.limitDepth(DESCENT_DEPTH);
    kernel.constructIn(BEST);
    kernel.indexSlot(BEST);
    engine.write(SPARE, order);
    this.consider(SPARE);
    engine.optimize(BEST, this.expired);
    kernel.seed(this.random.bits());
    this.report();
    return this.progress() - began;
  }

  /** Hands the result of `descendFirst` to a member that was busy with something else. */
  *shareDescent(descentCost: number): Stage {
    yield* this.messenger.exchange({ best: this.engine.read(BEST), descentCost });
  }

  /** In the place of `descendFirst`; undefined if no member has shared its descent yet. */
  *adoptDescent(): Stage<number | undefined> {
    const { engine, messenger } = this;
    yield* messenger.exchange({});
    for (const order of messenger.takeTours()) {
      engine.write(SPARE, order);
      this.consider(SPARE);
    }
    engine.kernel.limitDepth(DESCENT_DEPTH);
    engine.kernel.seed(this.random.bits());
    return messenger.descentCost;
  }

  /** The fraction of the effort that is spent; 1 once the time is up or the best tour has met the bound. */
  progress(): number {
    const { engine, incumbent } = this;
    const work = engine.kernel.takeWork();
    this.work += work;
    this.effort.spend(work);
    // Fractional costs are rounded in the kernel, by up to half a unit for each edge.
    const roundedUp = Number.isInteger(incumbent.cost) && Number.isInteger(incumbent.bound) ? 0 : engine.nodeCount / 2;
    const leastCost = (engine.kernel.lengthOf(BEST) - roundedUp) / engine.scale + (this.nodes.offset ?? 0);
    if (incumbent.proves(leastCost)) this.offerBest();
    return this.expired() || incumbent.proves(incumbent.cost) ? 1 : this.effort.used();
  }

  /** Makes a slot's tour the best if it is shorter, and reports. */
  consider(slot: number): void {
    const { engine } = this;
    if (engine.kernel.lengthOf(slot) < engine.kernel.lengthOf(BEST)) engine.copy(slot, BEST);
    this.report();
  }

  report(): void {
    this.incumbent.report(() => {
      const length = this.engine.kernel.lengthOf(BEST);
      if (length >= this.reportedLength) return null;
      this.reportedLength = length;
      return this.bestTour();
    });
  }

  plan(): TourPlan {
    this.offerBest();
    return this.incumbent.plan();
  }

  /** Tells the team of the best tour, and takes over what is better in those that the others have told of. */
  *mergeWithTeam(): Stage {
    const { engine, messenger } = this;
    const { kernel } = engine;
    yield* messenger.exchange({ best: engine.read(BEST) });
    for (const order of messenger.takeTours()) {
      if (this.expired()) break;
      engine.write(SPARE, order);
      kernel.merge(BEST, SPARE);
      if (kernel.lengthOf(SPARE) < kernel.lengthOf(BEST)) engine.copy(SPARE, BEST);
    }
  }

  private offerBest(): void {
    const { engine } = this;
    if (engine.kernel.lengthOf(BEST) >= this.offeredLength) return;
    this.offeredLength = engine.kernel.lengthOf(BEST);
    const tour = this.bestTour();
    if (tour !== null) this.incumbent.offer(tour, true);
  }

  private bestTour(): Tour | null {
    return this.nodes.tourOf(this.engine.read(BEST));
  }
}
