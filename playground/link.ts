/**
 * Links. The fragment is `v1.` and then the scene's state as JSON, deflated, in base64url.
 * People keep links, so every link ever made must open: add optional fields, or a new version beside this one.
 */
import * as v from "valibot";

const PREFIX = "v1.";
/** Browsers refuse much longer addresses. */
const LONGEST_LINK = 1_000_000;
const MOST_BYTES = 16_000_000;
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

const SCHEMAS = {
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
  file: v.object({
    view: v.literal("file"),
    name: v.string(),
    /** The problem is a saved problem, which the solver checks. */
    file: v.looseObject({
      problem: v.looseObject({ kind: v.string() }),
      names,
      columnNames: names,
      agentNames: names,
      depotNames: names,
    }),
  }),
  contests: v.object({ view: v.literal("contests"), name: v.string(), text: v.string() }),
};

export type View = keyof typeof SCHEMAS;
export type Saved<Name extends View = View> = v.InferOutput<(typeof SCHEMAS)[Name]>;

export function isLink(fragment: string): boolean {
  return /^v\d+\./.test(fragment);
}

export async function encodeLink(saved: Saved): Promise<string> {
  const tooLarge = new Error("This problem is too large for a link. Copy it as code instead.");
  const json = new Blob([
    JSON.stringify(saved, (_, value) => (ArrayBuffer.isView(value) ? Object.values(value) : value)),
  ]);
  if (json.size > MOST_BYTES) throw tooLarge;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST_LINK) throw tooLarge;
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function decodeLink(fragment: string): Promise<Saved> {
  if (!fragment.startsWith(PREFIX)) throw new Error("This link was made by a newer Wayfold.");
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(atMost(MOST_BYTES));
    return v.parse(v.variant("view", Object.values(SCHEMAS)), await new Response(stream).json());
  } catch (cause) {
    throw new Error("This link is damaged. It may have been cut short when it was copied.", { cause });
  }
}

function atMost(bytes: number): TransformStream<Uint8Array, Uint8Array> {
  let passed = 0;
  return new TransformStream({
    transform(chunk, controller) {
      passed += chunk.length;
      if (passed > bytes) throw new RangeError(`unpacks to more than ${bytes} bytes`);
      controller.enqueue(chunk);
    },
  });
}
