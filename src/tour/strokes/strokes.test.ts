import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../core/budget.ts";
import { matrix, tour, verify } from "../../index.ts";
import { readTour } from "../../model/tour/model.ts";
import { renderSvg } from "../../render/svg/render-svg.ts";
import { directedTour } from "../directed/solve.ts";
import { searchTour } from "../symmetric/search.ts";
import { randomMaze, randomPoints } from "../symmetric/testing.ts";
import { anyTour, globeProblem, gridProblem, matrixProblem, planeProblem } from "../testing.ts";
import { StrokeReduction } from "./reduction.ts";

const point = (x, y = 0) => ({ x, y });
const stroke = (from, to, more = {}) => ({ from: point(from), to: point(to), ...more });
const verdictOn = (problem, plan) => verify({ kind: "tour", ...problem }, plan);

const graphProblem = (count) => {
  const node = fc.integer({ min: 0, max: 5 });
  const edge = fc.record({ from: node, to: node, cost: fc.integer({ min: 0, max: 9 }), oneWay: fc.boolean() });
  return fc
    .tuple(fc.array(edge, { minLength: 10, maxLength: 16 }), fc.array(node, { minLength: count, maxLength: count }))
    .map(([edges, stops]) => ({ stops, space: { graph: { nodes: 6, edges } } }));
};

/** The places of a plain problem, taken one or two at a time. */
const strokeProblem = fc
  .tuple(
    anyTour(12, 12, [planeProblem, globeProblem, matrixProblem, gridProblem, graphProblem]),
    fc.array(fc.constantFrom("place", "at", "stroke", "stroke", "oneWay"), { minLength: 1, maxLength: 6 }),
  )
  .map(([{ stops: places = [...Array(12).keys()], space, start, end }, forms]) => {
    const stops = forms.map((form, index) => {
      const [from, to] = places.slice(2 * index);
      return form === "place" ? from : form === "at" ? { at: from } : { from, to, oneWay: form === "oneWay" };
    });
    const within = (stop) => (typeof stop === "number" ? stop % stops.length : stop);
    return { problem: { stops, space, start: within(start), end: within(end) }, places, forms };
  });

/** The least cost over every order and every direction. */
function bruteForce({ problem: { space, start, end }, places, forms }) {
  const { costs } = matrix({ from: places, space });
  const cost = (from, to) => costs[from][to] ?? Infinity;
  const closed = end === "start" || (end === start && end !== "any");
  const ways = forms.map((form, stop) => {
    const [from, to] = [2 * stop, 2 * stop + 1];
    return (
      {
        stroke: [
          [from, to],
          [to, from],
        ],
        oneWay: [[from, to]],
      }[form] ?? [[from, from]]
    );
  });
  const extend = (home, last, at, left) => {
    if (left.length === 0) return closed ? cost(at, home) : end === "any" || end === last ? 0 : Infinity;
    const rest = (stop) => left.filter((other) => other !== stop);
    return Math.min(
      ...left.flatMap((stop) =>
        ways[stop].map(([entry, exit]) =>
          last === undefined
            ? start === "any" || start === stop
              ? extend(entry, stop, exit, rest(stop))
              : Infinity
            : cost(at, entry) + extend(home, stop, exit, rest(stop)),
        ),
      ),
    );
  };
  return extend(undefined, undefined, undefined, [...forms.keys()]);
}

test("a stroke is reversed where that saves travel", () => {
  const problem = { stops: [point(0), stroke(0, 10), stroke(20, 11), stroke(21, 30)], end: "any" };
  const plan = tour(problem);
  expect(plan).toEqual({ status: "optimal", cost: 2, bound: 2, order: [0, 1, 2, 3], legs: [0, 1, 1], reversed: [2] });
  expect(verdictOn(problem, { order: plan.order }).cost).toBe(20);
  expect(renderSvg({ kind: "tour", ...problem }, plan)).toContain("Tour of 4 stops");
});

test("small tours of strokes agree with brute force in every space", () => {
  fc.assert(
    fc.property(strokeProblem, (given) => {
      const { problem } = given;
      const best = bruteForce(given);
      const plan = tour(problem);
      expect(plan.status).toBe(best < Infinity ? "optimal" : "infeasible");
      for (const part of plan.reasonParts ?? [])
        expect(Math.max(0, ...(part.stops ?? []))).toBeLessThan(problem.stops.length);
      if (best === Infinity) return;
      expect(Math.abs(plan.cost - best)).toBeLessThanOrEqual(1e-9 * best);
      expect(verdictOn(problem, plan).violations).toEqual([]);
      expect(tour(problem, { initial: plan.order }).cost).toBeLessThanOrEqual(plan.cost * (1 + 1e-9));
    }),
    { numRuns: 500, seed: 1 },
  );
});

test("a path runs along the strokes too", () => {
  const problem = { stops: [point(0), stroke(3, 1)], space: { grid: ["...."] }, end: "any" };
  const plan = tour(problem);
  expect([plan.cost, plan.path.map(({ x }) => x)]).toEqual([1, [0, 1, 2, 3]]);
  expect(verdictOn(problem, { ...plan, path: plan.path.slice(0, 2) }).ok).toBe(false);
});

test.each([
  [[0], "stop 0 is not a stroke"],
  [[1], "stop 1 is oneWay"],
  [[2, 2], "stop 2 is listed twice"],
  [[3], "not one of the 3 stops"],
])("verify refuses reversed: %j", (reversed, fault) => {
  const problem = { stops: [point(0), stroke(1, 2, { oneWay: true }), stroke(4, 3)] };
  expect(verdictOn(problem, { order: [0, 1, 2], reversed }).violations.join()).toContain(fault);
});

test.each([
  [{ stops: [{ from: point(0) }] }, "stops[0].to"],
  [{ stops: [point(0), { from: point(0), to: { x: 1 } }] }, "stops[1].to.y"],
  [{ stops: [{ at: { x: 1 } }] }, "stops[0].at.y"],
  [{ stops: [stroke(0, 1, { oneWay: "no" })] }, "stops[0].oneWay"],
  [{ stops: [stroke(0, 1, { at: point(2) })] }, "stops[0]"],
  [{ stops: [stroke(0, 1)], start: 1 }, "start"],
  [{ stops: [stroke(0, 1), point(2)], before: [[0, 1]] }, "before"],
  [{ stops: [stroke(0, 1), point(2)], groups: [[0, 1]] }, "groups"],
  [{ stops: [stroke(0, 1)], space: { grid: [".."] }, reach: 1 }, "reach"],
])("%j is refused at %s", (problem, path) => {
  expect(() => tour(problem)).toThrow(expect.objectContaining({ path }));
});

test("beside coordinates, at, from and to are the caller's own", () => {
  const stops = [
    { ...point(0), at: point(50) },
    { ...point(1), ...stroke(70, 80) },
    { ...point(2), from: "Leeds" },
  ];
  expect(tour({ stops })).toEqual(tour({ stops: [point(0), point(1), point(2)] }));
});

const ENDS = [
  {},
  { start: "any" },
  { end: "any" },
  { start: 2, end: 4 },
  { start: "any", end: 1 },
  { start: "any", end: "any" },
];
const strokesOn = (places, oneWay = (_stop) => false) =>
  places.flatMap((from, index) => {
    const stop = index / 2;
    return index % 2 ? [] : stop % 5 === 3 ? from : { from, to: places[index + 1], oneWay: oneWay(stop) };
  });

function finished(steps) {
  let step = steps.next([]);
  while (!step.done) step = steps.next([]);
  return step.value;
}

function searchEnds(problem, seed, bound = true) {
  const model = readTour(problem);
  const reduced = new StrokeReduction(model, model.strokes).model;
  return finished(searchTour(model, new Budget({ seed }), { bound }, reduced));
}

test.each(ENDS)("the search with ties meets the exact method, and its bound stays below: %j", (ends) => {
  for (let seed = 0; seed < 8; seed++) {
    const { stops, space } = seed % 2 ? randomMaze(20, seed) : { stops: randomPoints(20, seed) };
    const problem = { stops: strokesOn(stops), space, ...ends };
    const searched = searchEnds(problem, seed);
    const { cost } = tour(problem);
    expect(verdictOn(problem, searched).violations).toEqual([]);
    expect(searched.cost).toBeCloseTo(cost, 6);
    expect(searched.bound).toBeGreaterThan(0.7 * cost);
  }
});

test.each(ENDS)("branch and bound on the ends agrees with the table of subsets: %j", (ends) => {
  for (let seed = 0; seed < 12; seed++) {
    const side = [200, 4][seed % 2];
    const places = randomPoints(22, seed, side).map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
    const space = [undefined, { metric: "manhattan" }, { grid: Array(side).fill(".".repeat(side)) }][seed % 3];
    const problem = { stops: strokesOn(places), space, ...ends };
    const model = readTour(problem, false);
    const tabled = finished(
      directedTour(new StrokeReduction(model, model.strokes).model, new Budget(), { bound: true }),
    );
    const plan = tour(problem, seed < 6 ? {} : { initial: tabled.order, timeLimitMs: 10_000 });
    expect([plan.status, tabled.status]).toEqual(["optimal", "optimal"]);
    expect(plan.cost).toBeCloseTo(tabled.cost, 6);
    expect(verdictOn(problem, plan).violations).toEqual([]);
  }
});

test.each(ENDS)("with one-way strokes too, the search with ties meets the exact method: %j", (ends) => {
  for (let seed = 0; seed < 12; seed++) {
    const oneWay = (stop) => (stop + seed) % (1 + (seed % 4)) === 0;
    const problem = { stops: strokesOn(randomPoints(22, seed), oneWay), ...ends };
    const { cost, status } = tour(problem);
    const searched = searchEnds(problem, seed);
    expect(status).toBe("optimal");
    expect(verdictOn(problem, searched).violations).toEqual([]);
    expect(searched.cost).toBeCloseTo(cost, 6);
    expect(searched.bound).toBeLessThanOrEqual(cost + 1e-9);
    const fromNearestEnds = searchEnds(problem, seed, false).bound / cost;
    expect(fromNearestEnds).toBeGreaterThan(0.2);
    expect(fromNearestEnds).toBeLessThan(1);
  }
});

test.each(ENDS)("with no time, the first tour of strokes keeps its ends and directions: %j", (ends) => {
  for (const oneWay of [() => false, (stop) => stop % 2 === 0]) {
    const problem = { stops: strokesOn(randomPoints(200), oneWay), ...ends };
    expect(verdictOn(problem, tour(problem, { timeLimitMs: 0 })).violations).toEqual([]);
  }
});

test("hatching that must be drawn from left to right is swept once, though no line ends near the next one's start", () => {
  const rows = Array.from({ length: 1000 }, (_, row) => (row * 237) % 1000);
  const stops = rows.map((y) => ({ from: point(0, y), to: point(30, y), oneWay: true }));
  expect(tour({ stops, end: "any" }, { bound: false }).cost).toBeLessThan(1.001 * 999 * Math.hypot(30, 1));
});

test.each([
  ["two-way", () => false],
  ["one-way", () => true],
  ["mixed", (stop) => stop % 2 === 0],
])("3,000 %s strokes get a valid tour shorter than their listed order", (_, oneWay) => {
  const problem = { stops: strokesOn(randomPoints(6000), oneWay), end: "any" };
  const plan = tour(problem, { timeLimitMs: 600 });
  expect(verdictOn(problem, plan).violations).toEqual([]);
  expect(plan.cost).toBeLessThan(verdictOn(problem, { order: [...problem.stops.keys()] }).cost);
});
