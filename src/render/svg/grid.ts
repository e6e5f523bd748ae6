/** A grid's walls, terrain and links, and walks over it. Neighbouring cells are 1 apart. */
import type { Grid } from "../../space/grid/grid.ts";
import type { GridSites } from "../../space/sites.ts";
import { cellAt, centerOf, hexagons, pitchOf } from "./hexagons.ts";
import { element, group, segment, stroke } from "./markup.ts";
import { type Colors, WIDTH } from "./style.ts";
import type { Surface } from "./surface.ts";
import { arrowhead, type Line, View } from "./view.ts";

/** A grid with more cells than this on a side is shaded in square blocks. */
const MOST_BLOCKS = 512;
/** About 7 bytes each. */
const MOST_RUNS = 70_000;
/** About 27 bytes each. More hexagons than this are too small to tell from squares. */
const MOST_HEXAGONS = 20_000;
const MOST_LINKS = 2000;
const LARGEST_CELL = 96;
/** Legs times cells. Past it, finding each leg's walk again would take too long, and legs are drawn straight. */
const MOST_SEARCH = 200_000_000;

export function gridSurface(sites: GridSites): Surface {
  const { grid, cells } = sites;
  const pitch = pitchOf(grid);
  const walkOf = (route: readonly number[], along: GridSites | undefined) => {
    const walk = route.slice(0, 1).map((site) => cells[site]);
    for (let leg = 1; leg < route.length; leg++) {
      const [from, to] = [cells[route[leg - 1]], cells[route[leg]]];
      if (along === undefined || along.walkCells(from, to, walk) === Infinity) walk.push(to);
    }
    return walk;
  };
  return {
    xs: Float64Array.from(cells, (cell) => centerOf(grid, cell)[0]),
    ys: Float64Array.from(cells, (cell) => centerOf(grid, cell)[1]),
    retraced: true,
    placeAt: (x, y) => cellAt(grid, x, y),
    trace(routes, own) {
      const legs = routes.reduce((count, route) => count + route.length - 1, 0);
      const search = legs * (grid.open ? 100 * (grid.width + grid.height) : grid.entry.length) <= MOST_SEARCH;
      const along = own === undefined ? sites : own.onAnyGrid;
      const fits = along?.grid.width === grid.width && along.grid.height === grid.height;
      return routes.map((route) => [lineThrough(walkOf(route, search && fits ? along : undefined), grid)]);
    },
    view: () => gridView(grid, WIDTH),
    backdrop: (view, colors) => ({
      markup: gridFloor(grid, view, colors) + gridWalls(grid, view, colors),
      isBusy(x, y) {
        const [column, row] = [x - view.x(0), y - view.y(0)].map((offset, axis) =>
          Math.round(offset / view.scale / pitch[axis]),
        );
        return column >= 0 && column < grid.width && grid.entry[row * grid.width + column] === 0;
      },
    }),
  };
}

export function gridView(grid: Grid, panelWidth: number): View {
  const [across, down] = pitchOf(grid);
  const rim = grid.stagger ? 0.8 : 0.5;
  const box = { left: -rim, top: -rim, right: (grid.width - 1) * across + rim, bottom: (grid.height - 1) * down + rim };
  return new View(box, panelWidth, 0, LARGEST_CELL);
}

/** The line through the middles of these cells. Among squares it has a vertex only where it turns. */
export function lineThrough(cells: readonly number[], grid: Grid): Line {
  const isPlain = grid.stagger === undefined && grid.links === undefined;
  const line: Line = [];
  cells.forEach((cell, at) => {
    if (!isPlain || cell - cells[at - 1] !== cells[at + 1] - cell) line.push(...centerOf(grid, cell));
  });
  return line;
}

function showsHexagons(grid: Grid): boolean {
  return grid.stagger !== undefined && grid.entry.length <= MOST_HEXAGONS;
}

/** The ground, darker where it is dearer, and ruled if the cells are large enough. */
export function gridFloor(grid: Grid, view: View, colors: Colors): string {
  const { width, height, entry, cheapestEntry } = grid;
  const [across, down] = pitchOf(grid);
  const [left, right] = [-0.5, width - 0.5].map((x) => view.x(x * across));
  const [top, bottom] = [-0.5, height - 0.5].map((y) => view.y(y * down));
  const rule = view.scale >= 9 ? colors.rule : undefined;
  const layers = [
    showsHexagons(grid)
      ? hexagons(grid, view, [...entry.keys()], { fill: colors.ground, stroke: rule, "stroke-width": 2.5 / view.scale })
      : element("rect", { x: left, y: top, width: right - left, height: bottom - top, fill: colors.ground }),
  ];
  if (!grid.level) {
    const range = grid.dearestEntry / cheapestEntry;
    const dearness = (cell: number) =>
      entry[cell] === 0 ? 0 : Math.log(entry[cell] / cheapestEntry) / Math.log(range);
    layers.push(shading(grid, view, dearness, { color: colors.terrain, levels: 8, darkest: 0.55 }));
  }
  if (rule && !grid.stagger) {
    let rules = "";
    for (let x = 0; x <= width; x++) rules += segment(view.x(x - 0.5), top, view.x(x - 0.5), bottom);
    for (let y = 0; y <= height; y++) rules += segment(left, view.y(y - 0.5), right, view.y(y - 0.5));
    layers.push(stroke(rules, rule, 1));
  }
  return layers.join("");
}

/** The walls and, over them, the links. */
export function gridWalls(grid: Grid, view: View, colors: Colors): string {
  const walls = shading(grid, view, (cell) => +(grid.entry[cell] === 0), { color: colors.wall, levels: 3, darkest: 1 });
  const arcs =
    grid.links?.arcs.filter(({ from, to }) => from !== to && grid.entry[from] > 0 && grid.entry[to] > 0) ?? [];
  const lines = arcs
    .slice(0, MOST_LINKS)
    .map(({ from, to }) => view.inPixels([from, to].flatMap((cell) => centerOf(grid, cell))));
  // Both arcs of a two-way link are drawn from the same end, so that their dashes coincide.
  const dashes = lines.map(([x, y, endX, endY], arc) =>
    arcs[arc].from < arcs[arc].to ? segment(x, y, endX, endY) : segment(endX, endY, x, y),
  );
  const heads = lines.map(([x, y, endX, endY]) => arrowhead(endX, endY, endX - x, endY - y, 5)).join("");
  const links = stroke(dashes.join(""), colors.muted, 1.2, { "stroke-dasharray": "4 4" });
  return walls + links + (heads && element("path", { d: heads, fill: colors.muted }));
}

interface Shades {
  color: string;
  /** How many shades there are besides none. */
  levels: number;
  /** The opacity of the last. */
  darkest: number;
}

/** Shades each cell by its `share`, from 0 to 1: one path a shade, made of the runs along each row. */
export function shading(grid: Grid, view: View, share: (cell: number) => number, shades: Shades): string {
  if (showsHexagons(grid)) {
    const byLevel = Array.from({ length: shades.levels + 1 }, (): number[] => []);
    for (const cell of grid.entry.keys()) byLevel[Math.round(shades.levels * share(cell))].push(cell);
    const paint = (level: number) => ({ fill: shades.color, opacity: (shades.darkest * level) / shades.levels });
    return byLevel.map((cells, level) => (level === 0 ? "" : hexagons(grid, view, cells, paint(level)))).join("");
  }
  let block = Math.ceil(Math.max(grid.width, grid.height, 1) / MOST_BLOCKS);
  let runs = runsOf(grid, share, shades.levels, block);
  while (runs.count > MOST_RUNS) {
    block *= 2;
    runs = runsOf(grid, share, shades.levels, block);
  }
  // Blocks are scaled to fill the grid exactly, although the last of a row or column may be short of cells.
  const pitch = pitchOf(grid);
  const [across, down] = [grid.width, grid.height].map(
    (cells, axis) => (view.scale * pitch[axis] * cells) / Math.ceil(cells / block),
  );
  const matrix = [across, 0, 0, down, view.x(-pitch[0] / 2), view.y(-pitch[1] / 2)];
  const transform = `matrix(${matrix.map((value) => +value.toFixed(5))})`;
  const paths = runs.paths.flatMap((d, level) =>
    d === "" ? [] : element("path", { d, opacity: (shades.darkest * level) / shades.levels }),
  );
  return group({ transform, stroke: shades.color, "shape-rendering": "crispEdges" }, paths);
}

function runsOf({ width, height }: Grid, share: (cell: number) => number, levels: number, block: number) {
  const paths = new Array<string>(levels + 1).fill("");
  const columns = Math.ceil(width / block);
  let count = 0;
  for (let top = 0; top < height; top += block) {
    const rows = Math.min(block, height - top);
    const sums = new Float64Array(columns);
    for (let y = top; y < top + rows; y++) {
      for (let x = 0; x < width; x++) sums[Math.floor(x / block)] += share(y * width + x);
    }
    const row = sums.map((sum, column) => Math.round((levels * sum) / rows / Math.min(block, width - column * block)));
    const pens = new Int32Array(levels + 1).fill(-1);
    for (let start = 0, end = 1; start < columns; start = end++) {
      const level = row[start];
      while (row[end] === level) end++;
      if (!(level > 0)) continue;
      paths[level] +=
        `${pens[level] < 0 ? `M${start} ${top / block + 0.5}` : `m${start - pens[level]} 0`}h${end - start}`;
      pens[level] = end;
      count++;
    }
  }
  return { paths, count };
}
