/** Units in headings, cells and titles, across the stops, the fleet and the matrix. */
import { expect, test } from "vitest";
import { schedule } from "../../index.ts";
import { formatPhrase } from "../../render/figures.ts";
import { readProblem } from "../index.ts";
import { messageOf, problemOf } from "../testing.ts";

const stops = (heading, cell) => `name|lat|lon|${heading}\nDepot|0|0|\nA|0|1|${cell}`;

test.each([
  ["weight", "300 kg", "payload\nA|1.2 t\nB|800 kg", [1200, 800]],
  ["weight (kg)", "300", "payload (t)\nA|1.2\nB|800 kg", [1200, 800]],
  ["weight (grams)", "300", "capacity (kg)\nA|50", [50_000]],
  ["weight (oz)", "300", "capacity (lb)\nA|2", [32]],
  ["volume", "0.5 m3", "capacity (l)\nA|1500", [1.5]],
  ["volume (l)", "3", "capacity (gal)\nA|1000", [3785.411784]],
])("a load under %s limited by another unit", async (heading, cell, fleet, capacities) => {
  const { agents } = await problemOf(stops(heading, cell), { fleet: `van|${fleet}` });
  expect(agents.map(({ capacity }) => capacity)).toEqual(capacities);
});

test("a capacity with a unit is converted to the cells', and one of another measure is refused", async () => {
  expect((await problemOf(stops("weight", "300 kg"), { capacity: "1.2t" })).agents[0].capacity).toBe(1200);
  expect(await messageOf(stops("weight", "300 kg"), { fleet: "van|capacity\nA|4 m3" })).toMatch(/such as kg/);
  const { notes } = await readProblem(stops("weight", "3"), { fleet: "van|payload (t)\nA|4" });
  expect(notes).toContain('"weight" names no unit, so it is read in t, like its limit.');
});

test.each([
  ["max distance", "100 mi", { maxDistance: expect.closeTo(160_934.4) }],
  ["max distance (miles)", "100", { maxDistance: expect.closeTo(160_934.4) }],
  ["speed", "45 mph", { speed: expect.closeTo(20.1168) }],
  ["speed (m/s)", "10", { speed: 10 }],
  ["shift length", "7.5", { maxDuration: 27_000 }],
  ["shift length", "450", { maxDuration: 27_000 }],
  ["cost per 100 km", "50", { costs: { distance: 0.0005 } }],
  ["Hours", "8", { maxDuration: 28_800 }],
  ["€/km|€/h", "0.5|36", { costs: { travel: 0, distance: 0.0005, duration: 0.01 } }],
])("a vehicle's %s of %s", async (heading, cell, rules) => {
  expect((await problemOf(stops("load", 1), { fleet: `van|${heading}\nA|${cell}` })).agents[0]).toMatchObject(rules);
});

const VISITS = "name,window\nDepot,08:00-17:00\nA,09:00-10:00";

test.each([
  [",Depot,A\nDepot,0,12 km\nA,12 km,0", "km", 12],
  ["Distances in miles\n,Depot,A\nDepot,0,12\nA,12,0", "mi", 12],
  ["The depot's times at rush hour\n,Depot,A\nDepot,0,12\nA,12,0", "min", 12],
  [",Depot,A\nDepot,0:00,1:05\nA,12 min,0:00", "s", 3900],
  ["from,to,duration\nDepot,A,1 hour 5 mins\nA,Depot,00:12:00", "s", 3900],
  ["Origin ID,Destination ID,Total_TravelTime,Total_Kilometers\nDepot,A,12,7\nA,Depot,13,7", "min", 12],
  ["from,to,duration,distance\nDepot,A,12 mins,7 km\nA,Depot,13 mins,7 km", "min", 12],
])("the unit of the matrix %j", async (matrix, unit, leg) => {
  const file = await readProblem(VISITS, { matrix });
  expect([file.unit, file.problem.space.matrix[0][1]]).toEqual([unit, leg]);
});

test.each(["Distance,Depot,A\nDepot,0,12\nA,12,0", "InputID,TargetID,Distance\nDepot,A,12\nA,Depot,12"])(
  "distances with no unit are never taken for minutes",
  async (matrix) => {
    expect(await messageOf(VISITS, { matrix })).toMatch(/holds distances.*matrixUnit/);
    expect((await readProblem(VISITS, { matrix, matrixUnit: "km" })).unit).toBe("km");
  },
);

test("a reason names the kind of load by its heading", async () => {
  const file = await readProblem(stops("Weight (kg)|Pallets", "10|3"), { capacity: "weight=50,pallets=2" });
  const [{ reason, reasonParts }] = schedule(file.problem).skipped;
  expect(reason).toContain("3 of kind 1");
  expect(formatPhrase(reasonParts, file)).toContain('3 of "Pallets"');
});

test("a speed is refused beside a matrix of times", async () => {
  expect(await messageOf(VISITS, { matrix: "min,Depot,A\nDepot,0,5\nA,5,0", speed: 30 })).toMatch(/give the times/);
});
