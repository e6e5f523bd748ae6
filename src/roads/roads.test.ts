import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { WayfoldError } from "../core/errors.ts";
import { Random } from "../core/random.ts";
import { range } from "../core/testing.ts";
import { matrix, path } from "../index.ts";
import { PreparedGraph } from "../space/graph/prepared.ts";
import { IdTable } from "./id-table.ts";
import { readRoads, writeRoads } from "./roads.ts";
import { drive, elementsOf, sketch, xmlOf } from "./testing.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const failure = (content, options) => readRoads(content, options).then(expect.unreachable, (error) => error);

const VILLAGE = {
  a: { lat: -33.5, lon: -20.5 },
  b: { lat: -33.5, lon: -20.498 },
  c: { lat: -33.5, lon: -20.496 },
  d: { lat: -33.498, lon: -20.498 },
  e: { lat: -33.498, lon: -20.496 },
};
const xml = fixture("village.osm").toString();

test.each([
  ["XML", xml],
  ["XML from Windows", Buffer.from(`\ufeff${xml.replaceAll("\n", "\r\n").replaceAll('"', "'")}`, "utf16le")],
  ["gzipped XML", gzipSync(xml)],
  ["PBF", fixture("village.osm.pbf")],
  ["PBF in an ArrayBuffer", new Uint8Array(fixture("village.osm.pbf")).buffer],
  ["gzipped PBF", gzipSync(fixture("village.osm.pbf"))],
  ["unsorted PBF with plain nodes", fixture("unsorted.osm.pbf")],
  ["PBF with locations on its ways", fixture("located.osm.pbf")],
  ["prepared roads of format 1", fixture("format-1.roads")],
])("%s gives the village", async (_, content) => {
  const roads = await readRoads(content);
  // The bollard closes the short way, and the turn at b is forbidden. Three blocks of 185.4 m, and one of 222.4 m.
  const { through, distance, time } = drive(roads, VILLAGE, "ad");
  expect(through).toBe("abced");
  expect(distance).toBeCloseTo(778.7, 0);
  expect(time).toBeCloseTo(3.6 * (185.4 / 38.62 + 185.4 / 55 + 407.8 / 25), 0);
  expect(drive(roads, VILLAGE, "dc").through).toBe("dbc");
  expect(roads.network.credit).toBe("© OpenStreetMap contributors");
});

const BLOCK = sketch("a b c\n\nd e f");
const ONE_WAY = { abc: "highway=residential, oneway=yes", adefc: "highway=residential" };
const line = (names, properties = {}, type = "LineString") => {
  const coordinates = [...names].map((name) => [BLOCK[name].lon, BLOCK[name].lat]);
  return {
    type: "Feature",
    properties,
    geometry: { type, coordinates: type === "LineString" ? coordinates : [coordinates] },
  };
};
const collection = (...features) => JSON.stringify({ type: "FeatureCollection", features });
const withGeometry = ({ nodes, ...way }) => ({
  ...way,
  geometry: nodes.map((id) => BLOCK[String.fromCharCode(id % 256)]),
});
const waysOf = (elements) => elements.filter(({ type }) => type === "way");
const street = { highway: "residential" };

test.each([
  ["Overpass JSON", JSON.stringify({ elements: elementsOf(BLOCK, ONE_WAY).reverse() }), true],
  [
    "Overpass JSON with geometry",
    JSON.stringify({ elements: waysOf(elementsOf(BLOCK, ONE_WAY)).map(withGeometry) }),
    true,
  ],
  [
    "plain lines",
    collection(line("abc", { ONEWAY: true }), line("adefc", null, "MultiLineString"), line("aca", {}, "Polygon")),
    false,
  ],
  [
    "tagged lines",
    collection(line("abc", { ...street, oneway: "yes", "@id": "way/1" }), line("adefc", street), line("ca")),
    true,
  ],
  [
    "GDAL's lines",
    collection(line("abc", { ...street, osm_id: "1", other_tags: '"oneway"=>"yes"' }), line("adefc", street)),
    true,
  ],
  [
    "Geofabrik's lines",
    collection(line("cba", { fclass: "primary", oneway: "T" }), line("adefc", { fclass: "primary", oneway: "B" })),
    false,
  ],
])("%s keeps its one-way street, and credits only OpenStreetMap's data", async (_, content, credited) => {
  const roads = await readRoads(content);
  expect(["ac", "ca"].map((ends) => drive(roads, BLOCK, ends).through)).toEqual(["abc", "cfeda"]);
  expect(roads.network.credit !== undefined).toBe(credited);
});

test("what an editor marks as deleted is left out", async () => {
  const roads = await readRoads(
    xmlOf(elementsOf(BLOCK, ONE_WAY)).replace('<way id="1"', '<way action="delete" id="1"'),
  );
  expect(drive(roads, BLOCK, "ac").through).toBe("adefc");
});

test("a DIMACS graph counts nodes from 0, and keeps the cheaper of two arcs", async () => {
  const space = await readRoads("c a triangle\nc\np sp 3 4\na 1 2 5\na 1 2 3\nc the rest\na 2 3 4\na 3 1 0\n");
  expect(matrix({ from: [0, 1, 2], space }).costs.map((row) => [...row])).toEqual([
    [0, 3, 7],
    [4, 0, 4],
    [0, 3, 0],
  ]);
});

test.each([
  ["name,lat,lon\nA,1,2\n", "file: is not a map of roads"],
  ["", "file: is empty"],
  [7, "file: expected bytes or text, found 7"],
  [Buffer.from("BZh91AY&SY"), "bzip2"],
  ["<gpx></gpx>", 'found XML of the kind "gpx"'],
  [xml.slice(0, 600), /^line \d+: not valid XML/],
  [xml.replace("</osm>", ""), "not valid XML"],
  [xml.replace('lat="-33.4990"', 'lat="north"'), /^node 8000000006: expected .*found "north"/],
  [xml.replace('<nd ref="99"/>', "<nd/>"), "way 11: expected a whole number as an id"],
  [xml.replace("</osm>", "<remark> runtime error: Query timed out </remark></osm>"), "the map is incomplete"],
  ['{"elements":[],"remark":"runtime error: out of memory"}', "the map is incomplete"],
  [JSON.stringify({ elements: waysOf(elementsOf(BLOCK, ONE_WAY)) }), "has roads but not their nodes"],
  [xmlOf(elementsOf(BLOCK, { abc: "highway=footway" })), /has no road that is open to .*car/],
  [collection(line("abc", { oneway: "FT" })), 'features[0].properties.oneway: expected yes, no or -1, found "ft"'],
  ['{"type":"LineString","coordinates":[[500000,5800000],[500100,5800000]]}', "features[0][0]: expected"],
  [fixture("village.osm.pbf").subarray(0, -5), "damaged or cut short"],
  [fixture("village.osm.pbf").map((byte, at, all) => (at === all.length - 1 ? ~byte : byte)), "damaged or cut short"],
  [collection(line("abc"), line("adefc", {}, "Line")), 'features[1]: expected a geometry such as "LineString"'],
  ["p sp 2 1\na 1 3 5\n", "line 2: the arc names node 3, but there are 2"],
  ["p sp 2 1\na 1 2 -5\n", "line 2: expected a cost, 0 or more"],
  ["p sp 2 2\na 1 2 50000000000\n", "found the end of the file"],
  ["p sp 2 1\na 1 2 5\na 2 1 5\n", "line 3: expected nothing after 1 arc"],
  ["p sp 2 2000000000\n", "too short for 2,000,000,000 arcs"],
  ["p sp 2000000000 0\n", "past the limit"],
])("bad map %#", async (content, message) => {
  const error = await failure(content);
  expect(error).toBeInstanceOf(WayfoldError);
  expect(error.message).toMatch(message);
});

test.each(["village.osm", "village.osm.pbf", "unsorted.osm.pbf"])(
  "an altered %s is read or refused in words",
  async (name) => {
    const random = new Random(1);
    const bytes = fixture(name);
    for (let round = 0; round < 300; round++) {
      const altered = Buffer.from(bytes.subarray(0, round % 3 === 0 ? random.below(bytes.length) : undefined));
      altered[random.below(bytes.length)] = random.below(256);
      const outcome = await readRoads(altered).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(WayfoldError);
      else expect(outcome.network.costs.some(Number.isNaN)).toBe(false);
    }
  },
);

test("options are checked", async () => {
  expect((await failure(xml, { profile: "truck" })).path).toBe("options.profile");
  expect((await failure(xml, { profil: "car" })).message).toMatch('did you mean "profile"');
  expect((await failure("p sp 1 0", { profile: "foot" })).code).toBe("conflict");
});

describe("prepared roads", async () => {
  const fresh = await readRoads(xml, { profile: "bike" });
  const bytes = writeRoads(fresh);

  test("answer as the map does, from any offset in a buffer, and are written the same again", async () => {
    const reopened = await readRoads(Buffer.concat([Buffer.of(0), bytes]).subarray(1));
    const from = Object.values(VILLAGE);
    expect(matrix({ from, space: reopened })).toEqual(matrix({ from, space: fresh }));
    expect(path({ from: from[0], to: from[4], space: reopened })).toEqual(
      path({ from: from[0], to: from[4], space: fresh }),
    );
    expect(writeRoads(reopened)).toEqual(bytes);
  });

  test("of format 1 have an index that answers as a new one does", async () => {
    const stored = await readRoads(fixture("format-1-town.roads"));
    const from = range(60).map((index) => ({ lat: (index % 8) / 1730, lon: (index % 7) / 1470 }));
    const [answers, expected] = [stored, new PreparedGraph(stored.network)].map((space) => [
      ...matrix({ from, space }).distances.flat(),
      ...from.map((to) => path({ from: from[9], to, space }).path.length),
    ]);
    expect(answers.map(Math.round)).toEqual(expected.map(Math.round));
    // One run through a way is forbidden, and the middle street is a tunnel.
    const lengthOf = (fromLat, toLat) =>
      path({ from: { lat: fromLat, lon: 0.002 }, to: { lat: toLat, lon: 0.002 }, space: stored }).distance;
    expect(lengthOf(0.0025, 0.0005)).toBeCloseTo(222.4, 0);
    expect(lengthOf(0.0005, 0.0025)).toBeGreaterThan(300);
    const beside = { lat: 0.0022, lon: 0.0004 };
    expect(path({ from: beside, to: beside, space: stored }).path).toEqual([{ lat: 0.0022, lon: 0 }]);
  });

  test("are for one profile", async () => {
    expect((await readRoads(gzipSync(bytes), { profile: "bike" })).profile).toBe("bike");
    expect((await failure(bytes, { profile: "car" })).message).toMatch(/^options.profile: .*prepared with .*bike/);
  });

  test("are refused when cut anywhere, or altered in any byte", async () => {
    for (let at = 1; at < bytes.length; at++) {
      expect((await failure(bytes.subarray(0, at))).message).toMatch("cut short");
      expect(await failure(bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toBeInstanceOf(WayfoldError);
    }
  });

  test("name a later version, and a size that the file lacks", async () => {
    expect((await failure(bytes.with(16, 2))).message).toMatch("format version 2");
    expect((await failure(bytes.with(27, 0x7f))).message).toMatch(/the header states 2,1[\d,]+ bytes/);
  });

  test("are made only from roads", () => {
    expect(() => writeRoads({ matrix: [[0]] })).toThrow("roads: expected what readRoads returned");
  });
});

test("ids are numbered as a Map would number them", () => {
  const random = new Random(2);
  const [table, oracle] = [new IdTable(), new Map()];
  for (let round = 0; round < 20_000; round++) {
    const id = (random.below(100) - 10) * 2 ** 32 + random.below(100);
    expect(table.indexOf(id)).toBe(oracle.get(id) ?? -1);
    if (!oracle.has(id)) oracle.set(id, oracle.size);
    expect(table.add(id)).toBe(oracle.get(id));
  }
});
