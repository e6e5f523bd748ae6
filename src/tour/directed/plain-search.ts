/** The search of a network with no choices and no `before`: the symmetric engine, on the network's symmetric form. */
import type { Allowance, Budget, Team } from "../../core/budget.ts";
import { ANY } from "../../model/tour/model.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import type { Relaxation } from "../bounds/directed/relaxation.ts";
import type { Incumbent } from "../incumbent.ts";
import type { Regions } from "../rules/reach.ts";
import { chain } from "../symmetric/chained-lin-kernighan.ts";
import { evolve, POPULATIONS, slotsToEvolve } from "../symmetric/edge-assembly.ts";
import { Engine } from "../symmetric/engine.ts";
import { Messenger, type Stage } from "../symmetric/messenger.ts";
import { BEST, FIRST_MEMBER, Run } from "../symmetric/run.ts";
import { candidateEdges } from "./edge-candidates.ts";
import type { Loop, Network } from "./network.ts";
import { type Duals, SymmetricForm } from "./symmetric-form.ts";

const LOOP = { closed: true, start: ANY, end: ANY };

interface Context {
  budget: Budget<TourPlan>;
  best: Incumbent;
  regions: Regions | null;
}

/** What is known of which legs are promising. */
interface Guide {
  relaxation: Relaxation;
  /** The relaxation is weighed at the prices that gave the bound. */
  hasDuals: boolean;
  /** Of the assignment relaxation, if it is solved. */
  arrivalDuals: Float64Array | null;
}

export class PlainSearch {
  private readonly form: SymmetricForm;
  private readonly engine: Engine;
  private readonly context: Context;

  private constructor(form: SymmetricForm, engine: Engine, context: Context) {
    this.form = form;
    this.engine = engine;
    this.context = context;
  }

  /** Null if the time runs out. `loop` sets the scale of the costs. Needs: 8 nodes or more. */
  static open(loop: Loop, { relaxation, hasDuals, arrivalDuals }: Guide, context: Context): PlainSearch | null {
    const { network } = relaxation;
    const expired = () => context.budget.expired();
    const duals = arrivalDuals ? reducedBy(network, arrivalDuals, expired) : withoutTilt(network, loop);
    const form = duals && new SymmetricForm(network, duals);
    const neighbours = form && candidateEdges(form, relaxation, hasDuals, expired);
    if (form === null || neighbours === null) return null;

    const geometry = { cost: (low: number, high: number) => form.cost(low, high), span: spanOf(network, loop) };
    const populationSlots = slotsToEvolve(form.count, context.budget.team.size);
    const engine = new Engine();
    engine.open({ ends: LOOP, placeCount: form.count, geometry, ties: form, slotCount: FIRST_MEMBER, populationSlots });
    return engine.setNeighbours(neighbours, expired) ? new PlainSearch(form, engine, context) : null;
  }

  /** The best loop that it finds from `loop`. The allowance is counted in the engine's work. */
  *improve(loop: Loop, allowance: Allowance, team: Team): Stage<Loop> {
    const { form, engine } = this;
    const { budget, best, regions } = this.context;
    const tourOf = (order: Int32Array) => form.network.tourOf(form.loopOf(order), regions);
    const nodes = { count: form.count, offset: form.offset, tourOf };
    const run = new Run(engine, nodes, best, budget, new Messenger(team, best), allowance);
    const descentCost = run.descendFirst(form.orderOf(loop), budget.seed);
    yield* evolve(run, descentCost, POPULATIONS[form.directed ? "directed" : "plain"]);
    yield* chain(run);
    return form.loopOf(engine.read(BEST));
  }
}

/** No edge of a better loop costs more than the ways of this one that exist do together. */
function spanOf(network: Network, loop: Loop): number {
  const legs = Array.from(loop, (node, position) => network.cost(node, loop[(position + 1) % loop.length]));
  return legs.reduce((sum, leg) => (leg < network.missing ? sum + leg : sum), 0);
}

/** Lin-Kernighan's gain criterion prunes best on reduced costs. Null if `expired` turns true. */
function reducedBy(network: Network, arriving: Float64Array, expired: () => boolean): Duals | null {
  const row = new Float64Array(network.size);
  const leaving = new Float64Array(network.size).fill(Infinity);
  for (let from = 0; from < row.length; from++) {
    if ((from & 63) === 63 && expired()) return null;
    network.usableRow(from, row);
    let least = Infinity;
    for (let to = 0; to < row.length; to++) if (row[to] - arriving[to] < least) least = row[to] - arriving[to];
    leaving[from] = least;
  }
  return { leaving, arriving };
}

/** A free end costs nothing from anywhere, and would fill every list of candidates, so the depot's legs are raised. */
function withoutTilt(network: Network, loop: Loop): Duals {
  const { size, mirrored, halfTilt, visits } = network;
  const arriving = mirrored ? halfTilt.slice() : new Float64Array(size);
  const leaving = arriving.map((height) => -height);
  if (visits.hasDepot) {
    const { start, end } = visits.model;
    const twoLegs = (2 * spanOf(network, loop)) / size;
    leaving[0] = -arriving.reduce((most, height) => Math.max(most, height)) - (start === ANY ? twoLegs : 0);
    arriving[0] =
      -leaving.subarray(1).reduce((most, height) => Math.max(most, height), 0) - (end === ANY ? twoLegs : 0);
  }
  return { leaving, arriving };
}
