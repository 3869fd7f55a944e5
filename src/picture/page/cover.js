// The cover page of an order: its hoops, how often to sew each, and all the threads to fetch.

import { element, note } from "./dom.js";
import { stitchPicture } from "./stitch_pictures.js";
import { factList, sheetTitle, sheetWarning, threadsToFetch, tickBox } from "./stitch_sheet.js";

/** @import { Scene } from "./scene.js" */
/** @import { Spool } from "./stitch_sheet.js" */

/**
 * The data that `cover.rs` writes.
 * @typedef {object} CoverRow
 * @property {string} file
 * @property {number} times
 * @property {string} designs
 * @property {number} steps
 * @property {number} stops
 * @property {string} time
 * @property {number | null} scene
 */

/**
 * @typedef {object} Cover
 * @property {string} title
 * @property {string | null} warning
 * @property {string} summary
 * @property {[title: string, value: string][]} facts
 * @property {CoverRow[]} hoops
 * @property {Spool[]} threads
 */

/** A hoop that is sewn more often than this has one box to tick, and not one for each time. */
const MOST_TICKS = 12;
const COVER_TITLES = ["", "File", "Sew", "Designs", "Steps", "Stops", "Time each", "Done"];

/**
 * @param {CoverRow} hoop
 * @param {Scene[]} scenes
 * @param {(scene: number) => void} open
 */
function coverRow({ file, times, designs, steps, stops, time, scene }, scenes, open) {
  const ticks = Array.from({ length: times > MOST_TICKS ? 1 : times }, (_, turn) =>
    tickBox(`Hoop ${turn + 1} of ${file} is done`),
  );
  const name =
    scene === null
      ? [file, note("It has no sheet here.")]
      : [element("button", { onclick: () => open(scene) }, file)];
  const cells = [
    scene === null ? [] : [stitchPicture(scenes[scene])],
    name,
    [element("b", {}, `${times} ×`)],
    [designs],
    [`${steps}`],
    [`${stops}`],
    [time],
    ticks,
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)));
}

/**
 * @param {Cover} cover
 * @param {Scene[]} scenes
 * @param {(scene: number) => void} open Shows one of the scenes.
 */
export function coverPage({ title, warning, summary, facts, hoops, threads }, scenes, open) {
  const titles = COVER_TITLES.map((text) => element("th", {}, text));
  const rows = hoops.map((hoop) => coverRow(hoop, scenes, open));
  const head = element("thead", {}, element("tr", {}, ...titles));
  const sheet = element(
    "section",
    { className: "sheet sewing" },
    sheetWarning(warning),
    sheetTitle(`${title}: the whole order`),
    element("p", {}, summary),
    factList(facts),
    threadsToFetch(threads),
    element("table", {}, head, element("tbody", {}, ...rows)),
  );
  return element("article", { className: "plan cover" }, sheet);
}
