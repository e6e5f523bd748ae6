/** Symmetric TSPLIB instances past the reach of proofs: a race at equal time, and the default effort with its bound. */
import { readFileSync } from "node:fs";
import type { TourProblem } from "wayfold";
import { readProblem } from "wayfold/formats";
import { type Heat, linkern, lkh, type TspPeer } from "../peers/tsp.ts";
import { dataPath, dataTable, mean, median, type Suite, table } from "../support.ts";
import { checkedTour, percentAbove } from "../tours.ts";

const FEWEST_STOPS = 201;
const PEERS: [name: string, variable: string, drive: TspPeer][] = [
  ["linkern", "WAYFOLD_LINKERN", linkern],
  ["LKH", "WAYFOLD_LKH", lkh],
];

interface Instance {
  name: string;
  file: string;
  count: number;
  optimum: number;
  problem: TourProblem;
}

type Racer = [name: string, run: (instance: Instance, heat: Heat) => number | null];

const secondsFor = (count: number) => (count <= 1000 ? 1 : count <= 10_000 ? 3 : 10);

function racers(words: string[]): Racer[] {
  const all: Racer[] = [
    [
      "Wayfold",
      ({ name, problem, optimum }, { seed, seconds }) =>
        checkedTour(name, problem, { seed, timeLimitMs: 1000 * seconds, bound: false }, optimum).cost,
    ],
  ];
  for (const [name, variable, drive] of PEERS) {
    const program = process.env[variable];
    if (program) all.push([name, (_, heat) => drive(program, heat)]);
    else console.log(`\n${name} is skipped: ${variable} is not set.`);
  }
  const named = all.filter(([name]) => words.includes(name.toLowerCase()));
  return named.length > 0 ? named : all;
}

function raceAtEqualTime(instances: Instance[], field: Racer[], seeds: number): void {
  const title = `Gap to the optimum in %, one thread, equal time, mean of ${seeds} seeds`;
  const printRow = table(title, ["instance", "seconds", ...field.map(([name]) => name)]);
  const show = (gap: number) => (Number.isNaN(gap) ? "none" : gap.toFixed(3));
  const rows = instances.map((instance) => {
    const { name, file, optimum, count } = instance;
    const heats = Array.from({ length: seeds }, (_, seed) => ({ file, optimum, seconds: secondsFor(count), seed }));
    const gaps = field.map(([, run]) => mean(heats.map((heat) => percentAbove(run(instance, heat) ?? NaN, optimum))));
    printRow(name, secondsFor(count), ...gaps.map(show));
    return gaps;
  });
  const printMeans = (label: string, chosen: number[][]) =>
    printRow(label, "", ...field.map((_, racer) => show(mean(chosen.map((gaps) => gaps[racer])))));
  const complete = rows.filter((gaps) => !gaps.some(Number.isNaN));
  printMeans("**mean**", rows);
  if (complete.length < rows.length) printMeans("**mean where all have a tour**", complete);
}

function defaultEffort(instances: Instance[]): void {
  const printRow = table("No options", ["instance", "ms", "tour above the optimum, %", "bound below it, %"]);
  const rows = instances.map(({ name, problem, optimum }) => {
    const { cost, bound, ms } = checkedTour(name, problem, {}, optimum);
    const gaps = [percentAbove(cost, optimum), 100 * (1 - bound / optimum)];
    printRow(name, ms, ...gaps.map((gap) => gap.toFixed(3)));
    return gaps;
  });
  printRow("**median**", "", ...[0, 1].map((column) => median(rows.map((gaps) => gaps[column])).toFixed(3)));
}

/** Words: `race` or `default`; names of instances; `wayfold`, `linkern` or `lkh`; `seeds=N`, 3 by default. */
export const run: Suite = async (words) => {
  const known = dataTable("tsplib", "optima.csv").filter(({ type }) => type === "TSP");
  const named = known.filter(({ name }) => words.includes(name));
  const instances: Instance[] = [];
  for (const { name, n, optimum } of named.length > 0 ? named : known.filter(({ n }) => Number(n) >= FEWEST_STOPS)) {
    const file = dataPath("tsplib", `${name}.tsp`);
    const { problem } = await readProblem(readFileSync(file));
    instances.push({ name, file, count: Number(n), optimum: Number(optimum), problem: problem as TourProblem });
  }
  const seeds = Number(words.find((word) => word.startsWith("seeds="))?.slice("seeds=".length) ?? 3);
  if (!words.includes("race")) defaultEffort(instances);
  if (!words.includes("default")) raceAtEqualTime(instances, racers(words), seeds);
};
