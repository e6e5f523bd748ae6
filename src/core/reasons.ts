/**
 * Reasons, notes and remedies as plain JSON. A phrase keeps its stops, times, amounts and options apart from its words,
 * so that the library, the command and a page can each write them in their own way. A sentence is written once, where
 * its cause is found, and so is bundled only with the verb that can say it.
 */
import { listed } from "./words.ts";

const ENDINGS = {
  time: "the time ran out",
  effort: "the search ended",
  early: "the search stopped",
  abort: "the search was stopped",
};

export type OptionValue = string | number | boolean;
type Listing = "stops" | "agents" | "supply" | "demand";
type Cells = readonly { x: number; y: number }[];

/** The part of a phrase that depends on who reads it. Lists hold indices into the problem. */
export type Term =
  /** `at` has the cell of each stop, where walls are the cause. */
  | { stops: readonly number[]; at?: Cells }
  | { agents: readonly number[] }
  | { supply: readonly number[] }
  | { demand: readonly number[] }
  /** A moment, which may be a time of day. */
  | { time: number }
  | { duration: number }
  | { cost: number }
  /** Of load or mass. */
  | { amount: number }
  /** One of several kinds of load. */
  | { loadKind: number }
  /** An option, or a field of the problem, that the user can set. */
  | { option: string; value?: OptionValue }
  /** Why the work did not finish. Solvers never say `abort`: they do not hear of one. */
  | { ended: keyof typeof ENDINGS }
  | { list: readonly Phrase[] };

export type Phrase = readonly (string | Term)[];

/** How one reader writes terms. Whatever it leaves out is written as the library does. */
export interface Vocabulary {
  /** What the user calls an item of a list; nothing or "" if it has no name. */
  name?(list: Listing, index: number): string | undefined;
  time?(value: number): string;
  duration?(value: number): string;
  cost?(value: number): string;
  amount?(value: number): string;
  loadName?(kind: number): string | undefined;
  option?(name: string, value?: OptionValue): string;
}

/** What a plan, or a skipped stop, says of why. */
export interface Reasoned {
  /** A sentence for a person; it may be reworded. */
  reason: string;
  /** The same sentence with its stops, times and amounts as data. Plans saved earlier lack it. */
  reasonParts?: Phrase;
}

/**
 * A template tag. Phrases nest.
 * @example phrase`${{ stops: [3] }} closes at ${{ time: 540 }}`
 */
export function phrase(words: readonly string[], ...inserts: (string | number | Term | Phrase)[]): Phrase {
  const parts: (string | Term)[] = [];
  for (const part of words.flatMap((text, index) => [text, inserts[index] ?? ""]).flat()) {
    const last = parts.at(-1);
    if (typeof part === "object") parts.push(part);
    else if (typeof last === "string") parts[parts.length - 1] = last + part;
    else if (part !== "") parts.push(String(part));
  }
  return parts;
}

/** Tells a reason from whatever else a step may return, which must not be an array. */
export function isPhrase(value: unknown): value is Phrase {
  return Array.isArray(value);
}

/** The fields to spread into a plan or a skipped stop. */
export function because(reasonParts: Phrase): Required<Reasoned> {
  return { reason: worded(reasonParts), reasonParts };
}

export function worded(parts: Phrase | string, vocabulary: Vocabulary = {}): string {
  if (typeof parts === "string") return parts;
  return parts.map((part) => (typeof part === "string" ? part : wordedTerm(part, vocabulary))).join("");
}

function wordedTerm(term: Term, vocabulary: Vocabulary): string {
  const { name, time = String, duration = String, cost = String, amount = String, option = optionName } = vocabulary;
  const items = (list: Listing, indices: readonly number[], at?: Cells) => {
    const hasNoun = list === "stops" || list === "agents";
    const labels = indices.map((index, rank) => {
      const cell = at?.[rank];
      const given = name?.(list, index);
      return `${hasNoun ? index : `${list}[${index}]`}${given ? ` (${given})` : ""}${cell ? ` at (${cell.x}, ${cell.y})` : ""}`;
    });
    return hasNoun ? `${indices.length === 1 ? list.slice(0, -1) : list} ${listed(labels)}` : listed(labels);
  };
  if ("stops" in term) return items("stops", term.stops, term.at);
  if ("agents" in term) return items("agents", term.agents);
  if ("supply" in term) return items("supply", term.supply);
  if ("demand" in term) return items("demand", term.demand);
  if ("time" in term) return time(term.time);
  if ("duration" in term) return duration(term.duration);
  if ("cost" in term) return cost(term.cost);
  if ("amount" in term) return amount(term.amount);
  if ("loadKind" in term) return vocabulary.loadName?.(term.loadKind) ?? `kind ${term.loadKind}`;
  if ("list" in term) return listed(term.list.map((item) => worded(item, vocabulary)));
  return "option" in term ? option(term.option, term.value) : ENDINGS[term.ended];
}

function optionName(name: string, value?: OptionValue): string {
  return value === undefined ? `\`${name}\`` : `${name}: ${JSON.stringify(value)}`;
}
