/** Tours with one-way costs from real roads, and generated strokes. */
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { type LatLon, matrix, path } from "wayfold";
import { readProblem } from "wayfold/formats";
import { type Roads, readRoads } from "wayfold/roads";
import { dataPath, seededRandom } from "./support.ts";

export type NamedMatrix = [name: string, make: () => Promise<number[][]>];

/** The matrices of the files in a folder of the data. */
export function matricesIn(folder: string, extension: string): NamedMatrix[] {
  const names = readdirSync(dataPath(folder)).filter((name) => name.endsWith(extension));
  return names.map((name) => [
    `${basename(folder)} ${/n\d+-k\d+|^\w+-n\d+/.exec(name)?.[0] ?? basename(name, extension)}`,
    async () => {
      const { problem } = await readProblem(readFileSync(dataPath(folder, name)));
      return (problem as unknown as { space: { matrix: number[][] } }).space.matrix.map((row) => Array.from(row));
    },
  ]);
}

/** Places beside random junctions that can all be reached from each other. */
export async function placesOnRoads(map: string, count: number): Promise<{ space: Roads; stops: LatLon[] }> {
  const space = await readRoads(readFileSync(dataPath("roads", `${map}.osm.pbf`)));
  const { nodeCount, geometry } = space.network;
  const random = seededRandom(count);
  const junction = () => Math.floor(nodeCount * random());
  const isJoined = (from: number, to: number) => path({ from, to, space }, { path: false }).cost !== null;
  const stops: LatLon[] = [];
  while (stops.length < count && geometry !== undefined) {
    const node = junction();
    if (!isJoined(node, junction()) || !isJoined(junction(), node)) continue;
    stops.push({ lat: geometry.ys[node] + 4e-4 * (random() - 0.5), lon: geometry.xs[node] + 4e-4 * (random() - 0.5) });
  }
  return { space, stops };
}

/** In whole seconds. */
export function roadMatrix(map: string, count: number): NamedMatrix {
  const make = async () => {
    const { space, stops } = await placesOnRoads(map, count);
    return matrix({ from: stops, space }).costs.map((row) => row.map((cost) => Math.round(cost ?? Number.NaN)));
  };
  return [`${map} ${count}`, make];
}

/** In a square of side 100,000, each reaching up to `reach` along either axis. The first `oneWayShare` are one-way. */
export function randomStrokes(count: number, reach: number, oneWayShare = 0) {
  const random = seededRandom(count);
  const near = (value: number) => Math.round(value + reach * (2 * random() - 1));
  return Array.from({ length: count }, (_, index) => {
    const from = { x: Math.floor(1e5 * random()), y: Math.floor(1e5 * random()) };
    return { from, to: { x: near(from.x), y: near(from.y) }, oneWay: index < oneWayShare * count };
  });
}
