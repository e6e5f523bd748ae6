/**
 * npm run bench -- page [COUNT]: the desk in headless Chromium with a table of 100,000 named points. It times the first
 * picture and the first route from the drop, and then the frames while the map is dragged and zoomed.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium, type Page } from "playwright-core";
import { median, type Suite, seededRandom, table } from "../support.ts";

const WINDOW = { width: 1366, height: 768 };
const STEPS = 60;
/** The map is painted again once it has rested for less than this. */
const REST_MS = 600;

export const run: Suite = async ([count = "100000"]) => {
  const server = spawn(process.execPath, ["dist/wayfold.cjs", "playground", "--port", "0"]);
  const [url] = /http:\S+/.exec(String(await once(server.stdout, "data"))) ?? [];
  const browser = await chromium.launch({ executablePath: process.env.WAYFOLD_CHROMIUM ?? "/usr/bin/chromium" });
  try {
    const page = await browser.newPage({ viewport: WINDOW });
    await page.goto(`${url}#desk`);
    await page.waitForSelector(".verdict:not(:empty)");
    await timeDrop(page, Number(count));
    const printRow = table("Frames, in ms; 16.7 is every frame at 60 Hz", [
      "Gesture",
      "Median",
      "95%",
      "Longest",
      "Longest as it rests",
    ]);
    const measure = async (name: string, gesture: (page: Page) => Promise<void>) => {
      const frames = (await framesDuring(page, () => gesture(page))).sort((a, b) => a - b);
      const resting = await framesDuring(page, () => page.waitForTimeout(REST_MS));
      printRow(
        name,
        median(frames),
        frames[Math.floor(0.95 * frames.length)],
        Math.max(...frames),
        Math.max(...resting),
      );
    };
    await measure("Drag, during the search", drag);
    await page.getByRole("button", { name: "Stop", exact: true }).dispatchEvent("click");
    await page.waitForSelector(".verdict:not(:empty)");
    await measure("Drag", drag);
    await measure("Hover", sweep);
    await measure("Zoom in 64 times", zoom);
    await measure("Drag, zoomed in", drag);
  } finally {
    await browser.close();
    server.kill();
  }
};

async function timeDrop(page: Page, count: number): Promise<void> {
  const random = seededRandom(1);
  const rows = Array.from(
    { length: count },
    (_, i) => `Shop ${i},${Math.round(16e4 * random())},${Math.round(1e5 * random())}`,
  );
  const times = await page.evaluate(
    async (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "shops.csv"));
      const began = performance.now();
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      const painted = async (selector: string, words: string) => {
        const frame = () => new Promise(requestAnimationFrame);
        while (!document.querySelector(selector)?.textContent?.includes(words)) await frame();
        await frame();
        await frame();
        return Math.round(performance.now() - began);
      };
      return [await painted(".sheet", "Shop 0"), await painted(".plan-list", "Tour")];
    },
    `name,x,y\n${rows.join("\n")}`,
  );
  table(`${count.toLocaleString("en")} points, ms from the drop`, ["Points on the map", "First route"])(...times);
}

async function framesDuring(page: Page, act: () => Promise<void>): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    const seen = { times: [performance.now()], isOn: true };
    const tick = () => seen.isOn && seen.times.push(performance.now()) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
    return seen;
  });
  await act();
  const times = await watch.evaluate((seen) => Object.assign(seen, { isOn: false }).times);
  return times.slice(1).map((time, frame) => time - times[frame]);
}

/** To a point of the map, from its corner. */
async function moveTo(page: Page, right: number, down: number, steps = 1): Promise<void> {
  const { x, y } = await page.locator(".surface").evaluate((map) => map.getBoundingClientRect().toJSON());
  await page.mouse.move(x + right, y + down, { steps });
}

async function sweep(page: Page): Promise<void> {
  await moveTo(page, 480, 260, STEPS / 2);
  await moveTo(page, 330, 200, STEPS / 2);
}

async function drag(page: Page): Promise<void> {
  await moveTo(page, 330, 200);
  await page.mouse.down();
  await sweep(page);
  await page.mouse.up();
}

async function zoom({ mouse }: Page): Promise<void> {
  for (let step = 0; step < STEPS; step++) await mouse.wheel(0, -50);
}
