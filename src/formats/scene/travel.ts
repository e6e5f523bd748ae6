/** The `matrix` option: joins a table's stops to the travel in a second file, by name or else by order. */
import { WayfoldError } from "../../core/errors.ts";
import { phrase } from "../../core/reasons.ts";
import { counted, listed, show } from "../../core/words.ts";
import type { LatLon, Point } from "../../space/types.ts";
import type { Request } from "../request.ts";
import { labelKey } from "../tables/headings.ts";
import { TRAVEL_TABLES } from "../tables/layout.ts";
import { SOME_DISTANCE } from "../tables/units.ts";
import { DEPOT_NAME } from "./origins.ts";
import { placesOf, type Scene, type SceneReader } from "./scene.ts";
import { WINDOWS } from "./time-columns.ts";

export async function withTravel(scene: Scene, request: Request, readScene: SceneReader): Promise<Scene> {
  if (scene.space !== undefined) throw new WayfoldError("conflict", "options.matrix", "the file has its own travel");
  const second = request.second("matrix", { kind: "schedule" }, ["decimal", "cost"]);
  return second.about(async () => {
    const travel = await readScene(request.take("matrix") ?? "", second);
    if (typeof placesOf(travel)[0] !== "number")
      throw new WayfoldError("invalid-type", "file", `expected ${TRAVEL_TABLES}`);
    const sites = sitesOf(scene, travel, second);
    const used = new Set(sites);
    const rest = placesOf(travel).filter((site) => !used.has(site as number)) as number[];
    const named = (site: number) => ({ name: travel.names?.[site] || "Depot", place: site });
    const depots = rest.filter((site) => DEPOT_NAME.test(named(site).name) || (rest.length === 1 && site === 0));
    if (request.kind === "tour" && rest.length > 0)
      second.note(`Left out, for being no stop: ${listed(rest.map((site) => show(named(site).name)))}.`);
    const unit = unitOf(scene, travel, request, second);
    return {
      ...scene,
      places: sites,
      space: travel.space,
      unit,
      distanceUnit: travel.distanceUnit,
      positions: travel.positions ?? positionsOf(scene, sites, placesOf(travel).length),
      depots: depots.length > 0 ? depots.map(named) : undefined,
      elsewhere: rest.map(named),
    };
  });
}

/** For each stop, its index in the matrix. */
function sitesOf(scene: Scene, travel: Scene, request: Request): number[] {
  const { table, names = [] } = scene;
  const [count, size] = [scene, travel].map((side) => placesOf(side).length);
  const siteOf = new Map(travel.names?.map((name, site) => [labelKey(name), site]));
  const columns =
    table === undefined
      ? []
      : [...table.headings.keys()].filter(
          (column) => table.content(column) !== "number" || table.matches("name").includes(column),
        );
  const joins = [names, ...columns.map((column) => table?.texts(column) ?? [])].map((labels) =>
    labels.map((label) => siteOf.get(labelKey(label))),
  );
  const found = (sites: (number | undefined)[]) => new Set(sites.filter((site) => site !== undefined)).size;
  const whole = joins.filter((sites) => sites.length === count && !sites.includes(undefined));
  const best = (whole.length > 0 ? whole : joins).reduce((a, b) => (found(b) > found(a) ? b : a));
  if (whole.length > 0 && siteOf.size === size) return best as number[];

  // One place more than there are stops is the depot, which comes first.
  const offset = size - count;
  if (
    (offset === 0 || offset === 1) &&
    (siteOf.size < size || best.every((site, stop) => (site ?? stop + offset) === stop + offset))
  ) {
    request.note(`Places are matched with the stops by their order${offset > 0 ? ", after the depot" : ""}.`);
    return Array.from({ length: count }, (_, stop) => stop + offset);
  }
  const lacking = names.filter((_, stop) => best[stop] === undefined);
  const detail =
    siteOf.size > 0 && lacking.length > 0
      ? `has no place named ${listed(lacking.map(show), "or")}`
      : `has ${counted(size, "place")}, but there are ${counted(count, "stop")}`;
  throw new WayfoldError("conflict", "file", detail);
}

/** Beside clock times or the globe, numbers with no unit are minutes. Otherwise they count what the table's plain times do. */
function unitOf({ unit, table }: Scene, travel: Scene, request: Request, second: Request): string | undefined {
  const stated = request.take("matrixUnit") ?? travel.unit;
  if (stated !== undefined && stated !== SOME_DISTANCE) return stated;
  const hasClock = WINDOWS.some((meaning) => table?.matches(meaning).some((column) => table.holds(column, /[:a-z]/i)));
  const hasHours = request.kind !== "tour" && /[:a-z]/i.test(request.take("shift") ?? "");
  if (!(unit === "m" || hasClock || hasHours || request.has("fleet"))) return undefined;
  if (stated === SOME_DISTANCE && request.kind === "tour") return undefined;
  if (stated === SOME_DISTANCE) {
    const advice = phrase`set ${{ option: "matrixUnit" }} to m, km or mi`;
    throw new WayfoldError("ambiguous", "file", phrase`holds distances, and does not name their unit; ${advice}`);
  }
  second.note(phrase`Numbers are read as minutes; ${{ option: "matrixUnit" }} changes that.`);
  return "min";
}

/** By index of the matrix. A place that is no stop has none. */
function positionsOf({ places = [] }: Scene, sites: number[], size: number): (Point | LatLon)[] | undefined {
  if (typeof places[0] !== "object") return undefined;
  const positions = new Array<Point | LatLon>(size);
  for (const [stop, site] of sites.entries()) positions[site] = places[stop] as Point | LatLon;
  return positions;
}
