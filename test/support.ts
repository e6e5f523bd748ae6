import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";
import { Random } from "../src/core/random.ts";

const COMMAND = resolve("dist/wayfold.cjs");
// With this variable set, Node reads every certificate in it at each start.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/** Runs Node to its end. */
export function node(words, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    encoding: "utf8",
    env,
    maxBuffer: 2 ** 28,
    timeout: 50_000,
    ...options,
  });
  return { status, stdout, stderr };
}

/** Runs the built command to its end. */
export const wayfold = (words, input = "") => node([COMMAND, ...words], { input });

/** Starts a program. `output` grows as it prints, `until` waits for some text there, and `ended` for its exit. */
export function start(program, words, options = {}) {
  const child = spawn(program, words, { env, ...options });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (output[name] += chunk));
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  const until = (pattern) =>
    new Promise((resolve, reject) => {
      const check = () => pattern.test(output.stdout + output.stderr) && resolve();
      child.stdout.on("data", check);
      child.stderr.on("data", check);
      check();
      ended.then(() => reject(new Error(`ended without printing ${pattern}: ${output.stdout}${output.stderr}`)));
    });
  return { child, output, until, ended };
}

export const startWayfold = (words) => start(process.execPath, [COMMAND, ...words]);

/** A folder outside the checkout, removed after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "wayfold-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function randomTour(count, seed = 1) {
  const random = new Random(seed);
  return { kind: "tour", stops: Array.from({ length: count }, () => ({ x: random.below(1e4), y: random.below(1e4) })) };
}
