/** Paints a map's frame. What is out of view or under a pixel is left out, and marks are sized to how crowded it is. */
import { formatCost, offsetLine } from "wayfold/render";
import { paintGround } from "./ground.ts";
import { COLOR_COUNT, type Drawing, type Frame, type Lines, LOOKS, packed, type Scenery, unpacked } from "./types.ts";

/** One long path takes far longer to paint than the same line in pieces. */
const PIECE = 250;
const STREET_WIDTHS = [2.4, 1.7, 1];
/** Past this many vertices in view, the slower grades of street are left out. */
const MOST_STREET_VERTICES = 60_000;
/** With more places in view than these, they get no dot on their line, no name, and no number. */
const MOST_DOTTED = 3000;
const MOST_NAMED = 600;
const MOST_NUMBERED = 120;
const LANES = 3;
const FAINT = 0.16;

export function paint(frame: Frame, scenery: Scenery, drawing: Drawing | undefined): void {
  const { pen, width, height, view, color, focus } = frame;
  const { xs, ys, streets = [], ground } = scenery;
  pen.clearRect(0, 0, width, height);
  if (ground) paintGround(frame, ground);

  const visible: number[] = [];
  for (let place = 0; place < xs.length; place++) {
    const [x, y] = [view.applyX(xs[place]), view.applyY(ys[place])];
    if (x > -20 && x < width + 20 && y > -20 && y < height + 20) visible.push(place);
  }
  const room = Math.sqrt((width * height) / Math.max(visible.length, 1));
  const lineWidth = Math.max(0.6, Math.min(2.5, 0.4 * Math.sqrt(room)));
  pen.lineJoin = pen.lineCap = "round";
  if (visible.length > MOST_DOTTED) [pen.lineJoin, pen.lineCap] = ["bevel", "butt"];

  pen.strokeStyle = color("street");
  let vertices = 0;
  const closeness = Math.max(0.5, Math.min(4, (14 * view.k) / (scenery.metres ?? 14 * view.k)));
  for (const [grade, lines] of streets.entries()) {
    pen.lineWidth = STREET_WIDTHS[grade] * closeness;
    if (vertices < MOST_STREET_VERTICES) vertices += stroke(frame, lines, 0);
  }

  const hasLanes = scenery.streets !== undefined || (ground !== undefined && view.k > 8);
  const sharesWays = hasLanes && visible.length <= MOST_NAMED;
  for (const { lines, look, weight = 1 } of drawing?.tracks ?? []) {
    pen.globalAlpha = focus !== undefined && look !== focus ? FAINT : look < 0 ? 0.6 : 1;
    pen.strokeStyle = colorOf(look, frame);
    pen.lineWidth = lineWidth * weight;
    stroke(frame, lines, sharesWays && look >= 0 ? lineWidth * (0.5 + 0.8 * (look % LANES)) : 0);
  }

  const radius = visible.length <= MOST_NUMBERED && room > 40 ? 9 : Math.max(0.7, Math.min(4.5, room / 10));
  const lookOf = (place: number) => drawing?.looks[place] ?? LOOKS.plain;
  const isFaint = (place: number) => focus !== undefined && lookOf(place) !== focus && lookOf(place) !== LOOKS.base;
  const isCrowded = visible.length > MOST_DOTTED;
  const marked = isCrowded ? visible.filter((place) => lookOf(place) < 0 || !drawing?.ranks) : visible;
  // Depots and skipped stops lie on top, and are named first.
  const layered = [
    ...marked.filter((place) => lookOf(place) >= LOOKS.plain),
    ...marked.filter((place) => lookOf(place) < LOOKS.plain),
  ];
  pen.textBaseline = "middle";
  for (const place of layered) {
    pen.globalAlpha = isFaint(place) ? 2 * FAINT : 1;
    mark(frame, view.applyX(xs[place]), view.applyY(ys[place]), radius, lookOf(place), drawing?.ranks?.[place]);
  }
  pen.globalAlpha = 1;
  if (visible.length <= MOST_NAMED) label(frame, scenery, layered.filter((place) => !isFaint(place)).reverse(), radius);
  margin(frame, scenery);
}

function colorOf(look: number, { color }: Frame): string {
  if (look >= 0) return color(`route-${look % COLOR_COUNT}`);
  return color(look === LOOKS.missed ? "bad" : look === LOOKS.base ? "ink" : "muted");
}

/** Keeps `offset` pixels to the right, so that routes which share a street all show. Returns the vertices drawn. */
function stroke({ pen, view: { k, x: left, y: top }, width, height }: Frame, lines: Lines, offset: number): number {
  const shown = offset > 0 ? packed(unpacked(lines).map((line) => offsetLine(line, offset / k))) : lines;
  let [lastX, lastY, count, isDown] = [Number.NaN, Number.NaN, 0, false];
  pen.beginPath();
  for (let at = 0; at < shown.length; at += 2) {
    const x = shown[at] * k + left;
    const y = shown[at + 1] * k + top;
    const length = Math.abs(x - lastX) + Math.abs(y - lastY);
    if (length < 1.5 && !Number.isNaN(shown[at + 2])) continue;
    const isIn =
      Math.max(x, lastX) > -9 &&
      Math.min(x, lastX) < width + 9 &&
      Math.max(y, lastY) > -9 &&
      Math.min(y, lastY) < height + 9;
    if (isIn) {
      if (++count % PIECE === 0) {
        pen.stroke();
        pen.beginPath();
        isDown = false;
      }
      if (!isDown) pen.moveTo(lastX, lastY);
      pen.lineTo(x, y);
    }
    isDown = isIn;
    lastX = x;
    lastY = y;
  }
  pen.stroke();
  return count;
}

function mark(frame: Frame, x: number, y: number, size: number, look: number, rank = 0): void {
  const { pen, color } = frame;
  const radius = look === LOOKS.base ? 7 : look === LOOKS.missed ? Math.max(size, 2) : size;
  const own = colorOf(look, frame);
  if (radius < 2) {
    pen.fillStyle = own;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    return;
  }
  const isHollow = look === LOOKS.missed || look === LOOKS.cancelled;
  const isLettered = radius === 9 && (rank > 0 || isHollow) && rank < 1000;
  pen.beginPath();
  if (look === LOOKS.base) pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, 3);
  else pen.arc(x, y, radius === 9 && !isLettered ? 6 : radius, 0, 2 * Math.PI);
  [pen.fillStyle, pen.strokeStyle] = isHollow ? [color("paper"), own] : [own, color("paper")];
  pen.lineWidth = Math.min(isHollow ? 2 : 1.5, radius / 3);
  pen.fill();
  pen.stroke();
  if (!isLettered) return;
  pen.fillStyle = isHollow ? own : color("paper");
  pen.font = `700 ${rank > 99 ? 8 : 10}px ${color("font")}`;
  pen.textAlign = "center";
  pen.fillText(look === LOOKS.missed ? "!" : isHollow ? "–" : `${rank}`, x, y + 0.5);
}

function write({ pen, color }: Frame, words: string, x: number, y: number, ink: string): void {
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth, pen.lineJoin] = [color("ground"), color(ink), 3.5, "round"];
  pen.strokeText(words, x, y);
  pen.fillText(words, x, y);
}

/** Each name takes the first free side of its place, or is left to a closer view. */
function label(frame: Frame, { xs, ys, names }: Scenery, places: number[], radius: number): void {
  const { pen, view, width, height, color } = frame;
  if (names === undefined) return;
  pen.font = `500 11.5px ${color("font")}`;
  pen.textAlign = "left";
  const taken = places.map((place) => ({
    x: view.applyX(xs[place]),
    y: view.applyY(ys[place]),
    across: radius,
    down: radius,
  }));
  for (const [index, place] of places.entries()) {
    const words = names[place].length > 28 ? `${names[place].slice(0, 27)}…` : names[place];
    const [across, down] = [pen.measureText(words).width / 2 + 2, 7];
    const { x, y } = taken[index];
    const [beside, above] = [Math.max(radius, 5) + across + 2, Math.max(radius, 5) + down + 1];
    const free = [
      { x: x + beside, y },
      { x: x - beside, y },
      { x, y: y - above },
      { x, y: y + above },
    ].find(
      (spot) =>
        spot.x > across &&
        spot.x < width - across &&
        spot.y > down &&
        spot.y < height - down &&
        taken.every(
          (box) => Math.abs(box.x - spot.x) >= box.across + across || Math.abs(box.y - spot.y) >= box.down + down,
        ),
    );
    if (free === undefined) continue;
    taken.push({ ...free, across, down });
    write(frame, words, free.x - across + 2, free.y, "ink");
  }
}

/** Along the foot: a scale on the globe, and the credit for the streets. */
function margin(frame: Frame, { metres, credit }: Scenery): void {
  const { pen, view, width, height, color } = frame;
  pen.font = `11px ${color("font")}`;
  pen.textAlign = "right";
  if (credit !== undefined) write(frame, credit, width - 10, height - 14, "muted");
  if (metres === undefined) return;
  const least = (50 * metres) / view.k;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const length = (step * view.k) / metres;
  pen.textAlign = "left";
  write(frame, formatCost(step, "m"), 20 + length, height - 14, "muted");
  pen.fillRect(14, height - 15, length, 2);
}
