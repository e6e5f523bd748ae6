import { describe, expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { range } from "../../core/testing.ts";
import { assign, matrix, path, prepare, schedule, tour, transport, verify } from "../../index.ts";
import { KBest } from "../../structures/k-best.ts";
import { locate } from "../locate.ts";
import { PLAIN } from "../prepared.ts";
import { denseCosts } from "../sites.ts";
import { PreparedGraph } from "./prepared.ts";
import { readGraph } from "./read.ts";
import { floydWarshall, leastLegalCosts, randomGraph, randomTown } from "./testing.ts";

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, item) => (typeof item === "number" ? +item.toFixed(8) : item)));
const tablesOf = (best) =>
  ["costs", "times", "distances"].map((_, at) => best.map((row) => row.map((way) => way?.[at] ?? null)));
const listed = ({ costs, times, distances }) => [costs, times, distances];

describe.each([
  ["plain", (graph) => ({ graph })],
  ["prepared", (graph) => prepare({ graph })],
])("a %s graph", (_name, spaceOf) => {
  test("gives the costs, times and distances of Floyd and Warshall, by tables, columns and paths", () => {
    for (let seed = 0; seed < 60; seed++) {
      const graph = randomGraph(seed, { most: 18, measures: seed % 5 > 1 });
      const [space, nodes, best] = [spaceOf(graph), range(graph.nodes), floydWarshall(graph)];
      expect(rounded(listed(matrix({ from: nodes, space })))).toEqual(rounded(tablesOf(best)));
      // With this many sites, a prepared graph's tables come from sweeps.
      const many = range(30).map((site) => site % graph.nodes);
      const among = many.map((a) => many.map((b) => best[a][b]));
      expect(rounded(listed(matrix({ from: many, to: many, space })))).toEqual(rounded(tablesOf(among)));
      const sites = locate(space, many, String);
      const column = new Float64Array(30);
      const to = seed % graph.nodes;
      sites.column(to, column);
      expect(rounded([...column])).toEqual(rounded(among.map((row) => row[to]?.[0] ?? null)));
      expect(sites.connected).toBe(best.flat().every(Boolean));
      for (const from of nodes) {
        const { cost, time, distance, path: steps } = path({ from, to, space });
        expect(rounded([cost, time, distance])).toEqual(rounded(best[from][to] ?? [null, null, null]));
        if (cost === null) continue;
        const stepCost = (a, b) =>
          Math.min(
            ...graph.edges
              .filter((e) => (e.from === a && e.to === b) || (!e.oneWay && e.from === b && e.to === a))
              .map((e) => e.cost),
          );
        expect([steps[0], steps.at(-1)]).toEqual([from, to]);
        expect(steps.slice(1).reduce((sum, node, at) => sum + stepCost(steps[at], node), 0)).toBeCloseTo(cost, 9);
      }
    }
  });

  test("puts points on edges as if each were a node of its own", () => {
    for (let seed = 0; seed < 12; seed++) {
      const { graph, points } = randomTown(seed, 4);
      const space = spaceOf(graph);
      const places = points(14);
      const spots = places.map((place) => path({ from: place, to: place, space }).path[0]);
      const nodes = [...graph.nodes, ...spots];
      const edges = graph.edges.flatMap((edge) => {
        const away = (node, end) => Math.hypot(nodes[node].x - nodes[end].x, nodes[node].y - nodes[end].y);
        const line = range(nodes.length).filter((node) => away(node, edge.from) + away(node, edge.to) < 10 + 1e-12);
        // A spot on a crossing is joined to it both ways.
        line.sort((a, b) => away(a, edge.from) - away(b, edge.from));
        return line.slice(1).map((to, at) => {
          const share = away(line[at], to) / 10;
          const amounts = { cost: share * edge.cost, time: share * edge.time, distance: share * 10 };
          return { from: line[at], to, ...amounts, oneWay: edge.oneWay && share > 0 };
        });
      });
      const best = floydWarshall({ nodes, edges })
        .slice(16)
        .map((row) => row.slice(16));
      expect(rounded(listed(matrix({ from: places, to: places, space })))).toEqual(rounded(tablesOf(best)));
      expect(best.flat().every(Boolean)).toBe(true);
      const { cost, time, distance } = path({ from: places[0], to: places[1], space });
      expect(rounded([cost, time, distance])).toEqual(rounded(best[0][1]));
    }
  });

  test("solves and verifies every verb as its matrix does", () => {
    const { graph, points } = randomTown(3, 7);
    const space = spaceOf(graph);
    const places = points(24);
    const inMatrix = { matrix: matrix({ from: places, space }).costs };
    const problems = (at) => [
      ["tour", tour, { stops: at.slice(0, 10) }],
      ["tour", tour, { stops: at.slice(0, 9), end: "any", before: [[5, 2]] }],
      ["assign", assign, { from: at.slice(0, 10), to: at.slice(10) }],
      ["transport", transport, { from: at.slice(0, 12), to: at.slice(12), supply: range(12), demand: range(12) }],
      [
        "schedule",
        schedule,
        { stops: at.slice(1, 7).map((at) => ({ at, load: 1 })), agents: [{ start: at[0], capacity: 3, count: 2 }] },
      ],
    ];
    for (const [index, [kind, verb, problem]] of problems(places).entries()) {
      const plan = verb({ ...problem, space });
      expect([plan.status, plan.snapped]).toEqual(["optimal", []]);
      expect(plan.cost).toBeCloseTo(verb({ ...problems(range(24))[index][2], space: inMatrix }).cost, 8);
      expect(verify({ kind, ...problem, space }, plan).violations).toEqual([]);
      expect(verify({ kind, ...problem, space }, { ...plan, cost: plan.cost - 1 }).ok).toBe(false);
    }
  });

  test("finds the true near neighbours", () => {
    const { graph, points } = randomTown(5, 6);
    const sites = locate(spaceOf(graph), points(80), String);
    const among = Int32Array.from(range(70));
    const index = sites.near(among);
    for (const site of among) {
      const apart = (other) => Math.min(sites.cost(site, other), sites.cost(other, site));
      const nearest = new KBest(4);
      index.around(site, (other) => {
        nearest.offer(other, apart(other));
        return nearest.bar;
      });
      const others = [...among].filter((other) => other !== site);
      expect([...nearest.keys]).toEqual(
        others
          .map(apart)
          .sort((a, b) => a - b)
          .slice(0, 4),
      );
    }
  });

  test("keeps a closed edge closed when the problem is saved as JSON", () => {
    const nodes = [
      { x: 0, y: 0 },
      { x: 3, y: 0 },
    ];
    for (const edges of [[{ from: 0, to: 1, cost: Infinity }], { from: [0], to: [1], cost: [Infinity] }]) {
      const space = spaceOf(JSON.parse(JSON.stringify({ nodes, edges })));
      expect(path({ from: 0, to: 1, space }).status).toBe("infeasible");
    }
  });

  test("measures an edge in all the dimensions of its nodes, and leaves its own fields alone", () => {
    const costOver = (nodes) =>
      path({ from: 0, to: 1, space: spaceOf({ nodes, edges: [{ from: 0, to: 1, height: 9 }] }) }).cost;
    expect(
      costOver([
        { x: 0, y: 0, z: 0 },
        { x: 3, y: 0, z: 4 },
      ]),
    ).toBe(5);
    expect(costOver([{ coordinates: [0, 0, 0, 0] }, { coordinates: [1, 1, 1, 1] }])).toBe(2);
    expect(() =>
      costOver([
        { x: 0, y: 0 },
        { x: 3, y: 0, z: 4 },
      ]),
    ).toThrow("space.graph.nodes[0].z");
  });

  const square = [
    { x: 0, y: 0 },
    { x: 10, y: 0 },
    { x: 10, y: 10 },
    { x: 0, y: 10 },
  ];
  const ring = range(4).map((from) => ({ from, to: (from + 1) % 4, oneWay: true }));

  test("goes round the block between two stops on one one-way edge", () => {
    const space = spaceOf({ nodes: square, edges: ring });
    const [a, b] = [
      { x: 2.5, y: -1 },
      { x: 7.5, y: 1 },
    ];
    expect(path({ from: a, to: b, space })).toMatchObject({
      cost: 5,
      path: [
        { x: 2.5, y: 0 },
        { x: 7.5, y: 0 },
      ],
    });
    expect(path({ from: b, to: a, space })).toMatchObject({
      cost: 35,
      path: [{ x: 7.5, y: 0 }, ...square.slice(1), square[0], { x: 2.5, y: 0 }],
    });
  });

  test("puts a point on both of two opposite one-way edges", () => {
    const edges = { from: [0, 1], to: [1, 0], cost: [10, 30], oneWay: true };
    const { costs } = matrix({
      from: [{ x: 2.5, y: 0 }, { x: 7.5, y: 0 }, 0],
      space: spaceOf({ nodes: square, edges }),
    });
    expect(costs).toEqual([
      [0, 5, 7.5],
      [15, 0, 22.5],
      [2.5, 7.5, 0],
    ]);
  });

  test("passes over an island and a dead end that cannot be left, and says how far it moved the place", () => {
    const nodes = [...square, { x: 40, y: 5 }, { x: 41, y: 5 }, { x: 39, y: 4 }];
    const space = spaceOf({ nodes, edges: [...ring, { from: 4, to: 5 }, { from: 1, to: 6, oneWay: true, cost: 1 }] });
    const plan = tour({ stops: [square[0], { x: 40, y: 5 }], space });
    expect([plan.cost, plan.snapped]).toEqual([40, [{ place: "stops[1]", distance: 30 }]]);
  });

  test("measures in metres on the globe, across the antimeridian", () => {
    const nodes = [
      { lat: 0, lon: 179.5 },
      { lat: 0, lon: -179.5 },
    ];
    const found = path({
      from: { lat: 0.01, lon: -179.75 },
      to: 0,
      space: spaceOf({ nodes, edges: [{ from: 0, to: 1 }] }),
    });
    expect(found.path).toEqual([{ lat: 0, lon: -179.75 }, nodes[0]]);
    expect([Math.round(found.cost), Math.round(found.snapped[0].distance)]).toEqual([83_396, 1112]);
  });
});

test("forbidden runs of arcs are never taken, and nothing else is lost", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed);
    const { graph } = randomTown(seed, 3);
    const open = readGraph(graph);
    const ends = (arc) =>
      arc % 2 ? [open.to[arc >> 1], open.from[arc >> 1]] : [open.from[arc >> 1], open.to[arc >> 1]];
    const runs = range(14).map(() => {
      const run = [random.below(open.costs.length)];
      for (let more = 1 + random.below(3); more > 0; more--) {
        const next = range(open.costs.length).filter((arc) => ends(arc)[0] === ends(run.at(-1))[1]);
        run.push(next[random.below(next.length)]);
      }
      return run;
    });
    const firsts = Int32Array.from(range(15), (run) => runs.slice(0, run).flat().length);
    const space = new PreparedGraph({ ...open, restrictions: { firsts, arcs: Int32Array.from(runs.flat()) } });
    const expected = range(9).flatMap((start) => leastLegalCosts(open, runs, start));
    for (const searched of [space, space[PLAIN]])
      expect([...denseCosts(locate(searched, range(9), String))]).toEqual(expected);

    const problem = { kind: "tour", stops: randomTown(seed, 3).points(6), space };
    const plan = tour(problem);
    if (locate(space, problem.stops, String).connected) expect(plan.status).toBe("optimal");
    if (plan.status === "optimal") expect(verify(problem, plan).violations).toEqual([]);
  }
});

test("a hierarchy of a larger town agrees with the plain search, ties and all", () => {
  const { graph, points } = randomTown(1, 40);
  const from = points(25);
  const space = prepare({ graph });
  expect(space.hierarchy.ranks).toHaveLength(1600);
  expect(rounded(matrix({ from, space }))).toEqual(rounded(matrix({ from, space: { graph } })));
});

test("verify takes no figure from the hierarchy", () => {
  const { network, hierarchy } = prepare({ graph: randomTown(2, 5).graph });
  const space = new PreparedGraph(network, { ...hierarchy, costs: hierarchy.costs.map((cost) => cost / 2) });
  const problem = { kind: "tour", stops: [0, 7, 24], space };
  expect(verify(problem, tour(problem)).violations[0]).toMatch(/^legs\[0\]/);
});

test("verify takes any cheapest path, and no other", () => {
  const edges = { from: [0, 1, 0, 2, 0], to: [1, 3, 2, 3, 3], cost: [1, 1, 1, 1, 5], oneWay: [0, 0, 1, 1, 0] };
  const problem = { kind: "tour", stops: [0, 3], space: { graph: { nodes: 4, edges } } };
  const faults = (steps) => verify(problem, { order: [0, 1], path: steps }).violations;
  expect([faults([0, 1, 3, 1, 0]), faults([0, 2, 3, 1, 0])]).toEqual([[], []]);
  expect(faults([0, 1, 3, 2, 0])).toEqual(["path[2]: begins no cheapest way from stop 1 to stop 0"]);
  expect(faults([0, 3, 1, 0])).toEqual(["path[0]: begins no cheapest way from stop 0 to stop 1"]);
  expect(faults([0, 1, 3, 1, 0, 1])).toEqual(["path[5]: lies past the last stop"]);
  expect(faults([])).toEqual(["path[0]: is not where stop 0 is"]);
});

test.each([
  [{ nodes: 2, edges: [{ from: 0, to: 1, cost: -1 }] }, "invalid-value", "edges[0].cost"],
  [{ nodes: 2, edges: [{ from: 0, to: 1, cost: 1, time: NaN }] }, "invalid-value", "edges[0].time"],
  [{ nodes: 2, edges: [{ from: 0, to: 2, cost: 1 }] }, "invalid-value", "edges[0].to"],
  [{ nodes: 2, edges: [{ from: 0, to: 1 }] }, "missing-field", "edges[0].cost"],
  [{ nodes: 2, edges: [{ from: 0, to: 1, cost: 1, oneway: true }] }, "unknown-field", "edges[0].oneway"],
  [{ nodes: 2, edges: [{ from: 0, to: 1, weight: 1 }] }, "unknown-field", "edges[0].weight"],
  [{ nodes: 2, edges: [{ from: 0, to: 1, cost: 1, oneWay: "no" }] }, "invalid-type", "edges[0].oneWay"],
  [{ nodes: 2, edges: [[0, 1, 1]] }, "invalid-type", "edges[0]"],
  [{ nodes: 2, edges: { from: [0, 0], to: [1, 5], cost: [1, 1] } }, "invalid-value", "edges.to[1]"],
  [{ nodes: 2, edges: { from: [0, 0], to: [1, 1], cost: [1] } }, "conflict", "edges.cost"],
  [{ nodes: 2 }, "missing-field", "edges"],
  [{ nodes: 1e9, edges: [] }, "too-large", "nodes"],
  [{ nodes: [{ lat: 91, lon: 0 }], edges: [] }, "invalid-value", "nodes[0].lat"],
])("a bad graph is refused by name: %j", (graph, code, place) => {
  expect(() => prepare({ graph })).toThrow(expect.objectContaining({ code, path: `space.graph.${place}` }));
});

test.each([(space) => space, prepare])("large whole costs tie only if they are equal", (spaceOf) => {
  const edges = { from: [0, 0, 2], to: [1, 2, 1], cost: [1e15, 1e15, 1], time: [9, 1, 1] };
  expect(path({ from: 0, to: 1, space: spaceOf({ graph: { nodes: 3, edges } }) })).toMatchObject({
    time: 9,
    path: [0, 1],
  });
});

test("a graph may go round the globe", () => {
  const nodes = range(36).map((node) => ({ lat: 0, lon: 10 * node - 175 }));
  const edges = nodes.map((_, from) => ({ from, to: (from + 1) % 36, cost: 10, oneWay: true }));
  const lons = range(121).map((step) => 3 * step - 180);
  const to = lons.map((lon) => ({ lat: 0.1, lon }));
  const [costs] = matrix({ from: [0], to, space: { graph: { nodes, edges } } }).costs;
  expect(costs.map(Math.round)).toEqual(lons.map((lon) => (lon + 535) % 360));
});

test("a point with a height is not put on a graph", () => {
  const nodes = [0, 4].map((z) => ({ x: 0, y: 0, z }));
  const space = { graph: { nodes, edges: [{ from: 0, to: 1 }] } };
  expect(path({ from: 0, to: 1, space }).cost).toBe(4);
  expect(() => path({ from: nodes[0], to: nodes[1], space })).toThrow(
    "from: a point is put on a graph by x and y alone",
  );
});

test("a place off the graph is refused by name", () => {
  const graph = {
    nodes: [
      { lat: 10, lon: 50 },
      { lat: 10, lon: 50.01 },
    ],
    edges: [{ from: 0, to: 1 }],
  };
  const space = new PreparedGraph({ ...readGraph(graph), snapLimit: 5000 });
  expect(() => tour({ stops: [0, 2], space })).toThrow("stops[1]: expected the index of a node, from 0 to 1");
  expect(() => path({ from: 0, to: { lat: 50, lon: 10 }, space })).toThrow(/^to: .* outside the map.*swapped/);
  expect(() => path({ from: 0, to: { x: 1, y: 1 }, space })).toThrow("to: expected { lat, lon }");
});

test("a graph too dense for a hierarchy is prepared without one", () => {
  const leaves = range(2000).map((leaf) => leaf + 1);
  const space = prepare({ graph: { nodes: 2001, edges: { from: leaves.map(() => 0), to: leaves, cost: leaves } } });
  expect(space.hierarchy.ranks).toHaveLength(0);
  expect(path({ from: 7, to: 30, space })).toMatchObject({ cost: 37, path: [7, 0, 30] });
});

test("a large table's times and distances are fields like any other", () => {
  const { graph, points } = randomTown(4, 5);
  const [from, space] = [points(120), prepare({ graph })];
  const { times, distances } = structuredClone(matrix({ from, space }));
  const way = path({ from: from[100], to: from[3], space });
  expect(rounded([times[100][3], distances[100][3]])).toEqual(rounded([way.time, way.distance]));
});

test("path and matrix answer in the other spaces too, prepared or not", () => {
  const [a, b] = [
    { x: 0, y: 0 },
    { x: 3, y: 4 },
  ];
  expect(path({ from: a, to: b })).toEqual({ status: "optimal", cost: 5, time: 5, distance: 5, path: [a, b] });
  expect(matrix({ from: [a], to: [a, b], space: prepare({ metric: "manhattan" }) }).times).toEqual([[0, 7]]);
  const given = {
    matrix: [
      [0, 2],
      [null, 0],
    ],
    times: [
      [0, 9],
      [1, 0],
    ],
  };
  for (const space of [given, prepare(given)]) {
    expect(matrix({ from: [0, 1], space })).toEqual({
      costs: given.matrix,
      times: [
        [0, 9],
        [null, 0],
      ],
      distances: given.matrix,
    });
    expect(path({ from: 1, to: 0, space })).toMatchObject({ status: "infeasible", cost: null, path: [] });
  }
  expect(() => path({ from: a, to: b, spaec: {} })).toThrow('did you mean "space"');
  expect(() => path({ from: a })).toThrow(/^to: /);
  expect(() => matrix({ from: new Int32Array(5001), space: given })).toThrow(/past the limit/);
});
