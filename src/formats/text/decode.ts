/** Turns a file's bytes into text with "\n" line ends, whatever saved it. */
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { badType } from "../../core/validate/values.ts";
import { MAX_BYTES } from "../limits.ts";
import { isContent } from "../request.ts";
import type { Content } from "../types.ts";
import { Source } from "./source.ts";

const MARK = "\ufeff";
/** What Windows-1252 has at 0x80 to 0x9F. Some versions of Node decode that label as Latin-1, which has controls there. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const SIGNATURES: readonly (readonly [start: string, advice: string])[] = [
  ["PK\x03\x04", "is a zip archive or a workbook (.xlsx, .ods); save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "is an Excel workbook (.xls); save the sheet as CSV"],
  ["%PDF", "is a PDF, not a data file"],
  ["\x89PNG", "is a picture, not a data file"],
  ["\xff\xd8\xff", "is a picture, not a data file"],
];

export async function decode(content: Content): Promise<Source> {
  if (!isContent(content)) throw badType(content, "file", "text or bytes");
  checkLimit(content.length, MAX_BYTES, "byte", "file");
  const whole = typeof content === "string" ? content : textOf(await unpacked(content));
  // Byte-order marks at the start; the end-of-file mark of DOS at the end.
  const text = whole.slice(whole.search(/[^\ufeff]|$/), whole.endsWith("\x1a") ? -1 : undefined);
  if (text.includes("\0")) throw new WayfoldError("unsupported", "file", "is binary, not text");
  if (!/\S/.test(text)) throw new WayfoldError("syntax", "file", "is empty");
  return new Source(text.includes("\r") ? text.replace(/\r\r?\n|\r/g, "\n") : text, whole.startsWith(MARK));
}

async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const { inflate } = await import("./inflate.ts");
  return inflate(bytes, MAX_BYTES, "file");
}

/** The text starts with a byte-order mark unless the bytes are UTF-8 without one. */
function textOf(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (known !== undefined) throw new WayfoldError("unsupported", "file", known[1]);
  const wide = utf16Order(bytes);
  if (wide !== undefined) return MARK + new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const body = start.startsWith("\xef\xbb\xbf") ? bytes.subarray(3) : bytes;
    const text = new TextDecoder("latin1").decode(body);
    return MARK + text.replace(/[\x80-\x9f]/g, (control) => WINDOWS_EXTRAS[control.charCodeAt(0) - 0x80]);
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
