/**
 * Completion bounds. A labelling from the routes' ends says how little the rest of a route can cost, from each stop and
 * time, so that a fuller labelling from their starts can drop most of its labels at once.
 * Source: Baldacci, Mingozzi and Roberti, 2011, section 5.
 */
import type { Allowance } from "../../../core/budget.ts";
import type { Bar, Labelling, Mode, Prices, Profile } from "./labelling.ts";
import type { Network } from "./network.ts";

/** By the durations of which they are the transpose, since many networks share those. */
const transposes = new WeakMap<Float64Array, Float64Array>();

/** The ways on from each stop, whose times are negated and whose costs leave out the stop's own. Null if cut short. */
export function waysOn(
  labelling: Labelling,
  network: Network,
  mode: Mode,
  allowance: Allowance,
  bar?: Bar,
): Profile | null {
  const count = network.opens.length;
  reverse(labelling.prices, count);
  const isDone = labelling.search(mirrored(network), mode, allowance, bar);
  reverse(labelling.prices, count);
  allowance.spend(3 * count ** 2);
  return isDone ? labelling.profile() : null;
}

/** The network driven backward. Its costs are not turned, since a labelling reads only its prices. */
function mirrored(network: Network): Network {
  const { legs, opens, closes, firstArrivals, lastStarts } = network;
  const negated = (times: Float64Array) => times.map((time) => -time);
  const durations = transposes.get(legs.durations) ?? transpose(legs.durations.slice(), opens.length);
  transposes.set(legs.durations, durations);
  return {
    ...network,
    legs: { ...legs, durations },
    opens: negated(closes),
    closes: negated(opens),
    firstArrivals: negated(lastStarts),
    lastStarts: negated(firstArrivals),
  };
}

function reverse({ legCosts, firstCosts, lastCosts }: Prices, count: number): void {
  transpose(legCosts, count);
  const first = firstCosts.slice();
  firstCosts.set(lastCosts);
  lastCosts.set(first);
}

/** In place. */
function transpose(cells: Float64Array, count: number): Float64Array {
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < row; column++) {
      const cell = cells[row * count + column];
      cells[row * count + column] = cells[column * count + row];
      cells[column * count + row] = cell;
    }
  }
  return cells;
}
