// The bar above the work. It says what became of the user's files, and asks what a file is for.

import { div, element } from "../../src/picture/page/dom.js";
import type { Setting } from "./controls.ts";
import { giveRole, ROLE_NAMES, remove } from "./roles.ts";
import { part } from "./screen.ts";
import { type Entry, isJob } from "./work.ts";

export type Action = [label: string, onclick: () => void];

function line(text: string, actions: Action[]): HTMLElement {
  const buttons = actions.map(([label, onclick]) =>
    element("button", { type: "button", onclick }, label),
  );
  return div("line", element("p", {}, text), ...buttons);
}

function question(entry: Entry, { work, edit }: Setting): HTMLElement {
  const fits = entry.guess.roles.filter((role) => isJob(role) || work.takes(role) || !work.kind);
  const roles = fits.map(
    (role): Action => [
      ROLE_NAMES[role],
      () => edit((told) => giveRole(work, entry, role, told, true)),
    ],
  );
  const dismiss: Action = ["Leave it out", () => edit(() => remove(work, entry))];
  return line(`What does “${entry.file.name}” hold?`, [...roles, dismiss]);
}

export class Notice {
  private readonly told = part("told", HTMLElement);
  private readonly questions = part("questions", HTMLElement);

  tell(sentences: string[], actions: Action[] = []): void {
    this.replace(this.told, sentences.length ? [line(sentences.join(" "), actions)] : []);
  }

  ask(setting: Setting): void {
    const unknown = setting.work.entries.filter(({ role }) => role === "unknown");
    this.replace(
      this.questions,
      unknown.map((entry) => question(entry, setting)),
    );
  }

  private replace(holder: HTMLElement, lines: HTMLElement[]): void {
    const hadFocus = holder.contains(document.activeElement);
    holder.replaceChildren(...lines);
    if (hadFocus) part("home", HTMLElement).focus();
  }
}
