/** The option `prove` on workers, so against the built package. */
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { schedule, solve, solveMany, tour, verify } from "../dist/index.js";
import { node, randomTour, scratchFolder } from "./support.ts";

const problem = randomTour(210);

test("solve, on one thread or several, and solveMany prove what the verb cannot", async () => {
  const plans = [
    await solve(problem, { prove: true }),
    await solve(problem, { prove: true, threads: 2, timeLimitMs: 50_000 }),
  ];
  for await (const plan of solveMany([problem, problem], { prove: true, threads: 1 })) plans.push(plan);
  expect(tour(problem).status).toBe("feasible");
  expect(verify(problem, plans[0]).violations).toEqual([]);
  for (const { status, cost } of plans) expect([status, cost]).toEqual(["optimal", expect.closeTo(plans[0].cost, 6)]);
});

test("the synchronous verbs refuse it with the remedy, and take prove: false", () => {
  expect(() => tour(problem, { prove: true })).toThrow(/options.prove: .*await solve/);
  expect(() => schedule({ stops: [], agents: [] }, { prove: true })).toThrow(/await solve/);
  expect(tour(randomTour(5), { prove: false }).status).toBe("optimal");
});

test("it conflicts with bound: false, and is idle where the method is exact", async () => {
  await expect(solve(problem, { prove: true, bound: false })).rejects.toThrow(/bound: false/);
  expect(await solve({ kind: "assign", costs: [[2]] }, { prove: true })).toMatchObject({ status: "optimal", cost: 2 });
});

test("without HiGHS, the plan comes with the default bound and a note", () => {
  const folder = scratchFolder();
  cpSync("dist", folder, { recursive: true, filter: (path) => !/types|playground|cli/.test(path) });
  cpSync("package.json", join(folder, "package.json"));
  rmSync(join(folder, "highs.js"));
  const code = `import { solve } from "${pathToFileURL(join(folder, "index.js"))}";
    console.log(JSON.stringify(await solve(${JSON.stringify(problem)}, { prove: true })));`;
  const { notes, ...plan } = JSON.parse(node(["--input-type=module", "-e", code]).stdout);
  expect(plan).toEqual(tour(problem));
  expect(notes).toEqual([expect.stringContaining("could not be loaded")]);
});

/** Routes so long that no proof of it ends. */
const longRoutes = {
  kind: "schedule",
  stops: randomTour(150).stops.map((stop, index) => ({ ...stop, load: 1 + (index % 9) })),
  agents: [{ start: randomTour(1).stops[0], capacity: 300, count: 3 }],
};

test("a schedule's proof reports its bound as it rises, and an abort keeps that", async () => {
  const { bound: usual } = schedule(longRoutes);
  const stop = new AbortController();
  const bounds = [];
  const onProgress = ({ bound }) => {
    bounds.push(bound);
    if (bound > usual) stop.abort();
  };
  const plan = await solve(longRoutes, { prove: true, signal: stop.signal, onProgress });
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  expect(plan.status).toBe("feasible");
  expect(plan.bound).toBeGreaterThan(usual);
  expect(verify(longRoutes, plan).violations).toEqual([]);
});

test("a schedule's proof that cannot end in its time limit says so", async () => {
  const plan = await solve(longRoutes, { prove: true, timeLimitMs: 2000 });
  expect(plan).toMatchObject({ status: "feasible", notes: [expect.stringContaining("within the time limit")] });
  expect(verify(longRoutes, plan).violations).toEqual([]);
});
