/** The drivers' pages: one for each route, to print or to read on a phone. The file loads nothing and runs nothing. */
import { counted } from "../../core/words.ts";
import type { Plan } from "../../model/problem.ts";
import type { Route, SchedulePlan, ScheduleProblem } from "../../model/schedule/types.ts";
import type { TourPlan } from "../../model/tour/types.ts";
import { formatCost, formatNumber, formatPhrase, timeText } from "../../render/figures.ts";
import { routeNames } from "../../render/route-names.ts";
import { plannedColumns } from "../tables/headings.ts";
import type { ProblemFile } from "../types.ts";
import { amountText } from "./amounts.ts";
import { itineraries, lengthOf, lengthUnit, rulesOf, type Step } from "./itinerary.ts";
import { type Html, html, page } from "./page.ts";
import type { Member, PlanSheet } from "./sheet.ts";

/** The page shows any other meaning in its own way, or it is of no use to a driver. */
const SHOWN_AS_THEY_ARE = /(^|\.)(name|order|skills|role)$/;
/** The fields of a problem in JSON that are no column of the user's. */
const FIELDS =
  /^(index|name|x|y|z|lat|lon|windows?|service|setup|load|collect|prize|agents|release|lateCost|skipCost)$/;

interface Line {
  kind: Step["kind"];
  number?: number;
  time?: string;
  title: string;
  facts: (string | undefined)[];
  member?: Member;
}

export function writeHtml(file: ProblemFile, plan: Plan, sheet: PlanSheet): string {
  const { problem } = file;
  if (problem.kind !== "schedule") return page("Tour", [tourSection(file, plan as TourPlan, sheet)]);
  const { skipped, routes: all } = plan as SchedulePlan;
  const routes = all.filter(({ visits }) => visits.length > 0);
  const names = routeNames(problem, routes, file);
  const titles = names.map(
    (name, index) => `Route ${index + 1}${file.agentNames || problem.agents.length > 1 ? `, ${name}` : ""}`,
  );
  const { roster } = sheet.sides[0];
  const sections = itineraries(problem, plan as SchedulePlan).map((steps, index) =>
    routeSection(file, problem, routes[index], steps, sheet.lines[index].through, `route-${index + 1}`, titles[index]),
  );
  const left = skipped.map(
    ({ stop, reason, reasonParts }): Line => ({
      kind: "stop",
      title: titleOf({ roster, index: stop }, file),
      facts: [windowText(problem, stop, file), formatPhrase(reasonParts ?? reason, file)],
      member: { roster, index: stop },
    }),
  );
  if (left.length > 0) sections.push(section("not-served", "Not served", [counted(left.length, "stop")], left, file));
  const links = titles.map((title, index) => html`<a href="#route-${index + 1}">${title}</a>`);
  if (left.length > 0) links.push(html`<a href="#not-served">Not served: ${left.length}</a>`);
  return page("Routes", links.length > 1 ? [html`<nav>${links}</nav>`, ...sections] : sections);
}

function tourSection(file: ProblemFile, { order, legs, cost }: TourPlan, { lines: [{ through }] }: PlanSheet): Html {
  const lines = through.map((member, place): Line => {
    const facts = [place > 0 ? `${formatCost(legs[place - 1], file.unit)} from the last` : undefined];
    if (place === order.length) return { kind: "end", title: `Back at ${titleOf(member, file)}`, facts, member };
    return {
      kind: "stop",
      number: place + 1,
      title: titleOf(member, file),
      facts: [...facts, member.reversed ? "From its far end" : undefined],
      member,
    };
  });
  return section("tour", "Tour", [counted(order.length, "stop"), formatCost(cost, file.unit)], lines, file);
}

/** `through` has the place of each step that has one. */
function routeSection(
  file: ProblemFile,
  problem: ScheduleProblem,
  route: Route,
  steps: Step[],
  through: Member[],
  id: string,
  title: string,
): Html {
  const { start, end = start === "any" ? "any" : "start" } = problem.agents[route.agent];
  const time = (value: number) => timeText(value, file);
  const lasting = (length: number) =>
    file.clock ? formatCost(60 * Math.round(length / 60) || length, "s") : formatNumber(length);
  const amount = (verb: string, amounts?: number[]) =>
    amounts && `${verb} ${amountText(amounts, file.loadNames)}`.trim();
  const places = through.values();
  let made = 0;
  const lines = steps.map(({ kind, index, arrive, start: begin, leave, loaded, unloaded }): Line => {
    const isNowhere =
      kind === "break" || kind === "halt" || (kind === "start" && start === "any") || (kind === "end" && end === "any");
    const member = isNowhere ? undefined : (places.next().value as Member);
    const name = member?.roster.nameOf(member.index);
    const line = { kind, time: time(arrive), facts: [amount("Load", loaded)] };
    if (kind === "break")
      return { ...line, title: "Break", facts: [`${lasting(leave - begin)}, until ${time(leave)}`] };
    if (kind === "reload") return { ...line, title: "Reload", facts: [...line.facts, `Leave ${time(leave)}`], member };
    if (kind === "halt") return { ...line, kind: "end", title: "Halted" };
    if (member === undefined) return { ...line, title: kind === "start" ? "Start" : "Done" };
    if (kind === "start") return { ...line, title: `Leave ${name}` };
    if (kind === "end") return { ...line, title: `${end === "start" ? "Back" : "End"} at ${name}`, member };
    const facts = [
      windowText(problem, index, file),
      time(begin) === time(arrive) ? undefined : `Wait until ${time(begin)}`,
      amount("Deliver", unloaded),
      amount("Collect", loaded),
      time(leave) === time(begin) ? undefined : `Leave ${time(leave)}`,
    ];
    return { ...line, number: ++made, title: titleOf(member, file), facts, member };
  });
  const [unit, far] = [lengthUnit(file), lengthOf(route, file)];
  const length =
    unit === undefined || far === null ? undefined : `${formatNumber(far, unit ? 3 : 6)} ${unit || "long"}`;
  const hours = `${time(route.depart)} to ${time(route.finish)}`;
  return section(
    id,
    title,
    [counted(route.visits.length, "stop"), length, lasting(route.finish - route.depart), hours],
    lines,
    file,
  );
}

const titleOf = ({ roster, index }: Member, { names }: ProblemFile) =>
  names?.[index] ? roster.nameOf(index) : `Stop ${index}`;

function windowText(problem: ScheduleProblem, stop: number, file: ProblemFile): string | undefined {
  const { window, windows = window ? [window] : [] } = rulesOf(problem, stop);
  const texts = windows.map((ends) => {
    const [from, to] = [ends[0], ends[1]].map((time) => timeText(time, file));
    return !Number.isFinite(ends[1]) ? `from ${from}` : ends[0] <= 0 ? `until ${to}` : `${from}–${to}`;
  });
  return texts.length > 0 ? `Window ${texts.join(" or ")}` : undefined;
}

function section(id: string, title: string, totals: (string | undefined)[], lines: Line[], file: ProblemFile): Html {
  const items = lines.map(({ kind, number = "", time = "", title, facts, member }) => {
    const position = member?.roster.positionOf(member.index, member.reversed);
    const target = position && [position.lat, position.lon].map((degrees) => Number(degrees.toFixed(6))).join(",");
    const link = target
      ? html`<a class="go" href="https://www.google.com/maps/dir/?api=1&amp;destination=${target}" rel="noreferrer"><span>Navigate</span><small>${target}</small></a>`
      : "";
    const own = kind === "stop" && member ? ownColumns(member, title, file) : [];
    return html`<li class="${kind}"><b class="number">${number}</b><time>${time}</time><div><h2>${title}</h2>${spans(facts)}${own.length > 0 ? html`<dl>${own}</dl>` : ""}</div>${link}</li>\n`;
  });
  return html`<section id="${id}"><header><h1>${title}</h1>${spans(totals)}</header>\n<ol>${items}</ol></section>\n`;
}

function spans(facts: (string | undefined)[]): Html | "" {
  const given = facts.filter((fact) => fact !== undefined);
  return given.length === 0 ? "" : html`<p>${given.map((fact) => html`<span>${fact}</span> `)}</p>`;
}

/** The user's cells that the page has not yet shown, such as the address, the telephone number and remarks. */
function ownColumns({ roster, index }: Member, title: string, { table }: ProblemFile): Html[] {
  const { columns, rows } = roster.records;
  const stale = plannedColumns(columns);
  return columns.flatMap((heading, column) => {
    const cell = rows[index][column] ?? "";
    const text = (typeof cell === "object" ? JSON.stringify(cell) : String(cell)).trim();
    const meanings = table?.columns[column]?.meanings;
    const isOwn = meanings ? meanings.every((meaning) => SHOWN_AS_THEY_ARE.test(meaning)) : !FIELDS.test(heading);
    if (!isOwn || stale.includes(column) || text === "" || text === title) return [];
    const isNumber = /phone|mobil|^tel/i.test(heading) && /^\+?[\d ()./-]{5,25}$/.test(text);
    const value = isNumber ? html`<a href="tel:${text.replace(/\(0\)|[^+\d]/g, "")}">${text}</a>` : text;
    return html`<div><dt>${heading}</dt> <dd>${value}</dd></div>`;
  });
}
