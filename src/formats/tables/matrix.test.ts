import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assign } from "../../index.ts";
import { readProblem } from "../index.ts";
import { fixture, messageOf, problemOf } from "../testing.ts";

describe("assign", () => {
  const costs = [
    [7, 6, 2.5],
    [3, null, -1],
  ];
  const [rows, columns, numbers] = [
    ["Red", "Blue"],
    ["A", "B", "C"],
    ["1", "2", "3"],
  ];

  test.each([
    ["7,6,2.5\n3,-,-1", undefined, undefined],
    ["7 6 2.5\n3 inf -1", undefined, undefined],
    ["7;6;2,5;\n\n3;x;-1;", undefined, undefined],
    ["Costs for May\n7,6,2.5\n3,null,-1", undefined, undefined],
    [",A,B,C\nRed,7,6,2.5\nBlue,3,n/a,-1", rows, columns],
    ["Week,12\n\ncrew,A,B,C\nRed,$7,$6,$2.50\nBlue,$3,—,($1)", rows, columns],
    ["A B C\nRed 7 6 2.5\nBlue 3 - -1", rows, columns],
    ["A,B,C\n7,6,2.5\n3,-,-1", undefined, columns],
    ["Red,7,6,2.5\nBlue,3,-,-1", rows, undefined],
    [",1,2,3\nRed,7,6,2.5\nBlue,3,-,-1", rows, numbers],
    ["worker,1,2,3\nRed,7,6,2.5\nBlue,3,-,-1", rows, numbers],
    [",1,2,3\n1,7,6,2.5\n2,3,-,-1", ["1", "2"], numbers],
    ["id,A,B,C\n17,7,6,2.5\n9,3,-,-1", ["17", "9"], columns],
    [",X,Y,Z\nRed,7,6,2.5\nBlue,3,-,-1", rows, ["X", "Y", "Z"]],
    ["A,B,C,crew\n7,6,2.5,Red\n3,-,-1,Blue", rows, columns],
    [",A,B,C,Remarks\nRed,7,6,2.5,new\nBlue,3,-,-1,old", rows, columns],
    [",A,B,C,Total\nRed,7,6,2.5,15.5\nBlue,3,-,-1,2\nTotal,10,6,1.5,17.5", rows, columns],
    ["crew,ID,A,B,C,Average\nRed,101,7,6,2.5,5\nBlue,102,3,-,-1,1", rows, columns],
    ["Staff ID,crew,A,B,C\n101,Red,7,6,2.5\n102,Blue,3,-,-1", rows, columns],
    ["Red,A,7\nRed,B,6\nRed,C,2.5\nBlue,C,-1\nBlue,A,3", rows, columns],
    ["crew,chore,effort\nRed,A,7\nRed,B,6\nRed,C,2.5\nBlue,C,-1\nBlue,A,3\nTotal,,17.5", rows, columns],
    ["worker,job,rate\n,,(h)\n1,1,7\n1,2,6\n1,3,2.5\n2,3,-1\n2,1,3", ["1", "2"], numbers],
    ["worker,job,cost\nRed,A,7\nRed,B,6\nred,C,2.5\nBlue,C,-1\nBlue,A,3", rows, columns],
  ])("%j", async (text, names, columnNames) => {
    const file = await readProblem(text, { kind: "assign" });
    expect([file.problem.costs, file.names, file.columnNames]).toEqual([costs, names, columnNames]);
  });

  test.each([
    ["5", [[5]]],
    ["4\n2\n3", [[4], [2], [3]]],
    [
      "-,6,2\n3,-,1",
      [
        [null, 6, 2],
        [3, null, 1],
      ],
    ],
    [
      "3,x\n5,x",
      [
        [3, null],
        [5, null],
      ],
    ],
    [
      "1,2,3\n2,4,6\n3,6,9",
      [
        [1, 2, 3],
        [2, 4, 6],
        [3, 6, 9],
      ],
    ],
    ["1,4,1e18", [[1, 4, 1e18]]],
  ])("%j has no labels", async (text, expected) => {
    expect((await problemOf(text, { kind: "assign" })).costs).toEqual(expected);
  });

  test.each([
    ["1,2\n,3", 'line 2, column 1: expected a cost, or "-" where there is none, but the cell is empty'],
    [",6,2\n3,4,1", /^line 1, column 1: expected a cost/],
    ["1,2,3\n4,5", /^line 2, column 3: expected a cost/],
    ["1,2\n3,4,5\n6,7,8", /^line 1, column 3: expected a cost/],
    ["1,2\nNaN,3", 'line 2, column 1: expected a number, found "NaN"'],
    ["NaN,2\n1,3", /^line 1, column 1: expected a number/],
    ["abc,2,5\n1,3,4\n7,8,9", /^line 1, column 1: expected a number/],
    ["1,abc\n3,4", /^line 1, column 2: expected a number/],
    [",A,B\nRed,1,2\nBlue,3,four", 'line 3, column "B": expected a number, found "four"'],
    ["Truck,A,B\n1,5,6\n2,7,8\n3,1,1", /may hold labels or costs/],
    ["worker,job,cost\nRed,A,7\nRed,A,6", /^line 3, column "cost": "Red" to "A" already has another cost/],
    [fixture("tableau.csv"), /is a problem for "transport"/],
  ])("%j is refused", async (text, message) => {
    expect(await messageOf(text, { kind: "assign" })).toMatch(message);
  });
});

describe("tour", () => {
  const matrix = [
    [0, 5, 9],
    [5, 0, 7],
    [9, 7, 0],
  ];

  test.each([
    "0,5,9\n5,0,7\n9,7,0",
    ",5,9\n5,,7\n9,7,",
    "-,5,9\n5,-,7\n9,7,-",
    ",A,B,C\nA,0,5,9\nB,5,0,7\nC,9,7,0",
    ",x,y,z\nx,0,5,9\ny,5,0,7\nz,9,7,0",
    "km,C,a,B\nA,9,0,5\nB,7,5,0\nC,0,9,7",
    ",A,B,C\nA,0\nB,5,0\nC,9,7,0",
    ",A,B,C\nA,,5,9\nB,,,7\nC,,,",
    ",10,20,30\n10,0,5,9\n20,5,0,7\n30,9,7,0",
    "Town,A,B,C\n1,0,5,9\n2,5,0,7\n3,9,7,0",
    "from,to,distance\n1,2,5\n1,3,9\n2,3,7",
  ])("%j", async (text) => {
    expect(await problemOf(text, { kind: "tour" })).toEqual({ kind: "tour", space: { matrix } });
  });

  test("pairs listed both ways are one-way costs, and the rest have no way", async () => {
    const { space } = await problemOf("from,to,cost\nA,B,1\nB,A,2\nB,C,3\nC,A,4");
    expect(space.matrix).toEqual([
      [0, 1, null],
      [2, 0, 3],
      [4, null, 0],
    ]);
  });

  test.each([
    ["0,-3\n4,0", /^line 1, column 2: expected a cost, 0 or more/],
    ["0,1,2\n1,0,\n2,3,0", /^line 2, column 3: expected a cost/],
    ["0,1,2\n1,0,3", /found 2 rows of 3 numbers/],
    ["1,48.85,2.35\n2,45.76,4.83\n3,43.7,7.26", /columns: "lat=2,lon=3"/],
    ["Paris,48.85,2.35\nLyon,45.76,4.83", /columns: "lat=2,lon=3"/],
    [",A,B,C\nB,0,1,2\nA,1,0,3\nD,2,3,0", /rows and columns must name the same places/],
  ])("%j is refused", async (text, message) => {
    expect(await messageOf(text, { kind: "tour" })).toMatch(message);
  });
});

describe("transport", () => {
  const TRANSPORT = { kind: "transport" };

  test.each([
    ",P,Q,Supply\nA,1,2,30\nB,3,4,10\nDemand,15,25,",
    ",X,Y,supply\nA,1,2,30\nB,3,4,10\ndemand,15,25,40",
    ",1,2,capacity\n1,1,2,30\n2,3,4,10\nrequired,15,25,",
    ",supply,P,Q\ndemand,,15,25\nA,30,1,2\nB,10,3,4",
    ",A,B,demand\nP,1,3,15\nQ,2,4,25\nsupply,30,10,",
    "1,2,30\n3,4,10\n15,25,",
  ])("the table %j", async (text) => {
    expect(await problemOf(text, TRANSPORT)).toEqual({
      ...TRANSPORT,
      supply: [30, 10],
      demand: [15, 25],
      costs: [
        [1, 2],
        [3, 4],
      ],
    });
  });

  test("piles, with a target and walls", async () => {
    expect(await problemOf("3 0\n0 1", TRANSPORT)).toEqual({
      ...TRANSPORT,
      piles: [
        [3, 0],
        [0, 1],
      ],
    });
    expect(await problemOf("3,#\n0,1", { target: "1;#\n1,5;1,5", moves: 8 })).toEqual({
      ...TRANSPORT,
      piles: [
        [3, 0],
        [0, 1],
      ],
      target: [
        [1, 0],
        [1.5, 1.5],
      ],
      space: { grid: [".#", ".."], moves: 8 },
    });
  });

  test.each([
    ["1,2\n3,-4", undefined, /^line 2, column 2: expected a pile, 0 or more/],
    ["1,2\n3,", undefined, /^line 2, column 2: expected a pile/],
    ["1,n/a\n3,4", undefined, /^line 1, column 2: expected a pile/],
    ["1,2\n3,4", "1,2,3", /^options\.target: is 3 by 1 cells, but the piles are 2 by 2/],
    ["1,2\n3,4", "1,2\n3,?", /^options\.target, line 2, column 2/],
    [",P,Q,supply\nA,1,2,30", undefined, /needs a column "supply" and a row "demand"/],
  ])("%j with the target %j is refused", async (text, target, message) => {
    expect(await messageOf(text, { ...TRANSPORT, target })).toMatch(message);
  });
});

test("a long list of few pairs stays a list", async () => {
  const rows = Array.from({ length: 6000 }, (_, rider) => `r${rider},d${rider},2\nr${rider},d${(rider + 1) % 6000},1`);
  const problem = await problemOf(`worker,job,cost\n${rows.join("\n")}`);
  expect([problem.costs.entries.cost.length, assign(problem).cost]).toEqual([12_000, 6000]);
});

test("a column z is a third dimension", async () => {
  expect(assign(await problemOf("x,y,z\n0,0,0", { target: "x,y,z\n2,3,6" })).cost).toBe(7);
});

test("amounts beside the costs of an assignment are refused, not read as costs", async () => {
  expect(await messageOf(",A,B,Capacity\nRed,3,5,2\nBlue,4,6,1", { kind: "assign" })).toMatch(
    /"Capacity" holds amounts/,
  );
});

test("plain numbers are read as Number reads them, and as the general reader does", async () => {
  const cell = fc.oneof(
    fc.nat(9999).map(String),
    fc
      .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12))
      .map(([value, decimals]) => value.toFixed(decimals)),
    fc.double({ min: 0, max: 1e30, noNaN: true }).map((value) => value.toExponential(18)),
  );
  const rows = fc.array(fc.array(cell, { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(rows, fc.constantFrom(",", "\t", " "), async (cells, separator) => {
    const text = cells.map((row) => row.join(separator)).join("\n");
    const file = await readProblem(text, { kind: "assign", format: "csv" });
    expect(file.problem.costs).toEqual(cells.map((row) => row.map((cell) => Number(cell) + 0)));
    // With a decimal mark given, the general reader is the one that runs.
    expect(await readProblem(text, { kind: "assign", format: "csv", decimal: "." })).toEqual(file);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(["4,3,2,1\n4,3,2\n1,4,3,2,1", "4,3,2,1\n4,3,2,", "4,3,2,1\n4,3,2,1,0", "4,3,2,1\n44,33,22"])(
  "the uneven rows of %j are refused",
  async (text) => expect(await messageOf(text, { kind: "assign" })).toMatch(/^line \d, column \d: /),
);

test.each([
  ",Lyon,Lille,supply\nMill,4,6,300\nKiln,5,3,200\ndemand,250,250,\nTotal,259,259,500",
  "supply,Lille,Lyon,\n300,6,4,Mill\n200,3,5,Kiln\n,250,250,demand",
])("with no verb, a table with margins is one of transport wherever they lie", async (text) => {
  expect(await problemOf(text)).toMatchObject({ kind: "transport", supply: [300, 200], demand: [250, 250] });
});
