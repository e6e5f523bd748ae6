/** How long proofs take: the subset table, and branch and bound on random and TSPLIB instances. */
import { readFileSync } from "node:fs";
import { type TourProblem, tour } from "wayfold";
import { readProblem } from "wayfold/formats";
import { dataPath, dataTable, median, type Suite, seededRandom, table, timed } from "../support.ts";

const PROOF_LIMIT_MS = 10_000;

function uniformPoints(count: number, seed: number): TourProblem {
  const random = seededRandom(seed);
  return { stops: Array.from({ length: count }, () => ({ x: random(), y: random() })) };
}

function oneWayMatrix(count: number, seed: number): TourProblem {
  const random = seededRandom(seed);
  return { space: { matrix: Array.from({ length: count }, () => Array.from({ length: count }, random)) } };
}

function randomInstances(): void {
  const printRow = table("Proofs, random instances", ["instances", "limit", "proved", "median ms", "slowest ms"]);
  const families: [string, number, (seed: number) => TourProblem, number?][] = [
    ["16 points", 50, (seed) => uniformPoints(16, seed)],
    ["20 points", 50, (seed) => uniformPoints(20, seed)],
    ["20 stops, one-way fractional costs", 5, (seed) => oneWayMatrix(20, seed)],
    ["50 points", 50, (seed) => uniformPoints(50, seed)],
    ["100 points", 20, (seed) => uniformPoints(100, seed), PROOF_LIMIT_MS],
  ];
  for (const [name, count, make, timeLimitMs] of families) {
    const runs = Array.from({ length: count }, (_, seed) => timed(() => tour(make(seed), { timeLimitMs })));
    const proved = runs.filter(({ result }) => result.status === "optimal").length;
    const times = runs.map(({ ms }) => ms);
    printRow(name, timeLimitMs ? "10 s" : "none", `${proved} of ${count}`, median(times), Math.max(...times));
  }
  console.log(`\nPeak memory so far: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

async function tsplibInstances(): Promise<void> {
  const printRow = table("Proofs, TSPLIB up to 150 stops, within 10 s", ["instance", "status", "ms"]);
  for (const { name, type, n, optimum } of dataTable("tsplib", "optima.csv")) {
    if (type !== "TSP" || Number(n) > 150) continue;
    const { problem } = await readProblem(readFileSync(dataPath("tsplib", `${name}.tsp`)));
    const { result, ms } = timed(() => tour(problem as TourProblem, { timeLimitMs: PROOF_LIMIT_MS }));
    if ((result.bound ?? 0) > Number(optimum)) throw new Error(`${name}: the bound is above the published optimum`);
    printRow(name, result.status, ms);
  }
}

/** Words: `random` or `tsplib`. */
export const run: Suite = async (words) => {
  if (!words.includes("tsplib")) randomInstances();
  if (!words.includes("random")) await tsplibInstances();
};
