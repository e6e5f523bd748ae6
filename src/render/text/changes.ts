/** How a schedule differs from an earlier one, for a terminal. */
import { counted } from "../../core/words.ts";
import type { Changes } from "../changes.ts";
import { timeText } from "../figures.ts";
import { inked, nameOf, type TextOptions, table } from "./layout.ts";

export function changesText({ now, stops, retimed }: Changes, options: TextOptions): string[] {
  const rows = stops.map(({ change, stop, name, was, is }) => [
    change,
    String(stop ?? ""),
    nameOf([], 0, name),
    ...[was, is].map((visit) => (visit ? `${nameOf([], 0, visit.route)} at ${timeText(visit.start, options)}` : "")),
  ]);
  const tally = new Map<string, number>();
  for (const { change } of stops) tally.set(change, (tally.get(change) ?? 0) + 1);
  const facts = [...tally].map(([change, count]) => `${count} ${change}`);
  if (retimed > 0) facts.push(`${counted(retimed, "visit")} at another time`);
  const title = inked(now === undefined ? "Changes" : `Changes at ${timeText(now, options)}`, "bold", options);
  return [
    `${title}: ${facts.join("; ") || "none"}`,
    ...table(["change", ">stop", "name", "was", "is"], rows.length, (index) => rows[index], options),
  ];
}
