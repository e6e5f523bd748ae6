import { expect, test } from "vitest";
import { Allowance } from "../../core/budget.ts";
import { draftOf } from "../draft.ts";
import { ample, prepare, scattered } from "../testing.ts";
import { Neighbours } from "./neighbours.ts";
import { savingsRoutes } from "./savings.ts";
import { sequentialRoutes } from "./sequential-insertion.ts";

const STOPS = 1600;

function start(agent, loadOf, allowance = ample()) {
  const stops = scattered(STOPS, 1).map((point, index) => ({ ...point, load: loadOf(index) }));
  const agents = [{ start: { x: 0, y: 0 }, count: STOPS, ...agent }];
  const { instance, survey } = prepare({ version: 2, stops, agents }, false);
  const neighbours = new Neighbours(instance, survey);
  const routes = sequentialRoutes(instance, survey.servable, neighbours, allowance);
  const bySavings = () => savingsRoutes(instance, survey.servable, neighbours, () => false);
  return { routes, draft: draftOf(instance, routes), bySavings: () => draftOf(instance, bySavings()) };
}

test.each([
  [{ capacity: 100 }, (index) => 1 + (index % 3), 32],
  [{ capacity: 100 }, (index) => (index % 4 === 0 ? 20 : 0), 80],
  [{ maxStops: 16 }, () => 0, 100],
  [{ capacity: 50, maxStops: 40 }, () => 1, 40],
])("serves each stop once, on full routes, with %j", (agent, loadOf, fewestRoutes) => {
  const { routes, draft, bySavings } = start(agent, loadOf);
  expect(routes.flatMap(({ order }) => order).sort((a, b) => a - b)).toEqual([...Array(STOPS).keys()]);
  expect(draft.routes).toEqual(routes);
  expect(routes.length).toBeLessThanOrEqual(1.1 * fewestRoutes);
  expect(draft.cost).toBeLessThan(1.1 * bySavings().cost);
});

test("ends when the agents or the allowance run out", () => {
  expect(start({ capacity: 10, count: 7 }, () => 1).draft.missing).toBe(STOPS - 70);
  expect(start({ capacity: 10 }, () => 1, new Allowance(0, false)).routes).toEqual([]);
});
