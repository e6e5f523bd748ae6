/** Orders to start from: the caller's own, or the stops as listed. */
import { WayfoldError } from "../core/errors.ts";
import { badIndex, isIndex } from "../core/validate/values.ts";
import { stopsNamed } from "../core/words.ts";
import { ANY, type TourModel } from "../model/tour/model.ts";
import { rotated } from "../structures/indices.ts";
import { NONE } from "./rules/visits.ts";

const PATH = "options.initial";

export function initialRefused(detail: string): WayfoldError {
  return new WayfoldError("conflict", PATH, detail);
}

/** Distinct stops that honour the start and end. A loop may come in any rotation. `checkInitial` has the rules. */
export function readInitial(
  { stopCount, start, end, closed, groups }: TourModel,
  given: ArrayLike<unknown>,
): Int32Array {
  const order = new Int32Array(given.length);
  const covered = new Uint8Array(stopCount);
  for (let position = 0; position < given.length; position++) {
    const stop = given[position];
    if (!isIndex(stop, stopCount)) throw badIndex(stop, `${PATH}[${position}]`, stopCount, "stop");
    if (covered[stop] !== 0) throw new WayfoldError("conflict", `${PATH}[${position}]`, `stop ${stop} comes twice`);
    covered[stop] = 1;
    order[position] = stop;
  }
  for (const group of groups) for (const stop of group) covered[stop] = 1;
  const missing = [...covered.keys()].filter((stop) => covered[stop] === 0);
  if (missing.length > 0) throw initialRefused(`leaves out ${stopsNamed(missing)}`);

  const turn = closed ? order.indexOf(start) : 0;
  const turned = turn > 0 ? rotated(order, turn) : order;
  if (start !== ANY && turned[0] !== start) throw initialRefused(`must start at stop ${start}`);
  if (end !== ANY && turned.at(-1) !== end) throw initialRefused(`must end at stop ${end}`);
  return turned;
}

/**
 * Holds the order against `groups` and `before`, and turns it if it is a loop with a free start that keeps `before`
 * only from another of its stops. Needs: distinct stops that honour the start and the end.
 */
export function checkInitial({ sites, start, closed, groups, before }: TourModel, order: Int32Array): Int32Array {
  const positions = new Int32Array(sites.count).fill(NONE);
  for (const [position, stop] of order.entries()) positions[stop] = position;
  for (const [index, group] of groups.entries()) {
    const visited = group.filter((stop) => positions[stop] !== NONE);
    if (visited.length === 0) throw initialRefused(`visits no stop of groups[${index}]`);
    if (visited.length > 1) throw initialRefused(`visits ${stopsNamed(visited)}, but groups[${index}] allows one`);
  }

  const binds = ([a, b]: readonly [number, number]) => positions[a] !== NONE && positions[b] !== NONE;
  const broken = before.findIndex((pair) => binds(pair) && positions[pair[0]] >= positions[pair[1]]);
  if (broken < 0) return order;
  if (closed && start === ANY) {
    // A pair rules out starting anywhere past its earlier stop, up to its later one.
    const changes = new Int32Array(order.length + 1);
    for (const [a, b] of before.filter(binds)) {
      changes[positions[a] + 1]++;
      changes[positions[b] + 1]--;
      if (positions[a] >= positions[b]) changes[0]++;
    }
    for (let turn = 0, objections = 0; turn < order.length; turn++) {
      objections += changes[turn];
      if (objections === 0) return rotated(order, turn);
    }
  }
  const [earlier, later] = before[broken];
  throw initialRefused(`breaks before[${broken}]: stop ${earlier} must come before stop ${later}`);
}

/** The stops as they are listed, but for the start and end. */
export function listedOrder({ stopCount, start, end }: TourModel): number[] {
  const free = Array.from({ length: stopCount }, (_, stop) => stop).filter((stop) => stop !== start && stop !== end);
  return [start, ...free, end].filter((stop) => stop !== ANY);
}
