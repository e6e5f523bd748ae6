import { expect, test } from "vitest";
import { planBlocks } from "./arrival/blocks.ts";
import { countWalk } from "./arrival/flow.ts";
import { forestOf, walk } from "./arrival/forest.ts";
import { shiftingPaths } from "./shifting-paths.ts";
import { forSeeds, refusal, replayShifting, times } from "./testing.ts";

/** Every left path leads to clearing 1 and every right path onwards: 2^N - 2 steps. */
const counter = (clearings) => times(clearings - 1, (index) => [1, index + 2]);

/** One path of each clearing leads onwards, and the other to `fallBack(clearing)`. */
function ladder(clearings, between, fallBack) {
  return times(clearings - 1, (index) => {
    const pair = [Math.max(1, fallBack(index + 1)), index + 2];
    return between(0, 1) ? pair : pair.reverse();
  });
}

/** Ladders that hold the walk in one loop, in many, and in loops within loops. */
function hardForest(clearings, between) {
  const size = between(3, 12);
  const fallBacks = [
    (clearing) => between(1, clearing),
    (clearing) => clearing - between(0, size),
    (clearing) => (between(0, 4) ? clearing - (clearing % size) : between(1, clearing)),
    (clearing) => (between(0, 9) ? between(1, Math.min(3, clearing)) : between(1, clearings - 1)),
  ];
  return ladder(clearings, between, fallBacks[between(0, 3)]);
}

/** There are fewer than N 2^N states, so a longer walk never ends. */
function simulate(paths) {
  const last = paths.length + 1;
  const visits = times(last, () => 0);
  for (let steps = 0, clearing = 1; steps <= last * 2 ** last; steps++) {
    if (clearing === last) return steps;
    clearing = paths[clearing - 1][visits[clearing]++ % 2];
  }
  return "Infinity";
}

function solved(paths) {
  const result = shiftingPaths(paths);
  replayShifting(paths, result);
  return result;
}

test("agrees with simulation on small forests, with self loops and twin paths", () => {
  forSeeds(1000, (between) => {
    const clearings = between(1, 9);
    const paths = times(clearings - 1, () => [between(1, clearings), between(1, clearings)]);
    expect(solved(paths).answer).toBe(simulate(paths));
  });
});

test("the flow is the walk's own count, whichever blocks get hubs", () => {
  forSeeds(1500, (between) => {
    const clearings = between(2, 16);
    const pairs = hardForest(clearings, between);
    for (let change = between(0, 4); change > 0; change--) {
      pairs[between(0, clearings - 2)][between(0, 1)] = between(1, clearings);
    }
    const forest = forestOf(Int32Array.from(pairs.flat(), (clearing) => clearing - 1));
    const live = [...forest.stops.keys()].filter((clearing) => !forest.stops[clearing]);
    // Heavy traffic makes hubs pay nearly everywhere, and a low limit on work allows few.
    const blocks = planBlocks(forest.paths, live, [1, 100, Infinity][between(0, 2)], [1, 1e6][between(0, 1)]);
    const [counted, walked] = [countWalk(forest, blocks, Infinity), walk(forest, 2 ** 24)];
    expect([counted.end, counted.departures.join()]).toEqual([walked.end, walked.departures.join()]);
  });
});

test("the counts of forests too long to walk prove themselves", () => {
  let long = 0;
  forSeeds(40, (between) => {
    if (solved(hardForest(between(40, 100), between)).answer > 2 ** 40) long++;
  });
  expect(long).toBeGreaterThan(10);
});

test("both counters, and the editorial's mix-up of them", () => {
  const doubled = (clearings) => counter(clearings).with(0, [2, 2]);
  expect(solved(counter(40)).answer).toBe(1_099_511_627_774);
  expect(solved(doubled(40)).answer).toBe(3 * 2 ** 38 - 2);
  expect([solved(counter(21)).answer, solved(doubled(21)).answer]).toEqual([2 ** 21 - 2, 3 * 2 ** 19 - 2]);
  for (const paths of [counter(40), doubled(40)]) {
    const later = solved(paths).taken.slice(20).flat();
    expect(later.reduce((sum, count) => sum + count)).toBe(2 ** 20 - 2);
  }
});

test("past 2^53 the answer is exact, as digits", () => {
  expect(solved(counter(53)).answer).toBe(2 ** 53 - 2);
  for (const clearings of [54, 64, 1000]) {
    expect(solved(counter(clearings)).answer).toBe(String(2n ** BigInt(clearings) - 2n));
  }
});

test("labels say nothing of distance", () => {
  const mirror = (clearing) => (clearing === 1 || clearing === 40 ? clearing : 41 - clearing);
  const paths = counter(40);
  expect(solved(paths.map((_, index) => paths[mirror(index + 1) - 1].map(mirror))).answer).toBe(2 ** 40 - 2);
});

test("a dead clearing may be entered after 2^38 steps, though the last can be reached", () => {
  const result = solved([...counter(38), [39, 40], [39, 39]]);
  expect([result.answer, result.deadClearing]).toEqual(["Infinity", 39]);
  expect(result.taken.flat().reduce((sum, count) => sum + count)).toBe(2 ** 38 - 1);
});

test("clearing 1 may itself be dead", () => {
  expect(solved([[1, 1]])).toEqual({ answer: "Infinity", taken: [[0, 0]], deadClearing: 1 });
});

test("a short walk is answered in a forest of any size", () => {
  expect(shiftingPaths(times(99_999, (index) => [index + 1, index + 2])).answer).toBe(199_998);
});

test("refuses a long walk past 1,000 clearings, or past 100 with too many loops", () => {
  expect(() => shiftingPaths(counter(1001))).toThrow("1,001 clearings is past the limit of 1,000");
  forSeeds(1, (between) => {
    const fallBack = (clearing) => (between(0, 4) ? clearing - (clearing % 25) : between(1, clearing));
    expect(() => shiftingPaths(ladder(1000, between, fallBack))).toThrow("so many loops");
  });
});

test("a search that overruns its work gives no count", () => {
  const forest = forestOf(Int32Array.from(counter(30).flat(), (clearing) => clearing - 1));
  const blocks = planBlocks(forest.paths, times(29, Number), Infinity);
  expect(countWalk(forest, blocks, 100)).toBeUndefined();
});

test.each([
  [[[0, 2]], "invalid-value", "paths[0][0]"],
  [[[1, 3]], "invalid-value", "paths[0][1]"],
  [[[1]], "invalid-type", "paths[0]"],
  [undefined, "missing-field", "paths"],
])("refuses bad paths (%#)", (paths, code, path) => {
  expect(refusal(() => shiftingPaths(paths))).toEqual([code, path]);
});
