// Names, sizes and errors, as a person should read them.

import { Problem, type ProblemCode } from "./tasks.js";

/** What happened, and what to do about it. */
const EXPLANATIONS: Record<ProblemCode, [string, string]> = {
  incomplete: ["Not ready yet", ""],
  unreadable: ["The file could not be read", ""],
  "too-large": ["The file is too large", "The codekem command handles files of any size."],
  "invalid-input": ["A key or file cannot be used", ""],
  unsupported: ["This needs a newer version of this page", ""],
  "not-encrypted": ["This is not an encrypted file", "Check that you chose the right one."],
  "wrong-key": ["Your key does not open this file", "Try another key, or ask the sender."],
  "wrong-passphrase": ["The passphrase is wrong", ""],
  "passphrase-needed": ["A passphrase is needed", ""],
  damaged: ["The file is damaged or was altered", "None of it is offered. Ask for a new copy."],
  unopenable: ["The message does not open", ""],
  memory: ["This browser has too little memory", "Close other tabs, or use the codekem command."],
  randomness: ["This browser gave no random numbers", ""],
  platform: ["This browser cannot run the page", "Try a recent Chrome, Firefox or Safari."],
  internal: ["The page has a fault", "Please report it."],
};

export interface Explanation {
  headline: string;
  advice: string;
  cause: string;
}

export function explain(error: unknown): Explanation {
  const problem = error instanceof Problem ? error : new Problem("internal", String(error));
  const [headline, advice] = EXPLANATIONS[problem.code];
  return { headline, advice, cause: visible(problem.message) };
}

/** Replaces the characters that could hide or reverse a part of a name, such as its ending. */
export function visible(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\ufffd");
}

export function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
  const unit = ["byte", "kilobyte", "megabyte", "gigabyte"][power];
  const unitDisplay = power === 0 ? "long" : "short";
  const options = { style: "unit", unit, unitDisplay, maximumFractionDigits: 1 } as const;
  return (bytes / 1000 ** power).toLocaleString("en", options);
}
