/** The cost and the bound of a running search, closing on each other. */
import type { Point } from "wayfold";
import type { Report } from "../worker/tasks.ts";
import { path, polyline } from "./art.ts";
import { fill, html, svg } from "./dom.ts";
import { card } from "./layout.ts";

const WIDTH = 280;
const HEIGHT = 110;
/** A search that ends sooner gets no chart. */
const SHORTEST_MS = 500;

export class GapChart {
  readonly element: HTMLElement;
  private readonly picture = svg("svg", { viewBox: `-2 -2 ${WIDTH + 4} ${HEIGHT + 4}`, "aria-hidden": "true" });
  private samples: { time: number; cost: number; bound: number }[] = [];

  constructor() {
    const key = (look: string, words: string) => html("span", {}, html("i", { class: `swatch line ${look}` }), words);
    const keys = html("p", { class: "keys" }, key("first", "Best plan"), key("second", "Bound"));
    this.element = card("The plan and its bound, over time", html("div", { class: "chart" }, this.picture), keys);
    this.reset();
  }

  reset(): void {
    this.samples = [];
    this.element.hidden = true;
  }

  add({ outcome, elapsedMs }: Report): void {
    const { cost, bound } = outcome.prizeBound ? { cost: outcome.prize, bound: outcome.prizeBound } : outcome;
    if (typeof cost !== "number" || bound === null) return;
    const { samples } = this;
    // Figures hold until the next report, so the lines are steps.
    if (samples.length > 0) samples.push({ ...samples[samples.length - 1], time: elapsedMs });
    samples.push({ time: elapsedMs, cost, bound });
    if (elapsedMs - samples[0].time < SHORTEST_MS) return;

    // The first figures are far out. The scale follows the latest gap, and they run off its edges.
    const reach = Math.max(2.5 * Math.abs(cost - bound), 0.004 * Math.abs(cost)) || 1;
    const line = (figure: "cost" | "bound"): Point[] =>
      samples.map((sample) => ({
        x: (sample.time / elapsedMs) * WIDTH,
        y: HEIGHT * Math.max(-9, Math.min(9, 0.5 - (sample[figure] - (cost + bound) / 2) / reach / 2)),
      }));
    const [costs, bounds] = [line("cost"), line("bound")];
    const band = path("band first", polyline([...costs, ...bounds.toReversed()]));
    fill(this.picture, band, path("line first", polyline(costs), 2), path("line second", polyline(bounds), 2));
    this.element.hidden = false;
  }
}
