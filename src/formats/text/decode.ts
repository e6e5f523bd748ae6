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
const ESC = 0x1b;
const MARK = "\ufeff";
/** The second is the mark of UTF-8 in a file that was then added to in Windows-1252. */
const LEADING_MARKS = /^(?:\ufeff|ï»¿)*/;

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
  const body = whole.slice(LEADING_MARKS.exec(whole)?.[0].length, whole.endsWith("\x1a") ? -1 : undefined);
  const text = unfenced(body.includes("\r") ? body.replace(/\r\r?\n|\r/g, "\n") : body);
  if (text.includes("\0")) throw nulError(text);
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

/** The text starts with a byte-order mark unless the bytes are UTF-8 without one. */
async function textOf(bytes: Uint8Array): Promise<string> {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (known !== undefined) throw new WayfoldError("unsupported", "file", known[1]);
  // This detector goes by the encodings' rules. Statistical ones miss UTF-16 with no mark, and misread short tables.
  const [{ default: encodings }, { getBOMEncoding, TextDecoder }] = await Promise.all([
    import("encoding-japanese"),
    import("@exodus/bytes/encoding-lite.js"),
  ]);
  // It allows no ESC in UTF-8, and can overlook the mark of UTF-16BE.
  const shown = bytes.includes(ESC) ? bytes.map((byte) => (byte === ESC ? ESC + 1 : byte)) : bytes;
  const name =
    getBOMEncoding(bytes) === "utf-16be" ? "UTF16BE" : encodings.detect(shown, ["UTF16LE", "UTF16BE", "UTF8"]);
  const encoding = name ? name.replace("UTF", "utf-") : "windows-1252";
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // One stray NUL makes a file pass for UTF-16, but then it spells no number or word.
  if (!/[ -~]{2}|^\s*$/.test(text) && bytes.includes(0)) throw nulError(new TextDecoder().decode(bytes));
  return encoding === "utf-8" ? text : MARK + text;
}

function nulError(text: string): WayfoldError {
  const line = lineAt(text, text.indexOf("\0"));
  return lineError("unsupported", line, "has a NUL character; the file is binary, or damaged");
}
