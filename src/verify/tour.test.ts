import { describe, expect, test } from "vitest";
import { Random } from "../core/random.ts";
import { bruteForceRuled, isSame, randomGrid, range } from "../tour/rules/testing.ts";
import { tour } from "../tour/tour.ts";
import { verifyTour } from "./tour.ts";

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

function expectViolation(problem, plan, words) {
  const { ok, provenOptimal, violations } = verifyTour(problem, plan);
  expect({ ok, provenOptimal }).toEqual({ ok: false, provenOptimal: false });
  expect(violations.join("\n")).toContain(words);
}

describe("on a matrix", () => {
  const matrix = range(6).map((from) => range(6).map((to) => (from === 0 && to === 4 ? null : 10 * from + to)));
  const problem = {
    space: { matrix },
    end: 5,
    before: [
      [1, 2],
      [3, 1],
    ],
    groups: [[3, 4]],
  };
  const plan = { status: "feasible", cost: 71, bound: 60, order: [0, 3, 1, 2, 5], legs: [3, 31, 12, 25] };

  test("passes a true plan, and scores a bare order", () => {
    const verdict = { ok: true, cost: 71, provenOptimal: false, violations: [] };
    expect(verifyTour(problem, plan)).toEqual(verdict);
    expect(verifyTour(problem, { order: Int32Array.from(plan.order) })).toEqual(verdict);
  });

  test("a pair does not bind a stop that its group leaves out", () => {
    expect(verifyTour(problem, { order: [0, 1, 4, 2, 5] })).toMatchObject({ ok: true, cost: 82 });
  });

  test("does not take `optimal` on trust", () => {
    expect(verifyTour(problem, { ...plan, status: "optimal", bound: 71 }).provenOptimal).toBe(false);
  });

  test.each([
    [[0, 3, 2, 1, 5], "stop 2 must come after stop 1, by before[0]"],
    [[0, 1, 3, 2, 5], "stop 1 must come after stop 3, by before[1]"],
    [[0, 3, 1, 4, 2, 5], "groups[0] allows one"],
    [[0, 1, 2, 5], "visits no stop of groups[0]"],
    [[0, 3, 1, 5], "leaves out stop 2"],
    [[0, 3, 1, 2, 1, 5], "stop 1 was already visited"],
    [[3, 0, 1, 2, 5], "the start is stop 0"],
    [[0, 3, 1, 5, 2], "the end is stop 5"],
    [[0, 4, 1, 2, 5], "no way from stop 0 to stop 4"],
    [[0, 3, 1, 2, 6], "order[4]"],
    [[0, 3, 1.5, 2, 5], "order[2]"],
    [[], "leaves out"],
  ])("fails the order %j", (order, words) => expectViolation(problem, { order }, words));

  test.each([
    [{ cost: 70 }, "cost: is 70"],
    [{ cost: null }, "cost: is null"],
    [{ bound: 72 }, "bound: 72 is above"],
    [{ status: "optimal" }, "status: is optimal"],
    [{ status: "infeasible" }, "no tour to check"],
    [{ legs: [3, 31, 13, 24] }, "legs[2]"],
    [{ legs: [3, 31, 12] }, "lists 3 legs"],
    [{ path: points([0, 0]) }, "not a grid"],
  ])("fails the change %j", (change, words) => expectViolation(problem, { ...plan, ...change }, words));

  test("refuses a plan with no order", () => {
    expect(() => verifyTour(problem, { cost: 71 })).toThrow(expect.objectContaining({ path: "plan.order" }));
  });
});

describe("on a grid with reach", () => {
  const space = { grid: ["....#", ".##..", "....."], moves: 4 };
  const problem = { stops: points([0, 0], [4, 0], [1, 1]), space, reach: 1 };
  const path = points([0, 0], [1, 0], [2, 0], [3, 0], [2, 0], [1, 0], [0, 0]);
  const plan = { cost: 6, order: [0, 1, 2], legs: [3, 2, 1], visitedFrom: points([0, 0], [3, 0], [1, 0]), path };

  test("passes a true plan, with or without its cells", () => {
    for (const left of [{}, { visitedFrom: undefined }, { path: undefined }]) {
      expect(verifyTour(problem, { ...plan, ...left })).toMatchObject({ ok: true, cost: 6 });
    }
  });

  test.each([
    [{ visitedFrom: points([0, 0], [2, 0], [1, 0]) }, "(2, 0) is not within 1 move of stop 1"],
    [{ visitedFrom: points([1, 0], [3, 0], [1, 0]) }, "is not the cell of the start"],
    [{ visitedFrom: points([0, 0], [4, 0], [1, 0]) }, "(4, 0) is a wall"],
    [{ visitedFrom: points([0, 0], [5, 0], [1, 0]) }, "is not a cell"],
    [{ visitedFrom: points([0, 0], [3, 0]) }, "lists 2 cells for 3 stops"],
    [{ path: path.toSpliced(2, 1) }, "no move leads from (1, 0) to (3, 0)"],
    [{ path: path.with(2, { x: 1, y: 1 }) }, "(1, 1) is a wall"],
    [{ path: path.with(3, { x: 1, y: 0 }) }, "does not visit stop 1"],
    [{ path: path.slice(0, -1) }, "where the loop began"],
    [{ path: [...path, ...points([0, 1], [0, 0])] }, "path: costs 8"],
    [{ path: [] }, "lists 0 cells"],
    [{ visitedFrom: undefined, legs: [3, 2, 2] }, "the sum of legs"],
    [{ visitedFrom: undefined, legs: [3, 3, null] }, "legs"],
  ])("fails the change %j", (change, words) => expectViolation(problem, { ...plan, ...change }, words));

  test("fails a path that cuts a corner", () => {
    const corner = { stops: points([0, 0], [1, 1]), space: { grid: [".#", ".."] }, end: "any" };
    expectViolation(corner, { order: [0, 1], path: points([0, 0], [1, 1]) }, "no move leads");
  });

  test("scores a bare order at its best cells", () => {
    for (let seed = 0; seed < 200; seed++) {
      const random = new Random(seed);
      const grid = randomGrid(random, 5, { reach: 1 + random.below(2), dearest: 1 + (seed % 3) });
      const free = { ...grid, start: seed & 1 ? 0 : "any", end: seed & 2 ? "start" : "any" };
      const inOrder = { ...free, before: range(4).map((stop) => [stop, stop + 1]) };
      const { cost } = verifyTour(free, { order: range(5) });
      expect(isSame(cost ?? Infinity, bruteForceRuled(inOrder)), `seed ${seed}`).toBe(true);
    }
  });

  test("fails a solver's plan once any one cell of its path is dropped", () => {
    const { path, ...rest } = tour(problem);
    for (const step of path.keys())
      expect(verifyTour(problem, { ...rest, path: path.toSpliced(step, 1) }).ok).toBe(false);
  });
});
