/** Shows the scene that the address names. A scene is built when it is first shown, and keeps its state. */
import { decodeLink, isLink, type Saved, type View } from "./link.ts";
import { contestsScene } from "./scenes/contests.ts";
import { fileScene } from "./scenes/file.ts";
import { goldScene } from "./scenes/gold.ts";
import { pilesScene } from "./scenes/piles.ts";
import { pointsScene } from "./scenes/points.ts";
import { scheduleScene } from "./scenes/schedule.ts";
import { find } from "./ui/dom.ts";
import type { Scene } from "./ui/layout.ts";
import { messageOf, toast } from "./ui/toast.ts";

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

const SCENES: { [Name in View]: () => Scene<Name> } = {
  gold: once(goldScene),
  points: once(pointsScene),
  piles: once(pilesScene),
  schedule: once(scheduleScene),
  file: once(fileScene),
  contests: once(contestsScene),
};

let current: Pick<Scene<View>, "element" | "leave" | "take"> | undefined;

function show<Name extends View>(view: Name, saved?: Saved<Name>): void {
  const scene = SCENES[view]();
  if (scene !== current) {
    current?.leave();
    find("main").replaceChildren(scene.element);
    current = scene;
  }
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    tab.ariaCurrent = tab.hash === `#${view}` ? "page" : null;
  }
  document.title = `${find("h1").textContent} · Wayfold playground`;
  scene.enter(saved);
}

async function follow(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!isLink(fragment)) return show(Object.hasOwn(SCENES, fragment) ? (fragment as View) : "gold");
  try {
    const saved = await decodeLink(fragment);
    show(saved.view, saved);
  } catch (error) {
    if (current === undefined) show("gold");
    toast(messageOf(error), "bad");
  }
}

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;

addEventListener("hashchange", follow);
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => {
  if (event.relatedTarget === null) document.body.classList.remove("dropping");
});
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (current?.take === undefined) {
    history.pushState(null, "", "#file");
    show("file");
  }
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) current?.take?.(files);
});
await follow();
