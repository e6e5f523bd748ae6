/** XML within limits. The parser reads no document type, so no entity can expand or reach another file. */
import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { WayfoldError } from "../../core/errors.ts";
import { checkLimit } from "../../core/limits.ts";
import { show } from "../../core/words.ts";
import { MAX_NESTING, MAX_TAGS } from "../limits.ts";
import { lineAt, lineError, occurrences } from "./lines.ts";

export type { XmlElement };

export class XmlFile {
  readonly root: XmlElement;
  private readonly text: string;
  /** Blank lines before the declaration are not XML, but they are common. */
  private readonly skipped: number;

  constructor(text: string, rootName: string) {
    checkLimit(occurrences(text, "<"), MAX_TAGS, "tag", "file");
    this.text = text;
    this.skipped = text.search(/\S/);
    this.root = this.parse();
    checkDepth(this.root, 1);
    if (localName(this.root) !== rootName) {
      throw new WayfoldError("syntax", this.pathOf(this.root), `expected <${rootName}>, found ${show(this.root.name)}`);
    }
  }

  /** Time: O(length of the file), so it is for errors only. */
  pathOf(element: XmlElement): string {
    return `line ${lineAt(this.text, this.skipped + element.start)}`;
  }

  private parse(): XmlElement {
    try {
      return parseXml(this.text.slice(this.skipped), { includeOffsets: true }).root as XmlElement;
    } catch (error) {
      // The parser recurses, so its only other failure is a full stack.
      if (!(error instanceof XmlError)) throw tooDeep();
      const cause = error.message.split(" (line ", 1)[0].slice(0, 100);
      throw lineError("syntax", lineAt(this.text, this.skipped) + error.line - 1, `not valid XML: ${cause}`);
    }
  }
}

/** Without its namespace prefix, in lower case. */
export function localName({ name }: XmlElement): string {
  return name.slice(name.indexOf(":") + 1).toLowerCase();
}

/** The child elements, or those with one name. */
export function childrenOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || localName(child) === name),
  );
}

function checkDepth(element: XmlElement, depth: number): void {
  if (depth > MAX_NESTING) throw tooDeep();
  for (const child of element.children) if (child instanceof XmlElement) checkDepth(child, depth + 1);
}

function tooDeep(): WayfoldError {
  return new WayfoldError("too-large", "file", `nested past ${MAX_NESTING} levels`);
}
