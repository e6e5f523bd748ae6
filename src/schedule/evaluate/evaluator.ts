/**
 * The one route evaluator, kernels/schedule/evaluate, as the host sees it. Drafts, plans, reasons and the exact methods
 * ask it whether a route keeps every rule, what it costs and when things happen. The search runs in the same kernel.
 */
import { binary, type Exports } from "../../core/generated/schedule.ts";
import { Kernel } from "../../core/kernel.ts";
import type { Instance } from "../instance.ts";
import type { Measure } from "../measures.ts";
import { Input } from "./input.ts";
import { numberSites } from "./numbering.ts";

/** A route without its times. */
export interface DraftRoute {
  /** An index into the instance's fleets. */
  readonly fleet: number;
  /** Stops, of which there is at least one, and for a reload the complement (`~`) of its index. */
  readonly order: number[];
  /** Where the finish is minimised: of the route's timings, take the cheapest that ends by then. */
  readonly deadline?: number;
}

/** A route at its best times. Under way, the cost is what it adds to the fleet's `idleCost`. */
export interface Timing {
  readonly cost: number;
  /** The part of the cost that is for lateness and changes, if the finish is minimised. */
  readonly penalty: number;
  readonly finish: number;
  readonly departure: number;
}

/** A visit or a reload, by its code in the order, or a break, by its place in the agent's list. */
export interface Event {
  readonly isBreak: boolean;
  readonly code: number;
  readonly arrive: number;
  readonly start: number;
  readonly leave: number;
}

/** As `Broken` in kernels/schedule/evaluate/labels.ts. */
const BROKEN_RULES = [
  "nothing",
  "window",
  "shift",
  "way",
  "capacity",
  "break",
  "maxStops",
  "maxDistance",
  "maxTravelTime",
  "maxDuration",
  "agent",
  "fetch",
] as const;

export interface Fault {
  readonly rule: (typeof BROKEN_RULES)[number];
  /** For the capacity, the kind of load. */
  readonly kind: number;
  /** Where in the order; its length if on the way to the end. */
  readonly at: number;
}

/** A larger memory is not worth clearing and keeping. */
const MOST_SPARE_BYTES = 2 ** 20;

const evaluators = new WeakMap<Instance, Evaluator>();
/** A new kernel takes longer to make than a few stops take to solve. */
const spares: Evaluator[] = [];

/** Made on first need. */
export function evaluatorOf(instance: Instance): Evaluator {
  let evaluator = evaluators.get(instance);
  if (evaluator === undefined) {
    evaluator = spares.pop() ?? new Evaluator();
    evaluator.open(instance);
    evaluators.set(instance, evaluator);
  }
  return evaluator;
}

/** Keeps the evaluator for a later problem, if it is small. Needs: nothing that holds it is used again. */
export function releaseEvaluator(instance: Instance): void {
  const evaluator = evaluators.get(instance);
  evaluators.delete(instance);
  if (evaluator?.restart()) spares.push(evaluator);
}

export class Evaluator {
  /** The search must keep every route within its capacity. */
  strictCapacity = false;
  /** The kernel's number for each site. Near stops have near numbers. */
  numbers: ArrayLike<number> = [];
  /** For the search: the near neighbours of a stop. */
  neighboursOf: (stop: number) => ArrayLike<number> = () => [];
  private sites: ArrayLike<number> = [];
  private measures: Measure[] = [];
  private parcelLength = 0;
  private parcelView: Int32Array | undefined;
  private chosenView: Float64Array | undefined;
  private events: Event[] = [];
  private readonly kernel: Kernel<Exports> = new Kernel(binary, {
    legs: {
      askHost: (measure: number, from: number, to: number) =>
        this.measures[measure].between(this.sites[from], this.sites[to]),
    },
    neighbours: {
      findNeighbours: (stop: number, list: number) => {
        const near = this.neighboursOf(stop);
        new Int32Array(this.memory.buffer, list >>> 0, near.length).set(near);
      },
    },
    route: {
      record: (isBreak: number, code: number, arrive: number, start: number, leave: number) => {
        this.events.push({ isBreak: isBreak !== 0, code, arrive, start, leave });
      },
    },
  });
  readonly exports = this.kernel.exports;
  private readonly memory = this.kernel.memory;

  /** Needs: it is new or restarted. */
  open(instance: Instance): void {
    const numbering = numberSites(instance);
    this.sites = numbering.sites;
    this.numbers = numbering.numbers;
    this.measures = [...instance.measures.values()];
    const input = new Input(this.kernel, instance, numbering);
    this.strictCapacity = input.strictCapacity;
    this.parcelLength = 2 * (instance.stopCount + input.routeCount + 2);
  }

  /** Forgets its problem; false if it has grown too large for that to pay. */
  restart(): boolean {
    if (this.memory.buffer.byteLength > MOST_SPARE_BYTES) return false;
    this.exports.restart();
    this.measures = [];
    this.parcelView = undefined;
    this.chosenView = undefined;
    return true;
  }

  /** Carries routes to the kernel and back. Any call to the kernel may detach it, so ask for it again after one. */
  get parcel(): Int32Array {
    if (!this.parcelView?.length) {
      this.parcelView = new Int32Array(this.memory.buffer, this.exports.parcel.value >>> 0, this.parcelLength);
    }
    return this.parcelView;
  }

  /** The timing that the kernel last chose. */
  get chosen(): Timing {
    if (!this.chosenView?.length) this.chosenView = this.figuresAt(this.exports.chosen, 4);
    const figures = this.chosenView;
    return { cost: figures[0], penalty: figures[1], finish: figures[2], departure: figures[3] };
  }

  /** Why the last route had no timing. */
  get fault(): Fault {
    const { broken, brokenKind, brokenAt } = this.exports;
    return { rule: BROKEN_RULES[broken.value], kind: brokenKind.value, at: brokenAt.value };
  }

  figuresAt(pointer: WebAssembly.Global, count: number): Float64Array<ArrayBuffer> {
    return new Float64Array(this.memory.buffer, pointer.value >>> 0, count);
  }

  /** Null if the route breaks a rule. Bundles are not its concern. With `leavesLate`, so does the best timing. */
  time({ fleet, order, deadline = Infinity }: DraftRoute, leavesLate = false): Timing | null {
    this.parcel.set(order);
    return this.exports.evaluate(fleet, order.length, deadline, leavesLate) === 0 ? null : this.chosen;
  }

  /** All that happens on the route last timed, if it leaves at `departure`; null if it then misses a deadline. */
  timetable({ fleet, order }: DraftRoute, departure: number, deadline: number): Event[] | null {
    this.events = [];
    return this.exports.timetable(fleet, order.length, departure, deadline) === 0 ? null : this.events.reverse();
  }
}
