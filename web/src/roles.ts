// Gives files their roles, and decides which choices outlast the file that they were made for.
//
// Each function adds to `told` what the user should hear of. The session offers to undo it.

import { isRemembered, recall, recallTable } from "./memory.ts";
import type { Kind } from "./protocol.ts";
import {
  ACCESSORIES,
  type Entry,
  extensionOf,
  FORMAT,
  isJob,
  type Role,
  stemOf,
  type Work,
} from "./work.ts";

export const ROLE_NAMES: Record<Role, string> = {
  stitches: "Design",
  sidecar: "Colors of a design",
  drawing: "Drawing",
  palette: "My palette",
  costs: "Changeover times",
  csv: "Orders or jobs",
  json: "Jobs in JSON",
  board: "Boards",
  words: "Words",
  fasta: "Sequences",
  unknown: "Choose…",
  unused: "Not used",
};

/** These choices are the user's habits. Any other could spoil a file that it was not made for. */
const HABITS = ["--slots", "--time-limit", "--layers", "--travel", "--size", "--gap", FORMAT];
/** These are for one design as it is, and not for a hoop with others. */
const FOR_ONE_DESIGN = ["--no-fabric", "--keep"];
const SHEETS = ["--sheet", "--costs-sheet"];

/** Renames an entry if another has its name. Two designs must differ even in their stems. */
function keepApart(work: Work, entry: Entry): void {
  const { name } = entry.file;
  const others = work.entries.filter((other) => other !== entry);
  const key = (own: string) => (entry.guess.takes_colors ? stemOf(own) : own);
  const isTaken = (wanted: string) =>
    others.some(
      ({ file, guess }) =>
        file.name === wanted || (guess.takes_colors && key(file.name) === key(wanted)),
    );
  let wanted = name;
  for (let count = 2; isTaken(wanted); count++)
    wanted = `${stemOf(name)} (${count})${extensionOf(name)}`;
  if (wanted !== name) entry.file = new File([entry.file], wanted);
}

/** Adds the files of one drop, the jobs first, so that the others can join them. */
export function addFiles(
  work: Work,
  entries: Entry[],
  role: (entry: Entry) => Role,
  told: string[],
) {
  const wanted = new Map(entries.map((entry) => [entry, role(entry)]));
  const jobs = entries.filter((entry) => isJob(wanted.get(entry) ?? "unknown"));
  const stems = new Map(jobs.map((entry) => [stemOf(entry.file.name), entry.id]));
  for (const entry of new Set([...jobs, ...entries])) {
    const own = wanted.get(entry) ?? "unknown";
    const isSpare = jobs.indexOf(entry) > 0 && (own !== "stitches" || work.kind !== "stitches");
    entry.owner = stems.get(stemOf(entry.file.name)) ?? null;
    work.entries.push(entry);
    giveRole(work, entry, isSpare ? "unused" : own, told, true);
    if (isSpare) told.push(`${entry.file.name} is not used, since one file is planned at a time.`);
    if (jobs.length === 0 && (own === "palette" || own === "costs") && work.takes(own)) {
      told.push(`${entry.file.name} is used as “${ROLE_NAMES[own]}”.`);
    }
  }
}

/** A file that is displaced by one that `isNew` is closed, and otherwise stays in the list. */
export function giveRole(
  work: Work,
  entry: Entry,
  role: Role,
  told: string[],
  isNew = false,
): void {
  const before = work.jobs.filter((other) => other !== entry);
  const joinsHoop = role === "stitches" && before.at(0)?.role === "stitches";
  let displaced = isJob(role) && !joinsHoop ? before : [];
  if (role === "costs" || role === "palette") {
    displaced = work.entries.filter((other) => other !== entry && other.role === role);
  } else if (role === "sidecar") {
    entry.owner = ownerOf(work, entry);
    const isAlike = ({ file }: Entry) => extensionOf(file.name) === extensionOf(entry.file.name);
    const owner = work.jobs.find(({ id }) => id === entry.owner);
    displaced = owner ? work.sidecarsOf(owner).filter((own) => own !== entry && isAlike(own)) : [];
    if (owner && stemOf(owner.file.name) !== stemOf(entry.file.name)) {
      told.push(`${entry.file.name} is taken for the colors of ${owner.file.name}.`);
    }
  }
  for (const other of displaced) other.role = "unused";
  entry.role = role;
  if (isNew && displaced.length > 0) {
    // A palette or times were for the old file, and suit only another like it.
    const staysWithOld = isJob(role) && !isLikeLast(work, entry, role);
    const isOrphan = (other: Entry) =>
      ACCESSORIES.includes(other.role) && isJob(role) && (staysWithOld || !work.takes(other.role));
    const closed = [...displaced, ...work.entries.filter(isOrphan)];
    work.entries = work.entries.filter((other) => !closed.includes(other));
    told.push(
      `${entry.file.name} took the place of ${closed.map(({ file }) => file.name).join(", ")}.`,
    );
  }
  if (role === "costs") work.flags.delete("--costs-sheet");
  if (joinsHoop) joinHoop(work, entry, told);
  else if (isJob(role)) carryChoices(work, entry, role, told);
  keepApart(work, entry);
  for (const sidecar of work.entries.filter(
    (own) => own.role === "sidecar" && role === "stitches",
  )) {
    sidecar.owner = ownerOf(work, sidecar);
  }
}

export function remove(work: Work, entry: Entry): void {
  const leaving = [entry, ...work.sidecarsOf(entry)];
  work.entries = work.entries.filter((other) => !leaving.includes(other));
}

/** The design that it came with, or has the name of, or else the only one that lacks colors. */
function ownerOf(work: Work, { owner, file }: Entry): number | null {
  const designs = work.jobs.filter(({ guess }) => guess.takes_colors);
  const isNamesake = (design: Entry) => stemOf(design.file.name) === stemOf(file.name);
  const only = work.colorless.length === 1 ? work.colorless[0] : undefined;
  return (designs.find(({ id }) => id === owner) ?? designs.find(isNamesake) ?? only)?.id ?? null;
}

function joinHoop(work: Work, entry: Entry, told: string[]): void {
  told.push(`${entry.file.name} was added to the hoop.`);
  if (FOR_ONE_DESIGN.filter((flag) => work.flags.delete(flag)).length > 0) {
    told.push("Each design keeps its order and its stops again.");
  }
}

function headingsOf(work: Work, { guess }: Entry): string {
  const sheet = guess.sheets.find(([name]) => name === work.text("--sheet"));
  return JSON.stringify(sheet?.[1] ?? guess.headings);
}

/** Whether a file is of the kind that the choices were made for, and if a table, of that form. */
function isLikeLast(work: Work, entry: Entry, kind: Kind): boolean {
  const { chosenFor } = work;
  const isSameTable =
    chosenFor?.name === entry.file.name || chosenFor?.headings === headingsOf(work, entry);
  return chosenFor?.kind === kind && (kind !== "csv" || isSameTable);
}

/** The role that the user gave to an earlier version of this file, or to a table with its headings. */
export function knownRole(work: Work, entry: Entry): Role | undefined {
  const { file, guess } = entry;
  const namesake = work.entries.find((other) => other.file.name === file.name);
  const isKnownTable = isLikeLast(work, entry, "csv") || isRemembered(headingsOf(work, entry));
  const known = namesake?.role ?? (isKnownTable ? "csv" : undefined);
  return guess.roles.find((role) => role === known);
}

function carryChoices(work: Work, entry: Entry, kind: Kind, told: string[]): void {
  const { chosenFor, flags } = work;
  const isCorrected = chosenFor?.kind === kind && chosenFor.name === entry.file.name;
  Object.assign(work, { table: null, colors: [], skipsColors: false });
  if (chosenFor?.kind !== kind) {
    flags.clear();
    work.chosenFor = null;
    recall(work, kind, told);
  } else if (kind !== "csv") {
    const isKept = (flag: string) => HABITS.includes(flag) || (isCorrected && kind !== "stitches");
    for (const flag of flags.keys()) if (!isKept(flag)) flags.delete(flag);
  }
  for (const flag of SHEETS) {
    const { sheets } = entry.guess;
    if (!sheets.some(([name]) => name === work.text(flag))) flags.delete(flag);
  }
  if (kind === "csv" && !isCorrected) followHeadings(work, told);
  work.chosenFor = { kind, name: entry.file.name, headings: headingsOf(work, entry) };
}

/** A table keeps the choices of one with the same headings. Others wait until those come back. */
export function followHeadings(work: Work, told: string[]): void {
  const { chosenFor, flags, parked } = work;
  const headings = headingsOf(work, work.jobs[0]);
  if (chosenFor?.headings === headings) return;
  // A table with other headings may well be for another machine.
  const isOfTable = (flag: string) => flag === "--slots" || ![...HABITS, ...SHEETS].includes(flag);
  const ofTable = [...flags].filter(([flag]) => isOfTable(flag));
  if (chosenFor) {
    parked.set(chosenFor.headings, ofTable);
    work.chosenFor = { ...chosenFor, headings };
  }
  for (const [flag] of ofTable) flags.delete(flag);
  if (ofTable.length > 0)
    told.push("It has other headings, so the choices for the old ones are set aside.");
  work.assumedJobs = null;
  const earlier = parked.get(headings);
  for (const [flag, value] of earlier ?? []) flags.set(flag, value);
  if (!earlier) recallTable(work, headings, told);
}
