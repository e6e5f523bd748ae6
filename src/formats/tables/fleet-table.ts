/** The table of the `fleet` option: delimited text, a workbook's sheet, or an array of objects in JSON. */
import { badType, isRecord } from "../../core/validate/values.ts";
import { counted } from "../../core/words.ts";
import type { Request } from "../request.ts";
import { decode, isWorkbook } from "../text/decode.ts";
import type { Content } from "../types.ts";
import { NO } from "./contents.ts";
import { plainHeader, tableOf } from "./csv.ts";
import { withHeadingsJoined } from "./margins.ts";
import { readSheet } from "./sheet.ts";
import { flattened, recordsOf, Table } from "./table.ts";

const IDLE = /maint|repair|broken|^(in-?|not |un)(active|available)|^(out of service|off|disabled|retired|sold)/i;

/** Without the vehicles that a column such as "available" or "status" rules out. */
export async function readFleetTable(content: Content, request: Request): Promise<Table> {
  const table = await wholeTable(content, request);
  const columns = table
    .matches("available")
    .filter((column) => table.content(column) !== "number" || !table.holds(column, /[^01]|../));
  for (const column of columns) table.use(column, "available");
  const isIdle = (text: string) => text !== "" && (NO.test(text) || IDLE.test(text));
  const rows = [...table.rows.keys()].filter((row) => !columns.some((column) => isIdle(table.text(row, column))));
  if (rows.length === table.rows.length) return table;
  if (rows.length === 0) throw table.error(0, columns[0], "conflict", "no vehicle is available");
  request.note(`Left out by ${table.list(columns)}: ${counted(table.rows.length - rows.length, "vehicle")}.`);
  return table.derive(rows, []);
}

async function wholeTable(content: Content, request: Request): Promise<Table> {
  const source = isWorkbook(content) ? undefined : await decode(content);
  if (source !== undefined && /^\s*[[{]\s*["{]/.test(source.text)) {
    const json = await source.json();
    const list = isRecord(json) ? Object.values(json).find(Array.isArray) : json;
    if (!Array.isArray(list) || !list.every(isRecord) || list.length === 0)
      throw badType(json, "file", "an array of vehicles");
    return new Table(recordsOf(list.map(flattened)), (row) => request.path(`[${row}]`), ",", request);
  }
  const sheet = withHeadingsJoined(
    source ? readSheet(source.text) : await (await import("./workbook.ts")).fleetSheet(content as Uint8Array),
  );
  return tableOf(sheet, plainHeader(sheet), request);
}
