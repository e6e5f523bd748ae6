/** The desk, in Chromium. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import links from "../../playground/state/fixtures/links-v1.json";
import secondLinks from "../../playground/state/fixtures/links-v2.json";
import { scratchFolder } from "../support.ts";
import {
  checkAccess,
  copied,
  downloaded,
  drop,
  ends,
  open,
  PHONE,
  page,
  press,
  proves,
  result,
  runCode,
  shoot,
  soon,
  textOf,
  type,
} from "./page.ts";

const DAY = "name,x,y,window,load\nDepot,0,0,08:00-12:00,\nMill,10,0,,1\nKiln,20,0,,1\nForge,-10,0,,1\n";
const folder = scratchFolder();

/** The desk with a small problem on it, so that the town is not planned first. */
const openDesk = async (settings = {}) => {
  await open(links.find(({ saved }) => saved.view === "file").fragment, settings);
  await proves({ Cost: "111.194 km" });
};
const planned = () => soon(result).toMatchObject({ settled: true, checked: true });
const alerts = (words) => soon(() => textOf(".alert")).toContain(words);
const groupOf = (text) => page.locator(".group").filter({ has: page.getByRole("heading", { name: text }) });
const valueIn = (label) => page.getByLabel(label, { exact: true }).inputValue();

/** Where the ring round the chosen place is. */
async function ringed() {
  const { x, y, width } = await page.locator(".ring").boundingBox();
  return [x + width / 2, y + width / 2];
}

test("a dispatcher's day in the example town", async () => {
  await open("");
  await planned();
  expect(await groupOf("Van 1").innerText()).toMatch(/stops · [\d.]+ km · \d\d:\d\d–\d\d:\d\d .* load \d+ of 50/);
  await type("Find a stop", "corn street cafe");
  await page.getByLabel("Pin to").selectOption("Van 2");
  await press("Plan with this");
  await soon(() => groupOf("Van 2").innerText()).toContain("Corn Street café");
  await planned();

  await type("Time of day", "08:20");
  await type("Find a stop", "tanners");
  const spot = await ringed();
  await press("Cancel order");
  await press("Add an order");
  await type("Name", "Late <b>order</b>");
  await soon(() => textOf(".order")).toContain("Expected two numbers");
  await page.mouse.click(spot[0], spot[1] + 60);
  await soon(() => valueIn("Latitude, longitude")).toMatch(/^54\.6\d+, 2\.5\d+$/);
  await checkAccess();
  await shoot("desk-order");
  await press("Add");
  await soon(() => textOf(".pending")).toMatch(/It is 08:20\s+Add Late <b>order<\/b>\s+Cancel The Tanners Arms/);
  await press("Plan again");
  await soon(() => textOf(".group")).toMatch(
    /What changed at 08:20.*Tanners Arms\s+cancelled.*Late <b>order<\/b>\s+new/s,
  );
  await planned();
  await shoot("desk-changes");

  expect(await downloaded("Drivers' pages")).toMatch(/Van 2.*Corn Street café/s);
  expect(await downloaded("CSV")).toContain("Late <b>order</b>,54.6");
  expect(await downloaded("Workbook", "latin1")).toMatch(/^PK/);
  expect(await downloaded("GPX")).toContain("<gpx");
  expect(JSON.parse(await downloaded("GeoJSON")).type).toBe("FeatureCollection");
  expect(await downloaded("Picture")).toContain("Late &lt;b&gt;order");
  expect(runCode((await copied("Copy as code")).replace("town.geojson", "examples/town.geojson"))).toContain("routes:");

  const list = await textOf(".plan-list");
  await press("Undo");
  await soon(() => textOf(".plan-list")).toMatch(/^(?!.*Late).*to cancel/s);
  await press("Redo");
  await soon(() => textOf(".plan-list")).toContain("What changed at 08:20");
  await page.reload();
  await soon(() => textOf(".plan-list")).toBe(list);

  await type("Time of day", "09:05");
  await page.getByLabel("Halt a van").selectOption("Van 2");
  await press("Plan again");
  await soon(() => groupOf("Van 2").innerText()).toContain("Halted");
});

test("what a released page kept in the browser comes back", async () => {
  await openDesk();
  const states = secondLinks.slice(1).map(({ saved }) => saved);
  await page.evaluate(async (states) => {
    for (const source of states[0].brief.sources) source.content = new Blob([source.content]);
    const opening = indexedDB.open("wayfold");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("tabs", "readwrite");
    writing.objectStore("tabs").put({ time: Date.now() + 3_600_000, states }, "another tab");
    sessionStorage.clear();
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  }, states);
  await page.reload();
  await planned();
  expect(await textOf(".plan-list")).toMatch(/What changed at 08:15.*Halted/s);
  await page.getByRole("link", { name: "Gold" }).click();
  await proves({ Cost: "8" });
});

test("columns are chosen, and they and the fleet outlive a corrected file and a link", async () => {
  await openDesk();
  const text = "Shop,Pos A,Pos B\nMill,60.00,10.00\nDock,60.00,11.00\nPark,60.00,10.50\n";
  await drop({ "shops.csv": text });
  await alerts("Which columns are the coordinates?");
  await checkAccess();
  await shoot("desk-columns");
  await press("Pos A: Latitude, Pos B: Longitude");
  await proves({ Cost: "111.194 km" });
  await page.getByLabel("Meaning of Pos A").selectOption("x");
  await page.getByLabel("Meaning of Pos B").selectOption("y");
  await proves({ Cost: "2" });
  await page.getByLabel("Meaning of Pos A").selectOption("Latitude");
  await page.getByLabel("Meaning of Pos B").selectOption("Longitude");
  await proves({ Cost: "111.194 km" });

  await type("Vans", "two");
  await soon(() => textOf("div:has(> label > [name=agents]) .remark")).toBe('Expected a number, found "two"');
  await shoot("desk-bad-field");
  await type("Vans", "2");
  await type("Hours", "08:00-17:00");
  await page.getByLabel("Aim").selectOption("The earliest finish");
  await proves({ Finish: expect.stringMatching(/^11:42/) });
  await drop({ "shops.csv": text.replace("11.00", "10.75") });
  await proves({ Finish: expect.stringMatching(/^10:46/) });

  const link = await copied("Copy link");
  await page.context().close();
  await open(link.split("#")[1]);
  await proves({ Finish: expect.stringMatching(/^10:46/) });
  expect(await Promise.all(["Vans", "Hours", "Meaning of Pos A"].map(valueIn))).toEqual(["2", "08:00-17:00", "lat"]);
});

test("a file that has changed on disk still takes new settings, and Read again asks for it", async () => {
  await openDesk();
  const path = join(folder, "day.csv");
  const choose = async (name) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(name)]);
    await chooser.setFiles(path);
  };
  writeFileSync(path, DAY);
  await choose("Choose files");
  await proves({ Cost: "60" });
  writeFileSync(path, DAY.replace("Kiln,20", "Kiln,25"));
  await type("Capacity of each", "2");
  await ends("infeasible");
  await type("Vans", "2");
  await proves({ Cost: "60" });
  await choose("Read again: day.csv");
  await proves({ Cost: "70" });
});

test("hundreds of stops keep their names, and Prove loads its solver only when it is pressed", async () => {
  await openDesk();
  const sizes = [];
  page.context().on("response", async (response) => sizes.push((await response.body()).length));
  const rows = Array.from({ length: 250 }, (_, i) => `Shop ${i},${(i * i * 7919) % 1009},${(i * i * i) % 1013}`);
  await drop({ "shops.csv": `name,x,y\n${rows.join("\n")}` });
  await ends("feasible", { meaning: expect.stringMatching(/at most [\d.]+% above the best possible/) });
  await type("Find a stop", "shop 177");
  expect(await textOf(".chosen")).toContain("Shop 177");
  const spot = await ringed();
  await page.locator(".chosen .step").click();
  await page.mouse.move(...spot);
  await soon(() => textOf(".tip")).toMatch(/^Shop 177/);
  await page.mouse.wheel(0, -400);
  await shoot("desk-names");

  expect(Math.max(...sizes)).toBeLessThan(1e6);
  await press("Prove");
  await proves();
  expect(Math.max(...sizes)).toBeGreaterThan(1e6);
});

test("bad files, pairs of files, JSON Lines and the samples", async () => {
  await open("piles");
  await proves();
  const bad = "name,lat,lon\nA,48.85,2.35\nB,,4.83\n";
  await drop({ "bad.csv": bad });
  await alerts("Line 3");
  const room = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
  await drop({ "stops.csv": "x,y\n0,0\n0,1\n", "room.map": room });
  await proves({ Cost: "2" });
  await drop({ "room.map": room });
  await alerts("Stops on the map: a Moving AI map");
  await type("Stops on the map", "0,0 2,0");
  await proves({ Cost: "8" });
  await drop({ "before.json": '{"kind":"tour"}', "room.map": room, "bad.csv": bad });
  await alerts("Expected one file of stops or two, found 3");
  await drop({ "many.jsonl": '{"kind":"assign","costs":[[3]]}\n{"kind":"assign","costs":[[5]]}\n' });
  await proves({ Cost: "3" });
  await page.locator("[name=problem]").fill("2");
  await page.keyboard.press("Enter");
  await proves({ Cost: "5" });

  for (const [sample, name] of Object.entries({
    capitals: "Lisbon",
    machines: "Line A",
    depots: "Leeds",
    errands: "Dentist",
  })) {
    await page.getByLabel("Examples").selectOption(`${sample}.csv`);
    await soon(() => textOf(".plan-list")).toContain(name);
    await proves();
    await shoot(`desk-${sample}`);
  }
  const space = { grid: ["...", ".#.", "..."], moves: 6, stagger: "odd-rows" };
  const stops = [0, 2].map((x) => ({ x, y: 1 }));
  await drop({ "hexagons.json": JSON.stringify({ kind: "tour", stops, space }) });
  await proves({ Cost: "6" });
  await shoot("desk-hexagons");
  await drop({ "dungeon.txt": readFileSync("examples/dungeon.txt", "utf8") });
  await soon(() => textOf(".plan-list")).toContain("Tour");
  await shoot("desk-dungeon");
  await press("Remove: dungeon.txt");
  await ends("waiting");
  await shoot("desk-empty");
});

test("on a phone, a tap names a stop and two fingers zoom", async () => {
  await openDesk(PHONE);
  await drop({ "day.csv": `${DAY}Far,15,5,08:00-08:05,1\n` });
  await ends("infeasible");
  expect(await groupOf("Not served").innerText()).toMatch(/Far.*08:05/s);
  await page.locator(".surface").scrollIntoViewIfNeeded();
  await type("Find a stop", "kiln");
  const [x, y] = await ringed();
  await page.touchscreen.tap(x - 100, y + 80);
  await soon(() => page.locator(".tip").isHidden()).toBe(true);
  await page.touchscreen.tap(x, y);
  await soon(() => textOf(".tip")).toMatch(/Kiln\s+Van 1 · 08:/);
  await shoot("desk-phone");

  const session = await page.context().newCDPSession(page);
  const touch = (kind, ...offsets) =>
    session.send("Input.dispatchTouchEvent", {
      type: kind,
      touchPoints: offsets.map((down, id) => ({ x: x - 20, y: y + down, id })),
    });
  await touch("touchStart", -30, 30);
  await touch("touchMove", -60, 60);
  await touch("touchEnd");
  await soon(async () => Math.round((await ringed())[0] - x)).toBe(20);
});
