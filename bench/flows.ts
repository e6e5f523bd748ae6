/** What the suites of assignment and transport share. */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Point, type Problem, verify } from "wayfold";
import { clusters, type Random, scatter } from "./clouds.ts";

export const CLOUDS: Record<string, (size: number, random: Random) => { from: Point[]; to: Point[] }> = {
  scattered: (size, random) => ({ from: scatter(size, random), to: scatter(size, random) }),
  clusters: (size, random) => ({ from: clusters(size, random), to: clusters(size, random) }),
  apart: (size, random) => ({ from: scatter(size, random), to: scatter(size, random, 2) }),
};

/** The names that are among the words or, if none is, all of them. */
export function chosen(names: string[], words: string[]): string[] {
  const named = names.filter((name) => words.includes(name));
  return named.length > 0 ? named : names;
}

/** The earlier build that WAYFOLD_RELEASE names, if the words ask for it. */
export async function releaseFor(words: string[]): Promise<typeof import("wayfold") | undefined> {
  if (!words.includes("release")) return undefined;
  if (!process.env.WAYFOLD_RELEASE) throw new Error("Set WAYFOLD_RELEASE to the release's built checkout.");
  return import(pathToFileURL(resolve(process.env.WAYFOLD_RELEASE, "dist/index.js")).href);
}

/** The plan's cost, once `verify` has proved it optimal. */
export function proved(problem: Problem, plan: object): number {
  const { provenOptimal, cost, violations } = verify(problem, plan);
  if (!provenOptimal || cost === null) throw new Error(`The plan is not proved optimal. ${violations.join(" ")}`);
  return cost;
}
