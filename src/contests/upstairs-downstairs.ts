/**
 * Upstairs/Downstairs (Code Jam 2012 World Finals): the best sequence is a prefix of the noisiest activities and a
 * suffix of the quietest, and every split between them is tried. Time: O(N log N + K). Space: O(N + K / 4096).
 * Chances are only multiplied and added, never divided or subtracted, so none is negative and small ones stay accurate.
 */
import { WayfoldError } from "../core/errors.ts";
import { badNumber } from "../core/validate/values.ts";
import { checkFields, checkList, checkWithin, isWithin, outOfRange, type Range, recordAt } from "./check.ts";
import type { Judge } from "./judge.ts";
import type { Activity, UpstairsCase, UpstairsResult } from "./types.ts";

const MAX_ACTIVITY_KINDS = 1_000_000;
const AT_LEAST: Range = [0, 1e8];
const COUNT: Range = [0, 1e15];
const LONGEST_STRETCH = 4096;
/** Smaller chances become 0 at the end of a stretch, so that they do not linger as slow denormal numbers. */
const NEGLIGIBLE = 1e-200;

type Run = UpstairsResult["sequence"][number];

/** The chance that a suffix wakes a neighbour who enters it awake, or asleep. */
interface Suffix {
  ifAwake: number;
  ifAsleep: number;
}

/** Consecutive splits, each of which trades one activity at the head of the suffix for one at the end of the prefix. */
interface Stretch {
  length: number;
  /** The probability of the activity that the prefix gains, and of the one that the suffix loses. */
  noisy: number;
  quiet: number;
  /** What is left of the suffix after the stretch. */
  after: Suffix;
}

/**
 * The least chance of waking the neighbour while doing `atLeast` activities, and the sequence that achieves it.
 * Limits: a million kinds of activity, and `atLeast` up to 10^8.
 */
export function upstairsDownstairs(problem: UpstairsCase): UpstairsResult {
  checkCase(problem);
  const { activities, atLeast } = problem;
  if (atLeast === 0) return { answer: 0, sequence: [] };
  const noisiestFirst = Array.from(activities, (_, index) => index).sort(
    (a, b) => activities[b].probability - activities[a].probability,
  );
  const quietestFirst = noisiestFirst.toReversed();
  const prefix = (length: number) => firstRuns(activities, noisiestFirst, length);
  const suffix = (length: number) => firstRuns(activities, quietestFirst, length).reverse();

  const splits = new Splits();
  for (const stretch of cutStretches(activities, prefix(atLeast), suffix(atLeast))) splits.cross(stretch);
  const { chance, prefixLength } = splits.best;
  const [head, tail] = [prefix(prefixLength), suffix(atLeast - prefixLength)];
  if (head.length > 0 && head.at(-1)?.activity === tail[0]?.activity) tail[0].times += (head.pop() as Run).times;
  return { answer: Math.min(chance, 1), sequence: head.concat(tail) };
}

/** The first `length` activities in `order`, each done as often as it may be. */
function firstRuns(activities: readonly Activity[], order: number[], length: number): Run[] {
  const runs: Run[] = [];
  for (let rank = 0, left = length; left > 0; rank++) {
    const times = Math.min(left, activities[order[rank]].count);
    if (times > 0) runs.push({ activity: order[rank], times });
    left -= times;
  }
  return runs;
}

/** Lays the longest prefix beside the longest suffix, and cuts wherever either changes. Uses the runs up. */
function cutStretches(activities: readonly Activity[], prefix: Run[], suffix: Run[]): Stretch[] {
  const stretches: Stretch[] = [];
  let after = { ifAwake: 0, ifAsleep: 0 };
  while (prefix.length > 0) {
    const gained = prefix[prefix.length - 1];
    const lost = suffix[suffix.length - 1];
    const length = Math.min(gained.times, lost.times, LONGEST_STRETCH);
    const quiet = activities[lost.activity].probability;
    stretches.push({ length, noisy: activities[gained.activity].probability, quiet, after });
    after = prepended(after, quiet, length);
    gained.times -= length;
    lost.times -= length;
    if (gained.times === 0) prefix.pop();
    if (lost.times === 0) suffix.pop();
  }
  return stretches.reverse();
}

/** A suffix with one activity put `times` before it, by doubling a run of that activity. Time: O(log times). */
function prepended({ ifAwake, ifAsleep }: Suffix, probability: number, times: number): Suffix {
  let staysAwake = probability;
  let fallsAsleep = 1 - probability;
  let staysAsleep = 1 - probability;
  let wakesIfAwake = 0;
  let wakesIfAsleep = probability;
  for (let bits = times; bits > 0; bits >>= 1) {
    if (bits & 1) {
      ifAwake = wakesIfAwake + staysAwake * ifAwake + fallsAsleep * ifAsleep;
      ifAsleep = wakesIfAsleep + staysAsleep * ifAsleep;
    }
    wakesIfAwake += staysAwake * wakesIfAwake + fallsAsleep * wakesIfAsleep;
    wakesIfAsleep += staysAsleep * wakesIfAsleep;
    fallsAsleep *= staysAwake + staysAsleep;
    staysAwake *= staysAwake;
    staysAsleep *= staysAsleep;
  }
  return { ifAwake, ifAsleep };
}

/** Tries each split in turn, from the empty prefix to the empty suffix. */
class Splits {
  best = { chance: Infinity, prefixLength: 0 };
  private prefixLength = 0;
  /** The chances that the prefix leaves the neighbour never yet asleep, asleep for the first time, or woken. */
  private readonly prefix = Float64Array.of(1, 0, 0);
  /** The suffix's two chances after each number of trades in the stretch at hand. */
  private readonly suffixes = new Float64Array(2 * (LONGEST_STRETCH + 1));

  cross(stretch: Stretch): void {
    // A prefix that by itself wakes him as often as the best sequence does cannot begin a better one.
    if (this.prefix[2] >= this.best.chance) return;
    this.fillSuffixes(stretch);
    this.extendPrefix(stretch);
  }

  private fillSuffixes({ length, quiet, after }: Stretch): void {
    const { suffixes } = this;
    const sleeps = 1 - quiet;
    let ifAwake = after.ifAwake;
    let ifAsleep = after.ifAsleep;
    for (let trades = length; trades >= 0; trades--) {
      suffixes[2 * trades] = ifAwake;
      suffixes[2 * trades + 1] = ifAsleep;
      const wokenLater = sleeps * ifAsleep;
      ifAwake = quiet * ifAwake + wokenLater;
      ifAsleep = quiet + wokenLater;
    }
  }

  private extendPrefix({ length, noisy }: Stretch): void {
    const { prefix, suffixes } = this;
    const sleeps = 1 - noisy;
    let awake = prefix[0];
    let asleep = prefix[1];
    let woken = prefix[2];
    let least = Infinity;
    let bestTrades = 0;
    for (let trades = 0; ; trades++) {
      const chance = woken + awake * suffixes[2 * trades] + asleep * suffixes[2 * trades + 1];
      if (chance < least) {
        least = chance;
        bestTrades = trades;
      }
      if (trades === length) break;
      woken += noisy * asleep;
      asleep = sleeps * (awake + asleep);
      awake *= noisy;
    }
    if (least < this.best.chance) this.best = { chance: least, prefixLength: this.prefixLength + bestTrades };
    prefix[0] = awake < NEGLIGIBLE ? 0 : awake;
    prefix[1] = asleep < NEGLIGIBLE ? 0 : asleep;
    prefix[2] = woken;
    this.prefixLength += length;
  }
}

function checkCase(problem: unknown): void {
  const fields = checkFields(problem, "", ["activities", "atLeast"]);
  const activities = checkList(fields.activities, "activities", MAX_ACTIVITY_KINDS, "activity kind");
  const atLeast = checkWithin(fields.atLeast, "atLeast", AT_LEAST);
  let total = 0;
  for (let index = 0; index < activities.length; index++) {
    const { probability, count } = recordAt(activities, index, "activities", "{ probability, count }");
    if (typeof probability !== "number" || !(probability >= 0 && probability <= 1)) {
      throw badNumber(probability, `activities[${index}].probability`, "a number from 0 to 1");
    }
    if (!isWithin(count, COUNT)) throw outOfRange(count, `activities[${index}].count`, COUNT);
    total += count;
  }
  if (atLeast <= total) return;
  throw new WayfoldError("conflict", "atLeast", `expected at most ${total}, the sum of the counts, found ${atLeast}`);
}

export const upstairsJudge: Judge<"upstairs-downstairs"> = {
  read(scanner) {
    const kinds = scanner.count("activity kind", MAX_ACTIVITY_KINDS);
    const atLeast = scanner.integer("the number of activities to do, K", AT_LEAST);
    const activities = scanner.repeat(kinds, () => ({
      probability: scanner.probability(),
      count: scanner.integer("an activity's count c", COUNT),
    }));
    return { activities, atLeast };
  },
  solve: upstairsDownstairs,
  write: ({ answer }, caseNumber) => `Case #${caseNumber}: ${answer.toFixed(9)}`,
};
