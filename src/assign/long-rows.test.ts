import { expect, test } from "vitest";
import { assign } from "./assign.ts";
import { proved, randomTable, tableOf } from "./testing.ts";

test.each(["ties", "uniform"])("a large tall table of %s costs what its transpose does", (kind) => {
  for (const [seed, rules] of [{}, { maximize: true }, { unmatchedCost: 0.004 }, { maxCost: 0.002 }].entries()) {
    const tall = randomTable(seed, kind, 1101, 67, seed === 2 ? 0.5 : 0);
    const wide = tableOf(67, 1101, (row, col) => tall[col][row]);
    expect(proved({ costs: tall, ...rules }).cost).toBeCloseTo(proved({ costs: wide, ...rules }).cost, 10);
  }
});

test.each(["ties", "uniform"])("a bad cell is named wherever it lies in a long row of %s", (kind) => {
  for (let col = 0; col < 71; col++) {
    for (const bad of ["1", true, undefined, NaN, 1e101]) {
      const costs = randomTable(col, kind, 2, 71);
      costs[1][col] = bad;
      expect(() => assign({ costs })).toThrow(`costs[1][${col}]`);
      expect(() => assign({ costs: { rows: 2, cols: 71, data: costs.flat() } })).toThrow(`costs.data[${71 + col}]`);
      if (typeof bad !== "number") continue;
      expect(() => assign({ costs: costs.map((row) => Float64Array.from(row)) })).toThrow(`costs[1][${col}]`);
    }
  }
});
