import { element, group, segment, stroke, text, widthOf } from "./markup.ts";
import type { Colors } from "./style.ts";
import type { View } from "./view.ts";

/** A rule at a pixel. */
export interface Rule {
  at: number;
  label: string;
}

const SIZE = 10;

/** The ground of a map, with labelled rules across and down it. */
export function graphPaper(
  { width, height }: Pick<View, "width" | "height">,
  columns: Rule[],
  rows: Rule[],
  colors: Colors,
): string {
  const rules = [
    ...columns.map(({ at }) => segment(at, 0, at, height)),
    ...rows.map(({ at }) => segment(0, at, width, at)),
  ];
  const labels = [
    ...columns
      .filter(({ at, label }) => at > 8 && at + widthOf(label, SIZE) < width - 8)
      .map(({ at, label }) => text(at + 4, height - 10, label)),
    ...rows.filter(({ at }) => at > 20 && at < height - 16).map(({ at, label }) => text(6, at - 8, label)),
  ];
  return [
    element("rect", { width, height, rx: 8, fill: colors.ground }),
    stroke(rules.join(""), colors.rule, 1),
    group({ fill: colors.muted, "font-size": SIZE }, labels),
  ].join("");
}
