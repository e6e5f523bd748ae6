/** The geometry of a picture without its paint, for a program that draws its own map. */
import * as v from "valibot";
import { parse } from "../core/validate/schema.ts";
import { badIndex, badNumber, badType, isIndex, isList, isNumber } from "../core/validate/values.ts";
import type { STAGGERS } from "../space/grid/types.ts";
import { locate } from "../space/locate.ts";
import { placesField } from "../space/schema.ts";
import type { LatLon, Place, Places, Point, Space } from "../space/types.ts";
import { pitchOf } from "./svg/hexagons.ts";
import { surfaceOf } from "./svg/surface-of.ts";
import { keptRight, thinned } from "./svg/view.ts";

export interface LayoutOptions {
  space?: Space;
  /** Where the rows of a matrix lie. */
  positions?: readonly (Point | LatLon)[];
}

/** A plane whose y grows downwards. A line is x, y, x, y, … */
export interface Layout {
  /** Of each place. */
  xs: Float64Array;
  ys: Float64Array;
  /** On the globe, where one scale holds for the whole map: the metres in a unit. */
  metres?: number;
  /** For each list of indices into the places, the lines that lead through them: along streets, cells or great circles. */
  trace(routes: readonly (readonly number[])[]): number[][][];
  /** The place at a point. A matrix has none between its rows. */
  placeAt?(x: number, y: number): Place;
  /** A graph's edges in three grades, the fastest first. */
  streets?(): number[][][];
  /** Whom a picture of the streets must credit. */
  credit?: string;
  /**
   * Cell (x, y) lies at those multiples of `pitch`. Of hexagons, the rows or columns that `stagger` names lie 0.25 further
   * along, and the others 0.25 less far. A cost of 0 is a wall.
   */
  grid?: {
    width: number;
    height: number;
    costs: ArrayLike<number>;
    pitch: number[];
    stagger?: (typeof STAGGERS)[number];
  };
}

const optionsSchema = v.looseObject({ space: v.optional(v.unknown()), positions: v.optional(placesField) });

/** Lays places flat, as `renderSvg` does; nothing if they have no coordinates. */
export function layOut(places: Places, options: LayoutOptions = {}): Layout | undefined {
  if (!isList(places)) throw badType(places, "places", "an array");
  const { space, positions } = parse(optionsSchema, options, "options");
  const sites = locate(space, places, (site) => `places[${site}]`, "allowed");
  const surface = surfaceOf(sites, positions);
  if (surface === undefined) return undefined;
  const { xs, ys, metres, placeAt, streets } = surface;
  const grid = sites.onAnyGrid?.grid;
  return {
    xs,
    ys,
    metres,
    placeAt,
    streets,
    credit: sites.network?.credit,
    grid: grid && {
      width: grid.width,
      height: grid.height,
      costs: grid.entry.slice(),
      pitch: pitchOf(grid),
      stagger: grid.stagger,
    },
    trace(routes) {
      if (!Array.isArray(routes) || !routes.every(Array.isArray)) throw badType(routes, "routes", "arrays of indices");
      for (const route of routes)
        for (const site of route) if (!isIndex(site, sites.count)) throw badIndex(site, "routes", sites.count, "place");
      return surface.trace(routes);
    },
  };
}

/** A line moved `offset` to its own right, so that routes which share a street lie side by side. Tighter bends are cut. */
export function offsetLine(line: ArrayLike<number>, offset: number): number[] {
  if (!isList(line)) throw badType(line, "line", "an array");
  if (!isNumber(offset)) throw badNumber(offset, "offset");
  return keptRight(thinned(Array.from(line), 2 * offset), offset);
}
