import { afterEach, expect, test, vi } from "vitest";
import { Random } from "../core/random.ts";
import { verifyAssign } from "../verify/assign.ts";
import { assign } from "./assign.ts";
import { proved, randomGrid, randomTable, scatter } from "./testing.ts";

const random = new Random(1);
const maze = randomGrid(random, 70, 0.3);
const PROBLEMS = {
  "a hard table": { costs: randomTable(1, "product", 300, 320) },
  "a table to maximise": { costs: randomTable(1, "product of fractions", 300, 300, 0.3), maximize: true },
  "a table with too few pairs allowed": { costs: randomTable(1, "negative", 900, 900, 0.997) },
  "a table that needs refining": { costs: randomTable(1, "huge products", 270, 270) },
  "a table with dear columns": { costs: randomTable(1, "column terms", 600, 600, 0.1) },
  "dear columns, and rows with none": {
    costs: randomTable(1, "column terms", 600, 600).map((cells, row) =>
      row % 50 === 49 ? cells.fill(null, 1) : cells,
    ),
  },
  points: { from: scatter(random, 500), to: scatter(random, 450, 200) },
  "points with maxCost": { from: scatter(random, 500), to: scatter(random, 500, 50), maxCost: 30 },
  "a few places in a maze": { from: maze.pick(60), to: maze.pick(70), space: { grid: maze.grid } },
  "many places in a maze": { from: maze.pick(400), to: maze.pick(400), space: { grid: maze.grid } },
};

/** Makes the clock advance by one step each time that it is read. */
function tickingClock(stepMs) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += stepMs));
}

function expectHonest(problem, plan, best) {
  const sign = problem.maximize ? -1 : 1;
  expect(verifyAssign(problem, plan).violations).toEqual([]);
  expect(JSON.parse(JSON.stringify(plan))).toEqual(plan);
  expect(sign * plan.bound).toBeLessThanOrEqual(sign * best.cost);
  if (plan.reason === undefined) expect(plan.pairs.length).toBe(best.pairs.length);
  if (plan.status === "optimal") expect(plan.cost).toBeCloseTo(best.cost, 6);
}

afterEach(() => vi.restoreAllMocks());

test.each(Object.entries(PROBLEMS))("a plan is honest wherever time runs out: %s", (_, problem) => {
  const best = proved(problem);
  const statuses = [0, 2, 5, 12, 30, 80, 200].map((timeLimitMs) => {
    tickingClock(1);
    const plan = assign(problem, { timeLimitMs });
    expectHonest(problem, plan, best);
    return plan.status;
  });
  expect(statuses[0]).not.toBe("optimal");
});

test.each(Object.entries(PROBLEMS))("listening changes nothing, and hears honest plans: %s", (_, problem) => {
  const best = assign(problem);
  const heard = [];
  tickingClock(1);
  expect(assign(problem, { onPlan: (plan) => heard.push(plan) })).toEqual(best);
  expect(heard.length).toBeGreaterThan(1);
  for (const plan of heard) expectHonest(problem, plan, best);
});

test("with no time at all, 50,000 points still all get a partner", () => {
  const plan = assign({ from: scatter(random, 50_000), to: scatter(random, 50_000) }, { timeLimitMs: 0 });
  expect(plan.status).toBe("feasible");
  expect(plan.unmatchedRows).toEqual([]);
});
