// Shows how the work stands: running, answered or refused.

import { element } from "../../src/picture/page/dom.js";
import { Viewer } from "../../src/picture/page/viewer.js";
import type { Setting } from "./controls.ts";
import type { Outcome } from "./engine.ts";
import { hintButtons, isButton, sentence } from "./hints.ts";
import type { Finding } from "./protocol.ts";
import type { Work } from "./work.ts";

type Answered = Outcome & { type: "answer" };

/** The element of `page.html` with this id. */
export function part<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no #${id}`);
  return node;
}

/** The saving, which is set large, and what is known of it. */
function headline({ summary, problems, unproved }: Answered): [string, string] {
  if (summary && problems === 1) return [summary.saving, summary.proof];
  const proof = unproved
    ? `${unproved} not proved optimal`
    : "each with the fewest pick-ups possible";
  return [`${problems} boards`, proof];
}

export class Screen {
  readonly stop = part("stop", HTMLButtonElement);
  private readonly download = part("download", HTMLButtonElement);
  private readonly name = part("name", HTMLElement);
  private readonly verdict = part("verdict", HTMLElement);
  private readonly progress = part("progress", HTMLElement);
  private readonly message = part("message", HTMLElement);
  private readonly picture = part("picture", HTMLElement);
  private readonly hints = part("hints", HTMLElement);
  private readonly notes = part("notes", HTMLElement);
  private readonly saved = part("saved", HTMLElement);
  private readonly choices = part("choices", HTMLElement);
  private viewer: Viewer | null = null;
  private links: HTMLAnchorElement[] = [];

  constructor() {
    this.download.onclick = () => {
      for (const link of this.links) link.click();
    };
    addEventListener("keydown", (event) => this.viewer?.press(event));
  }

  showStart(): void {
    this.clear();
    document.body.dataset.state = "start";
    document.title = "brushplan";
  }

  /** Begins with a new file. */
  open(name: string): void {
    this.clear();
    this.name.textContent = name;
    this.choices.replaceChildren();
    document.title = `${name} · brushplan`;
    this.showRunning();
    this.verdict.focus();
  }

  showChoices(form: HTMLElement): void {
    this.choices.replaceChildren(form);
  }

  /** The last picture stays, dimmed, so that the page does not jump. */
  showRunning(): void {
    this.enter("running", "Working…");
    this.stop.ariaDisabled = "false";
    this.stop.textContent = "Stop";
  }

  showStopping(): void {
    this.stop.ariaDisabled = "true";
    this.stop.textContent = "Stopping…";
  }

  get isStopping(): boolean {
    return this.stop.ariaDisabled === "true";
  }

  showProgress(text: string): void {
    this.progress.textContent = sentence(text);
  }

  showRefusal(title: string, message: string): void {
    this.clear();
    this.enter("refused", title);
    this.message.textContent = sentence(message);
  }

  showAnswer(answer: Answered, setting: Setting, remarks: string[]): void {
    const { summary, scenes, files } = answer;
    const wasStopped = this.isStopping;
    this.clear();
    this.enter("answered", ...headline(answer));
    this.viewer = new Viewer(scenes);
    for (const player of this.viewer.players) player.go(player.end);
    this.picture.append(this.viewer.node);

    this.hints.append(...hintButtons(summary?.remarks ?? [], setting, wasStopped));
    this.showNotes(answer, setting.work, remarks);

    // A sidecar is written before its design, which should lead here.
    this.links = files.toReversed().map((file) => {
      const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
      return element("a", { href, download: file.name }, file.name);
    });
    this.saved.append(...this.links.flatMap((link, place) => (place ? [" and ", link] : [link])));
    this.download.disabled = files.length === 0;
    if (setting.work.kind === "stitches") {
      this.saved.append(element("br"), "Keep your original, and test on scrap first.");
    }
  }

  /** What may make the plan wrong for this user goes above the picture, and the rest below it. */
  private showNotes({ summary, findings }: Answered, work: Work, remarks: string[]): void {
    const isUrgent = ({ kind, severity }: Finding) => severity === "warning" || kind === "stopped";
    const own = summary?.remarks.filter((finding) => !isButton(finding)) ?? [];
    const warnings = findings.filter((it) => it.severity === "warning" && !isButton(it));
    const urgent = [...own.filter(isUrgent), ...warnings].map((finding) => finding.sentence);
    const lines = new Set([...remarks, ...work.assumptions, ...urgent]);
    this.message.textContent = [...lines].map(sentence).join("\n");
    const others = own.filter((finding) => !isUrgent(finding));
    this.notes.append(...others.map((finding) => element("li", {}, sentence(finding.sentence))));
  }

  private enter(state: string, title: string, detail = ""): void {
    this.keepFocus();
    document.body.dataset.state = state;
    const comma = element("span", {}, detail && ", ");
    this.verdict.replaceChildren(title, comma, element("small", {}, detail));
    this.progress.textContent = "";
    this.message.textContent = "";
    this.download.disabled = true;
  }

  /** Moves the focus off the buttons that are about to go. */
  private keepFocus(): void {
    const isLeaving = [this.stop, this.hints].some((node) => node.contains(document.activeElement));
    if (isLeaving) this.verdict.focus({ preventScroll: true });
  }

  private clear(): void {
    this.keepFocus();
    for (const player of this.viewer?.players ?? []) player.pause();
    for (const link of this.links) URL.revokeObjectURL(link.href);
    this.viewer = null;
    this.links = [];
    for (const node of [this.picture, this.hints, this.notes, this.saved]) node.replaceChildren();
  }
}
