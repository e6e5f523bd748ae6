/** Reads whitespace-separated tokens straight from UTF-8 bytes, and names the case and the line of a fault. */
import { type ErrorCode, WayfoldError } from "../core/errors.ts";
import { counted, show } from "../core/words.ts";
import { type Range, rangeInWords } from "./check.ts";

const NEWLINE = 10;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const ANY_COUNT: Range = [0, Number.MAX_SAFE_INTEGER];

function isBlank(byte: number): boolean {
  return byte === SPACE || (byte >= 9 && byte <= 13);
}

export class Scanner {
  /** The case being read, from 1; 0 outside any case. */
  caseNumber = 0;
  private readonly bytes: Uint8Array;
  private readonly decoder = new TextDecoder();
  private offset: number;
  /** Where the last token began. */
  private tokenStart = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    const hasByteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    this.offset = hasByteOrderMark ? 3 : 0;
  }

  /** Moves to the start of the next token, and returns its offset. */
  skipBlanks(): number {
    const { bytes } = this;
    let { offset } = this;
    while (offset < bytes.length && isBlank(bytes[offset])) offset++;
    this.offset = offset;
    this.tokenStart = offset;
    return offset;
  }

  atEnd(): boolean {
    return this.skipBlanks() === this.bytes.length;
  }

  /** The next token, a whole number in `range`. In errors it is called `what`. */
  integer(what: string, range: Range): number {
    this.skipBlanks();
    const value = this.digits();
    if (!this.atTokenEnd() || Number.isNaN(value)) throw this.expected(`${what}, a whole number`);
    if (value < range[0] || value > range[1]) throw this.expected(`${what}, ${rangeInWords(range)}`, "invalid-value");
    return value;
  }

  /** The next token, a number of things called `noun`. Past `limit` it is refused before any of them is read. */
  count(noun: string, limit: number): number {
    const count = this.integer(`the number of ${noun}s`, ANY_COUNT);
    if (count <= limit) return count;
    throw this.error("too-large", `${counted(count, noun)} is past the limit of ${counted(limit, noun)}`);
  }

  repeat<Item>(count: number, read: () => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  /** The value of the next token, `a/b` with 0 <= a <= b. */
  probability(): number {
    this.skipBlanks();
    const numerator = this.digits();
    const hasSlash = this.bytes[this.offset++] === "/".charCodeAt(0);
    const denominator = this.digits();
    const wanted = "a probability a/b, with 0 <= a <= b and 1 <= b";
    if (!hasSlash || !this.atTokenEnd() || !Number.isFinite(numerator + denominator)) throw this.expected(wanted);
    if (numerator < 0 || numerator > denominator || denominator < 1) throw this.expected(wanted, "invalid-value");
    return numerator / denominator;
  }

  /** The next token, which is one of two single characters. */
  either<Choice extends string>(what: string, first: Choice, second: Choice): Choice {
    const byte = this.bytes[this.skipBlanks()];
    this.offset++;
    const isFirst = byte === first.charCodeAt(0);
    if ((isFirst || byte === second.charCodeAt(0)) && this.atTokenEnd()) return isFirst ? first : second;
    throw this.expected(`${what}, "${first}" or "${second}"`);
  }

  /** The next token; empty at the end of the input. */
  word(): string {
    this.skipBlanks();
    return this.token();
  }

  /** From the next token to the end of its line. */
  line(): string {
    const start = this.skipBlanks();
    const newline = this.bytes.indexOf(NEWLINE, start);
    this.offset = newline < 0 ? this.bytes.length : newline;
    return this.decoder.decode(this.bytes.subarray(start, this.offset));
  }

  /** The error for a last token that is not what was `wanted`. */
  expected(wanted: string, code: ErrorCode = "syntax"): WayfoldError {
    const found = this.token();
    return this.error(code, `expected ${wanted}, found ${found === "" ? "the end of the input" : show(found)}`);
  }

  /** An error on the line of the byte at `offset`. The end of the input counts as the last line that is not blank. */
  error(code: ErrorCode, detail: string, offset = this.tokenStart): WayfoldError {
    const { bytes } = this;
    let end = Math.min(offset, bytes.length - 1);
    while (end > 0 && isBlank(bytes[end])) end--;
    let line = 1;
    for (let index = 0; index < end; index++) if (bytes[index] === NEWLINE) line++;
    return new WayfoldError(code, `${this.caseNumber > 0 ? `case ${this.caseNumber}, ` : ""}line ${line}`, detail);
  }

  private token(): string {
    const { bytes } = this;
    let end = this.tokenStart;
    while (end < bytes.length && (bytes[end] > SPACE || !isBlank(bytes[end]))) end++;
    this.offset = end;
    return this.decoder.decode(bytes.subarray(this.tokenStart, end));
  }

  private atTokenEnd(): boolean {
    return this.offset >= this.bytes.length || isBlank(this.bytes[this.offset]);
  }

  /** An optional sign and digits, or NaN. Exact up to 2^53; a longer number rounds, but never to below that. */
  private digits(): number {
    const { bytes } = this;
    let { offset } = this;
    const sign = bytes[offset];
    if (sign === MINUS || sign === PLUS) offset++;
    const first = offset;
    let value = 0;
    for (; offset < bytes.length; offset++) {
      const digit = bytes[offset] - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    this.offset = offset;
    if (offset === first) return Number.NaN;
    return sign === MINUS ? 0 - value : value;
  }
}
