/** Which vehicles may serve a stop: by their skills, by their names or types, and by their depots. */

import { append } from "../../core/multimap.ts";
import { phrase } from "../../core/reasons.ts";
import { listed, show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { choice } from "../tables/choices.ts";
import { YES } from "../tables/contents.ts";
import { labelKey } from "../tables/headings.ts";
import type { Table } from "../tables/table.ts";
import type { Fleet } from "./fleet.ts";

/** Letters by which "refrigeration" is "refrigerated". */
const STEM = 6;

function itemsAt(table: Table, row: number, column: number): string[] {
  if (table.isBlank(row, column)) return [];
  return table
    .text(row, column)
    .replace(/[[\]{}"']/g, "")
    .split(/[;,|\n]| [-+&] /)
    .map(labelKey)
    .filter(Boolean);
}

/** What a table says of skills: in columns that list them, and in a column of yes and no for each. */
interface Stated {
  table: Table;
  lists: number[];
  /** By row. */
  items: string[][];
  /** The skills in the lists, by their letters alone. */
  listed: Map<string, string>;
  /** The columns of yes and no, by their stems. */
  flags: Map<string, number>;
}

const lettersOf = (skill: string) => skill.replace(/[^\p{L}\d]/gu, "");
const skillIn = (table: Table, column: number) => table.headings[column].besides("needs", "vehicle").join(" ");

function statedIn(table: Table): Stated {
  const lists = table.matches("skills");
  const items = table.rows.map((_, row) => lists.flatMap((column) => itemsAt(table, row, column)));
  const listed = new Map(items.flat().map((item) => [lettersOf(item), item]));
  return { table, lists, items, listed, flags: flagsOf(table) };
}

/** For each stop and for each vehicle. A column of yes and no counts if the other table speaks of its skill too. */
export function readSkills(stops: Table, { table: fleet, isGiven }: Fleet, request: Request): string[][][] {
  const sides = [stops, fleet].map(statedIn);
  const [needed, offered] = sides;
  const [asked, answered] = sides.map(({ table, flags }, side) => {
    const other = sides[1 - side];
    const skills = new Map<number, string>();
    for (const [stem, column] of isGiven ? flags : []) {
      const isShared = other.flags.has(stem);
      const skill = isShared ? skillIn(stops, needed.flags.get(stem) as number) : skillIn(table, column);
      const letters = lettersOf(skill);
      if (isShared || other.listed.has(letters))
        skills.set(column, needed.listed.get(letters) ?? offered.listed.get(letters) ?? skill);
    }
    return skills;
  });
  const keepsLists =
    isGiven &&
    (offered.lists.length > 0 || [...answered.values()].some((skill) => needed.listed.has(lettersOf(skill))));
  const idle = [
    ...(keepsLists ? [] : needed.lists),
    ...[...needed.flags.values()].filter((column) => stops.headings[column].has("needs") && !asked.has(column)),
  ];
  if (idle.length > 0)
    request.note(
      phrase`${stops.list(idle)} can be kept only with a ${{ option: "fleet" }} that has such a column too.`,
    );
  for (const column of idle) stops.use(column);
  if (asked.size === 0 && !(keepsLists && needed.lists.length > 0)) return [[], []];
  return [skillsByRow(needed, asked, keepsLists), skillsByRow(offered, answered, keepsLists)];
}

/** `flags` has the skill of each column of yes and no that counts. */
function skillsByRow({ table, lists, items }: Stated, flags: Map<number, string>, withLists: boolean): string[][] {
  for (const column of [...(withLists ? lists : []), ...flags.keys()]) table.use(column, "skills");
  return items.map((own, row) => [
    ...(withLists ? own : []),
    ...[...flags].flatMap(([column, skill]) => (YES.test(table.text(row, column)) ? skill : [])),
  ]);
}

/** The unused columns of yes and no, by what they ask. */
function flagsOf(table: Table): Map<string, number> {
  const isFlag = (column: number) => table.content(column) === "flag" || !table.holds(column, /[^01]|../);
  const stemOf = (column: number) => lettersOf(skillIn(table, column)).slice(0, STEM);
  const flags = table
    .unused()
    .filter((column) => isFlag(column) && !/^(|active|availa|enable|id|status)$/.test(stemOf(column)));
  return new Map(flags.map((column) => [stemOf(column), column]));
}

/** For each stop, the only vehicles that may serve it, if it names any, or names its depot. */
export function readAllowed(
  stops: Table,
  homes: string[] | undefined,
  fleet: Fleet,
  request: Request,
): (number[] | undefined)[] {
  const allowed: (number[] | undefined)[] = [];
  const restrict = (row: number, vehicles: number[]) => {
    const before = allowed[row];
    allowed[row] = before ? vehicles.filter((vehicle) => before.includes(vehicle)) : vehicles;
  };
  const columns = stops.matches("agent");
  if (columns.length > 0 && !fleet.isGiven)
    request.note(
      phrase`${stops.list(columns)} can be kept only with a ${{ option: "fleet" }} that has those vehicles.`,
    );
  else if (columns.length > 0) {
    const { table } = fleet;
    const codes = table.unused().filter((column) => table.headings[column].has("id"));
    const names = byLabel([
      fleet.names ?? [],
      ...[...table.matches("name"), ...table.matches("role")].map((column) => table.texts(column)),
    ]);
    const named = new Map([...byLabel(codes.map((column) => table.texts(column))), ...names]);
    for (const column of columns) {
      stops.use(column, "agent");
      for (const row of stops.rows.keys()) {
        const items = itemsAt(stops, row, column).filter((item) => named.has(item) || !/^(any|all)$/.test(item));
        const unknown = items.find((item) => !named.has(item));
        if (unknown !== undefined) {
          const detail = phrase`the fleet has no ${show(unknown)}, only ${listed((fleet.names ?? []).map(show))}; ${choice(`ignore=${column + 1}`)} leaves the column out`;
          throw stops.error(row, column, "conflict", detail);
        }
        if (items.length > 0) restrict(row, [...new Set(items.flatMap((item) => named.get(item) ?? []))]);
      }
    }
  }

  const based = byLabel([fleet.starts.map(({ name }) => name ?? "")]);
  const column = homes ? undefined : stops.matches("depot").find((column) => stops.meaningsOf(column).length === 0);
  const depots = (homes ?? (column === undefined ? [] : stops.texts(column))).map(labelKey);
  const stray = depots.findIndex((depot) => !based.has(depot) && !/^(|-+|n\/?a|any|all)$/.test(depot));
  const isNamed = based.size > 1 && depots.some((depot) => based.has(depot));
  if (isNamed && stray >= 0 && column !== undefined) {
    const detail = phrase`no vehicle leaves from ${show(stops.text(stray, column))}; ${choice(`ignore=${column + 1}`)} leaves the column out`;
    throw stops.error(stray, column, "conflict", detail);
  }
  if (isNamed && stray < 0) {
    if (column !== undefined) stops.use(column, "depot");
    request.note("Each stop is served from the depot that its row gives.");
    for (const [row, depot] of depots.entries()) if (based.has(depot)) restrict(row, based.get(depot) as number[]);
  }
  return allowed;
}

/** The vehicles that go by each label. */
function byLabel(columns: string[][]): Map<string, number[]> {
  const vehicles = new Map<string, number[]>();
  for (const labels of columns)
    for (const [vehicle, key] of labels.map(labelKey).entries()) if (key !== "") append(vehicles, key, vehicle);
  return vehicles;
}
