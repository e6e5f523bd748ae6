/** Plans a drawing stage by stage, each from where the pen has come to. */
import { WayfoldError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import type { Drawing } from "../formats/drawing/types.ts";
import { placeOfStop } from "../model/tour/stops.ts";
import type { TourPlan, TourProblem } from "../model/tour/types.ts";
import { solve } from "../pool/solve.ts";
import type { SolveOptions } from "../pool/types.ts";
import type { Point } from "../space/types.ts";
import { note } from "./terminal.ts";

const HOME = 0;
/** Parted into many tours, this many paths take about ten seconds. */
const MANY_PATHS = 20_000;

export async function planDrawing(problem: TourProblem, { stages }: Drawing, options: SolveOptions): Promise<TourPlan> {
  const { start = HOME, end } = problem;
  if (start !== HOME) throw new WayfoldError("conflict", "--start", "a drawing starts at the corner of its page");
  if (end !== "any" && end !== "start" && end !== HOME)
    throw new WayfoldError("conflict", "--end", 'for a drawing, give "start" or "any"');
  const stops = Array.from(problem.stops ?? []);
  const closed = end !== "any";
  const listed = measured(stops, [...stops.keys()], [], closed);
  const { timeLimitMs, signal } = options;
  if (stages.length === 1) {
    const plan = await solve({ ...problem, kind: "tour" }, options);
    return (plan.cost ?? Infinity) <= listed.cost ? plan : { ...listed, bound: Math.min(plan.bound ?? 0, listed.cost) };
  }
  if (options.prove) throw new WayfoldError("conflict", "--prove", "is for a drawing of one layer and one colour");

  if (stops.length > MANY_PATHS && timeLimitMs === undefined)
    note(`layers and overlaps part this drawing into ${counted(stages.length, "tour")}; --time 10 limits the wait`);
  const deadline = performance.now() + (timeLimitMs ?? Infinity);
  const order = [HOME];
  const reversed = new Set<number>();
  for (const stage of stages) {
    const last = order[order.length - 1];
    const pen = placeOfStop(stops[last], !reversed.has(last)) as Point;
    const home = closed && stage === stages.at(-1) ? [stops[HOME]] : [];
    const share = (Math.max(0, deadline - performance.now()) * stage.length) / (stops.length - order.length);
    const plan = await solve(
      {
        ...problem,
        kind: "tour",
        stops: [pen, ...stage.map((stop) => stops[stop]), ...home],
        end: home.length > 0 ? stage.length + 1 : "any",
      },
      {
        ...options,
        bound: false,
        onProgress: undefined,
        // After Ctrl-C, the stages that are left get a first tour each.
        ...(signal?.aborted ? { signal: undefined, timeLimitMs: 0 } : { timeLimitMs: timeLimitMs && share }),
      },
    );
    const taken = plan.cost === null ? stage : plan.order.slice(1, stage.length + 1).map((stop) => stage[stop - 1]);
    for (const stop of taken) order.push(stop);
    for (const stop of plan.reversed ?? []) reversed.add(stage[stop - 1]);
  }
  const sorted = measured(stops, order, [...Int32Array.from(reversed).sort()], closed);
  return sorted.cost < listed.cost ? sorted : listed;
}

function measured(stops: unknown[], order: number[], reversed: number[], closed: boolean) {
  const backwards = new Set(reversed);
  const legs = (closed ? [...order.slice(1), HOME] : order.slice(1)).map((stop, leg) => {
    const from = placeOfStop(stops[order[leg]], !backwards.has(order[leg])) as Point;
    const to = placeOfStop(stops[stop], backwards.has(stop)) as Point;
    return Math.hypot(to.x - from.x, to.y - from.y);
  });
  const cost = legs.reduce((sum, leg) => sum + leg, 0);
  return { status: "feasible" as const, cost, bound: 0, order, legs, reversed };
}
