import { expect, test } from "vitest";
import { tour, verify } from "../index.ts";
import { LOCATE } from "../space/places.ts";
import { Sites } from "../space/sites.ts";
import { randomMaze } from "./symmetric/testing.ts";

/** Stops on a ring road, with no embedding. `calls` counts the legs that are walked. */
function ring(count, searched, calls = { walks: 0 }) {
  class Ring extends Sites {
    count = count;
    searched = searched;
    at = (site) => (site * 37) % count;

    get symmetric() {
      return true;
    }

    cost(from, to) {
      const apart = Math.abs(this.at(from) - this.at(to));
      return 0.1 * Math.min(apart, count - apart);
    }

    walk(from, to, path) {
      calls.walks++;
      if (path.length === 0) path.push(from);
      path.push(to);
      return this.cost(from, to);
    }
  }
  return { kind: "tour", stops: [...Array(count).keys()], space: { [LOCATE]: () => new Ring() } };
}

test.each([
  [9, false],
  [50, true],
  [250, false],
  [250, true],
])("%i stops in a symmetric space that has only costs and walks are proved (searched: %s)", (count, searched) => {
  const problem = ring(count, searched);
  const { path, ...plan } = tour(problem);
  expect(plan.status).toBe("optimal");
  expect(plan.cost).toBeCloseTo(0.1 * count, 9);
  expect(path).toEqual([...plan.order, 0]);
  expect(verify(problem, plan).violations).toEqual([]);
});

test("a path is traced only for the plans that someone receives", () => {
  const walksWith = (options) => {
    const calls = { walks: 0 };
    tour(ring(250, false, calls), options);
    return calls.walks;
  };
  expect(walksWith({ onProgress() {} })).toBe(250);
  expect(walksWith({ onPlan() {} })).toBeGreaterThan(250);
  expect(walksWith({ onPlan() {}, path: false })).toBe(0);
});

test.each([1, 5, 30])("path: false leaves out the path of %i stops on a grid, and nothing else", (count) => {
  const maze = randomMaze(count);
  const open = { ...maze, space: { grid: Array(41).fill(".".repeat(41)) } };
  for (const problem of [maze, open]) {
    const { path, ...rest } = tour(problem);
    expect(path[0]).toEqual(problem.stops[0]);
    expect(tour(problem, { path: false })).toStrictEqual(rest);
  }
});

test("a path of twelve million cells is refused, and the same tour is planned without it", () => {
  const stops = [0, 6e6].map((x) => ({ x, y: 0 }));
  const problem = { stops, space: { grid: [".".repeat(6e6 + 1)] } };
  const refusal = { code: "too-large", message: expect.stringContaining("path: false") };
  expect(() => tour(problem)).toThrow(expect.objectContaining(refusal));
  expect(tour(problem, { path: false }).cost).toBe(12e6);
});
