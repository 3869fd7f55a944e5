// The work sheet, with a row to tick for each pick-up.

import { andMore, element, note, swatchAndName } from "./dom.js";
import { ownRowsTable } from "./own_rows.js";

/** @import { Pickup, Scene } from "./scene.js" */
/** @typedef {[className: string, title: string, cell: (pickup: Pickup, step: number) => (Node | string)[]]} Column */

/**
 * @param {Scene} scene
 * @returns {Column[]}
 */
function sheetColumns({ pickups, colors, tasks, words }) {
  const tick = (/** @type {number} */ step) =>
    element("input", { type: "checkbox", ariaLabel: `Step ${step + 1} is done` });
  const work = (/** @type {Pickup} */ { size, notes, tasks: { start, end } }) => [
    tasks.slice(start, end).join(", ") + andMore(size - (end - start)),
    ...notes.map(note),
  ];
  /** @type {(Column | false)[]} */
  const columns = [
    ["narrow", "Done", (_, step) => [tick(step)]],
    ["narrow", "Step", (_, step) => [`${step + 1}`]],
    pickups.some(({ slot }) => slot) && ["narrow", words.slot, ({ slot }) => [`${slot}`]],
    ["color", words.take, ({ color }) => swatchAndName(colors[color])],
    pickups.some(({ stitches }) => stitches) && [
      "narrow count",
      "Stitches",
      ({ stitches }) => [stitches?.toLocaleString("en") ?? ""],
    ],
    ["work", `${words.verb}, in this order`, work],
  ];
  return columns.filter((column) => column !== false);
}

/** @param {Scene} scene */
function stepsTable(scene) {
  const columns = sheetColumns(scene);
  const rows = scene.pickups.map((pickup, step) => {
    const cells = columns.map(([className, , cell]) =>
      element("td", { className }, ...cell(pickup, step)),
    );
    return element("tr", {}, ...cells);
  });
  const titles = columns.map(([className, title]) => element("th", { className }, title));
  const head = element("thead", {}, element("tr", {}, ...titles));
  return {
    table: element("table", { className: "steps" }, head, element("tbody", {}, ...rows)),
    rows,
  };
}

/** @param {Scene} scene */
function start({ loaded, pickups, words }) {
  if (loaded.length === 0) return "";
  const hasSlots = pickups.some(({ slot }) => slot);
  const named = loaded.map((color, at) =>
    hasSlots ? `${color} (${words.slot.toLowerCase()} ${at + 1})` : color,
  );
  return element(
    "p",
    { className: "start" },
    "Loaded at the start: ",
    element("b", {}, named.join(", ")),
  );
}

/** @param {Scene} scene */
export function workSheet(scene) {
  const { table, rows } = scene.own_rows ? ownRowsTable(scene, scene.own_rows) : stepsTable(scene);
  const node = element(
    "section",
    { className: "sheet" },
    element("h2", {}, "Work sheet", element("button", { onclick: () => print() }, "Print")),
    start(scene),
    table,
  );
  return { node, rows };
}
