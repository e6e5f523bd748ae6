/** A growing store of labels: partial routes of one agent, each a stop added to an earlier label. */

export const NO_LABEL = -1;
const FIRST_CAPACITY = 1024;

export class Labels {
  count = 0;
  /** When the service of the last stop starts. */
  time = new Float64Array(FIRST_CAPACITY);
  travel = new Float64Array(FIRST_CAPACITY);
  prize = new Float64Array(FIRST_CAPACITY);
  load = new Float64Array(FIRST_CAPACITY);
  /** The last stop, as its position in the caller's list of stops. */
  last = new Int32Array(FIRST_CAPACITY);
  parent = new Int32Array(FIRST_CAPACITY);
  /** The next label in whatever list the caller keeps this one. */
  next = new Int32Array(FIRST_CAPACITY);

  add(parent: number, last: number, time: number, travel: number, prize: number, load: number): number {
    if (this.count === this.time.length) this.grow();
    const label = this.count++;
    this.parent[label] = parent;
    this.last[label] = last;
    this.time[label] = time;
    this.travel[label] = travel;
    this.prize[label] = prize;
    this.load[label] = load;
    return label;
  }

  /** The route that ends in `label`. */
  route(label: number, stops: readonly number[]): number[] {
    const route: number[] = [];
    for (let at = label; at !== NO_LABEL; at = this.parent[at]) route.push(stops[this.last[at]]);
    return route.reverse();
  }

  private grow(): void {
    for (const name of ["time", "travel", "prize", "load"] as const) this[name] = doubled(this[name], Float64Array);
    for (const name of ["last", "parent", "next"] as const) this[name] = doubled(this[name], Int32Array);
  }
}

export function doubled<View extends Float64Array | Int32Array>(
  values: View,
  Type: new (length: number) => View,
): View {
  const larger = new Type(2 * values.length);
  larger.set(values);
  return larger;
}
