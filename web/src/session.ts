// Takes files and changed choices, runs the job, and has the screen show what comes of it.

import { choiceFor, controlNames } from "./choices.ts";
import type { Control, Setting } from "./controls.ts";
import { Engine } from "./engine.ts";
import { form } from "./form.ts";
import type { Kind, Refusal } from "./protocol.ts";
import { Screen } from "./screen.ts";
import { unusedColors } from "./threads.ts";
import { Work } from "./work.ts";

const TYPING_MS = 450;
/** The kinds of file that only go with another. */
const ACCESSORIES: Kind[] = ["sidecar", "palette", "costs"];

export class Session {
  private readonly engine = new Engine();
  private readonly screen = new Screen();
  private current: { setting: Setting; form: Control } | null = null;
  /** What became of dropped files that the work has no use for. */
  private remarks: string[] = [];
  private timer: number | undefined;

  constructor() {
    this.screen.stop.onclick = () => {
      this.screen.showStopping();
      this.engine.stop();
    };
  }

  reset(): void {
    this.halt();
    this.current = null;
    this.screen.showStart();
  }

  /** Accessories join the work at hand, as designs do with `areFurther`. */
  async take(files: File[], areFurther = false): Promise<void> {
    this.halt();
    if (this.current) this.screen.showRunning();
    else this.screen.open(files[0].name);
    const kinds = await this.engine.kindsOf(files);
    if (!Array.isArray(kinds)) return this.turnAway(files[0], kinds.error.sentence);

    let first = kinds.findIndex((kind) => !ACCESSORIES.includes(kind));
    // With nothing to price, a table that looks like costs may still be meant as tasks.
    if (first < 0 && !this.current) first = kinds.indexOf("costs");
    const isNew = first >= 0 && !areFurther;
    const work = isNew
      ? this.begin(kinds[first] === "costs" ? "csv" : kinds[first], files[first])
      : this.current?.setting.work;
    if (!work) {
      return this.turnAway(
        files[0],
        "This file holds only colors. Open it together with its design.",
      );
    }
    this.remarks = [];
    files.forEach((file, place) => {
      if (!isNew || place !== first) this.join(work, file, kinds[place]);
    });
    this.changed();
  }

  private turnAway(file: File, message: string): void {
    this.current = null;
    this.screen.open(file.name);
    this.screen.showRefusal("No plan for this file", message);
  }

  private begin(kind: Kind, file: File): Work {
    const setting: Setting = {
      work: new Work(kind, file),
      changed: (isTyping) => this.changed(isTyping),
      add: (files) => void this.take(files, true),
    };
    this.current = { setting, form: form(setting) };
    this.screen.open(file.name);
    this.screen.showChoices(this.current.form.node);
    return setting.work;
  }

  private join(work: Work, file: File, kind: Kind): void {
    if (work.kind === "stitches" && (kind === "stitches" || kind === "sidecar")) {
      work.add(file, kind);
    } else if (kind === "palette" && (work.kind === "drawing" || work.kind === "stitches")) {
      work.flags.set("--palette", file);
    } else if (kind === "costs" && choiceFor(work.kind, "--costs")) {
      work.flags.set("--costs", file);
    } else {
      this.remarks.push(`${file.name} was not used; open it by itself, or under its choice`);
    }
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.engine.abandon();
  }

  private changed(isTyping = false): void {
    this.halt();
    this.current?.form.sync();
    this.screen.showRunning();
    this.timer = window.setTimeout(() => void this.run(), isTyping ? TYPING_MS : 0);
  }

  private async run(): Promise<void> {
    if (!this.current) return;
    const { setting, form } = this.current;
    const { work } = setting;
    if (work.inputs.length > 1 && !work.isHoop) {
      return this.screen.showRefusal(
        "Which hoop?",
        "Choose the size of your hoop, to lay these designs out in it.",
      );
    }
    const { args, files, output } = work.command();
    const job = { arguments: args, files, controls: controlNames(work.kind) };
    const running = this.engine.run(job, output, (text) => this.screen.showProgress(text));
    if (this.screen.isStopping) this.engine.stop();
    const outcome = await running;
    work.table = outcome.table ?? work.table;
    if (outcome.type === "answer") this.screen.showAnswer(outcome, setting, this.remarks);
    else if (work.takeAsRouting(outcome)) this.changed();
    else this.refuse(work, outcome);
    form.sync();
  }

  private refuse(work: Work, { error }: Refusal): void {
    const design = work.inputs.find(({ name }) => name === error.file);
    if (design && error.blocks) {
      work.threads.set(design, unusedColors(work, error.blocks));
      const advice = "Open its .edr, .inf, .rgb or .col file, or say which blocks share a thread.";
      this.screen.showRefusal("Which threads?", `${design.name} has no colors.\n${advice}`);
    } else {
      this.screen.showRefusal("No plan yet", error.sentence);
    }
  }
}
