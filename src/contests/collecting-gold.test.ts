import { expect, test } from "vitest";
import { collectingGold } from "./collecting-gold.ts";
import { canStep, forSeeds, refusal, replayGold, times } from "./testing.ts";

/** Breadth-first search on (cell, gold collected); null if some gold cannot be reached. */
function searchStates(rows, constants) {
  const cells = rows.flatMap((row, y) => [...row].map((symbol, x) => ({ x, y, symbol })));
  const gold = cells.filter(({ symbol }) => symbol === "g");
  const bits = cells.map((cell) => (cell.symbol === "g" ? 1 << gold.indexOf(cell) : 0));
  const neighbours = cells.map((from) => [...cells.keys()].filter((to) => canStep(rows, from, cells[to], constants)));
  const start = cells.findIndex(({ symbol }) => symbol === "x");
  const moves = new Map([[start, 0]]);
  for (const [state, count] of moves) {
    for (const next of neighbours[state & 255]) {
      const reached = (((state >> 8) | bits[next]) << 8) | next;
      if (!moves.has(reached)) moves.set(reached, count + 1);
    }
  }
  return moves.get(((2 ** gold.length - 1) << 8) | start) ?? null;
}

function solved(rows, constants?) {
  const result = collectingGold(rows, constants);
  replayGold(rows, result, constants);
  return result.answer;
}

test("agrees with a search over cells and collected sets, with and without walls", () => {
  forSeeds(300, (between) => {
    const [height, width] = [between(1, 6), between(1, 7)];
    const cells = times(height * width, () => ".");
    for (const symbol of `${"#".repeat(between(0, 1) * 8)}${"g".repeat(between(0, 7))}x`) {
      cells[between(0, cells.length - 1)] = symbol;
    }
    const rows = times(height, (y) => cells.slice(y * width, (y + 1) * width).join(""));
    const constants = [{}, { moves: 4 }, { cutCorners: true }][between(0, 2)];
    const expected = searchStates(rows, constants);
    if (expected === null) expect(() => solved(rows, constants)).toThrow("walls cut this gold off");
    else expect(solved(rows, constants)).toBe(expected);
  });
});

test("no gold takes no moves, even on one cell", () => {
  expect(collectingGold(["x"])).toEqual({ answer: 0, gold: [], walk: [{ x: 0, y: 0 }] });
  expect(solved(["..", ".x"])).toBe(0);
});

test("the leg home counts, and four directions have their own distance", () => {
  const rows = ["x..", "...", "..g"];
  expect([solved(rows), solved(rows, { moves: 4 })]).toEqual([4, 8]);
});

test("the set of gold collected matters, not only its size", () => {
  expect(solved(["g....gxg....g"])).toBe(24);
});

test("takes more gold than the judge does", () => {
  expect(solved(["xggggg", "g....g", "g....g", "g....g", "gggggg"])).toBe(18);
  expect(solved(["xggggggg", ...times(5, () => "gggggggg")], { moves: 4 })).toBe(48);
});

test.each([
  [["x.", "g"], "invalid-type", "rows[1]"],
  [["..", "g."], "missing-field", "rows"],
  [[], "missing-field", "rows"],
  [["x.", ".x"], "conflict", "rows[1][1]"],
  [["x.", "G."], "invalid-value", "rows[1][0]"],
  [["xg#g"], "conflict", "rows[0][3]"],
  [[["x"]], "invalid-type", "rows[0]"],
  ["x.g", "invalid-type", "rows"],
  [[`x${"g".repeat(1000)}`], "too-large", "rows"],
])("refuses bad rows (%#)", (rows, code, path) => {
  expect(refusal(() => collectingGold(rows))).toEqual([code, path]);
});

test("refuses bad constants", () => {
  expect(refusal(() => collectingGold(["xg"], { moves: 6 }))).toEqual(["invalid-value", "constants.moves"]);
  expect(refusal(() => collectingGold(["xg"], { move: 4 }))).toEqual(["unknown-field", "constants.move"]);
});
