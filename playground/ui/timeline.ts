/** Rows against time, each with its window and its visit, and a line for the present moment. */
import { fill, html } from "./dom.ts";

type Span = readonly [from: number, to: number];

export interface TimelineRow {
  label: string;
  /** The class that colours it. */
  look: string;
  window: Span;
  wait?: Span;
  service?: Span;
  /** Said at the end of the row. */
  remark: string;
}

export class Timeline {
  readonly element = html("div", { class: "timeline" });
  private readonly axis = html("div", { class: "axis", "aria-hidden": "true" });
  private readonly now = html("div", { class: "now", "aria-hidden": "true" }, html("i"));
  private readonly choose: ((row: number) => void) | undefined;
  private rows: HTMLElement[] = [];

  /** With `choose`, the rows are buttons. */
  constructor(choose?: (row: number) => void) {
    this.choose = choose;
  }

  draw(rows: readonly TimelineRow[], [first, last]: Span, ticks: readonly number[]): void {
    const percent = (time: number) => `${(100 * time) / (last - first)}%`;
    const bar = (look: string, [from, to]: Span, words = "") => {
      const element = html("span", { class: look }, words);
      element.style.left = percent(from - first);
      element.style.width = percent(to - from);
      return element;
    };
    fill(this.axis, ...ticks.map((tick) => bar("tick", [tick, tick], tick.toLocaleString("en"))));
    // Rows are kept while their number holds, so that the one in focus stays in focus.
    if (rows.length !== this.rows.length) {
      const { choose } = this;
      this.rows = rows.map((_, row) =>
        choose ? html("button", { type: "button", onclick: () => choose(row) }) : html("div"),
      );
      fill(this.element, this.axis, ...this.rows, this.now);
    }
    for (const [index, { label, look, window, wait, service, remark }] of rows.entries()) {
      const bars = [bar("window", window), wait && bar("wait", wait), service && bar("service", service)];
      this.rows[index].className = `lane ${look}`;
      fill(
        this.rows[index],
        html("span", {}, label),
        html("span", { class: "track" }, ...bars),
        html("span", {}, remark),
      );
    }
  }

  show(share: number): void {
    this.now.style.setProperty("--share", `${100 * share}%`);
    this.now.classList.add("shown");
  }
}
