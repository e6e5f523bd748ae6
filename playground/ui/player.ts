/** A play button and a slider over a stretch of time. */
import { button } from "./controls.ts";
import { html } from "./dom.ts";

const STEPS = 1000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  readonly element: HTMLElement;
  private readonly toggle = button("Play", () => (this.frame === undefined ? this.play() : this.pause()), "primary");
  private readonly slider = html("input", { type: "range", max: STEPS, step: 5, value: 0, "aria-label": "Time" });
  private readonly clock = html("span", { class: "clock" });
  private readonly durationMs: number;
  private readonly draw: (share: number) => string;
  private share = 0;
  private frame: number | undefined;

  /** `draw` shows the moment that is `share` of the way through, from 0 to 1, and returns its name. */
  constructor(durationMs: number, draw: (share: number) => string) {
    this.durationMs = durationMs;
    this.draw = draw;
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber / STEPS);
    this.element = html("div", { class: "player" }, this.toggle, this.slider, this.clock);
  }

  seek(share: number): void {
    this.pause();
    this.show(share);
  }

  redraw(): void {
    this.show(this.share);
  }

  /** Plays from the start, unless the visitor has asked for less motion. */
  autoplay(): void {
    this.seek(reducedMotion.matches ? 1 : 0);
    if (!reducedMotion.matches) this.play();
  }

  pause(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.toggle.textContent = "Play";
  }

  private play(): void {
    const began = performance.now() - (this.share < 1 ? this.share : 0) * this.durationMs;
    const step = () => {
      this.frame = requestAnimationFrame(step);
      this.show(Math.min(1, (performance.now() - began) / this.durationMs));
      if (this.share === 1) this.pause();
    };
    this.toggle.textContent = "Pause";
    step();
  }

  private show(share: number): void {
    this.share = share;
    this.slider.valueAsNumber = share * STEPS;
    this.clock.textContent = this.slider.ariaValueText = this.draw(share);
  }
}
