import { WayfoldError } from "../core/errors.ts";
import { MAX_FIELDS } from "./limits.ts";
import { missing } from "./research/keywords.ts";
import { decode } from "./text/decode.ts";
import { parseJson } from "./text/json.ts";
import { Scanner } from "./text/scanner.ts";
import type { Content } from "./types.ts";

/** Reads a plan for `verify`: plan JSON, or a TSPLIB tour, which becomes `{ order }` with stops counted from 0. */
export async function readPlan(input: Content): Promise<unknown> {
  const { text } = await decode(input);
  if (/^\s*[[{]/.test(text)) return parseJson(text, MAX_FIELDS);
  if (/TOUR_SECTION/i.test(text)) return { order: readTour(text) };
  throw new WayfoldError("syntax", "plan", "expected a plan in JSON, or a TSPLIB tour with a TOUR_SECTION");
}

/** The header is skipped: `verify` tells whether the tour suits its problem. */
function readTour(text: string): number[] {
  const scanner = new Scanner(text);
  let heading: RegExpExecArray | null = null;
  while (heading === null) {
    if (!scanner.more()) throw missing("TOUR_SECTION");
    heading = /^TOUR_SECTION[ \t]*:?/i.exec(scanner.line());
  }
  scanner.keepOnly(heading[0].length);
  const nodes: number[] = [];
  while (scanner.atNumber()) {
    const node = scanner.integer("a node's number", -1);
    if (node === -1) break;
    nodes.push(node);
  }
  while (scanner.more()) {
    if (!/^(-1|EOF)$/i.test(scanner.word())) throw scanner.error("expected one tour, then -1 and EOF");
  }
  // Some programs count from 0.
  return nodes.includes(0) ? nodes : nodes.map((node) => node - 1);
}
