/**
 * A minimum-cost flow problem on uncapacitated arcs, and the basis that the simplex kernel improves.
 *
 * The kernel rounds costs to about 2^-50 of the largest potential. Where that is too coarse, `sharpen` first makes the
 * potentials as small as the flow allows, and then solves again on the reduced costs, which gains some 40 bits a time.
 */
import { ExactSum } from "../core/exact-sum.ts";
import { binary, type Exports } from "../core/generated/simplex.ts";
import type { Kernel } from "../core/kernel.ts";
import { KernelCache } from "../core/kernel-cache.ts";
import { largestSize } from "../core/masses.ts";

export type SimplexKernel = Kernel<Exports>;

/** A spanning tree with its flow. Its root is one more node, after the others; an empty arc points to the parent. */
export interface Basis {
  parents: Int32Array;
  /** 0 or more on an arc to the parent, negative on an arc from it. */
  flows: Float64Array;
  /** The arc's cost, negated if it points to the parent: the node's potential less its parent's. */
  rises: Float64Array;
}

export interface Potentials {
  values: Float64Array;
  /** What each float lacks of the true potential, if any does. */
  remainders: Float64Array | undefined;
}

const WORKSPACE_BYTES_PER_NODE = 152;
/** About half a millisecond. WebAssembly only gets its optimised code between two calls. */
const WORK_PER_CALL = 300_000;
const SMALL_POTENTIAL_QUANTA = 2 ** 48;
const MOST_REFINEMENTS = 20;

const kernels = /* @__PURE__ */ new KernelCache<Exports>(binary);

export function withKernel<Result>(work: (kernel: SimplexKernel) => Result): Result {
  return kernels.lend(work);
}

/** Every node hangs from the root by an empty, free arc. */
export function starBasis(nodes: number): Basis {
  return {
    parents: new Int32Array(nodes + 1).fill(nodes),
    flows: new Float64Array(nodes + 1),
    rises: new Float64Array(nodes + 1),
  };
}

/** Owns its kernel's memory until another network is made on it. */
export class Network {
  readonly root: number;
  readonly basis: Basis;
  /** Of the last solve. An arc's reduced cost is its cost plus its tail's potential less its head's. */
  potentials: Float64Array;
  /** The potentials of earlier solves, which `sharpen` has taken out of the costs. */
  readonly earlier: Float64Array[] = [];
  /** Every potential is a multiple of this. */
  quantum = 0;
  sharpened = false;
  /** Arcs whose reduced costs stay above this are seldom looked at. It affects only the speed. */
  nearness = Infinity;
  private readonly kernel: SimplexKernel;
  private readonly sum = new ExactSum();
  private memory: ReturnType<Network["allocate"]>;
  private arcEnds: Int32Array;
  private arcCount = 0;
  private solving = false;

  constructor(kernel: SimplexKernel, basis: Basis, expectedArcs: number) {
    this.kernel = kernel;
    this.basis = basis;
    this.root = basis.parents.length - 1;
    this.potentials = new Float64Array(this.root + 1);
    this.memory = this.allocate(expectedArcs);
    this.arcEnds = asIntegers(this.memory.arcs);
  }

  addArc(tail: number, head: number, cost: number): void {
    if (2 * this.arcCount === this.memory.arcs.length) {
      this.memory = this.allocate(2 * this.arcCount + 16);
      this.arcEnds = asIntegers(this.memory.arcs);
    }
    const arc = this.arcCount++;
    this.arcEnds[4 * arc] = tail;
    this.arcEnds[4 * arc + 1] = head;
    this.memory.arcs[2 * arc + 1] = this.earlier.length === 0 ? cost : this.refined(tail, head, cost);
  }

  setCost(arc: number, cost: number): void {
    this.memory.arcs[2 * arc + 1] = cost;
  }

  /** Pivots until the basis is optimal. `pause` is called often; it may call `readBack`, and may throw. */
  solve(pause: () => void): void {
    this.pivot(pause);
    // The quantum suited the potentials on the way, which may have been much larger.
    if (largestSize(this.potentials) < SMALL_POTENTIAL_QUANTA * this.quantum) this.pivot(pause);
  }

  private pivot(pause: () => void): void {
    const { exports } = this.kernel;
    const { workspace, parents, flows, rises, arcs } = this.memory;
    parents.set(this.basis.parents);
    flows.set(this.basis.flows);
    rises.set(this.basis.rises);
    exports.attach(workspace.byteOffset, this.root + 1, Math.max(3, (Math.log2(this.root + 1) >> 1) - 1));
    exports.readTree(parents.byteOffset, flows.byteOffset, rises.byteOffset);
    exports.useArcs(arcs.byteOffset, this.arcCount, this.nearness);
    this.solving = true;
    while (!exports.improve(WORK_PER_CALL)) pause();
    this.readBack();
    this.solving = false;
  }

  /** Brings the basis and the potentials up to date, if a solve is under way. */
  readBack(): void {
    if (!this.solving) return;
    const { parents, flows, rises, potentials } = this.memory;
    this.kernel.exports.writeTree(parents.byteOffset, flows.byteOffset, rises.byteOffset, potentials.byteOffset);
    this.basis.parents.set(parents);
    this.basis.flows.set(flows);
    this.basis.rises.set(rises);
    this.potentials.set(potentials);
    this.quantum = this.kernel.exports.currentQuantum();
  }

  reducedCost(tail: number, head: number, cost: number): number {
    const drop = this.potentials[tail] - this.potentials[head];
    return (this.earlier.length === 0 ? cost : this.refined(tail, head, cost)) + drop;
  }

  /** The kernel would let this arc enter, so it is not yet among the arcs of a solved network. */
  improves(tail: number, head: number, cost: number): boolean {
    const rounded = Math.trunc(this.refined(tail, head, cost) / this.quantum) * this.quantum;
    return rounded + (this.potentials[tail] - this.potentials[head]) < 0;
  }

  /** The potentials of all solves together, less that of node `zero`. */
  totalPotentials(zero = this.root): Potentials {
    const { potentials, earlier, sum } = this;
    const values = potentials.map((potential) => potential - potentials[zero]);
    if (earlier.length === 0) return { values, remainders: undefined };
    const remainders = new Float64Array(values.length);
    for (let node = 0; node < values.length; node++) {
      sum.clear().add(values[node]);
      for (const level of earlier) sum.add(level[node] - level[zero]);
      values[node] = sum.value();
      remainders[node] = sum.add(-values[node]).value();
    }
    return { values, remainders: remainders.some((remainder) => remainder !== 0) ? remainders : undefined };
  }

  /** Makes the next solve more precise, if that can still be done. Flow through the root is dropped. */
  sharpen(): boolean {
    if (this.earlier.length === MOST_REFINEMENTS) return false;
    if (this.sharpened) this.refine();
    this.sharpened = true;
    // The root is left with arcs into it only, so none of them can take flow, and each part starts from potential 0.
    const { root, arcEnds } = this;
    const { parents, flows, rises } = this.basis;
    for (let node = 0; node < root; node++) {
      if (flows[node] !== 0 && parents[node] !== root) continue;
      parents[node] = root;
      flows[node] = 0;
      rises[node] = 0;
    }
    for (let arc = 0; arc < this.arcCount; arc++) {
      if (arcEnds[4 * arc] === root || arcEnds[4 * arc + 1] === root) this.setCost(arc, Infinity);
    }
    return true;
  }

  private refine(): void {
    const { potentials, arcEnds } = this;
    const { parents, rises } = this.basis;
    for (let node = 0; node < this.root; node++) rises[node] -= potentials[node] - potentials[parents[node]];
    for (let arc = 0; arc < this.arcCount; arc++) {
      this.memory.arcs[2 * arc + 1] += potentials[arcEnds[4 * arc]] - potentials[arcEnds[4 * arc + 1]];
    }
    this.earlier.push(potentials);
    this.potentials = new Float64Array(potentials.length);
  }

  /** The cost as the kernel is given it. */
  private refined(tail: number, head: number, cost: number): number {
    let rest = cost;
    for (const level of this.earlier) rest += level[tail] - level[head];
    return rest;
  }

  /** The arcs come last, so that making room for more moves nothing. */
  private allocate(arcs: number) {
    const nodes = this.root + 1;
    return this.kernel.allocate({
      workspace: [Uint8Array, WORKSPACE_BYTES_PER_NODE * nodes],
      parents: [Int32Array, nodes],
      flows: [Float64Array, nodes],
      rises: [Float64Array, nodes],
      potentials: [Float64Array, nodes],
      arcs: [Float64Array, 2 * arcs],
    });
  }
}

function asIntegers(floats: Float64Array): Int32Array {
  return new Int32Array(floats.buffer, floats.byteOffset, 2 * floats.length);
}
