/** Tours at rest, in numbered slots: the members of a population, or the two tours of a merger. */
import { allocate, Slab, spend } from "./base";
import { cost, depot, nodeCount } from "./costs";

@unmanaged
export class StoredTour {
  /** Without the depot's edges, which cost the same in every tour. */
  length: f64;
  /** The two neighbours of each node, in no particular order. */
  links: Slab<i32>;
  order: Slab<i32>;
  /** The index of each node in `order`. */
  places: Slab<i32>;

  @inline
  hasEdge(a: i32, b: i32): bool {
    return (i32(this.links[2 * a] === b) | i32(this.links[2 * a + 1] === b)) !== 0;
  }

  /** Derives all else from `order`. */
  index(): void {
    let length: f64 = 0;
    for (let place = 0, previous = this.order[nodeCount - 1]; place < nodeCount; place++) {
      const node = this.order[place];
      this.places[node] = place;
      this.links[2 * node] = previous;
      this.links[2 * previous + 1] = node;
      if (node !== depot && previous !== depot) length += cost(previous, node);
      previous = node;
    }
    this.length = length;
    spend(6 * nodeCount);
  }
}

let slots = changetype<Slab<StoredTour>>(0);

export function openSlots(count: i32): void {
  slots = allocate<StoredTour>(count);
  for (let slot = 0; slot < count; slot++) {
    const tour = changetype<StoredTour>(heap.alloc(offsetof<StoredTour>()));
    tour.links = allocate<i32>(2 * nodeCount);
    tour.order = allocate<i32>(nodeCount);
    tour.places = allocate<i32>(nodeCount);
    slots[slot] = tour;
  }
}

export function stored(slot: i32): StoredTour {
  return slots[slot];
}
