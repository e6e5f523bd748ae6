import { expect, test } from "vitest";
import { proved } from "../../src/assign/testing.ts";
import { dataTable, dataText } from "../data-folder.ts";

const instances = dataTable("transport", "optima.csv").filter(({ cost }) => cost === "matrix");

test.each(instances)("$name has its published optimum", ({ source, optimum }) => {
  const [size, ...data] = dataText("transport", source).trim().split(/\s+/).map(Number);
  expect(proved({ costs: { rows: size, cols: size, data } }).cost).toBe(Number(optimum));
});
