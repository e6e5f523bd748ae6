/**
 * A team breeds one population. Each member has the children of its own tours, and holds the others' tours as guests,
 * which only give edges. A tour is sent once, when it is founded; after that its guests follow it by the few edges that
 * each child changes. Time: O(n) for a founder, and O(edits) for a child.
 */
import type { Breeding, Stage } from "./messenger.ts";
import type { Run } from "./run.ts";

export class Guests {
  /** A tour has the same slot in every member. */
  readonly slots: number[] = [];
  private readonly run: Run;
  private readonly round: number;
  private founders: Breeding["founders"] = [];
  private children: number[] = [];

  constructor(run: Run, round: number) {
    this.run = run;
    this.round = round;
  }

  noteFounder(slot: number): void {
    this.founders.push({ slot, order: this.run.engine.read(slot) });
  }

  /** Needs: the last crossover put a child in the slot. */
  noteChild(slot: number): void {
    const edits = this.run.engine.childEdits();
    this.children.push(slot, edits.length);
    for (const edit of edits) this.children.push(edit);
  }

  /** Tells the team what was noted, and brings the guests up to date. Returns the number of their children. */
  *exchange(): Stage<number> {
    const { run, round, slots } = this;
    const { engine, messenger } = run;
    const breeding = { round, founders: this.founders, children: Int32Array.from(this.children) };
    this.founders = [];
    this.children = [];
    yield* messenger.exchange({ breeding });
    let childCount = 0;
    for (const { founders, children } of messenger.takeBreeding(round)) {
      for (const { slot, order } of founders) {
        if (run.expired()) return childCount;
        engine.write(slot, order);
        engine.kernel.countEdges(slot);
        slots.push(slot);
      }
      for (let at = 0; at < children.length; at += 2 + children[at + 1], childCount++) {
        engine.follow(children[at], children.subarray(at + 2, at + 2 + children[at + 1]));
      }
    }
    return childCount;
  }
}
