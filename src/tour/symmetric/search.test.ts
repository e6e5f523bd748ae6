import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Random } from "../../core/random.ts";
import { runAsTeam } from "../../core/testing.ts";
import { tour, verify } from "../../index.ts";
import { readTour } from "../../model/tour/model.ts";
import { GridSearch } from "../../space/grid/search.ts";
import { Sweeps } from "../../space/grid/sweeps.ts";
import { denseCosts } from "../../space/sites.ts";
import { Incumbent } from "../incumbent.ts";
import { anyTour, globeProblem, gridProblem, matrixProblem, planeProblem } from "../testing.ts";
import { Messenger } from "./messenger.ts";
import { Nodes } from "./nodes.ts";
import { geometryOf } from "./search.ts";
import { findNeighbours } from "./team-neighbours.ts";
import { expectValid, leastCost, randomMaze, randomPoints, search, searchAsTeam } from "./testing.ts";

const symmetricMatrix = (count) => matrixProblem(count, fc.constant(true));
const wallsOnly = (count) => gridProblem(count, fc.constant(false));
const openGrid = (count) =>
  wallsOnly(count).map(({ stops, space }) => ({ stops, space: { ...space, grid: Array(6).fill(".......") } }));
const tsplibGlobe = (count) =>
  globeProblem(count).map(({ stops }) => ({
    stops: stops.map(({ lat, lon }) => ({ x: lat, y: lon })),
    space: { metric: "tsplib-geo" },
  }));
const fewPlaces = (count) =>
  planeProblem(count).map(({ stops, space }) => ({ stops: stops.map((_, stop) => stops[stop % 5]), space }));
const ENDS = [
  {},
  { start: 3, end: "any" },
  { start: "any", end: 5 },
  { start: "any", end: "any" },
  { start: 7, end: 2 },
];
const { begin } = GridSearch.prototype;
const { rows } = Sweeps.prototype;
const gap = ({ cost, bound }) => cost / bound - 1;

describe("against the optimum of small problems", () => {
  test.each(
    Object.entries({ planeProblem, fewPlaces, globeProblem, tsplibGlobe, symmetricMatrix, wallsOnly, openGrid }),
  )("%s: the tour is the best, and the bound is true", (_name, maker) => {
    fc.assert(
      fc.property(anyTour(8, 12, [maker]), fc.boolean(), (problem, bound) => {
        const { sites } = readTour(problem);
        fc.pre(!sites.searched || !denseCosts(sites).includes(Infinity));
        const optimum = leastCost(problem);
        const plan = search(problem, { bound });
        expect(plan.status === "unknown").toBe(optimum === Infinity);
        if (optimum === Infinity) return;
        expectValid(problem, plan);
        // An optimal plan states its own cost as the bound, and another order of the same legs may add up to less.
        expect(plan.bound).toBeLessThanOrEqual(plan.status === "optimal" ? optimum * (1 + 1e-12) : optimum);
        // Stops at one place are visited together, which under rounding can cost a unit each.
        const allowed = problem.space?.round && maker === fewPlaces ? sites.count : 0;
        expect(plan.cost).toBeLessThanOrEqual(optimum * 1.000001 + allowed);
      }),
      { numRuns: 40, seed: 1 },
    );
  });
});

describe("every start and end comes close to its bound", () => {
  const stops = randomPoints(60);
  const matrix = stops.map((from) => stops.map((to) => Math.hypot(from.x - to.x, from.y - to.y)));
  test.each(
    Object.entries({
      plane: { stops },
      globe: { stops: stops.map(({ x, y }) => ({ lat: x * 0.18 - 90, lon: y * 0.36 - 180 })) },
      matrix: { space: { matrix } },
      maze: randomMaze(60),
    }),
  )("%s", (_name, space) => {
    for (const ends of ENDS) {
      const plan = search({ ...space, ...ends });
      expectValid({ ...space, ...ends }, plan);
      expect(gap(plan)).toBeLessThan(0.03);
    }
  });
});

describe("awkward inputs", () => {
  const shuffled = (stops) => {
    new Random(1).shuffle(stops);
    return stops;
  };
  const lattice = (side, scale) =>
    Array.from({ length: side * side }, (_, at) => ({ x: (at % side) * scale, y: Math.floor(at / side) * scale }));

  test.each([1, 0.1, 1e-9, 1e12])("a lattice full of ties, at scale %d, is proved optimal", (scale) => {
    const plan = search({ stops: shuffled(lattice(20, scale)) });
    expect(plan.cost / scale).toBeCloseTo(400, 6);
    expect(plan.status).toBe("optimal");
  });

  test("a whole-number lattice is proved optimal", () => {
    expect(search({ stops: lattice(20, 1), space: { metric: "manhattan" } })).toMatchObject({
      status: "optimal",
      cost: 400,
    });
  });

  test("points on a slanting line", () => {
    const stops = shuffled(Array.from({ length: 300 }, (_, at) => ({ x: 3 * at, y: -4 * at })));
    expect(search({ stops }).cost).toBeCloseTo(2 * 5 * 299, 6);
    expect(search({ stops, start: "any", end: "any" }).cost).toBeCloseTo(5 * 299, 6);
  });

  test("thousands of stops at a few places cost what the places do", () => {
    const places = randomPoints(12);
    const problem = { stops: Array.from({ length: 3000 }, (_, stop) => places[stop % 12]), start: 12, end: 25 };
    const plan = search(problem);
    expectValid(problem, plan);
    expect(plan.cost).toBeCloseTo(leastCost({ stops: places, start: 0, end: 1 }), 6);
  });

  test("stops all at one pole", () => {
    const stops = Array.from({ length: 500 }, (_, at) => ({ lat: 90, lon: (at % 360) - 180 }));
    expect(search({ stops })).toMatchObject({ status: "optimal", cost: 0 });
  });

  test("tight clusters far apart keep a close bound", () => {
    const centres = randomPoints(10, 2, 1e4);
    const stops = randomPoints(300, 3, 100).map(({ x, y }, at) => ({
      x: x + centres[at % 10].x,
      y: y + centres[at % 10].y,
    }));
    expect(gap(search({ stops }))).toBeLessThan(0.02);
  });

  test("tight clusters are each entered once, in the best order of their centres", () => {
    const centres = randomPoints(60, 5, 1e7);
    const stops = randomPoints(2400, 6, 1000).map(({ x, y }, at) => ({
      x: x + centres[at % 60].x,
      y: y + centres[at % 60].y,
    }));
    const { order } = search({ stops });
    const entered = order.map((stop) => stop % 60).filter((centre, at, all) => centre !== all.at(at - 1));
    const best = tour({ stops: centres });
    expect([best.status, entered.length]).toEqual(["optimal", 60]);
    expect(verify({ kind: "tour", stops: centres, start: "any" }, { order: entered }).cost / best.cost).toBeLessThan(
      1.001,
    );
  });

  test("a matrix with few ways, or with huge costs for the others", () => {
    const random = new Random(4);
    const ring = shuffled([...Array(150).keys()]);
    for (const missing of [null, 1e18]) {
      const matrix = ring.map(() => ring.map(() => missing));
      const link = (a, b, cost) => {
        matrix[a][b] = cost;
        matrix[b][a] = cost;
      };
      for (let extra = 0; extra < 200; extra++) link(random.below(150), random.below(150), 0.5 + random.fraction());
      for (const [at, stop] of ring.entries()) link(stop, ring[(at + 1) % 150], 1.25);
      const plan = search({ space: { matrix } });
      expectValid({ space: { matrix } }, plan);
      expect(plan.cost).toBeLessThanOrEqual(150 * 1.25);
    }
  });
});

describe("the time limit covers set-up", () => {
  afterEach(() => vi.restoreAllMocks());

  test("50,000 shuffled points on a line are in order before the clock has been read 50 times", () => {
    const stops = Array.from({ length: 50_000 }, (_, x) => ({ x, y: 0 }));
    new Random(1).shuffle(stops);
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => now++);
    const plan = search({ stops }, { timeLimitMs: 50 });
    expect(now).toBeLessThan(60);
    expectValid({ stops }, plan);
    expect(plan).toMatchObject({ status: "optimal", cost: 99_998 });
  });

  test.each([
    [7, 401],
    [60, 161],
    [300, 81],
  ])("with no path, %i stops in a maze end within a fifth of the limit, if each search takes 20 ms", (count, side) => {
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => now);
    vi.spyOn(GridSearch.prototype, "begin").mockImplementation(function (...sources) {
      now += 20;
      begin.apply(this, sources);
    });
    vi.spyOn(Sweeps.prototype, "rows").mockImplementation(function (...sourcesAndGoals) {
      now += 20;
      return rows.apply(this, sourcesAndGoals);
    });
    const problem = randomMaze(count, 1, side);
    expect(tour(problem, { timeLimitMs: 100, path: false }).status).toBe("unknown");
    expect(now).toBeLessThanOrEqual(120);
    const initial = [...problem.stops.keys()];
    expect(tour(problem, { timeLimitMs: 100, path: false, initial }).cost).not.toBeNull();
  });

  test("with no path and no time, a large matrix is read once and gives the stops as listed", () => {
    const matrix = Array(1001).fill(new Float64Array(1001).fill(2));
    const plan = tour({ space: { matrix }, start: 5 }, { timeLimitMs: 0, path: false });
    expect([plan.status, plan.cost, plan.order.slice(0, 3)]).toEqual(["feasible", 2002, [5, 0, 1]]);
  });

  test("with no time at all, every space still gives a valid tour", () => {
    const matrix = Array.from({ length: 40 }, (_, from) => Array.from({ length: 40 }, (_, to) => from ^ to));
    for (const space of [{ stops: randomPoints(5000) }, randomMaze(300), { space: { matrix } }]) {
      for (const ends of ENDS) expectValid({ ...space, ...ends }, search({ ...space, ...ends }, { timeLimitMs: 0 }));
    }
  });
});

describe("options", () => {
  const problem = { stops: randomPoints(100), start: 4, end: "any" };

  test("a seed repeats its plan, whoever listens", () => {
    const costs = [];
    const plan = search(problem, { seed: 7, onProgress: ({ cost }) => costs.push(cost) });
    expect(search(problem, { seed: 7 })).toEqual(plan);
    expect(costs[0]).toBeGreaterThan(plan.cost);
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  });

  test("the plan is never worse than the initial order", () => {
    const { order, cost } = search(problem);
    for (const timeLimitMs of [0, 5])
      expect(search(problem, { initial: order, timeLimitMs }).cost).toBeLessThanOrEqual(cost);
  });

  test("a team's members are repeatable, and agree on the bound", () => {
    const plans = searchAsTeam(problem, 3);
    for (const plan of plans) expectValid(problem, plan);
    expect(new Set(plans.map(({ bound }) => bound)).size).toBe(1);
    expect(gap(plans[0])).toBeLessThan(0.02);
    expect(searchAsTeam(problem, 3)).toEqual(plans);
  });

  test("the neighbours that a team finds in runs are those that a member finds alone", () => {
    const model = readTour({ stops: randomPoints(9000) });
    const found = (budget) => {
      const geometry = geometryOf(model.sites, new Nodes(model), budget, () => false);
      return findNeighbours(geometry, 9000, new Messenger(budget.team, new Incumbent(model, budget)), () => false);
    };
    const [alone] = runAsTeam(1, {}, found);
    for (const { neighbours, share } of runAsTeam(3, {}, found)) {
      expect(neighbours.every((node, slot) => node === alone.neighbours[slot])).toBe(true);
      expect(share).toBeLessThan(1);
    }
  });

  test("the edits that a team sends fit the tours that it sent, and it finds what a member finds alone", () => {
    const bred = new Map();
    const edgesOf = (order) => new Set(Array.from(order, (a, at) => [a, order.at(at - 1)].sort().join()));
    const { exchange } = Messenger.prototype;
    let childCount = 0;
    const spy = vi.spyOn(Messenger.prototype, "exchange").mockImplementation(function (news) {
      const { founders = [], children = [] } = news.breeding ?? {};
      for (const { slot, order } of founders) bred.set(slot, edgesOf(order));
      for (let at = 0; at < children.length; at += 2 + children[at + 1], childCount++) {
        const edges = bred.get(children[at]);
        for (let edit = at + 2; edit < at + 2 + children[at + 1]; edit += 2) {
          const [a, b] = children.subarray(edit);
          if (a < 0) expect(edges.delete([~a, b].sort().join())).toBe(true);
          else edges.add([a, b].sort().join());
        }
        expect(edges.size).toBe(150);
      }
      return exchange.call(this, news);
    });
    const stops = randomPoints(150);
    const plans = searchAsTeam({ stops }, 3);
    spy.mockRestore();
    expect(childCount).toBeGreaterThan(100);
    const alone = search({ stops });
    for (const plan of plans) expect(plan.cost).toBeCloseTo(alone.cost, 6);
  });
});
