/** The files on the desk, and the ways to add, replace and remove them. */
import { EMPTY_DESK, type Source } from "../state/schemas.ts";
import { uniqueId } from "../state/storage.ts";
import type { Store } from "../state/store.ts";
import { button, menu, row } from "../ui/controls.ts";
import { fill, html } from "../ui/dom.ts";
import { card } from "../ui/layout.ts";
import { messageOf, toast } from "../ui/toast.ts";
import { EXAMPLE_ID, withoutSource, withSources } from "./actions.ts";
import { ROLES, roleOf } from "./roles.ts";
import { EXAMPLE_TOWN, SAMPLES } from "./samples.ts";

const TOWN = "A town's deliveries";

export function filesCard(store: Store) {
  /** What the files that are being chosen are for, if the user has said. */
  let asked: Source["role"] | undefined;
  const picker = html("input", { type: "file", multiple: true, hidden: true, "aria-label": "Files" });
  const list = html("ul", { class: "sources" });

  picker.onchange = () => void take([...(picker.files ?? [])], asked).then(() => picker.form?.reset());

  function ask(role?: Source["role"]): void {
    asked = role;
    picker.click();
  }

  /** Files are copied at once: a browser will not read one again after it has changed on disk. */
  async function take(files: File[], role?: Source["role"]): Promise<void> {
    try {
      const sources = files.map(async (file) => ({
        role: role ?? (await roleOf(file, files.length === 1)),
        name: file.name,
        id: uniqueId(),
        content: new Blob([await file.arrayBuffer()]),
      }));
      const added = await Promise.all(sources);
      if (added.length > 0) store.commit(withSources(store.get("desk"), added));
    } catch (error) {
      toast(`That could not be read: ${messageOf(error)}`, "bad");
    }
  }

  function openSample(name: string): void {
    const source: Source = { role: "stops", name, id: uniqueId(), content: new Blob([SAMPLES[name]]) };
    store.commit(name === TOWN ? EXAMPLE_TOWN : withSources(EMPTY_DESK, [source]));
  }

  function entryOf(source: Source): HTMLElement {
    const act = (label: string, onclick: () => void) =>
      html("button", { type: "button", class: "plain", "aria-label": `${label}: ${source.name}`, onclick }, label);
    return html(
      "li",
      {},
      html("strong", {}, source.name),
      html("span", {}, ROLES[source.role]),
      source.id !== EXAMPLE_ID && act("Read again", () => ask(source.role)),
      act("Remove", () => store.commit(withoutSource(store.get("desk"), source))),
    );
  }

  const samples = [TOWN, ...Object.keys(SAMPLES)].map((name): [string, string] => [name, name]);
  return {
    element: card(
      "Files",
      list,
      html("form", { hidden: true }, picker),
      row(
        button("Choose files", () => ask(), "primary"),
        menu("Examples", samples, openSample),
      ),
    ),
    /** For a file whose name does not say what it is for. */
    byRole: menu("Add a file as…", Object.entries(ROLES), (role) => ask(role as Source["role"])),
    take,
    show(): void {
      const { sources, linked } = store.get("desk").brief;
      fill(
        list,
        linked && html("li", {}, html("strong", {}, linked.name), html("span", {}, "From a link")),
        ...sources.map(entryOf),
      );
    },
  };
}
