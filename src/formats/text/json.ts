/** JSON, with limits checked before parsing and with errors that name a line in every engine. */
import { checkLimit, MAX_PLACES } from "../../core/limits.ts";
import { counted, show } from "../../core/words.ts";
import { MAX_FIELDS, MAX_NESTING } from "../limits.ts";
import { lineAt, lineError } from "./lines.ts";

const QUOTE = 34;
const BACKSLASH = 92;
/** Setting this bit turns square brackets into braces. */
const BRACE_BIT = 32;
const OPEN_BRACE = 123;
const CLOSE_BRACE = 125;

/** `longestList` limits the objects and arrays in one array: in a problem, each is a place or a row. */
export function parseJson(text: string, longestList = MAX_PLACES): unknown {
  checkShape(text, longestList);
  try {
    return JSON.parse(text);
  } catch {
    const [offset, detail] = findFault(text);
    throw lineError("syntax", lineAt(text, offset), `not valid JSON: ${detail}`);
  }
}

function checkShape(text: string, longestList: number): void {
  /** By depth, the containers so far in the one that is open. */
  const members = new Int32Array(MAX_NESTING + 1);
  let containers = 0;
  for (let at = 0, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if ((code | BRACE_BIT) === CLOSE_BRACE) depth--;
    else if ((code | BRACE_BIT) === OPEN_BRACE) {
      containers++;
      if (++members[depth] > longestList)
        throw lineError("too-large", lineAt(text, at), `a list is past the limit of ${counted(longestList, "item")}`);
      if (++depth > MAX_NESTING) throw lineError("too-large", lineAt(text, at), `nested past ${MAX_NESTING} levels`);
      members[depth] = 0;
    }
  }
  checkLimit(containers, MAX_FIELDS, "object", "file");
}

function closingQuote(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text.charCodeAt(at) !== QUOTE) at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}

type Expected = "a value" | "a name in double quotes" | '":"' | "a separator";

/** The offset of the first token that cannot stand where it does, and why. */
function findFault(text: string): [offset: number, detail: string] {
  const tokens = /[[\]{}:,"]|[^[\]{}:," \t\n]+/g;
  const closers: string[] = [];
  let expected: Expected = "a value";
  let previous = "";
  for (let match = tokens.exec(text); match !== null; match = tokens.exec(text)) {
    if (match[0] === '"') tokens.lastIndex = closingQuote(text, match.index) + 1;
    const token = text.slice(match.index, tokens.lastIndex);
    const closer = closers.at(-1);
    if (token === closer && (expected === "a separator" || previous === "[" || previous === "{")) {
      closers.pop();
      expected = "a separator";
    } else if (expected === "a separator") {
      const hint = token === "{" ? '; JSON Lines of problems go to "wayfold solve"' : "";
      if (closer === undefined) return [match.index, `expected the end of the file, found ${show(token)}${hint}`];
      if (token !== ",") return [match.index, `expected "," or "${closer}", found ${show(token)}`];
      expected = closer === "]" ? "a value" : "a name in double quotes";
    } else if (expected === "a value" && (token === "[" || token === "{")) {
      closers.push(token === "[" ? "]" : "}");
      if (token === "{") expected = "a name in double quotes";
    } else if (expected === "a value" && isScalar(token)) expected = "a separator";
    else if (expected === "a name in double quotes" && token[0] === '"' && isScalar(token)) expected = '":"';
    else if (expected === '":"' && token === ":") expected = "a value";
    else if (token === closer && previous === ",") return [match.index, `a comma comes before "${closer}"`];
    else return [match.index, `expected ${expected}, found ${show(token)}`];
    previous = token;
  }
  return [text.trimEnd().length, "the file ends too soon"];
}

function isScalar(token: string): boolean {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}
