import { describe, expect, test } from "vitest";
import { Random } from "../core/random.ts";
import { assign } from "./assign.ts";
import { bruteForce, COST_KINDS, exact, proved, randomTable, tableOf } from "./testing.ts";

describe("tables that break other solvers", () => {
  test("no full matching", () => {
    const costs = [
      [3, null],
      [5, null],
    ];
    expect(proved({ costs })).toMatchObject({ cost: 3, pairs: [[0, 0]], unmatchedRows: [1], unmatchedCols: [1] });
    expect(proved({ costs: costs.toReversed() })).toMatchObject({ cost: 3, unmatchedRows: [0] });
  });

  test.each([
    ["a rectangle with forbidden cells", "[[null,6,2],[3,null,1]]", 5, "[[0,2],[1,0]]"],
    ["more rows than columns", "[[9,9],[1,9],[9,2]]", 3, "[[1,0],[2,1]]"],
    ["nothing", "[]", 0, "[]"],
    ["rows with no columns", "[[],[]]", 0, "[]"],
    ["nothing allowed", "[[null,null]]", 0, "[]"],
    ["one huge cost", "[[1,4,1e18],[6,1,1],[4,4,9]]", 6, "[[0,0],[1,2],[2,1]]"],
    ["huge costs that cancel", "[[1e18,1e18,1e18],[-1e18,-1e18,-1e18],[3,1,2]]", 1, undefined],
    ["more pairs before less cost", "[[1,100],[100,null]]", 200, "[[0,1],[1,0]]"],
  ])("%s", (_, costs, cost, pairs) => {
    expect(proved({ costs: JSON.parse(costs) })).toMatchObject(pairs ? { cost, pairs: JSON.parse(pairs) } : { cost });
  });
});

test.each(Object.keys(COST_KINDS))("agrees with brute force: %s", (kind) => {
  const random = new Random(1);
  for (let seed = 0; seed < 120; seed++) {
    const costs = randomTable(seed, kind, 1 + random.below(7), 1 + random.below(7), [0, 0.3, 0.7][seed % 3]);
    const rules = { maximize: seed % 2 === 0, maxCost: seed % 5 === 0 ? (costs[0][0] ?? 0) : undefined };
    const { pairs } = proved({ costs, ...rules });
    const best = bruteForce(costs, rules);
    const chosen = pairs.map(([row, col]) => costs[row][col]);
    const excess = Math.abs(Number(chosen.reduce((total, cost) => total + exact(cost), -best.total)));
    expect(pairs.length).toBe(best.count);
    if (costs.flat().every((cost) => Number.isInteger(cost ?? 0))) expect(excess).toBe(0);
    else expect(excess).toBeLessThanOrEqual(Number(exact(1e-13 * Math.max(0, ...chosen.map(Math.abs)))));
  }
});

test.each(Object.keys(COST_KINDS))("proves large tables: %s", (kind) => {
  proved({ costs: randomTable(1, kind, 270, 270) });
  proved({ costs: randomTable(2, kind, 260, 301, 0.2), maximize: true });
  proved({ costs: randomTable(3, kind, 300, 265, 0.99) });
});

test("a term for each column adds its sum to the cost, and no more", () => {
  for (const [seed, scale] of [1, -3, 0.25, 2 ** 40].entries()) {
    const plain = randomTable(seed, "ties", 500, 500, 0.05 * seed);
    const costs = plain.map((cells) => cells.map((cost, col) => (cost === null ? null : cost + scale * (col % 10))));
    for (const maximize of [false, true])
      expect(proved({ costs, maximize }).cost).toBe(proved({ costs: plain, maximize }).cost + scale * 2250);
  }
});

test("a long chain of forced pairs", () => {
  const plan = proved({ costs: tableOf(400, 400, (row, col) => (col > row ? null : col === row ? 1000 : col % 7)) });
  expect(plan.cost).toBe(400_000);
});

test("the rows that stay unmatched are chosen for the optimum", () => {
  // 400 rows want 300 of the 500 columns. The 300 lowest rows win, in reverse order.
  const plan = proved({ costs: tableOf(400, 500, (row, col) => (col < 300 ? (400 - row) * (col + 1) : null)) });
  expect(plan.pairs).toEqual(Array.from({ length: 300 }, (_, col) => [col + 100, col]));
});

test("takes flat and typed costs, and leaves them alone", () => {
  const data = Float64Array.of(Infinity, 6, 2, 3, Infinity, 1);
  expect(proved({ costs: { rows: 2, cols: 3, data } }).cost).toBe(5);
  expect(proved({ costs: [Int32Array.of(1, 2), Float32Array.of(2, 4)], maximize: true }).cost).toBe(5);
  expect(proved({ costs: [Object.freeze([-Infinity, -2])], maximize: true }).cost).toBe(-2);
  expect([...data]).toEqual([Infinity, 6, 2, 3, Infinity, 1]);
});

test.each([
  [{ costs: [[1], [undefined]] }, "missing-field", "costs[1][0]"],
  [{ costs: [[1, NaN]] }, "invalid-value", "costs[0][1]"],
  [{ costs: [[1, "2"]] }, "invalid-type", "costs[0][1]"],
  [{ costs: [[1, 2], [3]] }, "invalid-type", "costs[1][1]"],
  [{ costs: [1, 2] }, "invalid-type", "costs[0]"],
  [{ costs: [[-Infinity]] }, "invalid-value", "costs[0][0]"],
  [{ costs: [[Infinity]], maximize: true }, "invalid-value", "costs[0][0]"],
  [{ costs: [[1e101]] }, "too-large", "costs[0][0]"],
  [{ costs: { rows: 2, cols: 2, data: [1, 2, 3] } }, "conflict", "costs.data"],
  [{ costs: { rows: 1, cols: 2, data: Float64Array.of(1, NaN) } }, "invalid-value", "costs.data[1]"],
  [{ costs: "1,2" }, "invalid-type", "costs"],
  [{ costs: [], maxCost: NaN }, "invalid-value", "maxCost"],
  [{ costs: [], maximize: 1 }, "invalid-value", "maximize"],
  [{ costs: [], maximise: true }, "unknown-field", "maximise"],
  [{ costs: [], kind: "tour" }, "invalid-value", "kind"],
  [{ costs: [], from: [] }, "conflict", "from"],
  [{}, "missing-field", "costs"],
  [{ from: [] }, "missing-field", "to"],
  [{ from: [], to: [], maximize: true }, "conflict", "maximize"],
  [{ from: [{ x: 0, y: 0 }], to: [{ x: 0 }] }, "missing-field", "to[0].y"],
  [null, "invalid-type", "problem"],
])("refuses %j", (problem, code, path) => {
  expect(() => assign(problem)).toThrow(expect.objectContaining({ name: "WayfoldError", code, path }));
});

test("finds a bad cell of a large table even with no time", () => {
  const costs = tableOf(600, 600, (row, col) => (row === 599 && col === 7 ? NaN : row * col));
  expect(() => assign({ costs }, { timeLimitMs: 0 })).toThrow("costs[599][7]");
});
