/** Scatter thousands of points, and watch their tour and its bound close in. */

import { MapView } from "../map/map.ts";
import { packed } from "../map/types.ts";
import { scatter } from "../scatter.ts";
import type { Saved } from "../state/schemas.ts";
import type { Store } from "../state/store.ts";
import { Bench, THREADS } from "../ui/bench.ts";
import { button, type Choice, row, segments } from "../ui/controls.ts";
import { GapChart } from "../ui/gap-chart.ts";
import { layout, type Scene } from "../ui/layout.ts";

export const EXAMPLE_POINTS: Saved<"points"> = { view: "points", count: 10_000, pattern: "rings", seed: 1 };
const TIME_LIMIT_MS = 30_000;

export function pointsScene(store: Store): Scene {
  let shown: Saved<"points"> | undefined;
  const state = () => store.get("points");

  const counts = [200, 1000, 10_000, 100_000].map((count) => [count, count.toLocaleString("en")] as const);
  const count: Choice<number> = segments("Points", counts, () => store.commit({ ...state(), count: count.value }));
  const pattern: Choice<Saved<"points">["pattern"]> = segments(
    "Pattern",
    [
      ["even", "Even"],
      ["towns", "Towns"],
      ["rings", "Rings"],
    ],
    () => store.commit({ ...state(), pattern: pattern.value }),
  );
  const map = new MapView("The points and their tour", { describe: (point) => [`Point ${point}`] });
  const chart = new GapChart();
  const bench = new Bench(state);
  const stop = button("Stop", () => bench.stop());
  bench.onBusy = (busy) => {
    stop.disabled = !busy;
  };

  function show(): void {
    if (shown === state()) return;
    const recipe = state();
    [shown, count.value, pattern.value] = [recipe, recipe.count, recipe.pattern];
    // A larger y is higher, as in a saved picture.
    const points = scatter(recipe);
    const [xs, ys] = [Float64Array.from(points, ({ x }) => x), Float64Array.from(points, ({ y }) => -y)];
    const [looks, ranks] = [new Int32Array(points.length), new Int32Array(points.length)];
    map.show({ xs, ys });
    chart.reset();
    bench.run({
      load: (worker) => worker.call("scatter", recipe),
      search: { timeLimitMs: TIME_LIMIT_MS, threads: THREADS },
      live: true,
      onReport(report) {
        if (recipe !== shown) return;
        chart.add(report);
        const order = report.plan && "order" in report.plan ? report.plan.order : [];
        const line: number[] = [];
        for (const point of order.concat(order.slice(0, 1))) line.push(xs[point], ys[point]);
        if (order.length > 0) map.draw({ tracks: [{ lines: packed([line]), look: 0 }], looks, ranks });
      },
    });
  }

  const again = button(
    "Scatter",
    () => store.commit({ ...state(), seed: Math.floor(Math.random() * 2 ** 32) }),
    "primary",
  );
  return {
    element: layout({
      title: "Tour thousands of points",
      blurb: "The tour shortens while a true lower bound rises to meet it. Stop at any time and keep the best so far.",
      tools: [row(count.element, pattern.element), row(again, stop)],
      stage: [map.element],
      result: bench.result.element,
      cards: [chart.element, bench.share.element],
    }),
    show,
    leave: () => bench.stop(),
  };
}
