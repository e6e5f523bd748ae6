import * as v from "valibot";

/** A figure that a plan may state. */
export const figure = v.optional(v.nullable(v.number()));

/** What any plan may say. All of it is optional, so that `verify` can score a plan made elsewhere. */
export const planFields = {
  version: v.optional(v.picklist([1, 2])),
  status: v.optional(v.picklist(["optimal", "feasible", "infeasible", "unknown"])),
  cost: figure,
  bound: figure,
  notes: v.optional(v.array(v.string())),
  snapped: v.optional(v.array(v.looseObject({ place: v.string(), distance: v.number() }))),
  reason: v.optional(v.string()),
};
