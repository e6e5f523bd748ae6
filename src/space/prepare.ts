import { type GraphSnapshot, PreparedGraph } from "./graph/prepared.ts";
import { readGraph } from "./graph/read.ts";
import { PreparedGrid } from "./grid/prepared.ts";
import { locate } from "./locate.ts";
import { type CheckedMatrix, checkMatrix, MatrixSites } from "./matrix.ts";
import { LOCATE, type PathOf } from "./places.ts";
import { isPrepared, type PreparedSpace } from "./prepared.ts";
import { type MatrixSettings, type PlaneSettings, parseSpace } from "./schema.ts";
import type { Sites } from "./sites.ts";
import type { GridSpace, Prepared, Space } from "./types.ts";

/**
 * Checks and indexes a space once. The result may stand for it in any number of calls, `solve` too.
 *
 * @example
 * const space = prepare({ graph: { nodes: 3, edges: [{ from: 0, to: 1, cost: 4 }, { from: 1, to: 2, cost: 1 }] } });
 * path({ from: 0, to: 2, space }).cost;
 * @throws WayfoldError for a bad space
 */
export function prepare(space: GridSpace): PreparedGrid;
export function prepare(space: Space): Prepared;
export function prepare(space: Space): Prepared {
  return isPrepared(space) ? space : prepareAnew(space);
}

function prepareAnew(space: unknown): PreparedSpace {
  const settings = parseSpace(space);
  if ("graph" in settings) return new PreparedGraph(readGraph(settings.graph));
  if ("grid" in settings) return new PreparedGrid(settings);
  return new CheckedSpace(settings);
}

/** A metric or a matrix. Only its settings are its own fields, so `{ ...space, round }` is a plain space, checked anew. */
class CheckedSpace implements PreparedSpace {
  readonly #settings: PlaneSettings | MatrixSettings;
  readonly #matrix: CheckedMatrix | undefined;

  constructor(settings: PlaneSettings | MatrixSettings) {
    this.#settings = settings;
    if ("matrix" in settings) this.#matrix = checkMatrix(settings);
    else locate(settings, [], String);
    Object.assign(this, settings);
  }

  [LOCATE](places: ArrayLike<unknown> | undefined, pathOf: PathOf): Sites {
    return this.#matrix ? new MatrixSites(this.#matrix, places, pathOf) : locate(this.#settings, places, pathOf);
  }

  snapshot(): object {
    return this.#settings;
  }
}

/** A copy of the space that gave this `snapshot`. */
export function restore(snapshot: object): PreparedSpace {
  const { network, hierarchy, index } = snapshot as Partial<GraphSnapshot>;
  return network === undefined ? prepareAnew(snapshot) : new PreparedGraph(network, hierarchy, index);
}
