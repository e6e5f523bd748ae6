import { expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import { readProblem } from "../../src/formats/index.ts";
import { tour, verify } from "../../src/index.ts";
import { dataTable, dataText } from "../data-folder.ts";

const instances = dataTable("tsplib", "optima.csv").filter(({ type }) => type !== "TSP");

test.each(instances)("$name: close to the optimum, with a bound below it", async ({ name, type, optimum }) => {
  const { problem } = await readProblem(dataText("tsplib", `${name}.${type.toLowerCase()}`));
  const plan = tour(problem);
  expect(verify(problem, plan).violations).toEqual([]);
  expect(plan.bound).toBeLessThanOrEqual(Number(optimum));
  expect(plan.cost).toBeGreaterThanOrEqual(Number(optimum));
  expect(plan.cost).toBeLessThanOrEqual(optimum * (type === "ATSP" ? 1.002 : 1.01));
});

test("200 shelves of the warehouse: well below nearest-neighbour order, at the best cells", () => {
  const lines = dataText("maps", "warehouse-10-20-10-2-1.map").trim().split(/\r?\n/);
  const grid = lines.slice(4).map((line) => line.replaceAll("T", "#"));
  const shelves = grid.flatMap((row, y) =>
    [...row.matchAll(/(?<=\..*)#(?=.*\.)/g)].map(({ index }) => ({ x: index, y })),
  );
  new Random(0).shuffle(shelves);
  const problem = { kind: "tour", stops: [{ x: 1, y: 1 }, ...shelves.slice(0, 200)], space: { grid }, reach: 1 };
  const plan = tour(problem);
  expect(verify(problem, plan).violations).toEqual([]);
  expect(verify(problem, { order: plan.order }).cost).toBe(plan.cost);
  // With no time at all, the plan goes to the nearest shelf each time.
  expect(plan.cost).toBeLessThan(0.92 * tour(problem, { timeLimitMs: 0 }).cost);
  expect(plan.bound).toBeGreaterThan(0.75 * plan.cost);
});
