/**
 * Turns OpenStreetMap's restrictions into runs of arcs that no route may take. One whose ways do not join up in the
 * network, as at the rim of a clipped map, describes no turn there and is dropped.
 * Source: the OSM wiki, "Relation:restriction".
 */
import { headOf, pointAlong, type Restrictions, segmentCount, tailOf } from "../space/graph/network.ts";
import type { Extract, Restriction } from "./extract.ts";
import type { Streets } from "./network.ts";

/**
 * Within this many seconds of a forbidden turn, a route may not turn round in the street to take it from another side.
 * So a U-turn pays only where the way round the block would take twice as long as this.
 */
const NO_U_TURN_REACH = 60;
/** A slower arc counts as this many seconds, so that the ban reaches the next three junctions however far they are. */
const LONGEST_STEP = 19;

/** The turn that each name speaks of, in radians to the left. */
const ANGLES = { left_turn: Math.PI / 2, right_turn: -Math.PI / 2, straight_on: 0, u_turn: Math.PI };

export function forbiddenRuns(extract: Extract, streets: Streets): Restrictions | undefined {
  if (extract.restrictions.length === 0) return undefined;
  const arcs = new Arcs(streets);
  const runs = extract.restrictions.flatMap((restriction) => {
    const described = runsOf(restriction, extract, streets, arcs);
    return restriction.name.startsWith("only_") ? departuresFrom(described, arcs) : described;
  });
  const all = runs.concat(uTurnsNear(runs, streets, arcs));
  const firsts = new Int32Array(all.length + 1);
  for (const [index, run] of all.entries()) firsts[index + 1] = firsts[index] + run.length;
  return all.length === 0 ? undefined : { firsts, arcs: new Int32Array(all.flat()) };
}

/** The runs that a restriction describes: an arc of its `from`, those of its `via`, and an arc of its `to`. */
function runsOf(restriction: Restriction, extract: Extract, { firstEdges, nodeOf }: Streets, arcs: Arcs): number[][] {
  const { name, viaNode, viaWays } = restriction;
  const arcsOf = (id: number) => {
    const way = extract.wayIds.indexOf(id);
    const length = way < 0 ? 0 : 2 * (firstEdges[way + 1] - firstEdges[way]);
    return Array.from({ length }, (_, offset) => 2 * firstEdges[way] + offset).filter((arc) => arcs.isOpen(arc));
  };
  const [from, to] = [restriction.from, restriction.to].map((ids) => ids.flatMap(arcsOf));
  const approaches =
    viaNode === undefined
      ? throughWays(from, viaWays.map(arcsOf), new Set(to), arcs)
      : from.filter((arc) => arcs.head(arc) === nodeOf[extract.pointIds.indexOf(viaNode)]).map((arc) => [arc]);
  const runs = approaches.flatMap((run) =>
    arcs.after(run[run.length - 1]).flatMap((exit) => (to.includes(exit) ? [[...run, exit]] : [])),
  );

  // A way should end at the via. Where one runs on through it, the name of the turn tells which half is meant.
  const wanted = Object.entries(ANGLES).find(([turn]) => name.endsWith(turn))?.[1];
  if (wanted === undefined || runs.length <= restriction.from.length * restriction.to.length) return runs;
  const misfit = (run: number[]) => {
    const turn = arcs.heading(run[run.length - 1]) - arcs.heading(run[0] ^ 1) - Math.PI;
    return Math.acos(Math.cos(turn - wanted));
  };
  const best = Math.min(...runs.map(misfit));
  return runs.filter((run) => misfit(run) <= best + Math.PI / 8);
}

/** Each run that starts with one of `from` and goes along all the via ways, in whatever order they join, up to an exit. */
function throughWays(from: number[], viaWays: number[][], exits: Set<number>, arcs: Arcs): number[][] {
  const wayOf = new Map(viaWays.flatMap((way, index) => way.map((arc) => [arc, index])));
  return from.flatMap((first) => {
    const run = [first];
    const taken = new Set([first >> 1]);
    const passed = new Set<number | undefined>();
    for (let arc: number | undefined = first; arc !== undefined; ) {
      const onward: number[] = arcs.after(arc);
      if (passed.size === viaWays.length && onward.some((exit) => exits.has(exit))) return [run];
      arc = onward.find((next) => wayOf.has(next) && !taken.has(next >> 1));
      if (arc === undefined) break;
      run.push(arc);
      taken.add(arc >> 1);
      passed.add(wayOf.get(arc));
    }
    return [];
  });
}

/** Every way of starting on one of the prescribed runs and then leaving them all. */
function departuresFrom(prescribed: number[][], arcs: Arcs): number[][] {
  const isPrescribed = (start: number[]) => prescribed.some((run) => start.every((arc, step) => arc === run[step]));
  return prescribed.flatMap((run) =>
    run
      .slice(0, -1)
      .flatMap((arc, step) => arcs.after(arc).map((next) => [...run.slice(0, step + 1), next]))
      .filter((start) => !isPrescribed(start)),
  );
}

/**
 * A cheapest route never turns round unless a restriction drives it to, so U-turns need forbidding only near those: along
 * the two-way streets that lead from each. At a dead end there is no other way on, and one stays allowed.
 */
function uTurnsNear(runs: number[][], { network }: Streets, arcs: Arcs): number[][] {
  const times = new Map(runs.flatMap((run) => run.slice(0, -1).map((arc) => [arc, 0])));
  const queue = [...times.keys()];
  for (const arc of queue) {
    for (const next of arcs.after(arc)) {
      const time = (times.get(arc) ?? 0) + Math.min(network.costs[next], LONGEST_STEP);
      if (next === (arc ^ 1) || !arcs.isOpen(next ^ 1) || time >= (times.get(next) ?? NO_U_TURN_REACH)) continue;
      times.set(next, time);
      queue.push(next);
    }
  }
  const banned = new Set(runs.flatMap((run) => (run.length === 2 ? run.join() : [])));
  const leadsOn = (arc: number) => arcs.after(arc).some((next) => next !== (arc ^ 1) && !banned.has(`${arc},${next}`));
  return [...times.keys()].flatMap((arc) => (arcs.isOpen(arc ^ 1) && leadsOn(arc) ? [[arc, arc ^ 1]] : []));
}

/** The arcs that may be taken, by the node that they leave. */
class Arcs {
  private readonly network: Streets["network"];
  private readonly firstOut: Int32Array;
  private readonly nextOut: Int32Array;

  constructor({ network }: Streets) {
    this.network = network;
    this.firstOut = new Int32Array(network.nodeCount).fill(-1);
    this.nextOut = new Int32Array(network.costs.length);
    for (let arc = 0; arc < this.nextOut.length; arc++) {
      if (!this.isOpen(arc)) continue;
      const tail = tailOf(network, arc);
      this.nextOut[arc] = this.firstOut[tail];
      this.firstOut[tail] = arc;
    }
  }

  isOpen(arc: number): boolean {
    return this.network.costs[arc] < Infinity;
  }

  head(arc: number): number {
    return headOf(this.network, arc);
  }

  /** Those that leave the head of this one. */
  after(arc: number): number[] {
    const leaving: number[] = [];
    for (let next = this.firstOut[this.head(arc)]; next >= 0; next = this.nextOut[next]) leaving.push(next);
    return leaving;
  }

  /** The direction in which an arc sets out, in radians anticlockwise from the east. */
  heading(arc: number): number {
    const { network } = this;
    const { xs, ys } = network.geometry;
    const tail = tailOf(network, arc);
    const next = pointAlong(network, arc >> 1, arc & 1 ? segmentCount(network, arc >> 1) - 1 : 1);
    return Math.atan2(ys[next] - ys[tail], (xs[next] - xs[tail]) * Math.cos((ys[tail] * Math.PI) / 180));
  }
}
