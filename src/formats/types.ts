import type { Phrase } from "../core/reasons.ts";
import type { Kind, Problem } from "../model/problem.ts";
import type { ScheduleOptions } from "../model/schedule/types.ts";
import type { PreparedGraph } from "../space/graph/prepared.ts";
import type { LatLon, Point } from "../space/types.ts";
import type { Drawing } from "./drawing/types.ts";

/** The names that `ReadOptions.format` takes. */
export const FORMATS = [
  "json",
  "csv",
  "xlsx",
  "edges",
  "geojson",
  "gpx",
  "kml",
  "svg",
  "gbfs",
  "osrm",
  "valhalla",
  "google",
  "vroom",
  "map",
  "movingai",
  "tiled",
  "tsplib",
  "vrplib",
  "solomon",
  "lilim",
  "sartori",
  "cordeau",
  "orienteering",
  "tsptw",
  "orlib",
] as const;

export type Format = (typeof FORMATS)[number];

/** `writePlan` also writes "html", "svg" for a drawing, and "xlsx" as bytes. */
export type PlanFormat = "json" | "csv" | "geojson" | "gpx" | "tour";

export const MATRIX_UNITS = ["s", "min", "h", "m", "km", "mi"] as const;

/** A file's text, or its bytes in UTF-8, UTF-16 or Windows-1252, perhaps gzipped. */
export type Content = string | Uint8Array;

/** An option that the file has no use for is an error. An error in one has the path `options.NAME`. */
export interface ReadOptions {
  /** The verb asked for; by default, the one that the content suggests. */
  kind?: Kind;
  /** One of `FORMATS`; by default, detected from the content. */
  format?: string;
  /** A second file: the piles wanted, or the places to assign or transport to. */
  target?: Content;
  moves?: 4 | 8;
  /** Tiled: the layers, separated by commas, whose tiles and shapes are walls. */
  wallLayer?: string;
  /** Tiled: gives a tileset or a template by its path from the map, or nothing if there is no such file. */
  openFile?: (path: string) => Content | undefined | Promise<Content | undefined>;
  /** Tiled: the property of tiles or objects that marks a wall. */
  wallProperty?: string;
  /** Tiled: the global ids of the tiles that are walls: `"4,7,20-25"`. */
  wallTiles?: string;
  /** Tiled: the layers, separated by commas, whose objects or tiles are stops. */
  stopsLayer?: string;
  /** Stops on a map: `"x,y x,y …"`, or the content of a CSV or `.scen` file. */
  stops?: Content;
  /** The lines of GeoJSON, or the rows of a table with `x1,y1,x2,y2`, are strokes of a tour. */
  strokes?: boolean;
  /** SVG: shapes may change places even where that puts another colour on top. */
  restack?: boolean;
  /** How many agents there are. */
  agents?: number;
  /** The most that one carries: a number, or one for each column of loads, as `{ weight: 900 }` or `"weight=900,volume=4"`. */
  capacity?: number | string | Record<string, number>;
  /** A table with a row for each vehicle. */
  fleet?: Content;
  /** As `columns`, for the fleet's table. */
  fleetColumns?: string;
  /** A table of the places that agents leave from, where the stops' table lacks them. */
  depots?: Content;
  /** The travel between the stops, matched by name or by order. */
  matrix?: Content;
  /** What the numbers of `matrix` count, where it does not say. */
  matrixUnit?: (typeof MATRIX_UNITS)[number];
  /** The sheet of a workbook that holds the stops. */
  sheet?: string;
  /** `"08:00-17:00"`, `"0-480"`, or only the time of leaving. */
  shift?: string;
  /** km/h on the globe. Elsewhere, cost an hour with clock times, and cost a unit of time with plain ones. */
  speed?: number;
  /** The name, index or coordinates of the place that agents leave from. */
  depot?: string | number;
  /** What a time written as a plain number counts. */
  timeUnit?: "s" | "min" | "h";
  /** The decimal mark, where a table leaves it open, as in `1.234`. */
  decimal?: "." | ",";
  /** What columns mean, where their names do not say: `"lat=Nord,lon=Ost,load=Crates"`. `"load="` turns a meaning off, and `"ignore=Crates"` a column. */
  columns?: string;
  /** The space for places that have only coordinates, from `readRoads`. */
  roads?: PreparedGraph;
  /** A routing service's answer: the table to use; by default, durations. */
  cost?: "duration" | "distance";
  /** Benchmarks: legs are left unrounded, rounded to whole numbers, or cut to one decimal; by default, as published. */
  round?: "none" | "nearest" | "dimacs";
}

/** The user's own rows, or the properties of their features. */
export interface Records {
  columns: string[];
  rows: unknown[][];
  /** GeoJSON: for each row, the members of its feature. */
  features?: Record<string, unknown>[];
  /** GPX: for each row, its `<extensions>` element as markup that stands alone, or "". */
  extensions?: string[];
}

/** A table as it was understood. If the file is refused, the error has one as its `table` too. */
export interface TablePreview {
  /** Each meaning is a word of the `columns` option. A column with none plays no part. */
  columns: { heading: string; meanings: string[] }[];
  /** The first few. */
  rows: string[][];
}

/** How a table was written, so that a plan can be written the same way. */
export interface Dialect {
  separator: string;
  decimal: "." | ",";
  /** It had a byte-order mark or an older encoding, as files from Excel do. */
  marked: boolean;
}

/** A problem, and what its file says beyond it. All of it is plain data. */
export interface ProblemFile {
  problem: Problem;
  format: Format;
  /** Of stops, or of rows or sources. A place with no name has `""`. */
  names?: string[];
  /** Of columns or sinks. */
  columnNames?: string[];
  agentNames?: string[];
  /** Of cost, such as `"m"`, `"s"` or `"moves"`. */
  unit?: string;
  /** Of a route's `distance`: `"m"`, `"km"` or `"mi"`. */
  distanceUnit?: string;
  /** The heading of each kind of load. */
  loadNames?: string[];
  /** Times are seconds since midnight of the first day. */
  clock?: boolean;
  /** Assumptions worth telling the user. */
  notes: string[];
  /** Where a note names an option: all of `notes` again, with the options as data. */
  noteParts?: Phrase[];
  /** Where the rows of a matrix lie, if the file says. */
  positions?: (Point | LatLon)[];
  /** Where the columns of a matrix of costs lie. */
  columnPositions?: (Point | LatLon)[];
  /** A record for each stop, row or source. */
  records?: Records;
  /** A record for each column or sink. */
  columnRecords?: Records;
  /** For each agent, the name and the record of the place that it leaves from. */
  depotNames?: string[];
  depotRecords?: Records;
  /** For each agent, the name of the place at which it ends, if that is another. */
  endNames?: string[];
  dialect?: Dialect;
  /** Routes that the file gives to start from, for the option `initial`. */
  initial?: ScheduleOptions["initial"];
  /** VRPLIB, for reading solutions: the nodes that are depots, from 0, and each vehicle that has lines of its own. */
  numbering?: { depots: number[]; vehicles: { agent: number; reloads: number[] }[] };
  /** TSPLIB with fixed edges: the nodes, from 0, that each stop stands for, from its one end to its other. */
  nodes?: number[][];
  /** SVG: what `writePlan` needs to write the drawing again. Its form may change. */
  drawing?: Drawing;
  table?: TablePreview;
  fleetTable?: TablePreview;
}

/** What a reader finds in a file that states a whole problem. */
export type Reading = Omit<ProblemFile, "format" | "notes">;
