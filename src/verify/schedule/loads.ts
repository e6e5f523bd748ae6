/** What is aboard on each leg of a route, against the capacity. Time: O(legs · kinds). */
import type { BreakModel, Load, ScheduleModel } from "../../model/schedule/checked.ts";
import type { Findings } from "../findings.ts";
import type { Course } from "./course.ts";

export interface Loads {
  /** The most aboard at any time of the whole route. */
  readonly peak: Load;
  /** Why the break cannot be taken on the leg of this stage, if it cannot. */
  tooFullFor(rest: BreakModel, stage: number): string | undefined;
}

/** What each stop of a shipment puts aboard; negative for a delivery. */
export function shipmentChanges({ shipments }: ScheduleModel): Map<number, Load> {
  const changes = new Map<number, Load>();
  for (const { pickup, delivery, load } of shipments) {
    const unloaded = load.map((amount) => -amount);
    changes.set(pickup, load).set(delivery, unloaded);
  }
  return changes;
}

export function checkLoads(course: Course, changes: Map<number, Load>, findings: Findings): Loads {
  const { model, agent, progress, path } = course;
  const byKind = agent.capacity.map((_, kind) => aboardOnLegs(course, changes, kind));
  const peak = byKind.map((legs, kind) => legs.reduce((most, load) => Math.max(most, load), progress?.peak[kind] ?? 0));
  const isOver = (load: number, limit: number, kind: number) =>
    load - limit > model.rounding.amount("verify", peak[kind]);
  const amount = (load: number, kind: number) => (model.kinds > 1 ? `${load} of kind ${kind}` : load);
  for (const [kind, capacity] of agent.capacity.entries()) {
    if (isOver(peak[kind], capacity, kind))
      findings.add(path, `carries ${amount(peak[kind], kind)}, over the capacity of ${capacity}`);
  }
  const tooFullFor = ({ maxLoad }: BreakModel, stage: number) => {
    const kind = maxLoad.findIndex((limit, kind) => isOver(byKind[kind][stage], limit, kind));
    return kind < 0
      ? undefined
      : `is taken with ${amount(byKind[kind][stage], kind)} aboard, over its maxLoad of ${maxLoad[kind]}`;
  };
  return { peak, tooFullFor };
}

function aboardOnLegs({ stages, progress }: Course, changes: Map<number, Load>, kind: number): number[] {
  const toDeliver = stages.map(() => 0);
  for (let at = stages.length - 2; at >= 0; at--) {
    const { stop } = stages[at];
    toDeliver[at] = stop === undefined ? 0 : stop.load[kind] + toDeliver[at + 1];
  }
  // What left with a trip that is under way rides along, whether or not it is delivered.
  let kept = progress?.loading === false ? progress.aboard[kind] - toDeliver[0] : 0;
  let shipped = progress?.shipped[kind] ?? 0;
  return stages.map(({ stop, site }, at) => {
    const aboard = toDeliver[at] + kept + shipped;
    kept = stop === undefined ? 0 : kept + stop.collect[kind];
    if (stop !== undefined) shipped += changes.get(site)?.[kind] ?? 0;
    return aboard;
  });
}
