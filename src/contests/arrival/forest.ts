/** The graph of Shifting Paths, and the plain walk through it. Here clearings are numbered from 0. */

export interface Forest {
  /** Clearing c has its left path to `paths[2c]` and its right path to `paths[2c + 1]`. The last clearing has none. */
  readonly paths: Int32Array;
  /** 1 where the walk stops: at the last clearing, and at the dead ones, from which no paths lead to it. */
  readonly stops: Uint8Array;
}

/** How often the walk leaves each clearing, and where it stops. */
export interface Journey {
  readonly departures: ArrayLike<number | bigint>;
  readonly end: number;
}

/** Finds the dead clearings by a search backwards from the last. Time: O(N). */
export function forestOf(paths: Int32Array): Forest {
  const last = paths.length / 2;
  const firstInto = new Int32Array(last + 1).fill(-1);
  const nextInto = new Int32Array(paths.length);
  for (let path = 0; path < paths.length; path++) {
    nextInto[path] = firstInto[paths[path]];
    firstInto[paths[path]] = path;
  }
  const stops = new Uint8Array(last + 1).fill(1);
  const live = [last];
  for (const clearing of live) {
    for (let path = firstInto[clearing]; path >= 0; path = nextInto[path]) {
      if (stops[path >> 1]) live.push(path >> 1);
      stops[path >> 1] = 0;
    }
  }
  return { paths, stops };
}

/** Walks one path at a time; gives nothing if the walk is longer than `maxSteps`, which is below 2^31. */
export function walk({ paths, stops }: Forest, maxSteps: number): Journey | undefined {
  const departures = new Int32Array(stops.length);
  let clearing = 0;
  for (let steps = 0; !stops[clearing]; steps++) {
    if (steps === maxSteps) return undefined;
    clearing = paths[2 * clearing + (departures[clearing]++ & 1)];
  }
  return { departures, end: clearing };
}
