import { describe, expect, test } from "vitest";
import { tour } from "../../index.ts";
import { fixture, messageOf, problemOf } from "../testing.ts";

describe("TSPLIB", () => {
  const explicit = (layout, numbers) =>
    `TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: ${layout}\nEDGE_WEIGHT_SECTION\n${numbers}\nEOF`;

  test.each([
    ["FULL_MATRIX", "9 1 2 3 1 9 4 5 2 4 9 6 3 5 6 9"],
    ["UPPER_ROW", "1 2 3\n4 5\n6"],
    ["LOWER_ROW", "1\n2 4\n3 5 6"],
    ["UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"],
    ["LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"],
    ["UPPER_COL", "1 2 4 3 5 6"],
    ["LOWER_COL", "1 2 3 4 5 6"],
    ["UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"],
    ["LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"],
  ])("the layout %s", async (layout, numbers) => {
    expect((await problemOf(explicit(layout, numbers))).space.matrix).toEqual([
      [0, 1, 2, 3],
      [1, 0, 4, 5],
      [2, 4, 0, 6],
      [3, 5, 6, 0],
    ]);
  });

  test.each([
    ["EUC_2D", "3.3 4.1", 5],
    ["CEIL_2D", "3.3 4.1", 6],
    ["MAN_2D", "3.3 4.3", 8],
    ["MAX_2D", "3.3 4.5", 5],
    ["ATT", "30 40", 16],
    ["GEO", "0 1.30", 167],
    ["EUC_3D", "2 3 6.2", 7],
    ["MAN_3D", "2 3 6.5", 12],
    ["MAX_3D", "2 3 6.2", 6],
    ["XRAY1", "350 3 6", 1000],
    ["XRAY2", "350 3 6", 800],
  ])("the weight type %s", async (type, point, length) => {
    const origin = point.replace(/\S+/g, "0");
    const problem = await problemOf(
      `DIMENSION: 2\nEDGE_WEIGHT_TYPE: ${type}\nNODE_COORD_SECTION\n1 ${origin}\n2 ${point}`,
    );
    expect(tour(problem).legs).toEqual([length, length]);
  });

  test("loose spelling, nodes in any order, and no EOF", async () => {
    const text =
      "name:a\ncomment: b\nCOMMENT: c\nTYPE: tsp (by hand)\ndimension 2\nEDGE_WEIGHT_TYPE:EUC_2D \nNODE_COORD_SECTION:\n2\t1.5e1\t-2\n1 0 0";
    expect((await problemOf(text)).stops).toEqual([
      { x: 0, y: 0 },
      { x: 15, y: -2 },
    ]);
  });

  test("SOP is a path with an order, and GTSP has groups and any start", async () => {
    expect(await problemOf(fixture("ordered.sop"))).toMatchObject({ start: 0, end: 3, before: [[2, 1]] });
    expect(await problemOf(fixture("sets.gtsp"))).toMatchObject({
      start: "any",
      groups: [
        [0, 1],
        [2, 3],
      ],
    });
  });

  const square = (from, to) => fixture("square.tsp").replace(from, to);
  test.each([
    [square("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), "line 11: FIXED_EDGES_SECTION is not supported"],
    [square("TSP", "HCP"), 'line 2: TYPE "HCP" is not supported'],
    [square("EUC_2D", "SPECIAL"), 'line 5: EDGE_WEIGHT_TYPE "SPECIAL" is not supported'],
    [square(": 4", ": 5"), "line 10: NODE_COORD_SECTION has 4 nodes, but DIMENSION is 5"],
    [square(": 4", ": 3"), /^line 10: expected a keyword, found "4 0 4e1"; is DIMENSION right/],
    [square("3 30.5 0", "2 30.5 0"), "line 9: node 2 is given twice"],
    [square("3 30.5 0", "3 30.5"), /^line 9: expected a node's number and 2 values/],
    [square("3 30.5 0", "3 30,5 0"), /^line 9: expected a number in NODE_COORD_SECTION, found "30,5"/],
    [square(/EDGE.*/, ""), "EDGE_WEIGHT_TYPE: is missing"],
    [explicit("UPPER_ROW", "1 2 3 4 5 6 7"), /needs 6 numbers, found 7/],
    [fixture("sets.gtsp").replace("SETS : 2", "SETS : 3"), "GTSP_SETS: is 3, but there are 2 sets"],
    ["TYPE : TOUR\nDIMENSION : 1\nTOUR_SECTION\n1\n-1", "line 1: this is a tour, not a problem"],
  ])("refusal %#", async (text, message) => {
    expect(await messageOf(text)).toMatch(message);
  });
});

describe("routing benchmarks", () => {
  const space = { metric: "euclidean", round: "down", decimals: 1 };
  const depot = { start: { x: 0, y: 0 }, shift: [0, 100] };
  const stops = [
    { x: 3, y: 4, window: [5, 20], service: 2 },
    { x: 6, y: 8, window: [10, 50], service: 2 },
  ];

  test.each(["solomon.txt", "vans.vrp"])("%s", async (name) => {
    expect(await problemOf(fixture(name))).toEqual({
      kind: "schedule",
      stops: [
        { ...stops[0], load: 4 },
        { ...stops[1], load: 7 },
      ],
      agents: [{ ...depot, capacity: 10, count: 2 }],
      space,
    });
  });

  test("orienteering takes its agents from the options, and its decimals from its coordinates", async () => {
    expect(await problemOf(fixture("orienteering.txt"), { agents: 3 })).toEqual({
      kind: "schedule",
      stops: [
        { ...stops[0], prize: 10 },
        { ...stops[1], prize: 30 },
      ],
      agents: [{ ...depot, count: 3 }],
      space,
    });
    expect((await problemOf(fixture("orienteering.txt").replace("3.00", "3.125"))).space.decimals).toBe(2);
  });

  test("TSPTW keeps its matrix as given", async () => {
    expect(await problemOf(fixture("tsptw.txt"))).toEqual({
      kind: "schedule",
      stops: [
        { at: 1, window: [5, 20] },
        { at: 2, window: [10, 50] },
      ],
      agents: [{ start: 0, shift: [0, 100], count: 1 }],
      space: {
        matrix: [
          [0, 5, 10],
          [5, 0, 5.5],
          [10, 5, 0],
        ],
      },
    });
  });

  test("without windows, legs are rounded and DISTANCE is the shift", async () => {
    const text = fixture("vans.vrp")
      .replace("VRPTW", "CVRP\nDISTANCE : 30")
      .replace(/TIME_WINDOW_SECTION[\d\s]*/, "");
    expect(await problemOf(text, { capacity: 20 })).toMatchObject({
      agents: [{ shift: [0, 30], capacity: 20 }],
      space: { round: "nearest" },
    });
  });

  test("OR-Library rows do not follow lines", async () => {
    expect((await problemOf(fixture("orlib.txt"))).costs).toEqual([
      [4, 1, 3],
      [2, 0, 5],
      [3, 2, 2],
    ]);
  });

  test.each([
    [fixture("vans.vrp").replace("EOF", "PRIZE_SECTION"), /PRIZE_SECTION is not supported/],
    [fixture("vans.vrp").replace("2\n-1", "2\n3\n-1"), /needs one depot, not 2/],
    [fixture("vans.vrp").replace(/TIME_WINDOW_SECTION.*/s, ""), "TIME_WINDOW_SECTION: is missing"],
    [fixture("solomon.txt").replace("     50      2", ""), /^line 12: expected 7 numbers/],
    [fixture("orienteering.txt").replace("4 1 2", "4 1 3"), /promises 3 targets, found 2/],
    [`${fixture("orlib.txt")} 7`, /^line 5: expected nothing after a matrix of 3 by 3/],
  ])("refusal %#", async (text, message) => {
    expect(await messageOf(text)).toMatch(message);
  });
});
