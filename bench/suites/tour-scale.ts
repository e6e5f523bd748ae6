/** Tours by size and setting: the default effort, clusters, a maze, and a million points. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Point, type TourProblem, tour } from "wayfold";
import { linkern } from "../peers/tsp.ts";
import { dataPath, peakMegabytes, type Suite, seededRandom, table, timed } from "../support.ts";
import { checked, checkedTour, percentAbove, uniformEstimate } from "../tours.ts";

function uniformPoints(count: number, seed: number): TourProblem {
  const random = seededRandom(seed);
  return { stops: Array.from({ length: count }, () => ({ x: random(), y: random() })) };
}

function defaultEffort(): void {
  const printRow = table("Uniform points, no options", ["stops", "ms", "above its bound, %"]);
  for (const count of [1000, 10_000, 100_000]) {
    const { cost, bound, ms } = checkedTour("uniform", uniformPoints(count, 0));
    printRow(count, ms, percentAbove(cost, bound));
  }
}

function clusters(): void {
  const [file, seconds, program] = [".cache/clusters.tsp", 3, process.env.WAYFOLD_LINKERN];
  const header = ["stops", "clusters", "their width", "Wayfold", "linkern", "Wayfold above linkern, %"];
  const printRow = table(`Clusters in a square of side 1,000,000, after ${seconds} s`, header);
  mkdirSync(".cache", { recursive: true });
  for (const [count, clusterCount, width] of [
    [3000, 150, 2000],
    [10_000, 100, 40_000],
    [20_000, 200, 1000],
    [50_000, 500, 10_000],
  ]) {
    const random = seededRandom(count);
    const centres = Array.from({ length: clusterCount }, () => [1e6 * random(), 1e6 * random()]);
    const near = (centre: number) => Math.round(centre + (width / 2) * (random() + random() + random() - 1.5));
    const stops = Array.from({ length: count }, (_, stop) => {
      const [x, y] = centres[stop % clusterCount];
      return { x: near(x), y: near(y) };
    });
    const problem: TourProblem = { stops, space: { metric: "euclidean", round: "nearest" } };
    const { cost } = checkedTour("clusters", problem, { timeLimitMs: 1000 * seconds, bound: false });
    const rows = stops.map(({ x, y }, stop) => `${stop + 1} ${x} ${y}\n`).join("");
    writeFileSync(file, `TYPE: TSP\nDIMENSION: ${count}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n${rows}EOF\n`);
    const peerCost = program ? linkern(program, { file, seconds, seed: 0, optimum: 0 }) : null;
    printRow(count, clusterCount, width, cost, peerCost ?? "none", peerCost ? percentAbove(cost, peerCost) : "");
  }
}

function maze(): void {
  const lines = readFileSync(dataPath("maps", "maze512-32-9.map"), "utf8").trim().split(/\r?\n/);
  const grid = lines.slice(lines.indexOf("map") + 1).map((row) => row.replace(/[^.]/g, "#"));
  const random = seededRandom(0);
  const stops: Point[] = [];
  while (stops.length < 2000) {
    const stop = { x: Math.floor(random() * grid[0].length), y: Math.floor(random() * grid.length) };
    if (grid[stop.y][stop.x] !== "#") stops.push(stop);
  }
  const printRow = table("2,000 stops in a 512 × 512 maze", ["diagonal", "limit", "ms", "cost", "above its bound, %"]);
  for (const diagonalCost of [1, Math.SQRT2]) {
    for (const timeLimitMs of [undefined, 1000, 200]) {
      const problem = { stops, space: { grid, diagonalCost } };
      const { cost, bound, ms } = checkedTour("maze", problem, { timeLimitMs });
      printRow(
        diagonalCost,
        timeLimitMs ? `${timeLimitMs} ms` : "none",
        ms,
        Math.round(cost),
        percentAbove(cost, bound),
      );
    }
  }
}

function million(): void {
  const count = 1_000_000;
  const header = ["seconds", "above the estimate, %", "above its bound, %", "peak memory, MB"];
  const printRow = table("A million uniform points, no options", header);
  const problem = uniformPoints(count, 0);
  const { result, ms } = timed(() => tour(problem));
  const megabytes = peakMegabytes();
  const { cost, bound } = checked("a million", problem, result);
  printRow(ms / 1000, percentAbove(cost, uniformEstimate(count)), percentAbove(cost, bound), megabytes);
}

/** Words: any of `million`, `default`, `clusters` and `maze`. The million goes first, for the sake of its peak memory. */
export const run: Suite = async (words) => {
  for (const [name, part] of Object.entries({ million, default: defaultEffort, clusters, maze })) {
    if (words.length === 0 || words.includes(name)) part();
  }
};
