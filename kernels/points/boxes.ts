/**
 * A tree of boxes around points, numbered level by level from the blocks, which are its leaves.
 * A box has two lower bounds on cost plus price. One is its distance plus its least price. That fails where everything
 * moves one way, as prices then fall just as distances grow; so the other adds a plane under the box's prices to a
 * tangent plane of the cost, and the two slopes cancel. Some scans of the box renew both.
 */
import { float, int, lesserLane, setFloat, setInt } from "../shared/lanes";
import {
  ARC,
  arcBetween,
  costsOf,
  isStraight,
  MARGIN,
  roundedOff,
  shape,
  slopeX,
  slopeY,
  slopeZ,
  tangents,
  times,
} from "../shared/metric";
import { limit, offer } from "../shared/shortlist";

/** Imported from src/flow/pricing/point-scanner.ts. */
declare function hostCost(col: i32): f64;

// Boxes are stored in twos, a lane each. These are the offsets of the fields; the first five have three axes.
const LOW: usize = 0;
const HIGH: usize = 48;
const CENTRE: usize = 96;
const HALF_WIDTH: usize = 144;
/** The plane under the prices: its slope, and its height at the centre. */
const SLOPE: usize = 192;
const HEIGHT: usize = 240;
const LEAST_PRICE: usize = 256;
/** The scans since the last refit, as an i32. */
const SCANS: usize = 272;
/** The box's points, and its children: each as the i32 of the first and of the one after the last. */
const POINTS: usize = 320;
const CHILDREN: usize = 336;
/** The half-widths in x and y are measured along axes that are turned by the angle with this cosine and sine. */
const COSINE: usize = 288;
const SINE: usize = 304;
const RECORD: usize = 352;
const Y: usize = 16;
const Z: usize = 32;

const FAN_OUT = 8;
const MOST_ROOTS = 32;
/** Fitting a plane takes three times as long as a scan, so only a block's first scans do it, and then one in so many. */
const FIRST_FITS = 4;
const SCANS_PER_FIT = 8;

let xs: usize;
let ys: usize;
let zs: usize;
/** The column of each point. */
let order: usize;
let prices: usize;
/** The cost to each column that was offered to the list. */
let costs: usize;
let records: usize;
export let blockCount: i32;
export let boxCount: i32;
/** The first box of the top level. */
export let firstRoot: i32;
/** The points of the box being scanned that may get on the list, and their costs. */
let hitPoints: usize;
let hitCosts: usize;
let maxCost: f64;
let fromX: f64;
let fromY: f64;
let fromZ: f64;
/** Added to every price before the cost is, so that the two may cancel with no rounding. */
let rowPrice: f64;
/** If not, the formula only bounds a cost, and the host gives it. */
let exact: bool;
let hasZ: bool;
let onGlobe: bool;

/** Follows `useFormula`. */
export function useSpace(exactFormula: bool, axes: i32): void {
  exact = exactFormula;
  hasZ = axes > 2;
  onGlobe = exact && shape === ARC;
}

/**
 * `points` has `count` of x, then of y, then of z, in blocks of `blockSize`. Both numbers are even: a point that only
 * fills up must have the price Infinity. `work` has 2 f64 for each point, and 44 for each block and for 16 more;
 * `colCosts` has an f64 for each column.
 */
export function layOutPoints(
  points: usize,
  cols: usize,
  colPrices: usize,
  colCosts: usize,
  work: usize,
  count: i32,
  blockSize: i32,
  most: f64,
): void {
  const axisBytes = (<usize>count) << 3;
  xs = points;
  ys = xs + axisBytes;
  zs = ys + axisBytes;
  order = cols;
  prices = colPrices;
  costs = colCosts;
  maxCost = most;
  hitCosts = work;
  hitPoints = work + axisBytes;
  records = work + 2 * axisBytes;
  boxCount = 0;
  addLevel(count, blockSize);
  blockCount = boxCount;
  for (let size = FAN_OUT * blockSize; boxCount - firstRoot > MOST_ROOTS; size *= FAN_OUT) addLevel(count, size);
  for (let box = 0; box < boxCount; box++) {
    for (let axis: usize = 0; axis < 3; axis++) measureBox(box, points + axis * axisBytes, recordOf(box) + 16 * axis);
    turnBox(recordOf(box), startOf(box), endOf(box));
  }
  refitBoxes();
}

/** Adds an even number of boxes of `size` points, as the parents of the last level. The last box may be empty. */
function addLevel(count: i32, size: i32): void {
  const firstChild = firstRoot;
  firstRoot = boxCount;
  for (let index = 0; index * size < count || (index & 1) === 1; index++) {
    const record = recordOf(boxCount++);
    store<i32>(record, min(count, index * size), POINTS);
    store<i32>(record, min(count, (index + 1) * size), POINTS + 4);
    store<i32>(record, min(firstRoot, firstChild + index * FAN_OUT), CHILDREN);
    store<i32>(record, min(firstRoot, firstChild + (index + 1) * FAN_OUT), CHILDREN + 4);
  }
}

/** Lays each box's plane flat at its least price, as is needed after any price has fallen. */
export function refitBoxes(): void {
  for (let box = 0; box < boxCount; box++) {
    let least = f64x2.splat(Infinity);
    for (let point = startOf(box), end = endOf(box); point < end; point += 2)
      least = f64x2.pmin(least, pricesAt(point));
    const record = recordOf(box);
    const price = f64x2.extract_lane(lesserLane(least), 0);
    for (let axis = record; axis <= record + Z; axis += 16) store<f64>(axis, 0, SLOPE);
    store<f64>(record, price, LEAST_PRICE);
    store<i32>(record, 0, SCANS);
    store<f64>(record, price - MARGIN * abs(price), HEIGHT);
  }
}

/** The row for which boxes are bounded and scanned from now on. */
export function turnToRow(x: f64, y: f64, z: f64, price: f64): void {
  fromX = x;
  fromY = y;
  fromZ = z;
  rowPrice = price;
}

/** Needs: the column is on the list. */
export function costTo(col: i32): f64 {
  return float(costs, col);
}

export function startOf(box: i32): i32 {
  return load<i32>(recordOf(box), POINTS);
}

export function endOf(box: i32): i32 {
  return load<i32>(recordOf(box), POINTS + 4);
}

export function firstChildOf(box: i32): i32 {
  return load<i32>(recordOf(box), CHILDREN);
}

export function childrenEndOf(box: i32): i32 {
  return load<i32>(recordOf(box), CHILDREN + 4);
}

function recordOf(box: i32): usize {
  return records + <usize>(box >> 1) * RECORD + ((<usize>(box & 1)) << 3);
}

function measureBox(box: i32, axis: usize, record: usize): void {
  let low: f64 = Infinity;
  let high: f64 = -Infinity;
  for (let point = startOf(box), end = endOf(box); point < end; point++) {
    low = min(low, float(axis, point));
    high = max(high, float(axis, point));
  }
  const centre = (low + high) / 2;
  store<f64>(record, low, LOW);
  store<f64>(record, high, HIGH);
  store<f64>(record, centre, CENTRE);
  store<f64>(record, max(high - centre, centre - low), HALF_WIDTH);
}

/** Turns a box to the principal axes of its points in x and y, if that makes it much thinner. */
function turnBox(record: usize, start: i32, end: i32): void {
  store<f64>(record, 1, COSINE);
  store<f64>(record, 0, SINE);
  if (hasZ) return;
  const centreX = load<f64>(record, CENTRE);
  const centreY = load<f64>(record, CENTRE + Y);
  // The sum of the squares of the offsets as complex numbers has twice the angle of the principal axis.
  let real: f64 = 0;
  let imaginary: f64 = 0;
  for (let point = start; point < end; point++) {
    const dx = float(xs, point) - centreX;
    const dy = float(ys, point) - centreY;
    real += dx * dx - dy * dy;
    imaginary += 2 * dx * dy;
  }
  const cosine = sqrt((1 + real / sqrt(real * real + imaginary * imaginary)) / 2);
  const sine = copysign(sqrt(1 - cosine * cosine), imaginary);
  let along: f64 = 0;
  let across: f64 = 0;
  for (let point = start; point < end; point++) {
    const dx = float(xs, point) - centreX;
    const dy = float(ys, point) - centreY;
    along = max(along, abs(cosine * dx + sine * dy));
    across = max(across, abs(cosine * dy - sine * dx));
  }
  // An angle that is NaN fails this test.
  if (!(along * across < load<f64>(record, HALF_WIDTH) * load<f64>(record, HALF_WIDTH + Y))) return;
  store<f64>(record, cosine, COSINE);
  store<f64>(record, sine, SINE);
  store<f64>(record, along + MARGIN * (along + across), HALF_WIDTH);
  store<f64>(record, across + MARGIN * (along + across), HALF_WIDTH + Y);
}

/**
 * Writes the bounds of the boxes from `start` to before `stop`, both even, from `bounds` on, and returns the least.
 * A box that cannot get on the list may get Infinity.
 */
export function boundBoxes(start: i32, stop: i32, bounds: usize): f64 {
  const x = f64x2.splat(fromX);
  const y = f64x2.splat(fromY);
  const z = f64x2.splat(fromZ);
  const end = recordOf(stop);
  const slack = f64x2.splat(roundedOff - (rowPrice - MARGIN * abs(rowPrice)));
  let least = f64x2.splat(Infinity);
  for (let record = recordOf(start), out = bounds; record < end; record += RECORD, out += 16) {
    const nearest = inline.always(costsOf(gapTo(record, x), gapTo(record + Y, y), hasZ ? gapTo(record + Z, z) : z));
    const byDistance = f64x2.add(nearest, f64x2.add(v128.load(record, LEAST_PRICE), f64x2.splat(rowPrice)));
    const promising = v128.and(f64x2.le(nearest, f64x2.splat(maxCost)), f64x2.lt(byDistance, f64x2.splat(limit)));
    let bound = f64x2.splat(Infinity);
    if (v128.any_true(promising)) {
      const byPlanes = inline.always(boundByPlanes(record, x, y, z, slack));
      bound = v128.bitselect(f64x2.pmax(byDistance, byPlanes), bound, promising);
    }
    v128.store(out, bound);
    least = f64x2.pmin(least, bound);
  }
  return f64x2.extract_lane(lesserLane(least), 0);
}

/** How far the boxes lie from a coordinate, along the axis whose fields start at `record`. */
function gapTo(record: usize, from: v128): v128 {
  return f64x2.sub(from, f64x2.pmin(f64x2.pmax(from, v128.load(record, LOW)), v128.load(record, HIGH)));
}

function boundByPlanes(record: usize, x: v128, y: v128, z: v128, slack: v128): v128 {
  const dx = f64x2.sub(v128.load(record, CENTRE), x);
  const dy = f64x2.sub(v128.load(record, CENTRE + Y), y);
  const cost = inline.always(tangents(dx, dy, f64x2.sub(v128.load(record, CENTRE + Z), z)));
  const riseX = f64x2.add(slopeX, v128.load(record, SLOPE));
  const riseY = f64x2.add(slopeY, v128.load(record, SLOPE + Y));
  const cosine = v128.load(record, COSINE);
  const sine = v128.load(record, SINE);
  let tilt = f64x2.add(
    tiltAlong(record, f64x2.add(f64x2.mul(cosine, riseX), f64x2.mul(sine, riseY))),
    tiltAlong(record + Y, f64x2.sub(f64x2.mul(cosine, riseY), f64x2.mul(sine, riseX))),
  );
  if (hasZ) tilt = f64x2.add(tilt, tiltAlong(record + Z, f64x2.add(slopeZ, v128.load(record, SLOPE + Z))));
  const atCentre = f64x2.add(times(cost, 1 - MARGIN), v128.load(record, HEIGHT));
  return f64x2.sub(atCentre, f64x2.add(times(tilt, 1 + MARGIN), slack));
}

/** How far the sum of the two planes can fall from the centre to a side. */
function tiltAlong(record: usize, rise: v128): v128 {
  return f64x2.mul(f64x2.abs(rise), v128.load(record, HALF_WIDTH));
}

/** Offers the box's columns. */
export function scanBox(box: i32): void {
  const record = recordOf(box);
  const start = startOf(box);
  const end = endOf(box);
  if (onGlobe && isOnePoint(record) && arcTo(start) + (load<f64>(record, LEAST_PRICE) + rowPrice) >= limit) return;
  const scans = load<i32>(record, SCANS);
  store<i32>(record, scans + 1, SCANS);
  if (scans < FIRST_FITS || scans % SCANS_PER_FIT === 0 || box >= blockCount) fitPlane(record, start, end);
  if (isStraight() && !mayHoldHit(start, end)) return;

  const x = f64x2.splat(fromX);
  const y = f64x2.splat(fromY);
  const z = f64x2.splat(fromZ);
  const cutOff = f64x2.splat(limit);
  let hitCount = 0;
  for (let point = start; point < end; point += 2) {
    const at = (<usize>point) << 3;
    const dz = hasZ ? f64x2.sub(v128.load(zs + at), z) : z;
    const cost = inline.always(costsOf(f64x2.sub(v128.load(xs + at), x), f64x2.sub(v128.load(ys + at), y), dz));
    const hits = i64x2.bitmask(f64x2.lt(f64x2.add(cost, f64x2.add(pricesAt(point), f64x2.splat(rowPrice))), cutOff));
    setInt(hitPoints, hitCount, point);
    v128.store64_lane(hitCosts + ((<usize>hitCount) << 3), cost, 0);
    hitCount += hits & 1;
    setInt(hitPoints, hitCount, point + 1);
    v128.store64_lane(hitCosts + ((<usize>hitCount) << 3), cost, 1);
    hitCount += hits >> 1;
  }
  offerHits(hitCount);
}

/** For straight distances in a plane, a test with no square root. False: no point's value is under the limit. */
function mayHoldHit(start: i32, end: i32): bool {
  const x = f64x2.splat(fromX);
  const y = f64x2.splat(fromY);
  const ownPrice = f64x2.splat(rowPrice);
  const cutOff = f64x2.splat(limit);
  const widen = f64x2.splat(1 + MARGIN);
  const pointXs = xs;
  const pointYs = ys;
  let hits = f64x2.splat(0);
  for (let point = start; point < end; point += 2) {
    const dx = f64x2.sub(v128.load(pointXs + ((<usize>point) << 3)), x);
    const dy = f64x2.sub(v128.load(pointYs + ((<usize>point) << 3)), y);
    const reach = f64x2.mul(f64x2.sub(cutOff, f64x2.add(pricesAt(point), ownPrice)), widen);
    hits = v128.or(hits, f64x2.le(f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy)), f64x2.mul(reach, f64x2.abs(reach))));
  }
  return v128.any_true(hits);
}

/** Fits a plane under the box's prices: its old one, or the one that this row sees. */
function fitPlane(record: usize, start: i32, end: i32): void {
  const centreX = v128.load64_splat(record, CENTRE);
  const centreY = v128.load64_splat(record, CENTRE + Y);
  const centreZ = v128.load64_splat(record, CENTRE + Z);
  tangents(
    f64x2.sub(centreX, f64x2.splat(fromX)),
    f64x2.sub(centreY, f64x2.splat(fromY)),
    f64x2.sub(centreZ, f64x2.splat(fromZ)),
  );
  let leastPrice = f64x2.splat(Infinity);
  let oldHeight = leastPrice;
  let newHeight = leastPrice;
  for (let point = start; point < end; point += 2) {
    const at = (<usize>point) << 3;
    const price = pricesAt(point);
    const offsetX = f64x2.sub(v128.load(xs + at), centreX);
    const offsetY = f64x2.sub(v128.load(ys + at), centreY);
    let oldRise = f64x2.add(
      f64x2.mul(v128.load64_splat(record, SLOPE), offsetX),
      f64x2.mul(v128.load64_splat(record, SLOPE + Y), offsetY),
    );
    let newFall = f64x2.add(f64x2.mul(slopeX, offsetX), f64x2.mul(slopeY, offsetY));
    if (hasZ) {
      const offsetZ = f64x2.sub(v128.load(zs + at), centreZ);
      oldRise = f64x2.add(oldRise, f64x2.mul(v128.load64_splat(record, SLOPE + Z), offsetZ));
      newFall = f64x2.add(newFall, f64x2.mul(slopeZ, offsetZ));
    }
    leastPrice = f64x2.pmin(leastPrice, price);
    oldHeight = f64x2.pmin(oldHeight, f64x2.sub(price, oldRise));
    newHeight = f64x2.pmin(newHeight, f64x2.add(price, newFall));
  }
  v128.store64_lane(record, lesserLane(leastPrice), 0, LEAST_PRICE);
  keepHigherPlane(record, f64x2.extract_lane(lesserLane(oldHeight), 0), f64x2.extract_lane(lesserLane(newHeight), 0));
}

function pricesAt(point: i32): v128 {
  const first = v128.load64_zero(prices + ((<usize>int(order, point)) << 3));
  return v128.load64_lane(prices + ((<usize>int(order, point + 1)) << 3), first, 1);
}

function keepHigherPlane(record: usize, oldHeight: f64, newHeight: f64): void {
  if (newHeight > oldHeight) {
    store<f64>(record, -f64x2.extract_lane(slopeX, 0), SLOPE);
    store<f64>(record, -f64x2.extract_lane(slopeY, 0), SLOPE + Y);
    store<f64>(record, -f64x2.extract_lane(slopeZ, 0), SLOPE + Z);
  }
  const height = newHeight > oldHeight ? newHeight : oldHeight;
  let terms = abs(height);
  for (let axis = record; axis <= record + Z; axis += 16)
    terms += abs(load<f64>(axis, SLOPE)) * (load<f64>(axis, HIGH) - load<f64>(axis, LOW));
  store<f64>(record, height - MARGIN * terms, HEIGHT);
}

function offerHits(count: i32): void {
  for (let hit = 0; hit < count; hit++) {
    const point = int(hitPoints, hit);
    const col = int(order, point);
    const price = float(prices, col) + rowPrice;
    if (float(hitCosts, hit) + price >= limit) continue;
    const cost = !exact ? hostCost(col) : onGlobe ? arcTo(point) : float(hitCosts, hit);
    if (cost + price >= limit || cost > maxCost) continue;
    setFloat(costs, col, cost);
    offer(col, cost + price);
  }
}

function isOnePoint(record: usize): bool {
  return load<f64>(record, HALF_WIDTH) + load<f64>(record, HALF_WIDTH + Y) + load<f64>(record, HALF_WIDTH + Z) === 0;
}

function arcTo(point: i32): f64 {
  return arcBetween(fromX, fromY, fromZ, float(xs, point), float(ys, point), float(zs, point));
}
