/** Files as people type them, where the plain reading would be a wrong plan. */
import { expect, test } from "vitest";
import { readProblem } from "./index.ts";
import { messageOf, problemOf } from "./testing.ts";

const HOUR = 3600;
const SCHEDULE = { kind: "schedule" };
const notesOf = async (text, options?) => (await readProblem(text, options)).notes.join(" ");

test.each([
  ["name        lat    lon\nNew York    40.7   -74\nBoston      42.3   -71"],
  ['{"places":[{"name":"New York","lat":40.7,"lng":-74},{"name":"Boston","lat":42.3,"lng":-71}]}'],
  ['[{"name":"New York","location":{"lat":40.7,"lng":-74}},{"name":"Boston","location":{"lat":42.3,"lng":-71}}]'],
  ['[["New York",-74,40.7],["Boston",-71,42.3]]', { columns: "lat=3,lon=2" }],
])("%j holds two cities", async (text, options = {}) => {
  const { problem, names } = await readProblem(text, options);
  expect(names).toEqual(["New York", "Boston"]);
  expect(problem.stops).toEqual([
    { lat: 40.7, lon: -74 },
    { lat: 42.3, lon: -71 },
  ]);
});

test("between spaces, a cell that is left out does not take the next one's value", async () => {
  expect(await messageOf("x y service load\n0 0\n1 1 5 2\n2 2   7", SCHEDULE)).toMatch(/line 4: .*write "-"/);
});

test.each([
  ["0,0", /\(line 5\).*position missing/],
  ["2.35,48.85", /\(line 5\).*swapped/],
  ["48.85,-2.35", /\(line 5\).*sign wrong/],
  ["43.3,5.4", /^$/],
])("a place at %s among others in Paris", async (place, note) => {
  expect(await notesOf(`lat,lon\n48.84,2.34\n48.86,2.36\n48.87,2.33\n${place}`)).toMatch(note);
});

test.each(["Deliver after,Deliver by", "Window Start Time,Window End Time", "opens,Arrive before"])(
  "%s are the ends of a window",
  async (headings) => {
    const { stops } = await problemOf(`name,x,y,${headings}\nDepot,0,0\nA,1,0,9:00,10:00`, SCHEDULE);
    expect(stops[0].window).toEqual([9 * HOUR, 10 * HOUR]);
  },
);

test("a deadline beside a window is not taken for a second window", async () => {
  const head = "name,x,y,window,open,close\nDepot,0,0\nA,1,0,9:00-12:00";
  expect(await messageOf(`${head},,10:00`, SCHEDULE)).toMatch(/line 3, column "close": "window" gives a window too/);
  expect((await problemOf(`${head},9:00,12:00`, SCHEDULE)).stops[0].window).toEqual([9 * HOUR, 12 * HOUR]);
});

test.each([
  ["1:00-3:00", true],
  ["01:00-03:00", false],
  ["1-3pm", false],
])("whether the window %s may mean the afternoon", async (window, doubtful) => {
  expect(/afternoon/.test(await notesOf(`name,x,y,window\nDepot,0,0\nA,1,0,${window}`))).toBe(doubtful);
});

test("a tour runs from the row marked start to the one marked end", async () => {
  expect(await problemOf("x,y,type\n0,0,stop\n1,0,End\n2,0,start")).toMatchObject({ start: 2, end: 1 });
});

test("spaces between the cells of a map are no gaps in its walls, and S may be its start", async () => {
  const { space, stops } = await problemOf("S . g\n# # #\n. . g");
  expect([space.grid, stops[0], stops[2]]).toEqual([["x.g", "###", "..g"], { x: 0, y: 0 }, { x: 2, y: 2 }]);
});

test("a written schedule, read again, has the same fleet", async () => {
  const written = "name,x,y,route\nDepot,0,0,1\nA,1,0,1\nDepot,0,0,2\nB,0,1,2";
  for (const agents of [2, undefined]) {
    const problem = await problemOf(written, { ...SCHEDULE, agents });
    expect([problem.stops.length, problem.agents.reduce((sum, { count }) => sum + count, 0)]).toEqual([2, 2]);
  }
});
