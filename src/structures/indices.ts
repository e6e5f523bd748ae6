/** Lists of indices and of numbers. */

export function countingUp(length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let index = 0; index < length; index++) numbers[index] = index;
  return numbers;
}

/** The values at these indices. */
export function gather(values: Float64Array, indices: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(indices.length);
  for (let at = 0; at < indices.length; at++) gathered[at] = values[indices[at]];
  return gathered;
}

export function isConstant(values: Float64Array): boolean {
  for (let index = 1; index < values.length; index++) if (values[index] !== values[0]) return false;
  return true;
}

/** A copy with room for at least as many again. */
export function doubled<Values extends Int32Array | Float64Array>(values: Values): Values {
  const longer = new (values.constructor as new (length: number) => Values)(2 * values.length + 16);
  longer.set(values);
  return longer;
}

/** The same cycle, read from the entry at `first`. */
export function rotated(cycle: Int32Array, first: number): Int32Array {
  return cycle.map((_, at) => cycle[(at + first) % cycle.length]);
}

/** The items in a stable order of their keys, which are from 0 to before `keyCount`. Needs: each index of `keys` is one item. */
export function countingSort(items: Int32Array, keys: Int32Array, keyCount: number): Int32Array {
  const starts = runStarts(keys, keyCount);
  const sorted = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) sorted[starts[keys[items[at]]]++] = items[at];
  return sorted;
}

/** Where each key's run would start if they were sorted, and at last their number. */
export function runStarts(keys: Int32Array, keyCount: number): Int32Array {
  const starts = new Int32Array(keyCount + 1);
  for (let item = 0; item < keys.length; item++) starts[keys[item] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  return starts;
}
