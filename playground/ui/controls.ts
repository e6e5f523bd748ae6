/** Labelled form controls. They are the browser's own, so they work by keyboard and with a screen reader. */
import { type Child, html } from "./dom.ts";

let groups = 0;

export function button(label: string, onclick: () => void, look?: "primary"): HTMLButtonElement {
  return html("button", { type: "button", class: look, onclick }, label);
}

export interface Choice<Value> {
  element: HTMLElement;
  value: Value;
}

/** One of a few, side by side. An option's `swatch` is the class of a sample drawn before its label. */
export function segments<const Value extends string | number>(
  legend: string,
  options: readonly (readonly [value: Value, label: string, swatch?: string])[],
  onchange?: () => void,
): Choice<Value> {
  const name = `segments-${groups++}`;
  let chosen = options[0][0];
  const radios = options.map(([value]) => {
    const choose = () => {
      chosen = value;
      onchange?.();
    };
    return html("input", { type: "radio", name, checked: value === chosen, onchange: choose });
  });
  const labels = options.map(([, label, swatch], index) =>
    html("label", {}, radios[index], swatch && html("i", { class: `swatch ${swatch}` }), label),
  );
  return {
    element: html("div", { class: "segments", role: "radiogroup", "aria-label": legend }, ...labels),
    get value() {
      return chosen;
    },
    set value(value) {
      chosen = value;
      for (const [index, radio] of radios.entries()) radio.checked = options[index][0] === value;
    },
  };
}

export function toggle(label: string, onchange: () => void) {
  const input = html("input", { type: "checkbox", onchange });
  return { input, element: html("label", { class: "toggle" }, input, label) };
}

export function select(options: readonly (readonly [value: string, label: string])[], onchange?: () => void) {
  return html("select", { onchange }, ...options.map(([value, label]) => html("option", { value }, label)));
}

/** A list of things to do, which goes back to its label after each. */
export function menu(label: string, options: readonly (readonly [string, string])[], act: (value: string) => void) {
  const element = select([["", label], ...options], () => {
    const { value } = element;
    element.value = "";
    act(value);
  });
  element.ariaLabel = label;
  return element;
}

export function field(label: Child, ...controls: Child[]): HTMLElement {
  return html("label", { class: "field" }, html("span", {}, label), ...controls);
}

export function row(...children: Child[]): HTMLElement {
  return html("div", { class: "row" }, ...children);
}
