/**
 * Costs in lanes of 1, 2 or 4 bytes (unsigned integers) or 8 (float64).
 * An integer lane holds min(true value, ceiling), so it never wraps.
 */

/** Two 32-bit lanes at the ceiling still add up within 32 bits. */
export function ceilingOf<Lane>(): f64 {
  if (isFloat<Lane>()) return Infinity;
  return <f64>(sizeof<Lane>() === 4 ? 1 << 30 : sizeof<Lane>() === 2 ? 0xffff : 0xff);
}

export function storeCost<Lane>(address: usize, cost: f64): void {
  store<Lane>(address, <Lane>min(cost, ceilingOf<Lane>()));
}

export function loadCost<Lane>(address: usize): f64 {
  return <f64>load<Lane>(address);
}

export function allAtCeiling<Lane>(): v128 {
  return v128.splat<Lane>(<Lane>ceilingOf<Lane>());
}

/** The lesser, lane by lane, of `best` and `sofar` plus `legs`. */
export function relax<Lane>(best: v128, sofar: v128, legs: v128): v128 {
  if (isFloat<Lane>()) return f64x2.pmin(best, f64x2.add(sofar, legs));
  if (sizeof<Lane>() === 4) return i32x4.min_u(best, i32x4.add(sofar, legs));
  if (sizeof<Lane>() === 2) return i16x8.min_u(best, i16x8.add_sat_u(sofar, legs));
  return i8x16.min_u(best, i8x16.add_sat_u(sofar, legs));
}
