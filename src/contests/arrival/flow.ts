/**
 * Counts a walk without walking it. Give each clearing a number of departures, split between its paths as the switch
 * would split them. The numbers are balanced when each equals the clearing's arrivals, and the walk's own are the least
 * balanced ones (Dohrau, Gärtner, Kohler, Matoušek and Welzl, 2017). As in Gärtner, Haslebacher and Hoang (2021), the
 * departures of a few hubs are searched for, and the other clearings follow from them.
 *
 * All balanced numbers for a block, even negative ones, send the same walkers along each path out of it. So a guess
 * at a hub needs only some balance of the blocks inside it, found in a few steps from the last; the least, which takes
 * a bisection, is needed once for each hub. Exact: all counts are BigInts.
 */
import type { Block, Hub } from "./blocks.ts";
import type { Forest, Journey } from "./forest.ts";

/** The walk through `blocks`, which hold all its clearings; nothing if that takes more than `maxSends`. */
export function countWalk(forest: Forest, blocks: readonly Block[], maxSends: number): Journey | undefined {
  const flow = new Flow(forest, maxSends);
  for (const block of blocks) flow.settle(block);
  return flow.sendsLeft < 0 ? undefined : { departures: flow.departures, end: flow.waiting.indexOf(1n) };
}

class Flow {
  readonly departures: bigint[];
  /** Arrivals less departures. It is negative where a guess has sent walkers that never came. */
  readonly waiting: bigint[];
  /** Below 0, every loop gives up. */
  sendsLeft: number;
  private readonly paths: Int32Array;

  constructor({ paths, stops }: Forest, maxSends: number) {
    this.paths = paths;
    this.departures = Array.from(stops, () => 0n);
    this.waiting = this.departures.with(0, 1n);
    this.sendsLeft = maxSends;
  }

  /** Finds the least balance of a block that has no departures yet. */
  settle({ members, hub }: Block): void {
    if (hub === undefined) {
      this.sweep(members);
      return;
    }
    const least = this.leastDepartures(members, hub);
    for (const member of members) this.setDepartures(member, member === hub.clearing ? least : 0n);
    for (const block of hub.inner) this.settle(block);
  }

  /**
   * The fewest departures that leave nobody waiting at the hub, by bisection. Each guess starts from the mean of the
   * two around it, which is out of balance by at most a few walkers a clearing, however large the numbers.
   */
  private leastDepartures(members: readonly number[], hub: Hub): bigint {
    if (this.guess(hub, 0n) === 0n) return 0n;
    const snapshot = () => members.map((member) => this.departures[member]);
    let tooFew = snapshot();
    this.balanceHub(hub);
    let enough = snapshot();
    const hubRank = members.indexOf(hub.clearing);
    while (enough[hubRank] - tooFew[hubRank] > 1n && this.sendsLeft >= 0) {
      for (let rank = 0; rank < members.length; rank++) {
        this.setDepartures(members[rank], (tooFew[rank] + enough[rank]) >> 1n);
      }
      if (this.guess(hub, this.departures[hub.clearing]) > 0n) tooFew = snapshot();
      else enough = snapshot();
    }
    return enough[hubRank];
  }

  /** Finds some balance of a block: nobody is left waiting in it. */
  private balance({ members, loopFree, hub }: Block): void {
    if (loopFree) this.send(members[0], this.waiting[members[0]]);
    else if (hub === undefined) this.sweep(members);
    else this.balanceHub(hub);
  }

  /** Sends the waiting walkers on until all have left, then takes back the ones that never came. */
  private sweep(members: readonly number[]): void {
    const { waiting } = this;
    for (const forwards of [true, false]) {
      for (let moved = true; moved && this.sendsLeft >= 0; ) {
        moved = false;
        for (const member of members) {
          if (forwards ? waiting[member] <= 0n : waiting[member] >= 0n) continue;
          this.send(member, waiting[member]);
          moved = true;
        }
      }
    }
  }

  /**
   * One more departure from the hub either returns or leaves the block, so the number left waiting there falls by 0 or
   * 1. Newton's method, with the random walk's slope, finds a zero; bisection takes over if it leaves the bracket.
   */
  private balanceHub(hub: Hub): void {
    const slope = BigInt(Math.round(hub.departuresPerExit * 2 ** 10));
    let tooFew: bigint | undefined;
    let tooMany: bigint | undefined;
    let departures = this.departures[hub.clearing];
    while (this.sendsLeft >= 0) {
      const left = this.guess(hub, departures);
      if (left === 0n) return;
      if (left > 0n) tooFew = departures;
      else tooMany = departures;
      departures += (left * slope) >> 10n;
      if (tooFew !== undefined && tooMany !== undefined && (departures <= tooFew || departures >= tooMany)) {
        departures = (tooFew + tooMany) >> 1n;
      }
    }
  }

  /** Sets the hub's departures, balances the rest of its block, and returns the number left waiting at the hub. */
  private guess({ clearing, inner }: Hub, departures: bigint): bigint {
    this.setDepartures(clearing, departures);
    for (const block of inner) this.balance(block);
    return this.waiting[clearing];
  }

  private setDepartures(clearing: number, departures: bigint): void {
    this.send(clearing, departures - this.departures[clearing]);
  }

  /** Sends `count` more walkers from a clearing or, if it is negative, takes back the last ones sent. */
  private send(clearing: number, count: bigint): void {
    this.sendsLeft--;
    if (count === 0n) return;
    const { departures, waiting, paths } = this;
    const before = departures[clearing];
    const right = (count + (before & 1n)) >> 1n;
    departures[clearing] = before + count;
    waiting[clearing] -= count;
    waiting[paths[2 * clearing]] += count - right;
    waiting[paths[2 * clearing + 1]] += right;
  }
}
