/** Turns a problem's space and places into sites, checking both. */
import { WayfoldError } from "../core/errors.ts";
import { checkLimit, MAX_PLACES } from "../core/limits.ts";
import { isRecord } from "../core/validate/values.ts";
import { GlobeSites } from "./globe.ts";
import { readGraph } from "./graph/read.ts";
import { GraphSites } from "./graph/sites.ts";
import { GraphSpace } from "./graph/space.ts";
import { Grid } from "./grid/grid.ts";
import { locateOnGrid, type OnWall } from "./grid/sites.ts";
import { checkMatrix, MatrixSites } from "./matrix.ts";
import {
  hasCoordinates,
  LOCATE,
  listPathOf,
  missingPlaces,
  type PathOf,
  readAxes,
  readCoordinates,
  withHeights,
} from "./places.ts";
import { PlaneSites } from "./plane.ts";
import { PointSites } from "./points.ts";
import { isPrepared } from "./prepared.ts";
import { type PlaneSettings, parseSpace } from "./schema.ts";
import type { Sites } from "./sites.ts";

/**
 * Site i is `places[i]`; join a problem's lists of places into one. Only a matrix or a graph may come without places,
 * and its sites are then all its indices. `version` is the problem's.
 */
export function locate(
  space: unknown,
  given: ArrayLike<unknown> | undefined,
  pathOf: PathOf,
  onWall: OnWall = [],
  version = 1,
): Sites {
  const places = given !== undefined && version >= 2 ? withHeights(given, pathOf) : given;
  if (places !== undefined && places.length > MAX_PLACES)
    checkLimit(places.length, MAX_PLACES, "place", listPathOf(pathOf));
  if (isPrepared(space)) return space[LOCATE](places, pathOf, onWall);
  const settings = space === undefined ? undefined : parseSpace(space);
  if (settings !== undefined && "matrix" in settings) return new MatrixSites(checkMatrix(settings), places, pathOf);
  if (settings !== undefined && "graph" in settings) {
    const graph = new GraphSpace(readGraph(settings.graph));
    return new GraphSites(graph, graph.place(places, pathOf), graph.plainRouter);
  }
  if (places === undefined) throw missingPlaces(pathOf);

  if (settings === undefined) return locateWithoutSpace(places, pathOf);
  if ("metric" in settings) return locatePoints(settings, places, pathOf, "in a space with a metric");
  return locateOnGrid(new Grid(settings), places, pathOf, onWall);
}

/** The sites are the places of `from`, and then those of `to`. */
export function locateBoth(space: unknown, from: ArrayLike<unknown>, to: ArrayLike<unknown>, version?: number): Sites {
  const pathOf = (site: number) => (site < from.length ? `from[${site}]` : `to[${site - from.length}]`);
  const plain = (places: ArrayLike<unknown>): unknown[] => (Array.isArray(places) ? places : Array.from(places));
  return locate(space, plain(from).concat(plain(to)), pathOf, [], version);
}

function locateWithoutSpace(places: ArrayLike<unknown>, pathOf: PathOf): Sites {
  const first = places[0];
  const onGlobe = isRecord(first) && ("lat" in first || "lon" in first);
  const onPlane = isRecord(first) && ("x" in first || "y" in first);
  if (onGlobe && onPlane) {
    const detail = "has both x, y and lat, lon; give a space with a metric, or leave one pair out";
    throw new WayfoldError("ambiguous", pathOf(0), detail);
  }
  const setting = onGlobe || onPlane ? "like the first place" : "or { lat, lon }, or an index with a matrix space";
  if (onGlobe) return new GlobeSites(...readCoordinates(places, pathOf, ["lat", "lon"], setting), pathOf);
  return locatePoints({ metric: "euclidean" }, places, pathOf, setting);
}

function locatePoints(settings: PlaneSettings, places: ArrayLike<unknown>, pathOf: PathOf, setting: string): Sites {
  if (!hasCoordinates(places[0]) || settings.metric.startsWith("tsplib")) {
    const where = hasCoordinates(places[0]) ? `under ${settings.metric}` : setting;
    return new PlaneSites(settings, ...readCoordinates(places, pathOf, ["x", "y"], where));
  }
  const axes = readAxes(places, pathOf);
  if (axes.length > 2) return new PointSites(settings, axes);
  return new PlaneSites(settings, axes[0], axes[1] ?? new Float64Array(places.length));
}
