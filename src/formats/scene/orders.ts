/** What ties rows together: the lines of one order, and a pickup with its delivery. */

import { append } from "../../core/multimap.ts";
import { phrase } from "../../core/reasons.ts";
import { counted, show } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { choice } from "../tables/choices.ts";
import { YES } from "../tables/contents.ts";
import { labelKey } from "../tables/headings.ts";
import type { Table } from "../tables/table.ts";
import { rowsInRole } from "./origins.ts";
import { placesOf, type Scene } from "./scene.ts";

const PICKUP = /^(p|pu|pick[ -_]?up|collect(ion)?|return|abholung|recogida|coleta|collecte|enl[eè]vement)s?$/;

/** All by row. */
export interface Orders {
  pickups: Set<number>;
  shipments: number[][];
  together: number[][];
}

export function readOrders(scene: Scene, table: Table, request: Request): Orders {
  const pickups = new Set(scene.pickups ?? flaggedPickups(table, request) ?? rowsInRole(table, PICKUP));
  const orders: Orders = { pickups, shipments: scene.shipments ?? [], together: [] };
  const columns = table.matches("order");
  const column = columns.find((column) => table.headings[column].has("pair")) ?? columns[0];
  if (column === undefined) return orders;

  const places = placesOf(scene);
  const isOnePlace = (rows: number[]) => new Set(rows.map((row) => JSON.stringify(places[row]))).size === 1;
  const groups = groupsOf(table, column).filter((rows) => rows.length > (scene.shipments ? 2 : 1));
  // A bare "order" is as often each stop's turn on some route.
  const isTurn =
    table.headings[column].key === "order" && table.content(column) === "number" && !table.isSettled("order");
  if (isTurn && pickups.size === 0 && !groups.some(isOnePlace)) return orders;
  if (groups.length > 0 || table.isSettled("order")) table.use(column, "order");

  for (const rows of groups) {
    const [collected, delivered] = [true, false].map((side) => rows.filter((row) => pickups.has(row) === side));
    // What is fetched from the door at which something is left goes back to the depot.
    if (scene.shipments || collected.length === 0 || delivered.length === 0 || isOnePlace(rows))
      orders.together.push(rows);
    else if (rows.length === 2) orders.shipments.push([collected[0], delivered[0]]);
    else {
      const found = `${show(table.text(rows[0], column))} has ${counted(collected.length, "pickup")} and ${delivered.length} to deliver`;
      const advice = phrase`give each load one row of each kind and its own number, or set ${choice("order=")}`;
      throw table.error(rows[2], column, "ambiguous", phrase`${found}; ${advice}`);
    }
  }
  if (orders.together.length > 0)
    request.note(phrase`Rows with the same ${table.list([column])} stay on one route; ${choice("order=")} parts them.`);
  return orders;
}

/** The rows with a yes in a column "pickup", if there is one of yes and no. */
function flaggedPickups(table: Table, request: Request): number[] | undefined {
  const column = table
    .unused()
    .find((column) => table.headings[column].is("collect") && table.content(column) === "flag");
  if (column === undefined || table.isSettled("role") || /^return/.test(table.headings[column].key)) return undefined;
  table.use(column, "role");
  request.note(`Rows with a yes under ${table.list([column])} are pickups.`);
  return [...table.rows.keys()].filter((row) => YES.test(table.text(row, column)));
}

/** The rows that share a value or, in a column such as "related order", a row and the one that it names. */
function groupsOf(table: Table, column: number): number[][] {
  const keys = table.texts(column).map((text, row) => (table.isBlank(row, column) ? "" : labelKey(text)));
  const filled = keys.filter(Boolean);
  if (table.headings[column].has("pair") && new Set(filled).size === filled.length) {
    for (const other of [...table.matches("order"), ...table.matches("name")].filter((other) => other !== column)) {
      const rowOf = new Map(table.texts(other).map((text, row) => [labelKey(text), row]));
      if (!filled.every((key) => rowOf.has(key))) continue;
      const links = keys.flatMap((key, row) => (key ? [[row, rowOf.get(key) as number].sort((a, b) => a - b)] : []));
      return [...new Map(links.map((link) => [link.join(), link])).values()].filter(([a, b]) => a !== b);
    }
  }
  const groups = new Map<string, number[]>();
  for (const [row, key] of keys.entries()) if (key !== "") append(groups, key, row);
  return [...groups.values()];
}
