import type { ContestCases } from "wayfold/contests";
import { formatCost } from "wayfold/render";
import { counted } from "../counted.ts";
import { label, path } from "../ui/art.ts";
import { frame, HEIGHT, WIDTH, type Witness } from "./frame.ts";

const PLOT = { left: 52, top: 36, width: WIDTH - 72, height: HEIGHT - 84 };
const MOST_SEPARATE = 60;

/** A bar for each activity done, in order, as tall as its chance of leaving the neighbour awake. */
export function upstairsWitness({ input, result }: ContestCases["upstairs-downstairs"], steps: number): Witness {
  const total = result.sequence.reduce((sum, { times }) => sum + times, 0);
  const step = PLOT.width / total;
  const bottom = PLOT.top + PLOT.height;
  const shares = [0, 0.5, 1];
  const rules = shares.map((share) => `M${PLOT.left} ${bottom - share * PLOT.height}h${PLOT.width}`).join("");
  const labels = shares.map((share) =>
    label({ x: PLOT.left - 24, y: bottom - share * PLOT.height }, `${100 * share}%`, 11, "muted"),
  );

  let bars = "";
  let left = PLOT.left;
  for (const { activity, times } of result.sequence.slice(0, steps)) {
    const tall = Math.max(1, input.activities[activity].probability * PLOT.height);
    const [count, width, gap] = total <= MOST_SEPARATE ? [times, step, step / 12] : [1, step * times, 0];
    for (let bar = 0; bar < count; bar++)
      bars += `M${left + bar * width + gap} ${bottom}v${-tall}h${width - 2 * gap}v${tall}z`;
    const x = left + (step * times) / 2;
    if (step * times >= 30)
      labels.push(
        label({ x, y: bottom + 15 }, `#${activity + 1}`, 12, "strong"),
        label({ x, y: bottom + 31 }, `×${times}`, 11, "muted"),
      );
    left += step * times;
  }
  const title = label({ x: WIDTH / 2, y: 17 }, "The chance that he is awake after each activity", 12, "muted");
  const caption = `In this order, ${counted(total, "step")} wake the neighbour with a chance of ${formatCost(100 * result.answer)}%, the least possible.`;
  return { pictures: [frame([path("rules", rules), path("head first", bars), title, ...labels])], caption };
}
