/** `wayfold path FILE --from PLACE --to PLACE`: the cheapest way on a map, a graph or a matrix. */

import { WayfoldError } from "../core/errors.ts";
import { worded } from "../core/reasons.ts";
import { badIndex, isRecord } from "../core/validate/values.ts";
import { show } from "../core/words.ts";
import { detectFormat } from "../formats/detect.ts";
import { decode } from "../formats/text/decode.ts";
import type { ProblemFile } from "../formats/types.ts";
import { checkWritable } from "../formats/write/writable.ts";
import { placeOfStop } from "../model/tour/stops.ts";
import type { TourPlan, TourProblem } from "../model/tour/types.ts";
import { pathText } from "../render/text/path.ts";
import { MAX_MAP_BYTES } from "../roads/limits.ts";
import { isStored } from "../roads/stored.ts";
import { path as findPath } from "../space/legs.ts";
import { locate } from "../space/locate.ts";
import type { PathResult, Place } from "../space/types.ts";
import { flagOf } from "./flags.ts";
import { exitCodeOf, print, readInput } from "./io.ts";
import { OutputFile } from "./output-file.ts";
import { encode, outFormatOf } from "./plan.ts";
import { loadProblem, type ProblemFlags, stopNamed } from "./problem-file.ts";
import { openMap } from "./roads.ts";
import { note } from "./terminal.ts";
import { namingFile, snappedNotes } from "./wording.ts";

interface PathFlags extends ProblemFlags {
  from: string;
  to: string;
  json?: boolean;
  out?: string;
}

type PlacesFile = ProblemFile & { problem: TourProblem };

const PAIR = /^\s*\(?([-+]?[\d.]+)\s*[,;\s]\s*([-+]?[\d.]+)\)?\s*$/;
const ROADS_TEXT = /^\s*(<\?xml[^>]*>\s*)?<osm\b|^\s*\{[\s\S]*"(elements|(Multi)?LineString)"|^p\s+sp\s/m;
const HEAD = 65_536;

export async function pathCommand(path: string, { from, to, json, out, ...flags }: PathFlags): Promise<void> {
  const outFormat = out === undefined ? undefined : outFormatOf(out);
  const { file, ends } = await loadEnds(path, [from, to], flags);
  const { space } = file.problem;
  const names = ends.map(({ name }) => name);
  const stops = ends.map(({ place }) => place);
  // Writers and pictures know a path as an open tour of its two ends.
  const problem = { kind: "tour", version: file.problem.version, stops, space, end: 1 } as const;
  const positions =
    file.positions && stops.map((stop) => file.positions?.[stop as number] as NonNullable<ProblemFile["positions"]>[0]);
  const asTour: ProblemFile = { problem, names, positions, format: file.format, unit: file.unit, notes: [] };
  if (outFormat !== undefined && outFormat !== "svg") checkWritable(asTour, outFormat, "--out");
  const title = `Path from ${names[0] || from} to ${names[1] || to}`;
  const output = out === undefined ? undefined : new OutputFile(out, [path, flags.roads]);

  const found = wayBetween(stops[0], stops[1], space);
  const { status, cost } = found;
  const plan = {
    ...found,
    bound: cost,
    order: cost === null ? [] : [0, 1],
    legs: cost === null ? [] : [cost],
  } as TourPlan;
  process.exitCode = exitCodeOf({ status });
  for (const text of snappedNotes(plan, asTour)) note(`--${text}`);
  if (output && outFormat && (cost !== null || outFormat === "json")) {
    output.append(outFormat === "json" ? `${JSON.stringify(found)}\n` : await encode(asTour, plan, outFormat, title));
    output.commit();
  } else if (output) note(`there is no way, so ${out} was not written`);
  await print(json ? `${JSON.stringify(found)}\n` : summary(file, problem, plan, found));
}

function summary({ names, unit }: ProblemFile, problem: TourProblem, plan: TourPlan, found: PathResult): string {
  const { stdout } = process;
  const options = { names, unit, width: stdout.columns || 100, color: Boolean(stdout.isTTY && stdout.hasColors()) };
  return pathText(problem, plan, found, options);
}

function wayBetween(from: Place, to: Place, space: TourProblem["space"]): PathResult {
  try {
    return findPath({ from, to, space });
  } catch (error) {
    if (!(error instanceof WayfoldError) || !/^(from|to)\b/.test(error.path)) throw error;
    throw new WayfoldError(error.code, `--${error.path.split(".")[0]}`, error.detailParts);
  }
}

/** The file, and the two places that the texts stand for in it. */
async function loadEnds(path: string, texts: string[], flags: ProblemFlags) {
  const content = await readInput(path, MAX_MAP_BYTES);
  const format = await formatOf(content, flags).catch((error) => Promise.reject(namingFile(error, path)));
  // A map of cells may count them from a corner of its own, which its reader knows.
  const asStops = ["map", "movingai", "tiled"].includes(format) && texts.every((text) => PAIR.test(text));
  const stops = asStops ? texts.map((text) => text.replace(PAIR, "$1,$2")).join(" ") : undefined;
  const file =
    format === "roads" ? await loadRoadMap(path, content, flags) : await loadPlaces(path, content, { ...flags, stops });
  for (const text of file.noteParts ?? file.notes) {
    const remark = worded(text, { option: flagOf });
    if (!/\btour\b/.test(remark)) note(remark);
  }
  const placesFile = file as PlacesFile;
  const ends = texts.map((text, end) =>
    asStops
      ? { place: placesFile.problem.stops?.[end] as Place, name: "" }
      : endNamed(text, end === 0 ? "--from" : "--to", placesFile),
  );
  return { file: placesFile, ends };
}

async function formatOf(content: Uint8Array, { format, roads, profile }: ProblemFlags): Promise<string> {
  if (format !== undefined || roads !== undefined) return format ?? "places";
  const isPbf = Buffer.from(content.subarray(0, 32)).includes("OSMHeader");
  if (profile !== undefined || isPbf || isStored(content)) return "roads";
  const source = await decode(content);
  return ROADS_TEXT.test(source.text.slice(0, HEAD)) ? "roads" : detectFormat(source, "tour");
}

/** Where a tour would only be told that the file may be a network, a path takes it as one. */
async function loadPlaces(path: string, content: Uint8Array, flags: ProblemFlags): Promise<ProblemFile> {
  const file = await loadProblem(path, content, "tour", flags);
  const mayBeNetwork = file.noteParts
    ?.flat()
    .some((part) => isRecord(part) && "value" in part && part.value === "edges");
  return mayBeNetwork ? loadProblem(path, content, "tour", { ...flags, format: "edges" }) : file;
}

async function loadRoadMap(
  path: string,
  content: Uint8Array,
  { profile, ...others }: ProblemFlags,
): Promise<ProblemFile> {
  for (const name in others) throw new WayfoldError("conflict", flagOf(name), "does not apply to a map of roads");
  const space = await openMap(path, profile, content);
  return { problem: { kind: "tour", space }, format: "json", unit: space.network.unit, notes: [] };
}

/** A name comes first, since the nodes of a graph are often named by numbers; then coordinates, then an index. */
function endNamed(text: string, flag: string, file: PlacesFile): { place: Place; name: string } {
  const { names = [], problem } = file;
  const { stops, space } = problem;
  const pair = names.includes(text) ? null : PAIR.exec(text);
  if (pair !== null) {
    const [first, second] = [Number(pair[1]), Number(pair[2])];
    const example = stops?.[0];
    const onGlobe = isRecord(example)
      ? "lat" in example
      : space && locate(space, [], String).network?.geometry?.onGlobe;
    return { place: onGlobe ? { lat: first, lon: second } : { x: first, y: second }, name: "" };
  }
  if (names.length === 0 && !/^\d+$/.test(text)) {
    throw new WayfoldError("invalid-value", flag, `expected x,y or lat,lon or an index from 0, found ${show(text)}`);
  }
  const isOneName = names.includes(text) && names.indexOf(text) === names.lastIndexOf(text);
  const index = isOneName ? names.indexOf(text) : Number(stopNamed(text, flag, file, []));
  // An index in a matrix or a graph is a place in itself, whichever stops the file lists.
  const isPlace = stops === undefined || (names.length === 0 && typeof stops[0] === "number");
  if (!isPlace && index >= stops.length) throw badIndex(index, flag, stops.length, "place");
  return { place: isPlace ? index : (placeOfStop(stops[index]) as Place), name: names[index] ?? "" };
}
