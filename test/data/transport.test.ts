import { expect, test } from "vitest";
import { transport, verify } from "../../src/index.ts";
import { dataTable, dataText } from "../data-folder.ts";

const LARGEST_SIZE = { matrix: 300, manhattan: 128, sqeuclidean: 64 };
const instances = dataTable("transport", "optima.csv").filter(({ cost, size }) => size <= LARGEST_SIZE[cost]);

const numbers = (text, separator) => text.trim().split(separator).map(Number);
const image = (file) =>
  dataText("transport", file)
    .trim()
    .split("\n")
    .map((line) => numbers(line, ","));

function problemOf({ source, target, cost }) {
  if (cost !== "matrix") {
    const metric = cost === "manhattan" ? cost : "squared-euclidean";
    return { kind: "transport", piles: image(source), target: image(target), space: { metric } };
  }
  const [size, ...data] = numbers(dataText("transport", source), /\s+/);
  const ones = new Array(size).fill(1);
  return { kind: "transport", supply: ones, demand: ones, costs: { rows: size, cols: size, data } };
}

test.each(instances)("$name has its known optimum, with a proof", (instance) => {
  const problem = problemOf(instance);
  const plan = transport(problem);
  const cost = Number(instance.optimum);
  expect(plan).toMatchObject({ status: "optimal", cost });
  expect(verify(problem, plan)).toEqual({ ok: true, cost, provenOptimal: true, violations: [] });
});
