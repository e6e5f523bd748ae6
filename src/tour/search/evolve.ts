import { FIRST_MEMBER, type Run, type Stage } from "./run.ts";
import { hooks, T } from "./tune.ts";

export function* evolve(run: Run, placeCount: number): Stage {
  const { engine, random } = run;
  const { kernel } = engine;
  const size = T("pop", 300);
  kernel.openCrossover(size);
  kernel.tuneHope(T("hope", 1));
  kernel.tuneReach(T("reach", 20));
  kernel.limitDepth(T("initDepth", 10));
  const members: number[] = [];
  for (
    let slot = FIRST_MEMBER;
    members.length < 2 || (members.length < size && run.progress() < T("initShare", 0.25));
    slot++
  ) {
    kernel.constructIn(slot);
    kernel.checkOut(slot);
    kernel.wakeRange(0, placeCount);
    engine.descend(run.expired);
    kernel.checkIn(slot);
    kernel.countEdges(slot, 1);
    members.push(slot);
    run.consider(slot);
  }
  const children = T("children", 30);
  const log = hooks.trace;
  log?.("init", run.progress(), kernel.lengthOf(2), kernel.difference(2, 3));
  let generation = 0;
  for (let idle = 0; idle < 4 && run.progress() < 1; generation++) {
    random.shuffle(members);
    let improved = 0;
    for (let index = 0; index < members.length && !run.expired(); index++)
      improved += kernel.cross(members[index], members[(index + 1) % members.length], children);
    idle = improved > 0 ? 0 : idle + 1;
    run.consider(members.reduce((a, b) => (kernel.lengthOf(a) <= kernel.lengthOf(b) ? a : b)));
    log?.(generation, run.progress(), kernel.lengthOf(0), members);
  }
  log?.("end", run.progress(), generation, kernel.difference(2, 3));
  yield null;
}
