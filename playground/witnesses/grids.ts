/** The two witnesses that lie on a grid. */
import type { Point } from "wayfold";
import type { ContestCases } from "wayfold/contests";
import { counted } from "../counted.ts";
import {
  arrowhead,
  between,
  blocks,
  cellsWhere,
  coin,
  dots,
  floor,
  gridBox,
  home,
  label,
  path,
  polyline,
  stoneOffset,
  trail,
} from "../ui/art.ts";
import { picture, type Witness } from "./frame.ts";

const MOST_CELLS = 10_000;
const TOO_LARGE = "The grid is too large to draw.";

export function goldWitness({ input, result }: ContestCases["collecting-gold"], steps: number): Witness {
  const [width, height] = [input[0].length, input.length];
  const caption = `${counted(result.answer, "move")} to collect ${counted(result.gold.length, "piece")} of gold and return.`;
  if (width * height > MOST_CELLS) return { pictures: [], caption: `${caption} ${TOO_LARGE}` };
  const walls = blocks(
    "wall",
    cellsWhere(input, (cell) => cell === "#"),
  );
  const reached = [...result.gold, result.walk[0]]
    .slice(0, steps)
    .reduce((left, goal) => result.walk.findIndex(({ x, y }, step) => step > left && x === goal.x && y === goal.y), 0);
  const coins = result.gold.map((at, index) => coin(at, index + 1));
  return {
    pictures: [
      picture(
        gridBox(width, height),
        floor(width, height),
        walls,
        trail(result.walk.slice(0, reached + 1)),
        ...coins,
        home(result.walk[0]),
      ),
    ],
    caption,
  };
}

export function stonesWitness({ input, result }: ContestCases["spread-stones"], steps: number): Witness {
  const [width, height] = [input[0].length, input.length];
  const caption = `${counted(result.answer, "move")}. Each arrow counts the stones that cross it.`;
  if (width * height > MOST_CELLS / 10)
    return { pictures: [], caption: `${counted(result.answer, "move")}. ${TOO_LARGE}` };

  const crossings = new Map<string, { from: Point; to: Point; stones: number }>();
  for (const move of result.moves.slice(0, steps)) {
    const key = JSON.stringify(move);
    crossings.set(key, { ...move, stones: (crossings.get(key)?.stones ?? 0) + 1 });
  }
  const arrows = [...crossings.values()].flatMap(({ from, to, stones }) => {
    const [tail, middle, tip] = [0.34, 0.48, 0.68].map((share) => between(from, to, share));
    const beside = from.x === to.x ? { x: middle.x + 0.13, y: middle.y } : { x: middle.x, y: middle.y - 0.14 };
    const shaft = path("line second", polyline([tail, between(from, to, 0.6)]), 0.03);
    return [shaft, arrowhead("second", from, tip, 0.13), label(beside, stones, 0.15, "haloed strong")];
  });
  const stones = cellsWhere(input, (count) => count > 0).flatMap(({ x, y }) =>
    Array.from({ length: input[y][x] }, (_, rank) => {
      const offset = stoneOffset(rank, input[y][x]);
      return { x: x + offset.x * 0.85, y: y + offset.y * 0.85 };
    }),
  );
  return {
    pictures: [
      picture(gridBox(width, height), floor(width, height), path("line first", dots(stones), 0.15), ...arrows),
    ],
    caption,
  };
}
