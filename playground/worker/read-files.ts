/** Reads the desk's files as the command would, given the same options. */
import { type Problem, WayfoldError } from "wayfold";
import { type ProblemFile, type ReadOptions, readProblem, type TablePreview } from "wayfold/formats";
import { type Roads, type RoadsOptions, readRoads } from "wayfold/roads";
import { headingOf, SETTINGS } from "../desk/fields.ts";
import type { Brief, Source } from "../state/schemas.ts";
import { type Unused, withNotes } from "./notes.ts";
import { badField, inPagesWords } from "./words.ts";

const LINE_FEED = 10;
/** Settings that the desk itself honours. */
const NOT_FOR_READING = ["breakMinutes", "breakWindow", "changeCost", "seconds", "profile", "path", "problem"];

type Values = Record<string, unknown>;

/** The settings that are filled in, as the library takes them. */
export function valuesOf(settings: Brief["settings"]): Values {
  const values = Object.entries(SETTINGS).flatMap(([name, { type }]) => {
    const text = settings[name]?.trim();
    if (!text) return [];
    const isNumber = Number.isFinite(Number(text));
    if (type === "number" && !isNumber) throw badField(name, `expected a number, found "${text}"`);
    if (name === "capacity" && !isNumber && !text.includes("="))
      throw badField(name, `expected a number, or one for each load as in weight=900,volume=4; found "${text}"`);
    const isNumeric = type === "number" || (name === "capacity" && isNumber);
    return [[name, isNumeric ? Number(text) : type === "boolean" ? text === "true" : text]];
  });
  return Object.fromEntries(values);
}

/** Settings outlive files, so one that this file has no use for is set aside, and entered in `unused`. */
export async function readBrief(brief: Brief, unused: Unused): Promise<ProblemFile> {
  const values = valuesOf(brief.settings);
  const given = Object.keys(values).filter((name) => !NOT_FOR_READING.includes(name));
  const options: Values = Object.fromEntries(
    given.flatMap((name) => (SETTINGS[name].ruleOf ? [] : [[name, values[name]]])),
  );
  let file: ProblemFile;
  if (brief.linked === undefined) file = await readSources(brief, options, values, unused);
  else {
    file = { ...brief.linked.file, problem: brief.linked.file.problem as Problem, format: "json", notes: [] };
    for (const name of [...Object.keys(options), ...brief.sources.map(({ role }) => role)])
      unused[name] = "this link holds a problem, and not its file";
  }
  const rules: Values = {};
  for (const name of given) {
    const { ruleOf } = SETTINGS[name];
    if (ruleOf === file.problem.kind) rules[name] = values[name];
    else if (ruleOf !== undefined) unused[name] = `it applies only to the task “${ruleOf}”`;
  }
  return { ...file, problem: { ...file.problem, ...rules } as Problem };
}

async function readSources({ sources, columns }: Brief, options: Values, values: Values, unused: Unused) {
  for (const source of sources) {
    if (source.role === "roads") options.roads = await roadsOf(source, values.profile as RoadsOptions["profile"]);
    else if (source.role !== "stops" && source.role !== "tileset") options[source.role] = await bytesOf(source);
  }
  if (values.profile !== undefined && options.roads === undefined) unused.profile = "there is no file of roads";
  options.openFile = (path: string) => {
    const source = sources.find(({ name }) => name === path.split("/").at(-1));
    return source && bytesOf(source);
  };
  const stops = sources.filter(({ role }) => role === "stops");
  const read = () => readPair(stops, options, values.problem as number | undefined);
  if (columns.length > 0) {
    const { table }: { table?: TablePreview } = await read().catch((error) => error);
    const choices = table?.columns.flatMap((_, index) => {
      const chosen = columns.find(({ heading }) => heading === headingOf(table, index));
      return chosen ? `${chosen.meaning}=${index + 1}` : [];
    });
    options.columns = choices?.join(",") || undefined;
  }
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof WayfoldError) || error.code !== "conflict") throw error;
      const name = error.path.replace(/^options\./, "");
      if (name === error.path || name === "columns" || options[name] === undefined) throw error;
      unused[name] = inPagesWords(error.detailParts);
      options[name] = undefined;
    }
  }
}

let prepared: { key: string; roads: Roads } | undefined;

async function roadsOf(source: Source, profile: RoadsOptions["profile"]): Promise<Roads> {
  const key = `${source.id} ${profile}`;
  try {
    if (prepared?.key !== key) prepared = { key, roads: await readRoads(await bytesOf(source), { profile }) };
    return prepared.roads;
  } catch (error) {
    if (!(error instanceof WayfoldError) || error.path.startsWith("options.")) throw error;
    throw new WayfoldError(
      error.code,
      `${source.name}${error.path === "file" ? "" : `, ${error.path}`}`,
      error.detailParts,
    );
  }
}

/** Of two files, in either order, one may give the stops on the other; or else the second is the first one's target. */
async function readPair(sources: Source[], options: ReadOptions, line?: number): Promise<ProblemFile> {
  const [first, second] = sources;
  if (sources.length > 2)
    throw new WayfoldError("too-large", "", `expected one file of stops or two, found ${sources.length}`);
  if (second === undefined) return readFile(first, options, line);
  const readings = [
    [first, "stops", second],
    [second, "stops", first],
    [first, "target", second],
  ] as const;
  const errors: unknown[] = [];
  for (const [source, role, other] of readings) {
    try {
      const file = await readFile(source, { [role]: await bytesOf(other), ...options });
      return withNotes(file, `"${other.name}" gives the ${role} for "${source.name}".`);
    } catch (error) {
      errors.push(error);
    }
  }
  // That one reading does not apply says less than a fault inside a file.
  throw errors.find((error) => !(error instanceof WayfoldError && error.code === "conflict")) ?? errors.at(-1);
}

/** `line` picks a problem of JSON Lines, from 1. */
async function readFile(source: Source, options: ReadOptions, line = 1): Promise<ProblemFile> {
  const bytes = await bytesOf(source);
  const lines = jsonLines(bytes);
  const content = lines === undefined ? bytes : lines[line - 1];
  if (content === undefined) throw badField("problem", `expected a number from 1 to ${lines?.length}, found ${line}`);
  const file = await readProblem(content, options);
  return lines ? withNotes(file, `This is problem ${line} of ${lines.length}; “Problem” picks another.`) : file;
}

const bytesOf = async ({ content }: Source) => new Uint8Array(await content.arrayBuffer());

/** The lines of a file whose first line is a whole problem and is not its last. */
function jsonLines(bytes: Uint8Array): string[] | undefined {
  const decoder = new TextDecoder();
  const first = decoder.decode(bytes.subarray(0, bytes.indexOf(LINE_FEED) + 1));
  if (!/^\s*\{/.test(first) || !first.trimEnd().endsWith("}") || !first.includes('"kind"')) return undefined;
  const lines = decoder
    .decode(bytes)
    .split("\n")
    .filter((line) => line.trim() !== "");
  return lines.length > 1 && lines[1].trimStart().startsWith("{") ? lines : undefined;
}
