import type { Place, Point, Space } from "../../space/types.ts";
import type { Request } from "../request.ts";
import type { Table } from "../tables/table.ts";
import type { Content, ProblemFile } from "../types.ts";
import type { Span } from "./timetable.ts";

/** Places in a space, as most files give them. Any verb can make its problem from them. */
export interface Scene extends Pick<ProblemFile, "names" | "unit" | "distanceUnit" | "positions" | "dialect"> {
  /** Left out, every index of the space's matrix. */
  places?: Place[];
  space?: Space;
  /** A row for each place, which may hold its window, its load and the like. */
  table?: Table;
  /** With strokes: for each place, the other end of the stroke that begins there, if one does. */
  strokeEnds?: (Place | undefined)[];
  /** The places that the file marks as starts, depots or sources. */
  origins?: number[];
  /** On a map: the cell of what the user calls a column and a row. */
  cellOf?: (tile: Point) => Point;
  /** Depots that are no rows of the table. */
  depots?: Depot[];
  /** For each row, the name of the depot that serves it. */
  homes?: string[];
  /** Other places that the fleet may name. */
  elsewhere?: Depot[];
  /** Where the user's rows have a pickup and a delivery each: the rows here that are pickups, and the pairs. */
  pickups?: number[];
  shipments?: number[][];
}

/** Where an agent starts or ends. */
export interface Depot {
  place: Place;
  name?: string;
  /** Its other names, such as its code. */
  aliases?: string[];
  /** Its row in the table, if it has one. */
  row?: number;
  /** Its window, if it has no row. */
  hours?: Span[];
}

/** Reads a further file: a second set of places, or a matrix. */
export type SceneReader = (content: Content, request: Request) => Promise<Scene>;

export function placesOf({ places, space }: Scene): Place[] {
  return places ?? (space !== undefined && "matrix" in space ? [...space.matrix.keys()] : []);
}

/** The places with these indices, with their names and records. */
export function select(scene: Scene, indices: readonly number[]) {
  const pick = <Item>(items: readonly Item[]) => indices.map((index) => items[index]);
  const records = scene.table?.records;
  return {
    places: pick(placesOf(scene)),
    names: scene.names && pick(scene.names),
    records: records && {
      columns: records.columns,
      rows: pick(records.rows),
      ...(records.features && { features: pick(records.features) }),
      ...(records.extensions && { extensions: pick(records.extensions) }),
    },
  };
}
