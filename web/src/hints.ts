// What findings suggest, as buttons that apply it. Only one that can do no harm is green.

import { div, element, note } from "../../src/picture/page/dom.js";
import { type Choice, TIME } from "./choice.ts";
import { choiceFor } from "./choices.ts";
import type { Setting } from "./controls.ts";
import type { Finding, Suggestion } from "./protocol.ts";
import type { Work } from "./work.ts";

export function sentence(text: string): string {
  return /^[a-z]+[ ,;]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

function apply(choice: Choice, value: string | null, { work, changed }: Setting): void {
  const { flag, type } = choice;
  if (value === null && type !== "tick") {
    // Only the user knows the value.
    const row = document.querySelector(`[data-flag="${flag}"]:not([hidden])`);
    row?.closest("details")?.setAttribute("open", "");
    row?.querySelector<HTMLElement>("input, select")?.focus();
    return;
  }
  // To name one column of rules would otherwise drop those that are read already.
  const read = flag === "--after-column" ? work.table?.taken["after-column"] : undefined;
  const others = type === "texts" || type === "lists" ? work.values(flag) : read;
  work.set(flag, others && value ? [...new Set([...others, value])] : (value ?? true));
  changed();
}

function title(choice: Choice, value: string | null): string {
  if (choice.offer && (value !== null || choice.type === "tick")) return choice.offer(value ?? "");
  return choice.type === "tick" || value === null ? choice.label : `${choice.label}: ${value}`;
}

function offer([name, value]: Suggestion, why: string, isHint: boolean, setting: Setting) {
  const choice = choiceFor(setting.work.kind, `--${name}`);
  if (!choice) return [];
  const onclick = () => apply(choice, value, setting);
  const question = choice.question?.(value ?? "");
  if (question) {
    const yes = element("button", { onclick, ariaLabel: `Yes: ${question}` }, "Yes");
    return [div("question", element("p", {}, question), why && note(sentence(why)), yes)];
  }
  const className = isHint ? "hint safe" : "hint";
  return [
    element(
      "button",
      { className, onclick },
      element("b", {}, title(choice, value)),
      sentence(why),
    ),
  ];
}

/** For a search that was cut short, the next longer time, or the same again after Stop. */
function searchOn(setting: Setting, wasStopped: boolean): HTMLElement[] {
  const place = TIME.options.findIndex(([value]) => value === setting.work.text(TIME.flag));
  const next = TIME.options.at(Math.max(1, place + (wasStopped ? 0 : 1)));
  if (!next) return [];
  const cause = wasStopped ? "You stopped the search" : "The time ran out";
  const advice = `${cause} before a proof. Search again for ${next[1].toLowerCase()}.`;
  const onclick = () => apply(TIME, next[0], setting);
  return [
    element(
      "button",
      { className: "hint safe", onclick },
      element("b", {}, "Search for longer"),
      advice,
    ),
  ];
}

/** Whether a finding is shown as a button or a question. */
export function isOffered({ suggestion }: Finding, { kind }: Work): boolean {
  return suggestion !== null && choiceFor(kind, `--${suggestion[0]}`) !== undefined;
}

export function hints(findings: Finding[], setting: Setting, wasStopped: boolean): HTMLElement[] {
  return findings.flatMap(({ kind, severity, suggestion, clause, sentence }) => {
    if (suggestion?.[0] === "time-limit" && kind === "stopped")
      return searchOn(setting, wasStopped);
    const isHint = severity === "hint";
    return suggestion
      ? offer(suggestion, isHint ? `This ${clause}` : sentence, isHint, setting)
      : [];
  });
}

/** The settings that an error names with their values, and any switch that it names. */
export function remedies({ suggestion, settings }: Finding, setting: Setting): HTMLElement[] {
  const named = new Map(
    [...settings, ...(suggestion ? [suggestion] : [])].map((own) => [own.join(), own]),
  );
  return [...named.values()].flatMap((own) => {
    if (own[0] === "time-limit") return searchOn(setting, false);
    const isSwitch = choiceFor(setting.work.kind, `--${own[0]}`)?.type === "tick";
    return own[1] !== null || isSwitch ? offer(own, "", false, setting) : [];
  });
}
