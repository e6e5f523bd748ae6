import type { Instance } from "../instance.ts";

export function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

export function most<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((largest, item) => Math.max(largest, value(item)), -Infinity);
}

/** Rounds down, but not past a whole number that only rounding has missed. */
export function safeFloor({ model }: Instance, value: number): number {
  return Math.floor(value + model.rounding.amount("proof", value));
}
