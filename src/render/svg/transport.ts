/** Flows between piles, over a map, as ribbons or, where there are too many for that, ranked by cost. */
import type { TransportProblem } from "../../core/types/transport.ts";
import { parseSpace } from "../../core/validate/space.ts";
import { counted } from "../../core/words.ts";
import { Grid } from "../../space/grid.ts";
import { drawFlows } from "./flows.ts";
import { drawPiles } from "./piles.ts";
import { Part } from "./plan.ts";
import { profilePanel } from "./profile.ts";
import { LARGEST_SIDE, type Move, sankeyPanel } from "./sankey.ts";
import type { Picture, Style } from "./style.ts";
import { twoSides } from "./two-sides.ts";

export function drawTransport(given: unknown, plan: unknown, style: Style): Picture {
  const problem = given as TransportProblem;
  const { colors } = style;
  if ("piles" in problem) {
    const space = problem.space && parseSpace(problem.space);
    const grid = new Grid(
      space && "grid" in space ? space : { grid: problem.piles.map((row) => ".".repeat(row.length)) },
    );
    const piles = Float64Array.from(problem.piles.flatMap((row) => Array.from(row)));
    const moves = readMoves(plan, piles.length, piles.length);
    return { title: `Transport over ${grid.width} × ${grid.height} cells`, ...drawPiles(grid, piles, moves, colors) };
  }

  const { supply, demand } = problem;
  const sides = twoSides(problem, style);
  const { surface } = sides;
  const moves = readMoves(plan, supply.length, demand.length);
  const title = `Transport from ${counted(supply.length, "source")} to ${counted(demand.length, "destination")}`;
  if (surface !== undefined) {
    const masses = [...Array.from(supply), ...Array.from(demand)];
    return { title, ...drawFlows({ surface, sources: supply.length, moves, nameOf: sides.siteName, masses }, colors) };
  }
  if (Math.max(supply.length, demand.length) > LARGEST_SIDE) {
    const panel = profilePanel(
      moves.map(({ from, to, amount }) => ({ amount, cost: sides.costOf(from, to) })),
      style,
    );
    const notes = [
      "Each move is as wide as its amount and as tall as its cost for a unit, so the area is the total cost.",
    ];
    return { title, panels: [panel], keys: [], notes: moves.length > 0 ? notes : [] };
  }
  const panel = sankeyPanel(
    { masses: supply, nameOf: sides.rowName },
    { masses: demand, nameOf: sides.colName },
    moves,
    colors,
  );
  return { title, panels: [panel], keys: [], notes: [] };
}

function readMoves(plan: unknown, sources: number, sinks: number): Move[] {
  return new Part(plan).at("moves").map((move) => ({
    from: move.at("from").index(sources, "source"),
    to: move.at("to").index(sinks, "destination"),
    amount: move.at("amount").number(),
  }));
}
