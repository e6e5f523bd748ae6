/** Reads the moves off a market's basis, and completes them greedily while mass still goes through the root. */
import type { Move } from "../plan.ts";
import { type Core, DUST } from "./core.ts";
import { isOptional, type Market } from "./market.ts";

/** The flows between lots, as moves between lots, without those that are dust to both ends. */
export function tradesIn(core: Core): Move[] {
  const { parents, flows } = core.network.basis;
  const { lots } = core.market;
  const trades: Move[] = [];
  for (let lot = 0; lot < lots; lot++) {
    const partner = parents[lot];
    if (partner >= lots || core.isDust(lot)) continue;
    trades.push({ from: Math.min(lot, partner), to: Math.max(lot, partner), amount: Math.abs(flows[lot]) });
  }
  return trades;
}

export function betweenPlaces({ places }: Market, trades: Move[]): Move[] {
  return trades.map(({ from, to, amount }) => ({ from: places[from], to: places[to], amount }));
}

/** Pairs that a completion may try, for each lot, before it gives up on forbidden ones. */
const TRIES_PER_LOT = 64;

/** Adds trades for the mass that is left, pairing the lots in their order. Undefined if forbidden pairs stop that. */
export function completed(
  market: Market,
  whole: boolean,
  trades: Move[],
  allowed: (row: number, col: number) => boolean,
): Move[] | undefined {
  const { rows, lots, optional } = market;
  // Beside required lots of the same side, optional ones are served last, from what remains.
  const mixed = optional.start !== 0 && optional.start !== rows;
  const all = trades.filter(({ from, to }) => !(mixed && (isOptional(market, from) || isOptional(market, to))));
  const left = market.masses.slice();
  for (const { from, to, amount } of all) {
    left[from] -= amount;
    left[to] -= amount;
  }
  const wants = (lot: number) => left[lot] > (whole ? 0 : DUST * market.masses[lot]);
  let tries = TRIES_PER_LOT * lots;
  let firstWanting = rows;
  for (let row = 0; row < rows; row++) {
    while (firstWanting < lots && !wants(firstWanting)) firstWanting++;
    for (let col = firstWanting; col < lots && wants(row) && tries > 0; col++, tries--) {
      if (!wants(col) || !allowed(row, col)) continue;
      const amount = Math.min(left[row], left[col]);
      all.push({ from: row, to: col, amount });
      left[row] -= amount;
      left[col] -= amount;
    }
  }
  let required = 0;
  let missing = 0;
  for (let lot = 0; lot < lots; lot++) {
    if (isOptional(market, lot)) continue;
    required += market.masses[lot];
    missing += Math.abs(left[lot]);
  }
  return missing <= (whole ? 0 : 2 ** 10 * DUST * required) ? all : undefined;
}
