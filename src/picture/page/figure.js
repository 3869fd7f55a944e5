// Draws a scene: a board or a drawing as its shapes, and a task graph as columns.

const COLUMN = { gap: 44, height: 28, row: 40, top: 56, margin: 12, letter: 7.4, fewestLetters: 10, mostLetters: 32 };
// More arrows than this are drawn only for the task that is pointed at.
const MOST_ARROWS = 400;

function svg(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

// In Latin letters; those of East Asia are twice as wide.
function lengthOf(text) {
  return text.length + (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);
}

function shorten(text, most) {
  if (lengthOf(text) <= most) return text;
  const letters = [...text];
  const kept = Math.floor((most * letters.length) / lengthOf(text));
  return `${letters.slice(0, kept - 7).join("")}…${letters.slice(-6).join("")}`;
}

function outline({ bounds: [x, y, width, height], outline }) {
  return outline ?? `M${x} ${y}h${width}v${height}h${-width}z`;
}

class Figure {
  constructor(holder, scene) {
    this.holder = holder;
    this.scene = scene;
    this.root = svg(holder, "svg", { role: "img", "aria-label": "The tasks; the work sheet lists them" });
    this.shapes = scene.figure?.shapes ?? [];
    this.nodes = [];
    if (scene.figure) this.drawShapes();
    else this.drawColumns();
    this.marks = svg(this.root, "g", { class: "marks" });
  }

  paint(kind, shape, color) {
    const node = svg(this.root, "g", { class: kind, style: `--fill:${color.fill};--on:${color.ink}` });
    const path = svg(node, "path", { d: outline(shape) });
    if (shape.even_odd) path.setAttribute("fill-rule", "evenodd");
    if (shape.stroke) {
      node.classList.add("stroke");
      node.style.setProperty("--width", shape.stroke);
      if (color.pale) svg(node, "path", { d: shape.outline, class: "border" }).after(path);
    }
    return node;
  }

  addTask(task, color) {
    const node = this.paint("task", this.shapes[task], color);
    node.dataset.task = task;
    return (this.nodes[task] = node);
  }

  drawShapes() {
    const { figure, pickups, colors, tasks } = this.scene;
    this.holder.classList.add("shapes", this.shapes[0].outline === undefined ? "board" : "drawing");
    this.root.setAttribute("viewBox", `-6 -6 ${figure.width + 12} ${figure.height + 12}`);
    // With no room beside the figure, shapes that reach beyond the canvas are cropped.
    this.root.style.setProperty("--aspect", (figure.width + 12) / (figure.height + 12));
    this.root.setAttribute("text-anchor", "middle");
    if (tasks.length > 400) this.root.style.setProperty("--border", 0.4);
    for (const { color, tasks: { start, end } } of pickups) {
      for (let task = start; task < end; task++) {
        const node = this.addTask(task, colors[color]);
        if (this.shapes[task].outline === undefined) this.label(node, task, colors[color].label);
      }
    }
  }

  // A rectangle's number and color, as far as they fit.
  label(node, task, color) {
    const [left, top, width, height] = this.shapes[task].bounds;
    const name = this.scene.tasks[task];
    const size = Math.min(44, 0.8 * height, (1.4 * width) / name.length);
    const small = Math.min(0.7 * size, (1.5 * width) / color.length);
    const both = small >= 16 && height > 1.2 * (size + small);
    const [x, y] = [left + width / 2, top + height / 2];
    if (size >= 16) svg(node, "text", { x, y: both ? y : y + 0.35 * size, "font-size": size }, name);
    if (both) svg(node, "text", { x, y: y + 1.1 * small, "font-size": small }, color);
  }

  drawColumns() {
    const { pickups, colors, tasks, rules } = this.scene;
    const { gap, height, row, top, margin } = COLUMN;
    const names = [...tasks, ...colors.map(({ label }) => `${pickups.length}. ${label} `)];
    const letters = Math.min(COLUMN.mostLetters, names.reduce((most, name) => Math.max(most, lengthOf(name)), COLUMN.fewestLetters));
    const width = Math.ceil(letters * COLUMN.letter) + 12;
    const pitch = width + gap;
    const arrows = svg(this.root, "g", { class: "rules" });
    const letter = (node, [x, y], text) => svg(node, "text", { x: x + 8, y: y + 19 }, shorten(text, letters));
    let rows = 0;
    pickups.forEach(({ color, tasks: { start, end } }, step) => {
      const bounds = [margin + step * pitch, margin, width, height];
      const head = this.paint("head", { bounds }, colors[color]);
      head.dataset.step = step;
      letter(head, bounds, `${step + 1}. ${colors[color].label}`);
      for (let task = start; task < end; task++) {
        this.shapes[task] = { bounds: [bounds[0], top + (task - start) * row, width, height] };
        letter(this.addTask(task, colors[color]), this.shapes[task].bounds, tasks[task]);
      }
      rows = Math.max(rows, end - start);
    });
    for (const [before, after, strict] of rules.length <= MOST_ARROWS ? rules : []) {
      svg(arrows, "path", { d: this.arrow(before, after), class: strict ? "strict" : "" });
    }
    this.holder.classList.add("columns");
    this.root.setAttribute("font-size", 13);
    this.root.setAttribute("width", Math.max(1, pickups.length) * pitch - gap + 2 * margin + 12);
    this.root.setAttribute("height", top + rows * row);
  }

  arrow(before, after) {
    const [[ax, ay, aw, ah], [bx, by, bw, bh]] = [before, after].map((task) => this.shapes[task].bounds);
    const head = (x, y, angle, size) =>
      [0.45, -0.45].map((turn) => `M${x} ${y}l${-size * Math.cos(angle + turn)} ${-size * Math.sin(angle + turn)}`).join("");
    const [from, to] = [ay + ah / 2, by + bh / 2];
    if (this.scene.figure) {
      const [x1, x2] = [ax + aw / 2, bx + bw / 2];
      const [angle, length] = [Math.atan2(to - from, x2 - x1), Math.hypot(to - from, x2 - x1)];
      // It stops short of both centres, where the labels are.
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)].map((part) => part * Math.min(40, length / 5));
      return `M${x1 + dx} ${from + dy}L${x2 - dx} ${to - dy}${head(x2 - dx, to - dy, angle, Math.min(22, length / 3))}`;
    }
    const [start, gap] = [ax + aw, COLUMN.gap];
    if (ax === bx) return `M${start} ${from}c24 0 24 ${to - from - 7} 0 ${to - from - 7}${head(start, to - 7, Math.PI, 7)}`;
    const bend = (y1, y2) => `c${gap / 2} 0 ${gap / 2} ${y2 - y1} ${gap} ${y2 - y1}`;
    // A long arrow runs in the lane between two rows, so that it passes behind no task.
    const lane = (from < to ? by - 9 : by + bh + 3) + 3 * (before % 3);
    const middle = bx - start > gap ? `${bend(from, lane)}H${bx - gap}${bend(lane, to)}` : bend(from, to);
    return `M${start} ${from}${middle}${head(bx, to, 0, 7)}`;
  }

  // Each mark is a class, and a task to outline or two to join by an arrow.
  mark(marks) {
    this.marks.replaceChildren();
    for (const halo of [true, false]) {
      for (const [kind, task, next] of marks) {
        const [form, d] = next === undefined ? ["shape", outline(this.shapes[task])] : ["line", this.arrow(task, next)];
        svg(this.marks, "path", { d, class: halo ? "halo" : `${kind} ${form}` });
      }
    }
  }

  reveal(task) {
    if (this.scene.figure || !this.shapes[task]) return;
    const [[left, , width], holder] = [this.shapes[task].bounds, this.holder];
    if (left < holder.scrollLeft || left + width > holder.scrollLeft + holder.clientWidth) {
      holder.scrollLeft = left - (holder.clientWidth - width) / 2;
    }
  }
}
