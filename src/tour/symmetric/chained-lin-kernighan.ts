/**
 * Chained Lin-Kernighan on the best tour, for when there is no time to breed a population. The kicks sweep along the
 * nodes' curve, which keeps the work in the cache. In a team each member sweeps a region of its own, and the members
 * take over each other's gains by partition crossover.
 */
import type { Stage } from "./messenger.ts";
import { BEST, type Run } from "./run.ts";

const KICKS_BETWEEN_LOOKS = 8;
/** The working tour is saved, reported and shared this many times. The last ones come close to the end. */
const CHECKPOINTS = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.97, 1];
/** Kicks fall about this many nodes apart in one sweep. */
const SWEEP_STEP = 128;
/** A kick goes to the most strained node among up to this many. */
const MOST_COMPARED = 256;
/** The random walks that pick a kick's edges, and the chains that mend it, take this many steps. */
const WALK_STEPS = 50;
const KICK_DEPTH = 30;

export function* chain(run: Run): Stage {
  const { engine, random } = run;
  const { kernel } = engine;
  const { member, size } = engine.mayCross ? run.team : { member: 0, size: 1 };
  const first = Math.floor((member * run.nodes.count) / size);
  const regionSize = Math.max(1, Math.floor(((member + 1) * run.nodes.count) / size) - first);
  let offset = 0;
  kernel.limitDepth(KICK_DEPTH);
  if (run.progress() === 1) return;
  kernel.checkOut(BEST);
  for (const checkpoint of CHECKPOINTS) {
    if (run.progress() >= checkpoint) continue;
    while (run.progress() < checkpoint) {
      for (let kick = 0; kick < KICKS_BETWEEN_LOOKS; kick++) {
        offset = (offset + random.below(2 * SWEEP_STEP)) % regionSize;
        const compared = Math.min(regionSize - offset, 1 + random.below(MOST_COMPARED));
        kernel.kick(kernel.mostStrained(first + offset, compared), WALK_STEPS);
      }
    }
    kernel.checkIn(BEST);
    if (size > 1 && !run.expired()) {
      yield* run.mergeWithTeam();
      kernel.checkOut(BEST);
      engine.descend(run.expired);
      kernel.checkIn(BEST);
    }
    if (checkpoint < 1) run.report();
  }
}
