/** What each thing that the user does at the desk makes of its state. */
import { type Brief, type Edits, NO_EDITS, type Saved, type Source } from "../state/schemas.ts";

export type DeskState = Saved<"desk">;

export const EXAMPLE_ID = "example";
export const EXAMPLE_SETTINGS: Record<string, string> = { agents: "3", capacity: "50" };

const planOf = ({ result, brief }: DeskState) =>
  result !== undefined && "routes" in result.plan ? (result.plan as unknown as Brief["from"]) : brief.from;

/** A day that is under way goes on from its plan. Any other is planned afresh. */
function revised(state: DeskState, change: Partial<Brief>): DeskState {
  const brief = { ...state.brief, ...change };
  return { view: "desk", brief: { ...brief, from: brief.edits.now ? planOf(state) : undefined }, draft: state.draft };
}

export function withSetting(state: DeskState, name: string, value: string): DeskState {
  return revised(state, { settings: { ...state.brief.settings, [name]: value } });
}

/** An empty meaning leaves the column to the reader. */
export function withColumns(state: DeskState, chosen: Brief["columns"]): DeskState {
  const others = state.brief.columns.filter(({ heading }) => chosen.every((column) => column.heading !== heading));
  return revised(state, { columns: [...others, ...chosen.filter(({ meaning }) => meaning)] });
}

/** A file replaces those of its role. Settings stay; edits stay for a file of the same name; the example's own go. */
export function withSources(state: DeskState, added: Source[]): DeskState {
  const { sources, settings } = state.brief;
  const firstOf = (list: Source[], role: Source["role"]) => list.find((source) => source.role === role);
  const isAnother = (role: Source["role"]) =>
    firstOf(added, role) !== undefined && firstOf(added, role)?.name !== firstOf(sources, role)?.name;
  const leavesExample = firstOf(sources, "stops")?.id === EXAMPLE_ID && (isAnother("stops") || isAnother("roads"));
  const kept = sources.filter(({ role, id }) => !firstOf(added, role) && !(leavesExample && id === EXAMPLE_ID));
  const own = Object.entries(settings).filter(([name, value]) => !leavesExample || EXAMPLE_SETTINGS[name] !== value);
  const isNewDay = leavesExample || isAnother("stops");
  return revised(isNewDay ? { ...state, draft: NO_EDITS } : state, {
    sources: [...kept, ...added],
    settings: Object.fromEntries(own),
    ...(isNewDay && { linked: undefined, edits: NO_EDITS }),
  });
}

export function withoutSource(state: DeskState, source: Source): DeskState {
  return revised(state, { sources: state.brief.sources.filter((other) => other !== source) });
}

export function withDraft(state: DeskState, change: Partial<Edits>): DeskState {
  return { ...state, draft: { ...state.draft, ...change } };
}

/** With no van, the pin is taken out. */
export function pinned(state: DeskState, stop: string, van: string): DeskState {
  const others = state.draft.pins.filter((pin) => pin.stop !== stop);
  return withDraft(state, { pins: van ? [...others, { stop, van }] : others });
}

export function cancelled(state: DeskState, stop: string, isCancelled: boolean): DeskState {
  const others = state.draft.cancelled.filter((other) => other !== stop);
  return withDraft(state, { cancelled: isCancelled ? [...others, stop] : others });
}

export function halted(state: DeskState, van: string): DeskState {
  return withDraft(state, { halted: [...new Set([...state.draft.halted, van])] });
}

export function plannedAgain(state: DeskState): DeskState {
  return { view: "desk", brief: { ...state.brief, edits: state.draft, from: planOf(state) }, draft: state.draft };
}

/** In words, the edits that the plan does not yet know of. */
export function pendingEdits({ draft, brief: { edits } }: DeskState): string[] {
  const pinOf = ({ pins }: Edits, stop: string) => pins.find((pin) => pin.stop === stop)?.van;
  return [
    ...(draft.now === edits.now ? [] : [draft.now ? `It is ${draft.now}` : "The day has not begun"]),
    ...draft.halted.slice(edits.halted.length).map((van) => `Halt ${van}`),
    ...draft.added.slice(edits.added.length).map(({ name }) => `Add ${name}`),
    ...draft.cancelled.filter((stop) => !edits.cancelled.includes(stop)).map((stop) => `Cancel ${stop}`),
    ...edits.cancelled.filter((stop) => !draft.cancelled.includes(stop)).map((stop) => `Restore ${stop}`),
    ...draft.pins.filter(({ stop, van }) => pinOf(edits, stop) !== van).map(({ stop, van }) => `Pin ${stop} to ${van}`),
    ...edits.pins.filter(({ stop }) => !pinOf(draft, stop)).map(({ stop }) => `Unpin ${stop}`),
  ];
}
