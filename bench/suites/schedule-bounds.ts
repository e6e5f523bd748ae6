/**
 * How far the bounds of schedules are from the best known values, on one thread. With no time limit, as by default,
 * the figures are the same on every machine. It fails if a bound passes a best known value.
 * Words: `prove` runs proofs, for 30 s each; a limit such as `10s`; `windows`, `fleets`, a set such as `vrptw`, a name
 * such as `RC105` or a name and agents such as `pr10/4` choose rows; `2of5` keeps the second of each five of them.
 * The peak memory is that of the process up to the row.
 */
import { existsSync, readFileSync } from "node:fs";
import { type SchedulePlan, type ScheduleProblem, schedule, solve, verify } from "wayfold";
import { readProblem } from "wayfold/formats";
import { dataPath, dataTable, median, peakMegabytes, type Suite, table } from "../support.ts";

type Row = Record<string, string>;

/** Some values are published to two decimals. */
const PUBLISHED_ERROR = 0.005;

export const run: Suite = async (words) => {
  const numberIn = (pattern: RegExp) => words.map((word) => Number(pattern.exec(word)?.[1])).find(Number.isFinite);
  const prove = words.includes("prove");
  const seconds = numberIn(/^([\d.]+)s$/) ?? (prove ? 30 : undefined);
  const options = seconds === undefined ? {} : { timeLimitMs: 1000 * seconds };

  const all = ["windows", "fleets"].flatMap((folder) =>
    dataTable(folder, "best.csv").map(
      (row): Row => ({ ...row, folder, label: row.set === "optw" ? `${row.name}/${row.agents}` : row.name }),
    ),
  );
  const named = all.filter(({ folder, set, label }) => [folder, set, label].some((tag) => words.includes(tag)));
  const [part, parts] = [numberIn(/^(\d+)of\d+$/) ?? 1, numberIn(/^\d+of(\d+)$/) ?? 1];
  const rows = (named.length > 0 ? named : all).filter((_, index) => index % parts === part - 1);

  const header = ["Set", "Instance", "Best known", "Plan", "Bound", "Apart (%)", "Status", "Time (s)", "Peak (MB)"];
  const print = table(prove ? "Proofs of schedules" : "Default bounds of schedules", header);
  const distances = new Map<string, number[]>();
  const passed: string[] = [];
  for (const row of rows) {
    const problem = await problemOf(row);
    const start = performance.now();
    const plan = prove ? await solve(problem, { ...options, prove, threads: 1 }) : schedule(problem, options);
    const elapsed = (performance.now() - start) / 1000;
    if (!verify(problem, plan).ok) throw new Error(`${row.label}: the plan is not valid`);
    const distance = distanceOf(plan, problem, row);
    for (const group of [row.set, row.folder]) distances.set(group, [...(distances.get(group) ?? []), distance]);
    const figures = row.set === "optw" ? [plan.prize, plan.prizeBound] : [plan.cost, plan.bound];
    const cells = [...figures, distance].map((figure) => figure?.toFixed(1) ?? "");
    print(row.set, row.label, row.best, ...cells, plan.status, elapsed.toFixed(1), peakMegabytes());
    if (distance < 0) passed.push(row.label);
  }
  const summarise = table("From the best known, in %", ["Set", "Instances", "Median", "Worst"]);
  for (const [group, values] of distances)
    summarise(group, values.length, median(values).toFixed(1), Math.max(...values).toFixed(1));
  if (passed.length > 0) throw new Error(`The bound passes the best known value: ${passed.join(", ")}`);
};

async function problemOf({ folder, set, name, agents }: Row) {
  const file = [".txt", ".vrp", ".vrpspd"].map((ending) => dataPath(folder, set, name + ending)).find(existsSync);
  const { problem } = await readProblem(readFileSync(file ?? name), set === "optw" ? { agents: Number(agents) } : {});
  return problem as ScheduleProblem & { kind: "schedule" };
}

/** In % of the best known value. Less than 0 only for a false bound. */
function distanceOf(plan: SchedulePlan, problem: ScheduleProblem, { set, best, vehicles }: Row): number {
  const apart = set === "optw" ? (plan.prizeBound ?? Infinity) - Number(best) : Number(best) - (plan.bound ?? 0);
  const speaksOfBest = problem.minimize !== "agents" || plan.routes.length >= Number(vehicles);
  const isFalse = speaksOfBest && apart < -PUBLISHED_ERROR;
  return (100 * (isFalse ? apart : Math.max(0, apart))) / Number(best);
}
