// Compiles a kernel's AssemblyScript to a TypeScript module: its WebAssembly as base64, and the type of its exports.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { FunctionPrototype, NamedTypeNode, Program, TypeNode } from "assemblyscript" */

const COMMON_FLAGS = ["--noAssert", "--runtime", "stub", "--use", "abort=", "--enable", "simd"];
/** The host gives these kernels their memory, so that it can give one again. */
const MEMORY_IMPORTERS = ["kernels/schedule/index.ts"];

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

/** @param {string} entry @param {string[]} flags */
async function compile(entry, flags) {
  const { default: asc } = await import("assemblyscript/asc");
  let base64 = "";
  let type = "";
  const transform = { afterInitialize: (/** @type {Program} */ program) => (type = exportsType(program, entry)) };
  const ownFlags = MEMORY_IMPORTERS.includes(entry) ? ["--importMemory"] : [];
  const { error, stderr } = await asc.main([entry, "-o", "kernel.wasm", ...COMMON_FLAGS, ...ownFlags, ...flags], {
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
