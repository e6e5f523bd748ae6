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
/** Smaller chances count as 0, before they sink into slow denormal numbers. */
const NEGLIGIBLE = 1e-200;

type Run = UpstairsResult["sequence"][number];

/** Consecutive splits, each of which trades one activity at the head of the suffix for one at the end of the prefix. */
interface Stretch {
  length: number;
  /** The probability of the activity that the prefix gains, and of the one that the suffix loses. */
  noisy: number;
  quiet: number;
  /** The chance that the suffix left after the stretch wakes a neighbour who enters it awake, or asleep. */
  ifAwake: number;
  ifAsleep: number;
}

/**
 * The least chance of waking the neighbour while doing `atLeast` activities, and the sequence that achieves it.
 * Limits: a million kinds of activity, and `atLeast` up to 10^8.
 */
export function upstairsDownstairs(problem: UpstairsCase): UpstairsResult {
  checkCase(problem);
  const { activities, atLeast } = problem;
  const noisiestFirst = Array.from(activities, (_, index) => index).sort(
    (a, b) => activities[b].probability - activities[a].probability,
  );
  const quietestFirst = noisiestFirst.toReversed();
  const prefix = (length: number) => firstRuns(activities, noisiestFirst, length);
  const suffix = (length: number) => firstRuns(activities, quietestFirst, length).reverse();

  const { chance, prefixLength } = bestSplit(cutStretches(activities, prefix(atLeast), suffix(atLeast)));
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
  const chances = new Float64Array(2 * (LONGEST_STRETCH + 1));
  let [ifAwake, ifAsleep] = [0, 0];
  while (prefix.length > 0) {
    const gained = prefix[prefix.length - 1];
    const lost = suffix[suffix.length - 1];
    const length = Math.min(gained.times, lost.times, LONGEST_STRETCH);
    const noisy = activities[gained.activity].probability;
    const quiet = activities[lost.activity].probability;
    const stretch = { length, noisy, quiet, ifAwake, ifAsleep };
    stretches.push(stretch);
    fillSuffixChances(stretch, chances);
    [ifAwake, ifAsleep] = [chances[0], chances[1]];
    gained.times -= length;
    lost.times -= length;
    if (gained.times === 0) prefix.pop();
    if (lost.times === 0) suffix.pop();
  }
  return stretches.reverse();
}

/** Writes the suffix's two chances, if awake and if asleep, after each number of trades from 0 to `length`. */
function fillSuffixChances({ length, quiet, ifAwake, ifAsleep }: Stretch, chances: Float64Array): void {
  const sleeps = 1 - quiet;
  for (let trades = length; trades >= 0; trades--) {
    chances[2 * trades] = ifAwake;
    chances[2 * trades + 1] = ifAsleep;
    const wokenLater = sleeps * ifAsleep;
    ifAwake = quiet * ifAwake + wokenLater;
    ifAsleep = quiet + wokenLater;
  }
}

function bestSplit(stretches: Stretch[]): { chance: number; prefixLength: number } {
  const chances = new Float64Array(2 * (LONGEST_STRETCH + 1));
  const best = { chance: stretches.length === 0 ? 0 : Infinity, prefixLength: 0 };
  // The chances that the prefix leaves the neighbour never yet asleep, asleep for the first time, or woken.
  let [awake, asleep, woken] = [1, 0, 0];
  let prefixLength = 0;
  for (const stretch of stretches) {
    if (woken >= best.chance) break;
    fillSuffixChances(stretch, chances);
    const { length, noisy } = stretch;
    for (let trades = 0; ; trades++) {
      const chance = woken + awake * chances[2 * trades] + asleep * chances[2 * trades + 1];
      if (chance < best.chance) {
        best.chance = chance;
        best.prefixLength = prefixLength + trades;
      }
      if (trades === length) break;
      woken += noisy * asleep;
      asleep = (1 - noisy) * (awake + asleep);
      awake *= noisy;
      if (awake < NEGLIGIBLE) awake = 0;
      if (asleep < NEGLIGIBLE) asleep = 0;
    }
    prefixLength += length;
  }
  return best;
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
