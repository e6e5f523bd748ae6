/** Cheap proofs that the required stops cannot all be served. Finding none proves nothing. */

import type { Allowance } from "../../core/budget.ts";
import { type Phrase, phrase } from "../../core/reasons.ts";
import { counted } from "../../core/words.ts";
import { understands } from "../../model/schedule/rules.ts";
import type { Instance } from "../instance.ts";
import { amount, describeObstacle } from "../obstacles.ts";
import type { Reductions } from "./reductions.ts";
import { LEG_RULES, LOAD_RULES } from "./relaxed.ts";
import type { Resource } from "./resources.ts";
import type { Survey } from "./survey.ts";

/** A required stop that nobody can serve, or a resource of which the required stops need more than there is. */
export function findImpossibility(instance: Instance, survey: Survey, resources: Resource[]): Phrase | undefined {
  const required = Array.from(instance.required.keys()).filter((stop) => instance.required[stop] === 1);
  const [first, ...others] = required.filter((stop) => survey.obstacleOf(stop) !== "none");
  if (first !== undefined) {
    const more = others.length === 0 ? "" : phrase`; nor can ${{ stops: others }}`;
    return phrase`required ${{ stops: [first] }} cannot be served (${describeObstacle(instance, survey, first).reason})${more}`;
  }
  const short = resources.find(({ needed, supply }) => needed > supply);
  if (short === undefined) return undefined;
  const [needed, supply] = [amount(short.needed), amount(short.supply)];
  const shortage = {
    load: phrase`their loads${short.kind === undefined ? "" : phrase` of ${{ loadKind: short.kind }}`} come to ${{ amount: needed }}, and the agents can carry ${{ amount: supply }}`,
    time: phrase`they take at least ${{ duration: needed }} of travel and service, and the agents have ${{ duration: supply }}`,
    visits: phrase`the cooldown leaves time for only ${supply} of the ${needed}`,
    stops: phrase`the agents' ${{ option: "maxStops" }} allow only ${supply} of the ${needed}`,
  };
  return phrase`${cannotAllBeServed(required)}: ${shortage[short.name]}`;
}

export function cannotAllBeServed(stops: readonly number[]): Phrase {
  return phrase`required ${{ stops }} cannot ${["", "both "][stops.length - 1] ?? "all "}be served`;
}

/**
 * Looks for more required stops than there are agents, of which no two can share a route: a clique, grown greedily from
 * each of the `suspects`. Time: O(n · agents) a suspect.
 */
export function findClash(
  instance: Instance,
  survey: Survey,
  { entry, exit }: Reductions,
  suspects: readonly number[],
  allowance: Allowance,
): Phrase | undefined {
  const { fleets, agentCount, load, fastestPace, model } = instance;
  if (!understands(LEG_RULES, model)) return undefined;
  const largestCapacity = understands(LOAD_RULES, model) ? instance.largestCapacity : Infinity;
  const required = survey.servable.filter((stop) => instance.required[stop] === 1);
  const until = fleets.reduce((latest, fleet) => Math.max(latest, fleet.until), -Infinity);
  const cooldown = fleets.reduce((least, fleet) => Math.min(least, fleet.cooldown), Infinity);
  const canFollow = (first: number, second: number) => {
    const direct = instance.cost(first, second);
    const least = instance.metric ? direct : Math.min(direct, exit[first] + entry[second]);
    if (least === Infinity) return false;
    const started = instance.startAt(first, survey.soonestArrival[first]);
    const start = instance.startAt(second, started + Math.max(instance.service[first] + least * fastestPace, cooldown));
    return start < Infinity && start + instance.service[second] <= until;
  };
  const clash = (a: number, b: number) =>
    a !== b && (load[a] + load[b] > largestCapacity || !(canFollow(a, b) || canFollow(b, a)));

  for (const suspect of suspects) {
    const clique = [suspect];
    for (const stop of required) {
      if (clique.every((member) => clash(member, stop)) && clique.push(stop) > agentCount) {
        const reason = cannotAllBeServed(clique.sort((a, b) => a - b));
        if (agentCount === 1) return phrase`${reason}: one agent cannot fit in the two, in either order`;
        return phrase`${reason}: each needs an agent of its own, and there are ${counted(agentCount, "agent")}`;
      }
    }
    if (!allowance.spend(required.length * clique.length)) break;
  }
  return undefined;
}
