/**
 * Fleets beside VROOM and PyVRP, on one thread: the gap to the best known value in ten public sets, and seeded inputs
 * that mix all of VROOM's rules. `verify` scores every plan for a public set, the peers' too.
 * Words: a limit such as `1s` (10 s by default; 60 s for `xxl`, 1 s for `mixed`); `2seeds` (3 by default; a peer
 * runs once); a set such as `lilim` or a name such as `lr104` choose rows, `first` the first of each set, and `mixed`
 * the seeded inputs, with sizes such as `100tasks`; `vroom` and `pyvrp` choose peers, and `alone` none.
 */
import { existsSync, readFileSync } from "node:fs";
import { type SchedulePlan, schedule, verify } from "wayfold";
import { readProblem } from "wayfold/formats";
import { type Benchmark, PEERS, runProgram } from "../peers/fleet-peers.ts";
import { dataPath, dataTable, mean, type Suite, table, timed } from "../support.ts";
import { mixedInput } from "../vroom-inputs.ts";

type Row = Record<string, string>;
type Peer = (typeof PEERS)[number];
/** In %, of cost and of vehicles; NaN for a plan that is not valid. */
type Gaps = [cost: number, vehicles: number];

const MIXED_SIZES = [25, 50, 100, 200];

export const run: Suite = async (words) => {
  const numbersBefore = (unit: string) =>
    words.filter((word) => new RegExp(`^[\\d.]+${unit}$`).test(word)).map((word) => Number.parseFloat(word));
  const [seconds] = numbersBefore("s");
  const seeds = Array.from({ length: numbersBefore("seeds")[0] ?? 3 }, (_, seed) => seed);
  const chosen = PEERS.filter(({ name }) => words.includes(name.toLowerCase()));
  const peers = (chosen.length > 0 || words.includes("alone") ? chosen : PEERS).filter(({ name, variable }) => {
    if (process.env[variable] === undefined) console.log(`${name} is skipped: ${variable} is not set.`);
    return process.env[variable] !== undefined;
  });

  const all = dataTable("fleets", "best.csv");
  const named = all.filter(({ set, name }) => words.includes(set) || words.includes(name));
  const everything = named.length === 0 && !words.includes("mixed");
  const rows = everything ? all : named;
  for (const set of new Set(rows.map((row) => row.set))) {
    const members = rows.filter((row) => row.set === set).slice(0, words.includes("first") ? 1 : undefined);
    await raceSet(members, peers, seconds ?? (set === "xxl" ? 60 : 10), seeds);
  }
  const sizes = numbersBefore("tasks");
  if ((everything || words.includes("mixed")) && peers.includes(PEERS[0]))
    raceMixed(sizes.length > 0 ? sizes : MIXED_SIZES, seconds ?? 1, seeds);
};

async function raceSet(members: Row[], peers: Peer[], seconds: number, seeds: number[]): Promise<void> {
  const header = ["Instance", "Best known", "Wayfold", ...peers.map(({ name }) => name), "Time (s)", "Peak (MB)"];
  const print = table(`${members[0].set}: gap after ${seconds} s in %, mean of ${seeds.length} seeds`, header);
  const columns: Gaps[][] = [[], ...peers.map(() => [])];
  let byVehicles = false;
  const cell = (gaps: Gaps[]) => {
    const valid = gaps.filter(([cost]) => !Number.isNaN(cost));
    if (valid.length === 0) return gaps.length === 0 ? "" : "no plan";
    const [cost, vehicles] = [0, 1].map((figure) => mean(valid.map((gap) => gap[figure])).toFixed(2));
    const failed = valid.length < gaps.length ? ` (${gaps.length - valid.length} with no plan)` : "";
    return `${cost}${byVehicles ? `, vehicles ${vehicles}` : ""}${failed}`;
  };
  for (const row of members) {
    const file = [".txt", ".vrp", ".vrpspd"].map((end) => dataPath("fleets", row.set, row.name + end)).find(existsSync);
    const problem = (await readProblem(readFileSync(file ?? row.name))).problem as Benchmark;
    byVehicles = problem.minimize === "agents";
    const own = seeds.map((seed) => timed(() => schedule(problem, { timeLimitMs: 1000 * seconds, seed })));
    const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
    const theirs = peers.map(({ variable, states, run }) =>
      states(problem) ? [run(process.env[variable] as string, problem, seconds, 0)] : [],
    );
    const gaps = [own.map(({ result }) => result), ...theirs].map((plans) =>
      plans.map((plan) => gapsOf(problem, plan, row)),
    );
    for (const [column, found] of gaps.entries()) columns[column].push(...found);
    print(row.name, row.best, ...gaps.map(cell), Math.max(...own.map(({ ms }) => ms)) / 1000, megabytes);
  }
  print("Mean", "", ...columns.map(cell), "", "");
}

function gapsOf(problem: Benchmark, plan: { routes: { visits: unknown[] }[] }, { best, vehicles }: Row): Gaps {
  const { ok, cost } = verify(problem, plan as SchedulePlan);
  const used = plan.routes.filter(({ visits }) => visits.length > 0).length;
  return [ok && cost !== null ? 100 * (cost / Number(best) - 1) : Number.NaN, 100 * (used / Number(vehicles) - 1)];
}

/** Both commands get the same file. Priority counts first, then the tasks served, then cost. */
function raceMixed(sizes: number[], seconds: number, seeds: number[]): void {
  const header = [
    "Tasks",
    "Seed",
    "Priority",
    "VROOM's",
    "Unassigned",
    "VROOM's",
    "Cost over VROOM's",
    "Time (s)",
    "VROOM's",
  ];
  const print = table(`All of VROOM's rules: wayfold vroom -l ${seconds} beside vroom -x 5`, header);
  for (const tasks of sizes) {
    for (const seed of seeds) {
      const input = mixedInput(seed, tasks);
      // VROOM may run on past its own limit. This is several times what it otherwise takes.
      const patience = Math.max(4000, tasks ** 2 / 2);
      const runs = [
        timed(() => runProgram(process.execPath, ["dist/wayfold.cjs", "vroom", "-t1", `-l${seconds}`], input).summary),
        timed(() => runProgram(process.env[PEERS[0].variable] as string, ["-t1", "-x5"], input, patience)?.summary),
      ];
      const [own, theirs] = runs.map(({ result }) => result);
      const served = [own.priority, theirs?.priority ?? "no end", own.unassigned, theirs?.unassigned ?? ""];
      print(tasks, seed, ...served, theirs ? own.cost / theirs.cost : "", ...runs.map(({ ms }) => ms / 1000));
    }
  }
}
