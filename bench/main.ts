/** npm run bench [-- SUITE [WORDS]]: runs bench/suites/SUITE.ts, or every suite, against the built package. */
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Suite } from "./support.ts";

const suites = readdirSync("bench/suites").map((file) => file.replace(/\.ts$/, ""));
const [name, ...words] = process.argv.slice(2);

if (name === undefined) {
  // A process each, so that no suite inherits another's heap or compiled code.
  for (const suite of suites) {
    execFileSync(process.execPath, ["scripts/run.js", "bench/main.ts", suite], { stdio: "inherit" });
  }
} else if (suites.includes(name)) {
  const { run }: { run: Suite } = await import(`./suites/${name}.ts`);
  await run(words);
} else {
  console.error(`Unknown suite "${name}". The suites are: ${suites.join(", ")}.`);
  process.exitCode = 2;
}
