import type { Point } from "wayfold";
import type { ContestCases } from "wayfold/contests";
import { formatCost } from "wayfold/render";
import { counted } from "../counted.ts";
import { arrowhead, dots, home, label, path, polyline } from "../ui/art.ts";
import { fitted, frame, type Witness } from "./frame.ts";

const MOST_TURNS = 12;
const CHORDS = 16;

/** Each quarter turn as an arc about its star. */
export function twirlingWitness({ input, result }: ContestCases["twirling-towards-freedom"], steps: number): Witness {
  const origin = { x: 0, y: 0 };
  const turns = Math.min(result.turns, MOST_TURNS);
  const flight = [origin];
  for (let turn = 0; turn < turns; turn++) {
    const [star, from] = [input.stars[result.cycle[turn % 4]], flight[flight.length - 1]];
    for (let chord = 1; chord <= CHORDS; chord++) flight.push(turned(from, star, (chord / CHORDS) * (Math.PI / 2)));
  }

  const { place } = fitted([...flight, ...input.stars]);
  const line = flight.map(place);
  const halts = Array.from({ length: Math.min(turns, steps) }, (_, turn) => line[(turn + 1) * CHORDS]);
  const layers = [
    path("line missed faint", dots(input.stars.map(place)), input.stars.length > 100 ? 2 : 6),
    path("line gilt", dots(result.cycle.map((star) => place(input.stars[star]))), 9),
    path("line first", polyline(line.slice(0, steps * CHORDS + 1)), 2),
    ...halts.map((_, turn) => arrowhead("first", line[(turn + 0.5) * CHORDS - 1], line[(turn + 0.5) * CHORDS], 10)),
    path("line first", dots(halts), 16),
    ...halts.map((halt, turn) => label(halt, turn + 1, 10, "inverse strong")),
    home(place(origin), 18),
  ];
  const end = `(${result.end.x}, ${result.end.y}), ${formatCost(result.answer)} from the origin`;
  const cut = turns < result.turns ? ` The first ${turns} are drawn; the rest use the same stars.` : "";
  return {
    pictures: [frame(layers)],
    caption: `After ${counted(result.turns, "quarter turn")} about the gold stars you are at ${end}.${cut}`,
  };
}

/** Clockwise. */
function turned(point: Point, about: Point, angle: number): Point {
  const [dx, dy, cos, sin] = [point.x - about.x, point.y - about.y, Math.cos(angle), Math.sin(angle)];
  return { x: about.x + dx * cos + dy * sin, y: about.y - dx * sin + dy * cos };
}
