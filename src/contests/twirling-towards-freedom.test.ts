import { expect, test } from "vitest";
import { forSeeds, refusal, replayTwirling, times, turnAbout, twirl } from "./testing.ts";
import { twirlingTowardsFreedom } from "./twirling-towards-freedom.ts";

const starsAt = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

/** Every sequence of turns; stopping early is staying put. */
function everySequence(stars, minutes, place = { x: 0, y: 0 }) {
  const onwards = minutes === 0 ? [] : stars.map((star) => everySequence(stars, minutes - 1, turnAbout(star, place)));
  return Math.max(Math.hypot(place.x, place.y), ...onwards);
}

function everyFourStars(stars, minutes, cycle = []) {
  if (cycle.length < 4) return Math.max(...stars.map((star) => everyFourStars(stars, minutes, [...cycle, star])));
  const ends = times(4, (rests) => twirl(cycle, Math.max(0, minutes - rests)));
  return Math.max(...ends.map(({ x, y }) => Math.hypot(x, y)));
}

function solved(stars, minutes) {
  const result = twirlingTowardsFreedom({ stars, minutes });
  replayTwirling({ stars, minutes }, result);
  return result;
}

function expectNear(actual, expected, tolerance = 1e-12 * expected) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance);
}

test("agrees with every sequence of turns, on repeated, collinear and single stars", () => {
  forSeeds(400, (between) => {
    const stars = times(between(0, 4), () => ({ x: between(-2, 2), y: between(-2, 2) }));
    const minutes = between(0, 6);
    expectNear(solved(stars, minutes).answer, everySequence(stars, minutes));
  });
});

test("agrees with every four stars, for long twirls and at any scale", () => {
  forSeeds(150, (between) => {
    const [reach, scale] = [[2, 1000][between(0, 1)], [1, 1, 1e-9, 0.1, 1e12][between(0, 4)]];
    const stars = times(between(1, 7), () => ({
      x: scale * between(-reach, reach),
      y: scale * between(-reach, reach),
    }));
    const minutes = between(1, scale > 1 ? 4 : [12, 1e8][between(0, 1)]);
    expectNear(solved(stars, minutes).answer, everyFourStars(stars, minutes), 1e-14 * minutes * reach * scale);
  });
});

test("stars that are in line but for rounding count as its two ends", () => {
  forSeeds(200, (between) => {
    const [slope, minutes] = [between(-9, 9) / 7, between(1, 50)];
    const stars = times(40, (index) => ({ x: 0.1 * index - 1.3, y: 0.1 * index * slope + 0.7 }));
    expectNear(solved(stars, minutes).answer, everyFourStars([stars[0], stars[39]], minutes));
  });
});

test("turning the other way, which is the mirror image, goes as far", () => {
  forSeeds(50, (between) => {
    const stars = times(300, () => ({ x: between(-1000, 400), y: between(-300, 1000) }));
    const mirrored = stars.map(({ x, y }) => ({ x, y: -y }));
    const minutes = between(1, 1000);
    expectNear(solved(mirrored, minutes).answer, solved(stars, minutes).answer);
  });
});

test("a turn is clockwise, and takes the origin to (1 + i)Q", () => {
  expect(solved(starsAt([1, 0]), 1).end).toEqual({ x: 1, y: 1 });
});

test("staying put can be best", () => {
  expect(solved(starsAt([-5, 0]), 4)).toEqual({ answer: 10, turns: 2, cycle: [0, 0], end: { x: -10, y: 0 } });
  expect(solved(starsAt([0, 0]), 9)).toEqual({ answer: 0, turns: 0, cycle: [], end: { x: 0, y: 0 } });
});

test("coordinates of 2e11, whose squares pass 64 bits", () => {
  const square = starsAt([1000, 1000], [-1000, 1000], [-1000, -1000], [1000, -1000]);
  expect(solved(square, 1e8).answer).toBe(2e11);
});

test.each([
  [{ stars: starsAt([1e9, 0]), minutes: 1e8 }, "too-large", "minutes"],
  [{ stars: [], minutes: -1 }, "invalid-value", "minutes"],
  [{ stars: starsAt([0, Infinity]), minutes: 1 }, "invalid-value", "stars[0].y"],
  [{ stars: [null], minutes: 1 }, "invalid-type", "stars[0]"],
  [[], "invalid-type", ""],
])("refuses bad input (%#)", (problem, code, path) => {
  expect(refusal(() => twirlingTowardsFreedom(problem))).toEqual([code, path]);
});
