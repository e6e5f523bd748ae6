/** Problems saved as JSON. The solvers check their fields; this settles the kind and picks up the names. */

import { WayfoldError } from "../core/errors.ts";
import { badType, isRecord } from "../core/validate/values.ts";
import { listed, show } from "../core/words.ts";
import { readKind } from "../model/kind.ts";
import type { Kind, Problem } from "../model/problem.ts";
import { placeOfStop } from "../model/tour/stops.ts";
import type { Request } from "./request.ts";
import type { Scene } from "./scene/scene.ts";
import type { Source } from "./text/source.ts";
import type { Reading } from "./types.ts";

const WRAPPERS =
  /^(places|points|locations|cities|customers|waypoints|nodes|orders|deliveries|items|records|data|results)$/i;

export async function read(source: Source, request: Request): Promise<Reading | Scene> {
  const json = await source.json();
  const list = Array.isArray(json) ? json : wrappedPlaces(json, request);
  if (list !== undefined) return (await import("./json-list.ts")).readList(list, request);
  if (!isRecord(json)) throw badType(json, "problem", "an object");
  if ("status" in json) throw new WayfoldError("invalid-type", "file", "is a plan, not a problem");
  const kind = json.kind === undefined ? (request.kind ?? kindOf(json)) : readKind(json);
  request.expectKind(kind, "this file");
  const problem: Record<string, unknown> = { kind, ...json };
  const { space, piles } = problem;
  if (request.has("moves")) {
    const open =
      Array.isArray(piles) && space === undefined
        ? { grid: piles.map((row) => ".".repeat(Array.isArray(row) ? row.length : 0)) }
        : space;
    if (isRecord(open) && "grid" in open) problem.space = { ...open, moves: request.take("moves") };
  }
  const target = Array.isArray(piles) ? request.take("target") : undefined;
  if (target !== undefined) {
    const { readTargetPiles } = await import("./tables/costs.ts");
    const rows = await readTargetPiles(target, piles as unknown[][], request);
    const detail = "has walls; with a problem in JSON they belong in its space";
    if (rows.some((row) => row.includes(null))) throw new WayfoldError("conflict", "options.target", detail);
    problem.target = rows;
  }

  const reading: Reading = { problem: problem as unknown as Problem };
  const places = problem.stops ?? problem.from;
  for (const [field, list] of [
    ["names", places],
    ["columnNames", problem.to],
    ["agentNames", problem.agents],
  ] as const) {
    const names = Array.isArray(list) ? list.map(nameOf) : [];
    if (names.some((name) => name !== "")) reading[field] = names;
  }
  const first: unknown = Array.isArray(places) ? (places[0]?.at ?? placeOfStop(places[0])) : undefined;
  if (space === undefined && isRecord(first) && "lat" in first) reading.unit = "m";
  const nodes = isRecord(space) && isRecord(space.graph) ? space.graph.nodes : undefined;
  if (Array.isArray(nodes)) reading.positions = nodes;
  const roads = space === undefined && places !== undefined ? request.take("roads") : undefined;
  if (roads !== undefined) [problem.space, reading.unit] = [roads, roads.network.unit];
  // An agent's own rates make costs a price, and no longer a length or a time.
  const isPriced =
    problem.version === 2 && Array.isArray(problem.agents) && problem.agents.some((agent) => agent?.costs);
  if (problem.agents !== undefined && (roads?.network.distances || reading.unit === "m")) reading.distanceUnit = "m";
  if (isPriced) delete reading.unit;
  return reading;
}

/** The one list in an object such as `{ "places": [...], "count": 2 }`. */
function wrappedPlaces(json: unknown, request: Request): unknown[] | undefined {
  if (!isRecord(json) || "kind" in json || "space" in json) return undefined;
  const [name, second] = Object.keys(json).filter((key) => Array.isArray(json[key]));
  if (second !== undefined || !WRAPPERS.test(name)) return undefined;
  const others = Object.keys(json).filter((key) => key !== name);
  if (others.length > 0) request.note(`Only ${show(name)} is read, and not ${listed(others.map(show), "or")}.`);
  return json[name] as unknown[];
}

function kindOf(problem: Record<string, unknown>): Kind {
  if ("agents" in problem) return "schedule";
  if ("supply" in problem || "demand" in problem || "piles" in problem) return "transport";
  if ("costs" in problem || "from" in problem) return "assign";
  return "stops" in problem || "space" in problem ? "tour" : readKind(problem);
}

function nameOf(item: unknown): string {
  const name = isRecord(item) ? (item.name ?? item.id ?? (isRecord(item.at) ? item.at.name : undefined)) : undefined;
  return typeof name === "string" || typeof name === "number" ? String(name) : "";
}
