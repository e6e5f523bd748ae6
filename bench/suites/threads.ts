/**
 * One thread for 4 s beside two for 2.5 s, through `solve`, so that the workers' start and the bound count.
 * Words: `3seeds` and the like (2 by default); `equal` gives one thread 2.5 s too; any other word chooses the rows whose
 * names contain it.
 */
import { readFileSync } from "node:fs";
import { type Problem, solve, verify } from "wayfold";
import { readProblem } from "wayfold/formats";
import { scatter } from "../clouds.ts";
import { dataPath, dataTable, mean, type Suite, seededRandom, table } from "../support.ts";
import { randomStrokes, roadMatrix } from "../tour-instances.ts";
import { percentAbove, uniformEstimate } from "../tours.ts";

type Row = () => Promise<{ problem: Problem; reference?: number }>;

function uniform(count: number): Row {
  return async () => ({
    problem: { kind: "tour", stops: scatter(count, seededRandom(0)) },
    reference: uniformEstimate(count),
  });
}

function strokes(count: number, oneWayShare: number): Row {
  return async () => ({ problem: { kind: "tour", stops: randomStrokes(count, 2000, oneWayShare) } });
}

function published(set: string, name: string): Row {
  return async () => ({
    problem: (await readProblem(readFileSync(dataPath("windows", set, `${name}.vrp`)))).problem,
    reference: Number(dataTable("windows", "best.csv").find((row) => row.name === name)?.best),
  });
}

const ROWS: Record<string, Row> = {
  "tour of 5,000": uniform(5000),
  "tour of 20,000": uniform(20_000),
  "tour of 100,000": uniform(100_000),
  "one-way roads of 1,000": async () => ({
    problem: { kind: "tour", space: { matrix: await roadMatrix("malta", 1000)[1]() } },
  }),
  "strokes, 20,000": strokes(20_000, 0),
  "mixed strokes, 5,000": strokes(5000, 0.5),
  "schedule X-n1001-k43": published("cvrp", "X-n1001-k43"),
  "schedule R1_10_1": published("vrptw", "R1_10_1"),
  "schedule RC2_10_1": published("vrptw", "RC2_10_1"),
};

export const run: Suite = async (words) => {
  const seeds = Number.parseInt(words.find((word) => word.endsWith("seeds")) ?? "2", 10);
  const names = words.filter((word) => !word.endsWith("seeds") && word !== "equal");
  const racers = [
    { threads: 1, timeLimitMs: words.includes("equal") ? 2500 : 4000 },
    { threads: 2, timeLimitMs: 2500 },
  ];
  const header = racers.flatMap(({ threads, timeLimitMs }) => [`${threads} in ${timeLimitMs} ms`, "its bound"]);
  const printRow = table(`Threads: % above the estimate, the best known or one thread's, mean of ${seeds} seeds`, [
    "",
    ...header,
  ]);
  for (const [name, load] of Object.entries(ROWS)) {
    if (names.length > 0 && !names.some((word) => name.includes(word))) continue;
    const { problem, reference } = await load();
    const columns = header.map((): number[] => []);
    for (let seed = 0; seed < seeds; seed++) {
      for (const [racer, options] of racers.entries()) {
        const plan = await solve(problem, { ...options, seed });
        const { ok, violations } = verify(problem, plan);
        if (!ok) throw new Error(`${name}: ${violations[0]}`);
        columns[2 * racer].push(Number(plan.cost));
        columns[2 * racer + 1].push(Number(plan.bound));
      }
    }
    printRow(name, ...columns.map((values) => percentAbove(mean(values), reference ?? mean(columns[0])).toFixed(3)));
  }
};
