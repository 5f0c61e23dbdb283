// A form, and below it the progress, the result or the error of its task.

import { perform } from "./client.js";
import { button, find, make } from "./dom.js";
import { askForPassphrase } from "./passphrase.js";
import type { Question, Results, Task } from "./tasks.js";
import { explain, size } from "./words.js";

export class Panel {
  readonly form: HTMLFormElement;
  readonly #outcome = make("div", "outcome");
  #downloads: string[] = [];

  /** `work` runs when the form is submitted. What it throws is explained. */
  constructor(id: string, work: () => Promise<void>) {
    this.form = find(document, `#${id} form`, HTMLFormElement);
    this.form.after(this.#outcome);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.clear();
      work().catch((error: unknown) => {
        this.#fail(error);
      });
    });
  }

  fieldset(selector: string): HTMLFieldSetElement {
    return find(this.form, selector, HTMLFieldSetElement);
  }

  /** Removes the result, which frees its memory. */
  clear(): void {
    for (const url of this.#downloads.splice(0)) {
      URL.revokeObjectURL(url);
    }
    this.#outcome.replaceChildren();
  }

  /** Replaces the outcome, and takes the focus there, so that a screen reader reads it. */
  show(headline: string, ...details: HTMLElement[]): void {
    const heading = make("h2", "", headline);
    heading.tabIndex = -1;
    this.#outcome.className = "outcome";
    this.#outcome.replaceChildren(heading, ...details);
    heading.focus();
    this.#outcome.scrollIntoView({ block: "nearest" });
  }

  download(text: string, name: string, contents: Blob): HTMLAnchorElement {
    const link = make("a", "primary", text);
    link.download = name;
    link.href = URL.createObjectURL(contents);
    this.#downloads.push(link.href);
    return link;
  }

  /** Performs a task, and meanwhile shows its progress and a way to cancel it. */
  async perform<T extends Task>(headline: string, task: T): Promise<Results[T["kind"]]> {
    const stop = new AbortController();
    const cancel = button("Cancel", () => {
      stop.abort();
    });
    const [bar, figures] = [make("progress", ""), make("p", "hint")];
    bar.setAttribute("aria-label", headline);
    const total = "input" in task ? task.input.size : 0;
    const progress = (done: number): void => {
      if (done > 0) {
        bar.value = done / total;
        figures.textContent = `${size(done)} of ${size(total)}`;
      }
    };
    const ask = async (question: Question): Promise<string> => {
      const answer = await askForPassphrase(question);
      if (answer === undefined) {
        stop.abort();
      }
      return answer ?? "";
    };

    this.#lock(true);
    this.show(`${headline}…`, bar, figures, make("div", "actions", cancel));
    try {
      return await perform(task, { signal: stop.signal, progress, ask });
    } finally {
      this.#lock(false);
    }
  }

  #lock(isLocked: boolean): void {
    const start = find(this.form, ".start", HTMLButtonElement);
    start.hidden = isLocked;
    for (const control of [start, ...this.form.querySelectorAll("fieldset")]) {
      control.disabled = isLocked;
    }
  }

  #fail(error: unknown): void {
    if (error instanceof DOMException && error.name === "AbortError") {
      this.show("Cancelled", make("p", "", "Nothing was saved."));
      return;
    }
    const { headline, advice, cause } = explain(error);
    const text = make("div", "", make("p", "", advice), make("p", advice ? "hint" : "", cause));
    text.setAttribute("role", "alert");
    this.show(headline, text);
    this.#outcome.classList.add("failed");
  }
}
