/** What a release saved must open in every later one. The fixtures are never regenerated. */
import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { readPlan, readProblem } from "../dist/formats.js";
import { solve, verify } from "../dist/index.js";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const ajv = new Ajv({ strict: false });
const fitsProblem = ajv.compile(json("dist/schema/problem.json"));
const fitsPlan = ajv.compile(json("dist/schema/plan.json"));

const SAVED = readdirSync("test/fixtures", { recursive: true })
  .filter((file) => file.endsWith(".problem.json"))
  .map((file) => `test/fixtures/${file.replace(".problem.json", "")}`);

describe.each(SAVED)("%s", (name) => {
  const [problemFile, planFile] = [`${name}.problem.json`, `${name}.plan.json`];
  const [problem, plan] = [json(problemFile), json(planFile)];

  test("opens whole", async () => {
    expect((await readProblem(readFileSync(problemFile))).problem).toEqual(problem);
    expect(await readPlan(readFileSync(planFile))).toEqual(plan);
  });

  test("its plan still verifies, duals included", () => {
    expect(verify(problem, plan)).toMatchObject({ violations: [], provenOptimal: "duals" in plan });
  });

  test("is solved to the same cost, in a plan that survives JSON", async () => {
    const fresh = await solve(problem);
    expect(fresh.cost).toBeCloseTo(plan.cost, 6);
    expect(JSON.parse(JSON.stringify(fresh))).toStrictEqual(fresh);
    expect(fitsPlan(fresh)).toBe(true);
  });

  test("fits the JSON Schemas, which refuse an unknown field and a later version", () => {
    expect([fitsProblem(problem), fitsPlan(plan)]).toEqual([true, true]);
    expect([fitsProblem({ ...problem, spaec: {} }), fitsProblem({ ...problem, version: 3 })]).toEqual([false, false]);
    expect(fitsPlan({ ...plan, status: "best" })).toBe(false);
  });
});

test("every field in the JSON Schemas is in some fixture", () => {
  const entriesIn = (value) =>
    Object.entries(value instanceof Object ? value : {}).flatMap((entry) => [entry, ...entriesIn(entry[1])]);
  const saved = entriesIn(SAVED.map((name) => [json(`${name}.problem.json`), json(`${name}.plan.json`)]));
  const schemas = entriesIn([json("dist/schema/problem.json"), json("dist/schema/plan.json")]);
  const fields = schemas.flatMap(([key, value]) => (key === "properties" ? Object.keys(value) : []));
  expect(fields).toContain("skipCost");
  expect(fields.filter((field) => !saved.some(([key]) => key === field))).toEqual([]);
});

test("the problem schema looks inside large arrays", () => {
  expect(fitsProblem({ kind: "tour", stops: [[60, 10]] })).toBe(false);
  expect(fitsProblem({ kind: "tour", space: { matrix: [[0, -3]] } })).toBe(false);
});

test("the problem schema holds the newer fields of a stop to their types only in version 2", () => {
  const problem = { kind: "schedule", stops: [{ x: 0, y: 0, skills: "my own" }], agents: [{ start: "any" }] };
  expect([fitsProblem(problem), fitsProblem({ ...problem, version: 2 })]).toEqual([true, false]);
});
