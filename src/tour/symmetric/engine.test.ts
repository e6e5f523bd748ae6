import { describe, expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { readTour } from "../../model/tour/model.ts";
import { denseCosts } from "../../space/sites.ts";
import { countingUp } from "../../structures/indices.ts";
import { Engine } from "./engine.ts";
import { improveCycle } from "./improve-cycle.ts";
import { Nodes } from "./nodes.ts";
import { geometryOf } from "./search.ts";
import { leastCost, randomPoints } from "./testing.ts";

const never = () => false;

/** An engine with a local optimum in each of three slots, and a measure of a slot that does not trust it. */
function engineFor(count, ends) {
  const model = readTour({ stops: randomPoints(count), space: { metric: "euclidean", round: "nearest" }, ...ends });
  const nodes = new Nodes(model);
  const geometry = geometryOf(model.sites, nodes);
  const engine = new Engine();
  const { kernel } = engine;
  const { embedding } = nodes;
  engine.open({ ends: nodes, placeCount: count, geometry, embedding, slotCount: 0, populationSlots: 3 });
  engine.setNeighbours(geometry.neighbours(never), never);
  kernel.seed(1);
  for (const slot of [0, 1, 2]) {
    kernel.constructIn(slot);
    engine.optimize(slot, never);
  }
  const measure = (slot) => {
    const order = engine.read(slot);
    expect(order.toSorted()).toEqual(countingUp(count));
    if (!nodes.closed && nodes.start >= 0) expect(order[0]).toBe(nodes.start);
    if (nodes.end >= 0) expect(order.at(-1)).toBe(nodes.end);
    const home = nodes.closed ? geometry.cost(order.at(-1), order[0]) : 0;
    return order.subarray(1).reduce((sum, node, at) => sum + geometry.cost(order[at], node), home);
  };
  return { engine, kernel, measure };
}

describe.each([{}, { start: 1, end: 2 }, { start: "any", end: 0 }])("the kernel, with ends %o", (ends) => {
  const kickRegion = (kernel, slot, first, count) => {
    let gain = 0;
    kernel.checkOut(slot);
    for (let node = first; node < first + count; node++) gain += kernel.kick(node, 10);
    kernel.checkIn(slot);
    return gain;
  };

  test.each([8, 33, 700])("kicks on %d nodes gain what they claim", (count) => {
    const { kernel, measure } = engineFor(count, ends);
    const before = measure(0);
    expect(kickRegion(kernel, 0, 0, count)).toBe(before - measure(0));
  });

  test("children are shorter tours, of the length claimed", () => {
    const { kernel, measure } = engineFor(700, ends);
    const total = () => measure(0) + measure(1) + measure(2);
    const before = total();
    kernel.clearCounts();
    for (const slot of [0, 1, 2]) kernel.countEdges(slot);
    for (let turn = 0; turn < 30; turn++) {
      kernel.cross(turn % 3, (turn + 1) % 3, 30);
      expect(kernel.lengthOf(turn % 3)).toBe(measure(turn % 3));
    }
    expect(total()).toBeLessThan(before);
  });

  test("a merger keeps most of what two regions gained apart", () => {
    const { engine, kernel, measure } = engineFor(2000, ends);
    const before = measure(2);
    let [kept, lesserGains] = [0, 0];
    for (const first of [0, 175, 350, 525, 700]) {
      for (const slot of [0, 1]) engine.copy(2, slot);
      const gains = [kickRegion(kernel, 0, first, 300), kickRegion(kernel, 1, first + 1000, 300)];
      kernel.merge(0, 1);
      expect(kernel.lengthOf(0)).toBe(measure(0));
      kept += before - measure(0) - Math.max(...gains);
      lesserGains += Math.min(...gains);
    }
    expect(kept).toBeGreaterThan(lesserGains / 2);
  });
});

test("improveCycle finds the best cycle of small matrices, huge entries or not", () => {
  const random = new Random(1);
  for (let run = 0; run < 60; run++) {
    const count = 5 + (run % 7);
    const matrix = Array.from({ length: count }, () => Array(count).fill(0));
    for (let from = 0; from < count; from++) {
      for (let to = 0; to < from; to++) {
        matrix[from][to] = random.below(8) === 0 ? 1e6 : random.below(20) / 4;
        matrix[to][from] = matrix[from][to];
      }
    }
    const cycle = countingUp(count);
    improveCycle(denseCosts(readTour({ space: { matrix } }).sites), cycle, 30, random, never);
    expect(cycle.toSorted()).toEqual(countingUp(count));
    expect(cycle.reduce((sum, node, at) => sum + matrix[node][cycle[(at + 1) % count]], 0)).toBe(
      leastCost({ space: { matrix } }),
    );
  }
});
