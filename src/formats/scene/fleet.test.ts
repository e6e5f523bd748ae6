import { describe, expect, test } from "vitest";
import { schedule, tour, verify } from "../../index.ts";
import { readProblem } from "../index.ts";
import { fixture, messageOf, problemOf } from "../testing.ts";

const HOUR = 3600;
const [NORTH, SOUTH] = [
  { lat: 1, lon: 0 },
  { lat: -1, lon: 0 },
];
const ORDERS = `name,type,lat,lon,weight_kg,volume_m3,Skills,Needs tail lift,Driver
North,depot,1,0,,,,,
South,depot,-1,0,,,,,
A,,0,1,120,0.5,Fridge; ADR,no,
B,,0,2,80,1,,yes,Van`;

describe("a row for each vehicle", () => {
  test("every rule", async () => {
    const fleet = `Vehicle,Start depot,End,Shift start,Shift end,Max weight (t),Max volume (l),Skills,Tail lift,Lunch break,Break duration,Reload time,Max stops,Max km,Max hours,Fixed cost,Cost per km,Cost per hour,Speed,Count
Truck,north,South,06:00,15:00,3.5,18000,fridge;adr,yes,11:30-13:30,45,20,25,300,8,90,0.5,36,36,2
Van,South,any,08:00,,0.9,,,yes,,,,,,,,0.25,,,`;
    const file = await readProblem(ORDERS, { fleet });
    expect(file.problem).toEqual({
      kind: "schedule",
      version: 2,
      stops: [
        { lat: 0, lon: 1, load: [120, 0.5], skills: ["fridge", "adr"] },
        { lat: 0, lon: 2, load: [80, 1], skills: ["tail lift"], agents: [1] },
      ],
      agents: [
        {
          start: NORTH,
          end: SOUTH,
          count: 2,
          shift: [6 * HOUR, 15 * HOUR],
          capacity: [3500, 18],
          speed: 10,
          skills: ["fridge", "adr", "tail lift"],
          breaks: [{ window: [11.5 * HOUR, 12.75 * HOUR], duration: 2700 }],
          reloads: [{ at: NORTH, service: 1200 }],
          maxStops: 25,
          maxDistance: 300_000,
          maxDuration: 8 * HOUR,
          costs: { fixed: 90, travel: 0, distance: 0.0005, duration: 0.01 },
        },
        {
          start: SOUTH,
          end: "any",
          count: 1,
          shift: [8 * HOUR, Infinity],
          capacity: [900, 2],
          speed: 30 / 3.6,
          skills: ["tail lift"],
          costs: { travel: 0, distance: 0.00025 },
        },
      ],
    });
    expect(file).toMatchObject({ agentNames: ["Truck", "Van"], depotNames: ["North", "South"], distanceUnit: "m" });
    expect(file.unit).toBeUndefined();
    const near = await problemOf(
      ORDERS.replace(/,(-?[12]),/g, (_, degrees) => `,${degrees / 100},`),
      { fleet },
    );
    const plan = schedule(near);
    expect([plan.routes.map(({ agent }) => agent), verify(near, plan).ok]).toEqual([[0, 1], true]);
  });

  const plain = "name,lat,lon,TOTAL_WEIGHT_KG\nDepot,1,0,\nA,0,1,5";
  test.each([
    "VEHICLE_NUMBER,VEHICLE_CODE,VEHICLE_TOTAL_WEIGHT_KG,VEHICLE_AVAILABLE_TIME_FROM_MIN,VEHICLE_AVAILABLE_TIME_TO_MIN,RESULT_VEHICLE_DRIVING_WEIGHT_KG\n4,V1,900,480,1020,350",
    "vehicle_id,capacity_kg,start_time,end_time,status\nV1,900,08:00,17:00,active",
    "Our vans\n\nName;Payload;Working hours\nV1;900;8-17",
    "id,capacity,depot_lat,depot_lon,time_window\nV1,900,1,0,08:00-17:00",
    "driver_name,max_load,start_lat,start_lng,Departure,Return time\nV1,900,1,0,08:00,17:00",
    '{"vehicles":[{"id":"V1","capacity":900,"shift":["08:00","17:00"]}]}',
  ])("%j", async (fleet) => {
    const { problem, agentNames } = await readProblem(plain, { fleet, speed: 36 });
    expect([problem, agentNames]).toEqual([
      {
        kind: "schedule",
        stops: [{ lat: 0, lon: 1, load: 5 }],
        agents: [{ start: NORTH, count: 1, shift: [8 * HOUR, 17 * HOUR], capacity: 900, speed: 10 }],
      },
      ["V1"],
    ]);
  });

  test.each([
    [plain, "name,depot\nV1,Yard", /^options\.fleet, line 2, column "depot": expected the name of a place/],
    [plain, "name,shift\nV1,14:00-13:00", /^options\.fleet, line 2, column "shift": .* ends before it starts/],
    [plain, "name,Check\nV1,07:30", /^options\.fleet, header: column "Check" holds times.*fleetColumns/],
    [plain, "name,earliest start,latest start\nV1,07:00,08:00", /column "latest start" holds times/],
    [plain, "name,kg\nV1,NaN\nV2,900", /line 2, column "kg": expected a load/],
    [plain, "name,pallets\nV1,4", /is "pallets" the limit on "TOTAL_WEIGHT_KG"/],
    [plain, "name,break (min)\nV1,30", /when is the break/],
    [ORDERS, "name\nVan", /does it leave from "North" or "South"/],
    [ORDERS, "name,depot\nBike,North", /^line 5, column "Driver": the fleet has no "van"/],
  ])("%#: %j with %j is refused", async (text, fleet, message) => {
    expect(await messageOf(text, { fleet })).toMatch(message);
  });

  test("a vehicle that is not available is left out, and one need not return", async () => {
    const fleet = "name,status,return to depot\nA,active,no\nB,in maintenance,yes\nC,,yes";
    const { problem, agentNames } = await readProblem(plain, { fleet });
    expect([agentNames, problem.agents.map(({ end }) => end)]).toEqual([
      ["A", "C"],
      ["any", undefined],
    ]);
  });

  test("a break's latest start is not its end", async () => {
    const fleet = "name,break earliest start,break latest start,break duration\nA,12:00,13:00,30";
    expect((await problemOf(plain, { fleet })).agents[0].breaks).toEqual([
      { window: [12 * HOUR, 13 * HOUR], duration: 1800 },
    ]);
  });

  test("skills with no fleet are named", async () => {
    expect((await readProblem(ORDERS)).notes.join()).toMatch(
      '"Skills" and "Needs tail lift" can be kept only with a `fleet`',
    );
  });

  test("depots from a table of their own, each serving its stops", async () => {
    const depots = "depot_id,lat,lon,opens,closes\nN,1,0,07:00,16:00\nS,-1,0,,";
    const { agents, stops } = await problemOf("name,lat,lon,depot\nA,0,1,S\nB,0,2,", { depots, speed: 36 });
    expect(agents).toEqual([
      { start: NORTH, count: 1, shift: [7 * HOUR, 16 * HOUR], speed: 10 },
      { start: SOUTH, count: 1, speed: 10 },
    ]);
    expect(stops.map(({ agents }) => agents)).toEqual([[1], undefined]);
  });
});

describe("a matrix beside the stops", () => {
  const stops = "id,name,window\nc2,Mill,09:00-09:05\nc1,Dock,08:00-08:30";

  test.each([
    [",Depot,Dock,Mill\nDepot,0,10,20\nDock,10,0,15\nMill,20,15,0", {}],
    ["seconds,c1,depot,c2\nc1,0,600,900\ndepot,600,0,1200\nc2,900,1200,0", {}],
    ["0,20,10\n20,0,15\n10,15,0", {}],
    ["from,to,distance_km,travel_time_min\nDepot,Dock,1,10\nDepot,Mill,2,20\nDock,Mill,3,15", {}],
    ["0,10,5\n10,0,7.5\n5,7.5,0", { matrixUnit: "km" }],
    ['{"code":"Ok","durations":[[0,1200,600],[1200,0,900],[600,900,0]]}', {}],
  ])("%j", async (matrix, options) => {
    const [{ visits }] = schedule(await problemOf(stops, { matrix, shift: "08:00", ...options })).routes;
    expect(visits.map(({ stop, arrive }) => [stop, Math.round(arrive / 60) - 480])).toEqual([
      [1, 10],
      [0, 25],
    ]);
  });

  test("a place that it lacks is named", async () => {
    const matrix = ",Depot,Dock,Quay,Yard\nDepot,0,1,1,1\nDock,1,0,1,1\nQuay,1,1,0,1\nYard,1,1,1,0";
    expect(await messageOf(stops, { matrix })).toBe('options.matrix: has no place named "Mill"');
  });

  test("a tour keeps its positions", async () => {
    const file = await readProblem("name,x,y\nPier,1,1\nQuarry,2,2\nMill,0,0", { matrix: fixture("travel.csv") });
    expect([file.problem.stops, file.positions[0]]).toEqual([[1, 2, 0], { x: 0, y: 0 }]);
  });
});

test("a list of pairs with gaps says how to read it as a network", async () => {
  const star = "from,to,cost\nHub,A,1\nHub,B,2\nHub,C,3";
  const file = await readProblem(star, { kind: "tour" });
  expect([tour(file.problem).status, file.notes.join()]).toEqual([
    "infeasible",
    expect.stringContaining('format: "edges"'),
  ]);
  expect(tour(await problemOf(star, { format: "edges" })).cost).toBe(12);
  expect(tour(await problemOf("from,to,cost,one way\nA,B,1,yes\nB,A,5,no", { format: "edges" })).cost).toBe(6);
});

test("a time of service that an order's lines repeat at one place counts once", async () => {
  const rows = ["Depot,,0,0,", "A,7,1,0,10", "A,7,1,0,10", "B,7,2,0,10", "C,8,3,0,5", "C,8,3,0,15", "C,9,3,0,5"];
  const { problem, notes } = await readProblem(`name,order no,x,y,service\n${rows.join("\n")}`);
  expect(problem.stops.map(({ service }) => service)).toEqual([0, 10, 10, 5, 15, 5]);
  expect(notes).toContainEqual(expect.stringMatching(/counts once/));
});

test.each([
  ["skills", "Tail-lift", "Fridge,Tail lift\nBlue,yes,no\nRed,no,yes"],
  ["Needs tail lift", "yes", "Equipment\nBlue,fridge\nRed,Tail-lift"],
])("a list of skills meets columns of yes and no: %s", async (heading, cell, fleet) => {
  const { stops, agents } = await problemOf(`name,x,y,${heading}\nDepot,0,0,\nA,1,0,${cell}`, {
    fleet: `Van,${fleet}`,
  });
  expect(stops[0].skills).toEqual(["tail-lift"]);
  expect(agents.map(({ skills = [] }) => skills.includes("tail-lift"))).toEqual([false, true]);
});

test("one misspelt depot does not free every stop from its own", async () => {
  const stops = "name,x,y,Depot\nNorth,0,0,\nSouth,9,0,\nA,1,0,North\nB,2,0,Sooth";
  expect(await messageOf(stops, { fleet: "Van,Depot\nBlue,North\nRed,South" })).toMatch(/^line 5.*"Sooth"/);
});
