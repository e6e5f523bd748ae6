import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, test } from "vitest";

const VERBS = ["tour", "assign", "transport", "schedule"];
/** Imports point down this list, and never sideways within one of its rows. */
const LAYERS = [
  ["cli"],
  ["roads"],
  ["formats"],
  ["render"],
  ["pool", "contests"],
  VERBS,
  ["verify", "flow", "lp"],
  ["model"],
  ["space"],
  ["structures"],
  ["core"],
];
const layerOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));

function importsUnder(root) {
  const files = readdirSync(root, { recursive: true }).map((file) => join(root, file.replaceAll("\\", "/")));
  return files
    .filter((file) => /\.[jt]s$/.test(file) && !/\.test\.ts$|testing\.ts$|node_modules/.test(file))
    .flatMap((file) =>
      [
        ...readFileSync(file, "utf8").matchAll(/^(?:import|export|\})[^"\n]*from "([^"]+)"|\bimport\("([^"]+)"\)/gm),
      ].map((match) => {
        const name = match[1] ?? match[2];
        const target = name.startsWith(".") ? join(dirname(file), name).replace(/(?<!\.ts)$/, ".ts") : name;
        return {
          file,
          target,
          from: file.split("/")[1],
          to: target.startsWith("src/") ? target.split("/")[1] : undefined,
        };
      }),
    );
}

const inSource = importsUnder("src").filter(({ file }) => file !== "src/index.ts");
const between = inSource.filter(({ from, to }) => to !== undefined && to !== from);

test("every folder of src has its place in the layout", () => {
  expect(new Set(inSource.map(({ from }) => from))).toEqual(new Set(LAYERS.flat()));
});

test("imports point down the layout", () => {
  expect(between.filter(({ from, to }) => layerOf(to) <= layerOf(from))).toEqual([]);
});

test.each(["src", "kernels", "playground"])("%s has no cycle of imports", (root) => {
  let left = importsUnder(root);
  expect(left.length).toBeGreaterThan(20);
  for (let before = Infinity; left.length < before; ) {
    before = left.length;
    const [files, targets] = [new Set(left.map(({ file }) => file)), new Set(left.map(({ target }) => target))];
    left = left.filter(({ file, target }) => files.has(target) && targets.has(file));
  }
  expect(left.map(({ file, target }) => `${file} -> ${target}`)).toEqual([]);
});

test("engines know nothing of problems and plans", () => {
  expect(between.filter(({ from, to }) => ["flow", "lp"].includes(from) && to === "model")).toEqual([]);
});

test("above the models, a space is used through its interface", () => {
  // Roads build a space, and measure its edges on the globe.
  const above = between.filter(({ from }) => from !== "model" && from !== "roads");
  expect(above.filter(({ target }) => /^src\/space\/(plane|globe|matrix)\.ts/.test(target))).toEqual([]);
});

test("verify shares no solver and no pruning structure", () => {
  const verify = between.filter(({ from }) => from === "verify");
  expect(verify.filter(({ to }) => !["model", "space", "core"].includes(to))).toEqual([]);
  expect(verify.filter(({ target }) => /^src\/space\/(embedding|near)\.ts/.test(target))).toEqual([]);
});

test("only the command, and the pool's one bridge, know of Node", () => {
  const outside = inSource.filter(({ file, from }) => from !== "cli" && file !== "src/pool/platform.ts");
  expect(outside.filter(({ target }) => target.startsWith("node:"))).toEqual([]);
});

test.each(["playground", "bench", "examples"])("%s uses the public API only", (root) => {
  const imports = importsUnder(root);
  expect(imports.some(({ target }) => target === "wayfold")).toBe(true);
  expect(imports.filter(({ to }) => to !== undefined)).toEqual([]);
});
