/** `--roads FILE`, and `wayfold roads FILE`, which prepares a map once. */
import { WayfoldError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import { within } from "../formats/request.ts";
import { formatCost } from "../render/figures.ts";
import { MAX_MAP_BYTES } from "../roads/limits.ts";
import type { Roads, RoadsOptions } from "../roads/roads.ts";
import { nameOf, print, readInput } from "./io.ts";
import { OutputFile } from "./output-file.ts";

export interface RoadsFlags extends Pick<RoadsOptions, "profile"> {
  roads?: string;
}

/** Nothing without `--roads`. */
export async function loadRoads({ roads, profile }: RoadsFlags): Promise<Roads | undefined> {
  if (roads !== undefined) return openMap(roads, profile);
  if (profile !== undefined) throw new WayfoldError("conflict", "--profile", "needs a map; give one with --roads");
}

/** `given` is the file's content, if that has been read already. */
export async function openMap(path: string, profile: RoadsOptions["profile"], given?: Uint8Array): Promise<Roads> {
  const content = given ?? (await readInput(path, MAX_MAP_BYTES));
  const { readRoads } = await import("../roads/roads.ts");
  return within(nameOf(path), () => readRoads(content, { profile }));
}

/** Says what the map holds and, with `out`, stores it. */
export async function roadsCommand(path: string, { profile, out }: RoadsFlags & { out?: string }): Promise<void> {
  const output = out === undefined ? undefined : new OutputFile(out, [path]);
  const roads = await openMap(path, profile);
  output?.append((await import("../roads/roads.ts")).writeRoads(roads));
  output?.commit();

  const { nodeCount, from, distances, restrictions, credit } = roads.network;
  const metres = distances?.reduce((sum, length) => sum + length, 0);
  const facts = [
    ...(metres === undefined ? [] : [`${formatCost(100 * Math.round(metres / 100), "m")} of road by ${roads.profile}`]),
    counted(nodeCount, "junction"),
    counted(from.length, "edge"),
    ...(restrictions === undefined ? [] : [counted(restrictions.firsts.length - 1, "forbidden turn")]),
  ];
  const next = out === undefined ? "Add --out FILE.roads to store them prepared." : `Use them with --roads ${out}`;
  await print(`${[facts.join(", "), ...(credit === undefined ? [] : [credit]), next].join("\n")}\n`);
}
