/** Random points in the unit square, for the suites of assignment and transport. */
import type { Point } from "wayfold";

export type Random = () => number;

export function scatter(count: number, random: Random, shift = 0): Point[] {
  return Array.from({ length: count }, () => ({ x: random() + shift, y: random() }));
}

export function clusters(count: number, random: Random): Point[] {
  const centres = scatter(10, random);
  const spread = () => 0.04 * (random() + random() + random() - 1.5);
  return Array.from({ length: count }, () => {
    const { x, y } = centres[Math.floor(random() * centres.length)];
    return { x: x + spread(), y: y + spread() };
  });
}
