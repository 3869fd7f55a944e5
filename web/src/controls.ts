// A control for each type of choice. It writes to the work, and `sync` shows what the work holds.

import { element } from "../../src/picture/page/dom.js";
import type { Choice, Option as Offered } from "./choice.ts";
import { followHeadings } from "./roles.ts";
import type { Role, Work } from "./work.ts";

export interface Control {
  node: HTMLElement;
  sync(): void;
}

export interface Setting {
  work: Work;
  /** With `isTyping`, the run waits a moment for the rest of the value. */
  changed(isTyping?: boolean): void;
  /** Makes a change that the user can undo, and shows what it adds to `told`. */
  edit(change: (told: string[]) => void): void;
  /** Takes files for this role. */
  add(files: File[], role: Role): void;
}

type Of<Type> = Choice & { type: Type };

const OTHER = "other";
let lastId = 0;

export function field(label: string, input: HTMLElement, ...rest: Node[]): HTMLElement {
  input.id = `choice-${++lastId}`;
  const title = element("label", { htmlFor: input.id }, label);
  return element("div", { className: "field" }, title, input, ...rest);
}

/** Leaves a list alone if it has these options already, since it may be open. */
export function setOptions(select: HTMLSelectElement, options: Offered[], value: string): void {
  const shown = [...select.options].map((option) => [option.value, option.label]);
  if (JSON.stringify(shown) !== JSON.stringify(options)) {
    select.replaceChildren(
      ...options.map(([value, label]) => element("option", { value, label }, label)),
    );
  }
  select.value = value;
}

function setText({ work, changed }: Setting, flag: string, text: string, isTyping = false): void {
  work.set(flag, text);
  changed(isTyping);
}

export function tick(choice: Of<"tick">, { work, changed }: Setting): Control {
  const { flag, label, value, isInverted = false } = choice;
  const input = element("input", { type: "checkbox" });
  input.onchange = () => {
    work.set(flag, input.checked === isInverted ? "" : (value ?? true));
    changed();
  };
  const sync = () => {
    input.checked = work.flags.has(flag) !== isInverted;
  };
  return { node: element("label", { className: "tick" }, input, label), sync };
}

export function typed(
  { flag, label, type, empty }: Of<"number" | "text">,
  setting: Setting,
): Control {
  // A field for numbers would turn a slip into nothing, where the library names it.
  const inputMode = type === "number" ? "numeric" : "text";
  const input = element("input", { inputMode, placeholder: empty, autocomplete: "off" });
  input.oninput = () => setText(setting, flag, input.value.trim(), true);
  const sync = () => {
    if (document.activeElement !== input) input.value = setting.work.text(flag);
  };
  return { node: field(label, input), sync };
}

/** A field for each value of a flag that is repeated, and an empty one for the next. */
function repeated<Input extends HTMLInputElement | HTMLSelectElement>(
  { flag, label }: Choice,
  { work, changed }: Setting,
  make: () => Input,
  show: (input: Input, value: string, place: number) => void,
  most = () => Infinity,
): Control {
  const inputs = [make()];
  const node = field(label, inputs[0]);
  node.oninput = ({ target }) => {
    work.set(flag, inputs.map((input) => input.value.trim()).filter(Boolean));
    changed(target instanceof HTMLInputElement);
  };
  const sync = () => {
    const values = work.values(flag);
    // What is being typed stays where it is, even below a field that was emptied.
    const isTyping = inputs.some(
      (own) => own instanceof HTMLInputElement && own === document.activeElement,
    );
    const count = Math.max(1, values.length, Math.min(values.length + 1, most()));
    while (inputs.length < count) {
      inputs.push(
        node.appendChild(Object.assign(make(), { ariaLabel: `${label}, ${inputs.length + 1}` })),
      );
    }
    if (isTyping) return;
    for (const spare of inputs.splice(count)) spare.remove();
    for (const [place, input] of inputs.entries()) show(input, values[place] ?? "", place);
  };
  return { node, sync };
}

export function texts(choice: Of<"texts">, setting: Setting): Control {
  const colors = element("datalist", { id: `colors-${++lastId}` });
  const make = () => {
    const input = element("input", { autocomplete: "off", placeholder: "and another" });
    if (choice.suggestsColors) input.setAttribute("list", colors.id);
    return input;
  };
  const show = (input: HTMLInputElement, value: string, place: number) => {
    input.value = value;
    if (place === 0) input.placeholder = choice.empty;
  };
  const { node, sync } = repeated(
    choice,
    setting,
    make,
    show,
    () => choice.most?.(setting.work) ?? Infinity,
  );
  node.append(colors);
  const syncAll = () => {
    colors.replaceChildren(...setting.work.colors.map((value) => element("option", { value })));
    sync();
  };
  return { node, sync: syncAll };
}

export function lists(choice: Of<"lists">, setting: Setting): Control {
  const show = (select: HTMLSelectElement, value: string, place: number) => {
    const options = choice.options(setting.work);
    if (value && !options.some(([own]) => own === value)) options.unshift([value, value]);
    const none = place === 0 ? choice.empty : value ? "Remove this" : "And…";
    setOptions(select, [["", none], ...options], value);
  };
  return repeated(choice, setting, () => element("select"), show);
}

export function list({ flag, label, options, other }: Of<"list">, setting: Setting): Control {
  const select = element("select", {}, ...options.map(([value, text]) => new Option(text, value)));
  const own = element("input", { placeholder: other ?? "", ariaLabel: `${label}: other` });
  if (other) select.add(new Option("Other…", OTHER));
  select.onchange = () => setText(setting, flag, select.value === OTHER ? own.value : select.value);
  own.oninput = () => setText(setting, flag, own.value.trim(), true);
  const sync = () => {
    const value = setting.work.text(flag);
    if (select.value !== OTHER || value !== own.value.trim()) {
      const isListed = options.some(([listed]) => listed === value);
      select.value = isListed ? value : OTHER;
      if (!isListed) own.value = value;
    }
    own.hidden = select.value !== OTHER;
  };
  return { node: field(label, select, ...(other ? [own] : [])), sync };
}

export function sheet({ flag, label }: Choice, { work, edit }: Setting): Control {
  const select = element("select");
  select.onchange = () =>
    edit((told) => {
      work.set(flag, select.value);
      followHeadings(work, told);
    });
  const sync = () => {
    const names = work.jobs.at(0)?.guess.sheets.map(([name]): Offered => [name, name]) ?? [];
    const found =
      work.table?.sheet && !work.flags.has(flag) ? `${work.table.sheet} (found)` : "Automatic";
    setOptions(select, [["", flag === "--sheet" ? found : "None"], ...names], work.text(flag));
  };
  return { node: field(label, select), sync };
}

/** One of a table's columns. Its first entry says what is taken if none is chosen. */
export function column({ flag, label }: Choice, setting: Setting): Control {
  const { work } = setting;
  const select = element("select");
  select.onchange = () => {
    if (flag === "--chain-by" && !select.value) work.flags.delete("--step-column");
    setText(setting, flag, select.value);
  };
  const sync = () => {
    const chosen = work.text(flag);
    const found = work.table?.taken[flag.slice(2)]?.join(", ");
    const names = new Set([...(work.table?.headings ?? []), chosen === "none" ? "" : chosen]);
    const options = [...names].filter(Boolean).map((name): Offered => [name, name]);
    if (flag === "--step-column" || flag === "--after-column") options.push(["none", "None"]);
    const unchosen = chosen ? "Automatic" : found ? `${found} (found)` : "Not found";
    setOptions(select, [["", flag === "--chain-by" ? "No jobs" : unchosen], ...options], chosen);
  };
  return { node: field(label, select), sync };
}

/** A button that opens the file chooser. */
export function picker(text: string, accept: string, take: (files: File[]) => void) {
  const input = element("input", { type: "file", accept, multiple: true, className: "unseen" });
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  return { input, node: element("label", { className: "button" }, text, input) };
}

export function file({ label, role, accept }: Of<"file">, { work, add }: Setting): Control {
  const { input, node } = picker("Add…", accept, (files) => add(files, role));
  input.ariaLabel = label;
  const sync = () => {
    const held = role === "stitches" ? undefined : work.accessory(role);
    node.firstChild?.replaceWith(held?.file.name ?? "Add…");
  };
  return { node: element("div", { className: "field" }, label, node), sync };
}
