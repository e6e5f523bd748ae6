/** What `assign` and `transport` share: two lists, and a cost from each of the first to each of the second. */
import type { Places, Space } from "../../core/types/space.ts";
import { CostTable } from "../../space/cost-table.ts";
import { locate } from "../../space/sites.ts";
import { type NameOf, namer, type Style } from "./style.ts";
import { type Surface, surfaceAt, surfaceOf } from "./surface.ts";
import type { Table } from "./table.ts";

export interface TwoSides extends Table {
  /** Where both are lists of places with coordinates. Its sites are the rows and then the columns. */
  surface?: Surface;
  siteName: NameOf;
}

export interface Given {
  costs?: unknown;
  maximize?: boolean;
  from?: Places;
  to?: Places;
  space?: Space;
}

export function twoSides({ costs, maximize, from = [], to = [], space }: Given, style: Style): TwoSides {
  const [rowName, colName] = [namer(style.names, from), namer(style.columnNames, to)];
  const namesFor = (rows: number) => ({
    rowName,
    colName,
    siteName: (site: number) => (site < rows ? rowName(site) : colName(site - rows)),
  });
  if (costs !== undefined) {
    const table = new CostTable(costs, maximize);
    const { rows, cols } = table;
    const { positions, columnPositions } = style;
    const placed = positions?.length === rows && columnPositions?.length === cols;
    const surface = placed ? surfaceAt([...Array.from(positions), ...Array.from(columnPositions)]) : undefined;
    return { ...namesFor(rows), rows, cols, costOf: (row, col) => table.cost(row, col), surface };
  }
  const rows = from.length;
  const sites = locate(space, [...Array.from(from), ...Array.from(to)], (site) =>
    site < rows ? `from[${site}]` : `to[${site - rows}]`,
  );
  return {
    ...namesFor(rows),
    rows,
    cols: to.length,
    costOf: (row, col) => sites.cost(row, rows + col),
    surface: surfaceOf(sites, style.positions),
  };
}
