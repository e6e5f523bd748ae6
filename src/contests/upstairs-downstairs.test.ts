import { expect, test } from "vitest";
import { chanceOfWaking, forSeeds, refusal, replayUpstairs, times } from "./testing.ts";
import { upstairsDownstairs } from "./upstairs-downstairs.ts";

const caseOf = (atLeast, ...pairs) => ({
  atLeast,
  activities: pairs.map(([probability, count]) => ({ probability, count })),
});
const singles = ({ activities }) => activities.flatMap(({ probability, count }) => times(count, () => probability));

/** Every sequence of at least `atLeast` of the activities, in every order. */
function everySequence(left, atLeast, done = []) {
  const longer = left.map((next, index) => everySequence(left.toSpliced(index, 1), atLeast, [...done, next]));
  return Math.min(done.length >= atLeast ? chanceOfWaking(done) : 1, ...longer);
}

/** Every split into the noisiest and the quietest, each from scratch. */
function everySplit(problem) {
  const sorted = Float64Array.from(singles(problem)).sort().reverse();
  const chosen = sorted.slice(sorted.length - problem.atLeast);
  const chances = times(problem.atLeast + 1, (prefix) => {
    chosen.set(sorted.subarray(0, prefix));
    return chanceOfWaking(chosen);
  });
  return Math.min(...chances);
}

function solved(problem) {
  const result = upstairsDownstairs(problem);
  replayUpstairs(problem, result);
  return result;
}

test("agrees with trying every sequence, with repeated chances and chances of 0 and 1", () => {
  forSeeds(200, (between) => {
    const pairs = times(between(0, 3), () => [between(0, 6) / 6, between(0, 2)]);
    const all = singles(caseOf(0, ...pairs));
    const problem = caseOf(between(0, all.length), ...pairs);
    expect(solved(problem).answer).toBeCloseTo(everySequence(all, problem.atLeast), 12);
  });
});

test("agrees with evaluating every split from scratch", () => {
  forSeeds(200, (between) => {
    const chance = () => [between(0, 30), between(970, 1000), between(0, 1000)][between(0, 2)] / 1000;
    const pairs = times(between(1, 10), () => [chance(), between(1, 12)]);
    const problem = caseOf(between(1, singles(caseOf(0, ...pairs)).length), ...pairs);
    expect(solved(problem).answer).toBeCloseTo(everySplit(problem), 12);
  });
});

test("finds the best split of a run longer than one stretch", () => {
  const problem = caseOf(4400, [1 - 1e-3, 5000], [1e-3, 5000]);
  expect(solved(problem).answer).toBeCloseTo(everySplit(problem), 10);
});

test("the flat stretches that defeat ternary search, where the best uses exactly one 1/2", () => {
  const quiet = solved(caseOf(200, [1 / 2, 40], [1 / 100, 400]));
  const noisy = solved(caseOf(200, [1 / 2, 40], [99 / 100, 400]));
  expect([quiet.answer.toFixed(9), noisy.answer.toFixed(9)]).toEqual(["0.863976521", "0.863976521"]);
  expect(quiet.sequence.map(Object.values).join(" ")).toBe("0,1 1,199");
  expect(noisy.sequence.map(Object.values).join(" ")).toBe("1,199 0,1");
  expect(solved(caseOf(200, [1 / 100, 400])).answer.toFixed(9)).toBe("0.864653186");
});

test("long products neither sink nor leave the range from 0 to 1", () => {
  expect(solved(caseOf(1e6, [1, 5e5], [0.3, 1], [0, 5e5])).answer).toBe(0);
  expect(solved(caseOf(1e6, [0.5, 1e6])).sequence).toEqual([{ activity: 0, times: 1e6 }]);
  expect(solved(caseOf(1e5, [0.3, 1e5], [0.7, 1e5])).answer).toBeLessThanOrEqual(1);
  expect(solved(caseOf(2, [1e-30, 2])).answer).toBe(1e-30);
});

test.each([
  [caseOf(3, [0.5, 2]), "conflict", "atLeast"],
  [caseOf(1e9, [0.5, 1e9]), "invalid-value", "atLeast"],
  [caseOf(1, [1.5, 2]), "invalid-value", "activities[0].probability"],
  [caseOf(1, [Number.NaN, 2]), "invalid-value", "activities[0].probability"],
  [caseOf(1, [0.5, 1.5]), "invalid-value", "activities[0].count"],
  [{ activities: [], k: 1 }, "unknown-field", "k"],
  [{ atLeast: 0 }, "missing-field", "activities"],
])("refuses bad input (%#)", (problem, code, path) => {
  expect(refusal(() => upstairsDownstairs(problem))).toEqual([code, path]);
});
