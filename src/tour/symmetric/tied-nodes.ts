/** The ends of strokes as the search sees them: a node for each, tied to its mate by an edge that every tour takes. */
import { ANY, type TourModel } from "../../model/tour/model.ts";
import { type Strokes, stopOfSite } from "../../model/tour/stops.ts";
import { rotated } from "../../structures/indices.ts";
import { ENTRY, EXIT, Nodes } from "./nodes.ts";

/** What the base class calls stops are sites here, and an order of the stops lists the sites at which they are entered. */
export class TiedNodes extends Nodes {
  override readonly mates: Int32Array;
  override readonly roles: Uint8Array | undefined;
  private readonly strokes: Strokes;
  private readonly ends: Pick<TourModel, "start" | "end" | "stopCount">;
  private readonly nodeOf: Int32Array;

  constructor(model: TourModel, strokes: Strokes, giveUp?: () => boolean) {
    super(model, giveUp);
    const { entryCount, mates } = strokes;
    this.strokes = strokes;
    this.ends = model;
    this.nodeOf = new Int32Array(this.count);
    for (let node = 0; node < this.count; node++) this.nodeOf[this.stops[node]] = node;
    this.mates = this.stops.map((site) => this.nodeOf[mates[site]]);
    const roleOf = (site: number) => (site >= entryCount ? EXIT : mates[site] >= entryCount ? ENTRY : 0);
    this.roles = entryCount < this.count ? Uint8Array.from(this.stops.map(roleOf)) : undefined;
  }

  /** Where the order parts the ends of a stroke that may be reversed, it is taken from the one that comes first. */
  override stopsOf(order: Int32Array): Int32Array {
    const { strokes, mates, roles, closed } = this;
    const { start, end } = this.ends;
    const isEntered = new Uint8Array(this.count);
    const entries = new Int32Array(this.ends.stopCount);
    let length = 0;
    for (const node of this.forwards(order)) {
      if (isEntered[mates[node]] === 1 || roles?.[node] === EXIT || this.stopAt(node) === end) continue;
      isEntered[node] = 1;
      entries[length++] = this.stops[node];
    }
    if (end !== ANY) entries[length] = end;
    if (start === ANY) return entries;
    const startsAt = entries.findIndex((site) => stopOfSite(strokes, site) === start);
    entries.set(rotated(entries.subarray(0, length), startsAt));
    // The legs of a path's start are priced from its nearer end, whichever way it is entered.
    if (!closed) entries[0] = start;
    return entries;
  }

  override nodesOf(entries: Int32Array): Int32Array {
    const order = new Int32Array(this.count);
    let length = 0;
    for (const site of entries) {
      const node = this.nodeOf[site];
      order[length++] = node;
      if (this.mates[node] !== node) order[length++] = this.mates[node];
    }
    return order;
  }

  private stopAt(node: number): number {
    return stopOfSite(this.strokes, this.stops[node]);
  }

  /** The order from the end of a stroke, and in the sense that its ends or its one-way strokes demand. */
  private forwards(order: Int32Array): Int32Array {
    const { mates, roles, closed } = this;
    const { start, end } = this.ends;
    const [first, last] = [order[0], order[order.length - 1]];
    const nodes = closed && mates[first] === last ? rotated(order, 1) : order;
    const leading = nodes.find((node) => (roles ? roles[node] !== 0 : this.stopAt(node) === start));
    const isBackwards =
      closed || (start === ANY && end === ANY)
        ? leading !== undefined && this.stops[leading] !== this.stopAt(leading)
        : this.stopAt(first) === end || this.stopAt(last) === start;
    return isBackwards ? nodes.toReversed() : nodes;
  }
}
