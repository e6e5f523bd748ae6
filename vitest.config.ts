import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], testTimeout: number) => ({
  test: { name, include, testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["src/**/*.test.ts", "playground/**/*.test.ts", "test/*.test.ts"], 60_000),
      // Needs the public data sets in ../shared/data, or in the folder that WAYFOLD_DATA names.
      project("data", ["test/data/*.test.ts"], 120_000),
      // Needs npm, Chromium, Firefox and Redis.
      project("system", ["test/system/*.test.ts"], 180_000),
    ],
  },
});
