import { expect } from "vitest";
import { Random } from "../core/random.ts";
import { verifyAssign } from "../verify/assign.ts";
import { assign } from "./assign.ts";

/** Any float from 2^-400 up, times 2^460, as an exact integer. */
export const exact = (value) => BigInt(value * 2 ** 460);

export const tableOf = (rows, cols, cell) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => cell(row, col)));

/** Tries every matching: the most pairs, and their least total as by `exact`. */
export function bruteForce(costs, { maximize = false, maxCost = Infinity } = {}) {
  let states = new Map([[0, { count: 0, total: 0n }]]);
  const beats = (a, b) =>
    !b || a.count > b.count || (a.count === b.count && (maximize ? a.total > b.total : a.total < b.total));
  for (const row of costs) {
    const next = new Map(states);
    for (const [used, { count, total }] of states) {
      for (const [col, cost] of row.entries()) {
        if (cost === null || cost > maxCost || used & (1 << col)) continue;
        const state = { count: count + 1, total: total + exact(cost) };
        if (beats(state, next.get(used | (1 << col)))) next.set(used | (1 << col), state);
      }
    }
    states = next;
  }
  return [...states.values()].reduce((best, state) => (beats(state, best) ? state : best));
}

/** Solves, and checks that the plan is plain JSON and that its duals prove it. */
export function proved(problem, options) {
  const plan = assign(problem, options);
  expect(plan.status).toBe("optimal");
  expect(verifyAssign(problem, plan)).toMatchObject({ ok: true, provenOptimal: true, violations: [] });
  expect(JSON.parse(JSON.stringify(plan))).toEqual(plan);
  return plan;
}

/** Kinds of cost, each a function of a random source that gives a function of the row and column. */
export const COST_KINDS = {
  uniform: (random) => () => random.fraction(),
  ties: (random) => () => random.below(3),
  negative: (random) => () => random.below(2001) - 1000,
  tenths: (random) => () => (random.below(21) - 10) / 10,
  tiny: (random) => () => random.fraction() * 1e-9,
  offset: (random) => () => 1e15 + random.below(50),
  product: () => (row, col) => (row + 1) * (col + 1),
  "product of fractions": () => (row, col) => (row / 7) * (col / 3),
  sum: (random) => (row, col) => Math.sqrt(row) + Math.sqrt(col) + (random.below(50) === 0 ? 1 : 0),
  "column terms": (random) => (row, col) => (row % 7) - 3 * (col % 17) + random.below(2),
  "column terms of every size": (random) => (row, col) =>
    [0.1, 1, 1e9, 1e18][col % 4] * (col % 9) + random.below(2) / (1 + (row % 2)),
  "mostly huge": (random) => (row) => (row % 5 === 0 || random.below(4) > 0 ? 1e18 : 1 + random.below(9)),
  "huge products": () => (row, col) => (row % 7 === 0 || col % 9 === 0 ? 1e18 : row * col),
  "every whole size": (random) => () => (random.below(9) - 2) * [1, 1e9, 1e18, 1e60][random.below(4)],
  "every size": (random) => () => (random.below(9) - 2) * [1e-30, 1, 1e9, 1e18, 1e60][random.below(5)],
};

export function randomTable(seed, kind, rows, cols, forbiddenShare = 0) {
  const random = new Random(seed);
  const cell = COST_KINDS[kind](random);
  return tableOf(rows, cols, (row, col) => (random.fraction() < forbiddenShare ? null : cell(row, col)));
}

/** Points in a square of side 100. */
export const scatter = (random, count, shift = 0) =>
  Array.from({ length: count }, () => ({ x: 100 * random.fraction() + shift, y: 100 * random.fraction() }));

/** A square grid, and a function that picks open cells of it. */
export function randomGrid(random, side, wallShare, terrain = () => 1) {
  const grid = tableOf(side, side, () => (random.fraction() < wallShare ? 0 : terrain(random)));
  const open = grid.flatMap((row, y) => row.flatMap((cell, x) => (cell > 0 ? [{ x, y }] : [])));
  return { grid, pick: (count) => Array.from({ length: count }, () => open[random.below(open.length)]) };
}

/** A table's allowed pairs as sparse costs, in a random order. */
export function entriesOf(table, random) {
  const allowed = table.flatMap((cells, row) =>
    cells.flatMap((cost, col) => (cost === null ? [] : [[random.fraction(), row, col, cost]])),
  );
  allowed.sort((a, b) => a[0] - b[0]);
  const [row, col, cost] = [1, 2, 3].map((field) => allowed.map((entry) => entry[field]));
  return { rows: table.length, cols: table[0].length, entries: { row, col, cost } };
}
