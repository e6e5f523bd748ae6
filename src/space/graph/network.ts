/** A graph as flat columns: what a reader hands over, a file stores and a worker receives. */

/** Edge e has two arcs: 2e runs from `from[e]` to `to[e]`, and 2e + 1 runs back. Loops and parallel edges are allowed. */
export interface Network {
  readonly nodeCount: number;
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** Of each arc: 0 or more, or Infinity where the edge may not be taken that way. */
  readonly costs: Float64Array;
  /** Of each arc. It may be the same array as `costs`. */
  readonly times?: Float64Array;
  /** Of each edge. */
  readonly distances?: Float64Array;
  readonly geometry?: Geometry;
  readonly restrictions?: Restrictions;
  /** What `costs` are measured in. */
  readonly unit?: "m" | "s";
  /** A place farther than this from every edge lies outside the map, and is refused. */
  readonly snapLimit?: number;
  /** 1 for each edge that nobody's door opens on, such as a tunnel. A place joins one only if it is much the nearest. */
  readonly doorless?: Uint8Array;
  /** Whom a picture of the graph must credit. */
  readonly credit?: string;
}

export interface Geometry {
  /** Then x is the longitude and y the latitude, and lengths are metres. */
  readonly onGlobe: boolean;
  /** The nodes, and after them the bends. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  /** Between its nodes, edge e passes the points from `firstBends[e]` up to `firstBends[e + 1]`. Absent: all are straight. */
  readonly firstBends?: Int32Array;
}

/** Runs of two or more arcs that no way may take one after another: run r is `arcs` from `firsts[r]` up to `firsts[r + 1]`. */
export interface Restrictions {
  readonly firsts: Int32Array;
  readonly arcs: Int32Array;
}

export function tailOf({ from, to }: Network, arc: number): number {
  return arc & 1 ? to[arc >> 1] : from[arc >> 1];
}

export function headOf(network: Network, arc: number): number {
  return tailOf(network, arc ^ 1);
}

/** The straight pieces of an edge: one more than its bends. */
export function segmentCount({ geometry }: Network, edge: number): number {
  const firstBends = geometry?.firstBends;
  return firstBends === undefined ? 1 : firstBends[edge + 1] - firstBends[edge] + 1;
}

/** The point that is `segments` straight pieces along an edge, as an index into the geometry. */
export function pointAlong(network: Network, edge: number, segments: number): number {
  if (segments === 0) return network.from[edge];
  const firstBends = network.geometry?.firstBends;
  const isLast = firstBends === undefined || firstBends[edge] + segments > firstBends[edge + 1];
  return isLast ? network.to[edge] : firstBends[edge] + segments - 1;
}
