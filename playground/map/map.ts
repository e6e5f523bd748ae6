/** The map: a canvas that is panned and zoomed by mouse, touch and keyboard, and that names the place under the pointer. */
import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { Point } from "wayfold";
import { button } from "../ui/controls.ts";
import { darkMode, fill, html } from "../ui/dom.ts";
import { boxOf, widened } from "./box.ts";
import { paint } from "./paint.ts";
import type { Drawing, Scenery } from "./types.ts";

/** A frame that takes longer is not painted again while the map moves: its picture is moved instead. */
const QUICK_FRAME_MS = 14;
const MOST_QUICK_PLACES = 5000;
const SETTLE_MS = 150;
const REACH = 16;
const PAN = 60;
const KEYS: Record<string, number[] | undefined> = {
  ArrowLeft: [PAN, 0],
  ArrowRight: [-PAN, 0],
  ArrowUp: [0, PAN],
  ArrowDown: [0, -PAN],
};

export interface MapEvents {
  /** A click or a tap, on a place or beside all of them. */
  onPick?(place: number | undefined, at: Point): void;
  /** What to say of a place under the pointer: its name, and then more. */
  describe(place: number): string[];
}

export class MapView {
  readonly element: HTMLElement;
  private readonly canvas = html("canvas");
  private readonly surface: HTMLElement;
  private readonly tip = html("p", { class: "tip", hidden: true });
  private readonly ring = html("i", { class: "ring", hidden: true });
  private readonly behaviour = zoom<HTMLElement, unknown>().duration(0).clickDistance(4);
  private readonly events: MapEvents;
  private scenery: Scenery = { xs: new Float64Array(), ys: new Float64Array() };
  private drawing: Drawing | undefined;
  /** What “All” shows. */
  private box = boxOf(this.scenery);
  private view = zoomIdentity;
  private painted = { view: zoomIdentity, isSlow: false };
  private frame: number | undefined;
  private settling: ReturnType<typeof setTimeout> | undefined;
  /** The user has not moved the map, so it follows its frame's size. */
  private isFitted = true;
  private chosen: number | undefined;
  private focus: number | undefined;

  constructor(label: string, events: MapEvents) {
    this.events = events;
    this.surface = html(
      "div",
      {
        class: "surface",
        tabindex: 0,
        role: "application",
        "aria-label": `${label}. Arrows pan, plus and minus zoom, and 0 shows all.`,
        onpointermove: (event) => this.point(event.buttons === 0 ? this.placeNear(event) : undefined),
        onpointerleave: () => this.point(undefined),
        onclick: (event) => {
          const [x, y] = this.view.invert(this.offsetOf(event));
          events.onPick?.(this.placeNear(event), { x, y });
          this.point(this.placeNear(event));
        },
        onkeydown: (event) => this.type(event),
      },
      this.canvas,
      this.ring,
      this.tip,
    );
    const tool = (sign: string, name: string, act: () => void) =>
      Object.assign(button(sign, act), { ariaLabel: name, title: name });
    const tools = [
      tool("+", "Zoom in", () => this.zoomBy(2)),
      tool("−", "Zoom out", () => this.zoomBy(0.5)),
      tool("All", "Show all", () => this.fit()),
    ];
    this.element = html("div", { class: "map" }, this.surface, html("div", { class: "zooms" }, ...tools));
    this.behaviour.on("zoom", ({ transform }) => this.move(transform));
    select(this.surface).call(this.behaviour);
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.repaint())).observe(this.surface);
    darkMode().addEventListener("change", () => this.repaint());
  }

  /** The view stays if the places span what they did. */
  show(scenery: Scenery): void {
    const isElsewhere = JSON.stringify(boxOf(scenery)) !== JSON.stringify(boxOf(this.scenery));
    this.scenery = scenery;
    this.drawing = this.chosen = this.focus = undefined;
    if (isElsewhere) {
      this.box = boxOf(scenery);
      this.fit();
    }
    this.repaint();
  }

  draw(drawing: Drawing | undefined): void {
    this.drawing = drawing;
    // Streets may lead far round the places.
    if (this.scenery.streets && drawing) {
      this.box = drawing.tracks.reduce((box, { lines }) => widened(box, lines), this.box);
      if (this.isFitted) this.fit();
    }
    if (this.settling === undefined) this.repaint();
  }

  /** Brings out the route with this look, and fades the rest. */
  bringOut(look: number | undefined): void {
    this.focus = look;
    this.repaint();
  }

  /** Rings a place. To `reveal` it is to come close enough to tell it from its neighbours. */
  choose(place: number | undefined, reveal = false): void {
    this.chosen = place;
    const { xs, ys } = this.scenery;
    if (reveal && place !== undefined && place < xs.length) {
      const { clientWidth, clientHeight } = this.surface;
      const scale = Math.max(this.view.k, this.fitting().k * Math.sqrt(xs.length / 100));
      const [x, y] = this.view.apply([xs[place], ys[place]]);
      const isInView = x > REACH && x < clientWidth - REACH && y > REACH && y < clientHeight - REACH;
      if (!isInView || scale > this.view.k) this.goTo(this.centred(xs[place], ys[place], scale));
    }
    this.point(undefined);
  }

  private centred(x: number, y: number, scale: number): ZoomTransform {
    return zoomIdentity
      .translate(this.surface.clientWidth / 2, this.surface.clientHeight / 2)
      .scale(scale)
      .translate(-x, -y);
  }

  private fitting(): ZoomTransform {
    const { left, top, right, bottom } = this.box;
    const { clientWidth, clientHeight } = this.surface;
    const { names, ground, metres = 1 } = this.scenery;
    // Named places need room for their names, and keep clear of the controls above them.
    const [across, above, below] =
      names === undefined ? [12, 12, 12] : ground ? [20, 54, 12] : [0.08 * clientWidth, 66, 36];
    const fit = Math.min((clientWidth - 2 * across) / (right - left), (clientHeight - above - below) / (bottom - top));
    const scale = fit > 0 && fit < Infinity ? fit : 1 / metres;
    return this.centred((left + right) / 2, (top + bottom - (above - below) / scale) / 2, scale);
  }

  private fit(): void {
    const view = this.fitting();
    this.behaviour.scaleExtent([view.k / 8, view.k * 1e5]);
    this.goTo(view);
    this.isFitted = true;
  }

  private goTo(view: ZoomTransform): void {
    this.behaviour.transform(select(this.surface), view);
    this.repaint();
  }

  private zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.surface), factor);
  }

  private type(event: KeyboardEvent): void {
    const pan = KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (pan) this.behaviour.translateBy(select(this.surface), pan[0] / this.view.k, pan[1] / this.view.k);
    else if ("+=-".includes(event.key)) this.zoomBy(event.key === "-" ? 0.5 : 2);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  private move(view: ZoomTransform): void {
    [this.view, this.isFitted] = [view, false];
    this.point(undefined);
    if (this.painted.isSlow) {
      const was = this.painted.view;
      const scale = view.k / was.k;
      this.canvas.style.transform = `translate(${view.x - was.x * scale}px, ${view.y - was.y * scale}px) scale(${scale})`;
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.repaint(), SETTLE_MS);
    } else this.repaint();
  }

  private repaint(): void {
    clearTimeout(this.settling);
    this.settling = undefined;
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      const { canvas, scenery, view, focus } = this;
      const { clientWidth: width, clientHeight: height } = this.surface;
      const pen = canvas.getContext("2d");
      if (pen === null || width === 0) return;
      const began = performance.now();
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
      pen.scale(devicePixelRatio, devicePixelRatio);
      paint({ pen, width, height, view, color: colorsOf(canvas), focus }, scenery, this.drawing);
      canvas.style.transform = "";
      this.painted = {
        view,
        isSlow: scenery.xs.length > MOST_QUICK_PLACES || performance.now() - began > QUICK_FRAME_MS,
      };
      this.point(undefined);
    });
  }

  private offsetOf({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = this.surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** A scan of 100,000 places takes a fraction of a frame. */
  private placeNear(event: MouseEvent): number | undefined {
    const { xs, ys } = this.scenery;
    const [x, y] = this.view.invert(this.offsetOf(event));
    let nearest: number | undefined;
    let least = (REACH / this.view.k) ** 2;
    for (let place = 0; place < xs.length; place++) {
      const square = (xs[place] - x) ** 2 + (ys[place] - y) ** 2;
      if (square < least) [nearest, least] = [place, square];
    }
    return nearest;
  }

  /** Names this place or, with none, the chosen one. */
  private point(under: number | undefined): void {
    const { tip, ring, scenery, view, surface } = this;
    const place = under ?? this.chosen;
    surface.classList.toggle("over-place", under !== undefined);
    tip.hidden = ring.hidden = place === undefined || place >= scenery.xs.length;
    if (place === undefined || tip.hidden) return;
    const [name, ...more] = this.events.describe(place);
    fill(tip, html("strong", {}, name), ...more.map((line) => html("span", {}, line)));
    const [x, y] = view.apply([scenery.xs[place], scenery.ys[place]]);
    const left = Math.max(4, Math.min(surface.clientWidth - tip.offsetWidth - 4, x - tip.offsetWidth / 2));
    ring.style.translate = `${x}px ${y}px`;
    tip.style.translate = `${left}px ${y > tip.offsetHeight + 24 ? y - tip.offsetHeight - 18 : y + 18}px`;
    tip.hidden = x < 0 || x > surface.clientWidth;
  }
}

function colorsOf(element: Element): (name: string) => string {
  const [style, known] = [getComputedStyle(element), new Map<string, string>()];
  return (name) => {
    if (!known.has(name)) known.set(name, style.getPropertyValue(`--${name}`).trim());
    return known.get(name) as string;
  };
}
