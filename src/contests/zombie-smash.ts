/**
 * Zombie Smash (Code Jam 2012 World Finals): the earliest time for each (last zombie, number smashed), settled in order
 * of time as in Dijkstra's algorithm. A state is dropped when the same zombie can be smashed no later with a count no
 * lower. Time: O(Z) for each state kept, so O(Z^2) when a zombie keeps a few, and O(Z^3) at worst.
 * Exact: within the ranges below every time stays under 2^53.
 */
import { WayfoldError } from "../core/errors.ts";
import { checkFields, checkList, checkWithin, isWithin, outOfRange, type Range, recordAt } from "./check.ts";
import type { Judge } from "./judge.ts";
import type { Zombie, ZombieConstants, ZombieResult } from "./types.ts";

const MAX_ZOMBIES = 5_000;
const COORDINATE: Range = [-1e9, 1e9];
const TIME: Range = [0, 1e15];
const STEP: Range = [0, 1e6];

/** The end of a run of smashes. */
interface Smash {
  zombie: number;
  time: number;
  count: number;
  previous: Smash | undefined;
}

/** The most zombies that can be smashed, starting from (0, 0) at time 0, and who is smashed when. Limit: 5,000. */
export function zombieSmash(zombies: readonly Zombie[], constants: ZombieConstants = {}): ZombieResult {
  const rules = readConstants(constants);
  checkZombies(zombies);
  const search = new Search(zombies, rules);
  let best: Smash | undefined;
  for (let smash = search.settleNext(); smash !== undefined; smash = search.settleNext()) {
    if (best === undefined || smash.count > best.count) best = smash;
  }
  const smashes: ZombieResult["smashes"] = [];
  for (let smash = best; smash !== undefined; smash = smash.previous) {
    smashes.push({ zombie: search.indices[smash.zombie], time: smash.time });
  }
  return { answer: smashes.length, smashes: smashes.reverse() };
}

/** Here zombies are numbered in order of appearance. */
class Search {
  /** The caller's index of each zombie. */
  readonly indices: number[];
  private readonly rules: Required<ZombieConstants>;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private readonly appears: Float64Array;
  /** For each zombie, its unsettled states, rising in both time and count. */
  private readonly waiting: Smash[][];
  /** For each zombie, a count that no new state can improve on: one settled, or one reached as it appears. */
  private readonly assured: Int32Array;
  /** The zombies before this one have gone. */
  private firstPresent = 0;

  constructor(zombies: readonly Zombie[], rules: Required<ZombieConstants>) {
    this.indices = Array.from(zombies, (_, index) => index).sort((a, b) => zombies[a].time - zombies[b].time);
    this.rules = rules;
    this.xs = new Float64Array(this.indices.map((index) => zombies[index].x));
    this.ys = new Float64Array(this.indices.map((index) => zombies[index].y));
    this.appears = new Float64Array(this.indices.map((index) => zombies[index].time));
    this.waiting = this.indices.map(() => []);
    this.assured = new Int32Array(zombies.length);
    this.extend(undefined);
  }

  /** Settles the earliest waiting state, and returns it. */
  settleNext(): Smash | undefined {
    const { waiting, appears } = this;
    let earliest: Smash | undefined;
    for (let zombie = this.firstPresent; zombie < waiting.length; zombie++) {
      if (earliest !== undefined && appears[zombie] >= earliest.time) break;
      if (waiting[zombie].length === 0) continue;
      if (earliest === undefined || waiting[zombie][0].time < earliest.time) earliest = waiting[zombie][0];
    }
    if (earliest === undefined) return undefined;
    waiting[earliest.zombie].shift();
    this.assured[earliest.zombie] = earliest.count;
    while (appears[this.firstPresent] + this.rules.windowMs < earliest.time) this.firstPresent++;
    this.extend(earliest);
    return earliest;
  }

  /** Offers every smash that can follow `previous` or, without one, be the first. */
  private extend(previous: Smash | undefined): void {
    const { xs, ys, appears, assured } = this;
    const { stepMs, windowMs } = this.rules;
    const from = previous?.zombie ?? -1;
    const x = previous ? xs[from] : 0;
    const y = previous ? ys[from] : 0;
    const now = previous?.time ?? 0;
    const rechargeMs = previous ? this.rules.rechargeMs : 0;
    const count = (previous?.count ?? 0) + 1;
    for (let zombie = this.firstPresent; zombie < xs.length; zombie++) {
      if (count <= assured[zombie] || zombie === from) continue;
      const travelMs = stepMs * Math.max(Math.abs(xs[zombie] - x), Math.abs(ys[zombie] - y));
      const ready = now + Math.max(rechargeMs, travelMs);
      if (ready > appears[zombie] + windowMs) continue;
      if (ready <= appears[zombie]) assured[zombie] = count;
      this.offer(zombie, Math.max(ready, appears[zombie]), count, previous);
    }
  }

  /** Adds a state in place of the waiting ones that it beats, unless one of them is as good. */
  private offer(zombie: number, time: number, count: number, previous: Smash | undefined): void {
    const states = this.waiting[zombie];
    let end = states.length;
    while (end > 0 && states[end - 1].count > count) end--;
    if (end < states.length && states[end].time <= time) return;
    if (end > 0 && states[end - 1].count === count && states[end - 1].time <= time) return;
    let start = end;
    while (start > 0 && states[start - 1].time >= time) start--;
    const smash = { zombie, time, count, previous };
    if (end - start === 1) states[start] = smash;
    else states.splice(start, end - start, smash);
  }
}

function readConstants(constants: unknown): Required<ZombieConstants> {
  const given = checkFields(constants, "constants", ["stepMs", "windowMs", "rechargeMs"]);
  const constant = (name: string, fallback: number, range: Range) =>
    given[name] === undefined ? fallback : checkWithin(given[name], `constants.${name}`, range);
  const stepMs = constant("stepMs", 100, STEP);
  const windowMs = constant("windowMs", 1000, TIME);
  const rechargeMs = constant("rechargeMs", 750, TIME);
  if (windowMs < 2 * rechargeMs) return { stepMs, windowMs, rechargeMs };
  const detail = `windowMs (${windowMs}) must be less than twice rechargeMs (${rechargeMs})`;
  throw new WayfoldError("unsupported", "constants", `${detail}, or the method could smash one zombie twice`);
}

function checkZombies(zombies: unknown): void {
  const list = checkList(zombies, "zombies", MAX_ZOMBIES, "zombie");
  for (let index = 0; index < list.length; index++) {
    const { x, y, time } = recordAt(list, index, "zombies", "{ x, y, time }");
    if (!isWithin(x, COORDINATE)) throw outOfRange(x, `zombies[${index}].x`, COORDINATE);
    if (!isWithin(y, COORDINATE)) throw outOfRange(y, `zombies[${index}].y`, COORDINATE);
    if (!isWithin(time, TIME)) throw outOfRange(time, `zombies[${index}].time`, TIME);
  }
}

export const zombieJudge: Judge<"zombie-smash"> = {
  read: (scanner) =>
    scanner.repeat(scanner.count("zombie", MAX_ZOMBIES), () => ({
      x: scanner.integer("a zombie's X", COORDINATE),
      y: scanner.integer("a zombie's Y", COORDINATE),
      time: scanner.integer("a zombie's time M", TIME),
    })),
  solve: zombieSmash,
};
