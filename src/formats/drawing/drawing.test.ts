import { describe, expect, test } from "vitest";
import { readProblem, writePlan } from "../index.ts";

const svg = (body, root = 'fill="none" stroke="black"') => `<svg ${root}>${body}</svg>`;
const read = (body, root?, options?) => readProblem(svg(body, root), options);
const stopsOf = async (body, root?) => (await read(body, root)).problem.stops.slice(1);
const stagesOf = async (body, options?) => (await read(body, undefined, options)).drawing.stages;
const at = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
const LINE = '<path d="M1 2L3 4"/>';

/** The body with everything in the opposite order and direction, as far as that is allowed. */
async function backwards(body) {
  const file = await read(body);
  const stops = [...file.problem.stops.keys()];
  const text = await writePlan(file, { order: stops.toReversed(), reversed: stops }, "svg");
  return text.replace(/^<svg[^>]*>|<\/svg>$/g, "");
}

describe("where the pen goes", () => {
  test.each([
    ['width="100mm" height="50mm" viewBox="1 0 200 100"', "mm", at(0, 1), at(1, 2)],
    ['width="2in" height="1in" viewBox="0 0 10 10"', "mm", at(2.54, 5.08), at(7.62, 10.16)],
    ['width="20" height="30" viewBox="0,0,10,10" preserveAspectRatio="none"', "px", at(2, 6), at(6, 12)],
    ['width="100%" viewBox="0 0 10 10"', "px", at(1, 2), at(3, 4)],
    ['width="1in" height="1in"', "mm", at(25.4 / 96, 50.8 / 96), at(76.2 / 96, 101.6 / 96)],
  ])("on a page of %s", async (root, unit, from, to) => {
    expect(await read(LINE, root)).toMatchObject({ unit, problem: { stops: [at(0, 0), { from, to }], end: "any" } });
  });

  test("transforms apply from the inside out, and to what `use` copies", async () => {
    const body = `<defs><path id="a" d="M1 0h1"/></defs>
      <g transform="translate(10)"><g transform="rotate(90) scale(2)">${LINE}<use href="#a" x="1"/></g></g>`;
    expect(await stopsOf(body)).toEqual([
      { from: at(6, 2), to: at(2, 6) },
      { from: at(10, 4), to: at(10, 6), oneWay: true },
    ]);
  });

  test("a closed shape is one place", async () => {
    const body =
      '<rect x="1" y="2" width="8" height="8" ry="2"/><ellipse cx="5" rx="2" ry="1"/><polygon points="1 1 2 2 0 3"/>';
    expect(await stopsOf(body)).toEqual([at(3, 2), at(7, 0), at(1, 1)]);
  });

  test.each([
    ['<path d="M1 2L3 4" stroke-dasharray="2 1"/>', true],
    [`<g style="marker-end: url(#m)">${LINE}</g>`, true],
    [`<style>g > * { stroke-dasharray: 1 }</style><g>${LINE}</g>`, true],
    [`<style>svg > path { stroke-dasharray: 1 }</style><g>${LINE}</g>`, undefined],
    ['<style>.a{stroke-dasharray:none} path{stroke-dasharray:1}</style><path class="b a" d="M1 2L3 4"/>', undefined],
    ['<style>path{stroke-dasharray:1 !important}</style><path style="stroke-dasharray:none" d="M1 2L3 4"/>', true],
  ])("%s is one-way: %s", async (body, oneWay) => {
    expect((await stopsOf(body))[0].oneWay).toBe(oneWay);
  });
});

describe("what is written", () => {
  test.each([
    ['<path d="m.1 0c1 1 2 2 .2 3h1a2 1 30 1 0 1 1"/>', '<path d="M2.3 4A2 1 30 1 1 1.3 3L0.3 3C2.1 2 1.1 1 0.1 0"/>'],
    ["<line a='x1=\"9\" >' x2='5' y2='6' />", '<line a=\'x1="9" >\' x2="0" y2="0"  x1="5" y1="6"/>'],
    ['<polyline points="1 2 3 4,5-6"></polyline>', '<polyline points="5,-6 3,4 1,2"></polyline>'],
    ['<path d="M0 0h1m1 0h1" id="a"/>', '<path id="a" d="M3 0L2 0M1 0L0 0"/>'],
    ['<path d="M0 0h1" sodipodi:nodetypes="cs"/>', '<path d="M1 0L0 0"/>'],
    ['<path d="M0 0h1m1 0h1" sodipodi:nodetypes="cscc"/>', '<path d="M3 0L2 0M1 0L0 0"/>'],
    ['<path fill="black" d="M0 0h9v9M1 1v1h1"/>', '<path fill="black" d="M0 0h9v9M1 1v1h1"/>'],
  ])("%s backwards", async (body, expected) => {
    expect(await backwards(body)).toBe(expected);
  });

  test("a parted group is repeated without its id", async () => {
    const file = await read('<g><g id="a" transform="scale(2)"><circle r="1"/><circle r="2"/></g><circle r="3"/></g>');
    expect(await writePlan(file, { order: [0, 2, 3, 1] }, "svg")).toBe(
      svg(
        '<g><g id="a" transform="scale(2)"><circle r="2"/></g><circle r="3"/><g transform="scale(2)"><circle r="1"/></g></g>',
      ),
    );
  });

  test("the declaration names the encoding that is written", async () => {
    const bytes = Buffer.from(`<?xml version="1.0" encoding="iso-8859-1"?>${svg(`<title>é</title>${LINE}`)}`, "latin1");
    expect(await writePlan(await readProblem(bytes), { order: [0, 1] }, "svg")).toMatch(/"UTF-8".*é/);
  });
});

describe("stages", () => {
  test.each([
    [`<g id="a">${LINE + LINE}</g><g id="b">${LINE}</g>`, [[1, 2], [3]]],
    [`<g transform="scale(2)">${LINE + LINE}</g><g stroke-width="2">${LINE}</g>`, [[1, 2, 3]]],
    [`<g>${LINE}<g opacity=".5">${LINE + LINE}</g></g>`, [[1], [2, 3]]],
    [`${LINE}<text>a</text>${LINE}`, [[1], [2]]],
    [`${LINE}<path stroke="#000" d="M1 4L3 2"/>`, [[1, 2]]],
    [`${LINE}<path stroke="red" d="M1 4L3 2"/><path stroke="red" d="M50 50h9"/>`, [[1, 3], [2]]],
  ])("of %s", async (body, stages) => {
    expect(await stagesOf(body)).toEqual(stages);
  });

  test("restack keeps only the layers", async () => {
    const body = `${LINE}<text>a</text><circle r="9" fill="red"/><g id="b">${LINE}</g>`;
    expect(await stagesOf(body, { restack: true })).toEqual([[1, 2], [3]]);
  });
});

test.each([
  ["<text>a</text>", /has no lines to draw/],
  [`<style>path:first-child { stroke: red }</style>${LINE}`, /"path:first-child", by which/],
  [`<g>${LINE}<set attributeName="opacity"/></g>`, /"<set>"/],
  ['<defs><g id="a"><use href="#a"/></g></defs><use href="#a"/>', /has no lines to draw/],
])("%s is refused", async (body, message) => {
  await expect(read(body)).rejects.toThrow(message);
});
