/** Keeps the states in the browser, apart for each of its tabs. A new tab starts from the latest. */
import { clear, createStore, delMany, entries, set } from "idb-keyval";
import * as v from "valibot";
import { type Saved, savedSchema } from "./schemas.ts";

const MOST_TABS = 8;
/** A database of its own: other pages on the same host may use the default one. */
const DATABASE = createStore("wayfold", "tabs");

interface Kept {
  time: number;
  states: unknown[];
}

export const uniqueId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

function tabId(): string {
  sessionStorage.wayfoldTab ??= uniqueId();
  return sessionStorage.wayfoldTab;
}

export async function restoreStates(): Promise<Saved[]> {
  const all = (await entries<string, Kept>(DATABASE)).sort(([, a], [, b]) => b.time - a.time);
  const [own] = all.filter(([id]) => id === tabId()).concat(all);
  await delMany(
    all.slice(MOST_TABS).flatMap((entry) => (entry === own ? [] : entry[0])),
    DATABASE,
  );
  return (own?.[1].states ?? []).flatMap((state) => {
    const parsed = v.safeParse(savedSchema, state);
    return parsed.success ? parsed.output : [];
  });
}

let waiting: Saved[] | undefined;
let writing = false;

/** While one write is under way, only the latest of those that follow it is kept. */
export async function keepStates(states: Saved[]): Promise<void> {
  waiting = states;
  if (writing) return;
  writing = true;
  try {
    while (waiting !== undefined) {
      const kept: Kept = { time: Date.now(), states: waiting };
      waiting = undefined;
      await set(tabId(), kept, DATABASE);
    }
  } finally {
    writing = false;
  }
}

export const forgetStates = () => clear(DATABASE);
