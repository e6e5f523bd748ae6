import { describe, expect, test } from "vitest";
import { schedule, tour } from "../../index.ts";
import { readProblem } from "../index.ts";
import { fixture, messageOf, problemOf } from "../testing.ts";

/** A fixture in JSON after `change`. */
function changed(name, change) {
  const json = JSON.parse(fixture(name));
  change(json);
  return JSON.stringify(json);
}

describe("GeoJSON", () => {
  test("heights, null geometry and properties, MultiPoint and bbox", async () => {
    expect(await readProblem(fixture("islands.geojson"))).toMatchObject({
      problem: {
        stops: [
          { lat: 0, lon: 178 },
          { lat: 0, lon: -179 },
          { lat: 0, lon: 179 },
        ],
      },
      names: ["West", "", ""],
      notes: ["Left out for having no point: 1 feature."],
    });
  });

  test("longitude comes first", async () => {
    const problem = await problemOf('{"type":"MultiPoint","coordinates":[[10,60],[11,60]]}');
    expect(tour(problem).legs[0]).toBeCloseTo(55_597, 0);
  });

  test.each([
    ['{"type":"Point","coordinates":[-33.9,151.2]}', /^geometry.coordinates\[1\]: .*swapped/],
    ['{"type":"Point","coordinates":[null,1]}', /^geometry.coordinates\[0\]: expected a longitude/],
    ['{"type":"LineString","coordinates":[[0,0],[1,1]]}', /has no Point or MultiPoint/],
    ['{"type":"Point","coordinates":[1,1],"crs":{"properties":{"name":"EPSG:3857"}}}', /^crs: .*EPSG:3857/],
  ])("%s is refused", async (text, message) => {
    expect(await messageOf(text)).toMatch(message);
  });
});

describe("GPX", () => {
  test("waypoints, named or not", async () => {
    expect(await readProblem(`\n${fixture("walk.gpx")}`)).toMatchObject({
      problem: {
        stops: [
          { lat: 60, lon: 10 },
          { lat: 60.5, lon: 11 },
          { lat: 59.5, lon: -10.25 },
        ],
      },
      names: ["Hut & well", "", "Tjørn <north>"],
    });
  });

  test("route points serve where there are no waypoints", async () => {
    const route = '<g:rte><g:rtept lat="1" lon="2"/></g:rte>';
    expect((await problemOf(`<g:gpx xmlns:g="urn:g">${route}</g:gpx>`)).stops).toEqual([{ lat: 1, lon: 2 }]);
    const { notes } = await readProblem(`<gpx><wpt lat="3" lon="4"/>${route}</gpx>`);
    expect(notes).toEqual(["The stops are the waypoints; left out: 1 route point."]);
  });

  test.each([
    ['<gpx>\n<wpt lat="" lon="1"/></gpx>', 'line 2, lat: expected a latitude in degrees, found ""'],
    ['<gpx>\n\n<wpt lat="1"/></gpx>', "line 3, lon: expected a longitude in degrees, found nothing"],
    ["<gpx>\n<wpt></gpx>", /^line 2: not valid XML/],
    ["<gpx/>", /has no waypoint/],
  ])("%j is refused", async (text, message) => {
    expect(await messageOf(text)).toMatch(message);
  });
});

describe("OSRM", () => {
  test("durations by default, distances on request", async () => {
    expect(await readProblem(fixture("osrm.json"))).toMatchObject({
      problem: {
        space: {
          matrix: [
            [0, 60.5],
            [null, 0],
          ],
        },
      },
      unit: "s",
      positions: [
        { lat: 60, lon: 10 },
        { lat: 60, lon: 10.01 },
      ],
    });
    expect(await readProblem(fixture("osrm.json"), { cost: "distance" })).toMatchObject({
      problem: {
        space: {
          matrix: [
            [0, 900],
            [null, 0],
          ],
        },
      },
      unit: "m",
    });
  });

  test("a table between other places suits only an assignment", async () => {
    const rectangle = '{"code":"Ok","durations":[[1,null,3]]}';
    expect(await problemOf(rectangle)).toEqual({ kind: "assign", costs: [[1, null, 3]] });
    expect(await messageOf(rectangle, { kind: "tour" })).toMatch(/the sources are not the destinations/);
    const square = changed("osrm.json", ({ destinations }) => destinations.reverse());
    expect(await messageOf(square, { kind: "tour" })).toMatch(/the sources are not the destinations/);
  });

  test("the server's error is passed on", async () => {
    expect(await messageOf('{"code":"NoTable","message":"No route"}')).toBe(
      'code: the server answered "NoTable", not "Ok": "No route"',
    );
  });
});

describe("VROOM", () => {
  test("jobs and vehicles on a matrix", async () => {
    const { problem, names, agentNames } = await readProblem(fixture("vroom.json"));
    expect(problem.stops).toEqual([
      {
        at: 2,
        service: 30,
        windows: [
          [0, 100],
          [500, 600],
        ],
        load: 2,
      },
      { at: 1, load: 3 },
    ]);
    expect(problem.agents).toEqual([{ start: 0, end: 0, shift: [0, 1000], capacity: 5 }]);
    expect([names, agentNames]).toEqual([["0", "Forge"], ["0"]]);
  });

  test("positions are longitude first, and a vehicle with no end stays out", async () => {
    const text = '{"vehicles":[{"id":1,"start":[10,60],"breaks":[]}],"jobs":[{"id":1,"location":[11,60],"setup":0}]}';
    expect(await problemOf(text, { speed: 36 })).toEqual({
      kind: "schedule",
      stops: [{ lat: 60, lon: 11 }],
      agents: [{ start: { lat: 60, lon: 10 }, end: "any", speed: 10 }],
    });
  });

  test("priority decides which jobs are served, before their number", async () => {
    const text = changed("vroom.json", ({ jobs }) =>
      jobs.push({ id: 9, location_index: 2, delivery: [5], priority: 1 }),
    );
    expect(schedule(await problemOf(text)).routes[0].visits.map(({ stop }) => stop)).toEqual([2]);
  });

  test.each([
    ["shipments", (json) => Object.assign(json, { shipments: [{}] })],
    ["jobs[0].setup", ({ jobs }) => Object.assign(jobs[0], { setup: 60 })],
    ["jobs[0].skills", ({ jobs }) => Object.assign(jobs[0], { skills: [1] })],
    ["jobs[1].pickup", ({ jobs }) => Object.assign(jobs[1], { pickup: [1] })],
    ["jobs[1].delivery", ({ jobs }) => Object.assign(jobs[1], { delivery: [1, 1] })],
    ["vehicles[0].breaks", ({ vehicles }) => Object.assign(vehicles[0], { breaks: [{}] })],
    ["vehicles[0].max_tasks", ({ vehicles }) => Object.assign(vehicles[0], { max_tasks: 0 })],
    ["vehicles[0].costs.fixed", ({ vehicles }) => Object.assign(vehicles[0], { costs: { fixed: 9 } })],
    ["vehicles[0].start", ({ vehicles }) => Object.assign(vehicles[0], { start_index: undefined })],
    ["vehicles[1].profile", ({ vehicles }) => vehicles.push({ ...vehicles[0], profile: "bike" })],
    ["matrices.car.costs", ({ matrices }) => Object.assign(matrices.car, { costs: [[0]] })],
    ["jobs[0].time_window", ({ jobs }) => Object.assign(jobs[0], { time_window: [0, 1] })],
    ["jobs[0].location_index", ({ jobs }) => Object.assign(jobs[0], { location_index: 3 })],
  ])("%s is refused by name", async (path, change) => {
    expect((await messageOf(changed("vroom.json", change))).split(": ")[0]).toBe(path);
  });
});
