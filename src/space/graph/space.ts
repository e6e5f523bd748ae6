/** A graph as a space: it places sites, and keeps what their searches share from one call to the next. */
import { WayfoldError } from "../../core/errors.ts";
import type { Snapped } from "../../core/types.ts";
import { badIndex, isIndex } from "../../core/validate/values.ts";
import { checkDegrees } from "../globe.ts";
import { hasCoordinates, type PathOf, readCoordinates } from "../places.ts";
import { Dijkstra, plainRouter } from "./dijkstra.ts";
import { type Anchor, Graph } from "./graph.ts";
import { lengthAlong } from "./lengths.ts";
import { type Geometry, type Network, segmentCount } from "./network.ts";
import type { MakeRouter } from "./router.ts";
import { type EdgeTree, type Snap, Snapper } from "./snap.ts";
import type { States } from "./turns.ts";
import { Ways } from "./ways.ts";

/** On the globe, a place that is moved more metres than this is reported. In a plane, the mean edge is the measure. */
const FAR_METRES = 100;

export interface Placement {
  readonly anchors: readonly Anchor[];
  /** Unless every place is a node's index: where each site stands, and the places that were moved far. */
  readonly points?: readonly Pick<Snap, "x" | "y">[];
  readonly snapped?: Snapped[];
}

/** What takes time to derive from a network, so that a file or a worker is given it. */
export interface GraphIndex {
  readonly states: States;
  readonly components: Int32Array;
  readonly edgeTree?: EdgeTree;
}

export class GraphSpace extends Graph {
  /** The way of the latest single leg, as target 0. */
  readonly legWays = new Ways(1, this.rule);
  private snapper: Snapper | undefined;
  private search: Dijkstra | undefined;
  private farDistance: number | undefined;

  /** Needs: an `index` that is given is that of this very network. */
  constructor(network: Network, index?: GraphIndex) {
    super(network, index);
    if (network.geometry && index?.edgeTree) this.snapper = new Snapper(this, network.geometry, index.edgeTree);
  }

  get index(): GraphIndex {
    const { geometry } = this.network;
    this.snapper ??= geometry && new Snapper(this, geometry);
    return { states: this.states.arrays, components: this.components, edgeTree: this.snapper?.tree };
  }

  readonly plainRouter: MakeRouter = (anchors) => {
    this.search ??= new Dijkstra(this);
    return plainRouter(this, this.search, anchors);
  };

  /** With no `places`, the sites are all the nodes. */
  place(given: ArrayLike<unknown> | undefined, pathOf: PathOf): Placement {
    const { nodeCount, geometry } = this.network;
    const places = given ?? Array.from({ length: nodeCount }, (_, node) => node);
    const anchors: Anchor[] = [];
    const snaps: Snap[] = [];
    for (let site = 0; site < places.length; site++) {
      const place = places[site];
      if (typeof place !== "number" && geometry !== undefined) {
        snaps[site] = this.snap(place, geometry, () => pathOf(site));
        anchors.push(snaps[site].anchor);
      } else if (isIndex(place, nodeCount)) anchors.push(this.anchorAt(place));
      else throw badIndex(place, pathOf(site), nodeCount, "node");
    }
    if (geometry === undefined || snaps.length === 0) return { anchors };

    this.farDistance ??= geometry.onGlobe ? FAR_METRES : meanEdgeLength(this.network, geometry);
    const far = this.farDistance;
    return {
      anchors,
      points: anchors.map(({ node }, site) => snaps[site] ?? { x: geometry.xs[node], y: geometry.ys[node] }),
      snapped: snaps.flatMap(({ distance }, site) => (distance > far ? { place: pathOf(site), distance } : [])),
    };
  }

  private snap(place: unknown, geometry: Geometry, path: () => string): Snap {
    const { onGlobe } = geometry;
    if (!onGlobe && hasCoordinates(place)) {
      const detail = "a point is put on a graph by x and y alone; give { x, y }, or the index of a node";
      throw new WayfoldError("invalid-type", path(), detail);
    }
    const names = onGlobe ? (["lat", "lon"] as const) : (["x", "y"] as const);
    const [[first], [second]] = readCoordinates([place], path, names, "like the graph's nodes");
    if (onGlobe) checkDegrees(first, second, 0, path);
    this.snapper ??= new Snapper(this, geometry);
    const snap = onGlobe ? this.snapper.snap(second, first) : this.snapper.snap(first, second);
    if (snap === undefined) throw new WayfoldError("conflict", path(), "is a point, but there is no edge to put it on");
    const { snapLimit = Infinity } = this.network;
    if (snap.distance <= snapLimit) return snap;
    const swapped = Math.abs(second) <= 90 && (this.snapper.snap(first, second)?.distance ?? Infinity) <= snapLimit;
    const cause = `(${first}, ${second}) lies outside the map, ${+(snap.distance / 1000).toPrecision(2)} km from its roads`;
    throw new WayfoldError("invalid-value", path(), `${cause}${swapped ? "; are lat and lon swapped?" : ""}`);
  }
}

function meanEdgeLength(network: Network, geometry: Geometry): number {
  const count = network.from.length;
  let total = 0;
  for (let edge = 0; edge < count; edge++) total += lengthAlong(network, geometry, edge, segmentCount(network, edge));
  return total / count;
}
