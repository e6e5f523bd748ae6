import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { FORMATS, MAX_BYTES, readPlan, readProblem } from "./index.ts";
import { fixture, messageOf, problemOf, refusal } from "./testing.ts";

describe("detection", () => {
  const samples = {
    json: "problem.json",
    csv: "places.csv",
    geojson: "islands.geojson",
    gpx: "walk.gpx",
    kml: "places.kml",
    svg: "inkscape.svg",
    gbfs: "stations.gbfs.json",
    osrm: "osrm.json",
    valhalla: "valhalla.json",
    google: "google.json",
    vroom: "vroom.json",
    map: "cave.txt",
    movingai: "yard.map",
    tiled: "room.tmx",
    tsplib: "square.tsp",
    vrplib: "vans.vrp",
    solomon: "solomon.txt",
    lilim: "lilim.txt",
    sartori: "sartori.txt",
    cordeau: "cordeau.txt",
    orienteering: "orienteering.txt",
    tsptw: "tsptw.txt",
    orlib: "orlib.txt",
  };

  test.each(FORMATS.filter((format) => format !== "xlsx" && format !== "edges"))(
    "%s is known by its content, and reads the same when named",
    async (format) => {
      const options = format === "movingai" ? { stops: "0,0" } : {};
      const file = await readProblem(fixture(samples[format]), options);
      expect(file.format).toBe(format);
      expect(await readProblem(fixture(samples[format]), { ...options, format })).toEqual(file);
      expect(structuredClone(file)).toEqual(file);
    },
  );

  test.each([
    ["", /^file: is empty/],
    ["PK\x03\x04rest", /save the sheet as CSV/],
    ['<?xml version="1.0"?><html/>', /expected GPX, KML, SVG or a Tiled map, found XML of the kind "html"/],
    ["Dear all,\nsee you at noon", /expected columns named lat and lon/],
    ['{"status":"optimal","order":[0]}', /is a plan, not a problem/],
  ])("%j is refused", async (text, message) => {
    expect(await messageOf(Buffer.from(text))).toMatch(message);
  });
});

describe("encodings", () => {
  const text = "name,x,y\r\nCafé – €5,1,2\r\n";
  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["UTF-16 with no mark", Buffer.from(text, "utf16le")],
    ["Windows-1252", Buffer.from(text.replace("–", "\x96").replace("€", "\x80"), "latin1")],
    ["UTF-16BE with no mark", Buffer.from(text, "utf16le").swap16()],
    ["Windows-1252 after a mark", Buffer.from(`ï»¿${text}`.replace("–", "\x96").replace("€", "\x80"), "latin1")],
    ["UTF-16BE that starts with U+6700", Buffer.from(`\ufeff最寄\r\n${text}`, "utf16le").swap16()],
    ["UTF-8 with an ESC", Buffer.from(`Stops \x1b\r\n${text}`)],
    ["gzip", gzipSync(text)],
    ["old Mac line ends", text.replaceAll("\r\n", "\r")],
    ["a code fence", `\`\`\`csv\n${text}\`\`\`\n`],
  ])("%s", async (_, content) => {
    expect(await readProblem(content)).toMatchObject({ names: ["Café – €5"], problem: { stops: [{ x: 1, y: 2 }] } });
  });

  test.each(["\0", " \0", "\0".repeat(100)])("a file that is damaged by %j says where", async (damage) => {
    await expect(readProblem(Buffer.from(`${text}${damage}Inn,3,4\n`))).rejects.toThrow(/line 3.*NUL/);
  });
});

describe("options", () => {
  test.each([
    ["places.csv", { kind: "tour", agents: 2 }, 'options.agents: does not apply to "tour" on this csv file'],
    ["square.tsp", { moves: 4 }, 'options.moves: does not apply to "tour" on this tsplib file'],
    ["cave.txt", { wallLayer: "Walls" }, 'options.wallLayer: does not apply to "tour" on this map file'],
    ["solomon.txt", { kind: "tour" }, 'kind: a Solomon file is a problem for "schedule", not for "tour"'],
    ["problem.json", { kind: "assign" }, 'kind: this file is a problem for "tour", not for "assign"'],
    ["places.csv", { capacty: 3 }, 'options.capacty: unknown field; did you mean "capacity"?'],
    ["places.csv", { speed: 0 }, "options.speed: expected a number above 0, found 0"],
  ])("%s with %j is refused", async (name, options, message) => {
    expect(await messageOf(fixture(name), options)).toBe(message);
  });

  test("an unknown format lists the known ones", async () => {
    expect(await messageOf("x", { format: "ods" })).toMatch(
      /^options\.format: expected json, csv, .*orlib, found "ods"$/,
    );
  });
});

describe("JSON", () => {
  test("a problem is passed on whole, with its names and unit", async () => {
    const file = await readProblem(fixture("problem.json"));
    expect(file).toEqual({
      problem: JSON.parse(fixture("problem.json")),
      format: "json",
      names: ["Mill", "Pier"],
      unit: "m",
      notes: [],
    });
  });

  test.each([
    ['{"stops":[]}', "tour"],
    ['{"stops":[],"agents":[]}', "schedule"],
    ['{"costs":[]}', "assign"],
    ['{"costs":[],"supply":[]}', "transport"],
  ])("%s is a problem for %s", async (text, kind) => {
    expect((await problemOf(text)).kind).toBe(kind);
  });

  test("options reach a problem's grid and target", async () => {
    expect(await problemOf('{"piles":[[2,0]]}', { moves: 8, target: "[[1,1]]" })).toEqual({
      kind: "transport",
      piles: [[2, 0]],
      target: [[1, 1]],
      space: { grid: [".."], moves: 8 },
    });
  });

  test("bare arrays are places, matrices or maps, and bare pairs are refused", async () => {
    expect((await problemOf('[{"Latitude":60,"lng":"10"}]')).stops).toEqual([{ lat: 60, lon: 10 }]);
    expect((await problemOf("[[0,3],[4,0]]", { kind: "tour" })).space.matrix).toEqual([
      [0, 3],
      [4, 0],
    ]);
    expect((await problemOf('["x.","#g"]')).stops).toEqual([
      { x: 0, y: 0 },
      { x: 1, y: 1 },
    ]);
    expect((await refusal("[[60,10],[60,11]]", { kind: "tour" })).code).toBe("ambiguous");
    expect((await refusal("[[60,10],[60,11],[61,11]]", { kind: "tour" })).code).toBe("ambiguous");
  });

  test.each([
    ['{\n"stops": [1,\n]}', 'line 3: not valid JSON: a comma comes before "]"'],
    ['{\n"a": NaN}', 'line 2: not valid JSON: "NaN" is neither a number nor text in double quotes'],
    ["{\n\nstops: []}", 'line 3: not valid JSON: "stops" is neither a number nor text in double quotes'],
    ['{"a": 1\n"b": 2}', 'line 2: not valid JSON: expected "," or a closing bracket, found "\\"b\\""'],
    ['{"a": [1,\n2', "line 2: not valid JSON: the file ends too soon"],
    [
      "{}\n{}",
      'line 2: not valid JSON: expected the end of the file, found "{"; JSON Lines of problems go to "wayfold solve"',
    ],
    ["// stops\n{}", "line 1: not valid JSON: comments are not allowed"],
    ['{\n"a": 1,\n}', 'line 3: not valid JSON: a comma comes before "}"'],
    ['{"a":\n"C:\\data"}', 'line 2: not valid JSON: a backslash in "\\"C:\\\\data\\"" must be written twice'],
  ])("the fault in %j is named", async (text, message) => {
    expect(await messageOf(text)).toBe(message);
  });
});

describe("limits", () => {
  const explicit = (size) =>
    `DIMENSION: ${size}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3`;
  const tiled = (width, layer) =>
    JSON.stringify({
      width,
      height: width,
      tilewidth: 1,
      tileheight: 1,
      layers: [{ type: "tilelayer", name: "Walls", ...layer }],
    });
  const chunk = (x) => ({ x, y: x, width: 1, height: 1, data: [1] });
  const bomb = gzipSync(Buffer.alloc(4_000_000)).toString("base64");
  const ownKeys = Array.from({ length: 6000 }, (_, index) => ({ x: 0, y: 0, [`key${index}`]: 1 }));

  test.each([
    ["bytes", new Uint8Array(MAX_BYTES + 1), /past the limit of 268,435,456 bytes/],
    ["nodes", "DIMENSION: 999999999\nNODE_COORD_SECTION\n1 0 0", /past the limit of 5,000,000 nodes/],
    ["a TSPLIB matrix", explicit(100_000), /past the limit of 100,000,000 cells/],
    ["an OR-Library matrix", "99999999\n1 2 3", /past the limit of 100,000,000 cells/],
    ["a Moving AI map", "type octile\nheight 99999\nwidth 99999\nmap\n.", /past the limit of 16,777,216 cells/],
    ["a Tiled map", tiled(99_999, { data: [1] }), /past the limit of 16,777,216 cells/],
    ["chunks far apart", tiled(1, { chunks: [chunk(-1e6), chunk(1e6)] }), /past the limit of 16,777,216 cells/],
    [
      "a packed layer",
      tiled(2, { data: bomb, encoding: "base64", compression: "gzip" }),
      /unpacks to more than 16 bytes/,
    ],
    ["nested JSON", "[".repeat(100_000), /nested past 100 levels/],
    ["nested XML", `<gpx>${"<a>".repeat(200)}${"</a>".repeat(200)}</gpx>`, /nested past 100 levels/],
    ["XML nested past the stack", `<gpx>${"<a>".repeat(100_000)}`, /nested past 100 levels/],
    ["a long list", `[${"{},".repeat(5_000_000)}{}]`, /a list is past the limit of 5,000,000 items/],
    ["a long row", `x,y${",a".repeat(1_000_000)}`, /past the limit of 1,000,000 cells/],
    ["a map full of stops", `${"g".repeat(2500)}\n`.repeat(2500), /past the limit of 5,000,000 stops/],
    ["sparse records", JSON.stringify(ownKeys), /past the limit of 26,000,000 fields/],
    ["a wide header over short rows", `x,y${",a".repeat(10_000)}\n${"1,2\n".repeat(10_000)}`, /26,000,000 fields/],
  ])("%s", async (_, content, message) => {
    expect(await refusal(content)).toMatchObject({ code: "too-large", message: expect.stringMatching(message) });
  });

  test.each([
    [explicit(10_000), /needs 49,995,000 numbers, found 3/],
    ["DIMENSION: 5000000\nNODE_COORD_SECTION\n1 0 0", /too short for the 5,000,000 nodes/],
    ["10000\n1 2 3", /too short for a matrix of 10000 by 10000/],
  ])("a claim within the limits is held against the file's length", async (text, message) => {
    expect(await messageOf(text)).toMatch(message);
  });

  test("entities are not expanded", async () => {
    const text = '<!DOCTYPE gpx [<!ENTITY a "aaaa">]><gpx><wpt lat="1" lon="1"><name>&a;</name></wpt></gpx>';
    expect(await messageOf(text)).toMatch(/^line 1: not valid XML: Named entity isn't defined/);
  });
});

describe("readPlan", () => {
  test("reads JSON and tours", async () => {
    expect(await readPlan('{"order":[0,1]}')).toEqual({ order: [0, 1] });
    expect(await readPlan("TYPE : TOUR\nTOUR_SECTION\n1 3\n2\n-1\nEOF\n")).toEqual({ order: [0, 2, 1] });
    expect(await readPlan("TOUR_SECTION\n0\n2\n1")).toEqual({ order: [0, 2, 1] });
  });

  test.each([
    ["TOUR_SECTION\n1\n2.5\n", /^line 3: expected a node's number/],
    ["TOUR_SECTION\n1 2 -1\n2 1 -1\n", /^line 3: expected one tour/],
    ["0 1 2", /^plan: expected a plan in JSON/],
  ])("refuses %j", async (text, message) => {
    await expect(readPlan(text)).rejects.toThrow(message);
  });
});
