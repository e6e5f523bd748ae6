/** Loads an instance into the search kernel, kernels/schedule, and carries routes in and out of it. */
import { binary } from "../../core/generated/schedule.ts";
import { Kernel } from "../../core/kernel.ts";
import type { Survey } from "../bounds/survey.ts";
import type { DraftRoute, Score } from "../draft.ts";
import { type Instance, MOST_TABLED_SITES } from "../instance.ts";
import { formulaOf } from "./formula.ts";
import { Neighbours } from "./neighbours.ts";

interface Exports {
  openProblem(stops: number, fleets: number, sites: number, neighbours: number, minimizeFinish: boolean): void;
  addStop(open: number, close: number, service: number, load: number, prize: number, required: number): void;
  addBreaks(stop: number, count: number): number;
  admitStop(stop: number, roundTrip: number): void;
  addFleet(count: number, start: number, end: number, ...limits: number[]): void;
  useTable(): number;
  closeTable(): void;
  useFormula(index: number, points: number, scale: number, bias: number): number;
  useMeasure(symmetric: boolean): void;
  openSearch(routes: number, rounding: number, seed: number): void;
  beginBuild(): void;
  build(effort: number): number;
  recount(): void;
  pursue(aim: number, priceWeight: number): void;
  setPrices(load: number, late: number, target: number): void;
  anneal(temperature: number, effort: number): number;
  pack(): number;
  unpack(length: number): void;
  shareWithinCapacity: WebAssembly.Global;
  parcel: WebAssembly.Global;
  best: WebAssembly.Global;
  current: WebAssembly.Global;
}

export class SearchKernel {
  readonly exports: Exports;
  private readonly parcel: Int32Array;
  private readonly scores: { best: Float64Array; current: Float64Array };

  constructor(instance: Instance, survey: Survey, seed: number) {
    const { stopCount, fleets, model, table, required, prize, firstBreak } = instance;
    const neighbours = new Neighbours(instance, survey);
    const { exports, memory } = new Kernel<Exports>(binary, {
      problem: {
        measure: (from: number, to: number) => instance.cost(from, to),
        findNeighbours: (stop: number, list: number) => {
          if (neighbours.count > 0) neighbours.find(stop, new Int32Array(memory.buffer, list, neighbours.count));
        },
      },
    });
    this.exports = exports;
    const write = (pointer: number, values: Float64Array) =>
      new Float64Array(memory.buffer, pointer, values.length).set(values);

    exports.openProblem(stopCount, fleets.length, instance.nowhere + 1, neighbours.count, instance.minimizeFinish);
    for (let stop = 0; stop < stopCount; stop++) {
      const { open, close, service, load } = instance;
      exports.addStop(open[stop], close[stop], service[stop], load[stop], prize[stop], required[stop]);
      const breakCount = firstBreak[stop + 1] - firstBreak[stop];
      if (breakCount === 0) continue;
      write(exports.addBreaks(stop, breakCount), instance.breaks.subarray(firstBreak[stop], firstBreak[stop + 1]));
    }
    const rank = (stop: number) => (required[stop] === 1 ? survey.leastRoundTrip[stop] : prize[stop]);
    for (const stop of survey.servable.toSorted((a, b) => required[b] - required[a] || rank(b) - rank(a))) {
      exports.admitStop(stop, survey.leastRoundTrip[stop]);
    }
    for (const { count, start, end, from, until, capacity, pace, cooldown } of fleets) {
      exports.addFleet(count, start, end, from, until, capacity, pace, cooldown);
    }
    const formula = formulaOf(model.sites);
    if (table !== null && model.sites.count <= MOST_TABLED_SITES) {
      write(exports.useTable(), table);
      exports.closeTable();
    } else if (formula !== null) {
      const { index, axes, scale, bias } = formula;
      const points = new Float64Array(3 * instance.nowhere).map((_, at) => axes[at % 3]?.[Math.floor(at / 3)] ?? 0);
      write(exports.useFormula(index, instance.nowhere, scale, bias), points);
    } else exports.useMeasure(instance.symmetric);

    // One route is spare, since a route may be opened before another is found to be empty.
    const routeCount = Math.min(instance.agentCount, stopCount) + 1;
    exports.openSearch(routeCount, model.rounding, seed);
    this.parcel = new Int32Array(memory.buffer, exports.parcel.value, stopCount + 2 * routeCount);
    const scoreAt = (pointer: WebAssembly.Global) => new Float64Array(memory.buffer, pointer.value, 4);
    this.scores = { best: scoreAt(exports.best), current: scoreAt(exports.current) };
  }

  score(which: "best" | "current"): Score {
    const figures = this.scores[which];
    return { missing: figures[0], prize: figures[1], travel: figures[2], finish: figures[3] };
  }

  bestRoutes(): DraftRoute[] {
    const { parcel } = this;
    const routes: DraftRoute[] = [];
    const length = this.exports.pack();
    for (let index = 0; index < length; index += 2 + parcel[index + 1]) {
      routes.push({
        fleet: parcel[index],
        stops: Array.from(parcel.subarray(index + 2, index + 2 + parcel[index + 1])),
      });
    }
    return routes;
  }

  /** Makes these the current routes, and the best. */
  load(routes: readonly DraftRoute[]): void {
    const { parcel } = this;
    let length = 0;
    for (const { fleet, stops } of routes) {
      parcel[length++] = fleet;
      parcel[length++] = stops.length;
      for (const stop of stops) parcel[length++] = stop;
    }
    this.exports.unpack(length);
  }
}
