/** When a bound proves a cost. */
import type { TourModel } from "../../space/tour-model.ts";

/** Fractional costs that are this close, as a share, differ only by the order in which their legs were added up. */
const TIE = 1e-11;

/** Every tour up to this cost adds up to a whole number without rounding. */
export function isExact({ sites }: TourModel, cost: number): boolean {
  return sites.integral && cost < Number.MAX_SAFE_INTEGER;
}

/** The least bound that proves a tour of this cost to be the best. */
export function provingBound(model: TourModel, cost: number): number {
  return isExact(model, cost) ? cost : cost * (1 - TIE);
}
