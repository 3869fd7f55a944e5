// The sheet to sew a stitch file from: what to fetch, each step with its picture, and every stop.

import { div, element, note, swatchAndName } from "./dom.js";
import { stitchPicture } from "./stitch_pictures.js";

/** @import { Scene } from "./scene.js" */

/**
 * The data that `stitch_sheet.rs` writes.
 * @typedef {{ name: string, brand: string, fill: string }} Spool
 * @typedef {{ title: string, cones: { needle: number, off: string | null, on: string }[] }} Pause
 * @typedef {object} StitchSheet
 * @property {string} file
 * @property {number | null} times
 * @property {string | null} warning
 * @property {[title: string, value: string][]} facts
 * @property {Spool[]} threads
 * @property {Pause | null} start
 * @property {(number | null)[] | null} needles For each step of the file, with those that only stop.
 * @property {(Pause | null)[]} stops What to do after each step.
 * @property {string[]} notes
 */

/** @param {Spool} spool */
function spoolName({ name, fill }) {
  return swatchAndName({ label: name, fill, ink: "", pale: false });
}

/** @param {string} label */
export function tickBox(label) {
  return element("input", { type: "checkbox", ariaLabel: label });
}

/** @param {string | null} warning */
export function sheetWarning(warning) {
  if (!warning) return "";
  return element("p", { className: "alarm" }, element("b", {}, "Set the stops by hand. "), warning);
}

/** @param {...(Node | string)} title */
export function sheetTitle(...title) {
  return element("h2", {}, ...title, element("button", { onclick: () => print() }, "Print"));
}

/** @param {[string, string][]} facts */
export function factList(facts) {
  const parts = facts.flatMap(([title, value]) => [
    element("dt", {}, title),
    element("dd", {}, value),
  ]);
  return element("dl", {}, ...parts);
}

/** @param {Spool[]} threads */
export function threadsToFetch(threads) {
  const item = (/** @type {Spool} */ spool) =>
    element("li", {}, ...spoolName(spool), " ", element("small", {}, spool.brand));
  return div(
    "fetch",
    element("h3", {}, `Different threads to fetch: ${threads.length}`),
    element("ul", {}, ...threads.map(item)),
  );
}

/**
 * @param {Pause} pause
 * @param {Spool[]} threads
 */
function pauseBand({ title, cones }, threads) {
  const named = (/** @type {string} */ name) => {
    const spool = threads.find((thread) => thread.name === name);
    return spool ? spoolName(spool) : [name];
  };
  const items = cones.map(({ needle, off, on }) => {
    const [place, thread] = [element("b", {}, `Needle ${needle}`), element("b", {}, ...named(on))];
    const change = off ? [...named(off), " off, ", thread, " on"] : [thread];
    return element("li", {}, place, element("span", {}, ...change));
  });
  const className = cones.some(({ off }) => off) ? "" : "short";
  return div("pause", element("h3", {}, title), element("ul", { className }, ...items));
}

/** @param {(number | null)[]} needles */
function needleOrder(needles) {
  const row = element("b", {}, needles.map((needle) => needle ?? "stop").join(", "));
  const lead = `Needles to set for the machine's ${needles.length} steps: `;
  return element("p", { className: "needles" }, lead, row);
}

/**
 * @param {Scene} scene
 * @param {number} step
 */
function stepCard(scene, step) {
  const { color, slot, stitches } = scene.pickups[step];
  const words = div(
    "",
    element("h3", {}, tickBox(`Step ${step + 1} is done`), `Step ${step + 1}`),
    slot ? element("p", {}, element("b", {}, `Needle ${slot}`)) : "",
    element("p", { className: "color" }, ...swatchAndName(scene.colors[color])),
    element(
      "p",
      { className: "note" },
      element("span", { className: "count" }, (stitches ?? 0).toLocaleString("en")),
      stitches === 1 ? " stitch" : " stitches",
    ),
  );
  return div("step", stitchPicture(scene, step), words);
}

/**
 * @param {Scene} scene
 * @param {StitchSheet} sheet
 */
export function sewingSheet(scene, sheet) {
  const { file, times, warning, facts, threads, start, needles, stops, notes } = sheet;
  const rows = scene.pickups.map((_, step) => stepCard(scene, step));
  const steps = rows.flatMap((card, step) => {
    const stop = stops[step];
    return stop ? [card, pauseBand(stop, threads)] : [card];
  });
  const often = times === null ? "" : `: sew it ${times === 1 ? "once" : `${times} times`}`;
  const node = element(
    "section",
    { className: "sheet sewing" },
    sheetWarning(warning),
    sheetTitle(file || "Sewing sheet", often),
    div("overview", div("", factList(facts), threadsToFetch(threads)), stitchPicture(scene)),
    start ? pauseBand(start, threads) : "",
    needles ? needleOrder(needles) : "",
    ...notes.map(note),
    div("cards", ...steps),
  );
  return { node, rows };
}
