/** Solves a large problem: by augmenting paths while they stay short, and otherwise by auction or as a flow. */
import { largestSize } from "../../core/masses.ts";
import { isIntegral } from "../../space/pair-costs.ts";
import { Auction } from "./auction.ts";
import { PathSearch } from "./augmenting-paths.ts";
import { type Help, type Matching, NONE, type PriceGuess, type Shortage, type Tolerance } from "./matching.ts";
import { maximumMatching } from "./maximum-matching.ts";
import type { PrimalDual } from "./primal-dual.ts";

/** The work that the paths may take for each row and column; less where bids need no scans. */
const PATH_WORK_PER_LINE = 400;
const SPARSE_PATH_WORK_PER_LINE = 60;
/**
 * Paths that made more scans than this for each column have met costs with a structure, as distances have. Solving from
 * coarse to fine then beats bidding if the problem is large, or if the paths grew long early, as when all must go far.
 */
const STRUCTURED_SCANS_PER_COL = 1 / 256;
const FEWEST_ROWS_FOR_FLOW = 3000;
const EARLY_SHARE = 0.3;
/** The auction's first ε is the highest price so far over this. */
const FIRST_EPSILON_DIVISOR = 4;
/** From a guess, it is this many times what a guessed pair costs above the row's best, and at least a share of the above. */
const EPSILON_PER_REGRET = 16;
const LEAST_WARM_SHARE = 2 ** -12;
/** For each row. Reading the pairs back takes as long as a late round, so it is seldom done before ε may be small enough. */
const WORK_BETWEEN_READINGS = 1000;

/** Needs: rows ≤ cols, and a state that is opened. Null: time ran out. */
export function matchLarge(state: PrimalDual, toleranceFor: Tolerance, help?: Help): Matching | Shortage | null {
  const { rows, cols } = state;
  const search = new PathSearch(state);
  const allowance = (state.costs.sparse ? SPARSE_PATH_WORK_PER_LINE : PATH_WORK_PER_LINE) * (rows + cols);
  const opening = state.prices.slice();
  let start = state.work;
  for (let row = 0; row < rows; row++) {
    if (state.colOf[row] !== NONE) continue;
    // The last paths are the longest, so most of the allowance is kept for them.
    if (state.work > start + allowance * (0.15 + 0.85 * (row / rows) ** 4)) {
      const dearest = largestSize(state.prices.map((price, col) => price - opening[col]));
      const suitsFlow =
        search.scans > STRUCTURED_SCANS_PER_COL * cols && (rows >= FEWEST_ROWS_FOR_FLOW || row < EARLY_SHARE * rows);
      // While no price has risen there are only ties, which paths settle better than bids.
      if (dearest > 0) return finish(state, dearest, toleranceFor, suitsFlow ? help : { guess: help?.guess });
      start = state.work;
      search.scans = 0;
    }
    const outcome = search.augment(row);
    if (outcome === "interrupted") return null;
    if (outcome === "stuck") return maximumMatching(state) as Shortage | null;
  }
  return certify(state, 0);
}

function finish(state: PrimalDual, dearest: number, toleranceFor: Tolerance, help: Help | undefined) {
  // On sparse costs, a first round of bids shows sooner that every row can be matched.
  const most = state.costs.sparse ? "all rows" : maximumMatching(state);
  if (most !== "all rows") return most;
  const found = help?.takeOver?.(state.draft());
  if (found !== undefined) return found;
  const coldEpsilon = dearest / FIRST_EPSILON_DIVISOR;
  const epsilon = help?.guess ? startFrom(state, help.guess, coldEpsilon) : coldEpsilon;
  return scale(state, new Auction(state, epsilon), toleranceFor);
}

/** Turns to the guessed prices if the guessed pairs are nearly the best at them, and returns the ε to start with. */
function startFrom(state: PrimalDual, { prices, colOf }: PriceGuess, coldEpsilon: number): number {
  const before = state.prices.slice();
  state.setPrices(prices);
  let regret = 0;
  let count = 0;
  for (let row = 0; row < state.rows; row++) {
    const value = colOf[row] === NONE ? Infinity : state.costs.cost(row, colOf[row]) + prices[colOf[row]];
    if (value === Infinity) continue;
    regret += value - state.leastValue(row);
    count++;
  }
  const epsilon = (EPSILON_PER_REGRET * regret) / count;
  if (epsilon < coldEpsilon) return Math.max(epsilon, LEAST_WARM_SHARE * coldEpsilon);
  state.setPrices(before);
  return coldEpsilon;
}

/** Runs the auction's rounds until ε is too small to matter. */
function scale(state: PrimalDual, auction: Auction, toleranceFor: Tolerance): Matching | Shortage | null {
  const { rows, prices, paid } = state;
  const integral = isIntegral(state.costs);
  let matchable = state.costs.sparse === undefined;
  let readAt = 0;
  for (let enough = Infinity; ; auction.nextRound()) {
    for (let outcome = auction.finishRound(); outcome !== "finished"; outcome = auction.finishRound()) {
      if (outcome === "interrupted") return null;
      if (matchable) continue;
      auction.readBack();
      const most = maximumMatching(state);
      if (most !== "all rows") return most;
      matchable = true;
    }
    const { epsilon } = auction;
    if (epsilon > enough && state.work < readAt + WORK_BETWEEN_READINGS * rows) continue;
    readAt = state.work;
    auction.readBack();
    state.keep(state);
    const noise = Math.max(Number.MIN_VALUE, Number.EPSILON * (largestSize(paid) + largestSize(prices)));
    const roundable = integral && 1 / (2 * rows + 1) > 32 * noise;
    enough = Math.max(noise, roundable ? 1 / (2 * rows + 1) : integral ? 0 : toleranceFor(paid) / (8 * rows));
    if (epsilon > enough) continue;
    if (roundable && epsilon > 4 * noise) roundPrices(state, epsilon);
    return certify(
      state,
      prices.reduce((least, price) => Math.min(least, price)),
    );
  }
}

/**
 * With integer costs, makes the prices integers at which every row holds its very best column. A row is within
 * 2ε of its best, so it loses nothing unless its price is within 2ε above where the rounding breaks; and as
 * there are fewer than 1 / 2ε rows, some shift keeps all of them clear of that.
 */
function roundPrices(state: PrimalDual, epsilon: number): void {
  const { prices, colOf } = state;
  const steps = 1 / epsilon;
  const spoilt = new Uint8Array(2 * colOf.length + 1);
  for (const col of colOf) {
    const fraction = (prices[col] % 1) * steps;
    for (let shift = steps - fraction; shift <= steps - fraction + 1; shift++)
      if (shift % steps < spoilt.length) spoilt[shift % steps] = 1;
  }
  const shift = spoilt.indexOf(0);
  // Adding 1 keeps the prices rising, as the short lists need.
  for (let col = 0; col < prices.length; col++) prices[col] = Math.floor(prices[col] + shift * epsilon) + 1;
}

/** The matching with its duals, all lowered by `level`, which is the price of the free columns. */
function certify(state: PrimalDual, level: number): Matching {
  const { rows, colOf, paid, prices } = state;
  const rowDuals = new Float64Array(rows);
  const shiftError = level === 0 ? 0 : 2 * Number.EPSILON * largestSize(prices);
  let gap = 0;
  for (let row = 0; row < rows; row++) {
    const value = paid[row] + prices[colOf[row]];
    if (state.rest[row] < value && state.leastValue(row) === state.rest[row]) state.refresh(row);
    const least = state.leastValue(row);
    rowDuals[row] = least - level;
    gap += value - least + 2 * Number.EPSILON * Math.abs(least) + shiftError;
  }
  return { kind: "matching", colOf, paid, rowDuals, prices: prices.map((price) => price - level), gap };
}
