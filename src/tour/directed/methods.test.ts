/** Each method alone against brute force, on problems that `tour` would hand to whichever is quickest. */

import { describe, expect, test } from "vitest";
import { Allowance, Budget } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { isPhrase } from "../../core/reasons.ts";
import { readTour } from "../../model/tour/model.ts";
import { verifyTour } from "../../verify/tour.ts";
import { chainBound } from "../bounds/chains.ts";
import { boundChoices, withLikeliestNodes } from "../bounds/choices/bound.ts";
import { boundFromAllPairs, boundFromNearby } from "../bounds/directed/bound.ts";
import { Relaxation } from "../bounds/directed/relaxation.ts";
import { Brancher } from "../exact/directed-branch.ts";
import { Completion } from "../exact/ordered/completion.ts";
import { solveExactly } from "../exact/ordered/exact.ts";
import { Programme } from "../exact/ordered/programme.ts";
import { Shortcuts } from "../exact/ordered/shortcuts.ts";
import { Incumbent } from "../incumbent.ts";
import { measureTour } from "../plan.ts";
import { readChoices } from "../rules/choices.ts";
import { coveringTour } from "../rules/covering-tour.ts";
import { anyOrder, safeStops } from "../rules/frontier.ts";
import { Regions } from "../rules/reach.ts";
import {
  falseClaims,
  isSame,
  pick,
  ROUNDING,
  randomGrid,
  randomMix,
  randomPlane,
  randomRules,
  solvedCases,
} from "../rules/testing.ts";
import { Visits } from "../rules/visits.ts";
import { Candidates } from "./candidates.ts";
import { firstTour } from "./first-tour.ts";
import { GridNetworks } from "./grid-network.ts";
import { solveAssignment } from "./karp-patching.ts";
import { legNetwork } from "./leg-network.ts";
import { nearbyEitherWay, nearbySites } from "./nearby.ts";
import { nearestLoop } from "./nearest-neighbour.ts";
import { Network } from "./network.ts";
import { Run } from "./run.ts";
import { Search } from "./search.ts";

const never = () => false;
const endless = () => new Allowance(Infinity, false);
const untimed = new Budget();

function planFor(model, tour, bound = 0) {
  const best = new Incumbent(model, untimed);
  best.raiseBound(bound);
  if (tour !== null) best.offer(tour);
  return best.plan();
}

function someFirstTour(visits, random) {
  const order = anyOrder(visits, random);
  return order && firstTour(visits, order, never);
}

/** Leaves out the problems that are settled before any method sees them. */
function withVisits(cases) {
  return cases.flatMap((known) => {
    const model = readTour(known.problem);
    const choices = readChoices(model);
    const visits = isPhrase(choices) ? null : new Visits(model, choices);
    if (!(visits?.count > 1)) return [];
    return [{ ...known, model, visits, regions: model.reach > 0 ? new Regions(visits, model.sites) : null }];
  });
}

const cases = withVisits(solvedCases(500, (random) => randomMix(random, 2 + random.below(7)))).map((known) => {
  const { visits, model, regions } = known;
  const network = model.sites.onGrid
    ? new GridNetworks(visits, model.sites, regions, untimed).forSearch(null)
    : legNetwork(visits, never);
  return { ...known, network };
});

/** A search that knows one loop, which is seldom the best. */
function poorStart({ network, seed }) {
  const candidates = new Candidates(network);
  candidates.rankByWeight(never);
  const search = new Search(network, candidates, new Random(seed), () => {});
  const loop = nearestLoop(network, candidates, new Random(seed));
  if (loop !== null) search.offer(loop);
  return search;
}

/** The verified cost of the search's best loop; Infinity if that is no tour. */
function costOf({ problem, model, network, regions, seed }, search) {
  const plan = planFor(model, network.tourOf(search.best, regions));
  if (plan.cost === null) return Infinity;
  expect(verifyTour(problem, plan).violations, `seed ${seed}`).toEqual([]);
  expect(isSame(plan.cost, search.bestCost), `seed ${seed}`).toBe(true);
  return plan.cost;
}

function expectBest(known, search) {
  const cost = costOf(known, search);
  expect(isSame(cost, known.optimum), `seed ${known.seed}: ${cost}, not ${known.optimum}`).toBe(true);
}

function expectBound({ seed, optimum }, bound) {
  expect(bound, `seed ${seed}`).toBeLessThanOrEqual(optimum * (1 + ROUNDING));
}

/** Climbs on all pairs and checks every value on the way. */
function climbed(known, search) {
  const relaxation = new Relaxation(known.network, search);
  let value = 0;
  const onValue = (latest) => {
    value = latest;
    expectBound(known, relaxation.trusted(value));
  };
  boundFromAllPairs(search.best, {
    relaxation,
    allowance: new Allowance(20_000, false),
    expired: never,
    onValue,
  });
  return { relaxation, value };
}

const started = cases.filter((known) => poorStart(known).best !== null);
const solvable = started.filter(({ optimum }) => optimum < Infinity);
const shareOf = (some, holds) => some.filter(holds).length / some.length;

test("the cases hold every rule, and problems with no tour", () => {
  expect(cases.length).toBeGreaterThan(300);
  expect(cases.length - solvable.length).toBeGreaterThan(10);
  expect(shareOf(cases, ({ visits }) => visits.floating)).toBeGreaterThan(0.03);
  expect(shareOf(cases, ({ network }) => network.hasChoices)).toBeGreaterThan(0.3);
  expect(shareOf(cases, ({ model }) => model.reach > 0)).toBeGreaterThan(0.1);
});

describe("exact methods find the least cost", () => {
  test("the dynamic programme, with no loop known", () => {
    for (const known of cases) {
      const search = new Search(known.network, new Candidates(known.network), new Random(0), () => {});
      expect(solveExactly(known.network, search, null, endless())).toBe(true);
      expectBest(known, search);
    }
  });

  test("the dynamic programme, under the prices of the bound", () => {
    for (const known of started.filter(({ network }) => network.hasChoices)) {
      const search = poorStart(known);
      expect(solveExactly(known.network, search, climbed(known, search).relaxation, endless())).toBe(true);
      expectBest(known, search);
    }
  });

  test("the dynamic programme, with shortcuts", () => {
    for (const known of cases.filter(({ visits }) => !visits.floating)) {
      const { network } = known;
      const search = poorStart(known);
      const completion = new Completion(network, 0);
      completion.fill(null, endless());
      const programme = new Programme(network, completion, search, endless());
      const shortcuts = new Shortcuts(network, 0);
      for (let root = 0; root < network.nodes.firstOf[1]; root++) {
        const limit = Math.min(search.bestCost, network.missing);
        shortcuts.fill(root, limit, endless());
        programme.runFrom(root, limit, Infinity, shortcuts);
      }
      expectBest(known, search);
    }
  });

  test("branch and bound", () => {
    for (const known of started.filter(({ network, visits }) => !network.hasChoices && !visits.floating)) {
      const search = poorStart(known);
      const { relaxation, value } = climbed(known, search);
      expect(Brancher.over(relaxation, value, never).run(endless())).toBe(true);
      expectBest(known, search);
    }
  });
});

describe("bounds stay below the least cost", () => {
  test("the cheapest exits", () => {
    for (const known of solvable) {
      const candidates = new Candidates(known.network);
      candidates.rankByWeight(never);
      expectBound(known, candidates.leastExits());
    }
  });

  test("the assignment", () => {
    for (const known of cases.filter(({ network }) => !network.hasChoices)) {
      const assignment = solveAssignment(known.network, never);
      expectBound(known, isPhrase(assignment) ? Infinity : assignment.cost);
    }
  });

  test("the ascent on all pairs, which mostly meets it", () => {
    const isTight = (known) => {
      const { relaxation, value } = climbed(known, poorStart(known));
      return relaxation.trusted(value) >= 0.95 * known.optimum;
    };
    expect(shareOf(solvable, isTight)).toBeGreaterThan(0.6);
  });

  test("the dearest two chains, which meet it where they hold every stop", () => {
    for (const known of solvable) expectBound(known, chainBound(known.network, poorStart(known).best));
    const before = [1, 2, 3, 5, 6].map((stop) => [stop, stop + 1]);
    const make = (random) => ({ ...randomPlane(random, 8), before, end: pick(random, ["start", "any"]) });
    for (const { seed, visits, optimum } of withVisits(solvedCases(30, make))) {
      const network = legNetwork(visits, never);
      expect(chainBound(network, poorStart({ network, seed }).best)).toBeCloseTo(optimum, 6);
    }
  });

  function boundOnChoices(known, network, nearby) {
    const search = poorStart(known);
    const relaxation = new Relaxation(network, search);
    let bound = 0;
    const onValue = (value) => (bound = Math.max(bound, relaxation.trusted(value)));
    const scale = known.network.typicalChange(search.best);
    const reducedCosts = boundChoices(network, nearby, scale, { allowance: endless(), onValue });
    expectBound(known, bound);
    expect(network.honoursBefore(withLikeliestNodes(network, search.best, reducedCosts))).toBe(true);
    return bound;
  }
  const longEnough = solvable.filter(({ visits }) => visits.count >= 3);

  test("the subtour relaxation of choices, which mostly meets it where costs are symmetric and no pair binds", () => {
    const tight = longEnough.filter(
      (known) => boundOnChoices(known, known.network, nearbyEitherWay(known.network, never)) >= 0.95 * known.optimum,
    );
    const plain = longEnough.filter(({ model, visits }) => model.sites.symmetric && visits.precedence.isEmpty);
    expect(shareOf(plain, (known) => tight.includes(known))).toBeGreaterThan(0.85);
  });

  test.each([1, 3])("the subtour relaxation of choices on the %i nearest points", (width) => {
    for (const known of longEnough.filter(({ problem }) => !problem.space)) {
      const { visits, nodes, table } = known.network;
      const nearby = nearbySites(nodes, known.model.sites, nodes.stopOf, width, never);
      boundOnChoices(
        known,
        new Network(visits, nodes, { source: table, missing: Infinity, mirrored: true, nearby }),
        nearby,
      );
    }
  });

  test("the subtour relaxation of choices on the nearest cells of a grid", () => {
    const onGrids = longEnough.filter(({ model }) => model.sites.onGrid && model.sites.symmetric);
    expect(onGrids.length).toBeGreaterThan(20);
    for (const known of onGrids) {
      const network = new GridNetworks(known.visits, known.model.sites, known.regions, untimed).forBound(
        "cells",
        never,
      );
      boundOnChoices(known, network, network.nearby);
    }
  });

  function boundOnNearby(known, network) {
    const relaxation = new Relaxation(network, { bestCost: 1.2 * known.optimum, offer() {} });
    let bound = 0;
    const onValue = (value) => (bound = relaxation.trusted(value));
    boundFromNearby(network.nearby, { relaxation, allowance: new Allowance(20_000, false), expired: never, onValue });
    expectBound(known, bound);
    return bound;
  }

  test.each([1, 3])("the ascent on the %i nearest points", (width) => {
    const isUseful = (known) => {
      const { visits, nodes, table } = known.network;
      const nearby = nearbySites(nodes, known.model.sites, nodes.stopOf, width, never);
      const network = new Network(visits, nodes, { source: table, missing: Infinity, mirrored: true, nearby });
      return boundOnNearby(known, network) >= 0.5 * known.optimum;
    };
    expect(
      shareOf(
        solvable.filter(({ problem }) => !problem.space),
        isUseful,
      ),
    ).toBeGreaterThan(0.5);
  });

  test("the ascent on whole regions of a grid", () => {
    const isUseful = (known) => {
      const network = new GridNetworks(known.visits, known.model.sites, known.regions, untimed).forBound(
        "regions",
        never,
      );
      return boundOnNearby(known, network) >= 0.5 * known.optimum;
    };
    expect(
      shareOf(
        solvable.filter(({ problem }) => problem.space?.grid),
        isUseful,
      ),
    ).toBeGreaterThan(0.5);
  });
});

describe("heuristics keep the rules", () => {
  test("the first tour", () => {
    for (const { seed, problem, model, visits, optimum } of solvable) {
      const plan = planFor(model, someFirstTour(visits, new Random(seed)));
      expect(falseClaims(problem, plan, optimum), `seed ${seed}`).toEqual([]);
      if (!problem.space?.matrix) expect(plan.cost, `seed ${seed}`).not.toBeNull();
    }
  });

  test.each([false, true])("the covering tour and its bound, hurried: %s", (hurried) => {
    const make = (random) => {
      const shape = { width: 9, height: 7, walls: pick(random, [0, 0.25]), dearest: pick(random, [1, 4]) };
      return { ...randomGrid(random, 6, { ...shape, reach: 1 + random.below(6) }), ...randomRules(random, 6) };
    };
    const known = withVisits(solvedCases(120, make)).filter(({ optimum }) => optimum < Infinity);
    const findsBest = ({ seed, problem, model, visits, regions, optimum }) => {
      const stops = safeStops(visits, anyOrder(visits, new Random(seed)));
      const { tour, bound } = coveringTour(regions, stops, () => hurried);
      const plan = planFor(model, tour, bound);
      expect(falseClaims(problem, plan, optimum), `seed ${seed}`).toEqual([]);
      return plan.cost === optimum;
    };
    expect(shareOf(known, findsBest)).toBeGreaterThan(hurried ? 0.2 : 0.6);
  });

  test("the search, which nearly always finds the least cost", () => {
    const findsBest = (known) => {
      const search = poorStart(known);
      search.run(new Allowance(200_000, false), (cost) => isSame(cost, known.optimum));
      return isSame(costOf(known, search), known.optimum);
    };
    expect(shareOf(solvable, findsBest)).toBeGreaterThan(0.95);
  });

  test("annealing by ruin and recreate, which mostly finds it", () => {
    const findsBest = (known) => {
      const search = poorStart(known);
      search.cool(search.best, nearbyEitherWay(known.network, never), new Allowance(20_000, false));
      return isSame(costOf(known, search), known.optimum);
    };
    expect(shareOf(solvable, findsBest)).toBeGreaterThan(0.75);
  });

  test("a grid with too little time to measure every pair of cells", () => {
    const make = (random) => {
      const [walls, dearest, diagonalCost] = [pick(random, [0.05, 0.2]), pick(random, [1, 5]), pick(random, [1, 1.5])];
      const grid = randomGrid(random, 6, {
        width: 8,
        height: 7,
        reach: 1 + random.below(2),
        walls,
        dearest,
        diagonalCost,
      });
      return { ...grid, ...randomRules(random, 6) };
    };
    const hurried = { timed: true, remainingMs: () => 1e-9, expired: never };
    const thinnedCases = withVisits(solvedCases(30, make)).filter((known) => {
      const { seed, problem, model, visits, regions, optimum } = known;
      const grid = new GridNetworks(visits, model.sites, regions, hurried);
      const budget = Object.assign(new Budget(), { allow: (share) => new Allowance(share * 30_000, false) });
      const [random, best] = [new Random(seed), new Incumbent(model, budget)];
      const first = someFirstTour(visits, random);
      const network = grid.forSearch(first && measureTour(model, first));
      const run = new Run(network, { budget, random, best, regions, thinned: grid.isThinned ? grid : null });
      const steps = run.solve(first ? [first.order] : [], true);
      let step = steps.next([]);
      while (!step.done) step = steps.next([]);
      expect(falseClaims(problem, planFor(model, run.bestTour(), best.bound), optimum), `seed ${seed}`).toEqual([]);
      return grid.isThinned;
    });
    expect(thinnedCases.length).toBeGreaterThan(10);
  });
});
