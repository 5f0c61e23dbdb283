// The part of a form that takes keys, and shows their fingerprints.

import type { Description, KeyDescription } from "../lib/files.js";
import { perform } from "./client.js";
import { button, find, fingerprintOf, make, onFiles } from "./dom.js";
import type { NamedFile } from "./tasks.js";
import { explain, visible } from "./words.js";

type Half = KeyDescription["type"];

const PASTED = "Pasted text";
/** How long typing must pause before the text is read, in milliseconds. */
const PAUSE = 250;

interface Entry {
  file: NamedFile;
  item: HTMLElement;
  reading: AbortController;
}

/** A key that cannot be used stays in the list, and stops the work, so that nobody is left out. */
export class KeyList {
  readonly #fieldset: HTMLFieldSetElement;
  readonly #half: Half;
  readonly #entries = new Set<Entry>();
  #pasted: Entry | undefined;

  constructor(fieldset: HTMLFieldSetElement, half: Half) {
    this.#fieldset = fieldset;
    this.#half = half;
    onFiles(fieldset, (files) => {
      for (const file of files) {
        this.#add({ name: this.#unused(visible(file.name)), contents: file }, 0);
      }
      this.#changed();
    });
    this.#textarea.addEventListener("input", () => {
      const text = this.#textarea.value;
      this.#remove(this.#pasted);
      if (text.trim()) {
        this.#pasted = this.#add({ name: PASTED, contents: new Blob([text]) }, PAUSE);
      }
    });
  }

  get files(): NamedFile[] {
    return Array.from(this.#entries, ({ file }) => file);
  }

  get #textarea(): HTMLTextAreaElement {
    return find(this.#fieldset, "textarea", HTMLTextAreaElement);
  }

  #changed(): void {
    this.#fieldset.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Questions and errors tell keys apart by their names. */
  #unused(name: string, number = 1): string {
    const candidate = number > 1 ? `${name} (${number})` : name;
    const isTaken = candidate === PASTED || this.files.some((file) => file.name === candidate);
    return isTaken ? this.#unused(name, number + 1) : candidate;
  }

  #add(file: NamedFile, delay: number): Entry {
    const details = make("div", "", make("p", "hint", "Reading…"));
    const remove = button("Remove", () => {
      if (entry === this.#pasted) {
        this.#textarea.value = "";
      }
      this.#remove(entry);
      find(this.#fieldset, "input", HTMLElement).focus();
      this.#changed();
    });
    remove.setAttribute("aria-label", `Remove ${file.name}`);
    const item = make("li", "", make("div", "", make("bdi", "", file.name), details), remove);
    const entry = { file, item, reading: new AbortController() };
    this.#entries.add(entry);
    find(this.#fieldset, ".items", HTMLElement).append(item);
    setTimeout(() => void this.#read(entry, details), delay);
    return entry;
  }

  #remove(entry: Entry | undefined): void {
    if (entry) {
      entry.reading.abort();
      entry.item.remove();
      this.#entries.delete(entry);
    }
  }

  async #read({ file, reading }: Entry, details: HTMLElement): Promise<void> {
    try {
      const description = await perform({ kind: "inspect", file }, { signal: reading.signal });
      details.replaceChildren(...describe(description, this.#half));
    } catch (error) {
      const { headline, cause } = explain(error);
      details.replaceChildren(make("p", "problem", `${headline}. ${cause}`));
    }
  }
}

function describe(description: Description, half: Half): HTMLElement[] {
  if (description.type === "key file") {
    return description.keys.flatMap((key) => describeKey(key, half));
  }
  const isLocked =
    description.type === "encrypted file" && description.recipients[0] === "a passphrase";
  if (isLocked && half === "secret key") {
    return [make("p", "hint", "Protected by a passphrase")];
  }
  const what = isLocked ? "protected secret key or an encrypted file" : description.type;
  return [make("p", "problem", `A ${half} for files is needed here, and not this ${what}.`)];
}

function describeKey(key: KeyDescription, half: Half): HTMLElement[] {
  if (key.type !== half) {
    const warning = half === "public key" ? " Never share it." : "";
    return [make("p", "problem", `This is a ${key.type}, but a ${half} is needed.${warning}`)];
  }
  const about = make("p", "hint", key.scheme ?? "Protected by a passphrase");
  if (half === "public key" && /^(x25519|ssh-)/i.test(key.scheme ?? "")) {
    about.append(", not safe from quantum computers");
  }
  // In a secret key's file, the comment only repeats the fingerprint.
  if (key.comment && half === "public key") {
    about.append(", labelled “", make("bdi", "", visible(key.comment)), "”");
  }
  return key.fingerprint ? [about, fingerprintOf(key.fingerprint)] : [about];
}
