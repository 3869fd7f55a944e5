// Steps through one scene. The position after the last pick-up shows the finished work.

import { ColumnsFigure, MOST_ARROWS } from "./columns.js";
import { andMore, div, element, note, swatchAndName } from "./dom.js";
import { Inspector, MOST_NAMED } from "./inspector.js";
import { savingTiles } from "./saving.js";
import { ShapesFigure } from "./shapes.js";
import { workSheet } from "./sheet.js";
import { sewingSheet } from "./stitch_sheet.js";

/** @import { Scene } from "./scene.js" */

export class Player {
  step = 0;
  /** @type {number | undefined} */
  timer;
  back = element("button", { className: "back", ariaLabel: "Previous step" }, "←");
  next = element("button", { className: "next", ariaLabel: "Next step" }, "→");
  playButton = element("button", { className: "play" }, "Play");
  slider = element("input", { type: "range", min: "1", ariaLabel: "Step", autocomplete: "off" });
  status = element("p", { className: "status", ariaLive: "polite" });
  title = element("h2");
  list = div("tasks chips");

  /**
   * @param {Scene} scene
   * @param {string} heading
   */
  constructor(scene, heading) {
    this.scene = scene;
    this.end = scene.pickups.length;
    this.figure = scene.figure ? new ShapesFigure(scene, scene.figure) : new ColumnsFigure(scene);
    this.inspector = new Inspector(scene, this.figure);
    this.sheet = scene.stitch_sheet ? sewingSheet(scene, scene.stitch_sheet) : workSheet(scene);
    this.node = this.layOut(heading);
    this.listen();
    this.show(0);
  }

  /** @param {string} heading */
  layOut(heading) {
    const { scene, back, playButton, next, slider, status, inspector } = this;
    const notes = [...scene.notes];
    if (!scene.figure && scene.rules.length > MOST_ARROWS) {
      notes.push("Summary: arrows are drawn only for the task that you point at.");
    }
    const controls = div("controls", back, playButton, next, slider, status);
    const advice = note(
      "Point at a task, or tap it, to see what it waits for and what waits for it.",
    );
    const current = element("section", { className: "current" }, this.title, this.list, advice);
    const summaries = div("notes", ...notes.map(note));
    return element(
      "article",
      { className: this.end ? "plan" : "plan empty" },
      element("h1", {}, heading),
      div("stage", savingTiles(scene), this.figure.node, controls, summaries),
      element("aside", {}, current, scene.why ? inspector.explain(scene.why) : ""),
      this.sheet.node,
      inspector.card,
    );
  }

  listen() {
    this.slider.max = `${this.end + 1}`;
    this.slider.oninput = () => this.go(this.slider.valueAsNumber - 1);
    this.back.onclick = () => this.go(this.step - 1);
    this.next.onclick = () => this.go(this.step + 1);
    this.playButton.onclick = () => (this.timer ? this.pause() : this.play());
    this.inspector.watch(this.figure.node);
    this.inspector.watch(this.list);
    this.node.addEventListener("click", ({ target }) => {
      const holder = target instanceof Element && target.closest("[data-step]");
      if (holder) this.go(Number(holder.getAttribute("data-step")));
    });
  }

  /** @param {number} step */
  go(step) {
    this.pause();
    this.show(step);
  }

  play() {
    if (this.step === this.end) this.show(0);
    this.playButton.textContent = "Pause";
    const advance = () => {
      this.show(this.step + 1);
      if (this.step === this.end) this.pause();
    };
    this.timer = setInterval(advance, Math.max(60, Math.min(900, 30_000 / this.end)));
  }

  pause() {
    clearInterval(this.timer);
    this.timer = undefined;
    this.playButton.textContent = "Play";
  }

  /** @param {number} wanted */
  show(wanted) {
    const step = Math.max(0, Math.min(this.end, wanted));
    // Only the pick-ups between the old step and the new one change their look.
    const [low, high] = [Math.min(step, this.step), Math.max(step, this.step)];
    this.scene.pickups.slice(low, high + 1).forEach(({ tasks }, offset) => {
      for (const task of this.figure.tasks.slice(tasks.start, tasks.end)) {
        task.classList.toggle("done", low + offset < step);
        task.classList.toggle("now", low + offset === step);
      }
      this.sheet.rows[low + offset].classList.toggle("now", low + offset === step);
    });
    this.step = step;
    this.figure.node.classList.toggle("stepping", step < this.end);
    this.slider.value = `${step + 1}`;
    this.back.ariaDisabled = `${step === 0}`;
    this.next.ariaDisabled = `${step === this.end}`;
    const hadFocus = this.list.contains(document.activeElement);
    if (step < this.end) this.describePickup();
    else this.describeFinished();
    if (hadFocus) this.list.querySelector("button")?.focus({ preventScroll: true });
  }

  describePickup() {
    const { pickups, colors, tasks, count, words } = this.scene;
    const { color, size, notes, tasks: range } = pickups[this.step];
    const place = `${words.pickup} ${this.step + 1} of ${count}: `;
    this.status.replaceChildren(place, ...swatchAndName(colors[color]));
    this.title.textContent = `${words.verb} now`;
    const named = tasks.slice(range.start, Math.min(range.end, range.start + MOST_NAMED));
    const buttons = named.map((name, offset) => {
      const button = element("button", {}, name);
      button.dataset.task = `${range.start + offset}`;
      return button;
    });
    this.list.replaceChildren(...buttons, andMore(size - named.length), ...notes.map(note));
    this.figure.reveal(range.start);
  }

  describeFinished() {
    const { pickups, colors, count } = this.scene;
    this.status.replaceChildren("Finished");
    this.title.textContent = "The order";
    const buttons = pickups.slice(0, MOST_NAMED).map(({ color }, step) => {
      const button = element("button", {}, `${step + 1} `, ...swatchAndName(colors[color]));
      button.dataset.step = `${step}`;
      return button;
    });
    this.list.replaceChildren(...buttons, andMore(count - buttons.length));
  }
}
