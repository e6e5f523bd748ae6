/**
 * Ways by a contraction hierarchy. A leg is the best rank that an upward search from each end reaches. Where there
 * are many sites, each keeps the ranks that a cheapest way can use, its hubs, and a leg is one merge of two lists.
 * Source: Abraham, Delling, Goldberg and Werneck, "A hub-based labeling algorithm for shortest paths on road networks",
 * 2011. Time: O(hubs) a leg.
 */
import type { Anchor, Graph } from "./graph.ts";
import { DOWN, type MeasuredHierarchy, UP, type UpwardSearch } from "./hierarchy.ts";
import type { Router } from "./router.ts";
import { Rphast } from "./rphast.ts";
import { type Measure, NONE, Ways } from "./ways.ts";

/** A label lists hubs by rising rank, each as its rank, cost, time and distance. */
const HUB_FIELDS = 4;
/** Fewer sites than this have their tables done leg by leg, before a sweep could be set up. */
const FEWEST_SWEPT_SITES = 24;

/** What the routers of one graph share. */
export interface HierarchySearches {
  readonly graph: Graph;
  readonly measured: MeasuredHierarchy;
  /** This and the lists below have an item for UP and one for DOWN. */
  readonly searches: readonly UpwardSearch[];
}

export class HubRouter implements Router {
  private readonly shared: HierarchySearches;
  private readonly anchors: readonly Anchor[];
  private labels: Float64Array[][] | undefined;
  private sweeps: Rphast[] | undefined;

  constructor(shared: HierarchySearches, anchors: readonly Anchor[]) {
    this.shared = shared;
    this.anchors = anchors;
  }

  leg(from: number, to: number, ways: Ways, arcs?: number[]): void {
    if (arcs === undefined && this.anchors.length > 2) this.merge(this.labelOf(from, UP), this.labelOf(to, DOWN), ways);
    else this.meet(from, to, ways);
    if (arcs !== undefined && ways.costs[0] < Infinity && ways.parents[0] !== NONE) this.unpack(ways.parents[0], arcs);
  }

  oneToMany(site: number, inward: boolean, first: number, measure: Measure, values: Float64Array): void {
    const { anchors } = this;
    const { graph, measured, searches } = this.shared;
    if (anchors.length < FEWEST_SWEPT_SITES) {
      const ways = new Ways(1, graph.rule);
      for (let other = first; other < anchors.length; other++, ways.clear()) {
        this.leg(inward ? other : site, inward ? site : other, ways);
        values[other] = ways.measureAt(0, measure);
      }
      return;
    }
    const side = inward ? DOWN : UP;
    this.sweeps ??= [];
    // A sweep to more targets serves as well.
    if (!(this.sweeps[side]?.first <= first))
      this.sweeps[side] = new Rphast(graph, measured, searches[side], anchors, first);
    this.sweeps[side].oneToMany(site, measure, values);
  }

  private meet(from: number, to: number, ways: Ways): void {
    const { searches } = this.shared;
    searches[UP].from(this.anchors[from]);
    searches[DOWN].from(this.anchors[to], searches[UP].ways);
    const up = searches[UP].ways;
    const down = searches[DOWN].ways;
    for (let index = 0; index < up.reachedCount; index++) {
      const rank = up.reached[index];
      const cost = up.costs[rank] + down.costs[rank];
      if (cost === Infinity || cost > ways.costs[0] * ways.rule.slack) continue;
      ways.offer(0, cost, up.times[rank] + down.times[rank], up.distances[rank] + down.distances[rank], NONE, rank);
    }
  }

  private merge(up: Float64Array, down: Float64Array, ways: Ways): void {
    for (let a = 0, b = 0; a < up.length && b < down.length; ) {
      const order = up[a] - down[b];
      if (order === 0 && up[a + 1] + down[b + 1] <= ways.costs[0] * ways.rule.slack) {
        ways.offer(0, up[a + 1] + down[b + 1], up[a + 2] + down[b + 2], up[a + 3] + down[b + 3], NONE, up[a]);
      }
      a += HUB_FIELDS * +(order <= 0);
      b += HUB_FIELDS * +(order >= 0);
    }
  }

  private labelOf(site: number, side: number): Float64Array {
    this.labels ??= [new Array(this.anchors.length), new Array(this.anchors.length)];
    this.labels[side][site] ??= this.hubsOf(site, this.shared.searches[side]);
    return this.labels[side][site];
  }

  private hubsOf(site: number, upward: UpwardSearch): Float64Array {
    const { costs, times, distances, reached } = upward.ways;
    upward.from(this.anchors[site]);
    const label: number[] = [];
    for (const rank of reached.subarray(0, upward.ways.reachedCount)) {
      if (!upward.isStalled(rank)) label.push(rank, costs[rank], times[rank], distances[rank]);
    }
    return new Float64Array(label);
  }

  /** Needs: the latest two searches meet at `top`. */
  private unpack(top: number, arcs: number[]): void {
    const { measured, searches } = this.shared;
    const [up, down] = [searches[UP].ways, searches[DOWN].ways];
    const ascent = [];
    arcs.length = 0;
    for (let rank = top; rank !== NONE; rank = up.parents[rank]) ascent.push(rank);
    for (const rank of ascent.reverse()) {
      if (up.parents[rank] !== NONE) measured.unpack(up.steps[rank], up.parents[rank], rank, arcs);
      else if (up.steps[rank] !== NONE) arcs.push(up.steps[rank]);
    }
    for (let rank = top; rank !== NONE; rank = down.parents[rank]) {
      if (down.parents[rank] !== NONE) measured.unpack(down.steps[rank], rank, down.parents[rank], arcs);
      else if (down.steps[rank] !== NONE) arcs.push(down.steps[rank]);
    }
  }
}
