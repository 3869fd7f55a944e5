// The list of open files, each with its role, and a design with its number of copies.

import { element, note } from "../../src/picture/page/dom.js";
import type { Option } from "./choice.ts";
import { type Control, field, type Setting, setOptions } from "./controls.ts";
import { giveRole, ROLE_NAMES, remove } from "./roles.ts";
import type { Entry, Role } from "./work.ts";

/** A sidecar's role names its design, like `sidecar 3`. */
function roleOptions({ work }: Setting, entry: Entry): Option[] {
  const designs = work.jobs.filter(({ guess }) => guess.takes_colors);
  const roles = new Set<Role>([entry.role, ...entry.guess.roles, "unused"]);
  return [...roles].flatMap((role): Option[] => {
    if (role !== "sidecar") return [[role, ROLE_NAMES[role]]];
    const owners = designs.map(
      ({ id, file }): Option => [`${role} ${id}`, `Colors of ${file.name}`],
    );
    return entry.owner === null ? [[`${role} null`, ROLE_NAMES[role]], ...owners] : owners;
  });
}

function row(setting: Setting, entry: Entry): Control {
  const { work, edit, changed } = setting;
  const name = element("b");
  const select = element("select");
  select.onchange = () =>
    edit((told) => {
      const [role, owner] = select.value.split(" ");
      entry.owner = Number(owner) || null;
      giveRole(work, entry, role as Role, told);
    });
  const onclick = () =>
    edit((told) => {
      remove(work, entry);
      told.push(`${entry.file.name} was closed.`);
    });
  const close = element("button", { type: "button", onclick }, "×");
  const copies = element("input", { inputMode: "numeric", autocomplete: "off" });
  copies.oninput = () => {
    entry.copies = copies.value.trim();
    changed(true);
  };
  const copiesField = field("Copies", copies);
  const idle = note("It has no part in this job.");
  const sync = () => {
    const { file, role, owner } = entry;
    name.textContent = file.name;
    close.ariaLabel = `Remove ${file.name}`;
    select.ariaLabel = `Role of ${file.name}`;
    setOptions(select, roleOptions(setting, entry), role === "sidecar" ? `${role} ${owner}` : role);
    copies.ariaLabel = `Copies of ${file.name}`;
    copies.placeholder =
      work.jobs.length > 1 || work.flags.has("--several") ? "1" : "as many as fit";
    if (document.activeElement !== copies) copies.value = entry.copies;
    copiesField.hidden = role !== "stitches" || (!work.isHoop && work.jobs.length < 2);
    const isUsed = work.takes(role) && (role !== "sidecar" || owner !== null);
    idle.hidden = isUsed || !work.kind || role === "unused" || role === "unknown";
  };
  return {
    node: element("li", { className: "file" }, name, select, close, copiesField, idle),
    sync,
  };
}

export function files(setting: Setting): Control {
  const rows = new Map<Entry, Control>();
  const list = element("ul");
  const sync = () => {
    const { entries } = setting.work;
    for (const [entry, { node }] of rows) {
      if (!entries.includes(entry) && rows.delete(entry)) node.remove();
    }
    for (const entry of entries) {
      const control = rows.get(entry) ?? row(setting, entry);
      if (!rows.has(entry)) list.append(control.node);
      rows.set(entry, control);
      control.sync();
    }
  };
  return {
    node: element("fieldset", { className: "files" }, element("legend", {}, "Files"), list),
    sync,
  };
}
