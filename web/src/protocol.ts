// What the page and its worker say to each other. `wasm/lib.rs` writes the messages.

export interface Request {
  module: WebAssembly.Module;
  /** The command's arguments, or null to ask what kinds the files are of. */
  arguments: string[] | null;
  files: File[];
  /** For each setting that has a control, how a sentence names it. */
  controls: Record<string, string>;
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

/** The name of a setting, like `chain-by`, and the value to give it if that is known. */
export type Suggestion = [setting: string, value: string | null];

/** `job::Worded`. */
export interface Finding {
  severity: "error" | "warning" | "note" | "hint";
  kind: string;
  file: string | null;
  /** The number of blocks, if a design lacks their colors. */
  blocks: number | null;
  sentence: string;
  /** The sentence with no place, and for a hint with no subject. */
  clause: string;
  suggestion: Suggestion | null;
  settings: Suggestion[];
}

export interface Summary {
  saving: string;
  proof: string;
  remarks: Finding[];
}

export interface Table {
  sheets: string[];
  sheet: string | null;
  headings: string[];
  /** For each setting that names a column, the headings that were taken. */
  taken: Record<string, string[] | undefined>;
}

export interface Answer {
  type: "answer";
  table: Table | null;
  /** That of the first problem that is not proved, or else of the first. */
  summary: Summary | null;
  /** Some are among the summary's remarks as well. */
  findings: Finding[];
  problems: number;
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
  | { type: "kinds"; kinds: Kind[] }
  | { type: "crash"; message: string }
  | Answer
  | Refusal
);
