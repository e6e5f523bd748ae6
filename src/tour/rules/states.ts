import { NONE } from "./visits.ts";

/** The states of a dynamic programme: a node, its cost, the state before it and the next of its list. */
export class States {
  count = 0;
  nodes = new Int32Array(256);
  parents = new Int32Array(256);
  siblings = new Int32Array(256);
  costs = new Float64Array(256);

  add(node: number, cost: number, parent: number, sibling: number): number {
    if (this.count === this.nodes.length) {
      this.nodes = doubled(this.nodes, Int32Array);
      this.parents = doubled(this.parents, Int32Array);
      this.siblings = doubled(this.siblings, Int32Array);
      this.costs = doubled(this.costs, Float64Array);
    }
    this.nodes[this.count] = node;
    this.costs[this.count] = cost;
    this.parents[this.count] = parent;
    this.siblings[this.count] = sibling;
    return this.count++;
  }

  pathTo(last: number): Int32Array {
    const nodes: number[] = [];
    for (let state = last; state !== NONE; state = this.parents[state]) nodes.push(this.nodes[state]);
    return Int32Array.from(nodes.reverse());
  }
}

function doubled<Values extends Int32Array | Float64Array>(
  values: Values,
  Type: new (length: number) => Values,
): Values {
  const longer = new Type(2 * values.length);
  longer.set(values);
  return longer;
}
