/** Cuts an SVG file into the pieces that may move, and finds the layer that each must stay in. Time: O(size). */
import { checkLimit } from "../../core/limits.ts";
import { MAX_NESTING, MAX_TAGS } from "../limits.ts";
import { childrenOf, localName, type XmlElement, type XmlFile } from "../text/xml.ts";
import {
  hasArea,
  type Matrix,
  numbersText,
  pathData,
  pixelsOf,
  reversed,
  SHAPES,
  type Subpath,
  subpathsOf,
  transformed,
} from "./geometry.ts";
import { inkOf, joined } from "./ink.ts";
import { hasMarkers, INITIAL_STYLE, isComposited, isDashed, type Style, StyleSheet } from "./styles.ts";
import { startTag, withAttributes } from "./tags.ts";
import type { Cutting, Ink, Wrapper } from "./types.ts";

/** A path that must remain one element is sorted inside itself from this many subpaths on. With fewer it moves whole. */
const MANY_SUBPATHS = 50;
/** Drawn, but not as lines that we can follow. */
const OTHER_GRAPHICS = new Set(["text", "image", "foreignobject", "svg", "switch", "flowroot"]);
/** Inkscape notes which nodes of a path are smooth, by their order. Without the note it works that out again. */
const NO_NODE_TYPES = { "sodipodi:nodetypes": null };
const ANIMATIONS = /^(animate(motion|transform)?|set|script)$/;

/** What an element's children start from. */
interface Context {
  style: Style;
  matrix: Matrix;
}

/** Where in the file a piece stands. */
type Slot = Pick<Cutting, "parent" | "lead">;

export class Cutter {
  readonly cuttings: Cutting[] = [];
  /** What makes the whole drawing unsafe to sort. */
  readonly obstacle: string | undefined;
  /** Open lines that dashes, markers or a reference to them keep from being reversed. */
  directed = 0;
  private readonly file: XmlFile;
  private readonly sheet: StyleSheet;
  private readonly byId = new Map<string, XmlElement>();
  /** The ids that `use` and `textPath` name. */
  private readonly linked = new Set<string>();
  private readonly clipsByBox: boolean;
  private copied = 0;

  constructor(file: XmlFile, matrix: Matrix) {
    const { root, text } = file;
    this.file = file;
    const elements = [root];
    for (const element of elements) {
      for (const child of childrenOf(element)) elements.push(child);
      const { id } = element.attributes;
      if (id !== undefined && !this.byId.has(id)) this.byId.set(id, element);
      const target = localName(element) === "a" ? undefined : linkOf(element);
      if (target !== undefined) this.linked.add(target);
    }
    const sheets = elements.filter((element) => localName(element) === "style");
    this.sheet = new StyleSheet(sheets.map((sheet) => sheet.text).join("\n"));
    this.clipsByBox = elements.some(({ attributes }) => attributes.clipPathUnits === "objectBoundingBox");
    const moving = elements.find((element) => ANIMATIONS.test(localName(element)) && !isEmptyScript(element));
    this.obstacle = this.sheet.unread ?? (moving && `<${moving.name}>`);

    const [start, end] = file.spanOf(root);
    const page = this.cutChildren(root, { style: this.sheet.styleOf(root, INITIAL_STYLE), matrix }, true);
    page.lead = text.slice(0, start);
    page.close += text.slice(end);
  }

  /** The groups that stand on the page itself may be layers. */
  private cutChildren(element: XmlElement, context: Context, isPage: boolean, slot?: Slot): Wrapper {
    const { text } = this.file;
    const [start, end] = this.file.spanOf(element);
    const open = startTag(text.slice(start, end));
    const closing = open.endsWith("/>") ? end : text.lastIndexOf("<", end - 1);
    const reopen = withAttributes(open, { id: null });
    const wrapper = { lead: "", ...slot, open, reopen, tail: "", close: text.slice(closing, end) };
    let read = start + open.length;
    for (const child of childrenOf(element)) {
      // A group's title goes along with its first shape.
      if (!isPage && /^(title|desc)$/.test(localName(child))) continue;
      const [from, to] = this.file.spanOf(child);
      this.cut(child, context, isPage, { parent: wrapper, lead: text.slice(read, from) }, text.slice(from, to));
      read = to;
    }
    wrapper.tail = text.slice(read, closing);
    return wrapper;
  }

  private cut(element: XmlElement, outer: Context, onPage: boolean, slot: Slot, markup: string): void {
    const context = this.enter(element, outer);
    const { style } = context;
    const isFree = style.display !== "none" && !isPlacedByCss(style) && !this.linked.has(element.attributes.id);
    const subpaths = isFree && isVisibleShape(element, style) ? subpathsOf(element) : undefined;
    if (isFree && isGroup(element)) this.cutGroup(element, context, onPage, slot, markup);
    else if (subpaths?.length) this.cutShape(element, subpaths, context, slot, markup);
    else this.cuttings.push({ ...slot, markup, ink: this.inkOfWhole(element, context, 0) });
  }

  private cutGroup(group: XmlElement, context: Context, onPage: boolean, slot: Slot, markup: string): void {
    const { cuttings } = this;
    const first = cuttings.length;
    // Illustrator puts the whole page into a group in a switch.
    const isPage = localName(group) === "switch" || localName(group.parent as XmlElement) === "switch";
    const wrapper = this.cutChildren(group, context, isPage, slot);
    const inside = cuttings.slice(first);
    const { attributes } = group;
    const isNamedLayer = attributes["inkscape:groupmode"] === "layer" || (onPage && attributes.id !== undefined);
    const isStyledLayer = onPage && Object.keys(attributes).some((name) => name !== "transform");
    if (inside.every(({ ink }) => ink === undefined)) cuttings.splice(first, inside.length, { ...slot, markup });
    else if (isNamedLayer || isPage || (inside.length > 1 && (isStyledLayer || this.isIndivisible(group, context))))
      for (const cutting of inside) cutting.layer ??= wrapper;
    else if (inside.length === 1) inside[0].ink &&= joined([inside[0].ink], context.style);
  }

  private cutShape(shape: XmlElement, subpaths: Subpath[], context: Context, slot: Slot, markup: string): void {
    const { style, matrix } = context;
    const isDirected = hasMarkers(style) || isDashed(style);
    if (isDirected) this.directed += subpaths.filter(({ closed }) => !closed).length;
    // One subpath of a fill may be a hole in another, by running the other way round.
    const isFilled = style.fill !== "none" && subpaths.some(hasArea);
    const isOpaque = Number(style["stroke-opacity"]) === 1 && !/url|rgba|hsla|\/|^#(.{4}|.{8})$/.test(style.stroke);
    const isOneElement = isFilled || !isOpaque || this.isIndivisible(shape, context);
    const isOneLine = hasMarkers(style) || "pathLength" in shape.attributes;
    if (subpaths.length === 1 || isOneLine || (isOneElement && subpaths.length < MANY_SUBPATHS)) {
      const turns = subpaths.length === 1 && !subpaths[0].closed && !isDirected;
      const backwards = turns
        ? withAttributes(markup, { ...attributesOf(shape, reversed(subpaths[0])), ...NO_NODE_TYPES })
        : undefined;
      this.cuttings.push({ ...slot, markup, backwards, ink: inkOf(subpaths, style, matrix) });
      return;
    }
    const tag = startTag(markup);
    const ending = tag.endsWith("/>") ? "/>" : ">";
    const opening = (id?: null) =>
      `${withAttributes(tag, { d: null, ...NO_NODE_TYPES, ...(id === null && { id }) }).slice(0, -ending.length)} d="`;
    const close = `"${ending}${markup.slice(tag.length)}`;
    const parent = { ...slot, open: opening(), reopen: opening(null), tail: "", close };
    for (const subpath of subpaths) {
      const ink = inkOf([subpath], style, matrix);
      this.cuttings.push({
        parent,
        lead: "",
        markup: pathData(subpath),
        backwards: subpath.closed || isDirected || isFilled ? undefined : pathData(reversed(subpath)),
        // Inside one element, nothing lies on top.
        ink: isOneElement ? { ends: ink.ends, paint: "" } : ink,
        layer: isOneElement ? parent : undefined,
      });
    }
  }

  /** Whether copies of the element, each with a part of its content, could look different from it. */
  private isIndivisible({ attributes }: XmlElement, { style }: Context): boolean {
    const clip = style["clip-path"];
    const isClippedByBox = clip !== "none" && (this.clipsByBox || !clip.startsWith("url("));
    return isComposited(style) || isClippedByBox || this.sheet.ids.has(attributes.id);
  }

  /** Nothing if the element is not drawn. */
  private inkOfWhole(element: XmlElement, context: Context, depth: number): Ink | undefined {
    const { style, matrix } = context;
    const name = localName(element);
    checkLimit(++this.copied, MAX_TAGS, "shape", "file");
    if (style.display === "none" || "requiredExtensions" in element.attributes) return undefined;
    if (SHAPES.has(name)) {
      const subpaths = isVisibleShape(element, style) ? subpathsOf(element) : [];
      if (subpaths?.length === 0) return undefined;
      return subpaths === undefined || isPlacedByCss(style) ? {} : inkOf(subpaths, style, matrix);
    }
    if (name !== "use" && !isGroup(element)) return OTHER_GRAPHICS.has(name) ? {} : undefined;
    const { x, y } = element.attributes;
    const shift = name === "use" ? [pixelsOf(x), pixelsOf(y)] : [0, 0];
    const parts = name === "use" ? this.copiedBy(element) : childrenOf(element);
    if (parts === undefined || depth > MAX_NESTING || isPlacedByCss(style) || shift.some(Number.isNaN)) return {};
    const inner = { style, matrix: transformed(matrix, `translate(${shift})`) };
    const inks = parts.flatMap((part) => this.inkOfWhole(part, this.enter(part, inner), depth + 1) ?? []);
    return inks.length === 0 ? undefined : joined(inks, style);
  }

  /** Nothing if `use` names another file, or a symbol with coordinates or a style of its own. */
  private copiedBy(use: XmlElement): XmlElement[] | undefined {
    const target = this.byId.get(linkOf(use) ?? "");
    if (target === undefined || localName(target) !== "symbol") return target && [target];
    const isBare = Object.keys(target.attributes).every((name) => name === "id" || name === "overflow");
    return isBare ? childrenOf(target) : undefined;
  }

  private enter(element: XmlElement, { style, matrix }: Context): Context {
    return { style: this.sheet.styleOf(element, style), matrix: transformed(matrix, element.attributes.transform) };
  }
}

function linkOf({ attributes }: XmlElement): string | undefined {
  const name = Object.keys(attributes).find((name) => name === "href" || name.endsWith(":href"));
  return name !== undefined && attributes[name].startsWith("#") ? attributes[name].slice(1) : undefined;
}

function isGroup(element: XmlElement): boolean {
  const name = localName(element);
  if (name !== "switch") return name === "g" || name === "a";
  const choices = childrenOf(element).filter(({ attributes }) => !("requiredExtensions" in attributes));
  return choices.length === 1 && localName(choices[0]) === "g";
}

const isVisibleShape = (element: XmlElement, { visibility }: Style) =>
  SHAPES.has(localName(element)) && visibility === "visible";

const isPlacedByCss = (style: Style) =>
  style.transform !== "none" || style["transform-origin"] !== "none" || style.d !== "none";

const isEmptyScript = (element: XmlElement) => localName(element) === "script" && element.text.trim() === "";

/** The attributes by which a path, a line or a polyline draws an open subpath. */
function attributesOf(shape: XmlElement, subpath: Subpath): Record<string, string> {
  if (localName(shape) === "path") return { d: pathData(subpath) };
  const points = [subpath.start, ...subpath.segments.map(({ numbers }) => numbers)];
  if (localName(shape) === "polyline")
    return { points: points.map((point) => numbersText(point).replace(" ", ",")).join(" ") };
  const [x1, y1, x2, y2] = points.flat().map((number) => numbersText([number]));
  return { x1, y1, x2, y2 };
}
