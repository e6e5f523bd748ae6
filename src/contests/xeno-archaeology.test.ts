import { expect, test } from "vitest";
import { colourAt, forSeeds, refusal, replayXeno, times } from "./testing.ts";
import { xenoArchaeology } from "./xeno-archaeology.ts";

const tilesAt = (...triples) => triples.map(([x, y, colour]) => ({ x, y, colour }));

/** The first centre that fits, in the order of the tie-break, for tiles within `reach` of the origin. */
function everyCentre(tiles, reach) {
  for (let distance = 0; distance <= 2 * reach + 3; distance++) {
    for (let x = distance; x >= -distance; x--) {
      for (const y of [distance - Math.abs(x), Math.abs(x) - distance]) {
        if (tiles.every((tile) => colourAt({ x, y }, tile) === tile.colour)) return { x, y };
      }
    }
  }
  return null;
}

function solved(tiles) {
  const result = xenoArchaeology(tiles);
  replayXeno(tiles, result);
  return result.centre;
}

test("agrees with trying every centre, on true floors and on spoilt ones", () => {
  forSeeds(4000, (between) => {
    const reach = between(1, 9);
    const point = (size) => ({ x: between(-size, size), y: between(-size, size) });
    const centre = point(reach + 2);
    const tiles = times(between(0, 12), () => point(reach)).map((tile) => ({
      ...tile,
      colour: colourAt(between(0, 9) === 0 ? point(reach) : centre, tile),
    }));
    expect(solved(tiles)).toEqual(everyCentre(tiles, reach));
  });
});

test("stays exact at 10^15, on either side of 0", () => {
  forSeeds(100, (between) => {
    const far = () => [-1, 1][between(0, 1)] * (1e15 - between(2, 1e9));
    const centre = { x: far(), y: far() };
    const around = times(25, (index) => ({ x: centre.x + (index % 5) - 2, y: centre.y + Math.floor(index / 5) - 2 }));
    const places = [...around, ...times(20, () => ({ x: far(), y: far() }))];
    expect(solved(places.map((tile) => ({ ...tile, colour: colourAt(centre, tile) })))).toEqual(centre);
  });
});

test("the centre may lie outside the tiles, 2R + 3 from the origin", () => {
  for (const reach of [100, 1e15]) {
    const tiles = tilesAt([1, 1, "#"], [0, 2, "#"], [0, 1, "."], [0, 0, "."]);
    const moved = tiles.map(({ x, y, colour }) => ({ x: reach - x, y: reach - y, colour }));
    expect(solved(moved)).toEqual({ x: reach + 2, y: reach + 1 });
  }
});

test("a strip takes the smallest upper bound", () => {
  expect(solved(tilesAt([-5, 0, "."], [-1, -2, "."]))).toEqual({ x: 1, y: 0 });
});

test("one tile in two colours fits no centre", () => {
  expect(xenoArchaeology(tilesAt([3, 4, "."], [3, 4, "#"]))).toEqual({ answer: "Too damaged", centre: null });
});

test.each([
  [tilesAt([0, 0, "red"]), "invalid-value", "tiles[0].colour"],
  [[{ x: 0, y: 0, color: "#" }], "missing-field", "tiles[0].colour"],
  [tilesAt([1e15 + 1, 0, "#"]), "invalid-value", "tiles[0].x"],
  [tilesAt([0, 0.5, "#"]), "invalid-value", "tiles[0].y"],
  [new Uint8Array(5_000_001), "too-large", "tiles"],
])("refuses bad tiles (%#)", (tiles, code, path) => {
  expect(refusal(() => xenoArchaeology(tiles))).toEqual([code, path]);
});
