// The file's own order of colors above the plan's, as two rows of tiles.

import { div, element } from "./dom.js";

/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene */
export function savingTiles({ before, pickups, colors }) {
  if (!before) return "";
  const row = (/** @type {string} */ title, /** @type {number[]} */ order) => {
    const tiles = order.map((color) => {
      const tile = element("i", { title: colors[color].label });
      tile.style.background = colors[color].fill;
      return tile;
    });
    return [element("span", {}, title), element("div", {}, ...tiles)];
  };
  const after = pickups.map(({ color }) => color);
  const node = div("saving", ...row("Before", before), ...row("After", after));
  node.style.setProperty("--tiles", `${before.length}`);
  return node;
}
