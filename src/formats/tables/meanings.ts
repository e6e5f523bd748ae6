/** What a column means. Places and names go by their usual headings, and rules by the patterns of rule-patterns.ts. */
import type { Content } from "./contents.ts";
import type { Heading } from "./headings.ts";
import { AGENT_RULES, fits, type Pattern, STOP_RULES } from "./rule-patterns.ts";

/** In order of preference, without spaces, accents or capitals. */
const USUAL = {
  lat: "lat latitude latitud latitudine breitengrad breite breedtegraad широта 緯度 纬度",
  lon: "lon lng long longitude longitud longitudine langengrad laengengrad lange lengtegraad долгота 経度 经度",
  x: "x xcoord xcoordinate coordx posx xpos easting col column",
  y: "y ycoord ycoordinate coordy posy ypos northing row",
  z: "z zcoord zcoordinate coordz posz zpos",
  latlon: "latlon latlng latlong latitudelongitude",
  lonlat: "lonlat lnglat longlat longitudelatitude",
  point:
    "wkt geometry geom thegeom coordinates coordinate coords coord gps geolocation geopoint point position location",
  name: "name stopname placename title label alias nom nombre nome naam customer client kunde cliente place stop site city town store location address id stopid code",
  role: "role type kind side category",
  depot: "depot isdepot",
  supply: "supply available stock capacity quantity qty amount mass",
  demand: "demand need needed required requirement quantity qty amount mass",
};

/** Words for a coordinate that are words for a size too. */
const ALSO_SIZES = /^(long|lange|breite)$/;

const RULES = { ...STOP_RULES, ...AGENT_RULES };

export type Meaning = keyof typeof USUAL | keyof typeof RULES;

export const MEANINGS = [...Object.keys(USUAL), ...Object.keys(RULES)] as Meaning[];
export const OF_AGENTS = Object.keys(AGENT_RULES) as Meaning[];
export const LOCATING: readonly Meaning[] = ["lat", "lon", "x", "y", "latlon", "lonlat", "point"];

/** How well a column fits a meaning: lower is better, and Infinity is not at all. */
export function rank(meaning: Meaning, heading: Heading, content: () => Content = () => "code", fleet = false): number {
  const patterns: Pattern[] | undefined = RULES[meaning as keyof typeof RULES];
  if (patterns !== undefined) return patterns.some((pattern) => fits(pattern, heading, content, fleet)) ? 0 : Infinity;
  const pair = pairOrder(heading);
  if (pair !== undefined) return pair === meaning ? 0 : Infinity;
  const usual = USUAL[meaning as keyof typeof USUAL].split(" ");
  const exact = usual.indexOf(heading.key);
  if (meaning === "supply" || meaning === "demand") {
    const named = exact >= 0 || (heading.words.includes(meaning) && isShort(heading));
    return named && /number|code/.test(content()) ? (exact >= 0 ? exact : usual.length) : Infinity;
  }
  // Two spellings of one coordinate are equals, so that a table with both is refused and not guessed at.
  if (exact >= 0) return (meaning === "lat" || meaning === "lon") && !ALSO_SIZES.test(heading.key) ? 0 : exact;
  if (meaning === "depot")
    return heading.has("depot") && heading.is("depot", "id", "name")
      ? usual.length - Number(heading.has("name")) / 2
      : Infinity;
  if (meaning === "name") return nameRank(heading, usual, fleet);
  if (meaning === "role" && /^(pickup(or)?delivery|delivery(or)?(pickup|collection)|pd)$/.test(heading.key))
    return usual.length;
  const keyword = meaning === "lat" || meaning === "lon" || meaning === "x" || meaning === "y" || meaning === "role";
  return keyword && heading.has(meaning) && isShort(heading) && (fleet || meaning !== "role" || !heading.has("vehicle"))
    ? usual.length
    : Infinity;
}

const isShort = ({ words }: Heading) =>
  words.length <= 5 && !words.some((word) => /^(name|desc|description|term)$/.test(word));

/** "Customer name" is better than an address, and "customer code" is worse than any usual heading. */
function nameRank(heading: Heading, usual: string[], fleet: boolean): number {
  if (fleet && heading.is("vehicle", "name", "id", "role") && !heading.is("role")) {
    if (heading.has("role")) return 4;
    // A vehicle's number is more often a count of the rows than what people call it.
    return heading.has("id") ? 2 + Number(/(number|num|no)$/.test(heading.key)) : 1;
  }
  if (heading.has("vehicle", "depot") || (fleet && heading.side !== undefined)) return Infinity;
  const address = usual.indexOf("address");
  if (heading.has("name")) return usual.indexOf(heading.has("place") ? "city" : "address") - 0.5;
  if (heading.is("address", "deliver", "collect", "sender", "place", "start", "end") && heading.has("address"))
    return address + 0.5;
  return heading.has("id") && heading.is("id", "place", "order", "deliver", "piece")
    ? usual.length + Number(!heading.has("place"))
    : Infinity;
}

/** For a heading such as "Position (lat, lon)". */
function pairOrder({ words }: Heading): Meaning | undefined {
  const [lat, lon] = [/^lat(itude)?$/, /^(lon|lng|long|longitude)$/].map((axis) =>
    words.findIndex((word) => axis.test(word)),
  );
  return lat < 0 || lon < 0 ? undefined : lat < lon ? "latlon" : "lonlat";
}

/** Whether the heading alone suggests one of the meanings. */
export const suggests = (heading: Heading, ...meanings: Meaning[]) =>
  meanings.some((meaning) => rank(meaning, heading) < Infinity);
