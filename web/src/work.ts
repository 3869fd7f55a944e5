// The user's files and choices, and the command that they stand for.

import type { Kind, Refusal, Table } from "./protocol.ts";

/** The page's own choice of the format in which a hoop is written. It is no flag. */
export const FORMAT = "format";
const HOOP_FLAGS = ["--size", "--copies", "--gap", "--rotate"];
/** A page can address 4 GiB, of which the files and the problem need their part. */
const MEMORY = "--memory-limit=1GiB";

/** How each kind of problem is given back: the flags, and the end of the file's name. */
const ANSWERS: Partial<Record<Kind, [flags: string[], ending: string]>> = {
  csv: [["--csv", "--all-columns"], "-plan.csv"],
  json: [["--json"], "-plan.json"],
  board: [[], ".out"],
  words: [["--plan"], "-plan.txt"],
  fasta: [["--plan"], "-plan.txt"],
};

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

export class Work {
  readonly kind: Kind;
  /** The file, and after it any further designs for the hoop. */
  readonly inputs: File[];
  readonly sidecars: File[] = [];
  /** Each flag's value: text, several if it is repeated, a file, or true if it takes none. */
  readonly flags = new Map<string, string | string[] | File | true>();
  /** The color of each block, for a design that has none of its own. */
  readonly threads = new Map<File, string[]>();
  /** How the table was last read. */
  table: Table | null = null;
  /** The column of jobs that the page chose by itself. */
  private assumedJobs: string | undefined;

  constructor(kind: Kind, file: File) {
    this.kind = kind;
    this.inputs = [file];
  }

  get isHoop(): boolean {
    return this.flags.has("--size");
  }

  /** Adds a design or a sidecar, in the place of any that has its name. */
  add(file: File, kind: "stitches" | "sidecar"): void {
    const files = kind === "sidecar" ? this.sidecars : this.inputs;
    const place = files.findIndex(({ name }) => name === file.name);
    files[place < 0 ? files.length : place] = file;
    for (const design of this.threads.keys()) {
      if (stemOf(design.name) === stemOf(file.name)) this.threads.delete(design);
    }
  }

  /**
   * Follows, once, a refusal's advice to chain the rows of each job. That only adds rules to a
   * table that has none, so it is safe.
   */
  takeAsRouting({ error }: Refusal): boolean {
    if (this.assumedJobs) return false;
    this.assumedJobs = error.settings.find(([setting]) => setting === "chain-by")?.[1] ?? undefined;
    if (this.assumedJobs) this.flags.set("--chain-by", this.assumedJobs);
    return this.assumedJobs !== undefined;
  }

  /** What the page has assumed, and the user has not changed. */
  get assumptions(): string[] {
    const isInForce = this.assumedJobs && this.flags.get("--chain-by") === this.assumedJobs;
    return isInForce
      ? [`Read as a routing: the rows of each “${this.assumedJobs}” are done in order.`]
      : [];
  }

  /** The arguments, the files that they name, and the name of the result. */
  command(): { args: string[]; files: File[]; output: string } {
    const files = [...this.inputs, ...this.sidecars];
    const { job, output } = this.job();
    const args = [...job, MEMORY];
    for (const [flag, value] of this.flags) {
      if (flag === FORMAT || (HOOP_FLAGS.includes(flag) && !this.isHoop)) continue;
      if (flag === "--costs-sheet") {
        // It names a sheet of the workbook that has the tasks, unless the costs have their own file.
        if (!this.flags.has("--costs")) args.push(`--costs=${files[0].name}`, `${flag}=${value}`);
      } else if (value instanceof File) {
        const isTaken = files.some(({ name }) => name === value.name);
        const file = isTaken ? new File([value], `other ${value.name}`) : value;
        files.push(file);
        args.push(`${flag}=${file.name}`);
      } else {
        args.push(...[value].flat().map((one) => (one === true ? flag : `${flag}=${one}`)));
      }
    }
    const lists = this.inputs.flatMap((design) => this.threads.get(design)?.join(",") ?? []);
    args.push(...lists.map((list) => `--thread-list=${list}`));
    return { args: [...args, "--", ...this.inputs.map(({ name }) => name)], files, output };
  }

  private job(): { job: string[]; output: string } {
    const { name } = this.inputs[0];
    const stem = stemOf(name);
    const answer = ANSWERS[this.kind];
    if (answer) {
      return { job: ["solve", `--from=${this.kind}`, ...answer[0]], output: stem + answer[1] };
    }
    const own = name.slice(stem.length);
    if (this.isHoop) {
      const output = `${stem}-hoop${this.flags.get(FORMAT) ?? own}`;
      const copies = this.flags.has("--copies") ? [] : ["--copies=fill"];
      return { job: ["hoop", `--output=${output}`, ...copies], output };
    }
    const isMisnamed = this.kind === "drawing" && !/^\.svgz?$/i.test(own);
    const output = `${stem}-sorted${isMisnamed ? ".svg" : own}`;
    return { job: ["sort", `--output=${output}`], output };
  }
}
