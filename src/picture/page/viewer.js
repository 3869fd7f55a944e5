// Shows one of several plans at a time, and steps it by the keyboard. Printing shows them all.

import { div, element, note } from "./dom.js";
import { Player } from "./player.js";

/** @import { Scenes } from "./scene.js" */

/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Viewer {
  /** @param {Scenes} data */
  constructor({ headings, note: leftOut, scenes }) {
    this.players = scenes.map((scene, place) => new Player(scene, headings[place]));
    this.chooser = element(
      "select",
      { ariaLabel: "Which plan to show", autocomplete: "off", onchange: () => this.choose() },
      ...headings.map((heading) => element("option", {}, heading)),
    );
    const hidden = scenes.length < 2 && !leftOut;
    const nav = element("nav", { hidden }, this.chooser, leftOut ? note(leftOut) : "");
    const plans = this.players.map((player) => player.node);
    this.node = div("viewer", nav, ...plans);
    this.choose();
  }

  /** Shows the plan that the chooser names. */
  choose() {
    this.players.forEach((player, place) => {
      player.pause();
      player.node.classList.toggle("shown", place === this.chooser.selectedIndex);
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [player, move] = [this.players.at(this.chooser.selectedIndex), MOVES[event.key]];
    if (event.key === "Escape") player?.inspector.toggle(null);
    const fields = "select, textarea, input:not([type=checkbox])";
    const isInField = event.target instanceof Element && event.target.matches(fields);
    if (!player || !move || isInField || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    player.go(player.step + move);
  }
}
