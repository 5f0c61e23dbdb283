// The part of a form that takes one file, or else text.

import { button, find, make, onFiles } from "./dom.js";
import { LARGEST_FILE, Problem } from "./tasks.js";
import { size, visible } from "./words.js";

export interface Input {
  contents: Blob;
  /** Typed text has none. */
  name?: string;
}

export class Source {
  readonly #fieldset: HTMLFieldSetElement;
  #files: File[] = [];

  constructor(fieldset: HTMLFieldSetElement) {
    this.#fieldset = fieldset;
    onFiles(fieldset, (files) => {
      this.#choose(files);
    });
  }

  /** `request` is what to say if there is nothing. */
  get(request: string): Input {
    const [file, another] = this.#files;
    const text = find(this.#fieldset, "textarea", HTMLTextAreaElement).value;
    if (another) {
      throw new Problem("incomplete", "Choose one file at a time, or zip them first.");
    } else if (file && file.size > LARGEST_FILE) {
      const cause = `It has ${size(file.size)}, and this page takes up to ${size(LARGEST_FILE)}.`;
      throw new Problem("too-large", cause);
    } else if (!file && !text) {
      throw new Problem("incomplete", request);
    }
    return file ? { contents: file, name: visible(file.name) } : { contents: new Blob([text]) };
  }

  #choose(files: File[]): void {
    this.#files = files;
    for (const label of this.#fieldset.querySelectorAll("label")) {
      label.hidden = files.length > 0;
    }
    const items = files.map((file) => this.#item(file));
    find(this.#fieldset, ".items", HTMLElement).replaceChildren(...items);
    // The control that had the focus is gone.
    find(this.#fieldset, files.length > 0 ? "button" : "input", HTMLElement).focus();
    this.#fieldset.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #item(file: File): HTMLElement {
    const name = visible(file.name);
    const remove = button("Remove", () => {
      this.#choose(this.#files.filter((other) => other !== file));
    });
    remove.setAttribute("aria-label", `Remove ${name}`);
    const about = make("div", "", make("bdi", "", name), make("p", "hint", size(file.size)));
    return make("li", "", about, remove);
  }
}
