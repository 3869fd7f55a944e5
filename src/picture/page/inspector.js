// Answers the pointer with a task's rules, and a button with its reason.
//
// The answer is a card that floats over the page. So it is always in view, and nothing moves from
// under a finger when it appears.

import { andMore, element, swatchAndName } from "./dom.js";

/** @import { Figure, Mark } from "./figure.js" */
/** @import { Reason, Scene, Why } from "./scene.js" */

export const MOST_NAMED = 200;

export class Inspector {
  card = element("div", { className: "detail", role: "status", hidden: true });
  /**
   * A task that was clicked, or a reason that was chosen. It stays when the pointer leaves.
   * @type {number | Reason | null}
   */
  pinned = null;
  /** @type {number | Reason | null} */
  shown = null;
  /** @type {Map<Reason, HTMLButtonElement>} */
  buttons = new Map();

  /**
   * @param {Scene} scene
   * @param {Figure} figure
   */
  constructor(scene, figure) {
    this.scene = scene;
    this.figure = figure;
  }

  /**
   * Answers for the elements in `area` that have a `data-task`.
   * @param {HTMLElement} area
   */
  watch(area) {
    const taskOf = (/** @type {Event} */ event) => {
      const holder = event.target instanceof Element && event.target.closest("[data-task]");
      if (holder) return Number(holder.getAttribute("data-task"));
      const isOnFigure = area === this.figure.node && event instanceof MouseEvent;
      return isOnFigure ? this.figure.taskAround(event) : null;
    };
    area.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.show(taskOf(event) ?? this.pinned);
    });
    area.addEventListener("pointerleave", () => this.show(this.pinned));
    area.addEventListener("click", (event) => {
      this.toggle(taskOf(event));
      if (event.target instanceof Element) this.uncover(event.target);
    });
  }

  /** @param {number | Reason | null} subject */
  toggle(subject) {
    this.pinned = subject === this.pinned ? null : subject;
    for (const [reason, button] of this.buttons) button.ariaPressed = `${reason === this.pinned}`;
    this.show(this.pinned);
  }

  /**
   * Scrolls the page until the card no longer covers `target`, as far as its top stays in view.
   * @param {Element} target
   */
  uncover(target) {
    const [card, box] = [this.card.getBoundingClientRect(), target.getBoundingClientRect()];
    if (this.card.hidden || box.right < card.left) return;
    scrollBy(0, Math.max(0, Math.min(box.bottom + 8 - card.top, box.top)));
  }

  /** @param {number | Reason | null} subject */
  show(subject) {
    this.card.classList.toggle("pinned", subject === this.pinned);
    if (subject === this.shown) return;
    this.shown = subject;
    this.card.hidden = subject === null;
    const onclick = () => this.toggle(null);
    this.card.replaceChildren(element("button", { ariaLabel: "Close", onclick }, "×"));
    if (subject === null) this.figure.mark([]);
    else if (typeof subject === "number") this.showRules(subject);
    else this.showReason(subject);
  }

  /** @param {number} task */
  showRules(task) {
    const { pickups, colors, tasks, rules, words } = this.scene;
    const step = pickups.findIndex((pickup) => task < pickup.tasks.end);
    const name = element("b", {}, /^\d+$/.test(tasks[task]) ? `Task ${tasks[task]}` : tasks[task]);
    const place = `, ${words.pickup.toLowerCase()} ${step + 1}, `;
    this.card.append(element("p", {}, name, place, ...swatchAndName(colors[pickups[step].color])));
    /** @type {Mark[]} */
    const marks = [];
    const sides = [
      { className: "before", title: "Waits for: ", own: 1, other: 0 },
      { className: "after", title: "Waiting for it: ", own: 0, other: 1 },
    ];
    for (const { className, title, own, other } of sides) {
      const found = rules.filter((rule) => rule[own] === task);
      const named = found.slice(0, MOST_NAMED);
      const names = named.map(
        (rule) => tasks[rule[other]] + (rule[2] ? ` (${words.strictly})` : ""),
      );
      const list = (names.join(", ") || "nothing") + andMore(found.length - named.length);
      this.card.append(element("p", {}, element("b", { className }, title), list));
      for (const rule of named) marks.push([className, rule[other]], [className, rule[0], rule[1]]);
    }
    this.figure.mark([...marks, ["pointed", task]]);
  }

  /** @param {Reason} reason */
  showReason([claim, words, chains]) {
    const lines = words.split("\n").map((line) => element("p", {}, line));
    this.card.append(element("p", {}, element("b", {}, claim)), ...lines);
    /** @type {Mark[]} */
    const links = [...new Set(chains.flat())].map((task) => ["link", task]);
    for (const tasks of chains) {
      for (let next = 1; next < tasks.length; next++) {
        links.push(["link", tasks[next - 1], tasks[next]]);
      }
    }
    this.figure.mark(links);
  }

  /**
   * The section on why no plan is better, with a button for each reason.
   * @param {Why} why
   */
  explain({ opening, reasons, closing }) {
    for (const reason of reasons) {
      const [claim, , chains] = reason;
      const onclick = () => {
        this.toggle(reason);
        if (this.pinned !== reason) return;
        this.figure.reveal(chains[0][0]);
        this.figure.node.scrollIntoView({ block: "nearest" });
        this.uncover(this.figure.node);
      };
      this.buttons.set(reason, element("button", { ariaPressed: "false", onclick }, claim));
    }
    return element(
      "section",
      { className: "why" },
      element("h2", {}, "Why not fewer?"),
      element("p", {}, opening),
      element("p", { className: "chips" }, ...this.buttons.values()),
      element("p", {}, closing.join(" ")),
    );
  }
}
