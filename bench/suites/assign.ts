/**
 * Assignment beside SciPy, OR-Tools, munkres and linear-sum-assignment, with reading and checking the input counted.
 * Words: `dense`, `classes`, `sparse`, `small` and `places` choose tables; a number chooses a size, and a kind's name that kind;
 * `slow` adds SciPy on the product table at 4,000, which takes it most of a minute; `release` adds the release to
 * `places`, which takes it 10 to 30 s a call.
 */
import { linearSumAssignment } from "linear-sum-assignment";
import { munkres } from "munkres";
import { type AssignProblem, assign, transport } from "wayfold";
import { type Random, scatter } from "../clouds.ts";
import { CLOUDS, chosen, proved, releaseFor } from "../flows.ts";
import {
  askPython,
  checkSame,
  geometricMean,
  peakMegabytes,
  race,
  type Suite,
  seededRandom,
  table,
  timed,
} from "../support.ts";

const TABLES: Record<string, (size: number, random: Random) => (row: number, col: number) => number> = {
  uniform: (_, random) => random,
  euclidean: (size, random) => {
    const [from, to] = [scatter(size, random), scatter(size, random)];
    return (row, col) => Math.sqrt((from[row].x - to[col].x) ** 2 + (from[row].y - to[col].y) ** 2);
  },
  product: () => (row, col) => (row + 1) * (col + 1),
  ties: (_, random) => () => Math.floor(10 * random()),
};

const PLACES: Record<string, (size: number, random: Random) => AssignProblem> = {
  ...CLOUDS,
  near: (size, random) => ({ ...CLOUDS.scattered(size, random), maxCost: 1.5 / Math.sqrt(size) }),
  walls: (size, random) => {
    const side = Math.round(2 * Math.sqrt(size));
    const grid = Array.from({ length: side }, () => Array.from({ length: side }, () => +(random() > 0.2)));
    const open = grid.flatMap((row, y) => row.flatMap((cell, x) => (cell > 0 ? [{ x, y }] : [])));
    const pick = () => Array.from({ length: size }, () => open[Math.floor(random() * open.length)]);
    return { from: pick(), to: pick(), space: { grid } };
  },
};

/** How many columns a row's entries are drawn from. */
const SPREADS: Record<string, (size: number) => number> = { anywhere: (size) => size, banded: () => 200 };

export const run: Suite = async (words) => {
  const among = (names: string[]) => chosen(names, words);
  const parts = among(["dense", "classes", "sparse", "small", "places"]);
  const sizes = words.map(Number).filter(Number.isInteger);
  if (parts.includes("small")) {
    small("Small assignments");
    largeCalls();
    small("The same after large calls");
  }
  // Before the large tables, so that the process's peak memory is theirs.
  if (parts.includes("places")) await places(among(Object.keys(PLACES)), sizes[0] ?? 20_000, words);
  if (parts.includes("sparse")) sparse(among(Object.keys(SPREADS)), sizes[0] ?? 100_000);
  if (parts.includes("classes")) classes(sizes[0] ?? 2000);
  if (parts.includes("dense")) {
    dense(among(Object.keys(TABLES)), sizes.length > 0 ? sizes : [1000, 2000, 4000], words.includes("slow"));
  }
};

function dense(kinds: string[], sizes: number[], slow: boolean): void {
  const python = process.env.WAYFOLD_PYTHON;
  const header = ["Kind", "Size", "Wayfold, rows (ms)", "Wayfold, flat (ms)", "SciPy (ms)", "SciPy / rows"];
  const print = table("Dense assignment", header);
  const ratios: number[] = [];
  for (const size of sizes) {
    for (const kind of kinds) {
      const costs = tableOf(kind, size, seededRandom(size));
      const data = flattened(costs);
      const cost = proved({ kind: "assign", costs }, assign({ costs }));
      const flat = { rows: size, cols: size, data };
      const rounds = size * (kind === "product" ? 2 : 1) > 2000 && kind !== "ties" ? 1 : 3;
      const [rowsMs, flatMs] = race(rounds, [() => assign({ costs }), () => assign({ costs: flat })]);
      if (python === undefined || (kind === "product" && size > 2000 && !slow)) {
        print(kind, size, rowsMs, flatMs, "not run", "");
        continue;
      }
      const [peerCost, peerMs] = askPython(python, "scipy-assign.py", data, size, rounds, 0);
      checkSame(cost, peerCost, "SciPy");
      ratios.push(peerMs / rowsMs);
      print(kind, size, rowsMs, flatMs, peerMs, peerMs / rowsMs);
    }
  }
  if (python === undefined) console.log("\nSciPy was skipped: set WAYFOLD_PYTHON.");
  else console.log(`\nSciPy takes ${geometricMean(ratios).toFixed(1)} times as long, in geometric mean.`);
}

/** Tables of other values and shapes, all with `size` squared cells. */
function classes(size: number): void {
  const python = process.env.WAYFOLD_PYTHON;
  const random = seededRandom(size);
  const below = (count: number) => () => Math.floor(count * random());
  const print = table("Further classes of table", ["Class", "Rows", "Wayfold (ms)", "SciPy (ms)", "SciPy / Wayfold"]);
  const cases: [name: string, cell: (row: number, col: number) => number, rows?: number, maximize?: boolean][] = [
    ["0 or 1", below(2)],
    ["a hundred values", below(100)],
    ["all equal", () => 1],
    ["a row's term, a column's, and noise", (row, col) => (row % 13) + (col % 11) + below(3)()],
    ["uniform, maximised", random, size, true],
    ["ten values, maximised", below(10), size, true],
    ["uniform, wide", random, size / 2],
    ["uniform, tall", random, 2 * size],
  ];
  for (const [name, cell, rows = size, maximize = false] of cases) {
    const cols = (size * size) / rows;
    const costs = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => cell(row, col)));
    const cost = proved({ kind: "assign", costs, maximize }, assign({ costs, maximize }));
    const [ms] = race(5, [() => assign({ costs, maximize })]);
    if (python === undefined) {
      print(name, rows, ms, "not run", "");
      continue;
    }
    const [peerCost, peerMs] = askPython(python, "scipy-assign.py", flattened(costs), rows, 3, +maximize);
    checkSame(cost, peerCost, "SciPy");
    print(name, rows, ms, peerMs, peerMs / ms);
  }
}

function flattened(costs: number[][]): Float64Array {
  const data = new Float64Array(costs.length * costs[0].length);
  for (const [row, cells] of costs.entries()) data.set(cells, row * cells.length);
  return data;
}

/** Ten entries a row, with whole costs up to 1,000, among which is a way to match every row. */
function sparse(kinds: string[], size: number): void {
  const header = ["Kind", "Wayfold (ms)", "SciPy (ms)", "OR-Tools (ms)", "Peak so far (MB)"];
  const print = table(`Sparse assignment, ${size} rows of 10`, header);
  const pythons = { scipy: process.env.WAYFOLD_PYTHON, ortools: process.env.WAYFOLD_ORTOOLS_PYTHON };
  for (const kind of kinds) {
    const random = seededRandom(size);
    const numbers = new Float64Array(30 * size);
    const [row, col, cost] = [0, 1, 2].map((field) => numbers.subarray(10 * size * field, 10 * size * (field + 1)));
    for (let own = 0, entry = 0; own < size; own++) {
      const cols = new Set([own]);
      while (cols.size < 10) cols.add((own + size + Math.floor((random() - 0.5) * SPREADS[kind](size))) % size);
      for (const other of cols) [row[entry], col[entry], cost[entry++]] = [own, other, Math.ceil(1000 * random())];
    }
    const problem = { costs: { rows: size, cols: size, entries: { row, col, cost } } };
    const plan = assign(problem);
    const peak = peakMegabytes();
    const optimum = proved({ ...problem, kind: "assign" }, plan);
    const [ms] = race(3, [() => assign(problem)]);
    const peers = Object.entries(pythons).map(([peer, python]) => {
      if (python === undefined) return "not run";
      const [peerCost, peerMs] = askPython(python, "sparse-assign.py", numbers, size, peer);
      checkSame(optimum, peerCost, peer);
      return peerMs;
    });
    print(kind, ms, ...peers, peak);
  }
}

/** Calls of every kind, after which the engine has seen all shapes of array. */
function largeCalls(): void {
  for (const kind of Object.keys(TABLES)) {
    const costs = tableOf(kind, 500, seededRandom(1));
    assign({ costs });
    assign({ costs: costs.map((row) => Float64Array.from(row)), maxCost: 0.5 });
  }
  assign(PLACES.scattered(1000, seededRandom(1)));
}

function small(title: string): void {
  const header = ["Kind", "Size", "Wayfold", "munkres", "linear-sum-assignment", "Wayfold / munkres"];
  const print = table(`${title}, in calls a second`, header);
  const cases = [
    ["uniform", 20, 2000],
    ["euclidean", 20, 2000],
    ["uniform", 5, 10_000],
    ["uniform", 100, 60],
  ] as const;
  for (const [kind, size, calls] of cases) {
    const random = seededRandom(size);
    // Every frame is new, so that no branch predictor learns the answer.
    const frames = Array.from({ length: calls }, () => tableOf(kind, size, random));
    for (const costs of frames) {
      const peerCost = munkres(costs).reduce((sum, [row, col]) => sum + costs[row][col], 0);
      checkSame(proved({ kind: "assign", costs }, assign({ costs })), peerCost, "munkres");
    }
    const few = frames.slice(0, calls / 10);
    const [ours, theirs, slowest] = race(21, [
      () => frames.map((costs) => assign({ costs }).pairs.length),
      () => frames.map((costs) => munkres(costs).length),
      () => few.map((costs) => linearSumAssignment(costs, { maximaze: false }).gain),
    ]);
    const rate = (count: number, ms: number) => Math.round((1000 * count) / ms);
    print(kind, size, rate(calls, ours), rate(calls, theirs), rate(few.length, slowest), theirs / ours);
  }
}

async function places(kinds: string[], size: number, words: string[]): Promise<void> {
  const release = await releaseFor(words);
  const header = ["Kind", "assign", "verify", "Peak so far (MB)", "transport", "Release: assign", "Release: transport"];
  const print = table(`From ${size} places to ${size}, in seconds`, header);
  const units = new Float64Array(size).fill(1);
  // Otherwise the first call alone would pay for compiling what all of them use.
  assign(CLOUDS.apart(3000, seededRandom(2)));
  for (const kind of kinds) {
    const problem = PLACES[kind](size, seededRandom(1));
    const { result, ms } = timed(() => assign(problem));
    const checked = timed(() => proved({ ...problem, kind: "assign" }, result));
    const peak = peakMegabytes();
    const seconds = (solve: (() => { cost: number | null }) | undefined) => {
      const other = solve && timed(solve);
      if (other) checkSame(checked.result, other.result.cost ?? Infinity, "the other call");
      return other ? other.ms / 1000 : "";
    };
    const flow = kind in CLOUDS ? { ...CLOUDS[kind](size, seededRandom(1)), supply: units, demand: units } : undefined;
    const others = [
      flow && (() => transport(flow)),
      release && (() => release.assign(problem)),
      release && flow && (() => release.transport(flow)),
    ];
    print(kind, ms / 1000, checked.ms / 1000, peak, ...others.map(seconds));
  }
}

function tableOf(kind: string, size: number, random: Random): number[][] {
  const cell = TABLES[kind](size, random);
  return Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, col) => cell(row, col)));
}
