/** Prepared grids. Words choose the tables: paths, edits, verbs. `verbs` needs WAYFOLD_RELEASE, as in release.ts. */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import createGraph from "ngraph.graph";
import { aStar, nba } from "ngraph.path";
import Pathfinding from "pathfinding";
import * as wayfold from "wayfold";
import { dataPath, geometricMean, race, type Suite, seededRandom, table, timed } from "../support.ts";

type Point = wayfold.Point;
/** Readies a search, which is not timed, and returns it. The search returns the cells at which its way turns. */
type Finder = (from: Point, to: Point) => () => Point[];

/** How many paths are timed, spread evenly through each file. In the maze one takes the peers seconds between them. */
const SAMPLES = {
  "arena.map.scen": 25,
  "room-64-64-8-random-1.scen": 25,
  "warehouse-10-20-10-2-1-random-1.scen": 25,
  "den520d-random-1.scen": 15,
  "Berlin_0_256.map.scen": 15,
  "maze512-32-9.map.scen": 4,
};

const list = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, at) => item(at));
const square = (side: number, cost: () => number) => list(side, () => list(side, cost));
const linesOf = (file: string) => readFileSync(dataPath("maps", file), "utf8").trim().split(/\r?\n/);

function readMap(file: string): number[][] {
  const rows = linesOf(file).slice(4);
  return rows.map((row) => Array.from(row, (cell) => +(cell === ".")));
}

function octile(a: Point, b: Point): number {
  const [dx, dy] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return Math.abs(dx - dy) + Math.SQRT2 * Math.min(dx, dy);
}

function findersOn(grid: number[][]): Record<string, Finder> {
  const space = wayfold.prepare({ grid, diagonalCost: Math.SQRT2 });
  const blocked = new Pathfinding.Grid(grid.map((row) => row.map((cell) => 1 - cell)));
  const rules = {
    diagonalMovement: Pathfinding.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: Pathfinding.Heuristic.octile,
  };
  const onCopy =
    (finder: Pathfinding.Finder): Finder =>
    (from, to) => {
      const copy = blocked.clone();
      return () => finder.findPath(from.x, from.y, to.x, to.y, copy).map(([x, y]) => ({ x, y }));
    };

  const graph = createGraph<Point>();
  const idOf = ({ x, y }: Point) => y * grid[0].length + x;
  const open = grid.flatMap((row, y) => row.flatMap((cell, x) => (cell ? { x, y } : [])));
  for (const cell of open) graph.addNode(idOf(cell), cell);
  for (const { x, y } of open) {
    for (const to of [{ x: x + 1, y }, ...[-1, 0, 1].map((dx) => ({ x: x + dx, y: y + 1 }))]) {
      if (grid[to.y]?.[to.x] && grid[y][to.x] && grid[to.y][x]) graph.addLink(idOf({ x, y }), idOf(to));
    }
  }
  const onGraph = (search: typeof nba): Finder => {
    const between = (a: { data: Point }, b: { data: Point }) => octile(a.data, b.data);
    const finder = search(graph, { distance: between, heuristic: between });
    return (from, to) => () => finder.find(idOf(from), idOf(to)).map(({ data }) => data);
  };
  return {
    Wayfold: (from, to) => () => wayfold.path({ from, to, space }).path as Point[],
    "pathfinding, JPS": onCopy(Pathfinding.JumpPointFinder(rules)),
    "pathfinding, A*": onCopy(new Pathfinding.AStarFinder(rules)),
    "ngraph, NBA*": onGraph(nba),
    "ngraph, A*": onGraph(aStar),
  };
}

function paths(): void {
  const names = Object.keys(findersOn([[1]]));
  const printRow = table("Moving AI scenarios, µs a path", ["map", ...names, "best peer over Wayfold"]);
  const ratios = Object.entries(SAMPLES).map(([file, count]) => {
    const all = linesOf(file)
      .slice(1)
      .map((line) => line.split("\t"));
    const sample = list(count, (at) => all[Math.floor(((at + 0.5) * all.length) / count)].slice(4).map(Number));
    const map = all[0][1].replace(/.*\//, "");
    const [own, ...peers] = Object.entries(findersOn(readMap(map))).map(([name, finder]) => {
      const pass = () =>
        sample.reduce((total, [x, y, goalX, goalY, length]) => {
          const { result, ms } = timed(finder({ x, y }, { x: goalX, y: goalY }));
          const found = result.slice(1).reduce((sum, cell, step) => sum + octile(result[step], cell), 0);
          if (Math.abs(found - length) > 1e-3) throw new Error(`${name} found ${found} on ${map}, not ${length}`);
          return total + ms;
        }, 0);
      // The best of as many passes as fit in a fifth of a second.
      let least = Infinity;
      for (const began = performance.now(); performance.now() - began < 200; ) least = Math.min(least, pass());
      return (1000 * least) / count;
    });
    printRow(map, own, ...peers, Math.min(...peers) / own);
    return Math.min(...peers) / own;
  });
  printRow("**geometric mean**", ...names.map(() => ""), geometricMean(ratios));
}

function edits(): void {
  const printRow = table("A fifth of the cells are walls", [
    "side",
    "prepare, ms",
    "a path of 3 cells, µs",
    "setCell, µs",
  ]);
  const CALLS = 2000;
  for (const side of [64, 1024]) {
    const random = seededRandom(1);
    const patch = square(64, () => +(random() > 0.2));
    for (let x = 30; x <= 33; x++) patch[30][x] = 1;
    const grid = list(side, (y) => list(side, (x) => patch[y % 64][x % 64]));
    const space = wayfold.prepare({ grid });
    const [preparing, finding, editing] = race(9, [
      () => wayfold.prepare({ grid }),
      () => list(CALLS, () => wayfold.path({ from: { x: 30, y: 30 }, to: { x: 33, y: 30 }, space })),
      () => list(CALLS, (call) => space.setCell(20, 20, call % 2)),
    ]);
    printRow(side, preparing, (1000 * finding) / CALLS, (1000 * editing) / CALLS);
  }
}

async function verbs(): Promise<void> {
  if (!process.env.WAYFOLD_RELEASE) return console.log("\nThe verbs are skipped: WAYFOLD_RELEASE is not set.");
  const release: typeof wayfold = await import(
    pathToFileURL(resolve(process.env.WAYFOLD_RELEASE, "dist/index.js")).href
  );
  const random = seededRandom(2);
  /** Cells that the first of them can reach, which lies in the largest area. */
  const scatter = (space: wayfold.Space, side: number, count: number) => {
    const cells = list(3 * count + 20, () => ({ x: Math.floor(random() * side), y: Math.floor(random() * side) }));
    const open = cells.filter(({ x, y }) => (space as { grid: number[][] }).grid[y][x] > 0);
    const rows = wayfold.matrix({ from: open.slice(0, 3), to: open, space }).costs;
    const [joined] = rows.map((row) => open.filter((_, to) => row[to] !== null)).sort((a, b) => b.length - a.length);
    return joined.slice(0, count);
  };
  const walled = {
    "scattered walls": { grid: square(512, () => +(random() > 0.2)) },
    "scattered walls, √2": { grid: square(512, () => +(random() > 0.2)), diagonalCost: Math.SQRT2 },
    "maze, √2": { grid: readMap("maze512-32-9.map"), diagonalCost: Math.SQRT2 },
  };

  const printRow = table("Prepared, over the release", ["work", "ms", "release, ms", "ratio"]);
  const compare = (
    name: string,
    space: wayfold.Space,
    solve: (build: typeof wayfold, space: wayfold.Space) => { cost: number | null },
  ) => {
    const prepared = wayfold.prepare(space);
    const costs = new Set<string | undefined>();
    const racer = (build: typeof wayfold, on: wayfold.Space) => () => costs.add(solve(build, on).cost?.toFixed(6));
    const [own, earlier] = race(5, [racer(wayfold, prepared), racer(release, space)]);
    if (costs.size > 1) throw new Error(`${name}: the costs differ: ${[...costs]}`);
    printRow(name, own, earlier, earlier / own);
  };
  for (const [name, space] of Object.entries(walled)) {
    const stops = scatter(space, 512, 15);
    compare(`tour of 15, 512², ${name}`, space, (build, space) => build.tour({ stops, space }));
  }
  for (const side of [128, 256]) {
    const space = { grid: square(side, () => 1 + Math.floor(5 * random())) };
    const from = scatter(space, side, 200);
    const to = list(200, (unit) => ({ x: side / 2 + (unit % 20), y: side / 2 + Math.floor(unit / 20) }));
    compare(`200 units to a formation, ${side}² terrain`, space, (build, space) => build.assign({ from, to, space }));
  }

  const printPlan = table("A schedule of 300 stops on 512², in 1 s", ["map", "matrix, ms", "status", "ms"]);
  for (const [name, rows] of Object.entries(walled)) {
    const space = wayfold.prepare(rows);
    const [start, ...places] = scatter(rows, 512, 301);
    const problem = {
      agents: [{ start, count: 10, capacity: 40 }],
      stops: places.map((at) => ({ at, load: 1 })),
      space,
    };
    const { result, ms } = timed(() => wayfold.schedule(problem, { timeLimitMs: 1000 }));
    printPlan(name, timed(() => wayfold.matrix({ from: places, space })).ms, result.status, ms);
  }
}

export const run: Suite = async (words) => {
  for (const [name, print] of Object.entries({ paths, edits, verbs })) {
    if (words.length === 0 || words.includes(name)) await print();
  }
};
