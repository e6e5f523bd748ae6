import type { ContestCases } from "wayfold/contests";
import { counted } from "../counted.ts";
import { dots, home, label, path, polyline } from "../ui/art.ts";
import { Timeline } from "../ui/timeline.ts";
import { fitted, frame, type Witness } from "./frame.ts";

const MAP_HEIGHT = 280;
const WINDOW_MS = 1000;
const MOST_NUMBERED = 40;
const MOST_ROWS = 16;

export function zombieWitness({ input, result }: ContestCases["zombie-smash"], steps: number): Witness {
  const origin = { x: 0, y: 0 };
  const { place } = fitted([origin, ...input], MAP_HEIGHT);
  const smashes = result.smashes.slice(0, steps);
  const smashedAt = new Map(smashes.map(({ zombie, time }) => [zombie, time]));
  const smashed = smashes.map(({ zombie }) => place(input[zombie]));
  const numbered = input.length <= MOST_NUMBERED;
  const size = numbered ? 20 : 6;
  const layers = [
    path("line first", polyline([place(origin), ...smashed]), numbered ? 2 : 1),
    path("line missed faint", dots(input.filter((_, zombie) => !smashedAt.has(zombie)).map(place)), size),
    path("line first", dots(smashed), size),
    ...(numbered
      ? input.map((at, zombie) => label(place(at), zombie + 1, 11, smashedAt.has(zombie) ? "inverse strong" : ""))
      : []),
    home(place(origin), 26),
  ];
  const pictures: Element[] = [frame(layers, MAP_HEIGHT)];

  if (input.length > 0 && input.length <= MOST_ROWS) {
    const rows = input.map(({ time }, zombie) => {
      const at = smashedAt.get(zombie);
      const label = `Zombie ${zombie + 1}`;
      const window = [time, time + WINDOW_MS] as const;
      if (at === undefined)
        return { label, window, look: "missed", remark: smashes.length < result.answer ? "" : "escapes" };
      return { label, window, look: "first", service: [at, at] as const, remark: `${at.toLocaleString("en")} ms` };
    });
    const times = rows.flatMap(({ window }) => window);
    const span = [Math.min(...times), Math.max(...times)] as const;
    const timeline = new Timeline();
    timeline.draw(
      rows.sort((a, b) => a.window[0] - b.window[0]),
      span,
      span,
    );
    pictures.push(timeline.element);
  }
  return { pictures, caption: `${result.answer} of ${counted(input.length, "zombie")} smashed, along the blue line.` };
}
