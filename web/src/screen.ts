// Shows how the work stands: running, answered or refused.

import { element } from "../../src/picture/page/dom.js";
import { Viewer } from "../../src/picture/page/viewer.js";
import type { Setting } from "./controls.ts";
import type { Answered } from "./engine.ts";
import type { Form } from "./form.ts";
import { hints, isOffered, sentence } from "./hints.ts";
import type { Finding } from "./protocol.ts";
import type { Work } from "./work.ts";

/** The element of `page.html` with this id. */
export function part<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no #${id}`);
  return node;
}

/** The saving, which is set large, and what is known of it. */
function headline({ summary, order, ranks, unproved }: Answered): [string, string] {
  if (order) {
    const { hoops, hoop_bound, hoops_before } = order;
    const before = hoops_before !== null && hoops_before > hoops ? `${hoops_before} → ` : "";
    const proof = hoops === hoop_bound ? "the fewest possible" : "the fewest that were found";
    return [`${before}${hoops} ${hoops === 1 ? "hoop" : "hoops"}`, proof];
  }
  const problems = ranks.length;
  if (summary && problems === 1) return [summary.saving, summary.proof];
  const proof = unproved
    ? `${unproved} not proved optimal`
    : "each with the fewest pick-ups possible";
  return [`${problems} boards`, proof];
}

/** What is said of the plan that heads the answer, and every warning, each once. */
export function remarksOf({ summary, order, findings }: Answered): Finding[] {
  const warnings = findings.filter(({ severity }) => severity === "warning");
  const isOfOrder = ({ kind, suggestion }: Finding) =>
    ["stopped", "changed", "held"].includes(kind) ||
    ["gap", "rotate"].includes(suggestion?.[0] ?? "");
  const all = [...warnings, ...(order ? findings.filter(isOfOrder) : (summary?.remarks ?? []))];
  return [...new Map(all.map((finding) => [finding.sentence, finding])).values()];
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
  private readonly top = part("top", HTMLElement);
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

  /** Begins with other files. */
  open(name: string, form: Form): void {
    this.clear();
    this.choices.replaceChildren(form.side);
    this.top.replaceChildren(form.top);
    this.showName(name);
    this.showRunning();
    this.verdict.focus();
  }

  showName(name: string): void {
    this.name.textContent = name;
    document.title = name ? `${name} · brushplan` : "brushplan";
  }

  /** The last picture stays, dimmed, so that the page does not jump. It can no longer be saved. */
  showRunning(): void {
    this.enter("running", "Working…");
    this.dropLinks();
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

  showRefusal(title: string, message: string, remedies: HTMLElement[] = []): void {
    this.clear();
    this.enter("refused", title);
    this.message.textContent = sentence(message);
    this.hints.append(...remedies);
  }

  showAnswer(answer: Answered, setting: Setting, remarks: string[]): void {
    const { scenes, files } = answer;
    const wasStopped = this.isStopping;
    this.clear();
    this.enter("answered", ...headline(answer));
    this.viewer = new Viewer(scenes);
    for (const player of this.viewer.players) player.go(player.end);
    this.picture.append(this.viewer.node);

    this.hints.append(...hints(remarksOf(answer), setting, wasStopped));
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
  private showNotes(answer: Answered, work: Work, remarks: string[]): void {
    const isUrgent = ({ kind, severity }: Finding) => severity === "warning" || kind === "stopped";
    const own = remarksOf(answer).filter((finding) => !isOffered(finding, work));
    const urgent = own.filter(isUrgent).map((finding) => finding.sentence);
    const lines = new Set([...remarks, ...urgent]);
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
    const isLeaving = [this.stop, this.hints, this.saved].some((node) =>
      node.contains(document.activeElement),
    );
    if (isLeaving) this.verdict.focus({ preventScroll: true });
  }

  private clear(): void {
    this.keepFocus();
    for (const player of this.viewer?.players ?? []) player.pause();
    this.viewer = null;
    this.dropLinks();
    for (const node of [this.picture, this.hints, this.notes]) node.replaceChildren();
  }

  private dropLinks(): void {
    for (const link of this.links.splice(0)) URL.revokeObjectURL(link.href);
    this.saved.replaceChildren();
  }
}
