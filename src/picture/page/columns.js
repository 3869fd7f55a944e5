// A task graph, as a column of tasks for each pick-up.

import { addSvg } from "./dom.js";
import { arrowhead, Figure } from "./figure.js";

/** @import { Bounds, Scene } from "./scene.js" */

const COLUMN = { gap: 44, height: 28, row: 40, top: 56, margin: 12 };
const LETTERS = { width: 7.4, fewest: 10, most: 32 };
/** More arrows than this are drawn only for the task that is pointed at. */
export const MOST_ARROWS = 400;

/**
 * In Latin letters; those of East Asia are twice as wide.
 * @param {string} text
 */
function lengthOf(text) {
  return text.length + (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);
}

/**
 * @param {SVGGElement} box
 * @param {Bounds} bounds
 * @param {string} text
 * @param {number} most The letters that there is room for.
 */
function letter(box, [x, y], text, most) {
  const letters = [...text];
  const kept = Math.floor((most * letters.length) / lengthOf(text));
  const cut = `${letters.slice(0, kept - 7).join("")}…${letters.slice(-6).join("")}`;
  addSvg(box, "text", { x: x + 8, y: y + 19 }, lengthOf(text) <= most ? text : cut);
}

export class ColumnsFigure extends Figure {
  /** @param {Scene} scene */
  constructor(scene) {
    super(scene);
    const { pickups, colors, tasks, rules } = scene;
    const { gap, height, row, top, margin } = COLUMN;
    const names = [...tasks, ...colors.map(({ label }) => `${pickups.length}. ${label} `)];
    const longest = names.reduce((most, name) => Math.max(most, lengthOf(name)), LETTERS.fewest);
    const letters = Math.min(LETTERS.most, longest);
    const width = Math.ceil(letters * LETTERS.width) + 12;
    const arrows = addSvg(this.content, "g", { class: "rules" });
    let rows = 0;
    pickups.forEach(({ color, tasks: { start, end } }, step) => {
      /** @type {Bounds} */
      const bounds = [margin + step * (width + gap), margin, width, height];
      const head = this.paint("head", { bounds }, colors[color]);
      head.dataset.step = `${step}`;
      letter(head, bounds, `${step + 1}. ${colors[color].label}`, letters);
      for (let task = start; task < end; task++) {
        this.shapes[task] = { bounds: [bounds[0], top + (task - start) * row, width, height] };
        letter(this.addTask(task, colors[color]), this.shapes[task].bounds, tasks[task], letters);
      }
      rows = Math.max(rows, end - start);
    });
    for (const [before, after, isStrict] of rules.length <= MOST_ARROWS ? rules : []) {
      addSvg(arrows, "path", { d: this.arrow(before, after), class: isStrict ? "strict" : "" });
    }
    this.node.classList.add("columns");
    // It scrolls, and so the keyboard must reach it.
    Object.assign(this.node, { tabIndex: 0, role: "group", ariaLabel: "The steps side by side" });
    const across = Math.max(1, pickups.length) * (width + gap) - gap + 2 * margin + 12;
    this.root.setAttribute("font-size", "13");
    this.root.setAttribute("width", `${across}`);
    this.root.setAttribute("height", `${top + rows * row}`);
  }

  /**
   * @override
   * @param {number} before
   * @param {number} after
   */
  arrow(before, after) {
    const { gap, height } = COLUMN;
    const [ax, ay, width] = this.shapes[before].bounds;
    const [bx, by] = this.shapes[after].bounds;
    const [start, from, to] = [ax + width, ay + height / 2, by + height / 2];
    if (ax === bx) {
      const drop = to - from - 7;
      return `M${start} ${from}c24 0 24 ${drop} 0 ${drop}${arrowhead(start, to - 7, Math.PI, 7)}`;
    }
    const bend = (/** @type {number} */ drop) => `c${gap / 2} 0 ${gap / 2} ${drop} ${gap} ${drop}`;
    // A long arrow runs in the lane between two rows, so that it passes behind no task.
    const lane = (from < to ? by - 9 : by + height + 3) + 3 * (before % 3);
    const isLong = bx - start > gap;
    const middle = isLong ? `${bend(lane - from)}H${bx - gap}${bend(to - lane)}` : bend(to - from);
    return `M${start} ${from}${middle}${arrowhead(bx, to, 0, 7)}`;
  }

  /**
   * @override
   * @param {number} task
   */
  reveal(task) {
    if (!this.shapes[task]) return;
    const [[left, , width], { scrollLeft, clientWidth }] = [this.shapes[task].bounds, this.node];
    if (left < scrollLeft || left + width > scrollLeft + clientWidth) {
      this.node.scrollLeft = left - (clientWidth - width) / 2;
    }
  }
}
