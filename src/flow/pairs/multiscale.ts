/**
 * A problem and ever coarser copies of it, each solved to guess at the next.
 * Source: Mérigot, "A multiscale approach to optimal transport", 2011.
 */
import type { Random } from "../../core/random.ts";
import { countingUp } from "../../structures/indices.ts";
import type { Move } from "../result.ts";
import { type Coarsening, coarsen, type Nodes } from "./nodes.ts";
import { RestrictedProblem, type Start, type Tools } from "./restricted.ts";
import { Shortlists } from "./shortlists.ts";
import type { Source } from "./source.ts";

/** A problem with fewer nodes is solved without a guess. */
const FEWEST_TO_COARSEN = 128;
/** Rounds after which a coarse level has given what it can: among points, and in a table, whose groups are less alike. */
const COARSE_ROUNDS = { points: 4, table: 12 };

export class Multiscale {
  /** Finest first. */
  private readonly levels: Nodes[];
  private readonly sources: Source[];
  /** Step k turns problem k into problem k + 1. */
  private readonly steps: Coarsening[] = [];
  /** The problem that is next to be solved, and the guess at it. */
  private depth: number;
  private guess: Start;

  /** Given a `start`, no coarser problem is needed. */
  constructor(finest: Nodes, source: Source, random: Random, start?: Start) {
    this.guess = start ?? { moves: [] };
    this.levels = [finest];
    this.sources = [source];
    for (let nodes = finest; !start && nodes.count >= FEWEST_TO_COARSEN; this.levels.push(nodes)) {
      const step = coarsen(nodes, random);
      this.steps.push(step);
      const finer = this.sources[this.sources.length - 1];
      const centred = finer.atCentres?.(nodes, step.starts, step.coarse.rows);
      this.sources.push(centred ?? finer);
      nodes = centred ? { ...step.coarse, places: ownPlaces(step.coarse) } : step.coarse;
    }
    this.depth = this.steps.length;
  }

  /** Solves the coarse problems, and returns the restricted problem of the finest, which is yet to be solved. */
  descend(tools: Tools): RestrictedProblem {
    this.solveDownTo(1, tools);
    return new RestrictedProblem(this.levels[0], this.guess, tools);
  }

  /** Solves the problems that are at least this many steps coarser than the finest. */
  solveDownTo(last: number, tools: Tools): void {
    const rounds = tools.source.atCentres ? COARSE_ROUNDS.points : COARSE_ROUNDS.table;
    while (this.depth >= last) {
      const restricted = new RestrictedProblem(this.levels[this.depth], this.guess, {
        ...tools,
        source: this.sources[this.depth],
      });
      for (let round = 0; round < rounds && restricted.round(); round++);
      const depth = this.depth - 1;
      this.guess = {
        moves: this.shareOut(restricted.moves(), depth),
        ...this.potentialsFrom(restricted, depth),
      };
      this.depth = depth;
    }
  }

  /** The last coarse solution as moves of the finest problem. They may leave mass out, and use forbidden pairs. */
  sketch(): Move[] {
    let { moves } = this.guess;
    for (let depth = this.depth - 1; depth >= 0; depth--) moves = this.shareOut(moves, depth);
    return moves;
  }

  /** Shares out each move of the next coarser problem among the nodes of its two groups, in their order. */
  private shareOut(coarseMoves: Move[], depth: number): Move[] {
    const { starts } = this.steps[depth];
    const left = this.levels[depth].masses.slice();
    const nextOfGroup = starts.slice();
    const moves: Move[] = [];
    for (const move of coarseMoves) {
      for (let unshared = move.amount; unshared > 0; ) {
        const from = nextOfGroup[move.from];
        const to = nextOfGroup[move.to];
        if (from === starts[move.from + 1] || to === starts[move.to + 1]) break;
        const amount = Math.min(unshared, left[from], left[to]);
        moves.push({ from, to, amount });
        unshared -= amount;
        left[from] -= amount;
        left[to] -= amount;
        if (left[from] === 0) nextOfGroup[move.from]++;
        if (left[to] === 0) nextOfGroup[move.to]++;
      }
    }
    return moves;
  }

  private potentialsFrom(coarse: RestrictedProblem, depth: number): Omit<Start, "moves"> {
    const { rows } = coarse.nodes;
    const known = coarse.network.totalPotentials(coarse.zeroNode).values.subarray(0, rows);
    // Potentials that differ no more than chance would make them say nothing of the rows that were left out.
    const sorted = known.slice().sort();
    const spread = sorted[Math.floor(0.9 * rows)] - sorted[Math.floor(0.1 * rows)];
    if (!(spread >= coarse.spacing) || coarse.hasStranded()) return {};
    const colPrices = this.pricesFromCentres(known, depth);
    if (colPrices !== undefined) return { colPrices };
    const potentials = new Float64Array(this.levels[depth].rows).fill(Infinity);
    for (let row = 0; row < rows; row++) potentials[this.steps[depth].origins[row]] = known[row];
    return { rowPotentials: potentials };
  }

  /** What each column of this level would pay the rows of the next, if those stand at centres and are no rows of this. */
  private pricesFromCentres(rowPotentials: Float64Array, depth: number): Float64Array | undefined {
    const fine = this.levels[depth];
    const rows = rowPotentials.length;
    const starts = [...this.steps[depth].starts.slice(0, rows), ...countingUp(fine.count + 1).subarray(fine.rows)];
    const source = this.sources[depth].atCentres?.(fine, starts, rows);
    if (source === undefined) return undefined;
    const count = starts.length - 1;
    const nodes = { ...fine, rows, count, places: ownPlaces({ rows, count }) };
    const potentials = new Float64Array(count);
    potentials.set(rowPotentials);
    const lists = new Shortlists(nodes, false, 1, Infinity);
    source.pricerOf(nodes).scan(potentials, lists);
    return lists.reducedCosts;
  }
}

/** Each node is a place of its own. */
function ownPlaces({ rows, count }: Pick<Nodes, "rows" | "count">): Int32Array {
  return countingUp(count).map((node) => (node < rows ? node : node - rows));
}
