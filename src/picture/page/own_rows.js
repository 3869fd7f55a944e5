// A planner's work sheet: the user's own rows, with each changeover before the first row of its step.

import { andMore, element, note, swatchAndName } from "./dom.js";

/** @import { OwnRows, Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {OwnRows} own
 */
export function ownRowsTable({ pickups, colors, tasks, words }, own) {
  const { headings, cells, changeovers, total, end } = own;
  const hasSlots = pickups.some(({ slot }) => slot);
  /**
   * @param {"td" | "th"} tag
   * @param {Record<"done" | "step" | "color" | "slot" | "cost", (Node | string)[]>} ours
   * @param {(Node | string)[]} theirs
   */
  const row = (tag, { done, step, color, slot, cost }, theirs) =>
    element(
      "tr",
      {},
      element(tag, { className: "narrow" }, ...done),
      element(tag, { className: "narrow" }, ...step),
      element(tag, { className: "change" }, ...color),
      hasSlots ? element(tag, { className: "narrow" }, ...slot) : "",
      changeovers ? element(tag, { className: "narrow count" }, ...cost) : "",
      ...headings.map((_, column) => element(tag, {}, theirs[column] ?? "")),
    );
  const blank = { done: [], step: [], color: [], slot: [], cost: [] };

  const rows = pickups.map(({ color, slot, size, notes, tasks: { start, end } }, step) => {
    const change = {
      step: [`${step + 1}`],
      // The first note restates the color and the cost, unless it says which slot to empty.
      color: [...swatchAndName(colors[color]), ...(hasSlots ? [note(notes[0])] : [])],
      slot: [`${slot}`],
      cost: [changeovers?.[step] ?? ""],
    };
    const body = element("tbody");
    if (size === 0) body.append(row("td", { ...blank, ...change }, ["no work"]));
    for (let task = start; task < end; task++) {
      const tick = element("input", { type: "checkbox", ariaLabel: `${tasks[task]} is done` });
      body.append(
        row("td", { ...blank, ...(task === start && change), done: [tick] }, cells[task]),
      );
    }
    if (size > end - start) body.append(row("td", blank, [andMore(size - (end - start))]));
    return body;
  });
  const titles = {
    done: ["Done"],
    step: ["Step"],
    color: [words.take],
    slot: [words.slot],
    cost: ["Changeover"],
  };
  const foot = [
    end ? row("td", { ...blank, step: ["End"], color: [end[0]], cost: [end[1] ?? ""] }, []) : "",
    total ? row("td", { ...blank, step: ["Total"], cost: [total] }, []) : "",
  ];
  const head = element("thead", {}, row("th", titles, headings));
  const table = element(
    "table",
    {},
    head,
    ...rows,
    element("tbody", { className: "total" }, ...foot),
  );
  const frame = {
    className: "own-rows",
    tabIndex: 0,
    role: "region",
    ariaLabel: "The rows in order",
  };
  return { table: element("div", frame, table), rows };
}
