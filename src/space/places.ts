/** Reads places as users give them into flat arrays. */
import { WayfoldError } from "../core/errors.ts";
import { checkLimit, MAX_MATRIX_CELLS } from "../core/limits.ts";
import { badNumber, badType, isList, isNumber, isRecord } from "../core/validate/values.ts";
import { counted } from "../core/words.ts";

/** A registered symbol, so that a space is recognised across bundles. */
export const LOCATE: unique symbol = Symbol.for("wayfold.locate");

/** Names the place with this index in an error, such as `stops[3]`. */
export type PathOf = (index: number) => string;

/** The list that holds the first place, such as `stops`. */
export function listPathOf(pathOf: PathOf): string {
  return pathOf(0).replace(/\[.*/, "");
}

export function missingPlaces(pathOf: PathOf): WayfoldError {
  return new WayfoldError("missing-field", listPathOf(pathOf), "is needed unless the space is a matrix or a graph");
}

/** The two named coordinates of every place, each a finite number. `setting` says why these are the ones wanted. */
export function readCoordinates(
  places: ArrayLike<unknown>,
  pathOf: PathOf,
  names: readonly [string, string],
  setting: string,
): [Float64Array, Float64Array] {
  const [firstName, secondName] = names;
  // One buffer, since allocating it is much of the time that a small problem takes.
  const both = new Float64Array(2 * places.length);
  const firsts = both.subarray(0, places.length);
  const seconds = both.subarray(places.length);
  for (let index = 0; index < places.length; index++) {
    const place = places[index] as Record<string, unknown> | null | undefined;
    const first = place?.[firstName];
    const second = place?.[secondName];
    if (!isNumber(first) || !isNumber(second)) throw badPlace(place, pathOf(index), names, setting);
    firsts[index] = first;
    seconds[index] = second;
  }
  return [firsts, seconds];
}

const GLOBE_ALIASES = ["lng", "long", "longitude", "latitude"];

function badPlace(place: unknown, path: string, names: readonly [string, string], setting: string): WayfoldError {
  if (isList(place)) {
    const detail = "a bare pair does not say which number is which; write { x, y } or { lat, lon }";
    return new WayfoldError("invalid-type", path, detail);
  }
  const wanted = `{ ${names.join(", ")} } ${setting}`;
  if (!isRecord(place)) return badType(place, path, wanted);
  if (hasCoordinates(place)) {
    const detail = `expected ${wanted}, found a point of ${counted(place.coordinates.length, "dimension")}`;
    return new WayfoldError("invalid-type", path, detail);
  }
  const alias = GLOBE_ALIASES.find((name) => name in place);
  const hint = alias === undefined ? "" : ` (${alias} is not read: a place on the globe is { lat, lon })`;
  if (!names.some((name) => name in place)) return new WayfoldError("invalid-type", path, `expected ${wanted}${hint}`);
  const name = isNumber(place[names[0]]) ? names[1] : names[0];
  const fault = badNumber(place[name], `${path}.${name}`);
  return name in place ? fault : new WayfoldError(fault.code, fault.path, fault.detail + hint);
}

/** Beside `x` or `lat`, `coordinates` is a field of the caller's own. */
export function hasCoordinates(place: unknown): place is { coordinates: ArrayLike<unknown>; type?: unknown } {
  return isRecord(place) && isList(place.coordinates) && place.x === undefined && place.lat === undefined;
}

/** The axes of places that are `{ coordinates }`, like the first of them. */
export function readAxes(places: ArrayLike<unknown>, pathOf: PathOf): Float64Array[] {
  const first = places[0] as { coordinates: ArrayLike<unknown>; type?: unknown };
  const dimensions = first.coordinates.length;
  if (dimensions === 0) throw new WayfoldError("invalid-value", `${pathOf(0)}.coordinates`, "is empty");
  if (first.type === "Point") {
    const detail = "looks like a GeoJSON point; write { lat, lon } for the globe, or leave type out for straight lines";
    throw new WayfoldError("ambiguous", pathOf(0), detail);
  }
  checkLimit(places.length * dimensions, MAX_MATRIX_CELLS, "coordinate", listPathOf(pathOf));
  const axes = Array.from({ length: dimensions }, () => new Float64Array(places.length));
  for (let index = 0; index < places.length; index++) {
    const place = places[index];
    if (!hasCoordinates(place)) throw badType(place, pathOf(index), "{ coordinates } like the first place");
    const { coordinates } = place;
    if (coordinates.length !== dimensions) {
      const detail = `has ${counted(coordinates.length, "dimension")}, but ${pathOf(0)} has ${dimensions}`;
      throw new WayfoldError("conflict", pathOf(index), detail);
    }
    for (let axis = 0; axis < dimensions; axis++) {
      const coordinate = coordinates[axis];
      if (!isNumber(coordinate)) throw badNumber(coordinate, `${pathOf(index)}.coordinates[${axis}]`);
      axes[axis][index] = coordinate;
    }
  }
  return axes;
}

/** If any place is `{ x, y, z }`, they all must be, and are returned as `{ coordinates }`, which is how spaces take them. */
export function withHeights(places: ArrayLike<unknown>, pathOf: PathOf): ArrayLike<unknown> {
  const hasHeight = (place: unknown) => isRecord(place) && place.z !== undefined && place.x !== undefined;
  const high = Array.prototype.findIndex.call(places, hasHeight);
  if (high < 0) return places;
  return Array.from(places, (place, index) => {
    if (hasCoordinates(place)) return place;
    if (!isRecord(place)) throw badType(place, pathOf(index), `{ x, y, z } like ${pathOf(high)}`);
    const read = (name: string) => {
      if (isNumber(place[name])) return place[name];
      const wanted = index === high ? undefined : `a finite number, as ${pathOf(high)} has x, y and z`;
      throw badNumber(place[name], `${pathOf(index)}.${name}`, wanted);
    };
    return { coordinates: [read("x"), read("y"), read("z")] };
  });
}
