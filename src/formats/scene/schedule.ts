/** A schedule from places, the rules in their columns, and the fleet: its own table, the depots' rows or the options. */

import { WayfoldError } from "../../core/errors.ts";
import { phrase } from "../../core/reasons.ts";
import type { Stop } from "../../model/schedule/types.ts";
import type { Request } from "../request.ts";
import type { Reading } from "../types.ts";
import { versioned } from "../versioned.ts";
import { agentsOf, fleetLabels, shiftOf } from "./agents.ts";
import { bounded, type Day, readDay, stated } from "./day.ts";
import { noteDepots, readDepots } from "./depots.ts";
import { readLoads } from "./loads.ts";
import { readOrders } from "./orders.ts";
import { depotInRow, markedEnd } from "./origins.ts";
import { placesOf, type Scene, type SceneReader, select } from "./scene.ts";
import { readAllowed, readSkills } from "./skills.ts";
import { readStopRules, servedRows, serveOrdersOnce, tiesOf } from "./stop-rules.ts";
import { SHIFTS, WINDOWS } from "./time-columns.ts";
import type { Interval, Span } from "./timetable.ts";
import { noteMeanings, noteUnheeded, noteUnused, refuseStrayRules } from "./unread.ts";

export async function poseSchedule(found: Scene, request: Request, readScene: SceneReader): Promise<Reading> {
  const scene = request.has("depots") ? { ...found, depots: await readDepots(found, request, readScene) } : found;
  const places = placesOf(scene);
  if (places.length === 0) throw new WayfoldError("missing-field", "file", "has no place for the agents to start from");
  const day = await readDay(scene, request);
  const { table, fleet, windows, timetable } = day;
  const orders = readOrders(scene, table, request);
  const loads = readLoads(table, fleet.table, new Set(orders.shipments.flat()), request);
  const rules = readStopRules(day, loads, orders);
  serveOrdersOnce(day, rules, orders);

  const last = markedEnd(scene);
  const ends = fleet.starts.map(
    (_, vehicle) => fleet.ends[vehicle] ?? (last === undefined ? "start" : depotInRow(scene, last)),
  );
  const served = servedRows(day, rules, orders, ends);
  if (!fleet.isGiven) noteDepots(scene, fleet.starts, served, request);
  else if (fleet.usual !== undefined) noteDepots(scene, [fleet.usual], served, request);
  const shifts = ends.map((end, vehicle) => shiftOf(day, vehicle, end, served));
  const working = shifts.reduce((all, [from, to]): Interval => [Math.min(all[0], from), Math.max(all[1], to)]);
  if (timetable.clock && working[0] === -Infinity)
    request.note(phrase`No shift is given, so agents leave at 00:00; set one with ${{ option: "shift" }}.`);

  const [needed, skills] = readSkills(table, fleet, request);
  const allowed = readAllowed(table, scene.homes, fleet, request);
  const isPriced = rules.some(({ lateCost, skipCost }) => lateCost !== undefined || skipCost !== undefined);
  const agents = agentsOf(day, { ends, shifts, capacities: loads.capacity, skills, isPriced });
  const rows = [...served];
  const stops = rows.map((row): Stop => {
    const open = windows[row].flatMap((span) => timetable.windows(span, working)).map(bounded);
    const place = places[row];
    const times = open.length > 1 ? { windows: open } : { window: open[0] };
    const who = { skills: needed[row]?.length ? needed[row] : undefined, agents: allowed[row] };
    return stated<Stop & object>(typeof place === "number" ? { at: place } : place, times, rules[row], who);
  });
  reportColumns(day);

  const { names, records } = select(scene, rows);
  return {
    problem: versioned(
      stated({ kind: "schedule", stops, agents, space: scene.space, ...tiesOf(orders, rows, loads, request) }),
    ),
    names,
    records,
    ...fleetLabels(day, ends),
    clock: timetable.clock || undefined,
    loadNames: loads.names.length > 0 ? loads.names : undefined,
    // Cost is then money.
    ...(agents.some(({ costs }) => costs) && { unit: undefined }),
  };
}

function reportColumns({ table, fleet, windows, shifts, request }: Day): void {
  const isWhole = (spans: Span[][]) => spans.some((row) => row.some(({ range }) => range.every(Boolean)));
  refuseStrayRules(table, WINDOWS, isWhole(windows));
  if (table.matches("open").length > 0 && table.matches("close").length === 0)
    request.note(
      `Column ${table.list(table.matches("open"))} gives the earliest time of service, and none gives the latest.`,
    );
  noteMeanings(table, request);
  noteUnheeded(table, request);
  if (!fleet.isGiven) return;
  fleet.request.about(() => {
    refuseStrayRules(fleet.table, SHIFTS, isWhole(shifts));
    fleet.table.refuseUnusedChoices("schedule");
  });
  noteMeanings(fleet.table, fleet.request);
  noteUnused(fleet.table, fleet.table.unused(), "schedule", fleet.request);
}
