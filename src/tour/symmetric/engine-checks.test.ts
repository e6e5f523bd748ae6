/** Runs every kind of move in the kernel's checking build, which compares each gain with a recomputed cost. */
import { describe, expect, test, vi } from "vitest";
import { Random } from "../../core/random.ts";
import { ANY } from "../../model/tour/model.ts";
import { locate } from "../../space/locate.ts";
import { denseCosts } from "../../space/sites.ts";
import { countingUp } from "../../structures/indices.ts";
import { Engine } from "./engine.ts";
import { NEIGHBOURS } from "./geometry.ts";
import { ENTRY, EXIT } from "./nodes.ts";

vi.mock("../../core/generated/tour.ts", async () =>
  (await import("../../../scripts/kernel-compiler.js")).checkingBuild("tour"),
);

const COUNT = 120;
const SLOTS = [0, 1, 2, 3];
const CLOSED = { closed: true, start: ANY, end: ANY };
const never = () => false;
const random = new Random(1);
const several = (make) => Array.from({ length: COUNT }, (_, index) => make(index));
const scattered = several(() => ({ x: random.below(1000), y: random.below(1000) }));
const clustered = scattered.map(({ x, y }, index) => ({ x: x + 1e5 * (index % 2), y: y + 1e5 * (index % 3) }));
const weights = several(() => several(() => random.below(50)));

const SPACES = {
  rounded: [{ metric: "euclidean", round: "up", decimals: 1 }, scattered],
  clustered: [undefined, clustered],
  manhattan: [{ metric: "manhattan" }, scattered],
  pseudoEuclidean: [{ metric: "tsplib-att" }, scattered],
  globe: [undefined, scattered.map(({ x, y }) => ({ lat: x / 20, lon: y / 10 }))],
  matrix: [{ matrix: weights.map((row, a) => row.map((weight, b) => weight + weights[b][a])) }, undefined],
};

function engineFor([space, places], ends, strokes = {}) {
  const sites = locate(space, places, (index) => `stops[${index}]`);
  const costs = denseCosts(sites);
  const cost = (a, b) => costs[a * COUNT + b];
  const nearest = (a) =>
    [...countingUp(COUNT)]
      .filter((b) => b !== a && b !== strokes.ties?.mates[a])
      .sort((b, c) => cost(a, b) - cost(a, c));
  const engine = new Engine();
  const geometry = { cost, span: Math.max(...costs) };
  engine.open({
    ends,
    placeCount: COUNT,
    geometry,
    embedding: sites.embedding,
    slotCount: 0,
    populationSlots: 4,
    ...strokes,
  });
  engine.setNeighbours(Int32Array.from(several((a) => nearest(a).slice(0, NEIGHBOURS)).flat()), never);
  engine.kernel.seed(1);
  return { engine, kernel: engine.kernel, cost };
}

describe.each([CLOSED, { closed: false, start: 1, end: 2 }, { closed: false, start: ANY, end: 0 }])("%o", (ends) => {
  test.each(Object.keys(SPACES))("every move gains what it claims: %s", (name) => {
    const { engine, kernel, cost } = engineFor(SPACES[name], ends);
    const total = () => SLOTS.reduce((sum, slot) => sum + kernel.lengthOf(slot), 0);
    const shortens = (work) => {
      const before = total();
      work();
      expect(total()).toBeLessThan(before);
    };
    const construct = () => {
      for (const slot of SLOTS) {
        kernel.constructIn(slot);
        kernel.indexSlot(slot);
      }
    };

    construct();
    shortens(() => {
      for (const slot of SLOTS) kernel.merge(slot, slot ^ 1);
    });
    construct();
    shortens(() => {
      kernel.clearCounts();
      for (const slot of SLOTS) kernel.countEdges(slot);
      for (let turn = 0; turn < 12; turn++) kernel.cross(turn % 4, (turn + 1) % 4, 30);
    });
    construct();
    shortens(() => engine.optimize(0, never));
    kernel.checkOut(1);
    shortens(() => {
      for (let node = 0; node < 20; node++) kernel.kick(node, 10);
      kernel.checkIn(1);
    });

    const order = engine.read(1);
    const home = ends.closed ? cost(order.at(-1), order[0]) : 0;
    const length = order.subarray(1).reduce((sum, node, at) => sum + cost(order[at], node), home);
    expect(kernel.lengthOf(1) / engine.scale / length).toBeCloseTo(1, 7);
  });
});

test.each([CLOSED, { closed: false, start: 2, end: 4 }, { closed: false, start: 0, end: ANY }])(
  "one-way strokes among others all keep one sense: %o",
  (ends) => {
    const mates = Int32Array.from(several((node) => node ^ 1));
    const roles = Uint8Array.from(several((node) => (node % 8 > 1 ? 0 : [ENTRY, EXIT][node % 2])));
    const { engine, kernel } = engineFor(SPACES.rounded, ends, { ties: { mates }, roles });
    const expectOneSense = () => {
      const order = engine.read(0);
      const isForwards = (node, at) => order[(at + 1) % COUNT] === mates[node];
      const senses = Array.from(order).flatMap((node, at) => (roles[node] === ENTRY ? isForwards(node, at) : []));
      expect(new Set(ends.closed ? senses : [...senses, order[0] >> 1 === ends.start >> 1]).size).toBe(1);
    };
    for (let round = 0; round < 5; round++) {
      kernel.constructIn(0);
      expectOneSense();
      engine.optimize(0, never);
      for (let node = 0; node < COUNT; node++) kernel.kick(node, 10);
      kernel.checkIn(0);
      expectOneSense();
    }
  },
);

test("the checks fail when costs change behind the search's back", () => {
  const { engine, kernel } = engineFor(SPACES.rounded, CLOSED);
  for (const slot of [0, 1]) {
    kernel.constructIn(slot);
    kernel.indexSlot(slot);
  }
  kernel.useEuclidean(20, 0);
  expect(() => kernel.merge(0, 1)).toThrow("kernel check failed: an offspring's gain");
  expect(() => engine.optimize(0, never)).toThrow("kernel check failed: a Lin-Kernighan chain's gain");
});
