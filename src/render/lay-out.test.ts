import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { path } from "../index.ts";
import { readRoads } from "../roads/index.ts";
import { layOut, offsetLine } from "./lay-out.ts";

const lengthOf = (line) =>
  line.reduce(
    (sum, x, at) => (at % 2 || at < 2 ? sum : sum + Math.hypot(x - line[at - 2], line[at + 1] - line[at - 1])),
    0,
  );

test.each([
  [
    "plane",
    [
      { x: 1, y: 2 },
      { x: -4, y: 7 },
    ],
    undefined,
  ],
  [
    "globe",
    [
      { lat: 60, lon: 179.5 },
      { lat: 61, lon: -179 },
    ],
    undefined,
  ],
  [
    "hexagons",
    [
      { x: 0, y: 1 },
      { x: 2, y: 2 },
    ],
    { grid: ["...", "...", "..."], moves: 6, stagger: "odd-rows" },
  ],
])("on a %s, each place lies at its point", (_, places, space) => {
  const { xs, ys, placeAt } = layOut(places, { space });
  for (const [index, place] of places.entries()) {
    const found = placeAt(xs[index], ys[index]);
    for (const axis of Object.keys(place)) expect(found[axis]).toBeCloseTo(place[axis], 9);
  }
});

test("a line on roads is as long as the drive, and lies among the streets", async () => {
  const space = await readRoads(readFileSync("examples/town.geojson"));
  const [from, to] = [
    { lat: 54.60342, lon: 2.53798 },
    { lat: 54.61529, lon: 2.50946 },
  ];
  const { trace, metres, streets, placeAt, xs, ys } = layOut([from, to], { space });
  const [[line]] = trace([[0, 1]]);
  expect((lengthOf(line) * metres) / path({ from, to, space }).distance).toBeCloseTo(1, 2);
  expect(streets().flat(2)).toContain(line[4]);
  expect(placeAt(xs[1], ys[1])).toEqual({ lat: expect.closeTo(to.lat, 3), lon: expect.closeTo(to.lon, 3) });
  expect(() => trace([[0, 2]])).toThrow("routes");
});

test("a matrix is laid out only by its positions", () => {
  const space = {
    matrix: [
      [0, 1],
      [1, 0],
    ],
  };
  expect(layOut([0, 1], { space })).toBeUndefined();
  const { xs, placeAt } = layOut([1, 0], {
    space,
    positions: [
      { x: 3, y: 0 },
      { x: 5, y: 0 },
    ],
  });
  expect([[...xs], placeAt]).toEqual([[5, 3], undefined]);
});

test.each(["odd-rows", "even-rows", "odd-columns", "even-columns"])(
  "a point in a hexagon is in that cell, with %s",
  (stagger) => {
    const cells = [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => ({ x, y })));
    const { xs, ys, placeAt, grid } = layOut(cells, { space: { grid: ["...", "...", "..."], moves: 6, stagger } });
    expect(grid.stagger).toBe(stagger);
    for (const [index, cell] of cells.entries())
      for (let angle = 0; angle < 6.3; angle += 0.3)
        expect(placeAt(xs[index] + 0.49 * Math.cos(angle), ys[index] + 0.49 * Math.sin(angle))).toEqual(cell);
  },
);

test("the way there and the way back lie on either side of their street", () => {
  expect(offsetLine([0, 0, 10, 0, 0, 0], 1)).toEqual([0, 1, 10, 1, 10, -1, 0, -1]);
});
