/** A space that exists only here, and says no more than its costs, must give what its matrix gives. */

import { expect, test } from "vitest";
import { range } from "../src/core/testing.ts";
import { assign, schedule, tour, transport, verify } from "../src/index.ts";
import { LOCATE } from "../src/space/places.ts";
import { Sites } from "../src/space/sites.ts";

/** Stairs cost more up than down, break the triangle inequality, and some flights are shut. */
function climb(from, to) {
  if (from === to) return 0;
  if ((3 * from + to) % 11 === 0) return Infinity;
  return to > from ? (to - from) ** 2 / 4 + 1 : (from - to) / 2 + ((from * to) % 3);
}

class Floors extends Sites {
  constructor(floors) {
    super();
    this.floors = floors;
    this.count = floors.length;
  }

  cost(from, to) {
    return climb(this.floors[from], this.floors[to]);
  }
}

const space = { [LOCATE]: (places) => new Floors(Array.from(places)) };
const matrix = range(60).map((from) => range(60).map((to) => climb(from, to)));
const fleet = [{ start: 0, capacity: 5, count: 2 }];

test.each([
  ["tour", tour, { stops: range(9) }],
  ["tour", tour, { stops: range(16), start: 3, end: "any" }],
  ["tour", tour, { stops: range(10), start: 0, before: [[7, 2]], groups: [[4, 5]] }],
  ["assign", assign, { from: range(25), to: range(30, 28) }],
  ["transport", transport, { from: range(20), to: range(20, 30), supply: range(20, 1), demand: range(20, 1) }],
  ["schedule", schedule, { stops: range(7, 1).map((at) => ({ at, load: 1, window: [0, 40] })), agents: fleet }],
])("%s, case %#", (kind, verb, problem) => {
  const plan = verb({ ...problem, space });
  expect(plan.status).toBe("optimal");
  expect(plan.cost).toBeCloseTo(verb({ ...problem, space: { matrix } }).cost, 9);
  expect(verify({ kind, ...problem, space }, plan).ok).toBe(true);
  expect(verify({ kind, ...problem, space }, { ...plan, cost: plan.cost - 1 }).ok).toBe(false);
});
