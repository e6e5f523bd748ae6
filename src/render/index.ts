export { formatBound, formatCost, formatGap, formatPhrase, formatTime, type Labels } from "./figures.ts";
export { type Layout, type LayoutOptions, layOut, offsetLine } from "./lay-out.ts";
export { renderSvg } from "./svg/render-svg.ts";
export type { SvgOptions } from "./svg/style.ts";
