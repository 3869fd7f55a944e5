// Puts a drawing together from its art, as it stands at any step. `panels/drawing.rs` does the same
// for a storyboard.
//
// The markup only ever becomes an image, in which a browser runs and fetches nothing.

/** @import { Art, Item, Scene, Shape, Shapes } from "./scene.js" */

/** How much paper shows through what is done. */
const VEIL = 0.72;
const TRACE_INK = "#59636e";
/** An element takes longer to read than a small outline does. */
const TRACES_IN_A_PATH = 50;

/** The figure and the groups that are open in it, each with its content so far. */
class OpenGroups {
  /** @type {{ style: number, content: string }[]} */
  open = [{ style: -1, content: "" }];

  /**
   * @param {Shape[]} shapes
   * @param {Art} art
   * @param {Item[]} earlier Items of which only the groups that they leave open are taken.
   */
  constructor(shapes, art, earlier, isTraced = false) {
    this.shapes = shapes;
    this.styles = art.styles;
    this.isTraced = isTraced;
    for (const item of earlier) {
      if (item === null) this.open.pop();
      else if (typeof item === "number") this.open.push({ style: item, content: "" });
    }
  }

  /** @param {Item[]} items */
  add(items) {
    for (const item of items) {
      if (item === null) this.close();
      else if (typeof item === "number") this.open.push({ style: item, content: "" });
      else {
        const own = this.isTraced && !item.traces_markup ? undefined : item.markup;
        const shapes = this.shapes.slice(...item.tasks);
        this.write(item.style, own ?? pathElements(shapes, this.isTraced ? TRACES_IN_A_PATH : 1));
      }
    }
    return this;
  }

  /**
   * @param {number} style
   * @param {string} content
   */
  write(style, content) {
    const attributes = this.styles[style][this.isTraced ? 1 : 0];
    if (content) this.open[this.open.length - 1].content += `<g${attributes}>${content}</g>`;
  }

  close() {
    const group = this.open.pop();
    if (group) this.write(group.style, group.content);
  }

  /**
   * Makes all that is there pale. A `veil` inside an open group would take on its effects.
   * @param {string} veil
   */
  pale(veil) {
    const [figure, ...groups] = this.open;
    figure.content += veil;
    for (const group of groups) group.content &&= `<g filter='url(#pale)'>${group.content}</g>`;
    return this;
  }

  finish() {
    while (this.open.length > 1) this.close();
    return this.open[0].content;
  }
}

/** @param {Shape[]} shapes */
function pathElements(shapes, inEach = 1) {
  let markup = "";
  for (let first = 0; first < shapes.length; first += inEach) {
    const outlines = shapes.slice(first, first + inEach).map(({ outline }) => outline);
    markup += `<path d='${outlines.join("")}'/>`;
  }
  return markup;
}

/** Makes the images of one drawing, each as a `data:` address. */
export class ArtImages {
  /**
   * @param {Scene} scene
   * @param {Shapes} figure
   * @param {Art} art
   */
  constructor(scene, figure, art) {
    this.scene = scene;
    this.figure = figure;
    this.art = art;
    this.area = `x='0' y='0' width='${figure.width}' height='${figure.height}'`;
  }

  finished() {
    return this.image(this.after([]).add(this.art.items).finish());
  }

  /**
   * What is done is pale, the step itself is in full color, and the rest is traced in gray.
   * @param {number} step
   */
  at(step) {
    const { paper, shapes } = this.figure;
    const [done, now, toCome] = this.split(step);
    const veil = `<rect ${this.area} fill='${paper}' fill-opacity='${VEIL}'/>`;
    const pale = `<filter id='pale' filterUnits='userSpaceOnUse' ${this.area}
      color-interpolation-filters='sRGB'><feFlood flood-color='${paper}' flood-opacity='${VEIL}'/>
      <feComposite in2='SourceGraphic' operator='atop'/></filter>`;
    const painted = this.after([]).add(done).pale(veil).add(now).finish();
    const traced = this.after(done.concat(now), true).add(toCome).finish();
    const width = shapes.length > 400 ? 0.6 : 1.4;
    const pen = `stroke='${TRACE_INK}' stroke-opacity='.5' stroke-width='${width}'`;
    return this.image(`${pale}${painted}<g ${pen}>${traced}</g>${this.unseen(step)}`);
  }

  /**
   * Only what the machine paints in one step.
   * @param {number} step
   */
  alone(step) {
    const [done, now] = this.split(step);
    const painted = now.filter((it) => !it || typeof it === "number" || it.tasks[1] > 0);
    return this.image(this.after(done).add(painted).finish() + this.unseen(step));
  }

  /**
   * The items before a step, in it, and after it.
   * @param {number} step
   */
  split(step) {
    const { items, starts } = this.art;
    const [start, end] = [starts[step], starts[step + 1] ?? items.length];
    return [items.slice(0, start), items.slice(start, end), items.slice(end)];
  }

  /** @param {Item[]} earlier */
  after(earlier, isTraced = false) {
    return new OpenGroups(this.figure.shapes, this.art, earlier, isTraced);
  }

  /**
   * Dotted outlines of the step's shapes that only a machine would show.
   * @param {number} step
   */
  unseen(step) {
    const { color, tasks } = this.scene.pickups[step];
    const shapes = this.figure.shapes.slice(tasks.start, tasks.end).filter((it) => it.unseen);
    const pen = `stroke='${this.scene.colors[color].fill}' stroke-width='4' stroke-dasharray='4'`;
    return `<g ${pen}>${pathElements(shapes)}</g>`;
  }

  /**
   * The definitions that `markup` needs, and those that they need.
   * @param {string} markup
   */
  definitions(markup) {
    const link = new RegExp(`url\\(#${this.art.prefix}(\\d+)\\)`, "g");
    const needed = new Set([markup]);
    for (const user of needed) {
      for (const [, place] of user.matchAll(link)) needed.add(this.art.definitions[+place] ?? "");
    }
    return [...needed].slice(1).join("");
  }

  /** @param {string} markup */
  image(markup) {
    const { width, height, paper } = this.figure;
    const svg =
      `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${width} ${height}'>` +
      `<defs>${this.definitions(markup)}</defs><rect ${this.area} fill='${paper}'/>` +
      `<g fill='none'>${markup}</g></svg>`;
    return `data:image/svg+xml,${svg.replace(/[%#\t\n\r]/g, encodeURIComponent)}`;
  }
}
