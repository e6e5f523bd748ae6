/**
 * Finds the pairs whose prices reach their cost, and passes over those that the triangle inequality puts too far apart.
 * Where all the mass goes one way, prices rise as fast as costs and that rules out little; so among points it also holds
 * a plane over a ball's prices against a tangent plane under its costs. It shares no pruning with the solvers.
 * Source: Uhlmann, "Satisfying general proximity/similarity queries with metric trees", 1991.
 */
import { allowance } from "../core/rounding.ts";
import type { SitePairs } from "../space/pair-costs.ts";
import { PointSites } from "../space/points.ts";
import type { Sites } from "../space/sites.ts";
import { lengthOf, type Slopes, slopesOf } from "./slopes.ts";

const SMALLEST_BALL = 12;
/** In more dimensions every ball is near every row, and whole rows are quicker to read. */
const MOST_DIMENSIONS = 4;
/** Covers the rounding in a bound by planes, as a share of its terms, and what underflow takes from a length. */
const PLANE_ERROR = 2 ** -40;
const UNDERFLOW = 2 ** -490;

/** No price of a ball is above this plane, and no column is farther than `reach` from the centre in a straight line. */
interface Plane {
  slope: Float64Array;
  height: number;
  reach: number;
}

/** Columns no farther than `radius` from the site `centre`, with the highest of their prices. */
interface Ball {
  centre: number;
  radius: number;
  price: number;
  plane: Plane | undefined;
  /** The columns, if there are few; otherwise the two halves. */
  cols: number[];
  halves: Ball[];
}

export function hasNearPairs(sites: Sites): boolean {
  if (sites instanceof PointSites && sites.axes.length > MOST_DIMENSIONS) return false;
  return sites.symmetric && sites.connected && !sites.searched && (sites.squared || sites.triangleSlack < Infinity);
}

/** `partners` has for each column a row that the plan pairs it with, or -1. It affects only the speed. */
export function forEachNearPair(
  pairs: SitePairs,
  rowPrices: Float64Array,
  colPrices: Float64Array,
  partners: Int32Array,
  visit: (row: number, col: number, cost: number) => void,
): void {
  const { sites, firstCol } = pairs;
  const { squared, parts, legError } = sites;
  // Every leg is within this of a length that obeys the triangle inequality, or of the square of one.
  const slack = squared ? (parts > 0 ? 1 / parts : 0) : sites.triangleSlack;
  const relative = allowance("verify", 3, 1, { ...legError, absolute: 0 });
  const absolute = slack + 2 * legError.absolute;
  const rootOf = squared ? Math.sqrt : (cost: number) => cost;
  const slopes = slopesOf(sites);
  const tilt = new Float64Array(slopes?.axes.length ?? 0);
  const keys = new Float64Array(colPrices.length);
  const apart = (col: number, other: number) => sites.cost(firstCol + col, firstCol + other);
  const highest = (cols: number[], key: (col: number) => number) => {
    let [best, most] = [cols[0], -Infinity];
    for (const col of cols) {
      const value = key(col);
      if (value > most) [best, most] = [col, value];
    }
    return best;
  };

  const ballOf = (cols: number[]): Ball => {
    const north = highest(cols, (col) => apart(cols[0], col));
    const south = highest(cols, (col) => {
      keys[col] = apart(north, col);
      return keys[col];
    });
    const middle = highest(cols, (col) => {
      const [fromNorth, fromSouth] = [keys[col], apart(south, col)];
      keys[col] = fromNorth - fromSouth;
      return -Math.max(fromNorth, fromSouth);
    });
    const farthest = cols.reduce((most, col) => Math.max(most, apart(middle, col)), 0);
    const price = cols.reduce((most, col) => Math.max(most, colPrices[col]), -Infinity);
    const radius = rootOf(farthest * (1 + relative) + absolute);
    const plane = slopes && planeOver(cols, middle, slopes);
    const ball: Ball = { centre: firstCol + middle, radius, price, plane, cols, halves: [] };
    if (cols.length <= SMALLEST_BALL) return ball;
    const half = cols.sort((a, b) => keys[a] - keys[b]).length >> 1;
    ball.halves = [ballOf(cols.slice(0, half)), ballOf(cols.slice(half))];
    ball.cols = [];
    return ball;
  };

  // Near a column, optimal prices slope as the costs from its partner do.
  const planeOver = (cols: number[], middle: number, { axes, measure }: Slopes): Plane | undefined => {
    if (partners[middle] < 0) return undefined;
    const plane = { slope: new Float64Array(axes.length), height: -Infinity, reach: 0 };
    const offset = new Float64Array(axes.length);
    measure(partners[middle], firstCol + middle, plane.slope);
    for (const col of cols) {
      let rise = 0;
      for (let axis = 0; axis < axes.length; axis++) {
        offset[axis] = axes[axis][firstCol + col] - axes[axis][firstCol + middle];
        rise += plane.slope[axis] * offset[axis];
      }
      plane.height = Math.max(plane.height, colPrices[col] - rise);
      plane.reach = Math.max(plane.reach, lengthOf(offset));
    }
    plane.height += PLANE_ERROR * (Math.abs(plane.height) + lengthOf(plane.slope) * plane.reach);
    return plane;
  };

  /** No column of the ball has a cost less price below this, from a row that pays `toCentre`. It may be NaN. */
  const leastByPlanes = (row: number, centre: number, toCentre: number, plane: Plane, known: Slopes) => {
    known.measure(row, centre, tilt);
    for (let axis = 0; axis < tilt.length; axis++) tilt[axis] -= plane.slope[axis];
    const fall = lengthOf(tilt) * plane.reach;
    const error = PLANE_ERROR * (toCentre + fall) + 4 * legError.absolute + UNDERFLOW;
    return toCentre - fall - (error + known.roundedOff) - plane.height;
  };

  const check = (row: number, { centre, radius, price, plane, cols, halves }: Ball) => {
    const rowPrice = rowPrices[row];
    const toCentre = sites.cost(row, centre);
    const least = Math.max(0, rootOf(Math.max(0, toCentre * (1 - relative) - absolute)) - radius);
    if (rowPrice + price < (squared ? least * least : least) * (1 - relative) - absolute) return;
    if (slopes && plane && rowPrice < leastByPlanes(row, centre, toCentre, plane, slopes)) return;
    for (let half = 0; half < halves.length; half++) check(row, halves[half]);
    for (let at = 0; at < cols.length; at++) {
      const cost = sites.cost(row, firstCol + cols[at]);
      if (rowPrice + colPrices[cols[at]] >= cost) visit(row, cols[at], cost);
    }
  };
  const priced = [...colPrices.keys()].filter((col) => colPrices[col] > -Infinity);
  if (priced.length === 0) return;
  const all = ballOf(priced);
  for (let row = 0; row < rowPrices.length; row++) check(row, all);
}
