import type { Box, Lines, Scenery } from "./types.ts";

export function boxOf({ xs, ys, ground }: Scenery): Box {
  const least = (values: Float64Array) => values.reduce((low, value) => Math.min(low, value), values[0] ?? 0);
  const most = (values: Float64Array) => values.reduce((high, value) => Math.max(high, value), values[0] ?? 0);
  return ground?.box ?? { left: least(xs), top: least(ys), right: most(xs), bottom: most(ys) };
}

/** The box, grown to hold the lines. */
export function widened({ left, top, right, bottom }: Box, lines: Lines): Box {
  for (let at = 0; at < lines.length; at += 2) {
    if (Number.isNaN(lines[at])) continue;
    [left, right] = [Math.min(left, lines[at]), Math.max(right, lines[at])];
    [top, bottom] = [Math.min(top, lines[at + 1]), Math.max(bottom, lines[at + 1])];
  }
  return { left, top, right, bottom };
}
