/** The desk's whole job, with no browser: its actions make states, and its worker's tasks answer them. */
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readProblem } from "wayfold/formats";
import {
  cancelled,
  halted,
  pinned,
  plannedAgain,
  withColumns,
  withDraft,
  withSetting,
  withSources,
} from "../desk/actions.ts";
import { MEANINGS } from "../desk/fields.ts";
import { LOOKS } from "../map/types.ts";
import links from "../state/fixtures/links-v2.json";
import { decodeLink, encodeLink } from "../state/link.ts";
import { EMPTY_DESK } from "../state/schemas.ts";
import { createTasks } from "./tasks.ts";
import { faultOf } from "./words.ts";

const DAY = "name,x,y,window,load\nDepot,0,0,08:00-12:00,\nMill,10,0,,1\nKiln,20,0,,1\nForge,-10,0,,1\n";
const CODE = /--[a-z]|`|\b(ignore|open|close|lat|lon|load)=|options\.|(stops|agents)\[|undefined|NaN|\[object/;
const tasks = createTasks(() => {});

const source = (text, name = "day.csv", role = "stops") => ({ role, name, id: name, content: new Blob([text]) });
const deskOf = (text, settings = {}) =>
  withSources({ ...EMPTY_DESK, brief: { ...EMPTY_DESK.brief, settings } }, [source(text)]);

async function planned(state, timeLimitMs = undefined) {
  const summary = await tasks.open(state.brief);
  const { plan, shown, outcome } = await tasks.solve({ show: {}, known: state.result, timeLimitMs });
  if (plan.cost !== null) expect(tasks.verify().violations).toEqual([]);
  const rows = Object.fromEntries(shown.groups.map(({ title, rows }) => [title, rows]));
  return { ...shown, summary, outcome, rows, state: { ...state, result: { plan, elapsedMs: 1 } } };
}
const faultIn = (state) =>
  planned(state).then(
    () => undefined,
    (error) => faultOf(error, tasks.labels()),
  );
const stopsIn = (rows) => rows.filter(({ rank }) => rank).map(({ name }) => name);
const changesIn = ({ groups }) => groups[0].rows.map(({ name, figure }) => `${name}: ${figure}`);

test("a place far from any road is named, with the metres to it", async () => {
  const road = {
    type: "LineString",
    coordinates: [
      [0, 0],
      [0.01, 0],
    ],
  };
  const roads = { type: "FeatureCollection", features: [{ type: "Feature", properties: {}, geometry: road }] };
  const desk = deskOf("name,lat,lon\nMill,0,0.001\nFarm,0.002,0.009\n");
  const { outcome } = await planned(withSources(desk, [source(JSON.stringify(roads), "roads.geojson", "roads")]));
  expect(outcome.notes).toContain("Far from any road: Farm (222 m).");
});

test("a route has its distance, hours and load, and the form's break", async () => {
  const { groups, rows } = await planned(
    deskOf(DAY, { capacity: "5", breakMinutes: "30", breakWindow: "08:15-08:45" }),
  );
  expect(groups[0].facts).toEqual(["3 stops", "distance 60", expect.stringContaining("(1 h 30 min)"), "load 3 of 5"]);
  expect(rows["Van 1"]).toContainEqual({ name: "Break, 30 min", figure: "08:15" });
});

test("a skipped stop says why in names and clock times, and is marked", async () => {
  const { rows, drawing, outcome } = await planned(deskOf(`${DAY}Far,100,0,08:00-09:00,1\n`));
  expect(rows["Not served"]).toEqual([{ place: 3, name: "Far", detail: expect.stringMatching(/09:00.*09:40/) }]);
  expect(drawing.looks[3]).toBe(LOOKS.missed);
  expect(outcome.reason).toContain("stop “Far”");
});

test("before the day begins, a stop is pinned, cancelled and restored", async () => {
  const first = await planned(deskOf(DAY, { agents: "2", capacity: "2" }));
  const other = stopsIn(first.rows["Van 1"]).includes("Kiln") ? "Van 2" : "Van 1";
  const second = await planned(plannedAgain(cancelled(pinned(first.state, "Kiln", other), "Mill", true)));
  expect(stopsIn(second.rows[other])).toContain("Kiln");
  expect(changesIn(second)).toEqual(expect.arrayContaining(["Mill: cancelled", "Kiln: moved"]));
  const third = await planned(plannedAgain(second.state));
  expect(third.rows.Cancelled).toMatchObject([{ name: "Mill" }]);
  expect(changesIn(third).join()).not.toContain("Mill");
  expect(changesIn(await planned(plannedAgain(cancelled(third.state, "Mill", false))))).toContain("Mill: now served");
});

test("during the day, what was done stays, and a new order is fetched and written out", async () => {
  const first = await planned(deskOf(DAY, { capacity: "9" }));
  const [done] = stopsIn(first.rows["Van 1"]);
  const added = [{ name: "Dock", place: "0, 5", window: "10:00-11:00", service: "5", load0: "2" }];
  const second = await planned(plannedAgain(cancelled(withDraft(first.state, { now: "08:21", added }), done, true)));
  expect(changesIn(second)).toEqual([`${done}: too late to cancel`, "Dock: new"]);
  const names = second.rows["Van 1"].map(({ name }) => name);
  expect(names.slice(0, names.indexOf("Dock"))).toContain("Reload");
  expect(await (await tasks.write("csv")).text()).toContain("Dock,0,5,10:00-11:00,2,");

  const reopened = await planned(await decodeLink(await encodeLink(second.state)));
  expect(reopened.groups).toEqual(second.groups);
  const corrected = withSources(second.state, [source(DAY.replace("Mill,", "Well,3,3,,\nMill,"))]);
  expect(changesIn(await planned(corrected))).toContain("Well: new");
});

const RING = Array.from(
  { length: 12 },
  (_, i) => `S${i},${Math.round(20 * Math.cos(i / 2))},${Math.round(20 * Math.sin(i / 2))},,1`,
);
const ROUND = `name,x,y,window,load\nDepot,0,0,08:00-18:00,\n${RING.join("\n")}\n`;

test.each(["", "08:00"])("planning again at %j moves no stop for a small saving, unless it may", async (now) => {
  const first = await planned(deskOf(ROUND.replaceAll(",,1", ",,"), { agents: "3", minimize: "finish" }));
  const edited = plannedAgain(cancelled(withDraft(first.state, { now }), stopsIn(first.rows["Van 1"])[1], true));
  const second = await planned(edited);
  expect(changesIn(second)).toEqual([expect.stringMatching(/cancelled$/)]);
  expect(second.summary.notes).toContainEqual(expect.stringMatching(/^Each stop that moves to another van adds \d/));
  const free = await planned(withSetting(edited, "changeCost", "0"));
  expect(free.summary.notes.join()).not.toContain("another van");
});

test("before the day begins, a pin moves its stop and does not rename the vans", async () => {
  const first = await planned(deskOf(ROUND, { agents: "2", capacity: "8" }));
  const [small, large] = ["Van 1", "Van 2"].toSorted((a, b) => first.rows[a].length - first.rows[b].length);
  const stop = stopsIn(first.rows[large])[0];
  const second = await planned(plannedAgain(pinned(first.state, stop, small)));
  expect(changesIn(second)).toEqual([`${stop}: moved`]);
});

test("a halted van ends where it is, and what it holds is not served", async () => {
  const first = await planned(deskOf(ROUND, { agents: "2", capacity: "6" }));
  const [done, ...aboard] = stopsIn(first.rows["Van 2"]);
  const waiting = await planned(plannedAgain(halted(first.state, "Van 2")));
  expect(waiting.summary.notes[0]).toMatch(/^“Halt a van” is not used/);

  const second = await planned(plannedAgain(withDraft(waiting.state, { now: "08:22" })));
  expect(second.rows["Van 2"].map(({ name }) => name)).toEqual(["Leave Depot", done, "Halted"]);
  expect(second.rows["Not served"].map(({ name }) => name).sort()).toEqual(aboard.sort());
  expect(second.rows["Not served"][0].detail).toMatch(/a van that has halted/);
  expect(second.outcome.totals).toMatch(/^7 of 12 stops · 2 routes/);
  expect(second.drawing.tracks[1].lines.filter(Number.isFinite)).toHaveLength(4);
  const third = await planned(plannedAgain(withDraft(second.state, { now: "09:00" })));
  expect(third.rows["Van 2"]).toEqual(second.rows["Van 2"]);
  expect((await planned(plannedAgain(withDraft(third.state, { now: "" })))).rows["Not served"]).toBeUndefined();
});

test("a row that leaves the file is cancelled, and that plan is rechecked after a reload", async () => {
  const first = await planned(
    plannedAgain(withDraft((await planned(deskOf(ROUND, { agents: "2", capacity: "7" }))).state, { now: "08:05" })),
  );
  const last = stopsIn(first.rows["Van 1"]).at(-1);
  const second = await planned(withSources(first.state, [source(ROUND.replace(new RegExp(`${last},.*\n`), ""))]));
  expect(changesIn(second)).toEqual([`${last}: cancelled`]);
  expect((await planned(second.state)).groups).toEqual(second.groups);
});

test("notes speak of vans, stand beside the field that they are about, and leave users' words alone", async () => {
  const text = "name,lat,lon,window,load,Travel agent\nAn agent,60,10,,,x\nMill,60,10.1,09:00-10:00,1,y\n";
  const { notes, remarks } = (await planned(deskOf(text))).summary;
  expect(remarks.depot).toMatch(/^Vans leave from "An agent"/);
  expect(Object.keys(remarks).sort()).toEqual(["capacity", "depot", "shift"]);
  expect(notes).toContainEqual(expect.stringMatching(/^Vans travel at \d+ km\/h; “Speed” changes that/));
});

test("a column of times that is not understood is asked about in the words of its menu", async () => {
  const { message } = await faultIn(
    deskOf("name,x,y,Kitchen\nDepot,0,0,\nMill,1,0,09:30\nKiln,2,0,10:30\n", { agents: "1" }),
  );
  expect(message).toMatch(/“Earliest time” above "Kitchen" or “Latest time” above "Kitchen".*“Ignore” above "Kitchen"/);
});

test("Prove on a day never shows a weaker bound than it began with", async () => {
  const first = await planned(deskOf(ROUND, { agents: "2", capacity: "7" }));
  const known = { plan: { ...first.state.result.plan, status: "feasible" }, elapsedMs: 1 };
  known.plan.bound = known.plan.cost - 1e-3;
  const bounds = [];
  const proving = createTasks(({ outcome }) => bounds.push(outcome.bound));
  await proving.open(first.state.brief);
  const { outcome } = await proving.solve({ show: {}, known, prove: true });
  expect(outcome).toMatchObject({ status: "optimal", cost: known.plan.cost });
  expect(Math.min(...bounds)).toBeGreaterThanOrEqual(known.plan.bound);
});

test("a released link to a day under way gives its plan", async () => {
  const { rows, groups } = await planned(await decodeLink(links[0].fragment));
  expect(stopsIn(rows["Van 2"])).toContain("Café");
  expect(changesIn({ groups })).toEqual(["Kiln: cancelled", "Dock: new", "Café: moved"]);
});

test("a released link with a plan shows that plan, and it passes its check", async () => {
  const state = await decodeLink(links[1].fragment);
  const { rows, outcome } = await planned(state);
  expect(outcome.cost).toBe(state.result.plan.cost);
  expect(rows["Van 1"].at(-1).name).toBe("Halted");
  expect(rows["What changed at 08:15"]).toContainEqual(expect.objectContaining({ name: "Kiln", figure: "moved" }));
});

test("columns that are not understood come back as a table, and are then chosen", async () => {
  const state = deskOf("Shop,Pos A,Pos B\nMill,60.00,10.00\nDock,60.00,11.00\nPark,60.00,10.50\n");
  const { message, table, proposals } = await faultIn(state);
  expect(message).toMatch(/^Which columns are the coordinates.*“Latitude” above "Pos A" and “Longitude” above "Pos B"/);
  expect(table.columns.map(({ heading }) => heading)).toEqual(["Shop", "Pos A", "Pos B"]);
  const chosen = withColumns(state, proposals[0]);
  expect((await planned(chosen)).outcome.cost).toBeCloseTo(111_194, -1);
  expect((await planned(withSources(chosen, [source(DAY, "other.csv")]))).outcome.cost).toBe(60);
});

test("every meaning on offer is one that the reader knows", async () => {
  for (const meaning of Object.keys(MEANINGS)) {
    const { message = "" } = await readProblem(DAY, { columns: `${meaning}=5` }).catch((error) => error);
    expect(message).not.toContain("expected MEANING");
  }
});

test("addresses get a message, and deadlines make a schedule", async () => {
  const addresses = deskOf("Customer,Street,House no,Postcode\nMill,Long Lane,12,2311\nDock,Quay Road,3,2312\n");
  expect((await faultIn(addresses)).message).toMatch(/addresses .* but no coordinates/);
  const { outcome } = await planned(
    deskOf("name,x,y,Deliver from,Deliver by\ndepot,0,0,,\nA,10,0,09:00,09:10\nB,-10,0,09:00,09:10\n"),
  );
  expect(outcome.status).toBe("infeasible");
});

test.each([
  ["agents", "two"],
  ["agents", "0"],
  ["agents", "1.5"],
  ["capacity", "-1"],
  ["capacity", "lots"],
  ["shift", "morning"],
  ["depot", "Nowhere"],
  ["speed", "0"],
  ["breakMinutes", "long"],
  ["breakWindow", "13:00-11:00"],
  ["breakWindow", "20:00-21:00"],
])("%s as %j is a fault of that field, in plain words", async (name, value) => {
  const fault = await faultIn(withSetting(deskOf(DAY), name, value));
  expect(fault.option).toBe(name);
  expect(fault.message).not.toMatch(CODE);
});

test("a setting that a file has no use for is set aside, with a note", async () => {
  const { summary, outcome } = await planned(
    deskOf('{"kind":"assign","costs":[[3]]}', { agents: "2", minimize: "finish" }),
  );
  expect([outcome.cost, Object.keys(summary.remarks)]).toEqual([3, ["agents", "minimize"]]);
  expect(summary.notes[0]).toMatch(/^“Vans” is not used/);
});

test("strokes are drawn apart from the travel between them", async () => {
  const stops = [
    { x: 0, y: 0 },
    { from: { x: 9, y: 0 }, to: { x: 1, y: 0 } },
  ];
  const { drawing, rows } = await planned(deskOf(JSON.stringify({ kind: "tour", stops, end: "any" })));
  const xsOf = ({ lines }) => [...lines].filter((x, at) => at % 2 === 0 && !Number.isNaN(x));
  expect(drawing.tracks.map(xsOf)).toEqual([
    [0, 1],
    [0, 0, 1, 9],
  ]);
  expect(rows.Tour[1].detail).toBe("Taken backwards");
});

test.each(readdirSync("src/formats/fixtures"))(
  "%s is shown and written in every format on offer, or asks for a field",
  async (name) => {
    const state = deskOf(readFileSync(`src/formats/fixtures/${name}`));
    const refusal = await readProblem(readFileSync(`src/formats/fixtures/${name}`)).then(
      () => undefined,
      (error) => error,
    );
    if (refusal) return expect((await faultIn(state)).message).not.toMatch(CODE);
    const { summary, groups, drawing, picture } = await planned(state, 200);
    expect(JSON.stringify([summary.notes, summary.remarks, groups])).not.toMatch(CODE);
    expect(drawing?.looks.length ?? picture.size).toBeGreaterThan(0);
    for (const format of summary.downloads) expect((await tasks.write(format)).size).toBeGreaterThan(0);
  },
);
