/**
 * The headings of rules, as patterns over the topics of their words (vocabulary.ts), each with the cells that must stand
 * below. A column has a meaning if any of its patterns fits.
 */
import type { Content } from "./contents.ts";
import type { Heading } from "./headings.ts";
import type { Topic } from "./vocabulary.ts";

export interface Pattern {
  /** The heading speaks of each of these; of an inner list, of at least one. */
  all?: (Topic | Topic[])[];
  /** If given, it speaks of nothing but these and those of `all`. */
  only?: Topic[];
  never?: Topic[];
  /** The end of a range that it names; `null` for none. */
  end?: "open" | "close" | null;
  /** How many of its words may be unknown; any number by default. */
  unknown?: number;
  /** Words that rule it out. */
  unless?: RegExp;
  cells: Content[];
  /** It holds only in a table of vehicles, or only in one of stops. */
  of?: "fleet" | "stops";
}

/** In a table of vehicles, every heading is about a vehicle without saying so. */
export function fits(pattern: Pattern, heading: Heading, content: () => Content, fleet: boolean): boolean {
  const { all = [], only, never = [], end, unknown = Infinity, unless, cells, of } = pattern;
  const says = (topics: Topic[]) => heading.has(...topics) || (fleet && topics.includes("vehicle"));
  return (
    (of === undefined || fleet === (of === "fleet")) &&
    all.every((topics) => says([topics].flat())) &&
    !says([...never, "past"]) &&
    (only === undefined || heading.besides(...all.flat(), ...only).length === 0) &&
    (end === undefined || (heading.end ?? null) === end) &&
    heading.unknown <= unknown &&
    !unless?.test(heading.words.join(" ")) &&
    cells.includes(content())
  );
}

/** A `code` may be a mistyped number, which is then refused by its line. */
const NUMBERS: Content[] = ["number", "code"];
const LENGTHS: Content[] = ["number", "duration", "time"];
const LABELS: Content[] = ["text", "code", "number", "span"];

const GOODS: Topic[] = ["load", "weight", "volume", "piece"];
const AMOUNTS: Topic[] = [...GOODS, "quantity"];
const LASTING: Topic[] = ["time", "duration", "period"];
const ENDS: Topic[] = ["start", "end", "early", "late", "not"];
const OWNERS: Topic[] = ["shift", "vehicle", "depot"];
const PLACES: Topic[] = ["depot", "store", "home", "place", "id", "name", "address"];
/** What makes a time no stop's, and what makes it no shift's. */
const NOT_OF_STOPS: Topic[] = [...OWNERS, "break", "reload", "release", "money"];
const NOT_OF_SHIFTS: Topic[] = ["break", "reload", "money"];

/** Clock times are an end of a range under any heading that names one. Numbers need a heading that is about time. */
function ends(end: "open" | "close", whose: Topic[][], others: Topic[]): Pattern[] {
  const never: Topic[] = [...others, "lat", "lon", "x", "y", "id", "address", "assigned"];
  const numbers = { end, never: [...never, "duration", "driving"] as Topic[], cells: NUMBERS };
  return [
    { end, all: whose, never, cells: ["time"] },
    { end, all: [...whose, ["window", "early", "late"]], never, cells: ["stamp"] },
    { ...numbers, all: whose, only: [...ENDS, "date", "deliver", "collect", "service"], cells: [...NUMBERS, "stamp"] },
    { ...numbers, all: [...whose, ["window", "time", "period", "shift", "break"]] },
    { ...numbers, all: [...whose, "extreme"], unknown: 1 },
  ];
}

/** Clock ranges are one under any heading. Under a heading that says so, anything else is a mistake. */
function ranges(name: Topic, whose: Topic[][], never: Topic[]): Pattern[] {
  return [
    { all: whose, never, cells: ["range"] },
    { all: [...whose, [name, "window", "time"]], never, cells: ["span"] },
    {
      all: [...whose, name],
      never: [...never, "id", "role", "duration"],
      end: null,
      unknown: 0,
      cells: ["time", "hours", "code"],
    },
  ];
}

function amounts(whose: Topic[], others: Topic[]): Pattern {
  const never: Topic[] = [
    ...others,
    "capacity",
    "vehicle",
    "most",
    "money",
    "relative",
    "time",
    "duration",
    "date",
    "role",
    "window",
  ];
  // "Number of boxes" is an amount; "box number" and a bare "box" are not, nor is the weight of one unit.
  const unless = /. (id|no|nr|num|number|code|ref)\b|\bunit (weight|wt|vol)|^(unit|box|bin|seat|item|case|article)$/;
  return { all: [AMOUNTS, ...whose], never, unless, unknown: 1, cells: NUMBERS };
}

export const STOP_RULES = {
  window: [
    ...ranges("window", [], NOT_OF_STOPS),
    { all: ["window"], only: ["time", "deliver", "collect"], cells: ["text"], of: "stops" },
  ],
  open: ends("open", [], NOT_OF_STOPS),
  close: ends("close", [], NOT_OF_STOPS),
  service: [
    {
      all: ["service", LASTING],
      never: [...NOT_OF_STOPS, "window", "most", "date", "id"],
      end: null,
      cells: [...LENGTHS, "code"],
    },
    { all: ["service"], only: ["collect", "deliver"], cells: [...LENGTHS, "code"] },
    {
      all: ["duration"],
      never: [...NOT_OF_STOPS, "window", "most", "setup", "driving", "trip", "wait"],
      unless: /length/,
      end: null,
      cells: LENGTHS,
    },
    { all: ["visit", LASTING], only: ["relative"], never: ["shift"], unless: /^length/, cells: LENGTHS },
  ],
  setup: [{ all: ["setup"], only: LASTING, cells: LENGTHS }],
  release: [{ all: ["release"], only: ["time", "date"], cells: ["time", "number"] }],
  load: [amounts([], ["collect"]), { all: ["deliver"], only: [], never: ["period"], cells: ["number"] }],
  collect: [amounts(["collect"], []), { all: ["collect"], only: [], never: ["period"], cells: ["number"] }],
  prize: [{ all: ["prize"], only: [], cells: NUMBERS }],
  lateCost: [{ all: ["lateness", "money"], cells: ["number"] }],
  skipCost: [{ all: ["skip", "money"], only: [], cells: ["number"] }],
  skills: [
    { all: ["skill"], only: ["needs", "vehicle", "id", "name"], cells: LABELS },
    { all: ["needs"], only: ["tag"], cells: ["text"] },
    { all: ["tag"], only: [], cells: ["text"], of: "fleet" },
  ],
  order: [
    { all: [["order", "pair"]], only: ["id", "deliver", "collect"], cells: LABELS },
    { all: ["deliver", "id"], only: [], unless: /dest|^n.* deliver/, cells: LABELS },
  ],
  agent: [
    {
      all: [["vehicle", "assigned"]],
      only: ["needs", "id", "name", "role", "end"],
      never: ["vehicles"],
      cells: LABELS,
      of: "stops",
    },
    { all: ["vehicles"], only: ["assigned", "needs"], cells: ["text", "code"], of: "stops" },
  ],
} satisfies Record<string, Pattern[]>;

const NOT_CARRIED: Topic[] = ["money", "time", "duration", "distance", "id", "role", "relative"];
/** Among stops, a "lunch break" is as likely the customer's. */
const BREAK: Topic[][] = [["break"], ["vehicle"]];

export const AGENT_RULES = {
  capacity: [
    { all: ["capacity"], never: NOT_CARRIED, unknown: 0, cells: NUMBERS },
    { all: ["capacity", ["vehicle", ...AMOUNTS]], never: NOT_CARRIED, unless: /fuel|tank|battery/, cells: NUMBERS },
    { all: ["vehicle", GOODS], never: NOT_CARRIED, unknown: 0, cells: NUMBERS },
  ],
  agents: [
    { all: ["vehicles"], never: ["assigned", "money", ...GOODS], unknown: 1, cells: ["number"] },
    { all: ["vehicle", "count"], only: [], cells: ["number"] },
  ],
  speed: [{ all: ["speed"], only: ["vehicle", "relative", "driving"], cells: ["number"] }],
  shift: ranges("shift", [OWNERS], NOT_OF_SHIFTS),
  shiftStart: [
    ...ends("open", [OWNERS], NOT_OF_SHIFTS),
    { all: ["departure"], end: null, cells: ["time"], of: "fleet" },
  ],
  shiftEnd: [
    ...ends("close", [OWNERS], [...NOT_OF_SHIFTS, "departure"]).map((pattern) => ({
      ...pattern,
      unless: /latest start/,
    })),
    { all: ["collect"], end: null, cells: ["time"], of: "fleet" },
  ],
  start: [{ all: [["depot", "store", "home", "start"]], only: PLACES, cells: LABELS, of: "fleet" }],
  end: [{ all: [["end", "collect"]], only: [...PLACES, "start"], cells: [...LABELS, "flag"], of: "fleet" }],
  available: [{ all: ["available"], only: ["vehicle"], cells: ["flag", "text", "number"], of: "fleet" }],
  break: [{ all: BREAK, cells: ["range", "span"] }],
  breakStart: [...ends("open", BREAK, ["money"]), { all: BREAK, only: [], never: ["period"], cells: ["time"] }],
  breakEnd: ends("close", BREAK, ["money"]),
  breakDuration: [
    { all: BREAK, only: LASTING, cells: ["number", "duration"] },
    { all: [...BREAK, "duration"], only: LASTING, cells: ["time"] },
  ],
  reload: [{ all: ["reload"], only: LASTING, cells: [...LENGTHS, "flag"] }],
  maxStops: [{ all: ["most", ["visit", "order", "deliver"]], never: [...LASTING, ...AMOUNTS], cells: ["number"] }],
  maxDistance: [
    { all: ["most", "distance"], never: ["money", "speed"], cells: ["number"] },
    { all: ["vehicle", "range"], only: ["most", "distance"], cells: ["number"] },
  ],
  maxTravelTime: [{ all: ["most", "driving", LASTING], never: ["distance"], cells: LENGTHS }],
  maxDuration: [
    { all: ["most", ["vehicle", "shift", "trip"], LASTING], only: ["day", "relative"], cells: LENGTHS },
    { all: ["shift", LASTING], only: ["vehicle", "day", "relative"], never: ["visit"], cells: ["number", "duration"] },
    { all: ["period"], only: ["day", "relative"], unless: /^(?!(daily )?(hours|hrs))/, cells: ["number"], of: "fleet" },
  ],
  fixedCost: [
    { all: ["vehicle", "money", "fixed"], cells: ["number"] },
    { all: ["vehicle", "money"], only: ["day", "trip", "relative"], never: ["period"], cells: ["number"] },
  ],
  distanceCost: [
    { all: ["money", ["distance", "variable"]], never: ["fixed", "period"], cells: ["number"], of: "fleet" },
  ],
  hourCost: [{ all: ["money", "period"], never: ["fixed"], unless: /overtime/, cells: ["number"], of: "fleet" }],
} satisfies Record<string, Pattern[]>;
