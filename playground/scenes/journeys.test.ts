import fc from "fast-check";
import { expect, test } from "vitest";
import { transport } from "../../src/index.ts";
import { journeysOf, positionOn, WALL } from "./journeys.ts";

const cellOf = ({ x, y }) => ({ x: Math.round(x) + 0, y: Math.round(y) + 0 });

test("stones walk round walls in the plan's number of steps, and end evenly spread", () => {
  const line = fc.array(fc.constantFrom(WALL, 0, 0, 0, 1, 30), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 4 }), (rows) => {
      const piles = rows.map((row) => row.map((count) => Math.max(0, count)));
      const grid = rows.map((row) => row.map((count) => +(count !== WALL)));
      const plan = transport({ piles, space: { grid, moves: 4 } });
      fc.pre(plan.status === "optimal" && plan.cost > 0);
      const journeys = journeysOf(rows, plan.moves);

      let steps = 0;
      const ends = rows.map((row) => row.map(() => 0));
      for (const journey of journeys) {
        const cells = journey.map(cellOf);
        expect(cells.filter(({ x, y }) => rows[y][x] === WALL)).toEqual([]);
        for (const [step, { x, y }] of cells.slice(1).entries())
          steps += Math.hypot(x - cells[step].x, y - cells[step].y);
        const { x, y } = cellOf(positionOn(journey, 1, 20));
        ends[y][x]++;
      }
      expect(steps).toBe(plan.cost);
      const shares = ends.flat().filter((_, cell) => grid.flat()[cell]);
      expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
    }),
    { numRuns: 100, seed: 1 },
  );
});
