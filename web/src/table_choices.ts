// The choices for order lists, routings and other problems, in a planner's words.

import { type Choice, COSTS, type Group, LOADED, more, type Option, VIA } from "./choice.ts";
import type { Preview } from "./protocol.ts";
import { FORMAT, type Work } from "./work.ts";

type Column = Preview["columns"][number] & { heading: string };

const hasSheets = ({ jobs }: Work) => (jobs.at(0)?.guess.sheets.length ?? 0) > 1;

/** The columns that have a heading and tell rows apart, the `likely` ones first. */
function columns({ table }: Work, likely: (column: Column) => boolean): Column[] {
  const all = (table?.preview?.columns ?? []).map((own, at) => ({
    ...own,
    heading: table?.headings[at] ?? "",
  }));
  const isId = (heading: string) => table?.taken["id-column"]?.includes(heading);
  const telling = all.filter(
    ({ heading, values }) => heading && !isId(heading) && values?.length !== 0,
  );
  return [...telling.filter(likely), ...telling.filter((column) => !likely(column))];
}

function conditions(work: Work): Option[] {
  return columns(work, (column) => column.may_select).flatMap(({ heading, values }) => [
    ...(values ?? []).map((value): Option => [`${heading}=${value}`, `${heading} is ${value}`]),
    ...(values ?? []).map(
      (value): Option => [`${heading}!=${value}`, `${heading} is not ${value}`],
    ),
  ]);
}

function rankings(work: Work): Option[] {
  return columns(work, (column) => column.may_rank).flatMap(({ heading, values, has_digits }) => [
    ...(has_digits ? [[heading, `By ${heading}, earliest or lowest first`] satisfies Option] : []),
    ...(values ?? []).map((value): Option => [`${heading}=${value}`, `${heading} is ${value}`]),
  ]);
}

const WHERE: Choice = {
  flag: "--where",
  label: "Plan only",
  type: "lists",
  empty: "All rows",
  options: conditions,
};
const FIRST: Choice = {
  flag: "--first",
  label: "Do first",
  type: "lists",
  empty: "Any row",
  options: rankings,
};

const maySelect = ({ table }: Work) =>
  table?.preview?.has_hidden_rows === true ||
  table?.preview?.columns.some((own) => own.may_select) === true;
const mayRank = ({ table }: Work) => table?.preview?.columns.some((own) => own.may_rank) === true;

export const COLOR_COLUMN: Choice = {
  flag: "--color-column",
  label: "Color or tool",
  type: "column",
};

export const COLUMNS: Choice[] = [
  {
    flag: "--chain-by",
    label: "Job",
    offer: (heading) => `Do the rows of each “${heading}” in order`,
    help: "The rows of one job are done in order.",
    type: "column",
  },
  {
    flag: "--step-column",
    label: "Operation number",
    type: "column",
    fits: ({ flags }) => flags.has("--chain-by"),
  },
  { flag: "--id-column", label: "Row name", type: "column" },
  {
    flag: "--after-column",
    label: "Comes after",
    offer: (heading) => `Also follow “${heading}”`,
    question: (heading) => (heading === "none" ? "May the rows be done in any order?" : ""),
    type: "column",
  },
];

const MACHINE: Choice[] = [
  {
    flag: "--costs-sheet",
    label: "Or a sheet of times",
    type: "sheet",
    fits: (work) => hasSheets(work) && !work.accessory("costs"),
  },
  {
    flag: "--slots",
    label: "Tools held at once",
    type: "number",
    empty: "1",
    fits: ({ costs }) => !costs?.[0],
  },
  LOADED,
  {
    flag: "--end-with",
    label: "End with",
    type: "texts",
    empty: "anything",
    most: () => 1,
    suggestsColors: true,
    fits: ({ costs, flags }) => costs !== null || flags.has("--loaded"),
  },
  VIA,
  {
    flag: "--changes",
    label: "Settings are changed side by side",
    help: "A changeover then takes the longest of their times.",
    type: "tick",
    value: "longest",
    fits: ({ costs }) => (costs?.[1] ?? 0) > 1,
  },
];

export const TABLE: Group[] = [
  {
    title: "What changes",
    choices: [
      { flag: "--sheet", label: "Sheet", type: "sheet", fits: hasSheets },
      { ...COLOR_COLUMN, fits: ({ costs }) => !costs?.[1] },
      { ...COSTS, help: undefined },
    ],
    standing: "main",
  },
  {
    title: "Rows",
    choices: [
      { ...WHERE, fits: maySelect },
      { ...FIRST, fits: mayRank },
    ],
  },
  { title: "Machine", choices: MACHINE },
  { title: "Which column is which", choices: COLUMNS, standing: "folded" },
  more(
    { ...WHERE, fits: (work) => work.table !== null && !maySelect(work) },
    { ...FIRST, fits: (work) => work.table !== null && !mayRank(work) },
    {
      flag: "--either",
      label: "Sign between either-or tools",
      offer: (sign) => `Read “${sign}” as either-or`,
      type: "text",
      empty: "like |",
    },
    {
      flag: FORMAT,
      label: "Download as",
      type: "list",
      options: [
        ["", "Workbook"],
        [".csv", "CSV"],
      ],
    },
  ),
];

export const JSON_TASKS: Group[] = [
  { title: "Machine", choices: [COSTS, ...MACHINE], standing: "main" },
  more(COLOR_COLUMN, ...COLUMNS),
];

export const OTHER_PROBLEMS: Group[] = [more(COSTS, ...MACHINE)];
