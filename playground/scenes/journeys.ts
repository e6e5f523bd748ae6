/** Turns a transport plan over piles into a journey for each stone, to be animated. */
import type { Point, TransportPlan } from "wayfold";
import { between, stoneOffset } from "../ui/art.ts";

export const WALL = -1;

/** The points that a stone passes, from its place in its pile to its place at the end. */
export type Journey = Point[];

export function journeysOf(rows: readonly number[][], moves: TransportPlan["moves"]): Journey[] {
  const width = rows[0].length;
  const before = rows.flat();
  const destinations: number[][] = before.map(() => []);
  const after = before.slice();
  for (const { from, to, amount } of moves) {
    for (let stone = 0; stone < amount; stone++) destinations[from].push(to);
    after[from] -= amount;
    after[to] += amount;
  }

  const landed = before.map(() => 0);
  const place = (cell: number, offset: Point) => ({
    x: (cell % width) + offset.x,
    y: Math.floor(cell / width) + offset.y,
  });
  return before.flatMap((count, cell) => {
    const previous = destinations[cell].length > 0 ? waysFrom(cell, before, width) : [];
    return Array.from({ length: Math.max(0, count) }, (_, rank) => {
      const end = destinations[cell][count - 1 - rank] ?? cell;
      const [first, last] = [stoneOffset(rank, count), stoneOffset(landed[end]++, after[end])];
      const cells = [end];
      while (cells[0] !== cell) cells.unshift(previous[cells[0]]);
      if (cells.length === 1) cells.push(cell);
      return cells.map((passed, step) => place(passed, between(first, last, step / (cells.length - 1))));
    });
  });
}

/** For each cell, the one before it on a shortest walk from `source`. The plan says where stones go, but not how. */
function waysFrom(source: number, cells: readonly number[], width: number): number[] {
  const previous: number[] = [];
  previous[source] = source;
  const queue = [source];
  for (const cell of queue) {
    const x = cell % width;
    for (const next of [x > 0 ? cell - 1 : -1, x < width - 1 ? cell + 1 : -1, cell - width, cell + width]) {
      if ((cells[next] ?? WALL) === WALL || previous[next] !== undefined) continue;
      previous[next] = cell;
      queue.push(next);
    }
  }
  return previous;
}

/** Where a stone is when `share` of the time has passed. Short journeys end sooner. */
export function positionOn(journey: Journey, share: number, longest: number): Point {
  const own = Math.min(1, share / Math.sqrt(journey.length / longest));
  const steps = own * own * (3 - 2 * own) * (journey.length - 1);
  const step = Math.min(Math.floor(steps), journey.length - 2);
  return between(journey[step], journey[step + 1], steps - step);
}
