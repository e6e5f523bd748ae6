/**
 * The state of each tab, as links and the browser's storage hold it. People keep links, so every state ever written must
 * open: add optional fields, or a new version of link.
 */
import * as v from "valibot";

const LONGEST_SIDE = 64;
const MOST_STONES = 20_000;

const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const names = v.optional(v.array(v.string()));

function rectangle<Row extends { length: number }>(row: v.GenericSchema<Row>) {
  const fits = ({ length }: { length: number }) => length >= 1 && length <= LONGEST_SIDE;
  return v.pipe(
    v.array(row),
    v.check((rows) => fits(rows) && fits(rows[0]) && rows.every(({ length }) => length === rows[0].length)),
  );
}

const texts = v.record(v.string(), v.string());

/** A problem as version 1 links hold it. The solver checks it. */
const linkedProblem = v.object({
  name: v.string(),
  file: v.looseObject({
    problem: v.looseObject({ kind: v.string() }),
    names,
    columnNames: names,
    agentNames: names,
    depotNames: names,
  }),
});

const source = v.object({
  role: v.picklist(["stops", "roads", "fleet", "depots", "matrix", "target", "tileset"]),
  name: v.string(),
  /** Tells it from an earlier file of that name. */
  id: v.string(),
  content: v.union([
    v.blob(),
    // In a link, each byte is a character.
    v.pipe(
      v.string(),
      v.transform((bytes) => new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))])),
    ),
  ]),
});

/** Stops and vans go by name, so that edits outlive a change of rows. */
const edits = v.object({
  now: v.string(),
  pins: v.array(v.object({ stop: v.string(), van: v.string() })),
  cancelled: v.array(v.string()),
  halted: v.optional(v.array(v.string()), []),
  /** The fields of each new order, as typed. */
  added: v.array(texts),
});

/** All that the desk's plan depends on. */
const brief = v.object({
  sources: v.array(source),
  linked: v.optional(linkedProblem),
  /** The forms' fields, as typed. */
  settings: texts,
  columns: v.array(v.object({ heading: v.string(), meaning: v.string() })),
  edits,
  /** The plan that the edits were made to. */
  from: v.optional(v.looseObject({ routes: v.array(v.unknown()), skipped: v.array(v.unknown()) })),
});

const SCHEMAS = {
  desk: v.object({
    view: v.literal("desk"),
    brief,
    /** The edits for the next plan. */
    draft: edits,
    result: v.optional(v.object({ plan: v.looseObject({ status: v.string() }), elapsedMs: v.number() })),
  }),
  gold: v.object({
    view: v.literal("gold"),
    /** `#` is a wall, `~` mud, `g` gold and `x` the one start. */
    rows: v.pipe(
      rectangle(v.pipe(v.string(), v.regex(/^[.#~gx]*$/))),
      v.check((rows) => rows.join("").split("x").length === 2),
    ),
    diagonals: v.boolean(),
    loop: v.boolean(),
  }),
  points: v.object({
    view: v.literal("points"),
    count: whole(1, 100_000),
    pattern: v.picklist(["even", "towns", "rings"]),
    seed: whole(0, 2 ** 32 - 1),
  }),
  /** -1 is a wall. */
  piles: v.object({
    view: v.literal("piles"),
    rows: v.pipe(
      rectangle(v.array(whole(-1, 99))),
      v.check((rows) => rows.flat().reduce((sum, pile) => sum + pile) <= MOST_STONES),
    ),
  }),
  schedule: v.object({
    view: v.literal("schedule"),
    couriers: whole(1, 3),
    stops: v.pipe(
      v.array(
        v.object({
          name: v.string(),
          x: whole(0, 100),
          y: whole(0, 40),
          window: v.tuple([whole(0, 240), whole(0, 240)]),
          service: whole(0, 240),
          prize: v.optional(whole(0, 99)),
        }),
      ),
      v.minLength(1),
      v.maxLength(LONGEST_SIDE),
    ),
  }),
  contests: v.object({
    view: v.literal("contests"),
    name: v.string(),
    text: v.string(),
    /** The inputs of the other problems. */
    others: v.optional(texts),
  }),
};

export type View = keyof typeof SCHEMAS;
export type Saved<Name extends View = View> = v.InferOutput<(typeof SCHEMAS)[Name]>;
export type States = { [Name in View]: Saved<Name> };
export type Brief = v.InferOutput<typeof brief>;
export type Source = v.InferOutput<typeof source>;
export type Edits = v.InferOutput<typeof edits>;

export const NO_EDITS: Edits = { now: "", pins: [], cancelled: [], halted: [], added: [] };
export const EMPTY_DESK: Saved<"desk"> = {
  view: "desk",
  brief: { sources: [], settings: {}, columns: [], edits: NO_EDITS },
  draft: NO_EDITS,
};

export const savedSchema = v.union([
  v.variant("view", Object.values(SCHEMAS)),
  v.pipe(
    v.object({ view: v.literal("file"), ...linkedProblem.entries }),
    v.transform(
      ({ name, file }): Saved<"desk"> => ({ ...EMPTY_DESK, brief: { ...EMPTY_DESK.brief, linked: { name, file } } }),
    ),
  ),
]);
