#!/usr/bin/env node
/**
 * Becomes dist/wayfold.cjs, the `wayfold` command. Start-up is half of a judge's run, so a plain
 * `contest NAME [FILE]` goes to a CommonJS program of its own, without the module loader or the argument parser.
 */
const { existsSync } = require("node:fs") as typeof import("node:fs");

const WHOLE_COMMAND: string = "./cli/main.js";

const words = process.argv.slice(2);
const [command, name = "", file = ""] = words;
const judge = `${__dirname}/judges/${name}.cjs`;
const plain = command === "contest" && words.length <= 3 && /^[a-z-]+$/.test(name) && !/^-./.test(file);

if (plain && existsSync(judge)) require(judge);
else import(WHOLE_COMMAND);
