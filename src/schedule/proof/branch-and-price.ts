/**
 * Branch, cut and price over ng-routes, best bound first. A node is closed only by a Lagrangian bound of our own, and
 * what is proved is the least bound of any node, open or closed. Time: exponential at worst.
 * Source: Pecin, Contardo, Desaulniers and Uchoa, "New enhancements for the exact solution of the vehicle routing
 * problem with time windows", 2017.
 */
import type { Allowance } from "../../core/budget.ts";
import type { LpEngine } from "../../lp/types.ts";
import type { Ascent } from "../bounds/routes/ascent.ts";
import { MOST_SUBSET_ROWS, type Path } from "../bounds/routes/labelling.ts";
import type { Cut, Master } from "../bounds/routes/master.ts";
import { SubsetRow } from "./cuts.ts";
import { eliminate } from "./elimination.ts";
import { ColumnGeneration } from "./generation.ts";
import { type Fractional, RestrictedMaster } from "./restricted.ts";
import { capacityCuts, type Fraction, fractionsOf, subsetRows } from "./separation.ts";

/** The proof's view of the best plan, and of the time. */
export interface Incumbent {
  readonly allowance: Allowance;
  remainingMs(): number;
  /** The goal's sum for the best plan. */
  sum(): number;
  isProvedBy(bound: number): boolean;
  raise(bound: number): void;
  /** Paths that may make a plan, the likeliest first. */
  offer(paths: readonly Path[]): void;
}

interface Node {
  bound: number;
  readonly branches: readonly Cut[];
}

const MOST_OPEN_NODES = 100_000;
const LONGEST_CYCLE = 12;
/** A round of cuts is weak if it closes less than this share of the gap; so many of those end the cutting. */
const WEAK_ROUND = 0.03;
const WEAK_ROUNDS = { root: 4, other: 1 };
/** Column generation ends once it could close no more than this share of the gap. */
const TAIL = 0.02;
/** No subset-row cuts are added while a labelling takes more work than this. */
const MOST_LABELLING_WORK = 1e8;
/** Legs and routes are eliminated whenever the root's gap has shrunk to this share. */
const SHRUNK = 0.7;
/** Subset-row cuts wait until a round has fewer of the cheaper changes than this. */
const FEW_CHANGES = 6;
const PROBES_OF_A_KIND = 5;
const PROBE_ITERATIONS = 100;

export class BranchAndPrice {
  private readonly master: Master;
  private readonly incumbent: Incumbent;
  private readonly restricted: RestrictedMaster;
  private readonly generation: ColumnGeneration;
  /** In order of falling bound. */
  private readonly open: Node[];
  /** The least bound of all that is no longer searched. */
  private closed = Infinity;
  private inForce: readonly Cut[] = [];
  private eliminatedAtGap = Infinity;

  constructor({ master, columns, duals, bound }: Ascent, engine: LpEngine, incumbent: Incumbent, known: Path[]) {
    this.master = master;
    this.incumbent = incumbent;
    this.restricted = new RestrictedMaster(master, engine);
    this.restricted.add([...known.map((path) => master.columnOf(path)), ...columns]);
    this.generation = new ColumnGeneration(master, this.restricted, duals);
    this.open = [{ bound, branches: [] }];
  }

  /** Solves one node. False once no more can be proved. */
  advance(): boolean {
    const { open, incumbent } = this;
    const node = open.pop() as Node;
    const fractional = incumbent.isProvedBy(node.bound) ? null : this.solve(node);
    const fraction = fractional && !incumbent.isProvedBy(node.bound) ? this.choose(fractional) : undefined;
    if (fraction === undefined) this.closed = Math.min(this.closed, node.bound);
    else {
      const children = sidesOf(fraction).map((side) => ({ bound: node.bound, branches: [...node.branches, side] }));
      open.splice(open.findLastIndex(({ bound }) => bound >= node.bound) + 1, 0, ...children);
    }
    const least = open.at(-1)?.bound ?? Infinity;
    incumbent.raise(Math.min(this.closed, least));
    return least < this.closed && open.length < MOST_OPEN_NODES && incumbent.allowance.spend(0);
  }

  dispose(): void {
    this.restricted.dispose();
  }

  /** Raises the node's bound by rounds of cuts. Returns its last fractional plan, for which the program stands solved. */
  private solve(node: Node): Fractional | null {
    const { restricted, incumbent } = this;
    for (const cut of this.inForce) if (!node.branches.includes(cut)) restricted.loosen(cut);
    restricted.addCuts(node.branches.filter((cut) => !this.inForce.includes(cut)));
    this.inForce = node.branches;

    const isRoot = node.branches.length === 0;
    for (let weakRounds = 0, last = -Infinity; ; ) {
      const fractional = this.generate(node);
      if (fractional === null) return null;
      const before = incumbent.sum();
      incumbent.offer(fractional.used.toSorted((a, b) => b.weight - a.weight).map(({ path }) => path));
      if (incumbent.isProvedBy(node.bound)) return null;
      // The column generation may have ended early, for the sake of a gap that has just closed.
      if (incumbent.sum() < before) continue;
      const gap = incumbent.sum() - fractional.value;
      weakRounds += +!(fractional.value - last > WEAK_ROUND * Math.abs(gap));
      last = Math.max(last, fractional.value);
      const isTired = weakRounds >= WEAK_ROUNDS[isRoot ? "root" : "other"];
      if (isTired && fractionsOf(this.master, fractional.used).some(({ length }) => length > 0)) return fractional;
      if (!this.tighten(fractional, isRoot, isTired)) return fractional;
    }
  }

  private generate(node: Node): Fractional | null {
    const { incumbent } = this;
    return this.generation.run({
      allowance: incumbent.allowance,
      remainingMs: incumbent.remainingMs,
      isEnough: (bound, { value }) => {
        node.bound = Math.max(node.bound, bound);
        incumbent.raise(Math.min(node.bound, this.closed, this.open.at(-1)?.bound ?? Infinity));
        const isNear = value - bound < TAIL * (incumbent.sum() - value) && !incumbent.isProvedBy(value);
        return isNear || incumbent.isProvedBy(node.bound);
      },
    });
  }

  /** Rules the fractional plan out, by what routes may be or else by cuts. False, and nothing changes, if it cannot. */
  private tighten(fractional: Fractional, isRoot: boolean, isTired: boolean): boolean {
    const { master, restricted } = this;
    const { labelling, rows, goal } = master;
    const { used, duals } = fractional;
    const forbidden = used.filter(
      ({ path }) =>
        labelling.forbidExcess(path) || labelling.forbidCycles(path.stops, isTired ? Infinity : LONGEST_CYCLE),
    );
    const cuts = isTired ? [] : capacityCuts(master, used, this.incumbent.allowance);
    if (
      !isTired &&
      forbidden.length + cuts.length < FEW_CHANGES &&
      (master.listed || labelling.lastWork < MOST_LABELLING_WORK)
    ) {
      const binding = rows.filter((row, index) => row instanceof SubsetRow && duals[index] !== 0);
      cuts.push(...subsetRows(goal.stops.length, used, MOST_SUBSET_ROWS - binding.length));
    }
    if (forbidden.length + cuts.length === 0) return false;

    if (isRoot) this.eliminate(fractional);
    const thinned = this.generation.dearest(fractional);
    restricted.removeSlackCuts(fractional, this.inForce);
    restricted.removePaths((path) => thinned.has(path) || !master.admits(path));
    restricted.addCuts(cuts);
    return true;
  }

  private eliminate({ value, duals }: Fractional): void {
    const { incumbent } = this;
    const gap = incumbent.sum() - value;
    if (gap > SHRUNK * this.eliminatedAtGap) return;
    this.eliminatedAtGap = gap;
    // Where sums are whole, a better plan is better by 1.
    let proving = incumbent.sum();
    for (let step = gap; step > 1e-4 * gap; step /= 2) if (incumbent.isProvedBy(proving - step)) proving -= step;
    this.closed = Math.min(this.closed, eliminate(this.master, duals, proving, incumbent.allowance));
  }

  /** Strong branching, over the routes in hand: the fraction whose two sides raise the value most. */
  private choose(fractional: Fractional): Fraction | undefined {
    const { value, used } = fractional;
    const { restricted, incumbent } = this;
    const gap = Math.abs(incumbent.sum() - value);
    let best: { fraction?: Fraction; score: number } = { score: -Infinity };
    for (const fraction of fractionsOf(this.master, used).flatMap((kind) => kind.slice(0, PROBES_OF_A_KIND))) {
      const [down, up] = sidesOf(fraction).map((side) => {
        const gain = restricted.probe(fractional, side, incumbent.remainingMs(), PROBE_ITERATIONS);
        return Math.min(gap, Math.max(gain, 1e-6 * gap));
      });
      if (down * up > best.score) best = { fraction, score: down * up };
    }
    return best.fraction;
  }
}

function sidesOf({ value, most, within }: Fraction): Cut[] {
  return [within(0, Math.floor(value)), within(Math.floor(value) + 1, most)];
}
