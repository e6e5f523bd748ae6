/** A graph with a contraction hierarchy, which any number of calls may share. */
import { LOCATE, type PathOf } from "../places.ts";
import { PLAIN, type PreparedSpace } from "../prepared.ts";
import type { Sites } from "../sites.ts";
import { contract } from "./contract.ts";
import { DOWN, type Hierarchy, MeasuredHierarchy, UP, UpwardSearch } from "./hierarchy.ts";
import { HubRouter } from "./hub-router.ts";
import type { Network } from "./network.ts";
import type { MakeRouter } from "./router.ts";
import { GraphSites } from "./sites.ts";
import { type GraphIndex, GraphSpace } from "./space.ts";

/** All that a file or a worker needs. A change to these arrays is a change to the format of prepared roads. */
export interface GraphSnapshot {
  network: Network;
  hierarchy: Hierarchy;
  index: GraphIndex;
}

export class PreparedGraph implements PreparedSpace {
  /** @internal */
  readonly network: Network;
  /** @internal */
  readonly hierarchy: Hierarchy;
  readonly #space: GraphSpace;
  #makeRouter: MakeRouter | undefined;

  /** @internal Needs: a `hierarchy` or an `index` that is given was built from this very network. */
  constructor(network: Network, hierarchy?: Hierarchy, index?: GraphIndex) {
    this.#space = new GraphSpace(network, index);
    this.network = network;
    this.hierarchy = hierarchy ?? contract(this.#space);
  }

  [LOCATE](places: ArrayLike<unknown> | undefined, pathOf: PathOf): Sites {
    const space = this.#space;
    this.#makeRouter ??= this.hierarchy.ranks.length === 0 ? space.plainRouter : hubRouters(space, this.hierarchy);
    return new GraphSites(space, space.place(places, pathOf), this.#makeRouter);
  }

  /** @internal */
  snapshot(): GraphSnapshot {
    return { network: this.network, hierarchy: this.hierarchy, index: this.#space.index };
  }

  /** @internal */
  get [PLAIN](): PreparedSpace {
    const space = this.#space;
    return { [LOCATE]: (places, pathOf) => new GraphSites(space, space.place(places, pathOf), space.plainRouter) };
  }
}

function hubRouters(space: GraphSpace, hierarchy: Hierarchy): MakeRouter {
  const measured = new MeasuredHierarchy(space, hierarchy);
  const searches = [new UpwardSearch(space, measured, UP), new UpwardSearch(space, measured, DOWN)];
  const shared = { graph: space, measured, searches };
  return (anchors) => new HubRouter(shared, anchors);
}
