/**
 * A genetic search with edge assembly crossover (EAX). The edges of two parents, A and B, split into AB-cycles, which
 * take an edge of each in turn. A child is A with the A-edges of an AB-cycle swapped for its B-edges, and the subtours
 * that result joined up; the kernel's `cross` does that. The population is of local optima, and as large as can converge
 * with the effort left. In a team each member founds and breeds a part of it (see guests.ts).
 * Source: Nagata and Kobayashi, "A powerful genetic algorithm using edge assembly crossover for the traveling salesman
 * problem", 2013.
 */
import { Guests } from "./guests.ts";
import type { Stage } from "./messenger.ts";
import { BEST, FIRST_MEMBER, type Run } from "./run.ts";

/**
 * A population of fewer members does no better than kicks. Tours that run through a region in opposite ways, or leave it
 * along strokes, take longer to converge, and so get only a part of the usual share for founding.
 */
export const POPULATIONS = {
  plain: { fewestMembers: 7, foundingPart: 1 },
  directed: { fewestMembers: 7, foundingPart: 0.5 },
  strokes: { fewestMembers: 16, foundingPart: 0.5 },
};
const MOST_MEMBERS = 300;
/** Nodes in all the members together: 64 MB. */
const MOST_STORED_NODES = 2 ** 22;
/** A population has converged after this many generations in a row in which hardly a member improved. */
const PATIENCE = 4;
const HARDLY_ANY = 0.08;
const CHILDREN = 30;
/** Shares of the effort: for founding a population of 3,000 nodes and for the last generations. */
const FOUNDING_SHARE = 0.45;
const ENDGAME = 0.2;
/** After this much work, about 10 ms, the best member is looked at and the team is told of the children. */
const WORK_BETWEEN_REVIEWS = 6e6;

/** The most tours that one member of a team breeds. A team holds twice as many as a member alone. */
function capacityFor(nodeCount: number, teamSize: number): number {
  const capacity = Math.min(MOST_MEMBERS, nodeCount, Math.floor(MOST_STORED_NODES / nodeCount));
  return capacity < POPULATIONS.plain.fewestMembers ? 0 : Math.ceil(capacity * Math.min(1, 2 / teamSize));
}

/** The slots that `evolve` needs: for the best tour of earlier populations, and for each member's part. */
export function slotsToEvolve(nodeCount: number, teamSize: number): number {
  const capacity = capacityFor(nodeCount, teamSize);
  return capacity === 0 ? 0 : 1 + capacity * teamSize;
}

/** Breeds one population after another, while one is affordable. `memberCost` is the progress that a descent takes. */
export function* evolve(run: Run, memberCost: number, { fewestMembers, foundingPart } = POPULATIONS.plain): Stage {
  const { count } = run.nodes;
  const capacity = capacityFor(count, run.team.size);
  if (capacity === 0) return;
  // Founding a population is this share of its whole cost: measured for the first, and later ones go by the last.
  let foundingShare = foundingPart * Math.min(0.5, FOUNDING_SHARE * (3000 / count) ** 0.25);
  let costOfOne = memberCost;
  for (let round = 0; ; round++) {
    const began = run.progress();
    const founding = foundingShare * (1 - began);
    if (founding <= Math.max(1, fewestMembers / run.team.size) * costOfOne) return;
    const population = new Population(run, round, capacity);
    yield* population.found(began + founding);
    const founded = run.progress();
    yield* population.converge();
    if (run.progress() === 1) return;
    population.admitBest();
    yield* population.converge();
    if (run.team.size > 1) yield* run.mergeWithTeam();
    costOfOne = (founded - began) / population.size;
    foundingShare = (0.9 * (founded - began)) / (run.progress() - began);
  }
}

/** The slot in which the best tour of earlier populations joins. The team does not hear of its children. */
const ELDER = FIRST_MEMBER;

/** The part of a population that is bred here. */
class Population {
  private readonly run: Run;
  private readonly round: number;
  private readonly capacity: number;
  /** Slots. */
  private readonly members: number[] = [];
  private readonly guests: Guests | undefined;
  private nextReview = 0;

  constructor(run: Run, round: number, capacity: number) {
    this.run = run;
    this.round = round;
    this.capacity = capacity;
    this.guests = run.team.size > 1 ? new Guests(run, round) : undefined;
    run.engine.kernel.clearCounts();
  }

  get size(): number {
    return this.members.length;
  }

  *found(untilProgress: number): Stage {
    const { run, members, capacity } = this;
    const { kernel } = run.engine;
    for (let more = true; more; ) {
      const slot = ELDER + 1 + run.team.member * capacity + members.length;
      kernel.constructIn(slot);
      run.engine.optimize(slot, run.expired);
      kernel.countEdges(slot);
      members.push(slot);
      this.guests?.noteFounder(slot);
      // So that a search that is watched, or stopped early, gains all along.
      if (this.round === 0) kernel.merge(BEST, slot);
      run.consider(slot);
      more = members.length < capacity && run.progress() < untilProgress;
      if (!more || this.isReviewDue()) yield* this.review();
    }
  }

  /** The best tour from elsewhere joins last, since any earlier it would crowd out all the others. */
  admitBest(): void {
    const { engine } = this.run;
    engine.copy(BEST, ELDER);
    engine.kernel.countEdges(ELDER);
    this.members.push(ELDER);
  }

  *converge(): Stage {
    const { run, guests } = this;
    for (let idle = 0, progress = run.progress(); idle < PATIENCE && progress < 1; progress = run.progress()) {
      const children = this.breed(progress);
      const stalls = children <= HARDLY_ANY * this.size;
      if (!stalls && !this.isReviewDue()) {
        idle = 0;
        continue;
      }
      run.consider(this.ranked()[0]);
      const guestChildren = yield* this.review();
      idle = stalls && guestChildren <= HARDLY_ANY * (guests?.slots.length ?? 0) ? idle + 1 : 0;
    }
    run.consider(this.ranked()[0]);
  }

  /** The members, shortest first. */
  private ranked(): number[] {
    const { kernel } = this.run.engine;
    return this.members.toSorted((a, b) => kernel.lengthOf(a) - kernel.lengthOf(b));
  }

  /** One generation; returns the number of children that replaced a parent. */
  private breed(progress: number): number {
    const { run, members, guests } = this;
    const { kernel } = run.engine;
    // As the effort runs out, ever fewer of the best members have all the children, so that they do converge.
    const parents = this.ranked().slice(0, Math.ceil((this.size * (1 - progress)) / ENDGAME));
    const donors = [...members, ...(guests?.slots ?? [])];
    run.random.shuffle(parents);
    run.random.shuffle(donors);
    let improved = 0;
    for (let turn = 0; turn < this.size && !run.expired(); turn++) {
      const parent = parents[turn % parents.length];
      if (parent === donors[turn] || !kernel.cross(parent, donors[turn], CHILDREN)) continue;
      improved++;
      if (parent !== ELDER) guests?.noteChild(parent);
    }
    return improved;
  }

  private isReviewDue(): boolean {
    return this.run.work >= this.nextReview;
  }

  /** In a team, brings the guests up to date. Returns the number of children that they have had. */
  private *review(): Stage<number> {
    const { run, guests } = this;
    this.nextReview = run.work + WORK_BETWEEN_REVIEWS;
    return guests === undefined || run.expired() ? 0 : yield* guests.exchange();
  }
}
