/** Latitudes and longitudes as people write them: 48.8567, "48,8567", 48.8567° N, N 48° 51.4', 48°51'24"N. */
import { LONGEST_VALUE, tidy } from "../tables/numbers.ts";
import { plainNumber } from "../text/scanner.ts";

export type Axis = "lat" | "lon";

export interface Angle {
  /** Negative in the south and the west. */
  degrees: number;
  /** Known where a letter names the hemisphere. */
  axis?: Axis;
}

const PART = "(\\d+(?:[.,]\\d+)?|[.,]\\d+)";
const SEXAGESIMAL = new RegExp(`^([+-]?) ?${PART}(?:(?: ?[°:] ?| )(?:${PART}(?:(?: ?[':] ?| )(?:${PART} ?"?)?)?)?)?$`);

/** `hemisphere` is the letter that another column, or the heading, gives. */
export function parseAngle(cell: string, hemisphere = ""): Angle | undefined {
  if (cell.length > LONGEST_VALUE) return undefined;
  const bare = plainNumber(cell);
  const plain = Number.isNaN(bare) ? plainNumber(tidy(cell).replace(",", ".")) : bare;
  if (!Number.isNaN(plain) && hemisphere === "") return { degrees: plain };

  const text = tidy(cell)
    .replace(/(\d) ?d ?([\d.]+) ?m(?: ?([\d.]+) ?s)?/, (_, d, m, s) => `${d}°${m}'${s ?? ""}`)
    .replace(/[º˚]|deg(rees)?/gi, "°")
    .replace(/''/g, '"')
    .replace(/north|south|east|west/gi, (word) => word[0])
    .replace(/ +/g, " ");
  const [, before, body, after] = /^([nsew]?) ?(.*?) ?([nsew]?)$/is.exec(text) as RegExpExecArray;
  const parts = SEXAGESIMAL.exec(body);
  const letter = (before + after || hemisphere).toUpperCase();
  if (parts === null || letter.length > 1) return undefined;
  const [, sign, ...written] = parts;
  const values = written.filter((part) => part !== undefined).map((part) => Number(part.replace(",", ".")));
  const sound = values.every(
    (value, place) => (place === 0 || value < 60) && (place === values.length - 1 || Number.isInteger(value)),
  );
  // "-33 S" may be said twice, or may cancel.
  if (!sound || (sign === "-" && letter !== "")) return undefined;
  const size = values.reduce((sum, value, place) => sum + value / 60 ** place, 0);
  const degrees = sign === "-" || letter === "S" || letter === "W" ? 0 - size : size;
  return letter === "" ? { degrees } : { degrees, axis: "NS".includes(letter) ? "lat" : "lon" };
}

/** Two angles in one cell, in the order written. */
export function parseAngles(cell: string): [Angle, Angle] | undefined {
  if (cell.length > LONGEST_VALUE) return undefined;
  const text = tidy(cell).replace(/^[([]\s*|\s*[)\]]$/g, "");
  // From the surest separator to the least sure, since a comma may be a decimal mark and a space may part minutes.
  for (const separator of [/[;/|]/, /, /, /(?<=[\d°'"] ?[NSEW])[ ,]+(?=\d)/i, / (?=[NSEW] ?\d)/i, / +/, /,/]) {
    const angles = text.split(separator).map((half) => parseAngle(half));
    if (angles.length === 2 && angles[0] && angles[1]) return [angles[0], angles[1]];
  }
  return undefined;
}

/** What is wrong with an angle as a latitude or a longitude, if anything. */
export function angleFault(angle: Angle | undefined, axis: Axis): string | undefined {
  const word = axis === "lat" ? "latitude" : "longitude";
  const most = axis === "lat" ? 90 : 180;
  if (angle === undefined) return `a ${word} in degrees`;
  const size = Math.abs(angle.degrees);
  if ((angle.axis ?? axis) === axis && size <= most) return undefined;
  return `a ${word} from -${most} to ${most}${size <= 180 ? " (are latitude and longitude swapped?)" : ""}`;
}
