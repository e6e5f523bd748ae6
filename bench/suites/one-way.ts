/** Tours with one-way costs and tours of strokes, beside LKH at equal time. */
import { tour } from "wayfold";
import { lkh, lkhWithRules, writeAtsp, writeStrokes } from "../peers/tsp.ts";
import { peakMegabytes, type Suite, table, timed } from "../support.ts";
import { matricesIn, type NamedMatrix, placesOnRoads, randomStrokes, roadMatrix } from "../tour-instances.ts";
import { checkedTour, percentAbove } from "../tours.ts";

const LKH = process.env.WAYFOLD_LKH;
const SECONDS = [1, 3];
const ROADS = [roadMatrix("heidelberg", 1000), roadMatrix("malta", 1000), roadMatrix("malta", 3000)];
const ROUNDED = { metric: "euclidean", round: "nearest" } as const;

const above = (peerCost: number | null, cost: number) =>
  peerCost === null ? "no tour" : percentAbove(peerCost, cost).toFixed(2);
const below = ({ bound, cost }: { bound: number; cost: number }) => (100 * (1 - bound / cost)).toFixed(2);

async function matrices(instances: NamedMatrix[], seed: number): Promise<void> {
  const columns = (seconds: number) => [`cost at ${seconds} s`, "bound below, %", "LKH above, %"];
  const printRow = table("One-way matrices, one thread", ["instance", "stops", ...SECONDS.flatMap(columns)]);
  for (const [name, make] of instances) {
    const matrix = await make();
    const file = LKH && writeAtsp(matrix);
    const cells = SECONDS.flatMap((seconds) => {
      const plan = checkedTour(name, { space: { matrix } }, { seed, timeLimitMs: 1000 * seconds });
      const peer = LKH && file ? above(lkhWithRules(LKH, { file, optimum: 0, seconds, seed }), plan.cost) : "";
      return [plan.cost, plan.status === "optimal" ? "proved" : below(plan), peer];
    });
    printRow(name, matrix.length, ...cells);
  }
}

async function defaultBounds(seed: number): Promise<void> {
  const printRow = table("Tables of roads, no options", ["instance", "ms", "bound below, %"]);
  for (const [name, make] of ROADS) {
    const plan = checkedTour(name, { space: { matrix: await make() } }, { seed });
    printRow(name, plan.ms, below(plan));
  }
}

function strokes(seed: number): void {
  const header = ["reach", "travel", "bound below, %", "LKH at 8 s above, %"];
  const printRow = table("5,000 random strokes, one thread, 3 s", header);
  for (const reach of [2000, 20_000]) {
    const stops = randomStrokes(5000, reach);
    const plan = checkedTour("strokes", { stops, space: ROUNDED }, { seed, timeLimitMs: 3000 });
    // LKH counts nothing for a fixed edge.
    const peer = LKH ? above(lkh(LKH, { file: writeStrokes(stops), optimum: 0, seconds: 8, seed }), plan.cost) : "";
    printRow(reach, plan.cost, below(plan), peer);
  }
}

function manyStrokes(seed: number): void {
  const printRow = table("100,000 random strokes, no options", ["one-way, %", "ms", "travel", "bound below, %"]);
  for (const oneWayShare of [0, 0.5, 1]) {
    const plan = checkedTour("strokes", { stops: randomStrokes(100_000, 2000, oneWayShare), space: ROUNDED }, { seed });
    printRow(100 * oneWayShare, plan.ms, plan.cost, below(plan));
  }
}

async function large(seed: number): Promise<void> {
  const problem = await placesOnRoads("malta", 20_000);
  const { result, ms } = timed(() => tour(problem, { seed, path: false }));
  const printRow = table("20,000 stops on the roads of Malta, default effort", ["ms", "cost", "bound", "peak MB"]);
  printRow(...[ms, result.cost, result.bound, peakMegabytes()].map(Number).map(Math.round));
}

/** Words: any of `large`, `ortec`, `sartori`, `atsp`, `roads`, `default`, `strokes` and `many`, all by default; `seed=N`. */
export const run: Suite = async (words) => {
  const seed = Number(words.find((word) => word.startsWith("seed="))?.slice("seed=".length) ?? 0);
  const parts = Object.entries({
    large,
    ortec: () => matrices(matricesIn("fleets/ortec", ".txt"), seed),
    sartori: () => matrices(matricesIn("fleets/sartori", ".txt"), seed),
    atsp: () => matrices(matricesIn("tsplib", ".atsp"), seed),
    roads: () => matrices(ROADS, seed),
    default: defaultBounds,
    strokes,
    many: manyStrokes,
  });
  const named = parts.filter(([name]) => words.includes(name));
  if (!LKH) console.log("\nLKH is skipped: WAYFOLD_LKH is not set.");
  for (const [, part] of named.length > 0 ? named : parts) await part(seed);
};
