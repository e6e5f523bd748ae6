/** Turns a file's bytes into text with "\n" line ends, whatever saved it. */
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { type Phrase, phrase } from "../../core/reasons.ts";
import { badType } from "../../core/validate/values.ts";
import { MAX_BYTES } from "../limits.ts";
import { isContent } from "../request.ts";
import type { Content } from "../types.ts";
import { lineAt, lineError } from "./lines.ts";
import { Source } from "./source.ts";

const LISTING_BYTES = 1 << 20;
const MARK = "\ufeff";

export const MAP_ADVICE = phrase`is a map of roads; give it with ${{ option: "roads" }}, and the places as the file`;

const SIGNATURES: readonly (readonly [start: string, advice: string | Phrase])[] = [
  // A PBF starts with the length of its first header, which depends on the size of the first block.
  ["\0\0\0\x0d\n\tOSMHeader", MAP_ADVICE],
  ["\0\0\0\x0e\n\tOSMHeader", MAP_ADVICE],
  ["WAYFOLD ROADS\r\n\x1a", MAP_ADVICE],
  ["PK\x03\x04", "is a zip archive, or a workbook that cannot be read here; save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "is an Excel workbook (.xls); save the sheet as CSV"],
  ["%PDF", "is a PDF, not a data file"],
  ["\x89PNG", "is a picture, not a data file"],
  ["\xff\xd8\xff", "is a picture, not a data file"],
];

/** A zip archive lists its parts by name at its end. */
export function isWorkbook(content: Content): boolean {
  if (!(content instanceof Uint8Array) || content[0] !== 0x50 || content[1] !== 0x4b || content[2] !== 3) return false;
  return new TextDecoder().decode(content.subarray(-LISTING_BYTES)).includes("xl/workbook.xml");
}

export async function decode(content: Content): Promise<Source> {
  if (!isContent(content)) throw badType(content, "file", "text or bytes");
  checkLimit(content.length, MAX_BYTES, "byte", "file");
  const whole = typeof content === "string" ? content : await textOf(await unpacked(content));
  // Byte-order marks at the start; the end-of-file mark of DOS at the end.
  const body = whole.slice(whole.search(/[^\ufeff]|$/), whole.endsWith("\x1a") ? -1 : undefined);
  const text = unfenced(body.includes("\r") ? body.replace(/\r\r?\n|\r/g, "\n") : body);
  const nul = text.indexOf("\0");
  if (nul >= 0)
    throw lineError("unsupported", lineAt(text, nul), "has a NUL character; the file is binary, or damaged");
  if (!/\S/.test(text)) throw new WayfoldError("syntax", "file", "is empty");
  return new Source(text, whole.startsWith(MARK));
}

/** Text copied from a document may come in a Markdown code fence. The first line stays, so that line numbers hold. */
function unfenced(text: string): string {
  const opening = /^```\w*(?=\n)/.exec(text);
  return opening !== null && text.trimEnd().endsWith("\n```") ? text.trimEnd().slice(opening[0].length, -3) : text;
}

/** Of gzip, what it holds; of a KMZ, which is a zip archive, its KML. */
async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  const zipped = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  if (!zipped && (bytes[0] !== 0x1f || bytes[1] !== 0x8b)) return bytes;
  const { inflate, unzipFirst } = await import("./inflate.ts");
  return zipped ? (unzipFirst(bytes, /\.kml$/i, MAX_BYTES) ?? bytes) : inflate(bytes, MAX_BYTES, "file");
}

/**
 * The text starts with a byte-order mark unless the bytes are UTF-8 without one. These three encodings can be told apart
 * exactly; a statistical detector misses UTF-16 with no mark, and takes some short Windows-1252 tables for Baltic.
 */
async function textOf(bytes: Uint8Array): Promise<string> {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (known !== undefined) throw new WayfoldError("unsupported", "file", known[1]);
  const wide = utf16Order(bytes);
  if (wide !== undefined) return MARK + new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const { windows1252toString } = await import("@exodus/bytes/single-byte.js");
    const text = new TextDecoder("latin1").decode(start.startsWith("\xef\xbb\xbf") ? bytes.subarray(3) : bytes);
    // Node 20 leaves controls where "€" and its neighbours belong. There the library is 40 times slower, so it gets only those.
    return MARK + text.replace(/[\x80-\x9f]/g, (control) => windows1252toString(Uint8Array.of(control.charCodeAt(0))));
  }
}

/** UTF-16 shows by its byte-order mark or, as data is mostly ASCII, by a zero in every other byte. */
function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, 512);
  const zeros = [0, 0];
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index & 1]++;
  if (Math.max(...zeros) * 4 <= sample.length) return undefined;
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}
