/** Reading and writing at one size and at ten times that size. A ratio near 10 is linear time. */
import { type ReadOptions, readProblem, writePlan } from "wayfold/formats";
import { type Suite, seededRandom, table } from "../support.ts";

interface Work {
  name: string;
  /** The larger size, in places or cells. */
  size: number;
  make(size: number): string;
  options?: ReadOptions;
  /** Times writing a tour in this format, in place of reading. */
  write?: "csv" | "geojson";
}

const random = seededRandom(1);
const degrees = () => (random() * 80).toFixed(5);
const integer = () => Math.floor(random() * 10_000);
const lines = (count: number, line: (index: number) => string, separator = "\n") =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);
const square = (cells: number, cell: () => unknown, separator: string) => {
  const side = Math.round(Math.sqrt(cells));
  return { side, text: lines(side, () => lines(side, () => String(cell()), separator)) };
};

const places = (count: number) => `name,lat,lon\n${lines(count, (index) => `Stop ${index},${degrees()},${degrees()}`)}`;

const WORKS: Work[] = [
  { name: "CSV places", size: 1_000_000, make: places },
  {
    name: "CSV, one quoted column",
    size: 200_000,
    make: (count) => `wkt\n${lines(count, () => `"POINT (${degrees()} ${degrees()})"`)}`,
  },
  {
    name: "CSV with clock windows",
    size: 100_000,
    make: (count) => `lat,lon,window,service\n${lines(count, () => `${degrees()},${degrees()},9:00-17:30,5`)}`,
  },
  {
    name: "CSV matrix",
    size: 2_000_000,
    make: (cells) => square(cells, integer, ",").text,
    options: { kind: "assign" },
  },
  {
    name: "CSV matrix with labels",
    size: 2_000_000,
    make(cells) {
      const { side, text } = square(cells, integer, ",");
      const rows = text.split("\n").map((row, index) => `Crew ${index},${row}`);
      return `,${lines(side, (index) => `Site ${index}`, ",")}\n${rows.join("\n")}`;
    },
    options: { kind: "assign" },
  },
  {
    name: "TSPLIB coordinates",
    size: 1_000_000,
    make: (count) =>
      `DIMENSION: ${count}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n${lines(count, (index) => `${index + 1} ${degrees()} ${degrees()}`)}`,
  },
  {
    name: "TSPLIB matrix",
    size: 2_000_000,
    make(cells) {
      const { side, text } = square(cells, integer, " ");
      return `DIMENSION: ${side}\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n${text}`;
    },
  },
  {
    name: "GeoJSON",
    size: 100_000,
    make(count) {
      const feature = (index: number) =>
        `{"properties":{"name":"${index}"},"geometry":{"type":"Point","coordinates":[${degrees()},${degrees()}]}}`;
      return `{"type":"FeatureCollection","features":[${lines(count, feature, ",")}]}`;
    },
  },
  {
    name: "GPX",
    size: 100_000,
    make: (count) => `<gpx>${lines(count, () => `<wpt lat="${degrees()}" lon="${degrees()}"/>`)}</gpx>`,
  },
  {
    name: "Tiled",
    size: 2_000_000,
    make(cells) {
      const { side, text } = square(cells, () => integer() % 2, ",");
      const layer = `{"type":"tilelayer","name":"Walls","data":[${text.replaceAll("\n", ",")}]}`;
      return `{"width":${side},"height":${side},"tilewidth":8,"tileheight":8,"layers":[${layer}]}`;
    },
    options: { stops: "0,0" },
  },
  { name: "write CSV", size: 100_000, make: places, write: "csv" },
  { name: "write GeoJSON", size: 100_000, make: places, write: "geojson" },
];

async function measure({ make, options, write }: Work, size: number): Promise<{ ms: number; bytes: number }> {
  const bytes = new TextEncoder().encode(make(size));
  let start = performance.now();
  const file = await readProblem(bytes, options);
  if (write === undefined) return { ms: performance.now() - start, bytes: bytes.length };
  const order = Array.from({ length: size }, (_, stop) => stop);
  const plan = { status: "feasible" as const, cost: size, bound: 0, order, legs: order.map(random) };
  start = performance.now();
  const { length } = await writePlan(file, plan, write);
  return { ms: performance.now() - start, bytes: length };
}

/** Words choose the rows whose names hold them, such as "csv". */
export const run: Suite = async (words) => {
  const printRow = table("Files: ten times the input", [
    "work",
    "places or cells",
    "MB",
    "ms",
    "ms for a tenth",
    "ratio",
    "MB/s",
  ]);
  for (const work of WORKS) {
    if (!words.every((word) => work.name.toLowerCase().includes(word.toLowerCase()))) continue;
    // Loads and warms the reader.
    await measure(work, work.size / 20);
    const small = await measure(work, work.size / 10);
    const { ms, bytes } = await measure(work, work.size);
    printRow(work.name, work.size, bytes / 1e6, ms, small.ms, ms / small.ms, bytes / 1e3 / ms);
  }
};
