// Builds dist/playground/: static files that refer to each other by relative URLs, so that any folder can host them.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "dist/playground";
const common = /** @type {const} */ ({
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  platform: "browser",
  metafile: true,
});

/** Returns esbuild's results, whose metafiles list what was bundled. */
export async function buildPlayground() {
  const bundles = await Promise.all([
    // The page is bundled apart from the workers, so that it loads no solver.
    build({ ...common, entryPoints: ["playground/main.ts", "playground/style.css"] }),
    build({
      ...common,
      entryPoints: {
        background: "playground/worker/serve.ts",
        guest: "playground/worker/guest.ts",
        "wayfold-worker": "src/pool/worker.ts",
      },
      splitting: true,
    }),
  ]);
  for (const file of ["index.html", "icon.svg"]) copyFileSync(`playground/${file}`, `${outdir}/${file}`);
  return bundles;
}
