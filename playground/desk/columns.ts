/** The first rows of a table, under a menu for each column that says what it was taken for. */
import type { TablePreview } from "wayfold/formats";
import type { Brief } from "../state/schemas.ts";
import { button, select } from "../ui/controls.ts";
import { fill, html, keepingFocus } from "../ui/dom.ts";
import { headingOf, MEANINGS, meaningLabel } from "./fields.ts";

export function columnsStep(choose: (columns: Brief["columns"]) => void) {
  const sheet = html("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": "The first rows" });
  const count = html("span");
  const element = html("details", { class: "columns", hidden: true }, html("summary", {}, "Columns", count), sheet);
  return {
    element,
    buttonFor(choices: Brief["columns"]): HTMLElement {
      const words = choices.map(({ heading, meaning }) => `${heading}: ${meaningLabel(meaning)}`);
      return button(words.join(", "), () => choose(choices));
    },
    /** The `doubted` columns are marked, and brought into view. */
    show(table: TablePreview | undefined, chosen: Brief["columns"], doubted: Brief["columns"] = []): void {
      element.hidden = table === undefined;
      if (table === undefined) return;
      const heads = table.columns.map(({ meanings }, index) => {
        const heading = headingOf(table, index);
        const choice = chosen.find((column) => column.heading === heading)?.meaning ?? "";
        const taken = choice ? "Automatic" : meanings.map(meaningLabel).join(", ") || "Not used";
        const menu = select([["", taken], ...Object.entries(MEANINGS)], () =>
          choose([{ heading, meaning: menu.value }]),
        );
        menu.value = choice;
        menu.ariaLabel = `Meaning of ${heading}`;
        const isUsed = choice ? choice !== "ignore" : meanings.length > 0;
        return html(
          "th",
          { scope: "col", class: doubted.some((column) => column.heading === heading) ? "doubted" : isUsed && "used" },
          menu,
          heading,
        );
      });
      const rows = table.rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
      count.textContent = ` ${heads.filter((head) => head.matches(".used")).length} of ${heads.length} in use`;
      keepingFocus(sheet, () =>
        fill(sheet, html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows))),
      );
      heads.findLast((head) => head.matches(".doubted"))?.scrollIntoView({ block: "nearest", inline: "center" });
    },
  };
}
