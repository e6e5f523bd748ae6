import { describe, expect, test } from "vitest";
import { assign, schedule, tour } from "../../index.ts";
import { readPlan, readProblem, writePlan } from "../index.ts";
import { fixture } from "../testing.ts";
import { splitAtAntimeridian } from "./antimeridian.ts";

/** The text read, solved and written. */
async function written(text, format, options = {}, rules = {}) {
  const file = await readProblem(text, options);
  const plan = { tour, assign, schedule }[file.problem.kind]({ ...file.problem, ...rules });
  return writePlan(file, plan, format);
}

const OPEN = { end: "any" };

describe("CSV", () => {
  test("the user's rows in the new order, with every column, their separator and their decimal mark", async () => {
    const text = '\ufeffname;x;y;order;note\nÉ;0;0;a;\nfar;7,5;0;b;"x; ""y"""\nnear; 2,5 ;0;c\n';
    expect(await written(text, "csv", {}, OPEN)).toBe(
      '\ufeffname;x;y;order;note;plan_order;to_next\nÉ;0;0;a;;1;2,5\nnear;" 2,5 ";0;c;;2;5\nfar;7,5;0;b;"x; ""y""";3;\n',
    );
  });

  test.each([
    ["=1+1", `"'=1+1"`],
    ["+SUM(A1)", `"'+SUM(A1)"`],
    ["-2+3", `"'-2+3"`],
    ["-E1", `"'-E1"`],
    ["@a", `"'@a"`],
    [" =1", `"' =1"`],
    ["a;=1", '"a;=1"'],
    ["-33.5", "-33.5"],
    ["-1e-3", "-1e-3"],
    ["+44 20 7946", "+44 20 7946"],
    ["-33°30'", "-33°30'"],
  ])("the cell %j is written as %j", async (cell, expected) => {
    expect(await written(`x,y,=note\n-1,0,${cell}`, "csv")).toMatch(`x,y,"'=note",order,to_next\n-1,0,${expected},1,`);
  });

  test("a long table has each row once", async () => {
    const order = Array.from({ length: 600 }, (_, stop) => stop);
    const file = await readProblem(`x,y\n${order.map((x) => `${x},0`).join("\n")}`);
    expect(await writePlan(file, { order, legs: order.map(() => 1) }, "csv")).toBe(
      `x,y,order,to_next\n${order.map((x) => `${x},0,${x + 1},1\n`).join("")}`,
    );
  });

  test("problems with no rows of their own get an index, a name and their fields", async () => {
    expect(await written(fixture("travel.csv"), "csv")).toBe(
      "index,name,order,to_next\n0,Mill,1,5.5\n1,Pier,2,7\n2,Quarry,3,9.25\n",
    );
    const text = '{"stops":[{"x":0,"y":0,"id":"a"},{"x":3,"y":4,"tags":[1,2]}]}';
    expect(await written(text, "csv")).toBe('index,x,y,id,tags,order,to_next\n0,0,0,a,,1,5\n1,3,4,,"[1,2]",2,5\n');
  });

  test("a schedule has its depot, its times and its skipped stops", async () => {
    const text = "name,x,y,window,prize\nLate,90,0,8:00-8:10,1\nDepot,0,0,8:00-17:00,\nShop,30,0,9:00-10:00,";
    expect((await written(text, "csv")).split("\n")).toEqual([
      "name,x,y,window,prize,route,order,arrive,begin,leave,skipped,route_depart,route_return,route_distance",
      "Depot,0,0,8:00-17:00,,1,0,,,,,08:00:00,09:30:00,60",
      "Shop,30,0,9:00-10:00,,1,1,08:30:00,09:00:00,09:00:00,,08:00:00,09:30:00,60",
      expect.stringMatching(/^Late,90,0,8:00-8:10,1,,,,,,.+/),
      "",
    ]);
  });

  test("an assignment has both sides of each pair, and those left over", async () => {
    const options = { kind: "assign", target: "job,x,y\nP,3,4" };
    expect(await written("name,x,y\nA,90,0\nB,0,0", "csv", options)).toBe(
      "from_name,from_x,from_y,to_job,to_x,to_y,cost\nB,0,0,P,3,4,5\nA,90,0,,,,\n",
    );
  });

  test("a transport has amounts, and piles have their cells", async () => {
    const moves = [{ from: 1, to: 2, amount: 150 }];
    expect(await writePlan(await readProblem(fixture("tableau.csv")), { moves }, "csv")).toMatch(
      "from_index,from_name,to_index,to_name,amount,cost\n1,Dijon,2,Nantes,150,900\n",
    );
    const piles = await readProblem("0,150\n0,0", { kind: "transport" });
    expect(await writePlan(piles, { moves }, "csv")).toBe(
      "from_index,from_x,from_y,to_index,to_x,to_y,amount\n1,1,0,2,0,1,150\n",
    );
  });

  test.each(["places.csv", "deliveries.csv", "walk.gpx", "islands.geojson"])(
    "what is written from %s can be read again",
    async (name) => {
      const places = async (text) =>
        (await readProblem(text, { kind: "tour" })).problem.stops.map(({ lat, lon }) => [lat, lon]).sort();
      for (const format of ["csv", "geojson", "gpx"]) {
        expect(await places(await written(fixture(name), format))).toEqual(await places(fixture(name)));
      }
    },
  );
});

describe("a day with a reload and a break", () => {
  const orders = `name,lat,lon,window,kg,phone,"<i>note"
Depot,0,0,,,,
<b>A</b>,0,0.01,9:00-10:00,5,+31 20 555,"""><script>"
B,0,0.02,,4,,
Far,5,5,,1,,`;
  const fleet = "name,kg,count,reload,break\nVan,5,2,10,11:00-11:30";
  const visit = (stop, hour) => ({ stop, arrive: hour * 3600, start: hour * 3600, leave: hour * 3600 });
  const route = {
    agent: 0,
    visits: [visit(0, 9), visit(1, 12)],
    depart: 8 * 3600,
    finish: 13 * 3600,
    distance: 6672,
    breaks: [{ index: 0, after: 1, start: 11 * 3600, leave: 11.5 * 3600 }],
    reloads: [{ index: 0, after: 1, arrive: 10 * 3600, leave: 10.25 * 3600 }],
  };
  const plan = { routes: [route], skipped: [{ stop: 2, reason: "too far" }] };
  const day = async (format) => writePlan(await readProblem(orders, { fleet }), plan, format);

  test("the driver's page tells it in order, with the user's text as text", async () => {
    const page = await day("html");
    expect(
      page
        .slice(page.indexOf("<section"))
        .replace(/<small>.*?<\/small>/g, "")
        .replace(/(<[^>]*>|\s)+/g, " ")
        .trim(),
    ).toBe(
      [
        "Route 1, Van #1 2 stops 6.67 km 5 h 08:00 to 13:00",
        "08:00 Leave Depot Load 5 kg",
        "1 09:00 &lt;b&gt;A&lt;/b&gt; Window 09:00–10:00 Deliver 5 kg phone +31 20 555 &lt;i&gt;note &quot;&gt;&lt;script&gt; Navigate",
        "10:00 Reload Load 4 kg Leave 10:15 Navigate",
        "11:00 Break 30 min, until 11:30",
        "2 12:00 B Deliver 4 kg Navigate",
        "13:00 Back at Depot Navigate",
        "Not served 1 stop Far too far Navigate",
      ].join(" "),
    );
    expect(page).toContain('destination=0,0.01"');
    expect(page).toContain('href="tel:+3120555"');
  });

  test("the table has them after the stop that they follow, and the line passes the reload", async () => {
    expect(await day("csv")).toContain(
      ",1,Van #1,1,09:00:00,09:00:00,09:00:00,,reload 10:00:00 to 10:15:00; break 11:00:00 to 11:30:00,08:00:00,13:00:00,6.672\n",
    );
    const { geometry } = JSON.parse(await day("geojson")).features.at(-1);
    expect(geometry.coordinates.map(([lon]) => lon)).toEqual([0, 0.01, 0, 0.02, 0]);
  });
});

test("wrong arguments are refused", async () => {
  const file = await readProblem("x,y\n0,0");
  for (const given of [[], [file], [file, { order: 3 }, "csv"], [file, { order: [0] }, "pdf"], [{}, {}, "csv"]])
    await expect(writePlan(...given)).rejects.toMatchObject({ name: "WayfoldError" });
});

describe("GeoJSON", () => {
  test("the user's features come back in order, and the line is split at 180°", async () => {
    const { features } = JSON.parse(await written(fixture("islands.geojson"), "geojson", {}, OPEN));
    expect(features[0]).toMatchObject({
      id: "w",
      properties: { name: "West", tags: { reef: true }, order: 1 },
      geometry: { coordinates: [178, 0, 12] },
    });
    expect(features.slice(0, 3).map(({ geometry }) => geometry.coordinates[0])).toEqual([178, 179, -179]);
    expect(features[3].geometry).toEqual({
      type: "MultiLineString",
      coordinates: [
        [
          [178, 0],
          [179, 0],
          [180, 0],
        ],
        [
          [-180, 0],
          [-179, 0],
        ],
      ],
    });
    expect(features[3].properties.cost).toBeCloseTo(333_585, 0);
  });

  test.each([
    [
      [
        [-170, 0],
        [170, 0],
      ],
      [
        [
          [-170, 0],
          [-180, 0],
        ],
        [
          [180, 0],
          [170, 0],
        ],
      ],
    ],
    [
      [
        [170, 0],
        [-180, 5],
        [-170, 0],
      ],
      [
        [
          [170, 0],
          [180, 5],
        ],
        [
          [-180, 5],
          [-170, 0],
        ],
      ],
    ],
    [
      [
        [180, 5],
        [-170, 0],
      ],
      [
        [
          [-180, 5],
          [-170, 0],
        ],
      ],
    ],
    [
      [
        [135, 45],
        [-135, 45],
      ],
      [
        [
          [135, 45],
          [180, 54.7356103],
        ],
        [
          [-180, 54.7356103],
          [-135, 45],
        ],
      ],
    ],
    [[[1, 1]], []],
    [
      [
        [4.123456789012, 52.1],
        [4.2, 52.987654321098],
      ],
      [
        [
          [4.123456789012, 52.1],
          [4.2, 52.987654321098],
        ],
      ],
    ],
  ])("the line %j", (points, parts) => {
    expect(splitAtAntimeridian(points.map(([lon, lat]) => ({ lat, lon })))).toEqual(parts);
  });

  test("a matrix is drawn where its file says that the places are", async () => {
    const { features } = JSON.parse(await written(fixture("osrm.json"), "geojson", {}, OPEN));
    expect(features.at(-1).geometry.coordinates).toEqual([
      [10, 60],
      [10.01, 60],
    ]);
  });

  test("points of a plane are refused", async () => {
    await expect(written(fixture("points.csv"), "geojson")).rejects.toThrow(/need latitudes and longitudes/);
  });
});

test("GPX keeps text as text, closes a loop and writes no exponents", async () => {
  const text = await written('name,lat,lon\n"</name>&""\x07",1e-7,180\nB,1,1', "gpx");
  expect(text).toContain('<rtept lat="0.000000100000" lon="-180"><name>&lt;/name&gt;&amp;&quot;\ufffd</name></rtept>');
  expect(text.match(/<rtept/g)).toHaveLength(3);
  expect((await readProblem(text)).names).toEqual(['</name>&"\ufffd', "B"]);
});

test("a tour file and JSON read back as they were", async () => {
  const file = await readProblem(fixture("square.tsp"));
  const plan = tour(file.problem);
  expect(await readPlan(await writePlan(file, plan, "tour"))).toEqual({ order: plan.order });
  expect(await readPlan(await writePlan(file, plan, "json"))).toEqual(plan);
  await expect(written(fixture("costs.csv"), "tour")).rejects.toThrow('a .tour file cannot hold a plan for "assign"');
});

test("a waypoint's extensions go through, with their namespaces", async () => {
  const file = await readProblem(
    '<gpx xmlns:g="urn:a" xmlns:h="urn:b"><wpt lat="1" lon="2"/><wpt lat="1" lon="3"><extensions><g:Phone>5 &amp; 6</g:Phone></extensions></wpt></gpx>',
  );
  const gpx = await writePlan(file, { status: "optimal", cost: 2, bound: 2, order: [1, 0], legs: [1, 1] }, "gpx");
  expect(gpx).toMatch(/lon="3">.*<extensions xmlns:g="urn:a"><g:Phone>5 &amp; 6<\/g:Phone><\/extensions><\/wpt>/);
  expect((await readProblem(gpx)).records.extensions).toEqual([file.records.extensions[1], ""]);
});
