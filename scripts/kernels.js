// Compiles each kernels/NAME/index.ts to src/core/generated/NAME.ts, a module that holds its WebAssembly as base64.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FLAGS = ["-O3", "--noAssert", "--runtime", "stub", "--use", "abort=", "--enable", "simd"];
const OUTPUT = "src/core/generated";
const SHARED = "shared";

/** @param {string} name */
function sourcesOf(name) {
  const folder = join("kernels", name);
  return existsSync(folder) ? readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8")) : [];
}

/** @param {string} name */
async function compile(name) {
  const { default: asc } = await import("assemblyscript/asc");
  let base64 = "";
  // Set WAYFOLD_KERNEL_NAMES to see a kernel's function names in a profile.
  const names = process.env.WAYFOLD_KERNEL_NAMES ? ["--debug"] : [];
  const { error, stderr } = await asc.main([`kernels/${name}/index.ts`, "-o", "kernel.wasm", ...FLAGS, ...names], {
    writeFile(_file, contents) {
      base64 = Buffer.from(contents).toString("base64");
    },
  });
  if (error) throw new Error(`kernels/${name}: ${stderr.toString()}`);
  return base64;
}

mkdirSync(OUTPUT, { recursive: true });
for (const name of readdirSync("kernels")) {
  if (!existsSync(join("kernels", name, "index.ts"))) continue;
  const inputs = JSON.stringify([FLAGS, process.env.WAYFOLD_KERNEL_NAMES, sourcesOf(name), sourcesOf(SHARED)]);
  const stamp = `// Built from kernels/${name}, ${createHash("sha256").update(inputs).digest("hex")}\n`;
  const file = join(OUTPUT, `${name}.ts`);
  if (existsSync(file) && readFileSync(file, "utf8").startsWith(stamp)) continue;
  writeFileSync(file, `${stamp}export const binary: string = "${await compile(name)}";\n`);
}
