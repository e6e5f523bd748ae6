/** The tour kernel, set up for one problem. It holds one working tour, and tours at rest in numbered slots. */
import { binary, type Exports } from "../../core/generated/tour.ts";
import { Kernel } from "../../core/kernel.ts";
import { type Embedding, type Formula, SHAPES } from "../../space/embedding.ts";
import { passFormula } from "../../space/kernel-formula.ts";
import { type Expired, type Geometry, NEIGHBOURS } from "./geometry.ts";
import type { Ends } from "./nodes.ts";

export interface EngineSetting {
  ends: Ends;
  placeCount: number;
  geometry: Pick<Geometry, "cost" | "span">;
  /** With the places in the engine's order. Given a formula, the kernel works out costs itself. */
  embedding?: Pick<Embedding, "formula" | "axes">;
  /** Each place's mate, or itself. `directed`: entries are even, exits odd, and an edge joins one of each. */
  ties?: { mates: Int32Array; directed?: boolean };
  /** With one-way strokes, as `Nodes` has them. */
  roles?: Uint8Array;
  slotCount: number;
  /** Further slots, whose tours can be crossed. */
  populationSlots?: number;
}

/** The kernel's costs are whole numbers: a geometry's span becomes about the first, and none exceeds the second. */
const SCALED_SPAN = 2 ** 34;
const MISSING_EDGE = 2 ** 42;
/** Of each node's neighbours, those that Lin-Kernighan tries. */
const CANDIDATES = { symmetric: 8, directed: 6 };
const ROUNDED_UP = { scale: -1, bias: 1e-9 };
const WORK_BETWEEN_LOOKS = 200_000;
const NODES_BETWEEN_LOOKS = 4096;

/** A power of two, so that whole costs stay exact. */
function scaleFor(span: number): number {
  return span > 0 ? 2 ** Math.min(1000, Math.floor(Math.log2(SCALED_SPAN / span))) : 1;
}

export class Engine {
  readonly kernel: Exports;
  /** The places and, for an open tour, the depot that joins its ends. */
  nodeCount = 0;
  /** The kernel's units in one unit of cost. */
  scale = 1;
  /** False with one-way strokes, which a crossover could reverse. */
  mayCross = true;
  private placeCount = 0;
  private ends: Ends | undefined;
  private neighboursAt = 0;
  private geometry: EngineSetting["geometry"] | undefined;
  private readonly memory: WebAssembly.Memory;

  constructor() {
    const measure = (a: number, b: number) =>
      Math.min(MISSING_EDGE, Math.round((this.geometry?.cost(a, b) ?? 0) * this.scale));
    const { exports, memory } = new Kernel<Exports>(binary, { costs: { measure } });
    this.kernel = exports;
    this.memory = memory;
  }

  /** Forgets any earlier problem. */
  open({ ends, placeCount, geometry, embedding, ties, roles, slotCount, populationSlots = 0 }: EngineSetting): void {
    const { kernel } = this;
    this.ends = ends;
    const directed = ties?.directed ?? false;
    this.mayCross = roles === undefined;
    this.placeCount = placeCount;
    this.nodeCount = ends.closed ? placeCount : placeCount + 1;
    this.geometry = geometry;
    this.scale = scaleFor(geometry.span);
    kernel.openProblem(placeCount, ends.closed, ends.start, ends.end);
    if (ties) this.view(kernel.openTies(directed), placeCount).set(ties.mates);
    if (roles) {
      const rolesAt = kernel.openOneWayStrokes() >>> 0;
      new Uint8Array(this.memory.buffer).set(roles, rolesAt);
    }
    if (embedding?.formula) this.useFormula(embedding.formula, embedding.axes);
    else kernel.useMeasure();
    this.neighboursAt = kernel.openCandidates(NEIGHBOURS, directed ? CANDIDATES.directed : CANDIDATES.symmetric);
    kernel.openTours(slotCount + populationSlots);
    if (populationSlots > 0) kernel.openCrossover(populationSlots);
  }

  /** False if `expired` cut it short, which leaves the engine unusable. */
  setNeighbours(neighbours: Int32Array, expired: Expired): boolean {
    const { kernel, placeCount } = this;
    this.view(this.neighboursAt, neighbours.length).set(neighbours);
    kernel.priceFreeEnds();
    for (let first = 0; first < placeCount; first += NODES_BETWEEN_LOOKS) {
      if (expired()) return false;
      kernel.chooseCandidates(first, Math.min(placeCount, first + NODES_BETWEEN_LOOKS));
    }
    return true;
  }

  /** Needs: an open tour's `order` runs from its start to its end. */
  write(slot: number, order: Int32Array): void {
    const stored = this.orderIn(slot);
    stored[this.nodeCount - 1] = this.placeCount;
    stored.set(order);
    this.kernel.indexSlot(slot);
  }

  /** A slot's places; for an open tour, from its start to its end. */
  read(slot: number): Int32Array {
    const { placeCount, ends } = this;
    const stored = this.orderIn(slot);
    if (!ends || ends.closed) return stored.slice();
    const depotAt = stored.indexOf(placeCount);
    const order = new Int32Array(placeCount);
    order.set(stored.subarray(depotAt + 1));
    order.set(stored.subarray(0, depotAt), placeCount - depotAt);
    return order[0] === ends.end || order[placeCount - 1] === ends.start ? order.reverse() : order;
  }

  copy(fromSlot: number, toSlot: number): void {
    this.orderIn(toSlot).set(this.orderIn(fromSlot));
    this.kernel.indexSlot(toSlot);
  }

  /** What the last crossover changed in its first parent. A view, which the next call overwrites. */
  childEdits(): Int32Array {
    return this.view(this.kernel.bestEdits.value, this.kernel.bestLength.value);
  }

  /** Gives a slot's tour the edits that another engine made to the same tour. After that it can only be a second parent. */
  follow(slot: number, edits: Int32Array): void {
    this.view(this.kernel.bestEdits.value, edits.length).set(edits);
    this.kernel.applyBestEdits(slot, edits.length);
  }

  /** Improves the working tour from the active nodes until it is a local optimum, or `expired`. */
  descend(expired: Expired): void {
    while (!this.kernel.descend(WORK_BETWEEN_LOOKS) && !expired());
  }

  /** Takes a slot's tour down to a local optimum, and leaves it as the working tour too. */
  optimize(slot: number, expired: Expired): void {
    this.kernel.checkOut(slot);
    this.kernel.activateAll();
    this.descend(expired);
    this.kernel.checkIn(slot);
  }

  private orderIn(slot: number): Int32Array {
    return this.view(this.kernel.orderIn(slot), this.nodeCount);
  }

  private view(address: number, length: number): Int32Array {
    return new Int32Array(this.memory.buffer, address >>> 0, length);
  }

  private useFormula(formula: Formula, axes: Embedding["axes"]): void {
    const { kernel, memory } = this;
    passFormula({ exports: kernel, memory }, formula, axes);
    const { shape, unit } = formula;
    if (shape !== SHAPES.euclidean && shape !== SHAPES.pseudoEuclidean) {
      kernel.useScaledFormula(this.scale);
      return;
    }
    // A pseudo-Euclidean cost is a Euclidean one, rounded up to a whole number.
    const { scale: legScale, bias } = shape === SHAPES.pseudoEuclidean ? ROUNDED_UP : formula;
    // Rounding that is finer than the kernel's own makes no difference to the search.
    const rounded = legScale !== 0 && Math.abs(legScale) <= this.scale;
    if (rounded) this.scale = Math.abs(legScale);
    kernel.useEuclidean(this.scale * unit, !rounded ? 0.5 : legScale < 0 ? 1 - bias : bias);
  }
}
