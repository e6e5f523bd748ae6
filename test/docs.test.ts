/** Runs the examples in the README and docs/ against the built package. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { node, scratchFolder } from "./support.ts";

const folder = scratchFolder();
const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const blocksIn = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    (match) => match[1],
  );

beforeAll(() => {
  cpSync("examples", join(folder, "examples"), { recursive: true, filter: (path) => !path.includes("node_modules") });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/wayfold"), "junction");
});

const scripts = pages.flatMap((page) => blocksIn(page, "js").map((code, index) => [page, index + 1, code]));

test.each(scripts)("%s, example %i", (_page, _number, code) => {
  const checked = code.replace(/^(\s*)(\S.*);\s*\/\/ => (.*)$/gm, "$1assertStated($2, $3);");
  writeFileSync(
    join(folder, "example.mjs"),
    `import { deepStrictEqual as assertStated } from "node:assert";\n${checked}`,
  );
  expect(node(["example.mjs"], { cwd: folder })).toMatchObject({ status: 0, stderr: "" });
});

const commands = pages.flatMap((page) =>
  blocksIn(page, "sh")
    .flatMap((block) => block.replaceAll("\\\n", " ").split("\n"))
    .filter((line) => /^(npx )?wayfold (?!playground)/.test(line))
    .map((line) => [page, line.replace(/\s+#.*/, "")]),
);

test.each(commands)("%s: %s", (_page, line) => {
  const words = line.replace(/^(npx )?wayfold/, `"${resolve("dist/wayfold.cjs")}"`);
  const { status, stderr } = node([words], { cwd: folder, shell: true });
  expect(status, stderr).toBe(0);
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)\s]*\)/g)].map(
    (match) => match[1],
  );
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});
