/** Costs from coordinates, by the formulas of src/space, for problems too large for a table. */
import { allocate, Slab } from "./base";

/** As in src/schedule/search/formula.ts. */
const NO_FORMULA = -1;
const EUCLIDEAN = 0;
const MANHATTAN = 1;
const GLOBE = 3;

let formula = NO_FORMULA;
/** x, y and z of each site in turn. */
let points = changetype<Slab<f64>>(0);
/** The last site, which costs nothing to reach. */
let nowhere = 0;
/** On the globe, its diameter. On a plane, 0 or the scale at which legs are rounded down; negative to round them up. */
let scale: f64 = 0;
let bias: f64 = 0;

/** Returns where to write the points. */
export function useFormula(index: i32, pointCount: i32, formulaScale: f64, roundingBias: f64): Slab<f64> {
  formula = index;
  nowhere = pointCount;
  scale = formulaScale;
  bias = roundingBias;
  points = allocate<f64>(3 * pointCount);
  return points;
}

export function hasFormula(): bool {
  return formula !== NO_FORMULA;
}

export function compute(from: i32, to: i32): f64 {
  if (max(from, to) === nowhere) return 0;
  const dx = abs(points[3 * from] - points[3 * to]);
  const dy = abs(points[3 * from + 1] - points[3 * to + 1]);
  if (formula === GLOBE) return arc(from, to, dx * dx + dy * dy);
  const length = formula === EUCLIDEAN ? sqrt(dx * dx + dy * dy) : formula === MANHATTAN ? dx + dy : max(dx, dy);
  return scale === 0 ? length : floor(length * scale + bias) / scale;
}

function arc(from: i32, to: i32, flatSquare: f64): f64 {
  const dz = points[3 * from + 2] - points[3 * to + 2];
  const sumX = points[3 * from] + points[3 * to];
  const sumY = points[3 * from + 1] + points[3 * to + 1];
  const sumZ = points[3 * from + 2] + points[3 * to + 2];
  return scale * Math.atan(sqrt((flatSquare + dz * dz) / (sumX * sumX + sumY * sumY + sumZ * sumZ)));
}
