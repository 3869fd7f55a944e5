// The choices for stitch files and drawings, in an embroiderer's and a plotter user's words.

import { type Choice, COSTS, type Group, LOADED, more, VIA } from "./choice.ts";
import { FORMAT, type Work } from "./work.ts";

const inHoop = (work: Work) => work.isHoop;

const HOOP: Choice = {
  flag: "--size",
  label: "Hoop",
  help: "Designs and copies in one hoop share their threads.",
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
};

const LAYOUT: Choice[] = [
  { flag: "designs", label: "Further designs", type: "file", role: "stitches", accept: "" },
  {
    flag: "--several",
    label: "Use as many hoops as the order needs",
    offer: () => "Use several hoops",
    type: "tick",
    fits: ({ isHoop, jobs }) => isHoop && (jobs.length > 1 || jobs[0].copies !== ""),
  },
  {
    flag: "--rotate",
    label: "Turn designs to fit more",
    question: () => "May designs lie on their side in the hoop?",
    type: "tick",
    fits: inHoop,
  },
  {
    flag: FORMAT,
    label: "Format",
    type: "list",
    options: [
      ["", "As the first design"],
      [".pes", "PES"],
      [".dst", "DST"],
      [".jef", "JEF"],
      [".vp3", "VP3"],
      [".exp", "EXP"],
    ],
    fits: (work) => work.isHoop && !work.isWithoutColors,
  },
];

const GAP: Choice = {
  flag: "--gap",
  label: "Gap between designs",
  question: (gap) => `Is ${gap} between the designs enough to cut them apart?`,
  type: "text",
  empty: "like 5mm",
  fits: inHoop,
};

const FABRIC: Choice = {
  flag: "--no-fabric",
  label: "Keep each design’s order and stops",
  help: "Untick it only if no fabric is laid or cut, as it is in appliqué.",
  question: () =>
    "Is this sewn with no fabric laid or cut on the way, and with no foam or backing?",
  type: "tick",
  isInverted: true,
};

const LOCAL_STOPS: Choice = {
  flag: "--local-stops",
  label: "Neighboring designs share their stops",
  question: () => "Are these separate designs, whose fabric can be laid at the same stop?",
  type: "tick",
};

const FEWER_COLORS: Choice = {
  flag: "--colors",
  label: "Fewer colors",
  offer: (count) => `Make do with ${count} colors`,
  type: "number",
  empty: "keep them all",
};

const COLORS: Choice[] = [
  { flag: "--merge-colors", label: "Merge colors that look alike", type: "tick", value: "2" },
  {
    flag: "--palette",
    label: "My palette",
    help: "Your threads or pens: a .gpl file, or a table of name and color.",
    type: "file",
    role: "palette",
    accept: ".gpl,.csv,.tsv,.xlsx,.ods",
  },
];

export const STITCHES: Group[] = [
  { title: "Fill a hoop", choices: [HOOP], standing: "main" },
  { title: "Layout", choices: LAYOUT },
  {
    title: "Machine",
    choices: [{ flag: "--slots", label: "Needles", type: "number", empty: "1" }],
  },
  more(
    GAP,
    FEWER_COLORS,
    ...COLORS,
    { ...LOADED, label: "Threaded at the start" },
    FABRIC,
    { flag: "--keep", label: "Blocks that stay together", type: "texts", empty: "like 3-5" },
    LOCAL_STOPS,
  ),
];

const CROSSING: Choice = {
  flag: "--ignore-overlaps",
  label: "Let lines cross",
  help: "For pens: where such lines cross, either may be on top.",
  question: (width) => `Is this for pens, so that lines up to ${width} may cross in any order?`,
  type: "list",
  options: [
    ["", "Only as drawn"],
    ["0.3mm", "Up to 0.3 mm wide"],
    ["0.5mm", "Up to 0.5 mm wide"],
    ["1mm", "Up to 1 mm wide"],
    ["2mm", "Up to 2 mm wide"],
  ],
  other: "like 3mm",
};

export const DRAWING: Group[] = [
  {
    title: "Pens or threads",
    choices: [
      { flag: "--layers", label: "Plotter layers, one for each pen", type: "tick" },
      FEWER_COLORS,
    ],
    standing: "main",
  },
  { title: "Colors", choices: COLORS },
  {
    title: "Order",
    choices: [CROSSING, { flag: "--travel", label: "Shorten travel", type: "tick" }],
  },
  more(
    { flag: "--slots", label: "Needles or pens held at once", type: "number", empty: "1" },
    {
      flag: "--skip",
      label: "Paper or cloth color",
      question: (color) =>
        `Is your paper or cloth ${color.replace(/^(?=[\da-f]{6}$)/, "#")} already?`,
      type: "texts",
      empty: "like white",
    },
    {
      flag: "--clearance",
      label: "Keep the order of shapes nearer than",
      type: "text",
      empty: "like 0.5mm",
    },
    { flag: "--keep", label: "Groups that stay together", type: "texts", empty: "the id of one" },
    { flag: "--solid-outlines", label: "Outlines cover their inside", type: "tick" },
    { flag: "--unlink-clones", label: "Turn clones into copies", type: "tick" },
    { flag: "--no-split", label: "Part fills from their outlines", type: "tick", isInverted: true },
    { flag: "--trim-over", label: "Trim only jumps longer than", type: "text", empty: "like 5mm" },
    FABRIC,
    LOCAL_STOPS,
    COSTS,
    LOADED,
    VIA,
  ),
];
