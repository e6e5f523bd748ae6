/** The drawn tabs and the contests, in Chromium. */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { expect, test } from "vitest";
import { verify } from "wayfold";
import { CONTESTS, runContest } from "wayfold/contests";
import { scatter } from "../../playground/scatter.ts";
import { encodeLink } from "../../playground/state/link.ts";
import {
  checkAccess,
  copied,
  downloaded,
  drop,
  ends,
  open,
  PHONE,
  page,
  playground,
  press,
  proves,
  result,
  runCode,
  shoot,
  soon,
  textOf,
} from "./page.ts";

const CORRIDOR = { view: "gold", rows: ["x...g", ".....", "....."], diagonals: false, loop: true };

async function cellAt(x, y) {
  return page.locator(".board svg").evaluate(
    (svg, cell) => {
      const point = new DOMPoint(...cell).matrixTransform(svg.getScreenCTM());
      return [point.x, point.y];
    },
    [x, y],
  );
}

async function paint(tool, x, y) {
  await page.getByRole("radio", { name: tool }).check();
  await page.mouse.click(...(await cellAt(x, y)));
}

test("Gold opens on a proved example, and the route follows each stroke", async () => {
  await open("gold");
  await proves();
  await shoot("gold");

  await page.goto(`${playground.url}#${await encodeLink(CORRIDOR)}`);
  await proves({ Cost: "8" });
  await page.mouse.move(...(await cellAt(2, 0)));
  await page.mouse.down();
  await proves({ Cost: "12" });
  await page.mouse.move(...(await cellAt(2, 1)));
  await proves({ Cost: "16" });
  await page.mouse.move(...(await cellAt(2, 2)));
  await page.mouse.up();
  await ends("infeasible");
  expect(await page.locator(".walled-in").getAttribute("d")).toBe("M4.000 0.000h0");
  await shoot("gold-walled-in");
  await paint("Mud", 2, 0);
  await proves({ Cost: "14" });
  await paint("Gold", 0, 2);
  await proves({ Cost: "18" });
  await page.getByRole("checkbox", { name: "Return" }).uncheck();
  await proves({ Cost: "11" });

  expect(runCode(await copied("Copy as code"))).toMatch(/status: 'optimal',\s+cost: 11,/);
  const link = await copied("Copy link");
  await page.goto("about:blank");
  await page.goto(link);
  await proves({ Cost: "11" });
});

test("the board and the tabs work by keyboard alone", async () => {
  await open(CORRIDOR);
  await proves({ Cost: "8" });
  const tabTo = async (selector) => {
    for (
      let presses = 0;
      !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector));
      presses++
    ) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".board");
  for (const key of ["Space", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await proves({ Cost: "16" });
  expect(await page.locator("[aria-live]").textContent()).toBe("Column 2, row 0: wall");
  await press("Undo");
  await proves({ Cost: "8" });
  await tabTo(".board");
  for (const key of ["ArrowDown", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await proves({ Cost: "16" });
  await tabTo('nav [href="#schedule"]');
  await page.keyboard.press("Enter");
  await soon(() => page.title()).toContain("Deliver on time");
});

test("the start is dragged, and a drawing outlives undo, redo, another tab, Back and a reload", async () => {
  await open({ ...CORRIDOR, rows: ["x#..g", ".....", "....."] });
  await proves({ Cost: "12" });
  await page.mouse.move(...(await cellAt(0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await cellAt(3, 0)), { steps: 3 });
  await page.mouse.up();
  await proves({ Cost: "2" });
  expect(await page.locator(".board .wall").getAttribute("d")).not.toBe("");
  await page.keyboard.press("Control+z");
  await proves({ Cost: "12" });
  await page.keyboard.press("Control+Shift+z");
  await proves({ Cost: "2" });
  await page.getByRole("link", { name: "Piles" }).click();
  await proves();
  await page.reload();
  await page.goBack();
  await proves({ Cost: "2" });
  await Promise.all([page.waitForEvent("load"), press("Forget everything")]);
  await proves({ Cost: expect.not.stringMatching(/^2$/) });
});

test("10,000 points close their gap live, stop, and download as a valid plan, while the page stays free", async () => {
  const recipe = { view: "points", count: 10_000, pattern: "rings", seed: 1 };
  await open(recipe);
  // The page's own thread watches the gap fall and presses Stop, which it could not do if the search held it.
  const gaps = await page.locator(".result").evaluate(async (card) => {
    const seen = [];
    while (seen.length < 2 && card.ariaBusy === "true") {
      await new Promise((resolve) => setTimeout(resolve, 10));
      const gap = Number.parseFloat(/([\d.]+)% above/.exec(card.textContent)?.[1]);
      if (card.dataset.status === "searching" && gap !== seen.at(-1) && gap > 0) seen.push(gap);
    }
    [...document.querySelectorAll("button")].find((button) => button.textContent === "Stop").click();
    return seen;
  });
  expect(gaps[1]).toBeLessThan(gaps[0]);
  await ends("feasible", { checked: true });
  await shoot("points");
  const plan = JSON.parse(await downloaded("JSON"));
  expect(verify({ kind: "tour", stops: scatter(recipe) }, plan)).toMatchObject({ ok: true });
});

test("piles are heaped, and spread before the eye", async () => {
  const rows = [
    [0, 0, 0, 0],
    [0, 0, -1, -1],
  ];
  await open({ view: "piles", rows }, { reducedMotion: "no-preference" });
  await proves({ Cost: "0 moves" });
  await paint("Heap", 0, 0);
  await proves({ Cost: "18 moves" });
  const occupied = async () => {
    const stones = (await page.locator(".stones").first().getAttribute("d")).split("M").slice(1);
    return new Set(
      stones.map((stone) =>
        stone
          .split(" ")
          .map((value) => Math.round(Number.parseFloat(value)))
          .join(),
      ),
    ).size;
  };
  await soon(occupied).toBe(6);
  await page.getByRole("slider", { name: "Time" }).fill("0");
  expect(await occupied()).toBe(1);

  await press("Reset");
  await proves();
  await page.getByRole("slider", { name: "Time" }).fill("450");
  await shoot("piles");
});

test("a schedule plays against its timeline, and says why a stop was skipped", async () => {
  await open("schedule");
  await proves();
  const courier = () => page.locator(".courier").first().getAttribute("transform");
  await page.getByRole("slider", { name: "Time" }).fill("0");
  const atHome = await courier();
  await page.getByRole("slider", { name: "Time" }).fill("500");
  const atHalfTime = await courier();
  expect(atHalfTime).not.toBe(atHome);
  await press("Play");
  await soon(courier).not.toBe(atHalfTime);
  await page.getByRole("slider", { name: "Time" }).fill("500");
  expect(await page.locator(".clock").textContent()).toBe("Minute 120");
  expect(await page.locator(".reasons").textContent()).toMatch(/Lighthouse: .*40/);
  await shoot("schedule");

  await page.getByRole("button", { name: /Lighthouse/ }).click();
  await page.getByRole("checkbox", { name: "Must be served" }).check();
  await ends("infeasible", { meaning: expect.stringContaining("stop 0") });
  await page.getByRole("slider", { name: "Closes" }).fill("170");
  await proves();
  expect(
    await page
      .getByRole("button", { name: /Lighthouse/ })
      .locator(".service")
      .count(),
  ).toBe(1);
});

test("each contest runs its sample and draws its witness, and pasted input runs too", async () => {
  await open("contests");
  const output = () => page.locator(".output").textContent();
  for (const { name, sample } of CONTESTS) {
    await page.getByRole("combobox", { name: "Problem" }).selectOption(name);
    await soon(output).toBe(runContest(name, sample).output);
    await ends("solved");
    expect(await page.locator(".witness svg path").count()).toBeGreaterThan(1);
    expect(await page.locator(".witness").innerHTML()).not.toMatch(/NaN|undefined/);
    await shoot(name);
  }
  await page.getByRole("spinbutton", { name: "Case" }).fill("2");
  await soon(() => page.locator("figcaption").textContent()).toContain("cannot be reached");

  await page.getByRole("textbox").fill("1\n2\n2 1\n");
  await ends("stale");
  await page.getByRole("combobox", { name: "Problem" }).selectOption(CONTESTS[0].name);
  await soon(output).toBe(runContest(CONTESTS[0].name, CONTESTS[0].sample).output);
  expect(await textOf(".summary")).toBe(CONTESTS[0].statement);
  await press("From the start");
  expect(await page.locator(".witness .trail").getAttribute("d")).toBe("");
  for (let step = 0; step < 3; step++) await press("Next step");
  expect(await textOf("figcaption")).toMatch(/^to \(/);
  expect(await page.locator(".witness .trail").getAttribute("d")).not.toBe("");
  await page.getByRole("combobox", { name: "Problem" }).selectOption("shifting-paths");
  await soon(output).toBe("Case #1: 1\n");
  expect(runCode(await copied("Copy as code"))).toContain("Case #1: 1");
  await page.getByRole("textbox").fill("1\n2\n2 x\n");
  await press("Run");
  await ends("error", { meaning: expect.stringContaining("line 3") });
  await page.getByRole("textbox").fill("1\n3\n2 1\n");
  await press("Run");
  await soon(() => textOf(".entry .alert")).toMatch(/line 3: .*the end of the input/);
  expect(await textOf(".entry .alert")).not.toMatch(/[[`]/);
  expect(await textOf(".entry .format")).toContain(CONTESTS.at(-1).input);
  await shoot("contest-cut-off");

  await drop({ "many.in": `20000\n${"2\n1 2\n".repeat(20_000)}` });
  await ends("solved");
  expect((await page.getByRole("textbox").inputValue()).length).toBeLessThan(5000);
  expect(await downloaded("Output")).toMatch(/Case #20000: 2\n$/);
});

test("a finger paints", async () => {
  await open(CORRIDOR, PHONE);
  await proves({ Cost: "8" });
  await page.touchscreen.tap(...(await cellAt(2, 0)));
  await proves({ Cost: "12" });
});

test.each([
  ["wide", {}],
  ["phone", PHONE],
])("every tab is accessible, light and dark, in a %s window", async (size, settings) => {
  await open({ view: "points", count: 200, pattern: "even", seed: 1 }, settings);
  for (const tab of ["Points", "Desk", "Gold", "Piles", "Schedule", "Contests"]) {
    await page.getByRole("link", { name: tab }).click();
    await page.getByRole("link", { name: tab }).and(page.locator("[aria-current]")).waitFor();
    await soon(
      async () => (await result()).status === "solved" || "Bound" in (await result()) || "Prize" in (await result()),
    ).toBe(true);
    if (tab === "Points") await page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
    await soon(result).toMatchObject({ settled: true });
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await checkAccess();
      await shoot(`${size}-${colorScheme}-${tab.toLowerCase()}`);
    }
  }
});

test("any static host serves it from any folder, and a damaged link says so", async () => {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const host = createServer(async ({ url }, response) => {
    if (!url.startsWith("/some/folder/")) return response.writeHead(404).end();
    response
      .writeHead(200, { "Content-Type": types[extname(url)] })
      .end(await readFile(`dist/playground/${basename(url)}`));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  try {
    await open(
      (await encodeLink(CORRIDOR)).slice(0, -9),
      {},
      `http://127.0.0.1:${host.address().port}/some/folder/index.html`,
    );
    await soon(() => page.locator(".toast").textContent()).toContain("This link is damaged");
    await soon(result).toMatchObject({ checked: true });
  } finally {
    host.close().closeAllConnections();
  }
});
