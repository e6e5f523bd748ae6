/** What the witnesses share. Except on a grid, they are drawn in a frame of `WIDTH` by `HEIGHT`. */
import type { Point } from "wayfold";
import { type Child, svg } from "../ui/dom.ts";

export const WIDTH = 480;
export const HEIGHT = 340;
const PADDING = 28;

export interface Witness {
  pictures: Element[];
  /** Says in words what the pictures show. */
  caption: string;
}

export function picture(viewBox: string, ...layers: Child[]): SVGSVGElement {
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...layers);
}

export function frame(layers: Child[], height = HEIGHT): SVGSVGElement {
  return picture(`0 0 ${WIDTH} ${height}`, svg("rect", { class: "ground", width: WIDTH, height }), ...layers);
}

/** Maps a plane, with y upwards, so that these points fill the frame. */
export function fitted(points: readonly Point[], height = HEIGHT): { scale: number; place(point: Point): Point } {
  const range = (axis: "x" | "y") => {
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
    const high = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
    return { middle: (low + high) / 2, span: Math.max(high - low, 1) };
  };
  const [across, up] = [range("x"), range("y")];
  const scale = Math.min((WIDTH - 2 * PADDING) / across.span, (height - 2 * PADDING) / up.span);
  return {
    scale,
    place: ({ x, y }) => ({ x: WIDTH / 2 + (x - across.middle) * scale, y: height / 2 - (y - up.middle) * scale }),
  };
}
