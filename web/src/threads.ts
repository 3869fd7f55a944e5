// Asks for the thread of each block of a design that has no colors, beside a picture of the block.

import { addSvg, element } from "../../src/picture/page/dom.js";
import type { Option } from "./choice.ts";
import { type Control, picker, type Setting, setOptions } from "./controls.ts";
import type { Entry } from "./work.ts";

const NAMES =
  "white black gray red pink orange gold yellow green teal blue navy purple brown beige";
const OTHER = "other";
/** With more blocks, a picture does not show the whole design behind its own. */
const MOST_WITH_BACKDROP = 40;

/** The blocks that take their thread from one follow it, since no two colors picked by eye are equal. */
function recolor(colors: string[], block: number, color: string): void {
  const old = colors[block];
  const leads = old.startsWith("#") && colors.indexOf(old) === block;
  for (const [place, other] of colors.entries()) {
    if (place === block || (leads && color.startsWith("#") && other === old)) colors[place] = color;
  }
}

function blockRow({ changed }: Setting, design: Entry, block: number): Control {
  const { colors, guess, file } = design;
  const [viewBox, paths] = guess.sketch ?? ["", []];
  const node = element("div", { className: "block" });
  const picture = addSvg(node, "svg", {
    viewBox,
    role: "img",
    "aria-label": `What block ${block + 1} sews`,
  });
  if (paths.length <= MOST_WITH_BACKDROP)
    addSvg(picture, "path", { d: paths.join(""), class: "rest" });
  const own = addSvg(picture, "path", { d: paths[block] });
  const select = element("select", { ariaLabel: `Thread of block ${block + 1} of ${file.name}` });
  const mixer = element("input", {
    type: "color",
    ariaLabel: `Color of block ${block + 1} of ${file.name}`,
  });
  let isMixing = false;
  select.onchange = () => {
    // A color counts only once the user has picked it.
    isMixing = select.value === OTHER;
    colors[block] = isMixing ? "" : select.value;
    changed();
  };
  mixer.onchange = () => {
    recolor(colors, block, mixer.value);
    changed();
  };
  const sync = () => {
    const color = colors[block];
    const isMixed = (own: string, place: number) =>
      own.startsWith("#") && colors.indexOf(own) === place;
    const earlier = colors.flatMap((other, place): Option[] =>
      place < block && isMixed(other, place) ? [[other, `Same as block ${place + 1}`]] : [],
    );
    const named = NAMES.split(" ").map((name): Option => [name, name]);
    const isOwn = isMixed(color, block) || (isMixing && !color);
    const options: Option[] = [["", "Choose…"], ...earlier, ...named, [OTHER, "Another color…"]];
    setOptions(select, options, isOwn ? OTHER : color);
    mixer.style.visibility = isOwn ? "" : "hidden";
    if (isMixed(color, block)) mixer.value = color;
    own.style.stroke = color;
  };
  node.append(element("span", {}, `Block ${block + 1}`), select, mixer);
  return { node, sync };
}

function blocks(setting: Setting, design: Entry): Control {
  const rows = design.colors.map((_, block) => blockRow(setting, design, block));
  const list = element("div", { className: "blocks" }, ...rows.map((row) => row.node));
  const node = element(
    "fieldset",
    {},
    element("legend", {}, `Threads of ${design.file.name}`),
    list,
  );
  const sync = () => {
    for (const row of rows) row.sync();
  };
  return { node, sync };
}

export function threads(setting: Setting): Control {
  const { work, changed, add } = setting;
  const made = new Map<Entry, Control>();
  const designs = element("div");
  const onclick = () => {
    work.skipsColors = true;
    changed();
  };
  const skip = element("button", { type: "button", onclick }, "Lay out copies without colors");
  const sidecar = picker("Open a color file…", ".edr,.inf,.rgb,.col,.txt", (files) =>
    add(files, "sidecar"),
  );
  const node = element(
    "section",
    { className: "threads" },
    designs,
    element("p", { className: "row" }, sidecar.node, skip),
  );
  const sync = () => {
    const { colorless } = work;
    for (const [design, control] of made) {
      if (!colorless.includes(design) && made.delete(design)) control.node.remove();
    }
    for (const design of colorless) {
      const control = made.get(design) ?? blocks(setting, design);
      if (!made.has(design)) designs.append(control.node);
      made.set(design, control);
      control.sync();
    }
    node.hidden = colorless.length === 0;
    skip.hidden = !work.maySkipColors || work.skipsColors || !colorless.at(0)?.colors.includes("");
  };
  return { node, sync };
}
