// Takes files and changed choices, runs the job, and has the screen show what comes of it.

import { TIME } from "./choice.ts";
import { controlNames } from "./choices.ts";
import { command, openQuestion, withOwnNames } from "./command.ts";
import type { Setting } from "./controls.ts";
import { type Answered, Engine } from "./engine.ts";
import { type Form, form } from "./form.ts";
import { remedies } from "./hints.ts";
import { remember } from "./memory.ts";
import { type Action, Notice } from "./notice.ts";
import type { Finding, Refusal } from "./protocol.ts";
import { addFiles, giveRole, knownRole, remove } from "./roles.ts";
import { remarksOf, Screen } from "./screen.ts";
import { type Entry, newEntry, type Role, Work } from "./work.ts";

const TYPING_MS = 450;
const MOST_BYTES_COPIED = 64 << 20;

/** A browser cannot read a file again once it has changed on disk, as a corrected one has. */
async function snapshot(file: File): Promise<File> {
  if (file.size > MOST_BYTES_COPIED) return file;
  return file.arrayBuffer().then(
    (bytes) => new File([bytes], file.name),
    () => file,
  );
}

/** Whether an answer costs no more than `other` in all, and at an equal cost has no more steps. */
function isAsGood(one: Answered, other: Answered): boolean {
  const total = ({ order, ranks }: Answered, part: 0 | 1) =>
    order ? [order.hoops, order.threads][part] : ranks.reduce((sum, rank) => sum + rank[part], 0);
  const [cost, steps] = ([0, 1] as const).map((part) => total(one, part) - total(other, part));
  return (cost || steps) <= 0;
}

export class Session {
  private readonly engine = new Engine();
  private readonly screen = new Screen();
  private readonly notice = new Notice();
  private setting = this.settingFor(new Work());
  private form: Form | null = null;
  /** The work before each change of its files, the latest last. */
  private readonly history: Work[] = [];
  /** The last answer, and what it is for but for the time limit. */
  private best: { job: string; answer: Answered } | null = null;
  /** Drops are taken in their order. */
  private taking = Promise.resolve();
  private timer: number | undefined;

  constructor() {
    this.screen.stop.onclick = () => {
      this.screen.showStopping();
      this.engine.stop();
    };
  }

  /** Goes back to the start. */
  close(): void {
    const { work, edit } = this.setting;
    if (work.entries.length === 0) return;
    edit((told) => {
      Object.assign(work, new Work());
      told.push("Your files were closed.");
    });
  }

  /** Without a `role`, each file gets its likeliest, or is asked about. A paste may be a slip. */
  take(given: File[], role?: Role | "pasted"): void {
    document.body.ariaBusy = "true";
    const taking = this.taking
      .then(() => this.read(given, role))
      .finally(() => {
        if (this.taking === taking) document.body.ariaBusy = "false";
      });
    this.taking = taking;
  }

  private async read(given: File[], role: Role | "pasted" | undefined): Promise<void> {
    const files = await Promise.all(given.map(snapshot));
    const guesses = await new Engine().guess(files);
    if (!Array.isArray(guesses)) return this.notice.tell([guesses.error.sentence]);
    const entries = files.map((file, place) => newEntry(file, guesses[place]));
    const refusals = entries.flatMap(({ file, guess }) =>
      guess.refusal ? [`${file.name}: ${guess.refusal}.`] : [],
    );
    const readable = entries.filter(({ guess }) => !guess.refusal);
    if (readable.length > 0) this.add(readable, role, refusals);
    else this.notice.tell(refusals);
  }

  private add(entries: Entry[], wanted: Role | "pasted" | undefined, refusals: string[]): void {
    const { work } = this.setting;
    const mayBeSlip = wanted === "pasted" && work.entries.length > 0;
    const roleOf = (entry: Entry): Role => {
      const { roles, is_plain } = entry.guess;
      const likeliest = knownRole(work, entry) ?? (is_plain ? roles[0] : "unknown");
      return roles.find((role) => role === wanted) ?? (mayBeSlip ? "unknown" : likeliest);
    };
    const designs = work.kind === "stitches" ? work.jobs : [];
    const [first] = entries;
    const { file } = first;
    const alone = () =>
      this.edit((told) => {
        for (const design of designs) remove(work, design);
        first.file = file;
        giveRole(work, first, "stitches", told);
        told.push(`${first.file.name} is now the only design.`);
      });
    const isFurther = designs.length > 0 && !wanted && roleOf(first) === "stitches";
    const change = (told: string[]) => {
      told.push(...refusals);
      addFiles(work, entries, roleOf, told);
    };
    this.edit(change, isFurther ? [["Open it alone", alone]] : []);
  }

  private settingFor(work: Work): Setting {
    return {
      work,
      changed: (isTyping) => this.changed(isTyping),
      edit: (change) => this.edit(change),
      add: (files, role) => this.take(files, role),
    };
  }

  private edit(change: (told: string[]) => void, actions: Action[] = []): void {
    const { work } = this.setting;
    const [before, job, told]: [Work, string, string[]] = [work.copy(), this.job(), []];
    change(told);
    if (before.entries.length > 0) this.history.push(before);
    this.notice.tell(
      told,
      before.entries.length > 0 ? [...actions, ["Undo", () => this.undo()]] : [],
    );
    if (work.kind !== before.kind || work.entries.length === 0) this.form = null;
    // A file that is only asked about leaves a search under way alone.
    if (this.form && work.kind && job === this.job()) this.sync();
    else this.changed();
  }

  private undo(): void {
    const [work, undone] = [this.history.pop(), this.setting.work];
    if (!work) return;
    // Choices may have been made since the change, so they too need a way back.
    const redo = () => {
      this.history.push(this.setting.work);
      this.restore(undone, "That is back.", [["Undo", () => this.undo()]]);
    };
    const further: Action[] = this.history.length > 0 ? [["Undo more", () => this.undo()]] : [];
    this.restore(work, "That was undone.", [["Redo", redo], ...further]);
  }

  private restore(work: Work, told: string, actions: Action[]): void {
    this.setting = this.settingFor(work);
    this.form = null;
    this.notice.tell([told], actions);
    this.changed();
  }

  /** Stands for all that the result depends on, but for the time limit. */
  private job(): string {
    const { work } = this.setting;
    const files = work.entries.filter(({ role }) => work.takes(role));
    const flags = [...work.flags].filter(([flag]) => flag !== TIME.flag);
    const own = files.map(({ id, role, copies, colors, owner }) => [
      id,
      role,
      copies,
      colors,
      owner,
    ]);
    return JSON.stringify([own, flags, work.skipsColors]);
  }

  private sync(): void {
    this.form?.sync();
    this.notice.ask(this.setting);
  }

  private changed(isTyping = false): void {
    clearTimeout(this.timer);
    this.engine.abandon();
    const { work } = this.setting;
    const name = work.jobs.map(({ file }) => file.name).join(", ");
    if (work.entries.length === 0) {
      this.screen.showStart();
      this.sync();
      return;
    }
    if (!this.form) {
      this.form = form(this.setting);
      this.screen.open(name, this.form);
    }
    this.screen.showName(name);
    this.sync();
    const question = openQuestion(work);
    if (question) {
      this.screen.showRefusal(...question);
      return;
    }
    this.screen.showRunning();
    this.timer = window.setTimeout(() => void this.run(), isTyping ? TYPING_MS : 0);
  }

  private async run(): Promise<void> {
    const { work } = this.setting;
    const { printed, ...job } = command(work);
    const show = (text: string) => this.screen.showProgress(text);
    const running = this.engine.run({ ...job, controls: controlNames(work.kind) }, printed, show);
    if (this.screen.isStopping) this.engine.stop();
    const outcome = await running;
    work.table = outcome.table ?? work.table;
    if (outcome.type === "answer") this.answer(outcome);
    else if (this.takeAsRouting(outcome)) return this.changed();
    else {
      this.point([outcome.error]);
      this.screen.showRefusal(
        "No plan yet",
        withOwnNames(outcome.error.sentence, work),
        remedies(outcome.error, this.setting),
      );
    }
    this.sync();
  }

  private answer(found: Answered): void {
    const { work } = this.setting;
    const [job, remarks] = [this.job(), [] as string[]];
    const earlier = this.best?.job === job ? this.best.answer : null;
    const answer = earlier && !isAsGood(found, earlier) ? earlier : found;
    this.best = { job, answer };
    if (answer !== found)
      remarks.push("This search found no better plan, so the earlier one stays.");
    if (work.assumedJobs && work.text("--chain-by") === work.assumedJobs) {
      remarks.push(`Read as a routing: the rows of each “${work.assumedJobs}” are done in order.`);
    }
    work.colors = answer.summary?.colors ?? [];
    this.point(remarksOf(answer).filter(({ severity }) => severity === "warning"));
    this.screen.showAnswer(answer, this.setting, remarks);
    void remember(work);
  }

  /** Brings the controls that these findings name onto the screen. */
  private point(findings: Finding[]): void {
    const settings = findings.flatMap((finding) => finding.settings);
    this.setting.work.named = new Set(settings.map(([name]) => `--${name}`));
  }

  /**
   * Follows, once, a refusal's advice to chain the rows of each job. It is given only for numbered
   * operations, and only adds rules.
   */
  private takeAsRouting({ error }: Refusal): boolean {
    const { work } = this.setting;
    const jobs = error.settings.find(([setting]) => setting === "chain-by")?.[1];
    if (!jobs || work.assumedJobs) return false;
    work.assumedJobs = jobs;
    work.set("--chain-by", jobs);
    const steps = error.settings.find(([setting]) => setting === "step-column")?.[1];
    if (steps) work.set("--step-column", steps);
    return true;
  }
}
