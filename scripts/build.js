// Builds dist/: the library, the command and the type declarations.
import "./kernels.js";
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, splitting: true, format: "esm", target: "es2022", metafile: true };

/** @param {Record<string, string>} entries */
const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: present({
      index: "src/index.ts",
      contests: "src/contests/index.ts",
      formats: "src/formats/index.ts",
      render: "src/render/index.ts",
      worker: "src/pool/worker.ts",
    }),
    outdir: "dist",
    platform: "browser",
  }),
  build({
    ...common,
    entryPoints: present({ main: "src/cli/main.ts", worker: "src/pool/worker.ts" }),
    outdir: "dist/cli",
    platform: "node",
  }),
]);
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], { stdio: "inherit" });
