import { find } from "./dom.ts";

const SHOWN_MS = { good: 2500, bad: 10_000 };

let timer: ReturnType<typeof setTimeout> | undefined;

/** Says something briefly at the foot of the window. */
export function toast(message: string, tone: "good" | "bad" = "good"): void {
  const element = find(".toast");
  element.textContent = message;
  element.dataset.tone = tone;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), SHOWN_MS[tone]);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
