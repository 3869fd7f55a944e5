// The pictures on a sewing sheet: the whole file, and each step over a pale copy of the whole.

import { addSvg, div } from "./dom.js";
import { outlineOf } from "./figure.js";

/** @import { Scene, Shapes } from "./scene.js" */

/** Pixels for each unit of the figure, which gives about 300 to the inch on paper. */
const SCALE = 0.7;
/** A thinner thread would vanish in a step's small picture. */
const THINNEST_IN_A_STEP = 9;
const BORDER = "#59636e";

/** @type {WeakMap<Scene, string>} */
const drawn = new WeakMap();

/**
 * The finished work as one image. As lines under every step, it would make a printout huge.
 * @param {Scene} scene
 * @param {Shapes} figure
 */
function finishedWork(scene, { width, height, shapes }) {
  const known = drawn.get(scene);
  if (known) return known;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * SCALE, height * SCALE];
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return "";
  pen.scale(SCALE, SCALE);
  pen.lineJoin = "bevel";
  for (const { color, tasks } of scene.pickups) {
    pen.strokeStyle = scene.colors[color].fill;
    for (const shape of shapes.slice(tasks.start, tasks.end)) {
      pen.lineWidth = shape.stroke ?? 1;
      pen.stroke(new Path2D(outlineOf(shape)));
    }
  }
  const image = canvas.toDataURL();
  drawn.set(scene, image);
  return image;
}

/**
 * The whole file, or with a `step`, what that sews.
 * @param {Scene} scene
 * @param {number} [step]
 */
export function stitchPicture(scene, step) {
  const [node, { figure }] = [div("stitch-picture"), scene];
  if (!figure) return node;
  const { width, height, paper, hoop, shapes } = figure;
  const root = addSvg(node, "svg", {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": step === undefined ? "The finished work" : `What step ${step + 1} sews`,
  });
  const edge = hoop ? outlineOf({ bounds: hoop }) : outlineOf({ bounds: [0, 0, width, height] });
  addSvg(root, "path", { d: edge, fill: step === undefined ? paper : "#fff", class: "edge" });
  const opacity = step === undefined ? 1 : 0.14;
  addSvg(root, "image", { width, height, opacity, href: finishedWork(scene, figure) });
  if (step === undefined) return node;

  const { color, tasks } = scene.pickups[step];
  const own = shapes.slice(tasks.start, tasks.end);
  const thread = Math.max(THINNEST_IN_A_STEP, own.at(0)?.stroke ?? 0);
  const line = { d: own.map(outlineOf).join(""), class: "thread" };
  const { fill, pale } = scene.colors[color];
  if (pale) addSvg(root, "path", { ...line, stroke: BORDER, "stroke-width": thread + 12 });
  addSvg(root, "path", { ...line, stroke: fill, "stroke-width": thread });
  return node;
}
