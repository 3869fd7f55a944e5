// What a drawing's work sheet gives for a step: a picture of that pen's or thread's work alone.

import { ArtImages } from "./art.js";
import { addSvg, div, note } from "./dom.js";

/** @import { Art, Pickup, Scene, Shapes } from "./scene.js" */

/** Nobody ticks off more steps than this by their pictures, and each takes time to draw. */
const MOST_PEN_PICTURES = 200;

/**
 * @param {Scene} scene
 * @param {Shapes} figure
 * @param {Art} art
 * @returns {(pickup: Pickup, step: number) => Node[]}
 */
export function penPictures(scene, figure, art) {
  const { width, height } = figure;
  const images = new ArtImages(scene, figure, art);
  return ({ size, notes }, step) => {
    const count = `${size.toLocaleString("en")} ${scene.words.task}${size === 1 ? "" : "s"}`;
    const cell = div("pen-picture");
    if (size > 0 && step < MOST_PEN_PICTURES) {
      const frame = { viewBox: `0 0 ${width} ${height}`, style: `--aspect:${width / height}` };
      const label = { role: "img", "aria-label": `Step ${step + 1} by itself` };
      const picture = addSvg(cell, "svg", { ...frame, ...label });
      addSvg(picture, "image", { width, height, href: images.alone(step) });
    }
    cell.append(div("", ...[count, ...notes].map(note)));
    return [cell];
  };
}
