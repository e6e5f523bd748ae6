/** The pieces that boards and witnesses are drawn from. On a grid a cell is a unit square. Colours come from classes. */
import type { Point } from "wayfold";
import { svg } from "./dom.ts";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function gridBox(width: number, height: number): string {
  return `-0.5 -0.5 ${width} ${height}`;
}

export function path(look: string, d: string, width?: number): SVGPathElement {
  return svg("path", { class: look, d, "stroke-width": width });
}

export function label({ x, y }: Point, words: string | number, size: number, look = ""): SVGTextElement {
  // Browsers lay out type badly below a pixel, so it is set large and scaled down.
  return svg(
    "text",
    { class: look, transform: `translate(${x} ${y}) scale(${size / 16})`, dy: ".35em" },
    String(words),
  );
}

export function floor(width: number, height: number): SVGGElement {
  let rules = "";
  for (let x = 1; x < width; x++) rules += `M${x - 0.5} -0.5v${height}`;
  for (let y = 1; y < height; y++) rules += `M-0.5 ${y - 0.5}h${width}`;
  return svg("g", {}, svg("rect", { class: "ground", x: -0.5, y: -0.5, width, height }), path("rules", rules));
}

export function cellsWhere<Cell>(rows: ArrayLike<ArrayLike<Cell>>, test: (cell: Cell) => boolean): Point[] {
  return Array.from(rows).flatMap((row, y) => Array.from(row).flatMap((cell, x) => (test(cell) ? { x, y } : [])));
}

/** Cells as blocks that merge with their neighbours and have rounded corners. */
export function blocks(look: string, cells: readonly Point[]): SVGPathElement {
  const present = new Set(cells.map(({ x, y }) => `${x},${y}`));
  const has = (x: number, y: number) => present.has(`${x},${y}`);
  const box = (x: number, y: number, width: number, height: number) =>
    `M${x - 0.32} ${y - 0.32}h${width}v${height}h${-width}z`;
  const shapes = cells.map(({ x, y }) => {
    const [right, below] = [has(x + 1, y), has(x, y + 1)];
    if (right && below && has(x + 1, y + 1)) return box(x, y, 1.64, 1.64);
    return box(x, y, right ? 1.64 : 0.64, 0.64) + (below ? box(x, y, 0.64, 1.64) : "");
  });
  return path(`blocks ${look}`, shapes.join(""), 0.28);
}

export function coin(at: Point, words: string | number = ""): SVGGElement {
  return svg("g", {}, svg("circle", { class: "coin", cx: at.x, cy: at.y, r: 0.35 }), label(at, words, 0.37, "on-coin"));
}

export function home({ x, y }: Point, size = 1): SVGGElement {
  const house = path("house", "M0-.22l.22.19h-.06v.22h-.11v-.14h-.1v.14h-.11v-.22h-.06z");
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${size})` },
    svg("circle", { class: "home", r: 0.42 }),
    house,
  );
}

export function polyline(points: readonly Point[]): string {
  return points.map(({ x, y }, index) => `${index === 0 ? "M" : "L"}${x} ${y}`).join("");
}

/** Path data whose round line caps are dots. */
export function dots(points: readonly Point[]): string {
  return points.map(({ x, y }) => `M${x.toFixed(3)} ${y.toFixed(3)}h0`).join("");
}

/** A walk over cells. It rounds its corners and keeps to one side, so that the way out and the way back both show. */
export function trail(cells: readonly Point[]): SVGPathElement {
  const [bend, side] = [0.38, 0.09];
  const headings = cells.slice(1).map((cell, step) => Math.atan2(cell.y - cells[step].y, cell.x - cells[step].x));
  const near = ({ x, y }: Point, heading: number, ahead: number) => {
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    return `${(x + cos * ahead - sin * side).toFixed(3)} ${(y + sin * ahead + cos * side).toFixed(3)}`;
  };
  const parts = headings.map((heading, step) => {
    const [cell, next] = [cells[step + 1], headings[step + 1]];
    const start = step === 0 ? `M${near(cells[0], heading, 0)}` : "";
    if (next === undefined) return `${start}L${near(cell, heading, 0)}`;
    return `${start}L${near(cell, heading, -bend)}C${near(cell, heading, -bend / 3)} ${near(cell, next, bend / 3)} ${near(cell, next, bend)}`;
  });
  return path("trail", parts.join(""), 0.1);
}

/** Where the stone of this rank lies in a cell that holds `count`: on a sunflower's spiral. */
export function stoneOffset(rank: number, count: number): Point {
  const radius = count === 1 ? 0 : Math.min(0.115, 0.4 / Math.sqrt(count)) * Math.sqrt(rank + 0.5);
  return { x: radius * Math.cos(rank * GOLDEN_ANGLE), y: radius * Math.sin(rank * GOLDEN_ANGLE) };
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** An arrowhead whose tip is at `to`. */
export function arrowhead(look: string, from: Point, to: Point, size: number): SVGPathElement {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${to.x} ${to.y}) rotate(${degrees}) scale(${size})`;
  return svg("path", { class: `head ${look}`, d: "M0 0l-1 .45.2-.45-.2-.45z", transform });
}
