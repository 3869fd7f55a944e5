// One scene's controls, side panels and work sheet. Names are only ever set as text.

const MOST_NAMED = 200;

function html(parent, tag, className, ...children) {
  const node = parent.appendChild(document.createElement(tag));
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function colorName({ fill, label }) {
  const swatch = Object.assign(document.createElement("span"), { className: "swatch" });
  swatch.style.background = fill;
  return [swatch, label];
}

function andMore(more) {
  return more > 0 ? ` and ${more} more` : "";
}

class Player {
  constructor(article, scene) {
    this.scene = scene;
    this.part = (selector) => article.querySelector(selector);
    this.figure = new Figure(this.part(".figure"), scene);
    this.steps = scene.pickups.flatMap(({ tasks: { start, end } }, step) => Array(end - start).fill(step));
    this.step = 0;
    // A task that was clicked, and a chain that was chosen, stay marked when the pointer leaves.
    this.pinned = this.chain = null;

    for (const note of scene.notes) html(this.part(".notes"), "p", "note", note);
    if (!scene.figure && scene.rules.length > MOST_ARROWS) {
      html(this.part(".notes"), "p", "note", "Summary: arrows are drawn only for the task that you point at.");
    }
    if (scene.why) this.writeWhy();
    else this.part(".why").remove();
    this.writeSheet();
    this.listen(article);
    this.part(".controls").style.display = scene.pickups.length ? "" : "none";
    this.show(0);
    this.point(null);
  }

  listen(article) {
    const slider = this.part(".controls input");
    const taskOf = ({ target }) => {
      const task = target.closest("[data-task]")?.dataset.task;
      return task === undefined ? null : Number(task);
    };
    slider.max = this.scene.pickups.length;
    slider.oninput = () => this.go(slider.value - 1);
    this.part(".back").onclick = () => this.go(this.step - 1);
    this.part(".next").onclick = () => this.go(this.step + 1);
    this.part(".play").onclick = () => (this.timer ? this.pause() : this.play());
    this.part(".print").onclick = () => print();
    for (const area of [this.part(".figure"), this.part(".tasks")]) {
      area.addEventListener("pointerover", (event) => this.point(taskOf(event) ?? this.pinned));
      area.addEventListener("focusin", (event) => this.point(taskOf(event) ?? this.pinned));
      area.addEventListener("pointerleave", () => this.point(this.pinned));
      area.addEventListener("click", (event) => {
        this.pinned = taskOf(event) === this.pinned ? null : taskOf(event);
        this.point(this.pinned);
      });
    }
    article.addEventListener("click", ({ target }) => {
      const head = target.closest("[data-step]");
      if (head) this.go(Number(head.dataset.step));
    });
  }

  go(step) {
    this.pause();
    this.show(step);
  }

  play() {
    const last = this.scene.pickups.length - 1;
    if (this.step === last) this.show(0);
    this.part(".play").textContent = "Pause";
    const advance = () => {
      this.show(this.step + 1);
      if (this.step === last) this.pause();
    };
    this.timer = setInterval(advance, Math.max(60, Math.min(900, 30000 / last)));
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.part(".play").textContent = "Play";
  }

  show(wanted) {
    const { pickups, colors, tasks, count } = this.scene;
    if (!pickups.length) return;
    const step = Math.max(0, Math.min(pickups.length - 1, wanted));
    const [low, high] = [Math.min(step, this.step), Math.max(step, this.step)];
    for (let task = pickups[low].tasks.start; task < pickups[high].tasks.end; task++) {
      this.figure.nodes[task].classList.toggle("done", this.steps[task] < step);
      this.figure.nodes[task].classList.toggle("now", this.steps[task] === step);
    }
    const rows = this.part("tbody").rows;
    rows[this.step].classList.remove("now");
    rows[step].classList.add("now");
    this.step = step;

    const { color, size, tasks: { start, end } } = pickups[step];
    this.part(".controls input").value = step + 1;
    this.part(".back").disabled = step === 0;
    this.part(".next").disabled = step === pickups.length - 1;
    this.part(".status").replaceChildren(`Pick-up ${step + 1} of ${count}: `, ...colorName(colors[color]));
    const [list, named] = [this.part(".tasks"), Math.min(end - start, MOST_NAMED)];
    list.replaceChildren();
    for (let task = start; task < start + named; task++) html(list, "button", "", tasks[task]).dataset.task = task;
    list.append(andMore(size - named));
    this.figure.reveal(start);
  }

  // Shows what a task waits for and what waits for it, or with `null` the chosen chain.
  point(task) {
    const { pickups, colors, tasks, rules } = this.scene;
    const detail = this.part(".detail");
    detail.replaceChildren();
    if (task === null) {
      html(detail, "p", "note", "Point at a task, or tap it, to see what it waits for and what waits for it.");
      const chain = this.chain ?? [];
      const arrows = chain.slice(1).map((next, place) => ["link", chain[place], next]);
      return this.figure.mark([...chain.map((link) => ["link", link]), ...arrows]);
    }
    const step = this.steps[task];
    const title = html(detail, "p", "");
    html(title, "b", "", /^\d+$/.test(tasks[task]) ? `Task ${tasks[task]}` : tasks[task]);
    title.append(", pick-up ", step + 1, ", ", ...colorName(colors[pickups[step].color]));
    const marks = [];
    for (const [kind, words, own] of [["before", "Waits for: ", 1], ["after", "Waiting for it: ", 0]]) {
      const found = rules.filter((rule) => rule[own] === task);
      const named = found.slice(0, MOST_NAMED);
      const names = named.map((rule) => tasks[rule[1 - own]] + (rule[2] ? " (strictly)" : ""));
      const line = html(detail, "p", "");
      html(line, "b", kind, words);
      line.append(names.join(", ") || "nothing", andMore(found.length - named.length));
      for (const rule of named) marks.push([kind, rule[1 - own]], [kind, rule[0], rule[1]]);
    }
    this.figure.mark([...marks, ["pointed", task]]);
  }

  writeWhy() {
    const [section, { opening, chains, closing }] = [this.part(".why"), this.scene.why];
    html(section, "p", "", opening);
    const buttons = chains.map(([claim, words, tasks]) => {
      const holder = html(section, "div", "chain");
      const button = html(holder, "button", "", `${claim}: show the chain`);
      html(holder, "p", "", words);
      button.ariaPressed = false;
      button.onclick = () => {
        this.chain = this.chain === tasks ? null : tasks;
        for (const other of buttons) other.ariaPressed = other === button && this.chain !== null;
        this.point((this.pinned = null));
        this.figure.reveal(tasks[0]);
        this.part(".figure").scrollIntoView({ block: "nearest" });
      };
      return button;
    });
    html(section, "p", "", closing.join(" "));
  }

  writeSheet() {
    const [body, { pickups, colors, tasks }] = [this.part("tbody"), this.scene];
    pickups.forEach(({ color, size, tasks: { start, end } }, step) => {
      const row = html(body, "tr", "");
      Object.assign(html(html(row, "td", ""), "input", ""), { type: "checkbox", ariaLabel: `Step ${step + 1} is done` });
      html(row, "td", "", step + 1);
      html(row, "td", "", ...colorName(colors[color]));
      html(row, "td", "", tasks.slice(start, end).join(", "), andMore(size - (end - start)));
    });
  }
}
