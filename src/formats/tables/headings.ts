/** A heading as words, in any case and joining, and what those speak of. */
import { type Topic, topicsOf, unjoined } from "./vocabulary.ts";

/** Which of a row's places a column is about. */
export type Side = "depot" | "pickup" | "delivery";

const UNIT_WORD = /^(s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|hh|mm|kg|lbs?|t|m|km|deg|degrees|dd|eur|usd|in)$/;
const LONGEST_HEADING = 100;

export class Heading {
  /** Every word, those in brackets too. */
  readonly words: readonly string[];
  /** The words run together, without a unit or a number. */
  readonly key: string;
  /** As in "open 2" or "TW2 start". */
  readonly number: string;
  private readonly topics: ReadonlySet<Topic>;

  constructor(text: string) {
    const plain = text
      .trim()
      .slice(0, LONGEST_HEADING)
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replaceAll("ß", "ss")
      .replace(/(?<![a-z])(m|ft)\^?3/g, (_, unit) => (unit === "m" ? "cbm" : "cuft"))
      .replace(/cu(bic)?\W*(ft|feet)/, "cuft")
      .replace(/km\/h/, "kmh")
      .replace(/\bm\/s\b/, "mps")
      .replace(/\p{Sc} ?(\/|per)/u, " cost per ")
      .replace(/(tijd|venster) van\b/, "$1 from")
      .replace(/no.?later.?than/, "latest")
      .replace(/no.?earlier.?than/, "earliest");
    this.words = wordsOf(plain).flatMap(unjoined);
    this.topics = new Set(this.words.flatMap(topicsOf));
    const kept = wordsOf(plain.replace(/(?<=\S\s*)[([].*/s, ""));
    while (kept.length > 1 && UNIT_WORD.test(kept[kept.length - 1])) kept.pop();
    this.number = kept.slice(1).find(isDigits) ?? "";
    this.key = kept.filter((word, index) => index === 0 || !isDigits(word)).join("");
  }

  /** Whether a word speaks of one of the topics. */
  has(...topics: Topic[]): boolean {
    return topics.some((topic) => this.topics.has(topic));
  }

  /** Whether it speaks of these topics, and of nothing else. */
  is(...topics: Topic[]): boolean {
    return this.has(...topics) && this.besides(...topics).length === 0;
  }

  /** The words that say something other than these topics, a unit or a number. */
  besides(...topics: Topic[]): string[] {
    const idle = (topic: Topic) =>
      topic === "unit" || topic === "period" || topic === "filler" || topics.includes(topic);
    return this.words.filter((word) => !isDigits(word) && !topicsOf(word).some(idle));
  }

  /** How many words are not in the vocabulary. */
  get unknown(): number {
    return this.besides().filter((word) => topicsOf(word).length === 0).length;
  }

  /** The end of a range that it names. The last word decides, as in "open to", except in "latest start". */
  get end(): "open" | "close" | undefined {
    const says = (word: string, ...topics: Topic[]) => topicsOf(word).some((topic) => topics.includes(topic));
    const extreme = this.words.find((word) => says(word, "extreme"));
    const word = extreme ?? this.words.findLast((word) => says(word, "start", "end", "early", "late"));
    if (word === undefined) return undefined;
    return says(word, "start", "early") !== this.has("not") ? "open" : "close";
  }

  get side(): Side | undefined {
    // "From" and "to" are places in "from_lat", and times in "window from".
    const locates = this.has("lat", "lon", "x", "y", "address", "coordinate") || this.words.includes("location");
    if (this.has("depot") || (locates && this.has("store"))) return "depot";
    if (this.has("collect", "sender") || (locates && this.has("start"))) return "pickup";
    return this.has("deliver") || (locates && this.has("end")) ? "delivery" : undefined;
  }
}

const isDigits = (word: string) => /^\d+$/.test(word);

function wordsOf(text: string): string[] {
  return text.match(/\p{L}+|\d+/gu) ?? [];
}

/** What two spellings of one name share: letter case, spacing, a final full stop and Unicode form are set aside. */
export function labelKey(label: string): string {
  return label.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim().replace(/\.$/, "");
}

const FIRST_PLANNED = /^(plan_)?route,((plan_)?agent,)?(plan_)?order,(plan_)?arrive,(plan_)?begin,/;
const PLANNED = /^(plan_)*(route(_\w+)?|agent|order|arrive|begin|leave|skipped|then)$/;

/** The columns that an earlier schedule added to the user's own. */
export function plannedColumns(columns: readonly string[]): number[] {
  const first = columns.findIndex((_, column) => FIRST_PLANNED.test(columns.slice(column, column + 6).join()));
  return [...columns.keys()].filter((column) => first >= 0 && column >= first && PLANNED.test(columns[column]));
}
