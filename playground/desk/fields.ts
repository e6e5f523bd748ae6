/** The desk's fields, by the names of the options that they set. */
import type { Kind } from "wayfold";
import type { Format, TablePreview } from "wayfold/formats";
import type { Field } from "../ui/form.ts";

interface Setting extends Field {
  /** Makes the value out of what was typed or chosen. */
  type?: "number" | "boolean";
  /** It is a field of the problems of this verb, and no option of the reader. */
  ruleOf?: Kind;
}

const YES = { type: "boolean", choices: { "": "No", true: "Yes" } } as const;
const automatic = (choices: Record<string, string>) => ({ "": "Automatic", ...choices });
const UNITS = { s: "Seconds", min: "Minutes", h: "Hours" };
const FORMATS: Partial<Record<Format, string>> = {
  csv: "Table",
  edges: "Table of a network's edges",
  xlsx: "Workbook",
  geojson: "GeoJSON",
  gpx: "GPX",
  kml: "KML",
  svg: "SVG drawing",
  gbfs: "GBFS",
  json: "Problem in JSON",
  osrm: "OSRM",
  valhalla: "Valhalla",
  google: "Google",
  vroom: "VROOM",
  map: "Map in text",
  movingai: "Moving AI",
  tiled: "Tiled",
  tsplib: "TSPLIB",
  vrplib: "VRPLIB",
  solomon: "Solomon",
  lilim: "Li and Lim",
  sartori: "Sartori and Buriol",
  cordeau: "Cordeau",
  orienteering: "Orienteering",
  tsptw: "TSPTW",
  orlib: "OR-Library",
};

export const FLEET_FIELDS: Record<string, Setting> = {
  agents: { label: "Vans", type: "number", example: "1" },
  capacity: { label: "Capacity of each", example: "No limit" },
  shift: { label: "Hours", example: "08:00-17:00" },
  depot: { label: "Depot", example: "From the file" },
  breakMinutes: { label: "Break, minutes", example: "None" },
  breakWindow: { label: "Break between", example: "11:30-13:30" },
  minimize: {
    label: "Aim",
    ruleOf: "schedule",
    wide: true,
    choices: { "": "The least driving", finish: "The earliest finish", agents: "The fewest vans" },
  },
};

export const FURTHER_FIELDS: Record<string, Setting> = {
  kind: {
    label: "Task",
    choices: automatic({ tour: "Tour", assign: "Assign", transport: "Transport", schedule: "Schedule" }),
  },
  seconds: { label: "Search for", type: "number", choices: automatic({ 5: "5 s", 30: "30 s", 120: "2 min" }) },
  changeCost: {
    label: "On planning again",
    wide: true,
    choices: { "": "Keep stops on their vans", 0: "Move stops freely" },
  },
  speed: { label: "Speed", type: "number", example: "30 km/h" },
  profile: { label: "Travel by", choices: automatic({ car: "Car", bike: "Bike", foot: "Foot" }) },
  format: { label: "Format", choices: automatic(FORMATS) },
  sheet: { label: "Sheet", example: "Orders" },
  decimal: { label: "Decimal mark", choices: automatic({ ".": "Point", ",": "Comma" }) },
  timeUnit: { label: "Plain times count", choices: automatic(UNITS) },
  matrixUnit: {
    label: "Travel times count",
    choices: automatic({ ...UNITS, m: "Metres", km: "Kilometres", mi: "Miles" }),
  },
  fleetColumns: { label: "Fleet's columns", example: "capacity=Payload" },
  cost: { label: "Service's table", choices: automatic({ duration: "Durations", distance: "Distances" }) },
  round: { label: "Rounding of legs", choices: automatic({ none: "None", nearest: "Whole", dimacs: "One decimal" }) },
  stops: { label: "Stops on the map", example: "3,4 10,2 7,7" },
  moves: { label: "Moves", type: "number", choices: automatic({ 4: "4", 8: "8" }) },
  wallLayer: { label: "Wall layer", example: "Walls" },
  wallProperty: { label: "Wall property", example: "solid" },
  wallTiles: { label: "Wall tiles", example: "1,5-9" },
  stopsLayer: { label: "Stops layer", example: "Objects" },
  strokes: { label: "Lines are strokes", ...YES },
  restack: { label: "Restack colours", ...YES },
  start: { label: "Start", type: "number", ruleOf: "tour", example: "Stop, from 0" },
  end: { label: "End", ruleOf: "tour", choices: automatic({ start: "At the start", any: "Anywhere" }) },
  reach: { label: "Reach", type: "number", ruleOf: "tour" },
  maximize: { label: "Maximise", ruleOf: "assign", ...YES },
  maxCost: { label: "Highest cost", type: "number", ruleOf: "assign" },
  partial: { label: "Totals may differ", ruleOf: "transport", ...YES },
  path: { label: "Trace the path", type: "boolean", choices: { "": "Yes", false: "No" } },
  problem: { label: "Problem", type: "number", example: "Of JSON Lines" },
};

export const SETTINGS = { ...FLEET_FIELDS, ...FURTHER_FIELDS };

export const NOW_FIELD: Field = { label: "Time of day", example: "Not begun" };

/** What a column can be taken for: the words of the reader's `columns` option. */
export const MEANINGS: Record<string, string> = {
  ignore: "Ignore",
  name: "Name",
  lat: "Latitude",
  lon: "Longitude",
  latlon: "Latitude, longitude",
  lonlat: "Longitude, latitude",
  point: "Point",
  x: "x",
  y: "y",
  z: "z",
  window: "Time window",
  open: "Earliest time",
  close: "Latest time",
  service: "Time at the stop",
  setup: "Time to set up",
  release: "Ready to leave at",
  load: "Load to deliver",
  collect: "Load to collect",
  skills: "Skills",
  agent: "Van",
  order: "Order number",
  role: "Kind of row",
  depot: "Depot",
  prize: "Prize",
  skipCost: "Cost of skipping",
  lateCost: "Cost of lateness",
  supply: "Supply",
  demand: "Demand",
  capacity: "Van's capacity",
  agents: "Number of vans",
  shift: "Van's hours",
  "pickup.lat": "Pickup's latitude",
  "pickup.lon": "Pickup's longitude",
  "delivery.lat": "Delivery's latitude",
  "delivery.lon": "Delivery's longitude",
};

/** "pickup.window" as "Pickup: time window", and "maxStops" as "Max stops". */
export function meaningLabel(meaning: string): string {
  if (Object.hasOwn(MEANINGS, meaning)) return MEANINGS[meaning];
  const words = meaning.split(".").map((word) => MEANINGS[word] ?? word.replace(/[A-Z]/g, " $&"));
  return words
    .join(": ")
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase());
}

/** What a choice knows a column by: its heading, or else its position from 1. */
export const headingOf = (table: TablePreview, index: number) => table.columns[index].heading || `${index + 1}`;
