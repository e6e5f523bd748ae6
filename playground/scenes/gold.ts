/** Paint walls, mud and gold on a grid, and the cheapest round follows. */
import type { Point, TourPlan } from "wayfold";
import type { Saved } from "../link.ts";
import { blocks, cellsWhere, coin, home, trail } from "../ui/art.ts";
import { Bench } from "../ui/bench.ts";
import { Board } from "../ui/board.ts";
import { button, row, segments, toggle } from "../ui/controls.ts";
import { fill, svg } from "../ui/dom.ts";
import { layout, type Scene } from "../ui/layout.ts";

const EXAMPLE: Saved<"gold"> = {
  view: "gold",
  rows: [
    "......#.........~~~....g",
    ".g....#...g....~~~~~....",
    "......#........~~g~~....",
    "..#####..####...~~~..###",
    "............#...........",
    "............#..g........",
    "..x....~~...#.....####..",
    "......~~~~..####..#..#..",
    "####..~~g~~.......#g.#..",
    "...#...~~~~.......#.....",
    ".g.#....~~...g....####..",
    "...#..................g.",
    "......####..#####.......",
    "........g#......#..~~~..",
    ".........#..g...#.~~~~~.",
  ],
  diagonals: true,
  loop: true,
};
const COSTS: Record<string, number | undefined> = { "#": 0, "~": 4 };
const NAMES: Record<string, string> = { ".": "open", "#": "wall", "~": "mud", g: "gold", x: "start" };

export function goldScene(): Scene<"gold"> {
  let cells: string[][] = [];
  /** A stroke that starts on what the tool paints takes it away. */
  let erasing = false;
  /** The number on each coin, by "x,y". */
  let numbers = new Map<string, number>();
  const where = (symbol: string) => cellsWhere(cells, (cell) => cell === symbol);

  const tool = segments("Paint", [
    ["#", "Wall", "wall"],
    ["~", "Mud", "mud"],
    ["g", "Gold", "coin"],
    ["x", "Start", "home"],
    [".", "Erase"],
  ]);
  const diagonals = toggle("Diagonals", solve);
  const loop = toggle("Return", solve);
  const [terrain, route, pieces] = [svg("g"), svg("g"), svg("g")];
  const describe = ({ x, y }: Point) => NAMES[cells[y][x]];
  const board = new Board("Map", { paint, changed: solve, describe }, terrain, route, pieces);
  const bench = new Bench((desk) => desk.call("link", saved()));

  function saved(): Saved<"gold"> {
    return {
      view: "gold",
      rows: cells.map((line) => line.join("")),
      diagonals: diagonals.input.checked,
      loop: loop.input.checked,
    };
  }

  function open(state: Saved<"gold">): void {
    cells = state.rows.map((line) => [...line]);
    diagonals.input.checked = state.diagonals;
    loop.input.checked = state.loop;
    board.resize(cells[0].length, cells.length);
    route.replaceChildren();
    solve();
  }

  function paint({ x, y }: Point, first: boolean): void {
    const symbol = tool.value;
    if (first) erasing = cells[y][x] === symbol;
    if (cells[y][x] === "x") return;
    if (symbol === "x") for (const start of where("x")) cells[start.y][start.x] = ".";
    if (!erasing || symbol === "x") cells[y][x] = symbol;
    else if (cells[y][x] === symbol) cells[y][x] = ".";
  }

  function drawPieces(): void {
    fill(pieces, ...where("g").map((at) => coin(at, numbers.get(`${at.x},${at.y}`))), home(where("x")[0]));
  }

  function solve(): void {
    fill(terrain, blocks("mud", where("~")), blocks("wall", where("#")));
    drawPieces();
    const stops = [...where("x"), ...where("g")];
    const grid = cells.map((line) => line.map((cell) => COSTS[cell] ?? 1));
    const space = diagonals.input.checked ? { grid, diagonalCost: Math.SQRT2 } : { grid, moves: 4 as const };
    bench.sketch({ kind: "tour", stops, space, end: loop.input.checked ? "start" : "any" }, (plan: TourPlan) => {
      // With no route, the coins show the numbers that the reason calls them by.
      const order = plan.order.length > 0 ? plan.order : [...stops.keys()];
      numbers = new Map(order.map((stop, position) => [`${stops[stop].x},${stops[stop].y}`, position]));
      fill(route, trail(plan.path ?? []));
      drawPieces();
    });
  }

  const clear = () => open({ ...saved(), rows: saved().rows.map((line) => line.replace(/[^x]/g, ".")) });
  return {
    element: layout({
      title: "Collect the gold",
      blurb:
        "Paint the map, and the cheapest way round all the gold follows each stroke. Mud costs four times as much.",
      tools: [
        tool.element,
        row(
          diagonals.element,
          loop.element,
          button("Clear", clear),
          button("Reset", () => open(EXAMPLE)),
        ),
      ],
      stage: [board.element],
      result: bench.result.element,
      cards: [bench.share.element],
    }),
    enter(state) {
      if (state !== undefined || cells.length === 0) open(state ?? EXAMPLE);
    },
    leave() {},
  };
}
