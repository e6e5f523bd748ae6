/** Replays each witness by the rules of its problem alone. Nothing here comes from a solver. */
import { expect } from "vitest";
import { WayfoldError } from "../core/errors.ts";
import { Random } from "../core/random.ts";

/** Calls `check` with `runs` seeded sources of whole numbers, each as `between(least, most)`. */
export function forSeeds(runs, check) {
  for (let seed = 0; seed < runs; seed++) {
    const random = new Random(seed);
    check((least, most) => least + random.below(most - least + 1));
  }
}

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** The code and the path of the WayfoldError that `work` throws. */
export function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof WayfoldError) return [error.code, error.path];
    throw error;
  }
  return "accepted";
}

/** Far cheaper than `expect` in a loop over every step of a witness. */
function rule(holds, name) {
  if (!holds) throw new Error(`The witness breaks a rule: ${name}`);
}

const kingMoves = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

export function canStep(rows, from, to, { moves = 8, cutCorners = false } = {}) {
  const open = (x, y) => (rows[y]?.[x] ?? "#") !== "#";
  if (kingMoves(from, to) !== 1 || !open(to.x, to.y)) return false;
  if (from.x === to.x || from.y === to.y) return true;
  return moves === 8 && open(from.x, to.y) + open(to.x, from.y) >= (cutCorners ? 1 : 2);
}

export function replayGold(rows, { answer, gold, walk }, constants = {}) {
  rule(walk.length === answer + 1, "the walk is as long as the answer");
  for (const { x, y } of [walk[0], walk.at(-1)]) rule(rows[y][x] === "x", "the walk starts and ends at the start");
  for (let step = 1; step < walk.length; step++)
    rule(canStep(rows, walk[step - 1], walk[step], constants), "legal moves");
  let step = 0;
  for (const piece of gold) {
    step = walk.findIndex((cell, index) => index >= step && kingMoves(cell, piece) === 0);
    rule(step >= 0 && rows[piece.y][piece.x] === "g", "the walk passes the gold in order");
  }
  rule(new Set(gold.map(({ x, y }) => `${x},${y}`)).size === rows.join("").split("g").length - 1, "all the gold");
}

export function replayStones(grid, { answer, moves }) {
  const board = grid.map((row) => Array.from(row));
  for (const { from, to } of moves) {
    rule(Math.abs(from.x - to.x) + Math.abs(from.y - to.y) === 1, "a move crosses one side");
    rule(board[from.y][from.x]-- > 0, "a move takes a stone that is there");
    board[to.y][to.x]++;
  }
  rule(moves.length === answer && board.flat().every((stones) => stones === 1), "one stone in every cell");
}

export function replayZombies(zombies, { answer, smashes }, { stepMs = 100, windowMs = 1000, rechargeMs = 750 } = {}) {
  let [place, now, charged] = [{ x: 0, y: 0 }, 0, 0];
  for (const { zombie, time } of smashes) {
    const target = zombies[zombie];
    rule(time >= charged && time >= now + stepMs * kingMoves(place, target), "charged and there");
    rule(time >= target.time && time <= target.time + windowMs, "the zombie is there");
    [place, now, charged] = [target, time, time + rechargeMs];
  }
  rule(smashes.length === answer && new Set(smashes.map(({ zombie }) => zombie)).size === answer, "once each");
}

/** One less the chance that the outcomes run awake, ..., awake, asleep, ..., asleep. */
export function chanceOfWaking(probabilities) {
  let allAwake = 1;
  let endsAsleep = 0;
  for (let index = 0; index < probabilities.length; index++) {
    const p = probabilities[index];
    endsAsleep = (allAwake + endsAsleep) * (1 - p);
    allAwake = allAwake < 1e-100 ? 0 : allAwake * p;
    if (allAwake + endsAsleep < 1e-30) break;
  }
  return 1 - allAwake - endsAsleep;
}

export function replayUpstairs({ activities, atLeast }, { answer, sequence }) {
  const left = activities.map(({ count }) => count);
  const probabilities = new Float64Array(atLeast);
  let done = 0;
  for (const { activity, times } of sequence) {
    left[activity] -= times;
    rule(times > 0 && left[activity] >= 0, "no activity more often than its count");
    probabilities.fill(activities[activity].probability, done, done + times);
    done += times;
  }
  rule(done === atLeast, "enough activities");
  expect(answer).toBeCloseTo(chanceOfWaking(probabilities), 9);
}

export const colourAt = (centre, tile) => (kingMoves(centre, tile) % 2 === 1 ? "#" : ".");

export function replayXeno(tiles, { answer, centre }) {
  expect(answer).toBe(centre === null ? "Too damaged" : `${centre.x} ${centre.y}`);
  rule(centre === null || tiles.every((tile) => colourAt(centre, tile) === tile.colour), "the centre fits every tile");
}

export const turnAbout = (star, { x, y }) => ({ x: star.x + (y - star.y), y: star.y - (x - star.x) });

/** Four turns in a row add up to a shift, so whole cycles are taken at once. */
export function twirl(cycle, turns) {
  const after = (count, start) => cycle.slice(0, count).reduce((place, star) => turnAbout(star, place), start);
  const shift = after(4, { x: 0, y: 0 });
  const cycles = Math.floor(turns / 4);
  return after(turns % 4, { x: cycles * shift.x, y: cycles * shift.y });
}

export function replayTwirling({ stars, minutes }, { answer, turns, cycle, end }) {
  rule(turns <= minutes && cycle.length === Math.min(turns, 4), "a turn a minute at most");
  const pivots = cycle.map((star) => stars[star]);
  const reached = twirl(pivots, turns);
  const whole = pivots.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y));
  const size = turns * Math.max(0, ...pivots.map(({ x, y }) => Math.hypot(x, y)));
  rule(kingMoves(reached, end) <= (whole ? 0 : 1e-14 * size), "the turns lead to the end point");
  rule(Math.abs(Math.hypot(end.x, end.y) - answer) <= 1e-12 * answer, "the answer is the end point's distance");
}

/**
 * Counts are the walk's own exactly when they alternate, carry one walker from the start to where he stops, and the
 * paths last taken form no loop. This proves the answer at any length, without walking.
 */
export function replayShifting(paths, { answer, taken, deadClearing }) {
  const last = paths.length + 1;
  const live = new Set([last]);
  for (let size = 0; size < live.size; ) {
    size = live.size;
    for (let clearing = last - 1; clearing > 0; clearing--) {
      if (live.has(paths[clearing - 1][0]) || live.has(paths[clearing - 1][1])) live.add(clearing);
    }
  }
  const surplus = times(last + 1, (clearing) => (clearing === 1 ? 1n : 0n));
  const lastTaken = new Map();
  let steps = 0n;
  for (let clearing = 1; clearing < last; clearing++) {
    const [left, right] = taken[clearing - 1].map(BigInt);
    rule(right >= 0n && (left === right || left === right + 1n), "left and right alternate");
    rule(left === 0n || live.has(clearing), "the count stops at the first dead clearing");
    surplus[clearing] -= left + right;
    surplus[paths[clearing - 1][0]] += left;
    surplus[paths[clearing - 1][1]] += right;
    steps += left + right;
    if (left > 0n) lastTaken.set(clearing, paths[clearing - 1][left > right ? 0 : 1]);
  }
  const end = deadClearing ?? last;
  rule(
    surplus.every((walkers, clearing) => walkers === (clearing === end ? 1n : 0n)),
    "one walker, start to end",
  );
  for (let clearing of lastTaken.keys()) {
    for (let hops = 0; lastTaken.has(clearing); hops++, clearing = lastTaken.get(clearing))
      rule(hops < last, "no loop");
  }
  rule(deadClearing === null || !live.has(deadClearing), "the dead clearing is dead");
  expect(answer).toBe(deadClearing !== null ? "Infinity" : steps < 2n ** 53n ? Number(steps) : String(steps));
}

export const REPLAYS = {
  "collecting-gold": replayGold,
  "spread-stones": replayStones,
  "zombie-smash": replayZombies,
  "upstairs-downstairs": replayUpstairs,
  "xeno-archaeology": replayXeno,
  "twirling-towards-freedom": replayTwirling,
  "shifting-paths": replayShifting,
};
