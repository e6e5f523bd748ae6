/** The fields of VROOM's input. One that we cannot honour is refused by name, unless its value asks for nothing. */
import * as v from "valibot";
import { WayfoldError } from "../../core/errors.ts";
import { integer, number, parse, unknownField } from "../../core/validate/schema.ts";
import { nearestName } from "../../core/validate/spelling.ts";
import { isRecord } from "../../core/validate/values.ts";

const anything = v.optional(v.unknown());
const index = v.optional(integer());
const amounts = v.optional(v.array(number(0)));
const span = v.pipe(
  v.array(number(0)),
  v.length(2, "[start, end]"),
  v.check(([start, end]) => !(start > end), "a start before the end"),
);
const shared = {
  id: v.optional(v.union([v.number(), v.string()])),
  description: v.optional(v.string()),
  skills: v.optional(v.array(v.unknown())),
};

const jobSchema = v.looseObject({
  ...shared,
  location: anything,
  location_index: index,
  service: v.optional(number(0)),
  delivery: amounts,
  amount: amounts,
  pickup: amounts,
  priority: v.optional(
    v.pipe(integer(0, "a whole number from 0 to 100"), v.maxValue(100, "a whole number from 0 to 100")),
  ),
  time_windows: v.optional(v.array(span)),
});

const vehicleSchema = v.looseObject({
  ...shared,
  profile: v.optional(v.string()),
  start: anything,
  start_index: index,
  end: anything,
  end_index: index,
  capacity: amounts,
  time_window: v.optional(span),
  speed_factor: v.optional(v.pipe(number(0), v.gtValue(0, "a number above 0"))),
  costs: v.optional(v.record(v.string(), v.number())),
});

const inputSchema = v.looseObject({
  jobs: v.optional(v.array(v.unknown())),
  vehicles: v.pipe(v.array(v.unknown()), v.minLength(1, "at least one vehicle")),
  matrix: anything,
  matrices: v.optional(v.record(v.string(), v.looseObject({ durations: anything, costs: anything }))),
});

export type Job = v.InferOutput<typeof jobSchema>;
export type Vehicle = v.InferOutput<typeof vehicleSchema>;

export function parseInput(json: unknown) {
  const input = parseAt(inputSchema, json, "", ["shipments"]);
  const limits = ["max_tasks", "max_travel_time", "max_distance"];
  return {
    ...input,
    jobs: (input.jobs ?? []).map((job, at) =>
      parseAt(jobSchema, job, `jobs[${at}]`, ["setup", "setup_per_type", "service_per_type"]),
    ),
    vehicles: input.vehicles.map((vehicle, at) =>
      parseAt(vehicleSchema, vehicle, `vehicles[${at}]`, ["breaks", "steps", ...limits]),
    ),
  };
}

function parseAt<Schema extends v.LooseObjectSchema<v.ObjectEntries, undefined>>(
  schema: Schema,
  value: unknown,
  path: string,
  refused: string[],
): v.InferOutput<Schema> {
  // Programs write null for a field that they leave out.
  const given = isRecord(value) ? Object.entries(value).filter(([, member]) => member !== null) : [];
  const known = Object.keys(schema.entries);
  for (const [name, member] of given) {
    const where = path === "" ? name : `${path}.${name}`;
    if (known.includes(name)) continue;
    const idle =
      typeof member === "object" ? Object.keys(member as object).length === 0 : member === 0 && !name.startsWith("max");
    if (refused.includes(name) && !idle) throw unsupported(where);
    if (!refused.includes(name) && nearestName(name, [...known, ...refused]) !== undefined)
      throw unknownField(name, [...known, ...refused], where);
  }
  return parse(schema, isRecord(value) ? Object.fromEntries(given) : value, path, path || "file");
}

export function unsupported(path: string, what = "this rule"): WayfoldError {
  return new WayfoldError("unsupported", path, `Wayfold cannot honour ${what}`);
}
