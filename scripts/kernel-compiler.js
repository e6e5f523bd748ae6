// Compiles a kernel's AssemblyScript to a TypeScript module: its WebAssembly as base64, and the type of its exports.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { FunctionPrototype, NamedTypeNode, Program, TypeNode } from "assemblyscript" */
/** @import Binaryen from "assemblyscript/binaryen" */

const COMMON_FLAGS = ["--noAssert", "--runtime", "stub", "--use", "abort=", "--enable", "simd"];

/**
 * The type by which the host knows a value. Arrays and objects are addresses, and a boolean comes back as 0 or 1.
 * @param {TypeNode} node
 * @param {Record<string, string>} special
 */
function hostType(node, special) {
  const name = /** @type {NamedTypeNode} */ (node).name.identifier.text;
  return { i64: "bigint", u64: "bigint", ...special }[name] ?? "number";
}

/** @param {Program} program @param {string} entry */
function exportsType(program, entry) {
  const members = [...(program.filesByName.get(entry.replace(/\.ts$/, ""))?.exports ?? [])].map(([name, element]) => {
    if (!("functionTypeNode" in element)) return `  readonly ${name}: WebAssembly.Global;\n`;
    const { parameters, returnType } = /** @type {FunctionPrototype} */ (element).functionTypeNode;
    const list = parameters.map(({ name, type }) => `${name.text}: ${hostType(type, { bool: "boolean" })}`);
    return `  ${name}(${list.join(", ")}): ${hostType(returnType, { void: "void" })};\n`;
  });
  return `export interface Exports {\n${members.join("")}}\n`;
}

/**
 * Has a kernel's export `restart`, if it has one, go on to give every global its first value, so that none is forgotten.
 * @param {typeof Binaryen} binaryen @param {Binaryen.Module} module
 */
function completeRestart(binaryen, module) {
  const exported = module.getExport("restart");
  if (!exported) return;
  const call = (/** @type {string} */ name) => module.call(name, [], binaryen.none);
  const resets = Array.from({ length: module.getNumGlobals() }, (_, index) => module.getGlobalByIndex(index))
    .map(binaryen.getGlobalInfo)
    .filter(({ mutable }) => mutable)
    .map(({ name, init }) => module.global.set(name, module.copyExpression(init)));
  const body = module.block(null, [call(binaryen.getExportInfo(exported).value), ...resets, call("~start")]);
  module.addFunction("~restart", binaryen.none, binaryen.none, [], body);
  module.removeExport("restart");
  module.addFunctionExport("~restart", "restart");
}

/** @param {string} entry @param {string[]} flags */
async function compile(entry, flags) {
  const { default: asc } = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  let base64 = "";
  let type = "";
  const transform = {
    afterInitialize: (/** @type {Program} */ program) => (type = exportsType(program, entry)),
    afterCompile: (/** @type {Binaryen.Module} */ module) => completeRestart(binaryen, module),
  };
  const { error, stderr } = await asc.main([entry, "-o", "kernel.wasm", ...COMMON_FLAGS, ...flags], {
    transforms: /** @type {never} */ ([transform]),
    writeFile(_file, contents) {
      base64 = Buffer.from(contents).toString("base64");
    },
  });
  if (error) throw new Error(`${entry}: ${stderr.toString() || error.message}`);
  return `${type}export const binary: string = "${base64}";\n`;
}

/**
 * Leaves `file` alone if it was built from the same sources in the same way.
 * @param {string} entry @param {string} file @param {string[]} flags
 */
export async function buildKernel(entry, file, flags) {
  const sources = [dirname(entry), "kernels/shared"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) =>
      name.endsWith(".ts") ? join(folder, name) : [],
    ),
  );
  const texts = [fileURLToPath(import.meta.url), ...sources].map((source) => readFileSync(source, "utf8"));
  const hash = createHash("sha256").update(JSON.stringify([flags, texts]));
  const stamp = `// Built from ${entry}, ${hash.digest("hex")}\n`;
  if (existsSync(file) && readFileSync(file, "utf8").startsWith(stamp)) return;
  mkdirSync(dirname(file), { recursive: true });
  // Test files that run side by side may build the same kernel.
  writeFileSync(`${file}.${process.pid}`, stamp + (await compile(entry, flags)));
  renameSync(`${file}.${process.pid}`, file);
}

/**
 * For tests: the module of a kernel compiled with its checks, to stand in for the normal one through `vi.mock`.
 * @param {string} name
 */
export async function checkingBuild(name, entry = `kernels/${name}/index.ts`) {
  const file = `.cache/checking-builds/${name}.ts`;
  await buildKernel(entry, file, ["-O1", "--debug", "--use", "CHECKED=1"]);
  return { binary: readFileSync(file, "utf8").split('"').at(-2) };
}
