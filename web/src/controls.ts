// A control for each type of choice. It writes to the work, and `sync` shows what the work holds.

import { element } from "../../src/picture/page/dom.js";
import type { Choice } from "./choices.ts";
import type { Work } from "./work.ts";

export interface Control {
  node: HTMLElement;
  sync(): void;
}

export interface Setting {
  work: Work;
  /** With `isTyping`, the run waits a moment for the rest of the value. */
  changed(isTyping?: boolean): void;
  /** Takes further designs and sidecars. */
  add(files: File[]): void;
}

type Of<Type> = Choice & { type: Type };

const OTHER = "other";

function field(label: string, input: HTMLElement, ...rest: Node[]): HTMLElement {
  input.id = `choice-${label.replace(/\W/g, "-")}`;
  const title = element("label", { htmlFor: input.id }, label);
  return element("div", { className: "field" }, title, input, ...rest);
}

function textOf({ flags }: Work, flag: string): string {
  const value = flags.get(flag);
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "string" ? value : "";
}

/** The empty text leaves the flag out. */
function setText({ work, changed }: Setting, flag: string, text: string, isTyping = false): void {
  if (text) work.flags.set(flag, text);
  else work.flags.delete(flag);
  changed(isTyping);
}

export function tick(choice: Of<"tick">, { work, changed }: Setting): Control {
  const { flag, label, value, isInverted = false } = choice;
  const input = element("input", { type: "checkbox" });
  input.onchange = () => {
    if (input.checked !== isInverted) work.flags.set(flag, value ?? true);
    else work.flags.delete(flag);
    changed();
  };
  const sync = () => {
    input.checked = work.flags.has(flag) !== isInverted;
  };
  return { node: element("label", { className: "tick" }, input, label), sync };
}

export function typed(
  { flag, label, type, empty, isList }: Of<"number" | "text">,
  setting: Setting,
): Control {
  const input = element("input", { type, placeholder: empty, min: "1", autocomplete: "off" });
  input.oninput = () => {
    const text = input.value.trim();
    if (!isList || !text) return setText(setting, flag, text, true);
    // A comma in brackets, as in rgb(0, 0, 0), parts nothing.
    const values = text.split(/,(?![^(]*\))/).map((value) => value.trim());
    setting.work.flags.set(flag, values.filter(Boolean));
    setting.changed(true);
  };
  const sync = () => {
    if (document.activeElement !== input) input.value = textOf(setting.work, flag);
  };
  return { node: field(label, input), sync };
}

export function list({ flag, label, options, other }: Of<"list">, setting: Setting): Control {
  const select = element("select", {}, ...options.map(([value, text]) => new Option(text, value)));
  const own = element("input", {
    placeholder: other ?? "",
    ariaLabel: `Other ${label.toLowerCase()}`,
  });
  if (other) select.add(new Option("Other…", OTHER));
  select.onchange = () => setText(setting, flag, select.value === OTHER ? own.value : select.value);
  own.oninput = () => setText(setting, flag, own.value.trim(), true);
  const sync = () => {
    const value = textOf(setting.work, flag);
    if (select.value !== OTHER || value !== own.value.trim()) {
      const isListed = options.some(([listed]) => listed === value);
      select.value = isListed ? value : OTHER;
      if (!isListed) own.value = value;
    }
    own.hidden = select.value !== OTHER;
  };
  return { node: field(label, select, ...(other ? [own] : [])), sync };
}

/** One of a table's sheets or columns. Its first entry says what is taken if none is chosen. */
export function tablePart({ flag, label, type }: Choice, setting: Setting): Control {
  const { work } = setting;
  const select = element("select");
  select.onchange = () => {
    // Another sheet has other columns.
    for (const other of flag === "--sheet" ? [...work.flags.keys()] : []) {
      if (/-column$|^--chain-by$/.test(other)) work.flags.delete(other);
    }
    if (flag === "--chain-by" && !select.value) work.flags.delete("--step-column");
    setText(setting, flag, select.value);
  };
  const sync = () => {
    const { table } = work;
    const chosen = textOf(work, flag);
    const names = new Set([
      ...((type === "sheet" ? table?.sheets : table?.headings) ?? []),
      chosen,
    ]);
    const found = flag === "--sheet" ? table?.sheet : table?.taken[flag.slice(2)]?.join(", ");
    const unchosen = chosen
      ? flag === "--costs-sheet" || flag === "--chain-by"
        ? "None"
        : "Automatic"
      : found
        ? `${found} (found)`
        : "None";
    if (flag === "--step-column") names.delete("none");
    const options = [...names].filter(Boolean).map((name) => new Option(name, name));
    if (flag === "--step-column") options.push(new Option("The rows’ own order", "none"));
    select.replaceChildren(new Option(unchosen, ""), ...options);
    select.value = chosen;
  };
  return { node: field(label, select), sync };
}

/** A button that opens the file chooser. */
export function picker(
  text: string,
  accept: string,
  take: (files: File[]) => void,
  multiple = false,
) {
  const input = element("input", { type: "file", accept, multiple, className: "unseen" });
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  return { input, node: element("label", { className: "button" }, text, input) };
}

/** A name, with a button that takes it away. */
export function removable(name: string, onclick: () => void): HTMLElement {
  const button = element("button", { type: "button", ariaLabel: `Remove ${name}`, onclick }, "×");
  return element("p", { className: "removable" }, element("span", {}, name), button);
}

export function file({ flag, label, accept }: Of<"file">, setting: Setting): Control {
  const { work, changed } = setting;
  const { input, node } = picker("Choose…", accept, ([chosen]) => {
    work.flags.set(flag, chosen);
    changed();
  });
  const held = element("div");
  const sync = () => {
    const chosen = work.flags.get(flag);
    held.replaceChildren(
      chosen instanceof File ? removable(chosen.name, () => setText(setting, flag, "")) : "",
    );
  };
  input.ariaLabel = label;
  return { node: element("div", { className: "field" }, label, node, held), sync };
}

export function designs({ label }: Choice, { work, changed, add }: Setting): Control {
  const { input, node } = picker("Add…", "", add, true);
  const held = element("div");
  const remove = (design: File) => () => {
    work.inputs.splice(work.inputs.indexOf(design), 1);
    work.threads.delete(design);
    changed();
  };
  const sync = () =>
    held.replaceChildren(
      ...work.inputs.slice(1).map((design) => removable(design.name, remove(design))),
    );
  input.ariaLabel = label;
  return { node: element("div", { className: "field" }, label, node, held), sync };
}
