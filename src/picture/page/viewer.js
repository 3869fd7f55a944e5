// Shows one of several plans at a time, and steps it by the keyboard. Printing shows them all.

import { coverPage } from "./cover.js";
import { div, element, note } from "./dom.js";
import { Player } from "./player.js";

/** @import { Scenes } from "./scene.js" */

/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Viewer {
  /** @param {Scenes} data */
  constructor({ headings, note: leftOut, scenes, cover }) {
    this.players = scenes.map((scene, place) => new Player(scene, headings[place]));
    const plans = this.players.map((player) => player.node);
    const open = (/** @type {number} */ scene) => {
      this.chooser.selectedIndex = scene + 1;
      this.chooser.dispatchEvent(new Event("change"));
      this.chooser.focus();
    };
    /** What the chooser names: an order's cover, and then the plans. */
    this.pages = cover ? [coverPage(cover, scenes, open), ...plans] : plans;
    const names = cover ? [`${cover.title}: the whole order`, ...headings] : headings;
    /** @type {HTMLSelectElement} */
    this.chooser = element(
      "select",
      { ariaLabel: "Which plan to show", autocomplete: "off", onchange: () => this.choose() },
      ...names.map((name) => element("option", {}, name)),
    );
    const hidden = names.length < 2 && !leftOut;
    const nav = element("nav", { hidden }, this.chooser, leftOut ? note(leftOut) : "");
    this.node = div("viewer", nav, ...this.pages);
    this.choose();
  }

  /** Shows the plan that the chooser names. */
  choose() {
    for (const player of this.players) player.pause();
    this.pages.forEach((page, place) => {
      page.classList.toggle("shown", place === this.chooser.selectedIndex);
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const shown = this.pages.at(this.chooser.selectedIndex);
    const [player, move] = [this.players.find(({ node }) => node === shown), MOVES[event.key]];
    if (event.key === "Escape") player?.inspector.toggle(null);
    const fields = "select, textarea, input:not([type=checkbox])";
    const isInField = event.target instanceof Element && event.target.matches(fields);
    if (!player || !move || isInField || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    player.go(player.step + move);
  }
}
