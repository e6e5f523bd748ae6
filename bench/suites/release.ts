/**
 * This build beside an earlier one, which WAYFOLD_RELEASE names by its built checkout, on work from every other suite.
 * Effort is counted in work, so a ratio of times means something only beside the ratio of costs. Words choose the rows
 * whose names contain them.
 */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Options, Point, Problem, TourProblem } from "wayfold";
import { type ReadOptions, readProblem } from "wayfold/formats";
import { clusters, scatter } from "../clouds.ts";
import { dataPath, geometricMean, type Suite, seededRandom, table } from "../support.ts";

type Build = typeof import("wayfold") & typeof import("wayfold/formats") & typeof import("wayfold/contests");
type Outcome = { cost?: number | null; prize?: number | null; bound?: number | null };
type Work = (build: Build, round: number, folder: string) => Outcome | Promise<Outcome>;

/** Each row runs for about this long in each build, and at least twice. */
const ROW_MS = 900;

const random = seededRandom(1);
const list = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, index) => item(index));
const whole = (below: number) => Math.floor(below * random());
const square = (side: number, cell: () => number) => list(side, () => list(side, cell));
const masses = (count: number) => ({
  supply: list(count, (i) => 1 + (i % 9)),
  demand: list(count, (i) => 1 + ((count - 1 - i) % 9)),
});
const sides = (count: number, cloud = scatter) => ({ from: cloud(count, random), to: cloud(count, random) });
const cells = (count: number, side: number) => list(count, () => ({ x: whole(side), y: whole(side) }));
const terrain = (side: number) => ({ grid: square(side, () => 1 + whole(5)) });
const csv = (count: number) =>
  `name,lat,lon\n${list(count, (i) => `Stop ${i},${80 * random()},${80 * random()}`).join("\n")}`;

function solving(problems: Problem | Problem[], options: Options = {}): Work {
  return (build, seed) => {
    const solveOne = (problem: Problem) => build[problem.kind](problem as never, { ...options, seed } as never);
    const plans: Outcome[] = [problems].flat().map(solveOne);
    const total = (figure: (plan: Outcome) => unknown) => plans.reduce((sum, plan) => sum + Number(figure(plan)), 0);
    return { cost: total(({ cost, prize }) => (prize ? 1 / prize : cost)), bound: total(({ bound }) => bound) };
  };
}

/** Small tours with so many ties that bounds rule little out, and the whole table of subsets is filled. */
function unpruned(place: (index: number) => Point, space?: TourProblem["space"]): Work {
  return solving(list(100, () => ({ kind: "tour", stops: list(16, place), space })));
}

async function published(path: string, options?: ReadOptions): Promise<Work> {
  return solving((await readProblem(readFileSync(dataPath(path)), options)).problem);
}

function reading(text: string, options?: ReadOptions): Work {
  const bytes = Buffer.from(text);
  return (build) => build.readProblem(bytes, options).then(() => ({}));
}

function command(words: string[], input?: string): Work {
  return (_build, _round, folder) => {
    execFileSync(process.execPath, [`${folder}/dist/wayfold.cjs`, ...words], {
      input,
      stdio: ["pipe", "ignore", "ignore"],
    });
    return {};
  };
}

const ROWS: Record<string, () => Work | Promise<Work>> = {
  "assign 5x5": () => solving(list(5000, () => ({ kind: "assign", costs: square(5, random) }))),
  "assign 20x20": () => solving(list(2000, () => ({ kind: "assign", costs: square(20, random) }))),
  "assign dense 2,000": () => solving({ kind: "assign", costs: square(2000, random) }),
  "assign ties 1,000": () => solving({ kind: "assign", costs: square(1000, () => whole(10)) }),
  "assign 5,000 places": () => solving({ kind: "assign", ...sides(5000) }),
  "assign 2,000 in clusters": () => solving({ kind: "assign", ...sides(2000, clusters) }),
  "transport dense 1,500": () => solving({ kind: "transport", ...masses(1500), costs: square(1500, random) }),
  "transport 5,000 places": () => solving({ kind: "transport", ...masses(5000), ...sides(5000) }),
  "transport 2,000 in clusters": () => solving({ kind: "transport", ...masses(2000), ...sides(2000, clusters) }),
  "transport piles 256": () => solving({ kind: "transport", piles: square(256, () => whole(100)) }),
  "proofs 16 points": () => solving(list(100, () => ({ kind: "tour", stops: scatter(16, random) }))),
  "proofs 16 on a line": () => unpruned(() => ({ x: random(), y: 0 })),
  "proofs 16 in tight clusters": () =>
    unpruned((i) => ({ x: 40 * (i & 1) + whole(2), y: 20 * (i & 2) + whole(2) }), { metric: "chebyshev" }),
  "proofs 50 points": () => solving(list(20, () => ({ kind: "tour", stops: scatter(50, random) }))),
  "tsplib gr666": () => published("tsplib/gr666.tsp"),
  "tsplib pr2392": () => published("tsplib/pr2392.tsp"),
  "tour-scale 30,000 points": () => solving({ kind: "tour", stops: scatter(30_000, random) }),
  "tour-scale 3,000 in clusters": () => solving({ kind: "tour", stops: clusters(3000, random) }),
  "tour-rules ftv170": () => published("tsplib/ftv170.atsp"),
  "tour-rules ESC47": () => published("tsplib/ESC47.sop"),
  "tour-rules 39rat195": () => published("tsplib/39rat195.gtsp"),
  "tour-rules terrain": () => solving({ kind: "tour", stops: cells(200, 128), space: terrain(128) }),
  "schedule RC105": () => published("windows/vrptw/RC105.txt"),
  "schedule X-n303-k21": () => published("windows/cvrp/X-n303-k21.vrp"),
  "schedule R1_10_1": () => published("windows/vrptw/R1_10_1.vrp"),
  "schedule pr05": () => published("windows/optw/pr05.txt", { agents: 2 }),
  "contests gold": () => {
    const input = readFileSync(dataPath("contests/collecting-gold/large.in"), "utf8");
    return (build) => {
      build.runContest("collecting-gold", input);
      return {};
    };
  },
  "formats CSV places": () => reading(csv(200_000)),
  "formats CSV matrix": () => reading(square(1000, () => whole(1e4)).join("\n"), { kind: "assign" }),
  "command tour": () => command(["tour", resolve("examples/places.csv")]),
  "command stream": () => {
    const line = () => JSON.stringify({ kind: "tour", stops: cells(10, 1000) });
    return command(["solve", "-"], list(10_000, line).join("\n"));
  },
};

async function load(folder: string): Promise<Build> {
  const entries = ["index", "formats", "contests"].map(
    (name) => import(pathToFileURL(`${folder}/dist/${name}.js`).href),
  );
  return Object.assign({}, ...(await Promise.all(entries)));
}

export const run: Suite = async (words) => {
  if (!process.env.WAYFOLD_RELEASE) return console.log("\nThe release is skipped: WAYFOLD_RELEASE is not set.");
  const folders = [resolve("."), resolve(process.env.WAYFOLD_RELEASE)];
  const builds = await Promise.all(folders.map(load));
  const printRow = table("This build over the release", ["work", "ms", "release, ms", "time", "cost", "bound"]);
  const ratios: number[] = [];
  for (const [name, prepare] of Object.entries(ROWS)) {
    if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
    const work = await prepare();
    const totals = folders.map(() => ({ fastest: Infinity, cost: 0, bound: 0 }));
    for (let round = 0, began = performance.now(); round < 2 || performance.now() - began < 2 * ROW_MS; round++) {
      for (const side of round % 2 === 0 ? [0, 1] : [1, 0]) {
        const start = performance.now();
        const { cost, bound } = await work(builds[side], round, folders[side]);
        totals[side].fastest = Math.min(totals[side].fastest, performance.now() - start);
        totals[side].cost += cost ?? 0;
        totals[side].bound += bound ?? 0;
      }
    }
    const [own, earlier] = totals;
    const over = (figure: "cost" | "bound") => (earlier[figure] ? (own[figure] / earlier[figure]).toFixed(4) : "");
    ratios.push(own.fastest / earlier.fastest);
    printRow(
      name,
      own.fastest,
      earlier.fastest,
      (own.fastest / earlier.fastest).toFixed(2),
      over("cost"),
      over("bound"),
    );
  }
  printRow("**geometric mean**", "", "", geometricMean(ratios).toFixed(2), "", "");
};
