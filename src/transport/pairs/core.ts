/**
 * Solves a market on a sparse core of its pairs, and adds the pairs that price in until none does.
 *
 * A coarser market gives a first guess at the potentials, and the guess picks the first core. Each lot starts out
 * trading with the root at a small fee above its guessed price. That keeps the potentials near the guess while the core
 * cannot yet carry all the mass; the fee rises until no mass goes through the root.
 * Sources: Mérigot, "A multiscale approach to optimal transport", 2011; Marsten, Hogan and Blankenship, "The boxstep
 * method for large-scale optimization", 1975.
 */
import type { Random } from "../../core/random.ts";
import { largestSize } from "../../space/transport-model.ts";
import { Network, type SimplexKernel, starBasis } from "../network.ts";
import { coarsen, isOptional, type Market, sends } from "./market.ts";
import { type Pricer, type PricerOf, type Refinement, Shortlists } from "./shortlists.ts";

/** What every level of one solve shares. */
export interface Tools {
  kernel: SimplexKernel;
  pricerOf: PricerOf;
  random: Random;
  pause(): void;
}

/** A flow this small beside a lot's mass is left over from rounding. */
export const DUST = 2 ** -44;
export const NO_NODE = -1;
/** A market with fewer lots is solved without a guess. */
const FEWEST_TO_COARSEN = 128;
/** Rounds after which a coarse level has given what it can. */
const COARSE_ROUNDS = 12;

export class Core {
  readonly market: Market;
  readonly network: Network;
  /** With fractional masses, the heaviest node, which trades with the root for free and so absorbs their rounding. */
  readonly absorber: number = NO_NODE;
  /** The size of the most negative reduced cost at the last pricing. */
  violation = 0;
  /** The best lower bound that pricing has given. */
  bound = -Infinity;
  /** The usual gap between a lot's best partners. */
  private readonly spacing: number;
  private readonly tools: Tools;
  private readonly pricer: Pricer;
  private feeRise: number;
  private feeGrowth = 2;
  private rounds = 0;

  constructor(market: Market, whole: boolean, tools: Tools) {
    const { rows, lots, masses, optional } = market;
    this.market = market;
    this.tools = tools;
    this.pricer = tools.pricerOf(market);
    const guess = this.guess(whole);
    this.reprice(guess, this.scan(guess, true, 1, Infinity));
    guess.fill(0, rows, lots);
    const colLists = this.scan(guess, false, 4, Infinity);
    this.reprice(guess, colLists);
    const rowLists = this.scan(guess, true, 8, Infinity);
    this.reprice(guess, rowLists);
    this.spacing = rowLists.usualSpread() || colLists.usualSpread() || largestSize(guess) || 1;
    this.feeRise = this.spacing * 1;

    const basis = starBasis(lots + 1);
    for (let node = 0; node <= lots; node++) {
      const direction = sends(market, node) || masses[node] === 0 ? 1 : -1;
      basis.flows[node] = direction * masses[node];
      basis.rises[node] = guess[node] - direction * this.feeRise;
      if (!whole && !(masses[node] <= masses[this.absorber])) this.absorber = node;
    }
    const network = new Network(tools.kernel, basis, 12 * lots);
    this.network = network;
    if (!whole) {
      basis.rises[this.absorber] = guess[this.absorber];
      network.addArc(this.absorber, network.root, -guess[this.absorber]);
      network.addArc(network.root, this.absorber, guess[this.absorber]);
    }
    for (let lot = optional.start; lot < optional.end; lot++) {
      if (lot < rows) network.addArc(lot, lots, 0);
      else network.addArc(lots, lot, 0);
    }
    rowLists.visit((row, col, cost) => network.addArc(row, col, cost));
    colLists.visit((row, col, cost) => {
      if (!rowLists.has(row, col)) network.addArc(row, col, cost);
    });
  }

  /** The node whose potential counts as 0: the spare node, if it trades. */
  get zeroNode(): number {
    const { optional, lots } = this.market;
    return optional.end > optional.start ? lots : this.network.root;
  }

  /** Solves on the core and prices the other pairs. True if the core has grown. */
  round(): boolean {
    const { network, market } = this;
    network.solve(this.tools.pause);
    const { rows, lots } = market;
    const byRows = 2 * rows >= lots - rows;
    this.rounds++;
    const refined = network.earlier.length > 0;
    const potentials = network.totalPotentials(this.zeroNode).values;
    const lists = this.scan(potentials, byRows, 4, 0, refined ? this.refinement(potentials) : undefined);
    this.violation = 0;
    for (let lot = lists.first; lot < lists.end; lot++) this.violation = Math.max(this.violation, -lists.lowest(lot));
    this.bound = Math.max(this.bound, this.boundFrom(potentials, lists));

    // Pairs that tie in truth differ by a few quanta once rounded, and chasing them would only shuffle the plan.
    if (!network.sharpened && this.violation <= 4 * network.quantum) return false;
    let grown = false;
    lists.visit((row, col, cost) => {
      if (!network.improves(row, col, cost)) return;
      network.addArc(row, col, cost);
      grown = true;
    });
    return grown;
  }

  /** What a node sends to the root, or the negative of what it takes from there, unless that is dust. */
  stranded(node: number): number {
    const { parents, flows } = this.network.basis;
    return parents[node] === this.network.root && !this.isDust(node) ? flows[node] : 0;
  }

  /** The flow between a node and its parent is nothing, or too small to matter to either. */
  isDust(node: number): boolean {
    const { parents, flows } = this.network.basis;
    const { masses } = this.market;
    const lighter = parents[node] === this.network.root ? masses[node] : Math.min(masses[node], masses[parents[node]]);
    return Math.abs(flows[node]) <= (this.absorber === NO_NODE ? 0 : DUST * lighter);
  }

  /** See `Network.sharpen`. Dust is dropped first, since dust on a huge cost would keep the potentials huge. */
  sharpen(): boolean {
    const { root, basis } = this.network;
    for (let node = 0; node < root; node++) if (this.isDust(node)) basis.flows[node] = 0;
    return this.network.sharpen();
  }

  hasStranded(): boolean {
    for (let node = 0; node <= this.market.lots; node++) {
      if (node !== this.absorber && this.stranded(node) !== 0) return true;
    }
    return false;
  }

  /** Makes trade with the root dearer, and ever faster while the core is not growing. */
  raiseFee(coreGrew: boolean): void {
    const { root, basis } = this.network;
    if (!coreGrew || this.rounds > 8) this.feeGrowth = Math.min(2 * this.feeGrowth, 2 ** 20);
    this.feeRise *= this.feeGrowth;
    for (let node = 0; node < root; node++) {
      if (basis.parents[node] !== root || node === this.absorber) continue;
      basis.rises[node] += basis.flows[node] >= 0 ? -this.feeRise : this.feeRise;
    }
  }

  /** Potentials for the columns that a coarser market has kept, which hide the others; or 0 for all. */
  private guess(whole: boolean): Float64Array {
    const { market, tools } = this;
    const guess = new Float64Array(market.lots + 2);
    if (market.lots < FEWEST_TO_COARSEN) return guess;
    const { coarse, origins } = coarsen(market, tools.random);
    const core = new Core(coarse, whole, tools);
    for (let round = 0; round < COARSE_ROUNDS; round++) {
      const grown = core.round();
      if (core.hasStranded()) core.raiseFee(grown);
      else if (!grown) break;
    }
    const prices = core.network.totalPotentials(core.zeroNode).values.subarray(coarse.rows, coarse.lots);
    const sorted = prices.slice().sort();
    const spread = sorted[Math.floor(0.9 * sorted.length)] - sorted[Math.floor(0.1 * sorted.length)];
    // Prices that differ no more than chance would make them say nothing of the lots that were left out.
    if (spread < 1 * core.spacing) return guess;
    guess.fill(-Infinity, market.rows, market.lots);
    for (const [index, price] of prices.entries()) guess[origins[coarse.rows + index]] = price;
    return guess;
  }

  private scan(potentials: Float64Array, byRows: boolean, length: number, ceiling: number, refinement?: Refinement) {
    const { rows, lots } = this.market;
    const lists = new Shortlists(byRows ? 0 : rows, byRows ? rows : lots, length, ceiling, refinement);
    if (byRows) this.pricer.scanRows(potentials, lists);
    else this.pricer.scanCols(potentials, lists);
    return lists;
  }

  /** Moves each listed lot's potential so that its best pair, or its trade with the spare node, breaks even. */
  private reprice(potentials: Float64Array, lists: Shortlists): void {
    const { market } = this;
    const sign = lists.first < market.rows ? -1 : 1;
    for (let lot = lists.first; lot < lists.end; lot++) {
      const price = sign * potentials[lot] + lists.lowest(lot);
      potentials[lot] = sign * (isOptional(market, lot) ? Math.min(price, 0) : price);
    }
  }

  private refinement(potentials: Float64Array): Refinement {
    return {
      margin: 2 ** -48 * largestSize(potentials),
      reducedCost: (row, col, cost) => this.network.reducedCost(row, col, cost),
    };
  }

  /** The dual objective, once each listed lot has given up its worst violation, less all that rounding can add. */
  private boundFrom(potentials: Float64Array, lists: Shortlists): number {
    const { rows, lots, masses } = this.market;
    let bound = 0;
    let size = 0;
    for (let lot = 0; lot < lots; lot++) {
      const violation = lot >= lists.first && lot < lists.end ? lists.lowest(lot) : 0;
      bound += masses[lot] * ((lot < rows ? -potentials[lot] : potentials[lot]) + violation);
      size += masses[lot] * (Math.abs(potentials[lot]) - violation);
    }
    return bound - (lots + 8) * 2 ** -50 * size;
  }
}
