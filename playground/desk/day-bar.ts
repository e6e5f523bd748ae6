/** What happens during a day: the time, new orders, halted vans, the edits that wait, and the button that plans again. */
import type { Point } from "wayfold";
import type { Store } from "../state/store.ts";
import { button, menu, row } from "../ui/controls.ts";
import { fill, html } from "../ui/dom.ts";
import { type Field, Form } from "../ui/form.ts";
import type { Background } from "../worker/background.ts";
import type { Fault } from "../worker/words.ts";
import { halted, pendingEdits, plannedAgain, withDraft } from "./actions.ts";
import { NOW_FIELD } from "./fields.ts";

export function dayBar(store: Store, worker: Background) {
  let fields: Record<string, Field> | undefined;
  let order: Form | undefined;
  const state = () => store.get("desk");
  const time = new Form({ now: NOW_FIELD });
  time.element.oninput = () => store.commit(withDraft(state(), time.values), time);
  const add = button("Add an order", openOrder);
  const halting = html("span", { class: "halting" });
  const again = button("Plan again", () => store.commit(plannedAgain(state())));
  const pending = html("ul", { class: "pending", "aria-label": "Waiting for the next plan" });
  const orderCard = html("form", { class: "card order", hidden: true, "aria-label": "New order", onsubmit: submit });

  function halt(van: string): void {
    store.commit(halted(state(), van));
    if (state().draft.now) return;
    time.remark({ now: "When did it halt?" }, false);
    time.focus("now");
  }

  function openOrder(): void {
    order = new Form(fields ?? {});
    const buttons = row(html("button", { class: "primary" }, "Add"), button("Close", closeOrder));
    fill(orderCard, html("h2", {}, "New order"), order.element, buttons);
    orderCard.hidden = false;
    order.focus("name");
  }

  function closeOrder(): void {
    [order, orderCard.hidden] = [undefined, true];
    add.focus();
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const values = order?.values ?? {};
    try {
      await worker.call("checkOrder", values);
      store.commit(withDraft(state(), { added: [...state().draft.added, values] }));
      closeOrder();
    } catch (error) {
      const { option = "name", detail, message } = error as Fault;
      order?.remark({ [option]: detail ?? message }, true);
      order?.focus(option);
    }
  }

  const element = html(
    "div",
    { class: "day-bar", hidden: true },
    row(time.element, halting, add, again),
    pending,
    orderCard,
  );
  return {
    element,
    time,
    /** The fields of an order, where the problem can take one, and the vans that can be halted. */
    offer(orderFields: typeof fields, vans: string[]): void {
      fill(
        halting,
        vans.length > 0 &&
          menu(
            "Halt a van",
            vans.map((van) => [van, van]),
            halt,
          ),
      );
      fields = orderFields;
      add.hidden = fields === undefined;
    },
    show(): void {
      const edits = pendingEdits(state());
      if (time.values.now !== state().draft.now) time.set("now", state().draft.now);
      again.classList.toggle("primary", edits.length > 0);
      fill(pending, ...edits.map((words) => html("li", {}, words)));
    },
    /** Takes a click on the map as the place of the order that is being typed, if one is. */
    takes({ x, y }: Point): boolean {
      order?.remark({}, false);
      if (order !== undefined) void worker.call("placeAt", x, y).then((place) => order?.set("place", place));
      return order !== undefined;
    },
  };
}
