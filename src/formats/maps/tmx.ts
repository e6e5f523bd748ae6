/** Restates a Tiled map in XML in the shape of Tiled's JSON, so that one reader serves both. */
import { plainNumber } from "../text/scanner.ts";
import { childrenOf, localName, type XmlElement, XmlFile } from "../text/xml.ts";

const NUMERIC = /^(x|y|width|height|tilewidth|tileheight|offsetx|offsety|rotation|gid|firstgid|id)$/;
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["group", "group"],
]);

export function tmxAsJson(text: string): unknown {
  const { root } = new XmlFile(text, "map");
  const tilesets = childrenOf(root, "tileset").map((tileset) => ({
    ...membersOf(tileset),
    tiles: childrenOf(tileset, "tile").map(membersOf),
  }));
  return { ...membersOf(root), tilesets, layers: layersOf(root) };
}

function layersOf(parent: XmlElement): unknown[] {
  return childrenOf(parent).flatMap((layer) => {
    const type = LAYER_TYPES.get(localName(layer));
    if (type === undefined) return [];
    const [data] = childrenOf(layer, "data");
    return {
      ...membersOf(layer),
      type,
      ...(data && tilesOf(data)),
      objects: childrenOf(layer, "object").map(objectOf),
      layers: layersOf(layer),
    };
  });
}

function tilesOf(data: XmlElement): Record<string, unknown> {
  const { encoding, compression } = data.attributes;
  const contentOf = (holder: XmlElement) =>
    encoding === undefined
      ? childrenOf(holder, "tile").map(({ attributes }) => plainNumber(attributes.gid ?? "0"))
      : holder.text;
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...membersOf(chunk), data: contentOf(chunk) }));
  const infinite = data.document?.root?.attributes.infinite === "1";
  return { encoding, compression, ...(chunks.length > 0 || infinite ? { chunks } : { data: contentOf(data) }) };
}

/** A child such as `<ellipse/>` gives the shape. */
function objectOf(object: XmlElement): Record<string, unknown> {
  const shapes = childrenOf(object)
    .map(localName)
    .filter((name) => /^(ellipse|polygon|polyline)$/.test(name));
  return { x: 0, y: 0, ...membersOf(object), ...Object.fromEntries(shapes.map((shape) => [shape, true])) };
}

/** Attributes, with numbers as numbers, and custom properties. */
function membersOf(element: XmlElement): Record<string, unknown> {
  const typed = Object.entries(element.attributes).map(([name, text]) => {
    const value = NUMERIC.test(name) ? plainNumber(text.trim()) : NaN;
    return [name, Number.isNaN(value) ? text : value];
  });
  const properties = childrenOf(element, "properties")
    .flatMap((list) => childrenOf(list, "property"))
    .map(({ attributes: { name, type, value }, text }) => ({
      name,
      value: type === "int" || type === "float" ? Number(value) : (value ?? text),
    }));
  return { ...Object.fromEntries(typed), properties };
}
