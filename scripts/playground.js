// Builds dist/playground/: static files that refer to each other by relative URLs, so that any folder can host them.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "dist/playground";
/** @type {import("esbuild").BuildOptions} */
const common = { outdir, bundle: true, minify: true, format: "esm", target: "es2022", platform: "browser" };

export async function buildPlayground() {
  await Promise.all([
    // The page is bundled apart from the workers, so that it loads no solver.
    build({ ...common, entryPoints: ["playground/main.ts", "playground/style.css"] }),
    build({
      ...common,
      entryPoints: { desk: "playground/desk/serve.ts", worker: "src/pool/worker.ts" },
      splitting: true,
    }),
  ]);
  for (const file of ["index.html", "icon.svg"]) copyFileSync(`playground/${file}`, `${outdir}/${file}`);
}
