// What the page asks of its worker, and what it hears back.

import type { Description, ErrorCode } from "../lib/files.js";

/** Past this, no browser is sure to hold the result. */
export const LARGEST_FILE = 2e9;

export interface NamedFile {
  name: string;
  contents: Blob;
}

export interface NewKey {
  secretFile: Blob;
  publicFile: Blob;
  fingerprint: string;
}

export type Task =
  | { kind: "inspect"; file: NamedFile }
  | { kind: "generate"; passphrase: string }
  | { kind: "encrypt"; input: Blob; keys: NamedFile[]; armor: boolean }
  | { kind: "decrypt"; input: Blob; keys: NamedFile[] };

export interface Results {
  inspect: Description;
  generate: NewKey;
  encrypt: Blob;
  decrypt: Blob;
}

export type ProblemCode = ErrorCode | "incomplete" | "unreadable" | "too-large";

/** A failure that the page can explain. */
export class Problem extends Error {
  readonly code: ProblemCode;

  constructor(code: ProblemCode, message: string) {
    super(message);
    this.code = code;
  }
}

export interface Question {
  text: string;
  /** Whether an earlier answer was wrong. */
  isRetry: boolean;
}

/** The page replies to a question with a string. */
export type Report =
  | { kind: "progress"; done: number }
  | { kind: "question"; question: Question }
  | { kind: "result"; result: Results[Task["kind"]] }
  | { kind: "problem"; code: ProblemCode; message: string };
