/** Drives Concorde, its linkern, and LKH on a TSPLIB file. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

export interface Heat {
  file: string;
  optimum: number;
  seconds: number;
  seed: number;
}

/** Returns the length of the best tour; null if it had none in time. */
export type TspPeer = (program: string, heat: Heat) => number | null;

/** Allows for starting a process and reading the file, which Wayfold's clock does not count. */
const START_UP_MS = 50;

function leastMatch(output: string, pattern: RegExp): number | null {
  const lengths = Array.from(output.matchAll(pattern), (match) => Number(match[1]));
  return lengths.length > 0 ? Math.min(...lengths) : null;
}

/** The seconds that a proof took; null if there was none in time. */
export function concorde(program: string, { file, optimum, seconds, seed }: Heat): number | null {
  mkdirSync(".cache/concorde", { recursive: true });
  // It outlives SIGTERM.
  const options = { cwd: ".cache/concorde", encoding: "utf8", timeout: 1000 * seconds, killSignal: "SIGKILL" } as const;
  const { stdout } = spawnSync(program, ["-s", String(seed + 1), "-x", resolve(file)], options);
  if (leastMatch(stdout, /Optimal Solution: (\d+)/g) !== optimum) return null;
  return leastMatch(stdout, /Total Running Time: ([\d.]+)/g);
}

/** Its time bound leaves out its set-up and is not always kept, so it is ended once it is a fifth over. */
export const linkern: TspPeer = (program, { file, seconds, seed }) => {
  const options = ["-s", seed + 1, "-R", 1e9, "-t", seconds].map(String);
  const { stdout } = spawnSync(program, [...options, file], { encoding: "utf8", timeout: 1200 * seconds });
  return leastMatch(stdout, /(?:Best|Final Cycle): (\d+)/g);
};

/** Delaunay candidates where there are coordinates, a short ascent, and the defaults otherwise. Stops at the optimum. */
export const lkh: TspPeer = (program, heat) => {
  const settings = readFileSync(heat.file, "utf8").includes("EXPLICIT") ? [] : ["CANDIDATE_SET_TYPE = DELAUNAY"];
  return runLkh(program, { ...heat, seconds: heat.seconds + START_UP_MS / 1000 }, settings);
};

/** On an ATSP or SOP file. SPECIAL is its set of moves for constrained problems, without which it is far slower. */
export const lkhWithRules: TspPeer = (program, heat) =>
  runLkh(program, heat, heat.file.endsWith(".sop") ? ["SPECIAL"] : []);

/** Writes the matrix as an ATSP file, and returns its path. */
export function writeAtsp(matrix: number[][]): string {
  const head = `TYPE: ATSP\nDIMENSION: ${matrix.length}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX`;
  return writeInstance("matrix.atsp", `${head}\nEDGE_WEIGHT_SECTION\n${matrix.map((row) => row.join(" ")).join("\n")}`);
}

/** Writes a TSP file of the strokes' ends, with a fixed edge for each stroke, and returns its path. */
export function writeStrokes(strokes: Record<"from" | "to", { x: number; y: number }>[]): string {
  const ends = strokes.flatMap(({ from, to }) => [from, to]).map(({ x, y }, index) => `${index + 1} ${x} ${y}`);
  const fixed = strokes.map((_, index) => `${2 * index + 1} ${2 * index + 2}`);
  const head = ["TYPE: TSP", `DIMENSION: ${ends.length}`, "EDGE_WEIGHT_TYPE: EUC_2D", "NODE_COORD_SECTION"];
  return writeInstance("strokes.tsp", [...head, ...ends, "FIXED_EDGES_SECTION", ...fixed, "-1"].join("\n"));
}

function writeInstance(name: string, text: string): string {
  mkdirSync(".cache", { recursive: true });
  writeFileSync(`.cache/${name}`, `${text}\nEOF\n`);
  return `.cache/${name}`;
}

function runLkh(program: string, { file, optimum, seconds, seed }: Heat, settings: string[]): number | null {
  const parameters = [`PROBLEM_FILE = ${resolve(file)}`, `OPTIMUM = ${optimum}`, `SEED = ${seed + 1}`];
  parameters.push("RUNS = 1000000", "INITIAL_PERIOD = 100", "TRACE_LEVEL = 1", ...settings);
  mkdirSync(".cache", { recursive: true });
  writeFileSync(".cache/lkh.par", `${parameters.join("\n")}\n`);
  // A cost with rules reads "penalty_cost", and only a tour with no penalty counts.
  const stopAtOptimum = `"$0" .cache/lkh.par | sed -Eu '/Cost = (0_)?${optimum},/q'`;
  const { stdout } = spawnSync("timeout", [String(seconds), "sh", "-c", stopAtOptimum, program], { encoding: "utf8" });
  return leastMatch(stdout, /Cost = (?:0_)?(\d+),/g);
}
