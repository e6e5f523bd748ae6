/** The card that states a plan's status and figures. */
import type { Verdict } from "wayfold";
import { formatBound, formatCost, formatTime } from "wayfold/render";
import type { Report } from "../worker/tasks.ts";
import { fill, html } from "./dom.ts";

const MEANINGS = {
  optimal: "Proved: no plan is better.",
  feasible: "A valid plan.",
  infeasible: "Proved: there is no plan.",
  unknown: "No plan was found in time.",
};

export type Figure = readonly [label: string, value: string];

export class ResultCard {
  readonly element: HTMLElement;
  /** Whether costs are in a unit or are times of day. */
  measure: { unit?: string; clock?: boolean } = {};
  private readonly status = html("strong", { class: "status" });
  private readonly totals = html("p", { class: "totals" });
  private readonly meaning = html("p", { class: "meaning" });
  private readonly time = html("span", { class: "time" });
  private readonly figures = html("dl", { class: "figures" });
  private readonly verdict = html("p", { class: "verdict" });

  constructor() {
    const summary = html("div", { role: "status" }, this.status, this.totals, this.meaning);
    const parts = [this.time, summary, this.figures, this.verdict];
    this.element = html("section", { class: "card result", "aria-label": "Result" }, ...parts);
    this.state("waiting", "");
  }

  /** What is shown belongs to an earlier problem, or is not yet final. */
  set busy(busy: boolean) {
    this.element.ariaBusy = String(busy);
  }

  state(status: string, meaning: string, figures: readonly Figure[] = [], elapsedMs?: number, totals = ""): void {
    this.element.dataset.status = status;
    // Rewriting the same words would make a screen reader say them again.
    for (const [part, words] of [
      [this.status, status],
      [this.totals, totals],
      [this.meaning, meaning],
    ] as const)
      if (part.textContent !== words) part.textContent = words;
    this.time.textContent = elapsedMs === undefined ? "" : duration(elapsedMs);
    fill(
      this.figures,
      ...figures.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
    );
    this.verdict.replaceChildren();
  }

  report({ outcome, elapsedMs }: Report, final: boolean): void {
    const { status, cost, bound, reason, prize = null, prizeBound, label, totals } = outcome;
    const { unit, clock } = this.measure;
    const costText = (value: number | null) =>
      clock && value !== null ? formatTime(value, true) : formatCost(value, unit);
    const figures: Figure[] = prizeBound
      ? [
          ["Prize", formatCost(prize)],
          ["At most", formatCost(prizeBound)],
          [label ?? "Travel", costText(cost)],
        ]
      : [
          [label ?? "Cost", costText(cost)],
          ["Bound", costText(bound)],
        ];
    // A share of a time of day says nothing.
    const margin = clock || label?.startsWith("Finish") ? "" : formatBound(outcome, unit);
    const proved = status === "optimal" && prizeBound ? "Proved: no plan collects more." : MEANINGS[status];
    const plain = final ? (reason ?? proved) : "The best plan so far.";
    const meaning = margin && !reason ? `${plain.slice(0, -1)}: ${margin}.` : plain;
    this.state(final ? status : "searching", meaning, cost === null ? [] : figures, elapsedMs, totals);
  }

  checked({ ok, provenOptimal, violations }: Verdict): void {
    this.verdict.dataset.ok = String(ok);
    const passed = provenOptimal ? "Plan and proof rechecked independently" : "Plan rechecked independently";
    this.verdict.textContent = ok ? passed : `The check failed: ${violations[0]}`;
  }
}

function duration(ms: number): string {
  return ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`;
}
