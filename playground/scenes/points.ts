/** Scatter thousands of points, and watch their tour and its gap close. */
import type { Point } from "wayfold";
import type { Saved } from "../link.ts";
import { FIELD, scatter } from "../scatter.ts";
import { Bench, THREADS } from "../ui/bench.ts";
import { button, row, segments } from "../ui/controls.ts";
import { darkMode, html } from "../ui/dom.ts";
import { GapChart } from "../ui/gap-chart.ts";
import { layout, type Scene } from "../ui/layout.ts";

const EXAMPLE: Saved<"points"> = { view: "points", count: 10_000, pattern: "rings", seed: 1 };
const TIME_LIMIT_MS = 30_000;
const MARGIN = 0.015;
/** One long path takes far longer to paint than the same line in pieces. */
const PIECE = 250;

export function pointsScene(): Scene<"points"> {
  let seed: number | undefined;
  let points: Point[] = [];
  let order: readonly number[] = [];
  let stale = false;

  const counts = [200, 1000, 10_000, 100_000].map((count) => [count, count.toLocaleString("en")] as const);
  const count = segments("Points", counts, start);
  const pattern = segments(
    "Pattern",
    [
      ["even", "Even"],
      ["towns", "Towns"],
      ["rings", "Rings"],
    ],
    start,
  );
  const canvas = html("canvas", { class: "field-of-points", role: "img", "aria-label": "The points and their tour" });
  const chart = new GapChart();
  const bench = new Bench((desk) => desk.call("link", saved()));
  const stop = button("Stop", () => bench.stop());
  bench.onBusy = (busy) => {
    stop.disabled = !busy;
  };
  new ResizeObserver(redraw).observe(canvas);
  darkMode().addEventListener("change", redraw);

  function saved(): Saved<"points"> {
    return { view: "points", count: count.value, pattern: pattern.value, seed: seed ?? 0 };
  }

  function open(state: Saved<"points">): void {
    count.value = state.count;
    pattern.value = state.pattern;
    seed = state.seed;
    start();
  }

  function start(): void {
    const recipe = saved();
    [points, order] = [scatter(recipe), []];
    chart.reset();
    redraw();
    bench.run({
      load: (desk) => desk.call("scatter", recipe),
      search: { timeLimitMs: TIME_LIMIT_MS, threads: THREADS },
      live: true,
      onReport(report) {
        chart.add(report);
        if (report.plan && "order" in report.plan) order = report.plan.order;
        redraw();
      },
    });
  }

  function redraw(): void {
    if (stale) return;
    stale = true;
    requestAnimationFrame(() => {
      stale = false;
      drawTour(canvas, points, order);
    });
  }

  const again = button("Scatter", () => open({ ...saved(), seed: Math.floor(Math.random() * 2 ** 32) }), "primary");
  return {
    element: layout({
      title: "Tour thousands of points",
      blurb: "The tour shortens while a true lower bound rises to meet it. Stop at any time and keep the best so far.",
      tools: [row(count.element, pattern.element), row(again, stop)],
      stage: [canvas],
      result: bench.result.element,
      cards: [chart.element, bench.share.element],
    }),
    enter(state) {
      if (state !== undefined || seed === undefined) open(state ?? EXAMPLE);
    },
    leave: () => bench.stop(),
  };
}

/** The tour, or the bare points while there is none. A larger y is higher, as in a saved picture. */
function drawTour(canvas: HTMLCanvasElement, points: readonly Point[], order: readonly number[]): void {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (pen === null || canvas.width === 0) return;
  const scale = (canvas.width * (1 - 2 * MARGIN)) / FIELD.width;
  pen.setTransform(scale, 0, 0, -scale, canvas.width * MARGIN, (canvas.height + FIELD.height * scale) / 2);
  const width = Math.min(32, Math.sqrt((FIELD.width * FIELD.height) / points.length) / 6);
  pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).color;
  pen.lineWidth = width;
  pen.lineJoin = "bevel";
  if (order.length === 0 || points.length <= 1000) {
    for (const { x, y } of points) pen.fillRect(x - 1.5 * width, y - 1.5 * width, 3 * width, 3 * width);
  }
  for (let first = 0; first < order.length; first += PIECE) {
    pen.beginPath();
    for (let at = first; at <= Math.min(first + PIECE, order.length); at++) {
      const { x, y } = points[order[at % order.length]];
      pen.lineTo(x, y);
    }
    pen.stroke();
  }
}
