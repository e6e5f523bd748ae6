import { parseXml, XmlElement } from "@rgrove/parse-xml";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WayfoldError } from "../../core/errors.ts";
import { Random } from "../../core/random.ts";
import { LOCATE } from "../../space/places.ts";
import { Sites } from "../../space/sites.ts";
import { renderSvg } from "./render-svg.ts";

const ELEMENTS = ["svg", "title", "g", "rect", "circle", "path", "text"];
const ROUTE_COLOR = "#2563d9";
const solved = { status: "optimal", cost: 7, bound: 7 };
const unsolved = { status: "infeasible", cost: null, bound: null, reason: "nothing reaches stop 2" };

/** Every element of a picture, which must be well-formed, inert and free of broken numbers. */
function elementsOf(svg) {
  const descend = (node) => [node, ...node.children.filter((child) => child instanceof XmlElement).flatMap(descend)];
  const elements = descend(parseXml(svg).root);
  expect(elements.filter(({ name }) => !ELEMENTS.includes(name))).toEqual([]);
  expect(elements.flatMap(({ attributes }) => Object.values(attributes)).join()).not.toMatch(/NaN|Infinity|undefined/);
  return elements;
}

const wordsOf = (svg) => elementsOf(svg).flatMap((element) => (element.name === "text" ? element.text : []));

/** The lines of a tour's route, each a list of [x, y] in pixels. */
function routeOf(svg) {
  const { d } = elementsOf(svg).find(({ attributes }) => attributes.stroke === ROUTE_COLOR).attributes;
  return d
    .split("M")
    .slice(1)
    .map((line) => {
      const numbers = line.match(/-?\d*\.?\d+/g).map(Number);
      const points = [numbers.slice(0, 2)];
      for (let at = 2; at < numbers.length; at += 2)
        points.push([points.at(-1)[0] + numbers[at], points.at(-1)[1] + numbers[at + 1]]);
      return points;
    });
}

const upTo = (length) => Array.from({ length }, (_, index) => index);
const SPACES = {
  plane: (count) => ({ places: upTo(count).map((at) => ({ x: (at * 7) % 11, y: at })) }),
  "one point": (count) => ({ places: upTo(count).map(() => ({ x: 1e12, y: -3 })) }),
  tiny: (count) => ({ places: upTo(count).map((at) => ({ x: at * 1e-9, y: 0 })) }),
  globe: (count) => ({
    places: upTo(count).map((at) => ({ lat: 90 - ((at * 45) % 181), lon: ((at * 180) % 361) - 180 })),
  }),
  terrain: (count) => ({
    places: upTo(count).map((at) => ({ x: at % 3, y: 2 * (at % 2) })),
    space: {
      grid: [
        [1, 1, 5],
        [0, 0, 1],
        [1, 2, 1],
      ],
    },
  }),
  matrix: (count) => ({
    places: upTo(count),
    space: { matrix: upTo(count).map((from) => upTo(count).map((to) => (from === 2 ? null : Math.abs(from - to)))) },
  }),
};

/** A problem of each kind, with a plan, and with the plan that says there is none. */
function everyKind({ places, space }) {
  const stops = upTo(places.length);
  const masses = stops.map((stop) => stop + 1);
  const visits = stops.slice(1).map((stop) => ({ stop, arrive: stop, start: stop + 0.5, leave: stop + 1 }));
  const windowed = places.map((at, stop) => ({ at, window: [stop, stop % 2 ? null : stop + 9], prize: 1 }));
  const cases = [
    [{ kind: "tour", stops: places, space }, { order: stops }, { order: [] }],
    [
      { kind: "assign", from: places, to: places, space },
      { pairs: stops.map((row) => [row, stops.length - 1 - row]) },
      { pairs: [] },
    ],
    [
      { kind: "transport", supply: masses, demand: masses, from: places, to: places, space },
      { moves: stops.map((from) => ({ from, to: (from + 1) % stops.length, amount: masses[from] })) },
      { moves: [] },
    ],
    [
      { kind: "schedule", stops: windowed, agents: [{ start: places[0], count: 2 }], space },
      { routes: [{ agent: 0, visits }], skipped: [{ stop: 0, reason: "too far" }] },
      { routes: [], skipped: [] },
    ],
  ];
  return cases.filter(([{ kind }]) => kind !== "schedule" || places.length > 0);
}

describe.each(Object.keys(SPACES))("in the space %s", (name) => {
  test.each([0, 1, 3, 70, 300])("every verb draws %i places, with and without a solution", (count) => {
    for (const [problem, plan, none] of everyKind(SPACES[name](count))) {
      expect(wordsOf(renderSvg(problem, { ...solved, ...plan }))).toEqual(
        expect.arrayContaining(["optimal", expect.stringMatching(/^cost 7( m)?$/)]),
      );
      expect(wordsOf(renderSvg(problem, { ...unsolved, ...none }, { theme: "dark" }))).toContain(
        "Nothing reaches stop 2",
      );
    }
  });
});

test("users' text stays text, wherever it is drawn", () => {
  const markup = fc.constantFrom("</text><script>", '" onload="', "&amp;", "]]>", "\u0000\u001b", "\ud800", "\uffff");
  fc.assert(
    fc.property(fc.oneof(markup, fc.string({ unit: "binary" })), fc.constantFrom("plane", "matrix"), (words, space) => {
      const names = [words, words, words];
      const options = { names, columnNames: names, agentNames: names, unit: words, title: words };
      for (const [problem, plan] of everyKind(SPACES[space](3))) {
        const attributes = elementsOf(renderSvg(problem, { ...solved, ...plan, reason: words }, options)).flatMap(
          (element) => Object.keys(element.attributes),
        );
        expect(attributes).not.toContain("onload");
      }
    }),
    { numRuns: 60, seed: 1 },
  );
  const stops = [
    { x: 0, y: 0, name: "<b>R&D</b>" },
    { x: 1, y: 1 },
  ];
  expect(wordsOf(renderSvg({ kind: "tour", stops }, { ...solved, order: [0, 1] }))).toContain("<b>R&D</b>");
});

test("the caption says how good a plan is that is not proved", () => {
  const [[problem, plan]] = everyKind(SPACES.plane(3));
  const svg = renderSvg(problem, { status: "feasible", cost: 2000, bound: 1990, ...plan }, { unit: "m" });
  expect(wordsOf(svg)).toContain("cost 2 km · at most 0.51% above the best possible");
});

test("north and a larger y are up, except on a grid", () => {
  const rise = (stops, space) => {
    const [line] = routeOf(renderSvg({ kind: "tour", stops, space, end: "any" }, { ...solved, order: [0, 1] }));
    return Math.sign(line[0][1] - line.at(-1)[1]);
  };
  const points = [
    { x: 0, y: 0 },
    { x: 1, y: 1 },
  ];
  expect([
    rise(points),
    rise([
      { lat: 0, lon: 0 },
      { lat: 1, lon: 1 },
    ]),
    rise(points, { grid: ["..", ".."] }),
  ]).toEqual([1, 1, -1]);
});

describe("the antimeridian", () => {
  const draw = (lons) => {
    const stops = lons.map((lon) => ({ lat: 0, lon }));
    return routeOf(renderSvg({ kind: "tour", stops, end: "any" }, { ...solved, order: upTo(lons.length) }));
  };
  const eastwards = (line) => line.every(([x], at) => at === 0 || x >= line[at - 1][0]);

  test("neighbours across it are drawn as neighbours", () => {
    expect(draw([178, 179, -179]).map(eastwards)).toEqual([true]);
  });

  test("on a map of the world a line leaves at one edge and enters at the other", () => {
    const lines = draw([0, 100, 170, -170, -80]);
    expect(lines.map(eastwards)).toEqual([true, true]);
    expect(lines[0].at(-1)[0] - lines[1][0][0]).toBeGreaterThan(800);
  });
});

test("a matrix is drawn on a map if the positions of its rows are given, and its costs are not taken for metres", () => {
  const [[problem, plan]] = everyKind(SPACES.matrix(2));
  const positions = [
    { lat: 52, lon: 13 },
    { lat: 53, lon: 14 },
  ];
  expect(wordsOf(renderSvg(problem, { ...solved, ...plan }, { positions }))).toEqual(
    expect.arrayContaining(["13°E", "cost 7"]),
  );
});

test("a walk is drawn round the walls", () => {
  const problem = {
    kind: "tour",
    stops: [
      { x: 0, y: 0 },
      { x: 0, y: 2 },
    ],
    space: { grid: ["..", "#.", ".."], moves: 4 },
    end: "any",
  };
  expect(routeOf(renderSvg(problem, { ...solved, order: [0, 1] }))[0]).toHaveLength(4);
});

test("on a grid, the ways there and back lie side by side", () => {
  const stops = [0, 4].map((x) => ({ x, y: 0 }));
  const [line] = routeOf(renderSvg({ kind: "tour", stops, space: { grid: ["....."] } }, { ...solved, order: [0, 1] }));
  const heights = line.map(([, y]) => Math.round(y - line[0][1]));
  expect(heights).toEqual([0, 0, -5, -5]);
});

test("a name keeps off the walls", () => {
  const sideOf = (row) => {
    const stops = [{ x: 1, y: 0, name: "The old well by the gate" }];
    const svg = renderSvg({ kind: "tour", stops, space: { grid: [row] } }, { ...solved, order: [0] });
    return elementsOf(svg).find(({ name, text }) => name === "text" && text === stops[0].name).attributes[
      "text-anchor"
    ];
  };
  expect([sideOf("#.."), sideOf("..#")]).toEqual([undefined, "end"]);
});

test("the few stops that are served among many are named on the map, and so is the depot", () => {
  const stops = upTo(200).map((x) => ({ x, y: 0, name: `Inn ${x}`, prize: 1 }));
  const routes = [{ agent: 0, visits: [{ stop: 150, arrive: 150, start: 150, leave: 150 }] }];
  const problem = { kind: "schedule", stops, agents: [{ start: { x: 0, y: 0 } }] };
  const words = wordsOf(renderSvg(problem, { ...solved, routes, skipped: [] }, { depotNames: ["Inn yard"] }));
  expect(words.filter((word) => word.startsWith("Inn"))).toEqual(["Inn yard", "Inn 150", "Inn 150"]);
});

test("piles show the numbers before and after", () => {
  const plan = { ...solved, moves: [{ from: 0, to: 1, amount: 120 }] };
  const words = wordsOf(renderSvg({ kind: "transport", piles: [[250, 10]] }, plan));
  expect(words.slice(words.indexOf("Before"), words.indexOf("After") + 3)).toEqual([
    "Before",
    "250",
    "10",
    "After",
    "130",
    "130",
  ]);
});

test.each([[[]], [[[]]], [[[0]]], [[[1e-9, 0]]]])("piles of %j, which do not move, are drawn once", (piles) => {
  expect(wordsOf(renderSvg({ kind: "transport", piles }, { ...solved, moves: [] }))).toContain("Nothing moves");
});

test("many moves between piles become a field of arrows", () => {
  const moves = upTo(100).map((from) => ({ from, to: from + 100, amount: 1 }));
  const svg = renderSvg({ kind: "transport", piles: upTo(10).map(() => upTo(20).map(() => 1)) }, { ...solved, moves });
  expect(wordsOf(svg)).toContain("The mean direction of moves");
});

test("a table shows its costs, with the chosen ones in bold", () => {
  const svg = renderSvg(
    {
      kind: "assign",
      costs: [
        [31, null],
        [52, 73],
      ],
    },
    {
      ...solved,
      pairs: [
        [0, 0],
        [1, 1],
      ],
    },
  );
  const bold = elementsOf(svg).filter(({ attributes, text }) => attributes["font-weight"] && /^\d+$/.test(text));
  expect(bold.map(({ text }) => text)).toEqual(["31", "73"]);
  expect(wordsOf(svg)).toContain("52");
});

test("a timeline tells clock times and why a stop was skipped", () => {
  const stops = [
    { x: 1, y: 0, window: [32_400, 43_200] },
    { x: 9, y: 0, prize: 1, name: "Mill" },
  ];
  const routes = [{ agent: 0, visits: [{ stop: 0, arrive: 30_000, start: 32_400, leave: 36_000 }] }];
  const plan = { ...solved, routes, skipped: [{ stop: 1, reason: "it is too far" }] };
  const svg = renderSvg({ kind: "schedule", stops, agents: [{ start: { x: 0, y: 0 } }] }, plan, { clock: true });
  expect(wordsOf(svg)).toEqual(expect.arrayContaining(["09:00", "10:00", "Skipped stop 1 (Mill): it is too far"]));
});

test("very large plans stay near a megabyte", () => {
  const random = new Random(1);
  const stops = upTo(300_000).map(() => ({ x: random.fraction(), y: random.fraction() }));
  const grid = upTo(1200).map(() =>
    upTo(1200)
      .map(() => (random.below(2) ? "#" : "."))
      .join(""),
  );
  const pictures = [
    renderSvg({ kind: "tour", stops }, { ...solved, order: upTo(stops.length) }),
    renderSvg({ kind: "tour", stops }, { ...unsolved, order: [] }),
    renderSvg({ kind: "tour", stops: [], space: { grid } }, { ...solved, order: [] }),
  ];
  for (const svg of pictures) expect(svg.length).toBeLessThan(1_500_000);
});

test.each([
  [{ kind: "tour", stops: [{ x: 0, y: 0 }] }, { order: [0, 1] }, {}, "plan.order[1]"],
  [{ kind: "assign", costs: [[1]] }, { order: [0] }, {}, "plan.pairs"],
  [{ kind: "transport", piles: [[1]] }, { moves: [{ from: 0, to: 0 }] }, {}, "plan.moves[0].amount"],
  [{ stops: [] }, { order: [] }, {}, "kind"],
  [{ kind: "tour", stops: [] }, null, {}, "plan"],
  [{ kind: "tour", stops: [] }, { order: [] }, { theme: "blue" }, "options.theme"],
])("bad input is refused by name: %j, %j, %j", (problem, plan, options, path) => {
  expect(() => renderSvg(problem, plan, options)).toThrow(expect.objectContaining({ name: WayfoldError.name, path }));
});

test("a space that gives only costs is drawn as their matrix is", () => {
  const matrix = [
    [0, 1, 5],
    [2, 0, 3],
    [4, 6, 0],
  ];
  class Rooms extends Sites {
    count = matrix.length;
    cost(from, to) {
      return matrix[from][to];
    }
  }
  const plan = { ...solved, order: [0, 1, 2] };
  const draw = (space, options) => renderSvg({ kind: "tour", stops: [0, 1, 2], space }, plan, options);
  for (const options of [{}, { positions: matrix.map(([x, y]) => ({ x, y })) }]) {
    expect(draw({ [LOCATE]: () => new Rooms() }, options)).toBe(draw({ matrix }, options));
  }
});

test("the earliest finish on the globe is a time of day", () => {
  const agents = [{ start: { lat: 60, lon: 10 }, shift: [28_800, 61_200], speed: 10 }];
  const problem = { kind: "schedule", stops: [{ lat: 60, lon: 11 }], agents, minimize: "finish" };
  const routes = [{ agent: 0, visits: [{ stop: 0, arrive: 34_360, start: 34_360, leave: 34_360 }] }];
  const plan = { status: "feasible", cost: 39_919, bound: 36_000, routes, skipped: [] };
  expect(renderSvg(problem, plan, { clock: true, unit: "m" })).toContain(
    "finish 11:05:19 · none can finish before 10:00<",
  );
});
