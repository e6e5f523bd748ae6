/** A plan as GeoJSON (RFC 7946) or GPX 1.1: a point for each place, and a line for each route, pair or move. */

import { isRecord } from "../../core/validate/values.ts";
import type { LatLon, Space } from "../../space/types.ts";
import { GPX_FIELDS } from "../geo/gpx-fields.ts";
import type { Format } from "../types.ts";
import { splitAtAntimeridian } from "./antimeridian.ts";
import { escaped } from "./escaped.ts";
import { type Facts, type Member, type PlanSheet, type Roster, unclaimed } from "./sheet.ts";
import { alongStreets } from "./streets.ts";
import { notOnGlobe } from "./writable.ts";

export function writeGeoJson(sheet: PlanSheet, space: Space | undefined): string {
  const points = placesOf(sheet).map(({ member, facts }) => {
    const { columns, rows, features } = member.roster.records;
    const { geometry, properties, bbox: _, ...others } = features?.[member.index] ?? {};
    const own = features
      ? (properties as object | null)
      : Object.fromEntries(distinct(columns).map((column, at) => [column, rows[member.index][at] ?? ""]));
    const added = Object.entries(facts).map(([fact, value]) => [unclaimed(fact, columns), value]);
    return {
      ...others,
      type: "Feature",
      properties: { ...own, ...Object.fromEntries(added) },
      geometry: geometryOf(member, geometry),
    };
  });
  const ways = waysOf(sheet, space);
  const lines = sheet.lines.flatMap(({ name, through, facts }, index) => {
    const stretches = through.some(isStroke) ? legsOf(through, space) : [ways[index] ?? through.map(positionOf)];
    const parts = stretches.flatMap((stretch) => splitAtAntimeridian(stretch));
    if (parts.length === 0) return [];
    const geometry =
      parts.length === 1
        ? { type: "LineString", coordinates: parts[0] }
        : { type: "MultiLineString", coordinates: parts };
    return { type: "Feature", properties: { name, ...facts }, geometry };
  });
  const features = [...points, ...lines].map((feature) => JSON.stringify(feature));
  return `{"type":"FeatureCollection","features":[\n${features.join(",\n")}\n]}\n`;
}

/** The user's own point keeps its height, and their line its bends. A line runs the way that it is travelled. */
function geometryOf(member: Member, own: unknown): unknown {
  const [entry, exit] = endsOf(member)
    .map(positionOf)
    .map(({ lat, lon }) => [lon, lat]);
  const given =
    isRecord(own) && own.type === (exit ? "LineString" : "Point") ? (own.coordinates as unknown[]) : undefined;
  if (!given?.flat().every(Number.isFinite))
    return exit ? { type: "LineString", coordinates: [entry, exit] } : { type: "Point", coordinates: entry };
  return { ...(own as object), coordinates: member.reversed ? given.toReversed() : given };
}

const isStroke = ({ reversed }: Member) => reversed !== undefined;

/** A stroke as its entry and its exit. */
function endsOf(member: Member): Member[] {
  return isStroke(member) ? [member, { ...member, reversed: !member.reversed }] : [member];
}

/** The places that a line passes. A loop ends where it entered its first stroke. */
function passed(through: Member[]): Member[] {
  return through.flatMap((member, place) => (place > 0 && member === through[0] ? member : endsOf(member)));
}

/** The travel between strokes, without the strokes. */
function legsOf(through: Member[], space: Space | undefined): LatLon[][] {
  const legs = through.slice(1).map((to, leg) => [endsOf(through[leg]).at(-1) as Member, to].map(positionOf));
  return alongStreets(legs.map((places) => ({ places, space }))).map((way, leg) => way ?? legs[leg]);
}

export function writeGpx(sheet: PlanSheet, space: Space | undefined, source: Format): string {
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<gpx version="1.1" creator="Wayfold" xmlns="http://www.topografix.com/GPX/1/1">',
  ];
  for (const { member, facts } of placesOf(sheet)) {
    const stated = Object.entries(facts).filter(([, value]) => value !== null);
    const comment = stated
      .map(([fact, value]) => `${fact}: ${typeof value === "number" ? Number(value.toFixed(3)) : value}`)
      .join(", ");
    lines.push(`  ${pointElement("wpt", member, detailsOf(member, source, comment))}`);
  }
  for (const { name, through } of sheet.lines.filter(({ through }) => through.length > 0)) {
    lines.push("  <rte>", `    <name>${escaped(name)}</name>`);
    for (const member of passed(through)) lines.push(`    ${pointElement("rtept", member, {})}`);
    lines.push("  </rte>");
  }
  // A device plans its own way between the points of a route, and follows a track as it is.
  for (const [index, way] of waysOf(sheet, space).entries()) {
    if (way === undefined || way.length === 0) continue;
    lines.push("  <trk>", `    <name>${escaped(sheet.lines[index].name)}</name>`, "    <trkseg>");
    for (const point of way) lines.push(`      <trkpt ${coordinatesOf(point)}/>`);
    lines.push("    </trkseg>", "  </trk>");
  }
  return `${lines.join("\n")}\n</gpx>\n`;
}

/** What the user's own waypoint or placemark said, under GPX's names. The plan's comment takes a field that is free. */
function detailsOf({ roster, index }: Member, source: Format, comment: string): Record<string, unknown> {
  const { columns, rows } = roster.records;
  const own = Object.fromEntries(columns.map((column, at) => [column, rows[index][at]]));
  const details = source === "gpx" ? own : source === "kml" ? { desc: own.description } : {};
  const free = ["cmt", "desc"].find((field) => !details[field]);
  return free === undefined ? details : { ...details, [free]: comment };
}

function pointElement(tag: string, member: Member, details: Record<string, unknown>): string {
  const children = GPX_FIELDS.map((field) => {
    const text = escaped(field === "name" ? member.roster.nameOf(member.index) : String(details[field] ?? ""));
    return text && (field === "link" ? `<link href="${text}"/>` : `<${field}>${text}</${field}>`);
  });
  const extensions = (tag === "wpt" && member.roster.records.extensions?.[member.index]) || "";
  return `<${tag} ${coordinatesOf(positionOf(member))}>${children.join("")}${extensions}</${tag}>`;
}

/** GPX has no exponents, and its longitudes stop short of 180. */
function coordinatesOf({ lat, lon }: LatLon): string {
  const decimal = (degrees: number) => (Math.abs(degrees) < 1e-6 && degrees !== 0 ? degrees.toFixed(12) : degrees);
  return `lat="${decimal(lat)}" lon="${decimal(lon === 180 ? -180 : lon)}"`;
}

function waysOf({ lines }: PlanSheet, space: Space | undefined): (LatLon[] | undefined)[] {
  return alongStreets(
    lines.map((line) => ({ places: passed(line.through).map(positionOf), space: line.space ?? space })),
  );
}

/** Each place once, in the plan's order. */
function placesOf({ rows, sides }: PlanSheet): { member: Member; facts: Facts }[] {
  const seen = new Map<Roster, Set<number>>();
  return rows.flatMap(({ members, facts }) =>
    members.flatMap((member, side) => {
      if (member === undefined || seen.get(member.roster)?.has(member.index)) return [];
      seen.set(member.roster, (seen.get(member.roster) ?? new Set<number>()).add(member.index));
      return { member, facts: sides.length === 1 ? facts : { side: side === 0 ? "from" : "to" } };
    }),
  );
}

function positionOf({ roster, index, reversed }: Member): LatLon {
  const position = roster.positionOf(index, reversed);
  if (position !== undefined) return position;
  throw notOnGlobe();
}

/** Repeated and empty headings made into keys, so that no column is lost. */
function distinct(columns: readonly string[]): string[] {
  const seen = new Set<string>();
  return columns.map((column, at) => {
    const key =
      column.trim() === "" || seen.has(column.trim()) ? `${column.trim() || "column"}_${at + 1}` : column.trim();
    seen.add(key);
    return key;
  });
}
