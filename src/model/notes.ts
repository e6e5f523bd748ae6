/** Version 1 reads `{ x, y, z }` as a point of the plane, and says so in a note. */
import { MAX_PLACES } from "../core/limits.ts";
import { isList, isRecord } from "../core/validate/values.ts";

/** The lists of a problem, each with the fields in which an item may hold its places. */
const PLACE_FIELDS = Object.entries({ stops: ["at", "from", "to"], from: [], to: [], agents: ["start", "end"] });

type Item = { readonly [field: string]: Item } | null | undefined;

/** One note, for the first such place. Time: O(places). */
export function notesOnHeights(problem: unknown): string[] {
  if (!isRecord(problem) || problem.version === 2) return [];
  if ((problem.stops ?? problem.from ?? problem.agents) === undefined) return [];
  for (const [list, fields] of PLACE_FIELDS) {
    const items = itemsOf(problem[list]) as ArrayLike<Item>;
    for (let index = 0; index < items.length; index++) {
      const place = placeWithHeight(items[index], fields);
      if (place !== undefined) return [`${list}[${index}]${place}.z is read only with version: 2`];
    }
  }
  return [];
}

/** Whatever is wrong with the list itself is for the verb's own checks to say. */
export function itemsOf(list: unknown): ArrayLike<unknown> {
  return isList(list) && list.length <= MAX_PLACES ? list : [];
}

/** Its path within the item, which is empty for the item itself. */
function placeWithHeight(item: Item, fields: readonly string[]): string | undefined {
  if (hasHeight(item)) return "";
  if (fields.length === 0 || (item?.x !== undefined && item.at === undefined)) return undefined;
  const field = fields.find((name) => hasHeight(item?.[name]));
  return field && `.${field}`;
}

function hasHeight(place: Item): boolean {
  return place?.z !== undefined && place.x !== undefined;
}
