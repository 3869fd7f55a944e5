// A drawing, as an image of each step. Its shapes are no elements, since there may be very many.

import { ArtImages } from "./art.js";
import { addSvg } from "./dom.js";
import { Figure } from "./figure.js";

/** @import { Art, Scene, Shape, Shapes } from "./scene.js" */

export class DrawingFigure extends Figure {
  /** The step that is asked for, and the one that is on the screen. */
  steps = { wanted: -1, shown: -1 };
  /** Paints nothing, but tells whether a point is on a path. */
  probe = document.createElement("canvas").getContext("2d");

  /**
   * @param {Scene} scene
   * @param {Shapes} figure
   * @param {Art} art
   */
  constructor(scene, figure, art) {
    super(scene);
    this.frame(figure, "art");
    this.windows = art.windows;
    this.size = { width: figure.width, height: figure.height };
    this.images = new ArtImages(scene, figure, art);
    // The finished image always stays, since printing cannot wait for one to load.
    addSvg(this.content, "image", {
      class: "finished",
      ...this.size,
      href: this.images.finished(),
    });
    this.stage = addSvg(this.content, "g", { class: "step" });
  }

  /**
   * The last shape with ink at the point, or else the last line that goes round it.
   * @override
   * @param {MouseEvent} event
   */
  taskAround(event) {
    const { x, y } = this.pointOf(event);
    const { probe, shapes } = this;
    if (!probe) return null;
    /** @param {Shape} shape */
    const isNear = ({ bounds: [left, top, width, height], stroke = 0, window }) =>
      Math.abs(x - left - width / 2) <= (width + stroke) / 2 + 1 &&
      Math.abs(y - top - height / 2) <= (height + stroke) / 2 + 1 &&
      (window === undefined || probe.isPointInPath(new Path2D(this.windows[window]), x, y));
    /** @param {Shape} shape */
    const surrounds = ({ outline, even_odd }) =>
      probe.isPointInPath(new Path2D(outline), x, y, even_odd ? "evenodd" : "nonzero");
    /** @param {Shape} shape */
    const hasInk = (shape) => {
      if (!shape.stroke) return surrounds(shape);
      probe.lineWidth = shape.stroke;
      return probe.isPointInStroke(new Path2D(shape.outline), x, y);
    };
    const near = shapes.filter(isNear);
    const found = near.findLast(hasInk) ?? near.findLast(surrounds);
    return found ? shapes.indexOf(found) : null;
  }

  /**
   * @override
   * @param {number} step
   */
  showStep(step) {
    this.steps.wanted = step;
    if (this.node.ariaBusy === "true") return;
    this.node.ariaBusy = "true";
    queueMicrotask(() => this.catchUp());
  }

  /** Each image stays until the next has loaded, and steps that pass meanwhile are not drawn. */
  async catchUp() {
    while (this.steps.shown !== this.steps.wanted) {
      const step = this.steps.wanted;
      const old = [...this.stage.children];
      const isFinished = step === this.scene.pickups.length;
      if (!isFinished) {
        const image = addSvg(this.stage, "image", { ...this.size, href: this.images.at(step) });
        await new Promise((settle) => Object.assign(image, { onload: settle, onerror: settle }));
      }
      for (const image of old) image.remove();
      this.node.classList.toggle("unfinished", !isFinished);
      this.steps.shown = step;
    }
    this.node.ariaBusy = "false";
  }
}
