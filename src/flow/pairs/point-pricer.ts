/** Prices a problem of points without a table of costs, by a scan of the other side for each node. Memory: O(nodes). */
import type { SitePairs } from "../../space/pair-costs.ts";
import { blockOrder, blockSizeFor, type PointScanner } from "../pricing/point-scanner.ts";
import type { Nodes } from "./nodes.ts";
import { orderAlongRays, type Rays } from "./rays.ts";
import type { Pricer, Shortlists } from "./shortlists.ts";

const SCANS_PER_PAUSE = 64;

export class PointPricer implements Pricer {
  private readonly scanner: PointScanner;
  private readonly nodes: Nodes;
  private readonly rays: Rays | undefined;
  private readonly pause: () => void;
  /** Of the rows and of the columns: their sites and, once it is needed, their order in blocks. */
  private readonly sites: Int32Array[];
  private readonly orders: Int32Array[] = [];

  constructor({ firstCol }: SitePairs, scanner: PointScanner, nodes: Nodes, rays: Rays | undefined, pause: () => void) {
    const { rows, places } = nodes;
    this.scanner = scanner;
    this.nodes = nodes;
    this.rays = rays;
    this.pause = pause;
    this.sites = [places.subarray(0, rows), places.subarray(rows).map((place) => firstCol + place)];
  }

  /** A reduced cost is the cost, plus the row's potential, less the column's. */
  scan(potentials: Float64Array, lists: Shortlists): void {
    const { scanner, nodes, rays, pause } = this;
    const side = +lists.ofRows;
    const [rowSites, colSites] = [this.sites[1 - side], this.sites[side]];
    this.orders[side] ??= rays
      ? orderAlongRays(nodes, side, rays, blockSizeFor(colSites.length), pause)
      : blockOrder(scanner.points, colSites, pause);
    const { prices, list } = scanner.load({ rowSites, colSites, order: this.orders[side], maxCost: Infinity });
    const [sign, firstPartner] = lists.ofRows ? [1, rowSites.length] : [-1, 0];
    for (let partner = 0; partner < prices.length; partner++)
      prices[partner] = -sign * potentials[firstPartner + partner];
    scanner.refit();
    // A refinement may rank the partners otherwise, so it is offered all that are under the limit.
    const count = lists.refinement === undefined ? lists.length : prices.length;
    for (let node = lists.first; node < lists.end; node++) {
      scanner.scan(node - lists.first, count, sign * potentials[node], lists.limits[node]);
      for (let at = list.size - 1; at >= 0; at--) lists.offer(node, firstPartner + list.cols[at], list.values[at]);
      if ((node + 1) % SCANS_PER_PAUSE === 0) pause();
    }
  }
}
