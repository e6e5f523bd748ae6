/** The plan as a list of routes and their stops. A chosen stop opens, to show its details. */
import { COLOR_COUNT, LOOKS } from "../map/types.ts";
import { button } from "../ui/controls.ts";
import { type Child, fill, html, keepingFocus } from "../ui/dom.ts";
import type { Group, Row } from "../worker/listing.ts";

/** Rows at a time, in one group. */
const PAGE = 100;
/** A plan with more rows than this starts with its routes folded. */
const MOST_UNFOLDED = 150;

export interface ListEvents {
  onChoose(place: number | undefined): void;
  /** The pointer or the focus is on the route with this look, or has left it. */
  onRoute(look: number | undefined): void;
  detailsOf(place: number): Child[];
  /** A word on a stop's edits, such as "pinned". */
  tagOf(place: number): string | undefined;
}

export class PlanList {
  readonly element = html("section", { class: "plan-list", "aria-label": "Plan" });
  private readonly events: ListEvents;
  private groups: Group[] = [];
  private chosen: number | undefined;
  /** By title: what the user has folded or unfolded, and the first row on show. */
  private readonly unfolded = new Map<string, boolean>();
  private readonly firsts = new Map<string, number>();

  constructor(events: ListEvents) {
    this.events = events;
  }

  show(groups: Group[]): void {
    this.groups = groups;
    this.refresh();
  }

  /** The row that says where a place is in the plan: not the one that says how it has changed. */
  find(place: number | undefined): { group: Group; index: number } | undefined {
    for (const group of place === undefined ? [] : this.groups) {
      const index =
        group.look === LOOKS.plain ? -1 : group.rows.findIndex((row) => row.place === place || row.other === place);
      if (index >= 0) return { group, index };
    }
    return undefined;
  }

  choose(place: number | undefined, scroll: boolean): void {
    this.chosen = place;
    const found = this.find(place);
    if (found) {
      this.unfolded.set(found.group.title, true);
      this.firsts.set(found.group.title, found.index - (found.index % PAGE));
    }
    this.refresh();
    if (scroll) this.element.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  refresh(): void {
    const isShort = this.groups.reduce((sum, { rows }) => sum + rows.length, 0) <= MOST_UNFOLDED;
    const found = this.find(this.chosen);
    const isOpen = ({ title, look }: Group) =>
      this.unfolded.get(title) ?? (isShort || look < 0 || this.groups.length === 1);
    const cards = this.groups.map((group) => this.cardOf(group, isOpen(group), found?.group.rows[found.index]));
    keepingFocus(this.element, () => fill(this.element, ...cards));
  }

  private cardOf(group: Group, isOpen: boolean, chosen: Row | undefined): HTMLElement {
    const { title, look, facts, rows } = group;
    const tone = look >= 0 ? `route-${look % COLOR_COUNT}` : look === LOOKS.missed ? "red" : "missed";
    const bringOut = (on: boolean) => () => this.events.onRoute(on && look >= 0 ? look : undefined);
    const head = html(
      "button",
      {
        type: "button",
        "aria-expanded": `${isOpen}`,
        "data-key": title,
        onclick: () => {
          this.unfolded.set(title, !isOpen);
          this.refresh();
        },
        onpointerenter: bringOut(true),
        onpointerleave: bringOut(false),
      },
      html("i", { class: "swatch" }),
      html("strong", {}, title),
      html("span", {}, ...facts.flatMap((fact, index) => [index > 0 && " · ", html("span", {}, fact)])),
    );
    const kept = this.firsts.get(title) ?? 0;
    const first = kept < rows.length ? kept : 0;
    const turn = (label: string, to: number) => {
      const element = button(label, () => {
        this.firsts.set(title, to);
        this.refresh();
      });
      element.dataset.key = `${title} ${label}`;
      return isOpen && to >= 0 && to < rows.length && element;
    };
    const items = isOpen ? rows.slice(first, first + PAGE).map((row) => this.itemOf(row, title, row === chosen)) : [];
    return html(
      "div",
      { class: `group ${tone}` },
      html("h2", {}, head),
      turn("Earlier", first - PAGE),
      items.length > 0 && html("ol", {}, ...items),
      turn("Later", first + PAGE),
    );
  }

  private itemOf({ place, rank, name, figure, detail }: Row, title: string, isChosen: boolean): HTMLElement {
    const tag = place === undefined ? undefined : this.events.tagOf(place);
    const parts = [
      html("span", { class: "rank" }, rank?.toLocaleString("en")),
      html("span", { class: "what" }, name, tag && html("em", {}, tag)),
      html("span", { class: "figure" }, figure),
      detail && html("small", {}, detail),
    ];
    if (place === undefined) return html("li", {}, html("div", { class: "step" }, ...parts));
    const onclick = () => this.events.onChoose(isChosen ? undefined : place);
    const key = `${title} ${name}`;
    return html(
      "li",
      { class: isChosen && "chosen" },
      html(
        "button",
        { type: "button", class: "step", "aria-expanded": `${isChosen}`, "data-key": key, onclick },
        ...parts,
      ),
      isChosen && html("div", { class: "about" }, ...this.events.detailsOf(place)),
    );
  }
}
