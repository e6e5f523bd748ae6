import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { locate } from "../../space/locate.ts";
import { countingUp } from "../../structures/indices.ts";
import { blockOrder, PointScanner, pointsOf } from "./point-scanner.ts";

const placed = (space, move) => (points) => locate(space, points.map(move), String);
const faraway = ({ x, y }) => ({ x: 5.8e6 + Math.round(10 * x) / 10, y: 1e7 + Math.round(y / 8) / 10 });
const SPACES = {
  plane: placed(undefined, (point) => point),
  squared: placed({ metric: "squared-euclidean" }, (point) => point),
  "a thin band on a slant": placed(undefined, ({ x, y }) => ({ x, y: y / 400 - 0.7 * x })),
  globe: placed(undefined, ({ x, y }) => ({ lat: 4 * x - 80, lon: 9 * y - 180 })),
  "tsplib-geo": placed({ metric: "tsplib-geo" }, (point) => point),
  "rounded up, far from 0": placed({ metric: "manhattan", round: "up", decimals: 1 }, faraway),
  "rounded down, far from 0": placed({ metric: "euclidean", round: "down", decimals: 1 }, faraway),
};

test.each(Object.keys(SPACES))("a scan lists what sorting the space's own costs does: %s", (name) => {
  const rows = 12;
  const property = (seed, cols, backward, count) => {
    const random = new Random(seed);
    const points = Array.from({ length: rows + cols }, () => ({
      x: 40 * random.fraction(),
      y: 40 * random.fraction(),
    }));
    const sites = SPACES[name](points);
    const [rowSites, colSites] = [countingUp(rows), countingUp(rows + cols).subarray(rows)];
    const cost = (row, col) => (backward ? sites.cost(rows + col, row) : sites.cost(row, rows + col));
    const maxCost = seed % 3 === 0 ? cost(1, 0) : Infinity;
    const order = blockOrder(pointsOf(sites), colSites, () => {});
    const scanner = new PointScanner(pointsOf(sites)).load({ rowSites, colSites, order, maxCost });
    const { prices, list } = scanner;
    // These prices fall as fast as costs from the first row grow, which only the tilted planes can follow.
    prices.set(prices.map((_, col) => (random.below(20) === 0 ? Infinity : -cost(0, col))));
    scanner.refit();
    for (let scan = 0; scan < rows + 4; scan++) {
      const [row, rowPrice, ceiling] = [scan % rows, random.fraction() - 0.5, scan % 5 === 0 ? 0 : Infinity];
      const value = (col) => (cost(row, col) <= maxCost ? cost(row, col) + (prices[col] + rowPrice) : Infinity);
      const wanted = prices.map((_, col) => value(col)).filter((found) => found < ceiling);
      // The scans that are not checked teach the boxes their planes.
      for (let other = 0; other < rows; other++) scanner.scan(other, count);
      scanner.scan(row, count, rowPrice, ceiling);
      const listed = list.cols.slice(0, list.size);
      expect(Float64Array.from(listed, value).sort()).toEqual(wanted.sort().subarray(0, count));
      expect(list.costs.slice(0, list.size)).toEqual(Float64Array.from(listed, (col) => cost(row, col)));
      for (const col of listed) prices[col] += random.fraction();
    }
  };
  const sizes = fc.constantFrom(1, 17, 300, 2500);
  fc.assert(fc.property(fc.nat(), sizes, fc.boolean(), fc.constantFrom(1, 6, 16), property), { numRuns: 12, seed: 1 });
  // So many columns are searched through three levels of boxes.
  property(1, 17_000, false, 16);
});
