import type { Point } from "wayfold";
import type { ContestCases } from "wayfold/contests";
import { counted } from "../counted.ts";
import { dots, path } from "../ui/art.ts";
import { svg } from "../ui/dom.ts";
import { fitted, frame, WIDTH, type Witness } from "./frame.ts";

/** Rings narrower than this, in pixels, are not drawn. */
const THINNEST_RING = 2;

/** The tiles that were found, over the floor that the centre implies. */
export function xenoWitness({ input, result }: ContestCases["xeno-archaeology"], steps: number): Witness {
  const { centre } = result;
  const points: readonly Point[] = centre === null ? input : [centre, ...input];
  const { place, scale } = fitted(
    points.flatMap(({ x, y }) => [
      { x: x - 1, y: y - 1 },
      { x: x + 1, y: y + 1 },
    ]),
  );
  const layers: SVGElement[] = [];
  const ringed = centre !== null && scale >= THINNEST_RING;
  if (ringed) {
    const { x, y } = place(centre);
    const square = (half: number) => `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;
    const rings = Array.from({ length: Math.ceil(WIDTH / scale) }, (_, ring) => square(Math.max(ring, 1e-6) * scale));
    for (const [parity, color] of ["first", "red"].entries()) {
      layers.push(path(`line tiles wash ${color}`, rings.filter((_, ring) => ring % 2 === parity).join(""), scale));
    }
  }
  for (const [symbol, color] of [
    [".", "first"],
    ["#", "red"],
  ]) {
    layers.push(
      path(
        `line tiles ${color}`,
        dots(
          input
            .slice(0, centre === null ? undefined : steps)
            .filter((tile) => tile.colour === symbol)
            .map(place),
        ),
        Math.max(5, scale * 0.84),
      ),
    );
  }
  if (centre === null)
    return { pictures: [frame(layers)], caption: `No centre fits these ${counted(input.length, "tile")}.` };

  const { x, y } = place(centre);
  layers.push(svg("circle", { class: "coin", cx: x, cy: y, r: Math.max(5, scale * 0.3) }));
  const caption = `Rings round (${centre.x}, ${centre.y}), the gold dot, give each of ${counted(input.length, "tile")} its colour.`;
  return {
    pictures: [frame(layers)],
    caption: ringed ? caption : `${caption} At this scale they are too thin to draw.`,
  };
}
