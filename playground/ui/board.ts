/** A grid that is painted by pointer or by keyboard. Cell (x, y) is the unit square centred on that point. */
import type { Point } from "wayfold";
import { floor, gridBox } from "./art.ts";
import { type Child, fill, html, svg } from "./dom.ts";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Brush {
  /** `first` is true at the start of a stroke. */
  paint(cell: Point, first: boolean): void;
  /** Called after the cells of one movement are painted. */
  changed(): void;
  /** Called when a stroke ends. */
  lifted?(): void;
  /** What the cell holds, for a screen reader. */
  describe(cell: Point): string;
}

export class Board {
  readonly element: HTMLElement;
  /** A stroke is under way. */
  painting = false;
  private readonly ground = svg("g");
  private readonly cursor = svg("rect", { class: "cursor", x: -0.5, y: -0.5, width: 1, height: 1, rx: 0.15 });
  private readonly picture: SVGSVGElement;
  private readonly spoken = html("span", { class: "unseen", "aria-live": "polite" });
  private readonly brush: Brush;
  private size = { width: 1, height: 1 };
  private at: Point = { x: 0, y: 0 };

  constructor(label: string, brush: Brush, ...layers: Child[]) {
    this.brush = brush;
    this.picture = svg("svg", { "aria-hidden": "true" }, this.ground, ...layers, this.cursor);
    const surface = html(
      "div",
      {
        class: "board",
        tabindex: 0,
        role: "application",
        "aria-label": label,
        "aria-describedby": "board-keys",
        onpointerdown: (event) => this.press(event, surface),
        onpointermove: (event) => this.drag(event),
        onlostpointercapture: () => this.lift(),
        onkeydown: (event) => this.type(event),
      },
      this.picture,
    );
    const keys = html(
      "p",
      { class: "hint", id: "board-keys" },
      "Drag to paint.",
      html(
        "span",
        { class: "with-keys" },
        " By keyboard: arrows move, Space paints, Shift with an arrow paints a stroke.",
      ),
    );
    this.element = html("div", {}, surface, keys, this.spoken);
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.picture.setAttribute("viewBox", gridBox(width, height));
    fill(this.ground, floor(width, height));
    this.moveTo({ x: width >> 1, y: height >> 1 });
  }

  private moveTo({ x, y }: Point): void {
    const inside = (value: number, size: number) => Math.max(0, Math.min(size - 1, Math.round(value)));
    this.at = { x: inside(x, this.size.width), y: inside(y, this.size.height) };
    this.cursor.setAttribute("transform", `translate(${this.at.x} ${this.at.y})`);
  }

  private pointTo({ clientX, clientY }: PointerEvent): void {
    this.moveTo(new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse()));
  }

  private press(event: PointerEvent, surface: HTMLElement): void {
    if (event.button !== 0 || !event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    this.painting = true;
    this.pointTo(event);
    this.brush.paint(this.at, true);
    this.brush.changed();
  }

  /** A fast stroke skips cells, so those between are painted too, each sharing a side with the last. */
  private drag(event: PointerEvent): void {
    if (!event.isPrimary) return;
    let { x, y } = this.at;
    this.pointTo(event);
    const [dx, dy] = [this.at.x - x, this.at.y - y];
    if (!this.painting || (dx === 0 && dy === 0)) return;
    while (x !== this.at.x || y !== this.at.y) {
      if (y === this.at.y || Math.abs((this.at.x - x) * dy) > Math.abs((this.at.y - y) * dx)) x += Math.sign(dx);
      else y += Math.sign(dy);
      this.brush.paint({ x, y }, false);
    }
    this.brush.changed();
  }

  private lift(): void {
    this.painting = false;
    this.brush.lifted?.();
  }

  private type(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.metaKey || (arrow === undefined && event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    if (arrow !== undefined) this.moveTo({ x: this.at.x + arrow.x, y: this.at.y + arrow.y });
    if (arrow === undefined || event.shiftKey) {
      this.brush.paint(this.at, arrow === undefined);
      this.brush.changed();
      this.lift();
    }
    this.spoken.textContent = `Column ${this.at.x}, row ${this.at.y}: ${this.brush.describe(this.at)}`;
  }
}
