import { expect, test } from "vitest";
import { forSeeds, refusal, replayZombies, times } from "./testing.ts";
import { zombieSmash } from "./zombie-smash.ts";

const CONTEST = { stepMs: 100, windowMs: 1000, rechargeMs: 750 };
const ORIGIN = { x: 0, y: 0 };
const zombiesAt = (...triples) => triples.map(([x, y, time]) => ({ x, y, time }));

/** When `to` is smashed after `from` was at `now`, or Infinity. */
function smashTime(from, now, to, { stepMs, windowMs, rechargeMs }) {
  const travel = stepMs * Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y));
  const time = Math.max(to.time, now + Math.max(travel, from === ORIGIN ? 0 : rechargeMs));
  return time <= to.time + windowMs ? time : Infinity;
}

function everyOrder(zombies, rules, from = ORIGIN, now = 0) {
  let most = 0;
  for (const next of zombies) {
    const time = smashTime(from, now, next, rules);
    const rest = zombies.filter((zombie) => zombie !== next);
    if (time < Infinity) most = Math.max(most, 1 + everyOrder(rest, rules, next, time));
  }
  return most;
}

/** The earliest time for each (zombie, count), a count at a time, with no state dropped. */
function byLayers(zombies, rules) {
  let earliest = zombies.map((zombie) => smashTime(ORIGIN, 0, zombie, rules));
  let count = 0;
  for (; earliest.some(Number.isFinite); count++) {
    earliest = zombies.map((to) =>
      Math.min(...zombies.map((from, index) => (from === to ? Infinity : smashTime(from, earliest[index], to, rules)))),
    );
  }
  return count;
}

function solved(zombies, constants?) {
  const result = zombieSmash(zombies, constants);
  replayZombies(zombies, result, constants);
  return result.answer;
}

test("agrees with trying every order, under any valid constants", () => {
  forSeeds(2000, (between) => {
    const rechargeMs = between(1, 8);
    const rules = { stepMs: between(0, 3), rechargeMs, windowMs: between(0, 2 * rechargeMs - 1) };
    const zombies = times(between(0, 8), () => ({ x: between(-3, 3), y: between(-3, 3), time: between(0, 25) }));
    expect(solved(zombies, rules)).toBe(everyOrder(zombies, rules));
  });
});

test("agrees with the full table of states on crowds", () => {
  forSeeds(150, (between) => {
    const [reach, span] = [between(3, 25), between(2000, 20_000)];
    const rules = { ...CONTEST, windowMs: [1000, 1499][between(0, 1)] };
    const zombies = times(45, () => ({ x: between(-reach, reach), y: between(-reach, reach), time: between(0, span) }));
    expect(solved(zombies, rules)).toBe(byLayers(zombies, rules));
  });
});

test("takes 2,000 zombies", () => {
  expect(solved(times(2000, (index) => ({ x: index % 7, y: 0, time: 750 * (1999 - index) })))).toBe(2000);
});

test.each([
  ["there is no recharge before the first smash", zombiesAt([0, 0, 0], [1, 0, 0]), 2],
  ["travel and recharge overlap", zombiesAt([0, 0, 0], [10, 0, 0]), 2],
  ["the window includes its end, and no more", zombiesAt([10, 10, 0], [20, 0, 999]), 1],
  ["one zombie is not smashed twice", zombiesAt([0, 0, 0]), 1],
  ["the best order need not follow appearance", zombiesAt([10, 0, 0], [1, 0, 100]), 2],
  ["the answer can be 0", zombiesAt([11, 0, 99]), 0],
])("%s", (_, zombies, answer) => {
  expect(solved(zombies)).toBe(answer);
});

test("refuses a window that a zombie could be smashed twice in", () => {
  expect(refusal(() => zombieSmash([], { windowMs: 1500 }))).toEqual(["unsupported", "constants"]);
  expect(refusal(() => zombieSmash([], { rechargeMs: 500 }))).toEqual(["unsupported", "constants"]);
  expect(solved([], { windowMs: 1499 })).toBe(0);
});

test.each([
  [zombiesAt([0, 0, -1]), {}, "invalid-value", "zombies[0].time"],
  [zombiesAt([0, Number.NaN, 0]), {}, "invalid-value", "zombies[0].y"],
  [[{ x: 0, y: 0 }], {}, "missing-field", "zombies[0].time"],
  [[[0, 0, 0]], {}, "invalid-type", "zombies[0]"],
  [new Array(5001), {}, "too-large", "zombies"],
  [[], { stepMs: -1 }, "invalid-value", "constants.stepMs"],
  [[], { stepMs: null }, "invalid-type", "constants.stepMs"],
  [[], { recharge: 1 }, "unknown-field", "constants.recharge"],
])("refuses bad input (%#)", (zombies, constants, code, path) => {
  expect(refusal(() => zombieSmash(zombies, constants))).toEqual([code, path]);
});
