/** How long proofs take: by the default methods on random and TSPLIB instances, and with `prove` on larger ones. */
import { readFileSync } from "node:fs";
import { solve, type TourProblem, tour, verify } from "wayfold";
import { readProblem } from "wayfold/formats";
import { concorde } from "../peers/tsp.ts";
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

/** pr76 and those of 200 to 1,100 stops, unless some are named. */
async function branchAndCut(words: string[]): Promise<void> {
  const seconds = Number.parseFloat(words.find((word) => /^[\d.]+s$/.test(word)) ?? "60");
  const header = ["instance", "status", "seconds", "bound below the optimum, %", "default bound, %", "peak MB so far"];
  const peer = process.env.WAYFOLD_CONCORDE;
  if (peer) header.push("Concorde, seconds");
  else console.log("\nConcorde is skipped: WAYFOLD_CONCORDE is not set.");
  const printRow = table(`With prove, on one thread, within ${seconds} s`, header);
  const all = dataTable("tsplib", "optima.csv").filter(({ type }) => type.endsWith("TSP") && type !== "GTSP");
  const named = all.filter(({ name }) => words.includes(name));
  const usual = all.filter(({ name, n }) => name === "pr76" || (Number(n) >= 200 && Number(n) <= 1100));
  for (const { name, type, optimum } of named.length > 0 ? named : usual) {
    const file = dataPath("tsplib", `${name}.${type.toLowerCase()}`);
    const problem = { ...((await readProblem(readFileSync(file))).problem as TourProblem), kind: "tour" as const };
    const startedAt = performance.now();
    const plan = await solve(problem, { prove: true, timeLimitMs: 1000 * seconds });
    const taken = (performance.now() - startedAt) / 1000;
    if (!verify(problem, plan).ok) throw new Error(`${name}: the plan is not valid`);
    if ((plan.bound ?? 0) > Number(optimum)) throw new Error(`${name}: the bound is above the published optimum`);
    const below = ({ bound }: typeof plan) => 100 * (1 - (bound ?? 0) / Number(optimum));
    const row = [name, plan.status, taken, below(plan), below(tour(problem)), process.resourceUsage().maxRSS >> 10];
    const heat = { file, optimum: Number(optimum), seconds, seed: 0 };
    if (peer) row.push(type === "TSP" ? (concorde(peer, heat) ?? "no proof") : "");
    printRow(...row);
  }
}

/** Words: `random`, `tsplib` or `prove`; with the last, the names of instances and a limit such as `30s`. */
export const run: Suite = async (words) => {
  const wants = (word: string) => words.length === 0 || words.includes(word);
  if (wants("random")) randomInstances();
  if (wants("tsplib")) await tsplibInstances();
  if (wants("prove")) await branchAndCut(words);
};
