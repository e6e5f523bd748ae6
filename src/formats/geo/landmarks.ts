import type { LatLon } from "../../space/types.ts";
import type { Request } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import { noteStrays } from "../tables/strays.ts";
import { recordsOf, Table } from "../tables/table.ts";

/**
 * Places on the globe, with their details as a table. `standard` names the details that the format itself defines, such
 * as the time at which a waypoint was saved: they go through to the plan, and are never taken for rules.
 */
export function landmarkScene(
  places: LatLon[],
  details: Record<string, unknown>[],
  pathOf: (place: number) => string,
  standard: (column: string) => boolean,
  request: Request,
): Scene & { table: Table } {
  const records = recordsOf(details.map((detail, place) => ({ ...places[place], ...detail, ...places[place] })));
  const table = new Table(records, pathOf, ",", request);
  const names = table.names();
  for (const [column, name] of records.columns.entries())
    if (name === "lat" || name === "lon" || standard(name)) table.use(column);
  noteStrays(places, table, request);
  return { places, table, names, unit: "m" };
}
