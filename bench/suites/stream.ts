/** `wayfold solve` on JSON Lines, as a whole command on one core and on two. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { race, type Suite, seededRandom, table } from "../support.ts";

const FILE = ".cache/problems.jsonl";

export const run: Suite = async () => {
  const printRow = table("JSON Lines", ["problems", "1 thread, s", "2 threads, s", "speed-up"]);
  const random = seededRandom(1);
  const point = () => ({ x: Math.floor(1000 * random()), y: Math.floor(1000 * random()) });
  mkdirSync(".cache", { recursive: true });
  for (const [count, size] of [
    [50_000, 10],
    [6_000, 16],
    [300, 50],
  ]) {
    const line = () => JSON.stringify({ kind: "tour", stops: Array.from({ length: size }, point) });
    writeFileSync(FILE, Array.from({ length: count }, line).join("\n"));
    const command = (threads: string) => () =>
      execFileSync(process.execPath, ["dist/wayfold.cjs", "solve", FILE, "--threads", threads], { stdio: "ignore" });
    const [one, two] = race(1, [command("1"), command("2")]);
    printRow(`${count} tours of ${size} stops`, one / 1000, two / 1000, one / two);
  }
};
