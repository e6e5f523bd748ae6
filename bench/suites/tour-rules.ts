/** Tours with rules: TSPLIB's ATSP and SOP files and GTSP beside LKH, a warehouse pick list, and large problems. */
import { readFileSync } from "node:fs";
import { type Point, type TourOptions, type TourProblem, verify } from "wayfold";
import { readProblem } from "wayfold/formats";
import { lkhWithRules, writeAtsp } from "../peers/tsp.ts";
import { dataPath, dataTable, type Suite, seededRandom, table, timed } from "../support.ts";
import { checkedTour, percentAbove } from "../tours.ts";

const SECONDS = 3;
const PICKS = 200;
const LKH = process.env.WAYFOLD_LKH;

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const percentBelow = (value: number, base: number) => (100 * (1 - value / base)).toFixed(1);

async function library(seed: number): Promise<void> {
  const printRow = table(`Published instances, one thread, at most ${SECONDS} s`, [
    ...["instance", "type", "optimum", "gap, %", "status", "bound below, %", "ms to the optimum"],
    ...(LKH ? ["LKH gap, %", "LKH ms to the optimum", "LKH / Wayfold"] : []),
  ]);
  const worstGaps = new Map<string, number>();
  for (const row of dataTable("tsplib", "optima.csv").filter(({ type }) => type !== "TSP")) {
    const { name, type } = row;
    const optimum = Number(row.optimum);
    const file = dataPath("tsplib", `${name}.${type.toLowerCase()}`);
    const { problem } = await readProblem(readFileSync(file));
    let reachedMs = Infinity;
    const onProgress: TourOptions["onProgress"] = ({ cost, elapsedMs }) => {
      if (cost === optimum) reachedMs = Math.min(reachedMs, elapsedMs);
    };
    const plan = checkedTour(name, problem as TourProblem, { seed, timeLimitMs: 1000 * SECONDS, onProgress }, optimum);
    const gap = percentAbove(plan.cost, optimum);
    worstGaps.set(type, Math.max(gap, worstGaps.get(type) ?? 0));

    const cells = [name, type, optimum, gap.toFixed(2), plan.status, percentBelow(plan.bound, optimum)];
    cells.push(gap === 0 ? Math.ceil(reachedMs) : "not reached");
    if (LKH && type === "GTSP") cells.push("cannot read it", "", "");
    else if (LKH) {
      const { result: cost, ms } = timed(() => lkhWithRules(LKH, { file, optimum, seconds: SECONDS, seed }));
      cells.push(cost === null ? "none" : percentAbove(cost, optimum).toFixed(2));
      cells.push(cost === optimum ? Math.ceil(ms) : "not reached", cost === optimum && gap === 0 ? ms / reachedMs : "");
    }
    printRow(...cells);
  }
  console.log(`\nWorst gaps: ${[...worstGaps].map(([type, gap]) => `${type} ${gap.toFixed(2)}%`).join(", ")}.`);
  console.log("Wayfold's times are those of its progress reports, which come 50 ms apart; LKH's include its start-up.");
}

/** Walks each time to the nearest cell beside a shelf that is still to be picked, by straight moves. */
function nearestNeighbourOrder(grid: string[], stops: Point[]): number[] {
  const around = ({ x, y }: Point) =>
    [-1, 1].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ]);
  const keyOf = ({ x, y }: Point) => y * grid[0].length + x;
  const left = new Map(stops.map((stop, index) => [keyOf(stop), index] as const).slice(1));
  const order = [0];
  for (let queue = [stops[0]], seen = new Set<number>(); left.size > 0; ) {
    const cell = queue.shift() as Point;
    const shelf = around(cell).find((next) => left.has(keyOf(next)));
    if (shelf !== undefined) {
      order.push(left.get(keyOf(shelf)) as number);
      left.delete(keyOf(shelf));
      [queue, seen] = [[cell], new Set()];
      continue;
    }
    for (const next of around(cell)) {
      if (grid[next.y][next.x] !== "#" && !seen.has(keyOf(next))) queue.push(next);
      seen.add(keyOf(next));
    }
  }
  return order;
}

function warehouse(seed: number): void {
  const lines = readFileSync(dataPath("maps", "warehouse-10-20-10-2-1.map"), "utf8").trim().split(/\r?\n/);
  const grid = lines.slice(4).map((line) => line.replaceAll("T", "#"));
  const shelves = grid.flatMap((row, y) =>
    range(row.length).flatMap((x) =>
      row[x] === "#" && x % (row.length - 1) && y % (grid.length - 1) ? [{ x, y }] : [],
    ),
  );
  const printRow = table(`A pick list of ${PICKS} shelves with reach 1 on the warehouse map, 4 moves`, [
    ...["list", "options", "ms", "moves", "bound", "nearest-neighbour order", "saving, %", "as listed", "saving, %"],
  ]);
  for (const list of range(3)) {
    const random = seededRandom(list);
    const pool = [...shelves];
    const stops = [{ x: 1, y: 1 }, ...range(PICKS).flatMap(() => pool.splice(Math.floor(random() * pool.length), 1))];
    const problem = { kind: "tour", stops, space: { grid, moves: 4 }, reach: 1 } as const;
    const others = [nearestNeighbourOrder(grid, stops), range(stops.length)].map(
      (order) => verify(problem, { order }).cost ?? Number.NaN,
    );
    for (const timeLimitMs of [undefined, 1000]) {
      const { cost, bound, ms } = checkedTour("warehouse", problem, { seed, timeLimitMs });
      const savings = others.flatMap((other) => [other, percentBelow(cost, other)]);
      printRow(list + 1, timeLimitMs ? "1 s" : "none", ms, cost, bound, ...savings);
    }
  }
}

function scatter(count: number, side: number): Point[] {
  const random = seededRandom(count);
  return range(count).map(() => ({ x: Math.floor(random() * side), y: Math.floor(random() * side) }));
}

/** Each way is up to 30% longer than the straight line, and its reverse by another share. */
function roads(count: number): TourProblem {
  const places = scatter(count, 100_000);
  const random = seededRandom(1);
  const way = (from: Point, to: Point) => Math.round(Math.hypot(from.x - to.x, from.y - to.y) * (1 + 0.3 * random()));
  return { space: { matrix: places.map((from) => places.map((to) => way(from, to))) } };
}

function terrain(count: number, side: number): TourProblem {
  const random = seededRandom(2);
  const grid = range(side).map(() => range(side).map(() => 1 + Math.floor(9 * random())));
  return { stops: scatter(count, side), space: { grid } };
}

/** The members of a group lie anywhere or, given `spread`, within so many mean gaps between groups. */
function groups(count: number, size: number, spread?: number): TourProblem {
  const [centres, places] = [scatter(count, 1e6), scatter(count * size, 1e6)];
  const scale = (spread ?? 0) / Math.sqrt(count);
  const near = ({ x, y }: Point, at: number) => ({
    x: centres[at % count].x + scale * x,
    y: centres[at % count].y + scale * y,
  });
  const members = (group: number) => range(size).map((member) => group + member * count);
  return { stops: spread ? places.map(near) : places, groups: range(count).map(members) };
}

/** Of stops at random, each of which comes before the next of its chain. */
function chains(count: number, length: number): TourProblem {
  const before = range(count * (length - 1)).map((at): [number, number] => [at + 1, at + 1 + count]);
  return { stops: scatter(count * length + 1, 1e6), before };
}

/** Each stop of a class comes before every stop of the next. */
function classes(count: number, size: number): TourProblem {
  const pairsFrom = (at: number) =>
    range(size).map((other): [number, number] => [at + 1, at - (at % size) + size + other + 1]);
  return { stops: scatter(count * size + 1, 1e6), before: range((count - 1) * size).flatMap(pairsFrom) };
}

function withReach(count: number, side: number, reach: number): TourProblem {
  return { stops: scatter(count, side), space: { grid: range(side).map(() => ".".repeat(side)), moves: 4 }, reach };
}

const LARGE: [name: string, make: () => TourProblem][] = [
  ["300 stops, one-way matrix", () => roads(300)],
  ["1,000 stops, one-way matrix", () => roads(1000)],
  ["3,000 stops, one-way matrix", () => roads(3000)],
  ["200 stops, 200 by 200 terrain", () => terrain(200, 200)],
  ["3,000 stops, 300 by 300 terrain", () => terrain(3000, 300)],
  ["1,000 pairs of before", () => chains(1000, 2)],
  ["3 chains of 100", () => chains(3, 100)],
  ["10 chains of 50", () => chains(10, 50)],
  ["3 classes of 150, in turn", () => classes(3, 150)],
  ["5,000 groups of 2", () => groups(5000, 2)],
  ["1,000 groups of 5", () => groups(1000, 5)],
  ["300 groups of 5 neighbours", () => groups(300, 5, 1)],
  ["300 stops with reach 2", () => withReach(300, 150, 2)],
];

function lkhOnMatrix(program: string, matrix: number[][], seed: number): number | null {
  return lkhWithRules(program, { file: writeAtsp(matrix), optimum: 0, seconds: SECONDS, seed });
}

function large(seed: number): void {
  const printRow = table(`Generated problems, one thread, ${SECONDS} s`, [
    ...["problem", "ms", "cost", "bound below, %", "ms with a limit of 300", "its cost above, %"],
    ...(LKH ? ["LKH above, %"] : []),
  ]);
  for (const [name, make] of LARGE) {
    const problem = make();
    const { cost, bound, ms } = checkedTour(name, problem, { seed, timeLimitMs: 1000 * SECONDS });
    const quick = checkedTour(name, problem, { seed, timeLimitMs: 300 });
    const cells = [name, ms, Math.round(cost), percentBelow(bound, cost), quick.ms];
    cells.push(percentAbove(quick.cost, cost).toFixed(1));
    if (LKH && problem.space && "matrix" in problem.space) {
      const peerCost = lkhOnMatrix(LKH, problem.space.matrix as number[][], seed);
      cells.push(peerCost === null ? "no tour in time" : percentAbove(peerCost, cost).toFixed(2));
    } else if (LKH) cells.push("");
    printRow(...cells);
  }
}

/** Words: any of `library`, `warehouse` and `large`, all by default; `seed=N`. */
export const run: Suite = async (words) => {
  const seed = Number(words.find((word) => word.startsWith("seed="))?.slice("seed=".length) ?? 0);
  const parts = Object.entries({ library, warehouse, large });
  const named = parts.filter(([name]) => words.includes(name));
  if (!LKH) console.log("\nLKH is skipped: WAYFOLD_LKH is not set.");
  for (const [, part] of named.length > 0 ? named : parts) await part(seed);
};
