/** Cuts the ways of an extract into edges between junctions, and times them. Time: linear in the points. */
import { greatCircle } from "../space/globe.ts";
import type { Network } from "../space/graph/network.ts";
import type { Extract } from "./extract.ts";
import { MAX_SNAP_DISTANCE } from "./limits.ts";

/** A network, and where the extract's ways and points went in it. */
export interface Streets {
  network: Network & Required<Pick<Network, "geometry" | "distances">>;
  /** Way w became the edges from `firstEdges[w]` up to `firstEdges[w + 1]`. */
  firstEdges: Int32Array;
  /** The node of each point that is a junction; otherwise -1. */
  nodeOf: Int32Array;
}

const KMH_IN_METRES_A_SECOND = 3.6;

export function streetsOf(extract: Extract): Streets {
  const { points, firstPoints, lats, lons, blocked, wayCount } = extract;
  const isJunction = findJunctions(extract);
  const nodeOf = new Int32Array(lats.length).fill(-1);
  const nodePoints: number[] = [];
  // Each edge that ends at a barrier gets a node of its own there, so that both sides stay and neither leads through.
  const nodeAt = (point: number) => {
    if (nodeOf[point] < 0 || blocked.has(point)) nodeOf[point] = nodePoints.push(point) - 1;
    return nodeOf[point];
  };

  const from: number[] = [];
  const to: number[] = [];
  const distances: number[] = [];
  const bendPoints: number[] = [];
  const firstBends = [0];
  const firstEdges = new Int32Array(wayCount + 1);
  for (let way = 0; way < wayCount; way++) {
    let start = -1;
    let length = 0;
    for (let at = firstPoints[way]; at + 1 < firstPoints[way + 1]; at++) {
      const [point, next] = [points[at], points[at + 1]];
      if (point === next || Number.isNaN(lats[point] + lats[next])) continue;
      if (start < 0) start = point;
      else bendPoints.push(point);
      length += greatCircle(lats[point], lons[point], lats[next], lons[next]);
      if (!isJunction[next]) continue;
      from.push(nodeAt(start));
      to.push(nodeAt(next));
      distances.push(length);
      firstBends.push(bendPoints.length);
      start = -1;
      length = 0;
    }
    firstEdges[way + 1] = from.length;
  }

  const nodeCount = nodePoints.length;
  const coordinates = (values: number[]) => {
    const gathered = new Float64Array(nodeCount + bendPoints.length);
    for (let node = 0; node < nodeCount; node++) gathered[node] = values[nodePoints[node]];
    for (let bend = 0; bend < bendPoints.length; bend++) gathered[nodeCount + bend] = values[bendPoints[bend]];
    return gathered;
  };
  const seconds = timesOf(extract, firstEdges, distances);
  const doorless = new Uint8Array(from.length);
  for (const way of extract.doorless) doorless.fill(1, firstEdges[way], firstEdges[way + 1]);
  const network: Streets["network"] = {
    nodeCount,
    from: new Int32Array(from),
    to: new Int32Array(to),
    costs: seconds,
    times: seconds,
    distances: new Float64Array(distances),
    geometry: {
      onGlobe: true,
      xs: coordinates(lons),
      ys: coordinates(lats),
      firstBends: new Int32Array(firstBends).map((bend) => nodeCount + bend),
    },
    unit: "s",
    snapLimit: MAX_SNAP_DISTANCE,
    doorless,
    credit: extract.credit,
  };
  return { network, firstEdges, nodeOf };
}

/** 1 for each point where ways meet or end, or that is a barrier. A way also ends where it leaves a clipped map. */
function findJunctions({ points, firstPoints, lats, blocked, wayCount }: Extract): Uint8Array {
  const isSeen = new Uint8Array(lats.length);
  const isJunction = new Uint8Array(lats.length);
  for (let way = 0; way < wayCount; way++) {
    const [first, last] = [firstPoints[way], firstPoints[way + 1] - 1];
    for (let at = first; at <= last; at++) {
      const point = points[at];
      const isEnd = at === first || at === last || Number.isNaN(lats[points[at - 1]] + lats[points[at + 1]]);
      if (isEnd || isSeen[point]) isJunction[point] = 1;
      isSeen[point] = 1;
    }
  }
  for (const point of blocked) isJunction[point] = 1;
  return isJunction;
}

/** The seconds that each arc takes. */
function timesOf({ speeds, durations, wayCount }: Extract, firstEdges: Int32Array, distances: number[]): Float64Array {
  const seconds = new Float64Array(2 * distances.length);
  for (let way = 0; way < wayCount; way++) {
    const [first, end] = [firstEdges[way], firstEdges[way + 1]];
    const duration = durations.get(way);
    const crossing = duration && distances.slice(first, end).reduce((sum, length) => sum + length, 0) / duration;
    for (let arc = 2 * first; arc < 2 * end; arc++) {
      const speed = speeds[2 * way + (arc & 1)] / KMH_IN_METRES_A_SECOND;
      seconds[arc] = speed === 0 ? Infinity : distances[arc >> 1] / (crossing || speed);
    }
  }
  return seconds;
}
