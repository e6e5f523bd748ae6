/**
 * Finds the nearest point of an edge that can be both reached and left, in a tree of the edges' boxes. On the globe,
 * distances are taken in the plane that touches it at the place. Time: O(points) to build, about O(log edges) a place.
 */
import { BOX_FIELDS, BoxTree, LEAF_SIZE } from "../../structures/box-tree.ts";
import { curveOrder } from "../../structures/curve.ts";
import { MinHeap } from "../../structures/heap.ts";
import { countingUp } from "../../structures/indices.ts";
import { RADIANS } from "../globe.ts";
import type { Anchor, Graph } from "./graph.ts";
import { lengthAlong, METRES_PER_DEGREE, wrapped } from "./lengths.ts";
import { type Geometry, pointAlong, segmentCount } from "./network.ts";
import { NONE } from "./ways.ts";

/** A component with this many arcs, or more than half those of the largest, is a network of its own, and no trap. */
const LARGE_COMPONENT = 1000;
/** An edge stands in the tree as two corners of its box. */
const EDGES_PER_LEAF = LEAF_SIZE / 2;
/** A doorless edge counts as this many times as far as it is, but as no more than so many metres farther. */
const DOORLESS = { times: 8, mostMetres: 250 };

/** The best point so far, `segments` along an edge. `key` is the square of its distance, with any handicap. */
type Nearest = Record<"key" | "squared" | "edge" | "segments", number>;

export interface Snap {
  readonly anchor: Anchor;
  readonly x: number;
  readonly y: number;
  /** From the place; metres on the globe. */
  readonly distance: number;
}

/** The edges that a place may join, in the order of the tree, and the boxes of a `BoxTree` round them. */
export interface EdgeTree {
  readonly edges: Int32Array;
  readonly boxes: Float64Array;
  readonly componentOfEdge: Int32Array;
}

export class Snapper {
  readonly tree: EdgeTree;
  private readonly graph: Graph;
  private readonly geometry: Geometry;
  private readonly heap = new MinHeap();

  constructor(graph: Graph, geometry: Geometry, tree = edgeTreeOf(graph, geometry)) {
    this.graph = graph;
    this.geometry = geometry;
    this.tree = tree;
  }

  /** Undefined if the graph has no open edge. */
  snap(x: number, y: number): Snap | undefined {
    const { heap } = this;
    const { edges, boxes } = this.tree;
    const { onGlobe } = this.geometry;
    const firstLeaf = boxes.length / (2 * BOX_FIELDS);
    const scale = onGlobe ? Math.cos(y * RADIANS) : 1;
    // The same meridian, as seen from across the antimeridian.
    const otherX = onGlobe ? x + (x < 0 ? 360 : -360) : x;
    const gap = (value: number, at: number) => Math.max(boxes[at] - value, value - boxes[at + 1], 0);
    const nearest = { key: Infinity, squared: 0, edge: NONE, segments: 0 };
    heap.clear();
    for (heap.push(0, 1); heap.size > 0 && heap.topKey() < nearest.key; ) {
      const box = heap.pop();
      if (box >= firstLeaf) {
        const first = (box - firstLeaf) * EDGES_PER_LEAF;
        const end = Math.min(first + EDGES_PER_LEAF, edges.length);
        for (let index = first; index < end; index++) this.tryEdge(edges[index], x, y, scale, nearest);
        continue;
      }
      for (let child = 2 * box; child <= 2 * box + 1; child++) {
        const at = child * BOX_FIELDS;
        heap.push((scale * Math.min(gap(x, at), gap(otherX, at))) ** 2 + gap(y, at + 2) ** 2, child);
      }
    }
    if (nearest.edge === NONE) return undefined;
    return this.snapAt(nearest.edge, nearest.segments, Math.sqrt(nearest.squared) * (onGlobe ? METRES_PER_DEGREE : 1));
  }

  /** `scale` is what a unit of x measures beside one of y. */
  private tryEdge(edge: number, x: number, y: number, scale: number, nearest: Nearest): void {
    const { geometry } = this;
    const { network } = this.graph;
    const { xs, ys, onGlobe } = geometry;
    for (let segment = 0, count = segmentCount(network, edge); segment < count; segment++) {
      const a = pointAlong(network, edge, segment);
      const b = pointAlong(network, edge, segment + 1);
      const across = wrapped(geometry, xs[b] - xs[a]);
      const turns = onGlobe ? Math.round((xs[a] + across / 2 - x) / 360) : 0;
      const ax = scale * (xs[a] - x - 360 * turns);
      const ay = ys[a] - y;
      const dx = scale * across;
      const dy = ys[b] - ys[a];
      const along = Math.max(0, Math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
      const squared = (ax + along * dx) ** 2 + (ay + along * dy) ** 2;
      const key = network.doorless?.[edge] ? handicapped(Math.sqrt(squared)) ** 2 : squared;
      if (key < nearest.key) Object.assign(nearest, { key, squared, edge, segments: segment + along });
    }
  }

  private snapAt(edge: number, segments: number, distance: number): Snap {
    const { graph, geometry } = this;
    const { network } = graph;
    const { xs, ys } = geometry;
    const count = segmentCount(network, edge);
    const whole = Math.floor(segments);
    const [a, b] = [pointAlong(network, edge, whole), pointAlong(network, edge, Math.min(count, whole + 1))];
    const x = wrapped(geometry, xs[a] + (segments - whole) * wrapped(geometry, xs[b] - xs[a]));
    const y = ys[a] + (segments - whole) * (ys[b] - ys[a]);
    const component = this.tree.componentOfEdge[edge];
    if (segments === 0 || segments === count) return { anchor: graph.anchorAt(a, component), x, y, distance };

    const share = lengthAlong(network, geometry, edge, segments) / lengthAlong(network, geometry, edge, count);
    const arcs = this.arcsOver(edge);
    // Sites on edges that lie on top of each other must all name the same one.
    const named = Math.min(...arcs) >> 1;
    const turned = network.from[named] !== network.from[edge];
    const along = turned ? { share: 1 - share, segments: 1 - segments } : { share, segments };
    return { anchor: { node: NONE, edge: named, arcs, ...along, component }, x, y, distance };
  }

  /** The open arcs of an edge and, if it is straight, of all straight edges between its nodes. */
  private arcsOver(edge: number): number[] {
    const { network, states } = this.graph;
    const { from, to } = network;
    const isStraight = (other: number) => segmentCount(network, other) === 1;
    const coincides = (other: number) =>
      other === edge || (isStraight(edge) && isStraight(other) && from[other] + to[other] === from[edge] + to[edge]);
    const { firsts, arcs } = states.links;
    const ends = from[edge] === to[edge] ? [from[edge]] : [from[edge], to[edge]];
    return ends.flatMap((node) =>
      [...arcs.subarray(firsts[node], firsts[node + 1])].filter((arc) => coincides(arc >> 1)),
    );
  }
}

/** In degrees of latitude. */
function handicapped(distance: number): number {
  return Math.min(DOORLESS.times * distance, distance + DOORLESS.mostMetres / METRES_PER_DEGREE);
}

function edgeTreeOf(graph: Graph, geometry: Geometry): EdgeTree {
  const { from, costs } = graph.network;
  const componentOfEdge = largeComponents(graph);
  const inLarge = countingUp(from.length).filter((edge) => componentOfEdge[edge] !== NONE);
  const isOpen = (edge: number) => Math.min(costs[2 * edge], costs[2 * edge + 1]) < Infinity;
  const joinable = inLarge.length > 0 ? inLarge : countingUp(from.length).filter(isOpen);
  const [xs, ys] = [new Float64Array(joinable.length), new Float64Array(joinable.length)];
  for (let index = 0; index < joinable.length; index++) {
    xs[index] = geometry.xs[from[joinable[index]]];
    ys[index] = geometry.ys[from[joinable[index]]];
  }
  const edges = curveOrder([xs, ys]).map((index) => joinable[index]);
  return { edges, boxes: new BoxTree(cornersOf(edges, graph, geometry)).boxes, componentOfEdge };
}

/** The least and the greatest x and y of each edge. One that crosses the antimeridian goes on past 180 degrees. */
function cornersOf(edges: Int32Array, { network }: Graph, geometry: Geometry): Float64Array[] {
  const [xs, ys] = [new Float64Array(2 * edges.length), new Float64Array(2 * edges.length)];
  for (let index = 0; index < edges.length; index++) {
    const low = 2 * index;
    const startX = geometry.xs[network.from[edges[index]]];
    for (let segments = 0, count = segmentCount(network, edges[index]); segments <= count; segments++) {
      const point = pointAlong(network, edges[index], segments);
      const x = startX + wrapped(geometry, geometry.xs[point] - startX);
      const y = geometry.ys[point];
      if (segments === 0 || x < xs[low]) xs[low] = x;
      if (segments === 0 || x > xs[low + 1]) xs[low + 1] = x;
      if (segments === 0 || y < ys[low]) ys[low] = y;
      if (segments === 0 || y > ys[low + 1]) ys[low + 1] = y;
    }
  }
  return [xs, ys];
}

/** For each edge, a large component in which a way can take it, or NONE. */
function largeComponents({ network, states, components }: Graph): Int32Array {
  const { firsts, heads, arcs } = states.links;
  const forEachInner = (use: (edge: number, component: number) => void) => {
    for (let state = 0; state < states.count; state++) {
      for (let link = firsts[state]; link < firsts[state + 1]; link++) {
        if (components[heads[link]] === components[state]) use(arcs[link] >> 1, components[state]);
      }
    }
  };
  const sizes = new Int32Array(states.count);
  forEachInner((_, component) => sizes[component]++);
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  const ofEdge = new Int32Array(network.from.length).fill(NONE);
  forEachInner((edge, component) => {
    if (sizes[component] >= LARGE_COMPONENT || 2 * sizes[component] > largest) ofEdge[edge] = component;
  });
  return ofEdge;
}
