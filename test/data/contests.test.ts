import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CONTESTS, runContest } from "../../src/contests/index.ts";
import { REPLAYS } from "../../src/contests/testing.ts";
import { dataPath, dataText } from "../data-folder.ts";

const REAL = /^(Case #\d+: )(\d+\.\d+)$/;

/** Equal, but that a real number may be off by 1e-6, absolute or relative. */
function matches(line, expected) {
  const [found, wanted] = [REAL.exec(line), REAL.exec(expected)];
  if (found === null || wanted === null) return line === expected;
  return found[1] === wanted[1] && Math.abs(found[2] - wanted[2]) <= 1e-6 * Math.max(1, wanted[2]);
}

test("every folder of data is one of the problems", () => {
  const folders = readdirSync(dataPath("contests")).filter((entry) => !entry.endsWith(".md"));
  expect(folders.sort()).toEqual(CONTESTS.map(({ name }) => name).sort());
});

describe.each(CONTESTS)("$name", ({ name }) => {
  const inputs = readdirSync(dataPath("contests", name)).filter((file) => file.endsWith(".in"));

  test.each(inputs)("%s gives the judge's answers, each with a true witness", (file) => {
    const { output, cases } = runContest(name, dataText("contests", name, file));
    const lines = output.split("\n");
    const expected = dataText("contests", name, file.replace(/\.in$/, ".ans")).split("\n");
    expect(lines).toHaveLength(expected.length);
    expect(lines.filter((line, index) => !matches(line, expected[index]))).toEqual([]);
    for (const { input, result } of cases) REPLAYS[name](input, result);
  });
});
