// Remembers the user's machine, hoop and palette between visits, in this browser alone.
//
// What is recalled is always said, and stands among the choices and files. Taking it away there
// forgets it. No design, drawing or list is ever stored.

import { fromBase64 } from "./engine.ts";
import type { Guess, Kind } from "./protocol.ts";
import { FORMAT, newEntry, type Value, type Work } from "./work.ts";

const MOST_BYTES = 500_000;

/** For each kind of file, the flags that are remembered, and what a sentence calls them. */
const REMEMBERED: Partial<Record<Kind, Record<string, string>>> = {
  stitches: { "--size": "hoop", "--gap": "gap", "--slots": "needles", [FORMAT]: "format" },
  drawing: { "--slots": "machine", "--layers": "plotter layers" },
  csv: {
    ...{ "--slots": "machine", "--via": "machine", "--changes": "machine", [FORMAT]: "format" },
    ...{ "--color-column": "columns", "--id-column": "columns", "--chain-by": "columns" },
    ...{ "--step-column": "columns", "--after-column": "columns", "--either": "columns" },
  },
};

interface Memory {
  flags: [string, Value][];
  /** The palette, or the changeover times. */
  file: { name: string; base64: string; guess: Guess } | null;
}

/** A table's choices are for the tables with its headings. */
function keyOf(kind: Kind, headings: string): string {
  return `brushplan 1 ${kind}${kind === "csv" ? ` ${headings}` : ""}`;
}

const roleFor = (kind: Kind) => (kind === "csv" ? "costs" : "palette");

async function toBase64(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function remember(work: Work): Promise<void> {
  const { kind, chosenFor } = work;
  const names = kind && REMEMBERED[kind];
  if (!kind || !names || !chosenFor) return;
  const flags = [...work.flags].filter(([flag]) => flag in names);
  const entry = work.accessory(roleFor(kind));
  try {
    const isSmall = entry && entry.file.size <= MOST_BYTES;
    const file = isSmall
      ? { name: entry.file.name, base64: await toBase64(entry.file), guess: entry.guess }
      : null;
    const key = keyOf(kind, chosenFor.headings);
    if (file || flags.length)
      localStorage.setItem(key, JSON.stringify({ flags, file } satisfies Memory));
    else localStorage.removeItem(key);
  } catch {
    // A browser may keep nothing for a page, which then works as on a first visit.
  }
}

function stored(key: string): Memory | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function apply(work: Work, kind: Kind, headings: string, told: string[]): void {
  const [memory, names] = [stored(keyOf(kind, headings)), REMEMBERED[kind]];
  const role = roleFor(kind);
  if (!memory || !names) return;
  const recalled = new Set<string>();
  for (const [flag, value] of memory.flags.filter(([flag]) => flag in names)) {
    work.flags.set(flag, value);
    recalled.add(names[flag]);
  }
  const { file } = memory;
  if (file && !work.entries.some((entry) => entry.role === role || entry.file.name === file.name)) {
    work.entries.push(newEntry(new File([fromBase64(file.base64)], file.name), file.guess, role));
    recalled.add(file.name);
  }
  if (recalled.size) told.push(`Remembered from last time: your ${[...recalled].join(", ")}.`);
}

export function recall(work: Work, kind: Kind, told: string[]): void {
  if (kind !== "csv") apply(work, kind, "", told);
}

export function isRemembered(headings: string): boolean {
  return stored(keyOf("csv", headings)) !== null;
}

export function recallTable(work: Work, headings: string, told: string[]): void {
  apply(work, "csv", headings, told);
}
