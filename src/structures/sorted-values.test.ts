import { expect, test } from "vitest";
import { forSeeds, pick, range, times } from "../core/testing.ts";
import { sortedValues } from "./sorted-values.ts";

const KINDS = {
  even: (random) => random.fraction() - 0.5,
  tied: (random) => random.below(4),
  "of every size": (random) => (random.below(3) - 1) * 10 ** (100 - 423 * random.fraction()),
  "a last digit apart": (random) => 1 + random.below(40) * Number.EPSILON,
  "the least there are": (random) => random.below(40) * Number.MIN_VALUE,
};

test.each(Object.keys(KINDS))("values that are %s come in the order of a stable sort", (kind) => {
  forSeeds(12, (random) => {
    const given = Float64Array.from(times(pick(random, [0, 1, 2, 30, 700, 6000]), () => KINDS[kind](random)));
    const order = range(given.length).sort((a, b) => given[a] - given[b]);
    const { values, indices } = sortedValues(given);
    expect([indices.join(), values.join()]).toEqual([order.join(), order.map((index) => given[index]).join()]);
  });
});
