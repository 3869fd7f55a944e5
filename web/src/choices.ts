// Finds the choices for each kind of file.

import { DRAWING, STITCHES } from "./artwork_choices.ts";
import type { Choice, Group } from "./choice.ts";
import type { Kind } from "./protocol.ts";
import { JSON_TASKS, OTHER_PROBLEMS, TABLE } from "./table_choices.ts";

const GROUPS: Partial<Record<Kind, Group[]>> = {
  stitches: STITCHES,
  drawing: DRAWING,
  csv: TABLE,
  json: JSON_TASKS,
};

/** The settings that are made in the list of files, in the table or beside the blocks of a design. */
const ELSEWHERE = {
  copies: "“Copies”",
  "thread-list": "the color file under “Files”",
  "header-row": "“Headings”",
};

export function groupsFor(kind: Kind | null): Group[] {
  return kind ? (GROUPS[kind] ?? OTHER_PROBLEMS) : [];
}

export function choicesFor(kind: Kind | null): Choice[] {
  return groupsFor(kind).flatMap((group) => group.choices);
}

export function choiceFor(kind: Kind | null, flag: string): Choice | undefined {
  return choicesFor(kind).find((choice) => choice.flag === flag);
}

/** For each setting that has a control for this kind of file, how a sentence names it. */
export function controlNames(kind: Kind | null): Record<string, string> {
  const named = (choice: Choice) => {
    const action = choice.type === "tick" && choice.isInverted ? "unticking " : "";
    return [choice.flag.replace(/^--/, ""), `${action}“${choice.label}”`];
  };
  return { ...ELSEWHERE, ...Object.fromEntries(choicesFor(kind).map(named)) };
}
