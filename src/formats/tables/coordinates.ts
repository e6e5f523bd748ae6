/** The places of a table: two columns of degrees or of plane coordinates, or one column that holds both. */

import { phrase } from "../../core/reasons.ts";
import { isNumber } from "../../core/validate/values.ts";
import { show } from "../../core/words.ts";
import type { LatLon, Point } from "../../space/types.ts";
import { type Angle, type Axis, angleFault, parseAngle, parseAngles } from "../geo/degrees.ts";
import type { Request } from "../request.ts";
import { plainNumber } from "../text/scanner.ts";
import { badHeader, choice } from "./choices.ts";
import type { Meaning } from "./meanings.ts";
import { LONGEST_VALUE } from "./numbers.ts";
import { noteStrays } from "./strays.ts";
import type { Table } from "./table.ts";

const WKT_POINT = /^(?:SRID=(\d+); ?)?POINT ?(?:Z|M|ZM)? ?\( *(\S+) +([^\s)]+)(?: +[^\s)]+){0,2} *\)$/i;
const HEMISPHERES = { lat: /^(n|s|north|south)$/i, lon: /^(e|w|east|west)$/i };

export function hasPlaces(table: Table): boolean {
  const has = (meaning: Meaning) => table.candidates(meaning).length > 0;
  const isPoint = (column: number) => table.holds(column, /^(SRID=|POINT|geo:)|\d[.,°]\d.*\d[.,°]\d/i);
  return (
    (has("lat") && has("lon")) ||
    (has("x") && has("y")) ||
    has("latlon") ||
    has("lonlat") ||
    table.candidates("point").some(isPoint)
  );
}

export function readPlaces(table: Table, request: Request): Point[] | LatLon[] {
  const places = readCoordinates(table, request);
  if (places.length > 0 && "lat" in places[0]) noteStrays(places as LatLon[], table, request);
  return places;
}

function readCoordinates(table: Table, request: Request): Point[] | LatLon[] {
  const has = (meaning: Axis | "x" | "y") => table.candidates(meaning).length > 0;
  const planar = has("x") && has("y");
  const paired = (["latlon", "lonlat", "point"] as const).filter((meaning) => table.candidates(meaning).length > 0);
  const chosenPair = paired.find((meaning) => table.isSettled(meaning));
  if (chosenPair !== undefined) return readPairs(table, chosenPair, request);
  if (has("lat") && has("lon") && !(planar && table.isSettled("x"))) {
    if (planar) request.note("The table also has x and y; latitude and longitude are used.");
    const [lat, lon] = [angleReader(table, "lat", request), angleReader(table, "lon", request)];
    return table.rows.map((_, row) => ({ lat: lat(row), lon: lon(row) }));
  }
  return planar || paired.length === 0 ? readPlane(table, request, false) : readPairs(table, paired[0], request);
}

/** `flat` is for stops on a map, where only x and y make sense. */
export function readPlane(table: Table, request: Request, flat: boolean): Point[] {
  const [x, y] = [table.find("x"), table.find("y")];
  if (x === undefined || y === undefined) {
    const wanted = flat ? "x and y" : "lat and lon, or x and y";
    const found = table.list() || "none";
    throw badHeader(
      phrase`expected columns named ${wanted}, found ${found}; name them with ${choice()}`,
      "missing-field",
    );
  }
  const points = table.rows.map((_, row) => ({
    x: table.number(row, x, "a coordinate"),
    y: table.number(row, y, "a coordinate"),
  }));
  const [z] = flat ? [] : table.candidates("z");
  if (z !== undefined && (table.content(z) !== "number" || looksLikeDegrees(points)))
    request.note(`Column ${table.list([z])} is not used: distances are in the plane.`);
  else if (z !== undefined) {
    table.use(z, "z");
    request.note(phrase`Column ${table.list([z])} is a third dimension; ${choice("z=")} keeps to the plane.`);
    return points.map((point, row) => ({ ...point, z: table.number(row, z, "a coordinate") }));
  }
  if (!flat && looksLikeDegrees(points))
    request.note(phrase`x and y are read as points of a plane. If they are degrees, set ${choice("lon=x,lat=y")}.`);
  return points;
}

/** Many decimals, close together and far from the origin: what a GIS exports as X and Y. */
function looksLikeDegrees(points: Point[]): boolean {
  const [first] = points;
  if (first === undefined || Math.abs(first.y) < 10 || !/\.\d{4}/.test(String(first.x))) return false;
  return points.every(({ x, y }) => Math.abs(x) <= 180 && Math.abs(y) <= 90 && Math.abs(y - first.y) < 10);
}

function angleReader(table: Table, axis: Axis, request: Request): (row: number) => number {
  const column = table.find(axis) as number;
  const { words } = table.headings[column];
  if (words.some((word) => /^rad(ians?)?$/.test(word)))
    throw badHeader(phrase`${table.list([column])} is in radians; give degrees`, "unsupported");
  // The hemisphere may be in the heading, "Longitude (W)", or in the next column.
  const named = words.filter((word) => HEMISPHERES[axis].test(word));
  const usual = named.length === 1 && /^[sw]/.test(named[0]) ? named[0][0] : "";
  if (usual !== "") request.note(`Column ${table.list([column])} counts degrees ${usual === "s" ? "south" : "west"}.`);
  const lettered =
    table.rows.length > 0 && table.rows.every((_, row) => HEMISPHERES[axis].test(table.text(row, column + 1)));
  if (lettered) {
    table.use(column + 1);
    request.note(`Column ${table.list([column + 1])} gives the hemisphere of ${table.list([column])}.`);
  }
  return (row) => {
    const angle = parseAngle(table.text(row, column), lettered ? table.text(row, column + 1)[0] : usual);
    return checked(angle, axis, table, row, column);
  };
}

function checked(angle: Angle | undefined, axis: Axis, table: Table, row: number, column: number): number {
  const fault = angleFault(angle, axis);
  if (fault !== undefined) throw table.expected(row, column, fault);
  return (angle as Angle).degrees;
}

function readPairs(table: Table, meaning: "latlon" | "lonlat" | "point", request: Request): Point[] | LatLon[] {
  const column = table.find(meaning) as number;
  if (table.holds(column, /^(SRID=\d+; ?)?POINT/i)) return readWkt(table, column, request);
  const pairs = table.texts(column).map((text) => parseAngles(text.replace(/^geo:/i, "")));
  // Only a longitude passes 90.
  const proven = (["lon", "lat"] as const).find((_, place) =>
    pairs.some((pair) => Math.abs(pair?.[place].degrees ?? 0) > 90),
  );
  // Maps and receivers all put the latitude first.
  const usual =
    /^(gps|geo)(?!m)/.test(table.headings[column].key) && !Array.isArray(table.rows[0]?.[column]) ? "lat" : undefined;
  if (meaning === "point" && usual && !proven)
    request.note(`Column ${table.list([column])} is read with the latitude first.`);
  return pairs.map((angles, row) => {
    const text = table.text(row, column);
    if (angles === undefined) throw table.expected(row, column, "a latitude and a longitude");
    const [first, second] = angles;
    const stated = /^geo:/i.test(text) ? "lat" : { latlon: "lat", lonlat: "lon", point: undefined }[meaning];
    const leading = first.axis ?? (second.axis && (second.axis === "lat" ? "lon" : "lat")) ?? stated ?? proven ?? usual;
    if (leading === undefined) {
      const advice = phrase`name the column "lat, lon" or "lon, lat", or set ${choice(`latlon=${column + 1}`)} or ${choice(`lonlat=${column + 1}`)}`;
      throw table.error(row, column, "ambiguous", phrase`${show(text)} does not say which is the latitude; ${advice}`);
    }
    const [lat, lon] = leading === "lat" ? angles : [second, first];
    return { lat: checked(lat, "lat", table, row, column), lon: checked(lon, "lon", table, row, column) };
  });
}

/** Well-known text is `POINT (x y)`, which on the globe is longitude first. */
function readWkt(table: Table, column: number, request: Request): Point[] | LatLon[] {
  let system: string | undefined;
  const points = table.texts(column).map((text, row) => {
    const match = text.length > LONGEST_VALUE ? null : WKT_POINT.exec(text);
    const [x, y] = [plainNumber(match?.[2] ?? ""), plainNumber(match?.[3] ?? "")];
    if (!isNumber(x) || !isNumber(y)) throw table.expected(row, column, "a point such as POINT (2.35 48.85)");
    system ??= match?.[1];
    if (match?.[1] !== system) throw table.expected(row, column, `a point with SRID=${system}, like those above`);
    return { x, y };
  });
  const projected =
    system === undefined
      ? points.every(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > 180)
      : !/^4[0-3]\d\d$/.test(system);
  request.note(`Each POINT is read as ${projected ? "x and y in a plane" : "a longitude and a latitude"}.`);
  if (projected) return points;
  return points.map(({ x, y }, row) => ({
    lat: checked({ degrees: y }, "lat", table, row, column),
    lon: checked({ degrees: x }, "lon", table, row, column),
  }));
}
