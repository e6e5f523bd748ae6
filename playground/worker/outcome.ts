/** What the result card and the notes say of a plan. */
import type { Plan, Route, SchedulePlan } from "wayfold";
import type { ProblemFile } from "wayfold/formats";
import { formatCost } from "wayfold/render";
import { counted } from "../counted.ts";
import { drivenRoutes } from "./drawing.ts";
import { capitalised, distanceText, inPagesWords } from "./words.ts";

const MOST_SNAPPED = 3;

export type Outcome = Pick<Plan, "status" | "cost" | "bound" | "reason" | "notes"> & {
  prize?: number | null;
  prizeBound?: number | null;
  /** What the cost is, where a plainer word is true. */
  label?: string;
  /** What a day's routes come to. */
  totals?: string;
};

export function outcomeOf(plan: Plan, file: ProblemFile): Outcome {
  const { status, cost, bound, notes = [] } = plan;
  return {
    status,
    cost,
    bound,
    reason: plan.reason && capitalised(inPagesWords(plan.reasonParts ?? plan.reason, file)),
    notes: [
      ...notes.map((note) => inPagesWords(note, file).replace(/^[a-z]+ /, capitalised)),
      ...snappedNotes(plan, file),
    ],
    ...("routes" in plan && dayOutcome(plan, file)),
  };
}

function dayOutcome(plan: SchedulePlan, file: ProblemFile): Partial<Outcome> {
  const { cost, prize, prizeBound, skipped } = plan;
  const routes = drivenRoutes(plan);
  const total = (figure: (route: Route) => number | undefined) =>
    routes.reduce((sum, route) => sum + (figure(route) ?? 0), 0);
  const isCost = (figure: number) => cost !== null && Math.abs(figure - cost) <= 1e-6 * Math.abs(cost);
  const served = total(({ visits }) => visits.length);
  const wanted = served + skipped.filter(({ code }) => code !== "cancelled").length;
  const totals = [
    `${served < wanted ? `${formatCost(served)} of ` : ""}${counted(wanted, "stop")}`,
    counted(routes.length, "route"),
    ...distanceText(total(({ distance }) => distance) || undefined, file),
  ];
  const finish = routes.reduce((last, route) => Math.max(last, route.finish), -Infinity);
  const label =
    file.problem.kind === "schedule" && file.problem.minimize === "finish"
      ? `Finish${isCost(finish) || routes.length === 0 ? "" : ", with penalties"}`
      : file.unit === "s" && isCost(total(({ travelTime }) => travelTime))
        ? "Driving"
        : undefined;
  return { prize, prizeBound, label, totals: routes.length > 0 ? totals.join(" · ") : undefined };
}

function snappedNotes({ snapped = [] }: Plan, { names, unit }: ProblemFile): string[] {
  const inMetres = unit === "s" || unit === "m";
  const farthest = snapped.toSorted((a, b) => b.distance - a.distance).slice(0, MOST_SNAPPED);
  const moved = farthest.map(({ place, distance }) => {
    const name = names?.[Number(/^stops\[(\d+)\]/.exec(place)?.[1])];
    const length = inMetres ? formatCost(Math.round(distance), "m") : formatCost(distance);
    return `${name ?? (place.startsWith("agents") ? "a depot" : "a place")} (${length})`;
  });
  const more = snapped.length - farthest.length;
  return moved.length === 0 ? [] : [`Far from any road: ${moved.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`];
}
