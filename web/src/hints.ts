// The report's hints, as buttons that apply them.

import { element } from "../../src/picture/page/dom.js";
import { choiceFor, TIME } from "./choices.ts";
import type { Setting } from "./controls.ts";
import type { Finding, Suggestion } from "./protocol.ts";

export function sentence(text: string): string {
  return /^[a-z]+[ ,;]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

/** For a search that was cut short, the next longer time, or the same again after Stop. */
function searchOn(setting: Setting, wasStopped: boolean): HTMLElement[] {
  const chosen = setting.work.flags.get(TIME.flag) ?? "";
  const place = TIME.options.findIndex(([value]) => value === chosen);
  const next = TIME.options.at(Math.max(1, place + (wasStopped ? 0 : 1)));
  if (!next) return [];
  const cause = wasStopped ? "You stopped the search" : "The time ran out";
  const advice = `${cause} before a proof. Search again for ${next[1].toLowerCase()}.`;
  return [button(["time-limit", next[0]], advice, setting)];
}

function button([name, value]: Suggestion, why: string, { work, changed }: Setting): HTMLElement {
  const flag = `--${name}`;
  const choice = choiceFor(work.kind, flag);
  const argument = value === null ? flag : `${flag} ${value}`;
  let title = choice?.label ?? argument;
  if (choice?.offer && value !== null) title = choice.offer(value);
  else if (choice?.type === "tick" && choice.isInverted) title = `Turn off “${title}”`;
  else if (choice && choice.type !== "tick" && value !== null) title += `: ${value}`;
  if (flag === TIME.flag) title = "Search for longer";
  const onclick = () => {
    if (choice && choice.type !== "tick" && value === null) {
      // Only the user knows the value.
      const row = document.querySelector(`[data-flag="${flag}"]`);
      row?.closest("details")?.setAttribute("open", "");
      row?.querySelector<HTMLElement>("input, select")?.focus();
      return;
    }
    // To name one column of rules would otherwise drop those that are read already.
    const others = flag === "--after-column" ? work.table?.taken[name] : undefined;
    work.flags.set(flag, others && value ? [...new Set([...others, value])] : (value ?? true));
    changed();
  };
  return element("button", { className: "hint", onclick }, element("b", {}, title), sentence(why));
}

/** Whether a finding is shown as a button. The page cannot be given more memory. */
export function isButton({ suggestion }: Finding): boolean {
  return suggestion !== null && suggestion[0] !== "memory-limit";
}

export function hintButtons(findings: Finding[], setting: Setting, wasStopped: boolean) {
  return findings.filter(isButton).flatMap(({ kind, severity, suggestion, clause, sentence }) => {
    if (kind === "stopped" || !suggestion) return searchOn(setting, wasStopped);
    return button(suggestion, severity === "hint" ? `This ${clause}` : sentence, setting);
  });
}
