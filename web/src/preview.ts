// The first rows of a table, in which the user points at the row of headings and at each column.

import { element } from "../../src/picture/page/dom.js";
import type { Control, Setting } from "./controls.ts";
import type { Preview, Table } from "./protocol.ts";
import { COLOR_COLUMN, COLUMNS } from "./table_choices.ts";
import type { Work } from "./work.ts";

const ROLES = [COLOR_COLUMN, ...COLUMNS];
/** These can be told that there is no such column. */
const OPTIONAL = ["--after-column", "--step-column"];

function flagOf({ taken }: Table, heading: string): string {
  return ROLES.find(({ flag }) => taken[flag.slice(2)]?.includes(heading))?.flag ?? "";
}

function useColumn(work: Work, table: Table, heading: string, flag: string): void {
  const old = flagOf(table, heading);
  const others = (own: string) => (table.taken[own.slice(2)] ?? []).filter((it) => it !== heading);
  if (old) work.set(old, OPTIONAL.includes(old) && others(old).length === 0 ? "none" : others(old));
  if (flag) work.set(flag, flag === "--after-column" ? [...others(flag), heading] : heading);
  if (!work.flags.has("--chain-by")) work.flags.delete("--step-column");
}

function roleSelect({ work, changed }: Setting, table: Table, heading: string, place: number) {
  const roles = ROLES.filter(({ fits }) => fits?.(work) ?? true);
  const options = roles.map(({ flag, label }) => new Option(label, flag));
  const select = element(
    "select",
    { ariaLabel: `Use of the column ${heading}` },
    new Option("–", ""),
    ...options,
  );
  select.value = flagOf(table, heading);
  select.className = select.value ? "taken" : "";
  select.dataset.place = `column ${place}`;
  select.onchange = () => {
    useColumn(work, table, heading, select.value);
    changed();
  };
  return select;
}

function grid(setting: Setting, table: Table, { rows, header_row }: Preview): HTMLElement {
  const width = Math.max(table.headings.length, ...rows.map(([, cells]) => cells.length));
  const columns = Array.from({ length: Math.min(width, 100) }, (_, place) => place);
  const roles = columns.map((place) => {
    const heading = table.headings[place];
    return element("td", {}, heading ? roleSelect(setting, table, heading, place) : "");
  });
  const body = rows.map(([number, cells]) => {
    const isHeader = number === header_row;
    const ariaLabel = `Row ${number} holds the headings`;
    const radio = element("input", {
      type: "radio",
      name: "headings",
      checked: isHeader,
      ariaLabel,
    });
    radio.dataset.place = `row ${number}`;
    radio.onchange = () => {
      for (const { flag } of ROLES) setting.work.flags.delete(flag);
      setting.work.set("--header-row", `${number}`);
      setting.changed();
    };
    const own = columns.map((place) =>
      element(isHeader && cells[place] ? "th" : "td", {}, cells[place] ?? ""),
    );
    const className = isHeader ? "header" : number < header_row ? "above" : "";
    return element("tr", { className }, element("td", {}, radio), ...own);
  });
  const top = element("tr", {}, element("td", { className: "note" }, "Headings"), ...roles);
  return element("table", {}, element("tbody", {}, top, ...body));
}

export function preview(setting: Setting): Control {
  const node = element("section", {
    className: "preview",
    ariaLabel: "The first rows of your table",
  });
  let shown: Table | null = null;
  const sync = () => {
    const { table, kind } = setting.work;
    node.hidden = !table?.preview || kind !== "csv";
    if (table === shown || !table?.preview) return;
    shown = table;
    const { activeElement } = document;
    const place = node.contains(activeElement) && activeElement?.getAttribute("data-place");
    node.replaceChildren(grid(setting, table, table.preview));
    if (place) node.querySelector<HTMLElement>(`[data-place="${place}"]`)?.focus();
  };
  return { node, sync };
}
