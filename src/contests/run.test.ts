import { describe, expect, test } from "vitest";
import { CONTESTS, runContest } from "./index.ts";
import { REPLAYS, refusal } from "./testing.ts";

describe.each(CONTESTS)("$name", ({ name, sample }) => {
  test("the sample gives a line and a true witness, as plain JSON, for each case", () => {
    const run = runContest(name, sample);
    expect(run.output.split("\n")).toHaveLength(run.cases.length + 1);
    for (const { input, result } of run.cases) REPLAYS[name](input, result);
    expect(JSON.parse(JSON.stringify(run))).toStrictEqual(run);
  });

  test("CRLF, a byte order mark, blank lines and a missing last newline change nothing", () => {
    const untidy = `\ufeff\r\n${sample.trimEnd().replaceAll("\n", " \r\n\t\r\n")}`;
    expect(runContest(name, untidy)).toEqual(runContest(name, sample));
    expect(runContest(name, new TextEncoder().encode(`${sample}\n\n`))).toEqual(runContest(name, sample));
  });

  test("input that stops short names the case and its last line", () => {
    const lines = sample.trimEnd().split("\n");
    const cut = [...lines.slice(0, -1), lines.at(-1).slice(0, 2)].join("\n");
    const place = `case ${runContest(name, sample).cases.length}, line ${lines.length}`;
    expect(refusal(() => runContest(name, `${cut}\n\n`))).toEqual(["syntax", place]);
    expect(() => runContest(name, "")).toThrow(/line 1: expected .*, found the end of the input$/);
  });
});

test.each([
  ["collecting-gold", "1 1 3 x.g", "Case 1: 4\n"],
  ["spread-stones", "[ [2, 0] ]\n[[1]]", "1\n0\n"],
  ["zombie-smash", "0", ""],
  ["upstairs-downstairs", "2 1 2 1/100000000 2 1 1 2/4 1", "Case #1: 0.000000010\nCase #2: 0.000000000\n"],
  ["xeno-archaeology", "1 1 -0 +0 .", "Case #1: 0 0\n"],
  ["twirling-towards-freedom", "1 1 4 -5 0", "Case #1: 10.0000000000\n"],
  ["shifting-paths", "2 2 1 1 2 1 2", "Case #1: Infinity\nCase #2: 2\n"],
])("%s writes its judge's format", (name, text, output) => {
  expect(runContest(name, text).output).toBe(output);
});

test.each([
  ["zombie-smash", "two", 'line 1: expected the number of cases, a whole number, found "two"'],
  ["zombie-smash", "1\n1\n3 4.5 0", 'case 1, line 3: expected a zombie\'s Y, a whole number, found "4.5"'],
  ["zombie-smash", "1\n1\n3 - 0", 'case 1, line 3: expected a zombie\'s Y, a whole number, found "-"'],
  ["zombie-smash", "1\n\n5001\n", "case 1, line 3: 5,001 zombies is past the limit of 5,000 zombies"],
  ["zombie-smash", "1\n0\n7", 'line 3: expected the end of the input after 1 case, found "7"'],
  ["collecting-gold", "1\n2 2\nx.\ng", "case 1, line 4: expected a row of 2 cells"],
  ["collecting-gold", "1\n1 2\nxé", 'case 1, line 3: expected a row of 2 cells, each "x", "g", "." or "#", found "xé"'],
  ["collecting-gold", "2\n1 1\nx\n1 2\n.g", 'case 2, line 4: rows: expected a start "x", found none'],
  ["collecting-gold", "1\n3 2\n..\n.x\nx.", 'case 1, line 5: expected one start "x", found a second'],
  ["spread-stones", "[[1]]\n\n12 0 1", "case 2, line 3: expected a JSON grid"],
  ["spread-stones", "[[1]]\nnull", "case 2, line 2: grid: expected an array of rows, found null"],
  ["upstairs-downstairs", "1\n1 1\n3/2 1", "case 1, line 3: expected a probability a/b"],
  ["upstairs-downstairs", "1\n1 1\n0/0 1", "case 1, line 3: expected a probability a/b"],
  ["upstairs-downstairs", "1\n1 1\n1 2 1", "case 1, line 3: expected a probability a/b"],
  ["upstairs-downstairs", "1\n1 2\n1/2 1", "case 1, line 2: atLeast: expected at most 1"],
  ["xeno-archaeology", "1\n1\n0 0 ##", 'case 1, line 3: expected a tile\'s colour, "#" or ".", found "##"'],
  ["xeno-archaeology", "1\n1\n9007199254740993 0 #", 'to 1000000000000000, found "9007199254740993"'],
  ["shifting-paths", "1\n3\n1 2\n4 1", "case 1, line 4: expected the end of a left path, a whole number from 1 to 3"],
  ["shifting-paths", "1\n0", "case 1, line 2: expected at least 1 clearing"],
])("%s explains what is wrong with %j", (name, text, message) => {
  expect(() => runContest(name, text)).toThrow(message);
});

test("refuses an unknown problem, and input that is not text", () => {
  expect(() => runContest("gold", "")).toThrow("expected collecting-gold, spread-stones");
  expect(refusal(() => runContest("zombie-smash", 5))).toEqual(["invalid-type", "text"]);
});
