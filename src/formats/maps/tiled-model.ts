/** What we need of a Tiled map, checked, in the shape of its JSON format. */
import * as v from "valibot";
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit, MAX_GRID_CELLS } from "../../core/limits.ts";
import { integer, number, parse } from "../../core/validate/schema.ts";
import { isRecord } from "../../core/validate/values.ts";
import { show } from "../../core/words.ts";

const WHOLE = "a whole number";
const pixels = v.optional(number(), 0);
const label = v.optional(v.string(), "");
const coordinate = v.pipe(v.number(WHOLE), v.safeInteger(WHOLE));
const anything = v.optional(v.unknown());
const properties = v.pipe(v.optional(v.unknown(), []), v.transform(propertiesOf));

const chunkSchema = v.object({ x: coordinate, y: coordinate, width: integer(), height: integer(), data: v.unknown() });

const objectSchema = v.object({
  id: anything,
  name: label,
  type: label,
  class: label,
  x: number(),
  y: number(),
  width: pixels,
  height: pixels,
  rotation: pixels,
  gid: anything,
  template: anything,
  ellipse: anything,
  polygon: anything,
  polyline: anything,
  properties,
});

const layerSchema = v.object({
  type: v.picklist(["tilelayer", "objectgroup", "group", "imagelayer"]),
  name: label,
  offsetx: pixels,
  offsety: pixels,
  encoding: label,
  compression: label,
  data: anything,
  chunks: v.optional(v.array(chunkSchema)),
  objects: v.optional(v.array(objectSchema), []),
  layers: v.optional(v.array(v.unknown()), []),
});

const tilesetSchema = v.object({
  firstgid: integer(1),
  source: label,
  tiles: anything,
  tileproperties: v.optional(v.record(v.string(), v.unknown()), {}),
});

const mapSchema = v.object({
  orientation: v.optional(v.string(), "orthogonal"),
  width: integer(),
  height: integer(),
  tilewidth: integer(1),
  tileheight: integer(1),
  layers: v.array(v.unknown()),
  tilesets: v.optional(v.array(tilesetSchema), []),
});

export type Chunk = v.InferOutput<typeof chunkSchema>;
export type MapObject = v.InferOutput<typeof objectSchema>;

/** Offsets include those of the groups above. */
export interface Layer extends Omit<v.InferOutput<typeof layerSchema>, "layers" | "data"> {
  /** Its own name and those of the groups above it. */
  names: string[];
  /** A finite map's layer is one chunk. */
  chunks: Chunk[];
}

export interface TiledMap {
  /** The first column and row, which on an infinite map may be any. */
  left: number;
  top: number;
  width: number;
  height: number;
  /** The pixels of a cell, as objects count them. */
  cell: { width: number; height: number };
  isometric: boolean;
  /** Of tiles and of objects, out of their groups. */
  layers: Layer[];
  /** By global tile id. A tile's class counts as a property that is true. */
  tileProperties: Map<number, Record<string, unknown>>;
  /** The files of tilesets that are not in the map. */
  absentTilesets: string[];
}

export function parseMap(json: unknown): TiledMap {
  const map = parse(mapSchema, json, "", "map");
  const isometric = map.orientation === "isometric";
  if (map.orientation !== "orthogonal" && !isometric) {
    throw new WayfoldError("unsupported", "orientation", `expected a square grid, found ${show(map.orientation)}`);
  }
  const whole = { x: 0, y: 0, width: map.width, height: map.height };
  const layers = flatten(map.layers, "layers", { names: [], offsetx: 0, offsety: 0 }, whole);
  const chunks = layers.flatMap((layer) => layer.chunks);
  const extent = extentOf(chunks.length > 0 ? chunks : [whole]);
  checkLimit(Math.max(1, extent.width) * Math.max(1, extent.height), MAX_GRID_CELLS, "cell", "map");
  return {
    ...extent,
    cell: { width: isometric ? map.tileheight : map.tilewidth, height: map.tileheight },
    isometric,
    layers,
    tileProperties: new Map(map.tilesets.flatMap(tilesOf)),
    absentTilesets: map.tilesets.map(({ source }) => source).filter(Boolean),
  };
}

type Box = Omit<Chunk, "data">;

function flatten(
  layers: unknown[],
  path: string,
  group: Pick<Layer, "names" | "offsetx" | "offsety">,
  whole: Box,
): Layer[] {
  return layers.flatMap((given, index) => {
    const { layers: members, data, ...layer } = parse(layerSchema, given, `${path}[${index}]`);
    const placed = {
      names: [layer.name, ...group.names],
      offsetx: group.offsetx + layer.offsetx,
      offsety: group.offsety + layer.offsety,
    };
    if (layer.type === "group") return flatten(members, `${path}[${index}].layers`, placed, whole);
    const chunks = layer.type === "tilelayer" ? (layer.chunks ?? [{ ...whole, data }]) : [];
    return layer.type === "imagelayer" ? [] : [{ ...layer, ...placed, chunks }];
  });
}

/** An infinite map's own width and height mean nothing. */
function extentOf(boxes: Box[]): Pick<TiledMap, "left" | "top" | "width" | "height"> {
  const least = (edge: (box: Box) => number) => boxes.reduce((value, box) => Math.min(value, edge(box)), Infinity);
  const [left, top] = [least(({ x }) => x), least(({ y }) => y)];
  return {
    left,
    top,
    width: 0 - least(({ x, width }) => left - x - width),
    height: 0 - least(({ y, height }) => top - y - height),
  };
}

/** Since Tiled 1.2, tiles and properties are lists; before, they were objects keyed by id and by name. */
function tilesOf({
  firstgid,
  tiles,
  tileproperties,
}: v.InferOutput<typeof tilesetSchema>): [number, Record<string, unknown>][] {
  const listed = Array.isArray(tiles)
    ? tiles.filter(isRecord)
    : Object.entries(tileproperties).map(
        ([id, properties]) => ({ id: Number(id), properties }) as Record<string, unknown>,
      );
  return listed.map(({ id, type, class: className = type, properties }) => [
    firstgid + (typeof id === "number" ? id : NaN),
    { ...(typeof className === "string" && { [className]: true }), ...propertiesOf(properties) },
  ]);
}

function propertiesOf(given: unknown): Record<string, unknown> {
  if (!Array.isArray(given)) return isRecord(given) ? given : {};
  return Object.fromEntries(
    given.filter(isRecord).flatMap(({ name, value }) => (typeof name === "string" ? [[name, value]] : [])),
  );
}
