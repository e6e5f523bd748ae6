/** Checks a problem's `graph`, whose edges are rows or columns, and turns it into a network. Time: O(nodes + edges). */

import { WayfoldError } from "../../core/errors.ts";
import { checkLimit, MAX_GRAPH_EDGES, MAX_GRAPH_NODES } from "../../core/limits.ts";
import { unknownField } from "../../core/validate/schema.ts";
import { nearestName } from "../../core/validate/spelling.ts";
import { badIndex, badNumber, badType, isIndex, isList, isNumber, isRecord } from "../../core/validate/values.ts";
import { counted } from "../../core/words.ts";
import { checkDegrees, greatCircle } from "../globe.ts";
import { hasCoordinates, readAxes, readCoordinates, withHeights } from "../places.ts";
import type { Geometry, Network } from "./network.ts";

const NODES = "space.graph.nodes";
const EDGES = "space.graph.edges";
const FIELDS = ["from", "to", "cost", "time", "distance", "oneWay"] as const;
/** What other tools call those fields. To pass over one as the caller's own would change the costs in silence. */
const FOREIGN_FIELDS = ["source", "target", "weight", "length", "duration", "directed", "bidirectional"];

type Field = (typeof FIELDS)[number];

interface EdgeTable {
  count: number;
  /** Undefined where the edge has no such field. */
  cell(edge: number, field: Field): unknown;
  pathOf(edge: number, field: Field): string;
}

export function readGraph({ nodes, edges }: { nodes: unknown; edges: unknown }): Network {
  const { nodeCount, geometry, lengthOf } = readNodes(nodes);
  const { count, cell, pathOf } = isList(edges) ? rowTable(edges) : columnTable(edges);
  checkLimit(count, MAX_GRAPH_EDGES, "edge", EDGES);
  const nodeAt = (edge: number, field: Field) => {
    const node = cell(edge, field);
    if (!isIndex(node, nodeCount)) throw badIndex(node, pathOf(edge, field), nodeCount, "node");
    return node;
  };
  const amountAt = (edge: number, field: Field) => {
    const amount = cell(edge, field);
    // JSON writes Infinity as null.
    if (field === "cost" && (amount === Infinity || amount === null)) return Infinity;
    if (amount === undefined || amount === null) return undefined;
    if (isNumber(amount) && amount >= 0) return amount;
    throw badNumber(amount, pathOf(edge, field), "a finite number, 0 or more");
  };
  const isGiven = (field: Field) => {
    for (let edge = 0; edge < count; edge++) if ((cell(edge, field) ?? undefined) !== undefined) return true;
    return false;
  };

  const [from, to] = [new Int32Array(count), new Int32Array(count)];
  const costs = new Float64Array(2 * count);
  const times = isGiven("time") ? new Float64Array(2 * count) : undefined;
  const distances = isGiven("distance") ? new Float64Array(count) : undefined;
  for (let edge = 0; edge < count; edge++) {
    from[edge] = nodeAt(edge, "from");
    to[edge] = nodeAt(edge, "to");
    const distance = amountAt(edge, "distance");
    const cost = amountAt(edge, "cost") ?? distance ?? lengthOf?.(from[edge], to[edge]);
    if (cost === undefined) {
      const detail = "is needed unless the edge has a distance, or the nodes have coordinates";
      throw new WayfoldError("missing-field", pathOf(edge, "cost"), detail);
    }
    const oneWay = cell(edge, "oneWay") ?? false;
    if (typeof oneWay !== "boolean" && !isIndex(oneWay, 2))
      throw badType(oneWay, pathOf(edge, "oneWay"), "true or false");
    costs[2 * edge] = cost;
    costs[2 * edge + 1] = oneWay ? Infinity : cost;
    const standIn = cost < Infinity ? cost : 0;
    if (times) times[2 * edge] = times[2 * edge + 1] = amountAt(edge, "time") ?? standIn;
    if (distances) distances[edge] = distance ?? standIn;
  }
  const unit = geometry?.onGlobe && !distances && !isGiven("cost") ? "m" : undefined;
  return { nodeCount, from, to, costs, times, distances, geometry, unit };
}

function readNodes(nodes: unknown): {
  nodeCount: number;
  geometry?: Geometry;
  lengthOf?: (a: number, b: number) => number;
} {
  if (!isList(nodes) && !isIndex(nodes, Infinity)) throw badNumber(nodes, NODES, "a count, or an array of points");
  const nodeCount = isList(nodes) ? nodes.length : nodes;
  checkLimit(nodeCount, MAX_GRAPH_NODES, "node", NODES);
  if (!isList(nodes) || nodeCount === 0) return { nodeCount };
  const pathOf = (node: number) => `${NODES}[${node}]`;
  if (isRecord(nodes[0]) && ("lat" in nodes[0] || "lon" in nodes[0])) {
    const [ys, xs] = readCoordinates(nodes, pathOf, ["lat", "lon"], "like the first node");
    for (let node = 0; node < nodeCount; node++) checkDegrees(ys[node], xs[node], node, pathOf);
    return {
      nodeCount,
      geometry: { onGlobe: true, xs, ys },
      lengthOf: (a, b) => greatCircle(ys[a], xs[a], ys[b], xs[b]),
    };
  }
  const points = withHeights(nodes, pathOf);
  const axes = hasCoordinates(points[0])
    ? readAxes(points, pathOf)
    : readCoordinates(points, pathOf, ["x", "y"], "or { lat, lon }, the same for every node");
  const [xs, ys = new Float64Array(nodeCount)] = axes;
  const lengthOf = (a: number, b: number) => Math.sqrt(axes.reduce((sum, axis) => sum + (axis[a] - axis[b]) ** 2, 0));
  return { nodeCount, geometry: { onGlobe: false, xs, ys }, lengthOf };
}

function rowTable(rows: ArrayLike<unknown>): EdgeTable {
  const judged = new Set<string>(FIELDS);
  for (let edge = 0; edge < rows.length; edge++) {
    const row = rows[edge];
    if (!isRecord(row)) throw badType(row, `${EDGES}[${edge}]`, "{ from, to, cost }");
    for (const name in row) if (!judged.has(name)) judged.add(ownField(name, `${EDGES}[${edge}]`));
  }
  return {
    count: rows.length,
    cell: (edge, field) => (rows[edge] as Record<string, unknown>)[field],
    pathOf: (edge, field) => `${EDGES}[${edge}].${field}`,
  };
}

function columnTable(columns: unknown): EdgeTable {
  if (!isRecord(columns)) throw badType(columns, EDGES, "an array of edges, or their columns { from, to, cost }");
  for (const name in columns) if (!FIELDS.includes(name as Field)) ownField(name, EDGES);
  const count = isList(columns.from) ? columns.from.length : 0;
  const allOneWay = typeof columns.oneWay === "boolean" ? columns.oneWay : undefined;
  const lists: Partial<Record<Field, ArrayLike<unknown>>> = {};
  for (const field of FIELDS) {
    const column = columns[field];
    if (field !== "from" && field !== "to" && column === (field === "oneWay" ? allOneWay : undefined)) continue;
    if (!isList(column)) throw badType(column, `${EDGES}.${field}`, "an array");
    if (column.length !== count) {
      throw new WayfoldError(
        "conflict",
        `${EDGES}.${field}`,
        `has ${counted(column.length, "item")}, but from has ${count}`,
      );
    }
    lists[field] = column;
  }
  return {
    count,
    cell: (edge, field) => (field === "oneWay" ? (allOneWay ?? lists.oneWay?.[edge]) : lists[field]?.[edge]),
    pathOf: (edge, field) => `${EDGES}.${field}[${edge}]`,
  };
}

/** An edge may carry fields of the caller's own, but none that looks meant for us. */
function ownField(name: string, path: string): string {
  const isMeantForUs = FOREIGN_FIELDS.includes(name.toLowerCase().replace(/s$/, "")) || nearestName(name, FIELDS);
  if (isMeantForUs) throw unknownField(name, FIELDS, `${path}.${name}`);
  return name;
}
