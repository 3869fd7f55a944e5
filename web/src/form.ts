// The panel of choices. It is built once for a kind of file, so that typing and focus outlast a run.

import { div, element, note } from "../../src/picture/page/dom.js";
import type { Choice, Group } from "./choice.ts";
import { choicesFor, groupsFor } from "./choices.ts";
import type { Control, Setting } from "./controls.ts";
import * as controls from "./controls.ts";
import { files } from "./files.ts";
import { preview } from "./preview.ts";
import { threads } from "./threads.ts";
import type { Work } from "./work.ts";

export interface Form {
  /** The choices beside the picture, and what is asked above it. */
  side: HTMLElement;
  top: HTMLElement;
  sync(): void;
}

function controlFor(choice: Choice, setting: Setting): Control {
  switch (choice.type) {
    case "tick":
      return controls.tick(choice, setting);
    case "number":
    case "text":
      return controls.typed(choice, setting);
    case "texts":
      return controls.texts(choice, setting);
    case "list":
      return controls.list(choice, setting);
    case "lists":
      return controls.lists(choice, setting);
    case "file":
      return controls.file(choice, setting);
    case "sheet":
      return controls.sheet(choice, setting);
    case "column":
      return controls.column(choice, setting);
  }
}

/** A choice that is in use or is named by a message is shown, unless it has another place that is. */
function isShown(choice: Choice, work: Work): boolean {
  const fits = (own: Choice) => own.fits?.(work) ?? true;
  const hasPlace = choicesFor(work.kind).some((other) => other.flag === choice.flag && fits(other));
  const isInUse = work.flags.has(choice.flag) && (work.isHoop || work.kind !== "stitches");
  return fits(choice) || (!hasPlace && (isInUse || work.named.has(choice.flag)));
}

function row(choice: Choice, setting: Setting): Control {
  const control = controlFor(choice, setting);
  const node = div("choice", control.node, choice.help ? note(choice.help) : "");
  node.dataset.flag = choice.flag;
  const sync = () => {
    node.hidden = !isShown(choice, setting.work);
    if (!node.hidden) control.sync();
  };
  return { node, sync };
}

function group({ title, choices, standing }: Group, setting: Setting): Control {
  const rows = choices.map((choice) => row(choice, setting));
  const node =
    standing === "folded"
      ? element("details", {}, element("summary", {}, title))
      : element("fieldset", { className: standing ?? "" }, element("legend", {}, title));
  node.append(...rows.map((row) => row.node));
  let wanted = "";
  const sync = () => {
    for (const row of rows) row.sync();
    node.hidden = rows.every((row) => row.node.hidden);
    // It opens when one of its choices is newly set or named, and otherwise stays as the user left it.
    const { flags, named } = setting.work;
    const active = choices.filter(
      ({ flag }, at) => !rows[at].node.hidden && (flags.has(flag) || named.has(flag)),
    );
    const now = active.map(({ flag }) => flag).join();
    if (now && now !== wanted && node instanceof HTMLDetailsElement) node.open = true;
    wanted = now;
  };
  return { node, sync };
}

export function form(setting: Setting): Form {
  const groups = groupsFor(setting.work.kind);
  const side = groups.map((each) => group(each, setting));
  side.splice(groups.at(0)?.standing === "main" ? 1 : 0, 0, files(setting));
  const top = [threads(setting), preview(setting)];
  const node = element("form", { ariaLabel: "Choices" }, ...side.map((part) => part.node));
  node.onsubmit = (event) => event.preventDefault();
  const sync = () => {
    for (const part of [...side, ...top]) part.sync();
  };
  return { side: node, top: div("asked", ...top.map((part) => part.node)), sync };
}
