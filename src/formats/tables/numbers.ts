/** Numbers as people and spreadsheets write them: either decimal mark, grouped thousands, a currency or a unit. */
import { plainNumber } from "../text/scanner.ts";

export type DecimalMark = "." | ",";

/** No number is spelt longer. The limit also keeps every pattern's work small. */
export const LONGEST_VALUE = 200;

/** 1.234 or 1,234: a fraction to some and a thousand to others. */
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const PARTS =
  /^([+-]?)(\p{Sc}|[A-Z]{3} )? ?([+-]?)([\d.,](?:[\d.,' ]*\d)?\.?)([eE][+-]?\d+)? ?(m3|ft3|km\/h|[\p{L}\p{Sc}%][\p{L}²³]*\.?)?$/u;
const GROUPED = /^([1-9]\d{0,2}([.,' ])(?:\d{2,3}\2)*\d{3})(?:([.,])(\d*))?$/;

export interface Spelling {
  /** With the mark taken as decimal, where that is open. */
  value: number;
  /** The decimal mark that the spelling proves. */
  mark?: DecimalMark;
  /** The mark that may as well group thousands. */
  open?: DecimalMark;
  /** A currency or a unit, in lower case. */
  unit?: string;
}

/** Trims, and replaces the look-alikes of spaces, minus signs, apostrophes and digits. */
export function tidy(text: string): string {
  const trimmed = text.trim();
  if (!/[^ -~]|^['=]/.test(trimmed)) return trimmed;
  return trimmed
    .replace(/^="(.*)"$|^'/, "$1")
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s/g, " ")
    .replace(/[−‐‑‒–—]/g, "-")
    .replace(/[’‘′´]/g, "'")
    .replace(/[”“″]/g, '"')
    .trim();
}

/** How `text` spells a number, if it does. */
export function spelling(text: string): Spelling | undefined {
  if (text.length > LONGEST_VALUE) return undefined;
  const plain = plainNumber(text);
  if (!Number.isNaN(plain)) {
    if (!text.includes(".")) return { value: plain };
    return EITHER_WAY.test(text.replace(/^[+-]/, "")) ? { value: plain, open: "." } : { value: plain, mark: "." };
  }
  // Accountants put a negative amount in brackets.
  const parts = PARTS.exec(tidy(text).replace(/^\((.*)\)$/, "-$1"));
  if (parts === null) return undefined;
  const [, outerSign, currency, innerSign, digits, exponent = "", suffix] = parts;
  const found = digitsOf(digits, exponent !== "");
  const value = plainNumber(`${outerSign}${innerSign}${found?.digits}${exponent}`);
  if (found === undefined || Number.isNaN(value) || (currency && suffix) || /^e$/i.test(suffix ?? "")) return undefined;
  return { value, mark: found.mark, open: found.open, unit: (currency ?? suffix)?.trim().toLowerCase() };
}

/** The digits with a decimal point and no grouping. */
function digitsOf(text: string, scientific: boolean): ({ digits: string } & Omit<Spelling, "value">) | undefined {
  const single = /^\d*([.,])?\d*$/.exec(text);
  if (single !== null) {
    const mark = single[1] as DecimalMark | undefined;
    return { digits: text.replace(",", "."), ...(EITHER_WAY.test(text) && !scientific ? { open: mark } : { mark }) };
  }
  const grouped = GROUPED.exec(text);
  if (grouped === null || grouped[2] === grouped[3]) return undefined;
  const [, whole, group, mark = { ".": ",", ",": "." }[group], fraction = ""] = grouped;
  return { digits: `${whole.replaceAll(group, "")}.${fraction}`, mark: mark as DecimalMark | undefined };
}

/** The one decimal mark that these cells prove; "both" if they disagree. */
export function provenMark(cells: Iterable<unknown>): DecimalMark | "both" | undefined {
  let proven: DecimalMark | undefined;
  for (const cell of cells) {
    const mark = typeof cell === "string" && /[.,]/.test(cell) ? spelling(cell)?.mark : undefined;
    if (mark !== undefined && proven !== undefined && mark !== proven) return "both";
    proven ??= mark;
  }
  return proven;
}
