// Runs a TypeScript file on Node 20: node scripts/run.js FILE [ARGUMENTS]. Packages, Wayfold too, load as built.
import "./kernels.js";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const [entry] = process.argv.splice(2, 1);
const outfile = resolve(".cache", `${basename(entry, ".ts")}.js`);
await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  tsconfigRaw: {},
});
await import(pathToFileURL(outfile).href);
