// What the page and its workers say to each other. The answers come from src/playground.

import type { Status } from "../../src/host/results/view.js";

/** Two offsets into the script. */
export type Range = [from: number, to: number];

export interface Script {
  /** The paths in the script start from its folder. */
  path: string;
  text: string;
}

export interface Problem {
  range: Range;
  severity: "error" | "warning" | "note";
  message: string;
  repairs: { title: string; range: Range; code: string }[];
}

export interface Help {
  code: string;
  /** With code between backquotes. */
  paragraphs: string[];
}

export interface Param {
  name: string;
  /** Of its expression. */
  range: Range;
  /** Its lowest and its highest value, as they are written. */
  bounds: [string, string] | null;
}

export interface Ending {
  status: Status;
  notices: string;
  problems: Problem[];
  hasVerdicts: boolean;
}

export interface Answers {
  analyse: { highlights: [Range, string][]; problems: Problem[]; params: Param[] };
  complete: {
    typed: Range;
    suggestions: { label: string; insertion: string; class: string; help: Help | null }[];
  };
  help: { range: Range; help: Help } | null;
  tidy: string | null;
  run: Ending;
  report: Ending;
}

export type Question =
  | { kind: "analyse" }
  | { kind: "complete"; cursor: number }
  | { kind: "help"; cursor: number }
  | { kind: "tidy" }
  | { kind: "run" }
  | { kind: "report"; path: string };

/** What a script can read. */
export interface Inputs {
  script: Script;
  files: Map<string, Blob>;
}

export type ToWorker = WebAssembly.Module | { question: Question; inputs: Inputs };

/** What comes while a script runs. */
export type News =
  | { kind: "result"; key: string; html: string }
  | { kind: "number"; written: string; number: string }
  | { kind: "read"; sought: string[]; found?: string }
  | { kind: "status"; status: Status }
  | { kind: "file"; path: string; content: Blob }
  | { kind: "printed"; content: Blob };

export type FromWorker =
  News | { kind: "answer"; answer: unknown } | { kind: "crash"; reason: string };
