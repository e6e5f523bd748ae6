import { describe, expect, test } from "vitest";
import { forSeeds, pick, sum, times } from "../core/testing.ts";
import { locate } from "../space/locate.ts";
import { LOCATE } from "../space/places.ts";
import { denseCosts, Sites } from "../space/sites.ts";
import { leastCost, leastCostOfMasses, proved, shares } from "./testing.ts";
import { transport } from "./transport.ts";

/** Holds the solver to the oracle's answer, in exact arithmetic. */
function expectOptimum(problem, costs, optimum) {
  if (optimum === null) {
    expect(transport(problem)).toMatchObject({ status: "infeasible", cost: null, moves: [] });
    return;
  }
  const plan = proved(problem);
  const exact = plan.moves.reduce((cost, { from, to, amount }) => cost + BigInt(amount) * BigInt(costs[from][to]), 0n);
  expect(exact).toBe(optimum);
}

/** The places that the reason names first must have more mass than all that they may be paired with (Gale's theorem). */
function expectShortage({ supply, demand, costs }, { reasonParts: [named] }) {
  const [own, others, places] = named.supply ? [supply, demand, named.supply] : [demand, supply, named.demand];
  const allowed = (place, other) => (named.supply ? costs[place][other] : costs[other][place]) !== null;
  const reached = others.filter((_, other) => places.some((place) => allowed(place, other)));
  const mayStay = Math.max(0, sum(own) - sum(others));
  expect(sum(places.map((place) => own[place])) - mayStay).toBeGreaterThan(sum(reached));
}

function costsBetween(space, from, to) {
  const sites = locate(space, [...from, ...to], String, "allowed");
  const all = denseCosts(sites);
  return times(from.length, (row) => times(to.length, (col) => all[row * sites.count + from.length + col]));
}

function randomMasses(random, rows, cols) {
  const total = 1 + random.below(random.below(2) === 0 ? 12 : 1000);
  const partial = random.below(3) === 0;
  const other = partial ? random.below(2 * total) : total;
  return { supply: shares(random, rows, total), demand: shares(random, cols, other), partial };
}

function randomGrid(random, width, height, terrains) {
  const terrain = pick(random, terrains);
  const grid = times(height, () => times(width, () => pick(random, terrain)));
  grid[0][0] = 1;
  return {
    grid,
    moves: pick(random, [4, 8]),
    diagonalCost: pick(random, [1, 2, 3]),
    cutCorners: pick(random, [true, false]),
  };
}

const cellsOf = (width, height) => times(width * height, (cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
const rowsOf = (cells, width) => times(cells.length / width, (y) => cells.slice(y * width, (y + 1) * width));

/** Whole masses on the open cells of a grid. */
function scatter(random, grid, total) {
  const entries = grid.flat();
  const masses = shares(random, entries.filter((entry) => entry > 0).length, total);
  return entries.map((entry) => (entry > 0 ? masses.pop() : 0));
}

/** Whether every region within walls can settle its own piles, which are whole multiples of `scale`. */
function wallsLeaveAPlan({ piles, target, space }, scale) {
  const [have, want] = [piles, target].map((rows) => rows?.flat().map((mass) => Math.round(mass / scale)));
  const sites = locate(space, cellsOf(piles[0].length, piles.length), String, "allowed");
  const open = space.grid.flat().flatMap((entry, cell) => (entry > 0 ? [cell] : []));
  const costs = new Float64Array(sites.count);
  for (let left = open; left.length > 0; left = left.filter((cell) => costs[cell] === Infinity)) {
    sites.row(left[0], costs);
    const region = left.filter((cell) => costs[cell] < Infinity);
    const held = sum(region.map((cell) => have[cell]));
    if (want) {
      const surplus = held - sum(region.map((cell) => want[cell]));
      if (surplus !== 0 && Math.sign(surplus) !== Math.sign(sum(have) - sum(want))) return false;
    } else if (piles.flat().every(Number.isInteger)) {
      const share = sum(have) / open.length;
      const fits = (mass) =>
        mass >= region.length * Math.floor(share * scale) && mass <= region.length * Math.ceil(share * scale);
      if (!fits(Math.round(held * scale))) return false;
    } else if (held * open.length !== sum(have) * region.length) return false;
  }
  return true;
}

describe("a table of costs", () => {
  test.each([
    ["ties", [0, 1, 2]],
    ["negative costs", [-7, -3, -1, 0, 2, 5, 11]],
    ["forbidden pairs", [null, null, 1, 2, 3, -4]],
    ["1e12 beside 1", [1e12, 3e12, 1, 2, 3, 5]],
    ["1e15 beside 1", [1e15, 4e15 + 1, 1, 2, 3, 5]],
    ["1e18 beside 1", [1e18, 1e18, 3e18, 1, 2, 3, 5, null]],
    ["huge costs of both signs", [1e18, -1e18, 1, -2, 3, 5]],
    ["1e100 beside 1e50 and 1", [1e100, 1e50, 1, 2, 3, 5]],
  ])("agrees exactly with the oracle on %s", (_, values) => {
    forSeeds(250, (random) => {
      const [rows, cols] = times(2, () => 1 + random.below(pick(random, [3, 6, 12])));
      const costs = times(rows, () => times(cols, () => pick(random, values)));
      const masses = randomMasses(random, rows, cols);
      expectOptimum({ ...masses, costs }, costs, leastCostOfMasses(masses.supply, masses.demand, costs));
    });
  });

  test("scaled masses and costs scale the optimum, even beside huge and forbidden pairs", () => {
    forSeeds(600, (random) => {
      const [rows, cols] = times(2, () => 1 + random.below(8));
      const rare = pick(random, [3, null, 1e18]);
      const costs = times(rows, () => times(cols, () => (random.below(3) === 0 ? rare : random.below(20))));
      const { supply, demand, partial } = randomMasses(random, rows, cols);
      const optimum = leastCostOfMasses(supply, demand, costs);
      const [massScale, costScale] = [pick(random, [0.1, 1 / 3, 1e-9, 1e20]), pick(random, [0.1, 1e-9, 1e12, Math.PI])];
      const problem = {
        supply: supply.map((mass) => mass * massScale),
        demand: demand.map((mass) => mass * massScale),
        costs: costs.map((row) => row.map((cost) => cost && cost * costScale)),
        partial,
      };
      if (optimum === null) expect(transport(problem).status).toBe("infeasible");
      else
        expect(proved(problem).cost / massScale / costScale / (Number(optimum) || 1)).toBeCloseTo(+(optimum > 0n), 9);
    });
  });

  test("float32 masses are feasible wherever the masses they round are", () => {
    forSeeds(400, (random) => {
      const [rows, cols] = times(2, () => 1 + random.below(8));
      const costs = times(rows, () => times(cols, () => (random.below(3) === 0 ? null : 1 + random.below(20))));
      const [supply, demand] = [rows, cols].map((count) => shares(random, count, 9));
      const optimum = leastCostOfMasses(supply, demand, costs);
      const rounded = (masses) => Float32Array.from(masses, (mass) => mass / 9);
      const problem = { supply: rounded(supply), demand: rounded(demand), costs };
      if (optimum === null) expect(transport(problem).status).toBe("infeasible");
      else expect(proved(problem).cost).toBeCloseTo(Number(optimum) / 9, 4);
    });
  });

  test("every place is served to its own precision, however light", () => {
    const bell = (centre) => {
      const masses = times(150, (at) => Math.exp(-(((at - centre) / 8) ** 2)));
      return masses.map((mass) => mass / sum(masses));
    };
    const problem = { supply: bell(40), demand: bell(100), costs: times(150, (i) => times(150, (j) => (i - j) ** 2)) };
    const { cost, moves } = proved(problem);
    expect(cost).toBeCloseTo(3600, 6);
    for (const [place, mass] of problem.supply.entries()) {
      expect(sum(moves.map(({ from, amount }) => (from === place ? amount : 0))) / mass).toBeCloseTo(1, 9);
    }
  });

  test("larger tables of every shape are proved optimal, or name places that prove them infeasible", () => {
    const statuses = new Set();
    forSeeds(60, (random) => {
      const [rows, cols] = times(2, () => pick(random, [1, 3, 40, 150, 300]));
      const costOf = pick(random, [
        () => random.fraction(),
        () => random.below(3),
        () => 7,
        (i, j) => i * j,
        (i, j) => Math.abs(i / rows - j / cols),
        () => (random.below(4) === 0 ? 1e18 : random.below(100)),
        (i, j) => (i > 0 && j > 0 && random.below(3) === 0 ? null : random.fraction() - 0.5),
        (i, j) => (i / rows < 0.6 && j / cols > 0.4 ? null : random.fraction()),
      ]);
      const weigh = pick(random, [() => 1, () => random.fraction(), () => random.fraction() ** 8]);
      const [supply, demand] = [rows, cols].map((count) => times(count, weigh));
      const partial = random.below(3) === 0;
      const scaled = partial ? demand : demand.map((mass) => (mass * sum(supply)) / sum(demand));
      const problem = { supply, demand: scaled, partial, costs: times(rows, (i) => times(cols, (j) => costOf(i, j))) };
      const plan = transport(problem);
      if (plan.status === "infeasible") expectShortage(problem, plan);
      else proved(problem);
      statuses.add(plan.status);
    });
    expect(statuses).toEqual(new Set(["optimal", "infeasible"]));
  });
});

describe("places", () => {
  const SPACES = [
    undefined,
    { metric: "squared-euclidean" },
    { metric: "manhattan" },
    { metric: "chebyshev" },
    { metric: "euclidean", round: "down", decimals: 1 },
    { metric: "tsplib-att" },
    { metric: "tsplib-geo" },
    "globe",
  ];

  test("cost what their table does, in every metric", () => {
    forSeeds(120, (random) => {
      const chosen = pick(random, SPACES);
      const space = chosen === "globe" ? undefined : chosen;
      const coordinate = pick(random, [() => random.below(6), () => 80 * random.fraction() - 40]);
      const place = (shift) =>
        chosen === "globe"
          ? { lat: 2 * coordinate(), lon: 4 * coordinate() }
          : { x: coordinate() + shift, y: coordinate() };
      const [from, to] = [0, pick(random, [0, 30])].map((shift) =>
        times(pick(random, [1, 7, 60, 200]), () => place(shift)),
      );
      const masses = randomMasses(random, from.length, to.length);
      const { cost } = proved({ ...masses, costs: costsBetween(space, from, to) });
      expect(proved({ ...masses, from, to, space }).cost / (cost || 1)).toBeCloseTo(+(cost > 0), 10);
    });
  });

  test("on a grid or in a matrix agree exactly with the oracle", () => {
    forSeeds(200, (random) => {
      const [width, height] = times(2, () => 1 + random.below(6));
      const grid = randomGrid(random, width, height, [[1], [1, 1, 1, 0], [1, 2, 9, 0]]);
      const matrix = times(5, () => times(5, () => pick(random, [null, 0, 1, 2, 7, 9])));
      const open = cellsOf(width, height).filter(({ x, y }) => grid.grid[y][x] > 0);
      const [space, spots] = random.below(4) === 0 ? [{ matrix }, [0, 1, 2, 3, 4]] : [grid, open];
      const [from, to] = times(2, () => times(pick(random, [2, 5, 20]), () => pick(random, spots)));
      const masses = randomMasses(random, from.length, to.length);
      const costs = costsBetween(space, from, to);
      expectOptimum({ ...masses, from, to, space }, costs, leastCostOfMasses(masses.supply, masses.demand, costs));
    });
  });
});

describe("piles", () => {
  test("agree exactly with the oracle, with a target, part of one, or none", () => {
    forSeeds(400, (random) => {
      const [width, height] = times(2, () => 1 + random.below(5));
      const grid = randomGrid(random, width, height, [[1], [1, 1, 1, 0], [1, 2, 9, 0], [1, 3, 1e12]]);
      const space = pick(random, [grid, grid, grid, { metric: "squared-euclidean" }, { metric: "chebyshev" }]);
      const floor = space.grid ?? times(height, () => times(width, () => 1));
      const costs = costsBetween(space, cellsOf(width, height), cellsOf(width, height));
      const total = random.below(pick(random, [10, 100]));
      const piles = scatter(random, floor, total);
      const problem = { piles: rowsOf(piles, width), space };
      if (random.below(2) === 0) {
        const share = total / floor.flat().filter((entry) => entry > 0).length;
        const ranges = floor.flat().map((entry) => (entry > 0 ? [Math.floor(share), Math.ceil(share)] : 0));
        expectOptimum(problem, costs, leastCost(piles, ranges, costs, total));
      } else {
        const partial = random.below(2) === 0;
        const target = scatter(random, floor, partial ? random.below(2 * total) : total);
        expectOptimum(
          { ...problem, target: rowsOf(target, width), partial },
          costs,
          leastCostOfMasses(piles, target, costs),
        );
      }
    });
  });

  test("in a prepared space cost what they do in the space itself", () => {
    forSeeds(40, (random) => {
      const grid = randomGrid(random, 4, 3, [[1], [1, 2, 9, 0]]);
      const matrix = times(12, (from) => times(12, (to) => (from === to ? 0 : 1 + random.below(9))));
      const space = pick(random, [grid, { matrix }, { metric: "squared-euclidean" }]);
      const piles = rowsOf(scatter(random, grid.grid, 40), 4);
      const prepared = { [LOCATE]: (places, pathOf) => locate(space, places, pathOf) };
      const { status, cost } = transport({ piles, space });
      expect(transport({ piles, space: prepared })).toMatchObject({ status, cost });
    });
  });

  test("in a space that is searched but is no grid agree with the oracle", () => {
    forSeeds(40, (random) => {
      const costs = times(12, (from) => times(12, (to) => (from === to ? 0 : 1 + random.below(9))));
      class Searched extends Sites {
        count = 12;
        searched = true;
        cost = (from, to) => costs[from][to];
      }
      const piles = shares(random, 12, 41);
      const problem = { piles: rowsOf(piles, 4), space: { [LOCATE]: () => new Searched() } };
      expectOptimum(
        problem,
        costs,
        leastCost(
          piles,
          times(12, () => [3, 4]),
          costs,
          41,
        ),
      );
    });
  });

  test("on larger grids are proved, whole or fractional, on any terrain", () => {
    forSeeds(150, (random) => {
      const [width, height] = times(2, () => pick(random, [1, 5, 17, 30]));
      const terrains = [[1], [0.1, 0.7, 3.3], [1e-6, 1, 1e6], [1, 3, 1e18], [1, 1, 1, 1, 1, 1, 1, 1, 1, 0]];
      const space = {
        ...randomGrid(random, width, height, terrains),
        diagonalCost: pick(random, [0.7, 1, Math.SQRT2]),
      };
      const scale = pick(random, [1, 1, 0.1, 1e-9]);
      const total = pick(random, [3, 500, 1e6]);
      const masses = (amount) =>
        rowsOf(
          scatter(random, space.grid, amount).map((mass) => mass * scale),
          width,
        );
      const problem = {
        piles: masses(total),
        space,
        ...pick(random, [{}, { target: masses(total) }, { target: masses(random.below(2 * total)), partial: true }]),
      };
      if (wallsLeaveAPlan(problem, scale)) proved(problem);
      else expect(transport(problem)).toMatchObject({ status: "infeasible", reason: expect.stringMatching(/walls/) });
    });
  });
});
