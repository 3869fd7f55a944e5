// A board or a stitch file, as its shapes.

import { addSvg } from "./dom.js";
import { Figure, outlineOf } from "./figure.js";

/** @import { Scene, Shapes } from "./scene.js" */

/** A rectangle that is still to come shows its color as a frame of this width. */
const FRAME = 9;

export class ShapesFigure extends Figure {
  /**
   * @param {Scene} scene
   * @param {Shapes} figure
   */
  constructor(scene, figure) {
    super(scene);
    const { hoop, shapes } = figure;
    const isBoard = shapes[0].outline === undefined;
    this.frame(figure, isBoard ? "board" : "drawing");
    this.root.setAttribute("text-anchor", "middle");
    if (shapes.length > 400) this.root.style.setProperty("--border", "0.4");
    if (hoop) addSvg(this.content, "path", { class: "hoop", d: outlineOf({ bounds: hoop }) });
    for (const { color, tasks } of scene.pickups) {
      for (let task = tasks.start; task < tasks.end; task++) {
        const group = this.addTask(task, scene.colors[color]);
        if (isBoard) this.label(group, task, scene.colors[color].label);
      }
    }
  }

  /**
   * A rectangle's hollow, and its number and color as far as they fit.
   * @param {SVGGElement} group
   * @param {number} task
   * @param {string} color
   */
  label(group, task, color) {
    const [left, top, width, height] = this.shapes[task].bounds;
    const frame = Math.min(FRAME, width / 5, height / 5);
    const hollow = { x: left + frame, y: top + frame };
    addSvg(group, "rect", { ...hollow, width: width - 2 * frame, height: height - 2 * frame });
    const name = this.scene.tasks[task];
    const size = Math.min(44, 0.8 * height, (1.4 * width) / name.length);
    const small = Math.min(0.7 * size, (1.5 * width) / color.length);
    const both = small >= 16 && height > 1.2 * (size + small);
    const [x, y] = [left + width / 2, top + height / 2];
    if (size < 16) return;
    addSvg(group, "text", { x, y: both ? y : y + 0.35 * size, "font-size": size }, name);
    if (both) addSvg(group, "text", { x, y: y + 1.1 * small, "font-size": small }, color);
  }

  /**
   * The last line that goes round the point.
   * @override
   * @param {MouseEvent} event
   */
  taskAround(event) {
    const at = this.pointOf(event);
    const found = this.shapes.findLastIndex(({ bounds: [x, y, width, height] }, task) => {
      const isNear = at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height;
      return isNear && this.tasks[task].querySelector("path")?.isPointInFill(at);
    });
    return found < 0 ? null : found;
  }
}
