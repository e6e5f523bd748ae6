/** The library's messages in the page's words: fields by their labels, and stops and vans by their names. */
import { type Phrase, WayfoldError } from "wayfold";
import type { ProblemFile, TablePreview } from "wayfold/formats";
import { formatCost, formatPhrase, formatTime, type Labels } from "wayfold/render";
import { headingOf, MEANINGS, meaningLabel, NOW_FIELD, SETTINGS } from "../desk/fields.ts";
import { ROLES } from "../desk/roles.ts";
import type { Brief } from "../state/schemas.ts";

const MOST_NAMED = 5;
const OTHER_LABELS: Record<string, string> = {
  ...ROLES,
  now: NOW_FIELD.label,
  from: "Earlier plan",
  halt: "Halt a van",
  columns: "Columns",
};
/** The library puts users' text in quotes, and names of fields in backticks. It is split off, and left as it is. */
const QUOTED = /("(?:\\.|[^"\\])*"|`[^`]*`|\bagents\[\S*)/;
/** One choice of the `columns` option. */
const CHOICE = /\b([a-z][\w.]*)=(\w*)(,(?=[\w.]+=))?/g;
const and = new Intl.ListFormat("en-GB");

type Option = Extract<Phrase[number], { option: string }>;

export const optionsIn = (parts: Phrase) =>
  parts.filter((part): part is Option => typeof part === "object" && "option" in part);

export const labelOf = (option: string) => SETTINGS[option]?.label ?? OTHER_LABELS[option] ?? meaningLabel(option);

const isFile = (option: string) => option in ROLES && !(option in SETTINGS);

function optionText(name: string, value?: Option["value"]): string {
  if (name === "columns") return "the menus above the columns";
  if (isFile(name)) return `a “${labelOf(name)}” file`;
  return `“${labelOf(name)}${value === undefined ? "" : `: ${SETTINGS[name]?.choices?.[`${value}`] ?? value}`}”`;
}

/** "lat=2,lon=3" as “Latitude” above "North" and “Longitude” above "East". */
function choicesText(text: string, table: TablePreview | undefined): string {
  return text.replace(CHOICE, (_, meaning, column, more) => {
    const heading = /^\d+$/.test(column) ? table?.columns[column - 1]?.heading : column;
    const where =
      column === "" ? "that column" : column === "NAME" ? "its column" : heading ? `"${heading}"` : `column ${column}`;
    return `“${meaningLabel(column === "" ? "ignore" : meaning)}” above ${where}${more ? " and " : ""}`;
  });
}

const ofVans = (text: string) =>
  text
    .replace(/\b([Aa])n agent\b/g, "$1 van")
    .replace(/\bagent(?=s?\b)/g, "van")
    .replace(/\bAgent(?=s?\b)/g, "Van");

/** Whoever writes a problem in JSON knows its vans as agents. */
export function inPagesWords(given: Phrase | string, file: Partial<ProblemFile> = {}): string {
  const parts = typeof given === "string" ? [given] : given;
  const isOnColumns = optionsIn(parts).some(({ option }) => option === "columns");
  const reworded = (text: string) => {
    const words = file.format === "json" ? text : ofVans(text);
    return isOnColumns ? choicesText(words, file.table) : words;
  };
  const named = (indices: readonly number[], names: readonly string[]) => {
    const more = indices.length - MOST_NAMED;
    return and.format([
      ...indices.slice(0, MOST_NAMED).map((index) => `“${names[index]}”`),
      ...(more > 0 ? [`${more} more`] : []),
    ]);
  };
  const inWords = (part: Phrase[number], index: number, all: Phrase): Phrase[number] => {
    if (typeof part === "string") {
      const isBeforeFile = optionsIn(all.slice(index + 1, index + 2)).some(({ option }) => isFile(option));
      const pieces = (isBeforeFile ? part.replace(/\ba $/, "") : part).split(QUOTED);
      return pieces.map((piece, at) => (at % 2 === 0 ? reworded(piece) : piece)).join("");
    }
    if ("list" in part) return { list: part.list.map((item) => item.map(inWords)) };
    if ("option" in part && part.option === "columns" && part.value) return choicesText(`${part.value}`, file.table);
    if ("time" in part && file.clock) return timeText(part.time, file);
    if ("agents" in part && file.agentNames) return named(part.agents, file.agentNames);
    if (!("stops" in part && file.names && part.stops.every((stop) => file.names?.[stop]))) return part;
    return `${part.stops.length === 1 ? "stop" : "stops"} ${named(part.stops, file.names)}`;
  };
  return formatPhrase(parts.map(inWords), { ...file, option: optionText });
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** By the clock, to the minute. */
export function timeText(time: number, { clock }: Labels): string {
  return formatTime(clock ? 60 * Math.round(time / 60) : time, clock);
}

/** By the clock, between the minutes that `timeText` shows. */
export function durationText(from: number, to: number, { clock }: Labels): string {
  return clock ? formatCost(60 * (Math.round(to / 60) - Math.round(from / 60)), "s") : formatCost(to - from);
}

/** Nothing where travel is only timed. Kilometres are given to a tenth. */
export function distanceText(distance: number | undefined, { unit, distanceUnit = unit }: Labels): string[] {
  if (distance === undefined || distanceUnit === "s") return [];
  const rounded = distanceUnit === "m" && distance > 1000 ? 100 * Math.round(distance / 100) : distance;
  return [`${distanceUnit ? "" : "distance "}${formatCost(rounded, distanceUnit)}`];
}

/** A name for each item that no other has, by which edits know it. */
export function uniqueNames(count: number, names: readonly (string | undefined)[] | undefined, noun: string): string[] {
  const repeats = new Map<string, number>();
  return Array.from({ length: count }, (_, index) => {
    const name = names?.[index] || `${noun} ${index}`;
    let unique = name;
    while (repeats.has(unique)) {
      repeats.set(name, (repeats.get(name) ?? 1) + 1);
      unique = `${name} (${repeats.get(name)})`;
    }
    repeats.set(unique, 1);
    return unique;
  });
}

export function badField(name: string, detail: string): WayfoldError {
  return new WayfoldError("invalid-value", `options.${name}`, detail);
}

/** What went wrong, and the field that is at fault or would put it right. */
export interface Fault {
  message: string;
  option?: string;
  /** What to say beside that field. */
  detail?: string;
  table?: TablePreview;
  /** The choices of columns that would each put it right. */
  proposals?: Brief["columns"][];
}

export function faultOf(error: WayfoldError & { table?: TablePreview }, file?: ProblemFile): Fault {
  const { path, detailParts, table } = error;
  const [, inPath, within] = /^options\.(\w+)(.*)/s.exec(path in SETTINGS ? `options.${path}` : path) ?? [];
  const [remedy] = optionsIn(detailParts);
  const [, list, index] = /^(stops|agents)\[(\d+)\]/.exec(path) ?? [];
  const isOfBreak = /^agents\[\d+\]\.breaks/.test(path);
  const owner = (list === "stops" ? file?.names : file?.agentNames)?.[Number(index)];
  const name = owner && isOfBreak ? `The break of ${owner}` : owner;
  const place = inPath ? labelOf(inPath) + within : (name ?? (/^(header|file)$/.test(path) ? "" : path));
  const detail = inPagesWords(detailParts, file ?? { table, format: table || inPath ? undefined : "json" });
  const isFormsBreak = isOfBreak && file?.records !== undefined && file.fleetTable === undefined;
  return {
    message: capitalised((place && `${place}: `) + detail),
    option: inPath ?? (isFormsBreak ? "breakWindow" : remedy?.option),
    detail: capitalised(detail),
    table,
    proposals:
      table &&
      optionsIn(detailParts)
        .map((part) => proposalOf(part, table))
        .filter(({ length }) => length > 0),
  };
}

function proposalOf({ option, value }: Option, table: TablePreview): Brief["columns"] {
  return [...(option === "columns" ? `${value}`.matchAll(CHOICE) : [])].flatMap(([, meaning, position]) =>
    meaning in MEANINGS && table.columns[+position - 1] ? { heading: headingOf(table, +position - 1), meaning } : [],
  );
}
