/** Piles on a grid before and after, side by side, with arrows for the flow between. */
import type { Grid } from "../../space/grid.ts";
import { formatNumber } from "../figures.ts";
import { gridFloor, gridView, gridWalls, shading } from "./grid.ts";
import { element, group, segment, short, stroke, text } from "./markup.ts";
import type { Move } from "./plan.ts";
import { type Colors, type Picture, WIDTH } from "./style.ts";
import { arrowhead, type View } from "./view.ts";

const GUTTER = 24;
const HEADING = 24;
/** With more moves than this, arrows show the mean flow out of square blocks. */
const MOST_ARROWS = 60;
const BLOCKS = 18;

interface Arrow {
  x: number;
  y: number;
  dx: number;
  dy: number;
  amount: number;
}

export function drawPiles(
  grid: Grid,
  before: Float64Array,
  moves: readonly Move[],
  colors: Colors,
): Omit<Picture, "title"> {
  const after = before.slice();
  const travelling = moves.filter(({ from, to, amount }) => from !== to && amount > 0);
  for (const { from, to, amount } of travelling) {
    after[from] -= amount;
    after[to] += amount;
  }
  const tallest = before.reduce((most, pile, cell) => Math.max(most, pile, after[cell]), 0);
  const stacked = grid.width > 2.5 * grid.height && grid.width > 12;
  const view = gridView(grid, stacked ? WIDTH : Math.min((WIDTH - GUTTER) / 2, 72 * grid.width));
  const each = travelling.length <= MOST_ARROWS;
  const arrows = each ? travelling.map((move) => arrowOf(grid, move)) : meanArrows(grid, travelling);

  const board = (heading: string, piles: Float64Array, overlay: string) => {
    // Rounding may leave a trace where a pile has gone.
    const heightOf = (cell: number) => (piles[cell] > 1e-12 * tallest ? piles[cell] : 0);
    const shades = { color: colors.series[0], levels: 24, darkest: 0.62 };
    const figures =
      view.scale < 26
        ? []
        : [...piles.keys()].filter(heightOf).map((cell) => {
            const { x, y } = grid.pointOf(cell);
            const corner = overlay === "" ? 0 : 0.27;
            return text(view.x(x - corner), view.y(y - corner), formatNumber(piles[cell], 2));
          });
    const layers = [
      gridFloor(grid, view, colors),
      shading(grid, view, (cell) => Math.sqrt(heightOf(cell) / tallest) || 0, shades),
      gridWalls(grid, view, colors),
      overlay,
      group({ "text-anchor": "middle", "font-size": Math.min(15, view.scale / 2.8) }, figures),
    ];
    const title = text(view.x(-0.5), 8, heading, { "font-weight": 600, "font-size": 13 });
    return title + group({ transform: `translate(0 ${HEADING})` }, layers);
  };
  const tall = HEADING + view.height;
  const transform = stacked ? `translate(0 ${tall + GUTTER})` : `translate(${short(view.width + GUTTER)} 0)`;
  const markup =
    board("Before", before, arrowMarkup(arrows, view, colors)) + group({ transform }, [board("After", after, "")]);
  return {
    panels: [{ height: stacked ? 2 * tall + GUTTER : tall, markup }],
    keys: [
      { shape: "band", color: colors.series[0], label: `Piles, up to ${formatNumber(tallest, 4)} in a cell` },
      { shape: "line", color: colors.series[1], label: each ? "Moves" : "The mean direction of moves" },
    ],
    notes: [],
  };
}

function arrowOf(grid: Grid, { from, to, amount }: Move): Arrow {
  const [{ x, y }, end] = [grid.pointOf(from), grid.pointOf(to)];
  return { x, y, dx: end.x - x, dy: end.y - y, amount };
}

/** One arrow for each block that mass leaves; the longest is a block and a half long. */
function meanArrows(grid: Grid, moves: readonly Move[]): Arrow[] {
  const side = Math.ceil(Math.max(grid.width, grid.height) / BLOCKS);
  const sums = new Map<number, Arrow>();
  for (const move of moves) {
    const { x, y, dx, dy, amount } = arrowOf(grid, move);
    const block = Math.floor(y / side) * BLOCKS + Math.floor(x / side);
    const sum = sums.get(block) ?? { x: 0, y: 0, dx: 0, dy: 0, amount: 0 };
    sum.x += x * amount;
    sum.y += y * amount;
    sum.dx += dx * amount;
    sum.dy += dy * amount;
    sum.amount += amount;
    sums.set(block, sum);
  }
  const longest = Math.max(...Array.from(sums.values(), ({ dx, dy, amount }) => Math.hypot(dx, dy) / amount));
  const shrink = Math.min(1, (1.5 * side) / longest);
  return Array.from(sums.values(), ({ x, y, dx, dy, amount }) => {
    return { x: x / amount, y: y / amount, dx: (shrink * dx) / amount, dy: (shrink * dy) / amount, amount };
  });
}

function arrowMarkup(arrows: readonly Arrow[], view: View, colors: Colors): string {
  const heaviest = Math.max(...arrows.map(({ amount }) => amount));
  const color = colors.series[1];
  const drawn = arrows.flatMap(({ x, y, dx, dy, amount }) => {
    if (Math.hypot(dx, dy) * view.scale < 4) return [];
    const width = 0.7 + 1.5 * Math.sqrt(amount / heaviest);
    const [endX, endY] = [view.x(x + dx), view.y(y + dy)];
    const head = element("path", { d: arrowhead(endX, endY, dx, dy, 1.5 + 1.6 * width), fill: color });
    return stroke(segment(view.x(x), view.y(y), endX, endY), color, width) + head;
  });
  return group({ "stroke-linecap": "round" }, drawn);
}
