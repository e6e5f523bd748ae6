/** Groups a problem's agents into fleets, and says which fleets may serve each stop. */
import {
  type AgentModel,
  NONE,
  NOWHERE,
  type Outline,
  type Progress,
  type ScheduleModel,
  type Totals,
} from "../model/schedule/checked.ts";
import type { Party } from "../model/schedule/rounding.ts";
import { countsDistance, type Measure, type Measures } from "./measures.ts";

/** Agents that differ in nothing, or one that is under way. Limits are raised by their tolerance. */
export interface Fleet {
  /** Under way, what is left of the agent. */
  readonly agent: AgentModel;
  /** Indices into the problem's agents. */
  readonly members: number[];
  /** At most the number of stops. */
  count: number;
  /** Which of the started routes it is, or NONE. */
  readonly started: number;
  readonly progress: Progress | undefined;
  /** Under way: what its route has cost by `from`, and what that comes to if it serves no more. Otherwise 0. */
  readonly spent: number;
  readonly idleCost: number;
  /** Sites, or the instance's `nowhere`. */
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly until: number;
  /** For the first kind of load. */
  readonly capacity: number;
  readonly cooldown: number;
  readonly costs: Measure;
  readonly times: Measure;
  /** Null unless `countsDistance`. */
  readonly distances: Measure | null;
  /** Time for a unit of `times`. */
  readonly pace: number;
  /** What a unit of `costs` costs, with its distance if that is the same. */
  readonly travelCost: number;
  /** What a unit of `distances` costs beside that. */
  readonly distanceCost: number;
}

/** An agent with a route in `outlines` is a fleet of its own, so that it keeps that route. */
export function fleetsOf(
  model: ScheduleModel,
  measures: Measures,
  party: Party,
  outlines: readonly Outline[],
): Fleet[] {
  const { stops, agents, underWay } = model;
  const namedBy = agents.map((): number[] => []);
  for (const [index, stop] of stops.entries()) for (const agent of stop.agents ?? []) namedBy[agent].push(index);
  const keptApart = new Set([...outlines, ...(underWay?.earlier ?? [])].map(({ agent }) => agent));
  const spaces = [...measures.keys()];

  const known = new Map<string, Fleet>();
  for (const [index, agent] of agents.entries()) {
    // Every field takes part, so that a new one cannot be forgotten.
    const identity = JSON.stringify([
      { ...agent, count: agent.count > 0, sites: spaces.indexOf(agent.sites), skills: [...agent.skills].sort() },
      namedBy[index],
      keptApart.has(index) && index,
    ]);
    const fleet = known.get(identity) ?? fleetOf(model, measures, party, agent, NONE);
    fleet.members.push(index);
    fleet.count = Math.min(fleet.count + agent.count, stops.length);
    known.set(identity, fleet);
  }
  const started = (underWay?.started ?? []).map(({ agent, rest }, index) => ({
    ...fleetOf(model, measures, party, rest, index),
    members: [agent],
    count: rest.count,
  }));
  return [...known.values(), ...started];
}

function fleetOf(model: ScheduleModel, measures: Measures, party: Party, agent: AgentModel, started: number): Fleet {
  const { sites, shift, capacity, costs } = agent;
  const { rounding } = model;
  const measure = (part = sites) => measures.get(part) as Measure;
  const progress = model.underWay?.started[started];
  const costUntil = (totals: Totals, time: number, { agent, done }: Progress) =>
    routeCost(model.agents[agent], totals, time - done.depart);
  const sameDistance = (sites.distances ?? sites) === sites;
  return {
    agent,
    members: [],
    count: 0,
    started,
    progress,
    spent: progress ? costUntil(progress.spent, shift[0], progress) : 0,
    idleCost: progress ? costUntil(progress.ended, progress.ended.finish, progress) : 0,
    start: agent.start === NOWHERE ? sites.count : agent.start,
    end: agent.end === NOWHERE ? sites.count : agent.end,
    from: shift[0],
    until: shift[1] + rounding.deadline(party, shift[1]),
    capacity: capacity[0] + rounding.amount(party, capacity[0]),
    cooldown: agent.cooldown,
    costs: measure(),
    times: measure(sites.times),
    distances: countsDistance(agent) ? measure(sites.distances) : null,
    pace: 1 / agent.speed,
    travelCost: costs.travel + (sameDistance ? costs.distance : 0),
    distanceCost: sameDistance ? 0 : costs.distance,
  };
}

function routeCost({ costs }: AgentModel, { travel, distance, service, lateCost }: Totals, duration: number): number {
  const running =
    costs.travel * travel + costs.distance * distance + costs.duration * duration + costs.service * service;
  return costs.fixed + running + lateCost;
}

/** What a leg adds to the cost of a route that does not wait. */
export function costOfLeg(fleet: Fleet, from: number, to: number): number {
  const { costs, distances, travelCost, distanceCost, agent } = fleet;
  const forTime = agent.costs.duration > 0 ? agent.costs.duration * timeOfLeg(fleet, from, to) : 0;
  return travelCost * costs.between(from, to) + distanceCost * (distances?.between(from, to) ?? 0) + forTime;
}

export function timeOfLeg({ times, pace }: Fleet, from: number, to: number): number {
  return times.between(from, to) * pace;
}

/** The fleet that drives an outline. Needs: it was among those given to `fleetsOf`. */
export function fleetFinder(fleets: readonly Fleet[]): (outline: Outline) => number {
  const firstStarted = fleets.findIndex(({ started }) => started !== NONE);
  const byAgent = new Map(
    fleets.flatMap(({ started, members }, fleet) => (started === NONE ? [[members[0], fleet]] : [])),
  );
  return ({ agent, started }) => (started === NONE ? (byAgent.get(agent) as number) : firstStarted + started);
}

/** Under way: the fleet that the earlier plan had for each stop that is still to be planned. */
export function earlierFleets({ underWay }: ScheduleModel, fleets: readonly Fleet[]): Map<number, number> {
  const fleetOf = fleetFinder(fleets);
  return new Map(underWay?.earlier.flatMap((outline) => outline.stops.map((stop) => [stop, fleetOf(outline)])));
}

/** For each stop, 1 for each fleet that may serve all of its bundle; nothing where any may. Like stops share a list. */
export function allowedFleets(model: ScheduleModel, fleets: readonly Fleet[]): (Uint8Array | undefined)[] {
  const { stops, bundles, rules, underWay } = model;
  if (!rules.has("skills") && underWay === null) return [];
  const bundleOf = new Map(bundles.flatMap((bundle) => bundle.map((stop) => [stop, bundle])));
  const known = new Map<string, Uint8Array>();
  const lists: (Uint8Array | undefined)[] = [];
  for (let stop = 0; stop < stops.length; stop++) {
    if (lists[stop] !== undefined) continue;
    const bundle = bundleOf.get(stop) ?? [stop];
    const owner = underWay?.owner[stop] ?? NONE;
    const skills = [...new Set(bundle.flatMap((member) => stops[member].skills))].sort();
    const named = bundle.map((member) => stops[member].agents).filter((agents) => agents !== null);
    if (owner === NONE && skills.length + named.length === 0) continue;
    const needs = JSON.stringify([owner, skills, named.map((agents) => [...agents])]);
    const may = ({ agent, members, started }: Fleet) =>
      (owner === NONE || owner === started) &&
      named.every((agents) => agents.has(members[0])) &&
      skills.every((skill) => agent.skills.has(skill));
    const list = known.get(needs) ?? Uint8Array.from(fleets, (fleet) => +may(fleet));
    known.set(needs, list);
    for (const member of bundle) lists[member] = list;
  }
  return lists;
}
