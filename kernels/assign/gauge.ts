/**
 * The costs of the spaces as functions of the offset between two points, two at a time. They must come out just as in
 * src/space, to the last bit, so each takes the same steps in the same order.
 */

// The shapes and roundings, as numbered in src/assign/scan/gauge.ts.
const STRAIGHT = 0;
const SQUARED = 1;
const MANHATTAN = 2;
/** The longer side of the offset, and a share of the shorter. */
const OCTILE = 3;
const PSEUDO_EUCLIDEAN = 4;
const ARC = 5;
const UNROUNDED = 0;
const UP = 1;

/** Covers the rounding in a bound, as a fraction of its terms. */
export const MARGIN: f64 = 1 / <f64>((<i64>1) << 46);

let shape: i32;
let unit: f64;
let diagonal: f64;
let rounding: i32;
let scale: f64;
let nudge: f64;
export let onGlobe: bool;
/** How far rounding a leg may take its cost below the convex function that `tangent` follows. */
export let slack: f64;
/** What `tangent` found. */
export let slopeX: v128;
export let slopeY: v128;
export let slopeZ: v128;

/**
 * `unitCost` multiplies a length. A leg is rounded by multiplying it by `legScale`, adding `legNudge` and taking the
 * ceiling or floor.
 */
export function setGauge(
  kind: i32,
  unitCost: f64,
  diagonalCost: f64,
  legRounding: i32,
  legScale: f64,
  legNudge: f64,
): void {
  shape = kind;
  unit = unitCost;
  diagonal = diagonalCost;
  rounding = legRounding;
  scale = legScale;
  nudge = legNudge;
  onGlobe = kind === ARC;
  slack = rounding === UNROUNDED ? 0 : (rounding === UP ? -nudge : 1 - nudge) / scale;
}

/** The cost of an offset, which never falls as a side grows in size; on the globe, a little less than the cost. */
export function costOf(dx: v128, dy: v128, dz: v128): v128 {
  let length = f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
  if (shape === STRAIGHT) length = f64x2.sqrt(length);
  else if (shape === ARC) {
    const square = f64x2.add(length, f64x2.mul(dz, dz));
    return times(f64x2.mul(f64x2.sqrt(square), inline.always(arcOverChord(square))), unit * (1 - MARGIN));
  } else if (shape === PSEUDO_EUCLIDEAN) return f64x2.ceil(f64x2.sqrt(f64x2.div(length, f64x2.splat(10))));
  else if (shape !== SQUARED) {
    const longer = f64x2.pmax(f64x2.abs(dx), f64x2.abs(dy));
    const shorter = f64x2.pmin(f64x2.abs(dx), f64x2.abs(dy));
    if (shape === MANHATTAN) length = f64x2.add(longer, shorter);
    else length = diagonal === 1 ? longer : f64x2.add(f64x2.sub(longer, shorter), times(shorter, diagonal));
    length = times(length, unit);
  }
  if (rounding === UNROUNDED) return length;
  const scaled = f64x2.add(times(length, scale), f64x2.splat(nudge));
  const whole = rounding === UP ? f64x2.abs(f64x2.ceil(scaled)) : f64x2.floor(scaled);
  return f64x2.div(whole, f64x2.splat(scale));
}

/** The very cost between two unit vectors. */
export function arcBetween(ax: f64, ay: f64, az: f64, bx: f64, by: f64, bz: f64): f64 {
  const apart = (ax - bx) * (ax - bx) + (ay - by) * (ay - by) + (az - bz) * (az - bz);
  const together = (ax + bx) * (ax + bx) + (ay + by) * (ay + by) + (az + bz) * (az + bz);
  return 2 * unit * Math.atan(Math.sqrt(apart / together));
}

/** A convex function that is nowhere more than `slack` above the cost. Leaves a subgradient in the slopes. */
export function tangent(dx: v128, dy: v128, dz: v128): v128 {
  if (shape === MANHATTAN || shape === OCTILE) {
    const wide = f64x2.ge(f64x2.abs(dx), f64x2.abs(dy));
    const longer = f64x2.splat(unit);
    const shorter = f64x2.splat(shape === MANHATTAN ? unit : unit * (diagonal - 1));
    const signBit = f64x2.splat(-0);
    slopeX = v128.bitselect(dx, v128.bitselect(longer, shorter, wide), signBit);
    slopeY = v128.bitselect(dy, v128.bitselect(shorter, longer, wide), signBit);
    return f64x2.add(f64x2.mul(slopeX, dx), f64x2.mul(slopeY, dy));
  }
  let square = f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
  let value = square;
  let rate = f64x2.splat(2);
  if (shape !== SQUARED) {
    if (shape === ARC) square = f64x2.add(square, f64x2.mul(dz, dz));
    const length = f64x2.sqrt(square);
    value = times(length, unit);
    // Where the square has lost digits to underflow, a slope that is too gentle still passes below the cost.
    rate = f64x2.div(f64x2.splat(unit), f64x2.pmax(length, f64x2.splat(1e-150)));
    if (shape === ARC) {
      value = f64x2.mul(value, inline.always(arcOverChord(square)));
      rate = f64x2.mul(rate, inline.always(arcGrowth(square)));
      slopeZ = f64x2.mul(rate, dz);
    }
  }
  slopeX = f64x2.mul(rate, dx);
  slopeY = f64x2.mul(rate, dy);
  return value;
}

/** The arc over a chord s is 2·asin(s / 2). This is the start of its series in s², over s; no term is negative. */
function arcOverChord(square: v128): v128 {
  const tail = step(step(f64x2.splat(63.0 / 2883584), square, 35.0 / 294912), square, 5.0 / 7168);
  return step(step(step(tail, square, 3.0 / 640), square, 1.0 / 24), square, 1);
}

/** The derivative of the same terms. */
function arcGrowth(square: v128): v128 {
  const tail = step(step(f64x2.splat(63.0 / 262144), square, 35.0 / 32768), square, 5.0 / 1024);
  return step(step(step(tail, square, 3.0 / 128), square, 1.0 / 8), square, 1);
}

function step(sum: v128, square: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, square), f64x2.splat(coefficient));
}

export function times(pair: v128, factor: f64): v128 {
  return f64x2.mul(pair, f64x2.splat(factor));
}
