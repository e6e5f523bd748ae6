/** Describes an instance to the kernel, kernels/schedule, which says in its input.ts what each call means. */
import { WayfoldError } from "../../core/errors.ts";
import type { Exports } from "../../core/generated/schedule.ts";
import type { Kernel } from "../../core/kernel.ts";
import { NONE, type Span } from "../../model/schedule/checked.ts";
import { passFormula } from "../../space/kernel-formula.ts";
import { gather } from "../../structures/indices.ts";
import { earlierFleets, type Fleet } from "../fleets.ts";
import type { Instance } from "../instance.ts";
import { type Measure, MOST_TABLED_SITES } from "../measures.ts";
import type { Numbering } from "./numbering.ts";

/** The search keeps no more near neighbours for a stop. */
export const MOST_NEIGHBOURS = 48;
/** No block of a kernel's memory is larger. */
const MOST_NODE_BYTES = 1e9;
const VARYING_LOAD_RULES = ["loadKinds", "collect", "shipments", "reloads", "maxLoad", "underWay"] as const;

export class Input {
  /** The search must keep every route within its capacity. */
  readonly strictCapacity: boolean;
  /** One is spare, since a route may be opened before another is found to be empty. */
  readonly routeCount: number;
  private readonly kernel: Kernel<Exports>;
  private readonly instance: Instance;
  private readonly numbering: Numbering;
  private readonly loadsVary: boolean;
  /** For each kind of load: the sum of all amounts, and the least above 0. */
  private readonly amounts: { total: number; least: number }[];

  constructor(kernel: Kernel<Exports>, instance: Instance, numbering: Numbering) {
    const { exports } = kernel;
    const { model, stopCount, fleets, settled } = instance;
    this.kernel = kernel;
    this.instance = instance;
    this.numbering = numbering;
    this.loadsVary = VARYING_LOAD_RULES.some((rule) => model.rules.has(rule));
    this.routeCount = Math.min(instance.agentCount, stopCount) + 1;
    this.amounts = Array.from({ length: this.loadsVary ? model.kinds : 0 }, (_, kind) => amountsOf(instance, kind));

    const mostBreaks = fleets.reduce((most, { agent }) => Math.max(most, agent.breaks.length), 0);
    const nodeBytes = exports.shapeNodes(model.kinds, this.loadsVary, mostBreaks);
    const nodes = Math.max((model.rules.has("reloads") ? 2 : 1) * stopCount, 2 * (this.routeCount + fleets.length));
    if (nodes * nodeBytes > MOST_NODE_BYTES)
      throw new WayfoldError("too-large", "stops", "so many stops and agents, with these rules, do not fit in memory");
    exports.openProblem(stopCount, fleets.length);
    const changeCost = model.underWay?.changeCost ?? 0;
    exports.setObjective(
      instance.minimizeFinish,
      instance.minimizeAgents,
      changeCost,
      instance.noise(1),
      instance.noise(Infinity),
    );
    for (const [kind, { total }] of this.amounts.entries())
      exports.setKindWeight(kind, (this.amounts[0].total || 1) / (total || 1));
    const measures = this.passMeasures();
    for (const fleet of fleets) this.passFleet(fleet, measures);
    this.passStops();
    this.strictCapacity = exports.closeProblem() !== 0;
    exports.open(this.routeCount, MOST_NEIGHBOURS, settled.cost, settled.penalty);
  }

  private passMeasures(): Map<Measure, number> {
    const { exports, memory } = this.kernel;
    const { measures, nowhere, fleets, close, costIsTravel, model } = this.instance;
    // A formula that is not exact may steer the search, but not say what is within a limit.
    const mayRound =
      model.rules.size === 0 && !close.some(Number.isFinite) && fleets.every(({ until }) => until === Infinity);
    const addresses = new Map<Measure, number>();
    const order = this.numbering.sites.subarray(0, nowhere);
    let formulaIsFree = true;
    for (const measure of measures.values()) {
      const { table, sites } = measure;
      const address = exports.addMeasure(addresses.size, nowhere + 1, measure.symmetric);
      addresses.set(measure, address);
      const embedding = table === null && formulaIsFree && !sites.searched ? sites.embedding : undefined;
      if (table !== null && nowhere <= MOST_TABLED_SITES) {
        const cells = exports.useTable(address) >>> 0;
        const copy = new Float64Array(memory.buffer, cells, (nowhere + 1) ** 2);
        for (let from = 0; from < nowhere; from++) {
          const row = order[from] * nowhere;
          for (let to = 0; to < nowhere; to++) copy[from * (nowhere + 1) + to] = table[row + order[to]];
        }
        exports.closeTable(address, costIsTravel && measures.size === 1);
      } else if (embedding?.formula && (embedding.formula.exact || mayRound)) {
        passFormula(
          this.kernel,
          embedding.formula,
          embedding.axes.map((axis) => gather(axis, order)),
        );
        formulaIsFree = false;
      } else exports.useHost(address);
    }
    return addresses;
  }

  private passFleet(fleet: Fleet, measures: Map<Measure, number>): void {
    const { exports } = this.kernel;
    const { model, party, stopCount } = this.instance;
    const { rounding } = model;
    const { agent, progress, distances } = fleet;
    const address = exports.addFleet(
      fleet.count,
      this.numbering.numbers[fleet.start],
      fleet.end,
      fleet.from,
      fleet.until,
      fleet.pace,
      fleet.cooldown,
    );
    const addressOf = (measure: Measure | null) => (measure && measures.get(measure)) ?? 0;
    exports.setMeasures(address, addressOf(fleet.costs), addressOf(fleet.times), addressOf(distances));
    const { fixed, duration, service } = agent.costs;
    exports.setCosts(
      address,
      fixed + fleet.spent - fleet.idleCost,
      fleet.travelCost,
      fleet.distanceCost,
      duration,
      service,
    );

    // Under way, the tolerance of a limit is that of the whole, and not of what is left.
    const whole = model.agents[fleet.members[0]];
    exports.setLimits(
      address,
      Math.max(0, Math.min(agent.maxStops, stopCount)),
      agent.maxDistance + rounding.limit(party, whole.maxDistance),
      agent.maxTravelTime + rounding.limit(party, whole.maxTravelTime, true),
      agent.maxDuration,
      agent.maxDuration < Infinity ? rounding.deadline(party, this.departureFor(fleet) + agent.maxDuration) : 0,
    );
    for (const [kind, capacity] of agent.capacity.entries()) {
      const shipped = progress?.shipped[kind] ?? 0;
      exports.setHold(
        address,
        kind,
        capacity + rounding.amount(party, capacity),
        (progress?.aboard[kind] ?? 0) + shipped,
        shipped,
      );
    }
    if (progress !== undefined) {
      const recharged = (progress.done.visits.at(-1)?.start ?? -Infinity) + agent.cooldown;
      exports.setStarted(address, !progress.loading, recharged, progress.ended.finish);
    }

    if (agent.breaks.length + agent.reloads.length === 0) return;
    exports.openPauses(address, agent.breaks.length, agent.reloads.length);
    for (const { site, service } of agent.reloads) exports.addReload(address, site, service);
    for (const { windows, duration, maxLoad } of agent.breaks) {
      const node = exports.addBreak(address, duration);
      this.passWindows(node, windows);
      for (const [kind, { total, least }] of this.amounts.entries()) {
        // What is left aboard by rounding goes with the route's peak, which lies between these.
        const peak = party === "proof" ? Math.min(total, agent.capacity[kind]) : least;
        exports.setMaxLoad(address, node, kind, maxLoad[kind] + rounding.amount(party, Math.max(maxLoad[kind], peak)));
      }
    }
  }

  /** The tolerance of a duration grows with the departure. A proof takes one after which nothing opens or is released. */
  private departureFor({ from, agent }: Fleet): number {
    const { party, model } = this.instance;
    if (party !== "proof") return from;
    const lastOpening = (last: number, { windows }: { windows: readonly Span[] }) =>
      Math.max(last, windows[windows.length - 1][0]);
    return model.stops.reduce(
      (last, stop) => Math.max(lastOpening(last, stop), stop.release),
      agent.breaks.reduce(lastOpening, from),
    );
  }

  private passStops(): void {
    const { exports, memory } = this.kernel;
    const { instance } = this;
    const { model, prize, skipCost, required, allowed, fleets } = instance;
    const { stops, rules, underWay, placeOf } = model;
    const { numbers } = this.numbering;
    const homes = earlierFleets(model, fleets);
    const lists = new Map<Uint8Array, number>();
    for (let index = 0; index < stops.length; index++) {
      const { windows, service, load, collect, setup, release, due, lateCost } = stops[index];
      const stop = exports.addStop(
        index,
        numbers[index],
        service,
        load[0],
        prize[index],
        skipCost[index],
        required[index] === 1,
      );
      this.passWindows(stop, windows);
      if (rules.size === 0) continue;
      exports.setTimes(stop, setup, release, due, lateCost);
      for (let kind = 0; kind < this.amounts.length; kind++) {
        exports.setAmounts(stop, kind, load[kind], collect[kind], instance.shipped(index, kind));
      }
      if (underWay !== null) exports.setUnderWay(stop, homes.get(index) ?? NONE, instance.isUnfetched(index));
      const list = allowed[index];
      if (list === undefined) continue;
      const address = lists.get(list) ?? exports.createAllowed(list.length) >>> 0;
      if (!lists.has(list)) new Uint8Array(memory.buffer, address, list.length).set(list);
      lists.set(list, address);
      exports.setAllowed(stop, address);
    }
    for (const { pickup, delivery } of model.shipments)
      if (!instance.isDone(pickup)) exports.addShipment(pickup, delivery);
    for (const bundle of model.bundles) {
      for (let at = 1; at < bundle.length; at++) exports.addToBundle(bundle[at - 1], bundle[at]);
    }
    for (const [first, second] of model.before) {
      exports.addPrecedence(first, second, false);
      exports.addPrecedence(second, first, true);
    }
    if (!rules.has("setup")) return;
    const places = exports.useSetups(placeOf.length + 1) >>> 0;
    new Int32Array(memory.buffer, places, placeOf.length + 1).set(
      this.numbering.sites.map((site) => placeOf[site] ?? NONE),
    );
  }

  private passWindows(node: number, windows: readonly Span[]): void {
    const { exports } = this.kernel;
    if (windows[0][0] === -Infinity && windows[0][1] === Infinity) return;
    exports.openWindows(node, windows.length);
    for (const [open, close] of windows) exports.addWindow(node, open, close, this.instance.deadline(close));
  }
}

function amountsOf(instance: Instance, kind: number) {
  const sums = { total: 0, least: Infinity };
  for (const [stop, { load, collect }] of instance.model.stops.entries()) {
    const amount = load[kind] + collect[kind] + Math.abs(instance.shipped(stop, kind));
    sums.total += amount;
    if (amount > 0) sums.least = Math.min(sums.least, instance.heaviest(stop, kind));
  }
  return { total: sums.total, least: Math.min(sums.least, sums.total) };
}
