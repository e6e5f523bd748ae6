/** Which places are depots, ends and sources. */
import { WayfoldError } from "../../core/errors.ts";
import { listed, show } from "../../core/words.ts";
import type { Place } from "../../space/types.ts";
import { angleFault, parseAngles } from "../geo/degrees.ts";
import type { Request } from "../request.ts";
import { NO, YES } from "../tables/contents.ts";
import { labelKey } from "../tables/headings.ts";
import type { Table } from "../tables/table.ts";
import { type Depot, placesOf, type Scene } from "./scene.ts";

const DEPOT =
  /^(d[eé]p[oô]t|dep[oó]sito|warehouse|hub|base|start|origin|lager|(start|home)[ _-]?depot|dc|distribution[ _]cent(er|re))$/i;
/** "Depot North" is a depot; "Home Depot" is a customer. */
export const DEPOT_NAME =
  /^(d[eé]p[oô]t(?!\p{L}| (st|street|rd|road|lane|ave|avenue)\b)|(the |main |central )?(d[eé]p[oô]t|warehouse)$|(start|hq|base|dep[oó]sito)$)/iu;
const END = /^(end|finish|end[ _-]?(depot|point|location))$/i;

/** The columns that may name a place, with the names in use first. */
function labelsOf({ names, table }: Scene): string[][] {
  if (table === undefined) return [names ?? []];
  const others = table.matches("name").filter((column) => !table.meaningsOf(column).includes("name"));
  return [names ?? [], ...others.map((column) => table.texts(column))];
}

function placesNamed(labels: string[], pattern: RegExp): number[] {
  const places: number[] = [];
  for (let place = 0; place < labels.length; place++) if (pattern.test(labels[place])) places.push(place);
  return places;
}

/** The depots that the file marks: by its format, by a column, or by their names. */
export function markedDepots(scene: Scene): number[] {
  const { table, origins } = scene;
  if (origins !== undefined) return origins;
  const marked = table === undefined ? [] : (flaggedDepots(table) ?? rowsInRole(table, DEPOT));
  if (marked.length > 0 && marked.length < placesOf(scene).length) return marked;
  for (const labels of labelsOf(scene)) {
    const named = placesNamed(labels, DEPOT_NAME);
    if (named.length > 0 && named.length < labels.length) return named;
  }
  return [];
}

function flaggedDepots(table: Table): number[] | undefined {
  for (const column of table.matches("depot")) {
    const values = table.texts(column);
    // A column "depot" may instead say which depot serves each stop.
    if (table.headings[column].has("id") || !values.every((value) => YES.test(value) || NO.test(value))) continue;
    const marked = [...values.keys()].filter((row) => YES.test(values[row]));
    if (marked.length === 0 || marked.length === values.length) continue;
    table.use(column, "depot");
    return marked;
  }
  return undefined;
}

/** The rows to which a column of roles gives this one. */
export function rowsInRole(table: Table, role: RegExp): number[] {
  for (const column of table.matches("role")) {
    const roles = table.texts(column);
    const rows = [...roles.keys()].filter((row) => role.test(labelKey(roles[row])));
    // A lone "P" is a pickup only beside a "D".
    if (rows.length === 0 || (roles[rows[0]].length === 1 && !table.holds(column, /^d$/i))) continue;
    table.use(column, "role");
    return rows;
  }
  return [];
}

/** The one place that a column of roles, or else its name, marks as the end. */
export function markedEnd({ table, names = [] }: Scene): number | undefined {
  const byRole = table === undefined ? [] : rowsInRole(table, END);
  const ends = byRole.length > 0 ? byRole : placesNamed(names, END);
  return ends.length === 1 ? ends[0] : undefined;
}

export function depotInRow(scene: Scene, row: number): Depot {
  return { name: scene.names?.[row], place: scene.places?.[row] ?? row, row };
}

/** A place from outside the stops' table, which may yet be one of its rows. */
export function depotAt(scene: Scene, place: Place, name?: string): Depot {
  const row = markedDepots(scene).find((row) => JSON.stringify(scene.places?.[row]) === JSON.stringify(place));
  return row === undefined ? { name, place } : depotInRow(scene, row);
}

/** A place by its name, by its coordinates or, if `indexed`, by its index. A name comes before an index that is spelt the same. */
export function depotNamed(scene: Scene, text: string, indexed: boolean): Depot | undefined {
  const key = labelKey(text);
  const apart = [...(scene.depots ?? []), ...(scene.elsewhere ?? [])].find(({ name = "", aliases = [] }) =>
    [name, ...aliases].map(labelKey).includes(key),
  );
  if (apart !== undefined) return apart;
  for (const labels of labelsOf(scene)) {
    const named = [...labels.keys()].filter((place) => labelKey(labels[place]) === key);
    if (named.length === 1 || (named.length > 1 && !indexed)) return depotInRow(scene, named[0]);
    if (named.length > 1)
      throw new WayfoldError(
        "ambiguous",
        "options.depot",
        `${show(text)} names places ${listed(named)}; give an index`,
      );
  }
  const places = placesOf(scene);
  if (/^\d+$/.test(text)) return indexed && Number(text) < places.length ? depotInRow(scene, Number(text)) : undefined;
  const [first, second] = parseAngles(text) ?? [];
  if (typeof places[0] !== "object" || first === undefined || second === undefined) return undefined;
  if (!("lat" in places[0])) return depotAt(scene, { x: first.degrees, y: second.degrees });
  const isValid = angleFault(first, "lat") === undefined && angleFault(second, "lon") === undefined;
  return isValid ? depotAt(scene, { lat: first.degrees, lon: second.degrees }) : undefined;
}

/** The place that the `depot` option names. */
export function chosenDepot(scene: Scene, request: Request): Depot | undefined {
  const option = request.take("depot");
  if (option === undefined) return undefined;
  const { length } = placesOf(scene);
  const depot =
    typeof option === "string"
      ? depotNamed(scene, option, true)
      : option >= 0 && option < length
        ? depotInRow(scene, option)
        : undefined;
  if (depot !== undefined) return depot;
  const detail = `expected a place's name, its coordinates, or an index below ${length}, found ${show(option)}`;
  throw new WayfoldError("invalid-value", "options.depot", detail);
}

export function placeName({ names }: Scene, place: number): string {
  return names?.[place] ? show(names[place]) : `place ${place}`;
}
