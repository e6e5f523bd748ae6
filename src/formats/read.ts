import { WayfoldError } from "../core/errors.ts";
import { listed, show } from "../core/words.ts";
import { detectFormat } from "./detect.ts";
import { Request } from "./request.ts";
import { pose } from "./scene/pose.ts";
import type { Scene } from "./scene/scene.ts";
import { decode } from "./text/decode.ts";
import { Source } from "./text/source.ts";
import { type Content, FORMATS, type Format, type ProblemFile, type Reading, type ReadOptions } from "./types.ts";

interface Reader {
  read(source: Source, request: Request): Reading | Scene | Promise<Reading | Scene>;
}

/** A reader, and the library that it needs, is loaded when its format is first met. */
const READERS: Partial<Record<Format, () => Promise<Reader>>> = {
  json: () => import("./problem-json.ts"),
  map: () => import("./maps/text-map.ts"),
  movingai: () => import("./maps/movingai.ts"),
  tsplib: () => import("./research/tsplib.ts"),
  vrplib: () => import("./research/vrplib.ts"),
  solomon: () => import("./research/solomon.ts"),
  orienteering: () => import("./research/orienteering.ts"),
  tsptw: () => import("./research/tsptw.ts"),
  orlib: () => import("./research/orlib.ts"),
};

/**
 * Reads a file's content as a problem. The format is detected, and `notes` lists what had to be assumed.
 * Rejects with a `WayfoldError` that names the line or the field, and the cause.
 */
export async function readProblem(input: Content, options: ReadOptions = {}): Promise<ProblemFile> {
  const request = new Request(options);
  const named = request.take("format");
  const source = new Source(await decode(input));
  const format = named === undefined ? detectFormat(source, request.kind) : formatNamed(named);
  const load = READERS[format];
  if (load === undefined) throw new WayfoldError("unsupported", "file", `${format} cannot be read`);
  const found = await (await load()).read(source, request);
  const reading = "problem" in found ? found : await pose(found, request);
  request.refuseUnused(`"${reading.problem.kind}" on this ${format} file`);
  return { ...reading, format, notes: request.notes };
}

function formatNamed(name: string): Format {
  const format = FORMATS.find((known) => known === name.toLowerCase());
  if (format !== undefined) return format;
  const choices = `${FORMATS.slice(0, -2).join(", ")}, ${listed(FORMATS.slice(-2), "or")}`;
  throw new WayfoldError("invalid-value", "--format", `expected ${choices}, found ${show(name)}`);
}
