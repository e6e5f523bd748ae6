/** Unchecked arrays, random numbers and the count of work done. */

/** An array with no header and no bounds checks. */
@unmanaged
export class Slab<Item> {
  @inline
  @operator("[]")
  get(index: i32): Item {
    return load<Item>(changetype<usize>(this) + <usize>index * sizeof<Item>());
  }

  @inline
  @operator("[]=")
  set(index: i32, value: Item): void {
    store<Item>(changetype<usize>(this) + <usize>index * sizeof<Item>(), value);
  }
}

/** An instance serves one problem and frees nothing, so new memory is all zeros. */
export function allocate<Item>(length: i32): Slab<Item> {
  return changetype<Slab<Item>>(heap.alloc(<usize>length * sizeof<Item>()));
}

export function create<Struct>(): Struct {
  return changetype<Struct>(heap.alloc(offsetof<Struct>()));
}

/** That of Knuth's MMIX. */
const MULTIPLIER: u64 = ((<u64>0x5851f42d) << 32) | 0x4c957f2d;
let state: u64 = 0;

export function seed(bits: i32): void {
  state = <u64>bits * MULTIPLIER;
}

// biome-ignore lint/complexity/noStaticOnlyClass: biome parses `@inline` only on methods
export class Random {
  /** The high half of a linear congruential generator. */
  @inline
  static bits(): u64 {
    state = state * MULTIPLIER + 1;
    return state >> 32;
  }

  @inline
  static below(count: i32): i32 {
    return <i32>((Random.bits() * <u64>count) >> 32);
  }

  /** Uniform in [0, 1). */
  @inline
  static fraction(): f64 {
    return <f64>(<i64>Random.bits()) * (1.0 / 4294967296);
  }
}

/** About one for each node visited. It measures effort where the clock must not. */
export let work = 0;

export function spend(units: i32): void {
  work += units;
}

export function takeWork(): i32 {
  const done = work;
  work = 0;
  return done;
}
