// The choices for each kind of file, in the user's words. Each stands for one of the command's
// flags, and the library checks its value.

import type { Kind } from "./protocol.ts";
import { FORMAT, type Work } from "./work.ts";

export type Choice = {
  flag: string;
  label: string;
  help?: string;
  /** The title of a hint that suggests this value. */
  offer?: (value: string) => string;
  /** Whether it fits the work as it stands. */
  fits?: (work: Work) => boolean;
} & (
  | { type: "tick"; value?: string; isInverted?: boolean }
  | { type: "number" | "text"; empty: string; isList?: boolean }
  | { type: "list"; options: [value: string, label: string][]; other?: string }
  | { type: "file"; accept: string }
  | { type: "sheet" | "column" | "designs" | "threads" }
);

export interface Group {
  title: string;
  choices: Choice[];
  isFolded?: boolean;
}

const inHoop = (work: Work) => work.isHoop;
const hasSheets = ({ table }: Work) => (table?.sheets.length ?? 0) > 1;

const HOOP: Choice[] = [
  {
    flag: "--size",
    label: "Hoop",
    help: "Copies in one hoop share their threads.",
    type: "list",
    options: [
      ["", "None: just this design"],
      ["100x100mm", "100 × 100 mm (4 × 4 in)"],
      ["130x180mm", "130 × 180 mm (5 × 7 in)"],
      ["140x200mm", "140 × 200 mm (5.5 × 8 in)"],
      ["160x260mm", "160 × 260 mm (6 × 10 in)"],
      ["200x200mm", "200 × 200 mm (8 × 8 in)"],
      ["200x300mm", "200 × 300 mm (8 × 12 in)"],
      ["240x360mm", "240 × 360 mm (9.5 × 14 in)"],
    ],
    other: "like 150x240mm or 7x12in",
  },
  { flag: "--copies", label: "Copies", type: "number", empty: "as many as fit", fits: inHoop },
  { flag: "--rotate", label: "Turn designs to fit more", type: "tick", fits: inHoop },
  { flag: "designs", label: "Further designs", type: "designs" },
  {
    flag: FORMAT,
    label: "Format",
    type: "list",
    options: [
      ["", "Unchanged"],
      [".pes", "PES"],
      [".dst", "DST"],
      [".jef", "JEF"],
      [".vp3", "VP3"],
      [".exp", "EXP"],
    ],
    fits: inHoop,
  },
];

const FABRIC: Choice = {
  flag: "--no-fabric",
  label: "Keep each design’s order and stops",
  help: "Untick it only if no fabric is laid or cut, as it is in appliqué.",
  type: "tick",
  isInverted: true,
};

const LOCAL_STOPS: Choice = {
  flag: "--local-stops",
  label: "Neighboring designs share their stops",
  type: "tick",
};

const COLORS: Choice[] = [
  {
    flag: "--colors",
    label: "Fewer colors",
    offer: (count) => `Make do with ${count} colors`,
    type: "number",
    empty: "keep them all",
  },
  { flag: "--merge-colors", label: "Merge colors that look alike", type: "tick", value: "2" },
  {
    flag: "--palette",
    label: "My palette",
    help: "Your threads or pens: a .gpl file, or a table of name and color.",
    type: "file",
    accept: ".gpl,.csv,.tsv,.xlsx,.ods",
  },
];

const PLOTTER: Choice[] = [
  {
    flag: "--layers",
    label: "Plotter layers",
    help: "A numbered layer for each pen.",
    type: "tick",
  },
  { flag: "--ignore-overlaps", label: "Let fine lines cross", type: "tick", value: "0.5mm" },
  { flag: "--travel", label: "Shorten travel", type: "tick" },
];

const DRAWING_EXTRAS: Choice[] = [
  { flag: "--slots", label: "Needles or pens held at once", type: "number", empty: "1" },
  {
    flag: "--skip",
    label: "Paper or cloth color",
    offer: () => "Leave out the background",
    type: "text",
    empty: "like white",
    isList: true,
  },
  {
    flag: "--clearance",
    label: "Keep the order of shapes nearer than",
    type: "text",
    empty: "like 0.5mm",
  },
  {
    flag: "--keep",
    label: "Groups that stay together",
    type: "text",
    empty: "their ids",
    isList: true,
  },
  { flag: "--solid-outlines", label: "Outlines cover their inside", type: "tick" },
  { flag: "--unlink-clones", label: "Turn clones into copies", type: "tick" },
  { flag: "--no-split", label: "Part fills from their outlines", type: "tick", isInverted: true },
  { flag: "--trim-over", label: "Trim only new jumps over 5 mm", type: "tick", value: "5mm" },
  FABRIC,
  LOCAL_STOPS,
];

const COLUMNS: Choice[] = [
  {
    flag: "--sheet",
    label: "Sheet",
    type: "sheet",
    fits: hasSheets,
  },
  { flag: "--color-column", label: "Tool or color", type: "column" },
  {
    flag: "--chain-by",
    label: "Job or order",
    offer: (heading) => `Do the rows of each “${heading}” in order`,
    help: "The rows of one job are done in order.",
    type: "column",
  },
  {
    flag: "--step-column",
    label: "Step number",
    type: "column",
    fits: ({ flags }) => flags.has("--chain-by"),
  },
  { flag: "--id-column", label: "Task name", type: "column" },
  {
    flag: "--after-column",
    label: "Comes after",
    offer: (heading) => `Also follow “${heading}”`,
    type: "column",
  },
];

const COSTS: Choice = {
  flag: "--costs",
  label: "Changeover costs",
  help: "A table of color and cost, or a square one from color to color.",
  type: "file",
  accept: ".csv,.tsv,.xlsx,.ods",
};

const LOADED: Choice = {
  flag: "--loaded",
  label: "Loaded at the start",
  type: "text",
  empty: "nothing",
  isList: true,
};

const VIA: Choice = {
  flag: "--via",
  label: "May run with no work in it",
  offer: (color) => `May “${color}” be run just to clean the machine?`,
  type: "text",
  empty: "like purge",
  isList: true,
  fits: ({ flags }) => flags.has("--costs") || flags.has("--costs-sheet"),
};

const MACHINE: Choice[] = [
  COSTS,
  {
    flag: "--costs-sheet",
    label: "Or a sheet of costs",
    type: "sheet",
    fits: (work) => hasSheets(work) && !work.flags.has("--costs"),
  },
  { flag: "--slots", label: "Tool slots", type: "number", empty: "none" },
  LOADED,
  VIA,
];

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

function more(...choices: Choice[]): Group {
  return { title: "More choices", choices: [...choices, TIME], isFolded: true };
}

export function groupsFor(kind: Kind): Group[] {
  switch (kind) {
    case "stitches":
      return [
        {
          title: "Threads",
          choices: [
            {
              flag: "--thread-list",
              label: "Color of each block",
              type: "threads",
              fits: ({ threads }) => threads.size > 0,
            },
          ],
        },
        { title: "Fill a hoop", choices: HOOP },
        {
          title: "Machine",
          choices: [{ flag: "--slots", label: "Needles", type: "number", empty: "1" }, FABRIC],
        },
        more(
          {
            flag: "--gap",
            label: "Gap between designs",
            type: "text",
            empty: "like 5mm",
            fits: inHoop,
          },
          ...COLORS,
          LOADED,
          {
            flag: "--keep",
            label: "Blocks that stay together",
            type: "text",
            empty: "like 3-5",
            isList: true,
          },
          LOCAL_STOPS,
        ),
      ];
    case "drawing":
      return [
        { title: "Colors", choices: COLORS },
        { title: "Order", choices: PLOTTER },
        more(...DRAWING_EXTRAS, COSTS, LOADED, VIA),
      ];
    case "csv":
      return [
        { title: "Which column is which", choices: COLUMNS },
        { title: "Machine", choices: MACHINE },
        more({
          flag: "--either",
          label: "Sign between either-or tools",
          offer: (sign) => `Read “${sign}” as either-or`,
          type: "text",
          empty: "like |",
        }),
      ];
    case "json":
      return [{ title: "Machine", choices: MACHINE }, more()];
    default:
      return [more(...MACHINE)];
  }
}

export function choiceFor(kind: Kind, flag: string): Choice | undefined {
  return groupsFor(kind)
    .flatMap((group) => group.choices)
    .find((choice) => choice.flag === flag);
}

/** For each setting that has a control for this kind of file, how a sentence names it. */
export function controlNames(kind: Kind): Record<string, string> {
  const named = (choice: Choice) => {
    const action = choice.type === "tick" && choice.isInverted ? "unticking " : "";
    return [choice.flag.replace(/^--/, ""), `${action}“${choice.label}”`];
  };
  return Object.fromEntries(groupsFor(kind).flatMap((group) => group.choices.map(named)));
}
