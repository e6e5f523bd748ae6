/** What opens under a chosen stop: the user's own cells, and on a delivery day the ways to pin it and cancel it. */
import type { Store } from "../state/store.ts";
import { button, field, row, select } from "../ui/controls.ts";
import { type Child, fill, html } from "../ui/dom.ts";
import { cancelled, pendingEdits, pinned, plannedAgain } from "./actions.ts";

export function stopDetails(store: Store, stop: string, record: Promise<string[][]>, vans?: string[]): Child[] {
  const cells = html("dl");
  record.then(
    (pairs) => fill(cells, ...pairs.flatMap(([heading, cell]) => [html("dt", {}, heading), html("dd", {}, cell)])),
    // The next file is being read, and this list is about to go.
    () => {},
  );
  if (vans === undefined) return [cells];
  const { draft } = store.get("desk");
  const van = select([["", "Any van"], ...vans.map((name) => [name, name] as const)], () =>
    store.commit(pinned(store.get("desk"), stop, van.value)),
  );
  van.value = draft.pins.find((pin) => pin.stop === stop)?.van ?? "";
  const isCancelled = draft.cancelled.includes(stop);
  const cancel = button(isCancelled ? "Restore order" : "Cancel order", () =>
    store.commit(cancelled(store.get("desk"), stop, !isCancelled)),
  );
  [van.dataset.key, cancel.dataset.key] = ["pin", "cancel"];
  // On a phone, the button above the map is far away.
  const again = button("Plan with this", () => store.commit(plannedAgain(store.get("desk"))), "primary");
  return [row(field("Pin to", van), cancel, pendingEdits(store.get("desk")).length > 0 && again), cells];
}
