/** Sets a verb's picture on a page, under a title and a caption and over a legend and notes. */

import { readKind } from "../../model/kind.ts";
import type { Kind, Plan, Problem } from "../../model/problem.ts";
import type { Place } from "../../space/types.ts";
import { formatPhrase } from "../figures.ts";
import { headlineOf } from "../headline.ts";
import { drawAssign } from "./assign.ts";
import { box, clipped, element, group, text, tooltip, widthOf, wrapped } from "./markup.ts";
import { readOutcome } from "./plan.ts";
import { drawSchedule } from "./schedule.ts";
import { type Colors, type Key, LABEL_SIZE, labelsOf, type Panel, readStyle, type SvgOptions, WIDTH } from "./style.ts";
import { drawTour } from "./tour.ts";
import { drawTransport } from "./transport.ts";

const MARGIN = 32;
const SPACING = 16;
const LINE_HEIGHT = 20;
const FONTS = "Inter, system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";
const DRAW = { tour: drawTour, assign: drawAssign, transport: drawTransport, schedule: drawSchedule };

/**
 * A picture of a plan, as a whole SVG document with no script, style sheet or outside reference.
 * The problem must carry its `kind`. The plan is drawn as it stands; `verify` is what checks it.
 * Time and size are at most linear in the input, and a very large plan is simplified to stay near a megabyte.
 */
export function renderSvg(problem: Problem, plan: Plan<Kind, Place>, options: SvgOptions = {}): string {
  const style = readStyle(options);
  const draw = DRAW[readKind(problem)];
  const outcome = readOutcome(plan);
  const picture = draw(problem, plan as Plan, style);
  const { colors, title = picture.title } = style;
  const { status } = outcome;
  const reason =
    outcome.reason && formatPhrase(outcome.reason, labelsOf(style, "stops" in problem ? problem.stops : undefined));
  const figures = Object.values(headlineOf(problem, outcome, { unit: style.unit ?? picture.unit, clock: style.clock }));
  const panels = [
    heading(title, status, figures, colors),
    notes(reason === undefined ? [] : [reason.charAt(0).toUpperCase() + reason.slice(1)], colors.ink),
    ...picture.panels,
    legend(picture.keys ?? [], colors),
    notes(picture.notes ?? [], colors.muted),
  ].filter((panel) => panel.height > 0);

  let top = MARGIN;
  const placed = panels.map((panel) => {
    const markup = element("g", { transform: `translate(${MARGIN} ${top})` }, panel.markup);
    top += Math.ceil(panel.height) + SPACING;
    return markup;
  });
  const size = { width: WIDTH + 2 * MARGIN, height: top - SPACING + MARGIN };
  const page = {
    xmlns: "http://www.w3.org/2000/svg",
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    role: "img",
  };
  const type = { "font-family": FONTS, "font-size": LABEL_SIZE, fill: colors.ink, "stroke-linejoin": "round" };
  const summary = tooltip(`${title}: ${[status, ...figures].join(", ")}`);
  const paper = element("rect", { ...size, rx: 12, fill: colors.paper });
  return `${element("svg", { ...page, ...type }, ["", summary, paper, ...placed, ""].join("\n"))}\n`;
}

function heading(title: string, status: string, figures: string[], colors: Colors): Panel {
  const color = { optimal: colors.good, feasible: colors.series[0], infeasible: colors.bad }[status] ?? colors.muted;
  const width = widthOf(status, 13) + 22;
  const markup = [
    text(0, 10, clipped(title, 23, WIDTH), { "font-size": 22, "font-weight": 600 }),
    element("rect", { y: 34, width, height: 24, rx: 12, fill: color, "fill-opacity": 0.13 }),
    text(width / 2, 46, status, { fill: color, "font-size": 13, "font-weight": 600, "text-anchor": "middle" }),
    text(width + 12, 46, clipped(figures.join(" · "), 14, WIDTH - width - 12), { fill: colors.muted, "font-size": 14 }),
  ];
  return { height: 60, markup: markup.join("") };
}

function legend(keys: Key[], colors: Colors): Panel {
  let x = 0;
  let y = LINE_HEIGHT / 2;
  const entries = keys.map((key) => {
    const label = clipped(key.label, LABEL_SIZE, WIDTH / 2);
    const width = 38 + widthOf(label, LABEL_SIZE);
    if (x + width > WIDTH) [x, y] = [0, y + LINE_HEIGHT];
    const entry = swatch(key, x + 7, y) + text(x + 20, y, label);
    x += width;
    return entry;
  });
  return { height: keys.length === 0 ? 0 : y + LINE_HEIGHT / 2, markup: group({ fill: colors.muted }, entries) };
}

function swatch({ shape, color }: Key, x: number, y: number): string {
  if (shape === "square") return box(x, y, 10, 10, 1.5, { fill: color });
  if (shape === "line") return box(x, y, 14, 3, 1.5, { fill: color });
  if (shape === "band") return box(x, y, 14, 10, 1.5, { fill: color, opacity: 0.25 });
  const paint = shape === "dot" ? { fill: color } : { fill: "none", stroke: color, "stroke-width": 1.5 };
  return element("circle", { cx: x, cy: y, r: 4.5, ...paint });
}

function notes(sentences: string[], color: string): Panel {
  const lines = sentences.flatMap((sentence) => wrapped(sentence, 13, WIDTH, 4));
  const markup = lines.map((line, index) => text(0, (index + 0.5) * LINE_HEIGHT, line));
  return { height: lines.length * LINE_HEIGHT, markup: group({ fill: color, "font-size": 13 }, markup) };
}
