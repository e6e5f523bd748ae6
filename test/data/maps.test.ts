import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { tour } from "../../src/tour/tour.ts";
import { dataPath, dataText } from "../data-folder.ts";

const SAMPLES = 40;
const lines = (file) => dataText("maps", file).trim().split(/\r?\n/);

test.each(readdirSync(dataPath("maps")).filter((file) => file.endsWith(".scen")))("the lengths in %s", (file) => {
  const scenarios = lines(file)
    .slice(1)
    .map((line) => line.split("\t"));
  const grid = lines(basename(scenarios[0][1]))
    .slice(4)
    .map((row) => row.replace(/[@OT]/g, "#"));
  for (let sample = 0; sample < SAMPLES; sample++) {
    const [x, y, goalX, goalY, length] = scenarios[Math.floor((sample * scenarios.length) / SAMPLES)]
      .slice(4)
      .map(Number);
    const stops = [
      { x, y },
      { x: goalX, y: goalY },
    ];
    const { cost } = tour({ stops, space: { grid, diagonalCost: Math.SQRT2 }, end: 1 });
    expect(cost).toBeCloseTo(length, 3);
  }
});
