/** The page in Firefox: every tab solves, and the desk reads, proves, plans again and survives a reload. */
import puppeteer from "puppeteer-core";
import { afterAll, expect, test } from "vitest";
import { browserPath, startPlayground } from "./chromium.ts";

const playground = await startPlayground();
const executablePath = browserPath("WAYFOLD_FIREFOX", ["firefox-esr", "firefox"]);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  defaultViewport: { width: 1280, height: 820 },
});
const page = await browser.newPage();
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));

afterAll(async () => {
  playground.child.kill();
  await browser.close();
});

const says = (selector, pattern) =>
  expect
    .poll(() => page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector), {
      timeout: 60_000,
      interval: 100,
    })
    .toMatch(pattern);
const ends = (pattern) => says('.result[aria-busy="false"]', pattern);
const press = (label) => page.click(`::-p-xpath(//*[self::button or self::a][. = "${label}"])`);

test("the desk", async () => {
  await page.goto(playground.url);
  await ends(/rechecked/);
  await page.type("[name=now]", "08:20");
  await page.type("[type=search]", "tanners");
  await page.keyboard.press("Enter");
  await press("Cancel order");
  await press("Plan again");
  await says(".plan-list", /What changed at 08:20.*Tanners Armscancelled/);
  await ends(/rechecked/);
  await page.reload();
  await says(".plan-list", /What changed at 08:20.*Tanners Armscancelled/);

  await page.evaluate(() => {
    const rows = Array.from({ length: 250 }, (_, i) => `${(i * i * 7919) % 1009},${(i * i * i) % 1013}`);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([`x,y\n${rows.join("\n")}`], "points.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await says(".plan-list", /250 stops/);
  await ends(/feasible/);
  await press("Prove");
  await ends(/optimal/);
  expect(faults).toEqual([]);
});

test("the other tabs", async () => {
  await page.goto(playground.url);
  for (const [tab, title, ending] of [
    ["Gold", /gold/, /optimal/],
    ["Piles", /piles/, /optimal/],
    ["Schedule", /on time/, /optimal/],
    ["Contests", /contest/, /solved/],
  ]) {
    await press(tab);
    await says("h1", title);
    await ends(ending);
  }
  await press("Points");
  await says(".result", /above the best possible/);
  await press("Stop");
  await ends(/feasible.*rechecked/);
  expect(faults).toEqual([]);
});

test("the page starts the solver's workers, since Firefox can hang a worker that starts one", async () => {
  await page.evaluateOnNewDocument(() => {
    globalThis.running = new Set();
    globalThis.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        this.file = url.pathname;
        globalThis.running.add(this);
      }
      terminate() {
        super.terminate();
        globalThis.running.delete(this);
      }
    };
  });
  const guests = () => page.evaluate(() => [...globalThis.running].filter(({ file }) => file === "/guest.js").length);
  await page.goto(playground.url);
  await press("Points");
  await says(".result", /above the best possible/);
  await expect.poll(guests, { timeout: 60_000 }).toBeGreaterThanOrEqual(2);
  await press("Stop");
  await expect.poll(guests, { timeout: 60_000 }).toBe(0);
  expect(faults).toEqual([]);
});
