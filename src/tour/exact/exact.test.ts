import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { verifyTour } from "../../verify/tour.ts";
import { anyTour, bruteForceCost } from "../testing.ts";
import { tour } from "../tour.ts";
import { cheapestPath } from "./held-karp.ts";

test("agrees with brute force in every space, for every start and end", () => {
  fc.assert(
    fc.property(anyTour(1, 8), (problem) => {
      const best = bruteForceCost(problem);
      const plan = tour(problem);
      expect(plan.status).toBe(best === Infinity ? "infeasible" : "optimal");
      if (best === Infinity) return;
      expect(Math.abs(plan.cost - best)).toBeLessThanOrEqual(1e-12 * best);
      expect(plan.bound).toBe(plan.cost);
      expect(verifyTour(problem, plan).violations).toEqual([]);
    }),
    { numRuns: 2000, seed: 1 },
  );
});

test.each([1, 50, 1e6, 0.37])("finds a path planted among 20 stops, at scale %d", (scale) => {
  const random = new Random(5);
  const count = 20;
  const planted = [...Array(count).keys()];
  random.shuffle(planted);
  const legs = Array.from({ length: count * count }, () => (11 + random.below(9)) * scale);
  for (let step = 1; step < count; step++) legs[planted[step - 1] * count + planted[step]] = 10 * scale;
  const ends = Array(count).fill(0);
  const problem = { count, legs, entries: ends, exits: ends, integral: Number.isInteger(scale), mirrored: false };
  expect(cheapestPath(problem, () => false)).toEqual(planted);
});

test("a half that reaches the ceiling of its lanes is solved again in wider ones", () => {
  // Both first stops look the same, 255, in bytes, and the rest of the path then favours the dearer one.
  const problem = { count: 2, legs: [0, 1, 2, 0], entries: [300, 280], exits: [0, 0], integral: true, mirrored: false };
  expect(cheapestPath(problem, () => false)).toEqual([1, 0]);
});

test("10,000 calls in a row do not grow memory", () => {
  const stops = Array.from({ length: 10 }, (_, index) => ({ x: (index * 7) % 11, y: (index * index) % 13 }));
  tour({ stops });
  const before = process.memoryUsage().external;
  for (let call = 0; call < 10_000; call++) tour({ stops });
  expect(process.memoryUsage().external - before).toBeLessThan(32 * 2 ** 20);
});
