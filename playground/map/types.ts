/** What the map is given. It is plain data, in a plane whose y grows downwards. */
import type { ZoomTransform } from "d3-zoom";
import type { Layout } from "wayfold/render";

/** x, y, x, y, …, with a pair of NaN between one line and the next. */
export type Lines = Float64Array;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A grid's cells, laid out as `layOut` says. Of their shades, 0 is open, 255 a wall, and between them lies dearer ground. */
export type Ground = Omit<NonNullable<Layout["grid"]>, "costs"> & { shades: Uint8Array; box: Box };

/** What stays while plans come and go. */
export interface Scenery {
  xs: Float64Array;
  ys: Float64Array;
  names?: string[];
  /** By grade, the fastest first. */
  streets?: Lines[];
  ground?: Ground;
  /** In a unit. */
  metres?: number;
  credit?: string;
}

/** The looks of a place, beside those of 0 and more, which are the indices of routes. */
export const LOOKS = { plain: -1, missed: -2, base: -3, cancelled: -4 };

export interface Track {
  lines: Lines;
  /** The index of its route, or `LOOKS.plain`. */
  look: number;
  /** Multiplies the usual width. */
  weight?: number;
}

export interface Drawing {
  tracks: Track[];
  /** For each place. */
  looks: Int32Array;
  /** Each place's rank on its route, from 1; 0 for none. */
  ranks?: Int32Array;
}

export interface Frame {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  view: ZoomTransform;
  /** Reads a colour of the style sheet. */
  color(name: string): string;
  /** The look of the one route that stands out. */
  focus?: number;
}

export const COLOR_COUNT = 10;

export function packed(lines: readonly (readonly number[])[]): Lines {
  const all = new Float64Array(lines.reduce((sum, line) => sum + line.length + 2, 0)).fill(Number.NaN);
  let at = 0;
  for (const line of lines) {
    all.set(line, at);
    at += line.length + 2;
  }
  return all;
}

export function unpacked(lines: Lines): Float64Array[] {
  const all: Float64Array[] = [];
  for (let at = 0, first = 0; at < lines.length; at += 2) {
    if (!Number.isNaN(lines[at])) continue;
    all.push(lines.subarray(first, at));
    first = at + 2;
  }
  return all;
}
