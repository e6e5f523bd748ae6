/** Bounds and proofs over routes against the subsets, which rules.test.ts holds to brute force. SEEDS=n runs more, FIRST_SEED=n others. */
import { expect, test } from "vitest";
import { Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { testEngine } from "../../lp/testing.ts";
import { mixedProblem } from "../../verify/schedule/testing.ts";
import { waysOn } from "../bounds/routes/completion.ts";
import { goalOf } from "../bounds/routes/goal.ts";
import { Master, reducedCost } from "../bounds/routes/master.ts";
import { costOfPath } from "../bounds/routes/network.ts";
import { beats, costOf, draftOf, keeping } from "../draft.ts";
import { schedulePlan } from "../plan.ts";
import { appendRest } from "../search/append.ts";
import { ample, disturbed, faultsOf, prepare, randomProblem, scattered } from "../testing.ts";
import { SubsetRow } from "./cuts.ts";
import { eliminate } from "./elimination.ts";
import { enumerateRoutes } from "./enumeration.ts";
import { prove, proveSchedule } from "./prover.ts";

const engine = await testEngine();
const { SEEDS, FIRST_SEED = 0 } = process.env;
const seeds = (count) => Array.from({ length: Number(SEEDS ?? count) }, (_, at) => Number(FIRST_SEED) + at);

function finish(steps) {
  let step = steps.next([]);
  while (!step.done) step = steps.next([]);
  return step.value;
}

/** Only rules that the routes keep exactly, so that every proof should end. Short routes make the programs fractional. */
function deliveries(seed, stopCount = 8 + (seed % 3)) {
  const random = new Random(seed);
  const upTo = (most) => random.below(most + 1);
  const unit = [1, 1, 0.1, 1e9, Math.PI][seed % 5];
  const spread = [3, 30][upTo(1)];
  const points = scattered(stopCount + 2, seed);
  const isRandom = upTo(1) === 0;
  const leg = (a, b) => (isRandom ? upTo(spread) : Math.round((Math.hypot(a.x - b.x, a.y - b.y) * spread) / 100));
  const matrix = points.map((a) => points.map((b) => (a === b ? 0 : unit * leg(a, b))));
  const [timed, optional] = [upTo(1) === 0, ["prize", "skipCost"][upTo(3)]];
  const stops = Array.from({ length: stopCount }, (_, at) => {
    const open = upTo(3 * spread);
    return {
      at,
      load: upTo(5),
      ...(timed && { window: [unit * open, unit * (open + 2 * spread)], service: unit * upTo(2) }),
      ...(optional && upTo(3) > 0 && { [optional]: optional === "prize" ? upTo(9) : unit * upTo(spread) }),
    };
  });
  const agents = Array.from({ length: 1 + upTo(1) }, (_, index) => ({
    start: stopCount + index,
    capacity: 7 + upTo(5),
    count: optional ? 1 + upTo(1) : stopCount,
    costs: { fixed: unit * spread * upTo(1), travel: 1 + upTo(1) },
  }));
  return { version: 2, stops, agents, space: { matrix }, minimize: upTo(4) === 0 ? "agents" : "travel" };
}

/**
 * Runs a proof from a poor plan, if a whole one is at hand, and holds all that it claims against the optimum. A `deaf`
 * search takes no plan from the proof, so that the optimum must survive every cut, branch and elimination.
 */
function checkProof(problem, label, { withEngine = engine, deaf = false } = {}) {
  const { instance, survey, bounds, optimum } = prepare(problem);
  const best = optimum();
  if (best.missing > 0) return undefined;
  const poor = appendRest(instance, survey.servable, draftOf(instance, []));
  let known = poor.missing > 0 ? best : poor;
  const offer = (draft) => {
    if (beats(instance, draft, known)) known = draft;
  };
  // The nearer the plan is to the optimum, the more is eliminated.
  for (const stop of deaf ? survey.servable : []) {
    const routes = best.routes.map((route) => keeping(route, (other) => other !== stop));
    const rest = draftOf(
      instance,
      routes.filter(({ order }) => order.length > 0),
    );
    const near = appendRest(instance, survey.servable, rest);
    if (beats(instance, best, near)) offer(near);
  }
  const search = { best: () => known, offer: deaf ? () => {} : offer };
  finish(prove({ instance, bounds, budget: new Budget(), search, report() {}, trade: () => [] }, withEngine));
  // Against a worse plan, since `beside` would cut a false bound down to the plan's own figure.
  const limits = bounds.beside({ missing: 0, prize: -1, agents: 99, cost: 1e30, penalty: 0, finish: 0.5 });
  expect(faultsOf(problem, schedulePlan(instance, known, survey, bounds)), label).toEqual([]);
  expect(limits.prize, label).toBeGreaterThanOrEqual(best.prize);
  if (known.prize === best.prize && (!instance.minimizeAgents || known.agents === best.agents)) {
    expect(bounds.agents, label).toBeLessThanOrEqual(best.agents);
    if (!instance.minimizeFinish) expect(limits.cost, label).toBeLessThanOrEqual(costOf(instance, best));
  }
  // Where the finish is minimised, the travel only breaks ties, and nothing is claimed of it.
  const rival = instance.minimizeFinish ? { ...known, cost: best.cost } : known;
  if (bounds.metBy(known)) expect(beats(instance, best, rival), label).toBe(false);
  return bounds.metBy(known);
}

function shareProved(outcomes) {
  const tried = outcomes.filter((outcome) => outcome !== undefined);
  expect(tried.length).toBeGreaterThan(outcomes.length / 4);
  return tried.filter(Boolean).length / tried.length;
}

test("proofs find the optimum, with ties, zeros, and huge and fractional costs", () => {
  const outcomes = seeds(50).map((seed) => checkProof(deliveries(seed), `seed ${seed}`));
  expect(shareProved(outcomes)).toBeGreaterThan(0.9);
});

test("a proof that is denied the optimum never passes it", () => {
  for (const seed of seeds(30)) checkProof(deliveries(seed), `seed ${seed}`, { deaf: true });
});

test("no proof passes the optimum under any rule", () => {
  const outcomes = seeds(150).map((seed) => {
    const mixed = mixedProblem(seed, { stopCount: 4 + (seed % 4), odds: 0.15 });
    const problem = [mixed, disturbed(mixed, seed), randomProblem(seed, { stopCount: 8 })][seed % 3];
    return checkProof(problem, `seed ${seed}`, { deaf: seed % 5 === 0 });
  });
  expect(shareProved(outcomes)).toBeGreaterThan(0.3);
});

test("a linear program that lies, fails or stops only weakens the bound", () => {
  for (const seed of seeds(24)) {
    const random = new Random(seed, 1);
    const noise = [1e-6, 0.1, 10, 1e12][seed % 4];
    const createProgram = () => {
      const program = engine.createProgram();
      const solve = program.solve.bind(program);
      let solves = 0;
      program.solve = (limits) => {
        const solution = solve(limits);
        const duals = solution.duals.map((dual) =>
          random.below(200) ? dual + noise * (random.fraction() - 0.5) : NaN,
        );
        const status = ++solves > 60 ? ["failed", "stopped", "infeasible"][seed % 3] : solution.status;
        return { ...solution, duals, status, objective: solution.objective + noise };
      };
      return program;
    };
    checkProof(deliveries(seed), `seed ${seed}`, { withEngine: { createProgram } });
  }
});

test("a note says when there is nothing to prove with", () => {
  const problem = { stops: scattered(25, 2), agents: [{ start: { x: 0, y: 0 }, count: 3 }], minimize: "finish" };
  const budget = new Budget();
  expect(finish(proveSchedule(problem, budget, {}, engine)).status).toBe("feasible");
  expect(budget.notes).toEqual([expect.stringContaining("no proof was tried")]);
});

test("a problem beyond the subsets is proved, and its bound only rises on the way", () => {
  const stops = scattered(40, 1).map((point, index) => ({
    ...point,
    load: 1 + (index % 7),
    window: [0, 60 + 5 * index],
  }));
  const problem = { stops, agents: [{ start: { x: 50, y: 50 }, capacity: 25, count: 20 }] };
  const bounds = [];
  const options = { onProgress: ({ bound }) => bounds.push(bound) };
  const plan = finish(proveSchedule(problem, new Budget(options), options, engine));
  expect(plan).toMatchObject({ status: "optimal", bound: plan.cost });
  expect(faultsOf(problem, plan)).toEqual([]);
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
});

test("no leg of a route that is cheap enough is eliminated, though a subset-row cut counts it from both ends", () => {
  // The route through all three costs 4. The dual of its one pair of members is paid once, and not once from each end.
  const matrix = [0, 1, 2, 3].map((from) => [0, 1, 2, 3].map((to) => (to === (from + 1) % 4 ? 1 : 50)));
  const stops = [1, 2, 3].map((at) => ({ at, load: 1 }));
  const { instance, survey, optimum } = prepare({ stops, agents: [{ start: 0, capacity: 3 }], space: { matrix } });
  const best = optimum();
  const master = Master.of(instance, survey, goalOf(instance, [0, 1, 2], "cost", best, [1, 1]), best, 1e4, ample());
  master.rows.push(new SubsetRow([0, 1, 2], [[0, 1, 2]]));
  expect(eliminate(master, Float64Array.of(0, 0, 0, 0, 0, -10), 5, ample())).toBe(5);
  expect(costOfPath(master.networks[0], [0, 1, 2])).toBe(4);
  expect(costOfPath(master.networks[0], [1, 0, 2])).toBe(Infinity);
});

test("the enumeration has the cheapest route over any stops that are within the gap", () => {
  const orders = (stops) =>
    stops.flatMap((first) => [
      [first],
      ...orders(stops.filter((stop) => stop !== first)).map((rest) => [first, ...rest]),
    ]);
  let checked = 0;
  for (const seed of seeds(40)) {
    const random = new Random(seed, 2);
    const { instance, survey, optimum } = prepare(deliveries(seed, 5));
    const best = optimum();
    if (best.missing > 0 || survey.servable.length < 5) continue;
    const goal = goalOf(instance, survey.servable, "cost", best, [0, 5]);
    const master = Master.of(instance, survey, goal, best, 1e4, ample());
    const {
      labelling,
      networks: [network],
    } = master;
    master.rows.push(new SubsetRow([0, 1, 2], [[0, 3, 1, 2]]), new SubsetRow([1, 3, 4], []));
    const duals = Float64Array.from(
      master.rows,
      (_, row) => ((row < 5 ? 1 : row < master.rows.length - 2 ? 0 : -1) * random.fraction() * best.cost) / 2,
    );
    const most = (random.fraction() * best.cost) / 4;
    master.setPrices(duals, 0);
    const rest = waysOn(labelling, network, "exact", ample());
    const listed = enumerateRoutes(labelling, network, { rest, most }, Infinity, ample());

    const valid = orders([0, 1, 2, 3, 4]).filter((stops) => !labelling.exceeds({ network: 0, stops }));
    const cheapestOver = (routes, stops) =>
      Math.min(
        ...routes
          .filter((route) => `${route.toSorted()}` === `${stops.toSorted()}`)
          .map((route) => costOfPath(network, route)),
      );
    const isWithin = (stops) => reducedCost(master.columnOf({ network: 0, stops }), duals) < most - 1e-9 * best.cost;
    expect(valid, `seed ${seed}`).toEqual(expect.arrayContaining(listed));
    for (const stops of valid.filter(isWithin)) {
      // A path gives way to a cheaper one, which the cuts may price out of the gap.
      if (
        !valid.every(
          (other) =>
            `${other.toSorted()}` !== `${stops.toSorted()}` ||
            costOfPath(network, other) > costOfPath(network, stops) ||
            isWithin(other),
        )
      )
        continue;
      expect(cheapestOver(listed, stops), `seed ${seed}`).toBeLessThanOrEqual(costOfPath(network, stops) * (1 + 1e-12));
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(100);
});
