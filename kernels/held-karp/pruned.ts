/**
 * Proves a path on symmetric costs while touching few subsets: 2-opt and Or-opt give a good path, subgradient ascent on
 * 1-trees a lower bound, and a depth-first search visits only the subsets that a spanning tree cannot rule out.
 * Source: Held and Karp, "The traveling-salesman problem and minimum spanning trees: part II", 1971.
 * Exact: trees are weighed in whole numbers, on costs that are scaled and rounded down, so every bound is true.
 */
import { Slab } from "../shared/memory";
import { cost, endSite, firstPath, MOST_STOPS, pathAt, siteOf, startSite, stops } from "./problem";
import { degrees, MOST_WEIGHT, multipliers, setWeight, spanningTree } from "./spanning-tree";

const ASCENT_STEPS = 24;
const STEP_DECAY = 0.88;
/** A bound below this share of the best cost rules too little out. */
const HOPELESS = 0.93;
/** In units of weight: far above the rounding error of a sum of costs. */
const SLACK = 1e-3;
/** The start and the end are numbered after the stops. */
const START = MOST_STOPS;
const END = START + 1;
const ROW = END + 1;

const legs = changetype<Slab<f64>>(memory.data(8 * ROW * ROW, 16));
/** The best path so far, from START to END, and the one that the search is on. */
const bestPath = changetype<Slab<i32>>(memory.data(4 * ROW, 16));
const trail = changetype<Slab<i32>>(memory.data(4 * ROW, 16));
const startWeights = changetype<Slab<i32>>(memory.data(4 * MOST_STOPS, 16));
const endWeights = changetype<Slab<i32>>(memory.data(4 * MOST_STOPS, 16));
const bestMultipliers = memory.data(4 * MOST_STOPS, 16);

/** Units of weight in a unit of cost. */
let scale: f64 = 1;
/** The least by which one path can beat another. */
let leastGain: f64 = 0;
let bestCost: f64 = 0;
let treesLeft = 0;

function leg(from: i32, to: i32): f64 {
  return legs[from * ROW + to];
}

/** False if a way is missing. */
function readLegs(): bool {
  let dearest: f64 = 1e-200;
  for (let from = 0; from < stops; from++) {
    for (let to = 0; to < stops + 2; to++) {
      const node = to < stops ? to : START + to - stops;
      const value = cost(siteOf(from), to < stops ? siteOf(to) : node === START ? startSite : endSite);
      legs[from * ROW + node] = value;
      legs[node * ROW + from] = value;
      if (value > dearest) dearest = value;
    }
  }
  if (dearest === Infinity) return false;
  scale = <f64>MOST_WEIGHT / dearest;
  for (let from = 0; from < stops; from++) {
    for (let to = 0; to < stops; to++) setWeight(from, to, <i32>(leg(from, to) * scale));
    startWeights[from] = <i32>(leg(from, START) * scale);
    endWeights[from] = <i32>(leg(from, END) * scale);
    multipliers[from] = 0;
  }
  return true;
}

function reverse(first: i32, last: i32): void {
  for (; first < last; first++, last--) {
    const stop = bestPath[first];
    bestPath[first] = bestPath[last];
    bestPath[last] = stop;
  }
}

/** One pass of 2-opt moves, and of moves of a single stop, either way; true if any gained. */
function improveBest(): bool {
  const noise = SLACK / scale;
  let improved = false;
  for (let first = 1; first < stops; first++) {
    for (let last = first + 1; last <= stops; last++) {
      const before = bestPath[first - 1];
      const head = bestPath[first];
      const tail = bestPath[last];
      const after = bestPath[last + 1];
      const removed = leg(before, head) + leg(tail, after) - noise;
      const second = bestPath[first + 1];
      const lastButOne = bestPath[last - 1];
      const movesHead = leg(before, second) + leg(tail, head) + leg(head, after) < removed + leg(head, second);
      const movesTail = leg(before, tail) + leg(tail, head) + leg(lastButOne, after) < removed + leg(lastButOne, tail);
      if (!movesHead && !movesTail && leg(before, tail) + leg(head, after) >= removed) continue;
      reverse(first, last);
      if (movesHead) reverse(first, last - 1);
      else if (movesTail) reverse(first + 1, last);
      improved = true;
    }
  }
  return improved;
}

function rulesOut(bound: f64): bool {
  return bound > (bestCost - leastGain) * scale + SLACK;
}

/** The stop of `subset` that is cheapest to tie to an end of the path. */
function nearestTo(weights: Slab<i32>, subset: i32): i32 {
  let least = i32.MAX_VALUE;
  for (; subset !== 0; subset &= subset - 1) {
    const stop = ctz(subset);
    least = min(least, ((weights[stop] + multipliers[stop]) << 5) | stop);
  }
  return least & 31;
}

/** Ties `stop` to an end, and returns the weight of that edge. */
function tie(weights: Slab<i32>, stop: i32): i32 {
  degrees[stop] += 1;
  return weights[stop] + multipliers[stop];
}

/** The least 1-tree: a tree on the stops, with one of them tied to the start and another to the end. */
function oneTree(): i32 {
  const all = (1 << stops) - 1;
  let weight = 0;
  for (let stop = 0; stop < stops; stop++) {
    degrees[stop] = -2;
    weight -= 2 * multipliers[stop];
  }
  let first = nearestTo(startWeights, all);
  let last = nearestTo(endWeights, all);
  if (first === last) {
    const otherFirst = nearestTo(startWeights, all ^ (1 << first));
    const otherLast = nearestTo(endWeights, all ^ (1 << last));
    const firstRise = startWeights[otherFirst] + multipliers[otherFirst] - startWeights[first];
    if (firstRise < endWeights[otherLast] + multipliers[otherLast] - endWeights[last]) first = otherFirst;
    else last = otherLast;
  }
  return weight + spanningTree(all) + tie(startWeights, first) + tie(endWeights, last);
}

/** Leaves the best multipliers found, and returns their bound. */
function ascend(): i32 {
  let bestBound = 0;
  let pace: f64 = 2;
  memory.fill(bestMultipliers, 0, 4 * MOST_STOPS);
  for (let step = 0; step < ASCENT_STEPS; step++, pace *= STEP_DECAY) {
    const bound = oneTree();
    if (rulesOut(bound)) return bound;
    let norm = 0;
    for (let stop = 0; stop < stops; stop++) norm += degrees[stop] * degrees[stop];
    if (bound > bestBound) {
      bestBound = bound;
      for (let at: usize = 0; at < 4 * MOST_STOPS; at += 16) {
        v128.store(bestMultipliers + at, v128.load(changetype<usize>(multipliers) + at));
      }
    }
    if (norm === 0) break;
    const length = <i32>((pace * (bestCost * scale - bound)) / norm);
    for (let stop = 0; stop < stops; stop++) {
      multipliers[stop] = max(-MOST_WEIGHT, min(MOST_WEIGHT, multipliers[stop] + length * degrees[stop]));
    }
  }
  memory.copy(changetype<usize>(multipliers), bestMultipliers, 4 * MOST_STOPS);
  return bestBound;
}

/** Tries every way on from `trail[depth]` through the stops that are `left`, whose multipliers sum to `prices`. */
function search(depth: i32, left: i32, sofar: f64, prices: i32): void {
  const last = trail[depth];
  if (left === 0) {
    if (sofar + leg(last, END) >= bestCost) return;
    bestCost = sofar + leg(last, END);
    for (let position = 1; position <= stops; position++) bestPath[position] = trail[position];
    return;
  }
  if (--treesLeft < 0) return;
  const rest = spanningTree(left) + tie(endWeights, nearestTo(endWeights, left)) - 2 * prices;
  for (let untried = left; untried !== 0; untried &= untried - 1) {
    const next = ctz(untried);
    const reached = sofar + leg(last, next);
    if (rulesOut(reached * scale + (multipliers[next] + rest))) continue;
    trail[depth + 1] = next;
    search(depth + 1, left ^ (1 << next), reached, prices - multipliers[next]);
  }
}

/** After `open`: writes the cheapest path, unless that would take more than `mostTrees`. Needs: 2 stops or more. */
export function provePruned(integral: bool, mostTrees: i32): bool {
  if (!readLegs()) return false;
  leastGain = integral ? 1 : 0;
  treesLeft = mostTrees - ASCENT_STEPS;
  trail[0] = START;
  bestPath[0] = START;
  bestPath[stops + 1] = END;
  for (let position = 0; position < stops; position++) bestPath[position + 1] = load<i32>(firstPath + 4 * position);
  while (improveBest());
  bestCost = 0;
  for (let position = 0; position <= stops; position++) bestCost += leg(bestPath[position], bestPath[position + 1]);

  const bound = ascend();
  if (bound < HOPELESS * (bestCost - leastGain) * scale) return false;
  if (!rulesOut(bound)) {
    let prices = 0;
    for (let stop = 0; stop < stops; stop++) prices += multipliers[stop];
    search(0, (1 << stops) - 1, 0, prices);
  }
  for (let position = 0; position < stops; position++)
    store<i32>(pathAt + 4 * position, siteOf(bestPath[position + 1]));
  return treesLeft >= 0;
}
