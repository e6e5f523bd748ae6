/** What every part of the tour kernel uses: unchecked arrays, random numbers and the count of work done. */

/** An array with no header and no bounds checks. */
@unmanaged
export class Slab<Item> {
  @inline
  @operator("[]")
  get(index: i32): Item {
    return load<Item>(changetype<usize>(this) + ((<usize>index) << alignof<Item>()));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: Item): void {
    store<Item>(changetype<usize>(this) + ((<usize>index) << alignof<Item>()), value);
  }
}

/** Memory that lasts until the next problem is opened, and may hold anything. */
export function allocate<Item>(length: i32): Slab<Item> {
  return changetype<Slab<Item>>(heap.alloc((<usize>length) << alignof<Item>()));
}

export function zeroed<Item>(length: i32): Slab<Item> {
  const slab = allocate<Item>(length);
  memory.fill(changetype<usize>(slab), 0, (<usize>length) << alignof<Item>());
  return slab;
}

export const NONE = -1;

let randomState: u64 = 0;

export function seed(bits: i32): void {
  randomState = ((<u64>bits) << 32) | 0x9e3779b9;
}

/** An integer from 0 to `count - 1`, from the high half of a xorshift generator (Marsaglia, "Xorshift RNGs", 2003). */
export function randomBelow(count: i32): i32 {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 7;
  randomState ^= randomState << 17;
  return <i32>(((randomState >> 32) * <u64>count) >> 32);
}

/** A step that visits each of `count` places once, in a scattered order, when added again and again modulo `count`. */
export function randomStride(count: i32): i32 {
  while (true) {
    const stride = 1 + randomBelow(count - 1);
    let divisor = count;
    for (let rest = stride; rest !== 0; ) {
      const remainder = divisor % rest;
      divisor = rest;
      rest = remainder;
    }
    if (divisor === 1) return stride;
  }
}

/** Effort since `takeWork`, weighted so that a unit takes about a nanosecond. */
export let work: i64 = 0;

export function spend(units: i32): void {
  work += units;
}

export function takeWork(): f64 {
  const done = <f64>work;
  work = 0;
  return done;
}
