// A drawing: an image of how it looks, under unpainted outlines that answer the pointer.

import { ArtImages } from "./art.js";
import { addSvg } from "./dom.js";
import { ShapesFigure } from "./shapes.js";

/** @import { Art, Scene, Shapes } from "./scene.js" */

export class DrawingFigure extends ShapesFigure {
  /** The step that is asked for, and the one that is on the screen. */
  steps = { wanted: -1, shown: -1 };

  /**
   * @param {Scene} scene
   * @param {Shapes} figure
   * @param {Art} art
   */
  constructor(scene, figure, art) {
    super(scene, figure);
    this.node.classList.replace("drawing", "art");
    this.size = { width: figure.width, height: figure.height };
    this.images = new ArtImages(scene, figure, art);
    // The finished image always stays, since printing cannot wait for one to load.
    addSvg(this.root, "image", { class: "finished", ...this.size, href: this.images.finished() });
    this.stage = addSvg(this.root, "g", { class: "step" });
    this.root.append(this.content, this.marks);
    figure.shapes.forEach(({ window }, task) => {
      if (window === undefined) return;
      this.tasks[task].style.clipPath = `path("${art.windows[window]}") view-box`;
    });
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
