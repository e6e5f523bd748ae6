import { expect, test } from "vitest";
import { spreadStones } from "./spread-stones.ts";
import { forSeeds, refusal, replayStones, times } from "./testing.ts";

function solved(grid) {
  const result = spreadStones(grid);
  replayStones(grid, result);
  return result.answer;
}

/** The moves of every board, by one breadth-first search from the finished one. A board is its digits. */
function searchBoards(height, width) {
  const moves = new Map([["1".repeat(height * width), 0]]);
  for (const [board, count] of moves) {
    for (let from = 0; from < board.length; from++) {
      if (board[from] === "0") continue;
      const sideways = [from % width > 0 ? from - 1 : -1, (from + 1) % width > 0 ? from + 1 : -1];
      for (const to of [...sideways, from - width, from + width].filter((cell) => board[cell] !== undefined)) {
        const stones = [...board].map(Number);
        stones[from]--;
        stones[to]++;
        const next = stones.join("");
        if (!moves.has(next)) moves.set(next, count + 1);
      }
    }
  }
  return moves;
}

test.each([
  [3, 3, 24_310],
  [2, 3, 462],
  [5, 1, 126],
])("agrees with a search over whole boards on every %i by %i grid", (height, width, count) => {
  const boards = [...searchBoards(height, width)];
  const gridOf = (board) => times(height, (y) => times(width, (x) => Number(board[y * width + x])));
  expect(boards).toHaveLength(count);
  expect(boards.filter(([board, moves]) => solved(gridOf(board)) !== moves)).toEqual([]);
});

test("on both sides of the switch to transport, equal rows cost the surplus that crosses each side", () => {
  forSeeds(100, (between) => {
    const [height, width] = [between(1, 8), between(2, 14)];
    const row = times(width, () => 0);
    for (let stone = 0; stone < width; stone++) row[between(0, between(0, width - 1))]++;
    const surpluses = row.map((_, x) => row.slice(0, x).reduce((sum, stones) => sum + stones - 1, 0));
    const crossings = surpluses.reduce((sum, surplus) => sum + Math.abs(surplus), 0);
    expect(solved(times(height, () => Int32Array.from(row)))).toBe(height * crossings);
  });
});

test("a pile in the corner of a large board", () => {
  expect(solved(times(30, (y) => times(30, (x) => (x + y === 0 ? 900 : 0))))).toBe(900 * 29);
});

test("the published example holds ten stones; its valid neighbour takes 4 moves", () => {
  expect(() => solved(JSON.parse("[[2,0,1],[1,0,1],[0,3,2]]"))).toThrow("expected 9 stones, one a cell, found 10");
  expect(solved(JSON.parse("[[2,0,1],[1,0,1],[0,2,2]]"))).toBe(4);
});

test("no diagonal moves, no nearest stone first, and perhaps nothing to do", () => {
  expect(solved(JSON.parse("[[2,1],[1,0]]"))).toBe(2);
  expect(solved([[2, 1, 0, 2, 0]])).toBe(3);
  expect(spreadStones([[1]])).toEqual({ answer: 0, moves: [] });
});

test.each([
  [[], "invalid-value", "grid"],
  [[[1, 1], [2]], "invalid-type", "grid[1][1]"],
  [[[3, -1]], "invalid-value", "grid[0][1]"],
  [[[1.5, 0.5]], "invalid-value", "grid[0][0]"],
  [[["1"]], "invalid-type", "grid[0][0]"],
  [[1], "invalid-type", "grid[0]"],
  [times(200, () => new Uint8Array(200)), "too-large", "grid"],
])("refuses a bad grid (%#)", (grid, code, path) => {
  expect(refusal(() => spreadStones(grid))).toEqual([code, path]);
});
