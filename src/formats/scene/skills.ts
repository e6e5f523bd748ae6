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

/** For each stop and for each vehicle: lists in a column, and columns of yes and no that both tables have. */
export function readSkills(stops: Table, { table: fleet, isGiven }: Fleet, request: Request): string[][][] {
  const tables = [stops, fleet];
  const [needed, offered] = tables.map(flagsOf);
  const shared = isGiven ? [...needed.keys()].filter((stem) => offered.has(stem)) : [];
  const hasLists = isGiven && tables.every((table) => table.matches("skills").length > 0);
  const idle = [
    ...(hasLists ? [] : stops.matches("skills")),
    ...[...needed].flatMap(([stem, column]) =>
      !shared.includes(stem) && stops.headings[column].has("needs") ? column : [],
    ),
  ];
  if (idle.length > 0)
    request.note(
      phrase`${stops.list(idle)} can be kept only with a ${{ option: "fleet" }} that has such a column too.`,
    );
  for (const column of idle) stops.use(column);
  if (!hasLists && shared.length === 0) return [[], []];

  const nameOf = (stem: string) => stops.headings[needed.get(stem) as number].besides("needs", "vehicle").join(" ");
  return tables.map((table, side) => {
    const lists = hasLists ? table.matches("skills") : [];
    const flags = shared.map((stem) => [needed, offered][side].get(stem) as number);
    for (const column of [...lists, ...flags]) table.use(column, "skills");
    return table.rows.map((_, row) => [
      ...lists.flatMap((column) => itemsAt(table, row, column)),
      ...flags.flatMap((column, index) => (YES.test(table.text(row, column)) ? nameOf(shared[index]) : [])),
    ]);
  });
}

/** The unused columns of yes and no, by what they ask. */
function flagsOf(table: Table): Map<string, number> {
  const isFlag = (column: number) => table.content(column) === "flag" || !table.holds(column, /[^01]|../);
  const stemOf = (column: number) => table.headings[column].besides("needs", "vehicle").join("").slice(0, STEM);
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
  if (based.size > 1 && depots.some(Boolean) && depots.every((depot) => depot === "" || based.has(depot))) {
    if (column !== undefined) stops.use(column, "depot");
    request.note("Each stop is served from the depot that its row gives.");
    for (const [row, depot] of depots.entries()) if (depot !== "") restrict(row, based.get(depot) as number[]);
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
