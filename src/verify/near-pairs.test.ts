import fc from "fast-check";
import { expect, test } from "vitest";
import { assign } from "../assign/assign.ts";
import { Random } from "../core/random.ts";
import { locate } from "../space/locate.ts";
import { locatePairs, SitePairs } from "../space/pair-costs.ts";
import { forEachNearPair, hasNearPairs } from "./near-pairs.ts";

const spaces = ["euclidean", "squared-euclidean", "manhattan", "chebyshev", "tsplib-att", "tsplib-geo"].flatMap(
  (metric) => [{ metric }, { metric, round: "down" }, { metric, round: "up", decimals: 1 }],
);

function expectAllFound(pairs, rowPrices, colPrices, partners) {
  const wanted = [...rowPrices.keys()].flatMap((row) =>
    [...colPrices.keys()]
      .filter((col) => rowPrices[row] + colPrices[col] >= pairs.cost(row, col))
      .map((col) => pairs.cols * row + col),
  );
  const found = [];
  forEachNearPair(pairs, rowPrices, colPrices, partners, (row, col) => found.push(pairs.cols * row + col));
  expect([hasNearPairs(pairs.sites), found.sort((a, b) => a - b)]).toEqual([true, wanted]);
}

test("no pair whose prices reach its cost is passed over", () => {
  const scales = fc.tuple(fc.constantFrom(0, 1e7), fc.constantFrom(0.1, 1, 7.3));
  fc.assert(
    fc.property(fc.constantFrom(...spaces), scales, fc.nat(), (space, [offset, step], seed) => {
      const random = new Random(seed);
      const places = Array.from({ length: 90 }, () => ({
        x: offset + step * random.below(12),
        y: step * random.below(5),
      }));
      const pairs = new SitePairs(locate(space, places, String), 20, 70);
      const colPrices = Float64Array.from({ length: 70 }, () => -random.below(2));
      // Each row's price just reaches one column.
      const rowPrices = Float64Array.from({ length: 20 }, (_, row) => pairs.cost(row, row) - colPrices[row]);
      const partners = Int32Array.from(colPrices, () => random.below(21) - 1);
      expectAllFound(pairs, rowPrices, colPrices, partners);
    }),
    { numRuns: 400, seed: 1 },
  );
});

/** Two squares apart, as `place` writes them, with the prices and partners of their optimal assignment. */
function apart(count, space, place, random) {
  const side = (shift) => Array.from({ length: count }, () => place(random.fraction() + shift, random.fraction()));
  const [from, to] = [side(0), side(2)];
  const { pairs, duals } = assign({ from, to, space });
  const partners = new Int32Array(count);
  for (const [row, col] of pairs) partners[col] = row;
  return [locatePairs(space, from, to), Float64Array.from(duals.rows), Float64Array.from(duals.cols), partners];
}

const onPlane = (size) => (x, y) => ({ x: size * x, y: size * y });
const onGlobe = (size) => (x, y) => ({ lon: size * (x - 1.5), lat: size * (y - 0.5) });
const inSpace = (x, y) => ({ coordinates: [x, y, x * y] });

test("nor where prices slope as the costs do", () => {
  const settings = [
    ...spaces.flatMap((space) => [1e-160, 1, 30].map((size) => [space, onPlane(size)])),
    ...[1e-5, 1, 100].map((size) => [undefined, onGlobe(size)]),
    ...spaces.slice(0, 12).map((space) => [space, inSpace]),
  ];
  for (const [seed, [space, place]] of settings.entries()) {
    const [pairs, rowPrices, colPrices, partners] = apart(100, space, place, new Random(seed));
    for (const share of [0, 1e-15, 1e-3]) {
      const raised = rowPrices.map((price, row) => price + share * pairs.cost(row, row));
      expectAllFound(pairs, raised, colPrices, partners);
    }
  }
});

test.each([
  ["plain distance", undefined, onPlane(1)],
  ["squared distance", { metric: "squared-euclidean" }, onPlane(1)],
  ["the globe", undefined, onGlobe(1)],
])("sides that lie apart have most of their pairs passed over: %s", (_, space, place) => {
  const [pairs, ...rest] = apart(1500, space, place, new Random(1));
  const { cost } = pairs.sites;
  let legs = 0;
  pairs.sites.cost = (from, to) => ++legs && cost.call(pairs.sites, from, to);
  forEachNearPair(pairs, ...rest, () => {});
  expect(legs).toBeLessThan(0.5 * 1500 ** 2);
});
