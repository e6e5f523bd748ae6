/**
 * Proves a transport plan optimal by weak duality. Prices with `supply[i] + demand[j] <= cost(i, j)` bound every plan
 * from below, and a plan lies above that bound by its slack: what its moves cost beyond their two prices, and what it
 * forgoes at places that could send or receive another amount. Prices that break a pair's limit are charged for it.
 * Each difference is taken without rounding error, so huge prices cannot hide a fault.
 */
import { ExactSum, roundingError } from "../core/exact-sum.ts";
import { allowedGap, largestSize, MASS_SLACK } from "../core/masses.ts";
import { show } from "../core/words.ts";
import type { TransportModel } from "../model/transport/model.ts";
import { FIRST_DIAGONAL } from "../space/grid/grid.ts";
import { entryReader, SitePairs } from "../space/pair-costs.ts";
import type { Findings } from "./findings.ts";
import { forEachNearPair, hasNearPairs } from "./near-pairs.ts";
import { forEachTightestPair, keepsOrder, PRICE_ERROR } from "./on-line.ts";
import { type Moves, roundingOf, type Traffic } from "./transport-masses.ts";

/** Each price is a value plus a remainder. */
interface Prices {
  values: Float64Array;
  remainders?: Float64Array;
}

interface Duals<List = Prices> {
  supply: List;
  demand: List;
  /** On a grid, the potential of each cell. */
  cells?: List;
}

type Lists = Duals<ArrayLike<unknown>>;

interface Checked extends Traffic {
  moves: Moves;
  moveCosts: Float64Array;
}

/** Larger than any price that a problem calls for, and small enough that its products with masses stay finite. */
const LARGEST_PRICE = 1e150;

export function readDuals(model: TransportModel, given: Lists & { remainders?: Lists }, findings: Findings) {
  const readList = (list: ArrayLike<unknown>, count: number, path: string) => {
    const values = new Float64Array(count);
    if (list.length !== count) findings.add(path, `has ${list.length} prices, expected ${count}`);
    for (let index = 0; index < Math.min(count, list.length); index++) {
      const price = list[index];
      if (typeof price === "number" && Math.abs(price) <= LARGEST_PRICE) values[index] = price;
      else findings.add(`${path}[${index}]`, `${show(price)} is not a usable price`);
    }
    return values;
  };
  const read = (name: keyof Lists, list: ArrayLike<unknown>, count: number): Prices => {
    const rest = given.remainders?.[name];
    return {
      values: readList(list, count, `duals.${name}`),
      remainders: rest && readList(rest, count, `duals.remainders.${name}`),
    };
  };
  const duals: Duals = {
    supply: read("supply", given.supply, model.costs.rows),
    demand: read("demand", given.demand, model.costs.cols),
  };
  const grid = model.costs.sites?.onGrid?.grid;
  if (grid !== undefined && model.pilesWidth !== undefined) duals.cells = duals.demand;
  else if (grid !== undefined && given.cells) duals.cells = read("cells", given.cells, grid.entry.length);
  return duals;
}

/** `slack(i, j, cost)` is `cost - first[i] - second[j]`. */
type Slack = (first: number, second: number, cost: number) => number;

function slackBetween(first: Prices, second: Prices): Slack {
  const a = first.values;
  const b = second.values;
  if (!first.remainders && !second.remainders)
    return (i, j, cost) => cost - (a[i] + b[j]) - roundingError(a[i], b[j], a[i] + b[j]);
  const sum = new ExactSum();
  return (i, j, cost) => {
    if (cost === Infinity) return cost;
    sum.clear().add(cost).add(-a[i]).add(-b[j]);
    return sum
      .add(-(first.remainders?.[i] ?? 0))
      .add(-(second.remainders?.[j] ?? 0))
      .value();
  };
}

function negated({ values, remainders }: Prices): Prices {
  return { values: values.map((value) => -value), remainders: remainders?.map((value) => -value) };
}

export function provesOptimal(model: TransportModel, plan: Checked, duals: Duals): boolean {
  const { moves, moveCosts, staying } = plan;
  const slack = slackBetween(duals.supply, duals.demand);
  let gap = 0;
  let scale = 0;
  // A way on a grid is a sum of steps, which is exact only while it is small.
  const grid = model.costs.sites?.onGrid?.grid;
  const isWhole = grid === undefined ? Number.isInteger : Number.isSafeInteger;
  let wholeCosts = grid?.integral ?? true;
  for (let index = 0; index < moves.length; index++) {
    const { from, to, amount } = moves[index];
    if (amount === 0) continue;
    gap += amount * Math.abs(slack(from, to, moveCosts[index]));
    scale += amount * Math.abs(moveCosts[index]);
    wholeCosts &&= isWhole(moveCosts[index]);
  }
  for (let cell = 0; staying !== undefined && cell < staying.length; cell++) {
    if (staying[cell] > roundingOf(model, 0)) gap += staying[cell] * Math.abs(slack(cell, cell, 0));
  }

  // A plan that misses fractional masses is compared with plans that meet them, by what the difference is worth.
  let worthOfMisses = 0;
  let missesBeyondRounding = false;
  const sides = [
    [model.supply, plan.sent, duals.supply],
    [model.demand, plan.received, duals.demand],
  ] as const;
  for (const [{ least, most }, amounts, { values, remainders }] of sides) {
    for (let place = 0; place < amounts.length; place++) {
      const price = values[place] + (remainders?.[place] ?? 0);
      const amount = amounts[place];
      const cheapest = price > 0 ? least[place] : most[place];
      const rounding = model.whole && Number.isInteger(amount) ? 0 : roundingOf(model, most[place]);
      const held =
        Math.abs(amount - cheapest) <= rounding ? cheapest : Math.min(Math.max(amount, least[place]), most[place]);
      gap += price * (held - cheapest);
      worthOfMisses += price * (amount - held);
      missesBeyondRounding ||= Math.abs(amount - held) > rounding;
    }
  }
  if (missesBeyondRounding && worthOfMisses > 8 * MASS_SLACK * scale) return false;

  const largest = Math.max(largestSize(duals.supply.values), largestSize(duals.demand.values));
  const allowed = allowedGap(model, scale, largest, wholeCosts);
  // The order of moves on a line settles all that is finer than the rounding of the prices.
  const allowedInOrder = PRICE_ERROR * (scale + model.total * largest);
  if (!(gap <= Math.max(allowed, allowedInOrder))) return false;
  const charge = duals.cells
    ? chargeOnGrid(model, duals, duals.cells, scale)
    : model.total * worstExcess(model, duals, moves);
  return gap + charge <= allowed || (gap + charge <= allowedInOrder && movesInOrder(model, plan));
}

/** Checks neighbouring cells only: if no step gains more potential than it costs, then no way does. */
function chargeOnGrid(model: TransportModel, duals: Duals, cells: Prices, scale: number): number {
  const { costs } = model;
  if (!(costs instanceof SitePairs) || costs.sites.onGrid === undefined) return Infinity;
  const { grid, cells: cellOfSite } = costs.sites.onGrid;
  const { entry, exits, diagonalCost } = grid;
  const offsets = grid.offsets();
  const lowered = negated(cells);
  const stepSlack = slackBetween(lowered, cells);
  let worstShare = 0;
  for (let cell = 0; cell < entry.length; cell++) {
    for (let direction = 0; direction < offsets.length; direction++) {
      if (((exits[cell] >> direction) & 1) === 0) continue;
      const next = cell + offsets[direction];
      const cost = direction < FIRST_DIAGONAL ? entry[next] : entry[next] * diagonalCost;
      const excess = -stepSlack(cell, next, cost);
      if (excess > worstShare * cost) worstShare = excess / cost;
    }
  }
  const aboveCell = (slack: Slack, most: Float64Array, firstSite: number) => {
    let worst = 0;
    for (let place = 0; place < most.length; place++) {
      if (most[place] > 0) worst = Math.max(worst, -slack(place, cellOfSite[firstSite + place], 0));
    }
    return worst;
  };
  const supplyExcess = aboveCell(slackBetween(duals.supply, cells), model.supply.most, 0);
  const demandExcess = aboveCell(slackBetween(duals.demand, lowered), model.demand.most, costs.firstCol);
  return worstShare * scale + model.total * (supplyExcess + demandExcess);
}

/** The most by which the two prices of any pair exceed its cost. */
function worstExcess(model: TransportModel, { supply, demand }: Duals, moves: Moves): number {
  const { costs } = model;
  const slack = slackBetween(supply, demand);
  // No lower than the true prices, so a pair whose rounded sum is under its cost needs no closer look.
  const [rowPrices, colPrices] = [supply, demand].map(({ values, remainders }, side) =>
    values.map((value, place) => {
      if ((side === 0 ? model.supply : model.demand).most[place] === 0) return -Infinity;
      const rest = Math.abs(remainders?.[place] ?? 0);
      return rest === 0 ? value : value + (2 * rest + 2 ** -51 * Math.abs(value));
    }),
  );
  let worst = 0;
  const visit = (row: number, col: number, cost: number) => {
    worst = Math.max(worst, -slack(row, col, cost));
  };
  if (costs instanceof SitePairs && hasNearPairs(costs.sites)) {
    const line = demand.remainders ? undefined : costs.sites.line;
    const partners = new Int32Array(costs.cols).fill(-1);
    for (const { from, to } of moves) partners[to] = from;
    if (line === undefined) forEachNearPair(costs, rowPrices, colPrices, partners, visit);
    else forEachTightestPair(costs, line, rowPrices, colPrices, visit);
    return worst;
  }
  const entriesOf = entryReader(costs);
  for (let row = 0; row < costs.rows; row++) {
    const price = rowPrices[row];
    if (price === -Infinity) continue;
    const { cols, costs: rowCosts, start, end } = entriesOf(row);
    for (let at = start; at < end; at++)
      if (price + colPrices[cols[at]] >= rowCosts[at]) visit(row, cols[at], rowCosts[at]);
  }
  return worst;
}

function movesInOrder(
  { costs, supply, demand }: TransportModel,
  { moves, staying = new Float64Array(0) }: Checked,
): boolean {
  const line = costs.sites?.line;
  if (!(costs instanceof SitePairs) || !line || supply.least !== supply.most || demand.least !== demand.most)
    return false;
  const stays = Array.from(staying, (amount, cell) => ({ from: cell, to: cell, amount }));
  return keepsOrder(
    costs,
    line,
    moves.concat(stays).filter(({ amount }) => amount > 0),
  );
}
