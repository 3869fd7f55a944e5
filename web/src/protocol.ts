// What the page and its worker say to each other. `wasm/lib.rs` writes the messages.

export interface Request {
  module: WebAssembly.Module;
  /** The command's arguments, or null to ask what the files may be for. */
  arguments: string[] | null;
  files: File[];
  /** For each setting that has a control, how a sentence names it. */
  controls: Record<string, string>;
  /** The name of a ZIP archive that takes all the files that are written. */
  archive: string | null;
  /** Two blob addresses. The page revokes the first for Stop, and keeps the second. */
  signal: [going: string, control: string];
}

/** The kinds of `job::FileKind`. Those of a problem are also values of `--from`. */
export type Kind =
  | "stitches"
  | "sidecar"
  | "drawing"
  | "palette"
  | "costs"
  | "csv"
  | "json"
  | "board"
  | "words"
  | "fasta";

/** `job::Guess`. */
export interface Guess {
  /** The likeliest first. A file that no job reads has none, and a refusal. */
  roles: Kind[];
  is_plain: boolean;
  refusal: string | null;
  headings: string[];
  sheets: [name: string, headings: string[] | null][];
  costs: [isFromTo: boolean, attributes: number] | null;
  takes_colors: boolean;
  /** It is there if the design names no colors. */
  sketch: [viewBox: string, blocks: string[]] | null;
}

/** The name of a setting, like `chain-by`, and the value to give it if that is known. */
export type Suggestion = [setting: string, value: string | null];

/** `job::Worded`. */
export interface Finding {
  severity: "error" | "warning" | "note" | "hint";
  kind: string;
  file: string | null;
  sentence: string;
  /** The sentence with no place, and for a hint with no subject. */
  clause: string;
  suggestion: Suggestion | null;
  settings: Suggestion[];
}

export interface Summary {
  saving: string;
  proof: string;
  colors: string[];
  remarks: Finding[];
}

export interface Table {
  sheets: string[];
  sheet: string | null;
  headings: string[];
  /** For each setting that names a column, the headings that were taken. */
  taken: Record<string, string[] | undefined>;
  preview: Preview | null;
}

export interface Preview {
  rows: [number: number, cells: string[]][];
  header_row: number;
  columns: {
    values: string[] | null;
    has_digits: boolean;
    may_rank: boolean;
    may_select: boolean;
  }[];
  has_hidden_rows: boolean;
}

export interface Answer {
  type: "answer";
  table: Table | null;
  /** That of the first problem that is not proved, or else of the first. */
  summary: Summary | null;
  /** Some are among the summary's remarks as well. */
  findings: Finding[];
  /** The totals of an order over several hoops. */
  order: { hoops: number; hoop_bound: number; hoops_before: number | null; threads: number } | null;
  /** For each problem, what plans are compared by. */
  ranks: [cost: number, steps: number][];
  unproved: number;
}

export interface Refusal {
  type: "refusal";
  table: Table | null;
  error: Finding;
}

/** An answer's bytes are its scenes. A file with no name is standard output. */
export type Message = { bytes: Uint8Array<ArrayBuffer> } & (
  | { type: "progress"; text: string }
  | { type: "file"; name: string | null }
  | { type: "guesses"; guesses: Guess[] }
  | { type: "crash"; message: string }
  | Answer
  | Refusal
);
