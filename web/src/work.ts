// The user's files with their roles, and the choices that have been made for them.

import type { Guess, Kind, Table } from "./protocol.ts";

/** The page's own choice of the format that is downloaded. It is no flag. */
export const FORMAT = "format";
/** The kinds of file that only go with another. */
export const ACCESSORIES: Role[] = ["sidecar", "palette", "costs"];

/** A file whose role is `unknown` is asked about. */
export type Role = Kind | "unknown" | "unused";
export type Value = string | string[] | true;

export interface Entry {
  readonly id: number;
  /** No other entry has its name. */
  file: File;
  readonly guess: Guess;
  role: Role;
  /** Of a design, as typed. */
  copies: string;
  /** For each block of a design that has no colors, the user's, or nothing yet. */
  colors: string[];
  /** The design whose colors a sidecar holds. */
  owner: number | null;
}

let lastId = 0;

export function newEntry(file: File, guess: Guess, role: Role = "unknown"): Entry {
  const colors = guess.sketch?.[1].map(() => "") ?? [];
  return { id: ++lastId, file, guess, role, copies: "", colors, owner: null };
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

export function extensionOf(name: string): string {
  return name.slice(stemOf(name).length);
}

export function isJob(role: Role): role is Kind {
  return ![...ACCESSORIES, "unknown", "unused"].includes(role);
}

export class Work {
  entries: Entry[] = [];
  /** Each flag's value: text, several if it is repeated, or true if it takes none. */
  flags = new Map<string, Value>();
  /** What the flags were chosen for. `headings` stands for those of a table. */
  chosenFor: { kind: Kind; name: string; headings: string } | null = null;
  /** The choices for tables with other headings, in case the user goes back to them. */
  parked = new Map<string, [string, Value][]>();
  /** How the table was last read, and the colors of the last plan. */
  table: Table | null = null;
  colors: string[] = [];
  /** The flags that the last messages name. Their choices are shown whatever else holds. */
  named = new Set<string>();
  /** The column of jobs that the page chose by itself. */
  assumedJobs: string | null = null;
  /** Whether copies of a design are to be laid out without its colors. */
  skipsColors = false;

  /** A copy that later changes leave alone. */
  copy(): Work {
    const entries = this.entries.map((entry) => ({ ...entry, colors: [...entry.colors] }));
    const own = { entries, flags: structuredClone(this.flags), parked: new Map(this.parked) };
    return Object.assign(new Work(), this, own);
  }

  /** The file to plan, or the designs for the hoop. */
  get jobs(): Entry[] {
    return this.entries.filter(({ role }) => isJob(role));
  }

  get kind(): Kind | null {
    const role = this.jobs.at(0)?.role;
    return role && isJob(role) ? role : null;
  }

  get isHoop(): boolean {
    return this.kind === "stitches" && this.flags.has("--size");
  }

  /** Whether a file in this role has any part in the job. */
  takes(role: Role): boolean {
    if (role === "sidecar") return this.kind === "stitches";
    if (role === "palette") return this.kind === "stitches" || this.kind === "drawing";
    return role === "costs" ? this.kind !== null && this.kind !== "stitches" : isJob(role);
  }

  accessory(role: "palette" | "costs"): Entry | undefined {
    return this.takes(role) ? this.entries.find((entry) => entry.role === role) : undefined;
  }

  /** What is known of the costs, whether they are a file or a sheet. */
  get costs(): Guess["costs"] {
    const sheet = this.flags.has("--costs-sheet") ? this.jobs.at(0) : undefined;
    const source = this.accessory("costs") ?? sheet;
    return source ? (source.guess.costs ?? [true, 0]) : null;
  }

  sidecarsOf({ id }: Entry): Entry[] {
    return this.entries.filter(({ role, owner }) => role === "sidecar" && owner === id);
  }

  /** The designs whose colors only the user can give. */
  get colorless(): Entry[] {
    const isDesign = ({ role, guess }: Entry) => role === "stitches" && guess.sketch;
    return this.jobs.filter((entry) => isDesign(entry) && this.sidecarsOf(entry).length === 0);
  }

  /** Copies of one design share their threads block by block, whatever those are. */
  get maySkipColors(): boolean {
    return this.isHoop && this.jobs.length === 1 && !this.accessory("palette");
  }

  get isWithoutColors(): boolean {
    const hasGap = this.colorless.some(({ colors }) => colors.includes(""));
    return this.skipsColors && this.maySkipColors && hasGap;
  }

  values(flag: string): string[] {
    const value = this.flags.get(flag);
    return value === undefined || value === true ? [] : [value].flat();
  }

  text(flag: string): string {
    return this.values(flag).join(", ");
  }

  /** An empty text or list leaves the flag out. */
  set(flag: string, value: Value): void {
    if (value === true || value.length > 0) this.flags.set(flag, value);
    else this.flags.delete(flag);
  }
}
