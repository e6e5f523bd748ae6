/** The waypoints of a GPX 1.0 or 1.1 file; failing those, the points of its routes, and then of its tracks. */
import { WayfoldError } from "../../core/errors.ts";
import { counted } from "../../core/words.ts";
import type { Request } from "../request.ts";
import type { Scene } from "../scene/scene.ts";
import type { Source } from "../text/source.ts";
import { childrenOf, localName, type XmlElement, XmlFile } from "../text/xml.ts";
import { escaped } from "../write/escaped.ts";
import { GPX_FIELDS } from "./gpx-fields.ts";
import { landmarkScene } from "./landmarks.ts";
import { readLatLon } from "./position.ts";

export function read({ text }: Source, request: Request): Scene {
  const file = new XmlFile(text, "gpx");
  const under = (...path: string[]) =>
    path.reduce((parents, name) => parents.flatMap((parent) => childrenOf(parent, name)), [file.root]);
  const kinds = [
    { noun: "waypoint", points: under("wpt") },
    { noun: "route point", points: under("rte", "rtept") },
    { noun: "track point", points: under("trk", "trkseg", "trkpt") },
  ].filter(({ points }) => points.length > 0);
  if (kinds.length === 0)
    throw new WayfoldError("missing-field", "file", "has no waypoint, route point or track point");
  const [{ noun, points }, ...others] = kinds;
  for (const other of others)
    request.note(`The stops are the ${noun}s; left out: ${counted(other.points.length, other.noun)}.`);
  if (noun === "track point") request.note("The file has only a track, so each of its points is a stop.");

  const pathOf = (place: number) => file.pathOf(points[place]);
  const places = points.map(({ attributes }, place) => readLatLon(attributes, () => pathOf(place)));
  const scene = landmarkScene(places, points.map(detailsOf), pathOf, (column) => GPX_FIELDS.includes(column), request);
  const extensions = points.map((point) => extensionsOf(point, file));
  if (extensions.some(Boolean)) scene.table.records.extensions = extensions;
  return scene;
}

/** With the namespaces that the elements around them declare. */
function extensionsOf(point: XmlElement, file: XmlFile): string {
  const [element] = childrenOf(point, "extensions");
  const members = element && childrenOf(element).map((child) => file.text.slice(...file.spanOf(child)));
  if (!members?.length) return "";
  const markup = members.join("");
  const declared = Object.entries({ ...file.root.attributes, ...point.attributes, ...element.attributes })
    .filter(([name]) => name.startsWith("xmlns:") && markup.includes(`${name.slice("xmlns:".length)}:`))
    .map(([name, address]) => ` ${name}="${escaped(address)}"`);
  return `<extensions${declared.join("")}>${markup}</extensions>`;
}

/** The children that hold only text, such as name, desc and ele, and the address of the first link. */
function detailsOf(point: XmlElement): Record<string, string> {
  const plain = childrenOf(point).filter((child) => childrenOf(child).length === 0);
  const details = Object.fromEntries(plain.map((child) => [localName(child), child.text.trim()]));
  const link = childrenOf(point, "link")[0]?.attributes.href;
  return link === undefined ? details : { ...details, link };
}
