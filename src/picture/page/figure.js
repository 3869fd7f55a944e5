// What a board, a drawing and a task graph have in common as a picture: tasks that can be marked.

import { addSvg, div } from "./dom.js";

/** @import { Color, Scene, Shape, Shapes } from "./scene.js" */
/** @typedef {[className: string, task: number, arrowTo?: number]} Mark */

/** @param {Shape} shape */
export function outlineOf({ bounds: [x, y, width, height], outline }) {
  return outline ?? `M${x} ${y}h${width}v${height}h${-width}z`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {number} size
 */
export function arrowhead(x, y, angle, size) {
  const barbs = [angle + 0.45, angle - 0.45];
  return barbs
    .map((way) => `M${x} ${y}l${-size * Math.cos(way)} ${-size * Math.sin(way)}`)
    .join("");
}

export class Figure {
  node = div("figure");
  root = addSvg(this.node, "svg", {
    role: "img",
    "aria-label": "The plan; the work sheet lists it",
  });
  content = addSvg(this.root, "g");
  marks = addSvg(this.root, "g", { class: "marks" });
  /** @type {Shape[]} */
  shapes = [];
  /** @type {SVGGElement[]} */
  tasks = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /**
   * Makes it the paper for these shapes.
   * @param {Shapes} figure
   * @param {string} className
   */
  frame({ width, height, paper, shapes }, className) {
    this.shapes = shapes;
    this.node.classList.add("shapes", className);
    this.node.style.setProperty("--paper", paper);
    // With no room beside the figure, shapes that reach beyond the canvas are cropped.
    this.node.style.setProperty("--aspect", `${(width + 12) / (height + 12)}`);
    this.root.setAttribute("viewBox", `-6 -6 ${width + 12} ${height + 12}`);
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
  }

  /**
   * @param {string} className
   * @param {Shape} shape
   * @param {Color} color
   */
  paint(className, shape, color) {
    const style = `--fill:${color.fill};--on:${color.ink}`;
    const group = addSvg(this.content, "g", { class: className, style });
    const d = outlineOf(shape);
    if (shape.stroke) {
      group.classList.add("stroke");
      group.style.setProperty("--width", `${shape.stroke}px`);
      if (color.pale) addSvg(group, "path", { d, class: "border" });
    }
    addSvg(group, "path", { d });
    return group;
  }

  /**
   * @param {number} task
   * @param {Color} color
   */
  addTask(task, color) {
    const group = this.paint("task", this.shapes[task], color);
    group.dataset.task = `${task}`;
    this.tasks[task] = group;
    return group;
  }

  /**
   * Path data for an arrow from one task to another.
   * @param {number} before
   * @param {number} after
   */
  arrow(before, after) {
    const [[x1, y1], [x2, y2]] = [before, after].map((task) => {
      const [left, top, width, height] = this.shapes[task].bounds;
      return [left + width / 2, top + height / 2];
    });
    const [angle, length] = [Math.atan2(y2 - y1, x2 - x1), Math.hypot(y2 - y1, x2 - x1)];
    // It stops short of both centers, where the labels are.
    const short = Math.min(40, length / 5);
    const [dx, dy] = [Math.cos(angle) * short, Math.sin(angle) * short];
    const head = arrowhead(x2 - dx, y2 - dy, angle, Math.min(22, length / 3));
    return `M${x1 + dx} ${y1 + dy}L${x2 - dx} ${y2 - dy}${head}`;
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.marks.replaceChildren();
    const paths = marks.map(([className, task, next]) =>
      next === undefined
        ? { class: `${className} shape`, d: outlineOf(this.shapes[task]) }
        : { class: `${className} line`, d: this.arrow(task, next) },
    );
    for (const { d } of paths) addSvg(this.marks, "path", { d, class: "halo" });
    for (const path of paths) addSvg(this.marks, "path", path);
  }

  /**
   * The task that is meant by pointing where there is no element of one.
   * @param {MouseEvent} _event
   * @returns {number | null}
   */
  taskAround(_event) {
    return null;
  }

  /**
   * Shows a step, where the classes of the tasks do not.
   * @param {number} _step
   */
  showStep(_step) {}

  /**
   * Scrolls the figure, if it scrolls, to a task.
   * @param {number} _task
   */
  reveal(_task) {}
}
