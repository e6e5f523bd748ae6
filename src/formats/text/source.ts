import { parseJson } from "./json.ts";

/** A decoded file. Detection and the reader share one parse of its JSON. */
export class Source {
  readonly text: string;
  private parsed: unknown;

  constructor(text: string) {
    this.text = text;
  }

  get json(): unknown {
    this.parsed ??= parseJson(this.text);
    return this.parsed;
  }
}
