import { binary } from "../core/generated/assign.ts";
import { Kernel } from "../core/kernel.ts";

/** See kernels/assign. Arrays are passed as byte offsets. */
interface Exports {
  layOut(costs: number, prices: number, rowDuals: number, colOf: number, work: number, workBytes: number): void;
  matchDense(rows: number, cols: number): number;
  listCheapest(
    costs: number,
    prices: number,
    cols: number,
    count: number,
    first: number,
    groups: number,
    found: number,
  ): number;
}

export type AssignKernel = Kernel<Exports>;

export function newKernel(): AssignKernel {
  return new Kernel<Exports>(binary);
}
