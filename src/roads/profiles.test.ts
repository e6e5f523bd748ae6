import { describe, expect, test } from "vitest";
import { path } from "../index.ts";
import { drive, roadsOf, sketch } from "./testing.ts";

/** The way under test, "amb", is a short cut beside a street that everyone may use. */
const PLACES = sketch(`pambq${"\n".repeat(60)}c   d`);
const AROUND = { apcdqb: "highway=residential" };
const PROFILES = ["car", "bike", "foot"];

/** For each profile, the directions in which it takes the short cut: ">" along it, "<" against it. */
async function uses(tags, nodeTags) {
  const marks = PROFILES.map(async (profile) => {
    const roads = await roadsOf(PLACES, { ...AROUND, amb: tags }, { profile, nodes: { m: nodeTags } });
    const [along, against] = ["ab", "ba"].map((ends) => drive(roads, PLACES, ends).through.includes("m"));
    return `${against ? "<" : ""}${along ? ">" : ""}` || "-";
  });
  return (await Promise.all(marks)).join(" ");
}

async function kmh(tags, profile = "car", ends = "ab") {
  const { distance, time, cost } = drive(await roadsOf(PLACES, { amb: tags }, { profile }), PLACES, ends);
  expect(distance).toBeCloseTo(200, 1);
  expect(cost).toBe(time);
  return (3.6 * distance) / time;
}

describe("car, bike and foot", () => {
  test.each([
    ["highway=residential", "<> <> <>"],
    ["highway=footway", "- - <>"],
    ["highway=steps", "- - <>"],
    ["highway=path", "- <> <>"],
    ["highway=track", "- <> <>"],
    ["highway=construction", "- - -"],
    ["highway=constructor", "- - -"],
    ["waterway=river", "- - -"],
    ["highway=trunk, motorroad=yes", "<> - -"],
    ["highway=footway, bicycle=yes", "- <> <>"],
    ["highway=footway, access=yes", "- - <>"],
    ["highway=track, motor_vehicle=yes", "<> <> <>"],
    ["highway=service, access=private", "- - -"],
    ["highway=service, access=destination", "<> <> <>"],
    ["highway=service, access=agricultural;delivery", "<> <> <>"],
    ["highway=primary, access=no, foot=yes", "- - <>"],
    ["highway=primary, vehicle=no", "- - <>"],
    ["highway=primary, access=no, vehicle=yes, motor_vehicle=no", "- <> -"],
    ["highway=primary, motor_vehicle=no, motorcar=yes", "<> <> <>"],
    ["highway=primary, bicycle=use_sidepath, foot=no", "<> - -"],
    ["highway=primary, motor_vehicle:forward=no", "< <> <>"],
    ["highway=primary, impassable=yes", "- - -"],
    ["highway=primary, oneway=yes", "> > <>"],
    ["highway=primary, oneway=1", "> > <>"],
    ["highway=primary, oneway=-1", "< < <>"],
    ["highway=primary, oneway=reversible", "- - <>"],
    ["highway=primary, junction=roundabout", "> > <>"],
    ["highway=primary, junction=circular, oneway=no", "<> <> <>"],
    ["highway=motorway", "> - -"],
    ["highway=motorway_link, oneway=no", "<> - -"],
    ["highway=primary, oneway=yes, oneway:bicycle=no", "> <> <>"],
    ["highway=primary, oneway=yes, cycleway=opposite_lane", "> <> <>"],
    ["highway=primary, oneway=yes, cycleway:left=lane, cycleway:left:oneway=-1", "> <> <>"],
    ["highway=primary, oneway=yes, cycleway:right=lane", "> > <>"],
    ["highway=primary, oneway=yes, bicycle:backward=yes", "> <> <>"],
    ["highway=path, oneway:bicycle=yes, oneway:foot=-1", "- > <"],
    ["highway=service, service=emergency_access", "- <> <>"],
    ["route=ferry, ferry=tourist", "- <> <>"],
    ["route=ferry, ferry=primary, foot=yes", "<> <> <>"],
    ["route=ferry", "<> <> <>"],
    ["route=ferry, foot=yes", "- <> <>"],
    ["route=ferry, motor_vehicle=yes, foot=yes, bicycle=no", "<> - <>"],
  ])("on a way with %s", async (tags, expected) => {
    expect(await uses(tags)).toBe(expected);
  });

  test.each([
    ["barrier=bollard", "- <> <>"],
    ["barrier=bollard, motorcar=yes", "<> <> <>"],
    ["barrier=gate", "<> <> <>"],
    ["barrier=toll_booth", "<> <> <>"],
    ["barrier=gate, access=private, foot=yes", "- - <>"],
    ["barrier=gate, locked=yes", "- - -"],
    ["barrier=stile", "- - <>"],
    ["barrier=cycle_barrier, bicycle=dismount", "- <> <>"],
    ["barrier=kerb, kerb=lowered", "<> <> <>"],
    ["barrier=fence", "- - -"],
    ["highway=crossing, bicycle=no", "<> <> <>"],
  ])("at a node with %s", async (tags, expected) => {
    expect(await uses("highway=residential", tags)).toBe(expected);
  });
});

test.each([
  ["", 55],
  ["maxspeed=50", 40],
  ["maxspeed=50 km/h", 40],
  ["maxspeed=50 mph", 64.37],
  ["maxspeed=10 knots", 14.82],
  ["maxspeed=70;30", 24],
  ["maxspeed=DE:urban", 40],
  ["maxspeed=DE:zone30", 24],
  ["maxspeed=none", 112],
  ["maxspeed=signals", 55],
  ["maxspeed=0", 55],
  ["maxspeed=100, surface=gravel", 25],
  ["access=destination", 15],
])("a car's speed on a primary road with %s", async (tags, speed) => {
  expect(await kmh(`highway=primary, ${tags}`)).toBeCloseTo(speed, 1);
});

test("a car keeps farther below the limit in a side street, and no limit speeds it up in a yard", async () => {
  expect(await kmh("highway=residential, maxspeed=50")).toBeCloseTo(35, 1);
  expect(await kmh("highway=service, maxspeed=50")).toBeCloseTo(15, 1);
});

test("a limit may differ by direction, and only slows a bicycle", async () => {
  const tags = "highway=primary, maxspeed=100, maxspeed:backward=10";
  const speeds = [kmh(tags), kmh(tags, "car", "ba"), kmh(tags, "bike"), kmh(tags, "bike", "ba"), kmh(tags, "foot")];
  expect((await Promise.all(speeds)).map(Math.round)).toEqual([80, 8, 16, 10, 5]);
});

test.each([
  ["20", 1200],
  ["01:30", 5400],
  ["00:02:30", 150],
  ["PT1H5M", 3900],
  ["soon", 60],
])("a ferry with the duration %s", async (duration, seconds) => {
  expect(720 / (await kmh(`route=ferry, duration=${duration}`))).toBeCloseTo(seconds, -1);
});

test("the street on each side of a barrier can be reached", async () => {
  const places = sketch("a x m y b\n\nc       d");
  const ways = { amb: "highway=residential", acdb: "highway=residential" };
  const roads = await roadsOf(places, ways, { nodes: { m: "barrier=bollard" } });
  expect(drive(roads, places, "xy").distance).toBeCloseTo(1600, 0);
});

test.each([
  ["highway=primary", [0, 0, 0]],
  ["highway=primary, tunnel=building_passage", [0, 0, 0]],
  ["highway=primary, tunnel=yes", [0, 1, 1]],
  ["highway=motorway", [0, 1, 1]],
  ["route=ferry", [0, 1, 1]],
])("a place 5, 20 and 40 m from %s, with a street 100 m from that, joins %j", async (tags, streets) => {
  const places = sketch("a   b\nc   d");
  const space = await roadsOf(places, { ab: tags, acdb: "highway=residential" });
  const joined = [0.05, 0.2, 0.4].map((share) => {
    const place = { lat: share * places.c.lat, lon: places.b.lon / 2 };
    return Math.round(path({ from: place, to: place, space }).path[0].lat / places.c.lat) + 0;
  });
  expect(joined).toEqual(streets);
});
