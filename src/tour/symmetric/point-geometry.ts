/**
 * The geometry of a plane, a sphere or a grid without walls. A node's neighbours are its nearest and the nearest in
 * each quadrant around it. Source: Miller and Pekny, "A staged primal-dual algorithm for perfect b-matching with edge
 * capacities", 1995, for quadrant neighbours. Time: about O(log n) a node.
 */

import type { Embedding } from "../../space/embedding.ts";
import type { Sites } from "../../space/sites.ts";
import { BOX_FIELDS, BoxTree, LEAF_SIZE } from "../../structures/box-tree.ts";
import { steepestAxis } from "../../structures/curve.ts";
import { countingUp } from "../../structures/indices.ts";
import type { Edges } from "../../structures/sparse-graph.ts";
import { pointSpanningTree } from "../bounds/point-spanning-tree.ts";
import { DegreeFloor, type Expired, type Geometry, NEIGHBOURS } from "./geometry.ts";
import { NeighbourList } from "./neighbour-list.ts";
import { ENTRY, EXIT, type Nodes } from "./nodes.ts";

const FAR_PAIR_SAMPLES = 4096;

/** The neighbours of the nodes from `first` on, and their part of the floor. */
export interface NeighbourRun {
  first: number;
  rows: Int32Array;
  floor: number;
}

export class PointGeometry implements Geometry {
  floor = 0;
  readonly span: number;
  readonly leastCost: (distance: number) => number;
  private readonly sites: Sites;
  private readonly nodes: Nodes;
  private readonly embedding: Embedding;
  private readonly list = new NeighbourList();
  /** The distance to the nearest point so far in each quadrant, counted anticlockwise from the east. */
  private readonly quadrants = new Float64Array(4);
  private knownTree: BoxTree | undefined;
  /** With one-way strokes: for each box of the tree, the role that all its nodes have, or 0. */
  private boxRoles: Uint8Array | undefined;

  constructor(sites: Sites, nodes: Nodes, embedding: Embedding) {
    this.sites = sites;
    this.nodes = nodes;
    this.embedding = embedding;
    this.leastCost = embedding.leastCostAt;
    const remote = this.farFrom(0);
    this.span = this.cost(remote, this.farFrom(remote));
    // A tour without ties passes both, and can be cut short to just the way between them.
    if (!nodes.mates) this.floor = Math.max(0, this.span * (nodes.closed ? 2 : 1) - nodes.count * sites.triangleSlack);
  }

  private get tree(): BoxTree {
    this.knownTree ??= new BoxTree(this.embedding.axes, this.embedding.shortSideWeight);
    return this.knownTree;
  }

  roughTour(): Int32Array {
    return countingUp(this.nodes.count);
  }

  cost(a: number, b: number): number {
    return this.sites.cost(this.nodes.stops[a], this.nodes.stops[b]);
  }

  mayJoin(a: number, b: number): boolean {
    const { roles } = this.nodes;
    return roles === undefined || (roles[a] & roles[b]) === 0;
  }

  mayJoinBox(node: number, box: number): boolean {
    const { roles } = this.nodes;
    if (roles === undefined) return true;
    this.boxRoles ??= sharedRoles(this.tree, roles);
    return (roles[node] & this.boxRoles[box]) === 0;
  }

  neighbours(expired: Expired): Int32Array | null {
    const run = this.neighbourRun(0, this.nodes.count, expired);
    return run && this.joinRuns([run]);
  }

  neighbourRun(first: number, limit: number, expired: Expired): NeighbourRun | null {
    const { list, leastCost } = this;
    const { mates, closed } = this.nodes;
    const rows = new Int32Array((limit - first) * NEIGHBOURS);
    const degrees = new DegreeFloor();
    for (let node = first; node < limit; node++) {
      if ((node & 63) === 0 && expired()) return null;
      // Many strokes may end at one place, as the rays of a star do, and its quadrants are searched only a few times.
      this.lookAround(node, node - NEIGHBOURS >= first && this.tree.distanceBetween(node, node - NEIGHBOURS) === 0);
      list.writeRow(rows, node - first);
      const cheapest = leastCost(list.nearest.keyAt(0));
      if (mates !== undefined && mates[node] !== node) degrees.add(0, cheapest);
      else degrees.add(cheapest, leastCost(list.nearest.keyAt(1)));
    }
    return { first, rows, floor: degrees.total(closed) };
  }

  /** In the place of `neighbours`. Needs: the runs hold each node once. */
  joinRuns(runs: NeighbourRun[]): Int32Array {
    const floor = runs.reduce((sum, run) => sum + run.floor, 0);
    this.floor = Math.max(this.floor, floor);
    if (runs.length === 1) return runs[0].rows;
    const neighbours = new Int32Array(this.nodes.count * NEIGHBOURS);
    for (const { first, rows } of runs) neighbours.set(rows, first * NEIGHBOURS);
    return neighbours;
  }

  spanningEdges(penalties: Float64Array, expired: Expired): Edges | null {
    return pointSpanningTree(this.tree, this, penalties, expired);
  }

  /** The farthest from a node among a sample of the nodes that takes in both ends of the curve. */
  private farFrom(node: number): number {
    const last = this.nodes.count - 1;
    let farthest = last;
    for (let other = 0; other < last; other += Math.ceil(last / FAR_PAIR_SAMPLES)) {
      if (this.cost(node, other) > this.cost(node, farthest)) farthest = other;
    }
    return farthest;
  }

  private lookAround(node: number, keepsSpread: boolean): void {
    const { tree, list, quadrants } = this;
    const { nearest } = list;
    const { stack, firstLeaf, pointCount, coordinates, boxes } = tree;
    // On a sphere, quadrants are taken in the two axes that lie flattest against it here.
    const { axes } = this.embedding;
    const steepest = axes.length < 3 ? 2 : steepestAxis(axes[0][node], axes[1][node], axes[2][node]);
    const across = (steepest + 1) % 3;
    const up = (steepest + 2) % 3;
    const x = coordinates[3 * node + across];
    const y = coordinates[3 * node + up];
    if (keepsSpread) nearest.clear();
    else list.clear();
    for (let quadrant = 0; quadrant < 4; quadrant++) quadrants[quadrant] = keepsSpread ? 0 : Infinity;
    for (let size = tree.stackAround(node); size > 0; ) {
      const box = stack[--size];
      if (!this.mayJoinBox(node, box)) continue;
      const distance = tree.distanceToBox(node, box);
      if (distance >= nearest.bar) {
        const west = boxes[box * BOX_FIELDS + 2 * across];
        const east = boxes[box * BOX_FIELDS + 2 * across + 1];
        const south = boxes[box * BOX_FIELDS + 2 * up];
        const north = boxes[box * BOX_FIELDS + 2 * up + 1];
        const wanted =
          (distance < quadrants[0] && east > x && north >= y) ||
          (distance < quadrants[1] && west <= x && north > y) ||
          (distance < quadrants[2] && west < x && south <= y) ||
          (distance < quadrants[3] && east >= x && south < y);
        if (!wanted) continue;
      }
      if (box < firstLeaf) {
        size = tree.stackChildren(box, node, size);
        continue;
      }
      const first = (box - firstLeaf) * LEAF_SIZE;
      for (let other = first; other < first + LEAF_SIZE && other < pointCount; other++) {
        if (other === node || !this.mayJoin(node, other)) continue;
        const key = tree.distanceBetween(node, other);
        nearest.offer(other, key);
        const dx = coordinates[3 * other + across] - x;
        const dy = coordinates[3 * other + up] - y;
        const lower = +(dy < 0) | (+(dy === 0) & +(dx < 0));
        const quadrant = 2 * lower + (+(dx === 0) | (+(dx < 0) ^ lower));
        if (key >= quadrants[quadrant] || (dx === 0 && dy === 0)) continue;
        quadrants[quadrant] = key;
        list.spread[quadrant] = other;
      }
    }
  }
}

function sharedRoles({ pointCount, firstLeaf }: BoxTree, roles: Uint8Array): Uint8Array {
  const shared = new Uint8Array(2 * firstLeaf).fill(ENTRY | EXIT);
  for (let point = 0; point < pointCount; point++) shared[firstLeaf + Math.floor(point / LEAF_SIZE)] &= roles[point];
  for (let box = firstLeaf - 1; box > 0; box--) shared[box] = shared[2 * box] & shared[2 * box + 1];
  return shared;
}
