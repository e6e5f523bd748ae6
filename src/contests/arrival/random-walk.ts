/**
 * Expected visits of a walker who tosses a coin at each clearing, until he leaves a set of them. The switches send
 * walkers the same ways on average, so this guides the exact search; no answer depends on its rounding.
 * Gaussian elimination without subtraction (Grassmann, Taksar and Heyman, 1985), which stays accurate when leaving is
 * as unlikely as 2^-1000, in the sparsest order (Markowitz, 1957). Time: O(n^2) plus the fill, and O(n^3) at worst.
 */
export class RandomWalk {
  private readonly size: number;
  /** Row-major: the chance of a step between two members, by way of any that were eliminated before both. */
  private readonly chances: Float64Array;
  /** The chance that a member, at its elimination, is left for good or for a member still there. */
  private readonly moving: Float64Array;
  private readonly order: number[] = [];

  /** From every member some paths must lead out of the set. */
  constructor(paths: Int32Array, members: readonly number[]) {
    const size = members.length;
    const ranks = new Map(members.map((clearing, rank) => [clearing, rank]));
    const chances = new Float64Array(size * size);
    const leaving = new Float64Array(size);
    const [waysIn, waysOut] = [new Int32Array(size), new Int32Array(size)];
    const addChance = (from: number, to: number, chance: number) => {
      if (chances[from * size + to] === 0) {
        waysOut[from]++;
        waysIn[to]++;
      }
      chances[from * size + to] += chance;
    };
    for (let path = 0; path < 2 * size; path++) {
      const to = ranks.get(paths[2 * members[path >> 1] + (path & 1)]);
      if (to === undefined) leaving[path >> 1] += 0.5;
      else addChance(path >> 1, to, 0.5);
    }

    this.size = size;
    this.chances = chances;
    this.moving = new Float64Array(size);
    const remaining = members.map((_, rank) => rank);
    const fill = (member: number) => waysIn[member] * waysOut[member];
    while (remaining.length > 0) {
      const via = remaining.reduce((best, member) => (fill(member) < fill(best) ? member : best));
      remaining.splice(remaining.indexOf(via), 1);
      const targets = remaining.filter((to) => chances[via * size + to] > 0);
      const moving = targets.reduce((sum, to) => sum + chances[via * size + to], leaving[via]);
      for (const to of targets) waysIn[to]--;
      for (const from of remaining) {
        const share = chances[from * size + via] / moving;
        if (share === 0) continue;
        waysOut[from]--;
        leaving[from] += share * leaving[via];
        for (const to of targets) addChance(from, to, share * chances[via * size + to]);
      }
      this.moving[via] = moving;
      this.order.push(via);
    }
  }

  /** The expected visits to each member, when `starts[i]` walkers start at member i. Time: O(n^2). */
  visits(starts: ArrayLike<number>): Float64Array {
    const { size, chances, moving, order } = this;
    const visits = Float64Array.from(starts);
    for (let step = 0; step < size; step++) {
      const from = order[step];
      const departures = visits[from] / moving[from];
      for (let later = step + 1; later < size; later++) {
        visits[order[later]] += departures * chances[from * size + order[later]];
      }
    }
    for (let step = size - 1; step >= 0; step--) {
      const to = order[step];
      for (let later = step + 1; later < size; later++) {
        visits[to] += visits[order[later]] * chances[order[later] * size + to];
      }
      visits[to] /= moving[to];
    }
    return visits;
  }
}
