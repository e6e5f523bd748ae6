import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { denseCosts } from "../../space/distances.ts";
import { readTour } from "../../space/tour-model.ts";
import { anyTour, globeProblem, gridProblem, matrixProblem, planeProblem } from "../testing.ts";
import { expectValid, leastCost, search } from "./testing.ts";

const symmetricMatrix = (count) => matrixProblem(count, fc.constant(true));
const wallsOnly = (count) => gridProblem(count, fc.constant(false));

describe("against the optimum of small problems", () => {
  test.each([
    ["plane", planeProblem],
    ["globe", globeProblem],
    ["matrix", symmetricMatrix],
    ["grid", wallsOnly],
  ])("%s: the tour is the best, and the bound is true", (_name, maker) => {
    fc.assert(
      fc.property(anyTour(8, 12, [maker]), fc.boolean(), (problem, bound) => {
        const { sites } = readTour(problem);
        fc.pre(sites.kind === "matrix" || !denseCosts(sites).includes(Infinity));
        const optimum = leastCost(problem);
        const plan = search(problem, { bound });
        if (optimum === Infinity) return expect(plan.status).toBe("unknown") && undefined;
        expectValid(problem, plan);
        expect(plan.bound).toBeLessThanOrEqual(optimum);
        expect(plan.cost).toBeLessThanOrEqual(optimum * 1.000001);
      }),
      { numRuns: 120, seed: 1 },
    );
  });
});
