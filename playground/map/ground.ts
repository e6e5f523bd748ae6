/** Paints a grid's walls and dearer ground: as a bitmap with a pixel to a cell or, close enough, as hexagons. */
import type { Frame, Ground } from "./types.ts";

const WALL = 255;
/** The opacity of open ground, out of 255. */
const FAINTEST = 20;
/** In pixels. Smaller hexagons cannot be told from squares. */
const SMALLEST_HEXAGON = 5;
/** From a hexagon's middle: along its row or column, and across it. Neighbours are 1 apart. */
const CORNERS = [0, 1, 2, 3, 4, 5].map((corner) =>
  [Math.sin, Math.cos].map((part) => part((corner * Math.PI) / 3) / Math.sqrt(3)),
);

const bitmaps = new WeakMap<Ground, { wall: string; bitmap: OffscreenCanvas }>();

export function paintGround(frame: Frame, ground: Ground): void {
  if (ground.stagger !== undefined && frame.view.k >= SMALLEST_HEXAGON) paintHexagons(frame, ground, ground.stagger);
  else paintSquares(frame, ground);
}

function paintSquares({ pen, view, color }: Frame, ground: Ground): void {
  const known = bitmaps.get(ground);
  const bitmap = known?.wall === color("wall") ? known.bitmap : bitmapOf(ground, color);
  bitmaps.set(ground, { wall: color("wall"), bitmap });
  const { left, top, right, bottom } = ground.box;
  pen.imageSmoothingEnabled = view.k < 1;
  pen.drawImage(bitmap, view.applyX(left), view.applyY(top), view.k * (right - left), view.k * (bottom - top));
}

function bitmapOf({ width, height, shades }: Ground, color: Frame["color"]): OffscreenCanvas {
  const image = new ImageData(width, height);
  const [wall, mud] = ["wall", "terrain"].map((name) =>
    [1, 3, 5].map((at) => Number.parseInt(color(name).slice(at, at + 2), 16)),
  );
  for (const [cell, shade] of shades.entries()) {
    image.data.set(shade === WALL ? wall : mud, 4 * cell);
    image.data[4 * cell + 3] = Math.max(shade, FAINTEST);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function paintHexagons(
  { pen, view, color, ...frame }: Frame,
  { width, height, pitch, shades }: Ground,
  stagger: string,
): void {
  const [byRows, shiftedParity] = [stagger.endsWith("rows"), stagger.startsWith("odd") ? 1 : 0];
  const [left, top] = view.invert([0, 0]).map((edge, axis) => Math.max(0, Math.floor(edge / pitch[axis]) - 1));
  const [right, bottom] = view.invert([frame.width, frame.height]).map((edge, axis) => edge / pitch[axis] + 1);
  // A hair of the background between neighbours outlines them.
  const size = view.k - Math.min(1.5, view.k / 12);
  for (let y = top; y < Math.min(height, bottom); y++) {
    for (let x = left; x < Math.min(width, right); x++) {
      const shade = shades[y * width + x];
      const shift = (byRows ? y : x) % 2 === shiftedParity ? 0.25 : -0.25;
      const [middleX, middleY] = view.apply(byRows ? [x + shift, y * pitch[1]] : [x * pitch[0], y + shift]);
      pen.beginPath();
      for (const [along, across] of CORNERS)
        pen.lineTo(middleX + size * (byRows ? along : across), middleY + size * (byRows ? across : along));
      pen.fillStyle = color(shade === WALL ? "wall" : "terrain");
      pen.globalAlpha = Math.max(shade, 2 * FAINTEST) / 255;
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
}
