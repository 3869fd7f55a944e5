// The command that a work stands for, or the question that must be answered first.

import { choiceFor } from "./choices.ts";
import { type Entry, extensionOf, FORMAT, stemOf, type Work } from "./work.ts";

const HOOP_FLAGS = ["--size", "--gap", "--rotate", "--several"];
/** A page can address 4 GiB, of which the files and the problem need their part. */
const MEMORY = "--memory-limit=1GiB";
const SIDECAR = /\.(edr|inf|rgb|col)$/i;

export interface Command {
  arguments: string[];
  files: File[];
  /** The name under which standard output is downloaded, if it is the result. */
  printed: string | null;
  archive: string | null;
}

export type Question = [title: string, advice: string];

/** What the page must know before it can run anything. */
export function openQuestion(work: Work): Question | null {
  if (work.entries.some(({ role }) => role === "unknown") && !work.kind) {
    return ["What is this file?", ""];
  }
  if (!work.kind) {
    const advice =
      "Open your design, drawing or list too, or give a file another role under “Files”.";
    return ["Nothing to plan yet", advice];
  }
  const stray = work.entries.find(({ role, owner }) => role === "sidecar" && owner === null);
  if (stray && work.jobs.some(({ guess }) => guess.takes_colors)) {
    return [
      "Whose colors?",
      `Under “Files”, choose the design that ${stray.file.name} belongs to.`,
    ];
  }
  const lacking = work.colorless.find(({ colors }) => colors.includes(""));
  if (lacking && !work.isWithoutColors) {
    const advice =
      "Choose the thread of each part below, or open its .edr, .inf, .rgb or .col file.";
    return ["Which threads?", `${lacking.file.name} has no colors. ${advice}`];
  }
  if (work.jobs.length > 1 && !work.isHoop) {
    return [
      "Which hoop?",
      "Choose a size under “Hoop”, or remove all designs but one under “Files”.",
    ];
  }
  if (work.costs?.[0] && work.flags.has("--slots") && work.accessory("costs")) {
    const control = choiceFor(work.kind, "--slots")?.label;
    const advice = `Times from one color to another are for a machine that holds one. Clear “${control}”, or remove the times under “Files”.`;
    return ["Which machine?", advice];
  }
  const miscounted = work.jobs.find(({ copies }) => work.isHoop && !/^([1-9]\d*)?$/.test(copies));
  return miscounted
    ? ["How many copies?", `Under “Files”, give ${miscounted.file.name} one number from 1.`]
    : null;
}

/** The job, and where its result goes. */
function job(work: Work, designs: Entry[]): Omit<Command, "files"> {
  const { name } = work.jobs[0].file;
  const [stem, own] = [stemOf(name), extensionOf(name)];
  const written = (job: string, output: string, ...flags: string[]) => ({
    arguments: [job, `--output=${output}`, ...flags],
    printed: null,
    archive: null,
  });
  const printed = (ending: string, ...flags: string[]) => ({
    arguments: ["solve", `--from=${work.kind}`, ...flags],
    printed: stem + ending,
    archive: null,
  });
  if (work.isHoop) {
    const format = (!work.isWithoutColors && work.text(FORMAT)) || own;
    const isSeveral = work.flags.has("--several");
    const fills = designs.length === 1 && !designs[0].copies && !isSeveral;
    const copies = `--copies=${fills ? "fill" : designs.map(({ copies }) => copies || "1").join()}`;
    if (!isSeveral) return written("hoop", `${stem}-hoop${format}`, copies);
    const sheets = `--picture=${stem}-order.html`;
    return {
      ...written("hoop", `${stem}-order${format}`, copies, sheets),
      archive: `${stem}-order.zip`,
    };
  }
  switch (work.kind) {
    case "stitches":
      return written("sort", `${stem}-sorted${own}`);
    case "drawing":
      return written("sort", `${stem}-sorted${/^\.svgz?$/i.test(own) ? own : ".svg"}`);
    case "csv":
      return written("solve", `${stem}-plan${work.text(FORMAT) || ".xlsx"}`, "--from=csv");
    case "json":
      return printed("-plan.json", "--json");
    case "board":
      return printed(".out");
    default:
      return printed("-plan.txt", "--plan");
  }
}

/** The name under which the library looks for this color file of a design. */
function besides(design: Entry, sidecar: File): string {
  return stemOf(design.file.name) + extensionOf(sidecar.name).toLowerCase();
}

/** An error with the user's own name for a color file that it blames, and the way out. */
export function withOwnNames(error: string, work: Work): string {
  for (const design of work.jobs) {
    const blamed = work
      .sidecarsOf(design)
      .find(({ file }) => error.includes(besides(design, file)));
    if (!blamed) continue;
    const named = error.replace(besides(design, blamed.file), () => blamed.file.name);
    return `${named}. Remove that file to choose each thread yourself.`;
  }
  return error;
}

/** Gives each design its colors: files under its own name, or a list. */
function threads(work: Work, designs: Entry[]): { flags: string[]; files: File[] } {
  const [flags, files]: [string[], File[]] = [[], []];
  for (const design of designs) {
    const sidecars = work.sidecarsOf(design).map(({ file }) => file);
    const list = sidecars.find(({ name }) => !SIDECAR.test(name));
    files.push(
      ...(list ? [list] : sidecars.map((file) => new File([file], besides(design, file)))),
    );
    if (list) flags.push(`--thread-list=${list.name}`);
    else if (work.colorless.includes(design) && !work.isWithoutColors) {
      flags.push(`--thread-list=${design.colors.join()}`);
    }
  }
  return { flags, files };
}

/** The work must have no open question. */
export function command(work: Work): Command {
  // Lists of threads go in order to the designs that have no color file. One that names its own
  // colors would take another's list, so it comes last.
  const namesColors = (design: Entry) =>
    design.guess.takes_colors && !design.guess.sketch && work.sidecarsOf(design).length === 0;
  const hasLists = threads(work, work.jobs).flags.length > 0;
  const last = work.jobs.filter((design) => hasLists && namesColors(design));
  const inputs = [...work.jobs.filter((design) => !last.includes(design)), ...last];

  const { flags, files } = threads(work, inputs);
  files.unshift(...inputs.map(({ file }) => file));
  for (const role of ["costs", "palette"] as const) {
    const file = work.accessory(role)?.file;
    if (file) files.push(file);
    if (file) flags.push(`--${role}=${file.name}`);
  }
  const hasCostsFile = work.accessory("costs") !== undefined;
  if (work.flags.has("--costs-sheet") && !hasCostsFile) flags.push(`--costs=${files[0].name}`);
  const isIdle = (flag: string) =>
    flag === FORMAT ||
    (HOOP_FLAGS.includes(flag) && !work.isHoop) ||
    (["--via", "--changes"].includes(flag) && !work.costs);
  for (const [flag, value] of work.flags) {
    const values = isIdle(flag) ? [] : [value].flat();
    flags.push(...values.map((one) => (one === true ? flag : `${flag}=${one}`)));
  }
  const start = job(work, inputs);
  const names = inputs.map(({ file }) => file.name);
  return { ...start, arguments: [...start.arguments, MEMORY, ...flags, "--", ...names], files };
}
