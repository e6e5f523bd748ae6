/** Cases that the mixes of rules.test.ts and proof.test.ts seldom meet. */
import { expect, test } from "vitest";
import { Allowance } from "../../core/budget.ts";
import { mixedProblem } from "../../verify/schedule/testing.ts";
import { draftOf } from "../draft.ts";
import { schedule } from "../schedule.ts";
import { ample, disturbed, prepare, scattered } from "../testing.ts";
import { roundedRadialBound } from "./radial.ts";
import { goalOf } from "./routes/goal.ts";
import { Master } from "./routes/master.ts";
import { costOfPath, isInTime, mergeNetworks } from "./routes/network.ts";

/** Against a worse plan, since `beside` would cut a false bound down to the plan's own figure. */
const costBound = (bounds) =>
  bounds.beside({ missing: 0, prize: -1, agents: 99, cost: 1e9, penalty: 0, finish: 0 }).cost;

test("a limit on the duration lets an agent leave late for a second window", () => {
  const windows = [
    [0, 1],
    [100, 110],
  ];
  const { bounds, optimum } = prepare({
    version: 2,
    stops: [{ x: 5, y: 0, windows }],
    agents: [{ start: { x: 0, y: 0 }, maxDuration: 30 }, { start: { x: 0, y: 12 } }],
  });
  const best = optimum();
  bounds.tighten("cost", best, new Allowance(1e6, false));
  expect(best.cost).toBe(10);
  expect(costBound(bounds)).toBeCloseTo(10, 9);
});

test("a bound on the cost holds for a plan that collects more with more routes", () => {
  const matrix = [
    [0, 1, 1, 1],
    [1, 0, 50, 0],
    [1, 50, 0, 50],
    [1, 50, 50, 0],
  ];
  const { instance, bounds, optimum } = prepare({
    version: 2,
    stops: [
      { at: 1, load: 1 },
      { at: 2, load: 1 },
      { at: 3, load: 1, prize: 1 },
    ],
    agents: [{ start: 0, capacity: 2, count: 2 }],
    space: { matrix },
    minimize: "agents",
  });
  bounds.tighten("cost", draftOf(instance, [{ fleet: 0, order: [0, 1] }]), new Allowance(1e6, false));
  expect(optimum()).toMatchObject({ prize: 1, agents: 2, cost: 4 });
  expect(costBound(bounds)).toBeLessThanOrEqual(4);
});

test("the cost of moving a stop to another agent is in the bound", () => {
  const stops = [
    { x: 1, y: 0 },
    { x: 2, y: 0 },
  ];
  const agents = [0, 1].map(() => ({ start: { x: 0, y: 0 }, shift: [10, 99] }));
  const problem = { version: 2, stops: stops.map((stop) => ({ ...stop, agents: [0] })), agents };
  const underWay = { now: 0, routes: schedule(problem).routes, changeCost: 7 };
  const { bounds, optimum } = prepare({ ...problem, stops: stops.map((stop) => ({ ...stop, agents: [1] })), underWay });
  bounds.tighten("cost", optimum(), new Allowance(1e6, false));
  expect(costBound(bounds)).toBeCloseTo(4 + 2 * 7, 6);
});

test("merged networks keep every valid route, at no more cost", () => {
  let merges = 0;
  for (let seed = 0; seed < 200; seed++) {
    const mixed = mixedProblem(seed, { stopCount: 5, odds: 0.15 });
    const [first, second] = mixed.agents;
    const problem = {
      ...mixed,
      agents: [first, { ...(second ?? first), capacity: first.capacity, speed: first.speed }],
    };
    const { instance, survey, optimum } = prepare(seed % 3 === 0 ? disturbed(problem, seed) : problem);
    const best = optimum();
    const master = Master.of(
      instance,
      survey,
      goalOf(instance, survey.servable, "cost", best, [0, 5]),
      best,
      1e3,
      ample(),
    );
    if (master === null) continue;
    const merged = mergeNetworks(instance, master.networks);
    merges += master.networks.length - merged.length;
    for (const { network, stops } of master.pathsOf(best)) {
      const own = master.networks[network];
      const joint = merged.find(({ fleets }) => fleets.includes(own.fleets[0]));
      expect(isInTime(joint, stops), `seed ${seed}`).toBe(true);
      expect(costOfPath(joint, stops), `seed ${seed}`).toBeLessThanOrEqual(costOfPath(own, stops));
    }
  }
  expect(merges).toBeGreaterThan(50);
});

test.each(["down", "nearest", "up"])("the radial bound holds where legs are rounded %s", (round) => {
  const radialOf = (stops) => {
    const agents = [{ start: { x: 0, y: 0 }, capacity: 4, count: 2 }];
    const { instance, survey, optimum } = prepare({ stops, agents, space: { metric: "euclidean", round } });
    return roundedRadialBound(instance, survey, survey.servable, ample()) / optimum().cost;
  };
  // Short steps along a ray, which are rounded away, and only the last stops have loads.
  for (const step of [0.45, 0.95, 1.45])
    expect(
      radialOf(Array.from({ length: 8 }, (_, at) => ({ x: 9 + step * at, y: 0, load: at > 5 ? 2 : 0 }))),
    ).toBeLessThanOrEqual(1);
  const far = radialOf(scattered(8, 1).map(({ x, y }) => ({ x: x + 5000, y, load: 1 })));
  expect(far).toBeGreaterThan(0.95);
  expect(far).toBeLessThanOrEqual(1);
});
