/** Tables of orders as planners' templates, public data sets and business systems lay them out. */
import { describe, expect, test } from "vitest";
import { schedule } from "../../index.ts";
import { readProblem } from "../index.ts";
import { messageOf, problemOf, refusal } from "../testing.ts";

const HOUR = 3600;

/** A depot and one stop on the globe, whose further cells are `cells`. */
const table = (headings, cells) => `name|lat|lon|${headings}\nDepot|0|0\nA|0|1|${cells}`;

async function rulesOf(headings, cells, options?) {
  const [{ lat: _, lon: __, ...rules }] = (await problemOf(table(headings, cells), options)).stops;
  return rules;
}

describe("with no verb", () => {
  test.each([
    ["order_start_time|order_end_time", "2026-03-02T09:00:00|2026-03-02T11:00:00"],
    ["Open_From|Open_To", "09:00|11:00"],
    ["Deliver from|Deliver by", "9am|11am"],
    ["CUSTOMER_TIME_WINDOW_FROM_MIN|CUSTOMER_TIME_WINDOW_TO_MIN", "540|660"],
    ["timewindowstart|timewindowend", "09:00|11:00"],
    ["TWStart1|TWEnd1", "9|11"],
    ["Time window from|Time window to", "09:00|11:00"],
    ["Earliest Arrival Time|Latest Arrival Time", "9:00 AM|11:00 AM"],
    ["earliest_start|latest_start", "540|660"],
    ["earliest_delivery_minutes|latest_delivery_minutes", "540|660"],
    ["READY TIME|DUE DATE", "540|660"],
    ["tw_early|tw_late", "540|660"],
    ["window_start_sec|window_end_sec", "32400|39600"],
    ["start_hour|end_hour", "9|11"],
    ["Not before|Not after", "09:00|11:00"],
    ["No earlier than|No later than", "09:00|11:00"],
    ["completeAfter|completeBefore", "3/2/2026 9:00|3/2/2026 11:00"],
    ["slot_begin|slot_finish", "2026-03-02 09:00:00+01|2026-03-02 11:00:00+01"],
    ["Lieferzeitfenster von|Lieferzeitfenster bis", "09:00|11:00"],
    ["Heure début|Heure fin", "9h00|11h00"],
    ["Ventana horaria inicio|Ventana horaria fin", "09:00|11:00"],
    ["Requested delivery slot", "09:00 - 11:00"],
    ["time_window", "(540, 660)"],
    ["Appt Start|Appt End", "0900|1100"],
    ["Preferred Time", "9-11"],
    ["delivery_time", "Morning (9am-11am)"],
    ["time_window_start|time_window_end", "07-08 09:00:00|07-08 11:00:00"],
    ["Open|Close|Days open", "9am|11am|5"],
    ["created_at|Order Time|due_date|from|to|ETA", "2026-03-01 16:00|16:00|2026-03-02|09:00|11:00|10:10"],
  ])("%j is a window", async (headings, cells) => {
    expect(await rulesOf(headings, cells)).toEqual({ window: [9 * HOUR, 11 * HOUR] });
  });

  test.each([
    ["CUSTOMER_DELIVERY_SERVICE_TIME_MIN", "10"],
    ["service_duration_s", "600"],
    ["Estimated time at stop (minutes)", "10"],
    ["unloadingTime", "00:10:00"],
    ["Stop Duration", "10"],
    ["servicetime|Service level|travel_time_min|Service area code", "10|2|35|7"],
    ["Tiempo de servicio", "10"],
  ])("%j is a time of service", async (headings, cells) => {
    expect(await rulesOf(headings, cells)).toEqual({ service: 600 });
  });

  test.each([
    ["TOTAL_WEIGHT_KG", "6"],
    ["NUMBER_OF_ARTICLES|TOTAL_WEIGHT_KG|TOTAL_VOLUME_M3", "40|6|0.2"],
    ["No. of boxes|Box number", "6|17"],
    ["Order Qty|Unit price|Weight per box", "6|9.99|2"],
    ["shipment_size.units", "6"],
    ["Package Weight (lbs)|Package ID|COD amount", "6|1001|250"],
    ["Load #1", "6"],
    ["Lieferung|Bruttogewicht", "80001234|6"],
    ["DeliveryQuantities", "6"],
    ["Gewicht in kg", "6"],
    ["demand_units", "6"],
  ])("%j is a load", async (headings, cells) => {
    expect(await rulesOf(headings, cells)).toEqual({ load: 6 });
  });

  test.each([
    ["population|elevation|postcode|House no|phone", "1200|35|2311|12-14|555-1234"],
    ["time", "2026-03-02T09:00:00Z"],
    ["last_updated|Order Date", "2026-03-02 09:00|2026-03-01 16:42:07"],
    ["capacity|type", "25|park"],
  ])("%j leaves a tour", async (headings, cells) => {
    expect((await problemOf(table(headings, cells))).kind).toBe("tour");
  });

  test.each([
    ["Appointment", "09:30", /column "Appointment" holds times.*open=4.*ignore=4/],
    ["Deliver from|Cut", "09:00|2026-03-02 11:00", /column "Cut" holds times/],
    ["window|Lunch break", "8:00-17:00|12:00-13:00", /column "Lunch break" holds times/],
    ["store_open|delivery_from", "08:00|09:00", /could each be the open/],
    ["tw_a|tw_b", "100|200", /column "tw_a" holds times/],
    ["Dock from|Dock to|kg", "900|1100|4", /column "Dock from" holds times/],
    ["max_delivery_time", "120", /column "max_delivery_time" holds times/],
    ["Hours", "Mon-Fri 9am-5pm", /column "Hours" holds times/],
    ["Time Window", "Morning", /found "Morning"; columns: "ignore=4"/],
  ])("%j is refused by name", async (headings, cells, message) => {
    expect(await messageOf(table(headings, cells))).toMatch(message);
  });
});

test.each([
  ["name,x,y,Open_From,Open_To\ndepot,0,0,,\nA,10,0,09:00,09:10\nB,-10,0,09:00,09:10", {}, null],
  ["name,x,y,TOTAL_WEIGHT_KG\ndepot,0,0,0\nA,10,0,6\nB,20,0,6", { agents: 2, capacity: 10 }, 60],
  ["name,x,y,type,quantity\nyard,0,0,depot,0\nA,10,0,pickup,5\nB,20,0,delivery,5", { capacity: 5 }, 40],
  ["order id,x,y,kg\n1,10,0,3\n1,-10,0,3\n2,10,0,3\n2,-10,0,3", { depot: "0,0", agents: 2, capacity: 6 }, 80],
  ["name,x,y,type\nyard,0,0,depot\nA,10,0,stop\ngarage,20,0,end", { kind: "schedule" }, 20],
])("%j with %j costs %j", async (text, options, cost) => {
  expect(schedule(await problemOf(text, options)).cost).toBe(cost);
});

test("the fleet, its depot and its shift may be repeated on every row", async () => {
  const head =
    "instance_id,num_vehicles,vehicle_capacity,depot_x,depot_y,shift_start,shift_end,speed,order_id,x,y,demand,ready_time,due_time,service_time";
  const file = await readProblem(
    `${head}\ns,2,175,14,14,480,1020,0.6,1,11,17,7,612,913,9\ns,2,175,14,14,480,1020,0.6,2,19,8,3,500,700,5`,
  );
  expect(file.problem).toEqual({
    kind: "schedule",
    stops: [
      { x: 11, y: 17, window: [612, 913], service: 9, load: 7 },
      { x: 19, y: 8, window: [500, 700], service: 5, load: 3 },
    ],
    agents: [{ start: { x: 14, y: 14 }, count: 2, shift: [480, 1020], capacity: 175, speed: 0.6 }],
  });
  expect(file.names).toEqual(["1", "2"]);
});

test("ranges within the first row's are refused as windows under any heading", async () => {
  expect(await messageOf("x,y,demand,e,l\n0,0,0,0,900\n1,1,3,100,200\n2,2,4,50,80")).toMatch('column "e" holds times');
});

test("a capacity that differs from stop to stop is no vehicle's", async () => {
  const { agents } = await problemOf("bin,x,y,capacity_liters,waste_kg\na,1,1,1100,50\nb,2,2,660,20");
  expect(agents[0].capacity).toBeUndefined();
});

describe("where no row is the depot", () => {
  const orders = "name,lat,lon,window\nA,1,1,09:00-10:00\nB,2,2,14:00-15:00";

  test("the first order is still served", async () => {
    expect((await problemOf(orders)).stops).toHaveLength(2);
  });

  test("the option gives its coordinates", async () => {
    const { agents, stops } = await problemOf(orders, { depot: "1.5, -0.25" });
    expect([agents[0].start, stops.length]).toEqual([{ lat: 1.5, lon: -0.25 }, 2]);
  });
});

describe("loads", () => {
  const orders = "name,x,y,Weight (kg),Volume (m3),Kisten\nDepot,0,0,,,\nA,1,0,120,0.5,3\nB,2,0,80,,4";

  test.each([
    [
      "weight=900,volume=4",
      [900, 4],
      [
        [120, 0.5],
        [80, 0],
      ],
    ],
    [
      { kisten: 30, weight: 900 },
      [30, 900],
      [
        [3, 120],
        [4, 80],
      ],
    ],
    ["1.2t", 1200, [120, 80]],
    [900, 900, [120, 80]],
  ])("a capacity of %j", async (capacity, limit, loads) => {
    const { agents, stops, version } = await problemOf(orders, { capacity });
    expect([agents[0].capacity, stops.map(({ load }) => load), version]).toEqual([limit, loads, undefined]);
  });

  test("a limit on nothing is refused, and a load with no limit is named", async () => {
    expect(await messageOf(orders, { capacity: "pallets=4" })).toMatch(/^options\.capacity: no column holds "pallets"/);
    expect((await readProblem(orders, { capacity: 900 })).notes.join()).toMatch('Nothing limits "Volume (m3)"');
  });

  test.each([
    "name,x,y,type,quantity\nyard,0,0,depot,0\nA,10,0,pickup,5\nB,20,0,delivery,4",
    "name,x,y,Order type,Boxes\nDepot,0,0,,\nA,10,0,P,5\nB,20,0,D,4",
    "name,x,y,delivery_qty,pickup_qty\nDepot,0,0,,\nA,10,0,,5\nB,20,0,4,0",
    "name,x,y,delivery,pickup\nDepot,0,0,,\nA,10,0,,5\nB,20,0,4,0",
  ])("collections in %j", async (text) => {
    expect(await problemOf(text, { capacity: 5 })).toMatchObject({
      version: 2,
      stops: [{ collect: 5 }, { load: 4 }],
    });
  });
});

describe("orders", () => {
  test("the lines of one order stay together", async () => {
    const text = "Order No,Item,x,y,Qty\nSO-1,nuts,1,0,2\nSO-2,nuts,2,0,1\nSO-1,bolts,1,0,3";
    expect((await problemOf(text, { depot: "0,0" })).together).toEqual([[0, 2]]);
    expect((await problemOf(text, { depot: "0,0", columns: "order=" })).together).toBeUndefined();
  });

  test("a turn on a route is no order", async () => {
    expect((await problemOf("order,x,y,qty\n1,1,0,2\n2,2,0,1\n1,3,0,3")).together).toBeUndefined();
  });

  test.each([
    "shipment_id,type,x,y,load\n,depot,0,0,\n7,delivery,2,0,-3\n7,pickup,1,0,3",
    "Order ID,Order type,x,y,Load,Related order\n,Depot,0,0,,\nb,D,2,0,3,a\na,P,1,0,3,",
  ])("a pickup and its delivery in %j", async (text) => {
    const { stops, shipments } = await problemOf(text);
    expect([stops, shipments]).toEqual([
      [
        { x: 2, y: 0 },
        { x: 1, y: 0 },
      ],
      [{ pickup: 1, delivery: 0, load: 3 }],
    ]);
  });

  test("both ends on one row", async () => {
    const head =
      "id,pickup_address,pickup_lat,pickup_lng,pickup_from,pickup_to,dropoff_address,dropoff_lat,dropoff_lng,deadline,weight,service";
    const text = `${head}\n1,Mill,1,1,08:00,09:00,Dock,2,2,12:00,5,10\n2,,,,,,Park,3,3,13:00,2,10`;
    const file = await readProblem(text, { depot: "0,0" });
    expect(file.problem.stops).toEqual([
      { lat: 1, lon: 1, window: [8 * HOUR, 9 * HOUR], service: 600 },
      { lat: 2, lon: 2, window: [0, 12 * HOUR], service: 600 },
      { lat: 3, lon: 3, window: [0, 13 * HOUR], service: 600, load: 2 },
    ]);
    expect([file.problem.shipments, file.names]).toEqual([
      [{ pickup: 0, delivery: 1, load: 5 }],
      ["Mill", "Dock", "Park"],
    ]);
  });

  test("orders that all come from one place are loaded there", async () => {
    const { agents, stops } = await problemOf(
      "Store_Latitude,Store_Longitude,Drop_Latitude,Drop_Longitude\n1,1,2,2\n1,1,3,3",
    );
    expect([agents[0].start, stops.length]).toEqual([{ lat: 1, lon: 1 }, 2]);
  });
});

describe("a table that is not costs", () => {
  const addresses =
    "Customer,Street,House no,Postcode\nMill,Long Lane,12,2311\nDock,Quay Road,3,2312\nPark,Elm Row,48,2316";

  test.each([
    [
      "Shop,Pos A,Pos B\nMill,52.10,4.30\nDock,52.20,4.35\nPark,52.15,4.50",
      {},
      /which columns are the coordinates.*lat=2,lon=3/,
    ],
    ["Shop,N,E\nMill,41.9021,12.4964\nDock,45.4642,9.1900", {}, /which columns are the coordinates/],
    [addresses, {}, /addresses \("Street" and "Postcode"\) but no coordinates; .*geocoder/],
    [addresses, { kind: "assign" }, /but no coordinates/],
    ["Name,Delivery address,Boxes\nMill,12 Long Lane,3\nDock,3 Quay Road,4", {}, /but no coordinates/],
    ["Name,Address\nMill,12 Long Lane\nDock,3 Quay Road", { kind: "tour" }, /but no coordinates/],
    ["id,demand,ready_time,due_time\nA,3,0,100\nB,4,20,90\nC,1,5,70", {}, /there are stops.*`matrix`/],
    ["City,Population,Area\nA,120000,35\nB,90000,41\nC,45000,12", {}, /do not look like costs/],
  ])("%j with %j", async (text, options, message) => {
    expect(await messageOf(text, options)).toMatch(message);
  });

  test.each([
    "Worker,Loading,Packing,Service\nAnn,4,5,9\nBob,6,3,8\nCy,7,7,2",
    ",Baker Street,High Street\nVan 1,4.25,5.50\nVan 2,6.10,3.75\nVan 3,2.00,9.10",
  ])("%j is", async (text) => expect((await problemOf(text)).kind).toBe("assign"));
});

describe("the table as it was understood", () => {
  test.each([
    table("Deliver from|Deliver by|Wt (kg)|Remark", "09:00|11:00|4|side door"),
    "from_x,from_y,to_x,to_y,pickup_window,delivery_window,kg\n0,0,1,1,1-5,4-9,3\n2,2,3,3,1-6,4-8,2",
  ])("gives the options that read %j again", async (text) => {
    const { table: preview, problem } = await readProblem(text);
    const columns = preview.columns.flatMap(({ meanings }, column) =>
      (meanings.length > 0 ? meanings : ["ignore"]).map((meaning) => `${meaning}=${column + 1}`),
    );
    const unheaded = text.replace(/.*/, (header) => header.replace(/[^,|]+/g, (_, at) => `c${"z".repeat(at)}`));
    expect(await problemOf(unheaded, { columns: columns.join() })).toEqual(problem);
    expect(preview.rows).toHaveLength(2);
  });

  test("comes with a refusal", async () => {
    expect((await refusal("Shop,A,B\nMill,52.10,4.30\nDock,52.20,4.35")).table).toEqual({
      columns: ["Shop", "A", "B"].map((heading) => ({ heading, meanings: [] })),
      rows: [
        ["Mill", "52.10", "4.30"],
        ["Dock", "52.20", "4.35"],
      ],
    });
  });
});

describe("as people type and lay them out", () => {
  test.each([
    ["from|to", "31-Mar-25 09:00|31-Mar-25 11:00"],
    ["from|to", "Mar 31, 2025 9:00 AM|Monday, March 31, 2025 11:00 AM"],
    ["Tijdvenster van|Tijdvenster tot", "09:00|11:00"],
    ["window", "between 9 and 11am"],
    ["window", "von 9 bis 11 Uhr"],
    ["window", "entre 9h et 11h"],
  ])("%s: %s", async (headings, cells) => {
    expect(await rulesOf(headings, cells)).toEqual({ window: [9 * HOUR, 11 * HOUR] });
  });

  test.each([
    ["kg|Pickup", "3|TRUE"],
    ["kg|Pickup/Delivery", "3|Pickup"],
  ])("a pickup under %s", async (headings, cells) => {
    expect(await rulesOf(headings, cells)).toEqual({ collect: 3 });
  });

  test.each([
    "Customer,Lat,Lon,Time window,,Weight\n,,,From,To,kg",
    "Customer,Position,,Time window,,Weight\n,Lat,Lon,From,To,",
  ])("headings in two rows", async (header) => {
    const { problem, names } = await readProblem(`${header}\nDepot,0,0\nA,0,1,09:00,11:00,3`);
    expect([names, problem.stops]).toEqual([["A"], [{ lat: 0, lon: 1, window: [9 * HOUR, 11 * HOUR], load: 3 }]]);
  });

  test.each(["Report,North,April", "Customer:,Acme,,Route:,North"])(
    "the title %s is no row of headings",
    async (title) => {
      const { records } = await readProblem(`${title}\n,name,lat,lon,kg\n1,Depot,0,0\n2,A,0,1,3`);
      expect(records.columns).toEqual(["", "name", "lat", "lon", "kg"]);
    },
  );

  test("subtotals and footers are left out, but a place with no coordinates is not", async () => {
    const rows =
      "name,lat,lon,kg\nDepot,0,0,\nTotal,0,1,3\nNorth Total,,,3\nB,0,2,4\nTotal: 2 orders,,,7\nPrinted today";
    const { names, notes } = await readProblem(rows);
    expect(names).toEqual(["Total", "B"]);
    expect(notes).toContain("Lines 4, 6 and 7 are left out as totals or footers.");
    expect(await messageOf(`${rows}\nTotal Garage,,,1`)).toMatch(/^line 8/);
  });

  test.each([
    ["kg|Notes", "3|before 10:00\nB|0|2|4|ring twice", /"Notes" says "before 10:00" \(line 3\)/],
    ["kg|Order status", "3|Cancelled", /"Order status" says "Cancelled"/],
    ["kg|Delivery date", "3|March 31, 2025\nB|0|2|4|April 1, 2025", /has 2 dates/],
    ["open|close", "2025-03-31T07:00:00Z|11:00", /times are in UTC,/],
  ])("a note on %s", async (headings, cells, note) => {
    expect((await readProblem(table(headings, cells))).notes.join()).toMatch(note);
  });

  test("the unit of an address is no load", async () => {
    expect((await problemOf(table("Street|Unit", "Main 1|4"))).kind).toBe("tour");
  });

  test("a driver may be named by a code", async () => {
    const fleet = "Driver,External ID\nAnn,001\nBob,002";
    expect(await rulesOf("Assigned to", "002", { fleet })).toEqual({ agents: [1] });
  });

  test("orders from an API, nested and wrapped", async () => {
    const order = (name, lat, window?) => ({ customer: { name, address: { lat, lng: 1 } }, window });
    const orders = [order("Depot", 0), order("A", 1, { start: "09:00", end: "11:00" })];
    const { problem, names } = await readProblem(JSON.stringify({ count: 2, orders }));
    expect([names, problem.stops]).toEqual([["A"], [{ lat: 1, lon: 1, window: [9 * HOUR, 11 * HOUR] }]]);
  });

  test.each([
    ["Shop,A,B\nMill,60.1,10.2\nDock,60.4,11\nPark,59.9,10.5", "lat=2,lon=3"],
    ["Shop;Address;GPS N;GPS E\nMill;Main 1;49,4040;8,6650\nDock;Quay 2;49,4140;8,6750", "lat=3,lon=4"],
  ])("columns that look like angles are asked about", async (rows, remedy) => {
    expect(await messageOf(rows)).toContain(remedy);
  });
});
