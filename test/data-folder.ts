import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The path of a file among the public data sets, which are kept outside the repository. */
export const dataPath = (...parts) => join(process.env.WAYFOLD_DATA ?? "../shared/data", ...parts);

export const dataText = (...parts) => readFileSync(dataPath(...parts), "utf8");

/** The rows of a table of optima, as objects keyed by its header. */
export function dataTable(...parts) {
  const [header, ...rows] = dataText(...parts)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
