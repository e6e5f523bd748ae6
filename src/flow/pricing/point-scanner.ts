/**
 * Scans points by blocks, in kernels/points, with no table of costs. The blocks are the leaves of a k-d tree.
 * Sources: Bentley, "Multidimensional binary search trees used for associative searching", 1975; Schmitzer and Schnörr,
 * "A hierarchical approach to optimal transport", 2013.
 * Time: O(cols log cols) to set up, then about O(√cols) a scan. Memory: O(rows + cols).
 */
import { binary, type Exports } from "../../core/generated/points.ts";
import { Kernel } from "../../core/kernel.ts";
import type { Embedding, Formula } from "../../space/embedding.ts";
import { passFormula } from "../../space/kernel-formula.ts";
import type { Sites } from "../../space/sites.ts";
import { countingUp, gather } from "../../structures/indices.ts";
import { kdOrder } from "../../structures/kd-order.ts";
import { type Scanner, Shortlist, startOfScan } from "./scanner.ts";

/** A block has this many points for each unit of √cols. */
const BLOCK_SHARE = 0.15;
const LEAST_BLOCK = 16;

/** Rows and columns among the sites of a space. */
export interface PointPairs {
  readonly rowSites: Int32Array;
  readonly colSites: Int32Array;
  /** The columns, so that every aligned run of 2^k blocks is compact, as from `blockOrder`, or a thin strip. */
  readonly order: Int32Array;
  /** A pair that costs more is forbidden. */
  readonly maxCost: number;
  /** If given, the columns are followed by one for each row, which only that row may take, at this cost. */
  readonly dummyCost?: number;
}

/** The sites as points, with a formula that is never above their costs. */
export interface Points {
  readonly sites: Sites;
  readonly axes: Embedding["axes"];
  readonly formula: Formula;
}

/** Undefined if the sites cannot be scanned as points. */
export function pointsOf(sites: Sites): Points | undefined {
  const embedding = sites.searched ? undefined : sites.embedding;
  const formula = embedding?.formula ?? embedding?.lowerBound;
  return embedding && formula && sites.symmetric ? { sites, axes: embedding.axes, formula } : undefined;
}

/** Any order gives right scans, so `pause` may cut this short; they are then slower. */
export function blockOrder({ axes }: Points, colSites: Int32Array, pause: () => unknown): Int32Array {
  const colAxes = axes.map((axis) => gather(axis, colSites));
  return kdOrder(countingUp(colSites.length), colAxes, blockSizeFor(colSites.length), pause);
}

/** Costs are the space's own, to the last bit. Needs: `load` comes before all else. */
export class PointScanner implements Scanner {
  prices!: Float64Array;
  list!: Shortlist;
  readonly points: Points;
  private readonly kernel: Kernel<Exports>;
  private pairs!: PointPairs;
  private scans!: Int32Array;
  private blockCount = 0;
  /** The site of the row that is being scanned. */
  private site = 0;

  constructor(points: Points) {
    const hostCost = (col: number) => points.sites.cost(this.site, this.pairs.colSites[col]);
    this.points = points;
    this.kernel = new Kernel<Exports>(binary, { boxes: { hostCost } });
    passFormula(this.kernel, points.formula);
    this.kernel.exports.useSpace(points.formula.exact, points.axes.length);
  }

  /** Turns to these pairs, with new `prices`, all 0, and a new `list`. */
  load(pairs: PointPairs): this {
    const { axes } = this.points;
    const { colSites, order } = pairs;
    const cols = colSites.length;
    const allCols = cols + (pairs.dummyCost === undefined ? 0 : pairs.rowSites.length);
    const blockSize = blockSizeFor(cols);
    const length = cols + (cols % 2);
    const blockCount = Math.ceil(cols / blockSize);
    const mostBoxes = 2 * (blockCount + 16);
    const arrays = this.kernel.allocate({
      ...Shortlist.layout(allCols),
      prices: [Float64Array, allCols + 1],
      points: [Float64Array, 3 * length],
      colOfPoint: [Int32Array, length],
      colCosts: [Float64Array, cols],
      work: [Float64Array, 22 * mostBoxes + 2 * length],
      searchWork: [Float64Array, 3 * mostBoxes],
    });
    const { prices, points, colOfPoint, colCosts, work } = arrays;
    // An odd number is made even with a column that is priced out.
    colOfPoint.fill(allCols, cols).set(order);
    prices.fill(0)[allCols] = Infinity;
    for (const [index, axis] of axes.entries()) {
      for (let at = 0; at < length; at++) points[index * length + at] = axis[colSites[order[Math.min(at, cols - 1)]]];
    }
    points.fill(0, axes.length * length);

    const { layOutList, layOutPoints, layOutSearch } = this.kernel.exports;
    layOutList(arrays.cols.byteOffset, arrays.values.byteOffset);
    layOutPoints(
      points.byteOffset,
      colOfPoint.byteOffset,
      prices.byteOffset,
      colCosts.byteOffset,
      work.byteOffset,
      length,
      blockSize,
      pairs.maxCost,
    );
    layOutSearch(arrays.searchWork.byteOffset);
    this.prices = prices.subarray(0, allCols);
    this.list = new Shortlist(arrays);
    this.pairs = pairs;
    this.scans = new Int32Array(pairs.rowSites.length);
    this.blockCount = blockCount;
    return this;
  }

  /** A column's value is here its cost + (its price + `rowPrice`), and only values under `ceiling` are listed. */
  scan(row: number, count: number, rowPrice = 0, ceiling = Infinity): number {
    const { list, scans, blockCount } = this;
    const { axes } = this.points;
    const site = this.pairs.rowSites[row];
    const z = axes.length > 2 ? axes[2][site] : 0;
    const first = startOfScan(row, scans.length, scans[row]++);
    const { scanPoints } = this.kernel.exports;
    this.site = site;
    list.close(
      scanPoints(axes[0][site], axes[1][site], z, rowPrice, ceiling, count, first, list.costs.byteOffset),
      count,
    );
    const { dummyCost, colSites } = this.pairs;
    const dummy = colSites.length + row;
    if (dummyCost !== undefined) list.offerLast(dummy, dummyCost, dummyCost + this.prices[dummy]);
    return 8 * blockCount + 80 * count;
  }

  refit(): void {
    this.kernel.exports.refitBoxes();
  }
}

export function blockSizeFor(cols: number): number {
  return Math.max(LEAST_BLOCK, 2 * Math.round((BLOCK_SHARE * Math.sqrt(cols)) / 2));
}
