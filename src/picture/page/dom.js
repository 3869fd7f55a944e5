// Makes elements. Strings only ever become text, so no name in a file is read as markup.

/** @import { Color } from "./scene.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/**
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function div(className, ...children) {
  return element("div", { className }, ...children);
}

/**
 * Adds an SVG element to `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function addSvg(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.textContent = text;
  return parent.appendChild(node);
}

/** @param {string} text */
export function note(text) {
  return element("p", { className: "note" }, text);
}

/** @param {Color} color */
export function swatchAndName({ fill, label }) {
  const swatch = element("span", { className: "swatch" });
  swatch.style.background = fill;
  return [swatch, label];
}

/** @param {number} more */
export function andMore(more) {
  return more > 0 ? ` and ${more} more` : "";
}
