/** Where the cells of a grid lie in a picture, and the outlines of those that are hexagons. */
import type { Grid } from "../../space/grid/grid.ts";
import type { Point } from "../../space/types.ts";
import { type Attributes, element } from "./markup.ts";
import type { View } from "./view.ts";

/** Lines of hexagons are this far apart, if neighbours are 1 apart. */
const LINE_PITCH = Math.sqrt(3) / 2;

/** The distance from one column to the next, and from one row to the next. */
export function pitchOf({ stagger }: Grid): [x: number, y: number] {
  return stagger === undefined ? [1, 1] : stagger.endsWith("rows") ? [1, LINE_PITCH] : [LINE_PITCH, 1];
}

export const centerOf = (grid: Grid, cell: number) => positionOf(grid, grid.pointOf(cell));

function positionOf(grid: Grid, { x, y }: Point): [x: number, y: number] {
  if (grid.stagger === undefined) return [x, y];
  const shift = grid.isShifted(x, y) ? 0.25 : -0.25;
  return grid.stagger.endsWith("rows") ? [x + shift, y * LINE_PITCH] : [x * LINE_PITCH, y + shift];
}

/** The cell whose middle is nearest. It may lie outside the grid. */
export function cellAt(grid: Grid, x: number, y: number): Point {
  const [across, down] = pitchOf(grid);
  const [column, row] = [Math.round(x / across), Math.round(y / down)];
  const distanceTo = (cell: Point) => {
    const [middleX, middleY] = positionOf(grid, cell);
    return Math.hypot(middleX - x, middleY - y);
  };
  return [0, -1, 1]
    .flatMap((right) => [0, -1, 1].map((below) => ({ x: column + right, y: row + below })))
    .reduce((nearest, cell) => (distanceTo(cell) < distanceTo(nearest) ? cell : nearest));
}

/** One path of these cells. Its own units, halves of a cell along a line and thirds across, keep all numbers whole. */
export function hexagons(grid: Grid, view: View, cells: readonly number[], paint: Attributes): string {
  const byRows = grid.stagger?.endsWith("rows");
  const outlines = cells.map((cell) => {
    const { x, y } = grid.pointOf(cell);
    const [along, across] = byRows ? [x, y] : [y, x];
    return `M${2 * along + +grid.isShifted(x, y)} ${3 * across - 2}l1 1v2l-1 1-1-1v-2z`;
  });
  const [along, across] = [view.scale / 2, (view.scale * LINE_PITCH) / 3];
  const matrix = byRows
    ? [along, 0, 0, across, view.x(-0.25), view.y(0)]
    : [0, along, across, 0, view.x(0), view.y(-0.25)];
  const transform = `matrix(${matrix.map((value) => +value.toFixed(5))})`;
  return cells.length === 0 ? "" : element("path", { d: outlines.join(""), transform, ...paint });
}
