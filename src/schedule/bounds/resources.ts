/** What each stop uses and the agents have only so much of: capacity, time, recharges and their number of stops. */
import { sumError } from "../../core/rounding.ts";
import { understands } from "../../model/schedule/rules.ts";
import type { Fleet } from "../fleets.ts";
import type { Instance } from "../instance.ts";
import type { Reductions } from "./reductions.ts";
import { LEG_RULES, LOAD_RULES } from "./relaxed.ts";
import { most, safeFloor, sum } from "./sums.ts";
import type { Survey } from "./survey.ts";

export interface Resource {
  readonly name: "load" | "time" | "visits" | "stops";
  /** For a load, where there are several kinds. */
  readonly kind?: number;
  readonly use: (stop: number) => number;
  /** How much one agent has. */
  readonly each: (fleet: Fleet) => number;
  /** By the required stops. */
  readonly needed: number;
  readonly supply: number;
}

export function resourcesOf(instance: Instance, { servable }: Survey, { entry, exit }: Reductions): Resource[] {
  const { fleets, service, model, party, fastestPace } = instance;
  const required = servable.filter((stop) => instance.required[stop] === 1);
  const resource = (name: Resource["name"], use: Resource["use"], each: Resource["each"]): Resource => {
    const supply = sum(fleets, (fleet) => (fleet.count === 0 ? 0 : fleet.count * each(fleet)));
    return { name, use, each, needed: sum(required, use), supply: supply + sumError(model.rounding.terms, supply) };
  };
  const loads = Array.from({ length: understands(LOAD_RULES, model) ? model.kinds : 0 }, (_, kind) => {
    const room = ({ agent: { capacity } }: Fleet) => capacity[kind] + model.rounding.amount(party, capacity[kind]);
    return {
      ...resource("load", (stop) => model.stops[stop].load[kind], room),
      kind: model.kinds > 1 ? kind : undefined,
    };
  });
  const once = () => 1;
  const stops = resource("stops", once, ({ agent }) => Math.max(0, agent.maxStops));
  if (!understands([...LEG_RULES, "agentSpace"], model)) return [...loads, stops];

  const lastLeave = most(servable, (stop) => instance.close[stop] + service[stop] + exit[stop] * fastestPace);
  const hours = (fleet: Fleet) => Math.max(0, Math.min(fleet.until, lastLeave) - fleet.from);
  const time = (stop: number) => service[stop] + (entry[stop] + exit[stop]) * fastestPace;
  const recharges = (fleet: Fleet) =>
    fleet.cooldown > 0 ? safeFloor(instance, hours(fleet) / fleet.cooldown) + 1 : Infinity;
  return [...loads, resource("time", time, hours), resource("visits", once, recharges), stops];
}

/** If the agents under way take all that they can, and each of the others is the best there is. */
export function fewestAgents(instance: Instance, { needed, each }: Resource): number {
  const available = instance.fleets.filter(({ count }) => count > 0);
  const started = available.filter(({ progress }) => progress !== undefined);
  const left = needed - sum(started, each) - sumError(instance.model.rounding.terms, needed);
  const shares = left > 0 ? -safeFloor(instance, -left / most(available, each)) : 0;
  return Math.max(shares || 0, +(needed > 0 && started.length === 0));
}
