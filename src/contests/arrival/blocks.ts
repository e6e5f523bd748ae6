/**
 * Cuts a forest into nested blocks for `flow.ts`, and forecasts the work of solving them. A block is a strongly
 * connected set of clearings. One that walkers soon leave is swept. One that holds them gets a hub, its busiest
 * clearing, and the rest of it is cut up again. The choice changes the speed, never the answer.
 */
import { RandomWalk } from "./random-walk.ts";

export interface Block {
  /** Its clearings, in an order that most paths follow. */
  readonly members: readonly number[];
  /** It is one clearing, with no path to itself. */
  readonly loopFree?: true;
  readonly hub?: Hub;
  /** The forecast sends to balance the block, once a crowd has entered it and once a few walkers have. */
  readonly work: number;
  readonly lightWork: number;
}

export interface Hub {
  readonly clearing: number;
  /** The expected departures from the hub for each walker that starts there and leaves the block. */
  readonly departuresPerExit: number;
  /** About how many bits its departures have, which is the length of a bisection. */
  readonly bits: number;
  /** The rest of the block. Paths lead only from earlier blocks to later ones. */
  readonly inner: readonly Block[];
}

/** The guesses that it takes, on average, to balance a hub. */
const GUESSES = 3;

/** The blocks of `clearings`, with no hubs nested so deep that the work must pass `maxWork`. */
export function planBlocks(paths: Int32Array, clearings: readonly number[], maxWork: number, traffic = 1): Block[] {
  return components(paths, clearings).map((members) => planBlock(paths, members, maxWork, traffic));
}

/** The forecast sends to find the least balance of the blocks. */
export function forecast(blocks: readonly Block[]): number {
  let sends = total(blocks, "work");
  for (const { members, hub } of blocks) {
    if (hub) sends += hub.bits * (members.length + total(hub.inner, "lightWork")) + forecast(hub.inner);
  }
  return sends;
}

function total(blocks: readonly Block[], kind: "work" | "lightWork"): number {
  return blocks.reduce((sum, block) => sum + block[kind], 0);
}

/** `traffic` is the natural logarithm of the number of walkers that may enter at once. */
function planBlock(paths: Int32Array, members: number[], maxWork: number, traffic: number): Block {
  const ranks = new Map(members.map((clearing, rank) => [clearing, rank]));
  const leadsBack = (path: number, rank: number) => Number((ranks.get(paths[path]) ?? Infinity) <= rank);
  const backPaths = members.map((clearing, rank) => leadsBack(2 * clearing, rank) + leadsBack(2 * clearing + 1, rank));
  if (members.length === 1 && backPaths[0] === 0) return { members, loopFree: true, work: 1, lightWork: 1 };

  const randomWalk = new RandomWalk(paths, members);
  const visits = randomWalk.visits(members.map(() => 1 / members.length));
  // A walker waits for the next sweep whenever he takes a path back, and a crowd thins by e in each such lifetime.
  const lifetime = backPaths.reduce((sum, count, rank) => sum + (visits[rank] * count) / 2, 1);
  const swept = { members, work: members.length * lifetime * traffic, lightWork: members.length * lifetime };
  const innerLimit = Math.min(swept.work, maxWork) / GUESSES;
  if (innerLimit < members.length) return swept;

  const busiest = visits.indexOf(Math.max(...visits));
  const departuresPerExit = randomWalk.visits(members.map((_, rank) => Number(rank === busiest)))[busiest];
  const innerTraffic = traffic + Math.log(departuresPerExit);
  const inner = planBlocks(paths, members.toSpliced(busiest, 1), innerLimit, innerTraffic);
  const work = GUESSES * (1 + total(inner, "work"));
  if (work >= swept.work) return swept;
  const hub = { clearing: members[busiest], departuresPerExit, bits: innerTraffic / Math.LN2, inner };
  return { members, hub, work, lightWork: GUESSES * (1 + total(inner, "lightWork")) };
}

/** The strongly connected components in topological order, each in reverse postorder (Tarjan, 1972). Time: O(n). */
function components(paths: Int32Array, clearings: readonly number[]): number[][] {
  const unseen = new Set(clearings);
  /** The order of discovery of each clearing that is not yet in a component. */
  const open = new Map<number, number>();
  const finished: number[] = [];
  const found: number[][] = [];
  const explore = (clearing: number): number => {
    if (!unseen.delete(clearing)) return open.get(clearing) ?? Infinity;
    const discovery = open.size;
    const finishedBefore = finished.length;
    open.set(clearing, discovery);
    const lowest = Math.min(explore(paths[2 * clearing]), explore(paths[2 * clearing + 1]));
    finished.push(clearing);
    if (lowest < discovery) return lowest;
    const members = finished.splice(finishedBefore).reverse();
    for (const member of members) open.delete(member);
    found.push(members);
    return Infinity;
  };
  for (const clearing of clearings) explore(clearing);
  return found.reverse();
}
