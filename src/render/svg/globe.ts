/**
 * The globe in an equirectangular projection that is true to scale at the middle latitude. Legs follow great circles.
 * Places within half the world are centred, wherever they are; a wider map has its edges at 180°, and splits lines there.
 */
import { formatNumber } from "../figures.ts";
import { graphPaper } from "./graph-paper.ts";
import { WIDTH } from "./style.ts";
import type { Surface } from "./surface.ts";
import { boxAround, type Line, roundStep, ticks, View } from "./view.ts";

const DEGREES = 180 / Math.PI;
/** The longest stretch of a great circle that is drawn straight, in degrees. */
const CHORD = 2;
/** Past this many stretches in all, long legs get fewer each. */
const MOST_CHORDS = 400_000;

/** `lats` and `lons` are in radians. */
export function globeSurface(lats: Float64Array, lons: Float64Array, unit: string): Surface {
  const eastings = lons.map((lon) => wrapped(lon * DEGREES));
  const ys = lats.map((lat) => -lat * DEGREES);
  const meridian = middleMeridian(eastings);
  const { top, bottom } = boxAround(ys, ys, []);
  const squeeze = meridian === undefined ? 1 : Math.max(0.2, Math.cos((top + bottom) / 2 / DEGREES));
  const xOf = (lon: number) => wrapped(lon - (meridian ?? 0)) * squeeze;
  const xs = eastings.map(xOf);
  const edge = 180 * squeeze;

  function traceRoute(route: readonly number[], mostChords: number): Line[] {
    if (route.length === 0) return [];
    const lines = [[xs[route[0]], ys[route[0]]]];
    for (let leg = 1; leg < route.length; leg++) {
      const [from, to] = [route[leg - 1], route[leg]];
      if (Math.abs(xs[from] - xs[to]) + Math.abs(ys[from] - ys[to]) > CHORD) {
        for (const [lat, lon] of between(lats[from], lons[from], lats[to], lons[to], mostChords)) {
          extend(lines, xOf(lon), -lat, edge);
        }
      }
      extend(lines, xs[to], ys[to], edge);
    }
    return lines;
  }

  return {
    xs,
    ys,
    unit,
    trace(routes) {
      const mostChords = Math.ceil(MOST_CHORDS / routes.reduce((legs, route) => legs + route.length, 1));
      return routes.map((route) => traceRoute(route, mostChords));
    },
    view(lines) {
      const box = boxAround(xs, ys, lines);
      const world = box.right - box.left > 1.8 * edge;
      return new View(box, WIDTH, world ? 24 : 68, 1e7);
    },
    backdrop(view, colors) {
      const { left, top, right, bottom } = view.shown;
      const lons = [Math.max(left, -edge), Math.min(right, edge)].map((x) => x / squeeze + (meridian ?? 0));
      const columns = ticks(lons[0], lons[1], degreeStep(90 / view.scale / squeeze)).map((lon) => ({
        at: view.x((lon - (meridian ?? 0)) * squeeze),
        label: bearing(wrapped(lon), "E", "W"),
      }));
      const rows = ticks(Math.max(top, -90), Math.min(bottom, 90), degreeStep(70 / view.scale)).map((y) => ({
        at: view.y(y),
        label: bearing(y, "S", "N"),
      }));
      return graphPaper(view, columns, rows, colors);
    },
  };
}

/** The same longitude, from -180 to 180. */
function wrapped(lon: number): number {
  return Math.abs(lon) <= 180 ? lon : lon - 360 * Math.round(lon / 360);
}

/** The middle of the narrowest band of longitudes that holds them all, if that is under half the world. */
function middleMeridian(lons: Float64Array): number | undefined {
  const offsets = lons.map((lon) => wrapped(lon - lons[0]));
  const { left, right } = boxAround(offsets, offsets, []);
  return right - left < 180 ? (lons[0] ?? 0) + (left + right) / 2 : undefined;
}

/** Latitudes and longitudes, in degrees, along the great circle strictly between two places given in radians. */
function* between(fromLat: number, fromLon: number, toLat: number, toLon: number, mostChords: number) {
  const [from, to] = [unitVector(fromLat, fromLon), unitVector(toLat, toLon)];
  const angle = Math.acos(Math.max(-1, Math.min(1, from[0] * to[0] + from[1] * to[1] + from[2] * to[2])));
  // Antipodes have no one great circle; they are joined straight.
  const chords = angle > Math.PI - 1e-6 ? 1 : Math.min(mostChords, Math.ceil((angle * DEGREES) / CHORD));
  for (let chord = 1; chord < chords; chord++) {
    const [behind, ahead] = [Math.sin((1 - chord / chords) * angle), Math.sin((chord / chords) * angle)];
    const [x, y, z] = from.map((value, axis) => behind * value + ahead * to[axis]);
    yield [Math.atan2(z, Math.hypot(x, y)) * DEGREES, Math.atan2(y, x) * DEGREES];
  }
}

function unitVector(lat: number, lon: number): number[] {
  return [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
}

/** Continues the last line to a point; if the short way crosses the map's edge, a new line enters at the other. */
function extend(lines: Line[], x: number, y: number, edge: number): void {
  const line = lines[lines.length - 1];
  const [lastX, lastY] = [line[line.length - 2], line[line.length - 1]];
  if (Math.abs(x - lastX) <= edge) {
    line.push(x, y);
    return;
  }
  const exit = Math.sign(lastX) * edge;
  const crossingY = lastY + (y - lastY) * ((exit - lastX) / (x + 2 * exit - lastX) || 0);
  line.push(exit, crossingY);
  lines.push([-exit, crossingY, x, y]);
}

function degreeStep(least: number): number {
  return least <= 10 ? roundStep(least) : ([15, 30, 45].find((step) => step >= least) ?? 90);
}

function bearing(degrees: number, positive: string, negative: string): string {
  return `${formatNumber(Math.abs(degrees), 10)}°${degrees % 180 === 0 ? "" : degrees > 0 ? positive : negative}`;
}
