// What a choice is. Each stands for one of the command's flags, and the library checks its value.

import type { Work } from "./work.ts";

export type Option = [value: string, label: string];

export type Choice = {
  flag: string;
  label: string;
  help?: string;
  /** The title of a hint that suggests this value. */
  offer?: (value: string) => string;
  /** If the wrong answer could spoil work, a hint asks this instead. */
  question?: (value: string) => string;
  /** Whether the work as it stands makes it useful. */
  fits?: (work: Work) => boolean;
} & (
  | { type: "tick"; value?: string; isInverted?: boolean }
  | { type: "number" | "text"; empty: string }
  | { type: "texts"; empty: string; most?: (work: Work) => number; suggestsColors?: boolean }
  | { type: "list"; options: Option[]; other?: string }
  | { type: "lists"; empty: string; options: (work: Work) => Option[] }
  | { type: "file"; role: "palette" | "costs" | "stitches"; accept: string }
  | { type: "sheet" | "column" }
);

export interface Group {
  title: string;
  choices: Choice[];
  /** The main group stands above the picture on a phone. */
  standing?: "main" | "folded";
}

export const TIME = {
  flag: "--time-limit",
  label: "Search time",
  type: "list",
  options: [
    ["", "Up to 10 seconds"],
    ["1m", "Up to a minute"],
    ["10m", "Up to 10 minutes"],
  ],
} satisfies Choice;

export function more(...choices: Choice[]): Group {
  return { title: "More choices", choices: [...choices, TIME], standing: "folded" };
}

export const LOADED: Choice = {
  flag: "--loaded",
  label: "Loaded at the start",
  type: "texts",
  empty: "nothing",
  most: (work) => Number(work.text("--slots")) || 1,
  suggestsColors: true,
};

export const COSTS: Choice = {
  flag: "--costs",
  label: "Changeover times",
  help: "A table from color to color, or one time for each.",
  type: "file",
  role: "costs",
  accept: ".csv,.tsv,.xlsx,.ods",
};

export const VIA: Choice = {
  flag: "--via",
  label: "May run with no work in it",
  question: (color) => `May “${color}” be run just to clean the machine?`,
  type: "texts",
  empty: "like purge",
  suggestsColors: true,
  fits: ({ costs }) => costs?.[0] === true,
};
