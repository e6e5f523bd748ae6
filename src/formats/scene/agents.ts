/** The agents of a schedule: a fleet's rows, under the options that replace what they say. */

import { phrase } from "../../core/reasons.ts";
import type { Agent } from "../../model/schedule/types.ts";
import { METRES_IN, secondsInUnit } from "../tables/units.ts";
import type { Reading } from "../types.ts";
import { readAgentRules, readAmounts, readSpeeds } from "./agent-rules.ts";
import { bounded, type Day, stated } from "./day.ts";
import type { End } from "./fleet.ts";
import { amountOf, type Loads } from "./loads.ts";
import { placeName } from "./origins.ts";
import { type Depot, type Scene, select } from "./scene.ts";
import { agentSpeed } from "./speed.ts";
import type { Interval } from "./timetable.ts";

const ALWAYS: Interval = [-Infinity, Infinity];

/** What the stops settle of their agents. Lists are by vehicle. */
interface Duties {
  ends: End[];
  shifts: Interval[];
  capacities: Loads["capacity"];
  skills: string[][];
  /** Some stop has a cost of its own. */
  isPriced: boolean;
}

export function agentsOf({ scene, fleet, breaks, timetable, request }: Day, duties: Duties): Agent[] {
  const { ends, shifts, capacities, skills, isPriced } = duties;
  const units = { timetable, cost: scene.unit, distance: distanceUnitOf(scene) };
  const { rules, speeds, counts } = fleet.request.about(() => ({
    rules: readAgentRules(fleet, breaks, shifts, units, isPriced),
    speeds: secondsInUnit(scene.unit) ? [] : readSpeeds(fleet.table),
    counts: readAmounts(fleet.table, "agents", "a number of agents"),
  }));
  return fleet.starts.map(({ place }, vehicle) => {
    const [end, capacity] = [ends[vehicle], capacities[vehicle]];
    return stated<Agent>({
      start: place,
      end: end === "start" ? undefined : end === "any" ? end : end.place,
      count: request.take("agents") ?? counts[vehicle] ?? 1,
      shift: shifts[vehicle].some(Number.isFinite) ? bounded(shifts[vehicle]) : undefined,
      capacity: capacity && amountOf(capacity),
      speed: agentSpeed(scene.unit, timetable.clock, request, speeds[vehicle]),
      skills: skills[vehicle]?.length ? skills[vehicle] : undefined,
      ...rules[vehicle],
    });
  });
}

const distanceUnitOf = ({ distanceUnit, unit = "" }: Scene) => distanceUnit ?? (unit in METRES_IN ? unit : undefined);

/** The option's, or else the vehicle's own within the hours of its start and its end. */
export function shiftOf(day: Day, vehicle: number, end: End, served: ReadonlySet<number>): Interval {
  const { scene, fleet, windows, timetable, request } = day;
  const hoursOf = ({ row, hours = [] }: Depot) => (row === undefined || served.has(row) ? hours : windows[row]);
  const [own, start] = [day.shifts[vehicle], fleet.starts[vehicle]];
  const [opening, closing] = [hoursOf(start), typeof end === "string" ? [] : hoursOf(end)];
  if (day.shift !== undefined) {
    const replaced = own.length > 0 ? "vehicles' own shifts" : "depot's own window";
    if (opening.length + own.length > 0) request.note(phrase`${{ option: "shift" }} replaces the ${replaced}.`);
    return timetable.interval(day.shift);
  }
  if (opening.length > 1) throw opening[1].error("unsupported", "a depot takes one window, its agents' shift");
  if (own.length > 1) throw own[1].error("unsupported", 'a vehicle takes one shift; give the gap as a "break"');
  const { row } = start;
  if (opening.length > 0 && row !== undefined && !day.marked.has(row))
    request.note(
      phrase`The window of ${placeName(scene, row)} is read as the agents' shift; ${{ option: "shift" }} sets another.`,
    );
  const [hours, depot, last] = [own, opening, closing].map(([span]) => (span ? timetable.interval(span) : ALWAYS));
  const shift: Interval = [Math.max(hours[0], depot[0]), Math.min(hours[1], closing.length > 0 ? last[1] : depot[1])];
  if (shift[0] > shift[1]) throw (own[0] ?? closing[0]).error("conflict", "the shift lies outside the depot's hours");
  return shift;
}

export function fleetLabels({ scene, fleet }: Day, ends: End[]): Partial<Reading> {
  const rows = fleet.starts.flatMap(({ row }) => row ?? []);
  const namesOf = (depots: End[]) => {
    const names = depots.map((depot) => (typeof depot === "string" ? undefined : depot.name));
    return names.some((name) => name !== undefined) ? names.map((name) => name ?? "") : undefined;
  };
  return {
    agentNames: fleet.names?.some(Boolean) ? fleet.names : undefined,
    depotNames: namesOf(fleet.starts),
    endNames: namesOf(ends),
    depotRecords: rows.length === fleet.starts.length ? select(scene, rows).records : undefined,
    distanceUnit: distanceUnitOf(scene),
    fleetTable: fleet.isGiven ? fleet.table.preview() : undefined,
  };
}
