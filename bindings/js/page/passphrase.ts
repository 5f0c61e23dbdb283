// The dialog that asks for a passphrase.

import { find } from "./dom.js";
import type { Question } from "./tasks.js";

const dialog = find(document, "dialog", HTMLDialogElement);
const input = find(dialog, "input", HTMLInputElement);

find(dialog, ".cancel", HTMLElement).addEventListener("click", () => {
  dialog.close();
});

/** Gives `undefined` if the person cancels. */
export function askForPassphrase({ text, isRetry }: Question): Promise<string | undefined> {
  find(dialog, "#question", HTMLElement).textContent = text;
  const problem = isRetry ? "That passphrase was wrong. Try again." : "";
  find(dialog, ".problem", HTMLElement).textContent = problem;
  dialog.showModal();
  return new Promise((resolve) => {
    let answer: string | undefined;
    dialog.onsubmit = (event): void => {
      event.preventDefault();
      answer = input.value;
      dialog.close();
    };
    dialog.onclose = (): void => {
      input.value = "";
      resolve(answer);
    };
  });
}
