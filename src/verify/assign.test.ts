import { describe, expect, test } from "vitest";
import { assign } from "../assign/assign.ts";
import { bruteForce, exact, randomGrid, randomTable } from "../assign/testing.ts";
import { Random } from "../core/random.ts";
import { verifyAssign } from "./assign.ts";

const table = (json) => ({ costs: JSON.parse(json) });
const problem = table("[[null,6,2],[3,9,1]]");
const plan = assign(problem);

test("scores a plan made elsewhere, and proves nothing without duals", () => {
  const verdict = verifyAssign(problem, { pairs: JSON.parse("[[0,1],[1,2]]") });
  expect(verdict).toEqual({ ok: true, cost: 7, provenOptimal: false, violations: [] });
});

test.each([
  ['{ "pairs": [[0,0],[1,2]] }', "pairs[0]: row 0 with column 0 is forbidden"],
  ['{ "pairs": [[0,2],[1,2]] }', "pairs[1]: column 2 is already paired with row 0"],
  ['{ "pairs": [[0,2],[0,1]] }', "pairs[1]: row 0 is already paired with column 2"],
  ['{ "pairs": [[2,0]] }', "pairs[0]: there is no row 2"],
  ['{ "pairs": [[0,1.5]] }', "pairs[0]: there is no column 1.5"],
  ['{ "cost": 4 }', "cost: is 4, but it comes to 5"],
  ['{ "bound": 6 }', "bound: 6 is above"],
  ['{ "bound": 4 }', "status: is optimal"],
  ['{ "status": "infeasible" }', "status: is infeasible"],
  ['{ "unmatchedCols": [] }', "unmatchedCols: lacks 1 item"],
  ['{ "unmatchedRows": [0] }', "unmatchedRows[0]: 0 is paired"],
  ['{ "pairs": [[0,2]], "cost": 2, "bound": 2, "unmatchedRows": [1], "unmatchedCols": [0,1] }', "may be paired"],
])("finds the fault in %s", (change, violation) => {
  const verdict = verifyAssign(problem, { ...plan, ...JSON.parse(change) });
  expect(verdict).toMatchObject({ ok: false, provenOptimal: false, violations: [expect.stringContaining(violation)] });
});

test("knows maxCost and the bounds of a maximum", () => {
  expect(verifyAssign({ ...problem, maxCost: 2 }, plan).violations[0]).toContain("costs 3, which is above maxCost");
  const most = { ...problem, maximize: true };
  expect(verifyAssign(most, { pairs: plan.pairs, bound: 11 }).ok).toBe(true);
  expect(verifyAssign(most, { pairs: plan.pairs, bound: 4 }).ok).toBe(false);
  expect(verifyAssign(most, plan).provenOptimal).toBe(false);
});

test("throws on a bad problem or a plan of the wrong shape", () => {
  expect(() => verifyAssign(problem, {})).toThrow("pairs");
  expect(() => verifyAssign(problem, { pairs: [1] })).toThrow("pairs[0]");
  expect(() => verifyAssign({ costs: [[1, NaN]] }, { pairs: [[0, 0]] })).toThrow("costs[0][1]");
});

describe("false proofs", () => {
  test.each([
    ["duals of the wrong length", "[[1]]", "[[0,0]]", { rows: [1], cols: [] }],
    ["duals that are not numbers", "[[1]]", "[[0,0]]", { rows: ["1"], cols: [0] }],
    [
      "huge duals that hide a better pair",
      "[[2,1],[1,2]]",
      "[[0,0],[1,1]]",
      { rows: [1e30, 1e30], cols: [-1e30, -1e30] },
    ],
    ["a huge cost that hides one", "[[1e18,1e18],[1.5,1.25]]", "[[0,1],[1,0]]", { rows: [1e18, 1.5], cols: [0, 0] }],
    ["a dual above 0 on the larger side", "[[2,1]]", "[[0,0]]", { rows: [1], cols: [1, 0] }],
    ["a price on a free column", "[[2,1]]", "[[0,0]]", { rows: [2], cols: [0, -1] }],
    [
      "a cover that misses a pair",
      "[[1,9],[9,null]]",
      "[[0,0]]",
      { rows: [1, 0], cols: [0, 0], cover: { rows: [0], cols: [] } },
    ],
    [
      "a cover that is too large",
      "[[1,9],[9,null]]",
      "[[0,0]]",
      { rows: [1, 0], cols: [0, 0], cover: { rows: [0], cols: [0] } },
    ],
  ])("%s", (_, costs, pairs, duals) => {
    expect(verifyAssign(table(costs), { pairs: JSON.parse(pairs), duals }).provenOptimal).toBe(false);
  });

  test.each(["ties", "negative", "offset", "mostly huge", "every whole size"])(
    "true duals prove no worse plan: %s",
    (kind) => {
      for (let seed = 0; seed < 100; seed++) {
        const costs = randomTable(seed, kind, 5, 4 + (seed % 3), 0.3 * (seed % 2));
        const { pairs, duals } = assign({ costs });
        const swapped = pairs.map(([row], at) => [row, pairs[at < 2 ? 1 - at : at][1]]);
        if (swapped.some(([row, col]) => costs[row][col] === null)) continue;
        const total = swapped.reduce((sum, [row, col]) => sum + exact(costs[row][col]), 0n);
        const { provenOptimal } = verifyAssign({ costs }, { pairs: swapped, duals });
        expect(provenOptimal).toBe(total === bruteForce(costs).total);
      }
    },
  );

  test("on a grid, neither ways nor huge duals prove a worse plan", () => {
    const { grid, pick } = randomGrid(new Random(1), 20, 0.1);
    const maze = { from: pick(250), to: pick(250), space: { grid } };
    const { pairs, duals, cost } = assign(maze);
    const worse = pairs.map(([row], at) => [row, pairs[at < 2 ? 1 - at : at][1]]);
    const huge = { ...duals, rows: duals.rows.map(() => 1e30), cols: duals.cols.map(() => -1e30) };
    for (const stated of [duals, huge]) {
      const verdict = verifyAssign(maze, { pairs: worse, duals: stated });
      expect(verdict).toMatchObject({ ok: true, provenOptimal: false });
      expect(verdict.cost).toBeGreaterThan(cost);
    }
  });
});
