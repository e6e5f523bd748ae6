/**
 * Column generation: solves a problem restricted to a few of its pairs, and adds those with a negative reduced cost
 * until there are none.
 *
 * A guess at the potentials picks the first pairs. Each node starts on an artificial arc to the root, at a small
 * penalty beyond its guessed price. That keeps the potentials near the guess and the first pivots local; the penalty
 * then rises until no mass is stranded on those arcs.
 * Source: Marsten, Hogan and Blankenship, "The boxstep method for large-scale optimization", 1975.
 */

import { largestSize } from "../../core/masses.ts";
import { AS_GIVEN, safeBound } from "../../core/rounding.ts";
import type { PairCosts } from "../../space/pair-costs.ts";
import { Network, type SimplexKernel, starBasis } from "../network.ts";
import { DUST, type Move } from "../result.ts";
import { isOptional, type Nodes, sends } from "./nodes.ts";
import { type Pricer, type Refinement, Shortlists } from "./shortlists.ts";
import type { Source } from "./source.ts";

/** What every level of one solve shares. */
export interface Tools {
  kernel: SimplexKernel;
  source: Source;
  /** The masses are whole, so flows are exact. */
  whole: boolean;
  pause(): void;
}

/** What a coarser problem, or an earlier one, has shown. */
export interface Start {
  /** For the rows that it kept, and Infinity for the others; absent if its potentials say nothing. */
  rowPotentials?: Float64Array;
  /** In their place, for every column. */
  colPrices?: Float64Array;
  /** Between nodes. With these pairs, the restricted problem can carry all the mass from the start. */
  moves: Move[];
}

const NO_NODE = -1;

/** The best partners that each row, and each column, brings to the first pairs; and each node to later rounds. */
const FIRST_ROW_PARTNERS = 10;
const FIRST_COL_PARTNERS = 6;
const PRICED_PARTNERS = 8;
/** The first penalty, as a multiple of the spacing. */
const FIRST_PENALTY = 0.3;
/** Pairs whose reduced cost is under this multiple of the spacing are searched first. */
const NEARNESS = 0.2;
/** What multiplies the rise of the penalty while each rise frees most of the stranded nodes, and once it does not. */
const GENTLE_GROWTH = 2;
const STEEP_GROWTH = 6;
const STALLED_SHARE = 0.6;
/** The rise grows this much within a round. If mass is still stranded, the restricted problem may be short of pairs. */
const GROWTH_PER_ROUND = 2 ** 12;
/** Once no pair is missing, the rise is multiplied by this, since costs may differ by 100 orders of magnitude. */
const PENALTY_LEAP = 2 ** 8;
/** Above the cost of any chain of pairs, and small enough for the kernel. */
const HIGHEST_PENALTY_RISE = 1e120;
/** Pairs that tie in truth differ by a few quanta once rounded, and chasing them would only shuffle the flow. */
const NOISE_QUANTA = 4;
/** A smaller problem is solved without a look at the clock. */
const QUICK_NODES = 128;

export class RestrictedProblem {
  readonly nodes: Nodes;
  readonly network: Network;
  /** With fractional masses, the heaviest node, which has free arcs with the root and so absorbs their rounding. */
  readonly absorber: number;
  /** The usual gap in reduced cost between a node's first partners. */
  readonly spacing: number;
  /** The size of the most negative reduced cost at the last pricing. */
  violation = 0;
  /** The best lower bound that pricing has given. */
  bound: number;
  private readonly costs: PairCosts;
  private readonly pricer: Pricer;
  private readonly pause: () => void;
  private penaltyRise: number;
  private lastStranded = Infinity;

  constructor(nodes: Nodes, guess: Start, { kernel, source, whole, pause }: Tools) {
    const { rows, count, masses } = nodes;
    this.nodes = nodes;
    this.costs = source.costs;
    this.pricer = source.pricerOf(nodes, guess.moves);
    this.pause = pause;
    this.absorber = whole ? NO_NODE : masses.indexOf(largestSize(masses));

    const potentials = new Float64Array(count + 1);
    if (guess.rowPotentials) potentials.set(guess.rowPotentials);
    const colPrices = guess.colPrices ?? this.scan(potentials, false, 1, Infinity).reducedCosts;
    for (let col = rows; col < count; col++)
      potentials[col] = Math.min(colPrices[col - rows], isOptional(nodes, col) ? 0 : Infinity);
    potentials.fill(0, 0, rows);
    const rowLists = this.scan(potentials, true, FIRST_ROW_PARTNERS, Infinity);
    this.reprice(potentials, rowLists);
    const colLists = this.scan(potentials, false, FIRST_COL_PARTNERS, Infinity);
    this.bound = this.boundFrom(potentials, colLists);
    this.reprice(potentials, colLists);
    this.spacing = rowLists.usualSpread() || colLists.usualSpread() || largestSize(potentials) || 1;
    this.penaltyRise = FIRST_PENALTY * this.spacing;
    this.network = this.openNetwork(kernel, potentials);
    // Along a ray many pairs nearly tie, so the spacing says little of how far potentials move.
    if (!source.plane) this.network.nearness = NEARNESS * this.spacing;

    rowLists.visit((row, col) => this.addPair(row, col));
    colLists.visit((row, col) => {
      if (!rowLists.has(row, col)) this.addPair(row, col);
    });
    for (const { from, to } of guess.moves) {
      if (!rowLists.has(from, to) && !colLists.has(to, from)) this.addPair(from, to);
    }
  }

  /** The node whose potential counts as 0: the dummy node, if it has arcs. */
  get zeroNode(): number {
    const { optional, count } = this.nodes;
    return optional.end > optional.start ? count : this.network.root;
  }

  cost(row: number, col: number): number {
    return this.costs.cost(this.nodes.places[row], this.nodes.places[col]);
  }

  /** Solves on the restricted problem and prices the other pairs. True if the restricted problem has grown. */
  round(): boolean {
    const { network } = this;
    const { rows, count } = this.nodes;
    if (count > QUICK_NODES) this.pause();
    network.solve(this.pause);
    for (let grown = 1, stranded = this.countStranded(); grown < GROWTH_PER_ROUND && stranded > 0; ) {
      const growth = stranded > STALLED_SHARE * this.lastStranded ? STEEP_GROWTH : GENTLE_GROWTH;
      this.raisePenalty(growth);
      network.solve(this.pause);
      grown *= growth;
      this.lastStranded = stranded;
      stranded = this.countStranded();
    }

    const potentials = network.totalPotentials(this.zeroNode).values;
    const refinement = network.earlier.length > 0 ? this.refinement(potentials) : undefined;
    const lists = this.scan(potentials, 2 * rows >= count - rows, PRICED_PARTNERS, 0, refinement);
    this.violation = 0;
    for (let node = lists.first; node < lists.end; node++)
      this.violation = Math.max(this.violation, -lists.lowest(node));
    this.bound = Math.max(this.bound, this.boundFrom(potentials, lists));
    if (!network.sharpened && this.violation <= NOISE_QUANTA * network.quantum) return false;
    let grown = false;
    lists.visit((row, col) => {
      if (!network.improves(row, col, this.cost(row, col))) return;
      this.addPair(row, col);
      grown = true;
    });
    return grown;
  }

  /** The flows between nodes, without those that are dust to both ends. */
  moves(): Move[] {
    const { parents, flows } = this.network.basis;
    const { count } = this.nodes;
    const moves: Move[] = [];
    for (let node = 0; node < count; node++) {
      const partner = parents[node];
      if (partner >= count || this.isDust(node)) continue;
      moves.push({ from: Math.min(node, partner), to: Math.max(node, partner), amount: Math.abs(flows[node]) });
    }
    return moves;
  }

  /** What a node sends to the root, or the negative of what it takes from there, unless that is dust. */
  stranded(node: number): number {
    const { parents, flows } = this.network.basis;
    return parents[node] === this.network.root && !this.isDust(node) ? flows[node] : 0;
  }

  hasStranded(): boolean {
    return this.countStranded() > 0;
  }

  private countStranded(): number {
    let count = 0;
    for (let node = 0; node <= this.nodes.count; node++)
      count += +(node !== this.absorber && this.stranded(node) !== 0);
    return count;
  }

  /** Makes the artificial arcs dearer, by `growth` times the last rise. */
  raisePenalty(growth = PENALTY_LEAP): void {
    const { root, basis } = this.network;
    this.penaltyRise = Math.min(growth * this.penaltyRise, HIGHEST_PENALTY_RISE);
    for (let node = 0; node < root; node++) {
      if (basis.parents[node] !== root || node === this.absorber) continue;
      basis.rises[node] += basis.flows[node] >= 0 ? -this.penaltyRise : this.penaltyRise;
    }
  }

  /** See `Network.sharpen`. Dust is dropped first, since dust on a huge cost would keep the potentials huge. */
  sharpen(): boolean {
    const { root, basis } = this.network;
    for (let node = 0; node < root; node++) if (this.isDust(node)) basis.flows[node] = 0;
    return this.network.sharpen();
  }

  /** The flow between a node and its parent is nothing, or too small to matter to either. */
  private isDust(node: number): boolean {
    const { parents, flows } = this.network.basis;
    const { masses } = this.nodes;
    const lighter = parents[node] === this.network.root ? masses[node] : Math.min(masses[node], masses[parents[node]]);
    return Math.abs(flows[node]) <= (this.absorber === NO_NODE ? 0 : DUST * lighter);
  }

  /** A network in which all mass goes through the root, with every arc but those between nodes. */
  private openNetwork(kernel: SimplexKernel, potentials: Float64Array): Network {
    const { nodes, absorber } = this;
    const { rows, count, masses, optional } = nodes;
    const basis = starBasis(count + 1);
    for (let node = 0; node <= count; node++) {
      const direction = sends(nodes, node) || masses[node] === 0 ? 1 : -1;
      basis.flows[node] = direction * masses[node];
      basis.rises[node] = potentials[node] - (node === absorber ? 0 : direction * this.penaltyRise);
    }
    const network = new Network(kernel, basis, FIRST_ROW_PARTNERS * count);
    if (absorber !== NO_NODE) {
      network.addArc(absorber, network.root, -potentials[absorber]);
      network.addArc(network.root, absorber, potentials[absorber]);
    }
    for (let node = optional.start; node < optional.end; node++) {
      if (node < rows) network.addArc(node, count, 0);
      else network.addArc(count, node, 0);
    }
    return network;
  }

  private addPair(row: number, col: number): void {
    this.network.addArc(row, col, this.cost(row, col));
  }

  private scan(potentials: Float64Array, byRows: boolean, length: number, ceiling: number, refinement?: Refinement) {
    const lists = new Shortlists(this.nodes, byRows, length, ceiling, refinement);
    this.pricer.scan(potentials, lists);
    return lists;
  }

  /** Moves each listed node's potential so that its best pair, or its arc with the dummy node, breaks even. */
  private reprice(potentials: Float64Array, lists: Shortlists): void {
    const { nodes } = this;
    const sign = lists.ofRows ? -1 : 1;
    for (let node = lists.first; node < lists.end; node++) {
      const price = sign * potentials[node] + lists.lowest(node);
      potentials[node] = sign * (isOptional(nodes, node) ? Math.min(price, 0) : price);
    }
  }

  private refinement(potentials: Float64Array): Refinement {
    return {
      margin: 2 ** -48 * largestSize(potentials),
      reducedCost: (row, col) => this.network.reducedCost(row, col, this.cost(row, col)),
    };
  }

  /** The dual objective, once each listed node has given up its worst violation, less all that rounding can add. */
  private boundFrom(potentials: Float64Array, lists: Shortlists): number {
    const { rows, count, masses } = this.nodes;
    const shortfall = (node: number) =>
      node >= lists.first && node < lists.end ? Math.max(0, -lists.lowest(node)) : 0;
    let bound = 0;
    let size = 0;
    for (let node = 0; node < count; node++) {
      bound += masses[node] * ((node < rows ? -potentials[node] : potentials[node]) - shortfall(node));
      size += masses[node] * (Math.abs(potentials[node]) + shortfall(node));
    }
    return safeBound(bound, count, { legError: AS_GIVEN, parts: 0 }, size);
  }
}
