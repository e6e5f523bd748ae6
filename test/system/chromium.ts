import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { startWayfold } from "../support.ts";

/** The browser named by WAYFOLD_CHROMIUM, or else the one on the PATH. */
export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.WAYFOLD_CHROMIUM ?? candidates.find(existsSync);
  if (executablePath === undefined) throw new Error("Install Chromium, or set WAYFOLD_CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs `wayfold playground` on a free port. */
export async function startPlayground() {
  const command = startWayfold(["playground", "--port", "0"]);
  await command.until(/http:\S+\n/);
  return { ...command, url: command.output.stdout.match(/http:\S+/)[0] };
}
