/**
 * Transport beside POT and LEMON, with reading and checking the input counted. Every plan is proved by `verify`.
 * Words: `places`, `large`, `dense`, `points`, `line`, `piles` and `optima` choose tables; a number chooses a size, and a kind's name
 * that kind; `release` adds the release to `places`, at plain distance, which takes it 10 to 30 s a row.
 */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type TransportProblem, transport } from "wayfold";
import type { Random } from "../clouds.ts";
import { CLOUDS, chosen, proved, releaseFor } from "../flows.ts";
import {
  askPython,
  buildBaseline,
  checkSame,
  dataPath,
  dataTable,
  geometricMean,
  peakMegabytes,
  race,
  type Suite,
  seededRandom,
  table,
  timed,
} from "../support.ts";

type Cell = (row: number, col: number) => number;

const TABLES: Record<string, (size: number, random: Random) => Cell> = {
  uniform: (_, random) => random,
  ties: (_, random) => () => Math.floor(100 * random()),
  euclidean: (size, random) => between(size, 2, random, Math.sqrt),
  squared: (size, random) => between(size, 2, random, (square) => square),
  "squared-16d": (size, random) => between(size, 16, random, (square) => square),
};

const IMAGES = ["WhiteNoise", "GRFmoderate", "ClassicImages", "Shapes"];
const PARTS = ["places", "large", "dense", "points", "line", "piles", "optima"];

export const run: Suite = async (words) => {
  const among = (names: string[]) => chosen(names, words);
  const parts = among(PARTS);
  const sizes = words.map(Number).filter(Number.isInteger);
  // These two come first, so that the process's peak memory is theirs.
  if (parts.includes("places")) await places(among(Object.keys(CLOUDS)), sizes[0] ?? 20_000, words);
  if (parts.includes("large")) large(among(IMAGES));
  if (parts.includes("dense")) dense(among(Object.keys(TABLES)), sizes.length > 0 ? sizes : [1000, 2000, 4000]);
  if (parts.includes("points")) points("Points of more dimensions", sizes[0] ?? 4000, [3, 16]);
  if (parts.includes("line")) {
    points("Values on a line", sizes[0] ?? 1_000_000, [1]);
    planAlone(sizes[0] ?? 1_000_000);
  }
  if (parts.includes("piles")) piles(among(IMAGES), sizes[0] ?? 256);
  if (parts.includes("optima")) optima();
};

async function places(kinds: string[], size: number, words: string[]): Promise<void> {
  const release = await releaseFor(words);
  const header = ["Kind", "Metric", "Seconds", "Peak so far (MB)", "Release (s)", "Release / Wayfold"];
  const print = table(`Transport from ${size} places to ${size}, with random masses`, header);
  for (const kind of kinds) {
    for (const metric of ["euclidean", "squared-euclidean"] as const) {
      const random = seededRandom(1);
      const [supply, demand] = [weights(size, random), weights(size, random)];
      const problem = { supply, demand, ...CLOUDS[kind](size, random), space: { metric } };
      const { result, ms } = timed(() => transport(problem));
      proved({ ...problem, kind: "transport" }, result);
      const earlier = metric === "euclidean" && release && timed(() => release.transport(problem)).ms;
      print(kind, metric, ms / 1000, peakMegabytes(), ...(earlier ? [earlier / 1000, earlier / ms] : ["", ""]));
    }
  }
}

function large(kinds: string[]): void {
  const print = table("Piles, 512 by 512: four images of 256 as tiles, or one enlarged", [
    "Images",
    "Seconds",
    "Peak so far (MB)",
  ]);
  for (const kind of kinds) {
    const [first, second] = imageFiles(kind, 256).map(image);
    const [piles, target] =
      kind === "WhiteNoise" ? [tiled(first, second), tiled(second, first)] : [enlarged(first), enlarged(second)];
    const { result, ms } = timed(() => transport({ piles, target }));
    proved({ kind: "transport", piles, target }, result);
    print(kind, ms / 1000, peakMegabytes());
  }
}

function dense(kinds: string[], sizes: number[]): void {
  const python = process.env.WAYFOLD_PYTHON;
  const header = ["Kind", "Size", "Wayfold, rows (ms)", "Wayfold, flat (ms)", "POT (ms)", "POT / rows", "POT / flat"];
  const print = table("Dense transport", header);
  const ratios: number[][] = [];
  for (const size of sizes) {
    for (const kind of kinds) {
      const random = seededRandom(size);
      const [supply, demand] = [weights(size, random), weights(size, random)];
      const cell = TABLES[kind](size, random);
      const costs = Array.from(supply, (_, row) => Array.from(demand, (_, col) => cell(row, col)));
      const numbers = new Float64Array((size + 2) * size);
      for (const [row, cells] of [supply, demand, ...costs].entries()) numbers.set(cells, row * size);
      const inRows = { supply, demand, costs };
      const flat = { supply, demand, costs: { rows: size, cols: size, data: numbers.subarray(2 * size) } };
      const cost = proved({ ...inRows, kind: "transport" }, transport(inRows));
      const [rowsMs, flatMs] = race(3, [() => transport(inRows), () => transport(flat)]);
      if (python === undefined) {
        print(kind, size, rowsMs, flatMs, "not run", "", "");
        continue;
      }
      const [peerCost, peerMs] = askPython(python, "pot-transport.py", numbers, size, size > 2000 ? 1 : 3);
      checkSame(cost, peerCost, "POT");
      ratios.push([peerMs / rowsMs, peerMs / flatMs]);
      print(kind, size, rowsMs, flatMs, peerMs, peerMs / rowsMs, peerMs / flatMs);
    }
  }
  if (python === undefined) {
    console.log("\nPOT was skipped: set WAYFOLD_PYTHON.");
    return;
  }
  const [rows, flat] = [0, 1].map((form) => geometricMean(ratios.map((pair) => pair[form])).toFixed(1));
  console.log(`\nIn geometric mean, POT takes ${rows} times as long as Wayfold on rows, and ${flat} on a flat table.`);
}

/** Even masses on points of a unit cube. POT's time includes its table of costs or, on a line, its sorting. */
function points(title: string, size: number, dimensionCounts: number[]): void {
  const python = process.env.WAYFOLD_PYTHON;
  const print = table(title, ["Dimensions", "Metric", "Wayfold (ms)", "POT (ms)", "POT / Wayfold"]);
  for (const dimensions of dimensionCounts) {
    const numbers = Float64Array.from({ length: 2 * size * dimensions }, seededRandom(dimensions));
    const pointAt = (index: number) => ({
      coordinates: Array.from(numbers.subarray(index * dimensions, (index + 1) * dimensions)),
    });
    const [from, to] = [0, size].map((first) => Array.from({ length: size }, (_, index) => pointAt(first + index)));
    for (const metric of ["euclidean", "squared-euclidean"] as const) {
      const problem = { from, to, space: { metric } };
      const cost = proved({ ...problem, kind: "transport" }, transport(problem));
      const [ms] = race(dimensions === 1 ? 3 : 1, [() => transport(problem)]);
      if (python === undefined) {
        print(dimensions, metric, ms, "not run", "");
        continue;
      }
      const [peerCost, peerMs] = askPython(python, "pot-points.py", numbers, size, metric);
      checkSame(cost, peerCost, "POT");
      print(dimensions, metric, ms, peerMs, peerMs / ms);
    }
  }
}

/** No solver can return a plan of this size sooner than its moves and duals can be made. */
function planAlone(size: number): void {
  const amount = 1 / size;
  const make = () => {
    const lists = [new Array(size), new Array(size), new Array(size)];
    for (let at = 0; at < size; at++) lists[0][at] = { from: at, to: at, amount };
    return [lists[0], lists[1].fill(amount), lists[2].fill(amount)];
  };
  console.log(
    `\nMaking the plan's ${size} moves and its duals, with no solving, takes ${race(3, [make])[0].toFixed(0)} ms.`,
  );
}

function piles(kinds: string[], side: number): void {
  const lemon = buildLemon();
  const print = table(`Piles, ${side} by ${side}`, ["Images", "Wayfold (ms)", "LEMON (ms)", "LEMON / Wayfold"]);
  const ratios: number[] = [];
  for (const kind of kinds) {
    const files = imageFiles(kind, side);
    const problem = { piles: image(files[0]), target: image(files[1]) };
    const cost = proved({ ...problem, kind: "transport" }, transport(problem));
    const [ms] = race(3, [() => transport(problem)]);
    if (lemon === undefined) {
      print(kind, ms, "not run", "");
      continue;
    }
    const [peerCost, peerMs] = execFileSync(lemon, files).toString().split(" ").map(Number);
    checkSame(cost, peerCost, "LEMON");
    ratios.push(peerMs / ms);
    print(kind, ms, peerMs, peerMs / ms);
  }
  if (lemon === undefined) console.log("\nLEMON was skipped: it needs g++ and LEMON's headers.");
  else console.log(`\nLEMON takes ${geometricMean(ratios).toFixed(1)} times as long, in geometric mean.`);
}

function buildLemon(): string | undefined {
  try {
    return buildBaseline("grid-flow.cpp");
  } catch {
    return undefined;
  }
}

function optima(): void {
  const print = table("Known optima", ["Instance", "Optimum", "Wayfold (ms)"]);
  const instances = dataTable("transport", "optima.csv");
  for (const { name, source, target, cost, optimum } of instances) {
    const problem: TransportProblem =
      cost === "matrix"
        ? unitMasses(dataPath("transport", source))
        : {
            piles: image(dataPath("transport", source)),
            target: image(dataPath("transport", target)),
            space: { metric: cost === "manhattan" ? cost : "squared-euclidean" },
          };
    const { result, ms } = timed(() => transport(problem));
    if (proved({ ...problem, kind: "transport" }, result) !== Number(optimum))
      throw new Error(`${name} costs ${result.cost}, not ${optimum}`);
    print(name, optimum, ms);
  }
  console.log(`\nAll ${instances.length} optima were met exactly, and proved.`);
}

function unitMasses(file: string): TransportProblem {
  const [size, ...data] = readFileSync(file, "utf8").trim().split(/\s+/).map(Number);
  const ones = new Array<number>(size).fill(1);
  return { supply: ones, demand: ones, costs: { rows: size, cols: size, data } };
}

function imageFiles(kind: string, side: number): string[] {
  return [1001, 1002].map((number) => dataPath("transport", "dotmark", kind, `data${side}_${number}.csv`));
}

function image(file: string): number[][] {
  const lines = readFileSync(file, "utf8").trim().split(/\r?\n/);
  return lines.map((line) => line.split(",").map(Number));
}

/** Twice the side, with each pixel blended with its neighbours, and 16 times the mass in each. */
function enlarged(pixels: number[][]): number[][] {
  const side = pixels.length;
  const beside = (at: number) => Math.min(side - 1, Math.max(0, (at >> 1) + (at % 2 === 0 ? -1 : 1)));
  const blend = (row: number[], x: number) => 3 * row[x >> 1] + row[beside(x)];
  return Array.from({ length: 2 * side }, (_, y) =>
    Array.from({ length: 2 * side }, (_, x) => 3 * blend(pixels[y >> 1], x) + blend(pixels[beside(y)], x)),
  );
}

/** Twice the side, for noise, which blending would smooth. */
function tiled(first: number[][], second: number[][]): number[][] {
  const turned = (pixels: number[][], y: number) => pixels.map((row) => row[y]);
  const top = first.map((row, y) => [...row, ...turned(second, y)]);
  return [...top, ...first.map((row, y) => [...turned(first, y), ...row.toReversed()])];
}

/** Random masses that add up to 1. */
function weights(count: number, random: Random): number[] {
  const masses = Array.from({ length: count }, () => 0.1 + random());
  const total = masses.reduce((sum, mass) => sum + mass, 0);
  return masses.map((mass) => mass / total);
}

/** Costs between two clouds in a unit cube, as a function of their squared distance. */
function between(size: number, dimensions: number, random: Random, costOf: (square: number) => number): Cell {
  const [from, to] = [0, 1].map(() => Float64Array.from({ length: size * dimensions }, random));
  return (row, col) => {
    let square = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      square += (from[row * dimensions + axis] - to[col * dimensions + axis]) ** 2;
    }
    return costOf(square);
  };
}
