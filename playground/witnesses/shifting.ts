import type { Point } from "wayfold";
import type { ContestCases } from "wayfold/contests";
import { counted } from "../counted.ts";
import { arrowhead, between, dots, label, path } from "../ui/art.ts";
import { frame, HEIGHT, WIDTH, type Witness } from "./frame.ts";

const MOST_CLEARINGS = 120;
const MOST_COUNTED = 12;

/** The clearings in a ring, with each path as thick as the logarithm of how often it is taken. */
export function shiftingWitness({ input, result }: ContestCases["shifting-paths"], steps: number): Witness {
  const count = input.length + 1;
  const ending =
    result.deadClearing === null
      ? `The walk reaches clearing ${count} after ${counted(BigInt(result.answer), "path")}.`
      : `The walk enters clearing ${result.deadClearing}, from which ${count} cannot be reached.`;
  if (count > MOST_CLEARINGS) return { pictures: [], caption: `${ending} There are too many clearings to draw.` };

  const radius = Math.min(14, 400 / count);
  const spot = (clearing: number, outwards = 0): Point => {
    const angle = (2 * Math.PI * (clearing - 1)) / count;
    return {
      x: WIDTH / 2 - (WIDTH / 2 - 56 + outwards) * Math.cos(angle),
      y: HEIGHT / 2 - (HEIGHT / 2 - 50 + outwards) * Math.sin(angle),
    };
  };
  const busiest = Math.max(2, ...result.taken.flat().map(Number));
  const counts: SVGElement[] = [];
  const paths = input.flatMap((exits, index) =>
    ["first", "second"].flatMap((color, side) => {
      const taken = index < steps ? Number(result.taken[index][side]) : 0;
      const from = spot(index + 1);
      const to = spot(exits[side]);
      const ahead = (exits[side] - index - 1 + count) % count;
      // A path that skips clearings bends into the ring, so as not to run through them.
      const inwards = (ahead <= count / 2 ? -1 : 1.8) * (0.06 + 0.1 * side);
      const bend = ahead === 1 || ahead === count - 1 ? 0.12 + 0.14 * side : inwards;
      const [near, far] = ahead === 0 ? loop(from, spot(index + 1, 36 + 16 * side)) : bow(from, to, bend);
      const edge = (beyond: number) => between(to, far, (radius + beyond) / Math.hypot(far.x - to.x, far.y - to.y));
      const [tip, end] = [edge(1), edge(radius / 2)];
      const look = taken === 0 ? `${color} faint` : color;
      const middle = between(between(from, end, 0.5), between(near, far, 0.5), 0.75);
      if (taken > 0 && count <= MOST_COUNTED) counts.push(label(middle, taken, 12, "haloed strong"));
      const curve = `M${from.x} ${from.y}C${near.x} ${near.y} ${far.x} ${far.y} ${end.x} ${end.y}`;
      return [
        path(`line ${look}`, curve, 0.8 + (2.4 * Math.log1p(taken)) / Math.log1p(busiest)),
        arrowhead(look, far, tip, 3 + radius * 0.6),
      ];
    }),
  );
  const clearings = Array.from({ length: count }, (_, index) => {
    const look = index + 1 === result.deadClearing ? "red" : index + 1 === count ? "third" : "inked";
    return [
      path(`line ${look}`, dots([spot(index + 1)]), 2 * radius),
      label(spot(index + 1), index + 1, radius, "inverse strong"),
    ];
  });
  const key = "Left paths are blue and right paths orange, thicker the more often they are taken.";
  return { pictures: [frame([...paths, ...clearings.flat(), ...counts])], caption: `${ending} ${key}` };
}

/** The control points of a curve that bends to one side by `bend` of its length. */
function bow(from: Point, to: Point, bend: number): Point[] {
  return [1 / 3, 2 / 3].map((share) => {
    const { x, y } = between(from, to, share);
    return { x: x + (to.y - from.y) * bend, y: y - (to.x - from.x) * bend };
  });
}

/** The control points of a curve that leaves a clearing towards `apex` and comes back. */
function loop(from: Point, apex: Point): Point[] {
  return [0.8, -0.8].map((spread) => ({
    x: apex.x + (apex.y - from.y) * spread,
    y: apex.y - (apex.x - from.x) * spread,
  }));
}
