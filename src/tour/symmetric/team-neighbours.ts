/**
 * A team finds the neighbours of many points together, in runs of nodes. Nobody waits: a member that is through with its
 * own runs goes on with those that it has not heard of, from the last one back.
 */
import type { Expired, Geometry } from "./geometry.ts";
import type { Messenger, Stage } from "./messenger.ts";
import { type NeighbourRun, PointGeometry } from "./point-geometry.ts";

/** A run of this many nodes takes far longer than a message. */
const RUN_NODES = 4096;

/** The neighbours are null if `expired` turns true. `share` is the part of the work that this member did. */
export function* findNeighbours(
  geometry: Geometry,
  count: number,
  messenger: Messenger,
  expired: Expired,
): Stage<{ neighbours: Int32Array | null; share: number }> {
  const { member, size } = messenger.team;
  if (size === 1 || count < RUN_NODES || !(geometry instanceof PointGeometry))
    return { neighbours: geometry.neighbours(expired), share: 1 };
  const runsEach = Math.ceil(count / RUN_NODES / size);
  const total = runsEach * size;
  const firstOf = (index: number) => Math.floor((index * count) / total);
  const runs = new Map<number, NeighbourRun>();
  let found = 0;
  for (let step = 0; step < total; step++) {
    const index = (member * runsEach + (step < runsEach ? step : total + runsEach - 1 - step)) % total;
    if (runs.has(firstOf(index))) continue;
    const run = geometry.neighbourRun(firstOf(index), firstOf(index + 1), expired);
    if (run === null) return { neighbours: null, share: 1 };
    found++;
    yield* messenger.exchange({ neighbours: run });
    for (const known of [run, ...messenger.takeNeighbours()]) runs.set(known.first, known);
  }
  return { neighbours: geometry.joinRuns([...runs.values()].sort((a, b) => a.first - b.first)), share: found / total };
}
