/** Words what the survey has proved: why no plan at all serves a stop. */
import { type Phrase, phrase } from "../core/reasons.ts";
import { counted, listed, show } from "../core/words.ts";
import { mayServe, NONE } from "../model/schedule/checked.ts";
import type { SkipCode } from "../model/schedule/types.ts";
import type { Survey } from "./bounds/survey.ts";
import type { Instance } from "./instance.ts";

export interface Cause {
  readonly code: SkipCode;
  readonly reason: Phrase;
  readonly conflicts?: number[];
}

/** A number, short enough to read. */
export function amount(value: number): number {
  return Math.abs(value) >= 1 ? Number(value.toFixed(3)) : Number(value.toPrecision(4));
}

/** Nothing where there is only one. */
export function ofKind({ model }: Instance, kind: number): Phrase {
  return model.kinds > 1 ? phrase` of ${{ loadKind: kind }}` : [];
}

/** Needs: the survey found an obstacle. */
export function describeObstacle(instance: Instance, survey: Survey, stop: number): Cause {
  const obstacle = survey.obstacleOf(stop);
  const { windows, release } = instance.model.stops[stop];
  const [arrival, finish] = [survey.soonestArrival[stop], survey.soonestFinish[stop]].map(amount);
  const released = release > instance.model.dawn ? phrase`, as it is released at ${{ time: release }}` : "";
  switch (obstacle) {
    case "agent":
      return describeNoAgent(instance, stop);
    case "way":
      return {
        code: "unreachable",
        reason: phrase`unreachable: no way leads there from an agent's start and on to its end`,
      };
    case "capacity":
      return { code: "too-heavy", reason: describeLoad(instance, stop) };
    case "fetch":
      return { code: "stranded", reason: phrase`stranded: its load is aboard no agent, and none can still fetch it` };
    case "window": {
      const closes = phrase`it closes at ${{ time: windows[windows.length - 1][1] }}`;
      const reason = phrase`closed before anyone can arrive: ${closes}, and nobody is there before ${{ time: arrival }}${released}`;
      return { code: "closed", reason };
    }
    case "shift": {
      const reason = phrase`outside every shift: an agent that serves it cannot finish before ${{ time: finish }}${released}`;
      return { code: "outside-shift", reason };
    }
    case "bundle":
    case "none": {
      const [blocked] = instance.bundleOf(stop).filter((other) => survey.obstacleOf(other) !== "bundle");
      const why = describeObstacle(instance, survey, blocked).reason;
      return { code: "tied", reason: phrase`tied to ${{ stops: [blocked] }}, which cannot be served (${why})` };
    }
    default:
      return {
        code: "route-limit",
        reason: phrase`over a route's limit: even alone, it takes an agent past its ${{ option: obstacle }}`,
      };
  }
}

function describeNoAgent(instance: Instance, stop: number): Cause {
  const { model, fleets } = instance;
  const { underWay, agents } = model;
  const { skills, agents: named } = model.stops[stop];
  if (underWay?.states[stop] === "cancelled") return { code: "cancelled", reason: phrase`cancelled` };
  if (underWay?.states[stop] === "stranded")
    return { code: "stranded", reason: phrase`stranded: it is in the hands of an agent that has halted` };
  const able = agents.flatMap((_, agent) => (mayServe(model, agent, stop) ? agent : []));
  const noAgent = (why: Phrase): Cause => ({ code: "no-agent", reason: phrase`no agent may serve it: ${why}` });
  if (able.length === 0) {
    const lacking = skills.filter((skill) => !agents.some((agent) => agent.skills.has(skill)));
    const wanted = lacking.length > 0 ? lacking : skills;
    const needs = `${wanted.length === 1 ? "the skill" : "the skills"} ${listed(wanted.map(show))}`;
    if (named?.size === 0) return noAgent(phrase`its list of agents is empty`);
    if (named === null || lacking.length > 0) return noAgent(phrase`none has ${needs}`);
    return noAgent(phrase`it is only for ${{ agents: [...named] }}, without ${needs}`);
  }
  const isLeft = fleets.some(({ count, members }) => count > 0 && mayServe(model, members[0], stop));
  if (!isLeft) return noAgent(phrase`only ${{ agents: able }} could, and can go no further`);
  const owner = underWay?.started[underWay.owner[stop] ?? NONE];
  if (owner !== undefined) return noAgent(phrase`it is in the hands of ${{ agents: [owner.agent] }}, which may not`);
  const others = instance.bundleOf(stop).filter((other) => other !== stop);
  return {
    code: "tied",
    reason: phrase`tied to ${{ stops: others }}, and no one agent may serve all ${counted(others.length + 1, "stop")}`,
  };
}

function describeLoad(instance: Instance, stop: number): Phrase {
  const { model, allowed } = instance;
  const fleets = instance.fleets.filter(({ count }, fleet) => count > 0 && allowed[stop]?.[fleet] !== 0);
  const kinds = Array.from({ length: model.kinds }, (_, kind) => kind);
  const refusals = (kind: number) =>
    fleets.filter(({ agent }) => instance.heaviest(stop, kind) > agent.capacity[kind]).length;
  const decisive = kinds.find((kind) => refusals(kind) === fleets.length);
  const loads = (decisive === undefined ? kinds.filter(refusals) : [decisive]).map(
    (kind) => phrase`${{ amount: instance.heaviest(stop, kind) }}${ofKind(instance, kind)}`,
  );
  const load = loads.length === 1 ? loads[0] : { list: loads };
  return phrase`too heavy: its load of ${load} is over the capacity of every agent that can reach it`;
}
