/**
 * Seeded pseudo-random numbers, the same on every platform: a 32-bit counter with a multiply-xorshift finaliser.
 * Source: Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014. Period 2^32. Time: O(1).
 */
export class Random {
  // A typed array keeps the state unboxed where small integers have only 31 bits.
  private readonly state = new Int32Array(1);

  /** `seed` is any safe integer; each `stream` of one seed gives an unrelated sequence. */
  constructor(seed: number, stream = 0) {
    this.state[0] = mix(mix(mix(seed | 0) + Math.floor(seed / 2 ** 32)) + stream);
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    this.state[0] += 0x9e3779b9 | 0;
    return mix(this.state[0]);
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return (this.bits() >>> 0) / 2 ** 32;
  }

  /** An integer from 0 to `count - 1`. */
  below(count: number): number {
    return (this.fraction() * count) | 0;
  }

  /** Shuffles the first `count` items in place. */
  shuffle<Item>(items: { [index: number]: Item; length: number }, count = items.length): void {
    for (let last = count - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
